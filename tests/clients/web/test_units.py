import subprocess
from pathlib import Path

import pytest

pytestmark = pytest.mark.ci


@pytest.mark.parametrize(
    "file", sorted(Path(__file__).with_name("units").glob("*.test.mjs")), ids=lambda file: file.name
)
def test_the_pages_logic_holds_without_a_browser(file):
    run = subprocess.run(["node", file], capture_output=True, text=True, check=False)
    assert run.returncode == 0, run.stdout + run.stderr
