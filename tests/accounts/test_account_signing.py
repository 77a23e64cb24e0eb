"""Signing up, in and out; passwords, sessions and the throttle."""

import hashlib
import re
import threading
from collections import Counter
from dataclasses import replace
from functools import partial
from pathlib import Path

import pytest
from account_site import (
    LINK,
    PASSWORD,
    SESSION,
    a_save,
    any_site,
    from_elsewhere,
    hidden_fields,
    said,
    server,
    site,
    together,
    wait,
)
from api_site import eventually

from deckodds.accounts import administration, names, passwords, sessions, throttle, users
from deckodds.accounts.database import Database
from deckodds.model.errors import DeckoddsError, InputError
from deckodds.web.server.host import HOSTED, NO_SIGNUP

NEW = "another long password"


def test_signing_up_out_and_in(site):
    jace = site.visitor().sign_up()
    first = jace.cookies[SESSION]
    assert "Signed in as Jace" in jace.get("/account").text
    assert jace.submit("/signout").status_code == 303
    assert SESSION not in jace.cookies
    assert not site.visitor(cookies={SESSION: first}).is_signed_in()
    assert jace.get("/account").headers["Location"] == "/signin?next=%2Faccount"
    assert jace.enter("/signin", " JACE ").headers["Location"] == "/saves"
    assert jace.is_signed_in()


def test_the_real_hash_is_argon2id_at_the_rfcs_strength():
    users.sign_up(database := Database(), "Jace", "cafe\u0301 au lait", "here")
    stored = users.named(database, "Jace").password_hash
    assert stored.startswith("$argon2id$v=19$m=65536,t=3,p=4$")
    assert passwords.matches("caf\u00e9 au lait", stored)
    assert not passwords.matches("cafe au lait", stored)


def test_only_hashes_are_stored(site):
    token = site.visitor().sign_up().cookies[SESSION]
    site.visitor("192.0.2.77").enter("/signin", "mistyped password")
    assert len(token) >= 43
    assert site.rows("SELECT token_hash FROM sessions") == [
        (hashlib.sha256(token.encode()).hexdigest(),)
    ]
    stored = str(site.contents() + site.rows("SELECT * FROM attempts"))
    assert not re.search(f"{token}|{PASSWORD}|mistyped|192.0.2.77", stored)


def test_a_password_is_neither_short_nor_endless_nor_the_name(any_site):
    visitor = any_site.visitor()
    for password in ("123456789", "ab" * 128 + "c", "a" * 12, "JACE BELEREN", "\u0301" * 200_000):
        reply = visitor.enter("/signup", "Jace Beleren", password)
        assert reply.status_code == 422
        assert 'value="Jace Beleren"' in reply.text
        assert password not in reply.text
    assert visitor.enter("/signup", "Jace", "0123456789").status_code == 303
    assert visitor.enter("/signup", "Vraska", "ab" * 128).status_code == 303
    assert visitor.enter("/signin", "Vraska", "ab" * 127 + "ac").status_code == 422


def test_names_that_differ_by_case_or_form_are_one(site):
    site.visitor().sign_up("Éowyn Straße")
    for same in ("éowyn strasse", "E\u0301OWYN  STRASSE", "É\uff4fwyn\u00a0Straße"):
        visitor = site.visitor()
        assert "is taken" in said(visitor.enter("/signup", same))
        assert visitor.enter("/signin", same).status_code == 303
    site.visitor().sign_up("Eowyn Strasse")


@pytest.mark.parametrize(
    "name", ["", " ", "-x", "a" * 65, "a\0", "a\ud800", "<b>", "a\u200b", "a\u3164", "a\u202eb"]
)
def test_a_name_that_cannot_be(name):
    with pytest.raises(InputError, match="Choose a user name"):
        names.checked(name)


@pytest.mark.parametrize("name", ["遊戯", "देवी", "O'Neil", "jace@example.org", "a" * 64])
def test_a_name_that_can(name):
    assert names.checked(name) == name


def test_two_sign_ups_of_one_name(site):
    site.database.prepare()
    tries = [
        partial(users.sign_up, Database(), name, PASSWORD, name) for name in ("Jace", "JACE") * 3
    ]
    outcomes = Counter(type(each) for each in together(*tries))
    assert outcomes == {users.Welcome: 1, InputError: 5}


def test_a_failure_does_not_tell_whether_the_name_exists(site, monkeypatch):
    site.visitor().sign_up()
    hashes, real = [], passwords._bytes
    monkeypatch.setattr(passwords, "_bytes", lambda typed: hashes.append(typed) or real(typed))
    seen = {}
    for name in ("Jace", "Nobody"):
        visitor = site.visitor()
        form = hidden_fields(visitor.get("/signin")) | {"username": name, "password": "wrong"}
        replies = [visitor.post("/signin", data=form) for _ in range(11)]
        seen[name] = [
            (each.status_code, re.sub('value=".*?"', "", each.text), sorted(each.headers))
            for each in replies
        ]
    assert seen["Jace"] == seen["Nobody"]
    assert [status for status, _, _ in seen["Jace"]] == [422] * 10 + [429]
    assert len(hashes) == 20


def test_the_token_changes_at_sign_in(site):
    jace = site.visitor().sign_up()
    before = jace.cookies[SESSION]
    jace.enter("/signin")
    assert jace.cookies[SESSION] != before
    assert not site.visitor(cookies={SESSION: before}).is_signed_in()
    assert jace.is_signed_in()


def test_a_session_expires(site, wait):
    jace = site.visitor().sign_up()
    wait(30 * 24 * 60 - 5)
    assert jace.is_signed_in()
    wait(5)
    assert not jace.is_signed_in()
    jace.enter("/signin")
    assert len(site.rows("SELECT * FROM sessions")) == 1


def test_past_the_most_sessions_the_oldest_ends(site, wait, monkeypatch):
    monkeypatch.setattr(sessions, "_MOST", 2)
    browsers = [site.visitor().sign_up(), site.visitor(), site.visitor()]
    for each in browsers[1:]:
        wait(1)
        each.enter("/signin")
    assert [each.is_signed_in() for each in browsers] == [False, True, True]


def test_an_endless_password_is_never_hashed(any_site):
    known = passwords.hashed(endless := "ab" * 1000)
    assert not passwords.matches(endless, known)


def test_changing_the_password_ends_every_session(site):
    jace, phone = site.visitor().sign_up(), site.visitor()
    phone.enter("/signin")
    stolen = site.visitor(cookies={SESSION: jace.cookies[SESSION]})
    for current, new in (("wrong", NEW), (PASSWORD, "short")):
        reply = jace.submit("/account/password", current_password=current, new_password=new)
        assert reply.status_code == 422
    assert phone.is_signed_in()
    jace.submit("/account/password", current_password=PASSWORD, new_password=NEW)
    assert [each.is_signed_in() for each in (jace, phone, stolen)] == [True, False, False]
    assert phone.enter("/signin").status_code == 422
    assert phone.enter("/signin", password=NEW).status_code == 303


def test_a_sign_in_that_a_password_change_overtakes(site, monkeypatch):
    site.visitor().sign_up()
    real = passwords.matches

    def overtaken(*given):
        administration.reset_password(site.database, users.named(site.database, "Jace"))
        return real(*given)

    monkeypatch.setattr(passwords, "matches", overtaken)
    assert site.visitor().enter("/signin").status_code == 422
    assert site.rows("SELECT * FROM sessions") == []


def test_signing_out_everywhere(site):
    jace, phone, other = site.visitor().sign_up(), site.visitor(), site.visitor().sign_up("Vraska")
    phone.enter("/signin")
    jace.submit("/signout-everywhere")
    assert [each.is_signed_in() for each in (jace, phone, other)] == [False, False, True]


def test_deleting_an_account_deletes_all_of_it_and_nothing_else(site):
    site.visitor().sign_up("Vraska").save(a_save())
    before = site.contents()
    jace, gone = site.visitor().sign_up(), a_save()
    for save in (a_save("Zzyzx"), gone):
        jace.save(save)
    jace.submit(f"/saves/{gone['id']}/delete")
    assert jace.submit("/account/delete", password="wrong").status_code == 422
    assert jace.submit("/account/delete", password=PASSWORD).status_code == 303
    assert site.contents() == before
    assert set(jace.cookies) == {"__Host-deckodds-form", "__Host-deckodds-news"}
    if site.database.place.endswith(".sqlite"):
        assert b"Zzyzx" not in Path(site.database.place).read_bytes()
    assert jace.sign_up().saves() == []


def test_sign_up_can_be_closed(any_site, monkeypatch):
    jace = any_site.visitor().sign_up()
    form = hidden_fields(jace.get("/signup")) | {"username": "Vraska", "password": PASSWORD}
    monkeypatch.setenv(NO_SIGNUP, "1")
    for reply in (jace.get("/signup"), jace.post("/signup", data=form)):
        assert reply.status_code == 403
        assert "closed to new accounts" in said(reply)
    assert jace.enter("/signin").status_code == 303
    assert not any(
        "/signup" in any_site.visitor().get(at).text for at in ("/", "/saves", "/signin")
    )


def guess(address, name="Jace", password="wrong"):
    """As another worker would take it."""
    try:
        return type(users.sign_in(Database(), name, password, address)).__name__
    except DeckoddsError as error:
        return type(error).__name__


def test_guesses_sent_together_to_several_workers_are_all_counted(site, wait):
    site.visitor().sign_up()
    outcomes = together(*[partial(guess, "192.0.2.99")] * 16)
    assert Counter(outcomes) == {"InputError": 10, "ThrottledError": 6}
    guesser = site.visitor("192.0.2.99")
    wait(14)
    reply = guesser.enter("/signin")
    assert (reply.status_code, said(reply)) == (
        429,
        "There have been too many tries. Wait 1 minute.",
    )
    assert 0 < int(reply.headers["Retry-After"]) <= 60
    assert site.visitor().enter("/signin").status_code == 303
    wait(1)
    assert guesser.enter("/signin").status_code == 303


@pytest.fixture
def low_limits(monkeypatch):
    for limit, tries in {"NAME_FROM_ADDRESS": 2, "ADDRESS": 3, "NAME": 4, "SIGN_UP": 2}.items():
        monkeypatch.setattr(throttle, limit, replace(getattr(throttle, limit), tries=tries))


def test_one_address_cannot_try_many_names_but_right_passwords_are_free(site, low_limits):
    site.visitor().sign_up()
    assert {guess("a", password=PASSWORD) for _ in range(5)} == {"Welcome"}
    assert [guess("a", name) for name in "wxyz"] == ["InputError"] * 3 + ["ThrottledError"]


def test_strangers_cannot_lock_a_user_out(site, low_limits, wait):
    jace = site.visitor("192.0.2.99").sign_up()
    jace.submit("/signout")
    for _ in range(4):
        guess("192.0.2.99")
    assert site.visitor().enter("/signin").status_code == 303
    assert [guess(address) for address in "abc"] == ["InputError"] * 2 + ["ThrottledError"]
    assert site.visitor().enter("/signin").status_code == 429
    assert jace.enter("/signin").status_code == 303
    known = site.visitor().sign_up("Vraska").cookies["__Host-deckodds-known"]
    assert (
        site.visitor(cookies={"__Host-deckodds-known": known}).enter("/signin").status_code == 429
    )
    wait(15)
    assert site.visitor().enter("/signin").status_code == 303


def test_a_reset_password_works_at_once(site, low_limits):
    site.visitor().sign_up()
    assert [guess(address) for address in "aabbc"][-1] == "ThrottledError"
    password = administration.reset_password(site.database, users.named(site.database, "Jace"))
    assert guess("a", password=password) == "Welcome"


def test_a_known_browser_and_a_session_are_throttled_too(site):
    jace = site.visitor().sign_up()
    form = hidden_fields(jace.get("/signin")) | {"username": "Jace", "password": "wrong"}
    for attempt in (
        lambda: jace.post("/signin", data=form),
        lambda: jace.submit("/account/delete", password="wrong"),
    ):
        assert [attempt().status_code for _ in range(11)] == [422] * 10 + [429]


def test_changing_the_password_is_throttled_only_when_it_fails(any_site, monkeypatch):
    monkeypatch.setattr(throttle, "SIGNED_IN", replace(throttle.SIGNED_IN, tries=1))
    jace = any_site.visitor().sign_up()

    def change(current):
        form = hidden_fields(jace.get("/account")) | {"current_password": current}
        return jace.post("/account/password", data=form | {"new_password": NEW}).status_code

    assert [change(each) for each in (PASSWORD, NEW, "wrong", NEW)] == [303, 303, 422, 429]


def test_old_tries_are_not_kept(site, wait):
    guess("a", "x")
    wait(15)
    guess("b", "y")
    assert len(site.rows("SELECT * FROM attempts")) == 3


def test_sign_up_is_throttled(site, low_limits, wait):
    visitor = site.visitor()
    assert [visitor.enter("/signup", name).status_code for name in "aab"] == [303, 422, 429]
    site.visitor().sign_up("c")
    wait(60)
    visitor.sign_up("b")


@pytest.mark.parametrize("how", ["not hosted", "not the proxy", "before the proxy's own"])
def test_a_forwarded_address_is_believed_only_from_a_proxy(any_site, low_limits, monkeypatch, how):
    def visitor(claimed):
        if how == "not the proxy":
            return any_site.visitor(claimed, transport=from_elsewhere())
        return any_site.visitor(claimed if how == "not hosted" else f"{claimed}, 192.0.2.99")

    if how == "not the proxy":  # nor is it believed about HTTPS
        monkeypatch.setattr("deckodds.web.account.router.is_safe_for_passwords", lambda _: True)
    if how == "not hosted":
        monkeypatch.delenv(HOSTED)
    browsers = [visitor(f"192.0.2.{n}") for n in range(3)]
    forms = [hidden_fields(each.get("/signin")) | {"username": "Jace"} for each in browsers]
    statuses = [
        each.post("/signin", data=form).status_code
        for each, form in zip(browsers, forms, strict=True)
    ]
    assert statuses == [422, 422, 429]


def test_a_burst_hashes_two_at_a_time_and_holds_nothing_else_up(any_site, monkeypatch):
    jace, release, hashing = any_site.visitor().sign_up(), threading.Event(), []
    monkeypatch.setattr(passwords, "hashed", lambda _: (hashing.append(1), release.wait(180)))
    any_site.clerk.seconds = 600
    guesses = [partial(any_site.visitor().enter, "/signin", f"n{n}") for n in range(8)]

    def meanwhile():
        try:
            eventually(lambda: any_site.clerk.heavy.waiting == 6 and len(hashing) == 2)
            return jace.get(LINK).status_code, jace.save(a_save()).status_code, len(hashing)
        finally:
            release.set()

    seen, *replies = together(meanwhile, *guesses)
    assert seen == (200, 200, 2)
    assert {reply.status_code for reply in replies} == {422}
