"""Attributes that bind pass to the new ops as their policy says, or the rewrite declines."""

from typing import Any

from mlir_passes.ir.attribute_policies import BINDING, POLICIES, Policy
from mlir_passes.ir.values import Op, Value, producer_of
from mlir_passes.rewrite.builder import Builder
from mlir_passes.rewrite.change import Change
from mlir_passes.rewrite.phases import SIMPLIFY

# No rule takes apart more ops than this above the values that it replaces, without reading one.
_WIDEST_SEARCH = 512


def check_attributes(change: Change, b: Builder) -> str | None:
    old = _bypassed(change, b)
    change.notes = []
    for name in BINDING:
        holders = [op for op in old if _note(op, name) is not None]
        if not holders:
            continue
        attribute = _note(holders[0], name)
        heirs = _heirs(name, holders, old, change, b) if all(_note(op, name) == attribute for op in holders) else None
        if not heirs:
            return f"its {name} would be lost"
        change.notes += [(op, {name: attribute}) for op in heirs if _note(op, name) is None]
    return None


def _heirs(name: str, holders: list[Op], old: list[Op], change: Change, b: Builder) -> list[Op] | None:
    """The ops that have the attribute after the change, or None if it cannot be kept."""
    if b.journal.undoing or not change.replaces_op or len(change.replacements) != 1:
        return None
    new, attribute = change.replacements[change.op], _note(holders[0], name)
    if POLICIES[name] is Policy.OF_KIND:
        kind = type(holders[0])
        is_alone = all((type(op) is kind) == (op in holders) for op in old)
        return [op for op in b.built if type(op) is kind] if is_alone else None
    if change.op not in holders or not isinstance(new, Op) or not (new in b.built or _has(new, name, attribute)):
        return None
    if POLICIES[name] is Policy.OF_RESULT:
        return [new]
    is_shared = all(op in holders or op.is_constant for op in old)
    return [new, *(op for op in b.built if op.block is new.block)] if is_shared else None


def _bypassed(change: Change, b: Builder) -> list[Op]:
    """The ops that the change replaces, and those above them that it reads past."""
    built = set(b.built)
    read = {*change.replacements.values(), *(x for op in b.built for x in op.operands)} - built
    read.update(new for _, _, new in b.journal.redirected)
    roots = [*change.replacements, *(old for _, old, _ in b.journal.redirected if old not in read)]
    above = _ancestors(roots, read)
    # An op that is neither between a root and what is still read, nor used up, is merely no longer needed here.
    found: dict[Op, None] = {}
    for op in sorted(above, key=lambda op: (op.block.depth, op.position)):
        is_between = any(x in read or producer_of(x) in found for x in op.operands)
        if is_between or not set(roots).isdisjoint(op.results) or all(x.use_count <= 1 for x in op.results):
            found[op] = None
    # Simplify moves or copies the ops of a region, with their attributes.
    inner = [] if change.rule.phase is SIMPLIFY else [op for each in found for op in _nested(each)]
    return [*found, *inner]


def _ancestors(roots: list[Value], read: set[Value]) -> set[Op]:
    found: set[Op] = set()
    waiting = roots[:]
    for x in waiting:
        op = producer_of(x)
        if op is not None and op not in found and (x not in read or x in roots) and len(found) < _WIDEST_SEARCH:
            found.add(op)
            waiting += op.operands
    return found


def _nested(op: Op) -> list[Op]:
    return [each for block in op.regions for inner in block.operations for each in (inner, *_nested(inner))]


def _note(op: Op, name: str) -> Any:
    return op.notes.get(name) if op.notes else None


def _has(op: Op, name: str, attribute: Any) -> bool:
    # The bindings raise if an attribute is compared with None.
    return _note(op, name) is not None and _note(op, name) == attribute
