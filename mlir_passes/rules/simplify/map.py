"""Maps."""

from mlir_passes.ir.ops.combining import Map
from mlir_passes.ir.ops.constant import Constant
from mlir_passes.ir.ops.elementwise import Elementwise
from mlir_passes.ir.values import Value
from mlir_passes.rewrite.base import Decline, Outcome
from mlir_passes.rewrite.builder import Builder
from mlir_passes.rewrite.rule import group, rule

group("map")


@rule("map-to-elementwise")
def map_to_elementwise(op: Map, b: Builder) -> Outcome:
    """map(f, x) -> f(x), when f is made of elementwise ops and constants"""
    steps = op.body.operations[:-1]
    if not all(isinstance(step, Elementwise | Constant) and step.type.is_tensor and not step.rank for step in steps):
        return Decline("the body is not elementwise")
    wholes: dict[Value, Value] = dict(zip(op.body.arguments, op.operands))

    def whole(scalar: Value) -> Value:
        return wholes.get(scalar) or b.broadcast(scalar, op.shape)

    for step in steps:
        if isinstance(step, Constant):
            wholes[step] = b.broadcast(b.constant(step.array, step.element), op.shape)
        else:
            wholes[step] = b.like(step, [whole(x) for x in step.operands])
    return whole(op.body.returned[0])
