"""Sorts, searches, reductions and branches, in the few spellings that a converter matches."""

from mlir_passes.analysis.loops import counter_of
from mlir_passes.analysis.ranges.values import range_of
from mlir_passes.analysis.structure.extrema import extremum_of
from mlir_passes.analysis.structure.orders import Order, keys_of
from mlir_passes.analysis.structure.searches import search_of
from mlir_passes.backends.forms.arrangements import stable_sort_of_several
from mlir_passes.backends.forms.integers import small_integer_arithmetic
from mlir_passes.backends.forms.regions import awkward_captures, general_comparator, general_reduce, repeated_capture
from mlir_passes.datatypes.elements import I32
from mlir_passes.datatypes.types import tensor_type
from mlir_passes.ir.ops.combining import Reduce, Sort
from mlir_passes.ir.ops.control import Case, While
from mlir_passes.ir.ops.elementwise import Add, Convert, Minimum
from mlir_passes.ir.values import Value
from mlir_passes.numerics import FAST, ROUNDING
from mlir_passes.rewrite.base import DONE, Decline, Outcome
from mlir_passes.rewrite.builder import Builder
from mlir_passes.rewrite.phases import LEGALIZE
from mlir_passes.rewrite.rule import group, rule
from mlir_passes.rules.common.constants import Known
from mlir_passes.rules.common.lacking import lacks_form
from mlir_passes.rules.common.lookups import looked_up
from mlir_passes.shapes.permutation import other_axes

group("legal-regions", LEGALIZE)

_MOST_PAIRS, _MOST_TRIPS = 1 << 24, 32


@rule("argmax-as-reductions")
def argmax_as_reductions(op: Reduce, b: Builder) -> Outcome:
    """argmax(x) -> the least index at which x equals its maximum, and so for argmin"""
    if not lacks_form(b, op, general_reduce):
        return None
    found = extremum_of(op)
    if found is None:
        return Decline("it is no argmax or argmin")
    (x, indices), (start, first) = op.inputs, op.inits
    may_be_nan = range_of(x).may_be_nan
    if range_of(start).may_be_nan or (may_be_nan and not found.finds_nan and not b.allows(FAST, x.element)):
        return Decline("what it makes of a NaN depends on the order")
    if op.results[0].use_count and not b.allows(ROUNDING, x.element):
        return Decline("the sign of a zero could change")
    if x.element.is_bool:
        x, start = b.convert(x, I32), b.convert(start, I32)
    best = b.reduce(x, start, op.dims, found.combiner)
    is_best = b.compare("EQ", x, b.broadcast(best, x.shape, other_axes(x.rank, op.dims)))
    is_best = b.or_(is_best, b.compare("NE", x, x)) if may_be_nan else is_best
    last = b.scalar(int(max(range_of(indices).high, range_of(first).high)), indices.element)
    index = b.reduce(b.select(is_best, indices, b.broadcast(last, x.shape)), last, op.dims, Minimum)
    is_start = b.compare("EQ", best, b.broadcast(start, best.shape))
    index = b.select(is_start, b.minimum(index, b.broadcast(first, index.shape)), index)
    return [b.convert(best, op.results[0].element), index]


@rule("sort-by-ranks")
def sort_by_ranks(op: Sort, b: Builder) -> Outcome:
    """sort(x, y) -> a sort by the number of elements that come before each, which has no ties"""
    if not lacks_form(b, op, general_comparator, stable_sort_of_several):
        return None
    keys, like = keys_of(op), op.operands[0]
    axis = op.dimension % like.rank
    if keys is None or any(key.order is Order.TOTAL for key in keys):
        return Decline("the comparator is not one of keys, or orders NaNs by their bits")
    if like.size * like.shape[axis] > _MOST_PAIRS:
        return Decline("there are too many pairs to compare")
    pairs, own = (*like.shape, like.shape[axis]), list(range(like.rank))
    others = [like.rank if each == axis else each for each in own]
    places = [b.iota(tensor_type(pairs, I32), each) for each in (like.rank, axis)]
    is_before = b.compare("LT", *places)
    for key in reversed(keys):
        other, this = (b.broadcast(op.operands[key.operand], pairs, dims) for dims in (others, own))
        low, high = (other, this) if key.is_rising else (this, other)
        is_before = b.or_(
            _is_less(low, high, key.order, b), b.and_(b.not_(_is_less(high, low, key.order, b)), is_before)
        )
    ranks = b.reduce(b.convert(is_before, I32), b.scalar(0, I32), [like.rank], Add)
    operands = [ranks, *op.operands]
    body = [tensor_type((), x.element) for x in operands for _ in range(2)], lambda xs: [b.compare("LT", *xs[:2])]
    return b.op(Sort, operands, [x.type for x in operands], axis, False, regions=[body]).results[1:]


def _is_less(x: Value, y: Value, order: Order, b: Builder) -> Value:
    is_less = b.compare("LT", x, y)
    if order is Order.USUAL:
        return is_less
    return b.or_(is_less, b.and_(b.compare("EQ", x, x), b.compare("NE", y, y)))


@rule("search-in-signed-steps")
def search_in_signed_steps(op: While, b: Builder) -> Outcome:
    """a binary search on unsigned places -> its steps, one after another, on signed ones"""
    if b.profile is not None and small_integer_arithmetic not in b.profile.lacking_forms:
        return None
    search, counter = search_of(op), counter_of(op)
    if search is None or counter is None or any(x.use_count for x in op.results if x is not search.result):
        return Decline("it is no binary search, or more than its result is read")
    if not search.result.element.is_unsigned or counter.trips > _MOST_TRIPS or 2 * search.table.size > I32.highest:
        return Decline("its places are signed, or it is too long")
    type_, queries = tensor_type(search.result.shape, I32), search.queries
    low, high = b.splat(0, type_), b.splat(search.table.size, type_)
    for _ in range(counter.trips):
        middle = b.divide(b.add(low, high), b.splat(2, type_))
        entries = looked_up(b, search.table, middle)
        if search.order is Order.USUAL:
            goes_left = b.compare(search.direction, queries, entries)
        elif search.direction == "LT":
            goes_left = _is_less(queries, entries, search.order, b)
        else:
            goes_left = b.not_(_is_less(entries, queries, search.order, b))
        low, high = b.select(goes_left, low, middle), b.select(goes_left, middle, high)
    return {search.result: b.convert(high, search.result.element)}


@rule("capture-once", dynamic=True, enabled=False, undoes=["convert-identity"])
def capture_once(op: Case, b: Builder) -> Outcome:
    """a branch that reads an outer x -> one that reads x once, in a conversion to the type that it has"""
    if not lacks_form(b, op, repeated_capture):
        return None
    for branch in op.regions:
        for x in awkward_captures(branch):
            uses = [use for use in x.uses if use[0].block is branch]
            near = x if x.block is op.block else b.op(Convert, (x,), x.type)
            if isinstance(x, Known):
                # The copy of a constant would fold, and merge with it again.
                near = b.select(b.compare("EQ", op.index, op.index), x, x)
            with b.before(branch.operations[0]):
                copy = b.op(Convert, (near,), x.type)
            for user, index in uses:
                b.set_operand(user, index, copy)
    return DONE
