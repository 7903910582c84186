from random import Random

from niwashi.clients import ai_seat, client_seat, invited_seat
from niwashi.engine import Position
from niwashi.server.matches.commitment import verify_deal
from niwashi.v1 import matches_pb2 as pb
from tests.server.matches.playing import await_turn, play_any, refused, start

AGAINST_AI = (client_seat(), ai_seat(1))


def test_moves_are_taken_back_one_at_a_time_as_far_as_the_last_draw(client):
    match_id, tokens = start(client, seats=AGAINST_AI)
    drawn = client.play_move(tokens[1], 6, "plots").match
    before = client.get_match(tokens[1])
    assert not drawn.can_take_back
    placed = play_any(client, tokens[1])
    assert client.play_move(tokens[1], 9, "channel").match.can_take_back
    assert not client.get_match(match_id=match_id).match.can_take_back

    (event,) = client.take_back(tokens[1], 10, include_descriptions=True).events
    assert (event.sequence, event.kind, event.seat, event.move.notation) == (11, pb.EVENT_KIND_TAKE_BACK, 1, "channel")
    assert event.description.snapshot == placed.match.description.snapshot
    assert client.take_back(tokens[1], 11).events[0].move == placed.events[0].move
    after = client.get_match(tokens[1])
    assert (after.record, after.match.description) == (before.record, before.match.description)
    assert not after.match.can_take_back
    assert refused(client.take_back, tokens[1], 12).reason == "NOTHING_TO_TAKE_BACK"


def test_a_retry_takes_back_nothing_more_and_a_stale_call_is_refused(client):
    _, tokens = start(client, "gardens", 1)
    first, second = play_any(client, tokens[1]).match, play_any(client, tokens[1]).match
    assert refused(client.take_back, tokens[1], first.sequence).reason == "STALE_MOVE"
    undone, again = (client.take_back(tokens[1], second.sequence) for _ in range(2))
    assert (undone.was_taken_back_before, again.was_taken_back_before) == (False, True)
    assert (again.events, again.match.description) == (undone.events, first.description)
    move = second.description.legal_moves[0]
    assert refused(client.play_move, tokens[1], second.sequence, move).reason == "STALE_MOVE"
    assert refused(client.take_back, tokens[1], 99).field == "sequence"


def test_a_move_that_passes_the_turn_is_final(client):
    _, tokens = start(client, "gardens", AGAINST_AI)
    assert not play_any(client, tokens[1]).match.can_take_back
    assert refused(client.take_back, tokens[1], await_turn(client, tokens[1]).sequence).reason == "NOTHING_TO_TAKE_BACK"


def test_nothing_is_taken_back_until_every_other_seat_is_the_ais(client):
    match_id, tokens = start(client, seats=[client_seat(), invited_seat(), ai_seat(1)])
    match = client.play_move(tokens[1], await_turn(client, tokens[1]).sequence, "channel").match
    assert not match.can_take_back
    assert refused(client.take_back, tokens[1], match.sequence).reason == "PLAYING_AGAINST_PEOPLE"
    client.hand_seat_to_ai(match_id, 2, level=1)
    assert client.take_back(tokens[1], match.sequence).events[0].move.notation == "channel"


def test_a_game_with_many_slips_can_be_followed_from_any_event_and_verifies(client):
    _, tokens = start(client, seats=AGAINST_AI, options={"max-rounds": "3"})
    chooser, told = Random(1), []
    while not (match := await_turn(client, tokens[1])).is_over:
        if match.can_take_back and chooser.random() < 0.5:
            told += client.take_back(tokens[1], match.sequence, include_descriptions=True).events
        else:
            move = chooser.choice(match.description.legal_moves)
            told += client.play_move(tokens[1], match.sequence, move, include_descriptions=True).events
    assert any(event.kind == pb.EVENT_KIND_TAKE_BACK for event in told)
    for event in told:
        page = client.list_events(tokens[1], after_sequence=event.sequence - 1, page_size=1, include_descriptions=True)
        assert list(page.events) == [event]
    assert verify_deal(Position.from_record(match.reveal.record), match.commitment)
