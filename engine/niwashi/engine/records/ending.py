"""The header lines that say how a game ended: `result: 39 27` and `stopped: time`."""

import re
from typing import NamedTuple

from niwashi.engine.errors import NotationError
from niwashi.engine.play.outcome import seat_scores
from niwashi.engine.play.timeline import Timeline
from niwashi.engine.reading.words import listed, quoted

RESULT, STOPPED = ENDING_KEYS = ("result", "stopped")

# A dash always separates, since no score is below zero.
_SCORES = re.compile(r"[0-9]{1,6}(?:(?: ?[-\u2014,:;/] ?| )[0-9]{1,6}){0,7}")
_STOPPED = {"time": True, "yes": True, "no": False}


class Ending(NamedTuple):
    is_stopped: bool = False
    result: tuple[int, ...] = ()
    result_index: int = 0
    """Of the result's line."""

    def with_line(self, index: int, key: str, value: str) -> "Ending":
        if not is_ending_value(key, value):
            expected = listed(_STOPPED) if key == STOPPED else 'the scores by seat, such as "39 27"'
            raise NotationError(f'"{key}" is {expected}, not {quoted(value)}')
        if key == STOPPED:
            return self._replace(is_stopped=_STOPPED[value])
        return self._replace(result=tuple(map(int, re.findall("[0-9]+", value))), result_index=index)

    def objection(self, timeline: Timeline) -> str | None:
        """What is wrong with the stated result, if there is one and it isn't the true scores."""
        if not self.result:
            return None
        is_over = timeline.state.is_over
        scores = [seat.total for seat in seat_scores(timeline.game, timeline.state, self.is_stopped and not is_over)]
        if scores == list(self.result):
            return None
        stated, true = (" ".join(map(str, each)) for each in (self.result, scores))
        if is_over or self.is_stopped:
            return f"the scores by seat are {true}, not {stated}"
        return f"the scores by seat are {true}, not {stated}, and the game isn't over: are its last moves missing?"


def is_ending_value(key: str, value: str) -> bool:
    return value in _STOPPED if key == STOPPED else bool(_SCORES.fullmatch(value))
