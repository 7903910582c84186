"""The drawings of The Gardens."""

from niwashi.clients.drawing.gardens.picture import draw_picture
from niwashi.clients.drawing.gardens.text import draw_lines
from niwashi.clients.drawing.scene import Drawing

DRAWING = Drawing(text=draw_lines, svg=draw_picture)
