"""Measures a real server on loopback, and prints each figure beside its target. It takes about three minutes.

The callers run on the same machine, so their own work is part of every figure. Exits with 1 if a target is missed.
"""

import argparse
import asyncio
import os
import platform

from bench.load import latency, memory, saturation
from bench.load.figures import Figure

PARTS = {
    "overhead": latency.overhead,
    "cancel": latency.cancellation,
    "busy": saturation.busy,
    "overload": saturation.overload,
    "memory": memory.flatness,
}


async def measure(names: list[str], scale: float) -> list[Figure]:
    figures = []
    for name in names:
        print(f"\n{name}: {PARTS[name].__doc__}", flush=True)
        async for figure in PARTS[name](scale):
            print(figure, flush=True)
            figures.append(figure)
    return figures


def main() -> int:
    parser = argparse.ArgumentParser("python -m bench.load", description=__doc__)
    parser.add_argument("--only", action="append", choices=PARTS, help="run this part alone; repeatable")
    parser.add_argument("--scale", type=float, default=1, help="run this many times as long: 0.05 for a smoke test")
    arguments = parser.parse_args()
    print(f"{os.cpu_count()} cores, {platform.machine()}, load average {os.getloadavg()[0]:.1f} at the start")
    figures = asyncio.run(measure(arguments.only or list(PARTS), arguments.scale))
    return int(any(figure.is_met is False for figure in figures))


if __name__ == "__main__":
    raise SystemExit(main())
