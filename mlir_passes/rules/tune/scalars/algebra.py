"""Arithmetic on single elements, worked out apart from the program so that only what is needed gets built.

An element is a view that stands in no block. It has rank 0, or the shape of the lanes if it differs between them.
"""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from mlir_passes.datatypes.elements import I1, Element, Scalar
from mlir_passes.datatypes.types import Shape, tensor_type
from mlir_passes.evaluate.arithmetic import Exact, evaluate, is_exact
from mlir_passes.ir.ops import elementwise as ew
from mlir_passes.ir.values import Unsupported, Value, identity_of
from mlir_passes.numerics import EXACT, FAST, ROUNDING, Numerics

_MOST_MADE = 30_000
_DEEPEST_TABLE = 8


class Number(Value):
    def __init__(self, data: np.ndarray, element: Element) -> None:
        self.data, self.splat, self.type = data, data.item(), tensor_type((), element)


class Entry(Value):
    """Of a value of the program. `place` has 0 on the axes of the lanes."""

    def __init__(self, source: Value, place: tuple[int, ...], lanes: Shape) -> None:
        self.source, self.place, self.type = source, place, tensor_type(lanes, source.element)


def _method(view: type[ew.Elementwise]) -> Callable[..., Value]:
    return lambda algebra, *operands: algebra.apply(view, operands, view.result_element(list(operands)))


class Algebra:
    def __init__(self) -> None:
        # What may be assumed of floats, for the op at hand.
        self.numerics: Numerics = EXACT
        self._known: dict[tuple, Value] = {}
        # For each choice among integer or boolean numbers, how many selects deep it is.
        self._tables: dict[Value, int] = {}

    def number(self, value: Scalar | np.ndarray, element: Element) -> Value:
        data = np.asarray(value, element.dtype).reshape(1)
        key = (element, data.tobytes())
        return self._known.get(key) or self._known.setdefault(key, Number(data, element))

    def apply(self, view: type[ew.Elementwise], operands: Sequence[Value], element: Element, *attrs: Any) -> Value:
        type_ = tensor_type(max(x.type.shape for x in operands), element)
        key = (self.numerics, *identity_of(view, type_, attrs, operands))
        if key not in self._known:
            if len(self._known) > _MOST_MADE:
                raise Unsupported("the elements would take too many ops")
            op = view(None, list(operands), attrs, None, type_, None, ())  # type: ignore[arg-type]
            self._known[key] = self._folded(op) or self._without_neutral(op) or self._through_table(op) or op
        return self._known[key]

    add, subtract, multiply, divide, negate = map(_method, (ew.Add, ew.Subtract, ew.Multiply, ew.Divide, ew.Negate))
    and_, not_, select, abs, sqrt = map(_method, (ew.And, ew.Not, ew.Select, ew.Abs, ew.Sqrt))
    real, imag, complex = map(_method, (ew.Real, ew.Imag, ew.Complex))

    def compare(self, direction: str, x: Value, y: Value | Scalar) -> Value:
        other = y if isinstance(y, Value) else self.number(y, x.element)
        return self.apply(ew.Compare, (x, other), I1, direction, ew.Compare.usual_order(x.element))

    def _folded(self, op: ew.Elementwise) -> Value | None:
        if isinstance(op, ew.Select):
            return self._chosen(op)
        arrays = [x.data for x in op.operands if isinstance(x, Number)]
        if len(arrays) < len(op.operands) or not isinstance(op, Exact) or not is_exact(op):
            return None
        try:
            return self.number(evaluate(op, arrays), op.element)
        except Unsupported:
            return None

    def _chosen(self, op: ew.Select) -> Value | None:
        pred, *branches = op.operands
        if pred.splat is not None or branches[0] is branches[1]:
            return branches[not pred.splat]
        if op.element is I1 and {x.splat for x in branches} == {True, False}:
            return pred if branches[0].splat else self.not_(pred)
        depths = [0 if isinstance(x, Number) else self._tables.get(x, _DEEPEST_TABLE) for x in branches]
        if not op.element.is_inexact and max(depths) < _DEEPEST_TABLE:
            self._tables[op] = max(depths) + 1
        return None

    def _through_table(self, op: ew.Elementwise) -> Value | None:
        """f(select(p, 1, 2)) -> select(p, f(1), f(2)), which is how the arithmetic on a pivot goes."""
        others = [x for x in op.operands if not isinstance(x, Number)]
        if len(others) != 1 or others[0] not in self._tables or op.element.is_inexact:
            return None
        pred, *branches = others[0].operands  # type: ignore[attr-defined]
        sides = ([branch if x is others[0] else x for x in op.operands] for branch in branches)
        return self.select(pred, *(self.apply(type(op), operands, op.element, *op.attrs) for operands in sides))

    def _without_neutral(self, op: ew.Elementwise) -> Value | None:
        if not isinstance(op, ew.Binary) or op.element.is_complex:
            return None
        x, y = op.operands[::-1] if op.is_commutative and op.lhs.splat is not None else op.operands
        level = self.numerics if op.element.is_inexact else FAST
        if op.element is I1:
            if isinstance(op, ew.And | ew.Or) and y.splat is not None:
                return x if y.splat == isinstance(op, ew.And) else y
        elif isinstance(op, ew.Add | ew.Subtract) and level >= ROUNDING:
            return x if y.splat == 0 else self.negate(y) if x.splat == 0 and not op.is_commutative else None
        elif isinstance(op, ew.Multiply | ew.Divide) and y.splat == 1:
            return x
        elif isinstance(op, ew.Multiply) and y.splat == 0 and level >= FAST:
            return y
        elif isinstance(op, ew.Divide) and x.splat == 0 and op.element.is_float and level >= FAST:
            return x
        return None
