"""Text files as people really save them."""

import codecs
import re

from niwashi.engine.errors import Fault, NiwashiError, RecordError

MAX_TEXT_BYTES = 2**20
MAX_TITLE_LINES = 100
"""How many lines of free text may stand above what a file holds."""

# UTF-32's little-endian mark starts with UTF-16's, so it is tried first.
_MARKED_ENCODINGS = (
    ((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE), "utf-32"),
    ((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE), "utf-16"),
)
_INVISIBLE = re.compile("[\ufeff\u200b\u2060\u00ad\u200e\u200f]")
_DASHES = re.compile("[\u2212\u2010\u2011\u2013]")
_SURROGATES = re.compile("[\ud800-\udfff]")


def read_lines(source: str | bytes, what: str = "record") -> list[str]:
    """The lines of a user's file, without their ends. Raises RecordError if it is over 1 MiB."""
    # Not splitlines(): editors don't count a form feed or U+2028 as a line end.
    return read_text(source, what).removesuffix("\n").split("\n")


def read_text(source: str | bytes, what: str = "record") -> str:
    """A user's file as text with `\\n` line ends and no byte-order mark. Raises RecordError if it is over 1 MiB."""
    if not isinstance(source, str | bytes | bytearray):
        raise NiwashiError(f"a {what} is given as its text or bytes, not as {type(source).__name__}")
    if len(source) > MAX_TEXT_BYTES or _encoded_size(source) > MAX_TEXT_BYTES:
        raise RecordError([Fault("malformed", 1, "", f"the {what} is over 1 MiB, the largest that is read")])
    text = source if isinstance(source, str) else _decode(source)
    if not text.isascii():
        text = _SURROGATES.sub("\ufffd", text.lstrip("\ufeff"))
    return text.replace("\r\n", "\n").replace("\r", "\n")


def plain(line: str) -> str:
    """A line as parsers want it: no comment, lower case, ASCII minus signs, single spaces and none at the ends."""
    line = line.partition("#")[0]
    if not line.isascii():
        line = _DASHES.sub("-", _INVISIBLE.sub("", line))
    return " ".join(line.lower().split())


def _encoded_size(source: str | bytes | bytearray) -> int:
    if isinstance(source, str) and not source.isascii():
        return len(source.encode(errors="replace"))
    return len(source)


def _decode(data: bytes | bytearray) -> str:
    for marks, encoding in _MARKED_ENCODINGS:
        if data.startswith(marks):
            return data.decode(encoding, errors="replace")
    try:
        return data.decode()
    except UnicodeDecodeError:
        return "".join(map(_decode_line, data.removeprefix(codecs.BOM_UTF8).splitlines(keepends=True)))


def _decode_line(line: bytes | bytearray) -> str:
    """Lines are decoded apart, since a name may have been pasted in from a file with another encoding."""
    try:
        return line.decode()
    except UnicodeDecodeError:
        return line.decode("cp1252", errors="replace")
