"""A referee that keeps no history sends each reply's snapshot back, and must lose nothing on the way."""

import pytest

from niwashi import engine
from niwashi.api.messages import to_dict
from niwashi.clients.cli.in_process import InProcessClient
from tests.cases import find_case

TWO_HANDS = {
    "takenoko": {
        "players": [
            {"hand": ["plot-green-line", "gardener-pink-plain", "panda-yellow"]},
            {"hand": ["plot-pink-line", "gardener-green-plain", "panda-pink"], "eaten": {"green": 2}},
        ],
        "plots": [{"cell": {"q": 1, "r": 0}, "colour": "green", "height": 1}],
        "turn": {"seat": 1, "round": 4, "weather": "wind"},
    }
}
client = InProcessClient()


def hands(snapshot):
    return [len(player.hand) for player in snapshot.takenoko.players]


def test_a_seat_cannot_claim_a_card_that_the_first_snapshot_did_not_give_it():
    position = TWO_HANDS
    for move in ("channel", "channel", "end", "weather sun"):
        reply = client.apply_move(position, move)
        position = reply.position

    assert (hands(position.snapshot), hands(reply.description.snapshot)) == ([3, 3], [0, 3])
    assert client.get_best_move(position, iterations=10).seat == 2
    with pytest.raises(engine.NiwashiError, match="panda-green"):
        client.apply_move(position, "claim panda-green")


def test_the_viewer_narrows_the_description_alone():
    reply = client.apply_move(TWO_HANDS, "channel", viewer=0)

    assert (hands(reply.position.snapshot), hands(reply.description.snapshot)) == ([3, 3], [0, 0])


def test_a_played_turn_keeps_the_other_hands():
    reply = client.play_turn(TWO_HANDS, iterations=10, seed=1)

    assert (hands(reply.position.snapshot)[1], hands(reply.description.snapshot)[1]) == (3, 0)


def test_the_client_sends_all_that_a_position_without_a_record_shows():
    described = client.describe_position(engine.Position.from_snapshot(TWO_HANDS), viewer=2)

    assert hands(described.snapshot) == [0, 3]


@pytest.mark.parametrize("name", ["games/takenoko-3p-04", "legal/last-plot-of-the-pile", "games/gardens-2p-11"])
def test_a_game_of_chained_snapshots_has_the_moves_and_the_views_of_its_record(name):
    whole = engine.Position.from_record(find_case(name).text)
    recorded = engine.Position.start(whole.game, whole.players, whole.options)
    position = recorded.snapshot(None)
    for _, move in whole.history:
        reply, recorded = client.apply_move(position, move), recorded.play(move)
        position = reply.position
        assert [each.notation for each in reply.description.legal_moves] == list(map(str, recorded.legal_moves()))
        chained = engine.Position.from_snapshot(to_dict(position.snapshot))
        assert (chained, chained.view(1)) == (recorded, recorded.view(1))
    assert list(reply.description.winners) == whole.winners
