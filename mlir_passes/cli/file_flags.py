"""The flags that say what is read, and where and in which form it is written."""

import os
import sys
from argparse import ArgumentParser, Namespace

from mlir_passes.cli import values
from mlir_passes.cli.files import STANDARD_STREAM
from mlir_passes.cli.flags import Flags
from mlir_passes.errors import OptionError
from mlir_passes.formats.reading import stablehlo_library
from mlir_passes.formats.writing import checked_version
from mlir_passes.version import VERSION


class FileFlags(Flags):
    def add_to(self, parser: ArgumentParser) -> None:
        parser.add_argument("--version", action="store_true", help="print the versions of this tool and of StableHLO")

        add = parser.add_argument_group("input").add_argument
        add("files", nargs="*", metavar="FILE", help="MLIR text, bytecode or a portable artifact (default: -, stdin)")
        formats = values.one_of(("mlir", "hlo"))
        add("--from", dest="format", type=formats, metavar="FORMAT", help="mlir or hlo (default: hlo for a .hlo file)")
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
        add("--target-version", metavar="X.Y.Z", help="write a portable artifact for this version of StableHLO")
        add("--mlir-print-op-generic", action="store_true", help="print ops in generic form")
        add("--mlir-print-debuginfo", action="store_true", help="print locations")

    def answer(self, args: Namespace) -> str | None:
        if not args.version:
            return None
        from importlib.metadata import version

        stablehlo = stablehlo_library().get_current_version()
        return f"opt-tool {VERSION} (jaxlib {version('jaxlib')}, StableHLO {stablehlo})\n"

    def check(self, args: Namespace) -> None:
        if args.target_version is not None:
            checked_version(args.target_version)
            args.emit_artifact = True
        if args.emit_bytecode and args.emit_artifact:
            raise OptionError("write either bytecode or a portable artifact, not both")
        if args.emit_bytecode or args.emit_artifact:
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


def outputs_in_folder(args: Namespace) -> dict[str, str]:
    """The path in `--output-dir` of each input file."""
    suffix = ".mlirbc" if args.emit_bytecode or args.emit_artifact else ".mlir"
    inputs: dict[str, str] = {}
    for path in args.files:
        name = os.path.basename(os.path.normpath(path))
        stem, old_suffix = os.path.splitext(name)
        output = os.path.join(args.output_dir, stem + suffix if old_suffix in (".mlir", ".mlirbc") else name)
        if inputs.setdefault(output, path) != path:
            raise OptionError(f"{inputs[output]} and {path} would both be written to {output}")
    return {path: output for output, path in inputs.items()}
