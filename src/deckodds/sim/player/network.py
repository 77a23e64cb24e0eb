"""The network's value of a position, and how it learns from a lesson."""

from math import sqrt

from deckodds.sim.native.records import compiled
from deckodds.sim.native.vectors import WIDTH, Vector, by_sign, filled, total
from deckodds.sim.player.mind import Learner, Lesson, Net, Player, Sample

_LEAK = 0.02
"""The slope of a hidden unit below 0."""


@compiled
def _slopes(hidden: Vector) -> Vector:
    return by_sign(hidden, filled(1.0), filled(_LEAK))


@compiled
def _chance(net: Net, head: int, active: Vector) -> float:
    """The logistic function, by plain arithmetic, so that every machine gives the same."""
    odds = min(12.0, max(-12.0, total(active * net.output[head]) + net.bias[head]))
    power = 1.0 - odds / 64.0
    for _ in range(6):
        power *= power
    return 1.0 / (1.0 + power)


@compiled
def value_of_features(player: Player) -> float:
    net, hidden = player.net, filled(0.0)
    for at in range(player.active):
        hidden = hidden + net.row[player.feature[at]]
    return _chance(net, player.head, hidden * _slopes(hidden))


@compiled
def _learn_sample(learner: Learner, lesson: Lesson, sample: Sample) -> None:
    """One step of Adagrad, with one rate for each feature."""
    net, head, hidden = learner.net, sample.head, filled(0.0)
    for at in range(sample.start, sample.stop):
        hidden = hidden + net.row[lesson.feature[at]]
    slopes = _slopes(hidden)
    error = sample.target - _chance(net, head, hidden * slopes)
    pull = net.output[head] * slopes * error
    square = total(pull * pull) / WIDTH
    for at in range(sample.start, sample.stop):
        feature = lesson.feature[at]
        learner.squares[feature] += square
        rate = learner.rate / sqrt(learner.squares[feature] + 0.01)
        net.row[feature] = net.row[feature] + pull * rate
        learner.gradient[feature] = learner.gradient[feature] + pull
        learner.is_touched[feature] = True
    learner.head_squares[head] += error * error
    step = error * learner.output_rate / sqrt(learner.head_squares[head] + 0.1)
    net.bias[head] += step
    net.output[head] = net.output[head] + hidden * slopes * step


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
    for at in range(lesson.samples - 1, -1, -1):
        _learn_sample(learner, lesson, lesson.sample[at])
    _learn_families(learner)
