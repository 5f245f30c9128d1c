"""Without a profile, no rewrite brings in a form that one of the known back ends refuses or gets wrong."""

from mlir_passes.backends.form import Form
from mlir_passes.backends.forms.arrangements import general_pad, transposing_broadcast
from mlir_passes.backends.forms.products import dot_dynamic_axes
from mlir_passes.ir.ops.movement import BroadcastInDim, Pad
from mlir_passes.ir.ops.products import DotGeneral
from mlir_passes.ir.values import Op, Value
from mlir_passes.rewrite.base import Trait
from mlir_passes.rewrite.builder import Builder
from mlir_passes.rewrite.change import Change

# Many rules build these ops, so no one rule could guard against the forms.
_FORMS: dict[type, Form] = {BroadcastInDim: transposing_broadcast, Pad: general_pad, DotGeneral: dot_dynamic_axes}
# How many ops above the rewritten one are searched for the form.
_REACH = 3


def check_rare_forms(change: Change, b: Builder) -> str | None:
    """A rule that was asked for, by its name or its group's, may do as it likes."""
    for op in b.built + b.journal.restated:
        form = _FORMS.get(type(op))
        if form and form.predicate(op) and not _is_excused(change, op, form, b):
            return f"some back ends lack {form.description}"
    return None


def _is_excused(change: Change, new: Op, form: Form, b: Builder) -> bool:
    rule = change.rule
    if rule.name in b.named_rules or rule.group in b.named_rules:
        return True
    if Trait.PROMISES_ITS_FORM in rule.traits and new.element.is_float:
        return True
    edited = {*b.built, *b.journal.restated}
    level: set[Value] = {change.op}
    for _ in range(_REACH):
        if any(_FORMS.get(type(x)) is form and x not in edited and form.predicate(x) for x in level):
            return True
        level = {operand for x in level if isinstance(x, Op) for operand in x.operands}
    return False
