"""Convolutions with long or wide kernels as products of Fourier transforms."""

from collections.abc import Sequence
from functools import partial, reduce

from mlir_passes.analysis.structure.guards import is_fallback
from mlir_passes.datatypes.elements import ELEMENTS, FLOAT
from mlir_passes.datatypes.types import tensor_type
from mlir_passes.ir.ops.products import Convolution
from mlir_passes.ir.values import Value
from mlir_passes.numerics import FAST
from mlir_passes.planning.transforms import block_lengths, fast_length
from mlir_passes.rewrite.base import Cheapest, Decline, Outcome
from mlir_passes.rewrite.builder import Builder
from mlir_passes.rewrite.phases import OPTIMIZE
from mlir_passes.rewrite.rule import group, rule
from mlir_passes.rules.common.guarding import FALLBACK, if_finite
from mlir_passes.rules.tune.windows import (
    Passage,
    check_ungrouped_batch,
    in_output_order,
    padded_input,
    sweeps_of,
    unreversed_kernel,
)

group("tune-fourier", OPTIMIZE)

# StableHLO transforms up to three axes. Each input feature of a group is a few ops to compile.
_MOST_AXES, _MOST_FEATURES = 3, 16


@rule("convolution-as-fft", on=FLOAT, numerics=FAST, enabled=False, priority=1)
def convolution_as_fft(op: Convolution, b: Builder) -> Outcome:
    """convolution(x, w) -> irfft(rfft(x) * rfft(w)), with the convolution kept for a result that is not finite"""
    sweeps = sweeps_of(op, b)
    check_ungrouped_batch(op)
    if is_fallback(op):
        return FALLBACK
    if not 0 < len(sweeps) <= _MOST_AXES or op.rhs.shape[op.axes.kernel_input_feature] > _MOST_FEATURES:
        return Decline("it has too many spatial axes or input features")
    if op.element.name not in ("f32", "f64"):
        return Decline("there is no transform of this element type")
    blocks = block_lengths(sweeps[0].span, sweeps[0].reach) if len(sweeps) == 1 else []
    form = partial(_by_transforms, op, sweeps, b)
    return Cheapest(*[partial(form, block) for block in blocks] or [form])


def _by_transforms(op: Convolution, sweeps: list[Passage], b: Builder, block: int | None = None) -> Value:
    """A circular convolution, of which the places that wrap around are dropped."""
    axes, zero, spatial = op.axes, b.scalar(0, op.element), range(2, op.rank)
    x = b.transpose(padded_input(op, sweeps, b), (axes.input_batch, axes.input_feature, *axes.input_spatial))
    w = b.transpose(
        unreversed_kernel(op, b), (axes.kernel_output_feature, axes.kernel_input_feature, *axes.kernel_spatial)
    )
    w = b.pad(
        b.reverse(w, spatial), zero, [0] * op.rank, [0] * op.rank, [0, 0, *(each.dilation - 1 for each in sweeps)]
    )
    lengths = [block] if block else [fast_length(sweep.reach) for sweep in sweeps]
    x = _in_blocks(b, x, block, sweeps[0]) if block else _resized(b, x, lengths)
    spectra = [_transform(b, "RFFT", each, lengths) for each in (x, _resized(b, w, lengths))]
    y = _transform(b, "IRFFT", _product(b, spectra[0], spectra[1], op.feature_groups), lengths)
    kept = y.rank - len(sweeps)

    def valid_part() -> Value:
        part = b.slice(y, [0] * kept + [sweep.span - 1 for sweep in sweeps], y.shape)
        part = b.reshape(part, (*part.shape[:2], part.shape[2] * part.shape[3])) if block else part
        limits = [*part.shape[:2], *(sweep.reach - sweep.span + 1 for sweep in sweeps)]
        part = b.slice(part, [0] * op.rank, limits, [1, 1, *(sweep.stride for sweep in sweeps)])
        return in_output_order(op, part, range(op.rank), b)

    # An infinity or a NaN reaches every result of a transform, so one of each tells.
    return if_finite(b, b.slice(y, [0] * y.rank, [*y.shape[:kept], *[1] * len(sweeps)]), valid_part, op)


def _resized(b: Builder, x: Value, sizes: Sequence[int]) -> Value:
    """With zeros added to the ends of its last axes, or those ends cut off."""
    shape, low = [*x.shape[: -len(sizes)], *sizes], [0] * x.rank
    x = b.slice(x, low, map(min, x.shape, shape))
    return b.pad(x, b.scalar(0, x.element), low, [size - old for size, old in zip(shape, x.shape)])


def _in_blocks(b: Builder, x: Value, block: int, sweep: Passage) -> Value:
    """Each block of the signal repeats the end of the one before, as far as the kernel spans."""
    hop = block - sweep.span + 1
    count = -(-(sweep.reach - sweep.span + 1) // hop)
    rows = b.reshape(_resized(b, x, [(count + 1) * hop]), (*x.shape[:2], count + 1, hop))
    ends = b.slice(rows, (0, 0, 1, 0), (*rows.shape[:3], block - hop))
    return b.concatenate([b.slice_axis(rows, 2, 0, count), ends], 3)


def _product(b: Builder, x: Value, w: Value, groups: int) -> Value:
    """At each frequency, the sum over the input features of each group."""
    (batch, _, *rest), (outputs, features, *frequencies) = x.shape, w.shape
    shape, places = (batch, groups, outputs // groups, *rest), range(3, x.rank + 1)

    def term(feature: int) -> Value:
        signal = b.slice(x, [0, feature] + [0] * len(rest), x.shape, [1, features] + [1] * len(rest))
        weights = b.reshape(b.slice_axis(w, 1, feature, feature + 1), (*shape[1:3], *frequencies))
        weights = b.broadcast(weights, shape, (1, 2, *places[-len(frequencies) :]))
        return b.multiply(b.broadcast(signal, shape, (0, 1, *places)), weights)

    return b.reshape(reduce(b.add, map(term, range(features))), (batch, outputs, *rest))


def _transform(b: Builder, kind: str, x: Value, lengths: Sequence[int]) -> Value:
    if kind == "RFFT":
        type_ = tensor_type((*x.shape[:-1], lengths[-1] // 2 + 1), ELEMENTS[f"complex<{x.element.name}>"])
    else:
        type_ = tensor_type((*x.shape[:-1], lengths[-1]), x.element.part)
    settings = {"fft_type": f"#stablehlo<fft_type {kind}>", "fft_length": f"array<i64: {', '.join(map(str, lengths))}>"}
    return b.foreign("stablehlo.fft", [x], type_, settings)
