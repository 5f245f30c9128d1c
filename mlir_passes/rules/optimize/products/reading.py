"""Reading the linear ops beneath a contraction. What is not linear, or not worth a look, is taken as given."""

from cmath import isfinite
from collections.abc import Callable, Sequence
from math import gcd, prod
from typing import Any

from mlir_passes.analysis.factors import factors_of
from mlir_passes.analysis.sizes.stand_ins import LEAST_STAND_IN, shape_of, size_of
from mlir_passes.datatypes.attributes import Ints
from mlir_passes.ir.combiners import is_narrow
from mlir_passes.ir.ops.combining import Reduce, ReduceWindow, Scatter
from mlir_passes.ir.ops.constant import Constant
from mlir_passes.ir.ops.dynamic import DynamicBroadcastInDim, DynamicReshape
from mlir_passes.ir.ops.elementwise import Add, Convert, Divide, Multiply, Negate, Select, Subtract
from mlir_passes.ir.ops.movement import BroadcastInDim, Concatenate, Gather, Pad, Reshape, Slice, Transpose
from mlir_passes.ir.ops.products import Convolution, DotGeneral
from mlir_passes.ir.values import Op, Value
from mlir_passes.planning.products.formulas import MOST_TERMS, Added, Einsum, Given, Regrouped, Squaring
from mlir_passes.rules.common.along import Broadcast
from mlir_passes.rules.common.sums import summed_in
from mlir_passes.rules.optimize.products import structures
from mlir_passes.rules.optimize.products.distances import OffDiagonal, is_plain_distance, pair_axes
from mlir_passes.rules.optimize.products.masks import mask_part
from mlir_passes.rules.optimize.products.parts import Part, Reciprocal, Rows, derived, einsum, given, made_up
from mlir_passes.rules.optimize.products.uses import contractions_of, may_need_sign
from mlir_passes.shapes.permutation import permute

_MOST_OPS, _MOST_ROOTS = 64, 6
# These do work, so reading one that stays anyway can pay only if its operands are smaller than it is.
_WORKING = (DotGeneral, Convolution, Reduce, ReduceWindow, Scatter, Add, Subtract, Multiply, Divide, Negate)
# Reading these forms other products than were written.
_REGROUPING = (Add, Subtract, Divide, Negate, Pad, Convert, Constant, ReduceWindow, Scatter)
_ON_ANY_SIZES = (
    DotGeneral,
    Reduce,
    Transpose,
    DynamicBroadcastInDim,
    DynamicReshape,
    Add,
    Subtract,
    Multiply,
    Negate,
    Convert,
)


class Reader:
    """Without `may_regroup` it reads one product, and only what moves its operands or sums its result."""

    def __init__(self, root: Op, may_regroup: bool) -> None:
        self.root, self.may_regroup = root, may_regroup
        # The contractions that share costly values with the root, and so are planned with it.
        self.roots = [root]
        self.precisions: set[str] = set()
        # The products of the sizes that values are repeated along, and of those that are summed.
        self._repeated = self._summed = 1
        self._parts: dict[Value, Part] = {}
        self._budget, self._may_multiply, self._stays = _MOST_OPS, True, False

    @property
    def counts_a_dynamic_axis(self) -> bool:
        """Whether a plan could multiply by the size of one, in place of summing repeats."""
        return self.root.block.graph.has_dynamic_shapes and gcd(self._repeated, self._summed) >= LEAST_STAND_IN

    def read(self, x: Value) -> Part:
        if x not in self._parts:
            stayed = self._stays
            part = self._opened(x) if type(x) in _READERS and self._should_open(x) else None
            self._stays = stayed
            if part:
                part.value = x
                part.is_choice |= part.is_rich and (x.use_count > 1 and isinstance(x, _WORKING))
            self._parts[x] = part or given(x)
        return self._parts[x]

    def _should_open(self, op: Any) -> bool:
        if self._budget <= 0 or op.size == 0 or summed_in(op.element) is not summed_in(self.root.element):
            return False
        if not op.is_static and not (isinstance(op, _ON_ANY_SIZES) and factors_of(op)):
            return False
        if not self.may_regroup and isinstance(op, _REGROUPING):
            return False
        if op in self.roots:
            self._stays = False
        elif op.block is not self.root.block:
            self._stays = True
        elif op.use_count > 1 and not self._stays and not op.has_one_user and not isinstance(op, Constant):
            others = contractions_of(op) if self.may_regroup else None
            if others is not None and len({*others, *self.roots}) <= _MOST_ROOTS:
                self.roots += [other for other in others if other not in self.roots]
            else:
                self._stays = True
        return not (self._stays and isinstance(op, _WORKING)) or 2 * sum(map(_stored, op.operands)) <= size_of(op)

    def _opened(self, op: Any) -> Part | None:
        self._budget -= 1
        if isinstance(op, Broadcast):
            self._repeated *= size_of(op) // max(size_of(op.operand), 1)
        elif isinstance(op, DotGeneral | Reduce):
            self._summed *= prod(
                size for size, label in zip(shape_of(op.operands[0]), _labels(op)[0]) if label >= op.rank
            )
        return _READERS[type(op)](self, op) if all(size_of(x) for x in op.operands) else None

    def _constant(self, op: Constant) -> Part | None:
        if op.splat is None:
            return mask_part(op)
        return derived(Einsum((), tuple(range(op.rank)), op.splat), (), shape_of(op)) if isfinite(op.splat) else None

    def _movement(self, op: Transpose | Broadcast) -> Part:
        # Such as the mean in a normalization.
        is_small = size_of(op.operand) < size_of(op) and isinstance(op.operand, _WORKING) and op.operand.use_count > 1
        operand = self._parts.setdefault(op.operand, given(op.operand)) if is_small else self.read(op.operand)
        return einsum([operand], _labels(op), shape_of(op))

    def _reshape(self, op: Reshape | DynamicReshape) -> Part | None:
        operand = self.read(op.operand)
        return derived(Regrouped(), [operand], shape_of(op)) if operand.is_rich or operand.is_swollen else None

    def _slice(self, op: Slice) -> Part | None:
        if any(stride != 1 for stride in op.strides) or not (operand := self.read(op.operand)).is_rich:
            return None
        return _choice(derived(Added((1,), (tuple([-start for start in op.starts]),)), [operand], shape_of(op)))

    def _pad(self, op: Pad) -> Part | None:
        if op.fill.splat != 0 or any(op.interior):
            return None
        part = derived(Added((1,), (op.low,)), [self.read(op.operand)], shape_of(op))
        part.is_structured |= 3 * size_of(op.operand) <= 2 * size_of(op)
        return _choice(part) if part.is_rich else None

    def _concatenate(self, op: Concatenate) -> Part | None:
        if len(op.operands) > MOST_TERMS:
            return None
        operands = [self.read(x) for x in op.operands]
        if not any(operand.is_rich or operand.is_swollen for operand in operands):
            return None
        offsets = [tuple([start * (axis == op.dimension) for axis in range(op.rank)]) for start in op.offsets[:-1]]
        part = derived(Added((1,) * len(operands), tuple(offsets)), operands, shape_of(op))
        part.held = sum(operand.held for operand in operands)
        return _structured(_choice(part))

    def _add(self, op: Add | Subtract) -> Part | None:
        how = Added((1, 1 if isinstance(op, Add) else -1), ((0,) * op.rank,) * 2)
        part = derived(how, [self.read(x) for x in op.operands], shape_of(op))
        if part.has_mask or not op.element.is_inexact:
            return _choice(part) if part.is_rich or part.is_swollen or op is self.root else None
        if not (part.is_swollen and all(isinstance(x, BroadcastInDim) for x in op.operands)):
            part.how = how._replace(squaring=Squaring.BARRED)
            return _choice(part) if part.is_rich or op is self.root else None
        is_plain, axes = is_plain_distance(self.root, op), pair_axes(op)
        is_safe = is_plain or not may_need_sign(self.root)
        part.how = how._replace(squaring=Squaring.LOSSY if is_safe else Squaring.BARRED)
        if len(axes) > 2:
            return None
        if axes and not (is_plain and op.has_one_user):
            size = shape_of(op)[axes[0]]
            part = einsum(
                [part, made_up(OffDiagonal(size), (size, size))], [tuple(range(op.rank)), tuple(axes)], shape_of(op)
            )
        return _structured(_choice(part))

    def _negate(self, op: Negate) -> Part:
        return derived(Added((-1,), ((0,) * op.rank,)), [self.read(op.operand)], shape_of(op))

    def _multiply(self, op: Multiply) -> Part | None:
        if not self._takes_product():
            return None
        operands = [self.read(x) for x in op.operands]
        return None if all(isinstance(operand.how, Given) for operand in operands) else _scaled(operands, op)

    def _divide(self, op: Divide) -> Part | None:
        divisor = op.rhs
        if (
            not op.element.is_inexact
            or not isinstance(divisor, BroadcastInDim)
            or size_of(divisor.operand) == size_of(op)
        ):
            return None
        reciprocal = made_up(Reciprocal(divisor.operand), shape_of(divisor.operand))
        return _scaled([self.read(op.lhs), einsum([reciprocal], _labels(divisor), shape_of(op))], op)

    def _convert(self, op: Convert) -> Part | None:
        if op.operand.element.is_bool:
            mask = mask_part(op.operand) if op.is_static else None
            return mask and _choice(mask)
        if summed_in(op.operand.element) is not summed_in(op.element):
            return None
        # To round what was given is the program's wish. To round a product only keeps it small.
        operand = self.read(op.operand)
        is_read = operand.contracts or (not is_narrow(op.element) and (operand.is_rich or operand.is_swollen))
        return derived(Regrouped(), [operand], shape_of(op)) if is_read else None

    def _select(self, op: Select) -> Part | None:
        # Beneath a product, the zeros of a mask would have turned an infinity into NaN.
        if op.on_false.splat != 0 or not op.pred.rank or not self._may_multiply or not (mask := mask_part(op.pred)):
            return None
        return _choice(_scaled([mask, self.read(op.on_true)], op))

    def _product(self, op: DotGeneral | Convolution) -> Part | None:
        if not summed_in(op.lhs.element) is summed_in(op.rhs.element) is summed_in(op.element):
            return None
        if (isinstance(op, Convolution) and not structures.is_pointwise(op)) or not self._takes_product():
            return None
        self.precisions.update(op.precision or ["DEFAULT"])
        return _summed([self.read(op.lhs), self.read(op.rhs)], _labels(op), op)

    def _reduce(self, op: Reduce) -> Part | None:
        if not structures.is_sum(op) or not self._may_multiply:
            return None
        return _summed([self.read(op.operand)], _labels(op)[:1], op)

    def _pool(self, op: ReduceWindow) -> Part | None:
        if not structures.is_sum(op) or prod(op.window) == 1:
            return None
        pooled = op.pooled_axes
        matrix = made_up(op, [shape_of(x)[axis] for x in (op, op.operand) for axis in pooled])
        read = tuple([axis + op.rank * (axis in pooled) for axis in range(op.rank)])
        return _choice(_summed([self.read(op.operand), matrix], [read, (*pooled, *permute(read, pooled))], op))

    def _scatter(self, op: Scatter) -> Part | None:
        if (axis := structures.segment_axis(op)) is None:
            return None
        updates = _labels(op)[2]
        indices = tuple([label for label in updates if label >= op.rank])
        shape = [op.updates.shape[updates.index(label)] for label in indices]
        rows = made_up(Rows(op.indices, Scatter), [*shape, shape_of(op)[axis]])
        return _choice(_summed([self.read(op.updates), rows], [updates, (*indices, axis)], op))

    def _gather(self, op: Gather) -> Part | None:
        source = op.operand
        if starts := structures.diagonal_starts(op):
            length, place = op.indices.shape[0], _labels(op)[1][0]
            shape = [length if axis in starts else size for axis, size in enumerate(shape_of(source))]
            offsets = tuple([-starts.get(axis, 0) for axis in range(source.rank)])
            square = derived(Added((1,), (offsets,)), [self.read(source)], shape)
            return _summed([square], [_looked_up(op, place)], op)
        if (axis := structures.row_axis(op)) is None or size_of(op) <= size_of(source):
            return None
        table, indices = _looked_up(op, op.rank), tuple([label for label in _labels(op)[1] if label < op.rank])
        rows = made_up(Rows(op.indices, Gather), [*[shape_of(op)[label] for label in indices], shape_of(source)[axis]])
        return _choice(_summed([self.read(source), rows], [table, (*indices, op.rank)], op))

    def _takes_product(self) -> bool:
        may, self._may_multiply = self._may_multiply, self.may_regroup
        return may


def _labels(op: Op) -> tuple[Ints, ...]:
    factors = op.factors(shape_of)
    assert factors
    return factors.operands


def _looked_up(op: Gather, indexed: int) -> Ints:
    """The labels of the operand, with `indexed` on each indexed axis."""
    return tuple([label if label < op.rank else indexed for label in _labels(op)[0]])


def _stored(x: Value) -> int:
    """The elements that `x` is made from, at a glance."""
    return size_of(x.operand) if isinstance(x, Broadcast) else size_of(x) if x.splat is None else 1


def _scaled(operands: Sequence[Part], op: Op) -> Part:
    part = einsum(operands, [tuple(range(op.rank))] * 2, shape_of(op))
    # A dense tensor times an outer product, as in a normalization, is just dense.
    part.is_structured = part.is_swollen or part.has_mask or any(x.is_structured and not x.is_swollen for x in operands)
    return part


def _summed(operands: Sequence[Part], inputs: Sequence[Ints], op: Op) -> Part:
    part = einsum(operands, inputs, shape_of(op))
    part.held, part.contracts, part.is_structured, part.has_mask = size_of(op), True, False, False
    return part


def _structured(part: Part) -> Part:
    part.is_structured = True
    return part


def _choice(part: Part) -> Part:
    part.is_choice = True
    return part


_READERS: dict[type, Callable[[Reader, Any], Part | None]] = {
    Constant: Reader._constant,
    Transpose: Reader._movement,
    BroadcastInDim: Reader._movement,
    DynamicBroadcastInDim: Reader._movement,
    Reshape: Reader._reshape,
    DynamicReshape: Reader._reshape,
    Slice: Reader._slice,
    Pad: Reader._pad,
    Concatenate: Reader._concatenate,
    Add: Reader._add,
    Subtract: Reader._add,
    Negate: Reader._negate,
    Multiply: Reader._multiply,
    Divide: Reader._divide,
    Convert: Reader._convert,
    Select: Reader._select,
    DotGeneral: Reader._product,
    Convolution: Reader._product,
    Reduce: Reader._reduce,
    ReduceWindow: Reader._pool,
    Scatter: Reader._scatter,
    Gather: Reader._gather,
}
