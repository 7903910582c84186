"""A Takenoko snapshot as arrays of counts."""

from collections.abc import Iterable, Sequence

from niwashi.clients.research.encoding import Tensor, starting_at
from niwashi.clients.research.takenoko.vocabulary import (
    ACTIONS,
    CARDS,
    CHIPS,
    COLOURS,
    DECKS,
    GRID,
    PHASES,
    REACH,
    SIDE_STEPS,
    TILES,
    WEATHERS,
)
from niwashi.engine.game import Json

_PLANES = ("pond", *COLOURS, *CHIPS, "height", "irrigated", "gardener", "panda", *SIDE_STEPS)
_PLANE_OF = {meaning: plane for plane, meaning in enumerate(_PLANES)}


def observation_shapes(players: int) -> dict[str, tuple[int, ...]]:
    return {
        "board": (len(_PLANES), GRID, GRID),
        "hand": (len(CARDS),),
        "drawn": (len(TILES),),
        "returned": (len(TILES),),
        "hidden": (players, len(DECKS)),
        "claimed": (players, len(CARDS)),
        "eaten": (players, len(COLOURS)),
        "chips": (players, len(CHIPS)),
        "channels": (players,),
        "scores": (players,),
        "emperor": (players,),
        "turn": (players,),
        "phase": (len(PHASES),),
        "weather": (len(WEATHERS),),
        "actions": (len(ACTIONS),),
        "round": (1,),
        "supply": (2 + len(CHIPS) + len(DECKS),),
    }


def write_observation(snapshot: Json, seat: int, parts: dict[str, Tensor]) -> None:
    _write_board(snapshot, parts["board"])
    _write_players(snapshot, seat, parts)
    _write_turn(snapshot["turn"], parts)
    _count(snapshot["players"][seat - 1]["hand"], CARDS, parts["hand"])
    _count((_tile_name(tile) for group in snapshot["returned"] for tile in group["tiles"]), TILES, parts["returned"])
    supply = snapshot["supply"]
    parts["supply"][:] = [
        supply["plots"],
        supply["channels"],
        *(supply["chips"][chip] for chip in CHIPS),
        *(supply["cards"][deck] for deck in DECKS),
    ]


def _write_board(snapshot: Json, board: Tensor) -> None:
    def put(meaning: Sequence[object], cell: Json, value: int = 1) -> None:
        board[_PLANE_OF[meaning], cell["r"] + REACH, cell["q"] + REACH] = value

    put("pond", {"q": 0, "r": 0})
    put("gardener", snapshot["gardener"])
    put("panda", snapshot["panda"])
    for plot in snapshot["plots"]:
        put(plot["colour"], plot["cell"])
        put("height", plot["cell"], plot["height"])
        put("irrigated", plot["cell"], plot["irrigated"])
        if plot["improvement"] in CHIPS:
            put(plot["improvement"], plot["cell"])
    for side in snapshot["channels"]:
        first, second = side["first"], side["second"]
        put((second["q"] - first["q"], second["r"] - first["r"]), first)


def _write_players(snapshot: Json, seat: int, parts: dict[str, Tensor]) -> None:
    for place, player in enumerate(starting_at(seat, snapshot["players"])):
        _count(player["claimed"], CARDS, parts["claimed"][place])
        parts["hidden"][place] = [player["hidden"][deck] for deck in DECKS]
        parts["eaten"][place] = [player["eaten"][colour] for colour in COLOURS]
        parts["chips"][place] = [player["chips"][chip] for chip in CHIPS]
        parts["channels"][place] = player["channels"]
        parts["scores"][place] = player["score"]
        parts["emperor"][place] = player["seat"] == snapshot["emperor"]
        parts["turn"][place] = player["seat"] == snapshot["turn"]["seat"]


def _write_turn(turn: Json, parts: dict[str, Tensor]) -> None:
    _count([turn["phase"]], PHASES, parts["phase"])
    _count([turn.get("weather")], WEATHERS, parts["weather"])
    _count(turn["actions"], ACTIONS, parts["actions"])
    _count(map(_tile_name, turn["drawn"]), TILES, parts["drawn"])
    parts["round"][0] = turn["round"]


def _tile_name(tile: Json) -> str | None:
    return None if tile.get("unseen") else f"{tile['colour']}+{tile['improvement']}".removesuffix("+plain")


def _count(words: Iterable[str | None], vocabulary: Sequence[str], counts: Tensor) -> None:
    for word in words:
        if word in vocabulary:
            counts[vocabulary.index(word)] += 1
