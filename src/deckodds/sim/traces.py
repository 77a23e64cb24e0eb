"""Tells a game turn by turn, from the events that the rules recorded."""

from collections import Counter
from dataclasses import dataclass, field
from itertools import groupby
from typing import NamedTuple

from deckodds.model.deck import COLOURS
from deckodds.model.terms import terms_of
from deckodds.model.words import listed
from deckodds.sim.crew import ENGINE, Crew, Seat, Skill
from deckodds.sim.player.games import Outcome, play_games
from deckodds.sim.rules.goal import Reason
from deckodds.sim.rules.state import TRACE_ROOM, Happening
from deckodds.sim.runs import prepare
from deckodds.sim.setup import copies_named
from deckodds.sim.tables.build import Assignment, Tables
from deckodds.sim.tables.codes import NONE, Op, Trigger, Zone

_PHRASES = {
    (Zone.TOP, Zone.HAND): "draw {}",
    (Zone.TOP, Zone.LOOKED_AT): "look at {}",
    (Zone.TOP, Zone.TOP): "the top card is {}",
    (Zone.TOP, Zone.PRIZES): "the prizes, unseen, are {}",
    (Zone.HAND, Zone.GRAVEYARD): "discard {}",
    (Zone.HAND, Zone.SET_ASIDE): "set aside {}",
    (Zone.BOARD, Zone.GRAVEYARD): "sacrifice {}",
    (Zone.BOARD, Zone.HAND): "return {} to hand",
    (Zone.GRAVEYARD, Zone.EXILE): "exile {} from the graveyard",
    (Zone.LOOKED_AT, Zone.HAND): "take {}",
    (Zone.LOOKED_AT, Zone.TOP): "keep {} on top",
    (Zone.LIBRARY, Zone.HAND): "search for {}",
    (Zone.PLAYABLE, Zone.EXILE): "lose the chance to play {}",
    (Zone.NOWHERE, Zone.BOARD): "create {}",
    (Zone.GRAVEYARD, Zone.HAND): "return {} from the graveyard",
    (Zone.GRAVEYARD, Zone.BOARD): "return {} to the battlefield",
    (Zone.GRAVEYARD, Zone.RECAST): "give flashback to {}",
    (Zone.GRAVEYARD, Zone.LOOKED_AT): "exile {} from the graveyard",
    (Zone.BOARD, Zone.LOOKED_AT): "exile {}",
    (Zone.LIBRARY, Zone.LOOKED_AT): "search for {}",
}
_PLACES = {
    Zone.HAND: "put {} in hand",
    Zone.BOARD: "put {} onto the battlefield",
    Zone.TOP: "put {} on top",
    Zone.BOTTOM: "put {} on the bottom",
    Zone.LIBRARY: "shuffle in {}",
    Zone.GRAVEYARD: "put {} in the graveyard",
    Zone.EXILE: "exile {}",
    Zone.PLAYABLE: "exile {} to play this turn",
    Zone.PLAYABLE_LONGER: "exile {} to play by next turn",
    Zone.PLAYABLE_ALWAYS: "exile {} to play later",
    Zone.OFFERED: "may play {} for free",
    Zone.LOOKED_AT: "set aside {}",
    Zone.SET_ASIDE: "exile {} for a later turn",
    Zone.COMMAND: "put {} in the command zone",
}
_DEEDS = {
    Happening.FLOATS: "tap {} for mana",
    Happening.TAPS: "tap {}",
    Happening.UNTAPS: "untap {}",
    Happening.ATTACHES: "attach it to {}",
}
_SOURCES = {
    Zone.GRAVEYARD: " from the graveyard",
    Zone.OFFERED: " for free",
    Zone.TOP: " from the top",
    Zone.PLOTTED: " from exile",
}
_OTHER_GAMES = {
    (Zone.HAND, Zone.BOARD): "put {} into play",
    (Zone.BOARD, Zone.GRAVEYARD): "discard {} from play",
    (Zone.NOWHERE, Zone.BOARD): "gain {}",
    (Zone.TOP, Zone.PRIZES): "the Life cards, unseen, are {}",
}
_OWN_PHRASES = {
    "pokemon": {
        (Zone.TOP, Zone.PRIZES): _PHRASES[Zone.TOP, Zone.PRIZES],
        (Zone.GRAVEYARD, Zone.HAND): "take {} from the discard pile",
        (Zone.GRAVEYARD, Zone.LIBRARY): "shuffle in {} from the discard pile",
        (Zone.LOOKED_AT, Zone.GRAVEYARD): "discard {}",
        (Zone.LIBRARY, Zone.GRAVEYARD): "search and discard {}",
    },
    "yugioh": {
        (Zone.TOP, Zone.LOOKED_AT): "excavate {}",
        (Zone.LIBRARY, Zone.HAND): "add {} from the Deck",
        (Zone.GRAVEYARD, Zone.HAND): "add {} from the GY",
        (Zone.GRAVEYARD, Zone.LIBRARY): "shuffle in {} from the GY",
        (Zone.GRAVEYARD, Zone.EXILE): "banish {} from the GY",
        (Zone.LIBRARY, Zone.GRAVEYARD): "send {} from the Deck to the GY",
        (Zone.BOARD, Zone.GRAVEYARD): "send {} from the field to the GY",
        (Zone.LOOKED_AT, Zone.GRAVEYARD): "send {} to the GY",
        (Zone.HAND, Zone.LOOKED_AT): "reveal {}",
        **{(zone, Zone.EXILE): "banish {}" for zone in (Zone.HAND, Zone.BOARD, Zone.LOOKED_AT)},
    },
}
_PLAYS = {
    "pokemon": {"energy": "Attach", "tool": "Attach", "basic": "Bench"},
    "yugioh": {"monster": "Normal Summon", "spell": "Activate"},
}
"""The verb for playing a card, by the first of these types that it has."""
_FROM = {Zone.LIBRARY: " from the deck", Zone.GRAVEYARD: " from the discard pile"}
_DROPS = {"lorcana": "ink {}", "starwars": "resource {}"}
_UNTOLD = {(Zone.PLAYABLE_LONGER, Zone.PLAYABLE), (Zone.SET_ASIDE, Zone.PLOTTED)}
_OPPONENT = "The opponent"
_LIFE = "go to {} life"


class Event(NamedTuple):
    what: Happening
    kind: int
    first: int
    second: int


class Played(NamedTuple):
    number: int
    outcome: Outcome
    blame: tuple[int, Reason]
    """The node of the goal that failed, and why."""
    events: list[Event]


def replay(
    crew: Crew, skill: Skill, task: Assignment, seed: int, numbers: list[int]
) -> list[Played]:
    """Play these games of a run again, and return their events."""
    memory, games = task.memory(crew.tables.kinds), []
    prepare(crew, crew.seats(1), skill, seed, studied=max(numbers, default=0) + 1)

    def play(seat: Seat) -> None:
        game = seat.game.fields
        game["is_traced"] = True
        for number in numbers:
            game["events"] = 0
            seat.player.fields["number"][0] = number
            ENGINE.call(play_games, seat.game, seat.player, memory, 1)
            rows = game["event"][: game["events"]].tolist()
            root = game["verdict"][task.goal.stop - 1]
            outcome = Outcome(seat.player.fields["ending"][0]["outcome"])
            events = [Event(Happening(what), *rest) for what, *rest in rows]
            games.append(
                Played(number, outcome, (int(root["blame"]), Reason(root["reason"])), events)
            )
        game["is_traced"] = False

    crew.do(iter([play]), 1)
    return games


@dataclass
class _Sentence:
    opening: str = ""
    sources: list[str] = field(default_factory=list)
    paid: int = 0
    currency: str = ""
    """The name of the game's own resources, which are all alike."""
    clauses: list[tuple[str, str]] = field(default_factory=list)
    """A phrase, and the card that goes in it."""

    def __str__(self) -> str:
        clauses = [
            phrase.format(_cards([name for _, name in same]))
            for phrase, same in groupby(self.clauses, key=lambda clause: clause[0])
        ]
        currency = self.currency.removesuffix("s" * (self.paid == 1))
        opening = self.opening + f" for {self.paid} {currency}" * bool(self.paid)
        joint = "and" if self.paid else "with"
        opening += f" {joint} {_cards(self.sources[::-1])}" if self.sources else ""
        if not clauses and opening.endswith(" triggers"):
            return ""
        joint = " " if self.opening == _OPPONENT else ": "
        text = joint.join(filter(None, [opening, ", then ".join(clauses)]))
        return f"{text[:1].upper()}{text[1:]}." if text else ""


def _escaped(name: str) -> str:
    return name.replace("{", "{{").replace("}", "}}")


def _symbols(mana: int) -> list[str]:
    return [f"{{{colour}}}" for at, colour in enumerate(COLOURS) if mana >> at & 1]


def _mana(mana: int, count: int) -> str:
    symbols = _symbols(mana)
    return symbols[0] * count if len(symbols) == 1 and count <= 5 else f"{count} mana"


def _cards(names: list[str]) -> str:
    return listed([copies_named(name, number) for name, number in Counter(names).items()], most=60)


class _Teller:
    def __init__(self, tables: Tables) -> None:
        self._tables = tables
        self.turns: dict[int, list[_Sentence]] = {0: []}
        self._sentences = self.turns[0]
        self._last = Event(Happening.PAUSE, NONE, 0, 0)
        self._game, self._is_magic = tables.setup.game, tables.setup.is_magic
        self._terms = terms_of(self._game)
        own = {} if self._is_magic else _OTHER_GAMES | _OWN_PHRASES.get(self._game, {})
        self._phrases = _PHRASES | own
        self._is_by_rule = False
        """Whether the game itself is acting, or a card is becoming a resource."""

    def _verb(self, kind: int) -> str:
        face, verbs = self._tables.kinds.sides[kind].face, _PLAYS.get(self._game, {})
        own = [verb for word, verb in verbs.items() if face and word in face.types]
        return own[0] if own else "Cast" if self._is_magic else "Play"

    def _name(self, kind: int, *, as_face: bool = True) -> str:
        side = self._tables.kinds.sides[kind]
        return (
            side.face.name if as_face and side.face and len(side.card.faces) > 1 else side.card.name
        )

    def _say(self, opening: str = "") -> None:
        self._sentences.append(_Sentence(opening))

    def _add(self, phrase: str, name: str = "") -> None:
        self._sentences[-1].clauses.append((phrase, name))

    def hear(self, event: Event) -> None:
        what, kind, first, second = event
        sentence = self._sentences[-1] if self._sentences else _Sentence()
        if what in (Happening.MOVES, Happening.ENTERS) and self._tables.kinds.sides[kind].lasting:
            return  # an emblem
        match what:
            case Happening.DEALT | Happening.PAUSE:
                self._say()
            case Happening.MULLIGAN if first and self._game != "pokemon":
                self._sentences.pop()  # no such hand is ever dealt
            case Happening.MULLIGAN:
                self._say("No Basic, so redraw" if first else "Mulligan")
            case Happening.TURN:
                self._sentences = self.turns.setdefault(first, [])
                self._say()
            case Happening.ACTS:
                self._acts(kind, first, Zone(second))
            case Happening.RESOLVES:
                self._say(f"{self._name(kind)} resolves")
            case Happening.MOVES:
                self._moves(kind, Zone(first), Zone(second))
            case Happening.ENTERS:
                if first and self._last.first == Zone.STACK and not sentence.clauses:
                    sentence.opening += " tapped" * (not sentence.sources)
                elif first and self._last.first != Zone.STACK and sentence.clauses:
                    phrase, name = sentence.clauses.pop()
                    self._add(phrase + " tapped", name)
            case Happening.ADDS:
                self._add("add {}", _mana(second, first))
            case Happening.NAMES:
                self._add("choose {}", " and ".join(_symbols(first)))
            case Happening.MAKES if kind == self._tables.kinds.resource:
                sentence.paid += first
                sentence.currency = self._terms.mana
            case Happening.MAKES:
                sentence.sources.append(self._name(kind))
            case Happening.PAYS:
                sentence.sources += ["floating mana"] * bool(kind)
            case Happening.TAPS if sentence.opening == f"Play {self._name(kind)}":
                sentence.opening += " tapped"
            case Happening.FLOATS | Happening.TAPS | Happening.UNTAPS | Happening.ATTACHES:
                self._add(_DEEDS[what], self._name(kind))
            case Happening.DREDGES:
                self._add("dredge {}", self._name(kind))
            case Happening.CHOOSES_X:
                sentence.opening += f" for X = {first}"
            case Happening.BECOMES:
                self._becomes(kind, first)
            case Happening.ATTACKS:
                if self._last.what is not what:
                    self._say()
                self._add("attack with {}", self._name(kind))
            case Happening.LIFE:
                if sentence.clauses and sentence.clauses[-1][0] == _LIFE:
                    sentence.clauses.pop()
                self._add(_LIFE, str(second))
            case Happening.LOSES:
                self._say("The game is lost")
            case Happening.TAX:
                self._add("the opponent pays" if first else "the opponent does not pay")
            case Happening.SHUFFLES:
                kept = _PHRASES[Zone.LOOKED_AT, Zone.TOP]
                sentence.clauses = [clause for clause in sentence.clauses if clause[0] != kept]
                self._add("shuffle")
            case Happening.REACHES:
                self._say(
                    (f"{first} {self._terms.mana} can be spent")
                    if not self._is_magic
                    else f"{first} mana is available"
                )
            case Happening.FLIPS:
                self._add("flip {}", "tails" if first else "heads")
            case Happening.EVOLVES:
                self._add(f"evolve {_escaped(self._name(first))} into {{}}", self._name(kind))
            case Happening.SWITCHES:
                if not self._is_by_rule:
                    self._add("switch {} into the Active Spot", self._name(kind))
            case Happening.ENDS_TURN:
                self._add("the turn ends")
        self._last = event

    def _becomes(self, old: int, new: int) -> None:
        sides = self._tables.kinds.sides
        face, faces = sides[new].face, sides[new].card.faces
        assert face
        if old == NONE:
            self._add("choose {}", " ".join(sorted(face.types - faces[0].types)).title())
        else:
            is_back = sides[old].number == sides[new].number != NONE
            self._add("transform it into {}" if is_back else "copy {}", face.name)

    def _acts(self, kind: int, number: int, zone: Zone) -> None:
        tables = self._tables
        ability = tables.draft.abilities[number]
        step = tables.draft.steps[ability.first_step]
        name = "" if kind == NONE else self._name(kind)
        source = _SOURCES.get(zone, "")
        name += source.replace("graveyard", "GY") if self._game == "yugioh" else source
        is_resource = ability.is_drop and step.op is Op.STOW
        self._is_by_rule = is_resource or kind == tables.kinds.rules != NONE
        is_other_cost = not (ability.is_usual or zone in _SOURCES)
        if number == tables.contents["legend_rule"]:
            self._say("The legend rule")
        elif self._is_by_rule or (
            kind != NONE and tables.rows[kind].parents != NONE and ability.is_usual
        ):
            self._say()
        elif "retreat" in tables.draft.limits and ability.limit == tables.draft.limits["retreat"]:
            self._say(f"Retreat {name}")
        elif ability.trigger is Trigger.CAST_SPELL and is_other_cost:
            self._say(f"Cast {name} for another cost")
        elif kind == NONE:
            self._say(_OPPONENT if step.is_hostile else "")
        elif ability.trigger is Trigger.PLAY_LAND:
            self._say(f"Play {name}")
        elif ability.trigger is Trigger.CAST_SPELL:
            self._say(f"{self._verb(kind)} {name}")
        elif ability.trigger is Trigger.FROM_HAND:
            self._say(f"Use {name} from hand")
        elif ability.trigger is Trigger.ACTIVATED:
            self._say(f"Use {name}")
        elif ability.trigger is not Trigger.AS_ENTERS:
            self._say(f"{name} triggers")

    def _by_rule(self, name: str, origin: Zone, to: Zone) -> bool:
        """Tell a move that the game's rules made. False if it is left to the usual phrases."""
        if to is Zone.EXILE and self._game in _DROPS:
            self._add(_DROPS[self._game], name)
        elif (origin, to) == (Zone.HAND, Zone.BOARD):
            self._add("start with {} in the Active Spot", name)
        else:
            return origin is Zone.NOWHERE and self._game in _DROPS
        return True

    def _moves(self, kind: int, origin: Zone, to: Zone) -> None:
        name = self._name(kind, as_face=origin is Zone.BOARD)
        sentence, last = self._sentences[-1], self._last
        is_told = last.kind == kind and last.what in (Happening.MAKES, Happening.DREDGES)
        if self._is_by_rule and self._by_rule(name, origin, to):
            return
        looked = self._phrases[Zone.TOP, Zone.LOOKED_AT], name
        is_banished = self._game == "yugioh" and (origin, to) == (Zone.LOOKED_AT, Zone.EXILE)
        if is_banished and looked in sentence.clauses:
            sentence.clauses.remove(looked)
        if last.what is Happening.EVOLVES:
            return  # the card underneath
        if origin is Zone.STACK and to is Zone.GRAVEYARD and sentence.opening.endswith("from hand"):
            sentence.opening = f"Cycle {name}" if self._is_magic else sentence.opening
        elif origin is Zone.STACK and to in (Zone.EXILE, Zone.SET_ASIDE):
            self._add(_PLACES[to], name)
        elif Zone.STACK in (origin, to) or is_told or (origin, to) in _UNTOLD:
            return
        elif sentence.opening == _OPPONENT:
            self._add("destroys {}" if origin is Zone.BOARD else "makes you discard {}", name)
        elif to is Zone.BOARD and self._game == "pokemon" and self._verb(kind) != "Play":
            self._add(f"{self._verb(kind).lower()} {{}}{_FROM.get(origin, '')}", name)
        elif origin is Zone.BOARD and sentence.opening.startswith("Normal Summon"):
            self._add("Tribute {}", name)
        elif (origin, to) in self._phrases:
            sentence.opening = "Mulligan" if to is Zone.SET_ASIDE else sentence.opening
            self._add(self._phrases[origin, to], name)
        else:
            self._add("search and " * (origin is Zone.LIBRARY) + _PLACES[to], name)


def story_of(tables: Tables, played: Played) -> dict[int, str]:
    """A game's story by turn; turn 0 is the opening hand."""
    teller = _Teller(tables)
    for event in played.events:
        teller.hear(event)
    story = {
        turn: "\n".join(filter(None, map(str, sentences))) or "Nothing to do."
        for turn, sentences in teller.turns.items()
    }
    if len(played.events) == TRACE_ROOM:
        story[max(story)] += "\nThe rest is too long to tell."
    return story
