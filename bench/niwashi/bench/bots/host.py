"""The child process of a Python bot. Its arguments are the bot's module, or its file, and the function."""

import faulthandler
import json
import os
import sys
from importlib import import_module
from importlib.util import module_from_spec, spec_from_file_location
from operator import attrgetter
from pathlib import Path
from traceback import TracebackException
from types import ModuleType
from typing import TextIO

from niwashi.engine import Move, Position
from niwashi.engine.game import Json
from niwashi.engine.play.timeline import Timeline
from niwashi.engine.position import timeline_of


def main(module: str, function: str) -> None:
    faulthandler.enable()
    questions, answers = _take_streams()
    hello = json.loads(questions.readline())
    opening = timeline = timeline_of(Position.start(hello["game"], hello["players"], hello["options"], hello["decks"]))
    sys.path[:] = hello["path"]
    bot = attrgetter(function)(_load_file(Path(module)) if module.endswith(".py") else import_module(module))
    print(json.dumps({"ready": True}), file=answers, flush=True)
    for question in map(json.loads, questions):
        timeline = _extended(timeline if question["known"] else opening, question)
        view = Position(timeline)
        move = bot(view, view.legal_moves(), question["time"])
        print(json.dumps({"move": str(move) if isinstance(move, Move | str) else repr(move)}), file=answers, flush=True)


def _extended(timeline: Timeline, question: Json) -> Timeline:
    for event in question["events"]:
        following = timeline.after(event)
        assert following, "a view's events are legal"
        timeline = following
    return timeline._replace(departures=tuple(question["departures"])) if question["departures"] else timeline


def _take_streams() -> tuple[TextIO, TextIO]:
    """Keep the pipes to the arena from the bot: what it prints goes to standard error, and it reads nothing."""
    questions, answers = os.fdopen(os.dup(0)), os.fdopen(os.dup(1), "w")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    sys.stdout = sys.stderr
    return questions, answers


def _load_file(path: Path) -> ModuleType:
    spec = spec_from_file_location(path.stem, path)
    if spec is None or spec.loader is None:
        raise ImportError(f"{path} can't be loaded")
    sys.path.insert(0, str(path.resolve().parent))
    module = module_from_spec(spec)
    sys.modules.setdefault(path.stem, module)
    spec.loader.exec_module(module)
    return module


def _print_crash(error: Exception) -> None:
    """A traceback without the host's own frames."""
    crash = TracebackException.from_exception(error)
    crash.stack[:] = [
        frame for frame in crash.stack if frame.filename != __file__ and "importlib" not in frame.filename
    ]
    crash.print()


if __name__ == "__main__":
    try:
        main(*sys.argv[1:])
    except Exception as error:
        _print_crash(error)
        sys.stderr.flush()
        # The bot may have started threads, which an ordinary exit would wait for.
        os._exit(1)
