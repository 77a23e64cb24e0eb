"""Migrations, outages, the setting that names the database, and stored formats."""

import contextlib
import json
import os
import re
import select
import socket
import socketserver
import sqlite3
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from math import comb
from pathlib import Path

import pytest
from account_site import (
    LINK,
    SESSION,
    a_save,
    any_site,
    said,
    server,
    site,
    together,
)
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from api_site import eventually
from sqlalchemy import inspect, make_url, text
from typer.testing import CliRunner

from deckodds.accounts import clock, schema, tables
from deckodds.accounts.database import Database, server_at
from deckodds.accounts.errors import DatabaseError
from deckodds.accounts.location import SETTING
from deckodds.accounts.location import database_url as configured_url
from deckodds.cards.data.store import home
from deckodds.cli.app import app
from deckodds.model.errors import InputError
from deckodds.web.server.host import HOSTED

STORED = Path(__file__).parents[1] / "stored"


def directly():
    """With no migration and no check of the version."""
    return server_at(configured_url()).transaction(write=True, seconds=60)


def test_the_migrations_make_the_tables_that_the_code_uses(database_url):
    with Database().reading() as connection:
        assert compare_metadata(MigrationContext.configure(connection), tables.METADATA) == []


def test_workers_migrate_together(database_url):
    assert together(*[Database().prepare for _ in range(6)]) == [None] * 6
    with directly() as connection:
        versions = connection.scalars(text("SELECT * FROM alembic_version")).all()
    assert versions == schema.revisions()[:1]


def test_a_worker_waits_for_anothers_migration(postgres_url):
    """Threads seldom meet like this, since Alembic takes one at a time. Processes do."""
    waiting = text(
        "SELECT count(*) FROM pg_locks WHERE pg_backend_pid() = ANY(pg_blocking_pids(pid))"
    )
    with ThreadPoolExecutor(1) as pool:
        with directly() as first:
            schema.upgrade(first)
            second = pool.submit(Database().prepare)
            eventually(lambda: second.done() or first.scalar(waiting))
        assert second.exception() is None


def test_a_migration_that_fails_leaves_nothing_half_done(database_url):
    with directly() as connection:
        connection.execute(text("CREATE TABLE attempts (theirs TEXT)"))
    with pytest.raises(DatabaseError, match="already exists"):
        Database().prepare()
    with directly() as connection:
        assert inspect(connection).get_table_names() == ["attempts"]


def test_a_newer_database_is_refused_and_untouched(site):
    jace = site.visitor().sign_up()
    before = site.contents()
    with directly() as connection:
        connection.execute(text("UPDATE alembic_version SET version_num = '9999'"))
    for reply in (jace.get("/account"), jace.save(a_save()), jace.enter("/signin")):
        assert (reply.status_code, "need a newer deckodds" in reply.text) == (503, True)
    result = CliRunner().invoke(app, ["users", "delete", "Jace", "--yes"])
    assert (result.exit_code, "made by a newer deckodds" in result.stderr) == (2, True)
    assert jace.get(LINK).status_code == 200
    with directly() as connection:
        assert connection.scalar(text("SELECT * FROM alembic_version")) == "9999"
        connection.execute(
            text(f"UPDATE alembic_version SET version_num = '{schema.revisions()[0]}'")
        )
    assert site.contents() == before


@pytest.mark.skipif(os.name != "posix", reason="Elsewhere the user's folder guards the file.")
def test_sqlites_file_is_private_and_its_commits_durable():
    file = home() / "accounts.sqlite"
    for _ in ("new", "restored"):
        with Database().writing() as connection:
            assert connection.scalar(text("PRAGMA synchronous")) == 3
        assert file.stat().st_mode & 0o777 == 0o600
        file.chmod(0o644)


def check_outage(visitor):
    for path in ("/signin", "/account", "/saves"):
        reply = visitor.get(path)
        assert (reply.status_code, reply.headers["Retry-After"]) == (503, "30")
        assert said(reply).endswith("The calculator still works.")
    assert visitor.save(a_save()).status_code == 503
    assert visitor.get(LINK).status_code == 200
    assert visitor.post("/api/outs", json={"outs": 9, "drawn": 2}).status_code == 200


def test_a_locked_or_damaged_sqlite_file(any_site, caplog):
    jace, file = any_site.visitor().sign_up(), home() / "accounts.sqlite"
    any_site.database.seconds = 0.01
    with contextlib.closing(sqlite3.connect(file)) as other:
        other.execute("BEGIN EXCLUSIVE")
        check_outage(jace)
    whole = file.read_bytes()
    file.write_bytes(b"damaged" * 1000)
    check_outage(jace)
    assert file.read_bytes() == b"damaged" * 1000
    file.write_bytes(whole)
    assert jace.is_signed_in()
    assert ["database is locked" in each.message for each in caplog.records] == [True]


def test_a_home_that_cannot_be_written(any_site, monkeypatch, caplog):
    home().write_text("A file is in the way.")
    visitor = any_site.visitor()
    assert "Try again in a minute" in said(visitor.get("/signup"))
    monkeypatch.delenv(HOSTED)
    del visitor.headers["X-Forwarded-For"]
    assert "The terminal that runs deckodds says why" in said(visitor.get("/signup"))
    assert [str(home()) in each.message for each in caplog.records] == [True]
    assert visitor.get(LINK).status_code == 200


def test_signing_out_during_an_outage_still_clears_the_browser(any_site):
    jace = any_site.visitor().sign_up()
    (home() / "accounts.sqlite").write_bytes(b"damaged" * 1000)
    assert said(jace.submit("/signout")).startswith("This browser is signed out")
    assert SESSION not in jace.cookies


class Relay(socketserver.ThreadingTCPServer):
    """Stands before PostgreSQL. It can hang up, or freeze a connection for good at a statement."""

    daemon_threads = True
    is_down, freezes_at = False, b"nothing at all"

    def finish_request(self, near, _):
        with socket.create_connection(self.target) as far, contextlib.suppress(OSError):
            is_frozen = False
            while data := (source := select.select([near, far], [], [])[0][0]).recv(65536):
                if self.is_down:
                    return
                is_frozen |= self.freezes_at in data
                if not is_frozen:
                    (far if source is near else near).sendall(data)


@pytest.fixture
def relay(postgres_url, monkeypatch):
    url = make_url(postgres_url)
    with Relay(("127.0.0.1", 0), None) as relay:
        relay.target = url.host, url.port or 5432
        url = url.set(drivername="postgres", host="127.0.0.1", port=relay.server_address[1])
        url = url.update_query_dict({"sslmode": "disable"})
        monkeypatch.setenv(SETTING, url.render_as_string(hide_password=False))
        threading.Thread(target=relay.serve_forever, args=[0.01]).start()
        yield relay
        relay.shutdown()


def test_postgresql_is_down_at_the_start_and_again_later(relay, any_site):
    relay.is_down = True
    assert any_site.visitor().get("/signup").status_code == 503
    relay.is_down = False
    jace = any_site.visitor().sign_up()
    relay.is_down = True
    check_outage(jace)
    relay.is_down = False
    assert jace.save(a_save()).status_code == 200


def test_postgresql_freezes_and_is_replaced(relay, any_site):
    jace = any_site.visitor().sign_up()
    usual, any_site.database.seconds = any_site.database.seconds, 0.5
    relay.freezes_at = b"FROM users"
    replies = together(*[lambda: jace.get("/account").status_code] * 3)
    assert (replies, any_site.clerk.light.running) == ([503] * 3, 0)
    any_site.database.seconds, relay.freezes_at = usual, Relay.freezes_at
    assert jace.is_signed_in()


def test_postgresql_freezes_at_the_first_word(relay, monkeypatch):
    database, relay.freezes_at = Database(), b"version()"
    with monkeypatch.context() as patch:
        patch.setattr("deckodds.accounts.postgresql._CONNECT_SECONDS", 0.2)
        with pytest.raises(DatabaseError):
            database.prepare()
    relay.freezes_at = Relay.freezes_at
    database.prepare()


def test_a_restart_of_postgresql_goes_unnoticed(postgres_url, any_site):
    jace = any_site.visitor().sign_up()
    [(kept,)] = any_site.rows("SELECT pg_backend_pid()")
    with directly() as connection:
        assert connection.scalar(text(f"SELECT pg_terminate_backend({kept}, 60000)"))
    assert jace.is_signed_in()


def test_the_calculator_does_not_wait_for_a_database_that_hangs(any_site, monkeypatch):
    jace, release = any_site.visitor().sign_up(), threading.Event()
    monkeypatch.setattr("deckodds.accounts.sessions.user_of", lambda *_: release.wait(180))
    any_site.clerk.seconds = 0.1
    try:
        assert together(*[lambda: jace.get("/account").status_code] * 8) == [503] * 8
        assert any_site.clerk.light.running == 3
        assert {jace.get(path).status_code for path in ("/", LINK, "/healthz")} == {200}
    finally:
        release.set()
    eventually(lambda: any_site.clerk.light.running == 0)


@pytest.mark.parametrize(
    ("url", "words"),
    [
        ("postgres://u:Zzyzx@127.0.0.1:PORT/db", "Connection refused"),
        ("postgresql://u@127.0.0.1:PORT/db?password=Zzyzx", "Connection refused"),
        ("postgresql://u:Zzyzx@127.0.0.1:PORT/db?colour=red", "invalid connection option"),
        ("postgresql://u:Zzyzx@127.0.0.1:PORT/db?port=Zzyzx", "not a database's address"),
        ("postgresql://u:a@Zzyzx@127.0.0.1:PORT/db", "write it %40"),
        ("postgresql://127.0.0.1:PORT/db?password=a@Zzyzx", "write it %40"),
        ("postgresql://u:Zzyzx/db", "not a database's address"),
        ("host=127.0.0.1 password=Zzyzx", "not a database's address"),
        ("mysql://u:Zzyzx@127.0.0.1:PORT/db", "neither PostgreSQL nor SQLite"),
        ("postgresql://u:Zzyzx@127..0.0.1:PORT/db", "not a database's address"),
        ("postgresql://u:Zzyzx@127.0.0.1:PORT/db?plugin=x", "not a database's address"),
        ("sqlite:///a%00b", "not a database's address"),
        ("sqlite://", "must name a file"),
    ],
)
def test_a_bad_setting_is_named_without_its_password(monkeypatch, url, words):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        monkeypatch.setenv(SETTING, url.replace("PORT", str(closed.getsockname()[1])))
        result = CliRunner().invoke(app, ["users", "list"])
    assert result.exit_code == 2
    assert words in " ".join(result.stderr.split())
    assert "Zzyzx" not in result.output


@pytest.mark.skipif(os.name != "posix", reason="Windows guesses at any user's folder.")
def test_a_file_in_nobodys_folder(monkeypatch):
    monkeypatch.setenv(SETTING, "sqlite:///~no-such-user/accounts.sqlite")
    with pytest.raises(InputError, match="unknown user"):
        configured_url()


@pytest.mark.skipif(os.name != "posix", reason="The example is a POSIX path.")
def test_the_form_that_is_advised_does_not_depend_on_the_working_folder(monkeypatch):
    monkeypatch.setenv(SETTING, "sqlite://")
    with pytest.raises(InputError) as refusal:
        configured_url()
    monkeypatch.setenv(SETTING, refusal.value.message.split()[-1].rstrip("."))
    assert configured_url().database == "/path/to/file"


def test_without_psycopg_the_server_says_what_to_install(monkeypatch):
    monkeypatch.setitem(sys.modules, "psycopg", None)
    monkeypatch.setenv(SETTING, "postgresql:///deckodds")
    result = CliRunner().invoke(app, ["serve", "--port", "0"])
    assert result.exit_code == 2
    assert 'pip install ".[postgres]"' in " ".join(result.stderr.split())


# Every later version must open these files. Add to them, and never change one.
FIGURES = {
    "Flush draw ♥": 1 - comb(38, 2) / comb(47, 2),
    "Cantrips": 1 - comb(52, 7) / comb(60, 7),
}


def opened(visitor):
    pages = {
        save["name"]: visitor.get(f"/saves/{save['id']}", follow_redirects=True).text
        for save in visitor.saves()
    }
    return {name: re.search(r'id="figure">(.*?)<', page)[1] for name, page in pages.items()}


def shown(*names):
    return {name: f"{FIGURES[name]:.1%}" for name in names}


def test_a_stored_database(site, monkeypatch):
    with directly() as connection:
        for statement in (STORED / "accounts-0001.sql").read_text("utf-8").split(";\n")[:-1]:
            connection.connection.cursor().execute(statement)
    monkeypatch.setattr(clock, "now", lambda: clock.read("2026-02-01T00:00Z"))
    assert site.visitor(cookies={SESSION: "a-stored-session"}).is_signed_in()
    visitor = site.visitor()
    visitor.enter("/signin", "ÉOWYN")
    assert opened(visitor) == shown(*FIGURES)


def test_a_stored_export(site):
    jace = site.visitor().sign_up()
    jace.upload((STORED / "export-1.json").read_bytes())
    assert opened(jace) == shown(*FIGURES)


def test_a_stored_browser_save_moves(site):
    jace = site.visitor().sign_up()
    [stored] = json.loads((STORED / "browser-1.json").read_text("utf-8")).values()
    jace.save(json.loads(stored))
    assert opened(jace) == shown("Cantrips")


def test_a_stored_link(server):
    page = server.get((STORED / "link-1.txt").read_text("utf-8").strip()).text
    assert f'id="figure">{FIGURES["Cantrips"]:.1%}<' in page
