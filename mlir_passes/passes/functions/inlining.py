"""Choosing the calls to inline: those that leave the program smaller, or barely larger."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

from mlir_passes.bindings.native import remove_dead_functions
from mlir_passes.passes.functions.summaries import Function, functions_of, inline_call

# A function of up to this many ops is inlined at every call, so each call grows by a bounded amount.
SMALL_FUNCTION = 12
# The same in a program with dynamic shapes, since sizes are not followed into or out of a call.
SMALL_DYNAMIC_FUNCTION = 100
# The same for a back end, which would inline them itself, so that only our own time counts.
SMALL_FOR_BACK_END = 40
_NEARLY_SMALL = 4 * SMALL_FUNCTION
_MOST_SIMPLIFIED_EARLY = 1000


def inline_calls(module: Any, every_dynamic: bool = False) -> bool:
    """Inline small functions and those with one caller, and drop unused ones. Returns whether any call went.

    With `every_dynamic`, a function that depends on dynamic sizes is inlined however large it is.
    """
    return inline_among(module, used_functions(module), every_dynamic)


def used_functions(module: Any) -> dict[str, Function]:
    """Drop the functions that nothing can reach, and give the others."""
    if module.name != "builtin.module":
        return {}
    remove_dead_functions(module)
    return functions_of(module)


def inline_among(
    module: Any, functions: dict[str, Function], every_dynamic: bool = False, small: int = SMALL_FUNCTION
) -> bool:
    call_counts = Counter(callee for function in functions.values() for _, callee in function.calls)
    chosen = _choose(functions, call_counts, every_dynamic, small)
    # Outermost calls first, so that each op is copied once however deep the calls go.
    calls = [call for name, function in functions.items() if name not in chosen for call in function.calls]
    inlined = False
    while calls:
        call, callee = calls.pop()
        if callee in chosen:
            calls += inline_call(call, functions[callee])
            inlined = True
    if inlined:
        remove_dead_functions(module)
    return inlined


def nearly_small_functions(module: Any) -> list[Any]:
    """The functions that rules might shrink until they are inlined; none if simplifying them twice would cost much."""
    functions = functions_of(module).values() if module.name == "builtin.module" else ()
    near = [f for f in functions if f.is_only_called and 0 < f.size <= _NEARLY_SMALL and f.can_be_inlined]
    return [f.operation for f in near] if sum(f.size for f in near) <= _MOST_SIMPLIFIED_EARLY else []


def _choose(
    functions: dict[str, Function], call_counts: Counter[str], every_dynamic: bool, small: int
) -> dict[str, float]:
    """The functions to inline, each with the size that it will then have."""
    chosen: dict[str, float] = {}
    is_dynamic = bool(call_counts) and any(function.is_dynamic for function in functions.values())
    small = SMALL_DYNAMIC_FUNCTION if is_dynamic else small
    for name in callees_first(functions):
        function = functions[name]
        size = function.size + sum(chosen.get(callee, 1) - 1 for _, callee in function.calls)
        is_free = call_counts[name] == 1 and function.is_only_called
        is_small = size <= small or (every_dynamic and function.is_dynamic)
        if call_counts[name] and (is_free or is_small) and function.can_be_inlined:
            chosen[name] = size
    return chosen


def callees_first(functions: dict[str, Function]) -> Iterator[str]:
    """Each function after all that it calls. Those that lead to recursion are left out."""
    waiting = {name: {callee for _, callee in function.calls} for name, function in functions.items()}
    callers: dict[str, list[str]] = {}
    for name, callees in waiting.items():
        for callee in callees:
            callers.setdefault(callee, []).append(name)
    ready = [name for name, callees in waiting.items() if not callees]
    while ready:
        name = ready.pop()
        yield name
        for caller in callers.get(name, ()):
            waiting[caller].remove(name)
            if not waiting[caller]:
                ready.append(caller)
