"""Players' names and rosters. Only built-in players are made: a foreign bot's name is a command or an address."""

from contextlib import suppress

from niwashi.ai.players.names import create_player
from niwashi.bench import read_roster
from niwashi.engine import NiwashiError

from .engine import ROOT


def check_name(data: bytes) -> None:
    name = data.decode(errors="surrogateescape")  # as a command line is decoded
    if "/" in name:  # a setting may name a file, and none outside this folder is to be opened
        return
    with suppress(NiwashiError, OSError):
        create_player(name)


def name_samples() -> list[bytes]:
    return [
        b"random",
        b"level-10",
        b"textbook:iterations=100,exploration=0.7",
        b"best:time=20ms,threads=2,evaluator=handmade",
        b"best: time = 1.5 s, weights=mine.safetensors",
    ]


def check_roster(data: bytes) -> None:
    with suppress(NiwashiError):
        assert all(entrant.name and entrant.player for entrant in read_roster(data))


def roster_samples() -> list[bytes]:
    return [(ROOT / "examples" / "bots" / "roster.csv").read_bytes(), b'Cup\r\nName;Player\r\nA;"best:time=1ms"\r\n']
