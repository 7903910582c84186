"""A review as a file: the message `SavedReview` in protobuf's JSON, which the page writes too."""

import json
from collections.abc import Iterator
from typing import Any

from google.protobuf import json_format
from google.protobuf.message import Message

from niwashi.engine import NiwashiError, Position
from niwashi.engine.reading.words import shortened
from niwashi.v1 import common_pb2
from niwashi.v1.review_pb2 import Review, SavedReview

VERSION = 1
_LARGEST_FIGURE = 10_000
_SLACK = 1e-3  # shares are sums of 32-bit floats


class SavedReviewError(NiwashiError):
    """A file that is no saved review, or whose findings aren't of its record."""


def is_saved_review(content: bytes) -> bool:
    """Whether it is meant as one, in any of JSON's encodings."""
    text = content.replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xfe\xff \t\r\n")
    return text.startswith(b"{") and any(key in text for key in (b'"reviewVersion"', b'"review_version"'))


def write_saved_review(position: common_pb2.Position, review: Review) -> str:
    saved = SavedReview(review_version=VERSION, position=position, review=review)
    return json.dumps(json_format.MessageToDict(saved), separators=(",", ":")) + "\n"


def read_saved_review(content: bytes) -> SavedReview:
    """Only its shape is checked. Read its position, and then call `check_review`."""
    saved = SavedReview()
    try:
        data = json.loads(content)
        json_format.ParseDict(data, saved, ignore_unknown_fields=True)
    except (ValueError, TypeError, OverflowError, RecursionError, json_format.Error) as error:
        if saved.review_version <= VERSION:
            raise SavedReviewError(f"this saved review is damaged: {shortened(str(error), 200)}") from error
    if saved.review_version > VERSION:
        raise SavedReviewError(
            f"this review has version {saved.review_version}, from a newer niwashi; upgrade to read it"
        )
    if saved.review_version < 1 or saved.position.WhichOneof("source") not in ("record", "record_bytes"):
        raise SavedReviewError("this saved review is damaged: it lacks its version or its record")
    return saved


def check_review(review: Review, position: Position) -> None:
    """That it is of this game, and that whoever shows it can trust its lists and figures."""
    events = [(seat or 0, str(event)) for seat, event in position.history]
    table = position.game, position.is_over, list(position.winners), list(enumerate(position.scores, 1))
    stated = review.game, review.is_over, list(review.winners), [(seat.seat, seat.score) for seat in review.seats]
    if stated != table or [(step.seat, step.notation) for step in review.steps] != events:
        raise SavedReviewError("this saved review is damaged: its steps or scores aren't those of its record")
    shares = [review.initial_win_probabilities, *(step.win_probabilities for step in review.steps)]
    lucks = [step.luck for step in review.steps if step.HasField("luck")]
    by_seat = [*shares, *(step.expected_points for step in review.steps)]
    by_seat += [gains for luck in lucks for gains in (luck.win_probabilities, luck.points)]
    if not (
        all(len(figures) == position.players for figures in by_seat)
        and all(-_SLACK <= share <= 1 + _SLACK for figures in shares for share in figures)
        and all(abs(figure) <= _LARGEST_FIGURE for figure in _figures_in(review))
    ):
        raise SavedReviewError("this saved review is damaged: a figure is missing or out of range")


def _figures_in(value: Any) -> Iterator[float]:
    if isinstance(value, float):
        yield value
    elif isinstance(value, Message):
        for field, inner in value.ListFields():
            for each in inner if field.is_repeated else [inner]:
                yield from _figures_in(each)
