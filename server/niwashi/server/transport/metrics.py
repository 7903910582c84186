"""Prometheus metrics of the process and its calls."""

from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram, ProcessCollector

from niwashi.server.errors import Code

SECONDS_BUCKETS = (0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10, 30, 60)


def new_registry() -> CollectorRegistry:
    registry = CollectorRegistry()
    ProcessCollector(registry=registry)
    return registry


class CallMetrics:
    """No label takes a value that a caller chose, so their number is bounded."""

    def __init__(self, registry: CollectorRegistry) -> None:
        self.open = Gauge("niwashi_calls_open", "Calls in progress, streams included.", registry=registry)
        self._calls = Counter(
            "niwashi_calls", "Calls that have ended.", ["method", "transport", "code", "key"], registry=registry
        )
        self._seconds = Histogram(
            "niwashi_call_seconds", "How long calls took.", ["method"], buckets=SECONDS_BUCKETS, registry=registry
        )

    def count(self, method: str, transport: str, code: Code, key: str | None, seconds: float) -> None:
        self._calls.labels(method, transport, code.name, key or "").inc()
        self._seconds.labels(method).observe(seconds)
