"""Runs the command in a shipped weights file, and checks that it makes the same net and calibration."""

import os
import subprocess
import sys
from argparse import ArgumentParser
from pathlib import Path

from bench.scripts.figures import Figure, report
from niwashi.ai import Weights
from niwashi.ai.evaluation.choice import shipped_weights
from niwashi.ai.net.weights import calibrations_of, parameters_of
from niwashi.ai.training.folder import WEIGHTS
from niwashi.engine.registry import GAME_NAMES

# Inside the checkout, as the command takes the net that it starts from out of git. A run that was stopped resumes here.
FOLDER = Path(__file__).parents[3] / "build" / "remake"


def main() -> int:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--game", required=True, choices=GAME_NAMES)
    shipped = shipped_weights(parser.parse_args().game)
    print(shipped.command, flush=True)
    FOLDER.mkdir(parents=True, exist_ok=True)
    environment = {**os.environ, "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}
    subprocess.run(["sh", "-c", shipped.command], cwd=FOLDER, env=environment, check=True)
    remade = Weights.load(FOLDER / shipped.game / WEIGHTS)
    differing = sum(one != other for one, other in zip(parameters_of(shipped), parameters_of(remade), strict=True))
    return report(
        [
            Figure("bytes of the net that differ", differing, under=1),
            Figure("the calibration differs", int(calibrations_of(shipped) != calibrations_of(remade)), under=1),
        ]
    )


if __name__ == "__main__":
    raise SystemExit(main())
