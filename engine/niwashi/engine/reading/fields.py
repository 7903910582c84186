"""Reading typed input: JSON in the shape of a message of the API, or the message itself. An error names its field.

A shape reads one value, and is given the value's path. As in proto3, a null is a missing field, a name may be
camelCase, a number may be `2.0` or `"2"`, and an enum is its number, `TAKENOKO_COLOUR_GREEN` or just `green`.
"""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Annotated, Any, ClassVar

from niwashi.engine.errors import SnapshotError
from niwashi.engine.reading.words import listed, quoted, shortened, unknown

Shape = Callable[[Any, str], Any]
"""It returns None for a value that says nothing, and is given None only to complain that its field is missing."""

_WHOLE_NUMBER = re.compile(r" *(-?[0-9]{1,30})(?:\.0)? *")


class Fields:
    """A message that has been read. Each field is `Annotated` with its shape, and is required unless it has a default.

    A subclass is itself a shape, to which a missing message is an empty one.
    """

    output_only: ClassVar[tuple[str, ...]] = ()
    """The fields that are passed over."""
    names: ClassVar[tuple[str, ...]]
    _shapes: ClassVar[dict[str, Shape]]

    def __init_subclass__(cls) -> None:
        cls.names = tuple(cls.__annotations__)
        shapes = {name: annotation.__metadata__[0] for name, annotation in cls.__annotations__.items()}
        cls._shapes = shapes | dict.fromkeys(cls.output_only, lambda value, path: None)

    def __init__(self, value: object, path: str) -> None:
        self._path = path
        vars(self).update(read_fields(self._shapes, {} if value is None else value, path))
        for name in self.names:
            if not hasattr(self, name):
                setattr(self, name, self.required(name))

    def required(self, name: str) -> Any:
        value = getattr(self, name, None)
        return self._shapes[name](None, self.path_of(name)) if value is None else value

    def path_of(self, name: str) -> str:
        return join_path(self._path, name)

    def error(self, name: str, message: str) -> SnapshotError:
        """An error to raise about a field, or with an empty name about this message."""
        return SnapshotError(self.path_of(name), message)


def read_fields(shapes: Mapping[str, Shape], value: object, path: str) -> dict[str, Any]:
    """The fields that are given, by their names in `shapes`."""
    fields = {}
    for key, item in _entries(value, path):
        name = key if key in shapes else _name_of(shortened(str(key)), shapes, path)
        if name in fields:
            raise SnapshotError(join_path(path, name), "this field is given twice")
        fields[name] = None if item is None else shapes[name](item, join_path(path, name))
    return {name: item for name, item in fields.items() if item is not None}


def repeated(shape: Shape, limit: int) -> Shape:
    def read(items: object, path: str) -> tuple[Any, ...]:
        if isinstance(items, str | bytes) or not isinstance(items, Sequence):
            raise _expected("a list", items, path)
        if len(items) > limit:
            raise SnapshotError(path, f"{len(items)} items are too many; the most is {limit}")
        return tuple(_required(shape, item, f"{path}[{index}]") for index, item in enumerate(items))

    return read


def number(low: int, high: int) -> Shape:
    def read(value: object, path: str) -> int:
        if isinstance(value, float | str) and (whole := _WHOLE_NUMBER.fullmatch(str(value))):
            value = int(whole[1])
        if type(value) is not int:
            raise _expected("a whole number", value, path)
        if not low <= value <= high:
            raise SnapshotError(path, f"{_shown(value)} is out of range: expected a number from {low} to {high}")
        return value

    return read


def enum(words: Sequence[str], prefix: str) -> Shape:
    """Its value is an index into `words`, which are in the order of the enum's numbers from 1."""
    indices = {word.replace("-", "_"): index for index, word in enumerate(words)} | {"": None, "unspecified": None}

    def read(value: object, path: str) -> int | None:
        if type(value) is int and 0 <= value <= len(words):
            return value - 1 if value else None
        if not isinstance(value, str):
            raise _expected(listed(words), value, path)
        word = value.strip().lower().replace("-", "_").removeprefix(f"{prefix}_")
        if word not in indices:
            raise SnapshotError(path, unknown(prefix.rpartition("_")[2], word, words))
        return indices[word]

    return read


def flag(value: object, path: str) -> bool:
    if not isinstance(value, bool):
        raise _expected("true or false", value, path)
    return value


def text(value: object, path: str) -> str:
    if not isinstance(value, str):
        raise _expected("text", value, path)
    try:
        value.encode()
    except UnicodeError:  # JSON can spell half of a surrogate pair.
        raise SnapshotError(path, "this text is not valid Unicode") from None
    return value


def join_path(outer: str, inner: str) -> str:
    return f"{outer}.{inner}" if outer and inner else outer or inner


Flag = Annotated[bool, flag]


def _entries(value: Any, path: str) -> Iterable[tuple[Any, Any]]:
    if hasattr(value, "ListFields"):
        return [(field.name, item) for field, item in value.ListFields()]
    if not isinstance(value, Mapping):
        raise _expected("an object", value, path)
    return value.items()


def _name_of(key: str, names: Iterable[str], path: str) -> str:
    by_camel_case = {name[0] + name.title().replace("_", "")[1:]: name for name in names}
    if key not in by_camel_case:
        raise SnapshotError(join_path(path, key), unknown("field", key, names if "_" in key else by_camel_case))
    return by_camel_case[key]


def _required(shape: Shape, value: object, path: str) -> Any:
    read = shape(value, path)
    return shape(None, path) if read is None else read


def _expected(what: str, value: object, path: str) -> SnapshotError:
    missing = f"this field is required: {what}"
    return SnapshotError(path, missing if value is None else f"expected {what}, not {_shown(value)}")


def _shown(value: object) -> str:
    if isinstance(value, str):
        return quoted(value)
    if isinstance(value, int | float):
        return "a number that large" if abs(value) > 1e20 else str(value).lower()
    return "an object" if isinstance(value, Mapping) else f"a {type(value).__name__}"
