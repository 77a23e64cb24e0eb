"""Fill a page in, read the right number, and follow its link afresh."""

from math import comb

import pytest
from playwright.sync_api import expect
from visiting import chance, field, fill, paste, press, settle, shows, some, tick, unfold


def test_draw_odds(visit):
    page = visit("/")
    shows(page, chance(lambda key, land: key >= 1 and land >= 3, [4, 24], 60, 10))
    press(page, "+ Add a condition")
    expect(field(page, "Card name, condition 3")).to_be_focused()
    fill(page, {"Card name, condition 3": "Brick", "Copies, condition 3": 3, "By turn": 3})
    fill(page, {"At most, condition 3": 0, "At least, condition 2": 2, "At most, condition 2": 4})
    field(page, "On the draw").check()
    right = chance(lambda key, land, no: key and 2 <= land <= 4 and not no, [4, 24, 3], 60, 10)
    shows(page, right)
    expect(page.locator("#table-conditions")).to_contain_text(f"{some(4, 60, 10):.1%}")
    shows(visit(page.url), right)

    press(page, "Remove condition 2")
    expect(field(page, "Card name, condition 2")).to_have_value("Brick")
    field(page, "At least one").check()
    shows(page, chance(lambda key, no: key or not no, [4, 3], 60, 10))


def test_more_options_and_the_usual_rule(visit):
    page = visit("/")
    press(page, "Remove condition 2")
    unfold(page, "More options")
    fill(page, {"Extra cards drawn": 2, "Cards looked at": 1, "Compare with": "+2 Key card"})
    shows(page, some(4, 60, 13))
    expect(page.locator("#compared")).to_contain_text(f"{some(6, 60, 13):.1%}")
    press(page, "Mulligan unless it has 2 to 5 lands")
    expect(field(page, "Keep a hand with")).to_have_value("2-5 land")
    keepable = chance(lambda land: 2 <= land <= 5, [24], 60, 7)
    expect(page.locator("#table-hands")).to_contain_text(f"{keepable:.1%} of opening hands")


def test_combos(visit):
    page = visit("/combos")
    field(page, "Game").select_option("yugioh")
    settle(page)  # typing any sooner would keep Magic's example
    fill(page, {"By turn": "", "Copies, piece 1": 9, "Copies, piece 2": 6, "Copies, piece 3": 3})
    press(page, "+ Add a combo")
    fill(page, {"Payoff in combo 3": 2})
    cards = [9, 6, 3], 40, 5
    right = chance(lambda a, b, c: (a and b) or (a and c) or b >= 2, *cards)
    shows(page, right)
    overlap = chance(lambda a, b, c: bool(a and b) + bool(a and c) + (b >= 2) >= 2, *cards)
    expect(page.locator("#table-combos tr", has_text="Overlap")).to_contain_text(f"{overlap:.1%}")
    shows(visit(page.url), right)
    press(page, "Remove combo 1")
    shows(page, chance(lambda a, b, c: (a and c) or b >= 2, *cards))


def test_outs(visit):
    page = visit("/outs")
    shows(page, some(9, 47, 2))
    fill(page, {"Outs": 8})
    press(page, "Turn to river")
    shows(page, 8 / 46)
    fill(page, {"Outs": 4, "Cards drawn": 5, "Already seen": "", "Jokers added": 2})
    shows(page, some(4, 54, 5))
    expect(page.locator("#headline")).to_contain_text(f"{4 * comb(50, 4) / comb(54, 5):.1%}")
    field(page, "Shuffle each card back before the next").check()
    shows(page, 1 - (50 / 54) ** 5)
    shows(visit(page.url), 1 - (50 / 54) ** 5)


def test_mana(visit):
    page = visit("/mana")
    fill(page, {"Cards in deck": 40, "Lands": 17, "Target chance, %": 80})
    # With one draw a turn, four lands by turn 4 means that no drop was missed.
    right = chance(lambda lands: lands >= 4, [17], 40, 10)
    shows(page, right)
    fewest = next(sources for sources in range(40) if some(sources, 40, 7) >= 0.8)
    expect(page.locator("#table-sources tbody td").first).to_have_text(str(fewest))
    shows(visit(page.url), right)


def test_simulation(visit):
    page = visit("/simulation")
    expect(page.locator("#table-game-1")).to_contain_text("Draw")
    paste(page, "24 Forest\n36 Karn Liberated")
    fill(page, {"At least, goal 1": 3, "By turn, goal 1": 3})
    settle(page)
    figure = page.locator("#figure").inner_text()
    right = chance(lambda lands: lands >= 3, [24], 60, 9)
    assert float(figure.rstrip("%")) / 100 == pytest.approx(right, abs=0.02)  # 3.5 deviations
    expect(page.locator("#headline")).to_contain_text("95% interval")
    expect(page.locator("#table-failures")).to_contain_text("Too little mana")
    expect(visit(page.url).locator("#figure")).to_have_text(figure)


def test_how_it_works(visit):
    page = visit("/how-it-works")
    for wrong in (4 * 7 / 60, 1 - (56 / 60) ** 7, some(4, 60, 10) ** 2, some(6, 54, 5)):
        expect(page.get_by_text(f"Wrong: {wrong:.1%}")).to_be_visible()
    folded = page.get_by_text(f"{some(9, 47, 2):.1%}")
    expect(folded).to_be_hidden()
    unfold(page, "flush draw")
    expect(folded).to_be_visible()
    shared = chance(lambda a, b, c: a and (b or c), [4, 4, 4], 60, 10)
    page.get_by_role("link", name=f"{shared:.1%}").click()
    shows(page, shared)


def test_the_deck_is_grouped_and_follows_to_other_pages(visit):
    page = visit("/")
    paste(page, "// my secret\n4 Opt\n3 Ponder\n-- ???\n53 Island")
    expect(page.locator("#remarks")).to_contain_text("Line 4")
    unfold(page, "group and mark")
    for name in ("4 Opt", "3 Ponder"):
        tick(page, name[2:])
    fill(page, {"Group for the ticked cards": "card draw"})
    press(page, "Add to group")
    expect(page.locator("datalist option[value='#card draw']")).to_be_attached()
    press(page, "Remove condition 2")
    fill(page, {"Card, #tag or type, condition 1": "#card draw"})
    shows(page, some(7, 60, 10))
    expect(field(page, "Copies, condition 1")).to_have_value("7")
    shows(visit(page.url), some(7, 60, 10))
    page.get_by_role("link", name="Mana").click()
    expect(page.locator("#headline")).to_contain_text("53 lands in 60 cards")


def test_an_upload_and_its_commander(visit):
    page = visit("/outs")
    page.locator("#deck-source summary").click()
    decklist = "1 Tatyova, Benthic Druid\n9 Opt\n90 Island".encode("utf-16")
    file = {"name": "deck.txt", "mimeType": "text/plain", "buffer": decklist}
    field(page, "Or upload a file").set_input_files(file)
    shows(page, some(9, 100, 3))
    unfold(page, "group and mark")
    tick(page, "Tatyova")
    press(page, "Make commander")
    expect(page.locator("#deck")).to_contain_text("99 cards and 1 commander")
    shows(page, some(9, 99, 3))


def test_a_pokemon_decks_basics(visit):
    page = visit("/")
    field(page, "Game").select_option("pokemon")
    settle(page)
    fill(page, {"By turn": 0})
    paste(page, "4 Pikachu\n3 Eevee\n53 Energy")
    expect(page.locator("#warnings")).to_contain_text("To name your Basics")
    unfold(page, "group and mark")
    for name in ("Pikachu", "Eevee"):
        tick(page, name)
    press(page, "Mark as Basics")
    shows(page, some(4, 60, 7) / some(7, 60, 7))


def test_without_scripts(visit):
    page = visit("/", java_script_enabled=False)
    press(page, "+ Add a condition")
    fill(page, {"Card name, condition 3": "Tutor", "Copies, condition 3": 2})
    press(page, "Remove condition 2")
    field(page, "By turn").fill("6")
    field(page, "By turn").press("Enter")
    right = chance(lambda key, tutor: key and tutor, [4, 2], 60, 12)
    shows(page, right)
    shows(visit(page.url, java_script_enabled=False), right)

    page.get_by_role("link", name="Combos").click()
    paste(page, "4 Opt\n3 Ponder\n2 Preordain\n51 Island")
    press(page, "Remove combo 2")
    shows(page, chance(lambda opt, ponder: opt and ponder, [4, 3], 60, 10))
    for name, label in (
        ("Outs", "Cards drawn"),
        ("Mana", "Lands"),
        ("Simulation", "By turn, goal 1"),
    ):
        page.get_by_role("link", name=name, exact=True).click()
        before = page.locator("#headline").inner_text()
        fill(page, {label: 5})
        press(page, "Calculate")
        expect(page.locator("#figure")).to_be_visible()
        expect(page.locator("#headline")).not_to_have_text(before, use_inner_text=True)
