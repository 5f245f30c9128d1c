"""Size, time and memory beside other simplifiers."""

import resource
import time
from functools import cache
from pathlib import Path
from statistics import median
from typing import Any, NamedTuple

from tools.benchmark import tables
from tools.benchmark.isolation import Failed, in_new_process, peak_bytes
from tools.benchmark.programs import text_of

TOOLS = ("mlir-passes", "XLA", "Enzyme-JAX", "MLIR canonicalize")

_MOST_RUNS, _ENOUGH_SECONDS = 5, 2.0
_STRUCTURE = {"module", "func", "return", "yield", "mesh", "constant", "tuple", "get_tuple_element"}


class Outcome(NamedTuple):
    ops: int
    seconds: float
    peak_bytes: int


def report(programs: dict[str, Path], numerics: str, scratch: Path) -> None:
    sizes, times, memories = {}, {}, {}
    for name, path in programs.items():
        try:
            before = f"{in_new_process(_prepare, path, scratch / 'input.mlir'):,}"
        except Failed as reason:
            sizes[name] = [tables.failure(name, reason), *[""] * len(TOOLS)]
            continue
        cells = zip(*(_cells(name, tool, numerics, scratch / "input.mlir") for tool in TOOLS))
        sizes[name], times[name], memories[name] = [before, *next(cells)], next(cells), next(cells)
    for title, columns, rows in (
        ("Ops left", ("Input", *TOOLS), sizes),
        ("Time from text to text", TOOLS, times),
        ("Memory of the process", TOOLS, memories),
    ):
        tables.heading(title, "Program", *columns)
        for name, row in rows.items():
            tables.row(name, *row)


def _cells(name: str, tool: str, numerics: str, path: Path) -> tuple[str, ...]:
    try:
        outcome = in_new_process(_measure, tool, numerics, path)
    except Failed as reason:
        return (tables.failure(f"{name}, {tool}", reason),) * 3
    return f"{outcome.ops:,}", tables.duration(outcome.seconds), tables.memory(outcome.peak_bytes)


def _prepare(path: Path, copy: Path) -> int:
    text = text_of(path)
    copy.write_text(text)
    return count_ops(text)


def _measure(tool: str, numerics: str, path: Path) -> Outcome:
    from tools.benchmark.simplifiers import SIMPLIFIERS, WARM_UP

    simplify, text = SIMPLIFIERS[tool](numerics), path.read_text()
    simplify(WARM_UP)
    times: list[float] = []
    while len(times) < _MOST_RUNS and sum(times) < _ENOUGH_SECONDS:
        start = time.process_time()
        output = simplify(text)
        times.append(time.process_time() - start)
        if len(times) == 1:
            peak = peak_bytes(resource.getrusage(resource.RUSAGE_SELF))
    return Outcome(count_ops(output), median(times), peak)


def count_ops(text: str) -> int:
    """Tools differ in what they outline and in how they spell a splat, so neither is counted."""
    from mlir_passes.bindings.native import operations_in
    from mlir_passes.formats.reading import read_module
    from mlir_passes.passes.functions.summaries import functions_of

    module = read_module(text, allow_unregistered_dialects=True)
    functions = functions_of(module.operation)

    @cache
    def with_callees(name: str) -> int:
        return sum(
            with_callees(op.attributes["callee"].value) if op.name == "func.call" else _is_work(op)
            for op in operations_in(functions[name].operation)
        )

    return sum(with_callees(name) for name, function in functions.items() if not function.is_private)


def _is_work(op: Any) -> bool:
    kind = op.name.partition(".")[2]
    if kind in ("broadcast", "broadcast_in_dim"):
        return getattr(op.operands[0].owner, "name", None) != "stablehlo.constant"
    return kind not in _STRUCTURE
