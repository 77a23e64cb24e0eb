"""A server that has no card data yet, and a card service that is slow."""

import pytest
from api_site import running
from playwright.sync_api import expect
from visiting import field, shows, some, unfold

from deckodds.web.forms.deck_links import pack

LIST = "4 Tin Bear\n56 Gust"
LINK = f"/?v=1&deck={pack(LIST)}&name1=type:creature&turn=0"


@pytest.fixture
def site(scryfall):
    scryfall.gate.clear()
    with running() as client:
        yield str(client.base_url).rstrip("/")


def test_a_pasted_list_waits_for_the_cards_and_says_so(visit, scryfall):
    page = visit("/")
    expect(page.locator("footer")).to_contain_text("Nothing that you type is sent anywhere")
    unfold(page.locator("#deck-source"), "")
    field(page, "Paste a list").fill(LIST)
    page.get_by_role("button", name="Read this list", exact=True).click()
    expect(page.locator("#download")).to_be_visible()
    expect(page.locator("#download")).to_contain_text("Downloading Magic’s cards")
    scryfall.gate.set()
    expect(page.locator("#download")).to_be_hidden()
    expect(page.locator("#deck")).to_contain_text("Tin Bear")
    expect(page.locator("#deck")).not_to_contain_text("no card data")


@pytest.mark.parametrize("has_scripts", [True, False])
def test_a_link_waits_for_the_cards_and_then_answers(visit, scryfall, has_scripts):
    page = visit(LINK, java_script_enabled=has_scripts)
    expect(page.locator("h1")).to_have_text("Downloading Magic’s cards")
    scryfall.gate.set()
    expect(page.locator("#figure")).to_be_visible()
    shows(page, some(4, 60, 7))


def test_a_link_whose_download_fails_says_why(scryfall, browser, site):
    scryfall.faults = [403]
    with browser.new_context() as context:
        page = context.new_page()
        page.goto(site + LINK)
        expect(page.locator("#headline")).to_contain_text("blocked")
