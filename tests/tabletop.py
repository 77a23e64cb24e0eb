"""One game by the rules alone, in plain Python, with the moves made by a test."""

from collections import Counter

from plain_engine import call, view_of

from deckodds.sim.native.records import Memory
from deckodds.sim.rules import moves
from deckodds.sim.rules.piles import copy, key_of
from deckodds.sim.rules.state import PASS, PILES, Game, Pending, State
from deckodds.sim.tables.codes import NONE, Trigger, Zone
from deckodds.sim.traces import Event

_VERBS = {Trigger.PLAY_LAND: "play", Trigger.CAST_SPELL: "cast"}


class Tabletop:
    def __init__(self, tables, number=0):
        self.tables, memory = tables, Memory(Game)
        memory.write(tables.contents | {"is_traced": True, "has_opponent": True})
        self.game = view_of(memory)
        self.state = self.game.real
        call(moves.set_task, self.game, tables.tasks[0].memory(tables.kinds))
        assert call(moves.start_game, self.game, 1, number, 0)

    def name(self, kind):
        return self.tables.kinds.sides[kind].card.name

    def kinds_in(self, zone, state=None):
        state = state or self.state
        if zone is Zone.BOARD:
            return [state.board[at].kind for at in range(state.permanents)]
        return [state.cards[at * PILES + zone] for at in range(state.size[zone])]

    def cards(self, zone, state=None):
        return sorted(map(self.name, self.kinds_in(zone, state)))

    def untapped(self):
        board = [self.state.board[at] for at in range(self.state.permanents)]
        return sorted(self.name(each.kind) for each in board if not each.tapped)

    def library(self):
        hidden = self.game.hidden
        kinds = [hidden.slot[at] for at in range(hidden.slots) if hidden.slot[at] != NONE]
        kinds += [hidden.bottom[at] for at in range(hidden.bottomed)]
        return Counter(kinds + self.kinds_in(Zone.TOP))

    def events(self):
        rows = [self.game.event[at] for at in range(self.game.events)]
        return [Event(row.what, row.kind, row.first, row.second) for row in rows]

    def moves(self, state=None):
        call(moves.legal_moves, self.game, state or self.state, True)
        return [self.game.move[at] for at in range(self.game.moves)]

    def after(self, move, state=None):
        """A copy that has made the move; None if that is refused."""
        other = view_of(Memory(State))
        call(copy, self.game, state or self.state, other)
        return other if call(moves.apply, self.game, other, move) else None

    def key(self, state=None):
        return call(key_of, self.game, state or self.state)

    def words(self, move):
        state = self.state
        if move == PASS:
            return "pass"
        if state.pending is Pending.OPTION:
            return f"option {move}"
        if state.pending is Pending.PICK:
            is_placed = self.game.step[state.now.step].origin is Zone.BOARD
            return f"pick {self.name(state.board[move].kind if is_placed else move)}"
        ability = moves.ability_of(self.game, move)
        return f"{_VERBS.get(ability.trigger, 'use')} {self.name(ability.kind)}"

    def offered(self):
        return sorted(self.words(move) for move in self.moves() if self.after(move))

    def make(self, move):
        return call(moves.apply, self.game, self.state, move)

    def play(self, *deeds):
        for deed in deeds:
            assert self.make({self.words(move): move for move in self.moves()}[deed])
        return self
