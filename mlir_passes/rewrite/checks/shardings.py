"""A rewrite sends no more between devices, and leaves each stated sharding as it is."""

from collections import ChainMap

from mlir_passes.analysis.cost.change import ops_exchanged
from mlir_passes.analysis.shardings.values import shardings_of
from mlir_passes.datatypes.sharding import can_serve_as
from mlir_passes.rewrite.builder import Builder
from mlir_passes.rewrite.change import Change
from mlir_passes.rewrite.phases import LEGALIZE, SIMPLIFY


def check_shardings(change: Change, b: Builder) -> str | None:
    """It is the last check, since it records the shardings of the ops that it lets in."""
    shardings, journal = shardings_of(b.graph), b.journal
    if shardings is None or shardings.is_local(change.op) or not (shardings.is_split or shardings.is_explicit):
        return None
    edited = list(dict.fromkeys([*journal.restated, *(user for user, _, _ in journal.redirected)]))
    in_order = sorted({*b.built, *edited}, key=lambda op: (op.block.depth, op.position)) if edited else b.built
    found = shardings.derive_all(in_order)
    known = ChainMap(found, shardings.derived)
    released = [old for _, old, _ in journal.redirected if not old.use_count]
    going, _ = ops_exchanged(change.replacements, b.built, released)
    is_optional = change.rule.phase not in (SIMPLIFY, LEGALIZE)
    sent = sum(each.sent for each in found.values())
    if shardings.is_split and sent > shardings.sent_by({*going, *edited}, is_optional):
        return "it would send more between devices"
    if is_optional and shardings.is_split and any(op.rank and found[op].sharding is None for op in b.built):
        return "it is not known what the new form would send between devices"
    if shardings.is_explicit:
        kept = [*change.replacements.items(), *((op, op) for op in edited if op not in journal.restated)]
        kept += [(old, new) for user, old, new in journal.redirected if found[user].sharding is None]
        for old, new in kept:
            wanted = shardings.of(old)
            if wanted is not None and not can_serve_as(shardings.of(new, known), wanted):
                return "a value would be sharded in another way"
    shardings.derived.update(found)
    return None
