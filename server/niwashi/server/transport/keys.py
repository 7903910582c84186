"""API keys, and the rate at which each may call."""

import hashlib
import re
import time
from collections import OrderedDict
from collections.abc import Iterable
from dataclasses import dataclass, field

from niwashi.api.errors import Code, ServiceError
from niwashi.engine import NiwashiError
from niwashi.engine.reading.text import read_lines
from niwashi.server.common import setting_values as values

SHORTEST_SECRET = 16
_MAX_GUESTS = 10_000
_NAME = re.compile(r"[\w.@-]{1,64}")
_SECRET = re.compile(rf"[!-~]{{{SHORTEST_SECRET},256}}")
_COMMENT = re.compile(r"(^|\s)#.*")


@dataclass(frozen=True)
class Key:
    name: str
    secret: str = field(repr=False)
    rate: float
    """Calls a second."""

    def __post_init__(self) -> None:
        # No message quotes a value: with the columns swapped, any of them could be the secret.
        if not _NAME.fullmatch(self.name):
            raise NiwashiError("a key's name has up to 64 letters, digits and . @ - _")
        if not _SECRET.fullmatch(self.secret):
            raise NiwashiError(
                f"a key has {SHORTEST_SECRET} to 256 ASCII characters and no spaces; `openssl rand -hex 24` makes one"
            )


def read_keys(source: str | bytes, default_rate: float) -> list[Key]:
    """A key file has a line for each key: its name, its secret and, optionally, its calls a second."""
    keys = []
    for number, line in enumerate(read_lines(source, "key file"), 1):
        try:
            if parts := _COMMENT.sub("", line).split():
                keys.append(_read_key(parts, default_rate))
        except NiwashiError as error:
            raise NiwashiError(f"line {number}: {error}") from None
    if not keys:
        raise NiwashiError("there is no key in this file; write one a line, as NAME SECRET [CALLS_A_SECOND]")
    return keys


def _read_key(parts: list[str], default_rate: float) -> Key:
    if len(parts) not in (2, 3):
        raise NiwashiError("expected NAME SECRET [CALLS_A_SECOND]")
    try:
        rate = values.rate(parts[2]) if parts[2:] else default_rate
    except ValueError:
        raise NiwashiError("a key's rate is a number of calls a second, above zero") from None
    return Key(parts[0], parts[1], rate)


class TokenBucket:
    """It holds one second's calls."""

    def __init__(self, rate: float) -> None:
        self.rate = rate
        self._calls = self._burst = max(rate, 1)
        self._counted = time.monotonic()

    def spend(self) -> float:
        """Spend one call and return 0, or return the seconds until there is one to spend."""
        now = time.monotonic()
        self._calls = min(self._calls + (now - self._counted) * self.rate, self._burst)
        self._counted = now
        if self._calls < 1:
            return (1 - self._calls) / self.rate
        self._calls -= 1
        return 0


class Keyring:
    """With no keys, everybody is let in at any rate."""

    def __init__(self, keys: Iterable[Key], guest_rate: float) -> None:
        self._names: dict[bytes, str] = {}
        self._buckets: dict[str, TokenBucket] = {}
        self._guests: OrderedDict[str, TokenBucket] = OrderedDict()
        self._guest_rate = guest_rate
        for key in keys:
            if self._names.setdefault(_digest(key.secret), key.name) != key.name:
                raise NiwashiError("two API keys with different names have the same secret")
            # Two secrets under one name, as while a key is being replaced, share a bucket.
            self._buckets[key.name] = TokenBucket(key.rate)

    def identify(self, authorization: str | None, *, required: bool = True) -> str | None:
        """The name of the key in an `authorization` header."""
        if not self._names:
            return ""
        if not authorization:
            if required:
                message = 'this call needs an API key, in the header "authorization: Bearer KEY"'
                raise ServiceError(Code.UNAUTHENTICATED, "API_KEY_MISSING", message)
            return None
        scheme, _, secret = authorization.strip().partition(" ")
        name = self._names.get(_digest(secret.strip())) if scheme.lower() == "bearer" else None
        if name is None:
            message = 'this API key is not known; the header is "authorization: Bearer KEY"'
            raise ServiceError(Code.UNAUTHENTICATED, "API_KEY_INVALID", message)
        return name

    def bucket(self, name: str | None, peer: str) -> TokenBucket | None:
        """A key's bucket, or for a call without a key that of its address."""
        if name is not None:
            return self._buckets.get(name)
        self._guests.setdefault(peer, TokenBucket(self._guest_rate))
        self._guests.move_to_end(peer)
        if len(self._guests) > _MAX_GUESTS:
            self._guests.popitem(last=False)
        return self._guests[peer]


def _digest(secret: str) -> bytes:
    """Keys are looked up by their hash, so the time that it takes says nothing of a secret."""
    return hashlib.sha256(secret.encode(errors="replace")).digest()
