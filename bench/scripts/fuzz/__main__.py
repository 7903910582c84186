"""Usage: python -m bench.scripts.fuzz TARGET [libFuzzer's flags, or files to replay]. `make fuzz` builds it."""

import sys
from pathlib import Path
from random import Random

import atheris

MAX_INPUT_BYTES = 2**15
SECONDS_FOR_AN_INPUT = 20


def main(name: str = "", *arguments: str) -> None:
    with atheris.instrument_imports(include=["niwashi"]):
        from .targets import TARGETS

        if name not in TARGETS:
            raise SystemExit(f"{__doc__}\nThe targets: {', '.join(TARGETS)}")
        target = TARGETS[name]
        samples = target.samples()
        # Much is imported on first use, and only what is imported here guides the fuzzer.
        for sample in samples:
            target.check(sample)

    def mutate(data: bytes, max_size: int, seed: int) -> bytes:
        chooser = Random(seed)
        damaged = target.damage(data, chooser) if chooser.random() < 0.7 else data
        return bytes(atheris.Mutate(data, max_size)) if damaged == data else damaged[:max_size]

    corpus = Path("build", "fuzz", "corpus", name)
    corpus.mkdir(parents=True, exist_ok=True)
    for index, sample in enumerate(samples):
        (corpus / f"sample-{index}").write_bytes(sample)
    flags = [f"-max_len={MAX_INPUT_BYTES}", f"-timeout={SECONDS_FOR_AN_INPUT}", f"-artifact_prefix=build/fuzz/{name}-"]
    inputs = [] if any(not argument.startswith("-") for argument in arguments) else [str(corpus)]
    atheris.Setup([sys.argv[0], *flags, *arguments, *inputs], target.check, custom_mutator=mutate)
    atheris.Fuzz()


main(*sys.argv[1:])
