"""Pictures of a position: text for a terminal, and standalone SVG."""

from niwashi.clients.drawing.frame import draw_svg, draw_text

__all__ = ["draw_svg", "draw_text"]
