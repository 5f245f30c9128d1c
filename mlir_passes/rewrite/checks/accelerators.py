"""Output without a profile may run on a GPU, so a choice by the cost of a CPU must not lose there."""

from mlir_passes.analysis.cost.change import price_of
from mlir_passes.analysis.cost.figures import ACCELERATOR
from mlir_passes.rewrite.builder import Builder
from mlir_passes.rewrite.change import Change

# It may lose this share of the time, and a few kernels once.
_MOST_LOST, _SPARE_KERNELS = 0.1, 16


def check_accelerators(change: Change, b: Builder) -> str | None:
    if change.price is None:
        return None
    price = price_of(change.replacements, b.built, ACCELERATOR)
    is_slower = -price.saving > _MOST_LOST * price.before + _SPARE_KERNELS * ACCELERATOR.kernel
    return "it would be slower on a GPU" if is_slower else None
