"""The library's hidden order. Only the real game comes here, and a card is chosen as it is seen."""

from deckodds.sim.engine.codes import NONE, PLAN, REAL, SHUFFLES, UNKNOWN
from deckodds.sim.engine.compiling import compiled
from deckodds.sim.engine.piles import copy_pile, find, insert, note, push, remove
from deckodds.sim.engine.records import Bits
from deckodds.sim.engine.state import Game, State


@compiled
def _scramble(bits: Bits) -> Bits:
    """SplitMix64's output function."""
    bits = (bits ^ (bits >> Bits(30))) * Bits(0xBF58476D1CE4E5B9)
    bits = (bits ^ (bits >> Bits(27))) * Bits(0x94D049BB133111EB)
    return bits ^ (bits >> Bits(31))


@compiled
def start_streams(game: Game, number: int) -> None:
    """Each game has its own, so no result depends on which thread plays it."""
    game.order = _scramble(_scramble(game.rules.seed) + Bits(number) * Bits(0xD1342543DE82EF95))
    game.luck = _scramble(game.order)


@compiled
def _face(stream: Bits, sides: int) -> int:
    return int(((_scramble(stream) >> Bits(16)) * Bits(sides)) >> Bits(48))


@compiled
def roll(game: Game, sides: int) -> int:
    """For all but the order of the cards, which it leaves as it is."""
    game.luck += Bits(0x9E3779B97F4A7C15)
    return _face(game.luck, sides)


@compiled
def gather_library(game: Game) -> None:
    copy_pile(game.library, game.slots)
    game.unseen = game.library.size
    game.upcoming.size = game.bottom.size = 0


@compiled
def _take_slot(game: Game, at: int) -> int:
    kind = game.slots.cards[at]
    game.slots.cards[at] = NONE
    game.unseen -= 1
    return kind


@compiled
def _take_at_random(game: Game) -> int:
    """Empty slots are passed over, so that a search moves no other card in the order.

    Two decks, or two players, then see nearly the same cards, and their difference has less luck.
    """
    while True:
        game.order += Bits(0x9E3779B97F4A7C15)
        at = _face(game.order, game.slots.size)
        if game.slots.cards[at] != NONE:
            return _take_slot(game, at)


@compiled
def _fill_slot(game: Game, kind: int) -> None:
    at = find(game.slots, NONE)
    game.unseen += 1
    if at < 0:
        push(game.slots, kind)
    else:
        game.slots.cards[at] = kind


@compiled
def next_unseen(game: Game) -> int:
    """The card under the known ones; NONE if the library has run out."""
    if game.upcoming.size:
        return remove(game.upcoming, 0)
    if game.unseen:
        return _take_at_random(game)
    return remove(game.bottom, 0) if game.bottom.size else NONE


@compiled
def settle_one_more(game: Game) -> int:
    """Choose the next card of the order now, without anyone seeing it."""
    kind = _take_at_random(game)
    push(game.upcoming, kind)
    return kind


@compiled
def shuffle_in(game: Game, kind: int) -> None:
    """The unseen cards keep their order, which is as good as a new one to the player."""
    upcoming = game.upcoming
    place = roll(game, upcoming.size + game.unseen + 1) if upcoming.size else 0
    if place < upcoming.size:
        insert(upcoming, place, kind)
    else:
        _fill_slot(game, kind)


@compiled
def take_top(game: Game, state: State) -> int:
    if state.top.size:
        state.top.size -= 1
        kind = state.top.cards[state.top.size]
    elif state.role == REAL:
        kind = next_unseen(game)
        game.has_learnt = True
    else:
        kind = UNKNOWN
    if kind > UNKNOWN and state.left.size:
        state.left.cards[kind] -= 1
    return kind


@compiled
def shuffle(game: Game, state: State, is_told: bool) -> None:
    if state.role == REAL:
        for at in range(state.top.size):
            shuffle_in(game, state.top.cards[at])
        for at in range(game.bottom.size):
            shuffle_in(game, game.bottom.cards[at])
        game.bottom.size = 0
        note(game, state, SHUFFLES, NONE, is_told, 0)
    state.top.size = 0
    state.glimpses = 0


@compiled
def can_find(game: Game, state: State, kind: int, found: int) -> bool:
    """A real search also shows what is prized."""
    if state.role == REAL and game.prizes.size:
        return find(game.slots, kind) >= 0 or find(game.upcoming, kind) >= 0
    return state.left.cards[kind] > found


@compiled
def _take_any_copy(game: Game, kind: int) -> None:
    """Each is as likely as another, wherever it lies, so that the order stays fair."""
    upcoming = game.upcoming
    if find(upcoming, kind) >= 0:
        copies = 0
        for at in range(upcoming.size):
            copies += upcoming.cards[at] == kind
        for at in range(game.slots.size):
            copies += game.slots.cards[at] == kind
        copy = roll(game, copies)
        for at in range(upcoming.size):
            copy -= upcoming.cards[at] == kind
            if copy < 0:
                remove(upcoming, at)
                return
    _take_slot(game, find(game.slots, kind))


@compiled
def take_found(game: Game, state: State, kind: int) -> None:
    """After the search's shuffle."""
    state.left.cards[kind] -= 1
    if state.role == REAL:
        _take_any_copy(game, kind)
        game.searched += 1
    elif state.role == PLAN:
        state.thinned = min(3, state.thinned + game.kind[kind].is_land)
