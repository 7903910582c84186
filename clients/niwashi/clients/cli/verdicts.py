"""The referee's verdicts, for people and as JSON."""

from collections.abc import Iterable, Sequence

from niwashi.api.messages import fault_of, to_dict
from niwashi.clients.cli.output import fault_lines, table
from niwashi.engine.game import Json
from niwashi.engine.play.rule_codes import CommonRule
from niwashi.engine.reading.words import listed, printable, shortened
from niwashi.v1.common_pb2 import Breakdown
from niwashi.v1.referee_pb2 import Verdict, VerdictStatus


def verdict_json(verdict: Verdict) -> Json:
    faults = [to_dict(fault, zeros=True) for fault in verdict.faults]
    return {
        "status": _status(verdict),
        "game": verdict.game or None,
        "scores": list(verdict.scores),
        "winners": list(verdict.winners),
        "breakdown": points_by_source(verdict.breakdowns),
        "tie_break": verdict.tie_break or None,
        "tie_break_points": list(verdict.tie_break_points),
        "stopped": verdict.is_stopped,
        "departed": list(verdict.departed),
        "tags": dict(sorted(verdict.tags.items())),
        **({"error": faults[0], "faults": faults} if faults else {}),
    }


def points_by_source(breakdowns: Iterable[Breakdown]) -> list[dict[str, int]]:
    return [{part.source: part.points for part in breakdown.parts} for breakdown in breakdowns]


def points_table(seats: Sequence[str], scores: Sequence[int], breakdowns: Iterable[Breakdown]) -> str:
    """A line for each seat. Without scores there is no column for them, and a source that a seat lacks is a dash."""
    by_seat = points_by_source(breakdowns)
    sources = list(dict.fromkeys(source for points in sorted(by_seat, key=len, reverse=True) for source in points))
    columns: list[Sequence[object]] = [
        ["", *(f"  {seat}" for seat in seats)],
        *([["score", *scores]] if scores else []),
        *([source.replace("_", " "), *(points.get(source, "-") for points in by_seat)] for source in sources),
    ]
    return table(list(zip(*columns, strict=True)), "<" + ">" * (len(columns) - 1))


def winners_text(winners: Sequence[str], tie_break: str) -> str:
    text = f"{listed(winners, 'and')} {'wins' if len(winners) == 1 else 'share the win'}"
    return f"{text}, on the tie-break: {tie_break}" if tie_break else text


def verdict_text(file: str, verdict: Verdict) -> str:
    if verdict.faults:
        scores = f"\n  scores up to line {verdict.error.line}: {', '.join(map(str, verdict.scores))}"
        adds_to_it = any(verdict.scores) and verdict.error.rule != CommonRule.WRONG_RESULT.name
        return fault_lines(file, map(fault_of, verdict.faults)) + (scores if adds_to_it else "")
    return f"{printable(file)}: {_status(verdict)}{_result(verdict)}\n{_score_table(verdict)}"


def _status(verdict: Verdict) -> str:
    return VerdictStatus.Name(verdict.status).removeprefix("VERDICT_STATUS_").lower()


def _result(verdict: Verdict) -> str:
    stopped = " (stopped early)" if verdict.is_stopped else ""
    winners = [_seat(verdict, seat) for seat in verdict.winners]
    return f"{stopped}; {winners_text(winners, verdict.tie_break)}" if winners else stopped


def _score_table(verdict: Verdict) -> str:
    seats = range(1, len(verdict.scores) + 1)
    labels = [f"{_seat(verdict, seat)}{', who left' if seat in verdict.departed else ''}" for seat in seats]
    return points_table(labels, verdict.scores, verdict.breakdowns)


def _seat(verdict: Verdict, seat: int) -> str:
    name = verdict.tags.get(f"name-{seat}")
    return f"seat {seat} ({shortened(name)})" if name else f"seat {seat}"
