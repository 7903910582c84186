"""A game adds only its own folders and registry entries."""

import re
from pathlib import Path

import pytest

from niwashi.engine.registry import GAME_NAMES

SOURCES = [path for path in Path(__file__).parents[3].glob("*/niwashi/**/*.p[xy]*") if path.suffix != ".pyc"]


@pytest.mark.parametrize("game", GAME_NAMES)
def test_outside_its_own_folders_a_game_is_reached_only_through_the_registries(game):
    reaches = re.compile(rf"\bniwashi(\.\w+)+\.{game}\b|^\s*from niwashi\S* c?import .*\b{game}\b", re.MULTILINE)
    users = [path for path in SOURCES if reaches.search(path.read_text(encoding="utf-8"))]
    assert users
    assert [path for path in users if game not in path.parts and path.name != "registry.py"] == []
