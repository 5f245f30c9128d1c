"""Changing what the entry function takes and returns. Positions are those of the function as it was given."""

import re
import warnings
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from mlir_passes.bindings.dense import write_dense
from mlir_passes.bindings.host import host_of
from mlir_passes.datatypes.types import parse_type, tensor_type
from mlir_passes.errors import InputError, unknown
from mlir_passes.formats.arrays import converted, position_named
from mlir_passes.passes.functions.edits import narrow_signature
from mlir_passes.passes.functions.summaries import Function
from mlir_passes.passes.refinement.native_refinement import entry_function, is_called, name_of

# How XLA and IREE are told that an argument holds a result, with the type of the result's position.
_XLA_ALIAS, _IREE_ALIAS = "tf.aliasing_output", "iree.abi.output"
_ALIAS_TYPES = {_XLA_ALIAS: "i32", _IREE_ALIAS: "index"}
# XLA's HLO states these of the whole module, by position.
_POSITIONAL = ("mhlo.xla_entry_computation", "mhlo.input_output_alias", "mhlo.spmd_")
_PURPOSE = "change the arguments or results"


def change_interface(
    root: Any,
    arrays: Mapping[str, np.ndarray],
    results: Sequence[int] | None,
    written_over: Mapping[int, int],
    runner: str | None = None,
) -> list[int]:
    """Make constants of the arguments that `arrays` name, and keep only `results`. Returns the arguments that stay.

    `written_over` has, for some results, the argument whose memory each takes.
    """
    entry = entry_function(root, _PURPOSE)
    if is_called(entry, root):
        raise InputError(f"error: cannot {_PURPOSE} of @{name_of(entry)}, which is also called")
    signature = entry.attributes["function_type"].value
    every_result = list(range(len(signature.results)))
    kept = every_result if results is None else list(results)
    for result in (*kept, *written_over):
        _check_position(entry, "result", result, len(every_result))
    bound = _by_position(entry, arrays)
    if bound or kept != every_result:
        _refuse_positional_attributes(root)
    with root.context, entry.location:
        for result, argument in written_over.items():
            if argument in bound or result not in kept:
                raise InputError(f"error: result {result} cannot be written over argument {argument}: one is removed")
            _mark_alias(entry, result, argument, _IREE_ALIAS if runner == "iree" else _XLA_ALIAS)
        for index, name in bound.items():
            _bind(entry, index, name, arrays[name])
        _renumber_aliases(entry, kept)
        staying = [index for index in range(len(signature.inputs)) if index not in bound]
        narrow_signature(Function(entry), (), staying, kept)
    return staying


def _check_position(entry: Any, role: str, index: int, count: int) -> None:
    if index >= count:
        raise InputError(f"error: @{name_of(entry)} has no {role} {index}; it has {count}, counted from 0")


def _refuse_positional_attributes(root: Any) -> None:
    for name in root.attributes.keys():  # noqa: SIM118
        if name.startswith(_POSITIONAL) and str(root.attributes[name]) != "[]":
            raise InputError(f"error: cannot {_PURPOSE}: the module's attribute {name} counts on their positions")


def _by_position(entry: Any, arrays: Mapping[str, np.ndarray]) -> dict[int, str]:
    """For each argument to bind, the name of its array. A checkpoint may hold more than the program takes."""
    arguments, spare = entry.regions[0].blocks[0].arguments, []
    found: dict[int, str] = {}
    named: dict[str, list[int]] = {}
    for index, argument in enumerate(arguments):
        for path in _paths_of(argument):
            named.setdefault(path, []).append(index)
    for name in arrays:
        position = position_named(name)
        places = named.get(".".join(_words(name)), []) if position is None else [position]
        if not places:
            spare.append(name)
            continue
        _check_position(entry, "argument", places[0], len(arguments))
        if len(places) > 1:
            raise InputError(f"error: {name!r} fits the names of arguments {places[0]} and {places[1]}")
        if found.setdefault(places[0], name) != name:
            raise InputError(f"error: {found[places[0]]!r} and {name!r} are both for argument {places[0]}")
    if spare and not found:
        fault = unknown("argument", spare[0], named)
        raise InputError(f"error: no array names an argument, as arg0 or by the name in its location: {fault}")
    if spare:
        warnings.warn(f"{len(spare)} of the arrays name no argument, such as {spare[0]!r}", stacklevel=3)
    return found


def _paths_of(argument: Any) -> list[str]:
    """JAX calls a leaf `params['dense']['w']`, and a checkpoint `params.dense.w` or `dense/w`."""
    found = re.match(r'loc\("([^"]*)"[()]', str(argument.location))
    words = _words(found[1]) if found else []
    return [".".join(words[start:]) for start in (0, 1) if words[start:]]


def _words(name: str) -> list[str]:
    return re.findall(r"[\w-]+", name)


def _bind(entry: Any, index: int, name: str, array: np.ndarray) -> None:
    ir, body = host_of(entry).ir, entry.regions[0].blocks[0]
    argument = body.arguments[index]
    stated = parse_type(str(argument.type))
    fault = f"error: cannot bind {name!r}, of {array.dtype} and shape {array.shape}, to argument {index}, a {stated}"
    if not (stated.is_plain and stated.is_tensor) or stated.element.name == "index" or stated.rank != array.ndim:
        raise InputError(fault)
    data = converted(array, stated.element)
    if data is None or any(size not in (None, given) for size, given in zip(stated.shape, array.shape)):
        raise InputError(fault)
    type_ = tensor_type(array.shape, stated.element)
    entry.context.get_dialect_descriptor("stablehlo")
    with ir.InsertionPoint.at_block_begin(body):
        attributes = {"value": write_dense(ir, data, argument.type.element_type, type_)}
        value = ir.Operation.create("stablehlo.constant", [ir.Type.parse(type_.text)], [], attributes).result
        if not stated.is_static:
            value = ir.Operation.create("stablehlo.convert", [argument.type], [value]).result
    argument.replace_all_uses_with(value)


def _mark_alias(entry: Any, result: int, argument: int, key: str) -> None:
    signature, notes = entry.attributes["function_type"].value, _argument_notes(entry)
    _check_position(entry, "argument", argument, len(notes))
    fault = f"error: result {result} cannot be written over argument {argument}"
    given, returned = signature.inputs[argument], signature.results[result]
    if given != returned or not parse_type(str(given)).is_static:
        raise InputError(f"{fault}: they must have one static type, and have {returned} and {given}")
    for index, each in enumerate(notes):
        if key in each and (index == argument) != (each[key].value == result):
            raise InputError(f"{fault}: result {each[key].value} is written over argument {index}")
    # A donor's result is for XLA to choose, which it refuses once there is an alias.
    notes[argument].pop("jax.buffer_donor", None)
    notes[argument][key] = _position(entry, key, result)
    _set_argument_notes(entry, notes)


def _renumber_aliases(entry: Any, kept: list[int]) -> None:
    if "arg_attrs" not in entry.attributes:
        return
    notes = _argument_notes(entry)
    for each in notes:
        for key in _ALIAS_TYPES.keys() & each.keys():
            result = each.pop(key).value
            if result in kept:
                each[key] = _position(entry, key, kept.index(result))
    _set_argument_notes(entry, notes)


def _position(entry: Any, key: str, result: int) -> Any:
    return host_of(entry).ir.Attribute.parse(f"{result} : {_ALIAS_TYPES[key]}")


def _argument_notes(entry: Any) -> list[dict[str, Any]]:
    stated = entry.attributes.get("arg_attrs") or [()] * len(entry.regions[0].blocks[0].arguments)
    return [{note.name: note.attr for note in notes} for notes in stated]


def _set_argument_notes(entry: Any, notes: list[dict[str, Any]]) -> None:
    ir = host_of(entry).ir
    entry.attributes["arg_attrs"] = ir.ArrayAttr.get([ir.DictAttr.get(each) for each in notes])
