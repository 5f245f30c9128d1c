"""`--reduce`, which writes a small program that fails as the input does."""

import sys
from argparse import ArgumentParser, Namespace

from mlir_passes.cli.flags import Flags, Job
from mlir_passes.errors import OptionError


class ReduceFlags(Flags):
    def add_to(self, parser: ArgumentParser) -> None:
        add = parser.add_argument_group("reporting a fault").add_argument
        add("--reduce", action="store_true", help="write a small program that is refused or comes out wrong, as FILE")

    def check(self, args: Namespace) -> None:
        if not args.reduce:
            return
        if not (args.simplify or args.backend):
            raise OptionError("--reduce needs --simplify, --backend or both, to say what fails")
        if args.compare or args.inputs or args.pass_pipeline or args.emit_exported or args.bindings:
            raise OptionError("--reduce does not go with --compare, --inputs, --pass-pipeline, --bindings or exports")

    def replacement(self, job: Job) -> str | None:
        if not job.args.reduce:
            return None
        from mlir_passes.api import simplify_text
        from mlir_passes.formats.writing import to_text
        from mlir_passes.passes.refinement.native_refinement import entry_function, name_of
        from mlir_passes.verify.reducing import Trial, reduced

        args = job.args
        function = args.function or name_of(entry_function(job.module.operation, "reduce the program"))
        trial = Trial(function, job.options, simplify_text if args.simplify else None, args.seed or 0)
        text, failure = reduced(to_text(job.module), trial)
        print(f"{job.name}: note: the reduced program fails so: {failure.message}", file=sys.stderr)
        return text
