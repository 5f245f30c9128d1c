"""A rewrite that a rule has proposed and that is not yet final."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from mlir_passes.analysis.cost.change import Price
from mlir_passes.bindings.diagnostics import position_of, shorten
from mlir_passes.datatypes.types import Type
from mlir_passes.errors import RuleError
from mlir_passes.ir.values import Op, Unsupported, Value
from mlir_passes.rewrite.base import DONE, Rule
from mlir_passes.rewrite.builder import Builder


@dataclass(slots=True)
class Change:
    """The new ops and the edits in place are with the builder."""

    rule: Rule
    op: Op
    replacements: dict[Value, Value]
    # The replacements are for the results of `op`, which goes whatever its effects.
    replaces_op: bool
    price: Price | None = None
    # The attributes that new ops are to get.
    notes: list[tuple[Op, dict[str, Any]]] | None = None


def change_of(rule: Rule, op: Op, outcome: Any) -> Change:
    """Raises `RuleError` if the outcome does not fit what it replaces."""
    if isinstance(outcome, Value) and op.several_results is None and outcome.type is op.type and outcome is not op:
        return Change(rule, op, {op: outcome}, True)
    if outcome is DONE:
        return Change(rule, op, {}, False)
    is_mapping = isinstance(outcome, Mapping)
    old = list(outcome) if is_mapping else op.results
    new = list(outcome.values()) if is_mapping else outcome.results if isinstance(outcome, Op) else outcome
    new = [new] if isinstance(new, Value) else new
    if not isinstance(new, list | tuple) or not all(isinstance(value, Value) for value in (*old, *new)):
        raise blame(rule.name, op, f"gave {outcome!r} in place of {op.type}")
    wanted, types = [value.type for value in old], [value.type for value in new]
    if types != wanted:
        if len(types) == len(wanted) and all(map(_is_compatible, types, wanted)):
            raise Unsupported("the new form would state other dynamic sizes")
        raise blame(rule.name, op, f"gave {types} in place of {wanted}")
    if not set(new).isdisjoint(old):
        raise blame(rule.name, op, "replaced the op with itself")
    return Change(rule, op, dict(zip(old, new)), not is_mapping)


def _is_compatible(first: Type, second: Type) -> bool:
    is_like = second.is_tensor and first.element is second.element and first.rank == second.rank
    sizes_fit = all(None in pair or pair[0] == pair[1] for pair in zip(first.shape, second.shape))
    return first is second or (first.is_tensor and is_like and sizes_fit)


def touched_by(change: Change, b: Builder) -> list[Value]:
    """The old values that the change replaces, restates or takes a user from."""
    return [*change.replacements, *b.journal.restated, *(old for _, old, _ in b.journal.redirected)]


def blame(name: str, op: Op, what: str) -> RuleError:
    place = f"{position_of(op.operation.location)}: " if op.is_alive else ""
    return RuleError(f"{place}error: rule {name}, on {op.name}, {shorten(what)}; turn it off with --disable={name}")
