"""What a legalizing rule asks first. Without a profile it runs only if the user names it, and then always fires."""

from mlir_passes.backends.form import Form
from mlir_passes.ir.values import Op
from mlir_passes.rewrite.builder import Builder


def lacks_op(b: Builder, op: Op) -> bool:
    return b.profile is None or b.profile.lacks_op(op.name)


def lacks_form(b: Builder, op: Op, *forms: Form) -> bool:
    """Whether the op has one of these forms, and the back end lacks that form."""
    return any((b.profile is None or form in b.profile.lacking_forms) and form.describes(op) for form in forms)
