"""Simplifying the functions that stay functions, and the calls to them."""

from collections import defaultdict
from typing import Any

from mlir_passes.bindings.native import merge_common_ops, remove_dead_code, remove_dead_functions
from mlir_passes.passes.functions import edits as edit
from mlir_passes.passes.functions.inlining import (
    SMALL_FOR_BACK_END,
    SMALL_FUNCTION,
    callees_first,
    inline_among,
    used_functions,
)
from mlir_passes.passes.functions.summaries import Function


def simplify_functions(module: Any, is_for_back_end: bool = False) -> bool:
    """Inline, then trim what is left. Returns whether anything changed."""
    functions = used_functions(module)
    changed = inline_among(module, functions, small=SMALL_FOR_BACK_END if is_for_back_end else SMALL_FUNCTION)
    if changed:
        functions = used_functions(module)
    if not any(function.calls for function in functions.values()):
        return changed
    if changed:
        # Inlining leaves equal constants behind, and those tell equal calls apart.
        merge_common_ops(module)
    order = list(callees_first(functions))
    trimmed = _merge_equal_functions(functions, order)
    trimmed |= _drop_idle_calls(functions, order)
    trimmed |= _narrow_signatures(functions, order)
    if trimmed:
        remove_dead_functions(module)
    return changed or trimmed


def _merge_equal_functions(functions: dict[str, Function], order: list[str]) -> bool:
    """Make the calls of functions with the same text go to the first of them."""
    outlines: dict[tuple, list[str]] = defaultdict(list)
    will_be_refined = any(function.is_dynamic for function in functions.values())
    for name in order:
        function = functions[name]
        if will_be_refined and function.is_refined_for_each_call:
            continue
        if function.is_only_called and function.can_be_inlined:
            outlines[function.size, function.operation.attributes["function_type"]].append(name)
    suspects = {name for names in outlines.values() if len(names) > 1 for name in names}
    firsts: dict[str, str] = {}
    twins: dict[str, str] = {}
    for name in dict.fromkeys([*order, *functions]) if suspects else ():
        function = functions[name]
        for place, (call, callee) in enumerate(function.calls):
            if callee in twins:
                edit.redirect(call, twins[callee])
                function.calls[place] = (call, twins[callee])
        if name in suspects and (first := firsts.setdefault(edit.text_without_name(function), name)) != name:
            twins[name] = first
    return bool(twins)


def _drop_idle_calls(functions: dict[str, Function], order: list[str]) -> bool:
    """Erase the calls of pure functions that are unused or repeat an earlier one."""
    pure: set[str] = set()
    for name in order:
        function = functions[name]
        if not function.has_effects and function.can_be_inlined and all(to in pure for _, to in function.calls):
            pure.add(name)
    changed = False
    for function in functions.values():
        count = len(function.calls)
        # MLIR's CSE then merges the users of merged calls, which may make later calls equal.
        while _merge_equal_calls(function, pure):
            merge_common_ops(function.operation)
        needed = []
        for call, callee in reversed(function.calls):
            if callee in pure and all(map(edit.is_unused, call.results)):
                edit.erase_with_inputs(call)
            else:
                needed.append((call, callee))
        function.calls = needed[::-1]
        changed |= len(needed) < count
    return changed


def _merge_equal_calls(function: Function, pure: set[str]) -> bool:
    firsts: dict[tuple, Any] = {}
    calls, function.calls = function.calls, []
    for call, callee in calls:
        first = firsts.setdefault((callee, call.block, *call.operands), call) if callee in pure else call
        if first is call:
            function.calls.append((call, callee))
        else:
            edit.replace_call(call, first.results)
    return len(function.calls) < len(calls)


def _narrow_signatures(functions: dict[str, Function], order: list[str]) -> bool:
    """Results go from callers down, and arguments from callees up, so that one round reaches any depth."""
    calls: dict[str, list[Any]] = defaultdict(list)
    for function in functions.values():
        for call, callee in function.calls:
            calls[callee].append(call)
    editable = [name for name in order if calls[name] and functions[name].is_only_called]
    editable = [name for name in editable if functions[name].can_be_inlined]
    changed = False
    for name in reversed(editable):
        changed |= _share_with_callers(functions[name], calls[name])
        changed |= _drop_unused(functions[name], calls[name])
    for name in editable if changed else ():
        remove_dead_code(functions[name].operation)
        _drop_unused(functions[name], calls[name])
    return changed


def _share_with_callers(function: Function, calls: list[Any]) -> bool:
    """Bypass each argument that is always one constant or another argument, and each result that repeats a value."""
    body, changed = edit.body_of(function), False
    arguments = list(body.arguments)
    firsts: dict[tuple, Any] = {}
    for argument, given in zip(arguments, zip(*(call.operands for call in calls))):
        if edit.is_unused(argument):
            continue
        if edit.are_one_constant(given):
            argument.replace_all_uses_with(edit.copy_into(function, given[0]))
        elif (first := firsts.setdefault(given, argument)) is not argument:
            argument.replace_all_uses_with(first)
        else:
            continue
        changed = True
    sources = {argument: ("operands", index) for index, argument in enumerate(arguments)}
    for index, value in enumerate(body.operations[len(body.operations) - 1].operands):
        side, place = sources.setdefault(value, ("results", index))
        for call in calls if (side, place) != ("results", index) else ():
            changed |= not edit.is_unused(call.results[index])
            call.results[index].replace_all_uses_with(getattr(call, side)[place])
    return changed


def _drop_unused(function: Function, calls: list[Any]) -> bool:
    """`calls` is kept up to date."""
    used = [not all(map(edit.is_unused, values)) for values in zip(*(call.results for call in calls))]
    results = [index for index, is_used in enumerate(used) if is_used]
    if len(results) < len(used):
        calls[:] = edit.narrow_signature(function, calls, range(len(calls[0].operands)), results)
        remove_dead_code(function.operation)
    present = list(edit.body_of(function).arguments)
    arguments = [index for index, argument in enumerate(present) if not edit.is_unused(argument)]
    if len(arguments) < len(present):
        calls[:] = edit.narrow_signature(function, calls, arguments, range(len(results)))
    return len(results) < len(used) or len(arguments) < len(present)
