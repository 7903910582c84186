"""Takenoko's drawings."""

from niwashi.clients.drawing.scene import Drawing
from niwashi.clients.drawing.takenoko.picture import draw_picture
from niwashi.clients.drawing.takenoko.text import draw_lines

DRAWING = Drawing(text=draw_lines, svg=draw_picture)
