"""Running somebody else's bot under bubblewrap, where it sees its own files and installed software, and no more."""

import os
import shutil
import site
import subprocess
import sys
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from fnmatch import fnmatch
from functools import cache
from importlib.util import find_spec
from pathlib import Path

from niwashi.ai.players.player import ForfeitError
from niwashi.engine import NiwashiError
from niwashi.engine.reading.words import quoted, shortened

# Without --cap-drop, a bot that root starts could unmount what hides the run.
_ISOLATION = ("bwrap", "--unshare-all", "--cap-drop", "ALL", "--new-session", "--die-with-parent")
_SCRATCH = ("--tmpfs", "/tmp", "--tmpfs", "/run", "--proc", "/proc", "--dev", "/dev")
_NOT_FILES = {Path(name) for name in ("/tmp", "/run", "/proc", "/dev", "/sys")}
_SYSTEM = ("/usr", "/bin", "/sbin", "/lib", "/lib32", "/lib64", "/etc", "/opt")
_BESIDE_BIN = ("lib", "lib64", "libexec", "share", "pyvenv.cfg")
_PACKAGES = ("engine", "ai", "api", "v1", "server", "bench", "clients")
_KEPT_VARIABLES = ("PATH", "LANG", "LC_*", "TZ", "PYTHONPATH", "JAVA_HOME", "*_NUM_THREADS")
_RUN_FILES = ("run.json*", "games.jsonl", "errors", "results.*", "rating.json*", "report.html*", "lost")


@dataclass(frozen=True)
class Sandbox:
    hidden: tuple[Path, ...] = ()
    """The run's folder, and any other file that tells the seed or the deals."""

    def command(self, words: Sequence[str], own_files: Iterable[Path]) -> list[str]:
        """Raises NiwashiError if no sandbox starts on this machine."""
        _check_bubblewrap()
        if (program := shutil.which(words[0])) is None:
            raise ForfeitError("unreachable", f"{quoted(words[0])} can't be run: there is no such program")
        own = _with_targets(own_files)
        shown = _outermost(_below_root({*own, *_with_targets(_installed(Path(program)))}))
        mounts = [word for path in shown for word in _read_only(path)]
        masks = [word for path in shown for secret in self.hidden for word in _mask(path, secret.resolve(), own)]
        here = str(Path.cwd())
        layout = [*_SCRATCH, "--dir", here, *mounts, *masks, "--remount-ro", "/", "--chdir", here]
        return ["env", "-i", *_environment(), *_ISOLATION, *layout, "--", *words]


def files_named_in(words: Sequence[str]) -> list[Path]:
    """A program's own files: the folder of each path in its command, or without any the current folder."""
    program = [words[0]] if "/" in words[0] and Path(words[0]).parent.name != "bin" else []
    paths = [Path(word) for word in [*program, *words[1:]] if os.path.exists(word)]  # noqa: PTH110 (it never raises)
    return [path if path.is_dir() else path.parent for path in paths] or [Path.cwd()]


@cache
def _check_bubblewrap() -> None:
    try:
        trial = subprocess.run([*_ISOLATION, "--ro-bind", "/", "/", *_SCRATCH, "true"], capture_output=True, text=True)
        failure = shortened(trial.stderr.strip() or "bwrap failed", 200) if trial.returncode else None
    except OSError:
        failure = "bubblewrap isn't installed"
    if failure:
        raise NiwashiError(
            f"a roster's bots run in a sandbox, and that can't start here: {failure}\n"
            "  If you trust the bots with your files, run them without it: --trust-bots"
        )


def _installed(program: Path) -> Iterator[Path]:
    """The system, this Python with Niwashi, and whatever is installed with the programs on the path."""
    yield from map(Path, (*_SYSTEM, sys.prefix, sys.base_prefix, site.getusersitepackages()))
    yield from (Path(each) for each in os.environ.get("PYTHONPATH", "").split(os.pathsep) if each.startswith("/"))
    for package in _PACKAGES:
        if spec := find_spec(f"niwashi.{package}"):
            yield from map(Path, spec.submodule_search_locations or ())
    yield program
    for folder in (*map(Path, os.get_exec_path()), program.absolute().parent, program.resolve().parent):
        if folder.is_absolute() and folder.name == "bin":
            yield from (folder, *(folder.with_name(name) for name in _BESIDE_BIN))


def _with_targets(paths: Iterable[Path]) -> set[Path]:
    """Each that exists, as it is named and as its links resolve."""
    named = {Path(os.path.abspath(path)) for path in paths}  # noqa: PTH100 (it also takes out "..")
    return {each for path in named if os.access(path, os.F_OK) for each in (path, path.resolve())}


def _below_root(paths: set[Path]) -> set[Path]:
    """The root itself would cover the sandbox's own /proc, and show the machine's sockets."""
    root = Path("/")
    return (paths - {root}) | ({*root.iterdir()} - _NOT_FILES) if root in paths else paths


def _outermost(paths: set[Path]) -> list[Path]:
    return sorted(path for path in paths if paths.isdisjoint(path.parents))


def _read_only(path: Path) -> list[str]:
    return ["--symlink", str(path.resolve()), str(path)] if path.is_symlink() else ["--ro-bind", str(path), str(path)]


def _mask(shown: Path, secret: Path, own: set[Path]) -> list[str]:
    """What hides a secret that lies under a path that is shown."""
    if shown.is_symlink() or not secret.exists() or not secret.is_relative_to(shown.resolve()):
        return []
    place = shown / secret.relative_to(shown.resolve())
    if not secret.is_dir():
        return ["--ro-bind", os.devnull, str(place)]
    # A bot whose files are in the run's folder sees all there but the run's own.
    holds_bot = any(path.is_relative_to(secret) for path in own)
    kept = [place / each.name for each in secret.iterdir() if not _matches(each.name, _RUN_FILES)] if holds_bot else []
    return ["--tmpfs", str(place), *(word for path in kept for word in _read_only(path))]


def _environment() -> list[str]:
    kept = {name: value for name, value in os.environ.items() if _matches(name, _KEPT_VARIABLES)}
    scratch = {"HOME": "/run", "TMPDIR": "/run", "PYTHONUSERBASE": site.getuserbase()}
    return [f"{name}={value}" for name, value in (kept | scratch).items()]


def _matches(name: str, patterns: Sequence[str]) -> bool:
    return any(fnmatch(name, pattern) for pattern in patterns)
