"""The parts of a snapshot in words, as both drawings show them."""

from niwashi.clients.drawing.scene import Scene
from niwashi.engine.game import Json
from niwashi.engine.reading.words import counted

POND = {"q": 0, "r": 0}

_PHASES = {
    "placing": "a plot to place",
    "raining": "the rain to answer",
    "storming": "the storm to answer",
    "taking_chip": "a chip to take",
    "choosing_weather": "the weather to choose",
    "awaiting_card": "a {deck} card for seat {seat}",
    "awaiting_tiles": "plots for seat {seat}",
    "awaiting_weather": "the weather for seat {seat}",
}


def cell_name(cell: Json) -> str:
    return f"{cell['q']},{cell['r']}"


def tile_name(tile: Json) -> str:
    if tile.get("unseen"):
        return "?"
    return str(tile["colour"]) if tile["improvement"] == "plain" else f"{tile['colour']}+{tile['improvement']}"


def counts(numbers: Json) -> str:
    """`2 green, 1 pink`, without the zeros."""
    return ", ".join(f"{count} {name}" for name, count in numbers.items() if count)


def round_caption(table: Json) -> str:
    turn = table["turn"]
    name = f"Round {turn['round']}" if turn["round"] else "The deal"
    return f"{name}, {turn['weather']}" if "weather" in turn else name


def turn_caption(scene: Scene) -> str:
    turn = scene.table["turn"]
    if scene.is_over:
        return "The game is over."
    done = f"Done: {', '.join(turn['actions'])}. " if turn["actions"] else ""
    if turn["phase"] == "acting":
        return f"{done}{counted(turn['actions_left'], 'action') if turn['actions_left'] else 'No action'} left."
    return f"{done}Next: {_PHASES[turn['phase']].format_map(turn)}."


def claims_caption(table: Json, player: Json) -> str:
    if table["emperor"] == player["seat"]:
        return f"{counted(len(player['claimed']), 'card')} and the Emperor"
    return f"{len(player['claimed'])} of {table['claims_for_emperor']} cards"
