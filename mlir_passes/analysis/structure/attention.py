"""Attention: `softmax(scale * query . key + bias, under a mask) . value`."""

import math
from dataclasses import dataclass
from typing import Any, NamedTuple

from mlir_passes.analysis.structure.match import Match
from mlir_passes.analysis.structure.placement import Placed, labelled, reduced, source_of
from mlir_passes.analysis.structure.softmax import softmax_at
from mlir_passes.analysis.structure.terms import unscaled
from mlir_passes.ir.ops.elementwise import Add, And, Compare, Not, Or, Select
from mlir_passes.ir.ops.products import DotGeneral
from mlir_passes.ir.values import Op, Value

# A masked score is at most this. Models use -1e4 and anything below.
_HIGHEST_FILL = -1e4
# Each kind of axis has this many letters.
_MOST_AXES = 8


@dataclass(frozen=True, kw_only=True)
class Attention(Match):
    """Its labels are letters: `k` for the keys, `d` for what scores sum over, `v` for the width of a value."""

    scores: Placed
    result: Placed
    query: Placed
    key: Placed
    value: Placed
    scale: float
    bias: Placed | None
    mask: Placed | None
    # The score of a key that the mask hides, and the value of the mask that hides it.
    fill: float
    hidden_by: bool
    # A query that sees no key gets zeros.
    zeroes_empty_rows: bool

    @property
    def placed_operands(self) -> list[Placed]:
        return [each for each in (self.query, self.key, self.value, self.bias, self.mask) if each]

    @property
    def operands(self) -> list[Value]:
        return [each.value for each in self.placed_operands]

    @property
    def attributes(self) -> dict[str, Any]:
        *operands, result = ("".join(x or "1" for x in each.by_axis) for each in (*self.placed_operands, self.result))
        masking = {"fill": self.fill, "hidden_by": self.hidden_by} if self.mask else {}
        return {
            "axes": f"{','.join(operands)}->{result}",
            "scale": self.scale,
            "has_bias": bool(self.bias),
            "has_mask": bool(self.mask),
            "zeroes_empty_rows": self.zeroes_empty_rows,
            **masking,
        }


def attention_at(op: Op) -> Attention | None:
    if not isinstance(op, DotGeneral) or len(op.axes.lhs_contracting_dimensions) != 1 or op.rank > _MOST_AXES:
        return None
    return _attention(op, 0) or _attention(op, 1)


def sides_of_dot(dot: Placed, summed: list[Any]) -> tuple[Placed, Placed]:
    """The operands of a dot, whose summed axes get these labels."""
    op, labels = dot.value, dot.by_axis
    lhs_batch, rhs_batch, lhs_summed, rhs_summed = op.axes
    batch, free = labels[: len(lhs_batch)], labels[len(lhs_batch) :]
    lhs = dict(zip(lhs_batch + lhs_summed + op.lhs_free, batch + summed + free))
    rhs = dict(zip(rhs_batch + rhs_summed + op.rhs_free, batch + summed + free[len(op.lhs_free) :]))
    return (
        labelled(op.lhs, [lhs[axis] for axis in range(op.lhs.rank)], dot.element),
        labelled(op.rhs, [rhs[axis] for axis in range(op.rhs.rank)], dot.element),
    )


def _attention(op: DotGeneral, side: int) -> Attention | None:
    batch, frees = len(op.axes.lhs_batching_dimensions), (op.lhs_free, op.rhs_free)
    names = ["qrstupon"[: len(free)] if at == side else "vwxyzmlj"[: len(free)] for at, free in enumerate(frees)]
    result = labelled(op, "abcefghi"[:batch] + "".join(names), op.operands[side].element)
    sides = sides_of_dot(result, ["k"])
    weights, guard = source_of(sides[side]), None
    if isinstance(weights.value, Select) and (guard := _selection(weights)):
        weights = guard.kept
    softmax = softmax_at(weights.value)
    if softmax is None or [weights.by_axis[axis] for axis in softmax.axes] != ["k"]:
        return None
    logits = scores = weights.at(softmax.x)
    masking = _selection(scores)
    if masking:
        scores = masking.kept
    bias = None
    if isinstance(scores.value, Add):
        scores, bias = sorted(map(scores.at, scores.value.operands), key=lambda term: _scaled_dot(term) is None)
    found = _scaled_dot(scores)
    if found is None or (masking and not masking.fill <= _HIGHEST_FILL):
        return None
    if guard and not (guard.fill == 0 and (_hides_alike(guard, masking) or _hides_empty_rows(guard, logits))):
        return None
    scale, dot = found
    if len(dot.value.axes.lhs_contracting_dimensions) != 1 or set(dot.labels) != set(weights.labels):
        return None
    query, key = sorted(sides_of_dot(dot, ["d"]), key=lambda each: "k" in each.labels)
    if "k" in query.labels:
        return None
    (query_scale, query), (key_scale, key) = _without_scale(query), _without_scale(key)
    return Attention(
        pattern="attention",
        root=op,
        scores=dot,
        result=result,
        query=query,
        key=key,
        value=sides[1 - side],
        scale=scale * query_scale * key_scale,
        bias=bias,
        mask=masking.condition if masking else None,
        fill=masking.fill if masking else -math.inf,
        hidden_by=masking.hidden_by if masking else False,
        zeroes_empty_rows=guard is not None,
    )


class _Selection(NamedTuple):
    """`kept`, but `fill` where the condition equals `hidden_by`."""

    kept: Placed
    condition: Placed
    hidden_by: bool
    fill: float


def _selection(placed: Placed) -> _Selection | None:
    op = placed.value
    if not isinstance(op, Select) or (op.operands[1].splat is None) == (op.operands[2].splat is None):
        return None
    condition, kept, fill = op.operands
    hidden_by = kept.splat is not None
    if hidden_by:
        kept, fill = fill, kept
    return _Selection(placed.at(kept), placed.at(condition), hidden_by, fill.splat)


def _hides_alike(guard: _Selection, masking: _Selection | None) -> bool:
    """Keras applies the mask again, to the weights."""
    return masking is not None and (guard.condition, guard.hidden_by) == (masking.condition, masking.hidden_by)


def _hides_empty_rows(guard: _Selection, logits: Placed) -> bool:
    """PyTorch zeroes the rows in which every score is minus infinity."""
    rows, hidden_by = _without_not(guard.condition, guard.hidden_by)
    tests = reduced(rows, And if hidden_by else Or, ["k"])
    if tests is None:
        return False
    tests, hidden_by = _without_not(tests, hidden_by)
    op = tests.value
    is_test = isinstance(op, Compare) and op.direction == ("EQ" if hidden_by else "NE") and op.rhs.splat == -math.inf
    return is_test and tests.at(op.lhs) == logits


def _without_not(condition: Placed, wanted: bool) -> tuple[Placed, bool]:
    return (
        (condition.at(condition.value.operand), not wanted) if isinstance(condition.value, Not) else (condition, wanted)
    )


def _scaled_dot(scores: Placed) -> tuple[float, Placed] | None:
    scale, rest = unscaled(scores.value)
    dot = scores.at(rest)
    return (scale, dot) if isinstance(dot.value, DotGeneral) else None


def _without_scale(operand: Placed) -> tuple[float, Placed]:
    scale, rest = unscaled(operand.value) if operand.value.use_count == 1 else (1.0, operand.value)
    return scale, operand._replace(value=rest)
