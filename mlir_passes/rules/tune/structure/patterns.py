"""The patterns that a profile names, as composites or in the spelling that it asks for."""

from mlir_passes.analysis.structure.match import Match
from mlir_passes.analysis.structure.patterns import pattern_at
from mlir_passes.datatypes.elements import FLOAT
from mlir_passes.ir.foreign import COMPOSITE, decomposition_of, function_of
from mlir_passes.ir.ops.combining import Reduce
from mlir_passes.ir.ops.elementwise import Add, Divide, Multiply, Subtract
from mlir_passes.ir.ops.products import DotGeneral
from mlir_passes.ir.values import Block, Op, Value
from mlir_passes.numerics import ROUNDING
from mlir_passes.rewrite.base import Decline, Outcome
from mlir_passes.rewrite.builder import Builder
from mlir_passes.rewrite.phases import TUNE
from mlir_passes.rewrite.rule import group, rule
from mlir_passes.rules.tune.structure.spellings import spelled

group("structure", TUNE)

SHARED = Decline("something else uses a value within the pattern")


@rule("pattern-to-composite", on=FLOAT, priority=9)
def pattern_to_composite(op: Add | Subtract | Multiply | Divide | DotGeneral, b: Builder) -> Outcome:
    """softmax, a norm, GELU, SiLU or attention -> a composite of those ops, when the profile names one"""
    names = {key: fused.composite for key, fused in b.profile.patterns.items() if fused.composite} if b.profile else {}
    match = pattern_at(op, names) if names else None
    if match is None or _is_in_decomposition(op, b):
        return None
    if not match.is_private:
        return SHARED
    if not match.reads_only_operands:
        return Decline("it reads an operand in two layouts, until it is respelled")
    composite = b.composite(names[match.pattern], match.operands, lambda *xs: _copy(match, xs, b), match.attributes)
    b.graph.analysis(_Decompositions).add(decomposition_of(composite))
    return composite


@rule("respell-pattern", on=FLOAT, numerics=ROUNDING, priority=8)
def respell_pattern(op: Add | Subtract | Multiply | Divide | DotGeneral, b: Builder) -> Outcome:
    """softmax, a norm, GELU, SiLU or attention -> the spelling that the profile names"""
    match = pattern_at(op, b.profile.patterns) if b.profile and b.profile.patterns else None
    if match is None or op in b.graph.analysis(_Respelled):
        return None
    if not match.is_private:
        return SHARED
    new = spelled(match, b)
    if _is_same(new, op):
        return Decline("it has that spelling")
    b.graph.analysis(_Respelled).add(new)
    return new


class _Respelled(set[Value]):
    """Tidying may change these a little, which is no reason to spell them again."""


class _Decompositions(set[Block | None]):
    """The bodies of the functions that composites stand for."""

    is_complete = False


def _is_in_decomposition(op: Op, b: Builder) -> bool:
    bodies, function = b.graph.analysis(_Decompositions), function_of(op)
    if not bodies.is_complete:
        bodies.update(decomposition_of(each) for each in b.graph.live_ops() if each.name == COMPOSITE)
        bodies.is_complete = True
    return function is not None and function.regions[0] in bodies


def _copy(match: Match, arguments: tuple[Value, ...], b: Builder) -> Value:
    copies = dict(zip(match.operands, arguments))
    for op in match.ops:
        copies[op] = b.copy(op, copies)
    return copies[match.root]


def _is_same(new: Value, old: Value) -> bool:
    if new is old:
        return True
    if not isinstance(new, Op) or not isinstance(old, Op) or len(new.operands) != len(old.operands):
        return False
    if (new.name, new.type, new.attrs) != (old.name, old.type, old.attrs):
        return False
    if isinstance(new, Reduce) and isinstance(old, Reduce) and new.combiner is not old.combiner:
        return False
    orders = (old.operands, old.operands[::-1]) if old.is_commutative else (old.operands,)
    return any(all(map(_is_same, new.operands, order)) for order in orders)
