"""Reading typed input: JSON in the shape of a message of the API, or the message itself. A fault names its field.

A shape reads one value, and is given the value's path. As in proto3, a null is a missing field, a name may be
camelCase, a number may be `2.0` or `"2"`, and an enum is its number, `TAKENOKO_COLOUR_GREEN` or just `green`.

A shape raises SnapshotError. Lists and messages report that to the path and read on, so that every fault is found.
"""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import Annotated, Any, ClassVar, Self

from niwashi.engine.errors import Mend, NotationError, SnapshotError
from niwashi.engine.reading.paths import FieldPath, collecting_faults
from niwashi.engine.reading.words import listed, nearest, quoted, shortened, unknown

Shape = Callable[[Any, FieldPath], Any]
"""It returns None for a value that says nothing, and is given None only to complain that its field is missing."""

_WHOLE_NUMBER = re.compile(r" *(-?[0-9]{1,30})(?:\.0)? *")


class Fields:
    """A message that has been read. Each field is `Annotated` with its shape, and is required unless it has a default.

    A subclass is itself a shape, to which a missing message is an empty one.
    """

    output_only: ClassVar[tuple[str, ...]] = ()
    """The fields that are passed over."""
    names: ClassVar[tuple[str, ...]]
    _shapes: ClassVar[dict[str, Any]]
    _required: ClassVar[tuple[str, ...]]

    def __init_subclass__(cls) -> None:
        cls.names = tuple(cls.__annotations__)
        cls._required = tuple(name for name in cls.names if not hasattr(cls, name))
        shapes = {name: annotation.__metadata__[0] for name, annotation in cls.__annotations__.items()}
        cls._shapes = shapes | dict.fromkeys(cls.output_only)

    def __init__(self, value: object, path: FieldPath) -> None:
        self._path = path
        vars(self).update(read_fields(self._shapes, {} if value is None else value, path))
        for name in self._required:
            if name not in vars(self):
                setattr(self, name, self.required(name))

    def required(self, name: str) -> Any:
        """None if the field is missing or unreadable, which is then reported."""
        value = getattr(self, name, None)
        return _missing(self._shapes[name], self.at(name)) if value is None else value

    def at(self, name: str = "") -> FieldPath:
        return FieldPath(name, self._path) if name else self._path

    def whole(self) -> Self:
        """For a shape that has no use for a part of the message."""
        if not self._path.is_read:
            raise _PartlyRead
        return self

    def each(self, name: str) -> Iterator[tuple[str, Any]]:
        """The items of a list that could be read, each after its name, such as `hand[2]`."""
        return ((f"{name}[{index}]", item) for index, item in enumerate(getattr(self, name)) if item is not None)

    def blame(self, name: str, message: str, mend: str = "", field: str | None = None, value: object = None) -> None:
        """Report a field, or with "" this message. The mend sets it, or another `field`, to `value` or clears it."""
        change = Mend(mend, str(self.at(name if field is None else field)), value) if mend else None
        self.at(name).blame(message, change)


class _PartlyRead(Exception):
    """The faults have been reported."""


def read_whole(shape: Shape, value: object, root: str = "") -> Any:
    """Raises SnapshotError, with every fault."""
    with collecting_faults(root) as path:
        return read_value(shape, value, path)


def read_value(shape: Shape, value: object, path: FieldPath) -> Any:
    """None if it can't be read. A NotationError stands for what another spelling of the input failed to read."""
    if isinstance(value, NotationError):
        path.pass_over(str(value))
    elif not (path.faults and path.is_full):
        try:
            return shape(value, path)
        except SnapshotError as error:
            path.moved_to(error.field).pass_over(error.message)
        except _PartlyRead:
            pass
    return None


def read_fields(shapes: Mapping[str, Shape | None], value: object, path: FieldPath) -> dict[str, Any]:
    """The fields that are given and can be read, by their names in `shapes`. One with no shape is passed over."""
    fields: dict[str, Any] = {}
    for key, item in _entries(value, path):
        name = key if key in shapes else _name_of(shortened(str(key)), shapes, path)
        if name and name in fields:
            path.at(name).pass_over("this field is given twice")
        elif name:
            shape = shapes[name]
            fields[name] = None if item is None or shape is None else read_value(shape, item, FieldPath(name, path))
        if path.faults and path.is_full:
            break
    return {name: item for name, item in fields.items() if item is not None}


def repeated(shape: Shape, limit: int) -> Shape:
    """An item that can't be read is None."""

    def read(items: object, path: FieldPath) -> tuple[Any, ...]:
        if type(items) is not list and (isinstance(items, str | bytes) or not isinstance(items, Sequence)):
            raise _expected("a list", items, path)
        if len(items) > limit:
            raise SnapshotError(path, f"{len(items)} items are too many; the most is {limit}")
        found = []
        for index, item in enumerate(items):
            value = read_value(shape, item, at := FieldPath(index, path))
            found.append(_missing(shape, at) if value is None else value)
        return tuple(found)

    return read


def number(low: int, high: int) -> Shape:
    def read(value: object, path: FieldPath) -> int:
        if type(value) is int and low <= value <= high:
            return value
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

    def read(value: object, path: FieldPath) -> int | None:
        if type(value) is str and value in indices:
            return indices[value]
        if type(value) is int and 0 <= value <= len(words):
            return value - 1 if value else None
        if not isinstance(value, str):
            raise _expected(listed(words), value, path)
        word = value.strip().lower().replace("-", "_").removeprefix(f"{prefix}_")
        if word not in indices:
            raise SnapshotError(path, unknown(prefix.rpartition("_")[2], word, words))
        return indices[word]

    return read


def flag(value: object, path: FieldPath) -> bool:
    if not isinstance(value, bool):
        raise _expected("true or false", value, path)
    return value


def text(value: object, path: FieldPath) -> str:
    if not isinstance(value, str):
        raise _expected("text", value, path)
    try:
        value.encode()
    except UnicodeError:  # JSON can spell half of a surrogate pair.
        raise SnapshotError(path, "this text is not valid Unicode") from None
    return value


Flag = Annotated[bool, flag]


def _entries(value: Any, path: FieldPath) -> Iterable[tuple[Any, Any]]:
    if type(value) is dict:
        return value.items()
    if hasattr(value, "ListFields"):
        return [(field.name, item) for field, item in value.ListFields()]
    if not isinstance(value, Mapping):
        raise _expected("an object", value, path)
    return value.items()


def _name_of(key: str, names: Iterable[str], path: FieldPath) -> str | None:
    by_camel_case = {name[0] + name.title().replace("_", "")[1:]: name for name in names}
    if key not in by_camel_case:
        path.at(key).pass_over(unknown("field", key, names if "_" in key else by_camel_case))
        if meant := nearest(key, names):
            path.at(meant).pass_over()
    return by_camel_case.get(key)


def _missing(shape: Shape, path: FieldPath) -> Any:
    """Let the shape give its default, or complain, unless the value was there and has its fault already."""
    return read_value(shape, None, path) if path.is_read else None


def _expected(what: str, value: object, path: FieldPath) -> SnapshotError:
    missing = f"this field is required: {what}"
    return SnapshotError(path, missing if value is None else f"expected {what}, not {_shown(value)}")


def _shown(value: object) -> str:
    if isinstance(value, str):
        return quoted(value)
    if isinstance(value, int | float):
        return "a number that large" if abs(value) > 1e20 else str(value).lower()
    return "an object" if isinstance(value, Mapping) else f"a {type(value).__name__}"
