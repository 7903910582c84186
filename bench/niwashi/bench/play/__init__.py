"""Scheduling games, handing them to workers, and playing them."""
