"""The calls of MatchService, from request to response. Each may wait for the disk, and any thread may run one."""

import secrets
import time
from itertools import islice, takewhile
from typing import NamedTuple

from niwashi.engine import Dealer, Position
from niwashi.server.errors import Code, ServiceError, invalid
from niwashi.server.matches import conduct, requests, tokens
from niwashi.server.matches.clock import LONGEST_GAP
from niwashi.server.matches.commitment import commit
from niwashi.server.matches.ledger import Ledger, UnreadableMatchError, no_such_match
from niwashi.server.matches.match import Charter, Match
from niwashi.server.matches.messages import event_messages, match_message, summary_message
from niwashi.server.matches.store import Grant
from niwashi.server.matches.terms import Terms
from niwashi.server.operations.advisor import advice_message
from niwashi.server.operations.limits import Limits
from niwashi.server.requests import read_move
from niwashi.server.resources import Budget, Resources
from niwashi.v1 import matches_pb2 as pb

HINT_TIME = 0.25
EVENTS_PER_PAGE, MAX_EVENTS_PER_PAGE = 100, 500
MATCHES_PER_PAGE, MAX_MATCHES_PER_PAGE = 50, 200

ViewerRequest = pb.GetMatchRequest | pb.ListEventsRequest | pb.WatchMatchRequest


class Viewer(NamedTuple):
    match_id: str
    seat: int | None
    """None for a spectator."""


class Hint(NamedTuple):
    """A request for a hint that was allowed. It holds only the seat's view."""

    viewer: Viewer
    view: Position
    sequence: int

    def search(self, resources: Resources, budget: Budget) -> pb.GetHintResponse:
        advice, shortened = Limits(resources, time=HINT_TIME, seed=secrets.randbits(63)).search(self.view, budget)
        return pb.GetHintResponse(advice=advice_message(self.view, advice, shortened), sequence=self.sequence)


class Operations:
    """`retention` is how many seconds a match is kept after its last event, and `max_open` is for each owner."""

    def __init__(self, ledger: Ledger, resources: Resources, retention: float | None, max_open: int) -> None:
        self._ledger = ledger
        self._resources = resources
        self._retention = retention
        self._max_open = max_open

    def create_match(self, request: pb.CreateMatchRequest, owner: str) -> pb.CreateMatchResponse:
        terms = requests.read_terms(request, self._resources)
        key = tokens.new_key(requests.read_retry_secret(request.retry_secret), f"match of {owner}")
        match_id, access = tokens.match_id(key), _access(terms, key)
        with self._ledger.store() as store:
            is_over_limit = store.count_open(owner) >= self._max_open and store.owner(match_id) is None
        if is_over_limit:
            message = f"a key may have {self._max_open} matches open; finish or delete some"
            raise ServiceError(
                Code.RESOURCE_EXHAUSTED, "TOO_MANY_MATCHES", message, metadata={"limit": str(self._max_open)}
            )
        seed, opening = Dealer().seed, Position.start(terms.game, len(terms.seats), terms.options, terms.decks)
        commitment = commit(opening, terms.decks, seed)
        grants = {
            tokens.hashed(secret): Grant(match_id, each.seat, bool(each.invitation))
            for each in access
            if (secret := each.seat_token or each.invitation)
        }
        match = self._ledger.create(
            lambda now: Charter(match_id, owner, terms, seed, commitment, now, self._retention or 0), grants
        )
        if match.terms != terms:
            raise invalid("retry_secret", "this was used for a match with other terms; each match needs its own")
        return pb.CreateMatchResponse(match=self._shown(match, None), access=access)

    def join_match(self, request: pb.JoinMatchRequest) -> pb.JoinMatchResponse:
        name = requests.read_name(request.name, "name")
        token = tokens.joined_seat_token(request.invitation, requests.read_retry_secret(request.retry_secret))
        match_id, seat, _ = self._grant(request.invitation, "invitation")
        grants = {tokens.hashed(token): Grant(match_id, seat)}
        try:
            _, match = self._ledger.change(match_id, lambda match: conduct.join(match, seat, name), grants)
        except ServiceError:
            with self._ledger.store() as store:
                if store.grant(tokens.hashed(token)) is None:
                    raise
            match = self._ledger.get(match_id)  # This is a retry.
        return pb.JoinMatchResponse(seat_token=token, match=self._shown(match, seat))

    def get_match(self, request: pb.GetMatchRequest) -> pb.GetMatchResponse:
        match_id, seat = self.viewer(request)
        match = self._ledger.get(match_id)
        return pb.GetMatchResponse(match=self._shown(match, seat), record=match.record(seat))

    def play_move(self, request: pb.PlayMoveRequest, arrival: float) -> pb.PlayMoveResponse:
        """The time since `arrival`, on `time.monotonic`, isn't charged."""
        match_id, seat, _ = self._grant(request.seat_token, "seat_token")
        move = read_move(self._ledger.get(match_id).position.view(seat), request.move)
        before, match = self._ledger.change(
            match_id,
            lambda match: conduct.play(match, seat, request.sequence, move),
            delay=lambda: min(time.monotonic() - arrival, LONGEST_GAP),
        )
        number = match.first_play_after(request.sequence) or match.sequence
        events = event_messages(match, seat, number - 1, request.include_descriptions)
        return pb.PlayMoveResponse(
            events=[next(events), *takewhile(lambda event: event.kind == pb.EVENT_KIND_CHANCE, events)],
            match=self._shown(match, seat),
            was_played_before=match is before,
        )

    def resign(self, request: pb.ResignRequest) -> pb.ResignResponse:
        match_id, seat, _ = self._grant(request.seat_token, "seat_token")
        _, match = self._ledger.change(match_id, lambda match: conduct.resign(match, seat))
        return pb.ResignResponse(match=self._shown(match, seat))

    def allow_hint(self, request: pb.GetHintRequest) -> Hint:
        match_id, seat, _ = self._grant(request.seat_token, "seat_token")
        match = self._ledger.get(match_id)
        if not match.terms.allow_hints:
            raise ServiceError(Code.PERMISSION_DENIED, "HINTS_NOT_ALLOWED", "this match was created without hints")
        conduct.check_turn(match, seat)
        return Hint(Viewer(match_id, seat), match.position.view(seat), match.sequence)

    def list_events(self, request: pb.ListEventsRequest) -> pb.ListEventsResponse:
        """It doesn't wait."""
        size = requests.read_page_size(request.page_size, EVENTS_PER_PAGE, MAX_EVENTS_PER_PAGE)
        match_id, seat = self.viewer(request)
        match = self._ledger.get(match_id)
        conduct.check_sequence(match, request.after_sequence, "after_sequence")
        events = event_messages(match, seat, request.after_sequence, request.include_descriptions)
        return pb.ListEventsResponse(events=islice(events, size), match=self._shown(match, seat))

    def list_matches(self, request: pb.ListMatchesRequest, owner: str) -> pb.ListMatchesResponse:
        size = requests.read_page_size(request.page_size, MATCHES_PER_PAGE, MAX_MATCHES_PER_PAGE)
        is_over = request.is_over if request.HasField("is_over") else None
        with self._ledger.store() as store:
            rows = store.owned_by(owner, is_over, requests.read_page_token(request.page_token), size + 1)
        response = pb.ListMatchesResponse(next_page_token=str(rows[size - 1][0]) if len(rows) > size else "")
        for _, match_id in rows[:size]:
            try:
                response.matches.append(summary_message(self._ledger.get(match_id), self._retention))
            except UnreadableMatchError:
                response.unreadable_match_ids.append(match_id)
            except ServiceError:
                continue  # It was deleted just now.
        return response

    def delete_match(self, request: pb.DeleteMatchRequest, owner: str) -> pb.DeleteMatchResponse:
        match_id = self._owned(request.match_id, owner)
        self._ledger.delete(lambda _: [match_id], "DeleteMatch")
        return pb.DeleteMatchResponse()

    def hand_seat_to_ai(self, request: pb.HandSeatToAiRequest, owner: str) -> pb.HandSeatToAiResponse:
        level = requests.read_level(request, "level")
        _, match = self._ledger.change(
            self._owned(request.match_id, owner), lambda match: conduct.hand_to_ai(match, request.seat, level)
        )
        return pb.HandSeatToAiResponse(match=self._shown(match, None))

    def viewer(self, request: ViewerRequest) -> Viewer:
        if request.match_id:
            return Viewer(request.match_id.strip(), None)
        if not request.seat_token:
            raise invalid("seat_token", 'a "seat_token" is required, or for a spectator a "match_id"')
        match_id, seat, _ = self._grant(request.seat_token, "seat_token")
        return Viewer(match_id, seat)

    def _grant(self, secret: str, field: str) -> Grant:
        if not secret:
            raise invalid(field, "this is required")
        with self._ledger.store() as store:
            grant = store.grant(tokens.hashed(secret))
        if grant is None:
            raise no_such_match()
        if grant.is_invitation != (field == "invitation"):
            kind = "an invitation; JoinMatch trades it for a token" if grant.is_invitation else "a seat's token"
            raise invalid(field, f"this is {kind}")
        return grant

    def _owned(self, match_id: str, owner: str) -> str:
        if not match_id:
            raise invalid("match_id", "this is required")
        with self._ledger.store() as store:
            if store.owner(match_id.strip()) != owner:
                raise no_such_match()
        return match_id.strip()

    def _shown(self, match: Match, seat: int | None) -> pb.Match:
        return match_message(match, seat, self._retention)


def _access(terms: Terms, key: bytes) -> list[pb.SeatAccess]:
    return [
        pb.SeatAccess(
            seat=number,
            seat_token=tokens.secret(key, "seat", number) if seat.kind == "client" else "",
            invitation=tokens.secret(key, "invitation", number) if seat.kind == "invited" else "",
        )
        for number, seat in enumerate(terms.seats, 1)
    ]
