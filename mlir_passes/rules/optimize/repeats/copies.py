"""The ops that copy rows: a broadcast, a repeat or tile, and a gather that gives more rows than it reads."""

from dataclasses import dataclass
from math import prod
from typing import NamedTuple

from mlir_passes.analysis.factors import factors_of
from mlir_passes.analysis.sizes.stand_ins import shape_of
from mlir_passes.datatypes.attributes import GatherAxes, Ints
from mlir_passes.datatypes.types import tensor_type
from mlir_passes.ir.ops.dynamic import DynamicReshape
from mlir_passes.ir.ops.elementwise import Select
from mlir_passes.ir.ops.movement import BroadcastInDim, Gather, Reshape
from mlir_passes.ir.values import Value
from mlir_passes.rewrite.builder import Builder
from mlir_passes.rules.common.along import Broadcast, with_sizes
from mlir_passes.rules.optimize.products.structures import row_axis
from mlir_passes.shapes.permutation import other_axes, permute
from mlir_passes.shapes.reshape import reshape_groups


class Digit(NamedTuple):
    """One of the axes that a reshape merged, and whether the values change along it."""

    size: int
    varies: bool


@dataclass(frozen=True)
class Repeating:
    """For each axis that holds copies, what it was merged from."""

    digits: tuple[tuple[Digit, ...], ...]

    @property
    def sizes(self) -> Ints:
        return tuple([prod([size for size, varies in axis if varies]) for axis in self.digits])

    def original(self, x: Value, axes: Ints, b: Builder) -> Value:
        spread = x.operand if isinstance(x, Reshape | DynamicReshape) else x
        assert isinstance(spread, Broadcast)
        in_order = b.transpose(spread.operand, sorted(range(len(spread.dims)), key=spread.dims.__getitem__))
        return b.reshape(in_order, with_sizes(shape_of(x), axes, self.sizes))

    def copied(self, x: Value, axes: Ints, b: Builder) -> Value:
        split = dict(zip(axes, self.digits))
        parts = [split.get(axis, (Digit(size, True),)) for axis, size in enumerate(shape_of(x))]
        digits = _merged([digit for part in parts for digit in part])
        dims = [axis for axis, digit in enumerate(digits) if digit.varies]
        shape = [digit.size for digit in digits]
        spread = b.broadcast(b.reshape(x, permute(shape, dims)), shape, dims)
        return b.reshape(spread, [prod([digit.size for digit in part]) for part in parts])


@dataclass(frozen=True)
class Gathering:
    """A lookup among `rows` rows, with an axis for each of `shape`. Where `is_inside` is false, it takes a filler."""

    indices: Value
    shape: Ints
    rows: int
    is_inside: Value | None = None

    @property
    def sizes(self) -> Ints:
        return (self.rows + bool(self.is_inside), *[1] * (len(self.shape) - 1))

    def original(self, x: Value, axes: Ints, b: Builder) -> Value:
        gather = x.on_true if isinstance(x, Select) else x
        assert isinstance(gather, Gather)
        table, (axis,) = gather.operand, gather.axes.start_index_map
        if isinstance(x, Select):
            high = [int(each == axis) for each in range(table.rank)]
            table = b.pad(table, b.scalar(x.on_false.splat, x.element), [0] * table.rank, high)
        order = list(other_axes(table.rank, (axis,)))
        order.insert(axes[0], axis)
        return b.reshape(b.transpose(table, order), with_sizes(x.shape, axes, self.sizes))

    def copied(self, x: Value, axes: Ints, b: Builder) -> Value:
        indices = b.reshape(self.indices, (*self.shape, 1))
        if self.is_inside:
            first, last = (b.scalar(row, indices.element) for row in (0, self.rows - 1))
            filler = b.splat(self.rows, indices.type)
            indices = b.select(b.reshape(self.is_inside, indices.shape), b.clamp(first, indices, last), filler)
        kept = other_axes(x.rank, axes[1:])
        table, axis = b.reshape(x, permute(x.shape, kept)), kept.index(axes[0])
        numbers = GatherAxes(other_axes(x.rank, axes), (axis,), (), (), (axis,), len(axes))
        # A gather lays the axes of its indices out in their own order.
        indices = b.transpose(indices, [*sorted(range(len(axes)), key=axes.__getitem__), len(axes)])
        type_ = tensor_type(with_sizes(x.shape, axes, self.shape), x.element)
        return b.op(Gather, (table, indices), type_, numbers, with_sizes(table.shape, (axis,), (1,)), False)


# A way of copying gives the `original` of a value that it made, and makes a value `copied` in the same way. An original
# has the rank of its copy, and `sizes` on the axes that hold copies.
Copying = Repeating | Gathering


def copying_of(x: Value) -> tuple[Copying, Ints] | None:
    """How `x` was copied, and along which of its axes."""
    if isinstance(x, Gather):
        return _gathering(x)
    if isinstance(x, Select) and isinstance(x.on_true, Gather):
        return _filling(x, x.on_true)
    spread = x.operand if isinstance(x, Reshape | DynamicReshape) else x
    if not isinstance(spread, Broadcast) or x.size == 0:
        return None
    is_known = x.type.is_static and spread.type.is_static and spread.is_static
    return _repeating(x, spread) if is_known or (factors_of(spread) and factors_of(x)) else None  # type: ignore[arg-type]


def _repeating(x: Value, spread: Broadcast) -> tuple[Copying, Ints] | None:
    filled = {axis for axis, size in zip(spread.dims, spread.operand.shape) if size != 1}
    found, shape = {}, shape_of(spread)
    for sources, targets in reshape_groups(shape, shape_of(x)):
        digits = _merged([Digit(shape[axis], axis in filled) for axis in sources])
        if not all(digit.varies for digit in digits):
            if len(targets) != 1:
                return None
            found[targets[0]] = digits
    return (Repeating(tuple(found.values())), tuple(found)) if found else None


def _gathering(op: Gather) -> tuple[Gathering, Ints] | None:
    if not op.is_static or not 0 < op.operand.size <= op.size // 2 or (axis := row_axis(op)) is None:
        return None
    axes, indices = other_axes(op.rank, op.axes.offset_dims), op.indices
    source = indices.operand if isinstance(indices, Reshape) else indices
    return Gathering(source, permute(op.shape, axes), op.operand.shape[axis]), axes


def _filling(op: Select, gather: Gather) -> tuple[Copying, Ints] | None:
    """`jnp.take` fills the rows whose index is out of bounds."""
    found, mask = _gathering(gather), op.pred
    if not found or op.on_false.splat is None or not isinstance(mask, BroadcastInDim):
        return None
    lookup, axes = found
    if (mask.dims, mask.operand.shape) != (axes, lookup.shape) or lookup.rows > lookup.indices.element.highest:
        return None
    return Gathering(lookup.indices, lookup.shape, lookup.rows, mask.operand), axes


def _merged(digits: list[Digit]) -> tuple[Digit, ...]:
    merged: list[Digit] = []
    for size, varies in digits:
        if size > 1:
            merged.append(Digit(size * merged.pop().size if merged and merged[-1].varies == varies else size, varies))
    return tuple(merged)
