"""A bot's rating in words, as JSON, and as a page with its lost games beside it."""

import json
import shlex
from collections.abc import Mapping
from dataclasses import asdict
from pathlib import Path

from niwashi.bench.rating.result import Rating
from niwashi.bench.reports import page, summary
from niwashi.bench.reports.data import bounded, flattened, software
from niwashi.bench.reports.summary import TextTable
from niwashi.bench.stats.intervals import Interval
from niwashi.engine.game import Json
from niwashi.engine.reading.words import counted
from niwashi.engine.storage.files import replace_file

_FORMAT_VERSION = 1


def verdict(rating: Rating) -> str:
    """`1,340 (1,295 to 1,385): between levels 6 and 7`."""
    if rating.rating is not None:
        return f"{rating.rating:z,.0f} ({rating.low:z,.0f} to {rating.high:z,.0f}): {rating.place}"
    bound = f"at least {rating.low:z,.0f}" if rating.high is None else f"at most {rating.high:z,.0f}"
    return f"{bound}: {rating.place}"


def headline(rating: Rating) -> str:
    return f"{rating.bot.name} at {summary.table_name(rating.terms)}: {counted(rating.games, 'game')}"


def opponents(rating: Rating) -> TextTable:
    rows = [
        [
            each.second,
            *summary.rating_cells(rating.ladder[each.second]),
            f"{each.games:,}",
            *summary.score_cells(each.score),
        ]
        for each in sorted(rating.opponents, key=lambda each: -rating.ladder[each.second].value)
    ]
    return TextTable("Opponents", [["opponent", "rating", "95%", "games", "bot's score", "95%"], *rows], "<>>>>>")


def ladder_table(ladder: Mapping[str, Interval]) -> TextTable:
    rungs = [[player, *summary.rating_cells(interval)] for player, interval in ladder.items()]
    return TextTable("The ladder's ratings", [["player", "rating", "95%"], *rungs], "<>>")


def ladder_json(ladder: Mapping[str, Interval]) -> list[Json]:
    return [{"player": player, **bounded("rating", interval)} for player, interval in ladder.items()]


def notes(rating: Rating) -> list[str]:
    lines = summary.forfeits(rating.bot)
    if (interval := _interval(rating)) and interval.high - interval.low > 2 * rating.precision:
        floor = f"the opponents' own ratings are known only to ±{rating.ladder_margin:.0f}"
        cause = floor if rating.ladder_margin > rating.precision / 2 else "the cap on games came first"
        lines.append(f"The interval is wider than ±{rating.precision:g}: {cause}.")
    return lines


def to_json(rating: Rating) -> Json:
    return {
        "format": "niwashi-rating",
        "version": _FORMAT_VERSION,
        "rating": rating.rating,
        "rating_low": rating.low,
        "rating_high": rating.high,
        "place": rating.place,
        "games": rating.games,
        "precision": rating.precision,
        "ladder_margin": rating.ladder_margin,
        "bot": {name: value for name, value in flattened(rating.bot).items() if not name.startswith(("elo", "rat"))},
        "opponents": [flattened(pairing) for pairing in rating.opponents],
        "ladder": ladder_json(rating.ladder),
        "terms": asdict(rating.terms),
        "software": software(),
        "timing": rating.timing._asdict(),
    }


def write_reports(rating: Rating, folder: Path) -> None:
    """rating.json, report.html, and a record of each lost game under lost/."""
    (folder / "lost").mkdir(exist_ok=True)
    for earlier in folder.glob("lost/[0-9][0-9][0-9].game"):
        earlier.unlink()
    rows = []
    for number, game in enumerate(rating.lost_games, 1):
        (path := folder / "lost" / f"{number:03}.game").write_text(game.record, encoding="utf-8")
        outcome = f"forfeit ({game.forfeit})" if game.forfeit else f"{game.points} to {game.best_rival}"
        rows.append([game.opponent, outcome, shlex.join(["niwashi", "review", str(path), "--seat", str(game.seat)])])
    lost = TextTable("Lost games", [["against", "points", "to see what went wrong"], *rows], "<><")
    replace_file(folder / "rating.json", json.dumps(to_json(rating), indent=2, allow_nan=False) + "\n")
    replace_file(folder / "report.html", _html(rating, lost))


def _html(rating: Rating, lost: TextTable) -> str:
    from niwashi.bench.reports.plots import draw_ladder

    bound = rating.high if rating.low is None else rating.low
    assert bound is not None
    plot = draw_ladder(rating.ladder, rating.bot.name, _interval(rating) or bound)
    sections = [
        *map(page.paragraph, [headline(rating), *notes(rating)]),
        page.picture("The ladder", plot),
        page.table(opponents(rating)),
        page.table(ladder_table(rating.ladder)),
        *([page.table(lost)] if rating.lost_games else []),
        page.table(page.terms_table(rating.terms, {"player": rating.bot.player, "precision": f"{rating.precision:g}"})),
    ]
    return page.document(verdict(rating), sections)


def _interval(rating: Rating) -> Interval | None:
    if rating.rating is None or rating.low is None or rating.high is None:
        return None
    return Interval(rating.rating, rating.low, rating.high)
