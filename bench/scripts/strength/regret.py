"""What each player's moves give away, against long searches of the same positions.

It ranks the search's settings in seconds, where a match would need thousands of games. The long searches share the
net's blind spots, so confirm a winner in the arena.
"""

import json
import math
import random
from argparse import ArgumentParser
from dataclasses import replace
from pathlib import Path
from statistics import fmean, stdev

from niwashi.ai import Weights, best_move
from niwashi.ai.players.names import create_player
from niwashi.ai.registry import find_game_ai
from niwashi.clients.cli.arguments import integer
from niwashi.engine import Dealer, Position

CANDIDATES = 6
SAMPLED_SHARE = 0.25
DECIDED = 0.03


def long_search(position: Position, weights: Weights | None, iterations: int) -> dict[str, float]:
    """The win probabilities of the leading moves, each searched alike. It is empty if there is nothing to choose."""
    parameters = find_game_ai(position.game).parameters
    wide = replace(parameters, breadth=2, narrowest_sweep=4)
    leading = best_move(position, iterations=100, evaluator=weights, _parameters=wide).candidates[:CANDIDATES]
    if len(leading) < 2 or not DECIDED < leading[0].win_probability < 1 - DECIDED:
        return {}
    turns = parameters.turns + parameters.extra_turns // 2
    even = replace(parameters, turns=turns, extra_turns=0, narrowest_sweep=CANDIDATES, breadth=CANDIDATES, solves=False)
    moves = [candidate.move for candidate in leading]
    advice = best_move(position, iterations=iterations * len(moves), only=moves, evaluator=weights, _parameters=even)
    return {str(candidate.move): candidate.win_probability for candidate in advice.candidates}


def judged_game(game: str, seats: int, weights: Weights | None, iterations: int) -> dict[str, object]:
    dealer = Dealer(seed := random.getrandbits(60))
    position, moves, values = Position.start(game, seats).deal(dealer), [], []
    while position.to_move:
        values.append(long_search(position, weights, iterations) if random.random() < SAMPLED_SHARE else {})
        moves.append(str(best_move(position, iterations=16, evaluator=weights).move))
        position = position.play(moves[-1]).deal(dealer)
    return {"game": game, "seats": seats, "seed": seed, "moves": moves, "values": values}


def judged_positions(file: Path) -> list[tuple[Position, dict[str, float]]]:
    positions = []
    for game in map(json.loads, file.read_text().splitlines()):
        position = Position.start(game["game"], game["seats"]).deal(dealer := Dealer(game["seed"]))
        for move, values in zip(game["moves"], game["values"], strict=True):
            if values:
                positions.append((position.view(position.to_move), values))
            position = position.play(move).deal(dealer)
    return positions


def regrets(name: str, positions: list[tuple[Position, dict[str, float]]]) -> list[float]:
    """A move that the long search left out counts as its worst."""
    player = create_player(name)
    moves = [str(player.choose(position, 0.002, seed)) for seed, (position, _) in enumerate(positions)]
    return [
        max(values.values()) - values.get(move, min(values.values()))
        for move, (_, values) in zip(moves, positions, strict=True)
    ]


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path, help="where the long searches are kept")
    parser.add_argument("players", nargs="*", help="each is compared with the first")
    parser.add_argument("--add", type=integer(0), default=0, metavar="GAMES", help="judge this many more games first")
    parser.add_argument("--game", default="takenoko")
    parser.add_argument("--seats", type=integer(2, 4), default=2)
    parser.add_argument("--weights", type=Weights.load)
    parser.add_argument("--iterations", type=integer(1), default=200, help="of a long search, for each move")
    arguments = parser.parse_intermixed_args()
    with arguments.file.open("a") as file:
        for _ in range(arguments.add):
            game = judged_game(arguments.game, arguments.seats, arguments.weights, arguments.iterations)
            print(json.dumps(game), file=file, flush=True)
    positions, first = judged_positions(arguments.file), None
    print(f"{len(positions)} positions; points of win probability given away in 100 decisions")
    for name in arguments.players:
        own = regrets(name, positions)
        first = first or own
        gaps = [mine - theirs for mine, theirs in zip(own, first, strict=True)]
        margin = 1.96 * stdev(gaps) / math.sqrt(len(gaps))
        print(f"{1e4 * fmean(own):6.1f} {1e4 * fmean(gaps):+6.1f} ± {1e4 * margin:.1f}  {name}", flush=True)


if __name__ == "__main__":
    main()
