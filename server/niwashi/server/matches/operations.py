"""The calls of MatchService, from request to response. Each may wait for the database, and any thread may run one."""

import secrets
import time
from functools import partial
from itertools import islice, takewhile

from niwashi.api.errors import Code, ServiceError, invalid
from niwashi.api.messages import read_move
from niwashi.engine import Dealer
from niwashi.server.advisor.operations import advice_message
from niwashi.server.advisor.search import SearchLimits
from niwashi.server.common.resources import Cutoff, Resources
from niwashi.server.matches import actions, requests, tokens
from niwashi.server.matches.commitment import commit
from niwashi.server.matches.match import SPECTATOR, Match
from niwashi.server.matches.messages import event_messages, match_message, summary_message
from niwashi.server.matches.storage.clock import LONGEST_GAP
from niwashi.server.matches.storage.queries import Access, Queries
from niwashi.server.matches.storage.repository import Repository, UnreadableMatchError, no_such_match
from niwashi.server.matches.values import MatchHeader
from niwashi.v1 import matches_pb2 as pb

HINT_TIME = 0.25
EVENTS_PER_PAGE, MAX_EVENTS_PER_PAGE = 100, 500
MATCHES_PER_PAGE, MAX_MATCHES_PER_PAGE = 50, 200


class MatchOperations:
    """`retention` is how many seconds a match is kept after its last event, and `max_open` is for each owner."""

    def __init__(self, repository: Repository, resources: Resources, retention: float | None, max_open: int) -> None:
        self._repository = repository
        self._resources = resources
        self._retention = retention
        self._max_open = max_open

    def create_match(self, request: pb.CreateMatchRequest, owner: str) -> pb.CreateMatchResponse:
        config = requests.read_config(request, self._resources)
        key = tokens.new_key(requests.read_retry_secret(request.retry_secret), f"match of {owner}")
        match_id, seed = tokens.match_id(key), Dealer().seed
        access, grants = [], {}
        for number, seat in enumerate(config.seats, 1):
            token = tokens.secret(key, "seat", number) if seat.kind == "client" else ""
            invitation = tokens.secret(key, "invitation", number) if seat.kind == "invited" else ""
            access.append(pb.SeatAccess(seat=number, seat_token=token, invitation=invitation))
            if token or invitation:
                grants[tokens.hashed(token or invitation)] = Access(match_id, number, bool(invitation))
        commitment = commit(config.opening(), config.decks, seed)
        header = MatchHeader(match_id, owner, config, seed, commitment, self._retention or 0)
        _, match = self._repository.change(match_id, prepare=partial(self._add, header), grants=grants)
        if match.config != config:
            raise invalid("retry_secret", "this was used for a different match; each needs its own")
        return pb.CreateMatchResponse(match=self._shown(match, SPECTATOR), access=access)

    def join_match(self, request: pb.JoinMatchRequest) -> pb.JoinMatchResponse:
        name = requests.read_name(request.name, "name")
        token = tokens.joined_seat_token(request.invitation, requests.read_retry_secret(request.retry_secret))
        match_id, seat, _ = self._access(request.invitation, "invitation")
        grants = {tokens.hashed(token): Access(match_id, seat)}
        try:
            _, match = self._repository.change(match_id, lambda match: actions.join(match, seat, name), grants=grants)
        except ServiceError:
            with self._repository.queries() as queries:
                if queries.access(tokens.hashed(token)) is None:
                    raise
            match = self._repository.get(match_id)  # This is a retry.
        return pb.JoinMatchResponse(seat_token=token, match=self._shown(match, seat))

    def get_match(self, request: pb.GetMatchRequest) -> pb.GetMatchResponse:
        access = self._access(request.invitation, "invitation") if request.invitation else self.viewer(request)
        viewer, invited = (SPECTATOR, access.seat) if access.is_invitation else (access.seat, 0)
        match = self._repository.get(access.match_id)
        return pb.GetMatchResponse(match=self._shown(match, viewer), record=match.record(viewer), invited_seat=invited)

    def play_move(self, request: pb.PlayMoveRequest, arrival: float) -> pb.PlayMoveResponse:
        """The time since `arrival`, on `time.monotonic`, isn't charged."""
        match_id, seat, _ = self._access(request.seat_token)
        before, match = self._repository.change(
            match_id,
            lambda match: actions.play(match, seat, request.sequence, read_move(match.view(seat), request.move)),
            delay=partial(_delay_since, arrival),
        )
        number = match.first_play_after(request.sequence) or match.sequence
        events = event_messages(match, seat, number - 1, request.include_descriptions)
        return pb.PlayMoveResponse(
            events=[next(events), *takewhile(lambda event: event.kind == pb.EVENT_KIND_CHANCE, events)],
            match=self._shown(match, seat),
            was_played_before=match is before,
        )

    def take_back(self, request: pb.TakeBackRequest, arrival: float) -> pb.TakeBackResponse:
        match_id, seat, _ = self._access(request.seat_token)
        undo = partial(actions.take_back, seat=seat, sequence=request.sequence)
        before, match = self._repository.change(match_id, undo, delay=partial(_delay_since, arrival))
        number = match.first_play_after(request.sequence) or match.sequence
        event = next(event_messages(match, seat, number - 1, request.include_descriptions))
        return pb.TakeBackResponse(
            events=[event], match=self._shown(match, seat), was_taken_back_before=match is before
        )

    def resign(self, request: pb.ResignRequest) -> pb.ResignResponse:
        match_id, seat, _ = self._access(request.seat_token)
        _, match = self._repository.change(match_id, lambda match: actions.resign(match, seat))
        return pb.ResignResponse(match=self._shown(match, seat))

    def allow_hint(self, request: pb.GetHintRequest) -> tuple[Match, int]:
        match_id, seat, _ = self._access(request.seat_token)
        match = self._repository.get(match_id)
        if not match.config.allow_hints:
            raise ServiceError(Code.PERMISSION_DENIED, "HINTS_NOT_ALLOWED", "this match was created without hints")
        actions.check_turn(match, seat)
        return match, seat

    def search_hint(self, match: Match, seat: int, cutoff: Cutoff) -> pb.GetHintResponse:
        view = match.view(seat)
        advice, shortened = SearchLimits(self._resources, time=HINT_TIME, seed=secrets.randbits(63)).search(
            view, cutoff, explain=True
        )
        return pb.GetHintResponse(advice=advice_message(view, advice, shortened), sequence=match.sequence)

    def list_events(self, request: pb.ListEventsRequest, viewer: Access) -> pb.ListEventsResponse:
        """It doesn't wait."""
        size = requests.read_page_size(request.page_size, EVENTS_PER_PAGE, MAX_EVENTS_PER_PAGE)
        match = self._repository.get(viewer.match_id)
        actions.check_sequence(match, request.after_sequence, "after_sequence")
        events = event_messages(match, viewer.seat, request.after_sequence, request.include_descriptions)
        return pb.ListEventsResponse(events=islice(events, size), match=self._shown(match, viewer.seat))

    def list_matches(self, request: pb.ListMatchesRequest, owner: str) -> pb.ListMatchesResponse:
        size = requests.read_page_size(request.page_size, MATCHES_PER_PAGE, MAX_MATCHES_PER_PAGE)
        is_over = request.is_over if request.HasField("is_over") else None
        with self._repository.queries() as queries:
            rows = queries.owned_by(owner, is_over, requests.read_page_token(request.page_token), size + 1)
        response = pb.ListMatchesResponse(next_page_token=str(rows[size - 1][0]) if len(rows) > size else "")
        for _, match_id in rows[:size]:
            try:
                response.matches.append(summary_message(self._repository.get(match_id), self._retention))
            except UnreadableMatchError:
                response.unreadable_match_ids.append(match_id)
            except ServiceError:
                continue  # It was deleted just now.
        return response

    def delete_match(self, request: pb.DeleteMatchRequest, owner: str) -> pb.DeleteMatchResponse:
        match_id = self._owned(request.match_id, owner)
        self._repository.delete(lambda _: [match_id], "DeleteMatch")
        return pb.DeleteMatchResponse()

    def hand_seat_to_ai(self, request: pb.HandSeatToAiRequest, owner: str) -> pb.HandSeatToAiResponse:
        level, match_id = requests.read_level(request, "level"), self._owned(request.match_id, owner)
        _, match = self._repository.change(match_id, lambda match: actions.hand_to_ai(match, request.seat, level))
        return pb.HandSeatToAiResponse(match=self._shown(match, SPECTATOR))

    def viewer(self, request: pb.GetMatchRequest | pb.ListEventsRequest | pb.WatchMatchRequest) -> Access:
        if not (request.seat_token or request.match_id):
            raise invalid("seat_token", 'a "seat_token" is required, or for a spectator a "match_id"')
        return Access(_read_id(request.match_id), SPECTATOR) if request.match_id else self._access(request.seat_token)

    def _add(self, header: MatchHeader, queries: Queries) -> None:
        """Adding locks the owner's count, so the limit holds across servers."""
        if queries.is_owner(header.owner, header.id):
            return  # This is a retry.
        queries.add_match(header)
        if queries.count_open(header.owner) > self._max_open:
            message = f"a key may have {self._max_open} matches open; finish or delete some"
            limit = {"limit": str(self._max_open)}
            raise ServiceError(Code.RESOURCE_EXHAUSTED, "TOO_MANY_MATCHES", message, metadata=limit)

    def _access(self, secret: str, field: str = "seat_token") -> Access:
        if not secret:
            raise invalid(field, "this is required")
        with self._repository.queries() as queries:
            if (access := queries.access(tokens.hashed(secret))) is None:
                raise no_such_match()
        if access.is_invitation != (field == "invitation"):
            kind = "an invitation; JoinMatch trades it for a token" if access.is_invitation else "a seat's token"
            raise invalid(field, f"this is {kind}")
        return access

    def _owned(self, text: str, owner: str) -> str:
        if not (match_id := _read_id(text)):
            raise invalid("match_id", "this is required")
        with self._repository.queries() as queries:
            if not queries.is_owner(owner, match_id):
                raise no_such_match()
        return match_id

    def _shown(self, match: Match, viewer: int) -> pb.Match:
        return match_message(match, viewer, self._retention)


def _read_id(text: str) -> str:
    """PostgreSQL refuses a NUL in text, and that would pass for an outage."""
    if "\0" in text:
        raise no_such_match()
    return text.strip()


def _delay_since(arrival: float) -> float:
    return min(time.monotonic() - arrival, LONGEST_GAP)
