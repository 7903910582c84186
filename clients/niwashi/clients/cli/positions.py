"""A position as a file: a record, or a snapshot in JSON."""

import argparse
import re

from niwashi.clients.cli.files import blaming_file, read_file
from niwashi.engine import Fault, RecordError
from niwashi.engine.game import Json
from niwashi.engine.reading.text import MAX_TEXT_BYTES, read_text
from niwashi.server.json_text import JsonError, parse_json

# A record's title may start with a brace too, but hardly with a brace and a quoted name.
_START_OF_JSON = re.compile(r"""\s*\{\s*(?:["']|\}|$)""")
_ENOUGH_TO_TELL = 4096
# What JSON picks up in an editor or a chat: comment lines, a Markdown fence, a comma before a closing bracket.
_REMARKS = re.compile(r"^[ \t]*(?://|#|```).*", re.MULTILINE)
_LAST_COMMAS = re.compile(r",(?=\s*[]}])")
# The API's requests and replies hold a snapshot under these, and can be given as they are.
_WRAPPERS = ("description", "position", "snapshot")


def add_position(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="a record, or a snapshot in JSON; - for standard input")


def read_position(file: str) -> bytes | Json:
    """The bytes of a record, or the JSON of a snapshot."""
    content = read_file(file)
    with blaming_file(file):
        return decode_snapshot(content) if is_snapshot(content) else content


def is_snapshot(content: bytes) -> bool:
    if b"{" not in content[:_ENOUGH_TO_TELL] or len(content) > MAX_TEXT_BYTES:
        return False
    return bool(_START_OF_JSON.match(_REMARKS.sub("", read_text(content[:_ENOUGH_TO_TELL]))))


def decode_snapshot(content: bytes) -> Json:
    """Raises RecordError if it isn't JSON."""
    text = _LAST_COMMAS.sub(" ", _REMARKS.sub("", read_text(content, "snapshot")))
    try:
        data: Json = parse_json(text)
    except JsonError as error:
        raise RecordError([Fault("malformed", error.line, "", str(error))]) from None
    for wrapper in _WRAPPERS:
        if isinstance(data.get(wrapper), dict):
            data = data[wrapper]
    return data
