"""Takenoko as numbers."""
