"""The conformance cases: `@pytest.mark.parametrize("case", CASES, ids=str)`."""

import json
from dataclasses import dataclass
from pathlib import Path

FOLDER = Path(__file__).parent


@dataclass(frozen=True)
class Case:
    """A record and its right answers. An answer that the case doesn't give is None."""

    file: str
    status: str
    line: int | None = None
    scores: list[int] | None = None
    winners: list[int] | None = None
    to_move: int | None = None
    moves: list[str] | None = None

    @property
    def name(self):
        return self.file.removesuffix(".game")

    @property
    def path(self):
        return FOLDER / self.file

    @property
    def text(self):
        return self.path.read_text(encoding="utf-8")

    @property
    def game(self):
        return self.text.split()[1]

    @property
    def is_legal(self):
        return self.line is None

    def __str__(self):
        return self.name


CASES = [Case(**json.loads(line)) for line in (FOLDER / "expected.jsonl").read_text(encoding="utf-8").splitlines()]
LEGAL_CASES = [case for case in CASES if case.is_legal]
FAULTY_CASES = [case for case in CASES if not case.is_legal]
WHOLE_GAMES = [case for case in CASES if case.file.startswith("games/")]


def find_case(name):
    """By its path without the ending, such as `games/takenoko-2p-01`."""
    return {case.name: case for case in CASES}[name]
