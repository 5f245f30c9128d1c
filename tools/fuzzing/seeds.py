"""The functions of the rules' lit files, as programs to vary."""

import math
import re
from collections import defaultdict
from dataclasses import dataclass
from functools import cache

import mlir_passes
from mlir_passes.formats.reading import read_module
from mlir_passes.ir.values import Op
from mlir_passes.rewrite.base import Rule
from mlir_passes.rewrite.observer import Observer
from tools.rule_files import Run

_MOST_ELEMENTS = 1000


@dataclass(frozen=True)
class Seed:
    text: str
    """The function, renamed to @main, and what it refers to, in the generic syntax."""
    run: Run
    rules: frozenset[str]
    """Those that fire on it."""
    is_runnable: bool = True

    @property
    def largest_size(self) -> int:
        shapes = re.findall(r"tensor<([\d?x]+)x", self.text)
        return max((math.prod(map(int, re.findall(r"\d+", shape))) for shape in shapes), default=1)


class _ByFunction(Observer):
    def __init__(self) -> None:
        self.rules: defaultdict[str, set[str]] = defaultdict(set)

    def fired(self, rule: Rule, op: Op) -> None:
        function = op.operation
        while "sym_name" not in function.attributes:
            function = function.parent
        self.rules[function.attributes["sym_name"].value].add(rule.name)


@cache
def seeds_of(run: Run) -> list[Seed]:
    """Every public function, whether it is there to fire a rule or to just miss one."""
    module, observer = read_module(run.text), _ByFunction()
    symbols = {
        op.attributes["sym_name"].value: op.operation.get_asm(print_generic_op_form=True, use_local_scope=True)
        for op in module.body
    }
    mlir_passes.simplify(module, **run.options, observer=observer)
    seeds, unrunnable = [], run.unrunnable
    for name, text in symbols.items():
        if text.startswith('"func.func"') and 'sym_visibility = "private"' not in text:
            needed = [name]
            for symbol in needed:
                needed += [used for used in symbols if used not in needed and re.search(rf"@{used}\b", symbols[symbol])]
            callees = [_private(symbols[symbol]) for symbol in needed[1:]]
            whole = re.sub(rf'(@|sym_name = "){name}\b', r"\1main", "\n".join([text, *callees]))
            rules = frozenset().union(*(observer.rules[symbol] for symbol in needed))
            seeds.append(Seed(whole, run, rules, name not in unrunnable))
    return seeds


def quickest(seeds: list[Seed]) -> list[Seed]:
    """Those that are small and can be run, or else the smallest."""
    small = [seed for seed in seeds if seed.largest_size <= _MOST_ELEMENTS and seed.is_runnable]
    return small or [min(seeds, key=lambda seed: (not seed.is_runnable, seed.largest_size))]


def _private(text: str) -> str:
    if "sym_visibility" in text or not text.startswith('"func.func"'):
        return text
    return text.replace("sym_name = ", 'sym_visibility = "private", sym_name = ', 1)
