"""The calls of RefereeService."""

from niwashi import engine
from niwashi.engine import GameInfo, Position, RecordError, Verdict
from niwashi.server.common.requests import following, read_decks, read_move, read_position, read_source
from niwashi.server.common.resources import IN_PROCESS, Resources
from niwashi.server.errors import ServiceError, blaming, from_engine, invalid, over_limit
from niwashi.server.messages import (
    breakdown_messages,
    description_message,
    effect_messages,
    fault_message,
    move_message,
)
from niwashi.server.typed import to_message
from niwashi.v1 import common_pb2
from niwashi.v1 import referee_pb2 as pb

MAX_ID_CHARACTERS = 1000


def list_games(request: pb.ListGamesRequest, resources: Resources = IN_PROCESS) -> pb.ListGamesResponse:
    with blaming("game"):
        games = [engine.describe_game(request.game)] if request.game else engine.list_games()
        if request.HasField("decks") and not (request.game and games[0].takes_decks):
            raise invalid("decks", "decks need `game` to name a game that takes a deck file")
        decks = read_decks(request.decks, resources)
        return pb.ListGamesResponse(games=[game_message(game, decks) for game in games])


def describe_position(
    request: pb.DescribePositionRequest, resources: Resources = IN_PROCESS
) -> pb.DescribePositionResponse:
    position = read_position(request.position, resources)
    viewer = _viewer(request, position, position)
    description = description_message(position, viewer, chance_outcomes=request.include_chance_outcomes)
    return pb.DescribePositionResponse(description=description)


def apply_move(request: pb.ApplyMoveRequest, resources: Resources = IN_PROCESS) -> pb.ApplyMoveResponse:
    before = read_position(request.position, resources)
    move = read_move(before, request.move)
    with blaming("move"):
        after = before.play(move)
    viewer = _viewer(request, before, after)
    return pb.ApplyMoveResponse(
        move=move_message(before.game, move),
        effects=effect_messages(before.game, before.effects(move)),
        position=following(request.position, after),
        description=description_message(after, viewer, chance_outcomes=request.include_chance_outcomes),
    )


def adjudicate(request: pb.AdjudicateRequest, resources: Resources = IN_PROCESS) -> pb.AdjudicateResponse:
    return pb.AdjudicateResponse(verdict=_judged(request, resources))


def adjudicate_next(request: pb.AdjudicateManyRequest, resources: Resources = IN_PROCESS) -> pb.AdjudicateManyResponse:
    """One game of a stream. Whatever is wrong with it is part of the answer."""
    label = request.id[:MAX_ID_CHARACTERS]
    try:
        if label != request.id:
            raise over_limit("id", f"an id has at most {MAX_ID_CHARACTERS} characters", MAX_ID_CHARACTERS)
        return pb.AdjudicateManyResponse(id=label, verdict=_judged(request, resources))
    except ServiceError as error:
        return pb.AdjudicateManyResponse(id=label, failure=str(error))


def score_table(request: pb.ScoreTableRequest, resources: Resources = IN_PROCESS) -> pb.ScoreTableResponse:
    with blaming("game"):
        game = engine.describe_game(request.game)
        try:
            score = engine.score_table(game.name, read_source(request, "table"))
        except RecordError as error:
            raise from_engine(error, "table") from None
    return pb.ScoreTableResponse(
        breakdowns=breakdown_messages(score.breakdown), scores=score.scores, winners=score.winners
    )


def game_message(game: GameInfo, decks: str | bytes | None) -> pb.Game:
    return pb.Game(
        name=game.name,
        title=game.title,
        min_players=game.player_counts[0],
        max_players=game.player_counts[-1],
        options=[
            pb.TableOption(
                name=option.name, description=option.description, default_value=option.default, values=option.values
            )
            for option in game.options
        ],
        cards=[to_message(common_pb2.Card, {game.name: card}) for card in game.cards(decks)],
        tie_break=game.tie_break or "",
        takes_decks=game.takes_decks,
    )


def _viewer(request: pb.DescribePositionRequest | pb.ApplyMoveRequest, sent: Position, shown: Position) -> int | None:
    """The seat whose view the reply shows, or None for a spectator."""
    if request.HasField("viewer"):
        if not 0 <= request.viewer <= sent.players:
            raise invalid("viewer", f"expected a seat from 1 to {sent.players}, or 0 for a spectator")
        return request.viewer or None
    if request.position.HasField("snapshot"):
        for party in (None, *range(1, sent.players + 1)):
            if sent.view(party) == sent:
                return party
    return shown.to_move or next((seat for seat, _ in reversed(shown.history) if seat), None)


def _judged(request: pb.AdjudicateRequest | pb.AdjudicateManyRequest, resources: Resources) -> pb.Verdict:
    with blaming("record"):
        return _verdict_message(engine.adjudicate(read_source(request, "record"), read_decks(request.decks, resources)))


def _verdict_message(verdict: Verdict) -> pb.Verdict:
    position = verdict.position
    return pb.Verdict(
        status=pb.VerdictStatus.Value(f"VERDICT_STATUS_{verdict.status.upper()}"),
        game=position.game if position else "",
        scores=verdict.scores,
        breakdowns=breakdown_messages(verdict.breakdown),
        winners=verdict.winners,
        tie_break=verdict.tie_break or "",
        error=fault_message(verdict.error) if verdict.error else None,
        faults=map(fault_message, verdict.faults),
        departed=position.departed if position else None,
        tags=position.tags if position else None,
    )
