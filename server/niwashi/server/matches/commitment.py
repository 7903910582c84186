"""Binding the server to its deal before a match, and checking that afterwards."""

import hashlib
import re

from niwashi.engine import Dealer, NiwashiError, Position
from niwashi.engine.play.opening import deck_file
from niwashi.engine.play.steps import steps
from niwashi.engine.reading.words import quoted
from niwashi.engine.registry import find_game

_DIGEST = "[0-9a-f]{64}"
_COMMITMENT = re.compile(f"(?:(?P<scheme>[a-z0-9-]+):)?(?P<digest>{_DIGEST})")


class VerificationError(NiwashiError):
    """A record that isn't what the commitment promised."""


def commit(position: Position, decks: str | bytes | None, seed: bytes) -> str:
    """The scheme's name, and the SHA-256 of everything that decides the deal."""
    game = find_game(position.game)
    with deck_file(game, decks) as text:
        cards = game.cards(text)
    lines = [
        Dealer.SCHEME,
        f"game {position.game}",
        f"players {position.players}",
        *sorted(f"option {name} {value}" for name, value in position.options.items()),
        *sorted(f"card {card['deck']} {card['name']} {card['copies']}" for card in cards),
        f"seed {seed.hex()}",
    ]
    digest = hashlib.sha256("".join(f"{line}\n" for line in lines).encode())
    return f"{Dealer.SCHEME}:{digest.hexdigest()}"


def read_commitment(text: str) -> str:
    """A commitment as it was pasted, in its proper spelling. Its digits alone will do."""
    found = _COMMITMENT.fullmatch("".join(text.lower().split()).strip("\"'"))
    if not found:
        raise NiwashiError(f'{quoted(text)} is no commitment: expected "{Dealer.SCHEME}:" and 64 hexadecimal digits')
    if found["scheme"] not in (None, Dealer.SCHEME):
        raise NiwashiError(
            f"the commitment uses the scheme {quoted(found['scheme'])}, and this version of niwashi knows only "
            f'"{Dealer.SCHEME}"; upgrade it'
        )
    return f"{Dealer.SCHEME}:{found['digest']}"


def verify_deal(position: Position, commitment: str, decks: str | bytes | None = None) -> int:
    """Check every chance outcome of a full record against the committed seed, and count them."""
    promised = read_commitment(commitment)
    dealer = Dealer(_revealed_seed(position))
    if commit(position, decks, dealer.seed) != promised:
        raise VerificationError(_mismatch(position, decks))
    chance_steps = [step for step in steps(position) if step.seat is None]
    for number, step in enumerate(chance_steps, 1):
        dealt = step.before.dealt_outcome(dealer)
        if step.event != dealt:
            raise VerificationError(
                f'chance outcome {number} was changed: the record has "{step.event}", and the seed gives "{dealt}"'
            )
    return len(chance_steps)


def verify_view(position: Position, view: Position) -> None:
    """Check that a full record begins with what a seat or a spectator was shown during play."""
    seen = view.history
    same_table = (view.game, view.players, view.options) == (position.game, position.players, position.options)
    candidates = [position, *(position.view(seat) for seat in (None, *range(1, position.players + 1)))]
    if not same_table or all(candidate.history[: len(seen)] != seen for candidate in candidates):
        raise VerificationError("the record doesn't begin with the game that the saved view shows")


def _revealed_seed(position: Position) -> bytes:
    seed = position.tags.get("seed", "").lower()
    if not seed:
        raise VerificationError('the record has no "seed" line; the server reveals it when the match is over')
    if not re.fullmatch(_DIGEST, seed):
        raise VerificationError(f"the record's seed {quoted(seed)} isn't 64 hexadecimal digits")
    return bytes.fromhex(seed)


def _mismatch(position: Position, decks: str | bytes | None) -> str:
    message = "the record's seed, options and decks aren't those of this commitment"
    if decks is None and find_game(position.game).takes_decks:
        return f"{message}; if the match had its own deck file, give that too"
    return message
