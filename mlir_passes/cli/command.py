"""The entry point of `opt-tool`."""

import signal
import sys
from collections.abc import Sequence

from mlir_passes.cli import status
from mlir_passes.cli.arguments import FAMILIES, parse_arguments
from mlir_passes.cli.files import output_file
from mlir_passes.cli.processing import process_file
from mlir_passes.cli.workers import CAN_FORK, process_in_worker


def main(argv: Sequence[str] | None = None) -> int:
    """Run the command and return its exit status.

    Given `argv`, it is a guest in the caller's process: it leaves signals alone and does not fork for a single file.
    """
    if argv is not None:
        return status.status_of(lambda: _run(list(argv), isolate=False))
    # Unwinding stops the workers and removes half-written files.
    signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
    code = status.status_of(lambda: _run(sys.argv[1:], isolate=CAN_FORK))
    status.flush_output()
    return code


def _run(words: list[str], isolate: bool) -> int:
    args = parse_arguments(words)
    for family in FAMILIES:
        if (answer := family.answer(args)) is not None:
            with output_file(args.output) as file:
                file.write(answer.encode())
            return status.SUCCESS
    for family in FAMILIES:
        family.check(args)
    if args.output_dir is not None:
        from mlir_passes.cli.batch import process_files

        return process_files(args)
    if isolate:
        return process_in_worker(args, args.files[0], args.output)
    process_file(args, args.files[0], args.output)
    return status.SUCCESS
