from niwashi.ai.evaluation.encoder import Encoder
from niwashi.ai.evaluation.evaluator import Evaluator
from niwashi.ai.net.network import Network

class NetEvaluator(Evaluator):
    def __init__(self, network: Network, encoder: Encoder) -> None: ...
    @property
    def network(self) -> Network: ...
