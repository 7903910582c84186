"""Cards by name and in typed form. Inside, a card is the number that `pieces.pxd` describes."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from typing import Annotated

from niwashi.engine.errors import NotationError, SnapshotError
from niwashi.engine.game import Json
from niwashi.engine.gardens.pieces import (
    BENCH,
    EDGES,
    FEATURE_SETS,
    FOUNTAIN,
    MAX_CARD_FEATURES,
    STATUE,
    STREAM,
    TREE_KINDS,
)
from niwashi.engine.reading.card_lists import MAX_LINE_CHARACTERS
from niwashi.engine.reading.fields import Fields, Flag, enum, number, repeated, text
from niwashi.engine.reading.paths import FieldPath
from niwashi.engine.reading.text import plain
from niwashi.engine.reading.words import listed, quoted, unknown

_FEATURE_WORDS = ("tree1", "tree2", "tree3", "tree4", "fountain", "bench", "stream", "statue")
_SINGLE_FEATURES = (FOUNTAIN, BENCH, STREAM)
_EDGE_WORDS = ("north", "east", "south", "west")
_EDGE_LETTERS = "nesw"
_PATH = "path-"
_SET_INDICES = {features: index for index, features in enumerate(FEATURE_SETS)}
_NUMBER_WORDS = ("no", "a", "two", "three")


def all_cards() -> list[int]:
    """Every well-formed card."""
    return [
        index << EDGES | exits
        for index, features in enumerate(FEATURE_SETS)
        for exits in range(1 << EDGES)
        if 1 <= len(features) + bool(exits) <= MAX_CARD_FEATURES
    ]


@cache
def card_name(card: int) -> str:
    features, edges = _features_of(card), _edges_of(card)
    words = [_FEATURE_WORDS[feature] for feature in features]
    if edges:
        words.insert(len(words) - features.count(STATUE), _PATH + "".join(_EDGE_LETTERS[edge] for edge in edges))
    return "+".join(words)


@lru_cache(maxsize=2**12)
def parse_card(name: str) -> int:
    """Read a lower-case name, whose features and sides may be in any order. Raises NotationError."""
    words = name.split("+")
    if "" in words:
        raise NotationError(f'{quoted(name)} is no card: a card is features joined by "+", such as "tree1+bench"')
    paths = [_parse_path(word) for word in words if word.startswith("path")]
    features = [_parse_feature(word) for word in words if not word.startswith("path")]
    if len(paths) > 1:
        raise NotationError(f'{quoted(name)} has two paths; a card has one, with all its sides, such as "path-nes"')
    return _make_card(features, paths[0] if paths else ())


def is_card(name: str) -> bool:
    # Unknown words are ruled out first: `parse_card` would spend long on guessing what each was meant to be.
    if not all(word in _FEATURE_WORDS or word.startswith(_PATH) for word in name.split("+")):
        return False
    try:
        parse_card(name)
    except NotationError:
        return False
    return True


def names_a_card(text: str) -> bool:
    """Whether a line starts or ends with a card, and so is no title."""
    words = text[:MAX_LINE_CHARACTERS].split()
    return is_card(words[0]) or (is_card(words[-1]) and sum(map(is_card, words)) * 2 >= len(words))


def typed_card(card: int) -> Json:
    features = _features_of(card)
    return {
        "name": card_name(card),
        "text": _card_text(card),
        "trees": [feature + 1 for feature in features if feature < TREE_KINDS],
        **{_FEATURE_WORDS[feature]: feature in features for feature in _SINGLE_FEATURES},
        "path": [_EDGE_WORDS[edge] for edge in _edges_of(card)],
        "statues": features.count(STATUE),
    }


class _Card(Fields):
    output_only = ("deck", "copies", "text")
    name: Annotated[str, text] = ""
    trees: Annotated[Sequence[int], repeated(number(1, TREE_KINDS), MAX_CARD_FEATURES)] = ()
    fountain: Flag = False
    bench: Flag = False
    stream: Flag = False
    statues: Annotated[int, number(0, MAX_CARD_FEATURES)] = 0
    path: Annotated[Sequence[int], repeated(enum(_EDGE_WORDS, "gardens_edge"), EDGES)] = ()


def read_card(value: object, path: FieldPath) -> int | None:
    """A typed card, given by its name, its features or both."""
    fields = _Card(value, path).whole()
    features = [kind - 1 for kind in fields.trees] + [STATUE] * fields.statues
    features += [feature for feature in _SINGLE_FEATURES if getattr(fields, _FEATURE_WORDS[feature])]
    name, edges = plain(fields.name), set(fields.path)
    if value is None:
        raise SnapshotError(path, "a card needs its name, or its features")
    if not (name or features or edges):
        return None
    try:
        named = parse_card(name) if name else None
    except NotationError as error:
        raise SnapshotError(path.at("name"), str(error)) from None
    try:
        card = _make_card(features, edges) if features or edges or named is None else named
    except NotationError as error:
        raise SnapshotError(path, str(error)) from None
    if named not in (None, card):
        raise SnapshotError(path.at("name"), f"this names another card than the features, which make {card_name(card)}")
    return card


def _features_of(card: int) -> tuple[int, ...]:
    return FEATURE_SETS[card >> EDGES]


def _edges_of(card: int) -> list[int]:
    return [edge for edge in range(EDGES) if card >> edge & 1]


def _make_card(features: Sequence[int], edges: Iterable[int]) -> int:
    exits = sum(1 << edge for edge in edges)
    for feature in _SINGLE_FEATURES:
        if features.count(feature) > 1:
            raise NotationError(f"a card shows at most one {_FEATURE_WORDS[feature]}; only trees and statues repeat")
    if (count := len(features) + bool(exits)) > MAX_CARD_FEATURES:
        raise NotationError(f"a card shows one to three features, not {count}")
    return _SET_INDICES[tuple(sorted(features))] << EDGES | exits


def _parse_feature(word: str) -> int:
    if word == "?":
        raise NotationError('every card of The Gardens is turned up for all to see, so none is "?"')
    if word.rstrip("0123456789") == "tree" and word not in _FEATURE_WORDS:
        raise NotationError(f"unknown feature {quoted(word)}; the trees are {listed(_FEATURE_WORDS[:4], 'and')}")
    if word not in _FEATURE_WORDS:
        sides = word.rpartition("-")[2]
        path = _PATH + (sides if sides and set(sides) <= set(_EDGE_LETTERS) else "ew")
        raise NotationError(unknown("feature", word, (*_FEATURE_WORDS, path)))
    return _FEATURE_WORDS.index(word)


def _parse_path(word: str) -> list[int]:
    sides = word.removeprefix(_PATH)
    if not word.startswith(_PATH) or not sides or len(set(sides) & set(_EDGE_LETTERS)) < len(sides):
        raise NotationError(
            f'unknown path {quoted(word)}; a path names its sides once each, from n, e, s and w, such as "path-ew"'
        )
    return [_EDGE_LETTERS.index(side) for side in sides]


@cache
def _card_text(card: int) -> str:
    parts = []
    for feature, count in Counter(_features_of(card)).items():
        noun = f"{_NUMBER_WORDS[count]} {_FEATURE_WORDS[feature].rstrip('1234')}{'s' if count > 1 else ''}"
        parts.append(f"{noun} of kind {feature + 1}" if feature < TREE_KINDS else noun)
    if edges := _edges_of(card):
        parts.append(f"a path to the {listed((_EDGE_WORDS[edge] for edge in edges), 'and')}")
    return listed(parts, "and")
