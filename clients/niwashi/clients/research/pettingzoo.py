"""Every game as a PettingZoo environment, in which the agents take turns."""

import random
from collections.abc import Mapping
from typing import Any

import numpy as np
from gymnasium import spaces
from pettingzoo import AECEnv
from pettingzoo.utils.wrappers import OrderEnforcingWrapper

from niwashi.clients.drawing import draw_text
from niwashi.clients.research.encoding import HIGHEST_COUNT, Tensor, rewards
from niwashi.clients.research.registry import ENCODINGS
from niwashi.engine import Dealer, IllegalMoveError, Move, NiwashiError, Position
from niwashi.engine.reading.words import unknown

__all__ = ["NiwashiEnv", "env"]

_RENDER_MODES = ["ansi", "human"]


class NiwashiEnv(AECEnv):  # type: ignore[misc]
    """Agent `player_0` has seat 1. The game's dealer plays chance, so a seed fixes the decks and the dice."""

    position: Position
    """The whole game, secrets included: for logging and for building opponents, and no input for an agent."""

    def __init__(
        self,
        game: str,
        players: int = 2,
        options: Mapping[str, object] | None = None,
        decks: str | None = None,
        render_mode: str | None = None,
    ) -> None:
        super().__init__()
        if render_mode is not None and render_mode not in _RENDER_MODES:
            raise NiwashiError(unknown("render mode", render_mode, _RENDER_MODES))
        self.position = self._opening = Position.start(game, players, options, decks)
        self._encoding = ENCODINGS[game](players)
        self._seeds = random.Random()
        self.metadata = {"name": f"niwashi_{game}_v0", "render_modes": _RENDER_MODES, "is_parallelizable": False}
        self.render_mode = render_mode
        self.possible_agents = [f"player_{index}" for index in range(players)]
        self.action_spaces = {agent: spaces.Discrete(self._encoding.action_count) for agent in self.possible_agents}
        counts = spaces.Box(0, HIGHEST_COUNT, (self._encoding.observation_size,), np.float32)
        mask = spaces.Box(0, 1, (self._encoding.action_count,), np.int8)
        self.observation_spaces = dict.fromkeys(self.possible_agents, spaces.Dict(observation=counts, action_mask=mask))
        self.state_space = spaces.Box(0, HIGHEST_COUNT, (players * self._encoding.observation_size,), np.float32)

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """Deal a new game. A seed also fixes the games of the resets that follow without one."""
        if seed is not None:
            self._seeds.seed(int(seed))
        self._dealer = Dealer(self._seeds.getrandbits(256))
        self.agents = list(self.possible_agents)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self._go_to(self._opening)

    def step(self, action: int | None) -> None:
        """Play an action. One that the mask rules out raises IllegalMoveError, and changes nothing."""
        if self.position.is_over:
            self._was_dead_step(action)
            return
        move = None if action is None else self._legal_moves.get(int(action))
        if move is None:
            raise IllegalMoveError(f"action {action} isn't legal for {self.agent_selection}: see its action_mask")
        self._go_to(self.position.play(move))
        if self.render_mode == "human":
            self.render()

    def observe(self, agent: str) -> dict[str, Any]:
        seat = self.possible_agents.index(agent) + 1
        mask = np.zeros(self._encoding.action_count, np.int8)
        if seat == self.position.to_move:
            mask[list(self._legal_moves)] = 1
        return {"observation": self._encoding.observe(self.position, seat), "action_mask": mask}

    def state(self) -> Tensor:
        """Every seat's observation, end to end from seat 1, and so every hand: for a critic, and not for an agent."""
        seats = range(1, self.position.players + 1)
        return np.concatenate([self._encoding.observe(self.position, seat) for seat in seats])

    def legal_moves(self) -> dict[int, Move]:
        """The move that each legal action stands for."""
        return dict(self._legal_moves)

    def split(self, observation: Tensor) -> dict[str, Tensor]:
        """The parts of a flat observation by name, in their shapes."""
        return self._encoding.split(observation)

    def render(self) -> str | None:
        """The table as the seat to move sees it."""
        if self.render_mode is None:
            return None
        text = draw_text(self.position, self.position.to_move)
        if self.render_mode == "ansi":
            return text
        print(text)
        return None

    def close(self) -> None:
        """There is nothing to release."""

    def _go_to(self, position: Position) -> None:
        self.position = position.deal(self._dealer)
        self._legal_moves = self._encoding.legal_actions(self.position)
        self.agent_selection = self.agents[(self.position.to_move or 1) - 1]
        self.terminations = dict.fromkeys(self.agents, self.position.is_over)
        self.rewards = dict(zip(self.agents, rewards(self.position), strict=True))
        self._accumulate_rewards()


def env(
    game: str,
    players: int = 2,
    options: Mapping[str, object] | None = None,
    decks: str | None = None,
    render_mode: str | None = None,
) -> AECEnv:
    """A `NiwashiEnv` that refuses to be used before `reset`. `decks` is the text of a deck file."""
    return OrderEnforcingWrapper(NiwashiEnv(game, players, options, decks, render_mode))
