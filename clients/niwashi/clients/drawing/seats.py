"""The head of a seat's part of the table, which is the same in every game."""

from xml.etree.ElementTree import Element

from niwashi.clients.drawing import svg
from niwashi.clients.drawing.scene import Seat
from niwashi.clients.drawing.terminal import Paint
from niwashi.engine.reading.words import counted

_INSET = 14
_SCORE_WIDTH = 80


def seat_line(seat: Seat, score: int, standing: str, paint: Paint) -> str:
    remark = f" ({seat.remark})" if seat.remark else ""
    return f"{paint(seat.label, 'bold')}: {counted(score, 'point')}, {standing}{remark}"


def seat_panel(seat: Seat, score: int, standing: str, width: float, height: float) -> list[Element]:
    right = width - _INSET
    return [
        svg.panel(width, height, is_marked=seat.remark in ("to move", "winner")),
        *heading(seat.label, ", ".join(filter(None, [seat.remark, standing])), right - _SCORE_WIDTH),
        svg.text(str(score), right, 30, 24, text_anchor="end", font_weight="bold", fill=svg.ACCENT),
        svg.text("points", right, 44, 12, text_anchor="end", fill=svg.FAINT_INK),
    ]


def heading(title: str, remark: str, width: float) -> list[Element]:
    return [
        svg.text(title, _INSET, 26, 16, max_width=width, font_weight="bold"),
        svg.text(remark, _INSET, 44, 12, max_width=width, fill=svg.FAINT_INK),
    ]
