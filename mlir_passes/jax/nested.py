"""A function of `jit` that is called inside another program. JAX lowers it as any other, and we note the call."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple
from weakref import WeakKeyDictionary

from jaxlib.mlir import ir

from mlir_passes.bindings.native import operations_named, remove_dead_functions
from mlir_passes.jax import closed_over, internals, modules, own_options, records
from mlir_passes.jax.request import Request, split
from mlir_passes.report.summary import Report

# On a call, the index of its `Call`.
_TAG = "mlir_passes.call"


class Call(NamedTuple):
    request: Request
    name: str
    arrays: closed_over.Arrays


_calls: WeakKeyDictionary[Any, list[Call]] = WeakKeyDictionary()


class _Unnoticed(tuple):
    """Compiler options that JAX takes for none. It would refuse or log those of a nested function."""

    def __bool__(self) -> bool:
        return False


def stage(original: Callable[..., Any], *args: Any, compiler_options_kvs: Any, **parameters: Any) -> Any:
    request, others = split(compiler_options_kvs)
    options = _Unnoticed(compiler_options_kvs) if request and not others else compiler_options_kvs
    return original(*args, compiler_options_kvs=options, **parameters)


def lower(original: Callable[..., Any], context: Any, *operands: Any, **parameters: Any) -> Any:
    request, others = split(parameters["compiler_options_kvs"])
    if request is None:
        return original(context, *operands, **parameters)
    ops = ir.InsertionPoint.current.block.operations
    start = len(ops)
    results = original(context, *operands, **parameters | {"compiler_options_kvs": others})
    # With `inline=True` there may be no call: the function is then a part of its caller.
    if not _is_inlined(parameters["inline"]):
        (call,) = (op for index in range(start, len(ops)) if (op := ops[index].operation).name == "func.call")
        calls = _calls.setdefault(context.module_context.module, [])
        call.attributes[_TAG] = ir.StringAttr.get(str(len(calls)))
        arrays = [array for array, _ in internals.find("core:jaxpr_const_args")(parameters["jaxpr"].jaxpr)]
        calls.append(Call(request, f"jit_{parameters['name']}", arrays))
    return results


def calls_in(module: Any) -> list[Call]:
    return _calls.get(module, [])


def simplify_callees(module: Any, calls: Sequence[Call], platforms: Sequence[str], is_final: bool) -> None:
    """Give each of the `calls` a simplified copy of its function, the innermost first."""
    functions, visited = modules.functions_in(module), set()
    copies: dict[tuple[str, str], tuple[str, Report]] = {}
    limit = min(call.request.simplifier.memory_limit for call in calls)
    taken = set(map(id, closed_over.within_limit([array for call in calls for array in call.arrays], limit)))

    def simplified_copy(callee: str, call: Call) -> tuple[str, Report]:
        simplifier, part = call.request.simplifier, modules.extract(module, functions, callee)
        arrays = [array if id(array) in taken else None for array in call.arrays]
        report = simplifier.run(part, platforms, arrays, is_final)
        records.add(call.name, report, simplifier.prints_stats)
        name = f"{callee}.simplified{len(copies)}"
        merged = modules.merge(part, module, name)
        functions.update(merged)
        if simplifier.has_options:
            own_options.mark(merged.values(), simplifier.fingerprint)
        return name, report

    def redirect(op: Any) -> None:
        callee, call = op.attributes["callee"].value, calls[int(op.attributes[_TAG].value)]
        key = callee, call.request.simplifier.fingerprint
        if key not in copies:
            copies[key] = simplified_copy(callee, call)
        name, report = copies[key]
        op.attributes["callee"] = ir.FlatSymbolRefAttr.get(name, op.context)
        del op.attributes[_TAG]
        call.request.publish(report)

    def visit(name: str) -> None:
        visited.add(name)
        for callee in modules.symbols_in(functions[name]):
            if callee not in visited:
                visit(callee)
        for op in _tagged_calls(functions[name]):
            redirect(op)

    visit(modules.ENTRY)
    remove_dead_functions(module.operation)


def remove_tags(module: Any) -> None:
    for op in _tagged_calls(module.operation):
        del op.attributes[_TAG]


def _tagged_calls(root: Any) -> list[Any]:
    return [op for op in operations_named(root, "func.call") if _TAG in op.attributes]


def _is_inlined(inline: Any) -> bool:
    return getattr(inline, "name", None) == "JAX_LATE"
