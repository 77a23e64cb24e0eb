"""Chances as polynomials.

Suppose each card fell into stretch s on its own, with chance p_s. Then a formula's chance is a
polynomial in the p_s with integer coefficients, and parts that share no card are independent.
To get the chance for a real shuffle, read each term p^j as the chance that j given cards all
fall into their stretches. That is zero if a stretch is too short, so those terms are dropped.
One polynomial thus serves every turn and library size.
"""

from collections.abc import Sequence
from math import comb

from deckodds.exact.budget import Budget

Terms = list[tuple[tuple[int, ...], int]]
"""A polynomial as (exponents, coefficient) pairs."""


def _coefficient_bits(cards: int, degree: int) -> int:
    """The bits that hold any coefficient: that of p^j is within C(cards, j) * 2^j of zero."""
    largest = min(degree, (2 * cards + 1) // 3)
    return (comb(cards, largest) << largest).bit_length() + 2


class Packing:
    """Polynomials in one variable, each packed into an integer, so a product is one multiply.

    It is arithmetic at p = 2^width, modulo p^(degree + 1). Only the final coefficients have to
    fit `width`; those on the way may overflow.
    """

    def __init__(self, degree: int, width: int) -> None:
        self.degree = degree
        self.width = width
        self.mask = (1 << width * (degree + 1)) - 1
        self.product_steps = 1 + int((width * (degree + 1) / 900) ** 1.7)
        self._at_least: dict[tuple[int, int], int] = {}

    @classmethod
    def holding(cls, cards: int, degree: int) -> "Packing":
        return cls(min(degree, cards), _coefficient_bits(cards, degree))

    def at_least(self, least: int, copies: int, budget: Budget) -> int:
        """The chance that `least` or more of `copies` cards are dealt."""
        packed = self._at_least.get((least, copies))
        if packed is None:
            budget.spend(self.degree + 2 * self.product_steps)
            packed = 0
            for power in range(min(copies, self.degree), least - 1, -1):
                term = comb(power - 1, least - 1) * comb(copies, power)
                packed = (packed << self.width) + (-term if (power - least) % 2 else term)
            packed = self._at_least[least, copies] = packed << self.width * least
        return packed

    def unpack(self, packed: int, degree: int) -> list[int]:
        """The coefficients, up to `degree`."""
        half, slot = 1 << self.width - 1, (1 << self.width) - 1
        coefficients = []
        for _ in range(degree + 1):
            packed += half
            coefficients.append((packed & slot) - half)
            packed >>= self.width
        return coefficients


class Polynomial(dict[int, int]):
    """A polynomial in several variables: the packed exponents of all but one map to a packed
    polynomial in that one."""

    __slots__ = ()

    def __add__(self, other: "Polynomial") -> "Polynomial":
        result = Polynomial(self)
        for key, packed in other.items():
            result[key] = result.get(key, 0) + packed
        return result

    def __sub__(self, other: "Polynomial") -> "Polynomial":
        return self + Polynomial({key: -packed for key, packed in other.items()})


class Polynomials:
    """Arithmetic with one variable a stretch, up to that stretch's length."""

    def __init__(self, cards: int, lengths: Sequence[int], budget: Budget) -> None:
        self.degrees = [min(length, cards) for length in lengths]
        self.budget = budget
        self.one = Polynomial({0: 1})
        self._inner = self.degrees.index(max(self.degrees))
        width = sum(_coefficient_bits(cards, degree) for degree in self.degrees if degree)
        self._packing = Packing(self.degrees[self._inner], max(width, 2))
        self._sum_steps = 1 + self._packing.mask.bit_length() // 4000
        # Each exponent has a field in the key. With the bias added, one past its degree carries
        # into the field's guard bit.
        self._field = max(self.degrees).bit_length() + 1
        guard = 1 << self._field - 1
        self._guard = self._bias = 0
        for stretch, degree in enumerate(self.degrees):
            self._guard += guard << stretch * self._field
            self._bias += guard - 1 - degree << stretch * self._field
        self._powers: dict[int, list[Polynomial]] = {}

    def times(self, left: Polynomial, right: Polynomial) -> Polynomial:
        if left == self.one or right == self.one:
            return right if left == self.one else left
        pairs = len(left) * len(right)
        self.budget.spend(3 + pairs // 16)
        guard, mask = self._guard, self._packing.mask
        product: dict[int, int] = {}
        for key, packed in left.items():
            biased = key + self._bias
            fitting = [other for other in right if not biased + other & guard]
            self.budget.spend(1 + len(fitting) * self._packing.product_steps // 2)
            for other in fitting:
                product[key + other] = product.get(key + other, 0) + packed * right[other]
        return Polynomial({key: packed & mask for key, packed in product.items()})

    def add_term(
        self, total: Polynomial, factor: int, stretch: int, power: int, of: Polynomial
    ) -> None:
        """Add factor * p_stretch^power * `of` to `total`."""
        self.budget.spend(1 + len(of) * self._sum_steps // 3)
        if stretch == self._inner:
            shift, mask = power * self._packing.width, self._packing.mask
            for key, packed in of.items():
                total[key] = total.get(key, 0) + (factor * packed << shift) & mask
            return
        step = power << stretch * self._field
        for key, packed in of.items():
            if not key + step + self._bias & self._guard:
                total[key + step] = total.get(key + step, 0) + factor * packed

    def lifted(self, coefficients: Sequence[int], zone: int) -> Polynomial:
        """A polynomial in one variable, which stands for the stretches in the mask `zone`."""
        powers = self._powers.setdefault(zone, [self.one])
        while len(powers) < len(coefficients):
            power = Polynomial()
            for stretch, degree in enumerate(self.degrees):
                if zone >> stretch & 1 and degree:
                    self.add_term(power, 1, stretch, 1, powers[-1])
            powers.append(power)
        total: dict[int, int] = {}
        steps = 0
        for coefficient, power in zip(coefficients, powers, strict=False):
            if coefficient:
                steps += 1 + len(power) * self._sum_steps // 3
                for key, packed in power.items():
                    total[key] = total.get(key, 0) + coefficient * packed
        self.budget.spend(steps)
        mask = self._packing.mask
        return Polynomial({key: packed & mask for key, packed in total.items() if packed})

    def terms(self, polynomial: Polynomial) -> Terms:
        terms: Terms = []
        degree = self._packing.degree
        self.budget.spend(len(polynomial) * (degree + 4) * self._sum_steps // 2)
        for key, packed in polynomial.items():
            exponents = [
                key >> stretch * self._field & (1 << self._field) - 1
                for stretch in range(len(self.degrees))
            ]
            for power, coefficient in enumerate(self._packing.unpack(packed, degree)):
                if coefficient:
                    exponents[self._inner] = power
                    terms.append((tuple(exponents), coefficient))
        return terms
