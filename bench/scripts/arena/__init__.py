"""The arena's own figures: `python -m bench.scripts.arena`."""
