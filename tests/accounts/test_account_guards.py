"""Forgery, cookies, redirects, caching, other people's saves, and text that is not text."""

from http.cookies import SimpleCookie

import httpx
import pytest
from account_site import (
    JSON,
    LINK,
    PASSWORD,
    SESSION,
    a_save,
    an_export,
    any_site,
    from_elsewhere,
    hidden_fields,
    said,
    server,
    site,
)
from starlette.requests import HTTPConnection

from deckodds.accounts import users
from deckodds.accounts.tokens import proof_of
from deckodds.model.errors import InputError
from deckodds.web.account.router import router
from deckodds.web.server.host import is_safe_for_passwords

POSTS = sorted(route.path for route in router.routes if "POST" in route.methods)
GETS = sorted(route.path for route in router.routes if "GET" in route.methods)
FOREIGN = [
    {"Origin": "http://other.example"},
    {"Origin": "null"},
    {"Sec-Fetch-Site": "cross-site"},
    {"Sec-Fetch-Site": "same-site"},
]


@pytest.mark.parametrize("path", POSTS)
def test_every_change_needs_its_token_and_this_site(any_site, path):
    jace, other, save = any_site.visitor().sign_up(), any_site.visitor().sign_up("Vraska"), a_save()
    jace.save(save)
    if path.endswith("/undo"):
        jace.submit(f"/saves/{save['id']}/delete")
    own, theirs = (
        hidden_fields(each.get(path))["token"] if path in ("/signin", "/signup") else each.token
        for each in (jace, other)
    )
    name = "Jace" if path == "/signin" else "Nissa"
    fields = a_save("New") | {"username": name, "password": PASSWORD, "current_password": PASSWORD}
    fields["new_password"] = "another long password"

    def send(token, headers=None):
        files = {"file": ("saves.json", an_export([a_save()]))}
        at = path.format(id=save["id"])
        return jace.post(at, data=fields | token, files=files, headers=headers).status_code

    before = any_site.contents()
    tokens = [{}, {"token": ""}, {"token": "é."}, {"token": own[:-1]}, {"token": theirs}]
    assert {send(token) for token in tokens} == {403}
    assert {send({"token": own}, headers) for headers in FOREIGN} == {403}
    assert any_site.contents() == before
    assert send({"token": own}, {"Origin": str(jace.base_url)}) in (200, 303)
    assert any_site.contents() != before


def test_a_token_made_from_no_cookie_is_no_token(any_site):
    form = {"token": proof_of(""), "username": "Jace", "password": PASSWORD}
    assert any_site.visitor().post("/signup", data=form).status_code == 403


def test_looking_changes_nothing_and_is_never_cached(any_site):
    jace, save = any_site.visitor().sign_up(), a_save()
    jace.save(save)
    before = any_site.contents()
    for visitor in (jace, any_site.visitor()):
        for path in GETS:
            assert visitor.get(path.format(id=save["id"])).headers["Cache-Control"] == "no-store"
    for path in POSTS:  # a form's address leads to its page
        assert jace.get(path.format(id=save["id"]), follow_redirects=True).status_code == 200
    assert any_site.contents() == before


def test_a_remembered_page_holds_nothing_of_a_user(any_site):
    pages = [each.get("/outs").text for each in (any_site.visitor().sign_up(), any_site.visitor())]
    assert ['href="/account' in page for page in pages] == [True, False]
    assert not any("Jace" in page or 'name="token"' in page for page in pages)


@pytest.mark.parametrize("is_secure", [False, True])
def test_the_cookies(any_site, is_secure):
    visitor = any_site.visitor(transport=None if is_secure else httpx.HTTPTransport(verify=False))
    del visitor.headers["X-Forwarded-For"]
    page = visitor.get("/signup")
    jar = SimpleCookie(page.headers["Set-Cookie"])
    form = hidden_fields(page) | {"username": "Jace", "password": PASSWORD}
    reply = visitor.post(
        "/signup", data=form, headers={"Cookie": jar.output([], "").split(";")[0].strip()}
    )
    for header in reply.headers.get_list("Set-Cookie"):
        jar.load(header)
    prefix = "__Host-" if is_secure else ""
    assert set(jar) == {f"{prefix}deckodds-{name}" for name in ("form", "session", "known")}
    assert {
        (each["httponly"], each["samesite"], bool(each["secure"]), each["path"], each["domain"])
        for each in jar.values()
    } == {(True, "lax", is_secure, "/", "")}
    assert jar[f"{prefix}deckodds-session"]["max-age"] == str(30 * 24 * 3600)


@pytest.mark.parametrize(
    "headers",
    [
        {"X-Forwarded-For": "192.0.2.1"},
        {"X-Forwarded-For": "192.0.2.1", "X-Forwarded-Proto": "http"},
        {"X-Real-IP": "192.0.2.1"},
        {"Host": "cards.example"},
        {"X-Forwarded-For": "192.0.2.1", "X-Forwarded-Proto": "https"},
    ],
    ids=["another machine", "by a proxy", "another proxy", "another name", "not the proxy's word"],
)
def test_no_password_is_taken_over_plain_http(any_site, headers):
    jace = any_site.visitor().sign_up()
    is_claim = "https" in headers.values()
    plain = any_site.visitor(
        transport=from_elsewhere() if is_claim else httpx.HTTPTransport(verify=False),
        cookies=dict.fromkeys(("deckodds-session", "deckodds-form"), jace.cookies[SESSION]),
    )
    plain.headers = headers
    before = any_site.contents()
    form = {"token": jace.token, "username": "Jace", "new_password": "another long password"}
    form |= {"password": PASSWORD, "current_password": PASSWORD}
    for path in ("/signin", "/signup", "/account/password", "/account/delete"):
        reply = plain.post(path, data=form)
        assert (reply.status_code, "over plain HTTP" in said(reply)) == (403, True)
    assert any_site.contents() == before
    for path in ("/signin", "/signup", "/account"):
        page = plain.get(path).text
        assert ('type="password"' in page, "ver plain HTTP" in page) == (False, True)
    assert plain.get(LINK).status_code == 200


def test_a_peer_on_the_network_is_not_taken_for_this_machine():
    def is_safe(peer):
        scope = {"type": "http", "scheme": "http", "headers": [(b"host", b"localhost:8000")]}
        return is_safe_for_passwords(HTTPConnection(scope | {"client": (peer, 1)}))

    assert [is_safe(peer) for peer in ("127.0.0.1", "::1", "192.0.2.1")] == [True, True, False]


def test_no_redirect_leaves_the_site(any_site):
    jace = any_site.visitor().sign_up()
    for wanted in (
        "//other.example",
        "https://other.example",
        "/\\other.example",
        "/\t/other.example",
        "other.example",
        "javascript:alert(1)",
        " //other.example",
        "/.//other.example",
        "/?a\r\nSet-Cookie: a=b",
        "/%2fother.example",
    ):
        assert jace.enter("/signin", next=wanted).headers["Location"] == "/saves"
        assert jace.save(a_save(link=wanted)).status_code == 422
    assert jace.enter("/signin", next="/?" + "a" * 8_000).headers["Location"] == "/saves"
    assert hidden_fields(jace.get("/signin", params={"next": LINK}))["next"] == LINK
    assert jace.enter("/signin", next=LINK).headers["Location"] == LINK


def test_nobody_reaches_anothers_save(site):
    jace, other, save = site.visitor().sign_up(), site.visitor().sign_up("Vraska"), a_save("Zzyzx")
    jace.save(save)
    at = f"/saves/{save['id']}"
    tries = [other.get(at), other.submit(f"{at}/rename", name="Mine"), other.submit(f"{at}/delete")]
    assert {(each.status_code, said(each)) for each in tries} == {
        (404, said(other.get(f"/saves/{'0' * 32}")))
    }
    assert "Zzyzx" not in other.get("/saves").text + other.get("/account/export").text
    assert site.visitor().get(at, headers=JSON).status_code == 401
    theirs = save | {"name": "Mine", "link": "/mana"}
    other.save(theirs)
    assert other.saves() == [theirs]
    other.submit(f"{at}/rename", name="Still mine")
    other.submit(f"{at}/delete")
    assert jace.saves() == [save]


def test_nul_and_surrogates_in_any_field(site):
    jace, save = site.visitor().sign_up(), a_save()
    jace.save(save)
    before, form_token = site.contents(), hidden_fields(jace.get("/signin"))["token"]
    forms = {
        "/signin": {"token": form_token, "username": "Jace", "password": "wrong", "next": "/"},
        "/signup": {"token": form_token, "username": "Jace", "password": PASSWORD},
        "/account/password": {"current_password": "wrong", "new_password": "short"},
        "/account/delete": {"password": "wrong"},
        "/saves": save,
    }
    for path, form in forms.items():
        for name in form:
            parts = {
                key: (None, str(value)) for key, value in ({"token": jace.token} | form).items()
            }
            parts[name] = None, b"long enough\0\xed\xa0\x80"
            assert jace.post(path, files=parts).status_code in (303, 403, 422), (path, name)
    for odd in ("%00", "%ED%A0%80"):
        assert jace.get(f"/saves/{odd}").status_code == 404
        assert jace.submit(f"/saves/{odd}/delete").status_code == 404
    assert not site.visitor(cookies={SESSION: '"\\000"'}).is_signed_in()
    for key in save:
        reply = jace.upload(an_export([save | {key: "a\0\ud800"}]))
        assert reply.status_code == (200 if key == "name" else 422)
    assert site.contents() == before
    jace.upload(an_export([a_save("a\0\ud800")]))
    jace.submit(f"/saves/{save['id']}/rename", name="b\0")
    assert {each["name"] for each in jace.saves()} == {"a\ufffd\ufffd", "b\ufffd"}
    users.sign_up(site.database, "Nissa", "long enough\0\ud800", "here")
    assert users.sign_in(site.database, "Nissa", "long enough\0\ud800", "here")
    for name, password in (("Nissa", "long enough\0\ud801"), ("Nissa\ud800", PASSWORD)):
        with pytest.raises(InputError, match="is wrong"):
            users.sign_in(site.database, name, password, "here")


def test_a_name_stays_text(any_site):
    jace, markup = any_site.visitor().sign_up(), '"><script>alert(1)</script>'
    jace.save(a_save(markup))
    for reply in (jace.get("/saves"), jace.enter("/signin", markup)):
        assert "&#34;&gt;&lt;script&gt;" in reply.text
        assert "<script>" not in reply.text


def test_a_form_that_cannot_be_read(any_site):
    jace = any_site.visitor().sign_up()
    headers = {"Content-Type": "multipart/form-data; boundary=a"}
    assert jace.post("/saves", content="nonsense", headers=headers).status_code == 400
    assert jace.submit("/saves", name="x" * 2_000_000).status_code == 400
    assert jace.post("/saves", json=a_save()).status_code == 403
