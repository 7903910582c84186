"""Whatever a release made public goes on working. Adding to it is free."""

import json
import subprocess

import pytest

from tests.release.baseline import API, BASELINES, CONTENTS, SURFACE, open_sample
from tests.release.formats import FORMATS
from tests.release.surface import ROOT, breaking_changes, public_surface

pytestmark = pytest.mark.ci

RELEASES = sorted(BASELINES.iterdir())
each_release = pytest.mark.parametrize("release", RELEASES, ids=lambda release: release.name)


@each_release
def test_the_api_has_no_breaking_change(release):
    result = subprocess.run(["buf", "breaking", "--against", release / API], cwd=ROOT, capture_output=True, text=True)
    assert result.returncode == 0, result.stdout + result.stderr


@each_release
def test_python_names_and_command_line_flags_are_all_still_there(release):
    assert breaking_changes((release / SURFACE).read_text().splitlines(), public_surface()) == []


@each_release
def test_a_stored_sample_of_each_format_opens_and_holds_the_same(release, tmp_path):
    for name, contents in json.loads((release / CONTENTS).read_text()).items():
        assert open_sample(release, name, tmp_path) == contents, name


def test_every_format_has_a_stored_sample():
    assert {name for release in RELEASES for name in json.loads((release / CONTENTS).read_text())} == set(FORMATS)


def test_only_a_loss_or_a_new_requirement_is_a_breaking_change():
    released = ["play", "play(move)", "play needs move", "undo"]
    current = ["play", "play(move)", "play(seat)", "play needs seat", "redo", "redo needs count"]
    assert breaking_changes(released, current) == ["undo", "play needs seat"]
