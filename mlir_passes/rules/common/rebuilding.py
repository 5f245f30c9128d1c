"""Ops like an old one, with any number of results, on operands of other shapes."""

from collections.abc import Sequence
from typing import Any

from mlir_passes.datatypes.types import tensor_type
from mlir_passes.ir.values import Op, Opaque, Value
from mlir_passes.rewrite.builder import Builder

# These have no view. Each works on its last few axes, and treats those before them as a batch.
_FFT, _ON_MATRICES = "stablehlo.fft", ("stablehlo.cholesky", "stablehlo.triangular_solve")
_OWN_ATTRIBUTES = {"fft_type", "fft_length", "lower", "left_side", "unit_diagonal", "transpose_a"}


def rebuilt(b: Builder, op: Op, operands: Sequence[Value], shape: Sequence[int], **fields: Any) -> Sequence[Value]:
    """Every result gets `shape`, and the named fields change."""
    types = [tensor_type(shape, result.element) for result in op.results]
    if isinstance(op, Opaque):
        return b.foreign(op.name, operands, types, op.attributes).results
    attrs = [fields.get(name, value) for name, value in zip(op.field_names, op.attrs)]
    regions = [b.body_of(block) for block in op.regions]
    return b.op(type(op), operands, types[0] if len(types) == 1 else types, *attrs, regions=regions).results


def own_axes(op: Opaque) -> int | None:
    """How many trailing axes a transform or a factorization works on. None for any other op."""
    if op.name != _FFT and op.name not in _ON_MATRICES:
        return None
    if not _OWN_ATTRIBUTES.issuperset(op.attributes) or not all(x.type.is_regular for x in (op, *op.operands)):
        return None
    return op.attributes["fft_length"].count(",") + 1 if op.name == _FFT else 2
