"""What one release made public, kept in a folder named for its version. `make baselines` records the current one."""

import json
import subprocess
import tarfile
from importlib.metadata import version
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.release.formats import FORMATS
from tests.release.surface import ROOT, public_surface

BASELINES = Path(__file__).with_name("baselines")
API, SURFACE, SAMPLES, CONTENTS = "api.binpb", "surface.txt", "samples.tar.xz", "samples.json"


def record(baseline):
    baseline.mkdir(parents=True, exist_ok=True)
    subprocess.run(["buf", "build", "--exclude-source-info", "--output", baseline / API], cwd=ROOT, check=True)
    (baseline / SURFACE).write_text("".join(f"{line}\n" for line in public_surface()))
    _write_samples(baseline / SAMPLES)
    with TemporaryDirectory() as scratch:
        contents = {name: open_sample(baseline, name, Path(scratch)) for name in FORMATS}
    (baseline / CONTENTS).write_text(json.dumps(contents, indent=1, sort_keys=True) + "\n")


def open_sample(baseline, name, scratch):
    """From a copy, since opening some formats writes to them."""
    with tarfile.open(baseline / SAMPLES) as archive:
        archive.extractall(scratch, [each for each in archive if Path(each.name).parts[0] == name], filter="data")
    return FORMATS[name].open(scratch / name)


def _write_samples(path):
    with TemporaryDirectory() as scratch, tarfile.open(path, "w:xz") as archive:
        for name, stored in FORMATS.items():
            (folder := Path(scratch, name)).mkdir()
            stored.write(folder)
            archive.add(folder, name)


if __name__ == "__main__":
    record(BASELINES / version("niwashi"))
