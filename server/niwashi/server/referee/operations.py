"""The calls of RefereeService."""

from collections.abc import Callable
from typing import Any

from google.protobuf.message import Message

from niwashi import engine
from niwashi.api.errors import ServiceError, blaming, from_engine, invalid, over_limit
from niwashi.api.messages import description_message, effect_messages, move_message, read_move, to_message, viewer_of
from niwashi.engine import GameInfo, RecordError
from niwashi.server.common.requests import following, read_decks, read_position, read_source
from niwashi.server.common.resources import IN_PROCESS, Resources
from niwashi.v1 import referee_pb2 as pb

MAX_ID_CHARACTERS = 1000


def list_games(request: pb.ListGamesRequest, resources: Resources = IN_PROCESS) -> pb.ListGamesResponse:
    with blaming("game"):
        games = [engine.describe_game(request.game)] if request.game else engine.list_games()
        if request.HasField("decks") and not (request.game and games[0].takes_decks):
            raise invalid("decks", "decks need `game` to name a game that takes a deck file")
        decks = read_decks(request.decks, resources)
        return pb.ListGamesResponse(games=[_game_message(game, decks) for game in games])


def describe_position(
    request: pb.DescribePositionRequest, resources: Resources = IN_PROCESS
) -> pb.DescribePositionResponse:
    position = read_position(request.position, resources)
    viewer = viewer_of(position, request.viewer if request.HasField("viewer") else None)
    description = description_message(position, viewer, chance_outcomes=request.include_chance_outcomes)
    return pb.DescribePositionResponse(description=description)


def apply_move(request: pb.ApplyMoveRequest, resources: Resources = IN_PROCESS) -> pb.ApplyMoveResponse:
    before = read_position(request.position, resources)
    move = read_move(before, request.move)
    with blaming("move"):
        after = before.play(move)
    viewer = viewer_of(after, request.viewer if request.HasField("viewer") else None)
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
    return to_message(pb.ScoreTableResponse, score, breakdowns=score.breakdown)


def _game_message(game: GameInfo, decks: str | bytes | None) -> pb.Game:
    return to_message(
        pb.Game,
        game,
        min_players=game.player_counts[0],
        max_players=game.player_counts[-1],
        options=[
            {"name": each.name, "description": each.description, "default_value": each.default, "values": each.values}
            for each in game.options
        ],
        cards=[{game.name: card} for card in game.cards(decks)],
    )


def _judged(request: pb.AdjudicateRequest | pb.AdjudicateManyRequest, resources: Resources) -> pb.Verdict:
    with blaming("record"):
        verdict = engine.adjudicate(read_source(request, "record"), read_decks(request.decks, resources))
    game = verdict.position.game if verdict.position else None
    return to_message(pb.Verdict, verdict, breakdowns=verdict.breakdown, game=game)


OPERATIONS: dict[str, Callable[[Any, Resources], Message]] = {
    "ListGames": list_games,
    "DescribePosition": describe_position,
    "ApplyMove": apply_move,
    "Adjudicate": adjudicate,
    "AdjudicateMany": adjudicate_next,
    "ScoreTable": score_table,
}
