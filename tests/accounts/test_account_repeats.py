"""Forms that a double click sends twice, messages that are said once, and the way back."""

import html
import re
from functools import partial

import pytest
from account_site import (
    LINK,
    PASSWORD,
    SESSION,
    a_save,
    an_export,
    any_site,
    hidden_fields,
    said,
    server,
    site,
    together,
)

NEW = "another long password"
FORMS = {
    "/account/password": "Your password is changed",
    "/account/delete": "Your account is deleted",
    "/account/import": "Your account has the file's 1 save.",
    "/saves/{id}/delete": "Deleted “Flush draw”.",
    "/signout": "You are signed out.",
    "/signout-everywhere": "here and in every other browser",
}


@pytest.mark.parametrize("first_reply", ["dropped", "heard"])
@pytest.mark.parametrize("path", FORMS)
def test_a_form_sent_twice_has_worked(site, path, first_reply):
    jace, save = site.visitor().sign_up(), a_save()
    jace.save(save)
    form = hidden_fields(jace.get("/account")) | {"new_password": NEW}
    form |= {"password": PASSWORD, "current_password": PASSWORD}
    sent = {"data": form, "files": {"file": ("a.json", an_export([a_save("Other")]))}}
    first = jace if first_reply == "heard" else site.visitor(cookies=dict(jace.cookies))
    first.post(path.format(id=save["id"]), **sent)
    page = jace.post(path.format(id=save["id"]), **sent, follow_redirects=True)
    assert (page.status_code, FORMS[path] in said(page)) == (200, True)
    assert jace.is_signed_in() == (path != "/account/delete" and "signout" not in path)
    assert 'id="done"' not in jace.get(page.url).text


def test_a_form_from_an_ended_session_claims_nothing(site):
    jace, phone = site.visitor().sign_up(), site.visitor()
    phone.enter("/signin")
    form = hidden_fields(jace.get("/account")) | {"new_password": NEW}
    form |= {"password": PASSWORD, "current_password": PASSWORD}
    ended = dict(jace.cookies)
    jace.submit("/signout")
    before = site.contents()
    for path in ("/account/password", "/account/delete", "/signout-everywhere"):
        page = site.visitor(cookies=ended).post(path, data=form, follow_redirects=True)
        assert "no longer signed in" in said(page)
    site.visitor().post("/account/password", data=form | {"new_password": PASSWORD})
    assert site.contents() == before


def test_a_sign_up_sent_twice_makes_one_account(site):
    jace = site.visitor()
    form = hidden_fields(jace.get("/signup")) | {"username": "Jace", "password": PASSWORD}
    clicks = [site.visitor(cookies=dict(jace.cookies)) for _ in range(2)]
    together(*[partial(each.post, "/signup", data=form) for each in clicks])
    assert [each.is_signed_in() for each in clicks] == [True, True]
    assert "is taken" in said(jace.post("/signup", data=form | {"password": NEW}))
    assert len(site.rows("SELECT * FROM users")) == 1


def link_to(words, page):
    return html.unescape(re.search(f'href="([^"]*)"[^>]*>{words}<', page.text)[1])


def test_signing_in_returns_to_the_page_that_was_open(any_site):
    jace = any_site.visitor().sign_up()
    jace.submit("/signout")
    saved = link_to("Saved", jace.get(LINK))
    for page in (LINK, saved):
        form = hidden_fields(jace.get(link_to("Sign in", jace.get(page))))
        reply = jace.post("/signin", data=form | {"username": "Jace", "password": PASSWORD})
        assert reply.headers["Location"] == page
        account = jace.get(link_to("Account", jace.get(page)))
        assert link_to("Back to your calculation", account) == LINK
        jace.post("/signout", data=hidden_fields(account))


def test_no_address_is_a_dead_end(any_site):
    stranger = any_site.visitor()
    for path in ("/account/export", "/account/session", "/account/password", "/signout"):
        assert hidden_fields(stranger.get(path, follow_redirects=True))["next"] == "/account"
    assert 'id="done"' not in stranger.get("/saves?done=deleted").text


def test_the_way_back_never_leaves_the_site(any_site):
    assert "other.example" not in any_site.visitor().get("/saves?from=//other.example").text
