"""The learning curve as a picture."""

from collections.abc import Sequence
from pathlib import Path

from matplotlib.figure import Figure
from matplotlib.ticker import EngFormatter, LogLocator, NullFormatter

from niwashi.ai.training.folder import Milestone

_GREEN = "#2f7d4f"


def plot_curve(curve: Sequence[Milestone], title: str, path: Path) -> None:
    panels = {
        "Wins against the hand-made policy, %": [100 * milestone.score for milestone in curve],
        "Mean points in those games": [milestone.points for milestone in curve],
        "Policy loss": [milestone.policy_loss for milestone in curve],
    }
    is_short = curve[-1].games < 100 * curve[0].games
    figure = Figure(figsize=(11, 3.4), layout="constrained")
    figure.suptitle(f"{title}: the net's policy, with no search")
    for index, (name, values) in enumerate(panels.items(), start=1):
        axes = figure.add_subplot(1, len(panels), index, xscale="log", xlabel="games of self-play")
        axes.plot([milestone.games for milestone in curve], values, color=_GREEN, marker=".")
        axes.set_title(name, fontsize=10)
        axes.xaxis.set_major_locator(LogLocator(subs=(1, 2, 5) if is_short else (1,)))
        axes.xaxis.set_major_formatter(EngFormatter(sep=""))
        axes.xaxis.set_minor_formatter(NullFormatter())
        axes.spines[["top", "right"]].set_visible(False)
        axes.grid(alpha=0.25)
    figure.savefig(path)
