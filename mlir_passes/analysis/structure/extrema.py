"""An argmax or an argmin, in any spelling of its body."""

import math
import operator
from collections.abc import Callable
from itertools import product
from typing import Any, NamedTuple

from mlir_passes.ir.ops import elementwise as ew
from mlir_passes.ir.ops.combining import Reduce
from mlir_passes.ir.values import Block

_COMPARISONS = {name: getattr(operator, name.lower()) for name in ("EQ", "NE", "LT", "LE", "GT", "GE")}
# These see only the order of their operands, so a few numbers stand for all.
_ORDINAL: dict[type, Callable[..., Any]] = {
    ew.Select: lambda test, yes, no: yes if test else no,
    ew.Maximum: lambda x, y: x + y if math.isnan(x + y) else max(x, y),
    ew.Minimum: lambda x, y: x + y if math.isnan(x + y) else min(x, y),
    ew.And: min,
    ew.Or: max,
    ew.Not: operator.not_,
}


class Extremum(NamedTuple):
    """The second result is the least index at which the first operand has its extreme value."""

    combiner: type[ew.Extremum]
    # Whether a NaN beats every number, as it does in NumPy.
    finds_nan: bool


def extremum_of(op: Reduce) -> Extremum | None:
    if len(op.inputs) != 2 or not op.inputs[1].element.is_int or op.inputs[0].element.is_complex:
        return None
    if [x.element for x in op.results] != [x.element for x in op.inputs] or not _is_ordinal(op.body):
        return None
    for combiner, sign in (ew.Maximum, -1), (ew.Minimum, 1):
        pairs = product(product((0, 1), (0, 1)), repeat=2)
        if all(_applied(op.body, x, y) == min(x, y, key=lambda each: (sign * each[0], each[1])) for x, y in pairs):
            nan = math.nan
            cases = [((nan, 0), (0, 1), 0), ((0, 0), (nan, 1), 1), ((nan, 0), (nan, 1), 0)]
            found = [(_applied(op.body, x, y), index) for x, y, index in cases]
            return Extremum(combiner, all(math.isnan(value) and at == index for (value, at), index in found))
    return None


def _is_ordinal(body: Block) -> bool:
    """No op mixes values with indices, or works on their bits."""
    kinds = {x: x.index % 2 for x in body.arguments}
    truth = 2
    for op in body.operations[:-1]:
        given: list[Any] = [kinds.get(x) for x in op.operands]  # type: ignore[call-overload]
        is_select = isinstance(op, ew.Select)
        if (type(op) not in _ORDINAL and type(op) is not ew.Compare) or None in given or len({*given[is_select:]}) > 1:
            return False
        if (is_select or isinstance(op, ew.And | ew.Or | ew.Not)) and not op.operands[0].element.is_bool:
            return False
        kinds[op] = truth if isinstance(op, ew.Compare) else given[-1]  # type: ignore[index]
    return all(x in kinds for x in body.returned)


def _applied(body: Block, first: tuple[float, int], second: tuple[float, int]) -> tuple[Any, ...]:
    values: dict[Any, Any] = dict(zip(body.arguments, first + second))
    for op in body.operations[:-1]:
        function = _COMPARISONS[op.direction] if isinstance(op, ew.Compare) else _ORDINAL[type(op)]
        values[op] = function(*(values[x] for x in op.operands))
    return tuple(values[x] for x in body.returned)
