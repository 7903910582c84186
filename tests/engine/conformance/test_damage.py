"""Damaged input is refused or gives a sound position. `make test-checked` runs more of it, under the sanitizers."""

import json
from random import Random

import pytest

from bench.scripts.fuzz.targets import TARGETS
from tests.engine.random_games import some_positions


def check_damaged(target, samples, rounds):
    chooser = Random(0)
    for _ in range(rounds):
        data = chooser.choice(samples)
        for _ in range(chooser.choice([1, 1, 2, 4])):
            data = target.damage(data, chooser)
        try:
            target.check(data)
        except Exception as error:
            error.add_note(f"The input: {data!r}")
            raise


def test_damaged_records_do_no_harm(table, effort):
    views = [position.view(seat) for position in some_positions(table, 4) for seat in (1, None)]
    check_damaged(TARGETS["records"], [view.to_record().encode() for view in views], 30 * effort)


def test_damaged_snapshots_do_no_harm(table, effort):
    snapshots = [position.snapshot(position.to_move) for position in some_positions(table, 10)]
    check_damaged(TARGETS["snapshots"], [json.dumps(snapshot).encode() for snapshot in snapshots], 40 * effort)


@pytest.mark.parametrize("target", TARGETS.values(), ids=TARGETS)
def test_damaged_samples_of_each_reader_do_no_harm(target, effort):
    check_damaged(target, target.samples(), 100 * effort)
