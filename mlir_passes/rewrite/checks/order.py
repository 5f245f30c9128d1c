"""A value is made before it is read."""

from mlir_passes.ir.values import is_available_at
from mlir_passes.rewrite.builder import Builder
from mlir_passes.rewrite.change import Change


def check_order(change: Change, b: Builder) -> str | None:
    if change.replaces_op:
        return None
    if all(is_available_at(new, user) for old, new in change.replacements.items() for user, _ in old.uses):
        return None
    return "a value would be read before it is made"
