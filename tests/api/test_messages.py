import pytest

from niwashi.api.messages import effect_messages, move_message, read_move, to_dict, to_message
from niwashi.engine import Position
from niwashi.v1 import common_pb2, takenoko_pb2
from tests.cases import WHOLE_GAMES


def test_enums_are_words_without_their_prefix():
    data = {"kind": "channel_laid", "colour": "green", "cell": {"q": -1}}

    effect = to_message(takenoko_pb2.TakenokoEffect, data)

    assert (effect.kind, effect.colour) == (effect.KIND_CHANNEL_LAID, takenoko_pb2.TAKENOKO_COLOUR_GREEN)
    assert to_dict(effect) == data


def test_an_empty_message_is_not_a_missing_one():
    move = to_message(takenoko_pb2.TakenokoMove, {"cell": {}, "side": None})

    assert to_dict(move) == {"cell": {}}


def test_zeros_are_written_on_request():
    plot = takenoko_pb2.TakenokoPatternPlot(cell={"q": 1})

    assert to_dict(plot, zeros=True) == {"cell": {"q": 1, "r": 0}, "colour": None}


def test_an_enum_from_a_newer_version_stays_a_number():
    assert to_dict(takenoko_pb2.TakenokoTile(colour=99)) == {"colour": 99}


@pytest.mark.parametrize("case", WHOLE_GAMES[::3], ids=str)
def test_every_move_effect_and_snapshot_of_a_game_fits_its_message(case):
    whole = Position.from_record(case.text)
    position = Position.start(whole.game, whole.players, whole.options)
    for index, (seat, move) in enumerate(whole.history):
        typed = common_pb2.Move(**{whole.game: getattr(move_message(whole.game, move), whole.game)})
        assert read_move(position, typed) == move
        effects = position.effects(move)
        kinds = [to_dict(effect)[whole.game]["kind"] for effect in effect_messages(whole.game, effects)]
        assert kinds == [effect["kind"] for effect in effects]
        if index % 7 == 0:
            restored = Position.from_snapshot(to_message(common_pb2.Snapshot, position.snapshot(seat)))
            assert restored == Position.from_snapshot(position.snapshot(seat))
        position = position.play(move)
