"""The Mulligan, Tune and Curve pages over plain HTTP, as a browser without scripts uses them."""

import re
from collections import Counter
from math import comb

import pytest
from api_site import running
from replies import (
    DECK,
    commands_of,
    figure,
    hand_of,
    mistakes,
    none_of,
    press,
    run_commands,
    some,
    words_of,
)

import deckodds
from deckodds.exact.budget import too_large
from deckodds.web.forms.deck_links import pack
from deckodds.web.pages.mulligan_hands import shuffled
from deckodds.web.pages.page_words import in_page_words

ROW = "v=1&rows=1&name1=A&copies1=4"
MISS = none_of(4, 60, 7)
SWAPPED = 1 - none_of(4, 60, 14)

# People have shared links like these. Add to them, and never change one.
LINKS = {
    f"/mulligan?{ROW}": 1 - MISS**4,
    f"/mulligan?{ROW}&max_mulligans=1&game=onepiece": 1 - none_of(4, 50, 5) ** 2,
    f"/mulligan?{ROW}&game=lorcana": SWAPPED,
    f"/mulligan?v=1&name1=%23cantrip&max_mulligans=1&deck={DECK}": 1 - none_of(8, 60, 7) ** 2,
    f"/tune?{ROW}&from1=2&to1=6": some(6, 60, 7),
    f"/tune?{ROW}&to1=9&slots=5&game=lorcana&swap=1": 1 - none_of(5, 60, 14),
    f"/tune?{ROW}&to1=6&game=onepiece&keep=A": 1 - none_of(6, 50, 5) ** 2,
    f"/tune?{ROW}": some(5, 60, 7),
    f"/tune?v=1&name1=%23cantrip&range1_name=Opt&range1_to=2&deck={DECK}": some(6, 60, 7),
    f"/?{ROW}&game=lorcana&swap=1": SWAPPED,
    f"/?{ROW}&game=hearthstone&keep=A": 1 - none_of(4, 30, 6),
}


@pytest.fixture(scope="module")
def site():
    with running() as client:
        yield client


@pytest.mark.parametrize("link", LINKS)
def test_a_shared_link_opens_and_its_command_agrees(site, link, tmp_path):
    reply = site.get(link)
    assert figure(reply) == f"{LINKS[link]:.1%}"
    assert figure(reply) in run_commands(site, reply, tmp_path)[0].split("\n")[0]


@pytest.mark.parametrize(
    ("hand", "advice", "words"),
    [
        ("held1=1", "Keep", "for 100%"),
        ("held1=0", "Mulligan", f"for {1 - MISS**3:.1%}"),
        ("held1=2&mulligans=2", "Keep", "put 2 Other on the bottom"),
        ("held1=0&game=lorcana", "Swap", f"7 Other for {some(4, 53, 7):.1%}"),
    ],
)
def test_a_hand_that_is_entered(site, hand, advice, words):
    reply = site.get(f"/mulligan?{ROW}&mode=hand&{hand}")
    assert figure(reply) == advice
    assert words in words_of(reply)


def test_a_lists_odd_names_are_dealt_entered_and_put_back(site):
    names = ['Kongming, "Sleeping Dragon"', "Fire // Ice", "1996 World Champion", "Not Forgotten"]
    rows = [f'15,"{name.replace(chr(34), chr(34) * 2)}"' for name in names]
    values = {"v": 1, "deck": pack("\n".join(["Count,Name", *rows])), "name1": names[0]}
    dealt = site.get("/mulligan", params=values | {"mode": "practice", "deal": 3, "redealt": 1})
    assert set(hand_of(dealt)) == set(names)
    for place, name in enumerate(hand_of(dealt), start=1):
        assert f"put 1 {name} on" in words_of(press(site, dealt, "keep", **{f"back_{place}": 1}))
    assert figure(press(site, press(site, dealt, "hand"), "random")) in ("Keep", "Mulligan")


def test_practice_hides_the_advice_then_keeps_a_tally(site):
    first = site.get(f"/mulligan?{ROW}&mode=practice&max_mulligans=1&deal=6")
    assert hand_of(first) == ["Other"] * 7
    assert "%" not in words_of(first)
    assert f"That cost {100 * (1 - MISS):.1f} points" in words_of(press(site, first, "keep"))
    second = press(site, press(site, first, "mulligan"), "next")
    assert (figure(second), "%" in words_of(second)) == ("1 of 1", False)
    assert "tick 1 card" in mistakes(press(site, second, "keep"))["hand"]
    assert "No mulligan is left" in mistakes(press(site, second, "mulligan"))["hand"]
    assert hand_of(second).count("A") == 1
    kept = press(site, second, "keep", **{f"back_{hand_of(second).index('A') + 1}": 1})
    assert "That cost 100 points" in words_of(kept)
    third = press(site, kept, "next")
    assert figure(site.get(third.url)) == "1 of 2"
    assert "A new game" in words_of(third)
    assert "choice cost 50.0 points" in words_of(third)


def test_equal_cards_to_bottom_are_named_but_not_before_the_choice(site):
    rows = "v=1&rows=2&name1=A&copies1=30&name2=B&copies2=30"
    sentence = "just as good to bottom any one of (A and B|B and A)"
    held = site.get(f"/mulligan?{rows}&mode=hand&held1=3&held2=4&mulligans=1")
    assert re.search(sentence, words_of(held))
    dealt = site.get(f"/mulligan?{rows}&mode=practice&deal=3&redealt=1")
    assert min(hand_of(dealt).count(name) for name in "AB") > 1
    assert "just as good" not in words_of(dealt)
    assert re.search(sentence, words_of(press(site, dealt, "keep", back_1=1)))


def test_a_choice_is_not_carried_to_another_question(site):
    kept = press(site, site.get(f"/mulligan?{ROW}&mode=practice"), "keep")
    changed = words_of(press(site, kept, "", copies1="30"))
    assert "tally starts again" in changed
    assert "%" not in changed


def test_practising_a_swap(site):
    dealt = site.get(f"/mulligan?{ROW}&mode=practice&game=lorcana&deal=5")
    assert "Tick the cards" in mistakes(press(site, dealt, "mulligan"))["hand"]
    swapped = press(site, dealt, "mulligan", back_1=1, back_2=1)
    assert f"That cost {100 * (some(4, 53, 7) - some(4, 53, 2)):.1f} points" in words_of(swapped)
    assert "A new game" in words_of(press(site, swapped, "next"))


def test_hands_are_dealt_fairly():
    seen = Counter(sum(card < 24 for card in shuffled(range(60), s)[:7]) for s in range(2000))
    for lands in range(8):
        expected = comb(24, lands) * comb(36, 7 - lands) / comb(60, 7)
        assert seen[lands] / 2000 == pytest.approx(expected, abs=0.035)  # 3.4 deviations


def test_tunes_tables(site):
    rows = site.get(f"/tune?{ROW}&from1=2&to1=6&csv=count-1").text.splitlines()[1:]
    for copies, row in zip(range(2, 7), rows, strict=True):
        assert float(row.split(",")[1][:-1]) == pytest.approx(100 * some(copies, 60, 7))
    worth = site.get(f"/tune?{ROW}&csv=worth").text
    assert f"A,4,{100 * (some(5, 60, 7) - some(4, 60, 7)):+.2f},-" in worth


def test_ranges_are_added_and_removed(site):
    two = "ranges=2&range1_name=Opt&range1_to=1&range2_name=Ponder&range2_to=2"
    reply = site.get(f"/tune?v=1&name1=%23cantrip&{two}&deck={DECK}")
    assert figure(reply) == f"{some(3, 60, 7):.1%}"
    assert figure(press(site, reply, "remove-ranges:1")) == f"{some(6, 60, 7):.1%}"
    assert 'id="range3_name"' in press(site, reply, "add-ranges").text


def test_tune_by_playing(site):
    goal = "name1=Forest&copies1=20&from1=20&to1=22&rows=2&verb2=mana&least2=3&turn=3"
    reply = site.get(f"/tune?v=1&{goal}&method=simulate&games=3000")
    right = sum(comb(22, n) * comb(38, 9 - n) for n in range(3, 10)) / comb(60, 9)
    assert float(figure(reply)[:-1]) / 100 == pytest.approx(right, abs=0.03)  # 3.6 deviations
    assert "with 22 Forest" in words_of(reply)


def test_curve(site):
    deck = pack("12 Forest\n48 Llanowar Elves")
    reply = site.get(f"/curve?v=1&deck={deck}&careful=1")
    assert float(figure(reply)[:-1]) / 100 == pytest.approx(some(12, 60, 7), abs=0.025)
    assert "--careful" in commands_of(reply)[0]
    assert figure(site.get(reply.url)) == figure(reply)


def test_the_simulation_swaps_and_is_careful(site):
    link = f"/simulation?v=1&name1=Opt&by1=0&game=lorcana&swap=1&careful=1&deck={DECK}"
    reply = site.get(link)
    assert float(figure(reply)[:-1]) / 100 == pytest.approx(SWAPPED, abs=0.025)
    assert "--careful" in commands_of(reply)[0]


@pytest.mark.parametrize("page", ["/", "/simulation", "/tune"])
@pytest.mark.parametrize(("game", "hand"), [("onepiece", 5), ("starwars", 6)])
def test_the_whole_hand_is_redrawn(site, page, game, hand):
    form = site.get(f"{page}?v=1&name1=Opt&by1=0&from1=4&to1=4&game={game}&deck={DECK}")
    assert 'name="keep"' in form.text
    assert 'name="keep_from"' not in form.text
    right = 1 - none_of(4, 60, hand) ** 2
    reply = press(site, form, "", keep="1 Opt")
    margin = 0.025 if page == "/simulation" else 0.0005  # 3.5 deviations, or the rounding
    assert float(figure(reply)[:-1]) / 100 == pytest.approx(right, abs=margin)


def test_karstens_model_gives_his_published_figures(site):
    rows = site.get("/mana?v=1&lands=25&model=karsten&seat=draw&csv=sources").text.splitlines()
    assert rows[1:3] == ["1,14,,,,", "2,13,21,,,"]
    assert "changes nothing" not in site.get("/mana?v=1&lands=25&model=karsten&seat=draw").text


@pytest.mark.parametrize(
    ("link", "name", "words"),
    [
        (f"/mulligan?{ROW}&game=yugioh&mode=practice", "game", "no mulligan"),
        (f"/mulligan?{ROW}&game=pokemon", "game", "The Draw odds page counts"),
        ("/mulligan?game=poker", "game", "no mulligan"),
        (f"/mulligan?{ROW}&mode=hand&held1=5", "held1", "only 4 copies"),
        (f"/mulligan?{ROW}&mode=hand&held1=1&mulligans=5", "max_mulligans", "“Mulligans taken”"),
        (f"/mulligan?{ROW}&mode=practice&size=5", "size", "7 cards"),
        (f"/mulligan?{ROW}&mode=practice&choices=1&best=2", "best", "0 to 1"),
        ("/mulligan?v=1&name1=Other&copies1=4&mode=practice", "rows", "Rename"),
        (f"/mulligan?deck={DECK}&mode=hand&card_1=Opt", "hand", "all 7 cards"),
        (f"/mulligan?deck={DECK}&mode=hand&card_1=%23cantrip", "card_1", "several cards"),
        (f"/tune?{ROW}&from1=5&to1=2", "to1", "cannot be less"),
        (f"/tune?{ROW}&from1=5&to1=6&slots=2", "slots", "“Slots” is 2"),
        (f"/tune?{ROW}&slots=2", "slots", "counts to try"),
        (f"/tune?{ROW}&from1=61&to1=62", "ranges", "a range in “Counts to try”"),
        (f"/tune?{ROW}&verb1=cast", "verb1", "Play games"),
        (f"/tune?{ROW}&verb1=mana&method=simulate", "by1", "Type the turn"),
        (f"/tune?{ROW}&query=cast+A", "query", "“Play games”"),
        (f"/tune?{ROW}&keep_from=2", "keep_from", "named Land"),
        (f"/tune?{ROW}&game=onepiece&keep=Zoro", "keep", "Zoro"),
        (f"/tune?deck={DECK}&keep=Opt&keep_from=2", "keep", "Clear one"),
        (f"/simulation?deck={DECK}&game=starwars&keep=Pondr", "keep", 'Did you mean "Ponder"'),
        (f"/tune?{ROW}&range2_name=B", "ranges", "no such row"),
        (f"/tune?deck={DECK}&range1_name=Pondr&range1_to=4", "ranges", 'Did you mean "Ponder"'),
        (f"/curve?deck={DECK}&game=yugioh", "game", "Draw odds page"),
        (f"/curve?deck={pack('60 Island')}", "deck", "Give a whole Magic list."),
        ("/mana?v=1&lands=20&game=lorcana&model=karsten", "model", "another “Model”"),
    ],
)
def test_a_mistake_is_beside_its_field_in_the_pages_words(site, link, name, words):
    reply = site.get(link)
    assert (reply.status_code, figure(reply)) == (422, "")
    assert words in mistakes(reply)[name]
    assert not re.search(r"--[a-z]|`|\.\.[0-9]", words_of(reply))


@pytest.mark.parametrize(
    "link",
    [
        "/mulligan?deck=example:tron&turns=3&games=200",
        "/mulligan?deck=example:tron&turns=3&games=200&mode=practice&chose=keep",
        "/tune?deck=example:cantrips&keep_from=2&keep_to=5",
        "/curve?games=200",
        "/mana?model=karsten&deck=example:tron",
    ],
)
def test_no_flag_or_syntax_shows_in_an_answer(site, link):
    reply = site.get(link)
    assert figure(reply)
    assert not re.search(r"--[a-z]|`|type:|\.\.[0-9]|[0-9]-[0-9] land|\{", words_of(reply))


@pytest.mark.parametrize("page", ["/", "/simulation"])
def test_rows_that_pick_from_a_list_are_answered_in_words(site, page):
    rows = "rows=2&name1=Nami+(OP11-054)&by1=1&name2=%23crew&least2=2&by2=1&games=50"
    deck = pack("Count,Name,Tags\n1,Nami (OP11-054),\n49,Zoro,crew")
    words = words_of(site.get(f"{page}?v=1&{rows}&game=onepiece&deck={deck}"))
    answer = words[words.index("The answer") : words.index("What is assumed")]
    assert "Nami (OP11-054) by turn 1" in answer
    assert not re.search('["#]', answer)


@pytest.mark.parametrize("page", ["/", "/mulligan", "/tune"])
def test_with_no_list_a_name_is_shown_as_it_was_typed(site, page):
    name = "#1 + 2-3 [x, y]"
    reply = site.get(page, params={"v": 1, "name1": name, "copies1": 4})
    assert f"chance: at least 1 {name} " in words_of(reply)


@pytest.mark.parametrize(
    ("rule", "words"),
    [
        ("2 type:land and Opt", "2+ lands and Opt"),
        ("2-4 type:land and no Opt", "2 to 4 lands and no Opt"),
        ("2 [Opt, Ponder]", "2+ (Opt or Ponder)"),
        ("#cantrip", "1+ cantrip"),
    ],
)
def test_a_rule_in_plain_words(site, rule, words):
    deck = pack("8 Opt #cantrip\n12 Ponder #cantrip\n24 Island\n16 Lightning Bolt")
    reply = site.get("/mulligan", params={"v": 1, "query": rule, "max_mulligans": 1, "deck": deck})
    assert f"On 7, keep hands with {words}." in words_of(reply)


def test_a_search_too_large_is_refused_in_the_pages_words():
    with pytest.raises(deckodds.InputError) as refusal:
        deckodds.tune("A", copies="4 A, 4 B, 4 C", simulate=True, vary="A=0..20, B=0..20, C=0..20")
    assert not re.search("--|`", in_page_words(refusal.value.message))


def test_a_count_too_large_points_to_the_simulation_page():
    assert in_page_words(too_large().message).endswith("ask the same on the Simulation page.")
