"""Results in words and tables, for the terminal and the page alike."""

from typing import NamedTuple

from niwashi.bench.config import Terms
from niwashi.bench.results import Progress, Results, Standing
from niwashi.bench.stats.intervals import Interval
from niwashi.engine import describe_game
from niwashi.engine.reading.quantities import format_duration
from niwashi.engine.reading.words import counted, listed


class TextTable(NamedTuple):
    title: str
    rows: list[list[str]]
    """The headings first."""
    align: str
    """A `<` or a `>` for each column."""


def headline(results: Results) -> str:
    return f"{table_name(results.terms)}, {results.schedule}: {counted(results.games, 'game')}"


def table_name(terms: Terms) -> str:
    return describe_game(terms.game).title + ("" if terms.seats == 1 else f", {terms.seats} seats")


def ranked(results: Results) -> list[Standing]:
    """The rated players: a tournament's by rating, and at a single table as they were given."""
    players = [player for player in results.players if player.rated]
    if results.schedule in ("solo", "head to head"):
        return players
    return sorted(players, key=lambda player: -player.elo.value if player.elo else 0)


def standings(results: Results) -> TextTable:
    rows = [_standing_cells(player, results) for player in ranked(results)]
    cells = [list(rows[0]), *(list(row.values()) for row in rows)]
    return TextTable("Standings", cells, "<" + ">" * (len(rows[0]) - 1))


def pairings(results: Results) -> TextTable:
    rows = [
        [each.first, each.second, f"{each.games:,}", *score_cells(each.score), *_elo_cells(each.elo)]
        for each in results.pairings
    ]
    return TextTable("Pairings", [["player", "against", "games", "score", "95%", "Elo", "95%"], *rows], "<<>>>>>")


def notes(results: Results) -> list[str]:
    """The test's conclusion, the wins by seat, and each player's forfeits."""
    lines = [_conclusion(results)] if results.sprt else []
    if results.seat_scores:
        shares = ["{} ({})".format(*score_cells(score)) for score in results.seat_scores]
        lines.append(f"Wins by seat: {', '.join(shares)}.")
    return [*lines, *(line for player in ranked(results) for line in forfeits(player)), *unrated(results)]


def forfeits(player: Standing) -> list[str]:
    causes = listed([f"{cause} {games:,}" for cause, games in player.forfeits.items() if games], "and")
    games = counted(sum(player.forfeits.values()), "game")
    return [f"{player.label} forfeited {games} ({causes}): {player.first_forfeit}"] if causes else []


def unrated(results: Results) -> list[str]:
    return [
        f"{player.label} never made a move, so it is unrated and its games don't count: {player.first_forfeit}"
        for player in results.players
        if not player.rated
    ]


def running_estimate(progress: Progress, seats: int) -> str:
    if seats == 1:
        return f"{progress.points:.1f} points"
    score, bounds = score_cells(progress.score)
    return f"{score} ({bounds})" + ("" if progress.llr is None else f", LLR {progress.llr:+.2f}")


def _standing_cells(player: Standing, results: Results) -> dict[str, str]:
    cells = {"player": player.label, "games": f"{player.games:,}"}
    if player.elo:
        cells |= zip(("score", "score, 95%"), score_cells(player.score), strict=True)
        cells |= zip(("Elo", "Elo, 95%"), _elo_cells(player.elo), strict=True)
    if player.rating:
        cells |= zip(("rating", "rating, 95%"), rating_cells(player.rating), strict=True)
    cells["points"] = f"{player.points.value:.1f} ± {player.points.high - player.points.value:.1f}"
    if results.seat_scores:
        cells["by seat"] = " ".join(f"{share:.0%}" for share in player.seat_scores)
    cells["decision"] = format_duration(player.time_per_decision) if player.decisions else "-"
    cells["CPU"] = "-" if player.cpu_time is None else format_duration(player.cpu_time)
    return cells


def score_cells(score: Interval) -> tuple[str, str]:
    digits = 1 if score.high - score.low > 0.005 else 3
    return f"{score.value:.{digits}%}", f"{100 * score.low:.{digits}f} to {100 * score.high:.{digits}f}"


def rating_cells(rating: Interval) -> tuple[str, str]:
    return (
        f"{rating.value:z,.0f}",
        f"{rating.low:z,.0f} to {rating.high:z,.0f}" if rating.low < rating.high else "fixed",
    )


def _elo_cells(elo: Interval) -> tuple[str, str]:
    digits = 0 if elo.high - elo.low > 5 else 1
    return f"{elo.value:+z.{digits}f}", f"{elo.low:+z.{digits}f} to {elo.high:+z.{digits}f}"


def _conclusion(results: Results) -> str:
    assert results.sprt
    test, name = results.sprt.test, results.players[0].label
    words = {
        "H1": f"H1 accepted: {name} is more than {test.elo0:g} Elo stronger",
        "H0": f"H0 accepted: {name} is not {test.elo1:g} Elo stronger",
        "undecided": "undecided at the cap on games",
    }[results.sprt.conclusion]
    lower, upper = test.bounds
    return f"SPRT [{test.elo0:g}, {test.elo1:g}]: {words} (LLR {results.sprt.llr:+.2f}; {lower:+.2f} to {upper:+.2f})."
