"""Determinants, which JAX reads from LU: the logarithms of the diagonal summed, and the negations and swaps counted."""

from typing import Any, NamedTuple

from mlir_passes.analysis.structure.compound import Kronecker, Multiple, kronecker_of, multiple_of
from mlir_passes.analysis.structure.lapack import PIVOTED_LU, call_behind
from mlir_passes.analysis.structure.sparsity import known_elements, nonzeros
from mlir_passes.datatypes.elements import I1
from mlir_passes.datatypes.types import tensor_type
from mlir_passes.ir.ops.combining import Reduce
from mlir_passes.ir.ops.elementwise import Abs, Add, And, Compare, Convert, Log, Or, Remainder, Select
from mlir_passes.ir.ops.movement import Gather
from mlir_passes.ir.values import Op, Value
from mlir_passes.numerics import FAST
from mlir_passes.planning.blocks import is_triangular
from mlir_passes.rewrite.base import Cheapest, Decline, Outcome
from mlir_passes.rewrite.builder import Builder
from mlir_passes.rewrite.phases import OPTIMIZE
from mlir_passes.rewrite.rule import group, rule
from mlir_passes.rules.common.lapack import factorization
from mlir_passes.rules.common.movement import only_user
from mlir_passes.rules.optimize.products.structures import diagonal_starts
from mlir_passes.rules.tune.linear_algebra import parts

group("tune-linear-algebra", OPTIMIZE)


class _Terms(NamedTuple):
    """A determinant is the product of the numbers, negated for each swap that is true."""

    numbers: Value
    swaps: Value


# It goes before the rule for demand, which would take the diagonal ahead of the select.
@rule("determinant-by-structure", numerics=FAST, enabled=False, priority=11)
def determinant_by_structure(op: Gather, factors: Select, b: Builder) -> Outcome:
    """slogdet(a) -> the same of other numbers and swaps with that product, by the structure of a"""
    call, rank = call_behind(factors, PIVOTED_LU), factors.rank
    if call is None or diagonal_starts(op) != {rank - 2: 0, rank - 1: 0}:
        return None
    parts.check_replaceable(op, b)
    if op.shape != factors.shape[:-1] or op.axes.offset_dims != tuple(range(rank - 2)):
        return Decline("it is not the whole diagonal of each matrix")
    swaps = [_swaps_counted_with(user, call.results[1]) for user in op.users if not _needs_only_the_magnitude(user)]
    if len(swaps) > 1 or None in swaps:
        return Decline("more than the determinant is read of the diagonal")

    (a,) = call.operands
    with b.before(call):
        if is_triangular(nonzeros(a), is_lower=True):
            terms = _Terms(parts.diagonal(b, a), b.splat(False, tensor_type(op.shape, I1)))
        elif product := kronecker_of(a):
            terms = _of_kronecker(b, product)
        elif multiple := multiple_of(a):
            terms = _of_multiple(b, multiple, op)
        else:
            return Decline("nothing is known of the matrix")
        replacements = {old: b.reshape(new, op.shape) for old, new in zip((op, *swaps), terms) if old}
    return Cheapest(lambda: replacements)


def _is_test(x: Value, direction: str) -> bool:
    return isinstance(x, Compare) and x.direction == direction and x.rhs.splat == 0


def _needs_only_the_magnitude(user: Op) -> bool:
    """Whether it leads only to the sum of logarithms, or to whether any element is zero."""
    is_zero_test = _is_test(user, "EQ")
    last = only_user(user) if isinstance(user, Abs) else user
    total = only_user(last) if last and (is_zero_test or (isinstance(user, Abs) and isinstance(last, Log))) else None
    return isinstance(total, Reduce) and total.combiner is (Or if is_zero_test else Add) and user.rank - 1 in total.dims


def _parity_of(flags: Value) -> Op | None:
    """The `+` of `(count(flags) + count(others)) % 2`, in which Simplify may have merged the counts."""
    chain: list[Any] = [flags]
    while len(chain) < 5 and (user := only_user(chain[-1])):
        chain.append(user)
    if len(chain) < 5:
        return None
    _, numbers, *middle, parity = chain
    total, both = sorted(middle, key=lambda op: isinstance(op, Add))
    if not (isinstance(numbers, Convert) and isinstance(both, Add) and isinstance(total, Reduce)):
        return None
    is_count = total.combiner is Add and total.dims == (flags.rank - 1,) and total.init.splat == 0
    is_wide = numbers.element.is_int and numbers.element.bits >= 32
    is_parity = isinstance(parity, Remainder | And) and parity.rhs.splat == (1 if isinstance(parity, And) else 2)
    return both if is_count and is_wide and is_parity else None


def _swaps_counted_with(negatives: Op, pivots: Value) -> Value | None:
    """The flags `pivots - 1 != iota`, if only their parity is read, with that of the negative numbers."""
    rows = only_user(pivots)
    flags = rows and only_user(rows)
    if not (isinstance(rows, Add) and rows.rhs.splat == -1 and isinstance(flags, Compare) and flags.direction == "NE"):
        return None
    places, both = known_elements(flags.other(rows)), _parity_of(flags)
    is_in_order = places is not None and (places == range(pivots.shape[-1])).all()
    return flags if is_in_order and both and _is_test(negatives, "LT") and _parity_of(negatives) is both else None


def _of_lu(b: Builder, a: Value) -> _Terms:
    factors, pivots, _ = factorization(b, PIVOTED_LU, a)
    rows = b.add(pivots, b.splat(-1, pivots.type))
    return _Terms(parts.diagonal(b, factors), b.compare("NE", rows, b.iota(rows.type, rows.rank - 1)))


def _of_kronecker(b: Builder, product: Kronecker) -> _Terms:
    factors = parts.factors(b, product)
    shape = (*factors[0].shape[:-1], factors[1].shape[-1])
    batch = range(len(shape) - 2)
    outer, inner = (
        [b.broadcast(x, shape, (*batch, axis)) for x in _of_lu(b, factor)]
        for axis, factor in enumerate(factors, len(batch))
    )
    return _Terms(b.multiply(outer[0], inner[0]), b.xor(outer[1], inner[1]))


def _of_multiple(b: Builder, multiple: Multiple, op: Gather) -> _Terms:
    with parts.outside_loops(b, multiple.matrices):
        terms = _of_lu(b, parts.distinct(b, multiple.matrices))
    scale = b.reshape(parts.scale_of(b, multiple), (*op.shape[:-1], 1))
    numbers, swaps, scale = (parts.repeated(b, x, op.shape) for x in (*terms, scale))
    return _Terms(b.multiply(numbers, scale), swaps)
