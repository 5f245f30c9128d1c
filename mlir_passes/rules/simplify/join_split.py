"""Joining and splitting axes. A general reshape, which takes a shape operand, is the last resort."""

from mlir_passes.analysis.sizes.scope import scope_at
from mlir_passes.analysis.sizes.symbolic import are_numbers
from mlir_passes.ir.ops.arith import Upstream
from mlir_passes.ir.ops.tensor import CollapseShape, ExpandShape
from mlir_passes.rewrite.base import Decline, Outcome
from mlir_passes.rewrite.builder import Builder
from mlir_passes.rewrite.rule import group, rule
from mlir_passes.rewrite.sizing import AnyReshape, GeneralReshape, Sizing, type_of

group("join-split")

Regrouping = GeneralReshape | CollapseShape | ExpandShape


@rule("reshape-to-same-sizes", dynamic=True)
def reshape_to_same_sizes(op: Regrouping, b: Builder) -> Outcome:
    """reshape(x) -> x or cast(x), when every size is proven to stay"""
    scope = scope_at(op)
    if op.rank != op.operand.rank or scope.shape(op) != scope.shape(op.operand):
        return Decline("the sizes are not known to stay")
    return Sizing(op, b).result(op.operand)


@rule("join-split-chain", dynamic=True)
def join_split_chain(op: Regrouping, inner: AnyReshape, b: Builder) -> Outcome:
    """reshape(reshape(x)) -> reshape(x), for reshapes of any kind, unless that needs a more general kind"""
    sizing = Sizing(op, b, in_stablehlo=not isinstance(inner, Upstream))
    sizes = sizing.scope.shape(op)
    if isinstance(op, GeneralReshape):
        return sizing.reshape(inner.operand, sizes, op.type, op.target)
    if plain := sizing.plain_reshape(inner.operand, sizes):
        return sizing.result(plain)
    if isinstance(inner, GeneralReshape) and inner.has_one_user:
        return sizing.reshape(inner.operand, sizes, op.type)
    return Decline("together they neither only join nor only split")


@rule("reshape-fixes-size", dynamic=True)
def reshape_fixes_size(op: GeneralReshape, b: Builder) -> Outcome:
    """reshape(x, known sizes) -> reshape(cast(x)), when that leaves one value for the only unknown size of x"""
    sizing, x = Sizing(op, b), op.operand
    scope = sizing.scope
    sizes, source = scope.shape(op), scope.shape(x)
    known = [size for size in source if isinstance(size, int)]
    if not are_numbers(sizes) or len(known) != x.rank - 1:
        return Decline("it does not fix exactly one size")
    implied = scope.exact_quotient(scope.product(sizes), scope.product(known))
    if implied is None:
        return Decline("the number of elements does not fix the size")
    fixed = type_of([size if isinstance(size, int) else implied for size in source], x.element)
    return sizing.reshape(sizing.cast(x, fixed), sizes, op.type, op.target)


@rule("reshape-to-join-or-split", dynamic=True)
def reshape_to_join_or_split(op: GeneralReshape, b: Builder) -> Outcome:
    """reshape(x, sizes) -> collapse_shape(x), expand_shape(x) or a static reshape, when one of them does the same"""
    sizing = Sizing(op, b)
    plain = sizing.plain_reshape(op.operand, sizing.scope.shape(op))
    return sizing.result(plain) if plain else Decline("it is not known to only join or only split axes")
