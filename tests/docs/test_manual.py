"""The README and the manual: their examples run, their records are legal, and their links lead somewhere.

The Python blocks of a page run in order and share their names. One with `>>>`, and a `console` block, must print what
it shows. A comment on the line above a block may say `needs a server`, `needs an extra`, `figures vary` or `not run`.
"""

import doctest
import re
import shlex
import shutil
from pathlib import Path
from typing import NamedTuple

import pytest

from niwashi.clients.cli.frame import command_parser
from niwashi.engine import adjudicate, list_games
from tests.clients.cli.running import niwashi

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted(ROOT.glob("docs/*.md"))]
BLOCK = re.compile(
    r"^(?:<!-- (?P<note>[^\n]*?) -->\n)?```(?P<language>\w*)\n(?P<code>.*?)^```", re.MULTILINE | re.DOTALL
)
LINK = re.compile(r"\]\((?!\w+:)([^)#\s]*)(?:#([^)]+))?\)")
COMMAND = re.compile(r"(?:^|\| )niwashi (.+)", re.MULTILINE)
DEFAULT_ADDRESS = re.compile(r"(localhost|127\.0\.0\.1):50051")


class Block(NamedTuple):
    note: str | None
    code: str
    line: int


def blocks(page, language):
    text = page.read_text(encoding="utf-8")
    return [
        Block(found["note"], found["code"], text.count("\n", 0, found.start("code")))
        for found in BLOCK.finditer(text)
        if found["language"] == language and found["note"] != "not run"
    ]


def pages_with(language):
    return [
        pytest.param(
            page, id=page.name, marks=[pytest.mark.ci] * any(block.note == "needs an extra" for block in found)
        )
        for page in PAGES
        if (found := blocks(page, language))
    ]


@pytest.mark.parametrize("page", pages_with("python"))
def test_the_python_examples_run(page, request, tmp_path, monkeypatch):
    shutil.copytree(ROOT / "examples", tmp_path / "examples", ignore=shutil.ignore_patterns("node_modules"))
    monkeypatch.chdir(tmp_path)
    names = {"__name__": "__main__"}
    for note, code, line in blocks(page, "python"):
        if note == "needs a server":
            code = DEFAULT_ADDRESS.sub(request.getfixturevalue("server").address, code)
        if code.startswith(">>>"):
            session = doctest.DocTestParser().get_doctest(code, names, page.name, str(page), line)
            runner = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE)
            assert runner.run(session, clear_globs=False).failed == 0
            names |= session.globs
        else:
            exec(compile("\n" * line + code, page, "exec"), names)


@pytest.mark.parametrize("page", pages_with("console"))
def test_the_commands_print_what_is_shown(page, monkeypatch):
    monkeypatch.chdir(ROOT)
    for note, code, _ in blocks(page, "console"):
        command, shown = code.removeprefix("$ niwashi ").split("\n", 1)
        result = niwashi(*shlex.split(command))
        assert result.status == 0, result.stderr
        flags = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
        if note != "figures vary":
            assert doctest.OutputChecker().check_output(shown, result.stdout, flags), result.stdout


def test_the_other_commands_have_their_flags_right():
    """They are only parsed, since most would serve, train or play for long."""
    scripts = "".join(block.code for page in PAGES for block in blocks(page, "sh")).replace("\\\n", "")
    lines = COMMAND.findall(scripts.replace("GAME", list_games()[0].name))
    assert lines
    for line in lines:
        command, *words = shlex.split(line, comments=True)
        command_parser(command).parse_intermixed_args(words)


@pytest.mark.parametrize("page", pages_with("game"))
def test_the_records_are_legal(page):
    assert not any(adjudicate(block.code).faults for block in blocks(page, "game"))


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_each_link_leads_to_a_file_and_its_heading(page):
    links = LINK.findall(BLOCK.sub("", page.read_text(encoding="utf-8")))
    assert [link for link in links if not _exists(page.parent / (link[0] or page.name), link[1])] == []


def _exists(path, anchor):
    if not (anchor and path.exists()):
        return path.exists()
    headings = re.findall(r"^#+ (.+)", path.read_text(encoding="utf-8"), re.MULTILINE)
    return anchor in [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]
