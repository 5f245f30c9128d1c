"""Dots on dynamic shapes, for a back end that takes them, or is fast on them, only as plain matrices."""

from mlir_passes.analysis.sizes.stand_ins import shape_of
from mlir_passes.backends.forms.products import dot_dynamic_axes, takes_vector
from mlir_passes.datatypes.attributes import DotAxes
from mlir_passes.ir.ops.elementwise import Add
from mlir_passes.ir.ops.products import DotGeneral
from mlir_passes.ir.values import Opaque, Value
from mlir_passes.rewrite.base import Decline, Outcome
from mlir_passes.rewrite.builder import Builder
from mlir_passes.rewrite.phases import LEGALIZE, TUNE
from mlir_passes.rewrite.rule import group, rule
from mlir_passes.rules.common.extents import Extents
from mlir_passes.rules.common.hidden_views import seen_as
from mlir_passes.rules.common.lacking import lacks_form
from mlir_passes.rules.common.sums import summed_in
from mlir_passes.rules.legalize.dynamic_shapes import require_tensor_dialect

group("legal-dynamic-shapes", LEGALIZE)


@rule("dynamic-dot-of-matrices", named=DotGeneral.name, dynamic=True)
def dynamic_dot_of_matrices(given: DotGeneral | Opaque, b: Builder) -> Outcome:
    """dot(x, y) -> expand_shape(dot(collapse_shape(x), collapse_shape(y))), which keeps and sums one axis of each"""
    op = seen_as(DotGeneral, given)
    if not lacks_form(b, op, dot_dynamic_axes):
        return None
    return _of_vector(op, b) if takes_vector(op) else _of_matrices(op, b)


@rule("flatten-dynamic-dot", dynamic=True, enabled=False, phase=TUNE)
def flatten_dynamic_dot(op: DotGeneral, b: Builder) -> Outcome:
    """dot(x, w) -> expand_shape(dot(collapse_shape(x), w)), when x has several free axes and one is dynamic"""
    if op.is_static or len(op.lhs_free) < 2 or all(op.lhs.shape[axis] is not None for axis in op.lhs_free):
        return None
    return Decline("it has a batch") if op.axes.lhs_batching_dimensions else _of_matrices(op, b)


def _of_vector(op: DotGeneral, b: Builder) -> Value:
    """As a sum of elementwise products."""
    labels, element = op.factors(shape_of).operands, summed_in(op.element)
    sizes = {label: size for x, own in zip(op.operands, labels) for label, size in zip(own, shape_of(x))}
    shape = [sizes[label] for label in sorted(sizes)]
    terms = b.multiply(*[b.broadcast(b.convert(x, element), shape, own) for x, own in zip(op.operands, labels)])
    total = b.reduce(terms, b.scalar(0, element), range(op.rank, len(shape)), Add)
    return Extents(b).cast(b.convert(total, op.element), op.type)


def _of_matrices(op: DotGeneral, b: Builder) -> Value:
    require_tensor_dialect(b)
    e, matrices, summed_axes, parts = Extents(b), [], [], []
    for x, free, summed in zip(op.operands, (op.lhs_free, op.rhs_free), op.axes[2:]):
        # The minor axis stays minor, so that most operands need no transpose.
        groups = [each for each in ((free, summed) if x.rank - 1 in summed else (summed, free)) if each]
        matrices.append(e.join(b.transpose(x, [axis for each in groups for axis in each]), [*map(len, groups)]))
        summed_axes.append((groups.index(summed),) if summed else ())
        parts += [[e.at(x, axis) for axis in free]] if free else []
    product = b.dot_general(matrices[0], matrices[1], DotAxes((), (), *summed_axes), op.element, op.precision)
    return e.cast(e.split(product, parts), op.type)
