"""A snapshot that is being edited, and so may be impossible."""

from typing import NamedTuple

from niwashi.engine.errors import FieldFault, SnapshotError
from niwashi.engine.game import Json
from niwashi.engine.play.opening import deck_file
from niwashi.engine.position import Position
from niwashi.engine.snapshots import game_in


class Draft(NamedTuple):
    snapshot: Json
    """With whatever follows from its pieces filled in."""
    faults: tuple[FieldFault, ...]
    position: Position | None
    """None if there are faults."""


def check_draft(snapshot: Json, decks: str | bytes | None) -> Draft:
    """`snapshot` has the types of the API's message. Raises SnapshotError only if it names no game, and DeckError."""
    game = game_in(snapshot)
    with deck_file(game, decks) as text:
        snapshot = snapshot | {game.name: game.with_derived(snapshot[game.name], text)}
    try:
        position = Position.from_snapshot(snapshot, decks)
    except SnapshotError as error:
        return Draft(snapshot, error.faults, None)
    return Draft(position.to_snapshot(), (), position)
