"""Forms of the ops that hold regions, for a back end that matches a region and does not compile it."""

from collections import Counter

from mlir_passes.backends.form import form
from mlir_passes.ir.ops.combining import Reduce, Scatter, Sort
from mlir_passes.ir.ops.control import Case
from mlir_passes.ir.ops.elementwise import Add, And, Compare, Maximum, Minimum, Multiply, Or, Select
from mlir_passes.ir.values import Argument, Block, Op, Value


@form("general-comparator", Sort, way_out="sort by one key")
def general_comparator(op: Sort) -> bool:
    """sorts by several keys, or by more than a comparison of one as it is or as JAX prepares it"""
    test = op.comparator.returned[0]
    if not isinstance(test, Op) or test.name != Compare.name:
        return True
    lhs, rhs = map(_unprepared, test.operands)
    is_pair = isinstance(lhs, Argument) and isinstance(rhs, Argument) and lhs.index ^ 1 == rhs.index
    return not is_pair or str(test.operation.attributes["comparison_direction"])[-3:-1] not in ("LT", "GT")


def _unprepared(key: Value) -> Value:
    """The `x` of `select(x != x, NaN, select(x == 0, 0, x))`."""
    if isinstance(key, Select) and isinstance(inner := key.on_false, Select) and inner.on_true.splat == 0:
        x, nan = inner.on_false, key.on_true.splat
        if nan != nan and all(isinstance(each, Compare) and each.lhs is x for each in (key.pred, inner.pred)):
            return x
    return key


@form("general-reduce", Reduce, is_refused=False)
def general_reduce(op: Reduce) -> bool:
    """reductions of several operands, such as argmax"""
    return op.several_results is not None


@form("general-scatter-body", Scatter, way_out="set, add, multiply, or take a minimum or a maximum")
def general_scatter_body(op: Scatter) -> bool:
    """scatters whose body is neither the update nor one arithmetic op"""
    return not op.overwrites and op.combiner not in (Add, Multiply, Maximum, Minimum, And, Or)


@form("repeated-capture", Case)
def repeated_capture(op: Case) -> bool:
    """branches that read a value of the enclosing block twice, or none before one from further out"""
    return any(map(awkward_captures, op.regions))


def awkward_captures(branch: Block) -> list[Value]:
    assert branch.owner
    ops, home = branch.operations, branch.owner.block
    reads = Counter(x for op in ops for x in op.operands if x.block is home)
    return [x for x, count in reads.items() if count > 1] if reads else ops[0].operands[:1]
