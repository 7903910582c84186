"""Chance for real games, as a pure function of a secret seed."""

import hmac
import secrets
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import TypeVar

from niwashi.engine.errors import NiwashiError

SEED_BYTES = 32
_Item = TypeVar("_Item")


class Dealer:
    """Shuffles and rolls by HMAC-SHA-256. Nothing it has dealt reveals the seed, or what it deals next.

    `seed` is 32 bytes, or an integer below 2**256 that stands for them; without one the dealer picks a secret.
    """

    SCHEME = "niwashi-dealer-1"
    seed: bytes

    def __init__(self, seed: bytes | int | None = None) -> None:
        if seed is None:
            seed = secrets.token_bytes(SEED_BYTES)
        elif isinstance(seed, int) and 0 <= seed < 256**SEED_BYTES:
            seed = seed.to_bytes(SEED_BYTES, "big")
        if not isinstance(seed, bytes) or len(seed) != SEED_BYTES:
            raise NiwashiError(f"a dealer's seed is {SEED_BYTES} bytes, or an integer from 0 to 2**256 - 1")
        self.seed = seed
        self._orders: dict[tuple[str, int], list[int]] = {}

    def roll(self, stream: str, index: int, faces: int) -> int:
        """The roll at `index` of a named stream, from 0 to `faces` - 1."""
        digest = hmac.digest(self.seed, f"{self.SCHEME}/{stream}/{index}".encode(), "sha256")
        return int.from_bytes(digest, "big") % faces

    def shuffled(self, stream: str, items: Sequence[_Item]) -> list[_Item]:
        """The items in the stream's one order, by a Fisher-Yates shuffle from the front."""
        size = len(items)
        if (stream, size) not in self._orders:
            order = list(range(size))
            for index in range(size - 1):
                other = index + self.roll(stream, index, size - index)
                order[index], order[other] = order[other], order[index]
            self._orders[stream, size] = order
        return [items[index] for index in self._orders[stream, size]]


def undealt(dealer: Dealer, stream: str, items: Sequence[int], unseen: Iterable[int]) -> list[int]:
    """The dealer's order, less the earliest copies of what has been seen.

    In a game that this dealer has dealt from the start, those are the top of the stack. In any other, the rest is
    still a legal way to go on.
    """
    order = dealer.shuffled(stream, items)
    for item in (Counter(items) - Counter(unseen)).elements():
        order.remove(item)
    return order
