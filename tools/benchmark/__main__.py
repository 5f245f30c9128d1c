"""`python -m tools.benchmark [PART...]` prints the tables of docs/performance.md."""

import argparse
import re
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path

from tools.benchmark import backends, overheads, peers, scaling
from tools.benchmark.extremes import EXTREMES
from tools.benchmark.isolation import Failed
from tools.benchmark.programs import MODELS, exported, files_in

PARTS = ("peers", "scaling", "start-up", "weights", "xla", "iree")
_PARTS_WITH_PROGRAMS = ("peers", "xla", "iree")


def main(argv: Sequence[str] | None = None) -> int:
    parser = _parser()
    args = parser.parse_args(argv)
    if unknown := [part for part in args.parts if part not in PARTS]:
        parser.error(f"no part is named {unknown[0]!r}; choose from {', '.join(PARTS)}")
    try:
        pattern = re.compile(args.k)
    except re.error as error:
        parser.error(f"-k: {error}")
    try:
        with tempfile.TemporaryDirectory() as scratch:
            for part in args.parts or (_PARTS_WITH_PROGRAMS if args.programs else PARTS):
                _run(part, args, pattern, Path(scratch))
    except (Failed, OSError) as error:
        print(f"error: {error}", file=sys.stderr)
        return 1
    return 0


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="python -m tools.benchmark", description="Print measurements as Markdown.")
    add = parser.add_argument
    add("parts", nargs="*", metavar="PART", help=f"any of {', '.join(PARTS)}; by default all")
    add("--programs", type=Path, metavar="FOLDER", help="measure its .mlir and .mlirbc files, not the built-in models")
    add("-k", default="", metavar="REGEX", help="only the programs whose names match")
    add("--numerics", default="fast", choices=("exact", "rounding", "fast"), help="default: fast, as the peers work")
    add("--disable", action="append", default=[], metavar="NAME", help="turn a rule or group off for xla and iree")
    add("--effort", type=float, default=1.0, help="scale the sizes of scaling and weights, and the number of runs")
    add("--cache", type=Path, default=Path("build/benchmark"), metavar="FOLDER", help="where exported models are kept")
    return parser


def _run(part: str, args: argparse.Namespace, pattern: re.Pattern[str], scratch: Path) -> None:
    runs = max(1, round(7 * args.effort))
    if part == "scaling":
        scaling.report(list(filter(pattern.search, EXTREMES)), args.numerics, args.effort)
    elif part == "start-up":
        overheads.report_start_up(scratch, runs)
    elif part == "weights":
        overheads.report_weights(scratch, int(2**30 * args.effort), args.numerics, runs)
    elif part == "peers":
        peers.report(_programs(args, pattern, must_run=False), args.numerics, scratch)
    else:
        options = {"numerics": args.numerics, "disable": args.disable}
        backends.report(_programs(args, pattern, must_run=True), part.upper(), options, seconds=2 * args.effort)


def _programs(args: argparse.Namespace, pattern: re.Pattern[str], must_run: bool) -> dict[str, Path]:
    if args.programs:
        found = {name: path for name, path in files_in(args.programs).items() if pattern.search(name)}
    else:
        args.cache.mkdir(parents=True, exist_ok=True)
        names = [name for name, model in MODELS.items() if model.is_runnable or not must_run]
        found = {name: exported(name, args.cache) for name in filter(pattern.search, names)}
    if not found:
        raise Failed("there is no program to measure")
    return found


if __name__ == "__main__":
    sys.exit(main())
