"""What a visitor does, and formulas that owe nothing to the engine."""

import re
from itertools import product
from math import comb, prod

from playwright.sync_api import expect


def chance(holds, copies, size, seen):
    """That `holds(a, b, ...)` for the numbers seen of each kind of card."""
    hands = sum(
        prod(map(comb, copies, counts)) * comb(size - sum(copies), seen - sum(counts))
        for counts in product(*(range(number + 1) for number in copies))
        if sum(counts) <= seen and holds(*counts)
    )
    return hands / comb(size, seen)


def some(copies, size, seen):
    return 1 - comb(size - copies, seen) / comb(size, seen)


def field(page, label):
    return page.get_by_label(label, exact=True)


def fill(page, values):
    for label, value in values.items():
        field(page, label).fill(str(value))


def settle(page):
    expect(page.locator("html")).not_to_have_class(re.compile("waiting"))


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()
    settle(page)


def unfold(page, words):
    page.locator("summary", has_text=words).click()


def tick(page, card):
    page.get_by_role("checkbox", name=f"Tick {card}").check()


def shows(page, probability):
    settle(page)
    expect(page.locator("#figure")).to_have_text(f"{probability:.1%}")


def paste(page, decklist):
    page.locator("#deck-source summary").click()
    field(page, "Paste a list").fill(decklist)
    press(page, "Read this list")
