"""A set-up's lines as a snapshot. A misspelt name is passed on as it is, for the snapshot's checks to refuse."""

import re
from collections import Counter
from typing import Any

from niwashi.engine.errors import NotationError
from niwashi.engine.game import Json
from niwashi.engine.reading.setup_lines import SetupLines, counted_words
from niwashi.engine.reading.words import quoted, unknown
from niwashi.engine.takenoko import names
from niwashi.engine.takenoko.pieces import FULL_HEIGHT


def _short_name(card: str) -> str:
    """A gardener card is written like the plot that it asks for."""
    deck, colour, *goal = card.split("-")
    if not goal:
        return f"{deck}-{colour[0]}" if colour in names.COLOUR_NAMES else card
    if goal[0] in names.COLOUR_NAMES:
        return f"{colour[0]}{goal[0][0]}-rhombus"
    if goal[0] in names.IMPROVEMENT_NAMES:
        return f"{colour[0]}{FULL_HEIGHT}" + (f"+{goal[0][0]}" if goal[0] in names.CHIP_NAMES else "")
    return f"{colour[0]}-{goal[0]}"


COMPASS = {"ne": (1, -1), "e": (1, 0), "se": (0, 1), "sw": (-1, 1), "w": (-1, 0), "nw": (0, -1)}
SHORT_CARD_NAMES = {name: _short_name(name) for name in names.CARD_NAMES}
UNSEEN_CARDS = {f"{deck}-{names.UNSEEN}": deck for deck in names.DECK_NAMES}

_CARDS = {
    spelling: name
    for name, short in SHORT_CARD_NAMES.items()
    for spelling in (short, name.removeprefix("plot-").removeprefix("gardener-"), name)
}
_INITIALS = {name[0]: name for name in (*names.COLOUR_NAMES, *names.CHIP_NAMES)}
_PHASES = {name.replace("_", "-"): name for name in names.PHASE_NAMES}
_TURN_WORDS = ("seat", "round", *names.WEATHER_NAMES, *names.ACTION_NAMES, *_PHASES)
_POND = {"q": 0, "r": 0}
_CELL = re.compile(r"(-?[0-9]{1,9}),(-?[0-9]{1,9})")
_PLOT = re.compile(r"(?P<colour>[a-z]+)(?P<height>[0-9]*)(?:(?P<mark>[+^])(?P<improvement>[a-z]+)(?P<late>[0-9]*))?")
_GLUED_COUNT = re.compile(r"(?<![^ ])([0-9]+)(?=[a-wyz])")
_DRAW = re.compile(r"([0-9]{1,9})/([0-9]{1,9})")


def setup_keys(players: int) -> tuple[str, ...]:
    of_seats = (f"{key}-{seat}" for seat in range(1, players + 1) for key in ("hand", "claimed", "stock"))
    return "turn", "drawn", "garden", "gardener", "panda", "returned", *of_seats


def parse_setup(lines: SetupLines) -> Json:
    options = {name.replace("-", "_"): value for name, value in lines.options.items()}
    return {
        "options": options | {"mirror": options.get("mirror") == "yes"},
        "players": [_player(lines, seat) for seat in range(1, lines.players + 1)],
        "turn": _turn(lines),
        **_garden(lines),
        "gardener": _pawn(lines, "gardener"),
        "panda": _pawn(lines, "panda"),
        "returned": _returned(lines),
    }


def _garden(lines: SetupLines) -> Json:
    """A cell says where the next plot lies. Each further plot lies east of the one before."""
    plots: list[Any] = []
    channels: list[Any] = []
    cell = None
    for word in lines.words("garden", "plots", "channels", has_cells=True):
        if start := _cell(word):
            cell = start
            continue
        if word == "pond":
            if cell not in (None, _POND):
                lines.append(plots, "plots", word, NotationError(f"the pond is on 0,0, but this is {_text(cell)}"))
            cell = _POND
        elif cell is None:
            lines.append(plots, "plots", word, NotationError('a row of plots starts with its cell, like "1,-1 g2 y1"'))
        elif word != ".":
            name, *sides = word.split(":")
            plot = _plot(name)
            lines.append(plots, "plots", word, {"cell": cell} | (plot if isinstance(plot, dict) else {"colour": plot}))
            for channel in (_channel(cell, side) for side in sides):
                # It may be written on both of its plots.
                if isinstance(channel, NotationError) or _turned(channel) not in channels:
                    lines.append(channels, "channels", word, channel)
        cell = cell and _neighbour(cell, "e")
    return {"plots": plots, "channels": channels}


def _channel(cell: Json, side: str) -> Json | NotationError:
    if side not in COMPASS:
        return NotationError(unknown("side", side, COMPASS))
    return {"first": cell, "second": _neighbour(cell, side)}


def _turned(channel: Json) -> Json:
    return {"first": channel["second"], "second": channel["first"]}


def _neighbour(cell: Json, side: str) -> Json:
    return {"q": cell["q"] + COMPASS[side][0], "r": cell["r"] + COMPASS[side][1]}


def _plot(word: str) -> Json | NotationError:
    found = _PLOT.fullmatch(word)
    if not found or (found["height"] and found["late"]):
        return NotationError(f'{quoted(word)} is no plot; a plot is written like "g2", "green2+watershed" or "g2^w"')
    colour, improvement = (_INITIALS.get(part, part) for part in (found["colour"], found["improvement"]))
    if improvement in names.COLOUR_NAMES:
        colour, improvement = improvement, colour
    height = found["height"] or found["late"] or 0
    return {"colour": colour, "improvement": improvement, "chip": found["mark"] == "^", "height": height}


def _tile(word: str) -> Json | NotationError:
    if word == names.UNSEEN:
        return {"unseen": True}
    plot = _plot(word)
    if isinstance(plot, NotationError) or plot["chip"] or plot["height"]:
        return NotationError(f'{quoted(word)} is no plot of the pile; that is written like "g" or "green+watershed"')
    return {"colour": plot["colour"], "improvement": plot["improvement"]}


def _pawn(lines: SetupLines, pawn: str) -> Json | NotationError | None:
    match lines.words(pawn, pawn, has_cells=True):
        case [] | ["pond"]:
            return None
        case [word] if cell := _cell(word):
            return cell
    return NotationError(f'the {pawn} stands on one cell, like "1,-1"')


def _player(lines: SetupLines, seat: int) -> Json:
    at = f"players[{seat - 1}]"
    held = lines.words(f"hand-{seat}", f"{at}.hand", f"{at}.hidden")
    is_unknown = f"hand-{seat}" not in lines or held == [names.UNSEEN]
    hand, hidden = _cards([] if is_unknown else held, may_be_unseen=True)
    claimed, _ = _cards(lines.words(f"claimed-{seat}", f"{at}.claimed"), may_be_unseen=False)
    stock = _stock(lines.words(f"stock-{seat}", f"{at}.eaten", f"{at}.chips", f"{at}.channels"))
    return {"hand": hand, "hidden": None if is_unknown else dict(hidden), "claimed": claimed, **stock}


def _cards(words: list[str], may_be_unseen: bool) -> tuple[list[Any], Counter[str]]:
    cards: list[Any] = []
    unseen: Counter[str] = Counter()
    for count, word in counted_words(words):
        if isinstance(word, NotationError):
            cards.append(word)
        elif word in _CARDS:
            cards += [_CARDS[word]] * count
        elif may_be_unseen and word in UNSEEN_CARDS:
            unseen[UNSEEN_CARDS[word]] += count
        elif names.UNSEEN in word:
            cause = 'its back shows its deck, so write it like "panda-?"' if may_be_unseen else "a claim is public"
            cards.append(NotationError(f"{quoted(word)} is no card: {cause}"))
        else:
            cards.append(NotationError(unknown("card", word, _CARDS)))
    return cards, unseen


def _stock(words: list[str]) -> Json:
    counts: Counter[str] = Counter()
    known = (*names.COLOUR_NAMES, *names.CHIP_NAMES, "channel")
    mistakes = []
    for count, word in counted_words(_GLUED_COUNT.sub(r"\1 ", " ".join(words)).split()):
        if isinstance(word, str) and (piece := _INITIALS.get(word, word.removesuffix("s"))) in known:
            counts[piece] += count
        else:
            mistakes.append(unknown("piece", word, known) if isinstance(word, str) else str(word))
    return {
        "eaten": {name: counts[name] for name in names.COLOUR_NAMES},
        "chips": {name: counts[name] for name in names.CHIP_NAMES},
        "channels": NotationError("; ".join(mistakes[:3])) if mistakes else counts["channel"],
    }


def _turn(lines: SetupLines) -> Json | NotationError:
    words = iter(lines.words("turn", "turn"))
    if "turn" not in lines:
        return NotationError('a set-up needs a line such as "turn: seat 1, sun"')
    turn: Json = {"actions": [], "drawn": []}
    for word in lines.words("drawn", "turn.drawn"):
        lines.append(turn["drawn"], "turn.drawn", word, _tile(word))
    for word in words:
        if word in ("seat", "round"):
            name, value = word, next(words, "")
        elif word.rstrip(".:").isdecimal():
            name, value = "seat", word
        elif word in names.WEATHER_NAMES:
            name, value = "weather", word
        elif word.replace("_", "-") in _PHASES:
            name, value = "phase", word
        else:
            is_action = word in names.ACTION_NAMES
            turn["actions"].append(word if is_action else NotationError(unknown("word", word, _TURN_WORDS)))
            continue
        turn[name] = NotationError(f"the turn has one {name}") if name in turn else value.rstrip(".:")
        if word.replace("_", "-") == "awaiting-card":
            turn["deck"] = next(words, None)
    return turn | ({"round": None} if turn.get("round") == names.UNSEEN else {})


def _returned(lines: SetupLines) -> list[Any]:
    """`12/1` is the game's twelfth draw, by seat 1. Its plots follow, and last any that the seat can't rule out."""
    draws: list[Any] = []
    for word in lines.words("returned", "returned"):
        if found := _DRAW.fullmatch(word):
            lines.append(draws, "returned", word, {"draw": found[1], "seat": found[2], "tiles": []})
        elif not draws or isinstance(draws[-1], NotationError):
            draws.append(NotationError('returned plots follow their draw and seat, like "12/1 g y+w"'))
        elif word.endswith(names.UNSEEN) and word != names.UNSEEN:
            draws[-1]["candidates"] = [*draws[-1]["tiles"], _tile(word[:-1])]
        else:
            draws[-1]["tiles"].append(_tile(word))
    return draws


def _cell(word: str) -> Json | None:
    found = _CELL.fullmatch(word)
    return {"q": int(found[1]), "r": int(found[2])} if found else None


def _text(cell: Any) -> str:
    return f"{cell['q']},{cell['r']}"
