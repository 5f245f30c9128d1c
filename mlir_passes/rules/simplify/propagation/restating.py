"""How each kind of op is restated when one of its operands, or its result, takes another form."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from mlir_passes.analysis.structure.narrow_weights import is_narrow_matrix
from mlir_passes.datatypes.attributes import ConvAxes, DotAxes
from mlir_passes.ir.ops.combining import Reduce, ReduceWindow, Reduction
from mlir_passes.ir.ops.constant import Constant, Iota
from mlir_passes.ir.ops.elementwise import Elementwise
from mlir_passes.ir.ops.movement import BroadcastInDim, Concatenate, Pad, Reshape, Reverse, Slice, Transpose
from mlir_passes.ir.ops.products import Convolution, DotGeneral
from mlir_passes.ir.values import Op, Value
from mlir_passes.rewrite.builder import Builder
from mlir_passes.rules.common.movement import hides_its_pieces, is_few_long_pieces
from mlir_passes.rules.common.sums import may_regroup
from mlir_passes.rules.simplify.propagation.arrangements import (
    Arrangement,
    Ints,
    Move,
    Spread,
    across_reshape,
    counting_axis,
    follow,
    joined_axis,
    move_to,
    reshaped,
    spread_dims,
    spread_source,
    transposed,
)
from mlir_passes.shapes.permutation import compose, inverse, is_identity, other_axes, permute
from mlir_passes.shapes.reshape import without_unit_dims

# The forms that values are already bound to.
Known = Mapping[Value, Arrangement | None]

_LARGE = 16384


@dataclass(slots=True)
class Step:
    """An op restated: its operands with their forms, the form of its result, and the fields that change."""

    operands: Sequence[tuple[Value, Arrangement | None]]
    result: Arrangement | None
    fields: Mapping[str, Any]
    # The op would change nothing, so its operand stands for it.
    vanishes: bool = False


# Each takes an op, the operand or result that changes, and its form. None means that the op cannot go along.
Carrier = Callable[[Any, Value, Arrangement, Known, Builder], Step | None]


def elementwise(op: Elementwise, value: Value, form: Arrangement, known: Known, b: Builder) -> Step | None:
    shape = op.type.shape
    if value.type.shape != shape:
        return None
    return Step([(x, form if x.type.shape == shape else None) for x in op.operands], form, {})


def iota(op: Iota, value: Value, form: Arrangement, known: Known, b: Builder) -> Step | None:
    axis = counting_axis(op.shape, op.dimension, form)
    return None if axis is None else Step((), form, {"dimension": axis})


def reshape(op: Reshape, value: Value, form: Arrangement, known: Known, b: Builder) -> Step | None:
    x = op.operands[0]
    if form.permutation:
        other = x if value is op else op
        order = across_reshape(form.permutation, value.shape, other.shape)
        if order is None:
            return None
        forms = {value: form, other: transposed(other.shape, order)}
        return Step([(x, forms[x])], forms[op], {})
    source, target = known.get(x), known.get(op)
    other = x if value is op else op
    if other not in known and 1 in other.shape and without_unit_dims(other.shape) == form.shape:
        # To shed its axes of size 1 on the other side too costs no more, and may lead to more savings.
        source = target = form
    return Step([(x, source)], target, {}, (source or x).shape == (target or op).shape)


def transpose(op: Transpose, value: Value, form: Arrangement, known: Known, b: Builder) -> Step | None:
    x = op.operands[0]
    if form.permutation:
        source, target = move_to(x.shape, known.get(x)), move_to(op.shape, known.get(op))
    elif value is op:
        target = move_to(op.shape, form)
        source = target and follow(target, tuple(enumerate(op.permutation)), x.shape)
    else:
        source = move_to(x.shape, form)
        target = source and follow(source, tuple(enumerate(inverse(op.permutation))), op.shape)
    if not source or not target:
        return None
    permutation = compose(source.of(op.permutation), inverse(target.of(range(op.rank))))
    return Step([(x, source.form)], target.form, {"permutation": permutation}, is_identity(permutation))


def broadcast(op: BroadcastInDim, value: Value, form: Arrangement, known: Known, b: Builder) -> Step | None:
    x = op.operands[0]
    spread = Spread(x.shape, op.shape, op.dims)
    source, target = known.get(x), known.get(op)
    dims = spread_dims(spread, source, target)
    if dims is None:
        if value is op:
            source = spread_source(spread, form)
        elif move := move_to(x.shape, form):
            links = tuple([link for link in enumerate(op.dims) if x.shape[link[0]] != 1])
            target = follow(move, links, op.shape).form
        dims = spread_dims(spread, source, target)
    if dims is None:
        return None
    vanishes = (source or x).shape == (target or op).shape and is_identity(dims)
    return Step([(x, source)], target, {"dims": dims}, vanishes)


def reduce(op: Reduce, value: Value, form: Arrangement, known: Known, b: Builder) -> Step | None:
    x, init = op.operands
    move = move_to(value.shape, form)
    if not move or value is init:
        return None
    kept = other_axes(x.rank, op.dims)
    if value is op:
        source, target = follow(move, tuple(enumerate(kept)), x.shape), move
    else:
        source, target = move, follow(move, tuple(zip(kept, range(op.rank))), op.shape)
    dims = source.of(sorted(op.dims))
    if not _may_combine(op, dims, b):
        return None
    return Step([(x, source.form), (init, None)], target.form, {"dims": tuple(sorted(dims))})


def reduce_window(op: ReduceWindow, value: Value, form: Arrangement, known: Known, b: Builder) -> Step | None:
    order = form.permutation
    if not order or not _may_combine(op, [order.index(axis) for axis, size in enumerate(op.window) if size != 1], b):
        return None
    fields = {name: entries and permute(entries, order) for name, entries in zip(op.field_names, op.attrs)}
    operands = [(op.operand, transposed(op.operand.shape, order)), (op.init, None)]
    return Step(operands, transposed(op.shape, order), fields)


def _may_combine(op: Reduction, axes: Sequence[int], b: Builder) -> bool:
    """Whether the axes along which `op` combines elements may take these places."""
    return list(axes) == sorted(axes) or may_regroup(op.combiner, op.element, b)


def _axis_by_axis(op: Op, value: Value, form: Arrangement, touched: Sequence[int]) -> tuple[Move, Move] | None:
    """The moves of the operand and the result of an op that keeps the rank, if the `touched` axes stay whole."""
    x, move = op.operands[0], move_to(value.shape, form)
    if not move or not (value is op or value is x) or any(len(move.places[axis]) != 1 for axis in touched):
        return None
    other = follow(move, tuple([(axis, axis) for axis in range(op.rank)]), x.shape if value is op else op.shape)
    return (other, move) if value is op else (move, other)


def _per_axis(move: Move, touched: Sequence[int], entries: Ints, defaults: Sequence[int]) -> Ints:
    result = list(defaults)
    for axis in touched:
        result[move.places[axis][0]] = entries[axis]
    return tuple(result)


def slice_(op: Slice, value: Value, form: Arrangement, known: Known, b: Builder) -> Step | None:
    x = op.operand
    touched = [axis for axis, size in enumerate(op.shape) if size != x.shape[axis]]
    moves = _axis_by_axis(op, value, form, touched)
    if not moves:
        return None
    source, target = moves
    shape = (source.form or x).shape
    if form.permutation and x.size >= _LARGE and x.rank - 1 in set(source.of(touched)) - set(touched):
        # A row that lies in one piece would become a column.
        return None
    fields = {
        "starts": _per_axis(source, touched, op.starts, [0] * len(shape)),
        "limits": _per_axis(source, touched, op.limits, shape),
        "strides": _per_axis(source, touched, op.strides, [1] * len(shape)),
    }
    return Step([(x, source.form)], target.form, fields)


def pad(op: Pad, value: Value, form: Arrangement, known: Known, b: Builder) -> Step | None:
    touched = [axis for axis, amounts in enumerate(zip(*op.attrs)) if any(amounts)]
    moves = _axis_by_axis(op, value, form, touched)
    if not moves:
        return None
    source, target = moves
    zeros = [0] * len(form.shape)
    fields = {name: _per_axis(source, touched, amounts, zeros) for name, amounts in zip(op.field_names, op.attrs)}
    return Step([(op.operand, source.form), (op.fill, None)], target.form, fields)


def reverse(op: Reverse, value: Value, form: Arrangement, known: Known, b: Builder) -> Step | None:
    move = move_to(op.shape, form)
    return move and Step([(op.operand, form)], form, {"dims": tuple(sorted(move.of(op.dims)))})


def concatenate(op: Concatenate, value: Value, form: Arrangement, known: Known, b: Builder) -> Step | None:
    shapes = (*[x.shape for x in op.operands], op.shape)
    if form.permutation:
        axis, forms = form.permutation.index(op.dimension), [transposed(shape, form.permutation) for shape in shapes]
        if axis == op.rank - 1 != op.dimension and is_few_long_pieces(op):
            return None
    elif joined := joined_axis(shapes, op.dimension, value.shape, form.shape):
        axis, forms = joined[0], list(map(reshaped, shapes, joined[1]))
        if hides_its_pieces(op, joined[1][-1][axis]):
            return None
    else:
        return None
    return Step(list(zip(op.operands, forms)), forms[-1], {"dimension": axis})


def convolution(op: Convolution, value: Value, form: Arrangement, known: Known, b: Builder) -> Step | None:
    tensors = (op.lhs, op.rhs, op)
    forms = [known.get(x) for x in tensors]
    numbers: list[Any] = []
    for index, changed in enumerate(forms):
        if changed and not changed.permutation:
            return None
        places = inverse(changed.permutation) if changed and changed.permutation else range(op.rank)
        first, second, spatial = op.axes[3 * index : 3 * index + 3]
        numbers += places[first], places[second], permute(places, spatial)  # type: ignore[index, arg-type]
    axes = ConvAxes(*numbers)
    if forms[2] and not (axes.has_batch_before_features and op.axes.has_batch_before_features):
        return None
    return Step(list(zip(op.operands, forms)), forms[2], {"axes": axes})


def dot(op: DotGeneral, value: Value, form: Arrangement, known: Known, b: Builder) -> Step | None:
    move = move_to(value.shape, form)
    if not move:
        return None
    tensors = (op.lhs, op.rhs, op)
    lhs_batch, rhs_batch, lhs_summed, rhs_summed = op.axes
    batch, middle = range(len(lhs_batch)), len(lhs_batch) + len(op.lhs_free)
    # Each line pairs up the axes of two of the tensors.
    shared: list[tuple[int, Sequence[int], int, Sequence[int]]] = []
    shared += [(0, op.lhs_free, 2, range(len(batch), middle)), (1, op.rhs_free, 2, range(middle, op.rank))]
    if not form.permutation:  # A dot lists these axes, so their order in an operand is free.
        shared += [(0, lhs_batch, 2, batch), (1, rhs_batch, 2, batch)]
        shared += [(0, lhs_batch + lhs_summed, 1, rhs_batch + rhs_summed)]
    changed = tensors.index(value)
    links: list[list[tuple[int, int]]] = [[], [], []]
    for first, first_axes, second, second_axes in shared:
        if changed == first:
            links[second] += zip(first_axes, second_axes)
        elif changed == second:
            links[first] += zip(second_axes, first_axes)
    lhs, rhs, result = (
        move if index == changed else follow(move, tuple(links[index]), x.shape) for index, x in enumerate(tensors)
    )
    weights = ((op.lhs, lhs, lhs_summed), (op.rhs, rhs, rhs_summed))
    if any(len(moved.of(summed)) > len(summed) and _is_read_by_rows(x, summed, b) for x, moved, summed in weights):
        return None
    leading, lhs_places = result.of(batch), result.of(range(len(batch), middle))
    if sorted(leading) != list(range(len(leading))):
        return None
    operands, order = [(op.lhs, lhs.form), (op.rhs, rhs.form)], inverse(leading)
    batches = [permute(lhs.of(lhs_batch), order), permute(rhs.of(rhs_batch), order)]
    sums, precision = [lhs.of(lhs_summed), rhs.of(rhs_summed)], op.precision
    if sorted(lhs_places) == list(range(len(leading), len(leading) + len(lhs_places))):
        return Step(operands, result.form, {"axes": DotAxes(*batches, *sums)})
    if sorted(lhs_places) == list(range(op.rank - len(lhs_places), op.rank)):
        fields = {"axes": DotAxes(*batches[::-1], *sums[::-1]), "precision": precision and precision[::-1]}
        return Step(operands[::-1], result.form, fields)
    return None


def _is_read_by_rows(x: Value, summed: Ints, b: Builder) -> bool:
    """Whether `x` is a large weight that is stored with its summed axis last, as PyTorch stores them.

    IREE is fastest on such a matrix. Once that axis is split, it transposes the weight as it compiles.
    """
    if isinstance(x, Transpose):
        summed, x = permute(x.permutation, summed), x.operand
    is_weight = is_narrow_matrix(x) or (isinstance(x, Constant) and x.stored_size > b.fold_limit)
    return is_weight and summed == (x.rank - 1,)


# Ops are taken into a region in this order. A reduce binds the form of its result, which a broadcast then accepts.
# The distant ones spread a form to tensors of other shapes, and are tried only if the nearer ones bring no gain.
NEAR, REDUCING, REPEATING, DISTANT = range(4)

_CARRIERS: dict[type[Op], tuple[int, Carrier]] = {
    Iota: (NEAR, iota),
    Reduce: (REDUCING, reduce),
    BroadcastInDim: (REPEATING, broadcast),
    Slice: (DISTANT, slice_),
    Pad: (DISTANT, pad),
    Reverse: (DISTANT, reverse),
    Concatenate: (DISTANT, concatenate),
    DotGeneral: (DISTANT, dot),
}
_FOR_RESHAPES = {**_CARRIERS, Reshape: (NEAR, reshape), Transpose: (DISTANT, transpose)}
_FOR_TRANSPOSES = {
    **_CARRIERS,
    Transpose: (NEAR, transpose),
    Convolution: (REPEATING, convolution),
    Reshape: (DISTANT, reshape),
    ReduceWindow: (DISTANT, reduce_window),
}


class Carriers(dict[type, tuple[int, Carrier] | None]):
    """The turn and the carrier of each class of value, or None if no form passes it."""

    def __missing__(self, view: type) -> tuple[int, Carrier] | None:
        self[view] = (NEAR, elementwise) if issubclass(view, Elementwise) else None
        return self[view]


CARRIERS: dict[type, Carriers] = {Reshape: Carriers(_FOR_RESHAPES), Transpose: Carriers(_FOR_TRANSPOSES)}
