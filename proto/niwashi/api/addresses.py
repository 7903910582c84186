"""A server's address, as people type it."""

import re

DEFAULT_PORT = 50051

_HOST_AND_PORT = re.compile(r"(?:\[[0-9a-fA-F:.]+\]|[\w.-]+):(\d{1,5})", re.ASCII)
_LOOPBACK = re.compile(r"(?:localhost|127(?:\.\d+){3}|\[::1\]):\d+", re.ASCII | re.IGNORECASE)
_PORTS = range(1, 2**16)


def is_host_and_port(address: str) -> bool:
    found = _HOST_AND_PORT.fullmatch(address)
    return found is not None and int(found[1]) in _PORTS


def is_loopback(address: str) -> bool:
    return _LOOPBACK.fullmatch(address) is not None
