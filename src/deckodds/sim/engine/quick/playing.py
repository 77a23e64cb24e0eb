"""The quick player's main phase: pick what to do, then find the mana for it."""

from deckodds.sim.engine.codes import ANOTHER_ENTERS, NONE, OFFER, PLAY_LAND, SIX_TYPES
from deckodds.sim.engine.compiling import compiled
from deckodds.sim.engine.move import ability_of, origin_of
from deckodds.sim.engine.moves import list_moves
from deckodds.sim.engine.paying import price_of
from deckodds.sim.engine.quick.funding import fetch_to_use, land_to_play, rule_out, toward
from deckodds.sim.engine.quick.ideas import best_idea
from deckodds.sim.engine.quick.lands import best_land, land_pays, wastes_drop
from deckodds.sim.engine.quick.lanes import filled, widest
from deckodds.sim.engine.quick.means import count_means
from deckodds.sim.engine.quick.merit import GOAL, is_kept_for_its_colour
from deckodds.sim.engine.quick.needs import assess
from deckodds.sim.engine.quick.picking import likes_top
from deckodds.sim.engine.quick.stopping import is_hopeless
from deckodds.sim.engine.quick.trying import can_make
from deckodds.sim.engine.state import Game, State


@compiled
def _for_bare_mana(game: Game, state: State) -> int:
    """Toward a target that no idea stands for: mana alone, or a spell that takes tricks.

    It also notes the target's price.
    """
    needs, means = game.needs, game.means
    means.price = 0
    if needs.target == NONE:
        return NONE
    wish = game.wish[needs.target]
    cost = game.purse.no_colours if wish.spell == NONE else game.ability[wish.spell].cost
    means.price = wish.mana
    if wish.spell != NONE:
        means.price = price_of(game, state, game.ability[wish.spell])
    if not needs.turns:
        needs.urgent = cost.colours & ~means.colours
    is_at_hand = not needs.missing >> needs.target & 1
    within = means.mana + means.dear
    if not needs.turns:
        within = means.most + 3 * means.has_tricks
    is_sure = means.price <= within and not cost.colours & ~means.colours
    if wish.mana and is_at_hand and is_sure and (not wish.least or means.price > means.most):
        return toward(game, state, cost, not needs.turns)
    return NONE


@compiled
def _for_an_idea(game: Game, state: State) -> int:
    needs, means = game.needs, game.means
    while True:
        number = best_idea(game, state)
        if number == NONE:
            return NONE
        idea = game.idea[number]
        is_goal = GOAL // 2 < idea.worth <= GOAL
        # On the day, the land goes first, so that the right mana is left.
        is_land_settled = not needs.missing & needs.unplaced and not needs.short
        waits = not is_goal and not needs.turns and means.land * idea.cost > 0 and is_land_settled
        use = ability_of(game, idea.move).use
        may_cost_a_land = use.is_risky and not use.looks and origin_of(idea.move) != OFFER
        waits |= may_cost_a_land and means.land > 0
        may_pay = is_goal or idea.cost <= means.now or not needs.turns or idea.cost > means.mana
        if may_pay and not waits and can_make(game, state, idea.move, is_goal):
            return idea.move
        cost = ability_of(game, idea.move).cost
        needs.keenness = idea.worth
        move = toward(game, state, cost, is_goal and not needs.turns)
        if move != NONE:
            return move
        rule_out(game, idea.move)


@compiled
def _for_a_better_land(game: Game, state: State) -> int:
    """If no land in hand will do, search or dig with the mana that there is without one."""
    land = best_land(game, state, False)
    if land == NONE or not wastes_drop(game, land):
        return NONE
    if not game.needs.turns and land_pays(game, state, ability_of(game, land).kind):
        return NONE
    best, most = NONE, 0.0
    for at in range(game.moves.size):
        move = game.moves.cards[at]
        ability = ability_of(game, move)
        use = ability.use
        looks = 20.0 if use.finds & game.needs.finders or use.lands else use.looks
        looks *= 1 + (filled(game.needs.short, use.supply) > 0)
        worth = looks / (0.2 + max(0, ability.cost.total + use.then_cost - use.mana_now))
        is_now = ability.cost.total + use.then_cost <= game.means.now and not use.only_sorts
        is_dig = ability.trigger != PLAY_LAND and not use.is_fetch and use.mana_later >= 0
        is_dig &= not is_kept_for_its_colour(game, use)
        if is_dig and is_now and worth > most and can_make(game, state, move, False):
            best, most = move, worth
    return best


@compiled
def _last_piece(game: Game) -> int:
    """It may bring much mana, so it comes first."""
    for at in range(game.moves.size):
        ability = ability_of(game, game.moves.cards[at])
        is_piece = game.role[ability.kind].serves & game.needs.unplaced != 0
        if is_piece and ability.trigger == PLAY_LAND and not ability.use.is_risky:
            return game.moves.cards[at]
    return NONE


@compiled
def _changes_nothing(game: Game, land: int) -> bool:
    """Whether this land, played for want of anything to do, leaves nothing to do either."""
    kind = ability_of(game, land).kind
    about = game.kind[kind]
    is_quiet = not about.on_board.stop and not game.rules.triggers >> ANOTHER_ENTERS & 1
    is_plain = game.means.is_plain and about.plain != 0 and game.needs.drops == game.needs.turns + 1
    return is_quiet and is_plain and game.needs.turns > 0 and not game.means.has_shuffle


@compiled
def next_move(game: Game, state: State) -> int:
    """Or NONE, to end the turn."""
    needs = game.needs
    list_moves(game, state)
    count_means(game, state)
    if game.means.is_idle:
        return NONE
    needs.urgent = needs.liked = 0
    needs.keenness = GOAL
    is_top_bad = state.top.size > 0 and not likes_top(game, state)
    assess(game, state, NONE, 0)
    if game.may_stop and is_hopeless(game):
        game.is_over = True
        return NONE
    is_thinning = needs.missing != 0 and needs.lands_short <= 0 and not needs.unplaced
    is_thinning |= game.rules.delves
    needs.wants_shuffle = is_top_bad or (is_thinning and not state.top.size and not needs.puts_back)
    needs.wants_shuffle |= game.rules.delves and not needs.turns
    move = fetch_to_use(game, state, False) if needs.wants_shuffle else NONE
    if move == NONE and needs.wants_shuffle and game.means.has_shuffle and not needs.short:
        needs.urgent = SIX_TYPES
        move = land_to_play(game, state, False)
        needs.urgent = 0
    if move == NONE and needs.to_place == 1 and not needs.missing & needs.unplaced:
        move = _last_piece(game)
    move = _for_bare_mana(game, state) if move == NONE else move
    if move == NONE and game.means.has_land and (needs.unplaced or needs.short):
        move = _for_a_better_land(game, state)
    move = _for_an_idea(game, state) if move == NONE else move
    if move == NONE:
        needs.urgent = needs.liked = 0
        move = land_to_play(game, state, False)
        game.is_last_move = move != NONE and _changes_nothing(game, move)
    # An untapped fetch waits until its mana is wanted, unless a tapped land may have the colours.
    may_wait = widest(game.rules.sources) < 2 or needs.puts_back or needs.lands_short > 0
    return fetch_to_use(game, state, may_wait) if move == NONE else move
