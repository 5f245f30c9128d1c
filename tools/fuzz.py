"""Simplify random programs, and print a small case for each fault. See docs/checking-rules.md."""

import argparse
import sys
from random import Random

from tqdm import tqdm

from mlir_passes.rules import all_rules
from tools.fuzzing.checking import Checker, Fault
from tools.fuzzing.generating import random_program
from tools.fuzzing.shrinking import describe, shrunk, with_blame

BATCH = 50
_LEVELS = ("exact", "rounding", "exact", "rounding", "fast")


def check_batch(checker: Checker, seed: int) -> list[Fault]:
    """The seed decides the programs, their inputs and the options."""
    rng, checker.seed = Random(seed), seed
    options = {"numerics": _LEVELS[seed % len(_LEVELS)]}
    programs = [random_program(rng, dynamic_sizes=seed % 11 == 10) for _ in range(BATCH)]
    return checker.check(programs, options)


def main(arguments: list[str] | None = None) -> int:
    parser = argparse.ArgumentParser(prog="python -m tools.fuzz", description=__doc__)
    parser.add_argument("--programs", type=int, default=5000, help="how many to check (default: 5000)")
    parser.add_argument("--seed", type=int, default=0, help=f"of the first {BATCH} programs; it counts up from there")
    args = parser.parse_args(arguments)
    checker = Checker()
    for seed in tqdm(range(args.seed, args.seed - -args.programs // BATCH), unit="batch", disable=None):
        for fault in check_batch(checker, seed):
            print(f"// seed {seed}\n{describe(with_blame(shrunk(fault)))}// -----", flush=True)
    print(", ".join(f"{count} {what}" for what, count in checker.counts.most_common()), file=sys.stderr)
    print(f"{len(checker.fired)} of {len(all_rules())} rules fired, {checker.fired.total()} times", file=sys.stderr)
    for reason, count in checker.not_run.most_common():
        print(f"{count} not run: {reason}", file=sys.stderr)
    return int(checker.counts["faulty"] > 0)


if __name__ == "__main__":
    sys.exit(main())
