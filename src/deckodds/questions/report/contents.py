"""What a deck has, by its cards' text: no game is played for this."""

from collections import Counter
from collections.abc import Iterator

from deckodds.exact.hypergeometric import at_least
from deckodds.model import effects as fx
from deckodds.model.deck import COLOURS
from deckodds.model.faces import Face
from deckodds.model.filters import ANY
from deckodds.optimize.libraries import is_land, is_spell
from deckodds.questions.played.cards import KnownCards
from deckodds.questions.played.roles import Role, are_lands
from deckodds.questions.report import answer
from deckodds.sim.setup import Setup
from deckodds.sim.tables.inspection import parts_of, walk
from deckodds.sim.tables.kinds import Kinds

_TOP_OF_CURVE = 7
_NAMES = {Role.RAMP: "ramp", Role.LANDS: "land search", Role.DRAW: "draw", Role.TUTOR: "tutor"}
_UNWANTED = (fx.Zone.TOP, fx.Zone.BOTTOM, fx.Zone.GRAVEYARD, fx.Zone.LIBRARY, fx.Zone.EXILE)
_CHEATS, _SINGLE_CHEATS = 4, 10
"""So many such cards make a plan, and so many beside a commander."""


def role_names(cards: KnownCards, card: int) -> list[str]:
    names = ["land"] * is_land(cards.played[card])
    return names + [name for role, name in _NAMES.items() if role & cards.roles[card]]


def curve_of(setup: Setup) -> list[answer.CurveStep]:
    spells = filter(is_spell, (setup.cards[at] for at in (*setup.library, *setup.commanders)))
    copies = Counter(min(_TOP_OF_CURVE, card.mana_value) for card in spells)
    values = range(min(copies, default=0), max(copies, default=-1) + 1)
    return [answer.CurveStep(value, copies[value]) for value in values]


def groups_of(setup: Setup, cards: KnownCards) -> list[answer.Group]:
    copies = Counter([*setup.library, *setup.commanders])
    order = sorted(
        copies, key=lambda at: (-copies[at], setup.cards[at].mana_value, setup.cards[at].name)
    )
    groups = []
    for name in ("land", *_NAMES.values()):
        members = [at for at in order if name in role_names(cards, at)]
        if members or name != _NAMES[Role.LANDS]:
            title = name + "s" * (name in ("land", "tutor"))
            names = [setup.cards[at].name for at in members]
            groups.append(answer.Group(title, sum(copies[at] for at in members), names))
    return groups


def _looks(face: Face) -> Iterator[tuple[int, list[fx.Move]]]:
    """Each look at a fixed number of cards, with the moves that then take some of a kind."""
    for ability in parts_of([face], fx.Ability):
        steps = [each for each in walk(ability.steps) if isinstance(each, fx.Look | fx.Move)]
        starts = [at for at, step in enumerate(steps) if isinstance(step, fx.Look)]
        for start, stop in zip(starts, [*starts[1:], len(steps)], strict=False):
            look, *rest = steps[start:stop]
            takes = [
                move
                for move in rest
                if isinstance(move, fx.Move)
                and move.origin is fx.Zone.LOOKED_AT
                and move.to not in _UNWANTED
            ]
            is_fixed = isinstance(look, fx.Look) and look.until is None
            is_choosy = takes and all(move.cards != ANY and move.value is None for move in takes)
            if is_fixed and is_choosy and isinstance(look.amount, int):
                yield look.amount, takes


def looks_of(setup: Setup, kinds: Kinds) -> list[answer.Look]:
    """What each look at the top finds, counted over the library without that one copy."""
    copies, found = Counter(setup.library), set[answer.Look]()
    for card in sorted({*setup.library, *setup.commanders}):
        rest = copies - Counter([card])
        for number, takes in (each for face in setup.cards[card].faces for each in _looks(face)):
            fitting = {kind for move in takes for kind in kinds.fitting(move.cards)}
            hits, size = (
                sum(n for at, n in rest.items() if kinds.of_card[at] in fitting),
                rest.total(),
            )
            one, two = (float(at_least(least, hits, size, min(number, size))) for least in (1, 2))
            takes_two = number > 1 and len(takes) == 1 and takes[0].amount != 1
            row = answer.Look(setup.cards[card].name, number, hits, one, two if takes_two else None)
            found.add(row)
    return sorted(found, key=lambda row: (row.probability, row.name, row.cards))


def unmade_colours(setup: Setup) -> dict[str, list[str]]:
    """Each colour that a cost asks for and no card makes, with the spells that ask for it."""
    cards = [setup.cards[at] for at in sorted({*setup.library, *setup.commanders})]
    faces = [face for card in cards for face in card.faces]
    units = [unit for add in parts_of(faces, fx.Add) for unit in add.mana]
    gives_types = any(each.types for each in parts_of(faces, fx.ChooseLandType))
    gives_types |= any(each.types for each in parts_of(faces, fx.Gain))
    if gives_types or not all(isinstance(unit, str) for unit in units):
        return {}
    made = "".join(map(str, units))
    found = {
        colour: [face.name for face in faces if face.cost and colour in face.cost.symbols]
        for colour in COLOURS
        if colour not in made
    }
    return {colour: names for colour, names in found.items() if names}


def shortcuts_of(setup: Setup, cards: KnownCards) -> list[str]:
    """The cards of a plan that tempo does not see, if the deck seems to be built on them."""

    def cheats(at: int) -> bool:
        faces = setup.cards[at].faces
        puts_in = cards.roles[at] & Role.OTHER and any(
            move.to is fx.Zone.BATTLEFIELD
            and move.origin in (fx.Zone.HAND, fx.Zone.GRAVEYARD, fx.Zone.LOOKED_AT)
            and not are_lands(move.cards)
            for move in parts_of(faces, fx.Move)
        )
        return bool(puts_in) or fx.Keyword.STORM in parts_of(faces, fx.Keyword)

    found = Counter(at for at in setup.library if cheats(at))
    is_plan = found.total() >= (_SINGLE_CHEATS if setup.commanders else _CHEATS)
    return [setup.cards[at].name for at, _ in found.most_common()] * is_plan
