"""API keys: what each may call, and at what rate."""

import hashlib
import re
import time
from collections import OrderedDict
from collections.abc import Iterable
from dataclasses import dataclass, field

from niwashi.api.errors import Code, ServiceError
from niwashi.engine import NiwashiError
from niwashi.engine.reading.text import read_lines
from niwashi.engine.reading.words import listed
from niwashi.server.common import setting_values as values

SHORTEST_SECRET = 16
SCOPES = {
    "niwashi.v1.RefereeService": "referee",
    "niwashi.v1.AdvisorService": "advisor",
    "niwashi.v1.MatchService": "matches",
    "/metrics": "metrics",
}
"""What a key can be limited to, and the word for each in a key file."""
_LINE = "NAME SECRET [CALLS_A_SECOND] [SERVICES]"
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
    services: frozenset[str] = frozenset(SCOPES.values())

    def __post_init__(self) -> None:
        # No message quotes a value: with the columns swapped, any of them could be the secret.
        if not _NAME.fullmatch(self.name):
            raise NiwashiError("a key's name has up to 64 letters, digits and . @ - _")
        if not _SECRET.fullmatch(self.secret):
            raise NiwashiError(
                f"a key has {SHORTEST_SECRET} to 256 ASCII characters and no spaces; `openssl rand -hex 24` makes one"
            )
        if not self.services <= set(SCOPES.values()):
            raise NiwashiError(f"after the secret come its calls a second, and then any of {listed(SCOPES.values())}")


def read_keys(source: str | bytes, default_rate: float) -> list[Key]:
    """A key file has a line for each key: its name, its secret and, optionally, its calls a second and services."""
    keys = []
    for number, line in enumerate(read_lines(source, "key file"), 1):
        try:
            if parts := _COMMENT.sub("", line).split():
                keys.append(_read_key(parts, default_rate))
        except NiwashiError as error:
            raise NiwashiError(f"line {number}: {error}") from None
    if not keys:
        raise NiwashiError(f"there is no key in this file; write one a line, as {_LINE}")
    return keys


def _read_key(parts: list[str], default_rate: float) -> Key:
    if len(parts) < 2:
        raise NiwashiError(f"expected {_LINE}")
    name, secret, *rest = parts
    try:
        rate = values.rate(rest.pop(0).removesuffix(",")) if rest and not rest[0][0].isalpha() else default_rate
    except ValueError:
        raise NiwashiError("a key's rate is a number of calls a second, above zero") from None
    services = " ".join(rest).lower().replace(",", " ").split()
    return Key(name, secret, rate, frozenset(services or SCOPES.values()))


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
        self._buckets: dict[str, TokenBucket] = {}
        self._guests: OrderedDict[str, TokenBucket] = OrderedDict()
        self._guest_rate = guest_rate
        self.replace(keys)

    def replace(self, keys: Iterable[Key]) -> None:
        """All or nothing. A name whose rate stays the same keeps what it has spent."""
        by_digest: dict[bytes, Key] = {}
        buckets: dict[str, TokenBucket] = {}
        for key in keys:
            first = by_digest.setdefault(_digest(key.secret), key)
            if (first.name, first.services) != (key.name, key.services):
                raise NiwashiError("two API keys with different names or services have the same secret")
            # Two secrets under one name, as while a key is being replaced, share a bucket.
            kept = self._buckets.get(key.name)
            buckets[key.name] = kept if kept and kept.rate == key.rate else TokenBucket(key.rate)
        self._keys, self._buckets = by_digest, buckets

    def identify(self, authorization: str | None, service: str, *, required: bool = True) -> str | None:
        """The name of the key in an `authorization` header. Where none is required, another service's is as none."""
        if not self._keys:
            return ""
        if not authorization:
            if required:
                message = 'this call needs an API key, in the header "authorization: Bearer KEY"'
                raise ServiceError(Code.UNAUTHENTICATED, "API_KEY_MISSING", message)
            return None
        scheme, _, secret = authorization.strip().partition(" ")
        key = self._keys.get(_digest(secret.strip())) if scheme.lower() == "bearer" else None
        if key is None:
            message = 'this API key is not known; the header is "authorization: Bearer KEY"'
            raise ServiceError(Code.UNAUTHENTICATED, "API_KEY_INVALID", message)
        if SCOPES[service] in key.services:
            return key.name
        if required:
            message = f"this API key is not for {SCOPES[service]}; it is limited to {', '.join(sorted(key.services))}"
            raise ServiceError(Code.PERMISSION_DENIED, "API_KEY_NOT_ALLOWED", message)
        return None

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
