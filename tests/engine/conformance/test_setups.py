"""A set-up stands for the events before it. `--effort 25` cuts 1,000 games of each title."""

from collections import Counter
from random import Random

import pytest

from niwashi.engine import Position, adjudicate, list_games
from niwashi.engine.play.chance import chance_picker, random_outcome
from niwashi.engine.play.steps import rewound
from niwashi.engine.position import timeline_of
from tests.engine.random_games import eager_game, random_game, seats_of, some_positions


def moves_from_here(position, events):
    state, listed = timeline_of(position).state, []
    for event in events:
        listed.append(state.legal_moves())
        state = state.after(event)
    return listed


@pytest.mark.parametrize("game", list_games(), ids=lambda game: game.name)
def test_a_set_up_and_the_remaining_events_are_the_same_game(game, effort):
    for seed in range(40 * effort):
        chooser = Random(seed)
        players = chooser.choice(game.player_counts)
        options = {option.name: chooser.choice(option.values) for option in game.options if seed % 4 == 0}
        whole = eager_game(game.name, players, options, chooser)
        known = whole if seed % 3 else whole.view(chooser.randint(1, players))
        lines = known.to_record().partition("\n\n")[2].splitlines(keepends=True)
        cut = chooser.randint(0, len(lines))
        before, rest = rewound(known, cut), timeline_of(known).events(cut)
        setup = before.to_setup()

        start = Position.from_record(setup)
        assert (start, start.scores, start.to_setup()) == (before, before.scores, setup)
        assert moves_from_here(start, rest) == moves_from_here(before, rest), setup
        verdict = adjudicate(setup + "".join(lines[cut:]))
        assert (verdict.status, verdict.breakdown, verdict.winners) == ("finished", whole.breakdown, whole.winners), (
            setup
        )


def test_each_seat_sees_of_a_set_up_what_it_saw_of_the_game(table):
    for position in some_positions(table, 6):
        start = Position.from_record(position.to_setup())
        for seat in (None, *seats_of(position)):
            assert start.view(seat).to_setup() == position.view(seat).to_setup()


def test_a_position_that_began_as_a_snapshot_has_a_record(table):
    game = random_game(table)
    position = Position.from_snapshot(game[20].to_snapshot())
    for _, event in game[30].history[20:]:
        position = position.play(event)
    copy = Position.from_record(position.to_record())
    assert (copy, copy.history, copy.to_record()) == (game[30], position.history, position.to_record())


def test_a_set_up_keeps_who_has_left(table):
    left = random_game(table)[20].resign(1)
    copy = Position.from_record(left.to_setup())
    assert (copy.departed, copy.is_over, copy.winners) == ([1], left.is_over, left.winners)
    assert Position.from_record(copy.to_record()) == copy


def test_a_set_up_of_a_finished_game_keeps_who_left_earlier(table):
    snapshot = random_game(table)[-1].to_snapshot() | {"departed": [1]}
    finished = Position.from_snapshot(snapshot)
    assert Position.from_record(finished.to_setup()).to_snapshot() == snapshot
    assert Position.from_record(finished.to_record()).winners == finished.winners


def some_chance_events(table):
    due = [position for position in random_game(table) if position.is_chance]
    return [position.view(seat) for position in Random(0).sample(due, 4) for seat in (1, None)]


def test_the_picker_spells_what_can_come_up(table):
    for position in some_chance_events(table):
        picker = chance_picker(position)
        most = Counter({piece.word: piece.most for piece in picker.pieces})
        assert [str(piece.alone) for piece in picker.pieces] == [f"{picker.prefix} {word}" for word in most]
        for seed in range(10):
            outcome = random_outcome(position, seed)
            words = str(outcome).removeprefix(picker.prefix).split()
            assert len(words) == picker.size
            assert Counter(words) <= most
            after = position.play(outcome)
        seen = {seat: str(after.view(seat).history[-1][1]) for seat in seats_of(position)}
        assert seen == {seat: str(outcome) if picker.seat in (None, seat) else picker.unseen for seat in seen}
    assert chance_picker(random_game(table)[-1]) is None
