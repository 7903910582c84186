from contextlib import ExitStack, closing
from unittest.mock import Mock

import pytest

from niwashi.ai import review
from niwashi.ai.reviewing import decisions
from niwashi.api.saved_reviews import write_saved_review
from niwashi.clients import Code, ServiceError
from niwashi.clients.cli.in_process import InProcessClient
from niwashi.engine import Position
from niwashi.engine.play.steps import rewound
from niwashi.server.advisor.service import REVIEWS_PER_THREAD
from niwashi.server.common.resources import MIB, Resources
from niwashi.v1 import common_pb2
from tests.cases import find_case
from tests.server.matches.playing import connected, refused
from tests.server.running import eventually, running_server

GAME = Position.from_record(find_case("games/takenoko-2p-01").text)
OPENING = rewound(GAME, 30)


def test_the_stream_is_the_boards_then_progress_and_last_the_review(client):
    *updates, last = client.review_game(OPENING, iterations=5, include_boards=True)
    kinds = [update.WhichOneof("update") for update in updates]
    assert kinds[:31] == ["board"] * 31
    assert set(kinds[31:]) == {"progress"}
    assert updates[-1].progress.steps_done == updates[-1].progress.steps_total == 30
    assert [step.notation for step in last.review.steps] == [str(event) for _, event in OPENING.history]
    for update, step in zip(updates, last.review.steps, strict=False):
        assert update.board.description.to_move == step.seat
        assert step.seat in (0, update.board.description.viewer)


def test_the_boards_of_a_view_are_that_seats(client):
    updates = client.review_game(OPENING.view(2), iterations=1, include_boards=True)
    assert {update.board.description.viewer for update in updates if update.HasField("board")} == {2}


def test_by_default_a_record_gets_the_same_review_from_a_server_as_from_python(client):
    game = rewound(GAME, 10)
    *_, last = client.review_game(game)
    assert not last.review.shortened
    assert [(step.judgement.loss_error, list(step.win_probabilities)) for step in last.review.steps] == [
        (step.judgement.loss_error if step.judgement else 0, list(step.win_probabilities))
        for step in review(game).steps
    ]


def test_a_default_review_shortens_itself_to_meet_the_servers_limit():
    *_, last = InProcessClient(Resources(max_time=0.05)).review_game(OPENING)
    assert last.review.shortened
    assert len(last.review.steps) == 30


def test_a_review_shortens_itself_to_meet_its_deadline(client):
    *_, last = client.review_game(rewound(GAME, 6), time=60, timeout=50)
    assert last.review.shortened


@pytest.mark.parametrize(
    ("arguments", "field"),
    [
        ({"time": 61}, "time"),
        ({"iterations": 0}, "iterations"),
        ({"iterations": 10**6}, "iterations"),
        ({"iterations": 5, "time": 1}, "iterations"),
        ({"seats": [3]}, "seats"),
    ],
)
def test_a_bad_request_is_refused_by_its_field(client, arguments, field):
    error = refused(list, client.review_game(OPENING, **arguments))
    assert (error.code, error.field) == (Code.INVALID_ARGUMENT, field)


@pytest.mark.parametrize("name", ["best_move", "compare_moves"])
def test_a_review_keeps_to_the_servers_limit_on_memory(monkeypatch, name):
    search = Mock(wraps=getattr(decisions, name))
    monkeypatch.setattr(decisions, name, search)
    list(InProcessClient(Resources(search_memory=MIB)).review_game(OPENING, iterations=5, seed=1))
    assert {call.kwargs["memory"] for call in search.call_args_list} == {MIB}


def test_reviews_are_limited_take_turns_with_searches_and_stop_when_cancelled():
    with running_server("--search-threads", 1) as server, connected(server) as client:
        with ExitStack() as reviews:
            for _ in range(REVIEWS_PER_THREAD):
                next(reviews.enter_context(closing(client.review_game(GAME, time=60))))
            assert refused(next, client.review_game(OPENING)).code == Code.RESOURCE_EXHAUSTED
            assert client.get_best_move(rewound(GAME, 6), iterations=10).iterations == 10
            assert server.metric("niwashi_calls_open") == REVIEWS_PER_THREAD
        eventually(lambda: not server.metric("niwashi_searches_running") and not server.metric("niwashi_calls_open"))
        assert server.metric("niwashi_calls_total", method="ReviewGame", code="OK") == 0


def test_a_saved_review_gets_its_boards_and_must_fit_its_record(client):
    *_, last = client.review_game(OPENING, iterations=2)
    position = common_pb2.Position(record=OPENING.to_record())
    saved = write_saved_review(position, last.review).encode()
    first, *boards, again = client.open_review(saved, include_boards=True)
    assert (first.position, [update.board.index for update in boards], again) == (position, list(range(31)), last)
    other = write_saved_review(common_pb2.Position(record=GAME.to_record()), last.review).encode()
    for content in other, saved[:-9], saved + b" " * 2 * MIB:
        with pytest.raises(ServiceError) as refusal:
            list(client.open_review(content))
        assert (refusal.value.code, refusal.value.field) == (Code.INVALID_ARGUMENT, "saved_review")
