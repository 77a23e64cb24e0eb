"""The decisions inside an ability: which cards it could pick, and which option is taken.

A step that needs an answer leaves the state pending, and is run again once the answer is there.
"""

from deckodds.sim.native.records import compiled
from deckodds.sim.rules.amounts import all_hold, count_bits, fits
from deckodds.sim.rules.evolution import can_evolve, has_base, newcomer
from deckodds.sim.rules.piles import card_at, find, note, place_of, twins_in
from deckodds.sim.rules.sources import add_to_pool, free_mana
from deckodds.sim.rules.state import (
    MOVED,
    PASS,
    RECASTS,
    Game,
    Happening,
    Pending,
    Permanent,
    State,
)
from deckodds.sim.tables.codes import NONE, SIX_TYPES, ZONES, Evolution, Names, Op, Zone
from deckodds.sim.tables.rows import Step

NO, YES = 0, 1
EITHER = 1 << NO | 1 << YES
MOST_OPTION = 30


@compiled
def take_answer(state: State) -> int:
    answer = state.answer
    state.answer = NONE
    return answer


@compiled
def ask(state: State, options: int) -> int:
    """Ask for one of the bits of `options`, and return its number; NONE while that is pending."""
    if state.answer != NONE:
        return take_answer(state)
    if not options & options - 1:
        return count_bits(options - 1)
    state.pending = Pending.OPTION
    state.options = options
    state.choices = count_bits(options)
    return NONE


@compiled
def ask_colour(game: Game, state: State, colours: int) -> int:
    """The chosen colour's bit, or 0 while pending. Colours that no cost asks for are all alike."""
    colour = ask(state, colours & game.colours or colours & -colours)
    return 0 if colour == NONE else 1 << colour


@compiled
def name_floating_mana(game: Game, state: State) -> bool:
    """Give each floating mana one colour, before a new card is seen. False while pending."""
    at = 0
    while at < state.lots:
        mana, count = state.pool[at].mana, state.pool[at].count
        at += 1
        if count_bits(mana & SIX_TYPES) > 1:
            colour = ask_colour(game, state, mana & SIX_TYPES)
            if not colour:
                return False
            named = 1 if count_bits(mana & game.colours) > 1 else count
            add_to_pool(game, state, mana, -named)
            add_to_pool(game, state, mana & ~SIX_TYPES | colour, named)
            note(game, state, Happening.NAMES, NONE, colour, named)
            at = 0
    return True


@compiled
def halt(state: State) -> None:
    """A copy can go no further."""
    state.is_blind = True
    state.pending = Pending.LUCK


@compiled
def are_alike(game: Game, one: Permanent, other: Permanent) -> bool:
    return (
        game.kind[one.kind].twin == game.kind[other.kind].twin
        and (one.tapped == other.tapped and one.sick == other.sick and one.used == other.used)
        and (one.counters == other.counters and one.colours == other.colours)
        and one.done == other.done
        and (one.own == other.own and one.former == other.former and one.held == other.held)
        and (one.is_new == other.is_new and one.is_doomed == other.is_doomed)
        and (one.is_exerted == other.is_exerted and one.is_attacking == other.is_attacking)
        and (one.host == other.host and not one.is_host and not other.is_host)
    )


@compiled
def _times_moved(state: State, kind: int) -> int:
    times = 0
    for at in range(state.now.moved_from, state.size[MOVED]):
        times += card_at(state, MOVED, at) == kind
    return times


@compiled
def can_enter(game: Game, state: State, kind: int) -> bool:
    return game.kind[kind].can_enter and all_hold(game, state, game.kind[kind].room, NONE)


@compiled
def _value_moved(game: Game, state: State) -> int:
    value = 0
    for at in range(state.now.moved_from, state.size[MOVED]):
        value += game.kind[card_at(state, MOVED, at)].value
    return value


@compiled
def _shares(game: Game, state: State, step: Step, kind: int) -> bool:
    own, common = game.kind[kind], 0
    for at in range(state.permanents):
        if fits(game, step.sharing, state.board[at].kind):
            other = game.kind[state.board[at].kind]
            common |= (
                own.colours & other.colours if step.shares_colour else own.tribes & other.tribes
            )
    return common != 0


@compiled
def _may_pick(game: Game, state: State, step: Step, kind: int) -> bool:
    if step.cards != NONE and not fits(game, step.cards, kind):
        return False
    if step.op == Op.MOVE and step.to == Zone.BOARD and not can_enter(game, state, kind):
        return False
    is_evolving = step.evolution != Evolution.NONE and step.op == Op.MOVE
    if is_evolving and not has_base(game, state, step, kind):
        return False
    if step.to == Zone.RECAST:
        twin = game.kind[kind].twin
        if twins_in(game, state, RECASTS, twin) >= twins_in(game, state, Zone.GRAVEYARD, twin):
            return False
    if step.minds_costs and not step.is_cost:
        twin = game.kind[kind].twin
        if twins_in(game, state, MOVED, twin) >= twins_in(game, state, Zone.GRAVEYARD, twin):
            return False
    if step.total != NONE and _value_moved(game, state) + game.kind[kind].value > step.total:
        return False
    if step.sharing != NONE and not _shares(game, state, step, kind):
        return False
    over = 0 if step.value == NONE else game.kind[kind].value - state.now.value
    names, is_named = step.names, True
    match names:
        case Names.ANY:
            pass
        case Names.SAME:
            is_named = state.size[MOVED] == state.now.moved_from or _times_moved(state, kind) > 0
        case Names.DIFFERENT:
            is_named = _times_moved(state, kind) == 0
        case Names.AS_THIS:
            is_named = game.kind[kind].legend == game.kind[state.now.kind].legend
        case Names.CHOSEN:
            is_named = kind == state.now.cause
    return is_named and (over == 0 if step.is_exact else over <= 0)


@compiled
def _is_there(game: Game, state: State, step: Step, kind: int) -> bool:
    """Whether a search can find this kind. A copy that it has put back is not found again."""
    is_back = step.to == Zone.TOP or step.to == Zone.BOTTOM
    found = _times_moved(state, kind) if is_back else 0
    return state.left[kind] > found and _may_pick(game, state, step, kind)


@compiled
def _add_pick(game: Game, pick: int) -> None:
    """Add a pick to `game.pick`, which is kept in order with each pick once."""
    at = game.picks
    while at and game.pick[at - 1] > pick:
        at -= 1
    if not at or game.pick[at - 1] != pick:
        for place in range(game.picks, at, -1):
            game.pick[place] = game.pick[place - 1]
        game.pick[at] = pick
        game.picks += 1


@compiled
def _list_permanents(game: Game, state: State, step: Step) -> int:
    this, cards = place_of(state, state.now.this), 0
    for at in range(state.permanents):
        each = state.board[at]
        if (step.other and at == this) or not _may_pick(game, state, step, each.kind):
            continue
        if each.tapped and (step.op == Op.TAP or step.untapped):
            continue
        if (step.only_tapped and not each.tapped) or (step.op == Op.HAUNT and each.is_picked):
            continue
        if step.op == Op.EVOLVE and not can_evolve(game, state, step, newcomer(state, step), at):
            continue
        if step.op == Op.SWITCH and each.counters:
            continue
        if step.op == Op.UNTAP and (
            each.is_picked or (not each.tapped and free_mana(game, state, at) == NONE)
        ):
            continue
        cards += 1
        last = game.pick[game.picks - 1] if game.picks else NONE
        is_new = last == NONE or this == last or this == at
        if is_new or not are_alike(game, state.board[last], each):
            _add_pick(game, at)
    return cards


@compiled
def _own_place(game: Game, state: State, step: Step) -> int:
    """The graveyard place of the card whose ability picks others there; else NONE."""
    if step.other and step.origin == Zone.GRAVEYARD == game.ability[state.now.ability].home:
        return find(state, Zone.GRAVEYARD, state.now.kind)
    return NONE


@compiled
def list_picks(game: Game, state: State, step: Step) -> int:
    """Lists one of each sort in `game.pick`, and gives how many cards could be picked in all.

    A pick is a place on the board, or elsewhere the first kind that is as good.
    """
    origin, cards = step.origin, 0
    game.picks = 0
    if origin == Zone.BOARD:
        cards = _list_permanents(game, state, step)
    elif origin == Zone.LIBRARY:
        for link in range(step.rows.start, step.rows.stop):
            kind = game.link[link]
            if _is_there(game, state, step, kind):
                cards += state.left[kind]
                _add_pick(game, game.kind[kind].twin)
    else:
        own = _own_place(game, state, step)
        for at in range(state.size[origin] - 1, -1, -1):
            kind = card_at(state, origin, at)
            if at != own and _may_pick(game, state, step, kind):
                cards += 1
                if cards == 1 or not step.topmost:
                    _add_pick(game, game.presence[kind * ZONES + origin].like)
    if step.optional:
        _add_pick(game, PASS)
    return cards


@compiled
def place_picked(game: Game, state: State, step: Step, pick: int) -> int:
    """The place of the card that a pick stands for, in the form that `zones.take` wants."""
    origin = step.origin
    if origin == Zone.LIBRARY:
        for link in range(step.rows.start, step.rows.stop):
            kind = game.link[link]
            if game.kind[kind].twin == pick and _is_there(game, state, step, kind):
                return kind
    elif origin != Zone.BOARD:
        own = _own_place(game, state, step)
        for at in range(state.size[origin] - 1, -1, -1):
            kind = card_at(state, origin, at)
            is_like = at != own and game.presence[kind * ZONES + origin].like == pick
            if is_like and _may_pick(game, state, step, kind):
                return at
    return pick


@compiled
def place_rolled(game: Game, state: State, step: Step, number: int) -> int:
    """The place in the pile of the card with this number among those that could be picked."""
    at, own = NONE, _own_place(game, state, step)
    while number >= 0:
        at += 1
        number -= at != own and _may_pick(game, state, step, card_at(state, step.origin, at))
    return at
