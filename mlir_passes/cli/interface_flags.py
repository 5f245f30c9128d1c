"""The flags that change what the entry function takes and returns."""

from argparse import ArgumentParser, Namespace

from mlir_passes.cli import values
from mlir_passes.cli.flags import Flags, Job
from mlir_passes.errors import OptionError
from mlir_passes.rewrite.options import parse_options


class InterfaceFlags(Flags):
    def add_to(self, parser: ArgumentParser) -> None:
        add = parser.add_argument_group("arguments and results").add_argument
        add("--bind", action="append", metavar="FILE", help="make constants of arguments, from safetensors or .npz")
        add("--results", type=values.positions, metavar="0,2", help="keep only these results, in this order")
        add(
            "--write-over",
            type=values.pair_of_positions,
            action="append",
            metavar="RESULT=ARGUMENT",
            help="let the back end write a result over an argument, such as a cache",
        )

    def check(self, args: Namespace) -> None:
        if _is_asked_for(args) and args.emit_exported:
            raise OptionError("--bind, --results and --write-over would contradict the signature of an export")
        pairs = set(args.write_over or ())
        if any(len(set(side)) < len(pairs) for side in zip(*pairs)):
            raise OptionError("--write-over pairs a result or an argument with two others")

    def prepare(self, job: Job) -> None:
        args = job.args
        if not _is_asked_for(args):
            return
        from mlir_passes.formats.arrays import read_arrays
        from mlir_passes.passes.interface import change_interface

        arrays: dict = {}
        for path in args.bind or ():
            found = read_arrays(path, "weights")
            if not found:
                raise OptionError(f"--bind {path} holds no array")
            if twice := arrays.keys() & found.keys():
                raise OptionError(f"two files of --bind hold {min(twice)!r}")
            arrays |= found
        profile = parse_options({"backend": args.backend}).backend
        written_over, runner = dict(args.write_over or ()), profile.runner if profile else None
        count = len(staying := change_interface(job.module.operation, arrays, args.results, written_over, runner))
        shapes = job.options.get("arg_shapes", {})
        if lost := shapes.keys() - set(staying):
            raise OptionError(f"--arg-shape names argument {min(lost)}, which is not among the {count} that stay")
        if shapes:
            job.options["arg_shapes"] = {staying.index(index): shape for index, shape in shapes.items()}


def _is_asked_for(args: Namespace) -> bool:
    return bool(args.bind or args.results or args.write_over)
