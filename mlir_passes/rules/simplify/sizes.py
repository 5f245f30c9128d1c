"""Computing each size once, and dropping the checks on sizes that cannot fail."""

from itertools import combinations

from mlir_passes.analysis.sizes.conflicts import conflict_at
from mlir_passes.analysis.sizes.contents import aligned_sizes
from mlir_passes.analysis.sizes.scope import scope_at
from mlir_passes.analysis.sizes.symbolic import always_broadcast, are_numbers
from mlir_passes.datatypes.elements import BOOL, INT
from mlir_passes.ir.ops import arith, shape, tensor
from mlir_passes.ir.ops.dynamic import DynamicBroadcastInDim, GetDimensionSize, TakesSizes
from mlir_passes.ir.ops.elementwise import Clamp, Compare, Extremum, Select
from mlir_passes.ir.ops.products import DotGeneral
from mlir_passes.ir.values import Op, Value
from mlir_passes.rewrite.base import Decline, Outcome
from mlir_passes.rewrite.builder import Builder
from mlir_passes.rewrite.rule import group, rule
from mlir_passes.rewrite.sizing import BARE_INDEX, AnyReshape, Sizing

group("sizes")

Query = GetDimensionSize | tensor.Dim | shape.ShapeOf
SizeOp = (
    Query
    | (shape.ConstShape | shape.BroadcastShapes | shape.NumElements | shape.GetExtent)
    | (tensor.FromElements | tensor.Extract)
    | (arith.Wrapping | arith.Division | arith.RemSI | arith.RemUI | arith.MaxSI | arith.MinSI)
    | (arith.CmpI | arith.AndI | arith.OrI | arith.ArithSelect | arith.IndexCast | arith.ExtSI)
)

# Rules merge these into their user, but not while a query is a second one.
_MERGED_IF_UNSHARED = DotGeneral | DynamicBroadcastInDim | AnyReshape
_MOST_QUERIES = 8


@rule("size-already-known", dynamic=True)
def size_already_known(op: SizeOp, b: Builder) -> Outcome:
    """size arithmetic -> a constant or an earlier value, when that is proven equal"""
    return _known_value(op, b)


@rule("size-choice-already-known", dynamic=True, on=INT | BOOL)
def size_choice_already_known(op: Compare | Select | Extremum | Clamp, b: Builder) -> Outcome:
    """a comparison or choice of sizes -> a constant or an earlier value, when what is known of them decides it"""
    return _known_value(op, b) if b.graph.has_dynamic_shapes and op.is_static else None


def _known_value(op: Op, b: Builder) -> Outcome:
    scope = scope_at(op)
    sizes = None if op.element.is_inexact else scope.contents(op)
    if sizes is None:
        return Decline("it is not a small tensor of integers")
    if earlier := scope.find((sizes, op.type), op):
        return earlier[0]
    if are_numbers(sizes):
        return Sizing(op, b).constant(sizes, op.type)
    scope.offer((sizes, op.type), op)
    return Decline("nothing earlier is known to be equal")


@rule("size-from-source", dynamic=True)
def size_from_source(op: GetDimensionSize | tensor.Dim, b: Builder) -> Outcome:
    """dim(f(x)) -> dim(x), when x is the first tensor to have that size"""
    scope = scope_at(op)
    source = scope.find(scope.scalar(op), op)
    if source is None or source[0] is op.operands[0]:
        return Decline("no earlier tensor is known to have the size")
    x, axis = source
    if isinstance(op, GetDimensionSize):
        return b.like(op, (x,), dimension=axis)
    return b.op(tensor.Dim, (x, Sizing(op, b).index(axis)), op.type)


def _is_only_measured(x: Op) -> bool:
    return x.use_count <= _MOST_QUERIES and all(isinstance(user, Query) for user, _ in x.uses) and not x.has_effects


@rule("shape-from-sizes", dynamic=True)
def shape_from_sizes(op: shape.ShapeOf | shape.BroadcastShapes, x: Op, b: Builder) -> Outcome:
    """shape_of(f(x)) -> from_elements(sizes), when that frees f(x) to be merged or dropped"""
    is_idle = _is_only_measured(x)
    if isinstance(op, shape.ShapeOf) and not is_idle and not isinstance(x, _MERGED_IF_UNSHARED):
        return Decline("the tensor is needed anyway")
    sizing = Sizing(op, b)
    sizes = sizing.scope.contents(op)
    if sizes is None:
        return Decline("the rank is not known")
    missing = {size for size in sizes if not isinstance(size, int) and not sizing.holder((size,), BARE_INDEX)}
    # It is worth an op to let the rules for a dot see that it has one user.
    if len(missing) > isinstance(x, DotGeneral) and not is_idle:
        return Decline("a size would have to be computed")
    return b.op(tensor.FromElements, [sizing.index(size, avoiding=x) for size in sizes], op.type)


@rule("size-without-tensor", dynamic=True)
def size_without_tensor(op: tensor.Dim | shape.ShapeOf, x: Op, b: Builder) -> Outcome:
    """shape_of(f(x)) -> arithmetic on sizes, when f(x) is computed only for its shape"""
    if x.use_count > _MOST_QUERIES or not all(isinstance(user, Query) for user, _ in x.uses) or x.has_effects:
        return Decline("the tensor is needed anyway")
    sizing = Sizing(op, b)
    sizes = sizing.scope.contents(op)
    if sizes is None:
        return Decline("the rank is not known")
    scalars = [sizing.index(size, avoiding=x) for size in sizes]
    return b.op(tensor.FromElements, scalars, op.type) if op.type.is_tensor else scalars[0]


@rule("shape-operand-already-known", dynamic=True)
def shape_operand_already_known(op: TakesSizes, b: Builder) -> Outcome:
    """dynamic_op(x, sizes) -> dynamic_op(x, a constant or an earlier value), when that is proven equal"""
    sizing, operands = Sizing(op, b), op.operands[:]
    for index in op.size_operands:
        given = operands[index]
        sizes = sizing.scope.contents(given)
        if sizes is None or given.is_constant or isinstance(given, arith.ArithConstant):
            continue
        if are_numbers(sizes):
            # A folded constant may have become an iota, which would be folded back. Impossible sizes would not verify.
            if isinstance(given, Op) and given.operands and not conflict_at(op, sizing.scope):
                operands[index] = sizing.constant(sizes, given.type)
            continue
        sizing.scope.offer((sizes, given.type), given)
        takes_any_integers = len(op.size_operands) == 1 and given.rank == 1
        operands[index] = (
            sizing.known_vector(sizes) if takes_any_integers else sizing.holder(sizes, given.type)
        ) or given
    return Decline("nothing earlier is known to be equal") if operands == op.operands else b.like(op, operands)


def _open_questions(op: shape.Constraint) -> frozenset | None:
    """What is left to check at run time, or None if that cannot be told."""
    scope = scope_at(op)
    if isinstance(op, shape.CstrRequire):
        return frozenset({scope.scalar(op.operand)} - {1})
    axes = aligned_sizes(scope, op)
    if axes is None:
        return None
    if isinstance(op, shape.CstrEq):
        is_one_rank = all(len(sizes) == len(op.operands) for sizes in axes)
        return frozenset(frozenset(sizes) for sizes in axes if len(set(sizes)) > 1) if is_one_rank else None
    return frozenset(
        frozenset(pair) for sizes in axes for pair in combinations(sizes, 2) if not always_broadcast(*pair)
    )


@rule("constraint-already-met", dynamic=True)
def constraint_already_met(op: shape.Constraint, b: Builder) -> Outcome:
    """cstr(shapes) -> true, when it cannot fail; or the witness of an earlier check of the same sizes"""
    questions, scope = _open_questions(op), scope_at(op)
    if questions is None:
        return Decline("a rank is not known")
    if not questions:
        return b.op(shape.ConstWitness, (), shape.WITNESS, True)
    if earlier := scope.find((type(op), questions), op):
        return earlier[0]
    for asked in (questions, *(frozenset({question}) for question in questions)):
        scope.offer((type(op), asked), op)
    return Decline("it can fail at run time")


def _is_true(witness: Value) -> bool:
    return isinstance(witness, shape.ConstWitness) and witness.passes


@rule("assuming-all-of-true", dynamic=True, any_operand=shape.ConstWitness)
def assuming_all_of_true(op: shape.AssumingAll, b: Builder) -> Outcome:
    """assuming_all(w, true) -> w"""
    left = [witness for witness in op.operands if not _is_true(witness)] or op.operands[:1]
    if len(left) == 1:
        return left[0]
    return b.op(shape.AssumingAll, left, op.type) if len(left) < len(op.operands) else Decline("a witness is false")


@rule("assuming-true", dynamic=True)
def assuming_true(op: shape.Assuming, witness: shape.ConstWitness, b: Builder) -> Outcome:
    """assuming(true) { body } -> body"""
    return b.hoist(op.body) if witness.passes else Decline("the witness is false")
