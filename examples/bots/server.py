"""A bot as a gRPC server, with the best-move call and no other. It plays at random.

python examples/bots/server.py 50052 &
niwashi arena grpc://127.0.0.1:50052 random
"""

import random
import sys
from concurrent.futures import ThreadPoolExecutor

import grpc

from niwashi.engine import Position
from niwashi.v1 import advisor_pb2_grpc
from niwashi.v1.advisor_pb2 import Advice, GetBestMoveRequest, GetBestMoveResponse
from niwashi.v1.common_pb2 import Move


class Bot(advisor_pb2_grpc.AdvisorServiceServicer):
    def GetBestMove(self, request: GetBestMoveRequest, context: grpc.ServicerContext) -> GetBestMoveResponse:
        """The record is this seat's view, and `request.search.time` is the time for the decision."""
        view = Position.from_record(request.position.record, request.position.decks.data or None)
        move = random.Random(view.public_key).choice(view.legal_moves())
        return GetBestMoveResponse(advice=Advice(move=Move(notation=str(move))))


server = grpc.server(ThreadPoolExecutor(8), options=[("grpc.so_reuseport", 0)])
advisor_pb2_grpc.add_AdvisorServiceServicer_to_server(Bot(), server)
port = server.add_insecure_port(f"127.0.0.1:{sys.argv[1] if sys.argv[1:] else 50052}")
server.start()
print(f"Listening as grpc://127.0.0.1:{port}", flush=True)
server.wait_for_termination()
