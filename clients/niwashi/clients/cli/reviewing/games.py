"""The games that `niwashi review` is given: records, saved reviews, folders of both, and the arena's runs."""

import unicodedata
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from niwashi.api.saved_reviews import SavedReviewError, check_review, is_saved_review, read_saved_review
from niwashi.clients.cli.connection import asking_about
from niwashi.clients.cli.files import blaming_file, read_file
from niwashi.clients.cli.folders import Source, find_records, holds_many
from niwashi.clients.cli.status import BAD_INPUT, CommandError
from niwashi.engine import NiwashiError, Position
from niwashi.engine.reading.text import read_text
from niwashi.v1.review_pb2 import Review

if TYPE_CHECKING:
    from niwashi.clients.cli.connection import AnyClient

SUFFIX = ".review"
MAX_SAVED_BYTES = 64 * 2**20


class Game(NamedTuple):
    source: str
    """The file, and in a run the line."""
    stem: str
    """What to call its saved review."""
    record: str
    decks: str | None
    names: list[str]
    """By seat; empty where the record gives none."""
    winners: list[int]
    """Empty unless it is over."""
    saved: Review | None = None


def same_name(one: str, other: str) -> bool:
    first, second = (unicodedata.normalize("NFKC", name).casefold().split() for name in (one, other))
    return bool(first) and first == second


def find_games(
    paths: Iterable[str], referee: "AnyClient", decks: str | None, fail: Callable[[CommandError], None]
) -> Iterator[Game]:
    """A game that can't be read goes to `fail`. A saved review stands for its record, so that no game counts twice."""
    for path in paths:
        reviewed, is_folder = set(), holds_many(path)
        for source in find_records([path], fail, SUFFIX, MAX_SAVED_BYTES):
            try:
                game = _game_of(source, referee, source.decks or decks)
            except CommandError as error:
                if error.status != BAD_INPUT:
                    raise
                fail(error)
                continue
            if game.saved is not None:
                reviewed.add(game.record)
            elif is_folder and (game.record in reviewed or holds_review(Path(game.source).with_suffix(SUFFIX), game)):
                continue
            yield game


def holds_review(file: Path, game: Game) -> bool:
    try:
        return (
            file.is_file()
            and _saved_game(str(file), read_file(str(file), MAX_SAVED_BYTES), game.decks).record == game.record
        )
    except CommandError:
        return False


def _game_of(source: Source, referee: "AnyClient", decks: str | None) -> Game:
    name, content = source.name, source.record
    if isinstance(content, bytes) and (is_saved_review(content) or name.lower().endswith(SUFFIX)):
        return _saved_game(name, content, decks)
    with blaming_file(name):
        record = read_text(content)
    # The referee reads it, since a server may have decks of its own.
    with asking_about(name):
        table = referee.describe_position(record, decks=decks)
    names = [table.tags.get(f"name-{seat}", "") for seat in range(1, len(table.scores) + 1)]
    stem = Path(name).stem if source.occasion is None else f"game-{name.rpartition(':')[2]:0>4}"
    return Game(name, stem, record, decks, names, list(table.winners))


def _saved_game(file: str, content: bytes, decks: str | None) -> Game:
    """`decks` apply if it holds none."""
    try:
        if len(content) > MAX_SAVED_BYTES:
            raise SavedReviewError(f"this is over {MAX_SAVED_BYTES >> 20} MiB, the largest saved review that is read")
        saved = read_saved_review(content)
        record = read_text(saved.position.record or saved.position.record_bytes)
        decks = read_text(saved.position.decks.text or saved.position.decks.data, "deck file") or decks
        check_review(saved.review, Position.from_record(record, decks))
    except NiwashiError as error:
        cause = str(error) if isinstance(error, SavedReviewError) else f"its record can't be played: {error}"
        raise CommandError(cause, BAD_INPUT, source=file) from error
    names = [seat.name for seat in saved.review.seats]
    return Game(file, Path(file).stem, record, decks, names, list(saved.review.winners), saved.review)
