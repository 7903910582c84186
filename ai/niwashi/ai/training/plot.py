"""The learning curve as a picture."""

import math
from collections.abc import Sequence
from pathlib import Path

from matplotlib.figure import Figure
from matplotlib.ticker import EngFormatter

from niwashi.ai.training.folder import Milestone

_GREEN = "#2f7d4f"


def plot_curve(curve: Sequence[Milestone], title: str, path: Path) -> None:
    panels = {
        "Wins against the hand-made policy, %": [100 * milestone.score for milestone in curve],
        "Mean points in those games": [milestone.points for milestone in curve],
        "Value loss": [milestone.value_loss or math.nan for milestone in curve],
        "Policy loss": [milestone.policy_loss for milestone in curve],
    }
    scale = "log" if curve[-1].games > 50 * curve[0].games else "linear"
    figure = Figure(figsize=(14, 3.4), layout="constrained")
    figure.suptitle(f"{title}: the net's policy, with no search")
    for index, (name, values) in enumerate(panels.items(), start=1):
        axes = figure.add_subplot(1, len(panels), index, xscale=scale, xlabel="games of self-play")
        axes.plot([milestone.games for milestone in curve], values, color=_GREEN, marker=".")
        axes.set_title(name, fontsize=10)
        axes.xaxis.set_major_formatter(EngFormatter(sep=""))
        axes.spines[["top", "right"]].set_visible(False)
        axes.grid(alpha=0.25)
    figure.axes[0].set_ylim(-2, 102)
    figure.savefig(path)
