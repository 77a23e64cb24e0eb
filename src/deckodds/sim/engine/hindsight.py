"""Spares the games that no play could win. The player learns nothing from this."""

from deckodds.sim.engine.compiling import compiled
from deckodds.sim.engine.library import settle_one_more
from deckodds.sim.engine.state import Game, State

_FURTHEST = 60


@compiled
def is_out_of_reach(game: Game, state: State) -> bool:
    """Whether the cards that all the draws and digs could reach lack a key card, or the mana."""
    rules = game.rules
    missing = rules.key_cards - state.tallies.cards[rules.key_tally]
    reach = rules.draws[rules.last_turn] - rules.draws[0] + rules.commanders_reach
    from_lands, from_spells = 0, rules.commanders_mana
    at = 0
    while missing > 0 or min(from_lands, rules.most_from_lands) + from_spells < rules.key_mana:
        if at < state.hand.size:
            kind = game.kind[state.hand.cards[at]]
            at += 1
        elif reach > _FURTHEST or not game.unseen:
            return False
        elif game.upcoming.size == reach:
            return True
        else:
            kind = game.kind[settle_one_more(game)]
            missing -= kind.is_key
        reach += kind.reach
        from_lands += kind.most_as_land
        from_spells += kind.most_mana
    return False
