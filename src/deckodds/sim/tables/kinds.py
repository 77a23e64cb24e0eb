"""Numbers the faces of a deck's cards and its tokens, in an order that the list has no say in."""

from collections import Counter
from collections.abc import Hashable
from dataclasses import dataclass, replace
from functools import cached_property

from deckodds.model.deck import CARD_TYPES
from deckodds.model.effects import (
    Ability,
    Animate,
    Attach,
    Bonus,
    ChooseLandType,
    Copy,
    Create,
    Enchant,
    Evolves,
    Form,
    Gain,
    Grant,
    Lasting,
    Later,
    Sharing,
    TokenSet,
    Zone,
)
from deckodds.model.errors import InputError
from deckodds.model.faces import Face
from deckodds.model.filters import Filter, Is, Named, of_type
from deckodds.model.goal import Count, Verb, counts_of, is_tempo
from deckodds.model.mana import ManaCost
from deckodds.model.names import key_of
from deckodds.sim.setup import PlayedCard, Setup
from deckodds.sim.tables.codes import MANY, NONE
from deckodds.sim.tables.filter_match import fits
from deckodds.sim.tables.forms import (
    animated,
    changes,
    emblem_of,
    spell_of,
    tribes_of,
    with_form,
    with_gain,
)
from deckodds.sim.tables.inspection import effects_of, is_permanent, parts_of
from deckodds.sim.tables.rulebook import Duties, rulebook_for
from deckodds.sim.tables.simplification import Simplification

_NO_SUBTYPES = CARD_TYPES | {"legendary", "snow", "basic"}
_MOST_GAINS = 6
_MOST_TRIBES = 62


@dataclass(frozen=True, slots=True)
class Side:
    """One kind: a face of a card, a token, an emblem, or another form of one."""

    front: int
    """The kind that it is in hand; NONE for a token."""
    number: int
    """Its card's place in the setup; NONE for a token."""
    card: PlayedCard
    face_number: int
    face: Face | None
    base: int = NONE
    """For a variant, the kind without its gains."""
    lasting: Later | Lasting | None = None
    """For an emblem, the step that makes it."""

    @property
    def is_land(self) -> bool:
        return self.face is not None and "land" in self.face.types


class Kinds:
    def __init__(self, setup: Setup) -> None:
        self.setup = setup
        self.counts = counts_of(setup.goal, setup.keep, setup.given, setup.redraw, setup.noted)
        self.sides: list[Side] = []
        self.of_card = [0] * len(setup.cards)
        simplification = Simplification(setup)
        self.counts_life = simplification.counts_life
        self.has_combat = simplification.has_combat
        self.rulebook = rulebook_for(setup, self.counts)
        duties = Duties(setup, self.rulebook, self.counts)
        self.minds_the_spot = duties.minds_the_spot
        cards = [simplification.of(card) for card in duties.cards()]
        for number, card in sorted(enumerate(cards), key=lambda each: each[1].order):
            self.of_card[number] = front = len(self.sides)
            faces: list[Face | None] = [*card.faces] or [None]
            self.sides += [Side(front, number, card, at, face) for at, face in enumerate(faces)]
        self.faces = [side.face for side in self.sides if side.face]
        played = [count for count in self.counts if count.verb is not Verb.HAVE]
        self.is_tempo = is_tempo(setup.goal)
        self.goal_faces = [
            face
            for card in {card for count in played for card in count.cards.members}
            for at, face in enumerate(cards[card].faces)
            if at in cards[card].scoring or not self.is_tempo
        ]
        costs = [face.cost for face in self.faces if face.cost] + parts_of(self.faces, ManaCost)
        self.colours = {letter for cost in costs for letter in str(cost) if letter in "WUBRGC"}
        """The colours that some cost asks for."""
        if any(bonus.made for bonus in parts_of(self.faces, Bonus)):
            self.colours |= set("WUBRG")
        self.chosen_type = (
            self._commonest_type() if setup.chosen_type is None else setup.chosen_type
        )
        self._fitting: dict[Filter, frozenset[int]] = {}
        self.printed = len(self.sides)
        """The number of kinds that are faces of the deck's cards. These come first."""
        self._made: dict[Hashable, int] = {}
        self.forms: dict[int, range] = {}
        self.backs: dict[int, int] = {}
        self.copies: dict[int, int] = {}
        """The token that is a copy of a kind."""
        self.altered: dict[Form, dict[int, int]] = {}
        """The same, for each form that a copy may take."""
        self.animated: dict[tuple[int, Animate], int] = {}
        self.gains: dict[int, tuple[list[Gain], int]] = {}
        """For each kind, the gains that change it, and its first variant."""
        self.rules = self._add_rules(duties.emblem())
        """The emblem with the game's own abilities; NONE if it has none."""
        self._add_made()
        self._add_copies()
        self._add_altered_copies()
        self._add_variants()
        stages = [name for each in parts_of(self.faces, Evolves) for name in each.names]
        self.evolving = self.fitting(tuple((Named(name),) for name in stages))
        """The kinds that another evolves from."""

    @property
    def resource(self) -> int:
        """The game's token that pays costs; NONE if lands do."""
        token = self.rulebook and self.rulebook.resource
        return self._made[token] if token else NONE

    def _add_rules(self, rules: Lasting | None) -> int:
        if self.rulebook and self.rulebook.resource:
            self._add_token(self.rulebook.resource)
        if rules is None or not rules.effects:
            return NONE
        face = emblem_of(rules, self.setup.game)
        return self._add(Side(NONE, NONE, PlayedCard(face.name), 0, face, lasting=rules))

    def _add_token(self, token: Face) -> None:
        if token not in self._made:
            self._made[token] = self._add(Side(NONE, NONE, PlayedCard(token.name), 0, token))

    def _add(self, side: Side) -> int:
        self.sides.append(side)
        return len(self.sides) - 1

    def _add_made(self) -> None:
        """Add the tokens, emblems, backs and chosen forms, each of which may bring more."""
        for kind, side in enumerate(self.sides):
            if (face := side.face) is None:
                continue
            tokens = [each.token for each in parts_of([face], Create)]
            for token in tokens + [t for each in parts_of([face], TokenSet) for t in each.tokens]:
                self._add_token(token)
            for use in parts_of([face], Ability):
                if use.casts and (spell := spell_of(use, "")) not in self._made:
                    card = PlayedCard(
                        side.card.name, mana_value=spell.cost.value if spell.cost else 0
                    )
                    self._made[spell] = self._add(Side(NONE, NONE, card, 0, spell))
            for change in dict.fromkeys(parts_of([replace(face, back=None)], Animate)):
                if not any(kind == each for each in self.animated.values()):
                    self.animated[kind, change] = self._add(
                        replace(side, face=animated(face, change))
                    )
            steps: list[Later | Lasting] = [*parts_of([face], Later), *parts_of([face], Lasting)]
            for step in steps:
                if (name := side.card.name, step) not in self._made:
                    emblem = Side(NONE, NONE, PlayedCard(name), 0, emblem_of(step, name))
                    self._made[name, step] = self._add(replace(emblem, lasting=step))
                    self._made.setdefault(step, self._made[name, step])
            if face.back:
                self.backs[kind] = self._add(replace(side, face=face.back))
            for choice in effects_of(face, ChooseLandType)[:1]:
                rest = tuple(each for each in face.effects if not isinstance(each, ChooseLandType))
                gains = [Gain(None, (word,)) for word in choice.types]
                faces = [with_gain(replace(face, effects=rest), gain) for gain in gains]
                self.forms[kind] = range(len(self.sides), len(self.sides) + len(faces))
                self.sides += [replace(side, face=form) for form in faces]

    def _add_copies(self) -> None:
        steps = [each for each in parts_of(self.faces, Copy) if each.origin is not Zone.THIS]
        for kind, side in enumerate(self.sides[:]):
            if not (face := side.face) or not is_permanent(face):
                continue
            copies_itself = any(each.origin is Zone.THIS for each in parts_of([face], Copy))
            if "token" in face.types:
                self.copies[kind] = kind
            elif copies_itself or any(self._fits(each.cards, side) for each in steps):
                token = replace(face, types=face.types | {"token"}, back=None)
                card = replace(side.card, is_commander=False)
                self.copies[kind] = copy = self._add(
                    replace(side, front=NONE, card=card, face=token)
                )
                self.copies[copy] = copy

    def _add_altered_copies(self) -> None:
        """A copy of a copy takes its form from the first original."""
        steps = [each for each in parts_of(self.faces, Copy) if each.form]
        originals = {token: kind for kind, token in self.copies.items() if kind != token}
        for token in sorted(set(self.copies.values())) if steps else ():
            side, family = self.sides[token], [token, originals.get(token, token)]
            made = {}
            for step in steps:
                if step.form and side.face and step.form not in made:
                    is_own = step in parts_of([side.face], Copy)
                    fitting = any(self._fits(step.cards, self.sides[each]) for each in family)
                    if is_own if step.origin is Zone.THIS else fitting:
                        made[step.form] = self._add(
                            replace(side, face=with_form(side.face, step.form))
                        )
            for form, copy in made.items():
                self.copies[copy] = copy
                self.altered.setdefault(form, {}).update(
                    dict.fromkeys([*family, *made.values()], copy)
                )

    def _add_variants(self) -> None:
        """Add a kind for each set of gains, so that no filter has to ask what else is in play."""
        reach: dict[Gain, Filter] = {}
        for giver, lasting in ((side.face, side.lasting) for side in self.sides if side.face):
            hosts = [each.cards for each in parts_of([giver], Attach)]
            hosts += [each.cards for each in effects_of(giver, Enchant)]
            hosts += [lasting.hosts] if isinstance(lasting, Lasting) and lasting.hosts else []
            for gain in effects_of(giver, Gain):
                cards = gain.cards or sum(hosts, ())
                reach[gain] = reach.get(gain, ()) + cards
        if not reach:
            return
        words = {test.word for test in parts_of(self.faces, Is)}
        all_act = self.has_combat or bool(parts_of(self.faces, Grant))
        for kind, side in enumerate(self.sides[:]):
            if not (face := side.face) or not is_permanent(face):
                continue
            gains = [gain for gain, cards in reach.items() if self._fits(cards, side)]
            gains = [gain for gain in gains if not gain.is_own or gain in face.effects]
            gains = [gain for gain in gains if changes(gain, gains, face, words, all_act=all_act)]
            if len(gains) > _MOST_GAINS:
                raise InputError(
                    f"{len(gains)} different effects can give {side.card.name} types or abilities; "
                    f"the simulator's limit is {_MOST_GAINS}. Leave some of them out.",
                    "deck",
                )
            if gains:
                self.gains[kind] = gains, len(self.sides)
                faces = [face]
                for gain in gains:
                    faces += [with_gain(each, gain) for each in faces]
                self.sides += [replace(side, face=each, base=kind) for each in faces[1:]]

    def made_by(self, step: Create | Later | Lasting, maker: int) -> int:
        """The kind that a step makes. An emblem goes by its maker's name, if that has its own."""
        if isinstance(step, Create):
            return self._made[step.token]
        return self._made.get((self.sides[maker].card.name, step), self._made[step])

    def token(self, face: Face) -> int:
        return self._made[face]

    def base_of(self, kind: int) -> int:
        return kind if self.sides[kind].base == NONE else self.sides[kind].base

    @cached_property
    def tribes(self) -> dict[str, int]:
        """A bit for each creature type, as far as there are bits, if any move compares them."""
        if not any(each.what == "creature type" for each in parts_of(self.faces, Sharing)):
            return {}
        words = Counter(w for side in self.sides if side.face for w in sorted(tribes_of(side.face)))
        return {word: 1 << at for at, (word, _) in enumerate(words.most_common(_MOST_TRIBES))}

    def worth(self, kind: int) -> int | None:
        """What casting it adds to the tempo each turn, beside its X; None if it does not score."""
        side = self.sides[kind]
        if not (self.is_tempo and kind < self.printed and side.face_number in side.card.scoring):
            return None
        return min(MANY, side.face.cost.value) if side.face and side.face.cost else 0

    def having(self, effect: object) -> list[int]:
        return [k for k, side in enumerate(self.sides) if side.face and effect in side.face.effects]

    def _fits(self, cards: Filter, side: Side) -> bool:
        return side.lasting is None and fits(cards, side.card, side.face, self.chosen_type)

    def fitting(self, cards: Filter) -> frozenset[int]:
        if cards not in self._fitting:
            self._fitting[cards] = frozenset(
                kind for kind, side in enumerate(self.sides) if self._fits(cards, side)
            )
        return self._fitting[cards]

    def of_cards(self, cards: frozenset[int]) -> list[int]:
        """The kinds of every side of these cards."""
        return [kind for kind, side in enumerate(self.sides) if side.number in cards]

    def counted_by(self, count: Count) -> list[int]:
        kinds = self.of_cards(count.cards.members)
        kinds = [kind for kind in kinds if self._counts_side(count, self.sides[kind])]
        return sorted({*kinds, *self._of_type(count)})

    def _of_type(self, count: Count) -> frozenset[int]:
        """The kinds of a type that is counted in play, so that `3 land in play` takes in tokens."""
        word = count.cards.text.lower().strip("[] ").removeprefix("type:").removesuffix("s")
        if count.verb is not Verb.IN_PLAY or word not in CARD_TYPES:
            return frozenset()
        fitting = self.fitting(of_type(word))
        sides = [self.sides[kind] for kind in fitting if self.sides[kind].front == kind]
        is_whole = all(side.number in count.cards.members or side.card.is_spare for side in sides)
        return fitting if is_whole else frozenset()

    def _counts_side(self, count: Count, side: Side) -> bool:
        """Whether a count takes in this side of a card.

        `cast Ice` means that half, and `3 land in play` no spell with a land on its back.
        """
        faces = side.card.faces
        if count.verb is Verb.HAVE:
            return not side.card.is_commander
        if len(faces) < 2:
            return True
        typed = key_of(count.cards.text.strip('"[] '))
        named = [place for place, face in enumerate(faces) if key_of(face.name) == typed]
        is_split = not is_permanent(faces[0]) and not is_permanent(faces[1])
        if named and (named[0] or is_split):
            return side.face_number == named[0]
        others = [self.setup.cards[other].faces for other in count.cards.members]
        lands = {"land" in each[0].types for each in others if len(each) == 1}
        return count.verb is Verb.CAST or len(lands) != 1 or side.is_land in lands

    def _commonest_type(self) -> str:
        """The creature type that the goals have most, else the deck."""
        copies = Counter(self.setup.library)
        leaders = [face for at in self.setup.commanders for face in self.setup.cards[at].faces]
        weighed = [(face, 1) for face in leaders * self.is_tempo]
        weighed += [(face, 10_000) for face in self.goal_faces if not self.is_tempo]
        weighed += [(side.face, copies[side.number]) for side in self.sides if side.face]
        types: Counter[str] = Counter()
        for face, weight in weighed:
            for word in face.types - _NO_SUBTYPES if "creature" in face.types else ():
                types[word] += weight
        return max(sorted(types), key=types.__getitem__, default="")
