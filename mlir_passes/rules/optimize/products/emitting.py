"""Building a plan. A step is told in which order its user would like its indices, and obliges if that is free."""

from collections.abc import Sequence
from functools import reduce
from typing import Any

from mlir_passes.analysis.sizes.stand_ins import shape_of, size_of
from mlir_passes.analysis.sum_lengths import run_length
from mlir_passes.datatypes.attributes import DotAxes
from mlir_passes.datatypes.elements import I32, Element
from mlir_passes.datatypes.types import tensor_type
from mlir_passes.ir.ops.elementwise import Add
from mlir_passes.ir.ops.products import Product
from mlir_passes.ir.values import Unsupported, Value
from mlir_passes.planning.products.pricing import sides_of
from mlir_passes.planning.products.terms import Factor, Indices, Pool, Sum, Term, count
from mlir_passes.rewrite.builder import Builder
from mlir_passes.rules.common.labelled import Labelled, arranged, diagonal, grouped
from mlir_passes.rules.common.sums import dot_in_blocks
from mlir_passes.rules.optimize.products.distances import without_diagonal
from mlir_passes.rules.optimize.products.maps import gathered, pooled, scattered
from mlir_passes.rules.optimize.products.parts import Part, Reciprocal


class Emitter:
    def __init__(self, parts: Sequence[Part], element: Element, precision: str, b: Builder) -> None:
        self.parts, self.element, self.b = parts, element, b
        self.precision = None if precision == "DEFAULT" else (precision, precision)
        opened = [part.value for part in parts if part.operands and isinstance(part.value, Product)]
        self._longest = max(map(run_length, opened), default=0)
        self._steps: dict[Term, Labelled] = {}

    def result(self, plan: Sum) -> Value:
        if not plan.terms:
            return self.b.splat(0, tensor_type(plan.shape, self.element))
        return self._added([(term, self._placed(term, plan.shape)) for term in plan.terms])

    def _wide(self, x: Value) -> Value:
        """Narrow floats are moved as they are, and widened where they are computed with."""
        return self.b.convert(x, self.element)

    def _added(self, summands: list[tuple[Term, Value]]) -> Value:
        """The smallest come first, so that repeats are added before they are made."""
        summands.sort(key=lambda pair: (pair[0].scale == -1, _computed_size(pair[0])))
        if len(summands) > 1:
            summands = [(term, self._wide(x)) for term, x in summands]
        (first, total), b = summands[0], self.b
        total = b.negate(total) if first.scale == -1 else total
        for term, x in summands[1:]:
            total = b.subtract(total, x) if term.scale == -1 else b.add(total, x)
        return total

    def _placed(self, term: Term, shape: Sequence[int]) -> Value:
        """The term in the shape of the result, but for a scale of -1."""
        b, held = self.b, self._scaled(term, term.indices)
        groups, sizes, twins = _told_apart(term)
        held = held._replace(sizes=sizes)
        if twins:
            order = sum(groups, ())
            x = arranged(held, [(index,) for index in order], b)
            counters = {index: b.iota(tensor_type(shape_of(x), I32), axis) for axis, index in enumerate(order)}
            mask = reduce(b.and_, [b.compare("EQ", counters[one], counters[other]) for one, other in twins])
            held = Labelled(b.select(mask, x, b.splat(0, tensor_type(shape_of(x), x.element))), order, sizes)
        x, low = arranged(held, groups, b), [axis.start for axis in term.axes]
        return b.pad(
            x, b.scalar(0, x.element), low, [full - own - start for full, own, start in zip(shape, shape_of(x), low)]
        )

    def _scaled(self, term: Term, wanted: Indices) -> Labelled:
        step = term._replace(scale=1)
        if step not in self._steps:
            self._steps[step] = self._step(step, wanted)
        held = self._steps[step]
        if term.scale in (1, -1):
            return held
        scale = self.b.splat(self._number(term.scale), tensor_type(shape_of(held.value), self.element))
        return held._replace(value=self.b.multiply(self._wide(held.value), scale))

    def _number(self, scale: Any) -> Any:
        element = self.element
        if element.is_int:
            return (int(scale.real) - element.lowest) % (1 << element.bits) + element.lowest
        if not element.part.is_normal(abs(scale)):
            raise Unsupported("the product of the constant factors is out of range")
        return complex(scale) if element.is_complex else float(scale.real)

    def _step(self, term: Term, wanted: Indices) -> Labelled:
        kept, sizes = set(term.indices), dict(enumerate(term.sizes))
        if not term.factors:
            return Labelled(self.b.scalar(1, self.element), (), sizes)
        first, *others = sorted(term.factors, key=lambda factor: factor.is_map)
        if not others:
            held = self._operand(first, wanted, sizes)
        elif others[0].is_map:
            held = self._mapped(others[0], first, kept, sizes)
        else:
            held = self._product(first, others[0], wanted, kept, sizes)
        return self._summed(held, kept)

    def _operand(self, factor: Factor, wanted: Indices, sizes: dict[int, int]) -> Labelled:
        b = self.b
        if isinstance(factor.source, Sum):
            return self._nested(factor, wanted, sizes)
        x = self._given(self.parts[factor.source])
        starts = [axis.start for axis in factor.axes]
        x = b.slice(x, starts, [start + count(own, sizes) for own, start in factor.axes])
        groups, more_sizes, twins = _told_apart(Term(1, (), factor.axes, tuple(sizes.values())))
        held = Labelled(x, sum(groups, ()), more_sizes)
        for one, other in twins:
            held = diagonal(held, one, other, b)
        return held._replace(sizes=sizes)

    def _wide_operand(self, factor: Factor, wanted: Indices, sizes: dict[int, int]) -> Labelled:
        held = self._operand(factor, wanted, sizes)
        return held._replace(value=self._wide(held.value))

    def _given(self, part: Part) -> Value:
        if part.value:
            return part.value
        ones = self.b.splat(1, tensor_type(part.shape, self.element))
        if isinstance(part.origin, Reciprocal):
            return self.b.divide(ones, self._wide(part.origin.of))
        return without_diagonal(ones, [0, 1], self.b)

    def _nested(self, factor: Factor, wanted: Indices, sizes: dict[int, int]) -> Labelled:
        """Each axis of a sum within a plan has one index."""
        outer, helds = factor.indices, []
        for term in factor.source.terms:
            inner = dict(zip(outer, term.indices))
            held = self._scaled(term, tuple([inner[index] for index in wanted if index in inner]))
            helds.append(
                Labelled(held.value, tuple([outer[term.indices.index(index)] for index in held.labels]), sizes)
            )
        largest = max(helds, key=lambda held: size_of(held.value))
        order = tuple([index for index in outer if index not in largest.labels]) + largest.labels
        groups = grouped(order, *[held.labels for held in helds])
        values = [arranged(held, groups, self.b) for held in helds]
        return Labelled(self._added(list(zip(factor.source.terms, values))), order, sizes)

    def _summed(self, held: Labelled, kept: set[int]) -> Labelled:
        if kept.issuperset(held.labels):
            return held
        groups, b = grouped(held.labels, kept), self.b
        dims = [axis for axis, group in enumerate(groups) if group[0] not in kept]
        x = b.reduce(self._wide(arranged(held, groups, b)), b.scalar(0, self.element), dims, Add)
        return Labelled(x, held.among(kept), held.sizes)

    def _mapped(self, map_: Factor, factor: Factor, kept: set[int], sizes: dict[int, int]) -> Labelled:
        origin, (made, read) = self.parts[map_.source.node].origin, sides_of(map_)
        if isinstance(map_.source, Pool):
            groups = [axis.indices for axis in map_.axes]
            half = len(groups) // 2
            return pooled(origin, groups[:half], groups[half:], self._wide_operand(factor, (), sizes), self.b)
        if kept.isdisjoint(read):
            return gathered(origin, made, read, self._operand(factor, made + read, sizes), self.b)
        return scattered(origin, made, read, self._wide_operand(factor, made, sizes), self.b)

    def _product(self, one: Factor, other: Factor, wanted: Indices, kept: set[int], sizes: dict[int, int]) -> Labelled:
        both = set(one.indices) & set(other.indices)
        free = [index for index in wanted if index not in both and index in one.indices + other.indices]
        if free and free[0] in other.indices:
            one, other = other, one
        order = tuple(dict.fromkeys(wanted + one.indices + other.indices))
        batch = tuple([index for index in order if index in both and index in kept])
        rest, summed = tuple([index for index in order if index not in both]), tuple(sorted(both - kept))
        lhs, rhs = self._operand(one, batch + rest + summed, sizes), self._operand(other, batch + summed + rest, sizes)
        larger = max(lhs, rhs, key=lambda held: size_of(held.value))
        if not summed:
            return self._multiplied(lhs, rhs, larger.labels if both.issuperset(rest) else order)
        batch, summed = larger.among(batch), larger.among(summed)
        rows, columns = lhs.without(both), rhs.without(both)
        # A dot of vectors is slow if it has to copy them into another order.
        if not rows and not columns and not (batch and lhs.labels == rhs.labels == batch + summed):
            return self._multiplied(lhs, rhs, larger.labels)
        (x, x_axis), (y, y_axis) = self._matrices(lhs, batch, summed), self._matrices(rhs, batch, summed)
        if x.element is not y.element:
            x, y = self._wide(x), self._wide(y)
        leading = (0,) if batch else ()
        axes = DotAxes(leading, leading, (x_axis,), (y_axis,))
        dot = dot_in_blocks(self.b, x, y, axes, self.element, self.precision, self._longest)
        return Labelled(dot, batch + rows + columns, sizes)

    def _matrices(self, held: Labelled, batch: Indices, summed: Indices) -> tuple[Value, int]:
        """The operand as a stack of matrices, transposed or not as it lies, and the axis that is summed."""
        free = held.without(batch + summed)
        groups = [
            group
            for group in ([batch, summed, free] if held.without(batch)[-1] in free else [batch, free, summed])
            if group
        ]
        return arranged(held, groups, self.b), groups.index(summed)

    def _multiplied(self, lhs: Labelled, rhs: Labelled, wanted: Indices) -> Labelled:
        larger = max(lhs, rhs, key=lambda held: size_of(held.value))
        present = lhs.labels + rhs.labels
        order = (
            larger.labels
            if set(present) == set(larger.labels)
            else tuple(dict.fromkeys([i for i in wanted + present if i in present]))
        )
        groups = grouped(order, lhs.labels, rhs.labels)
        return Labelled(
            self.b.multiply(*[self._wide(arranged(x, groups, self.b)) for x in (lhs, rhs)]), order, lhs.sizes
        )


def _told_apart(term: Term) -> tuple[list[Indices], dict[int, int], list[tuple[int, int]]]:
    """The indices on each axis with a new one for each that comes again, all sizes, and the pairs of old and new."""
    sizes, seen, twins, groups = dict(enumerate(term.sizes)), set[int](), [], []
    for axis in term.axes:
        group = []
        for index in axis.indices:
            group.append(len(sizes) if index in seen else index)
            if index in seen:
                twins.append((index, len(sizes)))
                sizes[len(sizes)] = sizes[index]
            seen.add(index)
        groups.append(tuple(group))
    return groups, sizes, twins


def _computed_size(term: Term) -> int:
    return count({index for factor in term.factors for index in factor.indices} & set(term.indices), term.sizes)
