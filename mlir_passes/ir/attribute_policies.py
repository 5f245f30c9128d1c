"""What becomes of an attribute that an op's view does not declare, when the op is rewritten.

An attribute that is not listed makes its op opaque. `rewrite/checks/attributes.py` enforces the policies that bind.
`sdy.sharding` is transformed, and not carried: `passes/shardings.py` takes it off each op before the rules run.
"""

from enum import Enum, auto


class Policy(Enum):
    # It says nothing of the value. It is dropped, unless the run is layout-sensitive.
    HINT = auto()
    # It passes to a new op that replaces this one, and may be lost otherwise.
    LABEL = auto()
    # It is about the result. Whatever replaces the op must have it, or the rewrite declines.
    OF_RESULT = auto()
    # It is about the work. All ops that a rewrite takes apart must share it, and all new ops get it.
    OF_WORK = auto()
    # It refines what this kind of op computes, so it passes to the new ops of that kind, and there must be one.
    OF_KIND = auto()


DIM_NAMES = "mlir_passes.dim_names"
POLICIES = {
    "result_layout": Policy.HINT,
    "xla_shape": Policy.HINT,
    DIM_NAMES: Policy.LABEL,
    "mhlo.sharding": Policy.OF_RESULT,
    "mhlo.frontend_attributes": Policy.OF_WORK,
    "result_accuracy": Policy.OF_KIND,
}


def _named(*policies: Policy) -> frozenset[str]:
    return frozenset(name for name, policy in POLICIES.items() if policy in policies)


LAYOUT_HINTS, LABELS = _named(Policy.HINT), _named(Policy.LABEL)
BINDING = _named(Policy.OF_RESULT, Policy.OF_WORK, Policy.OF_KIND)
