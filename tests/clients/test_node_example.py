import re
import shutil
import subprocess

import pytest

from niwashi.engine import adjudicate
from tests.clients.examples import EXAMPLES

pytestmark = pytest.mark.ci


@pytest.fixture(scope="module")
def example(tmp_path_factory):
    """Installed beside a copy of the .proto files, and nothing else of the project."""
    root = tmp_path_factory.mktemp("node")
    shutil.copytree(EXAMPLES.parent / "proto", root / "proto", ignore=shutil.ignore_patterns("*.py*"))
    folder = shutil.copytree(EXAMPLES / "node", root / "examples/node", ignore=shutil.ignore_patterns("node_modules"))
    subprocess.run(
        ["npm", "ci", "--ignore-scripts", "--no-audit", "--no-fund", "--prefer-offline"], cwd=folder, check=True
    )
    return folder / "play-match.js"


@pytest.mark.parametrize("game", ["takenoko", "gardens"])
def test_node_plays_a_whole_hosted_match(example, server, game):
    played = subprocess.run(["node", example, server.address, game], capture_output=True, text=True)
    assert played.returncode == 0, played.stderr
    verdict = adjudicate(played.stdout)
    assert (verdict.position.game, verdict.status, verdict.position.departed) == (game, "finished", [])
    assert f"Scores: {verdict.scores[0]}, {verdict.scores[1]}." in played.stderr


def test_node_reads_the_details_of_an_error(example, server):
    refused = subprocess.run(["node", example, server.address, "chess"], capture_output=True, text=True)
    assert refused.returncode == 1
    assert re.search(r"Reason: INVALID_FIELD\. Request: \w{32}\.\nWrong field: game\.\n$", refused.stderr), (
        refused.stderr
    )
