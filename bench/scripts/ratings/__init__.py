"""Measuring the shipped ratings, and checking the intervals of `niwashi rate`."""
