"""Several servers on one store."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing

import pytest

from niwashi.clients import Client, ServiceError, ai_seat, client_seat
from niwashi.engine import Position
from niwashi.server.matches.commitment import verify_deal
from niwashi.server.matches.service import HEARTBEAT
from niwashi.v1 import matches_pb2 as pb
from tests.server.matches.playing import connected, refused, start, watch_until
from tests.server.proxy import documented_nginx
from tests.server.running import PATIENCE, eventually


def at_once(work, clients):
    """What each call returns, or its reason for failing."""

    def outcome(client):
        try:
            return work(client)
        except ServiceError as error:
            return error.reason

    with ThreadPoolExecutor(len(clients)) as pool:
        return list(pool.map(outcome, clients))


def test_whatever_two_servers_race_for_happens_once(store):
    with ExitStack() as stack:
        clients = [stack.enter_context(connected(stack.enter_context(store.server("--max-matches", 3)))) for _ in "ab"]
        crowd = clients * 4
        ((_, tokens), *_) = created = at_once(
            lambda client: start(client, retry_secret="one secret for them all"), crowd
        )
        assert created == created[:1] * 8
        replies = at_once(lambda client: client.play_move(tokens[1], 6, "channel"), crowd)
        assert sorted(reply.was_played_before for reply in replies) == [False] + [True] * 7

        _, late = start(clients[0], "gardens", move_limit=0.1)
        watch_until(clients[1], late[1], lambda match: match.is_over)
        assert [event.kind for event in clients[0].list_events(late[1]).events].count(pb.EVENT_KIND_FORFEIT) == 1

        assert at_once(start, crowd).count("TOO_MANY_MATCHES") == 6
        clients[0].delete_match(created[0][0])
        assert at_once(start, crowd).count("TOO_MANY_MATCHES") == 7


def test_when_a_server_dies_another_finishes_its_matches_unasked(store):
    with store.server() as dying, store.server() as other, connected(dying) as here, connected(other) as there:
        match_id, _ = start(here, "gardens", [ai_seat(8), ai_seat(1)])
        start(here, "gardens", [client_seat()] * 2, move_limit=1)
        dying.process.kill()
        eventually(lambda: store.query("SELECT sum(is_over) FROM matches") == [(2,)])
        match = there.get_match(match_id=match_id).match
        assert verify_deal(Position.from_record(match.reveal.record), match.commitment)


def test_a_watcher_hears_of_a_move_and_a_deletion_on_another_server_before_its_heartbeat(store):
    with store.server() as first, store.server() as second, connected(first) as here, connected(second) as there:
        match_id, tokens = start(here)
        with closing(there.watch_match(tokens[2], after_sequence=6, timeout=HEARTBEAT - 1)) as updates:
            next(updates)
            here.play_move(tokens[1], 6, "channel")
            assert next(update for update in updates if update.events).events[0].sequence == 7
            here.delete_match(match_id)
            assert refused(list, updates).reason == "MATCH_NOT_FOUND"


@pytest.mark.ci
def test_a_stream_through_nginx_goes_on_at_another_server_when_its_own_dies(store, tmp_path):
    with (
        store.server() as first,
        store.server() as second,
        documented_nginx(tmp_path, first, second) as (address, _),
        Client(address) as client,
    ):
        _, tokens = start(client)
        with closing(client.watch_match(tokens[2], after_sequence=6, timeout=PATIENCE)) as updates:
            next(updates)
            (first if first.metric("niwashi_match_watchers") else second).process.kill()
            client.play_move(tokens[1], 6, "channel")
            assert next(update for update in updates if update.events).events[0].sequence == 7
