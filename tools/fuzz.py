"""Simplify random programs, and print a small case for each fault. See docs/contributing.md."""

import argparse
import sys
import warnings
from itertools import count, takewhile
from random import Random
from typing import Any

from tqdm import tqdm

from mlir_passes.rules import all_rules
from tools.fuzzing.back_ends import ENGINES
from tools.fuzzing.checking import Checker, Fault
from tools.fuzzing.generating import random_program
from tools.fuzzing.program import Program
from tools.fuzzing.seeds import quickest, seeds_of
from tools.fuzzing.shrinking import describe, shrunk, with_blame
from tools.fuzzing.varying import VARIATIONS, varied
from tools.rule_files import runs

BATCH = 50
_LEVELS = ("exact", "rounding", "exact", "rounding", "fast")


def batch_of(seed: int, source: str = "both") -> tuple[list[Program], dict[str, Any]]:
    """The seed decides the programs and the options."""
    rng = Random(seed)
    options: dict[str, Any] = {"numerics": _LEVELS[seed % len(_LEVELS)]}
    if source == "random" or (source == "both" and seed % 2):
        return [random_program(rng, dynamic_sizes=seed % 7 == 6) for _ in range(BATCH)], options
    run = rng.choice(runs())
    seeds = quickest(seeds_of(run))
    # With all the rules, another may come before those that the file is about.
    kept = run.options if rng.random() < 0.5 else {k: v for k, v in run.options.items() if k not in ("only", "disable")}
    programs = [
        varied(each.text, [(variation, rng) for variation in rng.choices(VARIATIONS, k=rng.randint(1, 4))])
        for each in rng.choices(seeds, k=BATCH)
    ]
    distinct = list(dict.fromkeys(programs))
    # One that runs alone costs as much as ten in a batch.
    programs = [each for each in distinct if not each.alone] + [each for each in distinct if each.alone][: BATCH // 10]
    return programs, kept | options if rng.random() < 0.5 else kept


def check_batch(checker: Checker, seed: int, source: str, backend: str | None, run_on: str | None) -> list[Fault]:
    checker.seed = seed
    programs, options = batch_of(seed, source)
    options = options | {"checked": True} | ({"backend": backend} if backend else {})
    if run_on:
        # Rules that are asked for by name may build what a back end lacks.
        return checker.check_on(run_on, programs, {k: v for k, v in options.items() if k not in ("only", "enable")})
    return checker.check(programs, options)


def main(arguments: list[str] | None = None) -> int:
    parser = argparse.ArgumentParser(prog="python -m tools.fuzz", description=__doc__)
    parser.add_argument("--programs", type=int, default=5000, help="how many to check (default: 5000)")
    parser.add_argument(
        "--seed", type=int, default=0, help=f"of the first batch of up to {BATCH}; it counts up from there"
    )
    parser.add_argument(
        "--source", choices=("random", "lit", "both"), default="both", help="new programs, or variations of lit tests"
    )
    parser.add_argument("--backend", metavar="NAME|FILE", help="simplify for this back end's profile")
    parser.add_argument("--run-on", choices=ENGINES, help="run on this back end, and report what was right before")
    parser.add_argument("--time", action="store_true", help="look for programs that XLA runs slower or in more memory")
    args = parser.parse_args(arguments)
    if args.time:
        from tools.fuzzing.timing import find_harm

        return int(find_harm(args.programs, args.seed, args.backend) > 0)
    warnings.filterwarnings("ignore", ".* stands in for it")
    checker = Checker()
    with tqdm(total=args.programs, unit="program", disable=None) as progress:
        # A batch loses its duplicates, so the number of batches is not known beforehand.
        for seed in takewhile(lambda _: checker.counts.total() < args.programs, count(args.seed)):
            for fault in check_batch(checker, seed, args.source, args.backend, args.run_on):
                print(f"// seed {seed}\n{describe(with_blame(shrunk(fault)))}// -----", flush=True)
            progress.update(checker.counts.total() - progress.n)
    print(", ".join(f"{number} {what}" for what, number in checker.counts.most_common()), file=sys.stderr)
    print(f"{len(checker.fired)} of {len(all_rules())} rules fired, {checker.fired.total()} times", file=sys.stderr)
    for reason, programs in checker.not_run.items():
        print(f"{len(programs)} not run: {reason}", file=sys.stderr)
        if "crashed" in reason:
            print(min((program.text for program in programs), key=len), file=sys.stderr)
    return int(checker.counts["faulty"] > 0)


if __name__ == "__main__":
    sys.exit(main())
