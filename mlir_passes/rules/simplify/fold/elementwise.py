"""Folding elementwise ops."""

import numpy as np

from mlir_passes.datatypes.elements import COMPLEX, FLOAT
from mlir_passes.evaluate.arithmetic import Approximate, Exact, evaluate, is_exact
from mlir_passes.ir.ops.elementwise import Elementwise
from mlir_passes.numerics import ROUNDING
from mlir_passes.rewrite.base import Outcome, Trait
from mlir_passes.rewrite.builder import Builder
from mlir_passes.rewrite.rule import group, rule
from mlir_passes.rules.common.constants import (
    PRIORITY,
    TOO_LARGE,
    Known,
    fits,
    folded,
    is_known,
    one_element,
    stored_elements,
    stored_shape,
)

group("fold", traits=Trait.TIDIES)


@rule("fold-elementwise", all_operands=Known, priority=PRIORITY)
def fold_elementwise(op: Exact, b: Builder) -> Outcome:
    """elementwise(constants) -> constant, when every back end gives the same bits"""
    return _fold(op, b) if is_known(op, b) and is_exact(op) else None


@rule("fold-approximate", on=FLOAT | COMPLEX, numerics=ROUNDING, all_operands=Known, priority=PRIORITY)
def fold_approximate(op: Approximate, b: Builder) -> Outcome:
    """f(constants) -> constant, for transcendental functions and complex products, in double precision"""
    return _fold(op, b) if is_known(op, b) and not is_exact(op) else None


def _fold(op: Elementwise, b: Builder) -> Outcome:
    operands = op.operands
    if None not in [x.splat for x in operands]:
        return b.dense(_of_splats(op, b), op.type)
    if not fits(op, np.broadcast_shapes(*map(stored_shape, operands)), b):
        return TOO_LARGE
    return folded(op, evaluate(op, [np.atleast_1d(stored_elements(x)) for x in operands]), b)


class _Results(dict[tuple, np.ndarray]):
    """Each layer of a model works on the same scalars."""


def _of_splats(op: Elementwise, b: Builder) -> np.ndarray:
    elements = [one_element(x) for x in op.operands]
    key = (type(op), op.attrs, op.element, *[(x.dtype, x.tobytes()) for x in elements])
    results = b.graph.analysis(_Results)
    if key not in results:
        results[key] = evaluate(op, elements)
    return results[key]
