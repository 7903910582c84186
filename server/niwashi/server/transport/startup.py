"""Reading the files that the settings name, before any port opens. Each error names its file or its flag."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from niwashi.ai import Weights
from niwashi.engine import DeckError, NiwashiError, RecordError, list_games
from niwashi.engine.reading.text import MAX_TEXT_BYTES, read_text
from niwashi.server.common.resources import MIB, Resources
from niwashi.server.settings import Settings
from niwashi.server.transport.keys import Key, read_keys
from niwashi.server.transport.listening import Address, Certificate, resolve


def load_resources(settings: Settings) -> Resources:
    decks = None
    if settings.decks:
        with _naming(settings.decks):
            decks = _checked_decks(_read(settings.decks))
    weights: dict[str, Weights] = {}
    for path in settings.weights:
        with _naming(path):
            loaded = Weights.load(path)
            if weights.setdefault(loaded.game, loaded) is not loaded:
                raise NiwashiError(f"weights for {loaded.game} are given twice")
    return Resources(decks, weights, settings.max_time, settings.search_threads, settings.search_memory * MIB)


def load_keys(settings: Settings) -> list[Key]:
    keys = []
    if settings.api_key is not None:
        with _naming("--api-key"):
            keys.append(Key("default", settings.api_key, settings.rate_limit))
    if settings.api_keys:
        with _naming(settings.api_keys):
            keys += read_keys(_read(settings.api_keys), settings.rate_limit)
    return keys


def load_certificate(settings: Settings) -> Certificate | None:
    if settings.tls_cert and settings.tls_key:
        return Certificate(settings.tls_cert, settings.tls_key)
    if settings.tls_cert or settings.tls_key:
        raise NiwashiError("TLS needs both --tls-cert and --tls-key")
    return None


def permitted_address(settings: Settings) -> Address:
    address = resolve(settings.host, settings.port)
    if not (address.is_loopback or settings.api_key or settings.api_keys or settings.allow_unauthenticated):
        raise NiwashiError(
            f"on {settings.host} anyone who can reach this machine could use the server; "
            "require a key with --api-keys or NIWASHI_API_KEY, or accept that with --allow-unauthenticated"
        )
    if settings.port and settings.port == settings.http_port:
        raise NiwashiError("--port and --http-port must differ")
    return address


def _checked_decks(source: bytes) -> str:
    try:
        for game in list_games():
            game.cards(source)
    except DeckError as error:
        raise RecordError(error.faults) from None
    return read_text(source)


def _read(path: Path) -> bytes:
    """One byte more than a reader takes, so that it refuses a file that is too large."""
    with path.open("rb") as file:
        return file.read(MAX_TEXT_BYTES + 1)


@contextmanager
def _naming(source: object) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise NiwashiError(f"{source}: {(error.strerror or str(error)).lower()}") from None
    except NiwashiError as error:
        raise NiwashiError(str(error) if str(source) in str(error) else f"{source}: {error}") from None
