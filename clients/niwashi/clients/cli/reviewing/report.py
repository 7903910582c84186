"""A game's review, as text and as JSON."""

import math
from collections.abc import Sequence

from niwashi.api.messages import to_dict
from niwashi.clients.cli.advice import explanation_lines
from niwashi.clients.cli.output import table
from niwashi.engine.game import Json
from niwashi.engine.reading.text import plain, read_lines
from niwashi.engine.reading.words import listed, printable
from niwashi.v1 import review_pb2 as pb

_MARKS = {pb.MARK_DOUBTFUL: "doubtful", pb.MARK_BAD: "bad", pb.MARK_VERY_BAD: "very bad"}
_PLOT_WIDTH, _PLOT_HEIGHT = 72, 11
_LUCKIEST_SHOWN = 5
_NOTABLE_LUCK = 0.005

_NumberedStep = tuple[int, pb.ReviewStep]


def event_lines(record: str, events: int) -> list[int]:
    """The line of each event of a legal record, whose last lines they are."""
    filled = [number for number, line in enumerate(read_lines(record), 1) if plain(line)]
    return filled[len(filled) - events :]


def review_json(review: pb.Review, lines: Sequence[int]) -> Json:
    """The API's message, with each step's line, and moves in notation alone."""
    steps = [
        {
            "line": line,
            "seat": step.seat or None,
            "move": step.notation,
            "win_probabilities": list(step.win_probabilities),
            "expected_points": list(step.expected_points),
            "judgement": to_dict(step.judgement, zeros=True) if step.HasField("judgement") else None,
            "luck": to_dict(step.luck) if step.HasField("luck") else None,
        }
        for line, step in zip(lines, review.steps, strict=True)
    ]
    return to_dict(review, zeros=True) | {"steps": steps}


def review_text(review: pb.Review, lines: Sequence[int], mistakes: str, *, every_event: bool) -> str:
    if not review.steps:
        return "The record has no events to review."
    steps, is_solo = list(zip(lines, review.steps, strict=True)), len(review.seats) == 1
    if every_event:
        details = [_every_event(steps, is_solo)]
    else:
        details = [_marked_moves(steps, is_solo), _luckiest_outcomes(steps, is_solo)]
    parts = [_plot(steps, len(review.seats)), details[0], *_explanations(steps), *details[1:], mistakes]
    return "\n\n".join(filter(None, [*parts, _totals(review), _result(review)]))


def brief_text(source: str, review: pb.Review, lines: Sequence[int], *, every_event: bool) -> str:
    """For one of many games."""
    steps, is_solo = list(zip(lines, review.steps, strict=True)), len(review.seats) == 1
    scores = ", ".join(f"{seat.name or f'seat {seat.seat}'} {seat.score}" for seat in review.seats)
    moves = (_every_event if every_event else _marked_moves)(steps, is_solo)
    return "\n".join([printable(f"== {source}: {scores}. {_result(review)}"), moves, *_explanations(steps)])


def _explanations(steps: list[_NumberedStep]) -> list[str]:
    return [
        "\n".join(
            [
                f"Line {line}: better was {step.judgement.best_move.notation}",
                *explanation_lines(step.judgement.turn.text, step.judgement.reasons),
                f"  Played: {step.notation}",
                *explanation_lines("", step.judgement.played_reasons),
            ]
        )
        for line, step in steps
        if step.judgement.mark and step.judgement.HasField("turn")
    ]


def _plot(steps: list[_NumberedStep], players: int) -> str:
    """Each seat's curve is drawn with its number. With two players the second would only mirror the first."""
    width = min(_PLOT_WIDTH, len(steps))
    columns = [steps[(column + 1) * len(steps) // width - 1] for column in range(width)]
    if players == 1:
        title, curves = "Expected final score", [[step.expected_points[0] for _, step in columns]]
        low = math.floor(min(curves[0]))
        gap = max(math.ceil((max(curves[0]) - low) / (_PLOT_HEIGHT - 1)), 1)
        labels = [str(low + row * gap) for row in range(_PLOT_HEIGHT)]
        heights = [[round((points - low) / gap) for points in curves[0]]]
    else:
        title = "Win probability of seat 1" if players == 2 else "Win probability, by seat (* where they meet)"
        labels = [f"{row / (_PLOT_HEIGHT - 1):.0%}" for row in range(_PLOT_HEIGHT)]
        heights = [
            [round(step.win_probabilities[seat] * (_PLOT_HEIGHT - 1)) for _, step in columns]
            for seat in range(1 if players == 2 else players)
        ]
    rows = [f"{labels[row]:>4} |{_plot_row(heights, row)}".rstrip() for row in reversed(range(_PLOT_HEIGHT))]
    ticks = "".join(f"{line:<12}" for line, _ in columns[::12]).rstrip()
    return "\n".join([title, *rows, f"     +{'-' * width}", f"line  {ticks}"])


def _plot_row(heights: list[list[int]], row: int) -> str:
    cells = []
    for column in zip(*heights, strict=True):
        seats = [str(seat) for seat, height in enumerate(column, 1) if height == row]
        cells.append(" " if not seats else seats[0] if len(seats) == 1 < len(heights) else "*")
    return "".join(cells)


def _marked_moves(steps: list[_NumberedStep], is_solo: bool) -> str:
    rows = [
        (line, step.seat, step.notation, *_verdict(step.judgement, is_solo))
        for line, step in steps
        if step.judgement.mark
    ]
    if not rows:
        return "No move is marked."
    return "Marked moves\n" + table([("line", "seat", "played", "lost", "mark", "better"), *rows], ">><><<")


def _luckiest_outcomes(steps: list[_NumberedStep], is_solo: bool) -> str:
    swings = {line: max(map(abs, _gains(step.luck, is_solo)), default=0) for line, step in steps}
    largest = sorted(swings, key=lambda line: -swings[line])[:_LUCKIEST_SHOWN]
    rows = [
        (line, step.notation, _luck(step.luck, is_solo))
        for line, step in steps
        if line in largest and swings[line] >= _NOTABLE_LUCK
    ]
    return "Largest strokes of luck\n" + table([("line", "outcome", "luck by seat"), *rows], "><<") if rows else ""


def _every_event(steps: list[_NumberedStep], is_solo: bool) -> str:
    rows = [
        (line, step.seat or "*", step.notation, *_verdict(step.judgement, is_solo), _luck(step.luck, is_solo))
        for line, step in steps
    ]
    return table([("line", "seat", "event", "lost", "mark", "better", "luck by seat"), *rows], ">><><<<")


def _totals(review: pb.Review) -> str:
    is_solo = len(review.seats) == 1
    rows: list[tuple[str, ...]] = [
        ("seat", "name", "score", "decisions", "doubtful", "bad", "very bad", "lost", "luck")
    ]
    for seat in review.seats:
        counts = (seat.decisions, seat.doubtful_moves, seat.bad_moves, seat.very_bad_moves)
        lost = _amount(seat.points_loss if is_solo else seat.loss, is_solo)
        skill = (*map(str, counts), lost) if seat.is_judged else ("-",) * 5
        luck = _amount(seat.points_luck if is_solo else seat.luck, is_solo, "+")
        rows.append((str(seat.seat), seat.name, str(seat.score), *skill, luck))
    return f"Skill and luck, in {'points' if is_solo else 'win probability'}\n{table(rows, '><>>>>>>>')}"


def _result(review: pb.Review) -> str:
    if not review.is_over:
        return "The game isn't over."
    if len(review.seats) == 1:
        return "The game is over."
    winners = listed(review.winners, "and")
    return f"Seat {winners} won." if len(review.winners) == 1 else f"Seats {winners} share the win."


def _verdict(judgement: pb.Judgement, is_solo: bool) -> tuple[str, str, str]:
    """What was lost, the mark and the better move."""
    loss = judgement.points_loss if is_solo else judgement.loss
    if not loss:
        return "", "", ""
    return _amount(loss, is_solo), _MARKS.get(judgement.mark, ""), judgement.best_move.notation


def _luck(luck: pb.Luck, is_solo: bool) -> str:
    return " ".join(f"{_amount(gain, is_solo, '+'):>6}" for gain in _gains(luck, is_solo))


def _gains(luck: pb.Luck, is_solo: bool) -> Sequence[float]:
    return luck.points if is_solo else luck.win_probabilities


def _amount(value: float, is_solo: bool, sign: str = "") -> str:
    """Alone, a player can't lose the game, only points."""
    return f"{value:{sign}z.1f}" if is_solo else f"{value:{sign}z.1%}"
