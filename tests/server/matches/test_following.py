from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing

import pytest

from niwashi.clients import Code
from niwashi.server.matches.watchers import MAX_WATCHERS_OF_A_SEAT
from tests.server.matches.playing import play_to_the_end, refused, start
from tests.server.running import eventually


@pytest.fixture
def finished(client):
    _, tokens = start(client, options={"max-rounds": "12"})
    return play_to_the_end(client, tokens), tokens[1]


def streamed(client, token, after=0):
    updates = client.watch_match(token, after_sequence=after, include_descriptions=True)
    return [event for update in updates for event in update.events]


def test_pages_and_a_stream_that_resumes_anywhere_give_the_same_events(client, finished):
    match, token = finished
    events = streamed(client, token)
    assert [event.sequence for event in events] == list(range(1, match.sequence + 1))
    assert len(events) > 100, "the stream should need several replies"
    for after in (1, 57, match.sequence - 1, match.sequence):
        assert streamed(client, token, after) == events[after:]
        page = client.list_events(token, after_sequence=after, page_size=7, include_descriptions=True)
        assert list(page.events) == events[after : after + 7]


def test_a_poll_waits_for_the_next_event(client, server):
    _, tokens = start(client)
    with ThreadPoolExecutor(1) as pool:
        poll = pool.submit(client.list_events, tokens[2], after_sequence=6, wait=30)
        eventually(lambda: server.metric("niwashi_match_watchers"))
        client.play_move(tokens[1], 6, "channel")
        assert [event.move.notation for event in poll.result().events] == ["channel"]


def test_a_poll_with_nothing_to_tell_answers_with_no_events(client):
    _, tokens = start(client)
    assert not client.list_events(tokens[1], after_sequence=6, wait=0.01).events


@pytest.mark.parametrize("field", [{"after_sequence": 7}, {"after_sequence": -1}, {"page_size": -1}, {"wait": 31}])
def test_a_bad_poll_is_refused_by_its_field(client, field):
    assert {refused(client.list_events, start(client)[1][1], **field).field} == field.keys()


def test_deleting_a_match_ends_its_streams(client):
    match_id, tokens = start(client)
    updates = client.watch_match(tokens[1])
    next(updates)
    client.delete_match(match_id)
    assert refused(list, updates).code == Code.NOT_FOUND


def test_a_seat_has_a_limited_number_of_watchers_and_gets_them_back(client, server):
    match_id, tokens = start(client)
    with ExitStack() as streams:
        for _ in range(MAX_WATCHERS_OF_A_SEAT):
            next(streams.enter_context(closing(client.watch_match(tokens[1]))))
        assert refused(next, client.watch_match(tokens[1])).reason == "TOO_MANY_WATCHERS"
        assert next(streams.enter_context(closing(client.watch_match(match_id=match_id)))).match.id == match_id
    eventually(lambda: not server.metric("niwashi_match_watchers"))


def test_a_browser_plays_with_a_token_over_json(server):
    seats = [{"kind": "SEAT_KIND_CLIENT"}] * 2
    created = server.post("MatchService/CreateMatch", {"game": "takenoko", "seats": seats}).json
    move = {"seatToken": created["access"][0]["seatToken"], "sequence": 6, "move": {"notation": "channel"}}
    assert server.post("MatchService/PlayMove", move).json["match"]["sequence"] == 7
    assert server.post("MatchService/GetMatch", {}).status == 400
    assert server.post("MatchService/GetMatch", {"seatToken": "seat_guess"}).status == 404
