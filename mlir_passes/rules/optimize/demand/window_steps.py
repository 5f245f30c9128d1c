"""The steps of convolutions and poolings, whose outputs each need a window of the inputs."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from mlir_passes.analysis.sizes.stand_ins import shape_of
from mlir_passes.ir.ops.combining import ReduceWindow
from mlir_passes.ir.ops.products import Convolution
from mlir_passes.ir.values import Value
from mlir_passes.planning.receptive_field import Sliding, receptive_field
from mlir_passes.rewrite.builder import Builder
from mlir_passes.rules.common.along import resized
from mlir_passes.rules.optimize.demand.parts import Neighbours, Part, Pick, held_shape
from mlir_passes.rules.optimize.demand.steps import Shrunk, limited, step_for
from mlir_passes.rules.optimize.demand.taking import clamped, start_of, windowed


def _slidings(window: Sequence[int], strides: Any, padding: Any, dilations: Any, gaps: Any) -> list[Sliding]:
    ones = [1] * len(window)
    spans = [(size - 1) * gap + 1 for size, gap in zip(window, gaps or ones)]
    return list(map(Sliding, spans, strides or ones, padding or [(0, 0)] * len(window), dilations or ones))


def _slid(pick: Pick, sliding: Sliding, inputs: int, outputs: int) -> tuple[Pick, Pick, Sliding]:
    """The outputs that are made on one axis, the inputs that they need, and the window between them."""
    if isinstance(pick, Neighbours) and sliding == Sliding(sliding.span):
        return pick, replace(pick, size=pick.size + sliding.span - 1), sliding
    if isinstance(pick, range) and len(pick) < outputs:
        # Back ends are slow on a window that both strides and spreads its inputs.
        pick = range(pick[0], pick[-1] + 1) if sliding.dilation > 1 else pick
        if field := receptive_field(pick, sliding, inputs):
            return pick, *field
    return range(outputs), range(inputs), sliding


def _window_fields(slidings: Sequence[Sliding]) -> dict[str, Any]:
    return {"strides": tuple(each.stride for each in slidings), "padding": tuple(each.padding for each in slidings)}


@step_for.register
def _reduce_window(op: ReduceWindow, part: Part) -> Shrunk:
    slidings = _slidings(op.window, op.strides, op.padding, op.base_dilations, op.window_dilations)
    made = limited(op, part, range(len(part)))
    need = made[:]
    for axis, (inputs, outputs) in enumerate(zip(shape_of(op.operand), shape_of(op.results[0]))):
        if slidings[axis] != Sliding(1):
            # Back ends know a cumulative sum by its form, and take quadratic time on a piece of one.
            is_scan = slidings[axis].span >= inputs and held_shape((made[axis],)) != (1,)
            pick = range(outputs) if is_scan else made[axis]
            made[axis], need[axis], slidings[axis] = _slid(pick, slidings[axis], inputs, outputs)
    needs = [*((x, tuple(need)) for x in op.inputs), *((x, ()) for x in op.inits)]
    shape = held_shape(tuple(made))
    return Shrunk(tuple(made), needs, lambda b, operands: resized(b, op, operands, shape, **_window_fields(slidings)))


@step_for.register
def _convolution(op: Convolution, part: Part) -> Shrunk:
    axes = op.axes
    free = list(axes.output_spatial)
    free += [axes.output_batch] if op.batch_groups == 1 else []
    free += [axes.output_feature] if op.batch_groups == op.feature_groups == 1 else []
    made = limited(op, part, free)
    image: list[Pick] = list(map(range, shape_of(op.lhs)))
    kernel: list[Pick] = list(map(range, shape_of(op.rhs)))
    if op.batch_groups == 1:
        image[axes.input_batch] = made[axes.output_batch]
    kernel[axes.kernel_output_feature] = made[axes.output_feature]
    window = [shape_of(op.rhs)[axis] for axis in axes.kernel_spatial]
    slidings = _slidings(window, op.strides, op.padding, op.lhs_dilation, op.rhs_dilation)
    bordered: dict[int, tuple[Neighbours, Sliding]] = {}
    for i, (source, axis) in enumerate(zip(axes.input_spatial, axes.output_spatial)):
        if near := _near_window(made[axis], slidings[i], shape_of(op.lhs)[source], shape_of(op)[axis]):
            image[source], bordered[source] = near, (near, slidings[i])
            slidings[i] = Sliding(slidings[i].span)
            continue
        made[axis], image[source], slidings[i] = _slid(
            made[axis], slidings[i], shape_of(op.lhs)[source], shape_of(op)[axis]
        )

    def build(b: Builder, operands: list[Value]) -> Sequence[Value]:
        x = operands[0]
        for axis, border in bordered.items():
            x = _with_border(b, x, axis, shape_of(op.lhs)[axis], *border)
        return resized(b, op, [x, operands[1]], held_shape(tuple(made)), **_window_fields(slidings))

    return Shrunk(tuple(made), [(op.lhs, tuple(image)), (op.rhs, tuple(kernel))], build)


def _near_window(pick: Pick, sliding: Sliding, inputs: int, outputs: int) -> Neighbours | None:
    """Under padding, the inputs around a run-time window of outputs. Near a border it stops short of the padding."""
    if not isinstance(pick, Neighbours) or sliding != Sliding(sliding.span, padding=sliding.padding):
        return None
    size, element = pick.size + sliding.span - 1, pick.start.element
    if min(sliding.padding) < 0 or not any(sliding.padding) or size >= inputs:
        return None
    if not element.is_signed or inputs + sum(sliding.padding) > element.highest:
        return None
    return Neighbours(pick.start, size, (*pick.moves, (outputs - pick.size, sliding.padding[0])))


def _with_border(b: Builder, x: Value, axis: int, inputs: int, near: Neighbours, sliding: Sliding) -> Value:
    """What the convolution meets, zeros included, given `x` that holds the `near` inputs."""
    low, high = ([edge * (each == axis) for each in range(x.rank)] for edge in sliding.padding)
    wanted = start_of(b, near)
    overhang = b.subtract(wanted, clamped(b, wanted, inputs - near.size))
    start = b.add(overhang, b.splat(low[axis], wanted.type))
    return windowed(b, b.pad(x, b.scalar(0, x.element), low, high), {axis: (start, near.size)})
