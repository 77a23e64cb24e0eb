"""What the quick player would like to do next, given the mana that the turn can still make."""

from deckodds.sim.engine.codes import NONE, OFFER, PLAY_LAND
from deckodds.sim.engine.compiling import compiled
from deckodds.sim.engine.move import ability_of, is_same_card, origin_of
from deckodds.sim.engine.paying import price_of
from deckodds.sim.engine.quick.means import copies_of, made_twice
from deckodds.sim.engine.quick.merit import GOAL, worth_of_move
from deckodds.sim.engine.quick.records import MOST_IDEAS
from deckodds.sim.engine.state import Game, State

_FREE = 40
"""For a move that gives back its mana."""


@compiled
def _spare_mana(game: Game) -> int:
    """On the deadline the goal's own mana is kept, but for what an unseen card could bring."""
    needs, means = game.needs, game.means
    if needs.target == NONE:
        return means.most if not needs.turns else means.mana
    if needs.turns:
        return means.mana
    spare = means.most - means.price + (needs.drops > 0 and not means.land)
    return spare if spare > 0 else spare + game.rules.windfall * (means.most < means.price)


@compiled
def _list_ideas(game: Game, state: State, spare: int) -> int:
    """Fill `game.idea` with the moves that are wanted and within reach. Gives their number."""
    means = game.means
    ideas = 0
    for at in range(game.moves.size):
        move = game.moves.cards[at]
        ability = ability_of(game, move)
        if ability.trigger == PLAY_LAND or ability.cost.colours & ~means.colours:
            continue
        cost = price_of(game, state, ability) + ability.use.kicker
        if cost > means.most or ideas == MOST_IDEAS:
            continue
        worth, net = worth_of_move(game, state, ability, spare), cost - ability.use.mana_now
        cost += ability.use.own_mana
        if worth > GOAL // 2:
            is_possible = cost <= means.mana + means.dear or not game.needs.turns
        else:
            dear = means.dear * (ability.use.mana_later > cost)
            is_possible = (
                worth > 0 and cost <= max(spare, means.mana) + dear and net <= spare + dear
            )
        if is_possible:
            idea = game.idea[ideas]
            idea.move, idea.cost, idea.net = move, cost, net
            idea.colours = ability.cost.colours
            idea.drains = idea.colours & ~(ability.use.gives * (net < cost))
            idea.copies = copies_of(state, move)
            idea.is_search = ability.use.finds & game.needs.finders != 0
            idea.worth = worth + GOAL * (origin_of(move) == OFFER)
            ideas += 1
    return ideas


@compiled
def best_idea(game: Game, state: State) -> int:
    """Its number, or NONE: the first of the two moves that together are worth the most."""
    spare = _spare_mana(game)
    ideas = _list_ideas(game, state, spare)
    if ideas < 2:
        return 0 if ideas else NONE
    scarce = ~made_twice(game, state)
    best, most = NONE, 0
    for first in range(ideas):
        idea, then = game.idea[first], 0
        if idea.worth > GOAL // 2:  # no dig may take its mana or name the wrong colour
            then = GOAL
        for second in range(ideas):
            other = game.idea[second]
            is_used_up = is_same_card(other.move, idea.move) and idea.copies == 1
            is_payable = other.cost <= spare - idea.net and not other.colours & idea.drains & scarce
            if is_payable and not is_used_up:
                is_repeat = idea.is_search and other.is_search
                then = max(then, other.worth // (8 if is_repeat else 1))
        is_free = idea.net <= 0 and not ability_of(game, idea.move).use.only_sorts
        # Of a pair, the better goes first.
        worth = 16 * (idea.worth + then + _FREE * is_free) + idea.worth
        if worth > most:
            best, most = first, worth
    return best
