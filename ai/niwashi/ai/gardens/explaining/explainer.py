"""The Gardens, behind the contract of explainers. A turn is one card, so no plan has branches."""

import re
from collections.abc import Iterable, Sequence

from niwashi.ai.explaining.explainer import Explainer, Fact
from niwashi.ai.explaining.explanation import Reason
from niwashi.ai.gardens.explaining.facts import garden_facts, pick_facts
from niwashi.engine.core.frozen import FrozenState
from niwashi.engine.gardens.cards import card_name
from niwashi.engine.gardens.model import SIDE_WORDS, row_letter
from niwashi.engine.gardens.table import unpack_take
from niwashi.engine.move import Move, event_of
from niwashi.engine.reading.words import counted, listed

_SOURCES = {
    "walked_trees": "the trees on the walk",
    "fountains": "the fountain",
    "benches": "the bench",
    "tree_kinds": "the kinds of tree in the row",
    "streams": "streams in a column",
    "pathways": "complete pathways",
}
_PLACES = ("first", "second", "third", "fourth")


class GardensExplainer(Explainer):
    def facts(self, events: Sequence[int], end: FrozenState) -> Iterable[Fact]:
        (move,) = events
        return *garden_facts(self.start, self.seat, move, end), *pick_facts(self.start, self.seat, move, end)

    def orders(self, moves: Sequence[int], piece: int | None = None, is_named: bool = False) -> list[str]:
        takes = map(unpack_take, moves)
        return [
            f"put {card_name(card)} on the {SIDE_WORDS[side]} of row {row_letter(row)}" for row, card, side in takes
        ]

    def makes_up_for(self, move: Move, reason: Reason) -> bool:
        """To take a card now is no worse than to save it for later."""
        row, card, _ = unpack_take(event_of(move))
        return (reason.kind, reason.row, reason.card) == ("next_pick", row_letter(row), card_name(card))

    @staticmethod
    def kind_of(move: Move) -> str:
        """Every move takes a card, so this is the card's first feature."""
        return re.split("[^a-z]", card_name(unpack_take(event_of(move))[1]))[0]

    def clause(self, reason: Reason) -> str:
        points, card = counted(reason.points, "point"), f"{reason.card} in row {reason.row}"
        source = listed((_SOURCES[source] for source in reason.source.split("+") if source), "and")
        match reason.kind:
            case "next_round":
                return f"ends your picks for this round: you pick {_PLACES[reason.count]} in the next"
            case "next_pick" if reason.count:
                return f"leaves you {card} ({points}) for your next pick, unless a rival takes it first"
            case "statues":
                gain = f" ({points} more, as the race stands)" if reason.points else ""
                return f"makes it {counted(reason.after, 'statue')} against the best rival's {reason.count}{gain}"
            case "denies":
                left = f"the rest of row {reason.row} offers {reason.after} at most"
                return f"takes a card that was worth {points} to seat {reason.seat}: {left}"
        return {
            "scores": f"scores {points} now, for {source}",
            "gains_at_end": f"adds {points} at the end, for {source}",
            "loses_at_end": f"loses {points} at the end, for {source}",
            "builds": f"prepares for a {card}, which would bring {reason.after} points instead of {reason.before}",
            "leaves": f"leaves {card} ({points}) to seat {reason.seat}, who picks next",
            "next_pick": f"saves {card} ({points}) for later: no rival can take from that row",
        }[reason.kind]
