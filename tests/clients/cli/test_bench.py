from pathlib import Path

from tests.clients.cli.running import niwashi

# A change that isn't meant to alter the search's play must leave these as they are. One that is meant to needs the
# arena's sequential test, and then the new signatures from `niwashi bench`.
SIGNATURES = {
    path.parent.name: path.read_text().strip() for path in Path(__file__).parents[2].glob("ai/*/signature.txt")
}


def test_the_search_behaves_as_pinned_and_every_rate_is_measured():
    results = niwashi("bench", "--time", "1ms", "--json").json
    assert {game: result.pop("signature") for game, result in results.items()} == SIGNATURES
    for result in results.values():
        assert list(result) == ["steps_per_s", "playouts_per_s", "iterations_per_s"]
        assert result["steps_per_s"] > result["playouts_per_s"] > 0 < result["iterations_per_s"]
