"""What the goal still lacks: cards, lands and colours."""

from deckodds.sim.engine.codes import MANY, NONE, UNKNOWN
from deckodds.sim.engine.compiling import compiled
from deckodds.sim.engine.paying import price_of
from deckodds.sim.engine.quick.lanes import less
from deckodds.sim.engine.records import Bits
from deckodds.sim.engine.state import Game, State
from deckodds.sim.engine.zones import will_be_tapped


@compiled
def _note_wishes(game: Game, state: State, gone: int, coming: int) -> None:
    needs, tallies = game.needs, state.tallies
    needs.missing = needs.open = needs.unplaced = needs.to_place = needs.turns = 0
    needs.finders = Bits(0)
    needs.target = NONE
    for at in range(game.rules.wishes):
        wish = game.wish[at]
        left = wish.done_at - tallies.cards[wish.done]
        if wish.turn < state.turn or (left <= 0 and wish.done != wish.tally):
            continue
        lack = wish.least - tallies.cards[wish.tally] + (game.role[gone].serves >> at & 1)
        for depth in range(coming):
            lack -= game.role[state.top.cards[state.top.size - 1 - depth]].serves >> at & 1
        needs.lack[at] = lack
        if lack > 0:
            needs.missing |= 1 << at
            needs.finders |= wish.finders
        if left > 0:
            needs.open |= 1 << at
            needs.unplaced |= wish.is_placed << at
            needs.to_place += wish.is_placed * left
        if needs.target == NONE:
            needs.turns = wish.turn - state.turn
            needs.target = at if wish.growth and left > 0 else NONE


@compiled
def is_slow(game: Game, state: State, card: int) -> bool:
    """Whether, as the last land to be played, it would give no mana."""
    about = game.kind[card]
    return about.land_is_slow or (
        game.kind[about.land].unless.stop > 0
        and will_be_tapped(game, state, about.land, max(0, game.needs.drops - 1))
    )


@compiled
def _note_board(game: Game, state: State) -> int:
    """Gives the colours that it makes."""
    needs = game.needs
    short = game.rules.sources if needs.target != NONE else Bits(0)
    steady = colours = plain_lands = ready = synergies = 0
    tutors, is_rich = Bits(0), False
    for at in range(state.permanents):
        role = game.role[state.board[at].kind]
        steady += role.steady
        plain_lands += role.is_plain_land
        is_rich |= role.bounces > 0
        synergies += role.has_synergy
        short = less(short, role.supply) if short else short
        colours |= role.makes
        tutors |= role.finds
        ready += role.finds & needs.finders != 0
    needs.steady, needs.plain_lands, needs.board_short = steady, plain_lands, short
    needs.tutors, needs.tutors_ready, needs.synergies = tutors, ready, synergies
    needs.has_rich_land = is_rich
    return colours


@compiled
def _note_held(game: Game, state: State, without: int, coming: int) -> None:
    """Those of the hand, and the known cards that will be drawn."""
    needs, held = game.needs, state.hand.size
    short = quick_short = needs.board_short
    tutors = needs.tutors
    colours = lands = slow = digs = ramp = puts_back = searches = 0
    for at in range(held + coming):
        kind = (
            state.hand.cards[at] if at < held else state.top.cards[state.top.size - 1 + held - at]
        )
        role = game.role[UNKNOWN if at == without else kind]
        colours |= role.colours
        tutors |= role.held_finds
        searches += role.held_finds & needs.finders != 0
        lands += role.as_lands
        is_tapped = is_slow(game, state, kind) if role.may_be_slow else role.is_slow
        slow += is_tapped
        if needs.board_short:
            short = less(short, role.land_supply)
            quick_short = less(quick_short, Bits(0) if is_tapped else role.land_supply)
        digs += role.digs
        ramp += role.ramps
        puts_back |= role.puts_back
    needs.short, needs.quick_short = short if needs.drops else needs.board_short, quick_short
    needs.tutors, needs.colours = tutors, colours
    needs.lands, needs.slow_lands, needs.digs, needs.ramp = lands, slow, digs, ramp
    needs.puts_back, needs.tutors_held = puts_back > 0, searches


@compiled
def target_spell(game: Game) -> int:
    """The ability that casts it, or NONE."""
    return NONE if game.needs.target == NONE else game.wish[game.needs.target].spell


@compiled
def _growth(game: Game, state: State) -> int:
    """The sources that the target takes, after delve and discounts."""
    wish = game.wish[game.needs.target]
    if wish.spell == NONE:
        return wish.growth
    return wish.growth - wish.mana + price_of(game, state, game.ability[wish.spell])


@compiled
def _short_later(game: Game, state: State) -> int:
    """The most sources that a wish after the target lacks."""
    needs, short = game.needs, -MANY
    for at in range(needs.target + 1, game.rules.wishes):
        wish = game.wish[at]
        if needs.open >> at & 1 and wish.growth:
            drops = max(0, state.drops) + wish.turn - state.turn
            short = max(short, wish.growth - needs.steady - min(drops, needs.lands))
    return short


@compiled
def assess(game: Game, state: State, without: int, due: int) -> None:
    """Fill `game.needs`, as if the hand lacked the card at `without`, with `due` cards to draw."""
    needs, rules = game.needs, game.rules
    coming = due + rules.draws[max(state.turn, rules.latest)] - rules.draws[state.turn]
    coming = min(coming, state.top.size)
    _note_wishes(game, state, UNKNOWN if without == NONE else state.hand.cards[without], coming)
    needs.drops = max(0, state.drops) + needs.turns
    made = _note_board(game, state)
    _note_held(game, state, without, coming)
    needs.colours &= ~made
    needs.unmade = rules.wanted & ~made
    needs.lands_short, needs.mana_left = 0, MANY
    if needs.target != NONE:
        early = needs.drops - (game.wish[needs.target].mana > 0)
        playable = needs.lands - max(0, needs.slow_lands - max(0, early))
        needs.lands_short = _growth(game, state) - needs.steady - min(needs.drops, playable)
        if needs.turns:
            needs.lands_short = max(needs.lands_short, _short_later(game, state))
