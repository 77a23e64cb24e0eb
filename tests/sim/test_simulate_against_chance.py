"""With no card effects and no opponent, playing the games out agrees with counting."""

import pytest
from enumeration import text
from hypothesis import given, settings
from hypothesis import strategies as st
from scenarios import GAMES, is_near, luck
from test_against_enumeration import TIMED, decks, options, queries

import deckodds

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")

few = settings(max_examples=max(30, settings.default.max_examples // 10))
fewer = settings(max_examples=max(10, settings.default.max_examples // 50))
"""For mulligans, which the player has to practise."""
# Playing a land or casting a spell must not change what is counted.
PLAYABLE = 'A = {type = "Land", text = "{T}: Add {G}."}\nB = {type = "Creature", cost = "{G}"}'
customs = st.sampled_from([None, PLAYABLE])
SWAPS = ["lorcana", "hearthstone"]
GAMES_WITH_TURNS = ["magic", "limited", "commander", "brawl", "yugioh", "onepiece", "starwars"]


def both(query, **asked):
    """The exact chance and the simulated answer; None for a condition that is too rare."""
    try:
        exact = float(deckodds.probability(query, **asked))
    except deckodds.InputError:
        with pytest.raises(deckodds.InputError):
            deckodds.simulate(query, games=100, seed=1, **asked)
        return None
    return exact, deckodds.simulate(query, games=GAMES, seed=1, **asked)


def agree(query, **asked):
    if answers := both(query, **asked):
        exact, played = answers
        assert is_near(played.probability, exact, played.games)


def nearly_agree(query, **asked):
    """The player may choose worse cards to put back than counting does."""
    if answers := both(query, **asked):
        exact, played = answers
        assert played.probability <= exact + luck(exact, played.games)
        assert played.probability >= exact - luck(exact, played.games) - 0.03


@few
@given(decks(10), queries(), st.integers(0, 10))
def test_cards_off_the_top(deck, query, draws):
    agree(text(query), **options(deck, draws=draws))


@few
@given(decks(12), TIMED, st.integers(0, 3), st.booleans(), st.integers(0, 2), customs)
def test_deadlines(deck, query, turn, second, extra, custom):
    asked = options(deck, hand_size=3, turn=turn, on_the_draw=second, extra_draws=extra)
    agree(text(query), custom=custom, **asked)


@few
@given(decks(14), TIMED, st.sampled_from(GAMES_WITH_TURNS + SWAPS), st.booleans(), st.booleans())
def test_every_game(deck, query, game, second, is_crowded):
    players = {"players": 3} if is_crowded and game in ("magic", "commander") else {}
    agree(text(query), **options(deck, game=game, turn=2, on_the_draw=second, **players))


@pytest.mark.parametrize("query", ["pair", "two pair", "straight", "flush", "Ah + #king"])
def test_poker(query):
    agree(query, game="poker", draws=7)
    agree(query, game="poker", holding="Ah, Kh", gone="2h", draws=5)


@few
@given(decks(12), queries(["hand", 1, 2, "prizes"]), st.booleans())
def test_pokemon_redraw_and_prizes(deck, query, second):
    asked = options(deck, game="pokemon", hand_size=2, turn=2, on_the_draw=second)
    agree(text(query), group="basic=[A,B]", **asked)


@few
@given(st.permutations("AABBCCDD"), TIMED, st.none() | TIMED, customs)
def test_known_cards_and_conditions(cards, query, condition, custom):
    asked = options("AABBCCDD..", hand_size=3, turn=2, on_the_draw=True, custom=custom)
    known = {"holding": ", ".join(cards[:3]), "gone": cards[3]}
    agree(text(query), given=condition and text(condition), **known, **asked)


@few
@given(st.permutations("AABBCCDD"), queries(), st.integers(0, 4))
def test_known_cards_and_draws(cards, query, draws):
    known = {"holding": ", ".join(cards[:2]), "gone": ", ".join(cards[2:4])}
    agree(text(query), **options("AABBCCDD..", draws=draws, **known))


@few
@given(decks(9), TIMED, TIMED)
def test_conditions(deck, query, condition):
    agree(text(query), **options(deck, hand_size=2, turn=2, given=text(condition)))


@few
@given(decks(9), TIMED, queries(), st.sampled_from(["onepiece", "starwars"]))
def test_the_whole_hand_redraw(deck, query, keep, game):
    agree(text(query), **options(deck, game=game, hand_size=3, turn=2, keep=text(keep)))


@fewer
@given(decks(10), TIMED, st.integers(1, 3), st.integers(0, 3))
def test_bottoming(deck, query, mulligans, turn):
    nearly_agree(text(query), **options(deck, hand_size=4, turn=turn, mulligans=mulligans))


@fewer
@given(decks(10), TIMED, queries(), st.booleans())
def test_keep_rules(deck, query, keep, free):
    asked = options(deck, hand_size=4, turn=2, keep=text(keep), free_mulligan=free)
    nearly_agree(text(query), **asked)


@fewer
@given(decks(12), TIMED, queries(), st.sampled_from(SWAPS))
def test_swapping_cards(deck, query, keep, game):
    nearly_agree(text(query), **options(deck, game=game, hand_size=3, turn=2, keep=text(keep)))


@pytest.mark.parametrize("extra", [0, 1])
@few
@given(decks(9), TIMED, TIMED, st.booleans())
def test_every_row_and_every_part(extra, deck, first, second, is_second):
    query = f"{text(first)} and {text(second)}"
    asked = options(deck, hand_size=2, turn=3, on_the_draw=is_second, extra_draws=extra)
    exact = deckodds.chance(query, **asked)
    played = deckodds.simulate(query, games=GAMES, seed=1, **asked)
    rows = {row.turn: row.draw if is_second else row.play for row in exact.by_turn}
    assert len(played.by_turn) >= 3
    for row in played.by_turn:
        assert is_near(row.probability, rows[row.turn], row.games), row
    for counted, part in zip(exact.parts, played.parts, strict=True):
        assert part.query == counted.query
        assert is_near(part.probability, counted.probability, part.games), part
