import pytest

from niwashi.ai.players.player import ForfeitError, Player
from niwashi.bench import Terms
from niwashi.bench.play.game import play_game
from niwashi.engine import Position, adjudicate


class Scripted(Player):
    """Plays by its seed, unless `answer` has something else to say. It keeps what it is given."""

    def __init__(self, answer=lambda view: None):
        self.answer = answer
        self.views = []
        self.seeds = []

    def choose(self, view, time, seed):
        self.views.append(view)
        self.seeds.append(seed)
        moves = view.legal_moves()
        return self.answer(view) or moves[seed % len(moves)]


def play(players, game="takenoko", deal=0, labels="abcd", seed=1):
    terms = Terms(game, len(players), seed, options={"max-rounds": 12} if game == "takenoko" else {})
    return play_game(terms.opening(), terms, deal, players, labels[: len(players)])


def chance_lines(position, word):
    return [line for line in position.to_record().splitlines() if line.startswith(f"* {word}")]


def test_other_players_on_the_same_deal_get_the_same_hands_and_dice():
    one, other = (play([Scripted(), Scripted()], labels=labels)[0] for labels in ("ab", "xy"))
    assert one.history != other.history
    assert chance_lines(one, "card")[:6] == chance_lines(other, "card")[:6]
    assert chance_lines(one, "weather") == chance_lines(other, "weather") != []


def test_another_deal_or_seed_has_other_cards():
    ends = [play([Scripted()], "gardens", deal, seed=seed)[0] for deal in (0, 1) for seed in (1, 2)]
    assert len({tuple(chance_lines(end, "display")) for end in ends}) == 4


def test_a_player_is_shown_its_own_view_and_nothing_more():
    players = [Scripted(), Scripted()]
    end, _ = play(players)
    for seat, player in enumerate(players, 1):
        seen = end.view(seat).to_record()
        assert "* card ?" in seen
        assert all(seen.startswith(view.to_record()) and view.to_move == seat for view in player.views)
        assert player.views[-1] == Position.from_record(player.views[-1].to_record())


def test_no_two_decisions_share_a_seed():
    players = [Scripted(), Scripted()]
    play(players)
    seeds = players[0].seeds + players[1].seeds
    assert len(set(seeds)) == len(seeds) > 20


@pytest.mark.parametrize(
    "answer", ["panda 9,9", "gibberish", "resign", "weather sun", pytest.param("\0" * 10**6, id="junk")]
)
def test_an_answer_that_is_no_legal_move_forfeits(answer):
    end, (cheat, other) = play([Scripted(lambda view: answer), Scripted()])
    assert (cheat.forfeit, cheat.share, other.forfeit, other.share) == ("illegal", 0, None, 1)
    assert end.to_record().endswith("1 forfeit illegal\n")
    assert cheat.detail.isprintable()


def test_at_a_larger_table_the_others_play_on_after_a_forfeit():
    def crash(view):
        raise ForfeitError("crash", "it fell over")

    players = [Scripted(), Scripted(crash), Scripted()]
    end, seats = play(players, "gardens")
    assert len(players[1].views) == 1
    assert [seat.forfeit for seat in seats] == [None, "crash", None]
    assert seats[0].share + seats[2].share == 1
    verdict = adjudicate(end.to_record())
    assert (verdict.status, list(verdict.scores)) == ("finished", [seat.points for seat in seats])
