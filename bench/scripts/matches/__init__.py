"""Hosted matches under stress, on loopback. Run each module with `python -m`."""
