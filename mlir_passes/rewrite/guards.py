"""The conditions of declarative rules. A proof of a rule may assume what its guards' docstrings say, and no more."""

from mlir_passes.analysis.ranges.values import range_of
from mlir_passes.ir.values import Value
from mlir_passes.rewrite.patterns import guard


@guard("the value may be negative")
def non_negative(x: Value) -> bool:
    """Every element is at least 0 and is not -0.0, or else is NaN."""
    return range_of(x).low >= 0


@guard("the bounds are not known to be in order")
def ordered(low: Value, high: Value) -> bool:
    """No element of either is NaN, and at every index `low <= high`, with -0.0 below +0.0."""
    below, above = range_of(low), range_of(high)
    return below.high <= above.low and not below.may_be_nan and not above.may_be_nan
