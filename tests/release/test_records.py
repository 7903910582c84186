"""Records in version 2 of the format, as 0.2.0 read them. Those of version 1 are among 0.1.0's samples."""

import json
from pathlib import Path

import pytest

from niwashi.engine import adjudicate

SAMPLES = Path(__file__).with_name("records-2")
EXPECTED = json.loads((SAMPLES / "expected.json").read_text())


@pytest.mark.parametrize("path", sorted(SAMPLES.glob("*.game")), ids=lambda path: path.stem)
def test_a_stored_record_gets_the_same_verdict(path):
    verdict = adjudicate(path.read_bytes())
    found = {"status": verdict.status, "scores": verdict.scores, "winners": verdict.winners}
    assert found | {"moves": len(verdict.position.legal_moves())} == EXPECTED[path.name]
