"""`deckodds users`, and a server that is killed."""

import itertools
import json
import os
import signal
import subprocess
import sys

import httpx
import pytest
from account_site import Visitor, a_save, any_site, server, site, together
from api_site import eventually
from typer.testing import CliRunner

from deckodds.cli.app import app


def run(*arguments, **options):
    return CliRunner().invoke(app, ["users", *arguments], **options)


def test_listing(site):
    assert run("list").stdout.startswith("0 accounts in")
    site.visitor().sign_up("Vraska").save(a_save())
    site.visitor().sign_up("jace")
    listed = json.loads(run("list", "--json").stdout)["users"]
    assert [(each["name"], each["saves"]) for each in listed] == [("jace", 0), ("Vraska", 1)]
    assert run("list").stdout.splitlines()[-1].split() == ["Vraska", listed[1]["created"][:10], "1"]


def test_resetting_a_password(site):
    jace = site.visitor().sign_up()
    password = run("reset-password", "JACE").stdout.splitlines()[1]
    assert not jace.is_signed_in()
    assert jace.enter("/signin").status_code == 422
    assert jace.enter("/signin", password=password).status_code == 303
    assert json.loads(run("reset-password", "Jace", "--json").stdout)["password"] != password


def test_deleting_asks_first(site):
    jace = site.visitor().sign_up()
    jace.save(a_save())
    for answer in ("", "n\n", b"\xff\n"):
        assert run("delete", "jace", input=answer).exit_code == 2
    assert jace.is_signed_in()
    assert run("delete", "jace", input="y\n").stdout == 'Deleted "Jace" and their 1 save.\n'
    assert site.contents() == []
    for command in (["delete", "jace", "--yes"], ["reset-password", "jace"]):
        result = run(*command)
        assert (result.exit_code, result.stderr[:17]) == (2, "Error: No account")


def test_deleting_with_nobody_to_ask(any_site, monkeypatch):
    jace = any_site.visitor().sign_up()
    monkeypatch.setattr("sys.stdin", None)
    assert app(["users", "delete", "jace"], standalone_mode=False) == 2
    assert jace.is_signed_in()


# Forked and without the simulator, since `serve` would spend most of the test in loading.
TWO_WORKERS = """
import asyncio, os, socket, uvicorn
from deckodds.web import app
from deckodds.web.server import upkeep

upkeep.warm_up = lambda: asyncio.sleep(0)
listener = socket.create_server(("127.0.0.1", 0))
listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
print(listener.getsockname()[1], flush=True)
os.fork()
uvicorn.Server(uvicorn.Config(app.create_app(), log_level="error")).run([listener])
"""


@pytest.mark.skipif(os.name == "nt", reason="It kills a POSIX process group.")
def test_every_acknowledged_save_survives_a_kill(site):
    """Two workers start on an empty database, and the test's own server takes over."""
    acknowledged, statuses = [], set()

    def burst(jace):
        for number in itertools.count():
            save = a_save(f"Save {number}")
            try:
                status = jace.save(save).status_code
            except httpx.TransportError:
                return
            statuses.add(status)
            if status == 200:
                acknowledged.append(save)

    def kill(process):
        try:
            eventually(lambda: len(acknowledged) >= 40)
        finally:
            os.killpg(process.pid, signal.SIGKILL)

    command = [sys.executable, "-c", TWO_WORKERS]
    with subprocess.Popen(command, stdout=subprocess.PIPE, start_new_session=True) as process:
        try:
            with Visitor(f"http://127.0.0.1:{int(process.stdout.readline())}") as jace:
                jace.sign_up()
                assert together(lambda: kill(process), *[lambda: burst(jace)] * 6) == [None] * 7
        except BaseException:
            os.killpg(process.pid, signal.SIGKILL)
            raise
    assert statuses <= {200, 503}
    kept = site.visitor(cookies=jace.cookies).saves()
    assert [save for save in acknowledged if save not in kept] == []
