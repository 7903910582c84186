"""The referee's verdicts, for people and as JSON."""

from niwashi.clients.cli.output import fault_lines, table
from niwashi.engine.game import Json
from niwashi.engine.words import listed, printable, shortened
from niwashi.server.messages import fault_of
from niwashi.server.typed import to_dict
from niwashi.v1.referee_pb2 import Verdict, VerdictStatus


def verdict_json(verdict: Verdict) -> Json:
    faults = [to_dict(fault, zeros=True) for fault in verdict.faults]
    return {
        "status": _status(verdict),
        "game": verdict.game or None,
        "scores": list(verdict.scores),
        "winners": list(verdict.winners),
        "breakdown": [{part.source: part.points for part in breakdown.parts} for breakdown in verdict.breakdowns],
        "tie_break": verdict.tie_break or None,
        "departed": list(verdict.departed),
        "tags": dict(sorted(verdict.tags.items())),
        **({"error": faults[0], "faults": faults} if faults else {}),
    }


def verdict_text(file: str, verdict: Verdict) -> str:
    if verdict.faults:
        scores = f"\n  scores up to line {verdict.error.line}: {', '.join(map(str, verdict.scores))}"
        return fault_lines(file, map(fault_of, verdict.faults)) + (scores if any(verdict.scores) else "")
    return f"{printable(file)}: {_status(verdict)}{_result(verdict)}\n{_score_table(verdict)}"


def _status(verdict: Verdict) -> str:
    return VerdictStatus.Name(verdict.status).removeprefix("VERDICT_STATUS_").lower()


def _result(verdict: Verdict) -> str:
    if not verdict.winners:
        return ""
    winners = listed((_seat(verdict, seat) for seat in verdict.winners), "and")
    tie_break = f", on the tie-break: {verdict.tie_break}" if verdict.tie_break else ""
    return f"; {winners} {'wins' if len(verdict.winners) == 1 else 'share the win'}{tie_break}"


def _score_table(verdict: Verdict) -> str:
    sources = [part.source.replace("_", " ") for part in verdict.breakdowns[0].parts]
    rows = [
        (
            f"  {_seat(verdict, seat)}{', who left' if seat in verdict.departed else ''}",
            score,
            *(part.points for part in breakdown.parts),
        )
        for seat, (score, breakdown) in enumerate(zip(verdict.scores, verdict.breakdowns, strict=True), 1)
    ]
    return table([("", "score", *sources), *rows], "<>" + ">" * len(sources))


def _seat(verdict: Verdict, seat: int) -> str:
    name = verdict.tags.get(f"name-{seat}")
    return f"seat {seat} ({shortened(name)})" if name else f"seat {seat}"
