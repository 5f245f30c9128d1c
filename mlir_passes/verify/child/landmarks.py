"""Finding the values of each argument at which a program turns, by following arguments forwards to constants.

This only guides the choice of inputs, so it guesses freely: a wrong landmark costs a draw, and changes no verdict.
"""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from mlir_passes.bindings.dense import compact, read_dense
from mlir_passes.bindings.host import stablehlo_library
from mlir_passes.datatypes.types import parse_type
from mlir_passes.verify.emitting import ir, main_block, ops_in
from mlir_passes.verify.protocol import Landmarks, Port

Number = int | float
# For each argument that a value follows from, the scale and the offset that it has got on the way.
Origins = dict[int, tuple[Number, Number]]

_TURNING = {"compare", "clamp", "maximum", "minimum", "remainder"}
_INDEXING = {"gather", "scatter", "dynamic_slice", "dynamic_update_slice"}
LANDMARK_OPS = {f"stablehlo.{name}" for name in (*_TURNING, *_INDEXING, "select")}
_MOVING = {
    *("broadcast_in_dim", "convert", "dynamic_slice", "gather", "pad", "reshape", "reverse", "slice", "transpose"),
    *("abs", "floor", "ceil", "round_nearest_even", "round_nearest_afz", "sdy.sharding_constraint"),
}
_MERGING = {"clamp", "concatenate", "dynamic_update_slice", "maximum", "minimum", "select"}
_ARITHMETIC = {"add", "subtract", "multiply", "divide"}
_MOST_ORIGINS = 8


def landmarks_of(module: Any, ports: Sequence[Port]) -> dict[int, Landmarks]:
    """By the position of the argument. `module` is static and inlined."""
    tracer = _Tracer()
    positions = [i for i, port in enumerate(ports) for _ in range(1 + (port.dtype.kind == "c"))]
    for argument, position in zip(main_block(module).arguments, positions):
        tracer.origins[argument] = {position: (1, 0)}
    for op in ops_in(module):
        name, operands = op.name.removeprefix("stablehlo."), list(op.operands)
        tracer.note(op, name, operands)
        tracer.follow(op, name, operands)
    return dict(tracer.found)


class _Tracer:
    def __init__(self) -> None:
        self.origins: dict[Any, Origins] = {}
        # The least and the greatest element of each value that is made of constants.
        self.spans: dict[Any, tuple[Number, Number]] = {}
        self.found: dict[int, Landmarks] = defaultdict(Landmarks)

    def note(self, op: Any, name: str, operands: list[Any]) -> None:
        if name in _TURNING:
            for low, high in (self.spans[other] for other in operands if other in self.spans):
                for value in operands:
                    # A comparison with an iota makes a one-hot vector or a mask of that length.
                    self._mark(value, (low, high), high + 1 if name == "compare" and low == 0 < high else None)
        elif name in _INDEXING:
            for index, size in _indices(op, name, operands):
                self._mark(index, (0, size - 1), size)
        elif name in ("sqrt", "rsqrt", "log"):
            for position, (scale, _) in self.origins.get(operands[0], {}).items():
                self.found[position] |= Landmarks(is_radicand=scale > 0)
        elif name in ("dot_general", "convolution"):
            for position in self.origins.get(operands[1], ()):
                self.found[position] |= Landmarks(is_weight=True)

    def follow(self, op: Any, name: str, operands: list[Any]) -> None:
        if name in ("while", "sdy.manual_computation", "optimization_barrier"):
            inner = [region.blocks[0].arguments for region in op.regions]
            for values in inner if name == "sdy.manual_computation" else [*inner, op.results]:
                for source, value in zip(operands, values):
                    self._copy(source, value)
        elif name == "constant":
            self._read(op)
        elif name == "iota":
            self.spans[op.result] = 0, op.result.type.shape[op.attributes["iota_dimension"].value] - 1
        elif name in _MOVING:
            self._copy(operands[0], op.result)
        elif name in _MERGING:
            self._merge(op.result, *(self.origins.get(value, {}) for value in operands))
        elif name == "negate":
            self._merge(op.result, self._changed(operands[0], -1, 0))
        elif name in _ARITHMETIC:
            self._follow_arithmetic(name, *operands, result=op.result)

    def _follow_arithmetic(self, name: str, left: Any, right: Any, *, result: Any) -> None:
        sign = -1 if name == "subtract" else 1
        a, b = self.spans.get(left), self.spans.get(right)
        if a and b and name != "divide":
            ends = [x * y if name == "multiply" else x + sign * y for x in a for y in b]
            self.spans[result] = min(ends), max(ends)
        elif name in ("add", "subtract"):
            offsets = sign * b[0] if b else 0, a[0] if a else 0
            self._merge(result, self._changed(left, 1, offsets[0]), self._changed(right, sign, offsets[1]))
        elif name == "divide":
            self._merge(result, self._changed(left, 1 / b[1] if b and b[1] else 1, 0))
        elif span := a or b:
            self._merge(result, self._changed(right if a else left, span[1], 0))

    def _mark(self, value: Any, turns: tuple[Number, Number], bound: Number | None) -> None:
        for position, (scale, offset) in self.origins.get(value, {}).items():
            # Whole numbers stay whole where they can, since a float cannot hold every one.
            *points, end = (x - offset if scale == 1 else (x - offset) / scale for x in (*turns, bound or 0))
            is_bound = bound and scale > 0 and 1 <= end < math.inf
            finite = frozenset(filter(math.isfinite, points))
            self.found[position] |= Landmarks(finite, int(end) if is_bound else None)

    def _changed(self, value: Any, scale: Number, offset: Number) -> Origins:
        return {i: (s * scale, o * scale + offset) for i, (s, o) in self.origins.get(value, {}).items() if s * scale}

    def _merge(self, result: Any, *parts: Origins) -> None:
        if merged := [item for part in reversed(parts) for item in part.items()]:
            self.origins[result] = dict(reversed(merged[:_MOST_ORIGINS]))

    def _copy(self, source: Any, result: Any) -> None:
        self._merge(result, self.origins.get(source, {}))
        if source in self.spans:
            self.spans[result] = self.spans[source]

    def _read(self, op: Any) -> None:
        if isinstance(op.result.type.element_type, ir.IntegerType | ir.FloatType):
            type_ = parse_type(str(op.result.type))
            array = read_dense(op, op.attributes["value"], type_)
            if array is not None and array.size and (compact(array).size == 1 or type_.element.is_int):
                self.spans[op.result] = np.min(compact(array)).item(), np.max(compact(array)).item()


def _indices(op: Any, name: str, operands: list[Any]) -> Iterator[tuple[Any, int]]:
    """Each operand that holds indices, with the number of values that are in range."""
    shape = operands[0].type.shape
    if name == "gather":
        dims = stablehlo_library().GatherDimensionNumbers(op.attributes["dimension_numbers"]).start_index_map
        vector, window = operands[1], list(op.attributes["slice_sizes"])
    elif name == "scatter":
        numbers = stablehlo_library().ScatterDimensionNumbers(op.attributes["scatter_dimension_numbers"])
        vector, window, dims = operands[len(op.results)], [1] * len(shape), numbers.scattered_dims_to_operand_dims
    else:
        window = op.result.type.shape if name == "dynamic_slice" else operands[1].type.shape
        yield from ((i, n - w + 1) for i, n, w in zip(operands[len(operands) - len(shape) :], shape, window))
        return
    maker = vector.owner
    is_joined = not isinstance(maker, ir.Block) and maker.operation.name == "stablehlo.concatenate"
    parts = list(maker.operands) if is_joined and len(maker.operands) == len(dims) else [vector] * len(dims)
    yield from ((part, shape[dim] - window[dim] + 1) for part, dim in zip(parts, dims))
