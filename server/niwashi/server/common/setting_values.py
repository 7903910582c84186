"""Readers for the values of settings. Each raises ValueError with what it expected."""

import math
import re
from collections.abc import Callable
from pathlib import Path

from niwashi.engine.reading.quantities import parse_integer
from niwashi.engine.reading.words import quoted

_HOST = r"(?:[\w.-]+|\[[0-9a-f:.]+\])(?::[0-9]{1,5})?"
_SERVER = r"(?:[\w.%-]*|\[[0-9a-f:.]+\])(?::[0-9]{1,5})?"
_DATABASE_URL = rf"postgres(?:ql)?://(?:[^@/?:]*(?::[^@/]*)?@)?{_SERVER}(?:,{_SERVER})*(?:[/?][^@]*)?"
_SWITCHES = {"true": True, "yes": True, "on": True, "1": True, "false": False, "no": False, "off": False, "0": False}


def whole_number(lowest: int, highest: int) -> Callable[[str], int]:
    return lambda text: parse_integer(text, lowest, highest)


def matching(pattern: str, what: str) -> Callable[[str], str]:
    def read(text: str) -> str:
        if not re.fullmatch(pattern, text, re.IGNORECASE):
            raise _expected(what, text)
        return text.lower()

    return read


log_level = matching("debug|info|warning|error", "debug, info, warning or error")
host_name = matching(rf"\*|{_HOST}", "a host name such as games.example.com, or *")
origin = matching(
    rf"\*|[a-z][a-z0-9+.-]*://{_HOST}/?", "an origin such as https://example.com or http://localhost:5173, or *"
)


def rate(text: str) -> float:
    try:
        calls = float(text.removesuffix("/s"))
    except ValueError:
        calls = math.nan
    if not 0 < calls < math.inf:
        raise _expected("a number of calls a second, above zero", text)
    return calls


def switch(text: str) -> bool:
    if text.lower() not in _SWITCHES:
        raise _expected("true or false", text)
    return _SWITCHES[text.lower()]


def path(text: str) -> Path:
    return Path(text).expanduser() if text.startswith("~/") else Path(text)


def database_url(text: str) -> str:
    """Strict, since a stray @ or / makes part of a password pass for a host's name, which errors quote."""
    if not re.fullmatch(_DATABASE_URL, url := text.strip()):
        raise ValueError(
            "expected postgresql://USER:PASSWORD@HOST:PORT/NAME; in a password, write @ as %40 and / as %2F"
        )
    return url


def _expected(what: str, text: str) -> ValueError:
    return ValueError(f"expected {what}, not {quoted(text)}")
