"""One player's games against opponents that are chosen as they go."""

from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

from niwashi.bench.config import MAX_GAMES, Entrant, PlayerFactory, RunConfig, Terms, make_config
from niwashi.bench.play.dispatch import Dispatcher
from niwashi.bench.play.idle_players import IDLE_PLAYERS
from niwashi.bench.play.jobs import GameResult
from niwashi.bench.play.schedule import Meeting, meeting_of
from niwashi.bench.stats.intervals import Sample
from niwashi.bench.stats.tally import Tally
from niwashi.bench.storage.folder import RunFolder
from niwashi.bench.workers.executors import Workers


class Challenger:
    """Entrant 0 of a run that has, for each opponent, enough copies to fill the other seats."""

    def __init__(self, config: RunConfig, opponents: Sequence[str], workers: Workers, store: RunFolder | None) -> None:
        self._config = config
        self._opponents = list(opponents)
        self._copies = max(config.terms.seats - 1, 1)
        self.dispatcher = Dispatcher(config, *workers, store)
        self.tally = Tally(config)
        self.scores: dict[str, Sample] = {}
        """By opponent."""

    def play(self, opponent: str, deals: int) -> Iterator[tuple[Meeting, list[GameResult]]]:
        """Each deal is counted before it is yielded."""
        place = self._opponents.index(opponent)
        table = (0, *range(1 + place * self._copies, 1 + (place + 1) * self._copies))
        first = self.scores[opponent].size if opponent in self.scores else 0
        # Each opponent has numbers of its own, so that a resumed run finds its games, even those played alone.
        numbers = (number * len(self._opponents) + place for number in range(first, first + deals))
        meetings = (meeting_of(self._config, table, number, deal=number) for number in numbers)
        with closing(self.dispatcher.results(meetings)) as results:
            for meeting, games in results:
                self.tally.add(meeting, games)
                self.scores[opponent] = self.tally.tables[table][0]
                yield meeting, games


@contextmanager
def open_challenger(
    player: Entrant,
    opponents: Sequence[str],
    terms: Terms,
    create_player: PlayerFactory,
    workers: Workers,
    out: Path | None = None,
) -> Iterator[Challenger]:
    copies = [Entrant(name, name) for name in opponents for _ in range(max(terms.seats - 1, 1))]
    config = make_config([player, *copies], terms, create_player, MAX_GAMES, gauntlet=True)
    with ExitStack() as cleanup:
        cleanup.callback(IDLE_PLAYERS.close)
        store = cleanup.enter_context(RunFolder(out, config).open()) if out else None
        yield Challenger(config, opponents, workers, store)
