"""Intervals, the sequential test and ratings. The unit of each is a deal, played from every seat."""
