"""Whether a run is being resumed with the cards that it began with."""

import json
import shlex
import zlib
from collections.abc import Mapping
from itertools import pairwise

from niwashi.engine.registry import find_game

_NO_FILE = "the stand-ins"


def deck_identity(game: str, decks: str | None) -> dict[str, str]:
    """For a checkpoint: checksums of the deck file's text, and of the cards that it lists."""
    if decks is None:
        return {"decks": _NO_FILE}
    cards = sorted((card["deck"], card["name"], card["copies"]) for card in find_game(game).cards(decks))
    return {"decks": _checksum(decks), "cards": _checksum(json.dumps(cards))}


def has_same_cards(checkpoint: Mapping[str, str], identity: Mapping[str, str], file_name: str | None) -> bool:
    """A checkpoint of 0.1.0 has no checksum of the cards. Once the text has changed, only the file's name can tell."""
    if "cards" in checkpoint:
        return checkpoint["cards"] == identity.get("cards")
    words = shlex.split(" ".join(json.loads(checkpoint["commands"])[-1:]))
    return checkpoint["decks"] == identity["decks"] or dict(pairwise(words)).get("--decks", "") == file_name


def _checksum(text: str) -> str:
    return f"{zlib.crc32(text.encode()):08x}"
