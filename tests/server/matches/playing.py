"""Playing hosted matches as an app would, with no knowledge of the rules."""

import sqlite3
from contextlib import closing
from random import Random

import pytest
from grpc_health.v1.health_pb2 import HealthCheckRequest, HealthCheckResponse
from grpc_health.v1.health_pb2_grpc import HealthStub

from niwashi.clients import Client, ServiceError, client_seat
from niwashi.server.matches.storage.sqlite import FILE_NAME
from tests.server.running import PATIENCE


def connected(server, api_key=None):
    """It never retries, so that a test sees each refusal."""
    return Client(server.address, api_key=api_key, timeout=PATIENCE, retry_for=0)


def start(client, game="takenoko", seats=2, **terms):
    """A new match's id, and its tokens or invitations by seat. A number of `seats` are all clients'."""
    plans = [client_seat()] * seats if isinstance(seats, int) else seats
    created = client.create_match(game, plans, **terms)
    return created.match.id, {each.seat: each.seat_token or each.invitation for each in created.access}


def watch_until(client, token, condition):
    """The first state of the match for which the condition holds."""
    with closing(client.watch_match(token, timeout=PATIENCE)) as updates:
        return next(update.match for update in updates if condition(update.match))


def await_turn(client, token):
    return watch_until(client, token, lambda match: match.description.legal_moves or match.is_over)


def play_any(client, token):
    match = await_turn(client, token)
    return client.play_move(token, match.sequence, match.description.legal_moves[0])


def play_to_the_end(client, tokens, seed=0):
    """Random moves for a match with no seat of the AI's. Returns it as a spectator sees it."""
    chooser, match = Random(seed), client.get_match(tokens[1]).match
    while not match.is_over:
        token = tokens[match.description.to_move]
        match = client.get_match(token).match
        match = client.play_move(token, match.sequence, chooser.choice(match.description.legal_moves)).match
    return client.get_match(match_id=match.id).match


def is_hosting(server):
    request = HealthCheckRequest(service="niwashi.v1.MatchService")
    return HealthStub(server.channel).Check(request).status == HealthCheckResponse.SERVING


def refused(call, *arguments, **options):
    with pytest.raises(ServiceError) as failure:
        call(*arguments, **options)
    return failure.value


def query(folder, statement, *parameters):
    with closing(sqlite3.connect(folder / FILE_NAME, PATIENCE, isolation_level=None)) as connection:
        return connection.execute(statement, parameters).fetchall()
