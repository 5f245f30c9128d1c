"""The first and the last step for a back end. After the last, nothing that it lacks is left."""

from typing import Any

from mlir_passes.backends.profile import Profile
from mlir_passes.bindings.diagnostics import source_position
from mlir_passes.errors import InputError, OptionError, unknown
from mlir_passes.ir.loading import Survey
from mlir_passes.ir.values import VIEWS
from mlir_passes.passes.one_device import run_on_one_device

_MOST_PLACES = 3


def prepare_for(root: Any, profile: Profile) -> None:
    _check_op_names(root.context, profile)
    if profile.lacks_op("sdy.sharding_constraint"):
        run_on_one_device(root)


def refuse_illegal_ops(root: Any, profile: Profile) -> None:
    """Every kind of fault is named, however often another occurs."""
    places: dict[str, list[str]] = {}
    for op in Survey(root).live_ops():
        if objection := profile.objection(op):
            places.setdefault(f"{op.name}: {objection}", []).append(source_position(op.operation.location))
    lines = []
    for fault, found in places.items():
        first, *others = dict.fromkeys(found)
        lines.append(f"{first}: error: {fault}")
        lines += [f"{place}: note: and here" for place in others[:_MOST_PLACES]]
        if len(others) > _MOST_PLACES:
            lines[-1] += f", and at {len(others) - _MOST_PLACES} more places"
    if lines:
        raise InputError("\n".join(lines))


def _check_op_names(context: Any, profile: Profile) -> None:
    """Only the bindings know which ops exist. Another dialect may be the vendor's own."""
    for name in profile.ops:
        dialect = name.partition(".")[0]
        if dialect in ("stablehlo", "chlo") and "*" not in name and name not in VIEWS:
            context.get_dialect_descriptor(dialect)
            if not context.is_registered_operation(name):
                raise OptionError(f"in the profile {profile.name}: {unknown('op', name, VIEWS)}")
