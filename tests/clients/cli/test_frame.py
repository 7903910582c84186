import os
import signal
import subprocess
import sys
from importlib.metadata import version

import pytest

from niwashi.clients.cli.commands import SUMMARIES
from tests.clients.cli.running import NIWASHI, niwashi
from tests.clients.examples import TAKENOKO
from tests.server.running import PATIENCE


@pytest.mark.parametrize("command", SUMMARIES)
def test_every_command_is_listed_and_explains_itself(command):
    result = niwashi(command, "--help")
    assert (result.status, result.stderr) == (0, "")
    assert result.stdout.startswith(f"usage: niwashi {command} ")
    assert f"\n  {command} " in niwashi("--help").stdout


def test_the_version_is_the_packages():
    assert niwashi("--version").stdout == f"niwashi {version('niwashi')}\n"


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ([], "usage: niwashi COMMAND"),
        (["adjuticate"], 'did you mean "adjudicate"'),
        (["moves"], "required: FILE"),
        (["moves", "no-such.game"], "no-such.game: can't be read"),
        (["moves", TAKENOKO.parent], "can't be read"),
        (["moves", TAKENOKO, "--server", "localhost"], "is not HOST:PORT"),
        (["moves", TAKENOKO, "--server", "localhost:65536"], "is not HOST:PORT"),
        (["moves", TAKENOKO, "--server", "localhost:1", "--tls-ca", TAKENOKO], "is not a PEM file"),
        (["move", TAKENOKO, "--time", "250"], "such as 250ms"),
        (["move", TAKENOKO, "--iterations", "0"], "--iterations"),
        (["move", TAKENOKO, "--level", "11"], "from 1 to 10"),
        (["move", TAKENOKO, "--level", "3", "--iterations", "5"], "--level: a level fixes the iterations"),
        (["move", TAKENOKO, "--threads", "100000"], "threads"),
        (["move", TAKENOKO, "--only", "pnada 1,0"], '--only: unknown move "pnada"'),
        (["move", TAKENOKO, "--weights", TAKENOKO], "weights"),
        (["move", TAKENOKO, "--weights", "w", "--server", "localhost:1"], "a server plays with its own weights"),
        (["show", TAKENOKO, "--seat", "3"], "--seat: expected a seat from 1 to 2"),
    ],
)
def test_a_wrong_call_exits_with_2_and_names_its_cause(words, cause):
    result = niwashi(*words)
    assert (result.status, result.stdout) == (2, "")
    assert cause in result.stderr


@pytest.mark.parametrize("command", ["moves", "move", "adjudicate", "show"])
@pytest.mark.parametrize("last_line", ["", "1 \x1b[2J\x9b2J\u202e"])
def test_users_text_never_reaches_the_terminal_as_an_escape(tmp_path, command, last_line):
    file = tmp_path / "\x1b]0;title\x07.game"
    file.write_text(TAKENOKO.read_text().replace("name-1: ", "name-1: \x1b[31m") + last_line, encoding="utf-8")
    result = niwashi(command, file)
    assert result.status == bool(last_line)
    assert (result.stdout + result.stderr).replace("\n", "").isprintable()


def test_a_closed_pipe_ends_a_command_quietly():
    reader, writer = os.pipe()
    os.close(reader)
    result = subprocess.run([*NIWASHI, "moves", TAKENOKO], stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (result.returncode, result.stderr) == (141, b"")


def test_ctrl_c_ends_a_search_with_one_line(tmp_path):
    os.mkfifo(pipe := tmp_path / "position")
    with subprocess.Popen([*NIWASHI, "move", pipe, "--time", "1h"], stderr=subprocess.PIPE, text=True) as process:
        pipe.write_bytes(TAKENOKO.read_bytes())
        with pytest.raises(subprocess.TimeoutExpired):
            process.wait(0.5)
        process.send_signal(signal.SIGINT)
        assert process.communicate(timeout=PATIENCE)[1] == "niwashi: interrupted\n"
    assert process.returncode == 130


def test_moves_starts_without_the_heavy_libraries():
    script = "import sys; from niwashi.clients.cli import main; main(sys.argv[1:]); print(*sys.modules)"
    output = subprocess.check_output([sys.executable, "-c", script, "moves", TAKENOKO], text=True)
    assert output.startswith("Seat ")
    assert not {"asyncio", "grpc", "numpy", "google.protobuf", "niwashi.ai"} & set(output.split())
