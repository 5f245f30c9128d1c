"""The shape dialect, on shapes held as tensors of `index`."""

from mlir_passes.datatypes.attributes import FLAG, VERBATIM
from mlir_passes.datatypes.types import parse_type
from mlir_passes.ir.ops.arith import Upstream
from mlir_passes.ir.values import Block, Value, attribute, operand_at, region_at

WITNESS = parse_type("!shape.witness")


class ShapeOf(Upstream):
    name = "shape.shape_of"


class ConstShape(Upstream):
    name = "shape.const_shape"
    literal: str = attribute("shape", VERBATIM)

    @property
    def sizes(self) -> tuple[int, ...]:
        return tuple(self.operation.attributes["shape"])


class BroadcastShapes(Upstream):
    """Undefined unless the shapes broadcast."""

    name = "shape.broadcast"


class NumElements(Upstream):
    name = "shape.num_elements"


class GetExtent(Upstream):
    name = "shape.get_extent"


class Constraint(Upstream):
    """A check at run time. Its result is a witness that the check has passed."""

    is_pure = False
    takes_any_type = True


class CstrBroadcastable(Constraint):
    name = "shape.cstr_broadcastable"


class CstrEq(Constraint):
    name = "shape.cstr_eq"


class CstrRequire(Constraint):
    name = "shape.cstr_require"
    message: str = attribute("msg", VERBATIM)


class ConstWitness(Upstream):
    name = "shape.const_witness"
    takes_any_type = True
    passes: bool = attribute("passing", FLAG)


class AssumingAll(Upstream):
    name = "shape.assuming_all"
    takes_any_type = True


class Assuming(Upstream):
    """Runs its body once, after the check that gave the witness."""

    name = "shape.assuming"
    takes_any_type = captures = True
    terminator_name = "shape.assuming_yield"
    witness: Value = operand_at(0)
    body: Block = region_at(0)
