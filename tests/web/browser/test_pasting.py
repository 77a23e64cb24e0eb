"""A list that is pasted, but that “Read this list” was never pressed for."""

import pytest
from playwright.sync_api import expect
from visiting import field, fill, paste, press, settle, shows, some, tick, unfold

OPT = "/?v=1&rows=1&name1=Opt&copies1=4"
NINE = "9 Opt\n51 Island"
CLIPBOARD = ["clipboard-read", "clipboard-write"]


def only_paste(page, decklist):
    page.locator("#deck-source summary").click()
    fill(page, {"Paste a list": decklist})


def copy_link(page):
    page.get_by_role("link", name="Copy link").click()
    settle(page)


def copied(page):
    return page.evaluate("navigator.clipboard.readText()")


def test_typing_and_back_leave_it_in_its_box_which_says_so(visit):
    page = visit(OPT)
    only_paste(page, NINE)
    fill(page, {"Copies, condition 1": 3})
    shows(page, some(3, 60, 7))
    page.go_back()
    shows(page, some(4, 60, 7))
    expect(field(page, "Paste a list")).to_have_value(NINE)
    expect(page.get_by_text("This list is not read yet")).to_be_visible()
    field(page, "Paste a list").clear()
    expect(page.get_by_text("This list is not read yet")).to_be_hidden()


@pytest.mark.parametrize("button", ["Enter", "+ Add a condition"])
def test_enter_or_any_button_reads_it(visit, button):
    page = visit(OPT)
    only_paste(page, NINE)
    if button == "Enter":
        field(page, "By turn").press("Enter")
    else:
        press(page, button)
    shows(page, some(9, 60, 7))
    expect(field(page, "Paste a list")).to_be_empty()


def test_copy_link_reads_it(visit):
    page = visit(OPT, permissions=CLIPBOARD)
    only_paste(page, NINE)
    copy_link(page)
    expect(page.locator("#link")).to_have_text("Link copied")
    shows(visit(copied(page)), some(9, 60, 7))


def test_no_link_is_copied_that_lacks_what_was_typed(visit):
    page = visit(OPT, permissions=CLIPBOARD)
    page.evaluate("navigator.clipboard.writeText('before')")
    only_paste(page, "https://decks.example/1")
    copy_link(page)
    expect(field(page, "Paste a list")).to_be_focused()
    expect(field(page, "Paste a list")).to_have_value("https://decks.example/1")
    field(page, "Paste a list").clear()
    page.route("**/", lambda route: route.abort())
    fill(page, {"Copies, condition 1": 3})
    expect(page.locator("#trouble")).to_be_visible()
    copy_link(page)
    assert copied(page) == "before"


def test_the_decks_own_buttons_do_not_drop_it_in_silence(visit):
    page = visit(OPT)
    paste(page, "4 Opt\n56 Island")
    unfold(page, "group and mark")
    tick(page, "Opt")
    fill(page, {"Group for the ticked cards": "cantrip"})
    only_paste(page, f"{NINE}\n-- ???")
    press(page, "Add to group")
    expect(page.locator("#remarks")).to_contain_text("Line 3")
    fill(page, {"Card, #tag or type, condition 1": "#cantrip"})
    shows(page, some(9, 60, 7))
    only_paste(page, NINE)
    press(page, "Green Tron")
    expect(page.locator("#remarks")).to_contain_text("The list that was pasted is not used.")
