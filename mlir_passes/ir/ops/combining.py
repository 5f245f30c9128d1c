"""Ops that combine elements with a function held in a region."""

from mlir_passes.datatypes.attributes import FLAG, INT, INTS, PAIRS, SCATTER_AXES, Ints, ScatterAxes
from mlir_passes.datatypes.elements import Element
from mlir_passes.datatypes.types import Type
from mlir_passes.ir.ops.elementwise import Commutative
from mlir_passes.ir.values import Block, Op, Value, attribute, operand_at, region_at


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


class ReduceWindow(Reduction):
    """An attribute that the op leaves out is None: strides and dilations of 1, and no padding."""

    name = "stablehlo.reduce_window"
    window: Ints = attribute("window_dimensions", INTS)
    strides: Ints | None = attribute("window_strides", INTS)
    base_dilations: Ints | None = attribute("base_dilations", INTS)
    window_dilations: Ints | None = attribute("window_dilations", INTS)
    padding: tuple[tuple[int, int], ...] | None = attribute("padding", PAIRS)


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


class Sort(Op):
    name = "stablehlo.sort"
    comparator: Block = region_at(0)
    dimension: int = attribute("dimension", INT, -1)
    is_stable: bool = attribute("is_stable", FLAG, False)


class Map(Op):
    name = "stablehlo.map"
    body: Block = region_at(0)
    dims: Ints = attribute("dimensions", INTS)
