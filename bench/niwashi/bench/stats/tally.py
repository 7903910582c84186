"""Adds up the meetings of a run, in memory that doesn't grow with their number."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from niwashi.ai.players.player import CAUSES
from niwashi.bench.config import Entrant, RunConfig
from niwashi.bench.play.game import SeatResult
from niwashi.bench.play.jobs import GameResult
from niwashi.bench.play.schedule import Lineup, Meeting
from niwashi.bench.results import Pairing, Progress, Results, Schedule, Standing, Timing
from niwashi.bench.stats.intervals import Interval, Sample, elo_interval, points_interval, score_interval
from niwashi.bench.stats.sprt import RunningTest

_FORFEITS_BEFORE_ABSENT = 10
_NO_SCORE = Interval(0, 0, 1)


@dataclass(slots=True)
class _Totals:
    """One entrant's. Scores and points have an observation for each deal."""

    seat_wins: list[float]
    scores: Sample = field(default_factory=Sample)
    points: Sample = field(default_factory=Sample)
    whole_points: Sample = field(default_factory=Sample)
    """Without the deals on which a forfeit marred one of its games."""
    decisions: int = 0
    time: float = 0.0
    cpu_time: float | None = None
    forfeits: dict[str, int] = field(default_factory=lambda: dict.fromkeys(CAUSES, 0))
    first_forfeit: str | None = None
    has_moved: bool = False

    @property
    def forfeits_without_a_move(self) -> int:
        return 0 if self.has_moved else sum(self.forfeits.values())

    def add_deal(self, by_seat: Sequence[SeatResult], shares: Sequence[float], is_whole: bool) -> float:
        """Returns the entrant's score on it."""
        score = sum(shares) / len(shares)
        self.scores.add(score)
        points = sum(result.points for result in by_seat) / len(by_seat)
        self.points.add(points)
        if is_whole:
            self.whole_points.add(points)
        for seat, result in enumerate(by_seat):
            self.seat_wins[seat] += shares[seat]
            self.decisions += result.decisions
            self.time += result.time
            self.has_moved |= result.has_moved
            if result.cpu_time is not None:
                self.cpu_time = (self.cpu_time or 0.0) + result.cpu_time
            if result.forfeit:
                self.forfeits[result.forfeit] += 1
                self.first_forfeit = self.first_forfeit or result.detail
        return score


class Tally:
    def __init__(self, config: RunConfig) -> None:
        self._config = config
        self._seats = config.terms.seats
        self._games = 0
        self._totals = [_Totals([0.0] * self._seats) for _ in config.entrants]
        self.tables: dict[Lineup, list[Sample]] = {}
        """The scores of each entrant at each table."""
        self._seat_scores = [Sample() for _ in range(self._seats)]
        self._test = RunningTest(config.sprt, config.table_size) if config.sprt else None
        self._has_absent_player = False

    @property
    def should_stop(self) -> bool:
        return self._has_absent_player or (self._test is not None and self._test.conclusion != "undecided")

    def absent(self) -> dict[Entrant, Standing]:
        """The players that have forfeited and never moved. An early stop names only those that had enough tries."""
        fewest = _FORFEITS_BEFORE_ABSENT if self._has_absent_player else 1
        return {
            self._config.entrants[index]: replace(self.standing(index), games=0, score=_NO_SCORE, rated=False)
            for index, totals in enumerate(self._totals)
            if totals.forfeits_without_a_move >= fewest
        }

    def add(self, meeting: Meeting, results: Sequence[GameResult]) -> None:
        games = [result.seats for result in results]
        self._games += len(games)
        shares = win_shares(games)
        for seat, sample in enumerate(self._seat_scores):
            sample.add(sum(game[seat] for game in shares) / len(shares))
        game_of = {
            (entrant, seat): game
            for game, fixture in enumerate(meeting.fixtures)
            for seat, entrant in enumerate(fixture.seating)
        }
        table_scores = self.tables.setdefault(meeting.table, [Sample() for _ in meeting.table])
        for entrant, scores in zip(meeting.table, table_scores, strict=True):
            places = [(game_of[entrant, seat], seat) for seat in range(self._seats)]
            score = self._totals[entrant].add_deal(
                [games[game][seat] for game, seat in places],
                [shares[game][seat] for game, seat in places],
                is_whole=not any(result.forfeit for game, _ in places for result in games[game]),
            )
            scores.add(score)
            self._has_absent_player |= self._totals[entrant].forfeits_without_a_move >= _FORFEITS_BEFORE_ABSENT
            if self._test and entrant == 0:
                self._test.add(score)

    def progress(self, planned: int) -> Progress:
        shown = 0
        if self._schedule() == "round robin":
            playing = [entrant for entrant, totals in enumerate(self._totals) if totals.scores.size]
            shown = max(playing, key=lambda entrant: self._totals[entrant].scores.mean)
        totals, llr = self._totals[shown], self._test.llr if self._test else None
        label, score = self._config.labels[shown], score_interval(totals.scores)
        return Progress(self._games, max(planned, self._games), label, score, totals.points.mean, llr)

    def results(self, timing: Timing) -> Results:
        figures = zip(self._elos(), self._ratings(), strict=True)
        return Results(
            terms=self._config.terms,
            schedule=self._schedule(),
            games_asked=self._config.games,
            games=self._games,
            players=tuple(self.standing(entrant, *each) for entrant, each in enumerate(figures)),
            pairings=tuple(map(self._pairing, self.tables)) if self._seats == 2 and self._config.is_tournament else (),
            seat_scores=tuple(map(score_interval, self._seat_scores)) if self._seats > 1 else (),
            sprt=self._test.result() if self._test else None,
            timing=timing,
        )

    def _schedule(self) -> Schedule:
        if self._config.is_tournament:
            return "gauntlet" if self._config.gauntlet else "round robin"
        return "solo" if self._seats == 1 else "head to head"

    def _elos(self) -> Sequence[Interval | None]:
        if self._config.is_tournament:
            from niwashi.bench.stats.ratings import fit_ratings

            return fit_ratings(len(self._totals), self.tables)
        return [self._elo(totals.scores) if self._config.table_size > 1 else None for totals in self._totals]

    def _ratings(self) -> Sequence[Interval | None]:
        from niwashi.bench.rating.ladder import ladder_for

        names = [entrant.player.strip().lower() for entrant in self._config.entrants]
        ladder = ladder_for(self._config.terms)
        if ladder is None or len(names) < 2 or {*names}.isdisjoint(ladder.players):
            return [None] * len(names)
        return ladder.rate_entrants(names, self.tables)

    def _elo(self, scores: Sample) -> Interval:
        return elo_interval(score_interval(scores), scores.size * self._seats, self._config.table_size)

    def standing(self, index: int, elo: Interval | None = None, rating: Interval | None = None) -> Standing:
        entrant, totals = self._config.entrants[index], self._totals[index]
        return Standing(
            name=entrant.name,
            label=self._config.labels[index],
            player=entrant.player,
            version=self._config.full_version(index),
            games=totals.scores.size * self._seats,
            score=score_interval(totals.scores),
            elo=elo,
            points=points_interval(totals.whole_points if totals.whole_points.size else totals.points),
            seat_scores=tuple(wins / totals.scores.size for wins in totals.seat_wins),
            decisions=totals.decisions,
            time=totals.time,
            cpu_time=totals.cpu_time,
            forfeits=totals.forfeits,
            first_forfeit=totals.first_forfeit,
            rating=rating,
        )

    def _pairing(self, table: Lineup) -> Pairing:
        first, second = (self._config.labels[entrant] for entrant in table)
        scores = self.tables[table][0]
        return Pairing(first, second, 2 * scores.size, score_interval(scores), self._elo(scores))


def win_shares(games: Sequence[Sequence[SeatResult]]) -> list[list[float]]:
    """By game of a deal and seat. Of those who played it alone and finished, the highest scorers share its win."""
    if len(games[0]) > 1:
        return [[result.share for result in game] for game in games]
    points = [-1 if result.forfeit else result.points for (result,) in games]
    top = max(*points, 0)
    return [[1 / points.count(top) if each == top else 0.0] for each in points]
