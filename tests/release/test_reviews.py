"""Reviews as 0.2.0 saved them, in version 1 of the format."""

import json
from pathlib import Path

import pytest

from tests.clients.cli.running import niwashi


@pytest.mark.parametrize("path", sorted(Path(__file__).with_name("reviews-1").iterdir()), ids=lambda path: path.stem)
def test_a_saved_review_opens_with_its_findings(path):
    stored, opened = json.loads(path.read_text())["review"], niwashi("review", path, "--json").json
    assert [step["win_probabilities"] for step in opened["steps"]] == [
        step["winProbabilities"] for step in stored["steps"]
    ]
    plans = [step["judgement"]["turn"]["text"] for step in stored["steps"] if "turn" in step.get("judgement", {})]
    assert [
        step["judgement"]["turn"]["text"] for step in opened["steps"] if "turn" in (step["judgement"] or {})
    ] == plans
    assert plans
    assert opened["players"][0]["name"] == "Zoë"
