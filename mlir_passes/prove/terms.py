"""The two sides of a declarative rule, with an element type at every node."""

from collections.abc import Iterator
from dataclasses import dataclass

from mlir_passes.datatypes.elements import ANY, BOOL, COMPLEX, ELEMENTS, FLOAT, I1, INT, NUMBER, SIGNED, Element
from mlir_passes.rewrite.declarative import DeclarativeRule
from mlir_passes.rewrite.patterns import Apply, Pattern, Splat

_INEXACT_OPS = "exponential exponential_minus_one log log_plus_one sqrt rsqrt cbrt logistic tanh sine cosine tan atan2"
_OPERAND_KINDS = {
    name: kinds
    for names, kinds in (
        ("maximum minimum clamp", BOOL | INT | FLOAT),
        ("subtract divide remainder power negate", NUMBER),
        ("abs sign", SIGNED | FLOAT | COMPLEX),
        ("and or xor not", BOOL | INT),
        ("shift_left shift_right_logical shift_right_arithmetic popcnt count_leading_zeros", INT),
        (f"{_INEXACT_OPS} square real imag", FLOAT | COMPLEX),
        ("floor ceil round_nearest_afz round_nearest_even is_finite complex", FLOAT),
    )
    for name in names.split()
}
_TO_REAL, _TO_BOOL = ("abs", "real", "imag"), ("compare", "is_finite")


@dataclass(frozen=True)
class Term:
    pattern: Pattern
    element: Element
    operands: tuple["Term", ...] = ()

    def walk(self) -> Iterator["Term"]:
        yield self
        for operand in self.operands:
            yield from operand.walk()


def op_name(pattern: Apply) -> str:
    return pattern.view.name.partition(".")[2]


def left_sides(rule: DeclarativeRule, element: Element, compared: Element | None = None) -> list[Term]:
    """Each way to type the left side, where `element` is the type that the rule's `on` is checked against.

    Comparisons below the root are between values of that type too, unless `compared` is another.
    """
    if element.kind not in rule.on:
        return []
    name = op_name(rule.before)
    result = I1 if name in _TO_BOOL else element.part if name in _TO_REAL else element
    return [
        term
        for term in _typings(rule.before, result, element if name in _TO_BOOL else compared or element)
        if name not in _TO_REAL or term.operands[0].element is element
        if _has_one_type_for_each_variable(term)
    ]


def right_side(pattern: Pattern, left: Term, element: Element) -> Term:
    """Types follow from the operands, as when the rule builds it. A constant that has no peer is an `element`."""
    if isinstance(pattern, Splat):
        return Term(pattern, element)
    if not isinstance(pattern, Apply):
        return next(term for term in left.walk() if term.pattern == pattern)
    name = op_name(pattern)
    peers = [part for i, part in enumerate(pattern.operands) if not isinstance(part, Splat) and (i or name != "select")]
    source = right_side(peers[0], left, element).element if peers else element
    operands = tuple(
        right_side(part, left, source if isinstance(part, Splat) else element) for part in pattern.operands
    )
    if name == "complex":
        return Term(pattern, ELEMENTS[f"complex<{source}>"], operands)
    return Term(pattern, I1 if name in _TO_BOOL else source.part if name in _TO_REAL else source, operands)


def _typings(pattern: Pattern, result: Element, compared: Element) -> Iterator[Term]:
    if not isinstance(pattern, Apply):
        yield Term(pattern, result)
        return
    name = op_name(pattern)
    for source in _sources(name, result, compared):
        is_ordered = pattern.direction not in (None, "EQ", "NE")
        if source.kind in _OPERAND_KINDS.get(name, ANY) and not (is_ordered and source.is_complex):
            choices: list[tuple[Term, ...]] = [()]
            for i, part in enumerate(pattern.operands):
                terms = list(_typings(part, I1 if name == "select" and not i else source, compared))
                choices = [(*chosen, term) for chosen in choices for term in terms]
            yield from (Term(pattern, result, operands) for operands in choices)


def _sources(name: str, result: Element, compared: Element) -> list[Element]:
    """The element types that an op's operands may have, given that of its result."""
    if name in _TO_BOOL:
        return [compared] if result.is_bool else []
    if name == "complex":
        return [result.part] if result.is_complex else []
    if name in _TO_REAL:
        wider = ELEMENTS.get(f"complex<{result}>")
        return [] if result.is_complex else [result, wider] if wider else [result]
    return [result]


def _has_one_type_for_each_variable(term: Term) -> bool:
    leaves = {part for part in term.walk() if not isinstance(part.pattern, Apply | Splat)}
    return len(leaves) == len({leaf.pattern for leaf in leaves})
