import hashlib
from pathlib import Path

import pytest

from niwashi.engine import Dealer, Position, list_games
from niwashi.server.matches.commitment import commit
from tests.clients.cli.running import niwashi
from tests.server.matches.playing import play_to_the_end, start

DECKS = "deck: A\n16 bench\n16 tree1\ndeck: B\n32 stream\ndeck: C\n32 statue\n"
SEED = bytes(range(32))
FIRST_MATCHES = Path(__file__).with_name("niwashi-dealer-1")


def revealed(seed=SEED, dealer_seed=SEED, **options):
    """A record that reveals `seed`, and was dealt with `dealer_seed`."""
    return Position.start("takenoko", 2, options).deal(Dealer(dealer_seed)).to_record({"seed": seed.hex()})


@pytest.fixture
def commitment():
    return commit(Position.start("takenoko", 2), None, SEED)


@pytest.mark.parametrize(("game", "options"), [("takenoko", {"max-rounds": "5", "mirror": "yes"}), ("gardens", {})])
def test_a_hosted_match_is_verified_by_the_commitment_from_its_start(client, tmp_path, game, options):
    _, tokens = start(client, game, options=options)
    saved = client.get_match(tokens[2])
    (tmp_path / "mine.game").write_text(saved.record)
    record = play_to_the_end(client, tokens).reveal.record
    result = niwashi(
        "verify", "-", "--commitment", saved.match.commitment, "--view", tmp_path / "mine.game", stdin=record
    )
    assert result.status == 0
    assert f"verified: all {record.count('* ')} chance outcomes" in result.stdout
    assert "stops before the end" not in result.stdout


@pytest.mark.parametrize("game", list_games(), ids=lambda game: game.name)
def test_a_match_that_the_first_release_dealt_from_the_built_in_cards_is_still_verified(game):
    """Players and data folders hold such matches. Other built-in cards need a new scheme, beside this one."""
    record = (FIRST_MATCHES / f"{game.name}.game").read_text()
    commitment = Position.from_record(record).tags["x-commitment"]
    assert niwashi("verify", "-", "--commitment", commitment, stdin=record).status == 0


def test_a_record_that_was_cut_short_is_not_passed_in_silence(commitment):
    assert "stops before the end" in niwashi("verify", "-", "--commitment", commitment, stdin=revealed()).stdout


def test_the_commitment_is_the_hash_that_the_manual_describes():
    text = (
        "niwashi-dealer-1\ngame gardens\nplayers 2\n"
        f"card a bench 16\ncard a tree1 16\ncard b stream 32\ncard c statue 32\nseed {SEED.hex()}\n"
    )
    digest = hashlib.sha256(text.encode()).hexdigest()
    assert commit(Position.start("gardens", 2), DECKS, SEED) == f"niwashi-dealer-1:{digest}"


@pytest.mark.parametrize(
    ("record", "cause"),
    [
        (revealed(dealer_seed=bytes(32)), "was changed"),
        (revealed(bytes(32), bytes(32)), "aren't those of this commitment"),
        (revealed(mirror="yes"), "aren't those of this commitment"),
        (revealed().replace("seed:", "note:"), 'no "seed" line'),
        (revealed(b"short"), "64 hexadecimal digits"),
        (revealed() + "2 plots", "of the record is illegal"),
    ],
    ids=["deal", "seed", "option", "no seed", "bad seed", "illegal move"],
)
def test_any_change_is_found(commitment, record, cause):
    result = niwashi("verify", "-", "--json", "--commitment", commitment, stdin=record)
    assert (result.status, result.json["verified"]) == (1, False)
    assert cause in result.json["message"]


def test_a_changed_roll_is_found(commitment):
    position = Position.from_record(revealed())
    for move in ("channel", "draw plot", "end", "channel", "draw plot", "end"):
        position = position.deal(Dealer(SEED)).play(move)
    rigged = next(roll for roll in position.chance_outcomes() if roll != position.dealt_outcome(Dealer(SEED)))
    result = niwashi("verify", "-", "--commitment", commitment, stdin=position.play(rigged).to_record())
    assert f'chance outcome 9 was changed: the record has "{rigged}"' in result.stdout


def test_a_record_that_differs_from_what_the_player_was_shown_is_found(commitment, tmp_path):
    (view := tmp_path / "mine.game").write_text(
        Position.from_record(revealed(dealer_seed=bytes(32))).view(1).to_record()
    )
    result = niwashi("verify", "-", "--commitment", commitment, "--view", view, stdin=revealed())
    assert result.status == 1
    assert "saved view" in result.stdout


def test_a_match_with_its_own_decks_needs_them_to_be_verified(tmp_path):
    opening = Position.start("gardens", 2, decks=DECKS)
    words = ("verify", "-", "--commitment", commit(opening, DECKS, SEED))
    record = opening.deal(Dealer(SEED)).to_record({"seed": SEED.hex()})
    (tmp_path / "own.deck").write_text(DECKS)
    assert "its own deck file" in niwashi(*words, stdin=record).stdout
    assert niwashi(*words, "--decks", tmp_path / "own.deck", stdin=record).status == 0


def test_a_commitment_is_read_as_it_may_be_pasted(commitment):
    for pasted in (f' "{commitment.upper()}"\n', commitment.partition(":")[2]):
        assert niwashi("verify", "-", "--commitment", pasted, stdin=revealed()).status == 0


@pytest.mark.parametrize(("text", "cause"), [("abc", "is no commitment"), (f"niwashi-dealer-2:{'0' * 64}", "upgrade")])
def test_a_commitment_that_cannot_be_checked_is_a_wrong_call(text, cause):
    result = niwashi("verify", "-", "--commitment", text, stdin=revealed())
    assert result.status == 2
    assert cause in result.stderr
