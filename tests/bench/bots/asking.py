"""A program that wants what its arguments name, logs each message, and answers with a move's typed form alone."""

import json
import sys

for line in sys.stdin:
    message = json.loads(line)
    print(json.dumps(message), file=sys.stderr, flush=True)
    answer = {"ready": True, "view": ["record", "snapshot"], "wants": sys.argv[1:]}
    if message["type"] == "move":
        move = message["moves"][len(message["record"]) % len(message["moves"])]
        answer = {"move": move if isinstance(move, str) else {key: move[key] for key in move.keys() - {"notation"}}}
    print(json.dumps(answer), flush=True)
