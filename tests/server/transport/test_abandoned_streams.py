import socket
import struct

from tests.cases import find_case
from tests.server.running import STREAMING, eventually, framed

RESET_ON_CLOSE = struct.pack("ii", 1, 0)


def test_a_review_that_its_caller_leaves_ends_quietly(server):
    request = {"position": {"record": find_case("games/takenoko-2p-01").text}, "includeBoards": True}
    ended = server.metric("niwashi_calls_total", method="ReviewGame")
    with server.http_connection() as connection:
        server.send(connection, "AdvisorService/ReviewGame", framed(request), STREAMING)
        connection.sock.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, RESET_ON_CLOSE)
        assert connection.sock.recv(1)

    eventually(lambda: server.metric("niwashi_calls_total", method="ReviewGame") > ended)
    assert "socket.send()" not in server.log_file.read_text()
