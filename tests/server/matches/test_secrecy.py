"""Whole matches, with everything that each party is sent checked afterwards against the revealed record."""

import re
from concurrent.futures import ThreadPoolExecutor
from copy import deepcopy
from dataclasses import dataclass, field
from random import Random

import pytest

from niwashi.api.messages import description_message, effect_messages
from niwashi.clients import Client, ai_seat, client_seat
from niwashi.engine import IllegalMoveError, Position, describe_game
from niwashi.engine.play.steps import rewound
from niwashi.v1 import matches_pb2 as pb
from tests.server.matches.playing import refused, start

OBJECTIVES = [card["name"] for card in describe_game("takenoko").cards(None)]
OBJECTIVE = re.compile(rf"(?<![\w-])(?:{'|'.join(OBJECTIVES)})(?![\w-])")
MATCHES = {
    "takenoko for two": ("takenoko", [client_seat(), ai_seat(5)], {}),
    "takenoko for four": ("takenoko", [ai_seat(1), client_seat(), client_seat(), ai_seat(1)], {"max-rounds": "3"}),
    "gardens": ("gardens", [client_seat(), ai_seat(1)], {}),
}


@dataclass
class Party:
    """A seat or a spectator, and all that the server has sent it."""

    client: Client
    seat: int | None
    credentials: dict
    replies: list = field(default_factory=list)
    """Each with the sequence number at which the match stood."""
    refusals: list = field(default_factory=list)

    def keep(self, reply):
        self.replies.append((reply.match.sequence, reply))
        return reply.match

    def follow(self):
        chooser = Random(self.seat)
        for update in self.client.watch_match(**self.credentials, include_descriptions=True):
            match = self.keep(update)
            if chooser.random() < 0.1:
                self.keep(self.client.get_match(**self.credentials))
                self.keep(self.client.list_events(**self.credentials, after_sequence=match.sequence - 1))
            if match.description.legal_moves and update.events and update.events[-1].sequence == match.sequence:
                self.move(match, chooser)

    def move(self, match, chooser):
        token, legal = self.credentials["seat_token"], [move.notation for move in match.description.legal_moves]
        if not self.refusals:
            self.replies.append((match.sequence, self.client.get_hint(token)))
        guess = (
            f"claim {chooser.choice(OBJECTIVES)}" if match.game == "takenoko" else "take A statue+statue+statue left"
        )
        if guess not in legal:
            self.refusals.append((match.sequence, guess, refused(self.client.play_move, token, match.sequence, guess)))
        self.keep(self.client.play_move(token, match.sequence, chooser.choice(legal), include_descriptions=True))


@pytest.mark.parametrize(("game", "seats", "options"), MATCHES.values(), ids=MATCHES)
def test_each_party_is_sent_its_own_view_and_nothing_more(client, server, game, seats, options):
    match_id, tokens = start(client, game, seats, options=options, allow_hints=True, initial_time=3600)
    parties = [Party(client, seat, {"seat_token": token}) for seat, token in tokens.items() if token]
    parties.append(Party(client, None, {"match_id": match_id}))
    with ThreadPoolExecutor(len(parties)) as pool:
        list(pool.map(Party.follow, parties))

    reveal = client.get_match(match_id=match_id).match.reveal
    truth = Position.from_record(reveal.record)
    secrets = [reveal.seed, *filter(None, tokens.values())]
    for party in parties:
        check_against_view(party, truth)
        check_names_no_secret(party, truth, secrets)
    log = server.log_file.read_text()
    assert "WatchMatch" in log or "PlayMove" in log
    assert not OBJECTIVE.search(log)
    assert not any(secret in log for secret in (*secrets, match_id))


def check_against_view(party, truth):
    views = [rewound(truth, played).view(party.seat) for played in range(len(truth.history) + 1)]
    history = views[-1].history
    for sequence, reply in party.replies:
        view = views[sequence]
        if isinstance(reply, pb.GetHintResponse):
            assert {each.move.notation for each in reply.advice.candidates} <= set(map(str, view.legal_moves()))
            continue
        may_move = party.seat is not None and view.to_move == party.seat
        assert reply.match.description == description_message(view, party.seat, legal_moves=may_move)
        assert reply.match.HasField("reveal") == view.is_over
        if isinstance(reply, pb.GetMatchResponse) and not view.is_over:
            assert Position.from_record(reply.record).history == history[:sequence]
        for event in getattr(reply, "events", ()):
            seat, seen = history[event.sequence - 1]
            assert (event.seat, event.move.notation) == (seat or 0, str(seen))
            assert event.effects == effect_messages(truth.game, views[event.sequence - 1].effects(seen))
            if event.HasField("description"):
                assert event.description == description_message(views[event.sequence], party.seat, legal_moves=False)
    assert party.refusals or party.seat is None
    for sequence, guess, error in party.refusals:
        with pytest.raises(IllegalMoveError) as from_view:
            views[sequence].play(guess)
        assert error.message == str(from_view.value)


def check_names_no_secret(party, truth, secrets):
    """By a reading of the record that owes nothing to the engine's views."""
    known, own_draws = knowledge(party.seat, truth)
    for sequence, reply in party.replies:
        if sequence < len(truth.history):
            text = str(without_guesses(reply) if isinstance(reply, pb.GetHintResponse) else reply)
            assert set(OBJECTIVE.findall(text)) <= known[sequence]
            assert not any(secret in text for secret in secrets)
            for event in getattr(reply, "events", ()):
                if event.move.notation.startswith("tiles") and event.sequence not in own_draws:
                    assert not re.search("GREEN|YELLOW|PINK", f"{event.move} {event.effects}".upper())


def without_guesses(hint):
    """A hint names cards that may be drawn or held. The AI's tests show that it guesses those from the view alone."""
    hint = deepcopy(hint)
    for candidate in hint.advice.candidates:
        candidate.turn.ClearField("branches")
        for reason in candidate.reasons:
            if reason.belief or reason.instead.belief:
                reason.Clear()
    return hint


def knowledge(viewer, truth):
    """The objectives that a viewer has seen after each number of events, and the numbers of its own draws."""
    known, own_draws, drawer = [set()], set(), None
    for number, (seat, event) in enumerate(truth.history, 1):
        drawer = seat or drawer
        owner = drawer or (number + 2) // 3  # The deal is three cards for each seat.
        if seat is None and owner == viewer:
            own_draws.add(number)
        is_seen = seat is not None or owner == viewer
        known.append(known[-1] | set(OBJECTIVE.findall(str(event)) if is_seen else ()))
    return known, own_draws
