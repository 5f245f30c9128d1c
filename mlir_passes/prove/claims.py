"""What a declarative rule claims for one element type."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import product
from typing import Any

import numpy as np

from mlir_passes.datatypes.elements import Element
from mlir_passes.numerics import Numerics
from mlir_passes.prove.terms import Term, left_sides, right_side
from mlir_passes.rewrite import guards
from mlir_passes.rewrite.declarative import DeclarativeRule
from mlir_passes.rewrite.patterns import Splat, Var

# Both evaluators have a method of each of these names, which states the guard's docstring.
_KNOWN_GUARDS = ("non_negative", "ordered")


@dataclass(frozen=True)
class Claim:
    """That `left` may become `right`, wherever the assumptions hold."""

    left: Term
    right: Term
    level: Numerics
    assumptions: tuple[tuple[str, tuple[Term, ...]], ...]
    unknown_guards: tuple[str, ...]

    @property
    def variables(self) -> list[Term]:
        return list(dict.fromkeys(term for term in self.left.walk() if isinstance(term.pattern, Var)))

    @property
    def subject(self) -> Element:
        """Its richest element type."""
        return max((term.element for term in self.left.walk()), key=lambda element: element.bits)


def claims_of(rule: DeclarativeRule, elements: Sequence[Element]) -> Iterator[Claim]:
    known = [each for each in rule.guards if each.test.__module__ == guards.__name__ and each.name in _KNOWN_GUARDS]
    unknown = tuple(each.name for each in rule.guards if each not in known)
    for element in elements:
        # Logic on comparisons counts as boolean, whatever is compared.
        compared = elements if element.is_bool else [element]
        for left in dict.fromkeys(term for other in compared for term in left_sides(rule, element, other)):
            right = right_side(rule.after, left, left.element)
            if right.element is not left.element or not all(_is_built(term) for term in right.walk()):
                continue
            arguments = [tuple(right_side(part, left, element) for part in each.arguments) for each in known]
            assumptions = tuple((each.name, terms) for each, terms in zip(known, arguments))
            for spelled in _spellings(left):
                yield Claim(spelled, right, rule.level_for(element), assumptions, unknown)


def value_of(term: Term) -> Any:
    """The value of a splat. A zero gives its sign to both parts of a complex number."""
    assert isinstance(term.pattern, Splat)
    value = term.pattern.value_for(term.element)
    return complex(value, value) if term.element.is_complex and not value and not isinstance(value, complex) else value


def _is_built(term: Term) -> bool:
    """A rule declines if it needs an integer that the type lacks."""
    return not isinstance(term.pattern, Splat) or term.element.is_inexact or _is_value(term)


def _is_value(term: Term) -> bool:
    value, element = value_of(term), term.element
    if element.is_inexact:
        return bool(np.array(value).astype(element.dtype).item() == value)
    return bool(element.lowest <= value <= element.highest and value == int(value))


def _spellings(term: Term) -> Iterator[Term]:
    """The term with each choice of the constants that its splats match, which may differ in the signs of zeros."""
    if not isinstance(term.pattern, Splat):
        yield from (replace(term, operands=operands) for operands in product(*map(_spellings, term.operands)))
    elif _is_value(term):
        value, element = value_of(term), term.element
        choices = [value]
        if element.is_inexact:
            parts = [[part] if part else [0.0, -0.0] for part in (value.real, value.imag)]
            choices = [complex(*pair) for pair in product(*parts)] if element.is_complex else parts[0]
        yield from (Term(Splat(choice), element) for choice in choices if term.pattern.matches(choice, element))
