"""The library. Its order is hidden: a card is chosen as it is seen, and only for the real state."""

from deckodds.sim.native.records import compiled, copy_items
from deckodds.sim.rules.piles import card_at, remove, stir, tally
from deckodds.sim.rules.state import SIGHTED, Game, Hidden, State
from deckodds.sim.tables.codes import NONE, Zone


@compiled
def start_streams(hidden: Hidden, seed: int, number: int) -> None:
    """Seed one game's random streams, so that no result depends on which thread plays it."""
    hidden.order = stir(stir(seed, 0), number)
    hidden.luck = stir(stir(seed, 1), number)
    hidden.dealt = hidden.rolls = hidden.sighted[0] = hidden.sighted[1] = 0


@compiled
def face_of(bits: int, sides: int) -> int:
    """A die's roll, from the bits of `stir`."""
    return (bits >> 12) * sides >> 44


@compiled
def roll(hidden: Hidden, sides: int) -> int:
    """A die's roll for anything but the order of the cards, which it leaves as it is."""
    hidden.rolls += 1
    return face_of(stir(hidden.luck, hidden.rolls), sides)


@compiled
def gather_library(game: Game, state: State) -> None:
    hidden, task = game.hidden, game.task
    copy_items(task.copies, state.left, game.kinds)
    state.library = task.size
    if state.is_real:
        copy_items(task.library, hidden.slot, task.slots)
        hidden.slots, hidden.unseen = task.slots, task.size
        hidden.bottomed = hidden.prized = 0


@compiled
def _take_slot(hidden: Hidden, at: int) -> int:
    kind = hidden.slot[at]
    hidden.slot[at] = NONE
    hidden.unseen -= 1
    return kind


@compiled
def _slot_of(hidden: Hidden, kind: int, start: int) -> int:
    at = start
    while at < hidden.slots and hidden.slot[at] != kind:
        at += 1
    return at


@compiled
def next_unseen(hidden: Hidden) -> int:
    """The card under the known ones.

    Empty slots are passed over, so that a search moves no other card in the order. Two decks then
    see nearly the same cards, and their difference has less luck.
    """
    while hidden.unseen:
        hidden.dealt += 1
        at = face_of(stir(hidden.order, hidden.dealt), hidden.slots)
        hidden.sighted[at % SIGHTED & 1] |= 1 << (at % SIGHTED >> 1)
        if hidden.slot[at] != NONE:
            return _take_slot(hidden, at)
    kind = hidden.bottom[0]
    hidden.bottomed -= 1
    for at in range(hidden.bottomed):
        hidden.bottom[at] = hidden.bottom[at + 1]
    return kind


@compiled
def _shuffle_in(hidden: Hidden, kind: int) -> None:
    """Put a card in a free slot. The others keep their order, which the player cannot know."""
    at = _slot_of(hidden, NONE, 0)
    hidden.slot[at] = kind
    hidden.slots = max(hidden.slots, at + 1)
    hidden.unseen += 1


@compiled
def count_in(game: Game, state: State, kind: int, change: int) -> None:
    state.left[kind] += change
    state.library += change
    tally(game, state, kind, Zone.LIBRARY, change)


@compiled
def take_top(game: Game, state: State) -> int:
    """Take the top card. NONE if there is none, or if a copy cannot know it and so goes blind."""
    known = state.size[Zone.TOP]
    if known:
        kind = remove(state, Zone.TOP, known - 1)
    elif state.library and state.is_real:
        kind = next_unseen(game.hidden)
    else:
        state.is_blind |= state.library > 0
        return NONE
    count_in(game, state, kind, -1)
    return kind


@compiled
def bury(game: Game, state: State, kind: int, to: Zone) -> None:
    """Puts a card on the bottom, or shuffles it in."""
    hidden = game.hidden
    count_in(game, state, kind, 1)
    if state.is_real and to == Zone.BOTTOM:
        hidden.bottom[hidden.bottomed] = kind
        hidden.bottomed += 1
    elif state.is_real:
        _shuffle_in(hidden, kind)


@compiled
def shuffle(game: Game, state: State) -> None:
    hidden = game.hidden
    if state.is_real:
        for at in range(state.size[Zone.TOP]):
            _shuffle_in(hidden, card_at(state, Zone.TOP, at))
        for at in range(hidden.bottomed):
            _shuffle_in(hidden, hidden.bottom[at])
        hidden.bottomed = 0
    state.size[Zone.TOP] = 0


@compiled
def show_prizes(game: Game, state: State) -> None:
    """Take the prizes out of the library's counts, as a search shows which cards it lacks."""
    for at in range(game.hidden.prized):
        state.left[game.hidden.prize[at]] -= 1
        tally(game, state, game.hidden.prize[at], Zone.LIBRARY, -1)
    state.knows_prizes = True


@compiled
def take_found(game: Game, state: State, kind: int) -> None:
    """Take a card that a search found out of the library, after the search's shuffle."""
    count_in(game, state, kind, -1)
    if state.is_real:
        hidden = game.hidden
        at = _slot_of(hidden, kind, game.task.home[kind])
        _take_slot(hidden, at if at < hidden.slots else _slot_of(hidden, kind, 0))
