"""A snapshot as the lines of a set-up, short enough to paste into a chat."""

from niwashi.engine.game import Json
from niwashi.engine.reading.setup_lines import NOTHING, with_counts
from niwashi.engine.reading.words import counted
from niwashi.engine.takenoko.model import POND, Cell
from niwashi.engine.takenoko.names import UNSEEN
from niwashi.engine.takenoko.setup_reader import COMPASS, SHORT_CARD_NAMES, UNSEEN_CARDS

_DIRECTIONS = {step: name for name, step in COMPASS.items()}


def write_setup(snapshot: Json) -> dict[str, str]:
    pawns = {pawn: Cell(**snapshot[pawn]) for pawn in ("gardener", "panda")}
    lines = {
        "turn": _turn(snapshot["turn"]),
        "drawn": " ".join(map(_tile, snapshot["turn"]["drawn"])),
        "garden": _garden(snapshot["plots"], snapshot["channels"]),
        **{pawn: str(cell) for pawn, cell in pawns.items() if cell != POND},
    }
    for player in snapshot["players"]:
        lines |= {f"{key}-{player['seat']}": value for key, value in _player(player).items()}
    return lines | {"returned": " ".join(map(_returned, snapshot["returned"]))}


def _turn(turn: Json) -> str:
    phase = "" if turn["phase"] in ("acting", "placing") else f"{turn['phase']} {turn.get('deck', '')}".strip()
    round_ = f"round {turn['round']}" if turn["round"] else ""
    parts = f"seat {turn['seat']}", round_, turn.get("weather"), " ".join(turn["actions"]), phase.replace("_", "-")
    return ", ".join(filter(None, parts))


def _garden(plots: list[Json], channels: list[Json]) -> str:
    words = {Cell(**plot["cell"]): _plot(plot) for plot in plots} | {POND: "pond"}
    for first, second in sorted((Cell(**side["first"]), Cell(**side["second"])) for side in channels):
        words[first] += f":{_DIRECTIONS[second.q - first.q, second.r - first.r]}"
    rows = []
    for r in sorted({cell.r for cell in words}):
        columns = [cell.q for cell in words if cell.r == r]
        row = [words.get(Cell(q, r), ".") for q in range(min(columns), max(columns) + 1)]
        rows.append(" ".join([str(Cell(min(columns), r)), *row]))
    return " / ".join(rows) if plots else ""


def _plot(plot: Json) -> str:
    improvement = "" if plot["improvement"] == "plain" else ("^" if plot.get("chip") else "+") + plot["improvement"][0]
    return f"{plot['colour'][0]}{plot.get('height') or ''}{improvement}"


def _tile(tile: Json) -> str:
    return UNSEEN if tile.get("unseen") else _plot(tile)


def _player(player: Json) -> dict[str, str]:
    hand, claimed = ([SHORT_CARD_NAMES[card] for card in player[cards]] for cards in ("hand", "claimed"))
    unseen = [word for word, deck in UNSEEN_CARDS.items() for _ in range(player["hidden"][deck])]
    pieces = [f"{count}{name[0]}" for name, count in (player["eaten"] | player["chips"]).items() if count]
    channels = [counted(player["channels"], "channel")] if player["channels"] else []
    return {
        "hand": with_counts(hand + unseen) or NOTHING,
        "claimed": with_counts(claimed),
        "stock": " ".join(pieces + channels),
    }


def _returned(draw: Json) -> str:
    doubts = [_tile(tile) + UNSEEN for tile in draw.get("candidates", ()) if tile not in draw["tiles"]]
    return " ".join([f"{draw['draw']}/{draw['seat']}", *map(_tile, draw["tiles"]), *doubts])
