"""Which ops XLA's CPU compiler can put in one kernel with their neighbours, loops and branches included.

Such a kernel calls no library, so it holds no sort, scatter, FFT or custom call, and no large sum or matrix product.
"""

from collections.abc import Mapping

from mlir_passes.analysis.cost.figures import Figures
from mlir_passes.analysis.cost.ops import dot_sizes, size_in_bytes
from mlir_passes.datatypes.elements import ELEMENTS
from mlir_passes.ir.ops import movement as mv
from mlir_passes.ir.ops.combining import Reduce
from mlir_passes.ir.ops.constant import Constant, Iota
from mlir_passes.ir.ops.control import Call, ControlFlow
from mlir_passes.ir.ops.elementwise import Elementwise
from mlir_passes.ir.ops.products import DotGeneral
from mlir_passes.ir.values import Block, Op, Value

_ELEMENTS = frozenset(
    ELEMENTS[name]
    for name in (
        *("i1", "i8", "i16", "i32", "i64", "ui8", "ui16", "ui32", "ui64"),
        *("f32", "f64", "complex<f32>", "complex<f64>"),
    )
)
_WHOLE = (Elementwise, Iota, mv.BroadcastInDim, mv.Transpose, mv.Reverse, mv.Concatenate, mv.Pad)
_PICKING = (mv.Slice, mv.DynamicSlice, mv.Gather)
# In such a kernel a reduction takes one element at a time, and an argmax branches. Past these, it runs apart.
_MOST_IN_ONE_ROW, _MOST_IN_ROWS, _MOST_SEARCHED = 1024, 512, 64
_BARRIER = "stablehlo.optimization_barrier"


class OneKernel:
    def __init__(self, figures: Figures, function_bodies: Mapping[str, Block]) -> None:
        self._figures, self._bodies = figures, function_bodies
        self._blocks: dict[Block, bool] = {}

    def takes(self, op: Op) -> bool:
        if op.notes or not all(x.type.is_regular and x.size and x.element in _ELEMENTS for x in _values_of(op)):
            return False
        if isinstance(op, ControlFlow):
            return all(map(self.takes_all, op.regions))
        if isinstance(op, Call):
            is_plain = len(op.operation.attributes) == 1 and op.callee in self._bodies
            return is_plain and self.takes_all(self._bodies[op.callee])
        if isinstance(op, Constant | mv.Reshape) or op.name == _BARRIER:
            return True
        if isinstance(op, _PICKING):
            return self._is_small(op)
        if isinstance(op, mv.DynamicUpdateSlice):
            return self._is_small(op.update)
        if isinstance(op, Reduce):
            return self._takes_sum(op) and self.takes_all(op.body)
        if isinstance(op, DotGeneral):
            return self._takes_product(op)
        return isinstance(op, _WHOLE) and self._is_small(op)

    def takes_all(self, block: Block) -> bool:
        if block not in self._blocks:
            # A function that calls itself stays out.
            self._blocks[block] = False
            self._blocks[block] = all(map(self.takes, block.operations[:-1]))
        return self._blocks[block]

    def _is_small(self, x: Value) -> bool:
        return size_in_bytes(x) <= self._figures.one_kernel_bytes

    def _takes_sum(self, op: Reduce) -> bool:
        most = _MOST_SEARCHED if op.several_results else _MOST_IN_ROWS if op.size > 1 else _MOST_IN_ONE_ROW
        return op.operand.size <= most and op.operand.size < self._figures.library_sum

    def _takes_product(self, op: DotGeneral) -> bool:
        if not (op.lhs.element is op.rhs.element is op.element and all(map(self._is_small, _values_of(op)))):
            return False
        batch, rows, columns, summed = dot_sizes(op)
        if batch == 1 and min(rows, columns) == 1 < max(rows, columns) and op.element.is_float:
            return True
        if min(rows, columns) > 1 and max(rows, columns, summed) >= self._figures.library_dot:
            return False
        # XLA may write it as a sum of products.
        return batch * rows * columns * summed < self._figures.library_sum


def _values_of(op: Op) -> tuple[Value, ...]:
    return (*op.results, *op.operands)
