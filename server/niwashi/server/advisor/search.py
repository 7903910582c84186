"""A request's limits on a search, checked against the server's, and the search that keeps to them."""

import math
import time
from dataclasses import dataclass
from typing import Any

from google.protobuf.duration_pb2 import Duration

from niwashi.ai import LEVELS, Advice, NoAdviceError, best_move
from niwashi.ai.search.budget import DEFAULT_TIME, MAX_ITERATIONS, MAX_THREADS, MAX_TIME
from niwashi.api.errors import Code, ServiceError, blaming, invalid, over_limit
from niwashi.api.messages import seconds_of
from niwashi.engine import Position
from niwashi.server.common.resources import Cutoff, Resources
from niwashi.v1 import advisor_pb2

_SHORTEST_TIME = 0.0005
_TIME_TO_EXPLAIN = 0.03
_MOST_OF_ITS_TIME = 0.9


@dataclass(frozen=True)
class SearchLimits:
    resources: Resources
    time: float | None = None
    iterations: int | None = None
    level: int | None = None
    seed: int | None = None
    threads: int = 1

    def deadline(self, cutoff: Cutoff) -> float:
        """When a call that starts searching now must stop: at its own deadline, or at the server's limit on time."""
        return min(cutoff.deadline or math.inf, time.monotonic() + longest_search(self.resources))

    def search(self, position: Position, cutoff: Cutoff, **options: Any) -> tuple[Advice, bool]:
        """The advice, and whether the search got less than it asked for. `options` go to `best_move`."""
        asked = self.time or math.inf
        until_deadline = (cutoff.deadline or math.inf) - time.monotonic()
        until_deadline -= _TIME_TO_EXPLAIN if options.get("explain") else 0
        allowed = min(asked, longest_search(self.resources), max(until_deadline, _SHORTEST_TIME))
        with blaming("search"):
            try:
                advice = best_move(
                    position,
                    time=allowed,
                    iterations=self.iterations,
                    level=self.level,
                    seed=self.seed,
                    threads=self.threads,
                    memory=self.resources.search_memory,
                    evaluator=self.resources.weights.get(position.game),
                    stop=cutoff.stop,
                    **options,
                )
            except NoAdviceError as error:
                raise ServiceError(Code.FAILED_PRECONDITION, "NO_ADVICE", str(error)) from None
        ran_out = allowed < asked and advice.time >= allowed * _MOST_OF_ITS_TIME
        was_stopped = cutoff.stop is not None and cutoff.stop.is_set()
        is_complete = advice.is_exact or advice.iterations == self.iterations
        return advice, (ran_out or was_stopped) and not is_complete and len(position.legal_moves()) > 1


def read_search(search: advisor_pb2.Search, resources: Resources, default_time: float = DEFAULT_TIME) -> SearchLimits:
    """`default_time` applies when the request gives no time, iterations or level."""
    iterations, level, seed, threads = (
        getattr(search, name) if search.HasField(name) else None for name in ("iterations", "level", "seed", "threads")
    )
    if iterations is not None:
        _check_count("iterations", iterations, MAX_ITERATIONS)
    if level is not None:
        _check_level(level, iterations, threads)
    if threads is not None:
        _check_count("threads", threads, min(resources.max_threads or MAX_THREADS, MAX_THREADS))
    seconds = read_time(search.time, "search.time", longest_search(resources)) if search.HasField("time") else None
    if seconds is None and iterations is None and level is None:
        seconds = min(default_time, longest_search(resources))
    return SearchLimits(resources, seconds, iterations, level, seed, threads or 1)


def read_time(duration: Duration, field: str, limit: float) -> float:
    seconds = seconds_of(duration)
    if seconds <= 0:
        raise invalid(field, "expected a time above zero")
    if seconds > limit:
        raise over_limit(field, f"a search here takes at most {limit:g} s", limit)
    return seconds


def _check_level(level: int, iterations: int | None, threads: int | None) -> None:
    if level not in LEVELS:
        raise invalid("search.level", f"expected a level from {LEVELS[0]} to {LEVELS[-1]}")
    if iterations is not None or threads not in (None, 1):
        raise invalid("search.level", "a level fixes the iterations and one thread, so give it without them")


def _check_count(name: str, count: int, limit: int) -> None:
    if count < 1:
        raise invalid(f"search.{name}", "expected 1 or more")
    if count > limit:
        raise over_limit(f"search.{name}", f"the most for one search here is {limit}", limit)


def longest_search(resources: Resources) -> float:
    return min(resources.max_time or MAX_TIME, MAX_TIME)
