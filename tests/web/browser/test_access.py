"""Every page on a phone and a desk, in light and dark, and by keyboard."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect
from visiting import field, fill, settle, shows, some

PATHS = ["/", "/combos", "/outs", "/mana", "/simulation", "/how-it-works"]
PATHS += ["/mulligan", "/tune", "/curve", "/report", "/manabase"]
SCREENS = [(360, "dark"), (1280, "light")]
UNFOLD = "document.querySelectorAll('details').forEach((each) => each.open = true)"


def check(page):
    page.evaluate(UNFOLD)
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    found = Axe().run(page).response["violations"]
    assert [(each["id"], each["nodes"][0]["html"]) for each in found] == []


@pytest.mark.parametrize(("width", "scheme"), SCREENS)
@pytest.mark.parametrize("path", PATHS)
def test_a_page_fits_and_axe_finds_nothing(visit, path, width, scheme):
    page = visit(path, viewport={"width": width, "height": 640}, color_scheme=scheme)
    if path != "/how-it-works":
        expect(page.locator("#figure" if width > 960 else "#glance strong")).to_be_in_viewport()
    check(page)


@pytest.mark.parametrize(("width", "scheme"), SCREENS)
def test_so_too_with_a_deck_and_mistakes(visit, width, scheme):
    address = "/?deck=example:cantrips&max_mulligans=1"
    page = visit(address, viewport={"width": width, "height": 640}, color_scheme=scheme)
    expect(page.locator("#warnings")).to_be_visible()
    fill(page, {"Card, #tag or type, condition 1": "x" * 200, "By turn": "soon"})
    settle(page)
    check(page)


def test_by_keyboard_alone(visit):
    page = visit("/outs")
    for _ in range(20):
        page.keyboard.press("Tab")
        if page.evaluate("document.activeElement.id") == "outs":
            break
    page.keyboard.type("4")
    shows(page, some(4, 47, 2))
    expect(page.get_by_role("status")).to_contain_text(f"{some(4, 47, 2):.1%}")
    for key in ("Tab", "Tab", "Tab", "Tab", "Enter"):
        page.keyboard.press(key)
    shows(page, 4 / 47)
    expect(page.get_by_role("button", name="Flop to turn")).to_be_focused()
    expect(field(page, "Cards drawn")).to_have_value("1")
