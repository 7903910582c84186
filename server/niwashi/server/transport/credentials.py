"""Keys and the certificate, which a running server can read again."""

import logging
from collections.abc import Callable
from pathlib import Path

from prometheus_client import CollectorRegistry, Gauge

from niwashi.engine import NiwashiError
from niwashi.server.settings import Settings
from niwashi.server.transport.keys import Keyring
from niwashi.server.transport.startup import load_certificate, load_keys

logger = logging.getLogger(__name__)


class Credentials:
    def __init__(self, settings: Settings, metrics: CollectorRegistry) -> None:
        self._settings = settings
        self.keyring = Keyring(load_keys(settings), settings.guest_rate_limit)
        self.certificate = load_certificate(settings)
        self._failed = Gauge("niwashi_reload_failed", "1 while the last reload was refused.", registry=metrics)

    def reload(self) -> None:
        """A faulty file keeps what was read before, and doesn't hold back the other."""
        results = []
        if key_file := self._settings.api_keys:
            results.append(_reloaded("keys", lambda: self._read_keys(key_file)))
        if self.certificate:
            results.append(_reloaded("certificate", self.certificate.read))
        if not results:
            logger.info("nothing to reload")
        self._failed.set(not all(results))

    def _read_keys(self, key_file: Path) -> None:
        # Opening a pipe would wait for a writer, and all calls with it.
        if key_file.is_fifo():
            raise NiwashiError(f"{key_file}: a pipe can be read only once")
        self.keyring.replace(load_keys(self._settings))


def _reloaded(what: str, read: Callable[[], None]) -> bool:
    try:
        read()
    except (NiwashiError, OSError) as error:
        logger.error("reload failed", extra={"fields": {"what": what, "cause": str(error)}})
        return False
    logger.info("reloaded", extra={"fields": {"what": what}})
    return True
