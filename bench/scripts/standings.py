"""Standings for many records: do they agree with a plain count, and does memory stay flat?

python -m bench.scripts.standings 1000 10000
"""

import json
import random
import subprocess
import sys
from collections import Counter
from fractions import Fraction
from pathlib import Path
from tempfile import TemporaryDirectory

from niwashi.engine import Dealer, Position

PLAYERS = [f"Zoë Player {number}" for number in range(40)]
SPELLINGS = (str, str.upper, lambda name: name.replace(" ", "  "), lambda name: name.replace("ë", "e\u0308"))
TABLES = [("gardens", 2, {}), ("gardens", 3, {}), ("gardens", 4, {}), ("takenoko", 2, {"max-rounds": 12})]
# The child reports its own peak, since a forked child's resource usage starts from its parent's.
MEASURED = """
import sys
from pathlib import Path
from time import process_time
from niwashi.clients.cli import main
main(sys.argv[1:])
print(Path("/proc/self/status").read_text().split("VmHWM:")[1].split()[0], process_time(), file=sys.stderr)
"""


def random_game(chooser: random.Random) -> Position:
    dealer = Dealer(chooser.getrandbits(64))
    position = Position.start(*chooser.choice(TABLES)).deal(dealer)
    while not position.is_over:
        position = position.play(chooser.choice(position.legal_moves())).deal(dealer)
    return position


def fill(folder: Path, count: int, games: list[Position]) -> dict[str, tuple[int, float, int]]:
    """Write records of which one in ten mustn't count, and return each player's games, wins and points."""
    chooser, seen, totals = random.Random(count), set(), Counter[tuple[str, str]]()
    table = (games[0], tuple(PLAYERS[: games[0].players]))
    for number in range(count):
        if number % 20 != 9:  # else the last game again
            game = chooser.choice(games)
            table = (game, tuple(chooser.sample(PLAYERS, game.players)))
        game, names = table
        record = game.to_record({f"name-{seat}": chooser.choice(SPELLINGS)(name) for seat, name in enumerate(names, 1)})
        if number % 20 == 19:
            record = chooser.choice([record + "1 fly", record.rsplit("\n", 2)[0]])
        elif table not in seen:
            seen.add(table)
            for seat, name in enumerate(names, 1):
                totals[name, "games"] += 1
                totals[name, "twelfths"] += 12 // len(game.winners) * (seat in game.winners)
                totals[name, "points"] += game.scores[seat - 1]
        (folder / f"{number:06}.game").write_text(record, encoding="utf-8")
    return {
        name.split()[-1]: (totals[name, "games"], float(Fraction(totals[name, "twelfths"], 12)), totals[name, "points"])
        for name in PLAYERS
        if totals[name, "games"]
    }


def main(counts: list[int]) -> None:
    games = [random_game(random.Random(seed)) for seed in range(200)]
    for count in counts:
        with TemporaryDirectory() as folder:
            expected = fill(Path(folder), count, games)
            command = [sys.executable, "-c", MEASURED, "adjudicate", folder, "--standings", "--json"]
            result = subprocess.run(command, capture_output=True, text=True, check=True)
        last = json.loads(result.stdout.splitlines()[-1])
        found = {row["name"].split()[-1]: (row["games"], row["wins"], row["points"]) for row in last["standings"]}
        if found != expected:
            sys.exit(f"{count:,} records: the standings differ from the plain count")
        kibibytes, seconds = map(float, result.stderr.split()[-2:])
        print(
            f"{count:,} records agree; {last['not_counted']}; peak {kibibytes / 1024:.1f} MiB; {seconds:.1f} s of CPU"
        )


if __name__ == "__main__":
    main([int(word) for word in sys.argv[1:]] or [1000, 10_000])
