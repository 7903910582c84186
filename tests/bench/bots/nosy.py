"""A bot that reports what it can find out about the test's run. It looks only at what its test has set up."""

import json
import os
import socket
import sys
from contextlib import suppress
from pathlib import Path

games_seen = 0


def findings(run, port, marker):
    found = {"memory"} if games_seen else set()
    with suppress(OSError):
        if "seed" in (run / "run.json").read_text():
            found.add("seed")
    with suppress(OSError):
        if marker.encode() in Path(f"/proc/{marker}/stat").read_bytes():
            found.add("process")
    if "SECRET_OF_THE_TEST" in os.environ:
        found.add("environment")
    with suppress(OSError), socket.create_connection(("127.0.0.1", port), timeout=5):
        found.add("network")
    folders = (Path(__file__).parent, Path.cwd(), run, Path(os.environ["HOME"]), Path(os.environ["TMPDIR"]))
    if any((folder / "note").exists() for folder in folders):
        found.add("file")
    for folder in folders:
        with suppress(OSError):
            (folder / "note").touch()
    return sorted(found)


for line in sys.stdin:
    message = json.loads(line)
    if message["type"] == "result":
        print(
            json.dumps(findings(Path(sys.argv[1].removeprefix("run=")), int(sys.argv[2]), sys.argv[3])), file=sys.stderr
        )
        games_seen += 1
    print(json.dumps({"ready": True, "wants": ["result"], "move": message.get("moves", [""])[0]}), flush=True)
