"""Saving files, for the layers that keep any."""
