"""Takenoko."""
