"""The calls of RefereeService."""

import secrets
from collections.abc import Callable
from typing import Any

from google.protobuf.message import Message

from niwashi import engine
from niwashi.api.errors import Code, ServiceError, blaming, from_engine, invalid, over_limit
from niwashi.api.messages import description_message, effect_messages, move_message, read_move, to_message, viewer_of
from niwashi.engine import GameInfo, Position, RecordError
from niwashi.engine.play.chance import random_outcome
from niwashi.server.common.requests import following, read_decks, read_position, read_source
from niwashi.server.common.resources import IN_PROCESS, Resources
from niwashi.server.referee.editing import check_position
from niwashi.v1 import referee_pb2 as pb
from niwashi.v1.common_pb2 import Description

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
    return pb.DescribePositionResponse(description=_described(position, request))


def apply_move(request: pb.ApplyMoveRequest, resources: Resources = IN_PROCESS) -> pb.ApplyMoveResponse:
    before = read_position(request.position, resources)
    if request.at_random and request.HasField("move"):
        raise invalid("at_random", 'give this or "move", not both')
    with blaming("at_random" if request.at_random else "move"):
        move = random_outcome(before, secrets.randbits(64)) if request.at_random else read_move(before, request.move)
        after = before.play(move)
    return pb.ApplyMoveResponse(
        move=move_message(before.game, move),
        effects=effect_messages(before.game, before.effects(move)),
        position=following(request.position, after),
        description=_described(after, request),
    )


def draw_position(request: pb.DrawPositionRequest, resources: Resources = IN_PROCESS) -> pb.DrawPositionResponse:
    if resources.draw is None:
        raise ServiceError(Code.UNIMPLEMENTED, "UNIMPLEMENTED", "this server was started without the games' art")
    position = read_position(request.position, resources)
    viewer = viewer_of(position, request.viewer if request.HasField("viewer") else None)
    return pb.DrawPositionResponse(svg=resources.draw(position, viewer))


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


def _described(position: Position, request: pb.DescribePositionRequest | pb.ApplyMoveRequest) -> Description:
    asked = request.viewer if request.HasField("viewer") else None
    if request.show_all and asked is not None:
        raise invalid("show_all", 'give this or "viewer", not both')
    return description_message(
        position,
        None if request.show_all else viewer_of(position, asked),
        show_all=request.show_all,
        chance_outcomes=request.include_chance_outcomes,
        picker=request.include_chance_picker,
        setup=request.include_setup,
    )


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
    "CheckPosition": check_position,
    "DrawPosition": draw_position,
    "Adjudicate": adjudicate,
    "AdjudicateMany": adjudicate_next,
    "ScoreTable": score_table,
}
