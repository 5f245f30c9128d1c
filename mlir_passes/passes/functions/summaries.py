"""Replacing calls with the bodies of their callees. The inliner in jaxlib's bindings leaves every call alone."""

import re
from dataclasses import dataclass, field
from functools import cache
from typing import Any

from mlir_passes.analysis.inlinable import can_be_inlined
from mlir_passes.bindings.codecs import Memo
from mlir_passes.bindings.host import host_of
from mlir_passes.bindings.native import text_of
from mlir_passes.ir.attribute_policies import DIM_NAMES
from mlir_passes.ir.loading import is_pure_without_view
from mlir_passes.ir.values import VIEWS
from mlir_passes.passes.functions.locations import relocate

# Rules remove most of these. If they counted in full, a function would often turn small only after the rules had run.
_LIGHT = {"stablehlo.broadcast_in_dim", "stablehlo.reshape", "stablehlo.convert"}
_LIGHT_WEIGHT = 1 / 8
_COSTLESS = {"func.return", "stablehlo.return", "stablehlo.constant", "func.func", "sdy.sharding_constraint"}
_SYMBOL_OR_STRING = re.compile(r'@"([^"]*)"|@([\w$.]+)|"[^"]*"')


@dataclass(eq=False)
class Function:
    operation: Any
    # Ops that do work, calls included.
    size: float = 0
    # Calls that say nothing but their callee, with the callee's name.
    calls: list[tuple[Any, str]] = field(default_factory=list)
    # The symbols that it names in any other way, as a composite names its decomposition.
    mentions: list[str] = field(default_factory=list)
    is_mentioned: bool = False
    # Whether an op in it, calls aside, may do more than give its results.
    has_effects: bool = False

    @property
    def is_only_called(self) -> bool:
        """Whether plain calls are all that can reach it."""
        return self.is_private and not self.is_mentioned

    @property
    def is_private(self) -> bool:
        visibility = self.operation.attributes.get("sym_visibility")
        return visibility is not None and visibility.value == "private"

    @property
    def is_dynamic(self) -> bool:
        """Whether its signature has a dynamic shape, or starts with a size that JAX passes in."""
        attributes = self.operation.attributes
        takes_sizes = len(attributes.get("arg_attrs") or ()) and "jax.global_constant" in attributes["arg_attrs"][0]
        return bool(takes_sizes) or "?" in str(attributes["function_type"])

    @property
    def is_refined_for_each_call(self) -> bool:
        """Whether shape refinement needs all its calls to agree. It takes any leading integer scalar for a size."""
        return self.is_dynamic or bool(re.match(r"\(tensor<u?i\d+>", str(self.operation.attributes["function_type"])))

    @property
    def can_be_inlined(self) -> bool:
        return can_be_inlined(self.operation)


def functions_of(module: Any) -> dict[str, Function]:
    """The functions directly in `module`, by name. They are measured only if one could call another."""
    operations = [view.operation for view in module.regions[0].blocks[0].operations]
    functions = {op.attributes["sym_name"].value: Function(op) for op in operations if op.name == "func.func"}
    if len(functions) > 1:
        others = [Function(op) for op in operations if op.name != "func.func"]
        for holder in (*functions.values(), *others):
            _measure(holder)
        mentioned = {name for holder in functions.values() for name in holder.mentions}
        mentioned.update(name for holder in others for name in (*holder.mentions, *(to for _, to in holder.calls)))
        for name in mentioned & functions.keys():
            functions[name].is_mentioned = True
    return functions


@cache
def is_pure_op(name: str) -> bool:
    view = VIEWS.get(name)
    return view.is_pure if view else is_pure_without_view(name)


def _measure(function: Function) -> None:
    advance, size = host_of(function.operation).ir.WalkResult.ADVANCE, 0.0

    def visit(operation: Any) -> Any:
        nonlocal size
        name = operation.name
        weight, is_pure = _TRAITS[name]
        size += weight
        if is_pure:
            return advance
        attributes = operation.attributes
        if name == "func.call" and len(attributes) == 1 + (DIM_NAMES in attributes):
            function.calls.append((operation, attributes["callee"].value))
        else:
            function.has_effects = True
            function.mentions += _symbols_of(operation)
        return advance

    function.operation.walk(visit)
    function.size = size


def _weight_and_purity(name: str) -> tuple[float, bool]:
    if name in _COSTLESS:
        return 0, True
    return _LIGHT_WEIGHT if name in _LIGHT else 1, is_pure_op(name)


_TRAITS = Memo(_weight_and_purity)


def _symbols_of(operation: Any) -> list[str]:
    """The words after `@` in the text of an op, since the bindings abort on some attributes that may hold them."""
    found = _SYMBOL_OR_STRING.findall(text_of(operation, large_elements_limit=0))
    return [bare or _unescaped(quoted) for quoted, bare in found if quoted or bare]


def _unescaped(name: str) -> str:
    """MLIR prints a backslash twice, and a byte outside ASCII or a quote as two hexadecimal digits."""
    escape = re.compile(rb"\\(\\|[0-9A-F]{2})")
    raw = escape.sub(lambda found: b"\\" if found[1] == b"\\" else bytes([int(found[1], 16)]), name.encode())
    return raw.decode(errors="replace")


def inline_call(call: Any, callee: Function) -> list[tuple[Any, str]]:
    """Replace `call` with a copy of the callee's body. Returns the calls in that copy."""
    ir = host_of(call).ir
    copy = Function(callee.operation.clone(ir.InsertionPoint(call)).operation)
    if callee.calls:
        _measure(copy)
    body = copy.operation.regions[0].blocks[0]
    for argument, value in zip(body.arguments, call.operands):
        argument.replace_all_uses_with(value)
    *operations, terminator = body.operations
    relocate(operations, call)
    for operation in operations:
        operation.move_before(call)
    for result, value in zip(call.results, terminator.operands):
        result.replace_all_uses_with(value)
    copy.operation.erase()
    call.erase()
    return copy.calls
