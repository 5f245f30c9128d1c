"""Composites that a back end has no use for. These rules run with Simplify, which then works on what they uncover."""

from mlir_passes.ir.foreign import COMPOSITE, attributes_of, decomposition_of, target_of
from mlir_passes.ir.ops.elementwise import Unary
from mlir_passes.ir.values import VIEWS, Block, Opaque
from mlir_passes.rewrite.base import Decline, Outcome
from mlir_passes.rewrite.builder import Builder
from mlir_passes.rewrite.phases import SIMPLIFY
from mlir_passes.rewrite.rule import group, rule

group("structure", SIMPLIFY)


@rule("composite-to-chlo", named=COMPOSITE, dynamic=True, enabled=False, priority=2)
def composite_to_chlo(op: Opaque, b: Builder) -> Outcome:
    """composite "chlo.op" -> chlo.op, which an export wraps for the sake of readers without CHLO"""
    name, settings, types = target_of(op) or "", attributes_of(op), [x.type for x in op.results]
    if name == "chlo.top_k" and settings.keys() - {"is_stable"} == {"k"}:
        return b.foreign(name, op.operands, types, {"k": f"{settings['k']} : i64"})
    is_unary = name.startswith("chlo.") and issubclass(VIEWS.get(name, Opaque), Unary)
    if is_unary and not settings and [x.type for x in op.operands] == types == [op.type]:
        return b.op(VIEWS[name], op.operands, op.type)
    return Decline("it is not a CHLO op that is known to fit")


@rule("inline-composite", named=COMPOSITE, dynamic=True, priority=1)
def inline_composite(op: Opaque, b: Builder) -> Outcome:
    """composite -> its decomposition, when the profile lists it or lacks composites"""
    if b.profile is None or not (b.profile.inlines(target_of(op) or "") or b.profile.lacks_op(COMPOSITE)):
        return None
    body = decomposition_of(op)
    if body is None or body.terminator.name != "func.return" or _is_recursive(body):
        return Decline("the decomposition has no body of one block, or uses itself")
    return b.inline(body, op.operands)


def _is_recursive(start: Block) -> bool:
    blocks, seen = [start], set()
    for block in blocks:
        for op in block.operations:
            inner = decomposition_of(op) if op.name == COMPOSITE else None
            if inner is start:
                return True
            blocks += op.regions
            if inner is not None and inner not in seen:
                seen.add(inner)
                blocks.append(inner)
    return False
