import pytest

from niwashi.engine import NiwashiError, Position
from tests.engine.records.samples import DEAL, FIRST_TURN, HEADER, RECORD


def test_a_position_before_the_first_event_is_its_header():
    assert Position.start("takenoko").to_record() == HEADER


def test_only_options_that_differ_from_their_defaults_are_written():
    record = Position.start("takenoko", 3, {"mirror": False, "max_rounds": 7}).to_record()
    assert record == "game: takenoko\nplayers: 3\nmax-rounds: 7\n"


def test_added_tags_join_and_replace_those_that_were_read():
    position = Position.from_record(f"{HEADER}event: Cup\nsite: Home\n").play("card ?")
    record = position.to_record({"Event": "Cup #2", "x-table": "4"})
    assert record == f"{HEADER}event: Cup #2\nsite: Home\nx-table: 4\n\n* card ?\n"


@pytest.mark.parametrize(
    "tags",
    [
        {"name-1": "Ana\n2 resign"},
        {"name-1": "Ana\rplayers: 3"},
        {"mirror": "yes"},
        {"x-a: b\nmirror": "yes"},
        {"x-#": "a comment"},
        {"note": "x" * 2**20},
    ],
)
def test_no_tag_can_change_the_game_or_spoil_the_record(tags):
    with pytest.raises(NiwashiError, match="tag"):
        Position.start("takenoko").to_record(tags)


def test_a_view_hides_the_other_hands_the_spare_plots_and_the_tags_that_could_tell():
    tags = "event: Cup\nseed: 7\nnote: I hold a panda\nx-secret: 1\n"
    view = Position.from_record(f"{HEADER}{tags}{DEAL}{FIRST_TURN}# a remark").view(2).to_record()
    assert view.startswith(f"{HEADER}event: Cup\n\n* card ?\n* card ?\n* card ?\n* card plot-pink-curve\n")
    assert view.endswith("1 plots\n* tiles ? ? ?\n1 place green -1,0\n1 panda -1,0\n1 end\n")


def test_departures_are_written_with_their_causes():
    record = "game: takenoko\nplayers: 3\n\n3 forfeit time\n* card ?\n1 resign\n"
    assert Position.from_record(record.upper()).to_record() == record


def test_a_snapshot_has_a_record_that_starts_from_a_set_up():
    position = Position.from_snapshot(Position.from_record(RECORD).snapshot(2))
    assert position.to_record() == position.to_setup()
    assert position.to_record().startswith("game: takenoko\nplayers: 2\nrecord-version: 2\n")


def test_a_tag_with_a_lone_surrogate_can_still_be_saved():
    assert b"name-1: Zo?\n" in Position.start("gardens").to_record({"name-1": "Zo\udceb"}).encode()
