"""`python -m tools.benchmark [PART...]` prints the tables of docs/performance.md."""

import argparse
import re
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path

from tools.benchmark import jit_calls, overheads, peers, plot, run_time, scaling, tables
from tools.benchmark.extremes import EXTREMES
from tools.benchmark.isolation import Failed
from tools.benchmark.programs import Program, built_in, files_in

PARTS = ("xla", "iree", "peers", "scaling", "start-up", "weights", "jit")
_PARTS_WITH_PROGRAMS = ("xla", "iree", "peers")
_PAGE = Path(__file__).parents[2] / "docs" / "performance.md"


def main(argv: Sequence[str] | None = None) -> int:
    parser = _parser()
    args = parser.parse_args(argv)
    if unknown := [part for part in args.parts if part not in PARTS]:
        parser.error(f"no part is named {unknown[0]!r}; choose from {', '.join(PARTS)}")
    try:
        pattern = re.compile(args.k)
    except re.error as error:
        parser.error(f"-k: {error}")
    if args.update and (args.programs or args.k):
        parser.error("--update takes whole tables of the built-in programs")
    run_times: dict[str, dict[str, run_time.Row]] = {}
    try:
        with tempfile.TemporaryDirectory() as scratch:
            for part in args.parts or (_PARTS_WITH_PROGRAMS if args.programs else PARTS):
                if part in ("xla", "iree"):
                    options = {"numerics": args.numerics, "disable": args.disable}
                    programs = _programs(args, pattern, to_run=True)
                    run_times[part.upper()] = run_time.report(programs, part.upper(), options, 2 * args.effort)
                else:
                    _run(part, args, pattern, Path(scratch))
        if args.update:
            tables.put_into(_PAGE)
            if len(run_times) == 2:
                plot.draw(run_times, _PAGE.with_name("run-time.svg"))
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
    add("--update", action="store_true", help="put the tables and the plot into docs/performance.md")
    add("--cache", type=Path, default=Path("build/benchmark"), metavar="FOLDER", help="where exported models are kept")
    return parser


def _run(part: str, args: argparse.Namespace, pattern: re.Pattern[str], scratch: Path) -> None:
    runs = max(1, round(7 * args.effort))
    if part == "scaling":
        scaling.report(list(filter(pattern.search, EXTREMES)), args.numerics, args.effort)
    elif part == "start-up":
        overheads.report_start_up(scratch, runs)
    elif part == "jit":
        jit_calls.report(runs)
    elif part == "weights":
        overheads.report_weights(scratch, int(2**30 * args.effort), args.numerics, runs)
    else:
        paths = {name: program.path for name, program in _programs(args, pattern, to_run=False).items()}
        peers.report(paths, args.numerics, scratch)


def _programs(args: argparse.Namespace, pattern: re.Pattern[str], to_run: bool) -> dict[str, Program]:
    found = files_in(args.programs, pattern) if args.programs else built_in(pattern, args.cache, to_run)
    if not found:
        raise Failed("there is no program to measure")
    return found


if __name__ == "__main__":
    sys.exit(main())
