"""Standings for people, as JSON and as CSV."""

import csv
import io

from niwashi.clients.cli.output import table
from niwashi.clients.tournament.standings import Standing, Standings
from niwashi.engine.game import Json
from niwashi.engine.reading.words import counted, shortened, spreadsheet_text

_HEADINGS = ("", "name", "games", "wins", "points", "tie-break", "opponents' wins")


def standings_json(standings: Standings) -> Json:
    rows = [_plain_row(row) for row in standings.rows()]
    return {"standings": rows, "counted": standings.counted, "not_counted": dict(standings.omitted)}


def standings_text(standings: Standings) -> str:
    rows = [
        (rank, shortened(name), games, f"{round(float(wins), 2):.10g}", points, tie_break, f"{float(opponents):.1%}")
        for rank, name, games, wins, points, tie_break, opponents in standings.rows()
    ]
    return table([_HEADINGS, *rows], "><>>>>>")


def standings_csv(standings: Standings) -> str:
    text = io.StringIO()
    writer = csv.DictWriter(text, Standing._fields, lineterminator="\n")
    writer.writeheader()
    writer.writerows(_plain_row(row) | {"name": spreadsheet_text(row.name)} for row in standings.rows())
    return text.getvalue()


def summary(standings: Standings) -> str:
    omitted = ", ".join(f"{count:,} {reason}" for reason, count in standings.omitted.items())
    return f"Counted {counted(standings.counted, 'game')}." + (f" Not counted: {omitted}." if omitted else "")


def _plain_row(row: Standing) -> Json:
    wins = int(row.wins) if row.wins.denominator == 1 else float(row.wins)
    return row._asdict() | {"wins": wins, "opponents_win_rate": round(float(row.opponents_win_rate), 6)}
