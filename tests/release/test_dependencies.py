"""The lower bounds in pyproject.toml are true. `.ci/check-wheel` also runs the product on them."""

import re
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest
from packaging.requirements import Requirement
from packaging.version import Version

from niwashi.v1 import common_pb2
from tests.release.surface import ROOT

PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
LOWEST = {
    requirement.name: Version(min(clause.version for clause in requirement.specifier if clause.operator != "<"))
    for requirement in map(Requirement, PROJECT["dependencies"])
}


def test_the_oldest_protobuf_allowed_runs_the_generated_code():
    generated_for = re.search(r"Protobuf Python Version: (\S+)", Path(common_pb2.__file__).read_text())[1]

    assert LOWEST["protobuf"] >= Version(generated_for)


@pytest.mark.ci
def test_the_oldest_releases_allowed_can_be_installed_together():
    pins = "\n".join(f"{name}=={version}" for name, version in LOWEST.items())
    command = [ROOT / ".tools/bin/uv", "pip", "compile", "--quiet", "--python", sys.executable, "-"]

    result = subprocess.run(command, input=pins, capture_output=True, text=True)

    assert result.returncode == 0, result.stderr
