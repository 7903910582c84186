"""Digests of how the ladder's players play, which tell when a rating must be measured again."""

import hashlib
from contextlib import closing
from functools import cache
from time import process_time
from typing import NamedTuple

from niwashi.ai import LEVELS, best_move
from niwashi.ai.players.player import Player
from niwashi.bench import Terms
from niwashi.bench.rating.ladder import ANCHOR
from niwashi.bench.rating.mixed import MIXED_KINDS
from niwashi.clients.arena.players import create_player
from niwashi.engine import Dealer, Position, describe_game

TEXTBOOK = "textbook:iterations=100"
BASELINES = (ANCHOR, *MIXED_KINDS, "random", TEXTBOOK)
PLAYERS = (*BASELINES, *(f"level-{level}" for level in LEVELS))
# A slow player is asked about fewer positions.
_STRIDES = {TEXTBOOK: 20, "level-8": 2, "level-9": 5, "level-10": 60}


class Fingerprint(NamedTuple):
    digest: str
    seconds: float
    """Of processor time, for a decision."""


@cache
def fingerprint(game: str, name: str) -> Fingerprint:
    """Of its moves in a game at each number of seats. A level's visit counts show even a small change to its search."""
    stride = _STRIDES.get(name, 1)
    # From the end, where the solver plays.
    views = [view for each in sample_games(game).values() for view in each[:: -min(stride, len(each) // 2)]]
    with closing(create_player(name, Terms(game))) as player:
        start = process_time()
        answers = "".join(_answer(name, player, view, number) for number, view in enumerate(views))
    return Fingerprint(hashlib.sha256(answers.encode()).hexdigest()[:12], (process_time() - start) / len(views))


def _answer(name: str, player: Player, view: Position, number: int) -> str:
    seed = int.from_bytes(hashlib.sha256(b"%d" % number).digest()[:7])
    if name in BASELINES:
        return str(player.choose(view, 1, seed))
    advice = best_move(view, level=int(name.removeprefix("level-")), seed=seed)
    return f"{advice.move} {[each.visits for each in advice.candidates]}"


@cache
def sample_games(game: str) -> dict[int, list[Position]]:
    """By number of seats: the views at the decisions of a game of the anchor against itself."""
    anchor, games = create_player(ANCHOR, Terms(game)), {}
    for seats in describe_game(game).player_counts:
        dealer, views = Dealer(seats), []
        position = Position.start(game, seats).deal(dealer)
        while not position.is_over:
            view = position.view(position.to_move)
            if len(view.legal_moves()) > 1:
                views.append(view)
            position = position.play(anchor.choose(view, 1, len(views))).deal(dealer)
        games[seats] = views
    return games
