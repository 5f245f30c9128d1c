"""Carrying dimension names through a whole program, and writing them on its results."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from mlir_passes.analysis.dim_names import result_names, unnamed
from mlir_passes.bindings.diagnostics import position_of, shorten
from mlir_passes.errors import InputError
from mlir_passes.ir.dim_names import Names, names_in_signature, names_on, write_names, write_result_names
from mlir_passes.ir.loading import Survey
from mlir_passes.ir.ops.control import Call, While
from mlir_passes.ir.values import Block, Op, Value
from mlir_passes.shapes import DimNameError
from mlir_passes.shapes.names import WILDCARD, unify_from_right, validate

_BRANCHES = {"stablehlo.if", "stablehlo.case", "shape.assuming"}


def infer_dim_names(module: Any) -> None:
    """Propagate `mlir_passes.dim_names` through an `ir.Module` in place. A conflict raises `InputError` at its op."""
    root = module.operation
    with root.context:
        try:
            _Inference(Survey(root)).run()
        except RecursionError:
            raise InputError("error: calls or regions are nested too deeply to infer dimension names") from None


class _Inference:
    def __init__(self, survey: Survey) -> None:
        self.functions = {
            str(op.operation.attributes["sym_name"].value): op
            for op in survey.blocks[0].operations
            if op.name == "func.func" and len(op.regions) == 1
        }
        # A function is worked through once for each way in which its arguments are named.
        self.returns: dict[tuple[Op, tuple[Names, ...]], list[Names] | None] = {}
        self.running: set[Op] = set()
        # What holds of each value in all of those ways.
        self.agreed: dict[Value, Names] = {}
        self.ops = survey.live_ops()

    def run(self) -> None:
        called = {_callee(op) for op in self.ops if isinstance(op, Call)}
        entries = [function for name, function in self.functions.items() if name not in called]
        results = [self.call(entry, list(map(unnamed, entry.regions[0].arguments)), entry) for entry in entries]
        for op in self.ops:
            found = [self.agreed.get(result, ()) for result in op.results]
            if any(map(_has_a_name, found)):
                write_names(op, found)
        for entry, returned in zip(entries, results):
            if returned and any(map(_has_a_name, returned)):
                write_result_names(entry, [each if _has_a_name(each) else None for each in returned])

    def call(self, function: Op, arguments: list[Names], site: Op) -> list[Names] | None:
        body = function.regions[0]
        with _errors_at(site):
            stated = names_in_signature(function, "arg_attrs", len(arguments))
            arguments = _refined(arguments, stated, body.arguments, "pass")
        key = (function, tuple(arguments))
        if key not in self.returns and function not in self.running:
            self.running.add(function)
            known: dict[Value, Names] = {}
            returned = self.block(body, arguments, known)
            self.running.remove(function)
            with _errors_at(body.terminator):
                stated = names_in_signature(function, "res_attrs", len(returned))
                self.returns[key] = _refined(returned, stated, body.returned, "return")
            for value, found in known.items():
                earlier = self.agreed.get(value, found)
                self.agreed[value] = tuple(name if name == other else WILDCARD for name, other in zip(found, earlier))
        return self.returns.get(key)

    def block(self, block: Block, arguments: Sequence[Names], known: dict[Value, Names]) -> list[Names]:
        known.update(zip(block.arguments, arguments))
        for op in block.operations[:-1]:
            with _errors_at(op):
                found = self.results(op, known) or list(map(unnamed, op.results))
                known.update(zip(op.results, _refined(found, names_on(op), op.results, "reconcile")))
        return [known[value] for value in block.returned]

    def results(self, op: Op, known: dict[Value, Names]) -> list[Names] | None:
        inputs = [known[value] for value in op.operands]
        if isinstance(op, Call):
            callee = self.functions.get(_callee(op))
            return self.call(callee, inputs, op) if callee else None
        if isinstance(op, While):
            # Each round can only name more axes.
            while (state := _refined(inputs, self.block(op.body, inputs, known), op.operands, "carry")) != inputs:
                inputs = state
            self.block(op.cond, state, known)
            return state
        if op.name in _BRANCHES:
            state = list(map(unnamed, op.results))
            for branch in op.regions:
                state = _refined(state, self.block(branch, (), known), op.results, "join")
            return state
        return result_names(op, known)


def _refined(
    found: Sequence[Names], other: Sequence[Names | None], values: Sequence[Value], action: str
) -> list[Names]:
    """`found`, with what `other` adds. Values of a type that has no view, such as quantized ones, stay unnamed."""
    return [
        first
        if second is None or not value.type.is_plain
        else unify_from_right(first, validate(second, value.rank), action)
        for first, second, value in zip(found, other, values)
    ]


def _callee(call: Op) -> str:
    return call.operation.attributes["callee"].value


def _has_a_name(names: Names) -> bool:
    return any(name != WILDCARD for name in names)


@contextmanager
def _errors_at(op: Op) -> Iterator[None]:
    try:
        yield
    except DimNameError as error:
        raise InputError(f"{position_of(op.operation.location)}: error: {shorten(str(error))}") from None
