"""Every game as an OpenSpiel game. Importing this module registers `niwashi_takenoko` and `niwashi_gardens`."""

import json
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, ClassVar, Self, cast

import numpy as np
import pyspiel

from niwashi.clients.research.encoding import HIGHEST_SOLO_REWARD, Encoding, rewards
from niwashi.clients.research.registry import ENCODINGS
from niwashi.engine import GameInfo, IllegalMoveError, Move, NiwashiError, Position, list_games

__all__ = ["NiwashiGame", "NiwashiState"]

_SEEDS = 2**53


class NiwashiGame(pyspiel.Game):  # type: ignore[misc]
    """Its parameters are `players`, the table options with `_` for `-`, and `decks`, the path of a deck file."""

    info: ClassVar[GameInfo]

    def __init__(self, params: Mapping[str, Any] | None = None) -> None:
        params = {**_default_parameters(self.info), **(params or {})}
        decks = Path(params["decks"]).read_bytes() if params.get("decks") else None
        players = params["players"]
        options = {option.name: str(params[_spelt(option.name)]).replace("_", "-") for option in self.info.options}
        self._opening = Position.start(self.info.name, players, options, decks)
        self.encoding = ENCODINGS[self.info.name](players)
        super().__init__(_game_type(self.info, players), _game_info(self.encoding), params)

    def __reduce__(self) -> tuple[Callable[[str], Any], tuple[str]]:
        return _load_game, (str(self),)

    def new_initial_state(self) -> "NiwashiState":
        return self.state_at(self._opening)

    def state_at(self, position: Position) -> "NiwashiState":
        """The state of any position of this game, or of a seat's view of one. Its `history()` starts there."""
        return NiwashiState(self, _Point(position))

    def make_py_observer(self, iig_obs_type: Any = None, params: object = None) -> "_Observer":
        """What one player sees. No other kind of observation is offered."""
        # Where it has no type to give, OpenSpiel passes the parameters alone.
        kind = iig_obs_type or pyspiel.IIGObservationType(perfect_recall=False)
        if params or not kind.public_info or kind.private_info != pyspiel.PrivateInfoType.SINGLE_PLAYER:
            raise NiwashiError("the only observation is that of one player, and it takes no parameters")
        return _Observer(self.encoding, kind.perfect_recall)

    def max_chance_nodes_in_history(self) -> int:
        return 2 * self.encoding.longest_game


@dataclass(frozen=True)
class _Point:
    position: Position
    drawn: tuple[int, ...] = ()
    """The draws so far of a chance event that takes several."""

    def __deepcopy__(self, memo: object) -> Self:
        # OpenSpiel clones a state by deep copy, which an immutable value doesn't need.
        return self


class NiwashiState(pyspiel.State):  # type: ignore[misc]
    """Player 0 has seat 1. Get one from its game."""

    def __init__(self, _game: NiwashiGame, _point: _Point) -> None:
        super().__init__(_game)
        self._point = _point

    @property
    def position(self) -> Position:
        return self._point.position

    def legal_moves(self) -> dict[int, Move]:
        """The move that each legal action stands for."""
        return self._encoding.legal_actions(self.position)

    def current_player(self) -> int:
        if seat := self.position.to_move:
            return seat - 1
        return int(pyspiel.PlayerId.TERMINAL if self.position.is_over else pyspiel.PlayerId.CHANCE)

    def is_terminal(self) -> bool:
        return self.position.is_over

    def returns(self) -> list[float]:
        return rewards(self.position)

    def chance_outcomes(self) -> list[tuple[int, float]]:
        return sorted(self._encoding.draws(self.position, self._point.drawn).items())

    def resample_from_infostate(self, player: int, sampler: Callable[[], float]) -> "NiwashiState":
        """A world that this player can't tell from this one, drawn from its view alone."""
        world = self.position.view(player + 1).sample_world(int(sampler() * _SEEDS))
        return NiwashiState(self.get_game(), _Point(world, self._point.drawn))

    def __str__(self) -> str:
        views = [self.position.snapshot(seat) for seat in range(1, self.position.players + 1)]
        return json.dumps({"views": views, "drawn": list(map(self._encoding.name_of_draw, self._point.drawn))})

    @property
    def _encoding(self) -> Encoding:
        return cast(NiwashiGame, self.get_game()).encoding

    def _legal_actions(self, player: int) -> list[int]:
        return sorted(self.legal_moves())

    def _action_to_string(self, player: int, action: int) -> str:
        if player == pyspiel.PlayerId.CHANCE and action in range(self._encoding.outcome_count):
            return self._encoding.name_of_draw(action)
        return str(self.legal_moves().get(action, f"action {action}"))

    def _apply_action(self, action: int) -> None:
        if self.position.is_chance and action in self._encoding.draws(self.position, self._point.drawn):
            drawn = (*self._point.drawn, int(action))
            outcome = self._encoding.outcome_of(self.position, drawn)
            self._point = _Point(self.position, drawn) if outcome is None else _Point(self.position.play(outcome))
        elif move := self.legal_moves().get(action):
            self._point = _Point(self.position.play(move))
        else:
            raise IllegalMoveError(f"action {action} isn't legal here")


class _Observer:
    """An observation is the player's snapshot. An information state adds its seat, or as text is a Zobrist key."""

    def __init__(self, encoding: Encoding, is_information_state: bool) -> None:
        self._encoding = encoding
        self._is_information_state = is_information_state
        size = encoding.observation_size
        self.tensor = np.zeros(size + is_information_state * encoding.players, np.float32)
        self.dict = encoding.split(self.tensor[:size]) | (
            {"player": self.tensor[size:]} if is_information_state else {}
        )

    def set_from(self, state: NiwashiState, player: int) -> None:
        self.tensor[: self._encoding.observation_size] = self._encoding.observe(state.position, player + 1)
        if self._is_information_state:
            self.dict["player"][:] = np.eye(self._encoding.players)[player]

    def string_from(self, state: NiwashiState, player: int) -> str:
        if self._is_information_state:
            return f"{state.position.information_key(player + 1):016x}"
        return json.dumps(state.position.snapshot(player + 1))


def _load_game(name: str) -> Any:
    """Unpickling a game imports this module, which registers it."""
    return pyspiel.load_game(name)


def _spelt(word: str) -> str:
    """OpenSpiel would take "6-2-2-1" in a game's name for a malformed number."""
    return word.replace("-", "_")


def _default_parameters(info: GameInfo) -> dict[str, object]:
    # OpenSpiel reads "max_rounds=20" in a game's name as an integer, and wants the default to have that type.
    defaults = {
        _spelt(option.name): int(option.default) if option.default.isdecimal() else _spelt(option.default)
        for option in info.options
    }
    return {"players": 2, **defaults, **({"decks": ""} if info.takes_decks else {})}


def _game_type(info: GameInfo, players: int) -> Any:
    kinds = pyspiel.GameType
    return pyspiel.GameType(
        short_name=f"niwashi_{info.name}",
        long_name=f"Niwashi: {info.title}",
        dynamics=kinds.Dynamics.SEQUENTIAL,
        chance_mode=kinds.ChanceMode.EXPLICIT_STOCHASTIC,
        # Also where only the order of the decks is secret: OpenSpiel's ISMCTS takes no other kind of game.
        information=kinds.Information.IMPERFECT_INFORMATION,
        utility=kinds.Utility.GENERAL_SUM if players == 1 else kinds.Utility.CONSTANT_SUM,
        reward_model=kinds.RewardModel.TERMINAL,
        max_num_players=max(info.player_counts),
        min_num_players=min(info.player_counts),
        provides_information_state_string=True,
        provides_information_state_tensor=True,
        provides_observation_string=True,
        provides_observation_tensor=True,
        parameter_specification=_default_parameters(info),
    )


def _game_info(encoding: Encoding) -> Any:
    is_solo = encoding.players == 1
    return pyspiel.GameInfo(
        num_distinct_actions=encoding.action_count,
        max_chance_outcomes=encoding.outcome_count,
        num_players=encoding.players,
        min_utility=0.0,
        max_utility=HIGHEST_SOLO_REWARD if is_solo else 1.0,
        utility_sum=None if is_solo else 1.0,
        max_game_length=encoding.longest_game,
    )


def _register(info: GameInfo) -> None:
    game_class = type(f"{info.name.title()}Game", (NiwashiGame,), {"info": info, "__module__": __name__})
    pyspiel.register_game(_game_type(info, players=2), game_class)


for _info in list_games():
    _register(_info)
