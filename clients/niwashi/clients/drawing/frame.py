"""What the drawings of all games share: the view, the seats' labels and the heading."""

from niwashi.clients.drawing import svg
from niwashi.clients.drawing.registry import find_drawing
from niwashi.clients.drawing.scene import Scene, Seat
from niwashi.clients.drawing.terminal import Paint
from niwashi.engine import Position, describe_game
from niwashi.engine.reading.words import listed, printable, shortened

_NAME_CHARACTERS = 24


def draw_text(position: Position, viewer: int | None, *, colour: bool = False) -> str:
    """The table as a seat sees it, or with None as a spectator does. `colour` adds a terminal's colour codes."""
    scene, paint = _scene_of(position, viewer), Paint(colour)
    heading = f"{paint(describe_game(position.game).title, 'bold')}: {_status(position, scene)}"
    return "\n".join(line.rstrip() for line in [heading, *find_drawing(position.game).text(scene, paint)])


def draw_svg(position: Position, viewer: int | None) -> str:
    """The same view as an SVG document, which has no script and loads nothing."""
    scene = _scene_of(position, viewer)
    title, status = describe_game(position.game).title, _status(position, scene)
    heading = svg.label(title, 26, font_family="Georgia, serif", font_weight="bold")
    page = svg.column([heading, svg.label(status, 15, fill=svg.FAINT_INK), find_drawing(position.game).svg(scene)])
    return svg.document(svg.panel(page, fill=svg.PAPER), f"{title}: {status}", position.game)


def _scene_of(position: Position, viewer: int | None) -> Scene:
    seats = [Seat(seat, _label(position, seat), _remark(position, seat)) for seat in range(1, position.players + 1)]
    return Scene(position.snapshot(viewer)[position.game], tuple(seats), position.is_over)


def _label(position: Position, seat: int) -> str:
    name = position.tags.get(f"name-{seat}")
    return f"Seat {seat} ({shortened(printable(name), _NAME_CHARACTERS)})" if name else f"Seat {seat}"


def _remark(position: Position, seat: int) -> str:
    if seat in position.departed:
        return "left the game"
    if seat in position.winners:
        return "winner"
    return "to move" if seat == position.to_move else ""


def _status(position: Position, scene: Scene) -> str:
    if position.to_move is not None:
        return f"{scene.seats[position.to_move - 1].label} to move"
    if position.is_chance:
        return "A chance event is due"
    winners = [scene.seats[seat - 1].label for seat in position.winners]
    if not winners:
        return "The game is over"
    return f"{listed(winners, 'and')} {'wins' if len(winners) == 1 else 'share the win'}"
