"""Saves in the browser, and their move to an account."""

# ruff: noqa: F401, F811 - fixtures are imported, and named again as arguments

import json
import random
from pathlib import Path

import pytest
from account_site import PASSWORD, SESSION, a_save, an_export, any_site, server
from playwright.sync_api import expect
from test_access import SCREENS, check
from visiting import field, fill, press, shows, some

STORED = json.loads((Path(__file__).parents[2] / "stored/browser-1.json").read_text("utf-8"))
OUTS = "/outs?v=1&outs=9&drawn=2&seen=5"


@pytest.fixture
def site(any_site):
    """In place of the usual one: an empty database for each test, and no simulator to wait for."""
    return str(any_site.address)


def storage(page):
    return page.evaluate("({...localStorage})")


def put(page, entries):
    page.evaluate("(entries) => { Object.assign(localStorage, entries) }", entries)


def made(*names):
    return {f"deckodds.save.{save['id']}": json.dumps(save) for save in map(a_save, names)}


def try_to_save(page, name):
    page.locator("#save").press("Enter")  # a click waits for the page to be drawn, twice
    page.locator("#save-name").fill(name)
    page.keyboard.press("Enter")


def save(page, name, words="Saved in this browser."):
    try_to_save(page, name)
    page.wait_for_function("() => !document.querySelector('dialog').open")
    expect(page.locator("#save-done")).to_contain_text(words)


def enter(page, button, name):
    fill(page, {"User name": name, "Password": PASSWORD})
    with page.expect_navigation():
        page.get_by_role("button", name=button).press("Enter")


def signed_in(page, site):
    """Without the pages of signing up. Returns another client of the same account."""
    jace = site.visitor().sign_up()
    page.context.add_cookies(
        [{"name": "deckodds-session", "value": jace.cookies[SESSION], "url": str(site.address)}]
    )
    return jace


def names(page, where):
    return page.locator(f"#in-{where} .name")


def lose_the_reply(route):
    if route.request.method != "POST":
        return route.continue_()
    assert route.fetch().ok
    return route.abort()


def rename(page, name):
    row = page.locator("#in-browser").get_by_role("listitem").first
    row.locator("summary").click()
    row.get_by_label("Name").fill(name)
    page.keyboard.press("Enter")


def follow(page, words):
    with page.expect_navigation():
        page.get_by_role("link", name=words, exact=True).press("Enter")


@pytest.mark.account
def test_ten_saves_then_an_account_then_a_second_browser(visit):
    page, sent = visit(OUTS), []
    page.on("request", lambda asked: sent.append(f"{asked.url} {asked.post_data_buffer}"))
    for outs in range(1, 11):
        fill(page, {"Outs": outs})  # saved before its answer has come
        save(page, f"Zzyzx {outs}")
    before = storage(page)
    try_to_save(page, "Zzyzx 11")
    expect(page.locator("#save-mistake")).to_contain_text("already has 10 saves")
    assert (len(before), storage(page), page.context.cookies()) == (10, before, [])
    follow(page, "Create an account")
    assert [each for each in sent if "Zzyzx" in each] == []
    enter(page, "Sign up", "Jace")
    expect(page.locator("#save-done")).to_contain_text("account. To add this calculation, press")
    assert storage(page) == {}
    save(page, "Zzyzx 11", "Saved to your account.")

    other = visit("/signin")
    enter(other, "Sign in", "Jace")
    expect(names(other, "account")).to_have_text([f"Zzyzx {n}" for n in range(11, 0, -1)])
    links = [each.get_attribute("href") for each in names(other, "account").all()]
    for outs in range(1, 11):
        other.goto(links[-outs])
        shows(other, some(outs, 47, 2))


def test_at_ten_one_can_be_replaced_renamed_or_deleted(visit):
    page, markup = visit(OUTS), "<img src=x onerror=alert(1)>"
    put(page, made(*"ABCDEFGHIJ"))
    try_to_save(page, "K")
    field(page, "Replace").select_option(label="C")
    page.locator("#save-now").click()
    follow(page, "See your saves")
    assert sorted(names(page, "browser").all_inner_texts()) == list("ABDEFGHIJK")
    rename(page, markup)
    page.reload()
    expect(names(page, "browser").first).to_have_text(markup)
    row = page.get_by_role("listitem").first
    row.locator("summary").click()
    row.get_by_role("button", name="Delete").click()
    assert sorted(json.loads(each)["name"] for each in storage(page).values()) == list("ABDEFGHIJ")


@pytest.mark.account
def test_a_pasted_deck_too_large_for_a_link(visit, any_site):
    chance, page = random.Random(1), visit("/outs?v=1&cards=Opt&drawn=1&game=yugioh")
    cards = ("".join(chance.choices("abcdefghijklmnopqrstuvwxyz", k=60)) for _ in range(200))
    page.locator("#deck-source summary").press("Enter")
    page.locator("#list").fill("50 Opt\n" + "".join(f"1 {card}\n" for card in cards))
    press(page, "Read this list")
    fill(page, {"Cards that would help": "Opt"})
    expect(page.locator("#too-long")).to_be_visible()
    save(page, "Cube")
    for where in ("browser", "account"):
        if where == "account":
            signed_in(page, any_site)
        page.goto("/saves")
        expect(names(page, where)).to_have_text(["Cube"])
        follow(page, "Cube")
        shows(page, 50 / 250)


def test_save_reads_a_pasted_list_first(visit):
    page = visit("/?v=1&rows=1&name1=Opt&copies1=4")
    page.locator("#deck-source summary").press("Enter")
    page.locator("#list").fill("9 Opt\n51 Island")
    save(page, "Nine")
    page.goto("/saves")
    follow(page, "Nine")
    shows(page, some(9, 60, 7))


def test_damaged_storage_spoils_nothing_else(visit):
    page = visit(OUTS)
    [(key, text)] = made("Elsewhere").items()
    unread = {
        "deckodds.save.a": "{cut",
        "deckodds.save.b": "null",
        "deckodds.save.c": '{"version": 2}',
        key: text.replace(OUTS, "//other.example"),
    }
    put(page, unread | STORED)
    save(page, "New")
    page.goto("/saves")
    expect(page.get_by_text("A damaged save", exact=True)).to_have_count(3)
    expect(page.get_by_text("A save from a newer deckodds", exact=True)).to_have_count(1)
    assert unread.items() <= storage(page).items()
    follow(page, "Cantrips")
    shows(page, some(8, 60, 7))


def test_blocked_storage(visit):
    block = "Object.defineProperty(window, 'localStorage', {get() { throw new DOMException('') }})"
    page = visit(OUTS, script=block)
    try_to_save(page, "A")
    expect(page.get_by_role("alert")).to_contain_text("blocks storage")
    expect(page.get_by_role("link", name="Create an account")).to_be_visible()
    page.goto("/saves")
    expect(page.get_by_role("alert")).to_contain_text("blocks storage")


def test_full_storage_does_not_cost_the_save_to_be_replaced(visit):
    page, ten = visit(OUTS), made(*"ABCDEFGHIJ")
    put(page, ten)
    page.evaluate("""() => { for (let size = 1 << 22; size; size >>= 1) {
        try { localStorage.other = (localStorage.other ?? "") + "x".repeat(size) } catch {} } }""")
    try_to_save(page, "K")
    field(page, "Replace").select_option(label="C")
    page.locator("#save-now").click()
    expect(page.get_by_role("alert")).to_contain_text("storage is full")
    assert set(page.evaluate("Object.keys(localStorage)")) == {*ten, "other"}


@pytest.mark.account
def test_a_lost_reply_and_two_tabs_move_each_save_once(visit, any_site):
    page, three = visit("/saves"), made("Same", "Same", "Other")
    put(page, three)
    page.route("**/saves", lose_the_reply)
    signed_in(page, any_site)
    page.reload()
    expect(page.get_by_role("alert")).to_contain_text("stay here for now")
    assert storage(page) == three
    # This tab has read all three, and waits for its session while another moves them.
    held = []
    page.unroute("**/saves")
    page.route("**/account/session", lambda route: held.append(route))
    with page.expect_request("**/account/session"):
        page.reload()
    other = page.context.new_page()
    other.goto("/saves")
    expect(other.locator("#done")).to_contain_text("now in your account")
    held[0].continue_()
    expect(page.locator("#done")).to_contain_text("now in your account")
    assert storage(page) == {}
    assert sorted(names(page, "account").all_inner_texts()) == ["Other", "Same", "Same"]


@pytest.mark.account
@pytest.mark.parametrize("reply", ["lost", "late"])
def test_a_save_renamed_before_the_reply_has_come_keeps_its_new_name(visit, any_site, reply):
    page, held = visit("/saves"), []
    put(page, made("Old"))
    page.route("**/saves", lose_the_reply)
    jace = signed_in(page, any_site)
    page.reload()
    expect(page.get_by_role("alert")).to_contain_text("stay here for now")
    assert [each["name"] for each in jace.saves()] == ["Old"]
    page.unroute("**/saves")
    if reply == "lost":
        rename(page, "New")
        page.reload()
    else:
        page.route("**/account/session", lambda route: held.append(route))
        page.reload()
        rename(page, "New")
        held[0].continue_()
    expect(page.locator("#done")).to_contain_text("now in your account")
    assert ([each["name"] for each in jace.saves()], storage(page)) == (["New"], {})


@pytest.mark.account
def test_a_second_try_in_the_dialog_may_have_another_name(visit, any_site):
    page = visit(OUTS)
    jace = signed_in(page, any_site)
    page.reload()
    put(page, made(*"ABCDEFGHIJ"))
    page.route("**/saves", lose_the_reply)
    try_to_save(page, "Old")
    expect(page.locator("#save-mistake")).to_contain_text("already has 10 saves")
    field(page, "Replace").select_option(label="C")
    page.locator("#save-name").fill("New")
    page.locator("#save-now").click()
    page.unroute("**/saves")
    follow(page, "See your saves")
    expect(page.locator("#done")).to_contain_text("now in your account")
    assert sorted(each["name"] for each in jace.saves()) == [*"ABDEFGHIJ", "New"]


@pytest.mark.account
def test_a_move_into_a_nearly_full_account_loses_nothing(visit, any_site):
    page = visit("/saves")
    jace = signed_in(page, any_site)
    file = an_export([a_save(str(number)) for number in range(999)])
    page.goto("/account")
    page.locator("#file").set_input_files(
        {"name": "a.json", "mimeType": "text/json", "buffer": file}
    )
    page.get_by_role("button", name="Import", exact=True).click()
    expect(page.locator("#done")).to_have_text("Imported 999 saves.")
    put(page, made("A", "B", "C"))
    page.goto("/saves")
    expect(page.locator("#shelf-mistake")).to_contain_text("An account holds 1,000 saves")
    kept = jace.saves()
    left = names(page, "browser").all_text_contents()
    assert (len(kept), len(left)) == (1000, 2)
    assert {"A", "B", "C"} <= {*left, *(each["name"] for each in kept)}


@pytest.mark.account
def test_when_the_account_is_out_of_reach_the_browser_keeps_the_save(visit, any_site):
    page = visit(OUTS)
    signed_in(page, any_site)
    page.reload()
    page.route("**/account/session", lambda route: route.abort())
    save(page, "Later", "will move later")
    page.unroute("**/account/session")
    page.goto("/saves")
    expect(names(page, "account")).to_have_text(["Later"])


@pytest.mark.account
def test_an_account_without_scripts(visit):
    page = visit(OUTS, java_script_enabled=False)
    fill(page, {"Outs": 4})
    press(page, "Save")
    follow(page, "Create an account")
    enter(page, "Sign up", "Jace")
    press(page, "Save")
    fill(page, {"Name": "Gutshot"})
    press(page, "Save")
    page.locator("#in-account summary").click()
    fill(page, {"Name": "Inside draw"})
    press(page, "Rename")
    follow(page, "Inside draw")
    shows(page, some(4, 47, 2))


@pytest.mark.account
def test_the_pages_fit_and_axe_finds_nothing(visit, any_site):
    def check_each_screen():
        for width, scheme in SCREENS:
            page.set_viewport_size({"width": width, "height": 640})
            page.emulate_media(color_scheme=scheme)
            check(page)

    page = visit(OUTS)
    put(page, made("x" * 100, *"BCDEFGHIJ") | {"deckodds.save.a": "{cut"})
    try_to_save(page, "K")
    check_each_screen()
    page.goto("/signin")
    enter(page, "Sign in", "nobody")
    check_each_screen()
    signed_in(page, any_site)
    page.goto("/saves")
    expect(page.locator("#done")).to_contain_text("now in your account")
    check_each_screen()
    page.goto("/account")
    check_each_screen()
