"""The report: one HTML page that needs no other file and runs no script."""

from base64 import b64encode
from html import escape
from importlib.resources import files
from string import Template

from niwashi.bench.reports import summary
from niwashi.bench.reports.data import software
from niwashi.bench.reports.summary import TextTable
from niwashi.bench.results import Results
from niwashi.engine.reading.quantities import format_duration
from niwashi.engine.reading.words import printable

_PLOT = '<h2>{0}</h2>\n<img alt="Plot: {0}" src="data:image/svg+xml;base64,{1}">'


def to_html(results: Results) -> str:
    # Matplotlib takes a second to import, and most runs draw nothing.
    from niwashi.bench.reports.plots import draw_plots

    players = [[each.label, each.player, each.version] for each in results.players]
    sections = [
        _table(summary.standings(results)),
        *(f"<p>{_text(note)}</p>" for note in summary.notes(results)),
        *(_PLOT.format(title, b64encode(svg.encode()).decode()) for title, svg in draw_plots(results).items()),
        *([_table(summary.pairings(results))] if results.pairings else []),
        _table(TextTable("Players", [["name", "player", "version"], *players], "<<<")),
        _table(_terms(results)),
    ]
    page = Template(files("niwashi.bench.reports").joinpath("page.html").read_text(encoding="utf-8"))
    return page.substitute(title=_text(summary.headline(results)), sections="\n".join(sections))


def _terms(results: Results) -> TextTable:
    terms = results.terms
    settings = {
        "game": terms.game,
        "seats": terms.seats,
        "games asked": results.games_asked,
        "seed": terms.seed,
        "time": format_duration(terms.time),
        "grace": format_duration(terms.grace),
        **terms.options,
        **({} if terms.decks is None else {"decks": "your own; their text is in the JSON results"}),
        **software(),
    }
    rows = [[name, str(value)] for name, value in settings.items()]
    return TextTable("To reproduce this run", [["setting", "value"], *rows], "<<")


def _table(table: TextTable) -> str:
    def row(cells: list[str], tag: str) -> str:
        kinds = ("number" if side == ">" else "text" for side in table.align)
        tagged = (f'<{tag} class="{kind}">{_text(cell)}</{tag}>' for kind, cell in zip(kinds, cells, strict=True))
        return f"<tr>{''.join(tagged)}</tr>\n"

    heading, body = row(table.rows[0], "th"), "".join(row(cells, "td") for cells in table.rows[1:])
    return f'<h2>{table.title}</h2>\n<div class="wide"><table>\n<thead>{heading}</thead>\n{body}</table></div>'


def _text(text: str) -> str:
    return escape(printable(text))
