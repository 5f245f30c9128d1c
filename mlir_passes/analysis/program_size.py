"""How large a program is, and roughly how much work it asks for."""

import re
from collections import Counter
from dataclasses import dataclass, field
from functools import cache
from graphlib import CycleError, TopologicalSorter
from math import prod
from typing import Any

from mlir_passes.analysis.cost.figures import Figures
from mlir_passes.analysis.cost.ops import count, size_in_bytes
from mlir_passes.analysis.cost.program import estimated_seconds
from mlir_passes.ir.loading import Survey
from mlir_passes.ir.ops.combining import Reduce, ReduceWindow
from mlir_passes.ir.ops.control import Call
from mlir_passes.ir.ops.elementwise import Elementwise
from mlir_passes.ir.ops.products import Convolution, DotGeneral
from mlir_passes.ir.values import Block, Op

_STRUCTURE = re.compile(r"\.(module|func|return|yield|assuming_yield|mesh|constant|const_shape)$")
# A back end writes no memory for these.
_WRITES_NOTHING = re.compile(
    r"reshape|broadcast_in_dim|iota|_shape$|tuple|\.(call|cast|bitcast|broadcast|while|if|case)$"
)


@dataclass(frozen=True)
class Size:
    """`ops` leaves out functions, returns and constants. Bytes and FLOPs count each call, but one trip of each loop.

    `estimated_seconds` is the cost model's run time. With `has_dynamic_sizes`, all three take each such size as 1.
    """

    ops: int
    bytes_written: int
    flops: int
    ops_by_kind: dict[str, int]
    estimated_seconds: float = 0.0
    has_dynamic_sizes: bool = False


@dataclass
class _Work:
    bytes_written: int = 0
    flops: int = 0
    callees: list[Block | None] = field(default_factory=list)


def measure(root: Any, figures: Figures | None = None) -> Size:
    survey = Survey(root)
    kinds: Counter[str] = Counter()
    work: dict[Block | None, _Work] = {}
    for op in survey.live_ops():
        kinds[op.name] += 1
        if isinstance(op, Call):
            work.setdefault(_function_body(op), _Work()).callees.append(survey.function_bodies.get(op.callee))
        elif _writes(op.name):
            own = work.setdefault(_function_body(op), _Work())
            own.bytes_written += sum(map(size_in_bytes, op.results))
            own.flops += _flops(op) if op.results and op.results[0].element.is_inexact else 0
    entries = _add_callees(work)
    counted = {name: number for name, number in kinds.most_common() if not _STRUCTURE.search(name)}
    written, flops = sum(each.bytes_written for each in entries), sum(each.flops for each in entries)
    seconds = estimated_seconds(survey, figures or Figures())
    size = Size(sum(counted.values()), written, flops, counted, seconds, survey.has_dynamic_shapes)
    survey.close()
    return size


def _add_callees(work: dict[Block | None, _Work]) -> list[_Work]:
    """Add each callee's work to its callers'. Returns that of the functions that nothing calls."""
    try:
        order = list(TopologicalSorter({body: each.callees for body, each in work.items()}).static_order())
    except CycleError:
        order = []
    called = set()
    for caller in filter(None, map(work.get, order)):
        for body in filter(work.__contains__, caller.callees):
            caller.bytes_written += work[body].bytes_written
            caller.flops += work[body].flops
            called.add(body)
    return [each for body, each in work.items() if body not in called]


def _function_body(op: Op) -> Block:
    block = op.block
    while block.owner is not None and block.owner.name != "func.func":
        block = block.owner.block
    return block


@cache
def _writes(name: str) -> bool:
    return not (_STRUCTURE.search(name) or _WRITES_NOTHING.search(name))


def _flops(op: Op) -> int:
    elements = count(op.results[0].shape)
    if isinstance(op, DotGeneral):
        sizes = dict(enumerate(op.lhs.shape))
        return 2 * elements * count([sizes.get(axis) for axis in op.axes.lhs_contracting_dimensions])
    if op.name == "stablehlo.dot":
        return 2 * elements * count(op.operands[0].shape[-1:])
    if isinstance(op, Convolution):
        output = op.axes.kernel_output_feature
        return 2 * elements * count([size for axis, size in enumerate(op.rhs.shape) if axis != output])
    if isinstance(op, ReduceWindow):
        return elements * prod(op.window)
    return elements if isinstance(op, Elementwise) else count(op.operand.shape) if isinstance(op, Reduce) else 0
