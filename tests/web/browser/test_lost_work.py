"""Rows, lists and buttons, on a slow network and a cut one."""

import pytest
from network import Slow, cut, mend
from playwright.sync_api import expect
from test_pasting import NINE, OPT, only_paste
from visiting import chance, field, fill, press, settle, shows, some, tick, unfold

ROWS = "v=1&rows=4" + "".join(f"&name{n}={name}&copies{n}={n}" for n, name in enumerate("ABCD", 1))
RANGES = "v=1&deck=example:tron&name1=Forest&ranges=4" + "".join(
    f"&range{n}_name={name}" for n, name in enumerate("ABCD", 1)
)
COMBOS = "v=1&copies1=4&combos=4" + "".join(
    f"&need{n}_1={name}" for n, name in enumerate("ABCD", 1)
)
KINDS = {
    "condition": (f"/?{ROWS}", "input[name^=name]"),
    "piece": (f"/combos?{ROWS}", "input[name^=name]"),
    "combo": (f"/combos?{COMBOS}", "input[name^=need]"),
    "other card": (f"/tune?{RANGES}", "input[name$=_name]"),
}


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def values(page, fields="input[name^=name]"):
    settle(page)
    return [each.input_value() for each in page.locator(fields).all()]


def with_mistakes(visit, address):
    """By Back, since the console would report the status of such a page."""
    page = visit(address.partition("?")[0])
    page.evaluate(
        "(to) => { history.pushState(null, '', to); dispatchEvent(new Event('popstate')) }", address
    )
    settle(page)
    return page


@pytest.mark.parametrize("kind", KINDS)
def test_two_rows_are_removed_and_a_third_typed_in_before_any_reply(visit, kind):
    address, fields = KINDS[kind]
    page = with_mistakes(visit, address)
    slow = Slow(page)
    button(page, f"Remove {kind} 1").click()
    button(page, f"Remove {kind} 2").click()
    slow.wait_for(1)
    page.locator(fields).nth(2).click()
    page.keyboard.press("End")
    page.keyboard.type("x")
    slow.end()
    expect(page.locator(fields)).to_have_count(2)
    page.keyboard.type("y")
    assert values(page, fields) == ["Cxy", "D"]


@pytest.mark.parametrize("reply", ["slow", "quick"])
def test_a_double_click_removes_one_row(visit, reply):
    page = visit(f"/?{ROWS}")
    slow = Slow(page)
    button(page, "Remove condition 1").click()
    slow.wait_for(1)
    if reply == "quick":
        slow.end()
        settle(page)
    page.mouse.down(click_count=2)
    page.mouse.up(click_count=2)
    slow.end()
    assert values(page) == ["B", "C", "D"]


def test_two_presses_of_add_add_two_rows(visit):
    page = visit(OPT)
    slow = Slow(page)
    button(page, "+ Add a condition").dblclick()
    slow.end()
    assert values(page) == ["Opt", "", ""]


def test_try_again_repeats_the_button(visit):
    page = visit(f"/?{ROWS}")
    cut(page)
    press(page, "Remove condition 2")
    mend(page)
    press(page, "Try again")
    assert values(page) == ["A", "C", "D"]
    cut(page)
    page.go_back()
    expect(page.locator("#trouble")).to_be_visible()
    mend(page)
    press(page, "Try again")
    assert values(page) == ["A", "B", "C", "D"]
    cut(page)
    press(page, "+ Add a condition")
    mend(page)
    press(page, "+ Add a condition")  # that is trying again too
    assert values(page) == ["A", "B", "C", "D", ""]


def test_a_list_follows_a_change_of_page_before_its_answer(visit):
    page = visit(OPT)
    slow = Slow(page)
    only_paste(page, f"{NINE}\n-- ???")
    button(page, "Read this list").click()
    slow.wait_for(1)
    page.get_by_role("link", name="Outs").click()
    with page.expect_navigation(url="**/outs?*"):
        slow.end()
    shows(page, some(9, 60, 3))
    expect(page.locator("#remarks")).to_contain_text("Line 3")
    expect(field(page, "Paste a list")).to_be_empty()


def test_a_list_outlasts_a_cut_and_a_reload(visit):
    page = visit(OPT)
    only_paste(page, NINE)
    cut(page)
    page.get_by_role("link", name="Outs").click()
    expect(page.locator("#trouble")).to_be_visible()
    mend(page)
    page.reload()
    expect(field(page, "Paste a list")).to_have_value(NINE)
    press(page, "Read this list")
    shows(page, some(9, 60, 7))


def test_a_list_and_its_question_outlast_a_visit_to_saved(visit):
    page = visit(OPT)
    only_paste(page, NINE)
    page.get_by_role("link", name="Saved", exact=True).click()
    page.get_by_role("link", name="Back to your calculation").click()
    shows(page, some(9, 60, 7))
    page.get_by_role("link", name="Saved", exact=True).click()
    expect(page.locator("h1")).to_have_text("Saved calculations")
    page.get_by_role("link", name="Outs").click()
    shows(page, some(9, 60, 3))


def test_a_corrected_list_keeps_its_group_and_commander(visit):
    page = visit(OPT)
    only_paste(page, "1 Boss\n4 Opt\n4 Ponder\n91 Island")
    press(page, "Read this list")
    unfold(page, "group and mark")
    tick(page, "Boss")
    press(page, "Make commander")
    for name in ("Opt", "Ponder"):
        tick(page, name)
    fill(page, {"Group for the ticked cards": "dig"})
    cut(page)
    press(page, "Add to group")
    mend(page)
    press(page, "Try again")
    fill(page, {"Card, #tag or type, condition 1": "#dig"})
    only_paste(page, "1 Boss\n5 Opt\n4 Ponder\n90 Island")
    press(page, "Read this list")
    shows(page, some(9, 99, 7))


def test_commander_opens_on_its_own_lands(visit):
    page = visit("/")
    field(page, "Game").select_option("commander")
    press(page, "Mulligan unless it has 3 to 5 lands")
    keepable = chance(lambda land: 3 <= land <= 5, [37], 99, 7)
    expect(page.locator("#table-hands")).to_contain_text(f"{keepable:.1%} of opening hands")
