"""The shipped files of results, one for each game."""

import json
from dataclasses import astuple

from bench.scripts.ratings.fingerprints import PLAYERS, fingerprint
from niwashi.bench.rating.ladder import ANCHOR, LADDERS, read_duels
from niwashi.engine import describe_game
from niwashi.engine.storage.files import replace_file


class LadderFile:
    """A game's results, without those of the players whose play has changed."""

    def __init__(self, game: str) -> None:
        self.game = game
        self._path = LADDERS / f"{game}.json"
        self._digests = {player: fingerprint(game, player).digest for player in PLAYERS}
        stored = json.loads(self._path.read_bytes()) if self._path.exists() else {"fingerprints": {}, "duels": []}
        self.changed = [player for player in PLAYERS if stored["fingerprints"].get(player) != self._digests[player]]
        if stored["duels"] and ANCHOR in self.changed:
            raise SystemExit(f"{ANCHOR} plays {game} differently. It defines the scale, so its play must be restored.")
        unchanged = {*PLAYERS} - {*self.changed}
        rows = [row for row in stored["duels"] if {row["player"], row["opponent"]} <= unchanged]
        self.duels = {seats: read_duels(rows, seats) for seats in describe_game(game).player_counts}

    def save(self) -> None:
        """A line for each duel, so that a diff shows what was measured again."""
        rows = ",\n ".join(
            json.dumps({"seats": seats, "player": one, "opponent": other, "scores": [round(x, 6) for x in astuple(s)]})
            for seats, duels in self.duels.items()
            for (one, other), s in sorted(duels.items())
        )
        digests = json.dumps(self._digests, indent=1)
        replace_file(self._path, f'{{"fingerprints": {digests},\n"duels": [\n {rows}\n]}}\n')
