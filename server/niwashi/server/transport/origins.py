"""Which web pages, and which names for this server, a request may come by."""

import ipaddress
from collections.abc import Iterable
from urllib.parse import urlsplit

ANY = "*"
_DEFAULT_PORTS = {"http": ":80", "https": ":443"}


class Origins:
    """A server on loopback is within reach of every page that its user visits, by its address or by DNS rebinding."""

    def __init__(self, hosts: Iterable[str], origins: Iterable[str]) -> None:
        self._hosts = {"localhost", *map(_name_of, hosts)}
        self._origins = set(map(_normal_origin, origins))

    def allows_host(self, host: str) -> bool:
        """Whether a Host header is an allowed name, or an address: only a name can be rebound."""
        name = _name_of(host)
        return ANY in self._hosts or (bool(name) and name in self._hosts) or _is_address(name)

    def allows_origin(self, origin: str, host: str) -> bool:
        """The server's own pages are always allowed, by either scheme, since a proxy may have ended TLS."""
        own = {_normal_origin(f"{scheme}://{host}") for scheme in _DEFAULT_PORTS}
        return ANY in self._origins or _normal_origin(origin) in self._origins | own


def _name_of(host: str) -> str:
    try:
        parts = urlsplit(f"//{host}")
    except ValueError:
        return ""
    return (parts.hostname or "").removesuffix(".") if parts.netloc == host and "@" not in host else ""


def _normal_origin(origin: str) -> str:
    origin = origin.lower().removesuffix("/")
    return origin.removesuffix(_DEFAULT_PORTS.get(origin.partition(":")[0], ""))


def _is_address(name: str) -> bool:
    try:
        ipaddress.ip_address(name)
    except ValueError:
        return False
    return True
