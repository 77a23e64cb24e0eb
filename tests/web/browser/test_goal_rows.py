"""The goals that the Simulation page's rows can ask."""

import pytest
from playwright.sync_api import expect
from test_access import check
from visiting import chance, field, fill, paste, press, settle, some

PHONE = {"viewport": {"width": 360, "height": 640}}


def is_about(page, right):
    settle(page)
    figure = float(page.locator("#figure").inner_text().rstrip("%")) / 100
    assert figure == pytest.approx(right, abs=0.025)  # 3.5 deviations


def test_in_graveyard(visit):
    page = visit("/simulation?v=1&rows=1&verb1=mana&by1=1")
    paste(page, "56 Forest\n4 Terramorphic Expanse")
    field(page, "Goal, goal 1").select_option(label="Have in graveyard")
    field(page, "Of this card, #tag or type, goal 1").fill("Terramorphic Expanse")
    expect(page.locator("#query")).to_have_value("Terramorphic Expanse in graveyard by turn 1")
    is_about(page, some(4, 60, 7))
    is_about(visit(page.url), some(4, 60, 7))


def test_in_one_turn(visit):
    page = visit("/simulation?v=1&rows=1&verb1=mana&least1=2&by1=2", **PHONE)
    paste(page, "15 Mountain\n45 Lightning Bolt")
    right = chance(lambda lands: 2 <= lands <= 6, [15], 60, 8)
    field(page, "Goal, goal 1").select_option(label="Cast in one turn")
    expect(page.locator("#query")).to_have_value("cast 2 spells in one turn by turn 2")
    is_about(page, right)
    press(page, "+ Add a goal")
    field(page, "Goal, goal 2").select_option(label="Have in play")
    fill(page, {"Of this card, #tag or type, goal 2": "Mountain"})
    field(page, "All in one turn").check()
    query = "(cast 2 spells and Mountain in play) in one turn by turn 2"
    expect(page.locator("#query")).to_have_value(query)
    is_about(page, right)
    check(page)
    is_about(visit(page.url), right)
