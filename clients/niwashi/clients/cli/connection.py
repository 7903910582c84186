"""Where a command's calls go: to the operations in this process, or to the `--server`."""

import os
import re
from argparse import Namespace
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from niwashi.api.addresses import is_host_and_port
from niwashi.api.errors import Code, ServiceError, blaming
from niwashi.clients.cli.output import fault_lines
from niwashi.clients.cli.status import BAD_INPUT, CommandError
from niwashi.engine import DeckError, Position
from niwashi.engine.position import timeline_of
from niwashi.engine.reading.words import quoted
from niwashi.server.common.resources import IN_PROCESS, Resources

# Scripts call `moves` once for each move, and importing protobuf would take longer than all the rest.
if TYPE_CHECKING:
    from niwashi.clients import Client
    from niwashi.clients.cli.in_process import InProcessClient
    from niwashi.v1.common_pb2 import Description

    AnyClient = InProcessClient | Client

# Long enough for a server's restart or a busy moment, and short enough to wait for.
_RETRY_FOR = 2.0
_HINTS = {
    Code.UNAUTHENTICATED: "Give the key with --api-key or NIWASHI_API_KEY.",
    Code.UNAVAILABLE: 'Is "niwashi serve" running there? With TLS it needs --tls, or --tls-ca for its own certificate.',
}
_FLAG_OF_FIELD = re.compile(r"(?:search\.)?(time|iterations|level|seed|threads|only|exclude)\b.*")


@contextmanager
def connect(arguments: Namespace, resources: Resources = IN_PROCESS) -> "Iterator[AnyClient]":
    """A client for the flags of `add_server`. `resources` serve a call in the process."""
    if arguments.server is None:
        from niwashi.clients.cli.in_process import InProcessClient

        yield InProcessClient(resources)
        return
    if not is_host_and_port(arguments.server):
        raise CommandError(f"--server: {quoted(arguments.server)} is not HOST:PORT, such as localhost:50051")
    # gRPC would log a failed handshake for each attempt, before the error that names it.
    os.environ.setdefault("GRPC_VERBOSITY", "NONE")
    from niwashi.clients import Client

    security = {"api_key": arguments.api_key, "tls": arguments.tls, "tls_ca": arguments.tls_ca}
    with Client(arguments.server, **security, timeout=None, retry_for=_RETRY_FOR) as client:
        yield client


@contextmanager
def asking_about(file: str) -> Iterator[None]:
    """Report a failed call as a fault of this file, or of the flag that caused it."""
    try:
        yield
    except ServiceError as error:
        if error.reason == "BAD_DECK_FILE":
            raise DeckError(error.faults) from error
        raise _command_error(error, file) from error


def local_position(content: bytes, decks: str | None) -> Position:
    """A file's position, read with no call. It fails as a call would."""
    with blaming("position"):
        return Position.from_record(content, decks)


def described_position(description: "Description", decks: str | None = None) -> Position:
    """The view that a reply describes, with the players' names, to draw."""
    view = Position.from_snapshot(description.snapshot, decks)
    return Position(timeline_of(view), tuple(sorted(description.tags.items())))


def _command_error(error: ServiceError, file: str) -> CommandError:
    if error.faults:
        unlisted = int(error.metadata.get("faultCount", 0)) - len(error.faults)
        more = f'\nand {unlisted} more; "niwashi adjudicate" lists them' if unlisted > 0 else ""
        return CommandError(fault_lines(file, error.faults) + more, BAD_INPUT, source=None)
    if flag := _FLAG_OF_FIELD.fullmatch(error.field):
        return CommandError(f"--{flag[1]}: {error.message}")
    if error.field == "search":
        return CommandError(error.message)
    if error.field in ("viewer", "seats"):
        return CommandError(f"--seat: {error.message}")
    if error.field.startswith("position") or error.reason == "NO_ADVICE":
        return CommandError(error.message, BAD_INPUT, source=file)
    return CommandError(f"{error}\n{_HINTS[error.code]}" if error.code in _HINTS else str(error))
