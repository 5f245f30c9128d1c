"""Building the ops that an array of symbolic elements needs, and joining the elements into a tensor again."""

from collections import Counter
from collections.abc import Iterable
from functools import reduce
from math import prod
from operator import or_

import numpy as np

from mlir_passes.analysis.cost.ops import COSTLY, FUSIBLE, TRANSCENDENTAL
from mlir_passes.datatypes.types import Shape, tensor_type
from mlir_passes.ir.ops.movement import Reshape
from mlir_passes.ir.values import Op, Value
from mlir_passes.rewrite.builder import Builder
from mlir_passes.rules.common.movement import all_stored, stored
from mlir_passes.rules.tune.scalars.algebra import Entry, Number
from mlir_passes.rules.tune.scalars.lanes import BatchAxes

_MOST_FUSED_COLUMNS = 16


def in_order(elements: Iterable[Value], done: Iterable[Value] = ()) -> list[Value]:
    """These and all that they are made from, each after its operands."""
    found: list[Value] = []
    seen, waiting = set(done), [(x, False) for x in elements][::-1]
    while waiting:
        x, is_ready = waiting.pop()
        if is_ready:
            found.append(x)
        elif x not in seen:
            seen.add(x)
            waiting += [(x, True), *((operand, False) for operand in (x.operands[::-1] if isinstance(x, Op) else ()))]
    return found


def fused_size(elements: Iterable[Value]) -> int:
    """The ops of all kernels, once a compiler has copied each cheap op into every kernel that reads it."""
    results = dict.fromkeys(elements)
    ops = [x for x in in_order(results) if isinstance(x, Op)]
    readers = Counter(x for op in ops for x in set(op.operands))
    kernels = {op for op in ops if op in results or (isinstance(op, COSTLY) and readers[op] > 1)}
    # Each op has a bit, and a kernel has those of all the ops that it computes.
    cones: dict[Value, int] = {}
    for number, op in enumerate(ops):
        cones[op] = reduce(or_, (cones.get(x, 0) for x in op.operands if x not in kernels), 1 << number)
    return sum(cones[op].bit_count() for op in kernels)


def _is_transcendental(x: Value) -> bool:
    return isinstance(x, TRANSCENDENTAL) or (isinstance(x, Op) and x.name.startswith("chlo."))


class Emitter:
    """It must be asked in the order of the program, since each element is built where it is first needed."""

    def __init__(self, lanes: BatchAxes, b: Builder) -> None:
        self._lanes, self._b = lanes, b
        self._built: dict[Value, Value] = {}

    def tensor(self, array: np.ndarray, like: Value) -> Value:
        b, axes = self._b, self._lanes.axes_in(like)
        if all(isinstance(x, Number) for x in array.flat):
            data = np.concatenate([x.data for x in array.flat]).reshape(array.shape)
            return b.constant(np.broadcast_to(data, like.shape), like.element)
        for x in in_order(array.flat, self._built):
            if not isinstance(x, Number):
                self._built[x] = self._entry(x) if isinstance(x, Entry) else self._op(x)  # type: ignore[arg-type]
        lanes = self._lanes.shape if axes else ()
        if array.size > 1 and len(set(array.flat)) == 1:
            return b.broadcast(self._of(array.flat[0], lanes), like.shape, axes)
        made: list[Value] = [x for x in dict.fromkeys(array.flat) if isinstance(x, Op) and x.shape]
        is_wide = len(made) > _MOST_FUSED_COLUMNS
        if is_wide or (len(made) > 1 and any(map(_is_transcendental, in_order(made)))):
            # XLA would fuse all into the concatenate, and compute each shared element again for each column.
            self._built.update(zip(made, all_stored(b, [self._built[x] for x in made])))
        rows = array.reshape(prod(array.shape[: axes.start]), -1)
        columns = [[b.reshape(self._of(x, lanes), (1, *lanes, 1)) for x in row] for row in rows]
        whole = b.reshape(b.concatenate([b.concatenate(row, len(lanes) + 1) for row in columns], 0), like.shape)
        # A reader that fused it would search all columns for each element.
        return (
            stored(b, whole) if is_wide and any(isinstance(user, (*FUSIBLE, Reshape)) for user in like.users) else whole
        )

    def _of(self, x: Value, shape: Shape) -> Value:
        if isinstance(x, Number):
            return self._b.dense(x.data, tensor_type(shape, x.element))
        return self._b.broadcast(self._built[x], shape) if x.shape != shape else self._built[x]

    def _op(self, x: Op) -> Value:
        built: Value = self._b.op(type(x), [self._of(operand, x.shape) for operand in x.operands], x.type, *x.attrs)
        return built

    def _entry(self, x: Entry) -> Value:
        axes = self._lanes.axes_in(x.source)
        limits = [size if axis in axes else at + 1 for axis, (at, size) in enumerate(zip(x.place, x.source.shape))]
        return self._b.reshape(self._b.slice(x.source, x.place, limits), x.shape)
