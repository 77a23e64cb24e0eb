"""The network's value of a position, and how it learns from a lesson."""

from math import sqrt

from deckodds.sim.native.records import compiled
from deckodds.sim.native.vectors import WIDTH, Vector, by_sign, filled, total
from deckodds.sim.player import mind
from deckodds.sim.player.mind import Learner, Lesson, Net, Player, Role, Sample, Scale, Value
from deckodds.sim.tables.rows import Task

_FAMILY_SAMPLES = 500
_HANDS_AVERAGED = 50
_MOST_ERROR = 3.0
_LEAK = 0.02
"""The slope of a hidden unit below 0."""


@compiled
def _slopes(hidden: Vector) -> Vector:
    return by_sign(hidden, filled(1.0), filled(_LEAK))


@compiled
def _output(net: Net, output: int, active: Vector, scale: Scale) -> float:
    """One output: a tempo, or a chance by a logistic in plain arithmetic, so machines agree."""
    odds = total(active * net.output[output]) + net.bias[output]
    if scale.span:
        return scale.base + scale.span * odds / 4.0
    power = 1.0 - min(12.0, max(-12.0, odds)) / 64.0
    for _ in range(6):
        power *= power
    return 1.0 / (1.0 + power)


@compiled
def estimate(player: Player, value: Value) -> None:
    """The value of the features that were last listed."""
    net, hidden = player.net, filled(0.0)
    for at in range(player.active):
        hidden = hidden + net.row[player.feature[at]]
    active = hidden * _slopes(hidden)
    output, scale = mind.OUTPUTS * player.head, player.scale
    value.score = min(1.0, max(0.0, _output(net, output + mind.SCORE, active, scale)))
    value.closeness = (
        value.score if scale.span else _output(net, output + mind.CLOSENESS, active, scale)
    )


@compiled
def new_hand_of(task: Task, taken: int) -> int:
    return task.number % mind.MOST_TASKS * mind.LEVELS + min(taken, mind.LEVELS - 1)


@compiled
def estimate_new_hand(net: Net, hand: int, value: Value) -> None:
    value.score = net.new_hand[mind.OUTPUTS * hand + mind.SCORE]
    value.closeness = net.new_hand[mind.OUTPUTS * hand + mind.CLOSENESS]


@compiled
def _learn_new_hand(learner: Learner, hand: int) -> None:
    learner.hands[hand] += 1
    first, target, net = mind.OUTPUTS * hand, learner.target, learner.net
    rate = 1.0 / min(learner.hands[hand], _HANDS_AVERAGED + learner.hands[hand] // 8)
    score, closeness = first + mind.SCORE, first + mind.CLOSENESS
    net.new_hand[score] += rate * (target.score - net.new_hand[score])
    net.new_hand[closeness] += rate * (target.closeness - net.new_hand[closeness])


@compiled
def _teach_output(learner: Learner, output: int, active: Vector, error: float) -> Vector:
    """Update one output's weights, and return the error's pull on the hidden units."""
    net = learner.net
    pull = net.output[output] * error
    learner.head_squares[output] += error * error
    step = error * learner.output_rate / sqrt(learner.head_squares[output] + 0.1)
    net.bias[output] += step
    net.output[output] = net.output[output] + active * step
    return pull


@compiled
def _learn_sample(learner: Learner, lesson: Lesson, sample: Sample, foresight: float) -> None:
    """One step of Adagrad, with one rate for each feature."""
    net, output, hidden = learner.net, mind.OUTPUTS * sample.head, filled(0.0)
    for at in range(sample.start, sample.stop):
        hidden = hidden + net.row[lesson.feature[at]]
    slopes = _slopes(hidden)
    active = hidden * slopes
    score = _output(net, output + mind.SCORE, active, sample.scale)
    closeness = _output(net, output + mind.CLOSENESS, active, sample.scale)
    target = sample.value if sample.role == Role.BYWAY else learner.target
    if target.score < 0:
        target.score, target.closeness = score, closeness
        return
    error = target.score - score
    if sample.scale.span:  # the rare game that never ends would undo much learning
        error = min(_MOST_ERROR, max(-_MOST_ERROR, error / sample.scale.span))
    pull = _teach_output(learner, output + mind.SCORE, active, error)
    error = learner.closeness_weight * (target.closeness - closeness)
    pull = (pull + _teach_output(learner, output + mind.CLOSENESS, active, error)) * slopes
    square = total(pull * pull) / WIDTH
    for at in range(sample.start, sample.stop):
        feature = lesson.feature[at]
        learner.squares[feature] += square
        rate = learner.rate / sqrt(learner.squares[feature] + 0.01)
        net.row[feature] = net.row[feature] + pull * rate
        learner.gradient[feature] = learner.gradient[feature] + pull
        learner.is_touched[feature] = True
    if sample.role == Role.END:
        target.score = score + foresight * (target.score - score)
        target.closeness = closeness + foresight * (target.closeness - closeness)


@compiled
def _learn_families(learner: Learner) -> None:
    """Like features move together, so that a single card learns from all the cards like it."""
    start = 0
    for family in range(learner.families):
        stop, pull, is_touched = learner.family_end[family], filled(0.0), False
        for at in range(start, stop):
            if learner.is_touched[learner.member[at]]:
                pull = pull + learner.gradient[learner.member[at]]
                is_touched = True
        if is_touched:
            learner.family_squares[family] += total(pull * pull) / WIDTH
            calm = learner.family_squares[family] + learner.family_calm
            step = pull * (learner.family_rate / sqrt(calm))
            for at in range(start, stop):
                learner.net.row[learner.member[at]] = learner.net.row[learner.member[at]] + step
        start = stop
    for feature in range(learner.features):
        if learner.is_touched[feature]:
            learner.is_touched[feature] = False
            learner.gradient[feature] = filled(0.0)


@compiled
def learn(learner: Learner, lesson: Lesson) -> None:
    """Learn a lesson by temporal differences: a target is a mix of the values that came after."""
    for at in range(lesson.samples - 1, -1, -1):
        sample = lesson.sample[at]
        role = sample.role
        match role:
            case Role.RESULT:
                learner.target = sample.value
            case Role.HAND:
                if learner.target.score >= 0:
                    _learn_new_hand(learner, sample.head)
            case Role.BREAK:
                learner.target.score = -1.0
            case Role.END | Role.STEP | Role.BYWAY:
                _learn_sample(learner, lesson, sample, learner.foresight)
    learner.samples += lesson.samples
    if learner.samples >= _FAMILY_SAMPLES:
        learner.samples = 0
        _learn_families(learner)
