"""Finding a bot's rating: round after round against the players nearest to it, until that is precise enough."""

import math
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from time import perf_counter

from niwashi.bench.arena import no_result
from niwashi.bench.config import Entrant, PlayerFactory, Terms
from niwashi.bench.play.jobs import GameResult
from niwashi.bench.play.schedule import Meeting
from niwashi.bench.rating.challenger import open_challenger
from niwashi.bench.rating.ladder import ANCHOR, Ladder, Location
from niwashi.bench.rating.result import LostGame, Rating, RatingProgress
from niwashi.bench.results import Pairing, Timing
from niwashi.bench.stats.intervals import Interval, Sample, elo_interval, score_interval
from niwashi.bench.stats.tally import win_shares
from niwashi.bench.workers.executors import Workers

DEFAULT_MAX_GAMES = 20_000
MAX_LOST_GAMES = 200
_FIRST_ROUND_GAMES = 12
_ROUND_SHARE = 0.1
_NEAREST_OPPONENTS = 4
_FEWEST_GAMES = 36
# Past this share of the precision, the ladder's own doubt would take too many games to make up for.
_MOST_LADDER_SHARE = 0.9


class Search:
    """Decides what to play next from the scores alone, so any number of workers, or a resumed run, plays the same."""

    def __init__(self, ladder: Ladder, games_per_deal: int, precision: float, max_games: int) -> None:
        self._ladder = ladder
        self._games_per_deal = games_per_deal
        self._precision = precision
        self._max_games = max_games
        self.location: Location | None = None
        self.games = 0

    def next_round(self, scores: Mapping[str, Sample]) -> tuple[str, int] | None:
        """The opponent and the number of deals, or None at the end."""
        self.games = self._games_per_deal * sum(each.size for each in scores.values())
        games = min(max(_FIRST_ROUND_GAMES, round(self.games * _ROUND_SHARE)), self._max_games - self.games)
        deals = games // self._games_per_deal
        if not scores:
            return ANCHOR, max(deals, 1)
        self.location = self._ladder.locate(scores)
        if deals <= 0 or (self.games >= _FEWEST_GAMES and self._is_settled(self.location)):
            return None
        return self.location.next_opponent(_NEAREST_OPPONENTS, games), deals

    def expected_games(self) -> int:
        if self.location is None:
            return min(round(250 * (50 / self._precision) ** 2), self._max_games)
        needed = self.games * (self.location.own_margin / self._own_target(self.location)) ** 2
        return min(round(needed), self._max_games)

    def bounds(self, rating: Interval) -> tuple[float | None, float | None, float | None]:
        """Beyond an end of the ladder there is nobody to compare with, so only the near bound is known."""
        if rating.low > max(self._ladder.ratings.values()):
            return None, rating.low, None
        if rating.high < min(self._ladder.ratings.values()):
            return None, None, rating.high
        return rating

    def _is_settled(self, location: Location) -> bool:
        rating = location.rating
        if self.bounds(rating)[0] is None:
            return True
        if location.ladder_margin > _MOST_LADDER_SHARE * self._precision:
            return location.own_margin <= self._precision
        return max(rating.high - rating.value, rating.value - rating.low) <= self._precision

    def _own_target(self, location: Location) -> float:
        share = location.ladder_margin / self._precision
        return self._precision * (1 if share > _MOST_LADDER_SHARE else math.sqrt(1 - share**2))


def find_rating(
    bot: Entrant,
    terms: Terms,
    ladder: Ladder,
    create_player: PlayerFactory,
    workers: Workers,
    *,
    precision: float,
    max_games: int = DEFAULT_MAX_GAMES,
    out: Path | None = None,
    on_progress: Callable[[RatingProgress], object] | None = None,
) -> Rating:
    start, per_deal = perf_counter(), terms.seats
    search, lost = Search(ladder, per_deal, precision, max_games), list[LostGame]()
    with open_challenger(bot, ladder.players, terms, create_player, workers, out) as challenger:
        while upcoming := search.next_round(challenger.scores):
            for deals, (meeting, games) in enumerate(challenger.play(*upcoming), 1):
                if out and len(lost) < MAX_LOST_GAMES:
                    lost += _lost_games(upcoming[0], meeting, games)
                if on_progress:
                    played, so_far = (
                        search.games + deals * per_deal,
                        search.location.rating if search.location else None,
                    )
                    on_progress(RatingProgress(played, max(search.expected_games(), played), so_far))
            if absent := challenger.tally.absent():
                raise no_result(absent)
    assert search.location
    value, low, high = search.bounds(search.location.rating)
    dispatcher = challenger.dispatcher
    return Rating(
        rating=value,
        low=low,
        high=high,
        place=place_of(search.location.rating.value, ladder.ratings, is_bound=value is None),
        games=search.games,
        precision=precision,
        ladder_margin=search.location.ladder_margin,
        bot=challenger.tally.standing(0),
        opponents=tuple(_pairing(bot.name, *duel, per_deal) for duel in challenger.scores.items()),
        ladder=ladder.intervals(),
        lost_games=tuple(lost[:MAX_LOST_GAMES]),
        terms=terms,
        timing=Timing(dispatcher.games_played, perf_counter() - start, dispatcher.seconds_played, workers.size),
    )


def place_of(rating: float, ratings: Mapping[str, float], is_bound: bool) -> str:
    """Among the levels, and below them among the baselines."""
    passed = [value <= rating for player, value in ratings.items() if player.startswith("level-")]
    if any(passed) and not all(passed):
        return f"between levels {sum(passed)} and {sum(passed) + 1}"
    below = max((player for player in ratings if ratings[player] <= rating), key=ratings.__getitem__, default=None)
    above = min((player for player in ratings if ratings[player] > rating), key=ratings.__getitem__, default=None)
    if below and above:
        words = f"between {below} and {above}"
    elif is_bound:
        words = f"above {below}, the top of the ladder" if below else f"below {above}, the foot of the ladder"
    else:
        words = f"about as strong as {below or above}"
    return words.replace("level-", "level ")


def _pairing(bot: str, opponent: str, scores: Sample, games_per_deal: int) -> Pairing:
    games, score = scores.size * games_per_deal, score_interval(scores)
    return Pairing(bot, opponent, games, score, elo_interval(score, games, max(games_per_deal, 2)))


def _lost_games(opponent: str, meeting: Meeting, games: Sequence[GameResult]) -> list[LostGame]:
    lost = []
    all_shares = win_shares([game.seats for game in games])
    for fixture, (seats, _, record), shares in zip(meeting.fixtures, games, all_shares, strict=True):
        if 0 in fixture.seating and not shares[seat := fixture.seating.index(0)]:
            # Alone, the rival's points are those of its own game on this deal.
            rivals = [other for other in (seats if len(seats) > 1 else games[1].seats) if other is not seats[seat]]
            best, own = max(other.points for other in rivals), seats[seat]
            lost.append(LostGame(opponent, seat + 1, own.points, best, own.forfeit, str(record)))
    return lost
