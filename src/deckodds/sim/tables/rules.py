"""The figures that hold for a whole game."""

from deckodds.model import limits
from deckodds.model.deck import COLOURS
from deckodds.model.goal import Verb
from deckodds.sim.engine import codes
from deckodds.sim.tables.cards import CardRows
from deckodds.sim.tables.goals import turn_of
from deckodds.sim.tables.kinds import Kinds
from deckodds.sim.tables.mana import bits_of, union
from deckodds.sim.tables.rows import Row, Rows
from deckodds.sim.tables.wishes import is_plain_list


def dealing_rules(kinds: Kinds) -> Row:
    setup = kinds.setup
    turns = range(limits.TURN + 1)
    return {
        "seed": setup.seed,
        "hand": setup.hand,
        "prizes": setup.prizes,
        "life": setup.life,
        "mulligans": len(setup.bottoms) - 1,
        "swaps": setup.swaps,
        "bottoms": list(setup.bottoms),
        "draws": list(setup.draws),
        "extra": setup.extra,
        "extra_turn": setup.extra_turn,
        "destroys": [setup.destroy_land_on.count(turn) for turn in turns],
        "discards": [setup.discard_on.count(turn) for turn in turns],
        "latest": setup.latest,
        "last_turn": max([0, *[turn_of(count.when) for count in kinds.counts]]),
    }


def _main_spell(kinds: Kinds) -> int:
    if len(kinds.goal_spells) == 1:
        return min(kinds.goal_spells)
    is_for_mana = any(count.verb is Verb.MANA for count in kinds.counts)
    return codes.NO_SPELL if is_for_mana and not kinds.goal_spells else codes.ANY_SPELL


def playing_rules(rows: Rows, cards: CardRows) -> Row:
    kinds, setup, tables = cards.kinds, cards.kinds.setup, rows.tables
    has_choices = kinds.is_about_mana or any(
        row["trigger"] != codes.PLAY_LAND or row["costs"]["stop"] > row["costs"]["start"]
        for row in tables["ability"]
    )
    has_choices |= bool(setup.destroy_land_on or setup.discard_on)
    wants_more = all(row.get("most", codes.MANY) == codes.MANY for row in tables["aim"])
    last_row = min(setup.last_row, setup.latest) if has_choices else setup.last_row
    return {
        "plays_matter": has_choices,
        "plays_in_upkeep": any(row.get("is_for_upkeep") for row in tables["ability"]),
        "needs_all": is_plain_list(setup.goal),
        "likes_lands": wants_more,
        "may_rest": wants_more and not (setup.given or setup.destroy_land_on or setup.discard_on),
        "may_skip": not setup.noted and not any(row.get("is_fleeting") for row in cards.rows),
        "last_row": last_row,
        "tallies": len(rows.tallies),
        "nodes": len(tables["node"]),
        "aims": len(tables["aim"]),
        "leaves": len(tables["leaf"]),
        "mana_goals": len(tables["mana_goal"]),
        "barred_limit": cards.abilities.limits.get(setup.barred_on_turn_one or "", codes.NONE),
        "main_spell": _main_spell(kinds),
        "graveyard": cards.abilities.graveyard,
        "triggers": union([row.get("triggers", 0) for row in cards.rows]),
        "needs_clearing": any(
            row.get("is_legend") or row["host"] != codes.NONE for row in cards.rows
        ),
        "lands_from_top": any(row.get("lands_from_top") for row in cards.rows),
        "wanted": bits_of(+kinds.wanted),
    }


def library_rates(cards: CardRows) -> Row:
    """The shares of the library that the careful player counts on."""
    held = [(kind, row.get("held", {})) for kind, row in enumerate(cards.rows)]
    ramp = [(kind, 0.6) for kind, row in held if row.get("mana_later") or row.get("burst")]
    lands = [(kind, 0.4) for kind, row in held if row.get("lands") or row.get("mana_later")]
    lands += [(kind, 1) for kind, row in enumerate(cards.rows) if row.get("land_mana")]
    slow = [
        (
            kind,
            1 if row["land_is_slow"] else 0.5 * bool(cards.rows[row["land"]]["unless"]["stop"]),
        )
        for kind, row in enumerate(cards.rows)
        if row.get("land_mana")
    ]
    return {
        "land_rate": cards.kinds.rate(dict(lands).items()),
        "slow_rate": cards.kinds.rate(slow),
        "ramp_rate": cards.kinds.rate(ramp),
    }


def colour_tables(kinds: Kinds) -> Row:
    """For each set of colours: how dear its mana is to spend, and which colour to name."""
    prices, favourites = [], []
    for mask in range(codes.SIX_TYPES + 1):
        wants = [(kinds.wanted[c], -at) for at, c in enumerate(COLOURS) if mask >> at & 1]
        prices.append(sum(1 + 2 * want for want, _ in wants))
        favourites.append(1 << -max(wants)[1] if wants else 0)
    repeats = codes.MASKS // len(prices)
    return {"price": prices * repeats, "favourite": favourites * repeats}
