import pytest

from niwashi.engine import Position
from tests.clients.cli.running import niwashi
from tests.clients.examples import GARDENS, TAKENOKO


@pytest.mark.parametrize("file", [TAKENOKO, GARDENS], ids=lambda file: file.name)
def test_it_keeps_all_that_a_file_shows_and_events_can_be_added(file, server):
    position = Position.from_record(file.read_bytes())
    setup = niwashi("setup", file).stdout
    assert (Position.from_record(setup), Position.from_record(setup).tags) == (position, position.tags)
    assert niwashi("setup", file, "--server", server.address).stdout == setup

    move = niwashi("move", "-", "--iterations", 5, "--json", stdin=setup).json["move"]
    longer = f"{setup}{position.to_move} {move}\n"
    assert niwashi("setup", "-", stdin=longer).stdout == position.play(move).to_setup()


@pytest.mark.parametrize("seat", [0, 1, 2])
def test_a_seat_keeps_only_its_view_from_a_record_or_its_snapshot(seat):
    view = Position.from_record(TAKENOKO.read_bytes()).view(seat or None)
    assert Position.from_record(niwashi("setup", TAKENOKO, "--seat", seat).stdout) == view
    snapshot = niwashi("show", TAKENOKO, "--seat", seat, "--json").stdout
    assert Position.from_record(niwashi("setup", "-", stdin=snapshot).stdout) == view


def test_every_fault_is_reported():
    result = niwashi("setup", "-", stdin="game: takenoko\nplayers: 2\nturn: seat 3\npanda: 1,0\nhand-1: g-lin")
    assert (result.status, result.stdout) == (1, "")
    assert [line[:12] for line in result.stderr.splitlines()[::2]] == ["-:3: illegal", "-:4: illegal", "-:5: malform"]
