"""The order in which to multiply the factors of a term."""

from collections.abc import Sequence
from functools import lru_cache
from math import inf
from typing import Any

from mlir_passes.planning.products.pricing import Prices, sides_of
from mlir_passes.planning.products.terms import Factor, Inexpressible, Sum, Term, axes_for, canonical, nested

# Trying every order takes 3 ** n steps.
_MOST_FOR_EVERY_ORDER = 6
_ONE = Factor(Sum((), (Term(1, (), (), ()),)), ())

# The place of a factor, or a pair of trees.
Tree = Any


def ordered(term: Term, prices: Prices) -> Term:
    """An equal term of at most two factors, each of them given or the result of such a term."""
    return _ordered(term._replace(scale=1), prices)._replace(scale=term.scale)


@lru_cache(maxsize=1024)
def _ordered(term: Term, prices: Prices) -> Term:
    factors = _with_operands_for_maps(term)
    if len(factors) < 2:
        return term
    if len(factors) <= _MOST_FOR_EVERY_ORDER:
        tree = _best_tree(factors, term, prices)
    elif any(factor.is_map for factor in factors):
        raise Inexpressible
    else:
        tree = _connected_tree(factors, term)
    return canonical(1, [_computed(branch, factors, term) for branch in tree], term.axes, term.sizes)


def _with_operands_for_maps(term: Term) -> tuple[Factor, ...]:
    """A map that no factor feeds is applied to ones."""
    maps = [factor for factor in term.factors if factor.is_map]
    for map_ in maps:
        others = {index for factor in term.factors if factor is not map_ for index in factor.indices}
        if len(maps) == len(term.factors) or others.union(term.indices).isdisjoint(sides_of(map_)[1]):
            return (*term.factors, _ONE)
    return term.factors


def _best_tree(factors: Sequence[Factor], term: Term, prices: Prices) -> Tree:
    """Dynamic programming over the subsets of the factors, as bit masks."""
    everything, sizes, output = (1 << len(factors)) - 1, term.sizes, frozenset(term.indices)
    within: list[frozenset[int]] = [frozenset()]
    for factor in factors:
        within += [indices.union(factor.indices) for indices in within]
    kept = [indices & (output | within[everything ^ subset]) for subset, indices in enumerate(within)]
    maps = {1 << place: factor for place, factor in enumerate(factors) if factor.is_map}
    seconds, trees = [inf] * len(within), dict[int, Tree]()
    for place, factor in enumerate(factors):
        alone = 1 << place
        seconds[alone] = 0 if factor.is_map else prices.of_reduction(within[alone], kept[alone], sizes)
        trees[alone] = place
    for subset in range(3, everything + 1):
        left = subset
        while (left := (left - 1) & subset) > (right := subset ^ left):
            # Among equals the most even split wins, since its halves may be the same, as in a power of a matrix.
            total = (seconds[left] + seconds[right]) * (1 + 1e-9 * abs(left.bit_count() - right.bit_count()))
            if total >= seconds[subset] or (left in maps and right in maps):
                continue
            if left in maps or right in maps:
                map_, operand = (left, right) if left in maps else (right, left)
                total += prices.of_map(maps[map_], kept[operand], kept[subset], sizes)
            else:
                total += prices.of_product(kept[left], kept[right], kept[subset], sizes)
            if total < seconds[subset]:
                seconds[subset], trees[subset] = total, (trees[right], trees[left])
    if everything not in trees:
        raise Inexpressible
    return trees[everything]


def _connected_tree(factors: Sequence[Factor], term: Term) -> Tree:
    """Faster, as it tries no outer products, but it knows only the counts of operations and elements."""
    from opt_einsum import get_symbol, paths

    inputs = [frozenset(map(get_symbol, factor.indices)) for factor in factors]
    output = frozenset(map(get_symbol, term.indices)) & frozenset().union(*inputs)
    sizes = {get_symbol(index): size for index, size in enumerate(term.sizes)}
    trees: list[Tree] = list(range(len(factors)))
    for step in paths.dynamic_programming(inputs, output, sizes, minimize="combo"):
        tree, *others = [trees.pop(place) for place in sorted(step, reverse=True)]
        for other in others:
            tree = other, tree
        trees.append(tree)
    return trees[0]


def _computed(tree: Tree, factors: Sequence[Factor], term: Term) -> Factor:
    """The product of the factors in the tree, summed over what nothing else needs."""
    places = _places(tree)
    needed = set(term.indices).union(*[factor.indices for place, factor in enumerate(factors) if place not in places])
    if isinstance(tree, int):
        parts = [factors[tree]]
        if parts[0].is_map or needed.issuperset(parts[0].indices):
            return parts[0]
    else:
        parts = [_computed(branch, factors, term) for branch in tree]
        parts.sort(key=lambda part: (hash(part.source), [index not in needed for index in part.indices]))
    kept = list(dict.fromkeys([index for part in parts for index in part.indices if index in needed]))
    step = canonical(1, parts, axes_for(kept), term.sizes)
    return nested(Sum(tuple([term.sizes[index] for index in kept]), (step,)), kept)


def _places(tree: Tree) -> set[int]:
    return {tree} if isinstance(tree, int) else _places(tree[0]) | _places(tree[1])
