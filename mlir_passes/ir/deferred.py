"""Large new constants, whose data MLIR gets only once the rules are done with them.

A context never frees an attribute, so weights that are transposed and then scaled would be held once for each step.
Until then the op has a resource without data, and its view has the array.
"""

from itertools import count
from typing import Any

import numpy as np

from mlir_passes.bindings.dense import row_major, write_dense
from mlir_passes.datatypes.types import Type
from mlir_passes.ir.graph import Graph
from mlir_passes.ir.ops.constant import Constant

_LEAST_BYTES = 1 << 16
_SAMPLE = 256
_NAMES = count()


def is_worth_deferring(data: np.ndarray, type_: Type) -> bool:
    """What may be a splat is left to MLIR, which finds that out."""
    if data.nbytes < _LEAST_BYTES or type_.element.is_complex:
        return False
    sample = data.flat[:: max(data.size // _SAMPLE, 1) | 1]
    return bool((sample != sample[0]).any()) and bool((sample == sample).any())


class DeferredConstants:
    def __init__(self, graph: Graph) -> None:
        self._graph = graph
        self._ops: list[Constant] = []

    def placeholder(self, type_: Type) -> Any:
        return self._graph.host.ir.Attribute.parse(
            f"dense_resource<deferred{next(_NAMES)}> : {type_}", self._graph.root.context
        )

    def hold(self, op: Constant, data: np.ndarray) -> None:
        """Give `op`, which has a placeholder, its data. The caller must not change the array afterwards."""
        is_part = isinstance(data.base, np.ndarray) and data.base.nbytes > data.nbytes
        op.defer((data.copy() if is_part else data).reshape(op.shape))
        self._ops.append(op)

    def write(self) -> bool:
        """Hand MLIR the data of those that are still in use. Returns whether one turned out to equal another."""
        graph, has_twins = self._graph, False
        while self._ops:
            op = self._ops.pop()
            if op.is_alive:
                data = row_major(op.array)
                op.release()
                raw = write_dense(graph.host.ir, data, graph.codecs.raw_elements[op.element], op.type)
                graph.unnumber(op)
                op.operation.attributes["value"] = raw
                op.attrs, op.checked_at = (raw,), -1
                del data
                identity = op.identity()
                assert identity is not None
                has_twins |= identity in op.block.known or graph.find(identity, op.block, op.position) is not None
                if not has_twins:
                    graph.number(op, identity)
        return has_twins
