"""The largest few elements of each row."""

from mlir_passes.datatypes.attributes import FLAG, INT
from mlir_passes.ir.axes import (
    Factors,
    Role,
    Shapes,
    axis_for_axis,
)
from mlir_passes.ir.values import Op, Value, attribute, operand_at


class TopK(Op):
    """The `k` largest along the last axis in falling total order, and their places. Of equals, the first wins."""

    name = "chlo.top_k"
    operand: Value = operand_at(0)
    k: int = attribute("k", INT)
    # If False, any of equals may win, so the first still may. Only newer bindings know it, so None leaves it out.
    is_stable: bool | None = attribute("is_stable", FLAG)

    def factors(self, shape: Shapes) -> Factors:
        return axis_for_axis(self, 1, [self.operand.rank - 1], Role.WHOLE)
