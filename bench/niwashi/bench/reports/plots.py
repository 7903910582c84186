"""The report's plots, as SVG."""

import io
import warnings
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from itertools import groupby
from typing import Any

from matplotlib import rc_context
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import FuncFormatter, LogLocator, NullFormatter

from niwashi.bench.reports.summary import ranked
from niwashi.bench.results import Results, Standing
from niwashi.bench.stats.intervals import Interval
from niwashi.bench.stats.sprt import SprtResult
from niwashi.engine.reading.quantities import format_duration
from niwashi.engine.reading.words import shortened

_GREEN, _RED, _GREY = "#2f6b45", "#a8402f", "#8a8f88"
_WIDTH = 9
_LABEL_CHARACTERS = 32
_STYLE: dict[Any, object] = {
    "text.parse_math": False,
    "text.usetex": False,
    "svg.fonttype": "none",
    "svg.hashsalt": "niwashi",
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.grid": True,
    "axes.axisbelow": True,
    "grid.color": "#e8eae4",
}


def draw_plots(results: Results) -> dict[str, str]:
    """Each by its title."""
    with _styled():
        plots = {"Mean points" if results.terms.seats == 1 else "Ratings": _svg(_ratings(results))}
        if results.sprt:
            plots["The sequential test"] = _svg(_test_path(results.sprt))
        if sum(player.time > 0 for player in ranked(results)) > 1:
            plots["Strength against time"] = _svg(_strength_against_time(results))
    return plots


def draw_ladder(ladder: Mapping[str, Interval], bot: str, rating: Interval | float) -> str:
    """The bot among the ladder's players. A bound, beyond either end, is drawn as an arrow."""
    value = rating.value if isinstance(rating, Interval) else rating
    place = sum(each.value > value for each in ladder.values())
    rows = list(ladder.items())
    rows.insert(place, (bot, rating if isinstance(rating, Interval) else Interval(value, value, value)))
    marker = "o" if isinstance(rating, Interval) else "<" if place else ">"
    with _styled():
        axes = _interval_rows(rows, "rating, with 95% intervals; greedy is 1000")
        axes.axhspan(place - 0.5, place + 0.5, color=_RED, alpha=0.1, linewidth=0)
        axes.plot(value, place, marker, color=_RED, markersize=9, zorder=3)
        return _svg(axes)


@contextmanager
def _styled() -> Iterator[None]:
    with rc_context(_STYLE), warnings.catch_warnings():
        # The browser draws the text, with whatever fonts it has.
        warnings.filterwarnings("ignore", "Glyph .* missing|Matplotlib currently does not support")
        yield


def _ratings(results: Results) -> Axes:
    return _interval_rows([(each.label, _strength(each, results)) for each in ranked(results)], _strength_name(results))


def _interval_rows(rows: Sequence[tuple[str, Interval]], measure: str) -> Axes:
    axes = _new_axes(1 + 0.3 * len(rows))
    for row, (_, (value, low, high)) in enumerate(rows):
        axes.errorbar(value, row, xerr=[[value - low], [high - value]], fmt="o", color=_GREEN, capsize=3)
    axes.set_yticks(range(len(rows)), [shortened(label, _LABEL_CHARACTERS) for label, _ in rows])
    axes.set(ylim=(len(rows) - 0.4, -0.6), xlabel=measure)
    return axes


def _test_path(result: SprtResult) -> Axes:
    axes = _new_axes(3.4)
    axes.plot(*zip(*result.path, strict=True), color="black", linewidth=1.2)
    hypotheses = (f"H0: {result.test.elo0:g} Elo", f"H1: {result.test.elo1:g} Elo")
    for bound, name, colour in zip(result.test.bounds, hypotheses, (_RED, _GREEN), strict=True):
        axes.axhline(bound, color=colour, linestyle="--", linewidth=1)
        axes.annotate(f"accept {name}", (0, bound), (6, 4), textcoords="offset points", color=colour)
    axes.margins(y=0.12)
    axes.set(xlim=(0, None), xlabel="games", ylabel="log-likelihood ratio")
    return axes


def _strength_against_time(results: Results) -> Axes:
    """A line joins the players that differ only in their settings."""
    axes = _new_axes(4.4)
    timed = sorted((each for each in ranked(results) if each.time > 0), key=lambda each: each.time_per_decision)
    for _, group in groupby(sorted(timed, key=_family), _family):
        points = [(player.time_per_decision, _strength(player, results).value) for player in group]
        axes.plot(*zip(*points, strict=True), color=_GREY, linewidth=1)
    for player in timed:
        time, (value, low, high) = player.time_per_decision, _strength(player, results)
        axes.errorbar(time, value, [[value - low], [high - value]], fmt="o", color=_GREEN, capsize=3, elinewidth=0.8)
        label = shortened(player.label, _LABEL_CHARACTERS)
        axes.annotate(label, (time, value), (7, -10), textcoords="offset points", fontsize=8)
    axes.set(xscale="log", xlim=(timed[0].time_per_decision / 3, timed[-1].time_per_decision * 8))
    axes.set(xlabel="mean time for a decision", ylabel=_strength_name(results))
    if timed[-1].time_per_decision < 1000 * timed[0].time_per_decision:
        axes.xaxis.set_major_locator(LogLocator(subs=(1, 3)))
    axes.xaxis.set_major_formatter(FuncFormatter(lambda seconds, _: format_duration(seconds)))
    axes.xaxis.set_minor_formatter(NullFormatter())
    return axes


def _family(player: Standing) -> str:
    return player.player.partition(":")[0] if "=" in player.player else player.label


def _strength(player: Standing, results: Results) -> Interval:
    return player.elo if player.elo and results.terms.seats > 1 else player.points


def _strength_name(results: Results) -> str:
    measure = {"solo": "points", "head to head": "Elo over the opponents"}.get(results.schedule, "Elo")
    return f"{measure}, with 95% intervals"


def _new_axes(height: float) -> Axes:
    return Figure((_WIDTH, height), layout="constrained").add_subplot()


def _svg(axes: Axes) -> str:
    figure, text = axes.figure, io.StringIO()
    assert isinstance(figure, Figure)
    figure.savefig(text, format="svg", metadata={"Date": None, "Creator": None})
    return text.getvalue()
