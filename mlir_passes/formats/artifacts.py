"""Writing a portable artifact, which holds only versioned ops."""

import re
from importlib import import_module
from typing import Any

from mlir_passes.bindings import diagnostics
from mlir_passes.bindings.copies import copy_of
from mlir_passes.bindings.dense import read_dense, write_dense
from mlir_passes.bindings.host import JAXLIB, host_of, new_context, stablehlo_library
from mlir_passes.bindings.native import operations_in, operations_named, text_of
from mlir_passes.datatypes.types import parse_type
from mlir_passes.errors import InputError, OptionError
from mlir_passes.formats.reading import copy_into

# The first version that has composites.
COMPOSITES = (0, 19, 0)


def to_artifact(module: Any, version: str | None = None, name: str = diagnostics.UNNAMED) -> bytes:
    """A portable artifact for StableHLO `version`, by default the newest. This may change `module`."""
    version = checked_version(version) if version else stablehlo_library().get_current_version()
    _inline_resources(module, name)
    if host_of(module).package != JAXLIB:
        module = copy_into(new_context(), module, name)
    ops = operations_in(module.operation)
    # Shardy keeps its own compatibility promise, so JAX lets it into artifacts. No other dialect is portable.
    is_mixed, has_chlo = any(map(_needs_shardy, ops)), any(op.name.startswith("chlo.") for op in ops)
    problems: list[str] = []
    if not has_chlo:
        with diagnostics.collected(module.context, name) as problems:
            if artifact := _as_it_is(module, version, is_mixed):
                return artifact
    # JAX also leaves unversioned a composite of CHLO whose attributes have no versioned form.
    is_mixed |= any(map(_may_hold_any_attribute, ops))
    try:
        return _expanded(module, version, is_mixed)
    except RuntimeError as error:
        said = str(error)
    except UnicodeDecodeError as error:
        # The message quotes the op, whose attributes may hold any bytes.
        said = error.object.decode(errors="replace")
    problems = problems or [f"{name}: note: {diagnostics.shorten(said.rpartition('from MLIR: ')[2])}"]
    cause = f"{name}: error: the program cannot be written as an artifact for StableHLO {version}"
    if any("materialization" in problem or "unstable op" in problem for problem in problems):
        cause += ": it has ops of another dialect. If they compute sizes, fix those with --arg-shape"
    raise InputError(diagnostics.join_lines([cause, *problems]))


def checked_version(version: str) -> str:
    """`version`, if artifacts can be written for it. Otherwise raise `OptionError`."""
    stablehlo = stablehlo_library()
    oldest, newest = stablehlo.get_minimum_version(), stablehlo.get_current_version()
    is_well_formed = isinstance(version, str) and re.fullmatch(r"([0-9]{1,9}\.){2}[0-9]{1,9}", version)
    if not (is_well_formed and numbers_of(oldest) <= numbers_of(version) <= numbers_of(newest)):
        raise OptionError(f"this jaxlib writes StableHLO versions from {oldest} to {newest}, not {version!r}")
    return version


def numbers_of(version: str) -> tuple[int, ...]:
    return tuple(map(int, version.split(".")))


def _as_it_is(module: Any, version: str, is_mixed: bool) -> bytes | None:
    # The serializer turns what it is given into VHLO, even if it then fails.
    try:
        return stablehlo_library().serialize_portable_artifact(copy_of(module), version, is_mixed)
    except ValueError:
        return None


def _expanded(module: Any, version: str, is_mixed: bool) -> bytes:
    """By JAX's own serializer, which makes composites of CHLO, and spells out forms that are newer than `version`."""
    if numbers_of(version) < COMPOSITES:
        import_module(f"{JAXLIB}._mlir_libs._stablehlo").register_stablehlo_passes()
        host_of(module).run_passes(module.operation, "func.func(chlo-legalize-to-stablehlo)")
    return import_module("jaxlib._jax").mlir.serialize_portable_artifact(module, version, is_mixed)


def _inline_resources(module: Any, name: str) -> None:
    ir = host_of(module).ir
    for constant in operations_named(module.operation, "stablehlo.constant"):
        type_ = parse_type(str(constant.result.type))
        # The bindings abort on a dense attribute of complex numbers.
        if type_.element.is_complex and "dense_resource<" not in text_of(constant):
            continue
        value = constant.attributes["value"]
        if hasattr(value, "is_splat") or not str(value).startswith("dense_resource<"):
            continue
        data = read_dense(constant, str(value), type_)
        if data is None:
            raise InputError(f"{name}: error: an artifact must hold the data of {value}, which is elided or packed")
        constant.attributes["value"] = write_dense(ir, data, constant.result.type.element_type, type_)


def _needs_shardy(operation: Any) -> bool:
    """A custom call may say how it would be sharded, even in a program that has no mesh."""
    if operation.name == "stablehlo.custom_call":
        return any(name.startswith("sdy.") for name in operation.attributes.keys())  # noqa: SIM118
    return operation.name.startswith("sdy.")


def _may_hold_any_attribute(operation: Any) -> bool:
    name = operation.attributes["name"].value if operation.name == "stablehlo.composite" else operation.name
    return name.startswith("chlo.")
