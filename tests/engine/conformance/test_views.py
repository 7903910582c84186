import json

from niwashi.engine import Position
from niwashi.engine.position import timeline_of
from tests.engine.random_games import random_game, seats_of, some_positions


def test_a_record_survives_a_round_trip(table):
    for position in some_positions(table, 10):
        record = position.to_record()
        copy = Position.from_record(record)
        assert (copy, copy.history, copy.to_record()) == (position, position.history, record)


def test_every_view_is_accepted_and_shows_the_same_table(table):
    for position in some_positions(table, 10):
        for seat in [*seats_of(position), None]:
            view = Position.from_record(position.view(seat).to_record())
            assert view == position.view(seat) == view.view(seat)
            assert (view.public_key, view.scores, view.to_move) == (
                position.public_key,
                position.scores,
                position.to_move,
            )
            assert timeline_of(view).state.find_fault() is None


def test_a_seat_has_the_same_key_and_the_same_moves_in_its_view(table):
    for position in some_positions(table, 60):
        for seat in seats_of(position):
            assert position.view(seat).information_key(seat) == position.information_key(seat)
        assert position.view(position.to_move).legal_moves() == position.legal_moves()


def test_a_spectator_is_offered_every_move_that_the_mover_has(table):
    for position in some_positions(table, 60):
        assert set(position.view(None).legal_moves()) >= set(position.legal_moves())


def test_a_snapshot_survives_a_round_trip(table):
    for position in some_positions(table, 25):
        for seat in {position.to_move, table.players, None}:
            snapshot = position.snapshot(seat)
            copy = Position.from_snapshot(json.loads(json.dumps(snapshot)))
            assert copy.snapshot(seat) == snapshot
            assert (copy.public_key, copy.scores, copy.winners) == (
                position.public_key,
                position.scores,
                position.winners,
            )
            assert timeline_of(copy).state.find_fault() is None
            if seat == position.to_move:
                assert copy.legal_moves() == position.legal_moves()


def test_a_snapshot_keeps_who_has_left(table):
    game = random_game(table)
    position = game[len(game) // 2].forfeit(1, "time")
    copy = Position.from_snapshot(position.snapshot(None))
    assert (copy.departed, copy.is_over, copy.winners) == ([1], position.is_over, position.winners)
    assert copy.snapshot(None) == position.snapshot(None)


def test_sampled_worlds_agree_with_the_view_and_can_be_played_to_the_end(table):
    for seed, position in enumerate(some_positions(table, 40)):
        seat = position.to_move or 1
        for view in position.view(seat), Position.from_snapshot(position.snapshot(seat)):
            world = view.sample_world(seed)
            state = timeline_of(world).state
            assert state.find_fault() is None
            assert not any(state.lacks_secrets_of(each - 1) for each in seats_of(world))
            assert (world.public_key, world.legal_moves()) == (view.public_key, view.legal_moves())
            assert world.information_key(seat) == view.information_key(seat)
            assert world == view.sample_world(seed)
            state.random_playouts(2, seed, checked=True)
