"""Addresses, ports and certificates, with errors that tell an operator what to do."""

import errno
import ipaddress
import os
import select
import socket
import ssl
import time
from pathlib import Path
from typing import NamedTuple

import psutil

from niwashi.engine import NiwashiError
from niwashi.engine.reading.words import quoted

_BACKLOG = 2048
_ACCEPT_SECONDS = 1.0


class Address(NamedTuple):
    host: str
    """An IP address, never a name."""
    port: int

    def __str__(self) -> str:
        return f"[{self.host}]:{self.port}" if ":" in self.host else f"{self.host}:{self.port}"

    @property
    def is_loopback(self) -> bool:
        return ipaddress.ip_address(self.host).is_loopback


def resolve(host: str, port: int) -> Address:
    """A name stands for one address, IPv4 if it has one, so that what is checked is what is bound."""
    try:
        found = socket.getaddrinfo(host.strip("[]"), port, type=socket.SOCK_STREAM)
    except (OSError, UnicodeError):
        raise NiwashiError(f"--host: {quoted(host)} is not an address, or a name that resolves to one") from None
    return Address(str(min(found, key=lambda entry: entry[0] != socket.AF_INET)[4][0]), port)


def listen(address: Address, flag: str) -> socket.socket:
    family = socket.AF_INET6 if ":" in address.host else socket.AF_INET
    try:
        listener = socket.create_server(address, family=family, backlog=_BACKLOG, dualstack_ipv6=address.host == "::")
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise cannot_listen(address, f"the port is already in use; choose another with {flag}") from None
        raise cannot_listen(address, os.strerror(error.errno or 0).lower()) from None
    # Connections inherit these. Without the first, a reply's body waits 40 ms for its headers to be acknowledged.
    # The second finds a caller that vanished in the middle of its request.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    listener.setsockopt(socket.SOL_SOCKET, socket.SO_KEEPALIVE, 1)
    return listener


def stop_listening(port: int) -> None:
    """Close this process's listener on a port, which gRPC has no call for. Its descriptor stays gRPC's to close."""
    for each in psutil.Process().net_connections("tcp"):
        if each.status == psutil.CONN_LISTEN and each.laddr.port == port:
            queue, give_up_at = select.poll(), time.monotonic() + _ACCEPT_SECONDS
            queue.register(each.fd, select.POLLIN)
            with socket.socket() as unbound:
                # Closing would reset the connections that gRPC has yet to accept.
                while queue.poll(0) and time.monotonic() < give_up_at:
                    time.sleep(0.001)
                os.dup2(unbound.fileno(), each.fd, inheritable=False)


def cannot_listen(address: Address, cause: str) -> NiwashiError:
    return NiwashiError(f"can't listen on {address}: {cause}")


class Certificate:
    """Two PEM files, checked to belong together. A handshake uses them as they were when they were last read."""

    def __init__(self, chain: Path, key: Path) -> None:
        self._chain, self._key = chain, key
        self.read()

    def read(self) -> None:
        for path in (self._chain, self._key):
            if not path.is_file():
                raise NiwashiError(f"{path}: there is no such file")
        context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        try:
            pair = self._key.read_bytes(), self._chain.read_bytes()
            context.load_cert_chain(self._chain, self._key, password="")
        except OSError as error:
            raise NiwashiError(
                f"{self._chain} and {self._key} must be a certificate and its unencrypted key, in PEM: {error}"
            ) from None
        # A listener keeps its first context for good, and that hands each handshake on to the newest.
        context.sni_callback = lambda connection, *_: setattr(connection, "context", self.context)
        self.context: ssl.SSLContext = context
        self.key_and_chain = pair
