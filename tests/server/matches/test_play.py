from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest

from niwashi.clients import Code, ai_seat, client_seat, invited_seat
from niwashi.engine import Position, adjudicate
from niwashi.v1 import matches_pb2 as pb
from tests.server.matches.playing import await_turn, play_any, play_to_the_end, refused, start, watch_until


@pytest.mark.parametrize(("game", "options"), [("takenoko", {"max-rounds": "3"}), ("gardens", {})])
def test_a_client_plays_a_whole_match_against_the_ai(client, game, options):
    _, tokens = start(client, game, [ai_seat(1, "Moss"), client_seat("Ada")], options=options, title="Final")
    while not (match := await_turn(client, tokens[2])).is_over:
        client.play_move(tokens[2], match.sequence, match.description.legal_moves[-1])
    verdict = adjudicate(match.reveal.record)
    assert (verdict.status, verdict.scores) == ("finished", match.description.scores)
    assert verdict.winners == match.description.winners
    assert {"event": "Final", "name-1": "Moss", "name-2": "Ada"}.items() <= verdict.position.tags.items()
    assert client.get_match(tokens[2]).record == match.reveal.record


def test_the_ai_plays_a_match_of_its_own_for_spectators(client):
    match_id, tokens = start(client, "takenoko", [ai_seat(1)] * 3, options={"max-rounds": "2"})
    assert not any(tokens.values())
    *_, last = client.watch_match(match_id=match_id)
    assert adjudicate(last.match.reveal.record).status == "finished"


def test_a_move_is_answered_with_its_events_and_the_chance_that_follows(client):
    _, tokens = start(client)
    reply = client.play_move(tokens[1], 6, "plots")
    assert [(event.sequence, event.kind, event.seat) for event in reply.events] == [
        (7, pb.EVENT_KIND_MOVE, 1),
        (8, pb.EVENT_KIND_CHANCE, 0),
    ]
    assert reply.match.sequence == 8
    assert all(move.notation.startswith("place") for move in reply.match.description.legal_moves)


def test_a_retry_is_acknowledged_and_never_played_twice(client):
    _, tokens = start(client)
    first = client.play_move(tokens[1], 6, "plots")
    later = play_any(client, tokens[1])
    retry = client.play_move(tokens[1], 6, "PLOTS")
    assert (first.was_played_before, retry.was_played_before) == (False, True)
    assert retry.events == first.events
    assert retry.match.sequence == later.match.sequence


def test_of_the_same_move_sent_many_times_at_once_one_is_played(client):
    _, tokens = start(client)
    with ThreadPoolExecutor(8) as pool:
        replies = list(pool.map(lambda _: client.play_move(tokens[1], 6, "channel"), range(8)))
    assert [reply.was_played_before for reply in replies].count(False) == 1
    assert client.get_match(tokens[1]).match.sequence == 7


def test_a_stale_move_is_refused_even_if_it_is_legal_now(client):
    _, tokens = start(client)
    client.play_move(tokens[1], 6, "channel")
    error = refused(client.play_move, tokens[1], 6, "plots")
    assert (error.code, error.reason, error.metadata["sequence"]) == (Code.ABORTED, "STALE_MOVE", "7")


def test_a_join_does_not_make_a_move_stale(client):
    _, secrets = start(client, seats=[client_seat(), invited_seat()])
    client.join_match(secrets[2])
    assert client.play_move(secrets[1], 6, "channel").events[0].sequence == 8


@pytest.mark.parametrize(
    ("seat", "sequence", "move", "reason"),
    [
        (2, 6, "plots", "NOT_YOUR_TURN"),
        (1, 6, "end", "ILLEGAL_MOVE"),
        (1, 6, "* weather sun", "ILLEGAL_MOVE"),
        (1, 6, "gardner 1,0", "MALFORMED_MOVE"),
        (1, 7, "plots", "INVALID_FIELD"),
        (1, -1, "plots", "INVALID_FIELD"),
        (1, 0, "plots", "STALE_MOVE"),
    ],
)
def test_a_refused_move_changes_nothing(client, seat, sequence, move, reason):
    _, tokens = start(client)
    assert refused(client.play_move, tokens[seat], sequence, move).reason == reason
    assert client.get_match(tokens[1]).match.sequence == 6


def test_an_illegal_move_gives_the_code_of_its_rule(client):
    _, tokens = start(client)
    assert refused(client.play_move, tokens[1], 6, "end").rule == "TOO_FEW_ACTIONS"


def test_nothing_is_played_after_the_end(client):
    match_id, tokens = start(client, options={"max-rounds": "1"})
    sequence = play_to_the_end(client, tokens).sequence
    assert refused(client.play_move, tokens[1], sequence, "plots").reason == "MATCH_OVER"
    assert refused(client.resign, tokens[1]).reason == "MATCH_OVER"
    assert refused(client.hand_seat_to_ai, match_id, 1).reason == "MATCH_OVER"


def test_resigning_out_of_turn_ends_a_match_of_two_and_can_be_retried(client):
    _, tokens = start(client)
    match = client.resign(tokens[2])
    assert (match.is_over, match.description.winners) == (True, [1])
    assert match.reveal.record.endswith("2 resign\n")
    assert client.resign(tokens[2]) == match


def test_the_ai_moves_for_a_seat_that_resigned_from_a_larger_match(client):
    _, tokens = start(client, "gardens", 3)
    assert client.resign(tokens[1]).seats[0].kind == pb.SEAT_KIND_AI
    match = await_turn(client, tokens[2])
    assert match.description.snapshot.departed == [1]
    assert refused(client.play_move, tokens[1], match.sequence, match.description.legal_moves[0]).reason == "SEAT_IS_AI"


def test_an_invitation_opens_its_seat_once(client):
    _, secrets = start(client, seats=[client_seat(), invited_seat("A friend")])
    assert "JoinMatch" in refused(client.get_match, secrets[2]).message
    joined = client.join_match(secrets[2], name="Grace", retry_secret="a" * 16)
    assert (joined.match.viewer, joined.match.seats[1].name) == (2, "Grace")
    assert client.join_match(secrets[2], retry_secret="a" * 16).seat_token == joined.seat_token
    assert refused(client.join_match, secrets[2], retry_secret="b" * 16).reason == "SEAT_TAKEN"
    assert watch_until(client, secrets[1], lambda match: match.seats[1].kind == pb.SEAT_KIND_CLIENT).sequence == 7


def test_a_hint_is_a_legal_move_for_the_seat_to_move_if_the_match_allows_it(client):
    _, tokens = start(client, allow_hints=True)
    hint = client.get_hint(tokens[1])
    assert hint.advice.candidates[0].turn.moves[0] == hint.advice.move
    assert refused(client.get_hint, tokens[2]).reason == "NOT_YOUR_TURN"
    client.play_move(tokens[1], hint.sequence, hint.advice.move)
    assert refused(client.get_hint, start(client)[1][1]).code == Code.PERMISSION_DENIED


def test_a_seat_whose_time_runs_out_forfeits_with_no_call_from_anybody(client):
    _, tokens = start(client, initial_time=0.1)
    match = watch_until(client, tokens[2], lambda match: match.is_over)
    assert match.reveal.record.endswith("1 forfeit time\n")
    assert match.description.winners == [2]
    assert match.seats[0].time_left.ToTimedelta() == timedelta(0)


def test_a_match_deals_from_its_own_decks_and_reveals_them(client):
    decks = "deck: A\n32 bench\ndeck: B\n32 stream\ndeck: C\n32 statue\n"
    _, tokens = start(client, "gardens", 1, decks=decks)
    assert "* display A bench" in client.get_match(tokens[1]).record
    assert play_to_the_end(client, tokens).reveal.decks == decks


def test_a_name_stays_text_in_the_record(client):
    names = ["<script>alert(1)</script> # =1+1", "seed: 7 庭師"]
    _, tokens = start(client, seats=[client_seat(name) for name in names])
    tags = Position.from_record(client.get_match(tokens[1]).record).tags
    assert [tags["name-1"], tags["name-2"]] == names


@pytest.mark.parametrize(
    ("terms", "field"),
    [
        ({"game": "chess"}, "game"),
        ({"seats": 1}, "seats"),
        ({"seats": 5}, "seats"),
        ({"seats": [client_seat(), pb.SeatPlan()]}, "seats[1].kind"),
        ({"seats": [client_seat(), ai_seat(0)]}, "seats[1].level"),
        ({"seats": [client_seat(), ai_seat(11)]}, "seats[1].level"),
        ({"seats": [client_seat(), pb.SeatPlan(kind=pb.SEAT_KIND_CLIENT, level=3)]}, "seats[1].level"),
        ({"seats": [client_seat("Ada\n1 resign"), client_seat()]}, "seats[0].name"),
        ({"seats": [client_seat("Ada\u20281 resign"), client_seat()]}, "seats[0].name"),
        ({"title": "x" * 101}, "title"),
        ({"options": {"miror": "yes"}}, "options"),
        ({"decks": "deck: A"}, "decks"),
        ({"game": "gardens", "decks": "deck: A\n32 bnech"}, "decks"),
        ({"game": "gardens", "decks": "#" * 70_000}, "decks"),
        ({"increment": 5}, "time_control"),
        ({"increment": 5, "move_limit": 5}, "time_control.increment"),
        ({"initial_time": 8 * 86400}, "time_control.initial"),
        ({"move_limit": 0.01}, "time_control.move_limit"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_bad_terms_are_refused_by_their_field(client, terms, field):
    error = refused(start, client, **terms)
    assert (error.code, error.field) == (Code.INVALID_ARGUMENT, field)


def test_an_invitation_shows_its_match_as_to_a_spectator_and_is_not_used_up(client):
    match_id, secrets = start(client, seats=[client_seat("Ada"), invited_seat()], initial_time=600)
    shown, public = client.get_invitation(secrets[2]), client.get_match(match_id=match_id)
    assert (shown.match, shown.record, shown.invited_seat) == (public.match, public.record, 2)
    client.join_match(secrets[2])
    assert client.get_invitation(secrets[2]).match.seats[1].kind == pb.SEAT_KIND_CLIENT
    assert refused(client.get_invitation, secrets[1]).field == "invitation"
