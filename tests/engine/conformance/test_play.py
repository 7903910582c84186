import json
import math
import pickle
from itertools import pairwise

import pytest

from niwashi.engine import Dealer, IllegalMoveError, Position, adjudicate, describe_game
from niwashi.engine.position import timeline_of
from tests.engine.random_games import random_game, seats_of, some_positions


def test_pieces_are_conserved_and_incremental_keys_equal_recomputed_ones(table):
    for position in random_game(table):
        assert timeline_of(position).state.find_fault() is None, position.to_record()


def test_compiled_playouts_end_in_sound_states(table, effort):
    opening = timeline_of(Position.start(*table)).state
    assert opening.random_playouts(300 * effort, seed=1, checked=True) > 300


def test_either_a_seat_or_chance_or_nobody_is_to_act(table):
    for position in random_game(table):
        moves = position.legal_moves()
        assert [position.to_move is not None, position.is_chance, position.is_over].count(True) == 1
        assert bool(moves) == (position.to_move is not None)
        assert len(set(map(str, moves))) == len(moves)


def test_the_breakdown_adds_up_and_the_winners_have_the_most_points(table):
    for position in some_positions(table, 40):
        assert [sum(parts.values()) for parts in position.breakdown] == position.scores
        assert {position.scores[seat - 1] for seat in position.winners} == (
            {max(position.scores)} if position.is_over else set()
        )


def test_an_event_is_read_back_from_its_notation_and_from_its_typed_form(table):
    end = random_game(table)[-1]
    listed = {move for position in some_positions(table, 20) for move in position.legal_moves()}
    for event in listed | {event for _, event in end.history}:
        assert end.parse_move(str(event)) == event
        assert end.parse_move(json.loads(json.dumps(event.details))) == event


def test_an_event_that_is_not_listed_is_refused_with_a_reason(table):
    events = sorted({event for _, event in random_game(table)[-1].history}, key=str)
    rules = describe_game(table.game).rules
    for position in some_positions(table, 12):
        legal = set(position.legal_moves())
        for event in events:
            if event not in legal and not (event.is_chance and position.is_chance):
                with pytest.raises(IllegalMoveError, match=r"\w+ \w+") as raised:
                    position.play(event)
                assert raised.value.rule in rules


def test_chance_outcomes_are_playable_and_their_probabilities_add_up_to_one(table):
    chances = [position for position in random_game(table) if position.is_chance]
    for position in chances[:: len(chances) // 3]:
        outcomes = position.chance_outcomes()
        assert math.isclose(sum(outcomes.values()), 1)
        assert min(outcomes.values()) > 0
        assert position.dealt_outcome(Dealer(0)) in outcomes
        for outcome in list(outcomes)[:50]:
            assert position.play(outcome) != position


def test_effects_are_plain_data_with_a_kind(table):
    game = random_game(table)
    effects = [
        effect
        for position, (_, event) in zip(game[:300], game[-1].history, strict=False)
        for effect in position.effects(event)
    ]
    assert effects
    assert all(effect["kind"] for effect in effects)
    assert json.loads(json.dumps(effects)) == effects


def test_the_same_dealer_deals_the_same_game_and_another_deals_another(table):
    start = Position.start(*table)
    assert start.deal(Dealer(1)) == start.deal(Dealer(1)) != start.deal(Dealer(2))


def test_every_event_changes_the_public_key(table):
    assert all(before.public_key != after.public_key for before, after in pairwise(random_game(table)))


def test_two_move_orders_that_reach_one_position_have_one_key(table):
    transpositions = 0
    for expected, reordered in _reorderings(table):
        if _table_as_seen(reordered) == _table_as_seen(expected):
            transpositions += 1
            assert reordered.public_key == expected.public_key
            assert all(reordered.information_key(seat) == expected.information_key(seat) for seat in seats_of(expected))
        if reordered == expected:
            assert (reordered.legal_moves(), reordered.scores) == (expected.legal_moves(), expected.scores)
    assert transpositions


def _reorderings(table):
    """Pairs of a position of a game and the one reached with two of its last few moves swapped."""
    game = random_game(table)
    events = [event for _, event in game[-1].history][:120]
    for start in range(len(events)):
        for end in range(start + 1, min(start + table.players + 2, len(events))):
            swapped = [events[end], *events[start + 1 : end], events[start]]
            if events[start] == events[end] or any(event.is_chance for event in swapped):
                continue
            if reached := _played(game[start], swapped):
                yield game[end + 1], reached


def _played(position, moves):
    try:
        for move in moves:
            position = position.play(move)
    except IllegalMoveError:
        return None
    return position


def _table_as_seen(position):
    return [position.snapshot(seat) for seat in seats_of(position)]


def test_a_position_is_a_value_that_can_be_hashed_and_pickled(table):
    positions = some_positions(table, 10)
    copies = pickle.loads(pickle.dumps(positions))
    assert copies == positions
    assert len({*positions, *copies}) == len(positions)
    assert [copy.to_record() for copy in copies] == [position.to_record() for position in positions]


def test_each_value_of_a_table_option_is_another_position_and_survives_a_record(table):
    usual = Position.start(*table)
    for option in describe_game(table.game).options:
        assert usual.options[option.name] == option.default
        for value in set(option.values[:3]) - {option.default}:
            position = Position.start(*table, {option.name: value})
            assert position.public_key != usual.public_key
            assert Position.from_record(position.to_record()).options[option.name] == value


def test_the_last_seat_left_wins_with_the_scores_as_they_stand(table):
    game = random_game(table)
    position = before = game[len(game) // 2]
    for seat in range(1, max(table.players, 2)):
        assert not position.is_over
        position = position.resign(seat)
    verdict = adjudicate(position.to_record())
    assert (verdict.status, verdict.scores) == ("finished", before.scores)
    assert verdict.winners == ([table.players] if table.players > 1 else [])
