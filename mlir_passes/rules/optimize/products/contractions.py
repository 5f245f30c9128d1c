"""The rules: each finds the root of a region, and has the region read, planned and built."""

from collections.abc import Iterator

from mlir_passes.analysis.cost.change import ops_exchanged
from mlir_passes.analysis.cost.extremes import never_multiplies_more
from mlir_passes.analysis.cost.ops import element_bytes
from mlir_passes.datatypes.elements import NUMBER
from mlir_passes.ir.combiners import is_narrow
from mlir_passes.ir.ops.combining import Reduce, ReduceWindow, Scatter
from mlir_passes.ir.ops.elementwise import Add, Multiply, Negate, Subtract
from mlir_passes.ir.ops.movement import Gather, Reshape, Transpose, unmoved
from mlir_passes.ir.ops.products import Convolution, DotGeneral
from mlir_passes.ir.values import Op, Value
from mlir_passes.numerics import FAST, ROUNDING
from mlir_passes.planning.products.formulas import Given
from mlir_passes.planning.products.pricing import Prices
from mlir_passes.planning.products.search import Plan, best_plan
from mlir_passes.planning.products.terms import Sum
from mlir_passes.rewrite.base import Cheapest, Decline, Outcome
from mlir_passes.rewrite.builder import Builder
from mlir_passes.rewrite.phases import OPTIMIZE
from mlir_passes.rewrite.rule import group, rule
from mlir_passes.rules.common.sums import NARROW_SUM, summed_in
from mlir_passes.rules.optimize.products.distances import kept_in_range
from mlir_passes.rules.optimize.products.emitting import Emitter
from mlir_passes.rules.optimize.products.parts import formula_of
from mlir_passes.rules.optimize.products.reading import Reader

group("products", OPTIMIZE)

_PLAIN = Decline("no operand has a structure or is itself a contraction")
_NO_BETTER = Decline("no other order is clearly cheaper")
_PRECISIONS = ("DEFAULT", "HIGH", "HIGHEST")
_MOST_SUMMANDS = 32


# It comes before the rules of demand, which would take the diagonal of a product without reordering it.
@rule("plan-contraction", on=NUMBER, numerics=ROUNDING, priority=1, dynamic=True)
def plan_contraction(op: DotGeneral | Convolution | Reduce | ReduceWindow | Scatter | Gather, b: Builder) -> Outcome:
    """a sum of products, with the linear ops beneath it -> its cheapest order; other products need `fast`"""
    if op.several_results:
        return None
    if is_narrow(summed_in(op.element)):
        return NARROW_SUM
    reader = Reader(op, b.numerics >= FAST or not op.element.is_inexact)
    if not any(part.is_rich or part.is_swollen for part in reader.read(op).operands):
        return _PLAIN
    return _replanned(reader, b)


@rule("factor-contractions", on=NUMBER, numerics=FAST)
def factor_contractions(op: Add | Subtract, b: Builder) -> Outcome:
    """dot(x, w) + dot(y, w) -> dot(x + y, w), in a sum of any length and with any scales, when that is cheaper"""
    if op.use_count == 1 and isinstance(op.uses[0][0], Add | Subtract):
        return None
    operands = [x for product in _products_in(op) for x in {*map(unmoved, product.operands)}]
    if len(set(operands)) == len(operands):
        return Decline("no two products of the sum share an operand")
    return NARROW_SUM if is_narrow(summed_in(op.element)) else _replanned(Reader(op, True), b)


def _products_in(total: Op) -> Iterator[Op]:
    waiting = list(total.operands)
    for x in waiting:
        if x.use_count == 1 and isinstance(x, DotGeneral | Convolution):
            yield x
        elif x.use_count == 1 and len(waiting) < 2 * _MOST_SUMMANDS:
            waiting += x.operands if isinstance(x, Add | Subtract | Negate | Multiply | Reshape | Transpose) else ()


def _replanned(reader: Reader, b: Builder) -> Outcome:
    root = reader.root
    # Reading one root may find more.
    read = {op: reader.read(op) for op in reader.roots}
    roots = sorted([op for op, part in read.items() if not isinstance(part.how, Given)], key=lambda op: op.position)
    if reader.counts_a_dynamic_axis:
        return Decline("it may sum repeats along a dynamic axis")
    formula, parts = formula_of([read[op] for op in roots], reader.may_regroup)
    plan = best_plan(formula, Prices(b.figures, element_bytes(root)))
    if plan is None:
        return _NO_BETTER
    values = [part.value for part in parts if part.value]
    element = summed_in(root.element)
    if not reader.may_regroup and any(is_narrow(x.element) for x in values):
        if not (reader.precisions and _is_one_product(plan.sums[0])):
            return NARROW_SUM
        element = root.element
    # Products that were written out had the full precision of their type, and terms that cancel need it.
    precision = "HIGHEST" if plan.cancels else max(reader.precisions or ["HIGHEST"], key=_PRECISIONS.index)
    is_dynamic = not all(x.type.is_static for x in values)
    return Cheapest(lambda: _built(plan, roots, Emitter(parts, element, precision, b), is_dynamic), may_tie=is_dynamic)


def _is_one_product(total: Sum) -> bool:
    """Whether it is a single dot of two given tensors, and so has the sums that were written."""
    if len(total.terms) != 1 or total.terms[0].scale != 1:
        return False
    factors, kept = total.terms[0].factors, set(total.terms[0].indices)
    is_pair = len(factors) == 2 and all(isinstance(factor.source, int) for factor in factors)
    return is_pair and set(factors[0].indices) - kept == set(factors[1].indices) - kept


def _built(plan: Plan, roots: list[Op], emitter: Emitter, is_dynamic: bool) -> dict[Value, Value] | Decline:
    b, replacements = emitter.b, dict[Value, Value]()
    for root, total in zip(roots, plan.sums):
        with b.before(root):
            value = b.convert(emitter.result(total), root.element)
            replacements[root] = kept_in_range(root, value, b) if plan.squares else value
    replacements = {old: new for old, new in replacements.items() if new is not old}
    if is_dynamic and not never_multiplies_more(*ops_exchanged(replacements, b.built)):
        return Decline("the other order is slower at some dynamic sizes")
    return replacements
