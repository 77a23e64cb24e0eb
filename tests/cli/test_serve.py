"""The `serve` command, as a process."""

import os
import re
import signal
import socket
import subprocess
import sys
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

import httpx
import pytest
from typer.testing import CliRunner

from deckodds.cards.data.store import home
from deckodds.cli.app import app

pytestmark = pytest.mark.skipif(os.name == "nt", reason="Ctrl-C is sent as a POSIX signal")


@contextmanager
def served(*flags, start=("-m", "deckodds")):
    command = [sys.executable, *start, "serve", "--port", "0", *flags]
    with subprocess.Popen(
        command,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        start_new_session=True,
    ) as server:
        try:
            address = re.search(r"http://127\.0\.0\.1:[0-9]+", server.stdout.readline())[0]
            with httpx.Client(base_url=address, timeout=180, trust_env=False) as client:
                yield server, client
        finally:
            with suppress(ProcessLookupError, PermissionError):  # macOS gives the second
                os.killpg(server.pid, signal.SIGKILL)


@pytest.mark.parametrize("workers", ["1", "2"])
def test_it_answers_keeps_nothing_and_stops_cleanly(workers):
    with served("--workers", workers, "--no-signup") as (server, client):
        body = {"query": "Zzyzx", "copies": "4 Zzyzx"}
        assert client.post("/api/simulate", json=body).status_code == 200
        assert client.post("/api/chance", json=body).json()["exact"] == "38962/97527"
        client.get("/?query=Zzyzx")
        assert [client.get(path).status_code for path in ("/signup", "/signin")] == [403, 200]
        client.post(
            "/", content="Zzyzx", headers={"Content-Type": "multipart/form-data; boundary=a"}
        )
        assert client.get("/healthz", headers={"Host": "cards.example"}).status_code == 421
        os.killpg(server.pid, signal.SIGINT)
        printed = server.communicate(timeout=180)[0]
    assert server.returncode == 0
    assert re.sub("Compiling the simulator.*\n", "", printed) == ""
    assert [file.name for file in home().iterdir()] == ["accounts.sqlite"]
    assert b"Zzyzx" not in (home() / "accounts.sqlite").read_bytes()


def test_ctrl_c_stops_a_question_under_way():
    with served() as (server, client):
        with socket.create_connection(("127.0.0.1", client.base_url.port)) as connection:
            connection.sendall(b"POST /api/deck HTTP/1.1\r\nHost: localhost\r\n")
            connection.sendall(b"Expect: 100-continue\r\nContent-Length: 9\r\n\r\n")
            assert connection.recv(1000).startswith(b"HTTP/1.1 100")
            os.killpg(server.pid, signal.SIGINT)
            assert connection.recv(12) == b"HTTP/1.1 503"
        assert "Traceback" not in server.communicate(timeout=180)[0]
    assert server.returncode == 0


RUN_PY = f"""
import sys
sys.path.insert(0, {str(Path(__file__).parents[2])!r})
import run
run.PYTHON, run.set_up = sys.executable, lambda extras: None
sys.exit(run.main(sys.argv[1:]))
"""


@pytest.mark.parametrize(("workers", "ending"), [("1", "terminate"), ("2", "kill")])
def test_ending_run_py_frees_the_port(workers, ending):
    with served("--workers", workers, start=("-c", RUN_PY)) as (server, client):
        assert client.get("/healthz").status_code == 200
        getattr(server, ending)()
        server.communicate(timeout=180)  # any process that is left holds the pipe open
        with pytest.raises(httpx.ConnectError):
            client.get("/healthz")


FEW_FILES = """
import resource, runpy
resource.setrlimit(resource.RLIMIT_NOFILE, (128, 128))
runpy.run_module("deckodds", run_name="__main__")
"""


def test_more_silent_connections_than_files_cost_one_line():
    with served(start=("-c", FEW_FILES)) as (server, client), ExitStack() as stack:
        for number in range(150):
            if number % 10 == 0:  # or the queue of those not yet accepted would overflow
                assert client.get("/healthz", headers={"Connection": "close"}).status_code == 200
            stack.enter_context(socket.create_connection(("127.0.0.1", client.base_url.port)))
        server.terminate()
        printed = server.communicate(timeout=180)[0]
    lines = re.sub("Compiling the simulator.*\n", "", printed).splitlines()
    assert lines == ["Many connections are sending nothing, and are being closed."]


def test_behind_a_proxy_it_answers_to_any_name():
    with served("--hosted") as (_, client):
        assert client.get("/healthz", headers={"Host": "cards.example"}).status_code == 200


def test_a_port_in_use():
    with socket.create_server(("127.0.0.1", 0)) as other:
        port = other.getsockname()[1]
        result = CliRunner().invoke(app, ["serve", "--port", str(port)])
    assert result.exit_code == 2
    assert result.stderr.startswith(f"Error: Port {port} is in use.")


def test_a_host_that_is_no_address():
    result = CliRunner().invoke(app, ["serve", "--host", "a..b"])
    assert result.exit_code == 2
    assert "not an address of this machine" in result.stderr


def test_other_commands_do_not_load_the_server():
    command = [
        sys.executable,
        "-X",
        "importtime",
        "-m",
        "deckodds",
        "chance",
        "A",
        "--copies",
        "4 A",
    ]
    loaded = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    assert not re.search(
        r"fastapi|starlette|uvicorn|jinja2|sqlalchemy|alembic|argon2|deckodds\.web", loaded
    )
