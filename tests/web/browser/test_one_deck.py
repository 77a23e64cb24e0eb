"""A player's whole way with one deck: from pasting it to opening its save in another browser."""

# ruff: noqa: F401, F811 - fixtures are imported, and named again as arguments

from functools import wraps

import pytest
from account_site import any_site, server
from helpers import hyper
from made_up_cards import json_lines
from made_up_lands import LANDS
from other_games import LISTS, store
from playwright.sync_api import expect
from test_access import check
from test_saves import enter, follow, save, signed_in, site
from visiting import field, fill, press, settle, shows, unfold

import deckodds
from deckodds.questions.cards import import_cards

pytestmark = pytest.mark.account

COMMANDER = "Commander\n1 Ila, Tide Judge\n\nDeck\n4 Island\n36 Plains\n59 Twin Sprite"
PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "color_scheme": "dark"}
HAND = ["Island"] * 3 + ["Twin Sprite"] * 4


@pytest.fixture(autouse=True)
def _cards(tmp_path):
    (tmp_path / "lands.jsonl").write_bytes(json_lines(LANDS))
    import_cards(tmp_path / "lands.jsonl")
    store(tmp_path, "yugioh", "pokemon")


@pytest.fixture(autouse=True)
def _short_games(monkeypatch):
    for name in ("report", "manabase", "mulligan"):
        real = getattr(deckodds, name)

        @wraps(real)
        def short(*query, real=real, **options):
            return real(
                *query, **options | ({"games": 300, "turns": 3} if "seed" in options else {})
            )

        monkeypatch.setattr(deckodds, name, short)


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def reopened(visit, name, **options):
    page = visit("/signin", **options)
    enter(page, "Sign in", "Jace")
    follow(page, name)
    expect(page.locator("#opened")).to_contain_text(name)
    return page


@pytest.mark.parametrize("has_scripts", [True, False])
def test_a_commander_deck(visit, any_site, has_scripts):
    def push(name):
        if has_scripts:
            return press(page, name)
        with page.expect_navigation():
            return button(page, name).press("Enter")

    page = visit("/", java_script_enabled=has_scripts)
    jace = signed_in(page, any_site)
    page.reload()
    page.locator("#deck-source summary").click()
    fill(page, {"Paste a list": COMMANDER})
    push("Read this list")
    follow(page, "See how this deck plays: its report")
    expect(page.locator("#table-findings")).to_contain_text("but not its colours")
    if has_scripts:
        check(page)
    follow(page, "Find better lands")
    push("Apply to my list")
    before, after = map(float, page.locator("#figure").inner_text().split("→"))
    assert after > before

    follow(page, "Mulligan")
    unfold(page, "Edit, group")
    push("One fewer Twin Sprite")
    fill(page, {"Add a card": "squ"})
    if has_scripts:
        expect(page.locator("#card-names option").first).to_have_attribute("value", "Squire")
    fill(page, {"Add a card": "Squire"})
    push("Add")
    expect(page.locator("#remarks")).to_contain_text("+1 Squire. The deck has 99 cards.")
    push("Check a hand")
    fill(page, {f"Card {at}": name for at, name in enumerate(HAND, start=1)})
    settle(page) if has_scripts else push("Calculate")
    expect(page.locator("#figure")).to_have_text("Keep")
    if has_scripts:
        save(page, "Ila", "Saved to your account.")
    else:
        push("Save")
        fill(page, {"Name": "Ila"})
        push("Save")

    other = reopened(visit, "Ila", java_script_enabled=has_scripts)
    expect(other.locator("#deck")).to_contain_text("Ila, Tide Judge99 cards and 1 commander")
    expect(other.locator("#exported")).to_contain_text("58 Twin Sprite")
    expect(other.locator("#figure")).to_have_text("Keep")
    assert len(jace.saves()) == 1


@pytest.mark.parametrize(
    ("game", "card", "text", "question"),
    [
        ("yugioh", "Moss Giant", "ATK 1000", "My key card, going second"),
        ("pokemon", "Eft", "HP 60", "A copy is prized"),
    ],
)
def test_another_games_deck_on_a_phone(visit, any_site, tmp_path, game, card, text, question):
    page = visit("/report", **PHONE)
    signed_in(page, any_site)
    page.reload()
    (tmp_path / "deck.txt").write_text(LISTS[game], "utf-8")
    field(page, "Or upload a file").set_input_files(tmp_path / "deck.txt")
    expect(page.locator("#table-findings")).to_be_visible()
    expect(page.get_by_role("link", name="Land swaps")).to_have_count(0)
    unfold(page, "Edit, group")
    page.locator(".cards summary", has_text=card).tap()
    expect(page.locator(".printed:visible")).to_contain_text(text)
    press(page, f"One more {card}")
    expect(page.locator("#table-before-and-after")).to_contain_text(f"With +1 {card}")
    check(page)
    follow(page, "Draw odds")
    follow(page, question)
    figure = page.locator("#figure").inner_text()
    save(page, "Mine", "Saved to your account.")

    other = reopened(visit, "Mine", **PHONE)
    expect(other.locator("#glance strong")).to_have_text(figure)
    unfold(other, "Edit, group")
    press(other, f"One fewer {card}")
    figure = other.locator("#figure").inner_text()
    press(other, "Update this save")
    expect(other.locator("#save-done")).to_contain_text("“Mine” is updated.")
    follow(page, "Saved")
    follow(page, "Mine")
    expect(page.locator("#figure")).to_have_text(figure)


def test_a_save_in_the_browser_is_named_and_updated(visit):
    page = visit("/outs", **PHONE)
    expect(field(page, "Already seen")).to_be_in_viewport()
    expect(button(page, "Flop to river")).to_have_attribute("aria-pressed", "true")
    save(page, "Flush")
    follow(page, "Saved")
    follow(page, "Flush")
    press(page, "Fresh deck")
    expect(page.locator("#opened")).to_contain_text("Flush")
    press(page, "Update this save")
    follow(page, "Saved")
    follow(page, "Flush")
    shows(page, float(hyper(1, 9, 52, 2)))


def test_the_usual_keep_stays_at_its_table(visit):
    page = visit("/", **PHONE)
    press(page, "Mulligan unless it has 2 to 5 lands")
    expect(button(page, "Stop counting mulligans")).to_be_in_viewport()
    expect(page.locator("#headline")).to_contain_text("counting mulligans")


def test_a_new_password_can_be_seen(visit):
    page = visit("/signup")
    button(page, "Show what is typed").click()
    expect(field(page, "Password")).to_have_attribute("type", "text")
