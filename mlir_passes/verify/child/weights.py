"""Putting the weights back into a program whose text only names them."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from mlir_passes.verify.emitting import add_argument, call_target, constant, ir, ops_in, replace, sees_main
from mlir_passes.verify.protocol import WEIGHT_CALL


def bind_as_arguments(module: Any) -> list[int]:
    """Make `main` take the weights that it can, so that no compiler copies them. Gives their indices, in order."""
    indices = []
    for op in filter(sees_main, _weight_calls(module)):
        indices.append(op.attributes["index"].value)
        replace(op, [add_argument(module, op.result.type)])
    return indices


def bind_as_constants(module: Any, weights: Sequence[np.ndarray]) -> None:
    for op in _weight_calls(module):
        with ir.InsertionPoint(op):
            replace(op, [constant(weights[op.attributes["index"].value], op.result.type.element_type)])


def _weight_calls(module: Any) -> list[Any]:
    return [op for op in ops_in(module) if call_target(op) == WEIGHT_CALL]
