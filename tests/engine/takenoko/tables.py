"""Short ways to set a Takenoko table and to read it."""

from niwashi.engine import Position
from tests.engine.random_games import Table, random_game

HAND = ["plot-green-line", "gardener-green-plain", "panda-green"]
DEAL = [f"card {card}" for card in HAND] + ["card ?"] * 3


def cell(text):
    q, r = text.split(",")
    return {"q": int(q), "r": int(r)}


def side(text):
    first, second = text.split()
    return {"first": cell(first), "second": cell(second)}


def plot(text):
    """`1,0 green`, `1,0 green+watershed 2`, or with a chip `1,0 green+watershed 2 chip`."""
    at, tile, *rest = text.split()
    colour, _, improvement = tile.partition("+")
    height = int(rest[0]) if rest else 0
    return {"cell": cell(at), "colour": colour, "improvement": improvement, "height": height, "chip": "chip" in rest}


def snapshot(*plots, channels=(), me=None, others=({},), turn=None, **fields):
    """Seat 1 is to act, in the wind of round 20 unless `turn` says otherwise."""
    return {
        "takenoko": {
            "plots": [plot(text) for text in plots],
            "channels": [side(text) for text in channels],
            "players": [{"hand": HAND} | (me or {}), *others],
            "turn": {"seat": 1, "round": 20, "weather": "wind"} | (turn or {}),
        }
        | {name: cell(value) if name in ("gardener", "panda") else value for name, value in fields.items()}
    }


def table(*plots, **fields):
    return Position.from_snapshot(snapshot(*plots, **fields))


def play(position, *events):
    for event in events:
        position = position.play(event)
    return position


def dealt(**options):
    """Seat 1's view of a game for two, just after the deal."""
    return play(Position.start("takenoko", 2, options), *DEAL)


def moves(position, first_word=""):
    return {str(move) for move in position.legal_moves() if str(move).startswith(first_word)}


def seen(position, seat=1):
    return position.snapshot(seat)["takenoko"]


def heights(position):
    return {"{q},{r}".format(**each["cell"]): each["height"] for each in seen(position)["plots"]}


def whole_game(seed, players=2, **options):
    return random_game(Table("takenoko", players), seed, **options)
