"""Kill a server at random moments in play, and count the acknowledged moves that are lost.

Each player plays match after match against the AI. After every restart it checks all that it was told, and sends again
the move that had no answer. The exit status is 1 if a move was lost or played twice.
"""

import sys
import time
from argparse import ArgumentParser
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from random import Random
from tempfile import TemporaryDirectory

from bench.scripts.figures import Figure, report
from niwashi.clients import Client, Code, ServiceError, ai_seat, client_seat
from niwashi.engine import Position
from niwashi.server.matches.commitment import verify_deal
from niwashi.v1.matches_pb2 import EVENT_KIND_MOVE, Match
from tests.server.matches.playing import await_turn, connected
from tests.server.running import Server, eventually, running_server

MOST_SECONDS_OF_PLAY = 1.5


@dataclass
class Player:
    game: str
    chooser: Random
    acknowledged: dict[str, dict[int, str]] = field(default_factory=dict)
    """By seat token: the move at each sequence number."""
    unanswered: tuple[int, str] | None = None
    token: str = ""
    finished: int = 0
    stored_unanswered: int = 0

    def play_until_killed(self, client: Client) -> None:
        try:
            while True:
                self._take_turn(client)
        except ServiceError as error:
            if error.code is not Code.UNAVAILABLE:
                raise

    def audit(self, client: Client) -> tuple[int, int]:
        """The moves that the server has lost, and those that it has and shouldn't."""
        if self.unanswered:
            self.stored_unanswered += self._send(client, *self.unanswered)
        lost = extra = 0
        for token, moves in self.acknowledged.items():
            stored = _own_moves(client, token)
            lost += len(moves.items() - stored.items())
            extra += len(stored.items() - moves.items())
        return lost, extra

    def _take_turn(self, client: Client) -> None:
        if not self.token:
            self.token = client.create_match(self.game, [client_seat(), ai_seat(1)]).access[0].seat_token
            self.acknowledged[self.token] = {}
        match: Match = await_turn(client, self.token)
        if match.is_over:
            verify_deal(Position.from_record(match.reveal.record), match.commitment)
            self.token, self.finished = "", self.finished + 1
        else:
            self._send(client, match.sequence, self.chooser.choice(match.description.legal_moves).notation)

    def _send(self, client: Client, sequence: int, move: str) -> bool:
        self.unanswered = sequence, move
        reply = client.play_move(self.token, sequence, move)
        self.acknowledged[self.token][reply.events[0].sequence] = move
        self.unanswered = None
        return reply.was_played_before


def _own_moves(client: Client, token: str) -> dict[int, str]:
    moves, after = {}, 0
    while events := client.list_events(token, after_sequence=after, page_size=500).events:
        own = (event for event in events if event.kind == EVENT_KIND_MOVE and event.seat == 1)
        moves |= {event.sequence: event.move.notation for event in own}
        after = events[-1].sequence
    return moves


def count_acknowledged(players: list[Player]) -> int:
    return sum(len(moves) for player in players for moves in list(player.acknowledged.values()))


def play_and_kill(server: Server, client: Client, players: list[Player]) -> None:
    before = count_acknowledged(players)
    with ThreadPoolExecutor(len(players)) as pool:
        playing = [pool.submit(player.play_until_killed, client) for player in players]
        try:
            eventually(lambda: count_acknowledged(players) >= before + len(players))
            time.sleep(Random().uniform(0, MOST_SECONDS_OF_PLAY))
        finally:
            server.process.kill()
        for each in playing:
            each.result()


def main() -> int:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=20)
    parser.add_argument("--players", type=int, default=8)
    arguments = parser.parse_args()
    players = [Player(("takenoko", "gardens")[index % 2], Random()) for index in range(arguments.players)]
    faults = []
    with TemporaryDirectory() as folder:
        for kills in range(arguments.kills + 1):
            with running_server("--data-dir", folder) as server, connected(server) as client:
                faults += [player.audit(client) for player in players]
                if kills < arguments.kills:
                    play_and_kill(server, client, players)
    lost, extra = map(sum, zip(*faults, strict=True))
    figures = [
        Figure("kills", arguments.kills),
        Figure("moves acknowledged", count_acknowledged(players)),
        Figure("moves stored just before a kill, and sent again", sum(player.stored_unanswered for player in players)),
        Figure("matches finished and verified", sum(player.finished for player in players)),
        Figure("moves lost", lost, under=1),
        Figure("moves played twice", extra, under=1),
    ]
    return report(figures)


if __name__ == "__main__":
    sys.exit(main())
