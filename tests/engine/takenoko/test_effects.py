from collections import Counter

from tests.engine.takenoko.tables import cell, dealt, heights, play, side, table, whole_game


def test_a_channel_irrigates_and_grows():
    position = table("1,0 green 1", "0,1 green 1", "1,1 pink+fertilizer", channels=["0,1 1,0"], me={"channels": 1})
    assert position.effects("irrigate 1,1 1,0") == [
        {"kind": "channel_laid", "seat": 1, "side": side("1,0 1,1")},
        {"kind": "irrigated", "seat": 1, "cell": cell("1,1")},
        {"kind": "grew", "seat": 1, "cell": cell("1,1"), "colour": "pink", "height": 2, "count": 2},
    ]


def test_the_panda_moves_and_eats():
    assert table("1,0 yellow 3").effects("panda 1,0") == [
        {"kind": "panda_moved", "seat": 1, "from_cell": cell("0,0"), "cell": cell("1,0")},
        {"kind": "eaten", "seat": 1, "cell": cell("1,0"), "colour": "yellow", "height": 2, "count": 1},
    ]


def test_the_last_claim_scores_spends_and_takes_the_emperor():
    me = {"claimed": ["panda-green"] * 4 + ["panda-yellow"] * 4, "eaten": {"green": 2}}
    assert table("1,0 green 1", "0,1 yellow 1", me=me).effects("claim panda-green") == [
        {"kind": "scored", "seat": 1, "card": "panda-green", "points": 3},
        {"kind": "spent", "seat": 1, "colour": "green", "count": 2},
        {"kind": "emperor", "seat": 1, "points": 2},
    ]


def test_a_draw_shows_no_secret():
    assert dealt().play("draw panda").effects("card panda-pink") == [{"kind": "card_drawn", "seat": 1, "deck": "panda"}]
    assert dealt().play("plots").effects("tiles pink pink pink") == [{"kind": "tiles_drawn", "seat": 1, "count": 3}]


def test_the_end_of_a_turn_starts_the_next_or_ends_the_game():
    turn = ("channel", "draw plot", "card ?")
    position = play(dealt(**{"max-rounds": 1}), *turn)
    assert position.effects("end") == [{"kind": "new_turn", "seat": 2, "round": 1}]
    assert play(position, "end", *turn).effects("end") == [{"kind": "game_over"}]


def test_effects_alone_give_the_heights_and_the_scores():
    positions = whole_game(3)
    bamboo, scores = Counter(), Counter()
    for before, (_, move) in zip(positions[:-1], positions[-1].history, strict=True):
        for effect in before.effects(move):
            if effect["kind"] in ("grew", "eaten"):
                bamboo["{q},{r}".format(**effect["cell"])] += effect["count"] * (1 if effect["kind"] == "grew" else -1)
            scores[effect.get("seat")] += effect.get("points", 0)
    assert bamboo == Counter(heights(positions[-1]))
    assert [scores[1], scores[2]] == positions[-1].scores
