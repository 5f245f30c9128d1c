"""The logarithm of a determinant's magnitude, which JAX sums along the diagonal of the LU factors."""

from mlir_passes.analysis.structure.compound import Kronecker, Multiple, kronecker_of, multiple_of
from mlir_passes.analysis.structure.lapack import PIVOTED_LU, call_behind
from mlir_passes.analysis.structure.sparsity import nonzeros
from mlir_passes.ir.ops.combining import Reduce
from mlir_passes.ir.ops.elementwise import Abs, Add, Compare, Log, Or, Select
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


@rule("log-determinant-by-structure", numerics=FAST, enabled=False)
def log_determinant_by_structure(op: Gather, factors: Select, b: Builder) -> Outcome:
    """sum(log(abs(diagonal(lu(a))))) -> the same of other numbers with that product, by the structure of a"""
    call, rank = call_behind(factors, PIVOTED_LU), factors.rank
    if call is None or diagonal_starts(op) != {rank - 2: 0, rank - 1: 0}:
        return None
    parts.check_replaceable(op, b)
    if op.shape != factors.shape[:-1] or op.axes.offset_dims != tuple(range(rank - 2)):
        return Decline("it is not the whole diagonal of each matrix")
    if not all(map(_needs_only_the_product, op.users)):
        return Decline("more than the magnitude of the diagonal's product is read")
    (a,) = call.operands
    if is_triangular(nonzeros(a), is_lower=True):
        return Cheapest(lambda: parts.diagonal(b, a))
    if product := kronecker_of(a):
        return Cheapest(lambda: b.reshape(_of_kronecker(b, product), op.shape))
    if multiple := multiple_of(a):
        return Cheapest(lambda: _of_multiple(b, multiple, op))
    return Decline("nothing is known of the matrix")


def _needs_only_the_product(user: Op) -> bool:
    """Whether it leads only to the sum of logarithms, or to whether any element is zero."""
    is_zero_test = isinstance(user, Compare) and user.direction == "EQ" and user.rhs.splat == 0
    last = only_user(user) if isinstance(user, Abs) else user
    total = only_user(last) if last and (is_zero_test or (isinstance(user, Abs) and isinstance(last, Log))) else None
    return isinstance(total, Reduce) and total.combiner is (Or if is_zero_test else Add) and user.rank - 1 in total.dims


def _diagonal_of_lu(b: Builder, a: Value) -> Value:
    return parts.diagonal(b, factorization(b, PIVOTED_LU, a)[0])


def _of_kronecker(b: Builder, product: Kronecker) -> Value:
    shape = product.outer.shape[:-2]
    batch = range(len(shape) - 2)
    diagonals = (_diagonal_of_lu(b, x) for x in parts.factors(b, product))
    return b.multiply(*(b.broadcast(x, shape, (*batch, axis)) for axis, x in enumerate(diagonals, len(batch))))


def _of_multiple(b: Builder, multiple: Multiple, op: Gather) -> Value:
    with parts.outside_loops(b, multiple.matrices):
        diagonal = _diagonal_of_lu(b, parts.distinct(b, multiple.matrices))
    scale = b.reshape(parts.scale_of(b, multiple), (*op.shape[:-1], 1))
    return b.multiply(*(parts.repeated(b, x, op.shape) for x in (diagonal, scale)))
