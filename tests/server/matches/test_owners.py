from functools import partial

import pytest

from niwashi.clients import Code, client_seat, invited_seat
from niwashi.v1 import matches_pb2 as pb
from tests.server.matches.playing import await_turn, connected, refused, start
from tests.server.running import running_server

OWNERS = ("ada", "grace", "lister", "hoarder", "retrier")
MAX_MATCHES = 6


@pytest.fixture(scope="module")
def keyed(store_kind, request, tmp_path_factory):
    """A client for each owner, and under None one with no key."""
    keys = tmp_path_factory.mktemp("keys") / "keys"
    keys.write_text("".join(f"{name} {name * 8}\n" for name in OWNERS))
    flags = request.getfixturevalue("postgresql").new_store().flags if store_kind == "postgresql" else ()
    with running_server(*flags, "--api-keys", keys, "--max-matches", MAX_MATCHES) as server:
        clients = {name: connected(server, name and name * 8) for name in (*OWNERS, None)}
        yield clients
        for client in clients.values():
            client.close()


def test_a_token_needs_no_key_and_opens_nothing_but_its_seat(keyed):
    match_id, tokens = start(keyed["ada"])
    player = keyed[None]
    assert player.play_move(tokens[1], 6, "channel").match.viewer == 1
    assert player.get_match(match_id=match_id).match.viewer == 0
    assert refused(player.play_move, match_id, 7, "plots").code == Code.NOT_FOUND
    assert refused(start, player).code == Code.UNAUTHENTICATED
    assert refused(player.list_matches).code == Code.UNAUTHENTICATED
    assert refused(player.delete_match, match_id).code == Code.UNAUTHENTICATED
    assert refused(player.hand_seat_to_ai, match_id, 2).code == Code.UNAUTHENTICATED


def test_to_another_key_a_match_is_as_if_it_did_not_exist(keyed):
    match_id, _ = start(keyed["ada"])
    other = keyed["grace"]
    unknown = str(refused(other.delete_match, "0" * 32))
    assert str(refused(other.delete_match, match_id)) == unknown
    assert str(refused(other.hand_seat_to_ai, match_id, 1)) == unknown
    assert not other.list_matches().matches


def test_the_owner_hands_an_abandoned_seat_to_the_ai(keyed):
    owner = keyed["ada"]
    match_id, tokens = start(owner)
    seat = owner.hand_seat_to_ai(match_id, 1, level=1).seats[0]
    assert (seat.kind, seat.level) == (pb.SEAT_KIND_AI, 1)
    match = await_turn(owner, tokens[2])
    assert owner.hand_seat_to_ai(match_id, 1, level=1).sequence == match.sequence
    assert refused(owner.resign, tokens[1]).reason == "SEAT_IS_AI"
    assert refused(owner.hand_seat_to_ai, match_id, 3).field == "seat"


def test_a_deleted_match_is_gone_for_everybody(keyed):
    match_id, tokens = start(keyed["ada"])
    keyed["ada"].delete_match(match_id)
    assert refused(keyed[None].get_match, tokens[1]).code == Code.NOT_FOUND
    assert refused(keyed[None].get_match, match_id=match_id).code == Code.NOT_FOUND


def test_matches_are_listed_newest_first_in_pages_that_a_new_match_does_not_shift(keyed):
    owner = keyed["lister"]
    started = [start(owner) for _ in range(4)]
    ids = [match_id for match_id, _ in reversed(started)]
    owner.resign(started[1][1][1])
    first = owner.list_matches(page_size=2)
    start(owner)
    second = owner.list_matches(page_size=2, page_token=first.next_page_token)
    assert [match.id for match in (*first.matches, *second.matches)] == ids
    assert not second.next_page_token
    assert [match.id for match in owner.list_matches(is_over=True).matches] == [ids[2]]
    assert refused(owner.list_matches, page_token="x").field == "page_token"


def test_a_key_may_have_only_so_many_matches_open(keyed):
    owner = keyed["hoarder"]
    *_, (_, tokens) = (start(owner) for _ in range(MAX_MATCHES))
    assert refused(start, owner).reason == "TOO_MANY_MATCHES"
    owner.resign(tokens[1])
    start(owner)


def test_a_retried_creation_gives_the_same_match_and_secrets_even_at_the_limit(keyed):
    create = partial(start, seats=[client_seat(), invited_seat()], retry_secret="a secret of the caller's")
    first = create(keyed["retrier"])
    others = [start(keyed["retrier"]) for _ in range(MAX_MATCHES - 1)]
    assert create(keyed["retrier"]) == first
    assert len({match_id for match_id, _ in (first, *others, create(keyed["ada"]))}) == MAX_MATCHES + 1
    assert refused(create, keyed["retrier"], title="Another").field == "retry_secret"


def test_a_match_that_is_created_anew_after_its_deletion_starts_afresh(client):
    match_id, tokens = start(client, retry_secret="a secret that is used twice")
    client.play_move(tokens[1], 6, "channel")
    client.delete_match(match_id)
    start(client, retry_secret="a secret that is used twice")
    assert not client.play_move(tokens[1], 6, "channel").was_played_before


def test_a_move_that_the_ai_made_for_a_seat_is_not_acknowledged_as_its_players(client):
    match_id, tokens = start(client)
    handed_over = client.hand_seat_to_ai(match_id, 1, level=1)
    by_the_ai = client.list_events(tokens[1], after_sequence=7, wait=30).events[0]
    assert (handed_over.sequence, by_the_ai.seat) == (7, 1)
    assert refused(client.play_move, tokens[1], 6, by_the_ai.move).reason == "STALE_MOVE"
