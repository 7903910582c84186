import shutil
from contextlib import ExitStack

import pytest

from tests.clients.web.playing import DESKTOP
from tests.server.running import PATIENCE, running_server

FLAGS = ["--disable-gpu", "--disable-background-networking", "--disable-component-update", "--disable-quic"]
CHEAP_DRAWING = {"reduced_motion": "reduce", "device_scale_factor": 0.5}


@pytest.fixture(scope="package")
def server():
    """Its limit on time makes reviews short."""
    with running_server("--max-time", "2s") as running:
        yield running


@pytest.fixture(scope="package")
def playwright():
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=1000 * PATIENCE)
    with sync_playwright() as running:
        yield running


@pytest.fixture(scope="package")
def browser(playwright):
    # The headless shell opens a context several times faster than the whole browser does.
    chromium = shutil.which("chromium-headless-shell") or shutil.which("chromium")
    assert chromium, "these tests need chromium-headless-shell or chromium on the PATH"
    return playwright.chromium.launch(executable_path=chromium, args=FLAGS)


@pytest.fixture
def visit(browser):
    """Opens an address as a new person. The test fails if a script does, or if another host is asked for anything."""
    faults = []

    def open_page(address, device=DESKTOP):
        origin = "/".join(address.split("/")[:3])
        context = contexts.enter_context(browser.new_context(**CHEAP_DRAWING, **device))
        context.set_default_timeout(1000 * PATIENCE)
        context.on("weberror", lambda failure: faults.append(failure.error))
        context.on("request", lambda request: origin in request.url or faults.append(request.url))
        context.on("console", lambda line: "Content Security Policy" in line.text and faults.append(line.text))
        page = context.new_page()
        page.goto(address)
        return page

    with ExitStack() as contexts:
        yield open_page
    assert faults == []


@pytest.fixture
def page(visit, server):
    return visit(server.url)
