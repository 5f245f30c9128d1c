"""The flags that say what is read, and where and in which form it is written."""

import os
import sys
from argparse import ArgumentParser, Namespace

from mlir_passes.bindings.host import stablehlo_library
from mlir_passes.cli import values
from mlir_passes.cli.files import STANDARD_STREAM
from mlir_passes.cli.flags import Flags
from mlir_passes.errors import OptionError
from mlir_passes.formats.artifacts import checked_version
from mlir_passes.formats.compression import split_suffix
from mlir_passes.version import VERSION


class FileFlags(Flags):
    def add_to(self, parser: ArgumentParser) -> None:
        parser.add_argument("--version", action="store_true", help="print the versions of this tool and of StableHLO")

        add = parser.add_argument_group("input").add_argument
        add("files", nargs="*", metavar="FILE", help="MLIR, an artifact, an export of JAX or HLO (default: -, stdin)")
        formats = values.one_of(("mlir", "hlo"))
        add(
            "--from", dest="format", type=formats, metavar="FORMAT", help="mlir or hlo (default: by content and suffix)"
        )
        add("--allow-unregistered-dialect", action="store_true", help="accept and keep ops of unknown dialects")
        add("--split-input-file", action="store_true", help="treat the parts between '// -----' lines as programs")
        add("--verify-diagnostics", action="store_true", help="check diagnostics against 'expected-error' comments")

        output = parser.add_argument_group("output")
        add = output.add_mutually_exclusive_group().add_argument
        add("-o", "--output", default=STANDARD_STREAM, metavar="OUT", help="the file to write (default: -, stdout)")
        add("--output-dir", metavar="DIR", help="write each FILE into this folder, under its own name")
        add = output.add_argument
        add("-j", "--jobs", type=values.at_least(1), metavar="N", help="files to work on at once (default: one a core)")
        add("--emit-bytecode", action="store_true", help="write MLIR bytecode")
        add("--emit-artifact", action="store_true", help="write a portable artifact, at the input's version if any")
        add("--emit-exported", action="store_true", help="write back the jax.export.Exported that was read")
        add("--target-version", metavar="X.Y.Z", help="write a portable artifact for this version of StableHLO")
        add("--mlir-print-op-generic", action="store_true", help="print ops in generic form")
        add("--mlir-print-debuginfo", action="store_true", help="print locations")
        add(
            "--mlir-elide-elementsattrs-if-larger",
            dest="most_elements",
            type=values.at_least(0),
            metavar="N",
            help="print neither constants of more than N elements nor resources",
        )

    def answer(self, args: Namespace) -> str | None:
        if not args.version:
            return None
        from importlib.metadata import version

        stablehlo = stablehlo_library().get_current_version()
        return f"opt-tool {VERSION} (jaxlib {version('jaxlib')}, StableHLO {stablehlo})\n"

    def check(self, args: Namespace) -> None:
        if args.target_version is not None:
            checked_version(args.target_version)
        args.emit_artifact |= args.emit_exported or args.target_version is not None
        if args.emit_exported and (args.arg_shapes or "arg-shape" in (args.pass_pipeline or "")):
            raise OptionError("--arg-shape would contradict the signature of an export; export it with those sizes")
        if args.emit_bytecode and args.emit_artifact:
            raise OptionError("write either bytecode or a portable artifact, not both")
        if args.emit_bytecode or args.emit_artifact:
            if args.most_elements is not None:
                raise OptionError("only text can leave constants out")
            if args.split_input_file:
                raise OptionError("--split-input-file writes several programs, which only text can hold")
            if args.output == STANDARD_STREAM and args.output_dir is None and sys.stdout.isatty():
                raise OptionError("binary output would garble the terminal; name a file with -o")
        if args.output_dir is None and len(args.files) > 1:
            raise OptionError("several input files need --output-dir")
        if args.output_dir is not None and STANDARD_STREAM in args.files:
            raise OptionError("--output-dir needs input files with names, not standard input")
        if "" in (args.output, args.output_dir, *args.files):
            raise OptionError("a path is empty")


def is_hlo_by_name(args: Namespace, path: str) -> bool:
    return args.format == "hlo" or (args.format is None and split_suffix(path)[0].lower().endswith(".hlo"))


def outputs_of(args: Namespace) -> dict[str, str]:
    """Where the result of each input file goes."""
    if args.output_dir is None:
        return {args.files[0]: args.output}
    return {path: os.path.join(args.output_dir, _name_in_folder(args, path)) for path in args.files}


def _name_in_folder(args: Namespace, path: str) -> str:
    name, compression = split_suffix(os.path.basename(os.path.normpath(path)))
    stem, suffix = os.path.splitext(name)
    if suffix.lower() in (".mlir", ".mlirbc", ".hlo") and not args.emit_exported:
        suffix = ".mlirbc" if args.emit_bytecode or args.emit_artifact else ".mlir"
    return stem + suffix + compression
