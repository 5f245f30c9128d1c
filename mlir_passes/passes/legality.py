"""The last step for a back end: nothing that it lacks is left."""

from typing import Any

from mlir_passes.backends.profile import Profile
from mlir_passes.bindings.diagnostics import join_lines, position_of
from mlir_passes.errors import InputError
from mlir_passes.ir.loading import Survey


def refuse_illegal_ops(root: Any, profile: Profile) -> None:
    lines = [
        f"{position_of(op.operation.location)}: error: {op.name}: {objection}"
        for op in Survey(root).live_ops()
        if (objection := profile.objection(op))
    ]
    if lines:
        raise InputError(join_lines(lines))
