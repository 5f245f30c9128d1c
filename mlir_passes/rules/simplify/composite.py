"""Composites, which stand for their decomposition."""

from mlir_passes.ir.values import Opaque, is_available_at
from mlir_passes.rewrite.base import Decline, Outcome
from mlir_passes.rewrite.builder import Builder
from mlir_passes.rewrite.rule import group, rule

group("composite")


class _Firsts(dict[tuple, Opaque]):
    """The earliest composite that has been met with these operands and attributes."""


@rule("composite-twin", named="stablehlo.composite", dynamic=True)
def composite_twin(op: Opaque, b: Builder) -> Outcome:
    """composite(x), composite(x) -> one of them, when they are alike and the decomposition has no effects"""
    attributes, firsts = op.attributes, b.graph.analysis(_Firsts)
    body = b.graph.function_bodies.get(attributes.get("decomposition", ""))
    if body is None or op.regions or not op.results or any(inner.has_effects for inner in body.operations):
        return Decline("the decomposition may have effects")
    key = (op.block, *op.operands, *attributes.items())
    first = firsts.get(key)
    if first and first.is_alive and first.operands == op.operands and is_available_at(first.results[0], op):
        return first.results
    firsts[key] = op
    return Decline("no equal composite comes before it")
