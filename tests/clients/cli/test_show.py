from xml.etree import ElementTree

import pytest

from niwashi.clients.drawing import draw_text
from niwashi.engine import Position
from tests.cases import LEGAL_CASES
from tests.clients.cli.running import niwashi
from tests.clients.examples import GARDENS, TAKENOKO


def test_every_legal_case_is_drawn_as_its_position_is():
    for case in LEGAL_CASES:
        drawing = draw_text(Position.from_record(case.text), 1)
        assert niwashi("show", case.path, "--seat", 1).stdout == f"{drawing}\n", case


def test_only_the_hand_of_the_seat_to_move_is_shown():
    position = Position.from_record(TAKENOKO.read_text())
    players = niwashi("show", TAKENOKO, "--json").json["takenoko"]["players"]
    assert [player["seat"] for player in players if player["hand"]] == [position.to_move]
    assert not any(p["hand"] for p in niwashi("show", TAKENOKO, "--json", "--seat", 0).json["takenoko"]["players"])


@pytest.mark.parametrize("file", [TAKENOKO, GARDENS], ids=lambda file: file.name)
def test_its_json_is_a_position_for_the_other_commands(file):
    snapshot = niwashi("show", file, "--json").stdout
    listed = niwashi("moves", "-", "--json", stdin=snapshot).json
    assert sorted(listed["moves"]) == sorted(niwashi("moves", file, "--json").json["moves"])


@pytest.mark.parametrize("file", [TAKENOKO, GARDENS], ids=lambda file: file.name)
def test_svg_goes_to_a_file_or_standard_output_and_a_name_stays_text(tmp_path, file):
    record = file.read_text().replace("name-1: ", "name-1: <script>Zoë ")
    assert niwashi("show", "-", "--svg", tmp_path / "board.svg", stdin=record).stdout == ""
    svg = niwashi("show", "-", "--svg", stdin=record).stdout
    assert (tmp_path / "board.svg").read_text() == svg
    assert "<script>Zoë" in "".join(ElementTree.fromstring(svg).itertext())


def test_svg_never_replaces_a_record(tmp_path):
    (record := tmp_path / "precious.game").write_bytes(TAKENOKO.read_bytes())
    assert niwashi("show", "--svg", record, GARDENS).status == 2
    assert record.read_bytes() == TAKENOKO.read_bytes()
