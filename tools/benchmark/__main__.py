"""`python -m tools.benchmark [PART...]` prints the tables of docs/performance.md."""

import argparse
import re
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path

from tools.benchmark import jit_calls, overheads, pages, peers, plot, results, run_time, scaling, summaries, tables
from tools.benchmark.contestants import Contest
from tools.benchmark.extremes import EXTREMES
from tools.benchmark.isolation import Failed
from tools.benchmark.programs import FORMULAS, NETWORKS, SUITES, Program, all_models, files_in, in_suite

PARTS = ("xla", "iree", "peers", "scaling", "start-up", "weights", "jit", "pages")
_PARTS_WITH_PROGRAMS = ("xla", "iree", "peers")
# IREE has no LAPACK and no callbacks, and takes minutes to compile a pretrained model.
_SUITES = {"xla": SUITES, "iree": (FORMULAS, NETWORKS)}
_NOTHING = "there is no program to measure"


def main(argv: Sequence[str] | None = None) -> int:
    parser = _parser()
    args = parser.parse_args(argv)
    if unknown := [part for part in args.parts if part not in PARTS]:
        parser.error(f"no part is named {unknown[0]!r}; choose from {', '.join(PARTS)}")
    try:
        pattern = re.compile(args.k)
    except re.error as error:
        parser.error(f"-k: {error}")
    if args.update and (args.programs or args.k or args.disable):
        parser.error("--update takes whole tables of the built-in programs, with every rule")
    try:
        for part in args.parts or (_PARTS_WITH_PROGRAMS if args.programs else PARTS[:-1]):
            if part == "pages":
                _write_pages()
            elif part in _SUITES:
                _time_on(part, args, pattern)
            else:
                with tempfile.TemporaryDirectory() as scratch:
                    _run(part, args, pattern, Path(scratch))
                printed = tables.take_printed()
                if args.update:
                    setting = results.setting("jaxlib", *["enzyme-ad"] * (part == "peers"))
                    note = f"Measured by `{part} --effort {args.effort:g}`: {setting}."
                    pages.fill(pages.MANUAL, {part: f"{printed}\n{note}\n"})
    except (Failed, OSError, ImportError) as error:
        print(f"error: {error}", file=sys.stderr)
        return 1
    return 0


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="python -m tools.benchmark", description="Print measurements as Markdown.")
    add = parser.add_argument
    add("parts", nargs="*", metavar="PART", help=f"any of {', '.join(PARTS)}; by default all")
    add("--suite", action="append", choices=SUITES, help="which programs xla and iree run; by default all that suit")
    add("--programs", type=Path, metavar="FOLDER", help="measure its .mlir and .mlirbc files, not the built-in ones")
    add("-k", default="", metavar="REGEX", help="only the programs whose names match")
    add("--measure-seconds", type=float, default=8, metavar="S", help="the budget of --measure; 0 leaves it out")
    add("--numerics", default="fast", choices=("exact", "rounding", "fast"), help="for peers, scaling and weights")
    add("--disable", action="append", default=[], metavar="NAME", help="turn a rule or group off for xla and iree")
    add("--effort", type=float, default=1.0, help="scale the sizes of scaling and weights, and the number of runs")
    add("--update", action="store_true", help="store the run, and write the README's and the manual's tables and plot")
    add("--cache", type=Path, default=Path("build/benchmark"), metavar="FOLDER", help="where exports are kept")
    return parser


def _time_on(back_end: str, args: argparse.Namespace, pattern: re.Pattern[str]) -> None:
    contest = Contest(back_end, args.cache, args.effort, args.measure_seconds, tuple(args.disable))
    setting = results.setting("enzyme-ad", "onnxruntime")
    setting += f", {args.measure_seconds:g} s to measure" * (args.measure_seconds > 0)
    args.cache.mkdir(parents=True, exist_ok=True)
    is_empty = True
    for suite in ["programs"] if args.programs else args.suite or _SUITES[back_end]:
        if not (programs := _programs(suite, args, pattern)):
            continue
        is_empty = False
        run = results.Run(suite, results.release_of(back_end), setting, run_time.measure(programs, contest))
        print(
            f"\n### Suite {suite}\n\n{summaries.in_full(run)}\n{summaries.overview([run], 'running')}",
            flush=True,
        )
        if args.update:
            results.store(run, pages.RESULTS)
            _write_pages()
    if is_empty:
        raise Failed(_NOTHING)


def _programs(suite: str, args: argparse.Namespace, pattern: re.Pattern[str]) -> dict[str, Program]:
    if args.programs:
        return files_in(args.programs, pattern)
    try:
        return in_suite(suite, pattern, args.cache)
    except Failed as reason:
        if args.suite or args.update:
            raise Failed(f"cannot export the suite {suite}: {reason}") from None
        print(f"the suite {suite} is left out: {reason}", file=sys.stderr)
        return {}


def _write_pages() -> None:
    runs = results.stored(pages.RESULTS)
    for page, parts in pages.parts_from(runs).items():
        pages.fill(page, parts)
    plot.draw(runs, pages.PLOT)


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
    elif programs := files_in(args.programs, pattern) if args.programs else all_models(pattern, args.cache):
        peers.report({name: program.path for name, program in programs.items()}, args.numerics, scratch)
    else:
        raise Failed(_NOTHING)


if __name__ == "__main__":
    sys.exit(main())
