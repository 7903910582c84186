"""Takenoko in a terminal, in ASCII."""

import textwrap
from collections import Counter

from niwashi.clients.drawing.scene import Scene, Seat
from niwashi.clients.drawing.seats import seat_line
from niwashi.clients.drawing.takenoko import captions
from niwashi.clients.drawing.terminal import Canvas, Paint
from niwashi.engine.game import Json
from niwashi.engine.reading.words import counted

_WIDTH = 80
_HALF_COLUMNS, _ROWS = 5, 4
_RISING, _FALLING = "_.-'", "'-._"
# By the step to the neighbour beyond it: where a side's strokes start, from the middle of a hex.
_SIDES = {
    (1, 0): [(5, row, "|") for row in (-1, 0, 1)],
    (-1, 0): [(-5, row, "|") for row in (-1, 0, 1)],
    (1, -1): [(1, -2, _FALLING)],
    (0, -1): [(-4, -2, _RISING)],
    (0, 1): [(1, 2, _RISING)],
    (-1, 1): [(-4, 2, _FALLING)],
}
_LEGEND = (
    "green 2: bamboo of height 2   (green): not irrigated   #: channel",
    "wat, enc, fer: watershed, enclosure, fertilizer   G: gardener   P: panda",
)


def draw_lines(scene: Scene, paint: Paint) -> list[str]:
    table = scene.table
    lines = [f"{captions.round_caption(table)}. {captions.turn_caption(scene)}"]
    if drawn := table["turn"]["drawn"]:
        lines.append(f"Drawn: {' '.join(map(captions.tile_name, drawn))}")
    lines += ["", *_garden(table).lines(paint), "", *(paint(line, "dim") for line in _LEGEND)]
    for seat, player in zip(scene.seats, table["players"], strict=True):
        lines += ["", *_player(table, seat, player, paint)]
    return [*lines, "", *_supply(table["supply"])]


def _middle(cell: Json) -> tuple[int, int]:
    return (2 * cell["q"] + cell["r"]) * _HALF_COLUMNS, cell["r"] * _ROWS


def _garden(table: Json) -> Canvas:
    canvas = Canvas()
    _hex(canvas, table, captions.POND, "")
    canvas.centre(0, 0, "~ pond ~", "blue")
    for plot in table["plots"]:
        _hex(canvas, table, plot["cell"], "" if plot["improvement"] == "plain" else plot["improvement"][:3])
        words = f"{plot['colour']} {plot['height']}" if plot["irrigated"] else f"({plot['colour']})"
        canvas.centre(*_middle(plot["cell"]), words, plot["colour"])
    for channel in table["channels"]:
        first, second = channel["first"], channel["second"]
        column, row = _middle(first)
        for right, down, stroke in _SIDES[second["q"] - first["q"], second["r"] - first["r"]]:
            canvas.write(column + right, row + down, "#" * len(stroke), "blue")
    if table["turn"]["phase"] == "placing":
        for site in table["sites"]:
            canvas.centre(*_middle(site), f"[{captions.cell_name(site)}]", "dim")
    return canvas


def _hex(canvas: Canvas, table: Json, cell: Json, improvement: str) -> None:
    column, row = _middle(cell)
    for strokes in _SIDES.values():
        for right, down, stroke in strokes:
            canvas.write(column + right, row + down, stroke, "dim")
    canvas.centre(column, row - 1, captions.cell_name(cell))
    pawns = [pawn[0].upper() for pawn in ("gardener", "panda") if table[pawn] == cell]
    canvas.centre(column, row + 1, " ".join([improvement, *pawns]).strip(), "bold" if pawns else "plain")


def _player(table: Json, seat: Seat, player: Json, paint: Paint) -> list[str]:
    heading = seat_line(seat, player["score"], captions.claims_caption(table, player), paint)
    cards = {card["name"]: card for card in table["cards"]}
    hand = [
        f"{name} ({cards[name]['points']}){', met' * (name in player['met'])}: {cards[name]['text']}"
        for name in player["hand"]
    ]
    copies: Counter[str] = Counter(player["claimed"])
    claimed = [f"{count} {name}" if count > 1 else name for name, count in copies.items()]
    held = [
        counted(player["channels"], "channel") * bool(player["channels"]),
        captions.counts(player["chips"]),
    ]
    rows = [
        *(("" if index else "hand", card) for index, card in enumerate(hand)),
        ("hidden", captions.counts(player["hidden"])),
        ("claimed", ", ".join(claimed)),
        ("eaten", captions.counts(player["eaten"])),
        ("holds", ", ".join(filter(None, held))),
    ]
    return [heading, *(line for label, words in rows for line in _row(label, words))]


def _supply(supply: Json) -> list[str]:
    return [
        f"Left: {counted(supply['plots'], 'plot')}, {counted(supply['channels'], 'channel')}",
        *_row("chips", captions.counts(supply["chips"]) or "none"),
        *_row("cards", captions.counts(supply["cards"]) or "none"),
    ]


def _row(label: str, words: str) -> list[str]:
    """No line at all for no words."""
    indent = f"  {label:<9}"
    return textwrap.wrap(
        words, _WIDTH, initial_indent=indent, subsequent_indent=" " * (len(indent) + 2), break_on_hyphens=False
    )
