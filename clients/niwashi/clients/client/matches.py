"""The calls of MatchService. Times are in seconds."""

import secrets
from collections.abc import Iterable, Mapping
from typing import Any

from niwashi.api.messages import option_text
from niwashi.clients.client.calls import StreamingCall, UnaryCall, streaming, unary
from niwashi.clients.client.requests import MoveLike, Text, deck_file, duration, move_of
from niwashi.v1 import matches_pb2 as pb


def client_seat(name: str = "") -> pb.SeatPlan:
    """A seat for whoever is given its token."""
    return pb.SeatPlan(kind=pb.SEAT_KIND_CLIENT, name=name)


def invited_seat(name: str = "") -> pb.SeatPlan:
    """A seat for whoever brings its invitation to `join_match`."""
    return pb.SeatPlan(kind=pb.SEAT_KIND_INVITED, name=name)


def ai_seat(level: int | None = None, name: str = "") -> pb.SeatPlan:
    """A seat for the server's AI, by default at full strength."""
    return pb.SeatPlan(kind=pb.SEAT_KIND_AI, name=name, level=level)


class MatchCalls:
    @unary
    def create_match(
        self,
        game: str,
        seats: Iterable[pb.SeatPlan],
        *,
        options: Mapping[str, str | int] | None = None,
        decks: Text | None = None,
        initial_time: float | None = None,
        increment: float | None = None,
        move_limit: float | None = None,
        allow_hints: bool = False,
        title: str = "",
        retry_secret: str = "",
        timeout: float | None = None,
    ) -> UnaryCall[pb.CreateMatchResponse]:
        """Create a match, and deal. The reply is the only place where its tokens and invitations appear.

        The client's own retries make one match. Give a `retry_secret` to be able to repeat the call yourself.
        """
        clocks = pb.TimeControl(
            initial=duration(initial_time), increment=duration(increment), move_limit=duration(move_limit)
        )
        request = pb.CreateMatchRequest(
            game=game,
            seats=seats,
            options={name: option_text(value) for name, value in (options or {}).items()},
            decks=deck_file(decks),
            time_control=clocks if clocks.ListFields() else None,
            allow_hints=allow_hints,
            title=title,
            retry_secret=retry_secret or secrets.token_urlsafe(),
        )
        return UnaryCall(request, timeout)

    @unary
    def join_match(
        self, invitation: str, *, name: str = "", retry_secret: str = "", timeout: float | None = None
    ) -> UnaryCall[pb.JoinMatchResponse]:
        """Trade an invitation for its seat's token. Give a `retry_secret` to be able to repeat the call yourself."""
        request = pb.JoinMatchRequest(
            invitation=invitation, name=name, retry_secret=retry_secret or secrets.token_urlsafe()
        )
        return UnaryCall(request, timeout)

    @unary
    def get_match(
        self, seat_token: str | None = None, *, match_id: str | None = None, timeout: float | None = None
    ) -> UnaryCall[pb.GetMatchResponse]:
        """The match and its record so far, as a seat sees them, or by `match_id` as a spectator does."""
        request = pb.GetMatchRequest(**_viewer(seat_token, match_id))
        return UnaryCall(request, timeout)

    @unary
    def get_invitation(self, invitation: str, *, timeout: float | None = None) -> UnaryCall[pb.GetMatchResponse]:
        """An invitation's match as a spectator sees it, and its `invited_seat`. This doesn't use it up."""
        return UnaryCall(pb.GetMatchRequest(invitation=invitation), timeout)

    @unary
    def play_move(
        self,
        seat_token: str,
        sequence: int,
        move: MoveLike,
        *,
        include_descriptions: bool = False,
        timeout: float | None = None,
    ) -> UnaryCall[pb.PlayMoveResponse]:
        """Play a move in answer to the match as it stood at `sequence`."""
        request = pb.PlayMoveRequest(
            seat_token=seat_token, sequence=sequence, move=move_of(move), include_descriptions=include_descriptions
        )
        return UnaryCall(request, timeout)

    @unary
    def take_back(
        self, seat_token: str, sequence: int, *, include_descriptions: bool = False, timeout: float | None = None
    ) -> UnaryCall[pb.TakeBackResponse]:
        """Undo the seat's latest move as of `sequence`. The match's `can_take_back` says whether it may."""
        request = pb.TakeBackRequest(
            seat_token=seat_token, sequence=sequence, include_descriptions=include_descriptions
        )
        return UnaryCall(request, timeout)

    @unary
    def resign(self, seat_token: str, *, timeout: float | None = None) -> UnaryCall[pb.Match]:
        """Give up, at any point."""
        return UnaryCall(pb.ResignRequest(seat_token=seat_token), timeout, lambda reply: reply.match)

    @unary
    def get_hint(self, seat_token: str, *, timeout: float | None = None) -> UnaryCall[pb.GetHintResponse]:
        """What the AI would play from this seat's view. The match must allow hints."""
        return UnaryCall(pb.GetHintRequest(seat_token=seat_token), timeout)

    @unary
    def list_events(
        self,
        seat_token: str | None = None,
        *,
        match_id: str | None = None,
        after_sequence: int = 0,
        page_size: int = 0,
        wait: float | None = None,
        include_descriptions: bool = False,
        timeout: float | None = None,
    ) -> UnaryCall[pb.ListEventsResponse]:
        """A page of the events after `after_sequence`. If there is none yet, it waits up to `wait` for one."""
        request = pb.ListEventsRequest(
            **_viewer(seat_token, match_id),
            after_sequence=after_sequence,
            page_size=page_size,
            wait=duration(wait),
            include_descriptions=include_descriptions,
        )
        return UnaryCall(request, timeout)

    @streaming
    def watch_match(
        self,
        seat_token: str | None = None,
        *,
        match_id: str | None = None,
        after_sequence: int = 0,
        include_descriptions: bool = False,
        timeout: float | None = None,
    ) -> StreamingCall[pb.WatchMatchResponse]:
        """Follow a match to its end. After a lost connection it resumes, and no event is missed or repeated."""
        request = pb.WatchMatchRequest(
            **_viewer(seat_token, match_id), after_sequence=after_sequence, include_descriptions=include_descriptions
        )
        return _Watch(request, timeout)

    @unary
    def list_matches(
        self, *, is_over: bool | None = None, page_size: int = 0, page_token: str = "", timeout: float | None = None
    ) -> UnaryCall[pb.ListMatchesResponse]:
        """A page of this key's matches, the newest first. Pass its `next_page_token` for the next one."""
        request = pb.ListMatchesRequest(is_over=is_over, page_size=page_size, page_token=page_token)
        return UnaryCall(request, timeout)

    @unary
    def delete_match(self, match_id: str, *, timeout: float | None = None) -> UnaryCall[None]:
        """Delete a match, finished or not, with its record."""
        return UnaryCall(pb.DeleteMatchRequest(match_id=match_id), timeout, lambda _: None, is_repeatable=False)

    @unary
    def hand_seat_to_ai(
        self, match_id: str, seat: int, *, level: int | None = None, timeout: float | None = None
    ) -> UnaryCall[pb.Match]:
        """Let the AI play an abandoned seat from here on."""
        request = pb.HandSeatToAiRequest(match_id=match_id, seat=seat, level=level)
        return UnaryCall(request, timeout, lambda reply: reply.match)


class _Watch(StreamingCall[pb.WatchMatchResponse]):
    request: pb.WatchMatchRequest

    def __init__(self, request: pb.WatchMatchRequest, timeout: float | None) -> None:
        super().__init__(request, timeout)
        self._has_seen_the_end = False

    def receive(self, reply: pb.WatchMatchResponse) -> pb.WatchMatchResponse:
        if reply.events:
            self.request.after_sequence = reply.events[-1].sequence
        self._has_seen_the_end = reply.match.is_over and self.request.after_sequence >= reply.match.sequence
        return reply

    def goes_on(self) -> bool:
        return not self._has_seen_the_end


def _viewer(seat_token: str | None, match_id: str | None) -> dict[str, Any]:
    if (seat_token is None) == (match_id is None):
        raise TypeError("give a seat_token, or to be a spectator a match_id, but not both")
    return {"seat_token": seat_token} if match_id is None else {"match_id": match_id}
