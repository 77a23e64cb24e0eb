"""The Mulligan, Tune and Curve pages in a browser."""

import pytest
from playwright.sync_api import expect
from test_access import check
from visiting import chance, field, fill, press, shows, some

PHONE = {"viewport": {"width": 360, "height": 640}, "color_scheme": "dark"}
PRACTICE = "/mulligan?v=1&rows=1&name1=A&copies1=4&mode=practice&deal=6"
"""Its first hand has no A, and its second has one."""


def test_the_rule_and_one_hand(visit):
    page = visit("/mulligan")
    press(page, "Remove condition 2")
    fill(page, {"By turn": 0, "Most mulligans": 1})
    right = 1 - (1 - some(4, 60, 7)) ** 2
    shows(page, right)
    expect(page.locator("#table-rule")).to_contain_text("On 7, keep hands with Key card.")
    shows(visit(page.url), right)
    press(page, "Check a hand")
    fill(page, {"Key card, in your hand": 0})
    expect(page.locator("#figure")).to_have_text("Mulligan")
    expect(page.locator("#table-choices")).to_contain_text(f"{some(4, 60, 7):.1%}")


def test_practice_by_keyboard_on_a_phone(visit):
    page = visit(PRACTICE, **PHONE)
    page.locator("#do-practice").focus()
    for key, focused in [
        ("Tab", "#do-keep"),
        ("Tab", "#do-mulligan"),
        ("Enter", "#judged"),
        ("Tab", "#do-next"),
        ("Enter", "#dealt"),
        ("Tab", "#back_1"),
        ("Space", "#back_1"),
    ]:
        page.keyboard.press(key)
        expect(page.locator(focused)).to_be_focused()
    check(page)
    press(page, "Keep")
    expect(page.locator("#figure")).to_contain_text("of 2")
    check(page)
    page.go_back()
    expect(page.locator("#figure")).to_have_text("1 of 1")
    expect(page.locator("#back_1")).not_to_be_checked()


def test_practice_without_scripts(visit):
    page = visit(PRACTICE, java_script_enabled=False)
    press(page, "Mulligan")
    press(page, "Deal the new hand")
    field(page, "A").check()
    press(page, "Keep")
    expect(page.locator("#judged")).to_contain_text("That cost 100 points")
    expect(visit(page.url).locator("#figure")).to_have_text("1 of 2")


def test_tune(visit):
    page = visit("/tune")
    press(page, "Remove condition 2")
    fill(page, {"At most, condition 1": 4, "Try from, condition 1": 15})
    field(page, "Slots").press("Enter")
    right = max(chance(lambda lands: 3 <= lands <= 4, [n], 60, 10) for n in range(15, 31))
    shows(page, right)
    expect(page.locator("#table-count-1 circle")).to_have_count(16)
    shows(visit(page.url), right)


def test_curve(visit):
    page = visit("/curve")
    field(page, "Paste a list").fill("12 Forest\n12 Island\n36 Llanowar Elves")
    press(page, "Read this list")
    expect(page.locator("#table-basics")).to_contain_text("+12 Forest, -12 Island")
    figure = page.locator("#figure").inner_text()
    assert float(figure[:-1]) / 100 == pytest.approx(some(12, 60, 7), abs=0.025)  # 3.5 deviations
    expect(visit(page.url).locator("#figure")).to_have_text(figure)


def test_each_is_saved_and_opens_again(visit):
    page = visit("/outs")
    for link in (f"{PRACTICE}&chose=keep", "/tune?slots=30", "/curve?games=200"):
        page.goto(link)
        before = page.locator("#headline").inner_text()
        press(page, "Save")
        page.locator("#save-name").fill(link[:9])
        page.locator("#save-name").press("Enter")
        page.locator("#save-done a").click()
        page.get_by_role("link", name=link[:9]).click()
        expect(page.locator("#headline")).to_have_text(before, use_inner_text=True)


def test_every_link_of_the_menu_shows_on_a_phone(visit):
    for link in visit("/tune", **PHONE).locator("#menu a").all():
        expect(link).to_be_in_viewport(ratio=1)
