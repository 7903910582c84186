"""The commands, in the order of `niwashi --help`.

Each is the module of its name in this package, with `_` for `-`, and is imported only when it is called. The module's
docstring is its help. It defines `add_arguments(parser)`, and `run(arguments)`, which returns the exit status.
"""

SUMMARIES: dict[str, str] = {
    # Positions and records
    "moves": "list the legal moves of a position",
    "move": "find the best move",
    "adjudicate": "judge records: their legality, scores and winners",
    "show": "draw a position, in the terminal or as SVG",
    "setup": "print a position as a set-up: a short record that starts from it",
    "score": "score claimed cards or finished gardens, typed without the moves",
    "review": "judge a game's decisions, and its luck",
    "verify": "check a hosted match's deal against its commitment",
    # Playing and serving
    "play": "play in your browser, against the AI or a friend",
    "demo": "start a server, and ask it for the best move in an example game",
    "serve": "run the service",
    "backup": "copy a running server's matches to another folder",
    "copy-matches": "copy a data folder's matches into PostgreSQL",
    # Measuring and training
    "bench": "measure this machine's speed at the rules and the search",
    "train": "learn a net by self-play",
    "arena": "measure players' strength against each other",
    "rate": "find a bot's rating, on a scale that is the same everywhere",
    "check-bot": "say what a bot of yours gets wrong",
}
