"""Applying one-hot rows and pools, as gathers, scatters and sums over windows."""

from collections.abc import Sequence
from typing import Any

from mlir_passes.datatypes.attributes import GatherAxes, ScatterAxes
from mlir_passes.datatypes.elements import I32
from mlir_passes.datatypes.types import tensor_type
from mlir_passes.ir.ops.combining import ReduceWindow, Scatter
from mlir_passes.ir.ops.elementwise import Add
from mlir_passes.ir.ops.movement import Gather
from mlir_passes.ir.values import Unsupported, Value
from mlir_passes.planning.products.terms import Indices, count
from mlir_passes.rewrite.builder import Builder
from mlir_passes.rules.common.labelled import Labelled, arranged
from mlir_passes.rules.optimize.products.parts import Rows


def gathered(rows: Rows, made: Indices, read: Indices, table: Labelled, b: Builder) -> Labelled:
    """The table at the row that each element of `made` names. Indices that the table shares with those pair up."""
    sizes, paired = table.sizes, table.among(made)
    length, indices = count(read, sizes), b.reshape(rows.indices, [count(made, sizes)])
    is_inside = None
    if rows.written_as is not Gather:
        is_inside = _is_inside(indices, length, b)
        indices = b.select(is_inside, indices, b.splat(0, indices.type))
    elif paired:
        indices = b.clamp(b.scalar(0, indices.element), indices, _last_row(indices, length, b))
    before, after = ((), table.without(made + read)) if paired else _around(table, read)
    if paired:
        indices = b.add(b.convert(indices, I32), _first_rows(paired, made, length, table, b))
    groups = [*filter(None, [before]), paired + read, *filter(None, [after])]
    x, axis = arranged(table, groups, b), len(before[:1])
    offsets = tuple([each for each in range(x.rank) if each != axis])
    type_ = tensor_type(_with(x.shape, axis, indices.size), x.element)
    found = b.op(
        Gather,
        (x, b.reshape(indices, [indices.size, 1])),
        type_,
        GatherAxes(offsets, (axis,), (), (), (axis,), 1),
        _with(x.shape, axis, 1),
        False,
    )
    if is_inside:
        found = b.select(b.broadcast(is_inside, found.shape, [axis]), found, b.splat(0, type_))
    return Labelled(found, before + made + after, sizes)


def scattered(rows: Rows, made: Indices, read: Indices, updates: Labelled, b: Builder) -> Labelled:
    """For each row, the sum of the updates that name it."""
    sizes, rest = updates.sizes, updates.without(made)
    length, indices = count(read, sizes), b.reshape(rows.indices, [count(made, sizes)])
    x, spare = arranged(updates, [made, *filter(None, [rest])], b), int(rows.written_as is not Scatter)
    if spare:
        # Not every back end drops an update that is out of bounds, so those go to a spare row.
        _check_fits(length)
        narrow = b.convert(indices, I32)
        indices = b.select(_is_inside(indices, length, b), narrow, b.splat(length, narrow.type))
    zeros = b.splat(0, tensor_type(_with(x.shape, 0, length + spare), x.element))
    axes = ScatterAxes(tuple(range(1, x.rank)), (0,), (), (), (0,), 1)
    sums = b.op(
        Scatter,
        (zeros, b.reshape(indices, [indices.size, 1]), x),
        zeros.type,
        axes,
        False,
        False,
        regions=[b.combining(Add, x.element)],
    )
    return Labelled(b.slice_axis(sums, 0, 0, length), read + rest, sizes)


def pooled(
    op: ReduceWindow, made: Sequence[Indices], read: Sequence[Indices], operand: Labelled, b: Builder
) -> Labelled:
    """The sums over the windows of `op`. `made` and `read` have a group for each axis that it pools."""
    before, after = _around(operand, sum(read, ()))
    first, last = [*filter(None, [before])], [*filter(None, [after])]
    x, axes = arranged(operand, [*first, *read, *last], b), op.pooled_axes

    def carried(settings: Sequence[Any] | None, plain: Any) -> tuple[Any, ...] | None:
        return settings and (*[plain] * len(first), *[settings[axis] for axis in axes], *[plain] * len(last))  # type: ignore[return-value]

    fields = {name: carried(getattr(op, name), (0, 0) if name == "padding" else 1) for name in op.field_names}
    shape = [count(group, operand.sizes) for group in (*first, *made, *last)]
    return Labelled(
        b.like(op, (x, b.scalar(0, x.element)), shape, **fields), before + sum(made, ()) + after, operand.sizes
    )


def _around(held: Labelled, indices: Indices) -> tuple[Indices, Indices]:
    """The other indices that lie before the first of these, and the rest."""
    first = next((place for place, index in enumerate(held.labels) if index in indices), 0)
    return held.labels[:first], held.without(indices)[first:]


def _first_rows(paired: Indices, made: Indices, length: int, table: Labelled, b: Builder) -> Value:
    """For each element of `made`, where its own rows start when all are laid end to end."""
    tables = count(paired, table.sizes)
    _check_fits(tables * length)
    counter = b.iota(tensor_type([tables], I32), 0)
    return arranged(Labelled(b.multiply(counter, b.splat(length, counter.type)), paired, table.sizes), [made], b)


def _last_row(indices: Value, length: int, b: Builder) -> Value:
    return b.scalar(min(length - 1, indices.element.highest), indices.element)


def _is_inside(indices: Value, length: int, b: Builder) -> Value:
    last = b.broadcast(_last_row(indices, length, b), indices.shape)
    return b.and_(b.compare("GE", indices, b.splat(0, indices.type)), b.compare("LE", indices, last))


def _check_fits(rows: int) -> None:
    if rows > I32.highest:
        raise Unsupported("the rows are too many to count in 32 bits")


def _with(shape: Sequence[int], axis: int, size: int) -> tuple[int, ...]:
    return (*shape[:axis], size, *shape[axis + 1 :])
