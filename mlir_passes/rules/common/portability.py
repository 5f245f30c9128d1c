"""What keeps the output as widely accepted as the input."""

from mlir_passes.rewrite.builder import Builder


def may_be_less_portable(rule: str, b: Builder) -> bool:
    """Whether a rule may build a form that some back end lacks: it was asked for, or a profile will judge the form."""
    return b.profile is not None or rule in b.named_rules
