"""Taking a factor that several terms share out of their sum, where that saves a product."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

from mlir_passes.planning.products.order import ordered
from mlir_passes.planning.products.pricing import Prices
from mlir_passes.planning.products.terms import Factor, Inexpressible, Sum, Term, axes_for, canonical, nested

_MOST_GROUPS = 4
_MOST_NESTING = 4


@lru_cache(maxsize=256)
def factored(total: Sum, prices: Prices, depth: int = _MOST_NESTING) -> Sum:
    """A plan for the sum. Factors are taken out greedily, from the one that the most terms share."""
    plans = {place: ordered(term, prices) for place, term in enumerate(total.terms)}
    best, joined = total._replace(terms=tuple(plans.values())), set[int]()
    for group in _groups(total.terms)[:_MOST_GROUPS] if depth and len(plans) > 1 else ():
        members = {place: shared for place, shared in group.items() if place not in joined}
        if len(members) < 2:
            continue
        try:
            one = _joined([(total.terms[place], shared) for place, shared in members.items()], prices, depth - 1)
        except Inexpressible:
            continue
        changed = {place: plan for place, plan in plans.items() if place not in members} | {min(members): one}
        plan = total._replace(terms=tuple([changed[place] for place in sorted(changed)]))
        if prices.of_plans([plan]) < prices.of_plans([best]):
            best, plans = plan, changed
            joined.update(members)
    return best


def _groups(terms: Sequence[Term]) -> list[dict[int, int]]:
    """For each factor that plays the same part in several terms, its place in each of them."""
    groups: dict[Term, dict[int, int]] = {}
    for place, term in enumerate(terms):
        for position, part in _parts(term):
            groups.setdefault(part, {}).setdefault(place, position)
    return sorted([group for group in groups.values() if len(group) > 1], key=len, reverse=True)


def _parts(term: Term) -> Iterator[tuple[int, Term]]:
    """Each factor that is summed over, as a term of its own."""
    kept = set(term.indices)
    for position, factor in enumerate(term.factors):
        if len(term.factors) > 1 and not kept.issuperset(factor.indices):
            yield position, canonical(1, [factor], term.axes, term.sizes)


def _joined(members: Sequence[tuple[Term, int]], prices: Prices, depth: int) -> Term:
    """The shared factor times the sum of what is left of each term."""
    first, position = members[0]
    outer = canonical(1, [first.factors[position]], first.axes, first.sizes)
    rests: list[tuple[Term, list[Factor], list[int]]] = []
    needed: set[int] = set()
    for term, position in members:
        rest = [factor for place, factor in enumerate(term.factors) if place != position]
        # The term's own index for each of the outer term's.
        own = list(dict.fromkeys(term.indices + term.factors[position].indices))
        present = {index for factor in rest for index in factor.indices}
        needed.update(number for number, index in enumerate(own) if index in present)
        rests.append((term, rest, own))
    kept = sorted(needed)
    inner = [canonical(term.scale, rest, axes_for([own[i] for i in kept]), term.sizes) for term, rest, own in rests]
    plan = factored(Sum(tuple([outer.sizes[index] for index in kept]), tuple(inner)), prices, depth)
    return ordered(canonical(1, [*outer.factors, nested(plan, kept)], outer.axes, outer.sizes), prices)
