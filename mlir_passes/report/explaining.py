"""Telling each rewrite, why a rule declined, and what a looser numerics level would add."""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Any

from mlir_passes.analysis.cost.change import Price
from mlir_passes.analysis.program_size import measure
from mlir_passes.bindings.diagnostics import source_position
from mlir_passes.ir.graph import Graph
from mlir_passes.ir.values import VIEWS, Op, Opaque
from mlir_passes.numerics import FAST, Numerics
from mlir_passes.passes.pipeline import run_pipeline
from mlir_passes.passes.selection import chosen_rules
from mlir_passes.report.summary import duration
from mlir_passes.rewrite.base import Rule
from mlir_passes.rewrite.commit import Committer
from mlir_passes.rewrite.dispatch import deciding_element
from mlir_passes.rewrite.observer import Observer
from mlir_passes.rewrite.options import Options
from mlir_passes.tally import Tally

_PLACES_PER_REASON = 5


class Narrator(Observer):
    def __init__(self, name: str, write: Callable[[str], Any]) -> None:
        self.name, self.write = name, write

    def fired(self, rule: Rule, op: Op) -> None:
        self.write(f"{_place(op, self.name)}: {rule.name}, on {op.name} : {op.type}: {rule.summary}")

    def priced(self, price: Price) -> None:
        self.write(f"  estimated time: {duration(price.before)} -> {duration(price.after)}")


def looser_levels(root: Any, options: Options) -> Iterator[str]:
    """What each looser level would still do to a simplified program. The program is not changed."""
    copy = root.clone(False).operation
    for level in Numerics:
        if level > options.numerics:
            before = measure(copy).ops
            fired = run_pipeline(copy, replace(options, numerics=level, arg_shapes={}, observer=None, tally=Tally()))
            rules = ", ".join(f"{name} ({count})" for name, count in fired.most_common())
            gain = f"take {before:,} ops to {measure(copy).ops:,}: {rules}" if fired else "add nothing"
            yield f"--numerics={level} would {gain}"


def why_declined(root: Any, rule: Rule, options: Options, name: str) -> Iterator[str]:
    """The reasons for which `rule` leaves the ops of a simplified program alone, each with some places."""
    # Even a rewrite that is taken back may drop hints, so rules are tried on a copy.
    copy = root.clone(False).operation
    places: dict[str, list[str]] = {}
    counts: Counter[str] = Counter()
    is_chosen = rule in chosen_rules(options)
    with root.context:
        graph = Graph(copy, options.layout_sensitive)
        for op in graph.live_ops():
            if op.name in rule.named if rule.named else issubclass(VIEWS.get(op.name, Opaque), rule.roots):
                place = f"{_place(op, name)}: {op.name} : {op.type}"
                reason = _reason(rule, op, graph, options, is_chosen)
                counts[reason] += 1
                places.setdefault(reason, []).append(place)
        graph.unpin()
        graph.close()
    yield f"{rule.name}: {rule.summary}"
    if not counts:
        yield "  no op of its kind is left"
    for reason, count in counts.most_common():
        yield f"  {count:,} {'op' if count == 1 else 'ops'}: {reason}"
        yield from (f"    {place}" for place in places[reason][:_PLACES_PER_REASON])


def _reason(rule: Rule, op: Op, graph: Graph, options: Options, is_chosen: bool) -> str:
    element = deciding_element(op)
    if isinstance(op, Opaque) and not rule.named:
        return "the op has attributes or types that must survive, such as a sharding"
    if element.kind not in rule.on:
        return f"it does not hold for {element}"
    if not (op.is_static or rule.dynamic):
        return "it needs static shapes"
    level = max(options.numerics, rule.level_for(element))
    if reason := _try(rule, op, Committer(graph, replace(options, numerics=level))):
        # Some rules choose their level by the values that they meet.
        if level is FAST or _try(rule, op, Committer(graph, replace(options, numerics=FAST))):
            return reason
        return f"{reason}; a looser --numerics allows it"
    needs = [f"--numerics={level}"] * (level > options.numerics) + [f"--enable={rule.name}"] * (not is_chosen)
    return f"it would fire with {' '.join(needs)}" if needs else "it would fire now, but its phase is over"


def _try(rule: Rule, op: Op, committer: Committer) -> str | None:
    """Why the rule declines, or None if it would fire."""
    committer.observer = last = _LastReason()
    if committer.propose(op, [(rule, *attempt) for attempt in rule.attempts(list(map(type, op.operands)))]):
        committer.take_back()
        return None
    return last.reason


class _LastReason(Observer):
    reason = "the operands do not match"

    def declined(self, rule: Rule, op: Op, reason: str) -> None:
        self.reason = reason


def _place(op: Op, name: str) -> str:
    return source_position(op.operation.location, name)
