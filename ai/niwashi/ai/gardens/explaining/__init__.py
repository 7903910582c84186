"""The reasons of The Gardens."""
