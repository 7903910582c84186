import signal
import subprocess
from contextlib import contextmanager
from urllib.request import urlopen

import pytest

from tests.clients.cli.running import NIWASHI
from tests.clients.web.playing import expect, start_game
from tests.server.running import PATIENCE, eventually, server_environment


@contextmanager
def playing(folder, *flags, **variables):
    """The process of `niwashi play`, and the address that it printed."""
    command = [*NIWASHI, "play", "--port", "0", *flags]
    environment = server_environment(folder, **variables)
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=environment) as process:
        try:
            yield process, process.stdout.readline().removeprefix("Play at ").strip()
        finally:
            process.kill()


def test_play_opens_its_page_in_the_browser_and_stops_at_ctrl_c(tmp_path):
    browser, opened = tmp_path / "browser", tmp_path / "opened"
    browser.write_text(f'#!/bin/sh\necho "$1" > "{opened}"\n')
    browser.chmod(0o755)
    with playing(tmp_path, BROWSER=str(browser)) as (process, address):
        assert eventually(lambda: opened.exists() and opened.read_text().strip()) == address
        with urlopen(address, timeout=PATIENCE) as reply:
            assert b"<title>Niwashi</title>" in reply.read()
        process.send_signal(signal.SIGINT)
        assert process.wait(PATIENCE) == 0


@pytest.mark.ci
def test_with_a_host_only_the_printed_address_can_start_a_game(tmp_path, visit):
    with playing(tmp_path, "--no-browser", "--host", "localhost") as (_, address):
        page = visit(address)
        start_game(page, "Takenoko")
        assert address.rpartition("/")[2] not in page.url

        stranger = visit(address.partition("#")[0])
        expect(stranger.get_by_role("dialog")).to_contain_text("This server needs a key")
