"""Fixing the sizes of the entry function's arguments, and making static all that follows from them."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import closing
from math import inf
from typing import Any

from mlir_passes.analysis.sizes.conflicts import conflict_at
from mlir_passes.analysis.sizes.scope import scope_at
from mlir_passes.bindings.diagnostics import position_of, shorten
from mlir_passes.datatypes.types import Type, tensor_type
from mlir_passes.errors import InputError
from mlir_passes.ir.graph import Graph
from mlir_passes.ir.ops.dynamic import is_shape_assertion
from mlir_passes.ir.values import Argument, Op, Result, Value
from mlir_passes.passes.functions.inlining import inline_calls
from mlir_passes.passes.refinement import native_refinement as refining

Shapes = Mapping[int, Sequence[int | None]]


def fix_arguments(root: Any, shapes: Shapes, simplify: Callable[[], None]) -> None:
    """`simplify` runs the rules, which fold the arithmetic on sizes that StableHLO's own refinement cannot."""
    entry = refining.entry_function(root)
    refining.require_refinement(root)
    types = refining.argument_types(entry)
    narrowed = {index: _narrowed(index, shape, types, refining.name_of(entry)) for index, shape in shapes.items()}
    if refining.is_called(entry, root):
        raise InputError(f"error: cannot fix the argument shapes of @{refining.name_of(entry)}, which is also called")
    refining.narrow_arguments(entry, {index: type_ for index, type_ in narrowed.items() if type_ is not types[index]})
    # A function can be refined for only one set of sizes.
    inline_calls(root, every_dynamic=True)
    dynamic_before = inf
    while True:
        # Rules may remove the evidence of a conflict.
        _settle_checks(root, shapes)
        simplify()
        dynamic = _settle_checks(root, shapes)
        if not 0 < dynamic < dynamic_before:
            return
        dynamic_before = dynamic
        if fault := refining.refine_types(root):
            raise InputError(f"error: the program cannot run with {_described(shapes, shapes)}: {shorten(fault)}")


def _narrowed(index: int, shape: Sequence[int | None], types: list[Type], function: str) -> Type:
    if index >= len(types):
        raise InputError(f"error: @{function} has no argument {index}; it has {len(types)}, counted from 0")
    type_, given = types[index], _described([index], {index: shape})
    if not type_.is_plain or not type_.is_tensor:
        raise InputError(f"error: cannot have {given}: {type_} is not a ranked tensor of plain numbers")
    if len(shape) != type_.rank or any(None not in pair and pair[0] != pair[1] for pair in zip(type_.shape, shape)):
        raise InputError(f"error: cannot have {given}: its type is {type_}")
    return tensor_type([stated if size is None else size for stated, size in zip(type_.shape, shape)], type_.element)


def _settle_checks(root: Any, shapes: Shapes) -> int:
    """Refuse sizes that are sure to fail, and drop the assertions that now hold. Counts the ops on dynamic shapes."""
    entry = refining.entry_function(root)
    with closing(Graph(root)) as graph:
        ops = graph.live_ops()
        met = []
        for op in ops:
            scope = scope_at(op)
            if (conflict := conflict_at(op, scope)) and _always_runs(op, entry):
                blamed = _described(_arguments_behind(op) & shapes.keys() or shapes, shapes)
                place = position_of(op.operation.location)
                raise InputError(f"{place}: error: the program cannot run with {blamed}: {shorten(conflict)}")
            if is_shape_assertion(op) and scope.contents(op.operands[0]) == (1,):
                met.append(op)
        for op in met:
            graph.erase(op)
        graph.unpin()
        return sum(op.is_alive and not op.is_static for op in ops)


def _always_runs(op: Op, entry: Any) -> bool:
    owner = op.block.owner
    while owner is not None and owner.name == "shape.assuming":
        owner = owner.block.owner
    return owner is not None and owner.operation == entry


def _arguments_behind(op: Op) -> set[int]:
    waiting: list[Value] = op.operands[:1] if is_shape_assertion(op) else op.operands[:]
    seen, found = set(waiting), set()
    while waiting:
        value = waiting.pop()
        source: Any = value.owner if isinstance(value, Result) else value
        if isinstance(source, Argument):
            found.add(source.index)
            continue
        inputs = {*source.operands, *(source.regions[0].returned if source.name == "shape.assuming" else ())}
        waiting += inputs - seen
        seen |= inputs
    return found


def _described(indices: Iterable[int], shapes: Shapes) -> str:
    sizes = {i: "x".join("?" if size is None else str(size) for size in shapes[i]) for i in sorted(indices)}
    return " and ".join(f"argument {i} of shape {text or '()'}" for i, text in sizes.items())
