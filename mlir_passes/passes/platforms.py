"""Which platforms a program is for. An export for several takes the index of one as its first argument."""

import warnings
from collections.abc import Mapping, Sequence
from typing import Any

from mlir_passes.backends.profile import Profile
from mlir_passes.bindings.host import host_of
from mlir_passes.errors import InputError
from mlir_passes.rewrite.options import Options, parse_options

_MARK, _INDEX = "jax.global_constant", "_platform_index"


def settle_platform(
    root: Any, given: Mapping[str, Any], exported_for: Sequence[str] = (), *, stays_an_export: bool = False
) -> dict[str, Any]:
    """Fix the program's platform, if the options or their profile choose one. Returns the options for what is left.

    `exported_for` holds the platforms of the `Exported` that the program is from, if it is from one.
    """
    options, entry = parse_options(given), _entry_with_index(root)
    platforms, settled = tuple(exported_for or options.runs_on), {**given, "platform": None}
    chosen = options.platform or _choice_of(options.backend, platforms, stays_an_export)
    if chosen is not None:
        position = _position_of(chosen, platforms, entry is not None)
        platforms = (platforms[position],) if platforms else () if chosen.isdecimal() else (chosen,)
        if entry is not None:
            _fix_index(entry, position)
            settled["arg_shapes"] = _without_first_argument(options)
    elif entry is not None and not platforms and options.backend and options.backend.platform:
        warnings.warn("the program is for several platforms; choose one by its position, as --platform=0", stacklevel=2)
    warn_if_untuned(options.backend, platforms)
    return settled | {"runs_on": platforms}


def warn_if_untuned(profile: Profile | None, platforms: Sequence[str]) -> None:
    if profile and profile.has_tuning and profile.on(platforms) is not profile:
        way_out = "choose one with --platform" if len(platforms) > 1 else "a profile says its own with `platform`"
        warnings.warn(
            f"the program is for {' and '.join(platforms)}, so it gets none of the tuning of {profile.name}, "
            f"which is for {profile.platform}; {way_out}",
            stacklevel=3,
        )


def _choice_of(profile: Profile | None, platforms: Sequence[str], stays_an_export: bool) -> str | None:
    # JAX can still call an export that was made for XLA on each of its platforms.
    if profile is None or (stays_an_export and profile.runner == "xla"):
        return None
    return profile.platform if profile.platform in platforms else None


def _position_of(chosen: str, platforms: Sequence[str], has_index: bool) -> int:
    if chosen in platforms:
        return platforms.index(chosen)
    if chosen.isdecimal() and len(chosen) < 4 and (int(chosen) < len(platforms) if platforms else has_index):
        return int(chosen)
    if platforms:
        raise InputError(f"error: the program was exported for {' and '.join(platforms)}, and not for {chosen}")
    if has_index:
        raise InputError(
            f"error: only a serialized Exported names its platforms; give the position of {chosen} among them, "
            "as --platform=0"
        )
    if chosen.isdecimal():
        raise InputError("error: the program is not for several platforms, so it has none at a position")
    return 0


def _entry_with_index(root: Any) -> Any:
    if root.name != "builtin.module":
        return None
    for op in root.regions[0].blocks[0].operations:
        attributes = op.operation.attributes
        if op.operation.name == "func.func" and attributes["sym_name"].value == "main" and "arg_attrs" in attributes:
            notes: Any = next(iter(attributes["arg_attrs"]), {})
            if _MARK in notes and str(notes[_MARK]) == f'"{_INDEX}"' and len(op.operation.regions[0].blocks):
                return op.operation
    return None


def _fix_index(entry: Any, position: int) -> None:
    """The rules then drop the branches of the other platforms."""
    ir, body = host_of(entry).ir, entry.regions[0].blocks[0]
    index = body.arguments[0]
    with entry.context, entry.location, ir.InsertionPoint.at_block_begin(body):
        value = ir.Attribute.parse(f"dense<{position}> : {index.type}")
        index.replace_all_uses_with(
            ir.Operation.create("stablehlo.constant", [index.type], [], {"value": value}).result
        )
        body.erase_argument(0)
        signature = entry.attributes["function_type"].value
        entry.attributes["function_type"] = ir.TypeAttr.get(
            ir.FunctionType.get(signature.inputs[1:], signature.results)
        )
        entry.attributes["arg_attrs"] = ir.ArrayAttr.get(list(entry.attributes["arg_attrs"])[1:])


def _without_first_argument(options: Options) -> dict[int, Sequence[int | None]]:
    """The user counts the arguments as the input has them."""
    if options.arg_shapes.get(0):
        raise InputError("error: argument 0 is the index of the platform, so it has no sizes to fix")
    return {number - 1: shape for number, shape in options.arg_shapes.items() if number}
