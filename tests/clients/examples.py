"""The files of examples/."""

from pathlib import Path

EXAMPLES = Path(__file__).parents[2] / "examples"
TAKENOKO = EXAMPLES / "takenoko.game"
GARDENS = EXAMPLES / "gardens.game"
SNAPSHOT = EXAMPLES / "takenoko-snapshot.json"
