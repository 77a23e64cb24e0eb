"""A real server, and the Chromium on PATH."""

import os
import shutil
import socket
import subprocess
import sys
import time

import httpx
import pytest

_QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
_START_SECONDS = 240


def _without(what):
    if os.environ.get("DECKODDS_REQUIRE_BROWSER") == "1":
        pytest.fail(f"DECKODDS_REQUIRE_BROWSER is set, but {what}.", pytrace=False)
    pytest.skip(f"The browser tests need Chromium, and {what}.")


@pytest.fixture(scope="session")
def chromium():
    return shutil.which("chromium") or _without("there is no `chromium` on PATH")


@pytest.fixture(scope="session")
def site(chromium, tmp_path_factory):
    with socket.socket() as free:
        free.bind(("127.0.0.1", 0))
        port = free.getsockname()[1]
    own = {"DECKODDS_HOME": str(tmp_path_factory.mktemp("home")), "DECKODDS_OFFLINE": "1"}
    command = [sys.executable, "-m", "deckodds", "serve", "--port", str(port)]
    with subprocess.Popen(command, env=os.environ | own, stdout=subprocess.DEVNULL) as server:
        try:
            yield _once_up(f"http://127.0.0.1:{port}", server)
        finally:
            server.terminate()


def _once_up(address, server):
    deadline = time.monotonic() + _START_SECONDS
    while server.poll() is None and time.monotonic() < deadline:
        try:
            # This also waits for the simulator, which a new install has to compile.
            if httpx.get(f"{address}/simulation", trust_env=False, timeout=200).is_success:
                return address
        except httpx.TransportError:
            pass
        time.sleep(0.2)
    pytest.fail("The server did not start.")


# Not for the whole session: Playwright keeps an event loop running, which other tests would meet.
@pytest.fixture(scope="module")
def browser(chromium):
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=20_000)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=_QUIET)


@pytest.fixture
def visit(browser, site, request):
    """Opens an address as a new visitor. Errors in the console and other sites fail the test."""
    contexts, faults = [], []

    has_account = request.node.get_closest_marker("account") is not None

    def note(message):
        if has_account and "responded with a status of" in message.text:
            return  # a refusal, which the page reports
        if message.type == "error" and "net::ERR_FAILED" not in message.text:  # a test's own doing
            faults.append(message.text)

    def visit(address, script=None, **options):
        context = browser.new_context(base_url=site, **options)
        contexts.append(context)
        if script:
            context.add_init_script(script)
        page = context.new_page()
        page.on("console", note)
        page.on("pageerror", faults.append)
        page.on("dialog", lambda dialog: (faults.append(dialog.message), dialog.dismiss()))
        page.on("request", lambda asked: asked.url.startswith(site) or faults.append(asked.url))
        page.goto(address)
        return page

    yield visit
    cookies = [cookie for context in contexts for cookie in context.cookies() if not has_account]
    for context in contexts:
        context.close()
    assert (faults, cookies) == ([], [])
