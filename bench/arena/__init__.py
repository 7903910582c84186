"""The arena's own figures: `python -m bench.arena`."""
