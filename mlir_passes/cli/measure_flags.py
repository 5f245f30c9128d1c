"""`--measure` and `--calibrate`."""

import sys
from argparse import ArgumentParser, Namespace
from typing import Any

from mlir_passes.cli import values
from mlir_passes.cli.flags import Flags, Job
from mlir_passes.errors import OptionError
from mlir_passes.rewrite.options import parse_options


class MeasureFlags(Flags):
    def add_to(self, parser: ArgumentParser) -> None:
        add = parser.add_argument_group("timing on this machine").add_argument
        add("--measure", action="store_true", help="time the choices on the back end, and keep the fastest")
        add("--measure-seconds", type=values.seconds, metavar="S", help="about how long to search (default: 60)")
        add("--calibrate", action="store_true", help="time small programs, and write a profile for this machine")

    def answer(self, args: Namespace) -> str | None:
        if not args.calibrate:
            return None
        if args.simplify or args.measure or args.files != ["-"]:
            raise OptionError("--calibrate writes a profile, and reads no program")
        from mlir_passes.cli.paths import check_paths
        from mlir_passes.measuring.calibration import calibrated

        check_paths(args, writes_programs=False)
        options = parse_options({"backend": args.backend, "platform": args.platform})
        return calibrated(options.backend, options.platform, args.measure_seconds)

    def check(self, args: Namespace) -> None:
        if not args.measure:
            return
        if not args.simplify:
            raise OptionError("--measure needs --simplify")
        if getattr(args, "reduce", False):
            raise OptionError("--reduce does not go with --measure, whose output differs from run to run")
        from mlir_passes.measuring.machine import runner_of

        runner_of(parse_options({"backend": args.backend}).backend)
        # Files that were timed side by side would slow one another.
        args.jobs = args.jobs or 1

    def options(self, args: Namespace) -> dict[str, Any]:
        if args.measure_seconds is not None and not (args.measure or args.calibrate):
            raise OptionError("--measure-seconds needs --measure or --calibrate")
        return {"measure": True, "measure_seconds": args.measure_seconds} if args.measure else {}

    def transform(self, job: Job) -> None:
        args = job.args
        if not args.measure:
            return
        from mlir_passes.api import run_simplifier
        from mlir_passes.measuring.setting import Setting
        from mlir_passes.report.summary import headline_of

        options = parse_options(job.options | {"inputs": args.inputs})
        run_simplifier(job.module.operation, options, Setting(function=args.function, seed=args.seed or 0))
        if (measured := options.tally.measurement) and measured.trials and not args.stats:
            print(f"{job.name}: {headline_of(measured)}", file=sys.stderr)
