"""What an analysis board asks of the referee."""

from collections import Counter
from xml.etree import ElementTree

import pytest

from niwashi.api.errors import ServiceError
from niwashi.api.messages import to_dict
from niwashi.clients import Client
from niwashi.clients.drawing import draw_svg
from niwashi.engine import Position
from niwashi.engine.play.chance import random_outcome
from tests.engine.records.test_setups import GARDENS, HEADER, TAKENOKO


@pytest.fixture(scope="module")
def client(server):
    with Client(server.address) as client:
        yield client


def plot(q, r, colour="green", **fields):
    return {"cell": {"q": q, "r": r}, "colour": colour, **fields}


def draft(**fields):
    return {"takenoko": {"players": [{}, {}], "turn": {"seat": 1, "weather": "sun"}, **fields}}


def mended(client, reply):
    """Tap the first mend until there is none, and give the last reply and the buttons' texts."""
    texts = []
    while mend := next((fault.mend for fault in reply.faults if fault.HasField("mend")), None):
        texts.append(mend.text)
        assert len(texts) < 20
        reply = client.check_position(mend.snapshot)
    return reply, texts


def test_a_possible_table_comes_back_described_with_what_follows_from_it(client):
    reply = client.check_position(draft(plots=[plot(1, 0, height=1), plot(0, 1), plot(1, 1, "pink")]))
    table = reply.snapshot.takenoko
    assert (list(reply.faults), reply.description.snapshot) == ([], reply.snapshot)
    assert ([each.irrigated for each in table.plots], table.supply.plots) == ([True, True, False], 24)
    assert client.describe_position(reply.description.setup, show_all=True).snapshot == reply.snapshot


def test_each_fault_names_its_piece_and_the_rest_is_still_derived(client):
    plots = [plot(4, 4), plot(1, 1, "pink", height=2), plot(1, 0), plot(0, 1, improvement="enclosure")]
    reply = client.check_position(draft(plots=plots, panda={"q": 3}))
    assert {fault.field: fault.mend.text for fault in reply.faults} == {
        "takenoko.plots[0].cell": "Remove the plot",
        "takenoko.plots[1].height": "Remove the bamboo",
        "takenoko.plots[3].height": "Add a section",
        "takenoko.panda": "Put it on the pond",
    }
    table = reply.snapshot.takenoko
    assert [(each.height, each.irrigated) for each in table.plots] == [(0, False), (2, False), (0, True), (0, True)]
    assert (table.supply.plots, len(table.sites) > 0, reply.HasField("description")) == (24, True, False)

    final, texts = mended(client, reply)
    assert (len(texts), list(final.faults)) == (4, [])
    assert "garden: 0,0 pond g / 0,1 g1+e p\n" in final.description.setup


def test_the_gardens_derives_cards_visitors_and_the_turn(client):
    statue = {"name": "statue"}
    rows = [{"row": "a", "places": [{"column": -2, "card": statue}]}]
    display = [{"row": row, "cards": [statue]} for row in "bc"]
    reply = client.check_position({"gardens": {"gardens": [{"rows": rows}], "display": display, "to_move": 3}})
    assert [fault.field for fault in reply.faults] == ["gardens.gardens[0].rows[0].places[0].column"]
    assert reply.snapshot.gardens.gardens[0].rows[0].places[0].card.statues == 1
    final, _ = mended(client, reply)
    assert to_dict(final.snapshot, zeros=True)["gardens"]["to_move"] == 1
    assert Position.from_record(final.description.setup) == Position.from_record(GARDENS)


def test_too_many_gardens_are_one_fault_and_too_large_a_draft_is_refused(client):
    reply = client.check_position({"gardens": {"gardens": [{}] * 5}})
    assert [fault.field for fault in reply.faults] == ["gardens.gardens"]
    with pytest.raises(ServiceError, match="over 16 KiB"):
        client.check_position({"gardens": {"gardens": [{}] * 9000}})


def test_an_impossible_set_up_opens_with_its_faults_on_its_pieces(client):
    reply = client.check_position(TAKENOKO.replace("p3 g\n", "p3 g2\n"))
    assert [fault.field for fault in reply.faults] == ["takenoko.plots[5].height"]
    assert Position.from_record(mended(client, reply)[0].description.setup) == Position.from_record(TAKENOKO)


@pytest.mark.parametrize(
    "record",
    [TAKENOKO.replace("p3", "x3"), TAKENOKO.replace("p3 g\n", "p3 g2\n") + "1 end", GARDENS + "turn: seat 2", "Hi"],
)
def test_any_other_faulty_record_fails_the_call_with_its_line(client, record):
    with pytest.raises(ServiceError) as raised:
        client.check_position(record)
    assert raised.value.line


def test_a_call_that_needs_a_possible_snapshot_lists_every_wrong_field(client):
    with pytest.raises(ServiceError) as raised:
        client.describe_position(draft(plots=[plot(4, 4)], panda={"q": 3}))
    assert list(raised.value.violations) == [f"position.snapshot.takenoko.{at}" for at in ("plots[0].cell", "panda")]


def test_a_board_plays_on_for_a_seat_whose_cards_stay_unknown_until_claimed(client):
    def play(move):
        nonlocal position
        reply = client.apply_move(position, move, show_all=True, include_chance_picker=True, include_setup=True)
        position = reply.position
        return reply.description

    position = TAKENOKO + "stock-2: 2 pink\n1 plots\n* tiles green pink pink\n1 place pink -1,1\n1 gardener 0,1\n"
    die = play("end").chance_picker
    assert (die.prefix, die.size, len(die.pieces), die.seat, die.unseen) == ("weather", 1, 6, 0, "")
    play("weather wind")
    cards = play("draw panda").chance_picker
    assert (cards.seat, cards.unseen) == (2, "card ?")
    assert "claim panda-pink" in [move.notation for move in play(cards.unseen).legal_moves]
    setup = play("claim panda-pink").setup
    assert "hand-2: plot-? gardener-? 2x panda-?\nclaimed-2: panda-p\n" in setup
    assert "hand-1: g-line" in setup
    assert position.record.endswith("* card ?\n2 claim panda-pink\n")


def test_a_set_up_of_one_view_is_described_for_that_seat_and_another_viewer_sees_none_of_it(client):
    record = TAKENOKO.replace("seat 1", "seat 2")
    assert client.describe_position(record).viewer == 1
    assert "g-line" not in client.describe_position(record, viewer=2, include_setup=True).setup


def test_chance_can_be_drawn_at_random(client):
    rolling = f"{HEADER}turn: seat 1, round 2, awaiting-weather"
    assert len({client.apply_move(rolling, at_random=True).move.notation for _ in range(20)}) > 1
    with pytest.raises(ServiceError, match="no chance event is due"):
        client.apply_move(TAKENOKO, at_random=True)


def test_random_draws_have_the_odds_of_what_the_position_shows():
    position = Position.from_record(f"{TAKENOKO}claimed-1: 3 panda-green\n1 draw panda".replace("round 5", "round 9"))
    drawn = Counter(random_outcome(position, seed) for seed in range(3000))
    assert {move: count / 3000 for move, count in drawn.items()} == pytest.approx(position.chance_outcomes(), abs=0.03)


@pytest.mark.parametrize("record", [TAKENOKO, GARDENS])
def test_a_set_up_is_drawn_advised_on_and_reviewed(client, record):
    picture = client.draw_position(record, viewer=1)
    assert picture == draw_svg(Position.from_record(record), 1)
    assert ElementTree.fromstring(picture).tag.endswith("svg")
    played = client.play_turn(Position.from_record(record), iterations=10, seed=1)
    *_, last = client.review_game(played.position, iterations=10, include_boards=True)
    assert [step.notation for step in last.review.steps] == [step.advice.move.notation for step in played.steps]
    assert last.review.steps[0].HasField("judgement")


def test_a_record_comes_back_as_its_start_and_its_events_so_that_a_client_can_step_through_it(client):
    reply = client.check_position(
        "Game: Gardens\n\nplayers: 2\n* display a tree1 tree2 tree3 tree4  # dealt\n\n2 RESIGN\n"
    )
    assert reply.start == "game: gardens\nplayers: 2\n"
    assert [(event.line, event.seat, len(event.move.gardens.cards)) for event in reply.events] == [
        ("* display A tree1 tree2 tree3 tree4", 0, 4),
        ("2 resign", 2, 0),
    ]
    drafted = client.check_position(draft())
    assert (drafted.start, list(drafted.events)) == (drafted.description.setup, [])
