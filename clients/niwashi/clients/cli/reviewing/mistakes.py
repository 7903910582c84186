"""Each player's mistakes by kind of move, over any number of reviews."""

from collections import defaultdict
from dataclasses import asdict, dataclass
from typing import NamedTuple

from niwashi.clients.cli.output import table
from niwashi.engine.game import Json
from niwashi.engine.reading.words import counted, printable
from niwashi.engine.registry import find_game
from niwashi.v1 import review_pb2 as pb


@dataclass
class _Tally:
    decisions: int = 0
    doubtful_moves: int = 0
    bad_moves: int = 0
    very_bad_moves: int = 0
    loss: float = 0
    points_loss: float = 0

    def add(self, judgement: pb.Judgement) -> None:
        self.decisions += 1
        self.doubtful_moves += judgement.mark == pb.MARK_DOUBTFUL
        self.bad_moves += judgement.mark == pb.MARK_BAD
        self.very_bad_moves += judgement.mark == pb.MARK_VERY_BAD
        self.loss += judgement.loss
        self.points_loss += judgement.points_loss

    def lost(self, is_solo: bool) -> float:
        return self.points_loss if is_solo else self.loss


class _Player(NamedTuple):
    name: str
    game: str
    is_solo: bool
    """Alone, losses are in points, which can't be added to those of other games."""


class Mistakes:
    def __init__(self) -> None:
        self._games: defaultdict[_Player, int] = defaultdict(int)
        self._totals: defaultdict[_Player, _Tally] = defaultdict(_Tally)
        self._kinds: defaultdict[_Player, defaultdict[str, _Tally]] = defaultdict(lambda: defaultdict(_Tally))

    def add(self, review: pb.Review) -> None:
        players = {
            seat.seat: _Player(seat.name or f"Seat {seat.seat}", review.game, len(review.seats) == 1)
            for seat in review.seats
            if seat.is_judged
        }
        for player in dict.fromkeys(players.values()):
            self._games[player] += 1
        for step in review.steps:
            if step.HasField("judgement") and step.seat in players:
                self._totals[players[step.seat]].add(step.judgement)
                self._kinds[players[step.seat]][step.judgement.move_kind].add(step.judgement)

    def to_json(self) -> list[Json]:
        return [
            {"name": player.name, "game": player.game, "games": games, **asdict(self._totals[player])}
            | {"kinds": [{"kind": kind, **asdict(tally)} for kind, tally in self._costliest_first(player)]}
            for player, games in self._games.items()
        ]

    def to_text(self) -> str:
        return "\n\n".join(self._table(player) for player in self._games if self._totals[player].decisions)

    def _costliest_first(self, player: _Player) -> list[tuple[str, _Tally]]:
        return sorted(self._kinds[player].items(), key=lambda item: -item[1].lost(player.is_solo))

    def _table(self, player: _Player) -> str:
        form = "z.2f" if player.is_solo else "z.1%"
        rows: list[tuple[object, ...]] = [("move", "decisions", "doubtful", "bad", "very bad", "lost", "each")]
        for kind, tally in [*self._costliest_first(player), ("all", self._totals[player])]:
            lost, marks = tally.lost(player.is_solo), (tally.doubtful_moves, tally.bad_moves, tally.very_bad_moves)
            rows.append((kind, tally.decisions, *marks, format(lost, form), format(lost / tally.decisions, form)))
        games = f"{counted(self._games[player], 'solo game' if player.is_solo else 'game')}"
        title = f"{printable(player.name)}: mistakes by kind of move, in {games} of {find_game(player.game).title}"
        return f"{title}\n{table(rows, '<>>>>>>')}"
