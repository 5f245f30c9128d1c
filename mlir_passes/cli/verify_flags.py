"""`--verify` and `--compare`."""

import os
import sys
from argparse import ArgumentParser, Namespace
from typing import Any

from mlir_passes.cli import values
from mlir_passes.cli.files import STANDARD_STREAM, read_source
from mlir_passes.cli.flags import Flags, Job
from mlir_passes.errors import OptionError
from mlir_passes.formats.reading import read_module


class VerifyFlags(Flags):
    def add_to(self, parser: ArgumentParser) -> None:
        group = parser.add_argument_group("checking results")
        add = group.add_mutually_exclusive_group().add_argument
        add("--verify", action="store_true", help="run before and after, and write nothing unless the results agree")
        add("--compare", metavar="OTHER", help="run FILE and OTHER and compare their results; writes no IR")
        add = group.add_argument
        add("--inputs", metavar="FILE", help="arguments to run on: safetensors or .npz, named arg0, arg1, ...")
        add("--function", metavar="NAME", help="the function to run (default: every public one)")
        add("--seed", type=values.at_least(0), metavar="N", help="the seed of the random inputs (default: 0)")

    def check(self, args: Namespace) -> None:
        if args.compare is None:
            runs = args.verify or args.reduce or args.measure
            if not runs and (args.inputs, args.function, args.seed) != (None, None, None):
                raise OptionError("--inputs, --function and --seed need --verify, --compare or --measure")
            return
        if args.output != STANDARD_STREAM or args.output_dir is not None or args.split_input_file:
            raise OptionError("--compare takes two whole programs and writes no output")
        if args.compare == args.files[0] == STANDARD_STREAM:
            raise OptionError("only one program can come from standard input")
        args.output = os.devnull

    def before(self, job: Job) -> None:
        if job.args.verify:
            # A copy shares the constants' data.
            self._original = job.module.operation.clone(False)

    def after(self, job: Job) -> None:
        if job.args.verify:
            _require_agreement(job, self._original, job.module, job.options if job.args.simplify else None)
        elif job.args.compare is not None:
            other = read_source(job.args.compare)
            unregistered = job.args.allow_unregistered_dialect
            module = read_module(
                other.data, other.name, allow_unregistered_dialects=unregistered, on_disk=other.on_disk
            )
            _require_agreement(job, job.module, module, None)


def _require_agreement(job: Job, before: Any, after: Any, simplified_with: dict[str, Any] | None) -> None:
    from mlir_passes.verify.verified_simplify import require_agreement

    args = job.args
    how = {"numerics": args.numerics, "function": args.function, "inputs": args.inputs, "seed": args.seed or 0}
    for comparison in require_agreement(before, after, job.name, simplified_with, **how):
        print(comparison, file=sys.stderr)
