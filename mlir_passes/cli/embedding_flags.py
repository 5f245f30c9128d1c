"""The flags for working beside other MLIR tools and inside a build."""

import shlex
from argparse import ArgumentParser, Namespace
from functools import partial
from pathlib import Path
from typing import Any

from mlir_passes.bindings.host import IREE, JAXLIB, TORCH_MLIR, host_named
from mlir_passes.cli import values
from mlir_passes.cli.flags import Flags, Job
from mlir_passes.cli.parser import Parser
from mlir_passes.cli.rule_flags import RuleFlags
from mlir_passes.cli.simplify_flags import SimplifyFlags
from mlir_passes.errors import OptionError, unknown
from mlir_passes.numerics import ROUNDING, Numerics
from mlir_passes.rewrite.options import parse_options

BINDINGS = {"jaxlib": JAXLIB, "iree": IREE, "torch-mlir": TORCH_MLIR}

# The flags that `simplify{...}` takes as options.
_PASS_OPTIONS = (
    "numerics",
    "fast-math",
    "enable",
    "disable",
    "only",
    "backend",
    "fold-limit",
    "batch-limit",
    "arg-shape",
    "layout-sensitive",
    "engine",
)


class EmbeddingFlags(Flags):
    def add_to(self, parser: ArgumentParser) -> None:
        add = parser.add_argument_group("embedding").add_argument
        add("--pass-pipeline", metavar="TEXT", help="such as 'builtin.module(cse,simplify{numerics=exact})'")
        add("--bindings", type=values.one_of(list(BINDINGS)), metavar="NAME", help="jaxlib, iree or torch-mlir")
        add("--cmake-dir", action="store_true", help="print the folder of the CMake package")

    def answer(self, args: Namespace) -> str | None:
        if not args.cmake_dir:
            return None
        package = Path(__file__).resolve().parents[1]
        # The wheel has it inside the package, and a checkout beside it.
        return f"{package / 'cmake' if (package / 'cmake').is_dir() else package.parent / 'cmake'}\n"

    def check(self, args: Namespace) -> None:
        if args.bindings:
            host_named(BINDINGS[args.bindings])
        if args.pass_pipeline is None:
            return
        from mlir_passes.passes.pipeline_text import parse_pipeline, passes_in

        if args.simplify:
            raise OptionError("--simplify does not go with --pass-pipeline; name simplify in the pipeline")
        args.pipeline = parse_pipeline(args.pass_pipeline)
        ours = [step for step in passes_in(args.pipeline) if step.name == "simplify"]
        default = {"numerics": args.numerics or str(ROUNDING)}
        args.pass_options = {step: default | pass_options(step.options) for step in ours}
        for options in args.pass_options.values():
            parse_options(options)
        # --verify must allow what the loosest step may do.
        levels = [options["numerics"] for options in args.pass_options.values()]
        args.numerics = max(levels, key=lambda level: Numerics[level.upper()], default=args.numerics)

    def transform(self, job: Job) -> None:
        if job.args.pass_pipeline is None:
            return
        from mlir_passes.passes.mixed_pipeline import run_mixed
        from mlir_passes.passes.pipeline import run_pipeline

        def run(options: dict[str, Any], operation: Any) -> None:
            run_pipeline(operation.operation, parse_options({**job.options, **options}))

        ours = {step: partial(run, options) for step, options in job.args.pass_options.items()}
        run_mixed(job.args.pipeline, job.module.operation, ours)


def pass_options(text: str) -> dict[str, Any]:
    """`numerics=exact disable=a,b` as the keyword arguments of `simplify`."""
    families = RuleFlags(), SimplifyFlags()
    try:
        flags = []
        for word in shlex.split(text):
            name, equals, value = word.partition("=")
            if name not in _PASS_OPTIONS:
                raise OptionError(unknown("option", name, _PASS_OPTIONS))
            # MLIR writes a switch as `name=true`, and a list as `name={a,b}`.
            if value != "false":
                flags.append(f"--{name}" if value == "true" else f"--{name}{equals}{value.strip('{}')}")
        args = Parser(families).read(flags)
        return {name: value for family in families for name, value in family.options(args).items()}
    except ValueError as error:
        raise OptionError(f"in the pass pipeline, simplify{{{text}}}: {error}") from None
