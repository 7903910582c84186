"""What is public now, as lines of text: Python names and parameters, commands and flags, and rule codes."""

import dataclasses
import inspect
import re
from importlib import import_module
from pathlib import Path
from typing import Unpack, get_args, get_origin

from niwashi.clients.cli.commands import SUMMARIES
from niwashi.clients.cli.frame import command_parser
from niwashi.engine import list_games
from niwashi.engine.play.timeline import Timeline

ROOT = Path(__file__).parents[2]
NEEDS = " needs "
"""Joins a function or a command to something that it can't be called without."""
# Every other dataclass is a result. Users only read it, so it may gain fields.
_DATACLASSES_THAT_USERS_BUILD = ("Entrant", "Sprt")
# Users get one from its `load`. Its constructor takes the net's raw numbers.
_CLASSES_THAT_USERS_LOAD = ("Weights",)


def public_surface():
    return sorted({*_python_lines(), *_command_lines(), *_rule_lines()})


def breaking_changes(released, current):
    """What has gone, and what a released function or command has newly come to need."""
    gone = [line for line in released if line not in current and NEEDS not in line]
    needed = [line for line in current if line not in released and NEEDS in line and line.split(NEEDS)[0] in released]
    return gone + needed


def _python_lines():
    for path in ROOT.glob("*/niwashi/**/*.py"):
        if re.search(r"^__all__", path.read_text(encoding="utf-8"), re.MULTILINE):
            name = ".".join(path.relative_to(ROOT).with_suffix("").parts[1:]).removesuffix(".__init__")
            module = import_module(name)
            for member in module.__all__:
                yield from _member_lines(f"{name}.{member}", getattr(module, member))


def _member_lines(name, value):
    yield name
    if inspect.isroutine(value):
        yield from _parameter_lines(name, value)
    if not inspect.isclass(value):
        return
    is_built = _do_users_build(value)
    for base in [base for base in value.__mro__ if base.__module__.startswith("niwashi.")]:
        if is_built and inspect.isfunction(vars(base).get("__init__")) and value.__init__ is base.__init__:
            yield from _parameter_lines(name, base.__init__)
        for member in [member for member in {*vars(base), *inspect.get_annotations(base)} if member[0] != "_"]:
            yield f"{name}.{member}"
            if inspect.isroutine(method := getattr(base, member, None)):
                yield from _parameter_lines(f"{name}.{member}", method)


def _do_users_build(kind):
    if dataclasses.is_dataclass(kind):
        return kind.__name__ in _DATACLASSES_THAT_USERS_BUILD
    return kind.__name__ not in _CLASSES_THAT_USERS_LOAD


def _parameter_lines(name, function):
    if not (inspect.isfunction(function) or inspect.ismethod(function)):
        return  # compiled, with no signature
    parameters = [each for each in inspect.signature(function).parameters.values() if each.name != "self"]
    for place, parameter in enumerate(parameters, 1):
        if parameter.name.startswith("_") or parameter.annotation is Timeline:  # not for users to call
            return
        if get_origin(parameter.annotation) is Unpack:
            yield from (f"{name}({key})" for key in get_args(parameter.annotation)[0].__annotations__)
            continue
        yield f"{name}({parameter.name})"
        if parameter.kind is parameter.POSITIONAL_OR_KEYWORD:
            yield f"{name}({parameter.name}) is number {place}"
        if parameter.default is parameter.empty and parameter.kind not in (
            parameter.VAR_POSITIONAL,
            parameter.VAR_KEYWORD,
        ):
            yield f"{name}{NEEDS}{parameter.name}"


def _rule_lines():
    return (f"{game.name} rule {code}" for game in list_games() for code in game.rules)


def _command_lines():
    for command in SUMMARIES:
        yield (name := f"niwashi {command}")
        for action in command_parser(command)._actions:
            for flag in action.option_strings or [action.metavar or action.dest]:
                yield f"{name} {flag}"
                yield from (f"{name} {flag} {choice}" for choice in action.choices or ())
                if action.required and action.nargs not in ("?", "*"):
                    yield f"{name}{NEEDS}{flag}"
