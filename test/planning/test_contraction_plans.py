"""Expansions and plans are evaluated on integers with numpy, and compared with the formula as it was written."""

from math import prod
from random import Random

import numpy as np
import pytest

from mlir_passes.analysis.cost.figures import Figures
from mlir_passes.planning.products.factoring import factored
from mlir_passes.planning.products.formulas import Added, Einsum, Expander, Given, MustClose, Node, Regrouped, collected
from mlir_passes.planning.products.order import ordered
from mlir_passes.planning.products.pricing import Prices
from mlir_passes.planning.products.search import Formula, best_plan
from mlir_passes.planning.products.terms import Factor, Inexpressible, Sum, Term, axes_for

PRICES = Prices(Figures(kernel=1e-12, dot_batch=1e-13), 4)


def evaluate(total, given):
    result = np.zeros(total.shape, np.int64)
    for term in total.terms:
        used = sorted({*term.indices, *[index for factor in term.factors for index in factor.indices]})
        points = np.indices([1, *[term.sizes[index] for index in used]]).reshape(1 + len(used), -1)
        values = np.full(points.shape[1], term.scale)
        for source, axes in term.factors:
            array = evaluate(source, given) if isinstance(source, Sum) else given[source]
            values = values * array[None][positions(axes, used, points, term.sizes)]
        np.add.at(result[None], positions(term.axes, used, points, term.sizes), values)
    return result


def positions(axes, used, points, sizes):
    """`points` has a row of zeros, then the values of each used index. The zeros lead the result too, for scalars."""
    found = [points[0]]
    for indices, start in axes:
        position = points[0]
        for index in indices:
            position = position * sizes[index] + points[1 + used.index(index)]
        found.append(start + position)
    return tuple(found)


class Written:
    """A random formula, with the value of each node."""

    def __init__(self, seed):
        self.rng, self.nodes, self.values = Random(seed), [], []
        self.root = self.node(self.shape(), 3)

    def shape(self):
        return tuple(self.rng.choice([1, 2, 3, 4, 6]) for _ in range(self.rng.randint(0, 2)))

    def node(self, shape, depth):
        same = [number for number, node in enumerate(self.nodes) if node.shape == shape]
        if same and self.rng.random() < 0.4:
            return self.rng.choice(same)
        way = self.rng.choice([self.einsum, self.einsum, self.added, self.regrouped]) if depth else self.given
        how, operands, value = way(shape, depth - 1)
        self.nodes.append(Node(how, tuple(operands), shape))
        self.values.append(np.asarray(value))
        return len(self.nodes) - 1

    def given(self, shape, _):
        return Given(), (), np.reshape([self.rng.randint(-3, 3) for _ in range(prod(shape))], shape)

    def einsum(self, shape, depth):
        sizes, output = (*shape, self.rng.choice([2, 4, 6])), tuple(range(len(shape)))
        inputs = [tuple(self.rng.choices(range(len(sizes)), k=self.rng.randint(1, 2))) for _ in range(2)]
        operands = [self.node(tuple(sizes[label] for label in labels), depth) for labels in inputs]
        arguments = [each for number, labels in zip(operands, inputs) for each in (self.values[number], labels)]
        return Einsum(tuple(inputs), output), operands, np.einsum(*arguments, np.ones(shape, int), output, output)

    def added(self, shape, depth):
        is_moved, margin = self.rng.random() < 0.4, 8
        shapes = [tuple(self.rng.choice([2, 4]) if is_moved else size for size in shape) for _ in range(2)]
        offsets = [tuple(self.rng.randint(-2, 2) * is_moved for _ in shape) for _ in range(2)]
        operands, canvas = (
            [self.node(each, depth) for each in shapes],
            np.zeros([size + 2 * margin for size in shape], int),
        )
        for number, weight, offset in zip(operands, (1, -2), offsets):
            x = self.values[number]
            canvas[tuple(slice(margin + at, margin + at + size) for at, size in zip(offset, x.shape))] += weight * x
        return Added((1, -2), tuple(offsets)), operands, canvas[tuple(slice(margin, margin + size) for size in shape)]

    def regrouped(self, shape, depth):
        first = self.rng.choice([size for size in range(1, 7) if prod(shape) % size == 0])
        operand = self.node((first, prod(shape) // first), depth)
        return Regrouped(), [operand], self.values[operand].reshape(shape)


def test_expansions_and_their_plans_keep_the_value():
    expanded = 0
    for seed in range(200):
        written = Written(seed)
        try:
            total = collected(Expander(written.nodes).expand(written.root, ()).terms, written.nodes[written.root].shape)
        except (MustClose, Inexpressible):
            continue
        expanded += 1
        plan = factored(total, PRICES)
        assert all(len(term.factors) <= 2 for term in plan.terms)
        for each in total, plan:
            np.testing.assert_array_equal(evaluate(each, written.values), written.values[written.root], f"seed {seed}")
    assert expanded > 150


@pytest.mark.parametrize("length", [4, 9])
def test_a_chain_starts_at_its_vector(length):
    """The longer one is past the search of every order."""
    factors = [Factor(place, axes_for((place, place + 1))) for place in range(length)] + [
        Factor(length, axes_for([length]))
    ]
    term = ordered(Term(1, tuple(factors), axes_for([0]), (50,) * (length + 1)), PRICES)
    assert PRICES.of_plans([Sum((50,), (term,))]) == pytest.approx(length * PRICES.rates.dot(1, 50, 1, 50))


def test_a_step_that_comes_twice_is_priced_once():
    factors = tuple(Factor(0, axes_for((place, place + 1))) for place in range(4))
    term = ordered(Term(1, factors, axes_for((0, 4)), (50,) * 5), PRICES)
    assert PRICES.of_plans([Sum((50, 50), (term,))]) == pytest.approx(2 * PRICES.rates.dot(1, 50, 50, 50))


@pytest.mark.parametrize(("pinned", "is_planned"), [((), True), ((2,), False)])
def test_a_product_that_is_needed_anyway_saves_nothing(pinned, is_planned):
    matrix = Node(Given(), (), (50, 50))
    nodes = (matrix, matrix, Node(Einsum(((0, 2), (2, 1)), (0, 1)), (0, 1), (50, 50)), Node(Given(), (), (50,)))
    nodes += (Node(Einsum(((0, 1), (1,)), (0,)), (2, 3), (50,)),)
    assert bool(best_plan(Formula(nodes, (4,), (), frozenset(pinned), True), PRICES)) == is_planned
