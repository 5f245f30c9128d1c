"""Writing a program. The module must be valid: nothing here verifies it again."""

import re
from typing import IO, Any

from mlir_passes.bindings import diagnostics
from mlir_passes.bindings.host import JAXLIB, host_of, new_context, stablehlo_library
from mlir_passes.bindings.native import operations_in
from mlir_passes.errors import InputError, OptionError
from mlir_passes.formats.booleans import with_booleans_listed
from mlir_passes.formats.reading import copy_into


def to_text(module: Any, *, generic: bool = False, debug_info: bool = False) -> str:
    return to_utf8(module, generic=generic, debug_info=debug_info).decode(errors="replace")


def to_excerpt(module: Any) -> str:
    """For reading only: large constants are left out."""
    text = module.operation.get_asm(binary=True, large_elements_limit=16, large_resource_limit=64, assume_verified=True)
    return text.decode(errors="replace")


def to_utf8(module: Any, *, generic: bool = False, debug_info: bool = False) -> bytes:
    # The printer hands over a token at a time, and bytes are cheaper to make than strings.
    text = module.operation.get_asm(
        binary=True, print_generic_op_form=generic, enable_debug_info=debug_info, assume_verified=True
    )
    return with_booleans_listed(text)


def write_bytecode(module: Any, file: IO[bytes]) -> None:
    """Stream bytecode to `file`, so that the weights are never all held a second time."""
    sink = _Sink(file)
    module.operation.write_bytecode(sink)
    if sink.error:
        raise sink.error


def to_artifact(module: Any, version: str | None = None, name: str = diagnostics.UNNAMED) -> bytes:
    """A portable artifact for StableHLO `version`, by default the newest. This uses `module` up: it becomes VHLO."""
    stablehlo = stablehlo_library()
    version = checked_version(version) if version else stablehlo.get_current_version()
    if host_of(module).package != JAXLIB:
        module = copy_into(new_context(), module, name)
    # Shardy keeps its own compatibility promise, so JAX lets it into artifacts. No other dialect is portable.
    has_shardy = any(map(_needs_shardy, operations_in(module.operation)))
    with diagnostics.collected(module.context, name) as problems:
        try:
            return stablehlo.serialize_portable_artifact(module, version, has_shardy)
        except ValueError:
            pass
    cause = f"{name}: error: the program cannot be written as an artifact for StableHLO {version}"
    if any("materialization" in problem for problem in problems):
        cause += ": it has ops of another dialect"
    raise InputError(diagnostics.join_lines([cause, *problems]))


def checked_version(version: str) -> str:
    """`version`, if artifacts can be written for it. Otherwise raise `OptionError`."""
    stablehlo = stablehlo_library()
    oldest, newest = stablehlo.get_minimum_version(), stablehlo.get_current_version()
    is_well_formed = re.fullmatch(r"([0-9]{1,9}\.){2}[0-9]{1,9}", version)
    if not (is_well_formed and _numbers(oldest) <= _numbers(version) <= _numbers(newest)):
        raise OptionError(f"this jaxlib writes StableHLO versions from {oldest} to {newest}, not {version!r}")
    return version


def _needs_shardy(operation: Any) -> bool:
    """A custom call may say how it would be sharded, even in a program that has no mesh."""
    if operation.name == "stablehlo.custom_call":
        return any(name.startswith("sdy.") for name in operation.attributes.keys())  # noqa: SIM118
    return operation.name.startswith("sdy.")


def _numbers(version: str) -> list[int]:
    return [int(number) for number in version.split(".")]


class _Sink:
    """Holds back a failed write until MLIR has returned, because its C++ cannot be unwound."""

    def __init__(self, file: IO[bytes]) -> None:
        self._file = file
        self.error: OSError | None = None

    def write(self, chunk: bytes) -> None:
        if self.error is None:
            try:
                self._file.write(chunk)
            except OSError as error:
                self.error = error
