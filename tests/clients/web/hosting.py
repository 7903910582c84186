"""Matches that are set up through the API, for tests that start in the middle of a game."""


class Hosted:
    """A match in which every seat is a client's, so that a test decides when each moves."""

    def __init__(self, server, game, players=2, **fields):
        self.server = server
        seats = [{"kind": "SEAT_KIND_CLIENT", "name": name} for name in ["Ada", "Bo", "Cy", "Di"][:players]]
        created = self.call("CreateMatch", game=game, seats=seats, **fields)
        self.id = created["match"]["id"]
        self.tokens = [access["seatToken"] for access in created["access"]]

    def call(self, method, **request):
        reply = self.server.post(f"MatchService/{method}", request)
        assert reply.status == 200, reply.body
        return reply.json

    def link(self, seat):
        return f"{self.server.url}/#/seat/{self.tokens[seat - 1]}"

    @property
    def record(self):
        return self.call("GetMatch", matchId=self.id)["record"]

    def play_turn(self, seat, *preferred):
        """While the seat is to move, play the first legal move that starts with a preferred word, or else the last."""
        token = self.tokens[seat - 1]
        match = self.call("GetMatch", seatToken=token)["match"]
        while moves := [move["notation"] for move in match["description"].get("legalMoves", [])]:
            move = next((move for word in preferred for move in moves if move.startswith(word)), moves[-1])
            match = self.call("PlayMove", seatToken=token, sequence=match["sequence"], move={"notation": move})["match"]
