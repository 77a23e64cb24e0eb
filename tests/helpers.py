from fractions import Fraction
from math import comb

import pytest

import deckodds


def hyper(least, copies, size, drawn, most=None):
    """The textbook chance of `least` to `most` of `copies` cards in `drawn` out of `size`."""
    counts = range(least, min(drawn, drawn if most is None else most) + 1)
    ways = sum(comb(copies, k) * comb(size - copies, drawn - k) for k in counts)
    return Fraction(ways, comb(size, drawn))


def refusal(ask, *args, kind=deckodds.InputError, **options):
    with pytest.raises(kind) as caught:
        ask(*args, **options)
    return caught.value


def says(sentences, *words):
    """Whether one of the sentences holds all the words."""
    return any(all(word in sentence for word in words) for sentence in sentences)
