"""Who may do what in a match, and when. Each function gives the match afterwards: unchanged, for a retry."""

from niwashi.api.errors import Code, ServiceError, blaming, invalid
from niwashi.engine import Move
from niwashi.server.matches.match import Match
from niwashi.server.matches.values import MatchEvent


def play(match: Match, seat: int, sequence: int, move: Move) -> Match:
    """A client's move, in answer to the match as it stood at event `sequence`."""
    check_sequence(match, sequence, "sequence")
    if number := match.first_play_after(sequence):
        event = match.events[number - 1]
        if (event.kind, event.seat, str(event.detail)) == ("move", seat, str(move)) and _was_held(match, seat, number):
            return match
        raise _stale(match, sequence)
    check_turn(match, seat)
    _check_time(match, seat)
    # Tried on the seat's view first, so that the words of a refusal can't come from a secret.
    with blaming("move"):
        match.view(seat).play(move)
    return match.after(MatchEvent("move", seat, move, match.now, match.time_used(seat)))


def take_back(match: Match, seat: int, sequence: int) -> Match:
    """Undo the seat's latest move as of event `sequence`. Its clock runs on."""
    check_sequence(match, sequence, "sequence")
    if number := match.first_play_after(sequence):
        if match.events[number - 1][:2] == ("take_back", seat):
            return match
        raise _stale(match, sequence)
    if not match.is_against_ai(seat):
        raise _refusal("PLAYING_AGAINST_PEOPLE", "a move can be taken back only when every other seat is the AI's")
    check_turn(match, seat)
    _check_time(match, seat)
    if (move := match.move_to_take_back(seat)) is None:
        raise _refusal("NOTHING_TO_TAKE_BACK", "you have made no move since this turn began or the last roll or draw")
    return match.after(MatchEvent("take_back", seat, move, match.now))


def play_for_ai(match: Match, sequence: int, move: Move) -> Match:
    """Nothing, if another server was quicker or the match has ended since event `sequence`."""
    seat = match.mover("ai")
    if seat is None or match.first_play_after(sequence):
        return match
    return match.after(MatchEvent("move", seat, move, match.now))


def resign(match: Match, seat: int) -> Match:
    if seat in match.position.departed:
        return match
    _check_held(match, seat)
    return match.after(MatchEvent("resignation", seat, "", match.now))


def forfeit_if_late(match: Match) -> Match:
    seat = match.seat_on_clock()
    return match.after(MatchEvent("forfeit", seat, "time", match.now)) if seat and match.time_left(seat) <= 0 else match


def join(match: Match, seat: int, name: str) -> Match:
    if match.seat(seat).kind != "invited":
        raise _refusal("SEAT_TAKEN", "this invitation's seat has been taken")
    _check_open(match)
    return match.after(MatchEvent("join", seat, name, match.now))


def hand_to_ai(match: Match, seat: int, level: int) -> Match:
    if not 1 <= seat <= len(match.seats):
        raise invalid("seat", f"expected a seat from 1 to {len(match.seats)}")
    if match.seat(seat).level == level:
        return match
    _check_open(match)
    if match.seat(seat).kind == "ai":
        raise _refusal("SEAT_IS_AI", f"the AI plays seat {seat} already, at level {match.seat(seat).level}")
    return match.after(MatchEvent("handover", seat, str(level), match.now))


def check_turn(match: Match, seat: int) -> None:
    _check_held(match, seat)
    if match.position.to_move != seat:
        raise _refusal("NOT_YOUR_TURN", f"it is seat {match.position.to_move}'s move, not seat {seat}'s")


def check_sequence(match: Match, sequence: int, field: str) -> None:
    if not 0 <= sequence <= match.sequence:
        raise invalid(field, f"expected a number from 0 to {match.sequence}, that of the latest event")


def _was_held(match: Match, seat: int, number: int) -> bool:
    """Whether its client, and not yet the AI, played the seat at that event."""
    departures = ("resignation", "forfeit", "handover")
    return not any(event.seat == seat and event.kind in departures for event in match.events[:number])


def _check_held(match: Match, seat: int) -> None:
    _check_open(match)
    if match.seat(seat).kind != "client":
        raise _refusal("SEAT_IS_AI", f"the AI plays seat {seat} now")


def _check_open(match: Match) -> None:
    if match.is_over:
        raise _refusal("MATCH_OVER", "the match is over")


def _check_time(match: Match, seat: int) -> None:
    if match.time_left(seat) <= 0:
        raise _refusal("OUT_OF_TIME", "your time has run out")


def _stale(match: Match, sequence: int) -> ServiceError:
    message = f"the game has moved on since event {sequence}, to event {match.sequence}; look at it again"
    return ServiceError(Code.ABORTED, "STALE_MOVE", message, metadata={"sequence": str(match.sequence)})


def _refusal(reason: str, message: str) -> ServiceError:
    return ServiceError(Code.FAILED_PRECONDITION, reason, message)
