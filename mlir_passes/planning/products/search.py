"""Which parts of a formula to multiply out, and which to keep as they were written."""

from collections.abc import Iterator
from functools import lru_cache
from math import inf
from typing import NamedTuple

from mlir_passes.planning.products.factoring import factored
from mlir_passes.planning.products.formulas import Added, Expander, MustClose, Node, collected
from mlir_passes.planning.products.pricing import Prices
from mlir_passes.planning.products.terms import Inexpressible, Sum, Term

_MOST_TRIALS = 24
# A plan must take less than this share of the time that it saves; less still if it gives up digits.
_MARGIN, _MARGIN_FOR_SQUARES = 0.75, 0.4


class Formula(NamedTuple):
    nodes: tuple[Node, ...]
    roots: tuple[int, ...]
    # The nodes that are worth trying both open and closed. The others are open.
    choices: tuple[int, ...]
    # The nodes that something outside the formula reads, so that they stay whatever the plan.
    pinned: frozenset[int]
    # Whether the plan may form other products than were written, and not only add them in another order.
    may_regroup: bool


class Plan(NamedTuple):
    sums: tuple[Sum, ...]
    saving: float
    is_worthwhile: bool
    # Whether it multiplies out the square of a sum.
    squares: bool
    # Whether it subtracts after a contraction what was subtracted before it.
    cancels: bool


@lru_cache(maxsize=512)
def best_plan(formula: Formula, prices: Prices) -> Plan | None:
    """A plan for each root, if together they are clearly cheaper. The layers of a model repeat their formulas.

    The search climbs from the formula with every choice open, and from the one with every choice closed.
    """
    search = _Search(formula, prices)
    if search.is_hopeless():
        return None
    for start in frozenset[int](), frozenset(formula.choices):
        search.climb(start)
    plans = [plan for plan in search.tried.values() if plan and plan.is_worthwhile]
    return max(plans, key=lambda plan: plan.saving, default=None)


class _Search:
    def __init__(self, formula: Formula, prices: Prices) -> None:
        self.formula, self.prices = formula, prices
        self.seconds = [prices.of_written(node, formula.nodes) for node in formula.nodes]
        self.expander = Expander(formula.nodes)
        self.tried: dict[frozenset[int], Plan | None] = {}

    def is_hopeless(self) -> bool:
        """Plain sums, such as biases, cost little to multiply out. If that gains nothing, no choice will."""
        nodes, roots, choices, pinned, _ = self.formula
        if any(isinstance(nodes[root].how, Added) for root in roots):
            return False
        if any(nodes[choice].is_structured or choice in pinned for choice in choices):
            return False
        try:
            return self._plan(frozenset(roots), may_factor=False).saving <= 0
        except Inexpressible:
            return False

    def climb(self, closed: frozenset[int]) -> None:
        limit, best = len(self.tried) + _MOST_TRIALS // 2, self._saving(closed)
        for choice in self.formula.choices:
            if len(self.tried) < limit and (saving := self._saving(closed ^ {choice})) > best:
                closed, best = closed ^ {choice}, saving

    def _saving(self, closed: frozenset[int]) -> float:
        closed = closed.intersection(self._met(closed))
        if closed not in self.tried:
            try:
                self.tried[closed] = self._plan(closed.union(self.formula.roots), self.formula.may_regroup)
            except Inexpressible:
                self.tried[closed] = None
        plan = self.tried[closed]
        return plan.saving if plan else -inf

    def _met(self, closed: frozenset[int]) -> set[int]:
        """The nodes that the expansion comes to."""
        nodes, roots = self.formula.nodes, self.formula.roots
        met = set(roots)
        for number in reversed(range(len(nodes))):
            if number in met and (number not in closed or number in roots):
                met.update(nodes[number].operands)
        return met

    def _plan(self, closed: frozenset[int], may_factor: bool) -> Plan:
        nodes, roots, _, _, may_regroup = self.formula
        try:
            expanded = [self.expander.expand(root, closed) for root in roots]
        except MustClose as needed:
            if needed.args[0] is None or needed.args[0] in closed:
                raise Inexpressible from None
            return self._plan(closed | {needed.args[0]}, may_factor)
        squares = any(each.squares for each in expanded)
        if squares and len(roots) > 1:
            raise Inexpressible
        sums = [collected(each.terms, nodes[root].shape) for root, each in zip(roots, expanded)]
        if not may_regroup and not all(_keeps_products(term) for total in sums for term in total.terms):
            raise Inexpressible
        plans = tuple(
            [factored(total, self.prices) if may_factor else factored(total, self.prices, 0) for total in sums]
        )
        before, after = sum(self.seconds[number] for number in self._going(closed)), self.prices.of_plans(plans)
        is_worthwhile = after < before * (_MARGIN_FOR_SQUARES if squares else _MARGIN)
        return Plan(plans, before - after, is_worthwhile, squares, any(each.cancels for each in expanded))

    def _going(self, closed: frozenset[int]) -> Iterator[int]:
        """The nodes that nothing would need any more."""
        nodes, roots, _, pinned, _ = self.formula
        staying = set(pinned | (closed & self._met(closed)))
        for number in reversed(range(len(nodes))):
            if number in staying and number not in roots:
                staying.update(nodes[number].operands)
            else:
                yield number


def _keeps_products(term: Term) -> bool:
    """Whether any order of the term multiplies the same numbers: nothing can be summed before it is multiplied."""
    tensors = [set(factor.indices) for factor in term.factors if not factor.is_map]
    if len(tensors) < 2:
        return term.scale == 1
    looked_up = {index for factor in term.factors if factor.is_map for index in factor.axes[-1].indices}
    rows = {index for factor in term.factors if factor.is_map for index in factor.indices} - looked_up
    unpaired = (tensors[0] ^ tensors[1]) - looked_up | rows - tensors[0] - tensors[1] - looked_up
    return term.scale == 1 and len(tensors) == 2 and unpaired <= set(term.indices)
