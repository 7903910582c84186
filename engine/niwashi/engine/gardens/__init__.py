"""The Gardens."""
