"""The tensor dialect."""

import re
from collections.abc import Iterator

from mlir_passes.datatypes.attributes import INT, INTS, VERBATIM, Codec, Ints
from mlir_passes.ir.ops.arith import Upstream
from mlir_passes.ir.values import Block, Value, attribute, operand_at, region_at

# In a list of sizes, this stands for the op's next operand.
GIVEN_BY_OPERAND = -(2**63)

Groups = tuple[Ints, ...]
GROUPS = Codec(
    lambda text: tuple(tuple(map(int, group.split(","))) for group in re.findall(r"\[([\d, ]+)\]", text)),
    lambda groups: str([list(group) for group in groups]),
)

# Sizes of which some are numbers and others are computed.
Mixed = list[int | Value]


def _mixed(static: Ints, operands: Iterator[Value]) -> Mixed:
    return [next(operands) if entry == GIVEN_BY_OPERAND else entry for entry in static]


class Cast(Upstream):
    name = "tensor.cast"


class Dim(Upstream):
    name = "tensor.dim"
    axis: Value = operand_at(1)


class Extract(Upstream):
    name = "tensor.extract"
    indices: list[Value] = operand_at(slice(1, None))


class FromElements(Upstream):
    name = "tensor.from_elements"


class TensorReshape(Upstream):
    name = "tensor.reshape"
    target: Value = operand_at(1)


class CollapseShape(Upstream):
    """Each group lists the axes of the operand that one axis of the result joins."""

    name = "tensor.collapse_shape"
    groups: Groups = attribute("reassociation", GROUPS)


class ExpandShape(Upstream):
    """Each group lists the axes of the result that one axis of the operand splits into."""

    name = "tensor.expand_shape"
    groups: Groups = attribute("reassociation", GROUPS)
    static_sizes: Ints = attribute("static_output_shape", INTS)

    @property
    def sizes(self) -> Mixed:
        return _mixed(self.static_sizes, iter(self.operands[1:]))


class Concat(Upstream):
    name = "tensor.concat"
    dimension: int = attribute("dim", INT)


class Filled(Upstream):
    """Its last operands are the dynamic sizes of the result."""

    @property
    def sizes(self) -> Mixed:
        given = iter(self.operands[len(self.operands) - self.shape.count(None) :])
        return [next(given) if size is None else size for size in self.shape]


class TensorSplat(Filled):
    name = "tensor.splat"


class Empty(Filled):
    name = "tensor.empty"

    def identity(self) -> None:
        return None


class Window(Upstream):
    """Reads or writes a strided box. The smaller tensor may lack axes on which the box has size 1."""

    tensor_count = 1
    segments: str = attribute("operandSegmentSizes", VERBATIM)
    static_offsets: Ints = attribute("static_offsets", INTS)
    static_sizes: Ints = attribute("static_sizes", INTS)
    static_strides: Ints = attribute("static_strides", INTS)

    @property
    def box(self) -> list[Mixed]:
        """The offsets, sizes and strides."""
        given = iter(self.operands[self.tensor_count :])
        return [_mixed(static, given) for static in self.attrs[1:]]


class ExtractSlice(Window):
    name = "tensor.extract_slice"


class InsertSlice(Window):
    name = "tensor.insert_slice"
    tensor_count = 2
    destination: Value = operand_at(1)


class TensorPad(Upstream):
    """One marked `nofold` stays opaque."""

    name = "tensor.pad"
    captures = True
    terminator_name = "tensor.yield"
    body: Block = region_at(0)
    segments: str = attribute("operandSegmentSizes", VERBATIM)
    static_low: Ints = attribute("static_low", INTS)
    static_high: Ints = attribute("static_high", INTS)

    @property
    def edges(self) -> list[Mixed]:
        """The low and the high padding."""
        given = iter(self.operands[1:])
        return [_mixed(static, given) for static in self.attrs[1:]]
