"""Plant faults in programs, one at a time, and count how many `compare` finds. Misses go to standard error."""

import argparse
import sys
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path
from unittest.mock import patch

import numpy as np

import mlir_passes
from mlir_passes.rules.optimize.loops import state
from mlir_passes.verify import Outcome
from tools.benchmark import tables
from tools.benchmark.programs import text_of
from tools.faults.planting import Fault, faults

# Several axes get one size, so that mixing them up leaves a valid program.
_SMALL_SIZES = {"TOKENS": 16, "WIDTH": 64, "VOCABULARY": 128}
_HARMLESS = "harmless"


def small_models() -> dict[str, str]:
    """One layer of each of the benchmark's models. They are still too large for the interpreter."""
    from tools.benchmark import models

    with patch.multiple(models, **_SMALL_SIZES):  # type: ignore[call-overload]
        return {
            "transformer": models.transformer(1),
            "convnet": models.convnet(1),
            "LSTM gradient": models.lstm_gradient(1),
            "training step": models.training_step(1),
        }


def _normal_form(text: str) -> str:
    """Programs with the same one are equal. Unrolling shows that a loop overwrites all of a buffer."""
    with patch.multiple(state, _MOST_UNROLLED_TRIPS=64, _MOST_UNROLLED_OPS=10_000):
        return mlir_passes.simplify_text(text, disable="while-batch-trips")


def outcomes(text: str, count: int, seed: int, timeout: float | None) -> Iterator[tuple[Fault, str]]:
    """`count` faults with what `compare` said, and between them those that provably change nothing."""
    simplified = _normal_form(text)
    for fault in faults(text, np.random.default_rng(seed)):
        outcome = mlir_passes.compare(text, fault.text, seed=seed, timeout=timeout).outcome
        if outcome is Outcome.AGREE and _normal_form(fault.text) == simplified:
            yield fault, _HARMLESS
            continue
        yield fault, outcome
        if not (count := count - 1):
            return


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.faults", description=__doc__)
    parser.add_argument("files", nargs="*", type=Path, help="your own programs (default: the benchmark's models)")
    parser.add_argument("--faults", type=int, default=80, metavar="N", help="in each program (default: 80)")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--timeout", type=float, default=30, help="seconds for one run; a fault may never end a loop")
    args = parser.parse_args(arguments)
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    programs = {path.name: text_of(path) for path in args.files} or small_models()
    tables.heading("Planted faults", "", "Planted", "Found", "Not run", "Missed", "Left out as harmless", "Share found")
    for name, text in programs.items():
        for fault, outcome in outcomes(text, args.faults, args.seed, args.timeout):
            for row in (name, fault.kind, "all"):
                counts[row][outcome] += 1
            if outcome in (Outcome.AGREE, Outcome.NOT_RUN):
                print(f"{name}, {fault.description}: {outcome}", file=sys.stderr, flush=True)
        _row(name, counts.pop(name, Counter()))
    for row in sorted(counts, key=lambda row: (row == "all", row)):
        _row(row, counts[row])


def _row(name: str, counts: Counter[str]) -> None:
    planted = counts.total() - counts[_HARMLESS]
    figures = planted, *(counts[key] for key in (Outcome.DIFFER, Outcome.NOT_RUN, Outcome.AGREE, _HARMLESS))
    tables.row(name, *map(str, figures), f"{counts[Outcome.DIFFER] / max(1, planted):.1%}")


if __name__ == "__main__":
    main()
