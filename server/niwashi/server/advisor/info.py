"""Which release and which weights are answering."""

from importlib.metadata import version

from niwashi.ai.evaluation.choice import shipped_weights
from niwashi.ai.registry import ADVISED_GAMES
from niwashi.server.common.resources import Resources
from niwashi.v1.advisor_pb2 import GetServerInfoResponse, WeightsInfo


def server_info(resources: Resources) -> GetServerInfoResponse:
    info = GetServerInfoResponse(version=version("niwashi"))
    for game in ADVISED_GAMES:
        weights = resources.weights.get(game) or shipped_weights(game)
        info.weights.append(WeightsInfo(game=game, sha256=weights.sha256, is_shipped=game not in resources.weights))
    return info
