"""Header lines that are kept, and have no effect on play."""

import re
from collections.abc import Mapping

from niwashi.engine.errors import NiwashiError
from niwashi.engine.reading.words import quoted, unknown

Tags = tuple[tuple[str, str], ...]

TAG_KEYS = ("event", "site", "date", "note", "seed", "name-1", "name-2", "name-3", "name-4")
_OWN_PREFIX = "x-"
_OWN_KEY = re.compile(r"x-[^:#]+")
_SECRET_KEYS = ("seed", "note")


def is_tag_key(key: str) -> bool:
    return key in TAG_KEYS or (bool(_OWN_KEY.fullmatch(key)) and key.isprintable())


def public_tags(tags: Tags) -> Tags:
    """Those that a view keeps. The others could give away a hand or the deal."""
    return tuple((key, value) for key, value in tags if key not in _SECRET_KEYS and not key.startswith(_OWN_PREFIX))


def merged_tags(tags: Tags, added: Mapping[str, str]) -> Tags:
    """The tags with a caller's own, each of which must stay one header line when it is written."""
    merged = dict(tags)
    for spelling, value in added.items():
        key = " ".join(str(spelling).lower().split())
        if not is_tag_key(key):
            raise NiwashiError(unknown("tag", key, (*TAG_KEYS, "x-...")))
        text = str(value).strip().encode(errors="replace").decode()  # a lone surrogate could not be saved
        if len(text.splitlines()) > 1:
            raise NiwashiError(f"the tag {quoted(key)} must fit on one line")
        merged[key] = text
    return tuple(merged.items())
