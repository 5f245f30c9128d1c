"""The patterns that a profile can name, and the spellings of each. The first is the default for a composite."""

from mlir_passes.analysis.structure.patterns import RECOGNIZERS

SPELLINGS: dict[str, tuple[str, ...]] = {pattern: ("jax",) for patterns in RECOGNIZERS.values() for pattern in patterns}
