"""Restating in StableHLO the scalars and shapes that the arith, shape and tensor dialects compute."""

from collections.abc import Sequence
from functools import reduce

from mlir_passes.datatypes.elements import ELEMENTS, I32, I64, INDEX, Element
from mlir_passes.datatypes.types import tensor_type
from mlir_passes.ir.ops import arith, shape, tensor
from mlir_passes.ir.ops import elementwise as ew
from mlir_passes.ir.ops.constant import Constant
from mlir_passes.ir.ops.dynamic import GetDimensionSize
from mlir_passes.ir.values import Op, Unsupported, Value
from mlir_passes.rewrite.builder import Builder

_LOGIC = {"andi": ew.And, "ori": ew.Or, "xori": ew.Xor, "select": ew.Select}
_ARITHMETIC = {
    **{"addi": ew.Add, "subi": ew.Subtract, "muli": ew.Multiply, "divsi": ew.Divide, "remsi": ew.Remainder},
    **{"addf": ew.Add, "subf": ew.Subtract, "mulf": ew.Multiply, "divf": ew.Divide, "negf": ew.Negate},
    **{"maxsi": ew.Maximum, "minsi": ew.Minimum, "maximumf": ew.Maximum, "minimumf": ew.Minimum},
}
_UNSIGNED = {"divui": ew.Divide, "remui": ew.Remainder, "maxui": ew.Maximum, "minui": ew.Minimum}
_CASTS = ("index_cast", "extsi", "trunci", "sitofp", "fptosi", "extf", "truncf")
_UNSIGNED_CASTS = ("index_castui", "extui", "uitofp")
ARITH_NAMES = [f"arith.{name}" for name in (*_LOGIC, *_ARITHMETIC, *_UNSIGNED, *_CASTS, *_UNSIGNED_CASTS)]


class SizeArithmetic:
    """A bare number becomes a tensor of rank 0, and `index` the widest integer that the back end has."""

    def __init__(self, b: Builder) -> None:
        self.b = b
        self.integer = I32 if b.profile and I64 in b.profile.lacking_elements else I64
        self._known: dict[Value, Value] = {}

    def tensor_of(self, x: Value) -> Value:
        if x.type.is_tensor and x.element is not INDEX:
            return x
        if x not in self._known:
            if not isinstance(x, Op) or not x.type.is_plain:
                raise Unsupported("a bare number or an index comes from an argument or a region")
            self._known[x] = self.restated(x)
        return self._known[x]

    def restated(self, op: Op) -> Value:
        b = self.b
        match op:
            case arith.ArithConstant():
                return self._constant(op)
            case tensor.Dim():
                return self.size(op.operand, _number(op.axis))
            case tensor.Extract() | shape.GetExtent():
                return self._element(self.tensor_of(op.operand), op.operands[1:])
            case tensor.FromElements():
                return b.reshape(self.vector([*map(self.tensor_of, op.operands)]), op.shape)
            case tensor.Cast() if op.element is INDEX:
                return self.tensor_of(op.operand)
            case shape.ShapeOf() if op.operand.type.is_plain:
                return self.vector(self.sizes(op.operand))
            case shape.ConstShape():
                return self.vector([*map(self.entry, op.sizes)])
            case shape.NumElements():
                return self.product(self._entries(op.operand))
            case shape.BroadcastShapes():
                return self._broadcast([*map(self._entries, op.operands)])
        if op.name.startswith("arith."):
            return self._arith(op, op.name.removeprefix("arith."), [*map(self.tensor_of, op.operands)])
        raise Unsupported(f"StableHLO has nothing like {op.name}")

    def entry(self, size: int | Value) -> Value:
        return self.b.scalar(size, self.integer) if isinstance(size, int) else self.tensor_of(size)

    def size(self, x: Value, axis: int) -> Value:
        if not 0 <= axis < x.rank:
            raise Unsupported("the tensor has no such axis")
        if x.shape[axis] is not None:
            return self.entry(x.shape[axis])
        return self.b.convert(self.b.op(GetDimensionSize, (x,), tensor_type((), I32), axis), self.integer)

    def sizes(self, x: Value) -> list[Value]:
        return [self.size(x, axis) for axis in range(x.rank)]

    def product(self, scalars: Sequence[Value]) -> Value:
        return reduce(self.b.multiply, scalars) if scalars else self.entry(1)

    def vector(self, scalars: Sequence[Value]) -> Value:
        if not scalars:
            return self.b.splat(0, tensor_type((0,), self.integer))
        return self.b.concatenate([self.b.reshape(self.b.convert(x, scalars[0].element), (1,)) for x in scalars], 0)

    def _held_as(self, op: Op) -> Element:
        return self.integer if op.element is INDEX or (op.element is I64 and not op.type.is_tensor) else op.element

    def _constant(self, op: arith.ArithConstant) -> Value:
        element = self._held_as(op)
        if element is op.element and not element.is_complex:
            return self.b.literal(Constant, op.attrs[0], op.type) if op.type.is_tensor else self.b.dense_of(op)
        if op.data is None or element.is_complex or (op.data.astype(element.dtype) != op.data).any():
            raise Unsupported(f"the constant cannot be held as {element}")
        return self.b.constant(op.data, element)

    def _element(self, x: Value, indices: Sequence[Value]) -> Value:
        if x.type.is_static and all(isinstance(index, arith.ArithConstant) for index in indices):
            starts = [*map(_number, indices)]
            if not all(0 <= start < size for start, size in zip(starts, x.shape)):
                raise Unsupported("the tensor has no such element")
            return self.b.reshape(self.b.slice(x, starts, [start + 1 for start in starts]), ())
        return self.b.reshape(self.b.dynamic_slice(x, [*map(self.tensor_of, indices)], [1] * x.rank), ())

    def _entries(self, sizes: Value) -> list[Value]:
        vector = self.tensor_of(sizes)
        if not vector.type.is_static:
            raise Unsupported("the rank is not known")
        return [self.b.reshape(self.b.slice_axis(vector, 0, i, i + 1), ()) for i in range(vector.size)]

    def _broadcast(self, shapes: list[list[Value]]) -> Value:
        def meet(x: Value, y: Value) -> Value:
            return self.b.select(self.b.compare("EQ", x, self.entry(1)), y, x)

        axes = range(-max(map(len, shapes)), 0)
        return self.vector([reduce(meet, [sizes[axis] for sizes in shapes if len(sizes) >= -axis]) for axis in axes])

    def _arith(self, op: Op, name: str, operands: list[Value]) -> Value:
        b, element = self.b, self._held_as(op)
        if name in _LOGIC:
            return b.elementwise(_LOGIC[name], *operands)
        if name in _UNSIGNED_CASTS:
            return b.convert(self._unsigned(operands[0]), element)
        if isinstance(op, arith.CmpI) and (op.is_unsigned or op.direction in ("EQ", "NE")):
            return b.compare(op.direction, *(map(self._unsigned, operands) if op.is_unsigned else operands))
        if any(x.element.is_bool for x in operands) or (element.is_bool and name != "cmpi"):
            raise Unsupported("to arith an i1 is a signed number, and to StableHLO a truth value")
        if isinstance(op, arith.CmpI):
            return b.compare(op.direction, *operands)
        if name in _UNSIGNED:
            return b.convert(b.elementwise(_UNSIGNED[name], *map(self._unsigned, operands)), element)
        if name in _ARITHMETIC:
            return b.elementwise(_ARITHMETIC[name], *operands)
        if name in _CASTS and "roundingmode" not in op.operation.attributes:
            return b.convert(operands[0], element)
        if name == "floordivsi":
            rest, zero = b.remainder(*operands), b.splat(0, operands[0].type)
            signs_differ = b.xor(b.compare("LT", rest, zero), b.compare("LT", operands[1], zero))
            return b.subtract(
                b.divide(*operands), b.convert(b.and_(signs_differ, b.compare("NE", rest, zero)), element)
            )
        raise Unsupported(f"StableHLO has nothing like {op.name}")

    def _unsigned(self, x: Value) -> Value:
        return x if x.element.is_bool else self.b.convert(x, ELEMENTS[f"ui{x.element.bits}"])


def _number(index: Value) -> int:
    if not isinstance(index, arith.ArithConstant) or index.data is None:
        raise Unsupported("the axis is not a constant")
    return int(index.data)
