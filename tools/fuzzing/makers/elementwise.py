"""Makers of elementwise ops."""

from functools import cache

from mlir_passes.datatypes.elements import ANY, BOOL, COMPLEX, ELEMENTS, FLOAT, I1, INT, NUMBER, SIGNED, Element, Kind
from mlir_passes.prove.terms import Term, left_sides
from mlir_passes.rewrite.declarative import DeclarativeRule
from mlir_passes.rewrite.patterns import Apply, Const, Splat
from mlir_passes.rules import all_rules
from tools.fuzzing.draft import Draft, Shape, Value, maker
from tools.fuzzing.literals import literal

_INEXACT = FLOAT | COMPLEX
_DIRECTIONS = ("EQ", "NE", "LT", "LE", "GT", "GE")


def _family(ops: str, on: Kind, arity: int, weight: int = 1) -> None:
    @maker(on, dynamic=None, weight=weight)
    def make(d: Draft, shape: Shape, element: Element) -> Value:
        operands = [d.value(shape, element)]
        if arity == 2:
            operands.append(d.constant(shape, element) if d.chance(0.3) else d.value(shape, element))
            d.rng.shuffle(operands)
        name = d.rng.choice(ops.split())
        if d.symbols and element.is_int and name in ("divide", "remainder"):
            # Shape refinement dies of a divisor that folds to zero.
            operands[1] = d.argument(shape, element)
        return d.op(name, operands, shape, element)


_family("add", ANY, 2, weight=2)
_family("multiply", ANY, 2, weight=2)
_family("add subtract", NUMBER, 2, weight=2)
_family("multiply divide", NUMBER, 2)
_family("divide remainder", INT | FLOAT, 2)
_family("maximum minimum", BOOL | INT | FLOAT, 2)
_family("and or xor", BOOL | INT, 2, weight=2)
_family("shift_left shift_right_logical shift_right_arithmetic", INT, 2)
_family("power power atan2", FLOAT, 2)
_family("negate", NUMBER, 1)
_family("abs sign", SIGNED | FLOAT, 1)
_family("not", BOOL | INT, 1)
_family("popcnt count_leading_zeros", INT, 1)
_family("exponential log sqrt rsqrt", _INEXACT, 1)
_family("tanh logistic sine cosine log_plus_one exponential_minus_one cbrt", FLOAT, 1)
_family("floor ceil round_nearest_even round_nearest_afz", FLOAT, 1)


def compared(d: Draft, direction: str, left: Value, right: Value) -> Value:
    attributes = f"{{comparison_direction = #stablehlo<comparison_direction {direction}>}}"
    return d.op("compare", [left, right], left.shape, I1, attributes)


@maker(BOOL, dynamic=None, weight=3)
def compare(d: Draft, shape: Shape, _: Element) -> Value:
    earlier = [value.element for value in d.visible if value.shape == shape]
    element = d.rng.choice(earlier) if earlier and d.chance(0.5) else d.element()
    if element.is_float and d.chance(0.1):
        return d.op("is_finite", [d.value(shape, element)], shape, I1)
    left = d.value(shape, element)
    right = d.constant(shape, element) if d.chance(0.5) else d.value(shape, element)
    return compared(d, d.rng.choice(_DIRECTIONS[: 2 if element.is_complex else 6]), *d.rng.sample([left, right], 2))


@maker(dynamic=None, weight=3)
def select(d: Draft, shape: Shape, element: Element) -> Value:
    branches = [d.value(shape, element), d.value(shape, element)]
    where = () if d.chance(0.2) else shape
    predicate = compare(d, where, I1) if d.chance(0.5) else d.value(where, I1)
    return d.op("select", [predicate, *branches], shape, element)


@maker(INT | FLOAT, dynamic=None)
def clamp(d: Draft, shape: Shape, element: Element) -> Value:
    operand = d.value(shape, element)
    low, high = (d.rng.choice([d.value, d.constant])(d.rng.choice([(), shape]), element) for _ in range(2))
    return d.op("clamp", [low, operand, high], shape, element)


@maker(dynamic=None, weight=3)
def convert(d: Draft, shape: Shape, element: Element) -> Value:
    source = d.element()
    if source.bits == element.bits and (source.kind | element.kind) in INT | FLOAT and d.chance(0.5):
        # The bits of a computed NaN are not promised.
        return d.op("bitcast_convert", [(d.leaf if source.is_float else d.value)(shape, source)], shape, element)
    return d.op("convert", [d.value(shape, source)], shape, element)


@maker(FLOAT, dynamic=None)
def reduce_precision(d: Draft, shape: Shape, element: Element) -> Value:
    exponent, mantissa = d.rng.choice([(5, 10), (8, 7), (8, 23), (11, 52), (8, 10)])
    attributes = f"{{exponent_bits = {exponent} : i32, mantissa_bits = {mantissa} : i32}}"
    return d.op("reduce_precision", [d.value(shape, element)], shape, element, attributes)


@maker(_INEXACT, dynamic=None)
def parts(d: Draft, shape: Shape, element: Element) -> Value | None:
    if element.is_complex:
        return d.op("complex", [d.value(shape, element.part), d.value(shape, element.part)], shape, element)
    source = ELEMENTS.get(f"complex<{element}>", element) if d.chance(0.8) else element
    return d.op(d.rng.choice(["real", "imag", "abs"]), [d.value(shape, source)], shape, element)


@cache
def _left_sides(element: Element) -> list[Term]:
    rules = [rule for rule in all_rules() if isinstance(rule, DeclarativeRule)]
    return [term for rule in rules for term in left_sides(rule, element) if term.element is element]


@maker(dynamic=None, weight=4)
def left_side_of_a_rule(d: Draft, shape: Shape, element: Element) -> Value:
    bound: dict[Term, Value] = {}

    def build(term: Term) -> Value:
        # Now and then the match is spoiled, to try the near misses too.
        if term not in bound or d.chance(0.05):
            bound[term] = new(term)
        return bound[term]

    def new(term: Term) -> Value:
        pattern, operands = term.pattern, list(map(build, term.operands))
        if isinstance(pattern, Apply):
            if pattern.direction:
                return compared(d, pattern.direction, *operands)
            if pattern.view.is_commutative:
                d.rng.shuffle(operands)
            return d.op(pattern.view.name, operands, shape, term.element)
        if isinstance(pattern, Splat) and d.chance(0.9):
            number = pattern.value_for(term.element)
            return d.splat(literal("-0.0" if str(number) == "-0.0" else number, term.element), shape, term.element)
        return (d.constant if isinstance(pattern, Const | Splat) else d.value)(shape, term.element)

    return build(d.rng.choice(_left_sides(element)))
