"""The time of a plan: a `Sum` in which no term has more than two factors."""

from collections.abc import Iterable, Sequence, Set
from dataclasses import dataclass
from math import inf, prod
from typing import Protocol

from mlir_passes.planning.products.formulas import Einsum, Given, Node
from mlir_passes.planning.products.terms import Factor, Pool, Sizes, Sum, Term, axes_for, count, indices_of


class Rates(Protocol):
    """What the planner needs of a back end's figures."""

    @property
    def kernel(self) -> float: ...
    @property
    def reduction_rate(self) -> float: ...
    @property
    def gather_slice(self) -> float: ...
    @property
    def scatter_element(self) -> float: ...
    def moving(self, size_in_bytes: float) -> float: ...
    def dot(self, batch: int, rows: int, columns: int, summed: int, element_bytes: int = 4) -> float: ...


@dataclass(frozen=True)
class Prices:
    """Seconds for each kind of step. `kept` holds the indices of the step's result."""

    rates: Rates
    element_bytes: int

    def of_pass(self, elements: int) -> float:
        """A kernel that reads or writes this many elements."""
        return self.rates.kernel + self.rates.moving(elements * self.element_bytes)

    def of_reduction(self, own: Set[int], kept: Set[int], sizes: Sizes) -> float:
        if own <= kept:
            return 0
        elements = count(own, sizes)
        return max(self.of_pass(elements), self.rates.kernel + elements / self.rates.reduction_rate)

    def of_product(self, left: Set[int], right: Set[int], kept: Set[int], sizes: Sizes) -> float:
        both = left & right
        rows, columns, summed = count(left - both, sizes), count(right - both, sizes), count(both - kept, sizes)
        batch = count(both & kept, sizes)
        if summed == 1:
            return self.of_pass(batch * (rows * columns + rows + columns))
        return self.rates.dot(batch, rows, columns, summed, self.element_bytes)

    def of_map(self, map_: Factor, operand: Set[int], kept: Set[int], sizes: Sizes) -> float:
        """Infinite if the map cannot be applied to that operand."""
        made, read = map(set, sides_of(map_))
        if len(made) + len(read) != len(map_.indices) or made & read:
            return inf
        if read.isdisjoint(kept):
            result = made | (operand - read)
            elements = count(result, sizes)
            if not isinstance(map_.source, Pool):
                seconds = self.of_pass(2 * elements) + count(made, sizes) * self.rates.gather_slice
            elif made.isdisjoint(operand):
                seconds = self.rates.kernel + elements * map_.source.window / self.rates.reduction_rate
            else:
                return inf
            return seconds + self.of_reduction(result, kept, sizes)
        if isinstance(map_.source, Pool) or not map_.source.may_scatter or made & kept or read & operand:
            return inf
        result = read | (operand - made)
        seconds = self.of_pass(count(result, sizes)) + count(made | operand, sizes) * self.rates.scatter_element
        return seconds + self.of_reduction(result, kept, sizes)

    def of_written(self, node: Node, nodes: Sequence[Node]) -> float:
        """Only contractions count, and the structures that they write out. So no plan wins by moving a scale."""
        how, operands = node.how, [nodes[number] for number in node.operands]
        if not isinstance(how, Einsum) or set(how.output).issuperset(sum(how.inputs, ())):
            return 0
        sizes = {label: size for labels, x in zip(how.inputs, operands) for label, size in zip(labels, x.shape)}
        kept, own = set(how.output), [{label for label in labels if sizes[label] > 1} for labels in how.inputs]
        if len(own) == 1:
            return self.of_reduction(own[0], kept, sizes)
        seconds = sum(self.of_pass(prod(x.shape)) for x in operands if x.is_structured)
        if isinstance(last := operands[1].how, Given) and last.map:
            map_ = Factor(last.map, axes_for(how.inputs[1]))
            return seconds + self.of_map(map_, set(how.inputs[0]), kept, sizes)
        return seconds + self.of_product(own[0], own[1], kept, sizes)

    def of_plans(self, plans: Iterable[Sum]) -> float:
        """A step that several terms need counts once."""
        steps: dict[Sum | Term, float] = {}
        waiting = list(plans)
        for plan in waiting:
            steps[plan] = self._of_adding(plan)
            for term in plan.terms:
                if (step := term._replace(scale=1)) not in steps:
                    steps[step] = self._of_step(term)
                    waiting += [factor.source for factor in term.factors if isinstance(factor.source, Sum)]
        return sum(steps.values())

    def _of_adding(self, plan: Sum) -> float:
        size = prod(plan.shape)
        computed = [
            count({index for factor in term.factors for index in factor.indices} & set(term.indices), term.sizes)
            for term in plan.terms
        ]
        return 0 if computed == [size] else self.of_pass(size + sum(computed))

    def _of_step(self, term: Term) -> float:
        kept, own = set(term.indices), [set(factor.indices) for factor in term.factors]
        if len(own) < 2:
            return self.of_reduction(own[0], kept, term.sizes) if own else 0
        for factor, other in zip(term.factors, reversed(own)):
            if factor.is_map:
                return self.of_map(factor, other, kept, term.sizes)
        return self.of_product(own[0], own[1], kept, term.sizes)


def sides_of(map_: Factor) -> tuple[tuple[int, ...], tuple[int, ...]]:
    """The indices that a map makes and those that it reads, when it pools or gathers."""
    cut = len(map_.axes) // 2 if isinstance(map_.source, Pool) else -1
    return indices_of(map_.axes[:cut]), indices_of(map_.axes[cut:])
