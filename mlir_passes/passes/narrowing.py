"""Computing in 32 bits where a back end lacks a type. This changes results, so every use of it is reported."""

import warnings
from collections import Counter
from collections.abc import Mapping
from typing import Any

import numpy as np

from mlir_passes.analysis.widths import Reliance
from mlir_passes.bindings.dense import compact, write_dense
from mlir_passes.bindings.diagnostics import join_lines, position_of
from mlir_passes.datatypes.elements import ELEMENTS, Element
from mlir_passes.datatypes.types import Type, tensor_type
from mlir_passes.errors import InputError
from mlir_passes.ir.loading import Survey
from mlir_passes.ir.ops import elementwise as ew
from mlir_passes.ir.ops.chlo import ConstantLike
from mlir_passes.ir.ops.constant import Constant
from mlir_passes.ir.values import Op, Opaque, Unsupported, Value
from mlir_passes.rewrite.options import Options

NARROW_SIGNATURES, NARROW_UNCHECKED = SWITCHES = "narrow-signatures", "narrow-unchecked"

_STAND_INS = {"f64": "f32", "bf16": "f32", "i64": "i32", "ui64": "ui32"}
# What these compute depends on the width of the type.
_BIT_LEVEL = (ew.BitcastConvert, ew.ShiftRightLogical, ew.Popcnt, ew.CountLeadingZeros)
_TYPE_AGNOSTIC = frozenset(
    """func.func func.return stablehlo.return stablehlo.composite stablehlo.optimization_barrier chlo.top_k
    stablehlo.select_and_scatter stablehlo.cholesky stablehlo.triangular_solve stablehlo.batch_norm_training
    stablehlo.dot_general""".split()  # noqa: SIM905
)
_MOST_PLACES = 8

StandIns = Mapping[Element, Element]


def narrow_elements(root: Any, options: Options) -> bool:
    """Give each value of a type that the profile lacks the type that stands in for it. Returns whether any changed."""
    profile = options.backend
    if profile is None:
        return False
    pairs = ((ELEMENTS[wide], ELEMENTS[narrow]) for wide, narrow in _STAND_INS.items())
    lacking = profile.lacking_elements
    stand_ins = {wide: narrow for wide, narrow in pairs if wide in lacking and narrow not in lacking}
    if not stand_ins:
        return False
    survey = Survey(root)
    ops = survey.live_ops()
    values = [x for op in ops for x in op.results] + [x for block in survey.blocks for x in block.arguments]
    values = [x for x in values if x.element in stand_ins and x.type.is_tensor]
    if not values:
        return False
    functions = [op.operation for op in ops if op.name == "func.func"] or [root] * (root.name == "func.func")
    changed = [
        (each, places) for each in functions if _is_public(each) and (places := _places(each, stand_ins, survey))
    ]
    faults = [(op.operation, f"{op.name}: {why}") for op in ops if (why := _obstacle(op, stand_ins))]
    allowed = {*options.enable, *profile.enable}.difference(options.disable)
    if NARROW_UNCHECKED not in allowed:
        way_out = f"compute it in 32 bits, or if that is harmless on your inputs, pass --enable={NARROW_UNCHECKED}"
        for op, why in Reliance(survey, ops, stand_ins).faults():
            faults.append((op.operation, f"{op.name}: {profile.name} lacks a type that it relies on: {why}; {way_out}"))
    if NARROW_SIGNATURES not in allowed:
        way_out = f"export it in 32 bits, or let its signature change with --enable={NARROW_SIGNATURES}"
        faults += [(each, f"{profile.name} lacks the types in {places}; {way_out}") for each, places in changed]
    if faults:
        raise InputError(join_lines([f"{position_of(each.location)}: error: {why}" for each, why in faults]))

    for wide, count in Counter(x.element for x in values).items():
        message = f"{profile.name} lacks {wide}, so {stand_ins[wide]} stands in for it in {count:,} of the values"
        warnings.warn(message, stacklevel=2)
    for x in values:
        _retype(x, tensor_type(x.shape, stand_ins[x.element]), survey)
    for function in functions:
        _restate_signature(function, stand_ins, survey)
    for _, places in changed:
        warnings.warn(f"the signature changes to 32 bits in {places}", stacklevel=2)
    return True


def _obstacle(op: Op, stand_ins: StandIns) -> str | None:
    wide = next((x.element for x in (*op.results, *op.operands) if x.element in stand_ins and x.type.is_tensor), None)
    if wide is None:
        return None
    cannot = f"the back end lacks {wide}, and {stand_ins[wide]} cannot stand in for it"
    if isinstance(op, _BIT_LEVEL) or (isinstance(op, Opaque) and op.name not in _TYPE_AGNOSTIC):
        return f"{cannot} in this op"
    if isinstance(op, ConstantLike) or not op.name.startswith(("stablehlo.", "chlo.", "func.")):
        return f"{cannot} in this op; if it handles sizes, fix them with --arg-shape"
    if isinstance(op, ew.ShiftLeft | ew.ShiftRightArithmetic) and op.rhs.splat not in range(32):
        return f"{cannot} in a shift that may pass 32 bits"
    if isinstance(op, Constant):
        try:
            _narrowed(op, stand_ins[wide])
        except Unsupported as reason:
            return f"{cannot}: {reason}"
    return None


def _narrowed(op: Constant, narrow: Element) -> np.ndarray:
    """The extremes of a type, with which reductions start, become those of the other."""
    data, wide = compact(op.array) if op.splat is not None else op.array, op.element
    if wide.bits < narrow.bits:
        return data.astype(narrow.dtype)
    if wide.is_float:
        largest, new_largest = wide.finfo.max, narrow.finfo.max
        data = np.where(np.abs(data) == largest, np.sign(data) * new_largest, data)
        is_outside = np.isfinite(data) & (np.abs(data) > new_largest)
    else:
        data = np.where(data == wide.highest, narrow.highest, np.where(data == wide.lowest, narrow.lowest, data))
        is_outside = (data < narrow.lowest) | (data > narrow.highest)
    if is_outside.any():
        raise Unsupported(f"it does not hold {data[is_outside].flat[0]}")
    return data.astype(narrow.dtype)


def _retype(x: Value, type_: Type, survey: Survey) -> None:
    if isinstance(x, Constant):
        raw_element = survey.codecs.raw_elements[type_.element]
        x.operation.attributes["value"] = write_dense(survey.host.ir, _narrowed(x, type_.element), raw_element, type_)
    x.raw.set_type(survey.codecs.raw_types[type_])


def _restate_signature(function: Any, stand_ins: StandIns, survey: Survey) -> None:
    ir, codecs, old = survey.host.ir, survey.codecs, function.attributes["function_type"].value

    def narrowed(raw: Any) -> Any:
        type_ = codecs.types[raw]
        is_wide = type_.is_tensor and type_.element in stand_ins
        return codecs.raw_types[tensor_type(type_.shape, stand_ins[type_.element])] if is_wide else raw

    new = ir.FunctionType.get(list(map(narrowed, old.inputs)), list(map(narrowed, old.results)), function.context)
    function.attributes["function_type"] = ir.TypeAttr.get(new, function.context)


def _is_public(function: Any) -> bool:
    return str(function.attributes.get("sym_visibility")) != '"private"' or not len(function.regions[0].blocks)


def _places(function: Any, stand_ins: StandIns, survey: Survey) -> str:
    """Such as `@main's argument 0 (i64), result 1 (f64)`, or nothing if the signature has no such type."""
    signature = function.attributes["function_type"].value
    places = [
        f"{kind} {index} ({element})"
        for kind, raws in (("argument", signature.inputs), ("result", signature.results))
        for index, raw in enumerate(raws)
        if (element := survey.codecs.types[raw].element) in stand_ins
    ]
    listed = ", ".join(places[:_MOST_PLACES]) + f" and {len(places) - _MOST_PLACES} more" * (len(places) > _MOST_PLACES)
    return f"@{function.attributes['sym_name'].value}'s {listed}" if places else ""
