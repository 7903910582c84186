"""Takenoko's reasons, and its plans in words."""
