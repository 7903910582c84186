"""The text format of a game: `header` and `events` read its two parts, `reader` plays them, `writer` writes them."""
