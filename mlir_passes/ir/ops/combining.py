"""Ops that combine elements with a function held in a region."""

from typing import Any

from mlir_passes.datatypes.attributes import FLAG, INT, INTS, PAIRS, SCATTER_AXES, Ints, ScatterAxes
from mlir_passes.datatypes.elements import Element
from mlir_passes.datatypes.types import Type
from mlir_passes.ir.axes import (
    Factors,
    Labels,
    Restating,
    Role,
    Shapes,
    axis_for_axis,
    indexing_axes,
    labelled,
    window_dims,
)
from mlir_passes.ir.ops.elementwise import Commutative
from mlir_passes.ir.values import Block, Op, Value, attribute, operand_at, region_at
from mlir_passes.shapes.permutation import other_axes


def combiner_of(body: Block, element: Element) -> type[Commutative] | None:
    result, arguments = body.terminator.operands[0], body.arguments
    if (
        isinstance(result, Commutative)
        and result.operands in (arguments, arguments[::-1])
        and result.type.element is element
        and len(body.raw.operations) == 2
    ):
        return type(result)
    return None


def _halves_have_like_elements(operands: list[Value]) -> bool:
    """The specification asks this of inputs and their initial values or updates, but the verifier does not."""
    count = len(operands) // 2
    return all(operands[i].element is operands[i - count].element for i in range(count))


class Combining(Op):
    """`operand` is the first input. An op with a `combiner` has no other."""

    operand: Value = operand_at(0)
    body: Block = region_at(0)

    @property
    def combiner(self) -> type[Commutative] | None:
        """The op that is the whole body, such as `Add`, if it works in the element type of the one input."""
        return combiner_of(self.regions[0], self.operands[0].type.element) if self.several_results is None else None

    def identity(self) -> tuple | None:
        combiner = self.combiner
        return (type(self), self.type, self.attrs, combiner, *self.operands) if combiner else None


class Reduction(Combining):
    init: Value = operand_at(-1)

    @property
    def inputs(self) -> list[Value]:
        return self.operands[: len(self.operands) // 2]

    @property
    def inits(self) -> list[Value]:
        return self.operands[len(self.operands) // 2 :]

    @classmethod
    def describes(cls, operands: list[Value], type_: Type, attrs: tuple) -> bool:
        return _halves_have_like_elements(operands)


class Reduce(Reduction):
    name = "stablehlo.reduce"
    dims: Ints = attribute("dimensions", INTS)

    def factors(self, shape: Shapes) -> Factors:
        count, kept = len(self.inputs), other_axes(self.operand.rank, self.dims)
        own = labelled(self.operand.rank, {axis: place for place, axis in enumerate(kept)}, len(kept))
        return Factors(len(kept), (own,) * count + ((),) * count, together=tuple(range(count)))

    def restated(self, to: Restating) -> dict[str, Any]:
        return {"dims": to.places(self.dims)}

    def result_order(self, to: Restating) -> Labels:
        return tuple([label for label in to.operands[0] if label in to.result])


class ReduceWindow(Reduction):
    """An attribute that the op leaves out is None: strides and dilations of 1, and no padding."""

    name = "stablehlo.reduce_window"
    window: Ints = attribute("window_dimensions", INTS)
    strides: Ints | None = attribute("window_strides", INTS)
    base_dilations: Ints | None = attribute("base_dilations", INTS)
    window_dilations: Ints | None = attribute("window_dilations", INTS)
    padding: tuple[tuple[int, int], ...] | None = attribute("padding", PAIRS)

    @property
    def pooled_axes(self) -> list[int]:
        """The axes along which a result is more than the operand's element at the same position."""
        ones, none = (1,) * len(self.window), ((0, 0),) * len(self.window)
        settings = zip(self.window, self.strides or ones, self.base_dilations or ones, self.padding or none)
        return [axis for axis, setting in enumerate(settings) if setting != (1, 1, 1, (0, 0))]

    def factors(self, shape: Shapes) -> Factors:
        return axis_for_axis(self, len(self.inputs), self.pooled_axes, Role.WINDOWED)

    def restated(self, to: Restating) -> dict[str, Any]:
        settings = zip(self.field_names, self.attrs)
        return {name: to.per_axis(values, (0, 0) if name == "padding" else 1) for name, values in settings}


class Scatter(Combining):
    """`indices` and `updates` hold for a scatter with one input."""

    name = "stablehlo.scatter"
    indices: Value = operand_at(1)
    updates: Value = operand_at(2)
    axes: ScatterAxes = attribute("scatter_dimension_numbers", SCATTER_AXES)
    indices_are_sorted: bool = attribute("indices_are_sorted", FLAG, False)
    unique_indices: bool = attribute("unique_indices", FLAG, False)

    @classmethod
    def describes(cls, operands: list[Value], type_: Type, attrs: tuple) -> bool:
        # The verifier takes i1 for an integer type, but the specification has no boolean indices.
        return not operands[len(operands) // 2].element.is_bool and _halves_have_like_elements(operands)

    @property
    def overwrites(self) -> bool:
        """Whether it has one input and the body only returns the update."""
        body = self.body
        return (
            self.several_results is None
            and body.returned[0] is body.arguments[1]
            and self.element is self.operand.element
            and len(body.raw.operations) == 1
        )

    def factors(self, shape: Shapes) -> Factors:
        axes, count, windows = self.axes, len(self.results), window_dims(self)
        whole, written, index_rank = shape(self.operand), shape(self.operands[-1]), self.operands[count].rank
        listed = dict(zip(other_axes(index_rank, [axes.index_vector_dim]), other_axes(len(written), axes[0])))
        paired = {listed[source]: axis for axis, source in zip(*axes[2:4])}
        updates = labelled(len(written), {place: axis for axis, place in windows.items()} | paired, len(whole))
        vector = len(whole) + len(written)
        indices = tuple([updates[listed[axis]] if axis in listed else vector for axis in range(index_rank)])
        roles = {axis: Role.WINDOWED for axis, place in windows.items() if whole[axis] != written[place]}
        roles |= dict.fromkeys(axes.inserted_window_dims + axes.scatter_dims_to_operand_dims, Role.INDEXED)
        operands = (*[tuple(range(len(whole)))] * count, indices, *[updates] * count)
        return Factors(len(whole), operands, roles | {vector: Role.WHOLE}, other_axes(len(operands), [count]), (count,))

    def restated(self, to: Restating) -> dict[str, Any]:
        indices, vector = to.operands[len(self.results)], self.operand.rank + self.operands[-1].rank
        axes = indexing_axes(to, indices, vector, to.operands[-1], self.axes.scatter_dims_to_operand_dims)
        return {"axes": ScatterAxes(*axes), "indices_are_sorted": False}


class Sort(Op):
    name = "stablehlo.sort"
    comparator: Block = region_at(0)
    dimension: int = attribute("dimension", INT, -1)
    is_stable: bool = attribute("is_stable", FLAG, False)

    def factors(self, shape: Shapes) -> Factors:
        return axis_for_axis(self, len(self.operands), [self.dimension % self.operands[0].rank], Role.WHOLE)

    def restated(self, to: Restating) -> dict[str, Any]:
        return {"dimension": to.result.index(self.dimension % self.operands[0].rank)}


class Map(Op):
    name = "stablehlo.map"
    body: Block = region_at(0)
    dims: Ints = attribute("dimensions", INTS)

    def factors(self, shape: Shapes) -> Factors:
        return axis_for_axis(self, len(self.operands), (), Role.PASSED)

    def restated(self, to: Restating) -> dict[str, Any]:
        return {"dims": tuple(range(len(to.result)))}
