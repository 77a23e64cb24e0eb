"""The game between two decisions: the stack resolves, and the phases follow one another."""

from deckodds.sim.native.records import compiled
from deckodds.sim.rules.board import change_kind, enter, renew_variants, untap
from deckodds.sim.rules.combat import OF_COMBAT, attack, deal_damage
from deckodds.sim.rules.decisions import halt
from deckodds.sim.rules.draws import draw
from deckodds.sim.rules.goal import close_latches, explain_casts, lands_in_play, settle
from deckodds.sim.rules.journal import write_turn
from deckodds.sim.rules.library import next_unseen, take_top
from deckodds.sim.rules.opening_hand import settle_hand
from deckodds.sim.rules.payment import USUAL, can_pay
from deckodds.sim.rules.piles import card_at, note, place_of
from deckodds.sim.rules.sources import survey
from deckodds.sim.rules.stack import drop_unfounded, is_window, resolve_next
from deckodds.sim.rules.state import (
    CROWD,
    LIMITS,
    MOST_STEPS_IN_A_ROW,
    RECASTS,
    Full,
    Game,
    Happening,
    Pending,
    State,
)
from deckodds.sim.rules.steps import run_step
from deckodds.sim.rules.triggers import fire, fire_all, put_on_stack
from deckodds.sim.rules.zones import move_card, put
from deckodds.sim.tables.codes import (
    ANY_SPELL,
    IN_PRIZES,
    NO_SPELL,
    NONE,
    OPENING_HAND,
    Expiry,
    Phase,
    Trigger,
    Zone,
)

_OF_OPPONENTS = 1 << Trigger.NEXT_UPKEEP | -1 << Trigger.OPPONENT_DRAWS


@compiled
def _drop_orphans(game: Game, state: State) -> None:
    """Auras with nothing to enchant go, and other attachments come loose."""
    state.has_orphans = False
    for at in range(state.permanents):
        state.board[at].is_host = False
    for at in range(state.permanents - 1, -1, -1):
        each = state.board[at]
        host = place_of(state, each.host)
        if host != NONE:
            state.board[host].is_host = True
        elif game.kind[each.kind].is_aura:
            move_card(game, state, Zone.BOARD, at, Zone.GRAVEYARD)
        else:
            each.host = NONE
    for at in range(state.permanents - 1, -1, -1):
        if game.kind[state.board[at].kind].is_frail and not state.board[at].is_host:
            move_card(game, state, Zone.BOARD, at, Zone.GRAVEYARD)


@compiled
def shows_top(game: Game, state: State) -> bool:
    found = False
    for at in range(state.permanents if game.shows_top else 0):
        found |= game.kind[state.board[at].kind].shows_top
    return found


@compiled
def _check_mana(game: Game, state: State) -> None:
    """Notes how much could be spent at this moment, on anything."""
    supply = state.supply
    if state.is_real:
        game.made = max(game.made, game.spent + supply.total)
        game.at_once = max(game.at_once, supply.total)
    if supply.is_restricted:
        supply = game.purse.supply
        survey(game, state, supply, NO_SPELL, False)
    most, is_sure = supply.total, not supply.has_converter and game.energy == NONE
    state.peak = max(state.peak, most)
    for at in range(game.mana_goals.start, game.mana_goals.stop):
        goal = game.link[at]
        if (state.reached_now if game.task.has_latches else state.reached) < goal <= most and (
            is_sure or can_pay(game, state, game.purse.no_colours, goal, NO_SPELL, USUAL, False)
        ):
            state.reached, state.reached_now = (
                max(state.reached, goal),
                goal * game.task.has_latches,
            )
            note(game, state, Happening.REACHES, NONE, goal, 0)


@compiled
def _give_priority(game: Game, state: State) -> None:
    if not state.size[Zone.TOP] and shows_top(game, state):
        kind = take_top(game, state)
        if kind != NONE:
            note(game, state, Happening.PAUSE, NONE, 0, 0)
            note(game, state, Happening.MOVES, kind, Zone.TOP, Zone.TOP)
            put(game, state, kind, Zone.TOP)
    survey(game, state, state.supply, ANY_SPELL, False)
    _check_mana(game, state)
    state.pending = Pending.PRIORITY


@compiled
def _holds_instant_search(game: Game, state: State) -> bool:
    found = False
    for at in range(state.size[Zone.HAND]):
        span = game.kind[card_at(state, Zone.HAND, at)].in_hand
        for number in range(span.start, span.stop):
            found |= game.ability[number].is_for_upkeep
    return found


@compiled
def _set_prizes_aside(game: Game, state: State) -> None:
    hidden = game.hidden
    note(game, state, Happening.PAUSE, NONE, 0, 0)
    for at in range(game.prizes):
        hidden.prize[at] = next_unseen(hidden)
        note(game, state, Happening.MOVES, hidden.prize[at], Zone.TOP, Zone.PRIZES)
    hidden.prized = game.prizes
    state.library -= game.prizes
    state.knows_prizes = False


@compiled
def _begin_turn(game: Game, state: State) -> None:
    state.turn += 1
    state.peak = state.reached_now = state.lots = 0
    state.has_acted = False
    if state.is_real:
        game.made = game.spent = game.at_once = 0
    note(game, state, Happening.TURN, NONE, state.turn, 0)


@compiled
def _forget_turn(game: Game, state: State) -> None:
    state.draws = 0
    for at in range(game.turn_tallies.start, game.turn_tallies.stop):
        state.tally[game.link[at]] = 0


@compiled
def _expire(game: Game, state: State, expiry: Expiry) -> None:
    for at in range(state.permanents * game.has_expiries - 1, -1, -1):
        if game.kind[state.board[at].kind].expiry == expiry:
            move_card(game, state, Zone.BOARD, at, Zone.EXILE)


@compiled
def _take_opponents_turn(game: Game, state: State) -> None:
    """Fire the triggers of one opponent's turn, the last first, and none tied with another."""
    is_first = state.rival == 0
    turn = (state.turn - 1 + (game.on_the_draw and is_first)) * (game.opponents > 0)
    state.rival += 1
    for at in range(state.permanents):
        state.board[at].used = False
    _forget_turn(game, state)
    for trigger in (Trigger.OPPONENT_CASTS, Trigger.OPPONENT_PLAYS_LAND, Trigger.OPPONENT_DRAWS):
        if turn > (trigger == Trigger.OPPONENT_CASTS):
            state.base = state.waiting
            fire_all(game, state, trigger, NONE, NONE)
    if is_first:
        state.base = state.waiting
        fire_all(game, state, Trigger.NEXT_UPKEEP, NONE, NONE)


@compiled
def _disrupt(game: Game, state: State) -> None:
    """Stack the opponent's disruption. A copy never meets it, so the player cannot plan for it."""
    if state.is_real and game.has_opponent:
        for _ in range(game.discards[state.turn]):
            put_on_stack(game, state, game.discarding, NONE, NONE)
        for _ in range(game.destroys[state.turn]):
            put_on_stack(game, state, game.destroying, NONE, NONE)


@compiled
def _untap_all(game: Game, state: State) -> None:
    state.lots = state.size[LIMITS] = 0
    _forget_turn(game, state)
    _expire(game, state, Expiry.NEXT_TURN)
    state.drops = 1
    for at in range(state.permanents):
        permanent = state.board[at]
        kind = game.kind[permanent.kind]
        if not (kind.stays_tapped or permanent.is_exerted):
            untap(game, permanent)
        permanent.sick = permanent.is_new = permanent.used = permanent.is_exerted = False
        state.drops += kind.extra_lands


@compiled
def _draw_for_turn(game: Game, state: State) -> None:
    number = game.draws[state.turn]
    for at in range(state.permanents):
        number *= not game.kind[state.board[at].kind].skips_draw
    state.lots = 0
    note(game, state, Happening.PAUSE, NONE, 0, 0)
    number += game.extra * (state.turn == game.task.extra_turn)
    if game.alters_draws:
        put_on_stack(game, state, game.drawing, NONE, NONE).value = number
    else:
        draw(game, state, number)


@compiled
def _judge_turn(game: Game, state: State) -> None:
    task = game.task
    is_last = state.turn == task.last_turn
    if state.is_blind or (is_last and task.asks_of_prizes and not state.is_real):
        halt(state)
        return
    if state.is_real and game.is_studied:
        explain_casts(game, state)
        if state.turn == task.studied_turn:
            game.lands, game.mana = lands_in_play(game, state), state.peak
    if state.is_real and game.is_journaled:
        write_turn(game, state)
    state.has_fought = False
    close_latches(game, state)
    settle(game, state, state.turn)
    if is_last:
        settle(game, state, IN_PRIZES)  # only now, since the player does not see them
        state.pending = Pending.OVER


@compiled
def _clean_up(game: Game, state: State) -> None:
    note(game, state, Happening.PAUSE, NONE, 0, 0)
    while state.size[Zone.PLAYABLE]:
        move_card(game, state, Zone.PLAYABLE, 0, Zone.EXILE)
    while state.size[Zone.PLAYABLE_LONGER]:
        move_card(game, state, Zone.PLAYABLE_LONGER, 0, Zone.PLAYABLE)
    while state.size[Zone.SET_ASIDE]:
        move_card(game, state, Zone.SET_ASIDE, 0, Zone.PLOTTED)
    state.size[RECASTS] = 0
    _expire(game, state, Expiry.END_OF_TURN)
    at = 0
    while at < state.permanents * game.has_changes:
        former, state.board[at].former = state.board[at].former, NONE
        at = at + 1 if former == NONE else min(at, change_kind(game, state, at, former))


@compiled
def _end_phase(game: Game, state: State) -> None:
    state.phase += 1
    if state.phase == game.phases:
        state.phase = game.first_phase


@compiled
def pass_priority(game: Game, state: State) -> None:
    if state.size[Zone.OFFERED]:
        state.now.floor = state.size[Zone.TOP]
        while state.size[Zone.OFFERED]:
            move_card(game, state, Zone.OFFERED, 0, state.declined)
    elif state.waiting:
        state.stack[state.waiting - 1].is_open = False
    else:
        _end_phase(game, state)


@compiled
def _fight(game: Game, state: State, phase: Phase) -> None:
    if phase == Phase.COMBAT:
        state.lots = 0
        while not state.triggers & OF_COMBAT and game.phase[state.phase] != Phase.SECOND_MAIN:
            state.phase += 1
        fire_all(game, state, Trigger.COMBAT, NONE, NONE)
    elif phase == Phase.ATTACK:
        attack(game, state)
    elif phase == Phase.DAMAGE:
        deal_damage(game, state)
    else:
        fire_all(game, state, Trigger.SECOND_MAIN, NONE, NONE)
    state.is_in_combat = game.phase[state.phase] < Phase.AFTER_COMBAT
    state.has_fought |= state.waiting > 0
    state.has_acted |= state.has_fought


@compiled
def _run_phase(game: Game, state: State) -> None:
    phase = game.phase[state.phase]
    match phase:
        case Phase.MULLIGAN:
            if not settle_hand(game, state):
                return
        case Phase.JUDGE_HAND:
            if state.is_blind or (game.prizes and not state.is_real):
                halt(state)
            else:
                settle(game, state, OPENING_HAND)
        case Phase.PRIZES:
            _set_prizes_aside(game, state)
        case Phase.OPENING_HAND:
            if game.rules != NONE:
                enter(game, state, game.rules, False)
            for at in range(state.size[Zone.HAND]):
                card = card_at(state, Zone.HAND, at)
                fire(game, state, card, NONE, Trigger.OPENING_HAND, card, NONE)
        case Phase.NEW_TURN:
            _begin_turn(game, state)
        case Phase.OPPONENTS_TURNS:
            if state.triggers & _OF_OPPONENTS:
                _take_opponents_turn(game, state)
                if state.rival < game.opponents:
                    return
            state.rival = 0
        case Phase.DISRUPTION:
            _disrupt(game, state)
        case Phase.UNTAP:
            _untap_all(game, state)
        case Phase.UPKEEP:
            fire_all(game, state, Trigger.UPKEEP, NONE, NONE)
        case Phase.BEFORE_DRAW:
            if _holds_instant_search(game, state):
                survey(game, state, state.supply, ANY_SPELL, False)
                state.pending = Pending.PRIORITY
        case Phase.DRAW:
            _draw_for_turn(game, state)
        case Phase.DRAW_STEP:
            fire_all(game, state, Trigger.DRAW_STEP, NONE, NONE)
        case Phase.MAIN:
            _give_priority(game, state)
        case Phase.COMBAT | Phase.ATTACK | Phase.DAMAGE | Phase.AFTER_COMBAT:
            _fight(game, state, phase)
        case Phase.SECOND_MAIN:
            state.is_in_combat = False
            if state.has_fought:
                _give_priority(game, state)
        case Phase.END_STEP:
            state.lots = 0
            fire_all(game, state, Trigger.END_STEP, NONE, NONE)
        case Phase.JUDGE:
            _judge_turn(game, state)
        case Phase.CLEAN_UP:
            _clean_up(game, state)
    if state.pending == Pending.NOTHING:
        _end_phase(game, state)


@compiled
def _go_on(game: Game, state: State) -> None:
    renew_variants(game, state)
    if state.waiting:
        drop_unfounded(game, state)
    if state.permanents > CROWD and game.task.most_tempo:
        settle(game, state, game.task.deadline)
        state.is_crowded, state.pending = True, Pending.OVER
    elif is_window(state):
        survey(game, state, state.supply, ANY_SPELL, False)
        state.pending = Pending.PRIORITY
    elif state.waiting:
        resolve_next(game, state)
    else:
        state.base = 0
        if state.has_orphans:
            _drop_orphans(game, state)
        else:
            _run_phase(game, state)


@compiled
def advance(game: Game, state: State) -> bool:
    """Plays on to the next decision. False if a cost cannot be paid, or a table is full."""
    state.pending = Pending.NOTHING
    for _ in range(MOST_STEPS_IN_A_ROW):
        if state.now.step != NONE:
            if not run_step(game, state):
                return False
        else:
            _go_on(game, state)
        if game.full or game.is_stopped:
            return False
        if state.pending != Pending.NOTHING:
            return True
    game.full = Full.STEPS
    return False
