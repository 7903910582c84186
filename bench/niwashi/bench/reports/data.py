"""Results for programs and spreadsheets. An interval `x` becomes `x`, `x_low` and `x_high`."""

import csv
import io
import platform
from dataclasses import asdict, fields
from importlib.metadata import version

from niwashi.bench.results import Pairing, Results, Standing
from niwashi.bench.stats.intervals import Interval
from niwashi.bench.stats.sprt import SprtResult
from niwashi.engine import Dealer
from niwashi.engine.game import Json
from niwashi.engine.reading.words import spreadsheet_text

_FORMAT_VERSION = 1


def to_json(results: Results) -> Json:
    return {
        "format": "niwashi-results",
        "version": _FORMAT_VERSION,
        "games": results.games,
        "players": [flattened(standing) for standing in results.players],
        "pairings": [flattened(pairing) for pairing in results.pairings],
        "seat_scores": [bounded("score", score) for score in results.seat_scores],
        "sprt": _sprt_json(results.sprt) if results.sprt else None,
        "schedule": results.schedule,
        "games_asked": results.games_asked,
        "terms": asdict(results.terms),
        "software": software(),
        "timing": results.timing._asdict(),
    }


def to_csv(results: Results) -> str:
    """A row for each player."""
    rows = [_csv_row(standing) for standing in results.players]
    text = io.StringIO()
    writer = csv.DictWriter(text, list(rows[0]), lineterminator="\n")
    writer.writeheader()
    writer.writerows(rows)
    return text.getvalue()


def software() -> dict[str, str]:
    return {
        "niwashi": version("niwashi"),
        "dealer": Dealer.SCHEME,
        "python": platform.python_version(),
        "system": f"{platform.system()} {platform.machine()}",
    }


def flattened(row: Standing | Pairing) -> Json:
    flat: Json = {}
    for field in fields(row):
        value = getattr(row, field.name)
        if isinstance(value, Interval) or field.name in ("elo", "rating"):
            flat |= bounded(field.name, value if row.games else None)
        else:
            flat[field.name] = list(value) if isinstance(value, tuple) else value
    return flat


def bounded(name: str, interval: Interval | None) -> Json:
    return dict(zip((name, f"{name}_low", f"{name}_high"), interval or (None, None, None), strict=True))


def _sprt_json(result: SprtResult) -> Json:
    return {
        "conclusion": result.conclusion,
        "llr": result.llr,
        "bounds": list(result.test.bounds),
        **asdict(result.test),
        "path": [list(point) for point in result.path],
    }


def _csv_row(standing: Standing) -> Json:
    row = flattened(standing)
    row |= {f"seat_{seat}_score": score for seat, score in enumerate(row.pop("seat_scores"), 1)}
    row |= {f"forfeits_{cause}": games for cause, games in row.pop("forfeits").items()}
    return {column: _csv_cell(value) for column, value in row.items()}


def _csv_cell(value: object) -> object:
    if isinstance(value, float):
        return round(value, 6)
    return spreadsheet_text(value) if isinstance(value, str) else value
