"""A snapshot's turn, as far as it can be checked without the table."""

from niwashi.engine.takenoko import pieces
from niwashi.engine.takenoko.model import Turn
from niwashi.engine.takenoko.names import PHASE_NAMES, WEATHER_NAMES
from niwashi.engine.takenoko.restore.snapshot import TurnFields

# The weathers that a phase allows. The first is implied.
_WEATHERS = {
    "raining": (pieces.RAIN,),
    "storming": (pieces.STORM,),
    "taking_chip": (pieces.CLOUDS,),
    "choosing_weather": (pieces.CHOICE, pieces.CLOUDS),
    "awaiting_weather": (pieces.NO_WEATHER,),
    "finished": (pieces.NO_WEATHER,),
}
_SETTLED_WEATHERS = (pieces.NO_WEATHER, pieces.SUN, pieces.RAIN, pieces.WIND, pieces.STORM, pieces.CLOUDS)
_ACTION_UNDER_WAY = {"placing": pieces.PLOTS, "awaiting_tiles": pieces.PLOTS, "awaiting_card": pieces.DRAW}


def read_turn(fields: TurnFields, players: int) -> Turn | None:
    """None if it is faulty. The round is 0 during the deal, and also if it is left to be worked out."""
    if not fields.at().is_read:
        return None
    earlier_faults = len(fields.at().faults)
    if fields.seat > players:
        fields.blame("seat", f"there is no seat {fields.seat} in a game for {players}")
    implied = "placing" if fields.drawn else "acting"
    phase = implied if fields.phase is None else PHASE_NAMES[fields.phase]
    if fields.drawn and phase != "placing":
        fields.blame("drawn", f'drawn plots belong to the phase "placing", not "{phase}"', "Put the plots back")
    if phase != "awaiting_card" and fields.deck is not None:
        fields.blame("deck", f'a deck belongs to the phase "awaiting_card", not "{phase}"', "Leave the deck out")
    deck = fields.required("deck") if phase == "awaiting_card" else 0
    turn = Turn(fields.round, fields.seat - 1, phase, _read_weather(fields, phase), fields.actions, deck)
    under_way = _ACTION_UNDER_WAY.get(phase)
    if under_way is not None and under_way not in turn.actions and not is_deal(turn):
        turn = turn._replace(actions=(*turn.actions, under_way))
    _check_actions(fields, turn)
    return turn if len(fields.at().faults) == earlier_faults else None


def is_deal(turn: Turn) -> bool:
    return turn.phase == "awaiting_card" and not turn.round and not turn.actions and turn.weather == pieces.NO_WEATHER


def _read_weather(fields: TurnFields, phase: str) -> int:
    allowed = _WEATHERS.get(phase, _SETTLED_WEATHERS)
    weather = allowed[0] if fields.weather is None else fields.weather
    if weather == pieces.CHOICE and phase not in _WEATHERS:
        fields.blame("weather", 'give the weather that was chosen, or the phase "choosing_weather"')
    elif weather not in allowed:
        fields.blame("weather", f'the weather can\'t be {WEATHER_NAMES[weather]} in the phase "{phase}"')
    return weather


def _check_actions(fields: TurnFields, turn: Turn) -> None:
    if turn.actions and turn.phase in _WEATHERS:
        fields.blame("actions", f'no action has been taken in the phase "{turn.phase}"', "Take back the actions")
    if len(turn.actions) > 2 + (turn.weather == pieces.SUN):
        fields.blame("actions", "a turn has two actions, or three in the sun, counting any that is under way")
    if len(set(turn.actions)) < len(turn.actions) and turn.weather != pieces.WIND:
        fields.blame("actions", "only the wind allows the same action twice")
