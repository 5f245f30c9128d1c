"""How large a program is, and roughly how much work it asks for."""

import math
import re
from collections import Counter
from dataclasses import dataclass, field
from graphlib import CycleError, TopologicalSorter
from typing import Any

from mlir_passes.bindings.codecs import Codecs
from mlir_passes.bindings.host import host_of
from mlir_passes.datatypes.attributes import CONV_AXES, DOT_AXES, INTS
from mlir_passes.datatypes.types import Type
from mlir_passes.ir.ops.elementwise import Elementwise
from mlir_passes.ir.values import VIEWS

_STRUCTURE = re.compile(r"\.(module|func|return|yield|assuming_yield|mesh|constant|const_shape)$")
# A back end writes no memory for these.
_WRITES_NOTHING = re.compile(
    r"reshape|broadcast_in_dim|iota|_shape$|tuple|\.(call|cast|bitcast|broadcast|while|if|case)$"
)


@dataclass(frozen=True)
class Size:
    """`ops` leaves out functions, returns and constants. The estimates count each call, but one trip of each loop."""

    ops: int
    bytes_written: int
    flops: int
    ops_by_kind: dict[str, int]


@dataclass
class _Work:
    bytes_written: int = 0
    flops: int = 0
    callees: list[str] = field(default_factory=list)


def measure(root: Any) -> Size:
    kinds: Counter[str] = Counter()
    meter = _Meter(root, kinds)
    parts = (
        [view.operation for view in root.regions[0].blocks[0].operations] if root.name == "builtin.module" else [root]
    )
    work = {str(part.attributes.get("sym_name") or i).strip('"'): meter.work_in(part) for i, part in enumerate(parts)}
    try:
        order = list(TopologicalSorter({name: each.callees for name, each in work.items()}).static_order())
    except CycleError:
        order = []
    called = set()
    for caller in filter(None, map(work.get, order)):
        for name in filter(work.__contains__, caller.callees):
            caller.bytes_written += work[name].bytes_written
            caller.flops += work[name].flops
            called.add(name)
    entries = [each for name, each in work.items() if name not in called]
    counted = {name: count for name, count in kinds.most_common() if not _STRUCTURE.search(name)}
    written, flops = sum(each.bytes_written for each in entries), sum(each.flops for each in entries)
    return Size(sum(counted.values()), written, flops, counted)


class _Meter:
    def __init__(self, root: Any, kinds: Counter[str]) -> None:
        self.ir, self.kinds = host_of(root).ir, kinds
        self.codecs = Codecs(self.ir, root.context)
        self.writes: dict[str, bool] = {}

    def work_in(self, operation: Any) -> _Work:
        work, advance = _Work(), self.ir.WalkResult.ADVANCE

        def visit(op: Any) -> Any:
            name = op.name
            self.kinds[name] += 1
            if name not in self.writes:
                self.writes[name] = not (_STRUCTURE.search(name) or _WRITES_NOTHING.search(name))
            if name == "func.call":
                work.callees.append(op.attributes["callee"].value)
            elif self.writes[name]:
                types = [self.codecs.types[result.type] for result in op.results]
                work.bytes_written += sum(_count(type_) * -(-type_.element.bits // 8) for type_ in types)
                work.flops += self._flops(op, name, types[0]) if types and types[0].element.is_inexact else 0
            return advance

        operation.walk(visit)
        return work

    def _flops(self, op: Any, name: str, result: Type) -> int:
        if issubclass(VIEWS.get(name, object), Elementwise):
            return _count(result)
        if name == "stablehlo.dot_general":
            axes = self.codecs.decoded[DOT_AXES][op.attributes["dot_dimension_numbers"]]
            sizes = dict(enumerate(self._operand(op, 0).shape))
            return 2 * _count(result) * math.prod(_known(sizes.get(axis)) for axis in axes.lhs_contracting_dimensions)
        if name == "stablehlo.dot":
            return 2 * _count(result) * math.prod(map(_known, self._operand(op, 0).shape[-1:]))
        if name == "stablehlo.convolution":
            output = self.codecs.decoded[CONV_AXES][op.attributes["dimension_numbers"]].kernel_output_feature
            kernel = self._operand(op, 1).shape
            return 2 * _count(result) * math.prod(_known(size) for axis, size in enumerate(kernel) if axis != output)
        if name == "stablehlo.reduce_window":
            return _count(result) * math.prod(self.codecs.decoded[INTS][op.attributes["window_dimensions"]])
        return _count(self._operand(op, 0)) if name == "stablehlo.reduce" else 0

    def _operand(self, op: Any, index: int) -> Type:
        return self.codecs.types[op.operands[index].type]


def _known(size: int | None) -> int:
    return 1 if size is None else size


def _count(type_: Type) -> int:
    return math.prod(map(_known, type_.shape)) if type_.size is None else type_.size
