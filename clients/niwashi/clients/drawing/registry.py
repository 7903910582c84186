"""The games that can be drawn. Each is imported on first use."""

from importlib import import_module

from niwashi.clients.drawing.scene import Drawing

_MODULES = {
    "takenoko": "niwashi.clients.drawing.takenoko",
    "gardens": "niwashi.clients.drawing.gardens",
}


def find_drawing(game: str) -> Drawing:
    drawing: Drawing = import_module(_MODULES[game]).DRAWING
    return drawing
