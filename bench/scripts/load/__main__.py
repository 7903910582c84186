"""Measures a real server on loopback, and prints each figure beside its target. It takes about five minutes.

The callers run on the same machine, so their own work is part of every figure. Exits with 1 if a target is missed.
"""

import asyncio
from argparse import ArgumentParser
from collections.abc import AsyncIterator

from bench.scripts.figures import Figure, run_parts
from bench.scripts.load import latency, memory, restarts, saturation

PARTS = {
    "overhead": latency.overhead,
    "cancel": latency.cancellation,
    "busy": saturation.busy,
    "overload": saturation.overload,
    "restarts": restarts.rolling,
    "memory": memory.flatness,
}


async def collected(figures: AsyncIterator[Figure]) -> list[Figure]:
    return [figure async for figure in figures]


if __name__ == "__main__":
    parser = ArgumentParser("python -m bench.scripts.load", description=__doc__)
    with asyncio.Runner() as loop:  # one for all the parts, as grpc.aio expects
        raise SystemExit(run_parts(parser, PARTS, lambda part, scale: loop.run(collected(part(scale)))))
