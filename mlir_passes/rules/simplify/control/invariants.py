"""Work that a loop repeats for nothing."""

from mlir_passes.ir.ops.constant import Constant, Iota
from mlir_passes.ir.ops.control import ControlFlow, While
from mlir_passes.ir.ops.elementwise import Divide, Remainder
from mlir_passes.ir.ops.movement import BroadcastInDim, Reshape
from mlir_passes.ir.values import Block, Op, Opaque, Value
from mlir_passes.rewrite.base import DONE, Decline, Outcome
from mlir_passes.rewrite.builder import Builder
from mlir_passes.rewrite.rule import group, rule
from mlir_passes.rules.simplify.control.trips import continues

group("control")

# Back ends fuse these into their users. Out of a loop they would be stored, so they only move along with a user.
_Fused = Constant | Iota | BroadcastInDim
# A tensor of this many elements costs about as much as starting a trip.
_SMALL = 1024


@rule("while-invariant-code", dynamic=True)
def while_invariant_code(op: While, b: Builder) -> Outcome:
    """while { f(x) } -> f(x); while { }, when x is from outside, f(x) is no larger, and it is cheap or sure to run"""
    moving = [(block, _invariant_ops(op, block)) for block in op.regions]
    if not any(ops for _, ops in moving):
        return Decline("no work is worth moving")
    for block, ops in moving:
        b.hoist(block, ops=ops)
    return DONE


def _invariant_ops(loop: While, block: Block) -> list[Op]:
    moving: dict[Op, None] = {}
    fused: set[Value] = set()
    for op in block.operations[:-1]:
        for x in op.operands:
            if x.block is block and x not in moving and x not in fused:
                break
        else:
            if isinstance(op, _Fused):
                if not any(x in fused and not isinstance(x, Constant) for x in op.operands):
                    fused.add(op)
            elif _is_worth_moving(op, fused) and (_is_cheap(op) or block is loop.cond or continues(loop, 0)):
                along = [x for x in op.operands if isinstance(x, _Fused) and x in fused]
                constants = [x for each in along for x in each.operands if isinstance(x, Constant) and x in fused]
                moving.update(dict.fromkeys([*constants, *along, op]))
    return list(moving)


def _is_worth_moving(op: Op, fused: set[Value]) -> bool:
    if isinstance(op, Opaque | ControlFlow) or op.several_results is not None or op.has_effects:
        return False
    if not all(x.type.is_regular for x in (op, *op.operands)) or (op.regions and not op.identity()):
        return False
    if any(x in fused and x.size > _SMALL and not x.has_one_user for x in op.operands):
        return False
    return op.size <= _SMALL or op.size * op.element.bits <= max(map(_stored_bits, op.operands), default=0)


def _stored_bits(x: Value) -> int:
    source = x.operand if isinstance(x, BroadcastInDim) else x
    return 0 if isinstance(source, Iota) or source.splat is not None else source.size * x.element.bits


def _is_cheap(op: Op) -> bool:
    """Whether it does no harm before a loop that makes no trip."""
    if not op.name.startswith("stablehlo."):
        return False
    if isinstance(op, Divide | Remainder) and op.element.is_int and op.rhs.splat in (None, 0, -1):
        return False
    return isinstance(op, Reshape) or all(x.size <= _SMALL for x in (op, *op.operands))
