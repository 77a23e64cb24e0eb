"""Accounts on a slow network and a cut one, and a server that is busy."""

# ruff: noqa: F401, F811 - fixtures are imported, and named again as arguments

import json
from pathlib import Path

import pytest
from account_site import PASSWORD, a_save, an_export, any_site, server
from network import Slow, cut, mend
from playwright.sync_api import expect
from test_saves import (
    OUTS,
    enter,
    follow,
    made,
    names,
    put,
    save,
    signed_in,
    site,
    storage,
    try_to_save,
)
from visiting import fill, paste, press, shows, some, tick, unfold

from deckodds.web.server.errors import Busy

pytestmark = pytest.mark.account


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def submit(page, name):
    with page.expect_navigation():
        button(page, name).press("Enter")


def test_a_waiting_save_goes_only_to_its_owner(visit, any_site):
    page = visit(OUTS)
    jace, vraska = signed_in(page, any_site), any_site.visitor().sign_up("Vraska")
    page.reload()
    cut(page)
    save(page, "Zzyzx", "It waits in this browser")
    mend(page)
    page.route("**/account/session", lambda route: route.abort())
    follow(page, "Account")
    expect(page.locator("#left-behind")).to_contain_text("Signing out leaves it waiting")
    submit(page, "Sign out")
    expect(page.locator("#left-behind")).to_contain_text("1 save waits in this browser")
    page.unroute("**/account/session")
    with page.expect_response("**/account/session"):
        enter(page, "Sign in", "Vraska")
    expect(names(page, "browser")).to_have_text(["A save that waits for its account"])
    assert "Zzyzx" not in page.content()
    follow(page, "Account")
    submit(page, "Sign out")
    enter(page, "Sign in", "Jace")
    expect(names(page, "account")).to_have_text(["Zzyzx"])
    jace.enter("/signin")
    assert (len(jace.saves()), vraska.saves(), storage(page)) == (1, [], {})


def test_a_stored_waiting_save_is_kept_from_others(visit):
    stored = (Path(__file__).parents[2] / "stored/browser-1-waiting.json").read_text("utf-8")
    page = visit("/saves")
    put(page, json.loads(stored))
    page.reload()
    expect(names(page, "browser")).to_have_text(["A save that waits for its account"])


def press_twice(page, name):
    """The second click comes once the server has acted on the first, whose reply is then lost."""
    slow, box = Slow(page), button(page, name)
    box.scroll_into_view_if_needed()
    place = box.bounding_box()
    for clicks in (1, 2):
        page.mouse.click(place["x"] + 5, place["y"] + 5)
        slow.wait_for(clicks)
    with page.expect_navigation():
        slow.end()
    mend(page)


def test_two_clicks_on_a_slow_network_report_what_was_done(visit):
    page, new = visit("/signup"), "another long password"
    fill(page, {"User name": "Jace", "Password": PASSWORD})
    press_twice(page, "Sign up")
    follow(page, "Account")
    file = {"name": "a.json", "mimeType": "text/json", "buffer": an_export([a_save("A")])}
    page.locator("#file").set_input_files(file)
    press_twice(page, "Import")
    expect(page.locator("#done")).to_contain_text("Your account has the file's 1 save")
    fill(page, {"Current password": PASSWORD, "New password": new})
    press_twice(page, "Change password")
    expect(page.locator("#done")).to_contain_text("Your password is changed")
    follow(page, "Saved")
    page.locator("#in-account summary").click()
    press_twice(page, "Delete")
    expect(page.locator("#done")).to_have_text("Deleted “A”.")
    submit(page, "Undo")
    expect(names(page, "account")).to_have_text(["A"])
    follow(page, "Account")
    fill(page, {"Password": new})
    press_twice(page, "Delete account")
    expect(page.locator("#done")).to_contain_text("Your account is deleted")


def test_a_cancelled_slow_save_leaves_the_next_dialog_alone(visit, any_site):
    page = visit(OUTS)
    jace = signed_in(page, any_site)
    page.reload()
    slow = Slow(page, "**/saves")
    try_to_save(page, "First")
    slow.wait_for(1)
    button(page, "Cancel").click()
    page.locator("#save").click()
    page.locator("#save-name").fill("Second")
    slow.end()
    expect(page.locator("#save-done")).to_contain_text("“First” had already gone")
    page.locator("#save-now").click()
    expect(page.locator("#save-done")).to_contain_text("Saved to your account.")
    assert sorted(each["name"] for each in jace.saves()) == ["First", "Second"]


def exported(page, control):
    with page.expect_download() as download:
        control.click()
    return sorted(each["name"] for each in json.loads(download.value.path().read_bytes())["saves"])


def test_signing_in_through_account_moves_the_saves_and_exports_them(visit, any_site):
    any_site.visitor().sign_up()
    page = visit("/account")
    put(page, made("A", "B"))
    page.route("**/saves", lambda route: route.abort())
    enter(page, "Sign in", "Jace")
    expect(page.locator("#left-behind")).to_contain_text("cannot be reached")
    assert exported(page, button(page, "Export these")) == ["A", "B"]
    page.unroute("**/saves")
    assert exported(page, page.get_by_role("link", name="Export all saves")) == ["A", "B"]
    assert storage(page) == {}


def test_deleting_a_save_in_the_browser_can_be_undone(visit):
    page, two = visit("/saves"), made("A", "B")
    put(page, two)
    page.reload()
    row = page.get_by_role("listitem").filter(has_text="Rename or delete: A")
    row.locator("summary").click()
    row.get_by_role("button", name="Delete").dblclick()
    expect(names(page, "browser")).to_have_text(["B"])
    button(page, "Undo").click()
    assert storage(page) == two


def test_a_reload_or_back_shows_no_stale_message(visit, any_site):
    any_site.visitor().sign_up()
    page = visit(OUTS)
    fill(page, {"Outs": 4})
    follow(page, "Sign in")  # before the answer has come
    page.wait_for_url("**/signin?*")
    enter(page, "Sign in", "Nobody")
    expect(page.locator("#mistake")).to_be_visible()
    page.reload()
    expect(page.locator("#mistake")).to_have_count(0)
    enter(page, "Sign in", "Jace")
    shows(page, some(4, 47, 2))
    follow(page, "Account")
    submit(page, "Sign out")
    expect(page.locator("#done")).to_have_text("You are signed out.")
    follow(page, "Saved")
    page.go_back()
    expect(page.locator("h1")).to_have_text("Sign in")
    expect(page.locator("#done")).to_have_count(0)


def test_over_plain_http_the_page_says_why_there_is_no_sign_in(visit):
    page = visit(OUTS, extra_http_headers={"X-Forwarded-For": "192.0.2.1"})
    save(page, "Here")
    follow(page, "Sign in")
    expect(page.get_by_role("alert")).to_contain_text("over plain HTTP")
    expect(page.locator("input[type=password]")).to_have_count(0)
    follow(page, "Back to your calculation")
    shows(page, some(9, 47, 2))


def test_try_again_repeats_a_button_that_a_busy_server_refused(visit, monkeypatch):
    async def busy(*_, **__):
        raise Busy("The server is busy.")

    page = visit("/?v=1&rows=1&name1=Opt")
    paste(page, "4 Opt\n4 Ponder\n52 Island")
    unfold(page, "group and mark")
    tick(page, "Ponder")
    fill(page, {"Group for the ticked cards": "dig"})
    with monkeypatch.context() as patch:
        patch.setattr("deckodds.web.pages.routes.ask", busy)
        press(page, "Add to group")
    press(page, "Try again")
    fill(page, {"Card, #tag or type, condition 1": "#dig, Opt"})
    shows(page, some(8, 60, 7))
