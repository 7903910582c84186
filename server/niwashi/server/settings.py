"""The server's settings. Each is a flag, `--http-port`, and a variable of the environment, `NIWASHI_HTTP_PORT`."""

import os
from argparse import ArgumentParser, Namespace
from collections.abc import Callable, Mapping
from dataclasses import Field, dataclass, field, fields
from pathlib import Path
from typing import Any, TypeVar

from niwashi.api.addresses import DEFAULT_PORT
from niwashi.engine import NiwashiError
from niwashi.engine.reading.quantities import parse_duration
from niwashi.server.common import setting_values as values
from niwashi.server.common.resources import usable_cores

T = TypeVar("T")

_CORES = usable_cores()
_PORT = values.whole_number(0, 65535)


def setting(default: T, read: Callable[[str], object], metavar: str, purpose: str, *, secret: bool = False) -> T:
    """`read` makes a value of text, or raises ValueError. A tuple's flag repeats, and a bool's takes no value."""
    return field(default=default, repr=not secret, metadata={"read": read, "metavar": metavar, "purpose": purpose})


@dataclass(frozen=True, kw_only=True)
class Settings:
    host: str = setting("127.0.0.1", str, "ADDRESS", "the address to listen on")
    port: int = setting(DEFAULT_PORT, _PORT, "N", "the port for gRPC; 0 takes any free one")
    http_port: int | None = setting(None, _PORT, "N", "also serve JSON over HTTP, /healthz and /metrics on this port")

    tls_cert: Path | None = setting(None, values.path, "FILE", "serve both ports over TLS with this PEM certificate")
    tls_key: Path | None = setting(None, values.path, "FILE", "the certificate's private key")
    api_key: str | None = setting(None, str, "SECRET", "require this API key; best set in the environment", secret=True)
    api_keys: Path | None = setting(
        None, values.path, "FILE", "require a key of this file: NAME SECRET [RATE] [SERVICES] a line"
    )
    rate_limit: float = setting(100.0, values.rate, "N", "calls a second for each key that has no rate of its own")
    guest_rate_limit: float = setting(
        200.0, values.rate, "N", "with keys: calls a second from each address to the methods that need none"
    )
    allow_unauthenticated: bool = setting(False, values.switch, "", "listen beyond loopback with no API key")
    allow_origin: tuple[str, ...] = setting((), values.origin, "ORIGIN", "let this site's pages call the HTTP port")
    allow_host: tuple[str, ...] = setting((), values.host_name, "NAME", "answer HTTP requests under this host name")

    search_threads: int = setting(_CORES, values.whole_number(1, 1024), "N", "the cores that searches share")
    search_queue: int = setting(64, values.whole_number(0, 10_000), "N", "how many searches may wait in each lane")
    max_time: float = setting(60.0, parse_duration, "TIME", "the longest that one call may search")
    search_memory: int = setting(64, values.whole_number(1, 65_536), "MIB", "the most memory for one search, in MiB")
    decks: Path | None = setting(None, values.path, "FILE", "a deck file to use in place of the stand-in decks")
    weights: tuple[Path, ...] = setting((), values.path, "FILE", "weights to use in place of the shipped ones")

    data_dir: Path | None = setting(None, values.path, "FOLDER", "where matches are kept (default: your data folder)")
    database: str | None = setting(
        None, values.database_url, "URL", "keep matches in PostgreSQL, and not in a folder", secret=True
    )
    match_retention: float | None = setting(None, parse_duration, "TIME", "delete matches that are idle this long")
    max_matches: int = setting(10_000, values.whole_number(0, 10**9), "N", "the most open matches of each key")

    drain_notice: float = setting(1.0, parse_duration, "TIME", "how long to take calls after failing health checks")
    drain_time: float = setting(3.0, parse_duration, "TIME", "how long searches may go on after that")
    log_level: str = setting("info", values.log_level, "LEVEL", "debug, info, warning or error; info logs each call")


def add_flags(parser: ArgumentParser) -> None:
    for each in fields(Settings):
        flag, purpose = _flag(each), each.metadata["purpose"]
        if isinstance(each.default, bool):
            parser.add_argument(flag, action="store_const", const="true", help=purpose)
        elif isinstance(each.default, tuple):
            parser.add_argument(flag, action="append", metavar=each.metadata["metavar"], help=f"{purpose}; repeatable")
        else:
            parser.add_argument(flag, metavar=each.metadata["metavar"], help=purpose + _default_note(each))


def read_settings(flags: Namespace, environment: Mapping[str, str] = os.environ) -> Settings:
    """A flag wins over its variable. A variable's list is separated by commas."""
    chosen: dict[str, Any] = {}
    for each in fields(Settings):
        source, given = _flag(each), getattr(flags, each.name, None)
        if given is None:
            source = f"NIWASHI_{each.name.upper()}"
            given = environment.get(source, "").strip() or None
        if given is not None:
            try:
                chosen[each.name] = _read(each, given)
            except ValueError as error:
                raise NiwashiError(f"{source}: {error}") from None
    return Settings(**chosen)


def _read(each: Field[Any], given: str | list[str]) -> object:
    read = each.metadata["read"]
    if not isinstance(each.default, tuple):
        return read(given)
    items = given.split(",") if isinstance(given, str) else given
    return tuple(read(item.strip()) for item in items if item.strip())


def _flag(each: Field[Any]) -> str:
    return "--" + each.name.replace("_", "-")


def _default_note(each: Field[Any]) -> str:
    if each.default is None:
        return ""
    if each.metadata["read"] is parse_duration:
        return f" (default: {each.default:g}s)"
    return f" (default: {each.default:g})" if isinstance(each.default, float) else f" (default: {each.default})"
