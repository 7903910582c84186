from collections import Counter

import pytest

from niwashi.engine import Dealer, NiwashiError


def test_a_roll_depends_on_its_seed_stream_and_index_and_on_nothing_rolled_before():
    used = Dealer(1)
    rolls = [used.roll(stream, index, 2**64) for stream in ("die", "deck") for index in (0, 1)]
    assert len({*rolls, Dealer(2).roll("die", 0, 2**64)}) == 5
    assert Dealer(1).roll("deck", 1, 2**64) == rolls[-1]


def test_every_order_of_a_shuffle_is_about_as_likely():
    orders = Counter("".join(Dealer(seed).shuffled("deck", "abc")) for seed in range(6000))
    assert len(orders) == 6
    assert all(880 < count < 1120 for count in orders.values())


def test_a_number_stands_for_its_bytes_and_no_seed_means_a_fresh_secret():
    assert Dealer(258).seed == Dealer(bytes(30) + b"\1\2").seed
    assert Dealer().seed != Dealer().seed


@pytest.mark.parametrize("seed", [-1, 2**256, b"short", "7", 0.5])
def test_any_other_seed_is_refused(seed):
    with pytest.raises(NiwashiError, match="32 bytes"):
        Dealer(seed)
