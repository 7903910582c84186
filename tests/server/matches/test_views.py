"""The views that a match advances event by event are those that a replay of its whole history gives."""

from random import Random

import pytest

from niwashi.engine.play.timeline import Timeline
from niwashi.server.matches import actions
from niwashi.server.matches.match import Match
from niwashi.server.matches.messages import event_messages, match_message
from niwashi.server.matches.values import MatchConfig, MatchHeader, Seat


def played_out(game, seats):
    """The match after each random move."""
    header = MatchHeader("id", "", MatchConfig(game, (Seat("client"),) * seats, {}), bytes(32), "")
    match, chooser = Match.opening(header).with_views().dealt(), Random(seats)
    while not match.is_over and match.sequence < 250:
        seat = match.position.to_move
        yield (match := actions.play(match, seat, match.sequence, chooser.choice(match.position.legal_moves())).dealt())


@pytest.mark.parametrize(("game", "seats"), [("takenoko", 2), ("takenoko", 4), ("gardens", 3)])
def test_a_kept_view_and_its_events_are_those_of_a_replay(game, seats):
    for match in played_out(game, seats):
        replayed, after = match.with_views(), match.sequence - 2
        for viewer in range(seats + 1):
            assert match.view(viewer) == replayed.view(viewer)
            assert match.view(viewer).to_snapshot() == match.position.snapshot(viewer or None)
            assert list(event_messages(match, viewer, after, False)) == list(
                event_messages(replayed, viewer, after, False)
            )
    assert all(match.record(viewer) == replayed.record(viewer) for viewer in range(seats + 1))


def test_a_move_and_its_reply_replay_nothing(monkeypatch):
    matches = played_out("takenoko", 2)
    before = next(matches)
    for replay in ("seen_by", "rewound", "events_by_seat"):
        monkeypatch.delattr(Timeline, replay)
    for match in matches:
        assert len(list(event_messages(match, 1, before.sequence, True))) == match.sequence - before.sequence
        assert match_message(match, 1, None).sequence == match.sequence
        before = match
