"""Small records to vary."""

HEADER = "game: takenoko\nplayers: 2\n"
DEAL = """
* card plot-green-line
* card gardener-pink-plain
* card panda-green
* card plot-pink-curve
* card gardener-green-grove
* card panda-mixed
"""
FIRST_TURN = """1 plots
* tiles green yellow+watershed pink
1 place green -1,0
1 panda -1,0
1 end
"""
DEALT = HEADER + DEAL
"""Nine lines, and seat 1 is to move."""
RECORD = DEALT + FIRST_TURN
"""Fourteen lines, and seat 2 is to move."""
