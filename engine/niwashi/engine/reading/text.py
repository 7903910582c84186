"""Text files as people really save them."""

import codecs
import re
from json import detect_encoding

from niwashi.engine.errors import Fault, NiwashiError, RecordError

MAX_TEXT_BYTES = 2**20
MAX_TITLE_LINES = 100
"""How many lines of free text may stand above what a file holds."""

_INVISIBLE = re.compile("[\ufeff\u200b\u2060\u00ad\u200e\u200f]")
_DASHES = re.compile("[\u2212\u2010\u2011\u2013]")
_LINE_END = re.compile(b"[\r\n]")
_SURROGATES = re.compile("[\ud800-\udfff]")


def read_lines(source: str | bytes, what: str = "record") -> list[str]:
    """The lines of a user's file, without their ends. Raises RecordError if it is over 1 MiB."""
    # Not splitlines(): editors don't count a form feed or U+2028 as a line end.
    return read_text(source, what).removesuffix("\n").split("\n")


def read_text(source: str | bytes, what: str = "record") -> str:
    """A user's file as text with `\\n` line ends and no byte-order mark. Raises RecordError if it is over 1 MiB."""
    if not isinstance(source, str | bytes | bytearray):
        raise NiwashiError(f"a {what} is given as its text or bytes, not as {type(source).__name__}")
    if len(source.encode(errors="replace") if isinstance(source, str) else source) > MAX_TEXT_BYTES:
        raise RecordError([Fault("malformed", 1, "", f"the {what} is over 1 MiB, the largest that is read")])
    # Despite its home, this knows nothing of JSON: it tells UTF-8, UTF-16 and UTF-32 apart by the first bytes.
    text = source if isinstance(source, str) else source.decode(detect_encoding(source), "niwashi.windows-1252")
    if not text.isascii():
        text = _SURROGATES.sub("\ufffd", text.lstrip("\ufeff"))
    return text.replace("\r\n", "\n").replace("\r", "\n")


def plain(line: str) -> str:
    """A line as parsers want it: no comment, lower case, ASCII minus signs, single spaces and none at the ends."""
    line = line.partition("#")[0]
    if not line.isascii():
        line = _DASHES.sub("-", _INVISIBLE.sub("", line))
    return " ".join(line.lower().split())


def _as_windows_1252(error: UnicodeError) -> tuple[str, int]:
    """To the end of the name or comment, since two of its later letters may happen to be valid UTF-8."""
    assert isinstance(error, UnicodeDecodeError)
    line_end = _LINE_END.search(error.object, error.end)
    end = line_end.start() if line_end else len(error.object)
    return error.object[error.start : end].decode("cp1252", errors="replace"), end


codecs.register_error("niwashi.windows-1252", _as_windows_1252)
