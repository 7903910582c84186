from typing import Annotated

import pytest

from niwashi.engine import SnapshotError
from niwashi.engine.reading.fields import Fields, enum, number, read_whole, repeated

KNOWN = ("plot_count", "colour", "cells")
COLOURS = ("green", "pink")


class Cell(Fields):
    q: Annotated[int, number(-9, 9)] = 0


class Table(Fields):
    plot_count: Annotated[int, number(0, 27)] = 0
    colour: Annotated[int, enum(COLOURS, "colour")] = None
    cells: Annotated[tuple, repeated(Cell, 2)] = ()


def read(data):
    table = read_whole(Table, data, "table")
    return table.plot_count, None if table.colour is None else COLOURS[table.colour], [cell.q for cell in table.cells]


def test_missing_and_null_fields_are_zeros():
    assert read({}) == read(dict.fromkeys(KNOWN)) == read({"colour": "COLOUR_UNSPECIFIED"}) == (0, None, [])


def test_the_json_of_protobuf_reads_like_plain_data():
    assert read({"plotCount": "3", "colour": "COLOUR_PINK", "cells": [{}, {"q": -2.0}]}) == (3, "pink", [0, -2])


@pytest.mark.parametrize(
    ("data", "field", "cause"),
    [
        ([], "table", "expected an object"),
        ({"color": "pink"}, "table.color", 'did you mean "colour"'),
        ({"plot_count": 1, "plotCount": 1}, "table.plot_count", "twice"),
        ({"plot_count": 28}, "table.plot_count", "from 0 to 27"),
        ({"plot_count": True}, "table.plot_count", "not true"),
        ({"plot_count": 1.5}, "table.plot_count", "not 1.5"),
        ({"plot_count": 10**5000}, "table.plot_count", "that large"),
        ({"colour": "pnk"}, "table.colour", 'did you mean "pink"'),
        ({"cells": {}}, "table.cells", "expected a list"),
        ({"cells": [{}] * 3}, "table.cells", "the most is 2"),
        ({"cells": [{}, {"q": 10}]}, "table.cells[1].q", "from -9 to 9"),
    ],
)
def test_a_wrong_field_is_named_by_its_path(data, field, cause):
    with pytest.raises(SnapshotError, match=cause) as raised:
        read(data)
    assert raised.value.field == field
