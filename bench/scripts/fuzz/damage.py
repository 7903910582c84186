"""Damage that keeps most of an input's shape, and so gets further into a reader than changed bytes do."""

import json
from collections.abc import Iterator
from random import Random
from typing import Any

_ODD_WORDS = ["", "?", "*", "0", "5", "-1", "99,99", "-99,-99", "100,0", "0,0", "9" * 30, "resign", ":", "+", "\0", "²"]
_ODD_VALUES = [None, True, -1, 0, 1, 4, 5, 99, -99, 255, 256, 2**31, 2**64, 0.5, "", "?", "x", [], {}, [[]], [{}]]


def damage_bytes(data: bytes, chooser: Random) -> bytes:
    """Replace a few bytes with none, a random one, an odd word, or others of the same input."""
    start, other = chooser.randint(0, len(data)), chooser.randint(0, len(data))
    patch = chooser.choice([b"", chooser.randbytes(1), chooser.choice(_ODD_WORDS).encode(), data[other : other + 8]])
    return data[:start] + patch + data[start + chooser.choice([0, len(patch), 1, 4]) :]


def damage_lines(data: bytes, chooser: Random) -> bytes:
    """Drop, repeat, move or reword one line of a text, or cut the text short."""
    lines = data.decode(errors="replace").split("\n")
    index, other = chooser.randrange(len(lines)), chooser.randrange(len(lines))
    match chooser.randrange(7):
        case 0:
            del lines[index]
        case 1:
            lines.insert(index, lines[other])
        case 2:
            lines[index], lines[index - 1] = lines[index - 1], lines[index]
        case 3:
            del lines[index + 1 :]
        case 4:
            words = lines[index].split()
            lines[index] = " ".join(words[:2] + ["?"] * len(words[2:]))
        case _:
            words = lines[index].split(" ")
            words[chooser.randrange(len(words))] = chooser.choice(chooser.choice([_ODD_WORDS, lines[other].split(" ")]))
            lines[index] = " ".join(words)
    return "\n".join(lines).encode()


def damage_text(data: bytes, chooser: Random) -> bytes:
    """For a text whose words have parts."""
    return chooser.choice([damage_bytes, damage_lines])(data, chooser)


def damage_json(data: bytes, chooser: Random) -> bytes:
    """Drop, repeat or change one value of a JSON document. Anything else is left as it is."""
    try:
        document = json.loads(data)
        slots = list(_slots(document))
    except (ValueError, RecursionError):
        return data
    if not slots:
        return data
    holder, key = chooser.choice(slots)
    match chooser.randrange(6):
        case 0:
            del holder[key]
        case 1:
            holder[key] = chooser.choice(_ODD_VALUES)
        case 2 | 3 if isinstance(holder, list):
            holder.insert(chooser.randrange(len(holder)), holder[key])
        case 2 | 3 if isinstance(holder[key], int):
            holder[key] += chooser.choice([-2, -1, 1, 2])
        case _:
            alike = [other[name] for other, name in slots if name == key]
            holder[key] = json.loads(json.dumps(chooser.choice(alike)))
    return json.dumps(document).encode()


def _slots(value: Any) -> Iterator[tuple[Any, Any]]:
    """Each list or object inside a value, with each of its keys."""
    keys = range(len(value)) if isinstance(value, list) else value if isinstance(value, dict) else ()
    for key in keys:
        yield value, key
        yield from _slots(value[key])
