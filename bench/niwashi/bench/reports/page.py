"""The report: one HTML page that needs no other file and runs no script."""

from base64 import b64encode
from collections.abc import Mapping
from html import escape
from importlib.resources import files
from string import Template

from niwashi.bench.config import Terms
from niwashi.bench.reports import summary
from niwashi.bench.reports.data import software
from niwashi.bench.reports.summary import TextTable
from niwashi.bench.results import Results
from niwashi.engine.reading.quantities import format_duration
from niwashi.engine.reading.words import printable


def to_html(results: Results) -> str:
    # Matplotlib takes a second to import, and most runs draw nothing.
    from niwashi.bench.reports.plots import draw_plots

    players = [[each.label, each.player, each.version] for each in results.players]
    sections = [
        table(summary.standings(results)),
        *map(paragraph, summary.notes(results)),
        *(picture(title, svg) for title, svg in draw_plots(results).items()),
        *([table(summary.pairings(results))] if results.pairings else []),
        table(TextTable("Players", [["name", "player", "version"], *players], "<<<")),
        table(terms_table(results.terms, {"games asked": results.games_asked})),
    ]
    return document(summary.headline(results), sections)


def document(title: str, sections: list[str]) -> str:
    page = Template(files("niwashi.bench.reports").joinpath("page.html").read_text(encoding="utf-8"))
    return page.substitute(title=_text(title), sections="\n".join(sections))


def terms_table(terms: Terms, others: Mapping[str, object]) -> TextTable:
    settings = {
        "game": terms.game,
        "seats": terms.seats,
        **others,
        "seed": terms.seed,
        "time": format_duration(terms.time),
        "grace": format_duration(terms.grace),
        **terms.options,
        **({} if terms.decks is None else {"decks": "your own; their text is in the JSON results"}),
        **software(),
    }
    rows = [[name, str(value)] for name, value in settings.items()]
    return TextTable("To reproduce this run", [["setting", "value"], *rows], "<<")


def table(content: TextTable) -> str:
    def row(cells: list[str], tag: str) -> str:
        kinds = ("number" if side == ">" else "text" for side in content.align)
        tagged = (f'<{tag} class="{kind}">{_text(cell)}</{tag}>' for kind, cell in zip(kinds, cells, strict=True))
        return f"<tr>{''.join(tagged)}</tr>\n"

    heading, body = row(content.rows[0], "th"), "".join(row(cells, "td") for cells in content.rows[1:])
    return f'<h2>{content.title}</h2>\n<div class="wide"><table>\n<thead>{heading}</thead>\n{body}</table></div>'


def paragraph(text: str) -> str:
    return f"<p>{_text(text)}</p>"


def picture(title: str, svg: str) -> str:
    source = f"data:image/svg+xml;base64,{b64encode(svg.encode()).decode()}"
    return f'<h2>{title}</h2>\n<img alt="Plot: {title}" src="{source}">'


def _text(text: str) -> str:
    return escape(printable(text))
