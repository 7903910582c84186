import subprocess
import sys

CALLER = """
import sys
from niwashi.clients import Client

with Client(sys.argv[1]) as client:
    snapshot = {"takenoko": {"players": [{"hand": ["plot-green-line", "gardener-pink-plain", "panda-green"]}, {}]}}
    snapshot["takenoko"]["turn"] = {"seat": 1}
    client.apply_move(snapshot, client.get_best_move(snapshot, iterations=1).move)
print(*{name.split(".")[1] for name in sys.modules if name.startswith("niwashi.")})
"""


def test_a_remote_call_imports_neither_the_server_nor_the_ai(server):
    imported = subprocess.run(
        [sys.executable, "-c", CALLER, server.address], capture_output=True, text=True, check=True
    )

    assert set(imported.stdout.split()) == {"api", "clients", "engine", "v1"}
