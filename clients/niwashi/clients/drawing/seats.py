"""The head of a seat's part of the table, which is the same in every game."""

from niwashi.clients.drawing import svg
from niwashi.clients.drawing.scene import Seat
from niwashi.clients.drawing.terminal import Paint
from niwashi.engine.reading.words import counted


def seat_line(seat: Seat, score: int, standing: str, paint: Paint) -> str:
    remark = f" ({seat.remark})" if seat.remark else ""
    return f"{paint(seat.label, 'bold')}: {counted(score, 'point')}, {standing}{remark}"


def seat_panel(seat: Seat, score: int, standing: str, content: list[svg.Picture], width: float = 0) -> svg.Picture:
    heading = svg.label(seat.label, 16, font_weight="bold")
    points = svg.label(counted(score, "point"), 16, font_weight="bold", fill=svg.ACCENT)
    remark = svg.label(", ".join(filter(None, [seat.remark, standing])), fill=svg.FAINT_INK)
    edge = svg.ACCENT if seat.remark in ("to move", "winner") else svg.EDGE
    return svg.panel(svg.column([svg.row([heading, points], svg.GAP), remark, *content]), width, edge=edge)
