"""Integers that are not known until the program runs, as polynomials over unknowns.

A `Size` is an int or a `Symbolic`. An `Algebra` keeps one object for each polynomial, so `a == b` means that two sizes
are proven equal, and `a != b` only that they are not.
"""

from collections.abc import Iterable
from functools import reduce
from typing import Any

Terms = dict[tuple["Unknown", ...], int]

# Past these, a polynomial becomes a new unknown, so that no chain of ops can make one grow without end.
_MOST_TERMS, _HIGHEST_DEGREE, _MOST_MEMBERS = 12, 8, 32
_MODEST = 2**32


class Symbolic:
    # The coefficient of each product of unknowns.
    terms: Terms


Size = int | Symbolic


class Unknown(Symbolic):
    def __init__(self, low: int, high: int, is_size: bool, order: tuple[int, ...]) -> None:
        self.terms = {(self,): 1}
        self.low, self.high, self.order = low, high, order
        # It is about as large as the size of some tensor, and not an arbitrary number.
        self.is_size = is_size
        # For the outcome of broadcasting, the sizes that met. Each is 1 or equal to it.
        self.members: frozenset[Size] = frozenset((self,))


def terms_of(size: Size) -> Terms:
    return size.terms if isinstance(size, Symbolic) else {(): size} if size else {}


def bounds(size: Size) -> tuple[int, int]:
    """The least and the greatest value that it could have."""
    if isinstance(size, int):
        return size, size
    if isinstance(size, Unknown):
        return size.low, size.high
    total_low = total_high = 0
    for factors, coefficient in size.terms.items():
        low = high = coefficient
        for factor in factors:
            corners = low * factor.low, low * factor.high, high * factor.low, high * factor.high
            low, high = min(corners), max(corners)
        total_low, total_high = total_low + low, total_high + high
    return total_low, total_high


def is_made_of_sizes(size: Size) -> bool:
    return all(abs(c) < _MODEST and all(factor.is_size for factor in factors) for factors, c in terms_of(size).items())


def age(size: Size) -> tuple[int, ...]:
    """Orders equal sizes: numbers first, then those that follow from the earliest arguments."""
    if isinstance(size, Unknown):
        return size.order
    return max((factor.order for factors in terms_of(size) for factor in factors), default=())


def members(size: Size) -> frozenset[Size]:
    return size.members if isinstance(size, Unknown) else frozenset((size,))


def always_broadcast(a: Size, b: Size) -> bool:
    """Whether they are equal or one is 1, whatever the unknowns are."""
    return a == b or a == 1 or b == 1 or members(a) <= members(b) or members(b) <= members(a)


def are_numbers(sizes: Iterable[Size]) -> bool:
    return all(type(size) is int for size in sizes)


class Algebra:
    """Arithmetic on whole numbers of any magnitude. `wrap` brings a result back into its type."""

    def __init__(self) -> None:
        self._known: dict[Any, Any] = {}

    def unknown(self, key: Any, low: int, high: int, is_size: bool, order: tuple[int, ...] | None = None) -> Unknown:
        """The unknown that `key` names."""
        found = self._known.get(key)
        if found is None:
            found = self._known[key] = Unknown(low, high, is_size, order or (1, len(self._known)))
        return found

    def add(self, a: Size, b: Size, sign: int = 1) -> Size:
        if isinstance(b, int):
            if isinstance(a, int):
                return a + sign * b
            if not b:
                return a
        terms = dict(terms_of(a))
        for factors, coefficient in terms_of(b).items():
            terms[factors] = terms.get(factors, 0) + sign * coefficient
        return self._polynomial(terms)

    def subtract(self, a: Size, b: Size) -> Size:
        return self.add(a, b, -1)

    def multiply(self, a: Size, b: Size) -> Size:
        if isinstance(a, int) and isinstance(b, int):
            return a * b
        if a == 1 or b == 1:
            return b if a == 1 else a
        found = self._known.get(("multiply", a, b))
        if found is None:
            terms: Terms = {}
            for left, c in terms_of(a).items():
                for right, d in terms_of(b).items():
                    factors = tuple(sorted(left + right, key=age))
                    terms[factors] = terms.get(factors, 0) + c * d
            found = self._known["multiply", a, b] = self._polynomial(terms)
        return found

    def sum(self, sizes: Iterable[Size]) -> Size:
        return reduce(self.add, [0, *sizes])

    def product(self, sizes: Iterable[Size]) -> Size:
        return reduce(self.multiply, [1, *sizes])

    def exact_quotient(self, a: Size, b: Size) -> Size | None:
        """The polynomial that gives `a` when multiplied by `b`, if it is plain to see."""
        if len(terms_of(b)) != 1:
            return 1 if a == b != 0 else None
        ((divisors, divisor),) = terms_of(b).items()
        terms: Terms = {}
        for factors, coefficient in terms_of(a).items():
            rest = list(factors)
            for factor in divisors:
                if factor not in rest:
                    return None
                rest.remove(factor)
            if coefficient % divisor:
                return None
            terms[tuple(rest)] = coefficient // divisor
        return self._polynomial(terms)

    def floor_divide(self, a: Size, b: Size) -> Size | None:
        """Rounds down. `b` must not be zero when the program runs. None if it could be negative."""
        if bounds(b)[0] < 0 or b == 0:
            return None
        if isinstance(a, int) and isinstance(b, int):
            return a // b
        exact = self.exact_quotient(a, b)
        if exact is not None:
            return exact
        (low, high), by = bounds(a), b if isinstance(b, int) else 1
        low, high = (low // by, high // by) if isinstance(b, int) else (min(low, 0), max(high, 0))
        return self.unknown(("divide", a, b), low, high, is_made_of_sizes(a))

    def ceil_divide(self, a: Size, b: Size) -> Size | None:
        return self.floor_divide(self.add(a, self.subtract(b, 1)), b)

    def minimum(self, a: Size, b: Size) -> Size:
        low, high = bounds(self.subtract(a, b))
        return a if high <= 0 else b if low >= 0 else self._one_of(("min", frozenset((a, b))), a, b, min, min)

    def maximum(self, a: Size, b: Size) -> Size:
        low, high = bounds(self.subtract(a, b))
        return b if high <= 0 else a if low >= 0 else self._one_of(("max", frozenset((a, b))), a, b, max, max)

    def select(self, condition: Size, a: Size, b: Size) -> Size:
        if isinstance(condition, int) or a == b:
            return b if condition == 0 else a
        return self._one_of(("select", condition, a, b), a, b, min, max)

    def compare(self, direction: str, a: Size, b: Size) -> Size:
        """1 where it holds and 0 where it does not."""
        gap = self.subtract(a, b)
        low, high = bounds(gap)
        signs = {sign for sign, possible in (("<", low < 0), ("=", low <= 0 <= high), (">", high > 0)) if possible}
        accepted = {"EQ": "=", "NE": "<>", "LT": "<", "LE": "<=", "GT": ">", "GE": ">="}[direction]
        if signs.issubset(accepted) or signs.isdisjoint(accepted):
            return int(signs.issubset(accepted))
        return self.unknown((direction, gap), 0, 1, True)

    def broadcast(self, a: Size, b: Size) -> Size:
        """The size that two sizes broadcast to, given that they do."""
        if a == b or b == 1:
            return a
        if isinstance(a, int):
            return b if a == 1 else a
        if isinstance(b, int):
            return b
        met = members(a) | members(b)
        if met in (members(a), members(b)):
            return a if met == members(a) else b
        if len(met) > _MOST_MEMBERS:
            met = frozenset((a, b))
        size = self._one_of(("broadcast", met), a, b, min, max)
        size.members = met
        return size

    def wrap(self, size: Size, lowest: int, highest: int) -> Size:
        """What is left of it in an integer type with this range."""
        if isinstance(size, int):
            return (size - lowest) % (highest - lowest + 1) + lowest
        low, high = bounds(size)
        # No tensor that fits in memory has sizes whose sums and products overflow 64 bits.
        if (lowest <= low and (high <= highest)) or (lowest == -(2**63) and is_made_of_sizes(size)):
            return size
        return self.unknown(("wrap", size, lowest, highest), lowest, highest, False)

    def _one_of(self, key: Any, a: Size, b: Size, pick_low: Any, pick_high: Any) -> Unknown:
        (a_low, a_high), (b_low, b_high) = bounds(a), bounds(b)
        is_size = is_made_of_sizes(a) and is_made_of_sizes(b)
        return self.unknown(key, pick_low(a_low, b_low), pick_high(a_high, b_high), is_size)

    def _polynomial(self, terms: Terms) -> Size:
        terms = {factors: coefficient for factors, coefficient in terms.items() if coefficient}
        if len(terms) <= 1:
            factors, coefficient = next(iter(terms.items()), ((), 0))
            if not factors:
                return coefficient
            if coefficient == len(factors) == 1:
                return factors[0]
        key = frozenset(terms.items())
        found = self._known.get(key)
        if found is None:
            found = Symbolic()
            found.terms = terms
            if len(terms) > _MOST_TERMS or max(map(len, terms)) > _HIGHEST_DEGREE:
                return self.unknown(key, *bounds(found), False)
            self._known[key] = found
        return found
