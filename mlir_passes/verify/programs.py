"""A program as the child gets it: its text, and apart from that its weights, which are far larger as text."""

import math
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np

from mlir_passes.bindings.dense import read_dense
from mlir_passes.bindings.host import host_of
from mlir_passes.datatypes.types import Type, parse_type
from mlir_passes.formats.reading import read_module
from mlir_passes.formats.writing import to_text
from mlir_passes.verify.protocol import WEIGHT_CALL, CannotRun, Function, Shared

_LEAST_WEIGHT_ELEMENTS = 2**14
# Below this many characters there is little to gain, and the child alone parses the text.
_LEAST_SPLIT_TEXT = 2**20


@dataclass(frozen=True)
class Program:
    text: str
    weights: tuple[Shared, ...] = ()

    def function(self, name: str) -> Function:
        return Function(self.text, name, self.weights)

    @property
    def default_timeout(self) -> float:
        return 60 + len(self.text) // 20_000 + len(self.weights)


class Programs:
    """Makes programs from modules and texts. Those of one context share the weights that they have in common."""

    def __init__(self, debug_info: bool = True) -> None:
        self._debug_info = debug_info
        self._weights: dict[Any, Shared] = {}

    def of_text(self, text: str) -> Program:
        if len(text) < _LEAST_SPLIT_TEXT:
            return Program(text)
        return self.of_module(read_module(text, allow_unregistered_dialects=True))

    def of_module(self, module: Any) -> Program:
        ir, copy = host_of(module).ir, module.operation.clone(False)
        constants = []

        def note(op: Any) -> Any:
            if op.name in ("stablehlo.constant", "arith.constant") and _is_weight(op, ir):
                constants.append(op)
            return ir.WalkResult.ADVANCE

        copy.operation.walk(note)
        weights = tuple(map(self._weight, constants))
        with module.context:
            for index, op in enumerate(constants):
                attributes = {
                    "call_target_name": ir.StringAttr.get(WEIGHT_CALL),
                    "index": ir.IntegerAttr.get(ir.IntegerType.get_signless(64), index),
                }
                where = {"loc": op.location, "ip": ir.InsertionPoint(op)}
                call = ir.Operation.create("stablehlo.custom_call", [op.result.type], [], attributes, **where)
                op.result.replace_all_uses_with(call.result)
                op.erase()
        return Program(to_text(copy, debug_info=self._debug_info), weights)

    def _weight(self, op: Any) -> Shared:
        attribute = op.attributes["value"]
        if attribute not in self._weights:
            self._weights[attribute] = Shared(partial(_read, op.clone(False), parse_type(str(op.result.type))))
        return self._weights[attribute]


def _is_weight(op: Any, ir: Any) -> bool:
    raw = op.result.type
    if not isinstance(raw, ir.RankedTensorType) or math.prod(raw.shape) < _LEAST_WEIGHT_ELEMENTS:
        return False
    element = parse_type(str(raw)).element
    if not (element.is_float or element.is_int) or element.bits < 8 or element.name == "index":
        return False
    return not getattr(op.attributes["value"], "is_splat", False)


def _read(op: Any, type_: Type) -> np.ndarray:
    array = read_dense(op.operation, op.attributes["value"], type_)
    if array is None:
        raise CannotRun("a constant is sparse, or its data was elided")
    return array
