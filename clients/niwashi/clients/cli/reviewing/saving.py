"""Where `--save` puts each review. It only ever replaces another review."""

from itertools import count
from pathlib import Path

from niwashi.api.saved_reviews import is_saved_review, write_saved_review
from niwashi.clients.cli.files import read_file
from niwashi.clients.cli.reviewing.games import MAX_SAVED_BYTES, SUFFIX, Game, holds_review
from niwashi.clients.cli.status import CommandError
from niwashi.engine.storage.files import replace_file
from niwashi.v1.common_pb2 import DeckFile, Position
from niwashi.v1.review_pb2 import Review


class Saver:
    def __init__(self, path: str, is_for_many: bool) -> None:
        """A place that won't do is refused here, before any time goes into a review."""
        self._path = Path(path)
        self._is_folder = is_for_many or self._path.is_dir() or path.endswith("/")
        if not self._is_folder and self._path.exists() and not is_saved_review(read_file(path, MAX_SAVED_BYTES)):
            raise CommandError("--save won't replace this file, as it isn't a saved review", source=path)
        if self._is_folder and self._path.is_file():
            raise CommandError("--save needs a folder for many games, and this is a file", source=path)
        (self._path if self._is_folder else self._path.parent).mkdir(parents=True, exist_ok=True)

    def save(self, game: Game, review: Review) -> None:
        position = Position(record=game.record, decks=DeckFile(text=game.decks) if game.decks else None)
        replace_file(self._place_of(game), write_saved_review(position, review))

    def _place_of(self, game: Game) -> Path:
        """In a folder, the review of another game keeps its name, and this one gets a number."""
        if not self._is_folder:
            return self._path
        stem = "game" if game.stem == "-" else game.stem
        places = (self._path / f"{stem}{f'-{number}' * (number > 1)}{SUFFIX}" for number in count(1))
        return next(place for place in places if not place.exists() or holds_review(place, game))
