"""Constants whose data lies outside the op."""

from mlir_passes.backends.forms.constants import resource_constant
from mlir_passes.ir.ops.constant import Constant
from mlir_passes.rewrite.base import Outcome
from mlir_passes.rewrite.builder import Builder
from mlir_passes.rewrite.phases import LEGALIZE
from mlir_passes.rewrite.rule import group, rule
from mlir_passes.rules.common.lacking import lacks_form

group("legal-constants", LEGALIZE)


@rule("inline-resource")
def inline_resource(op: Constant, b: Builder) -> Outcome:
    """constant dense_resource<name> -> constant dense<data>"""
    return b.dense(op.array, op.type) if lacks_form(b, op, resource_constant) else None
