"""A record as people type or save it reads like a clean one."""

import codecs
import re

import pytest

from niwashi.engine import Position, adjudicate
from tests.cases import find_case
from tests.engine.records.samples import DEAL, HEADER, RECORD

GAMES = ["games/takenoko-2p-01", "games/gardens-3p-14"]
CELL = r"(-?\d+),(-?\d+)"

SPELLINGS = {
    "upper case": str.upper,
    "title case": str.title,
    "tabs": lambda text: text.replace(" ", "\t"),
    "runs of spaces": lambda text: text.replace(" ", "   "),
    "no-break spaces": lambda text: text.replace(" ", "\u00a0"),
    "indented and padded": lambda text: text.replace("\n", " " * 500 + "\n\t"),
    "a space in cells": lambda text: re.sub(CELL, r"\1, \2", text),
    "cells in brackets": lambda text: re.sub(CELL, r"(\1,\2)", text),
    "spaced cells in brackets": lambda text: re.sub(CELL, r"( \1 , \2 )", text),
    "minus signs": lambda text: re.sub(r"-(?=\d)", "\u2212", text),
    "a stop after the seat": lambda text: re.sub(r"(?m)^(\d) ", r"\1. ", text),
    "a colon after the seat": lambda text: re.sub(r"(?m)^(\d) ", r"\1:", text),
    "sides in another order": lambda text: re.sub(r"irrigate (\S+) (\S+)", r"irrigate \2 \1", text),
    "plots in another order": lambda text: re.sub(r"tiles (\S+) (\S+) (\S+)", r"tiles \3 \1 \2", text),
    "features in another order": lambda text: re.sub(r"(tree\d)\+([\w-]+)", r"\2+\1", text),
    "paths in another order": lambda text: re.sub(r"(?<=path-)\w+", lambda sides: sides[0][::-1], text),
    "blank lines": lambda text: "\n\n" + text.replace("\n", "\n \n"),
    "comments": lambda text: "# players: 3\n" + text.replace("\n", " # 1 end: no\n"),
    "no last line end": str.rstrip,
    "CRLF": lambda text: text.replace("\n", "\r\n"),
    "CR": lambda text: text.replace("\n", "\r"),
    "a byte-order mark as text": lambda text: "\ufeff" + text,
    "UTF-8 with a mark": lambda text: text.encode("utf-8-sig"),
    "UTF-16": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "big-endian UTF-16": lambda text: codecs.BOM_UTF16_BE + text.encode("utf-16-be"),
    "UTF-16 without a mark": lambda text: text.encode("utf-16-le"),
    "UTF-32": lambda text: text.encode("utf-32"),
    "Windows-1252": lambda text: f"# café\n{text}".encode("cp1252"),
}


@pytest.mark.parametrize("respell", SPELLINGS.values(), ids=SPELLINGS)
@pytest.mark.parametrize("name", GAMES)
def test_another_spelling_is_the_same_record(name, respell):
    text = find_case(name).text
    assert Position.from_record(respell(text)).to_record() == Position.from_record(text).to_record()


@pytest.mark.parametrize(
    "title",
    [
        "Club night",
        "Takenoko: the final",
        "Title: the final",
        "Game 3: Ana against Bo",
        "Format: Swiss",
        "Round: 5",
        "Main round 2",
        "Mirror match: no",
        "Game of the week",
        "2026 club final",
        "1. Round one",
        "*** Final ***",
        "Spring cup\n==========\n\nRound 2: table 1",
    ],
)
def test_a_title_above_the_header_is_skipped(title):
    assert Position.from_record(f"{title}\n{RECORD}").to_record() == RECORD


@pytest.mark.parametrize(
    "line", ["miror: yes", "gmae: takenoko", "player: 2", "max rounds: 5", "max_round: 5", "name1: Ana", "mirror = yes"]
)
def test_a_near_miss_of_a_key_is_no_title(line):
    verdict = adjudicate(f"Club night\n{line}\n{RECORD}")
    assert (verdict.status, verdict.error.line) == ("malformed", 2)


@pytest.mark.parametrize("line", ["mirrored: yes", "Mirroring: no", "rounds: 5", "maximum rounds: 5", "plots: 5-2-2-2"])
def test_a_reworded_option_is_no_title(line):
    verdict = adjudicate(f"{line}\n{RECORD}")
    assert (verdict.status, verdict.error.line) == ("malformed", 1)


def test_an_event_above_the_header_is_no_title():
    assert adjudicate(f"Club night\n* card panda-green\n{RECORD}").error.line == 2


def test_the_keys_come_in_any_order():
    position = Position.from_record(f"Mirror : YES # house rule\nplayers:2\ngame:takenoko\n{DEAL}")
    assert position.options["mirror"] == "yes"


def test_a_tag_is_kept_as_typed_to_the_end_of_its_line():
    record = f"{HEADER}Event: Cup #3: the  Final \nname-1: Zoë\nX-Clock: 5+3\nnote:\n"
    expected = {"event": "Cup #3: the  Final", "name-1": "Zoë", "x-clock": "5+3", "note": ""}
    assert Position.from_record(record.encode("cp1252")).tags == expected


def test_windows_1252_is_read_as_such_where_two_of_its_letters_would_be_utf_8_too():
    assert Position.from_record(f"{HEADER}event: „Gruß“\n".encode("cp1252")).tags == {"event": "„Gruß“"}


def test_a_name_in_windows_1252_spoils_no_other_line():
    record = f"{HEADER}name-1: Zoë\n".encode("cp1252") + "name-2: José\n".encode()
    assert Position.from_record(record).tags == {"name-1": "Zoë", "name-2": "José"}
