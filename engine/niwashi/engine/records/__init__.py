"""The text format of a game: `title`, `header` and `events` read its parts, `reader` plays them, `writer` writes."""
