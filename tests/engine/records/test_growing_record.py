import random

import pytest

from niwashi.engine import Dealer, Position
from niwashi.engine.position import timeline_of
from niwashi.engine.records.writer import GrowingRecord
from niwashi.engine.registry import GAME_NAMES


@pytest.mark.parametrize("game", GAME_NAMES)
def test_a_growing_record_is_the_whole_record_across_seats_games_and_departures(game):
    record = GrowingRecord()
    for deal, seat, cause in [(1, 1, "time"), (1, 2, "time"), (1, 2, "crash"), (2, 2, "crash")]:
        position, dealer, chooser = Position.start(game, 3), Dealer(deal), random.Random(deal)
        for step in range(30):
            view = position.view(seat)
            assert record.write(timeline_of(view)) == record.write(timeline_of(view)) == view.to_record()
            position = position.deal(dealer)
            position = (
                position.forfeit(3, cause) if step == 9 else position.play(chooser.choice(position.legal_moves()))
            )
