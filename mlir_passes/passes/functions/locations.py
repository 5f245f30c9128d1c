"""Where an inlined op says that it comes from."""

from collections.abc import Sequence
from typing import Any

from mlir_passes.bindings.host import host_of
from mlir_passes.bindings.native import operations_in


def relocate(operations: Sequence[Any], call: Any) -> None:
    """Add the call to the call stack of each op, and put its name before the op's, as profilers expect."""
    site = call.location
    # A position in the MLIR file says nothing about the model's call stack.
    if "callsite" not in (text := str(site)) and '"(' not in text:
        return
    locations, context = host_of(call).ir.Location, call.context
    while _name_of(site).endswith(":"):
        site = site.child_loc

    def moved(place: Any) -> Any:
        name, scope = _name_of(place), _name_of(site)
        if not name or not scope:
            return locations.callsite(place, [site], context)
        if name.endswith(":"):  # JAX's mark for the kind of op, which wraps its name.
            return locations.name(name, moved(place.child_loc), context)
        return locations.name(
            f"{scope}/{name}", locations.callsite(place.child_loc, [site.child_loc], context), context
        )

    for view in operations:
        for operation in operations_in(view.operation) if len(view.regions) else (view.operation,):
            operation.location = moved(operation.location)


def _name_of(location: Any) -> str:
    return getattr(location, "name_str", "")
