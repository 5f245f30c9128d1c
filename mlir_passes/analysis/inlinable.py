"""Functions whose calls may be replaced by their bodies."""

from typing import Any

from mlir_passes.analysis.cost.ops import FUSIBLE
from mlir_passes.ir.attribute_policies import DIM_NAMES
from mlir_passes.ir.ops.constant import Constant
from mlir_passes.ir.ops.control import Call
from mlir_passes.ir.ops.movement import Reshape
from mlir_passes.ir.values import Block

_PLAIN_ATTRIBUTES = {"sym_name", "sym_visibility", "function_type", "arg_attrs", "res_attrs"}
_MOST_OPS, _LARGEST_CONSTANT = 400, 1024


def can_be_inlined(function: Any) -> bool:
    """Whether it has one block, which returns, and no attribute that inlining would lose."""
    attributes, blocks = function.attributes, function.regions[0].blocks
    if len(blocks) != 1 or not _PLAIN_ATTRIBUTES.issuperset(attributes.keys()):
        return False
    if blocks[0].operations[len(blocks[0].operations) - 1].operation.name != "func.return":
        return False
    lists = [attributes[key] for key in ("arg_attrs", "res_attrs") if key in attributes]
    return all(_is_remark(entry) for entries in lists for named in entries for entry in named)


def _is_remark(entry: Any) -> bool:
    is_default_layout = entry.name == "mhlo.layout_mode" and str(entry.attr) == '"default"'
    return is_default_layout or entry.name == DIM_NAMES or entry.name.startswith("jax.")


def layer_called(call: Call) -> Block | None:
    """The callee's body, if it is worth a copy: of bounded size, with no weights or effects, and with costly work."""
    bodies = call.block.graph.function_bodies
    waiting, ops, is_costly = [call], 0, False
    while waiting:
        body = bodies.get(waiting.pop().callee)
        if body is None or not can_be_inlined(body.owner.operation):
            return None
        ops += len(body.operations)
        if ops > _MOST_OPS:
            return None
        for op in body.operations[:-1]:
            if isinstance(op, Call):
                waiting.append(op)
            elif op.has_effects or (isinstance(op, Constant) and op.stored_size > _LARGEST_CONSTANT):
                return None
            elif not isinstance(op, (*FUSIBLE, Reshape, Constant)):
                is_costly = True
    return bodies[call.callee] if is_costly else None
