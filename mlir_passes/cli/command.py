"""One call of `opt-tool`, from its words to its exit status."""

from mlir_passes.cli import status
from mlir_passes.cli.arguments import FAMILIES, parse_arguments
from mlir_passes.cli.files import output_file
from mlir_passes.cli.paths import check_paths
from mlir_passes.cli.processing import process_file
from mlir_passes.cli.workers import CAN_FORK, process_in_worker


def run(words: list[str], isolate: bool) -> int:
    args = parse_arguments(words)
    for family in FAMILIES:
        if (answer := family.answer(args)) is not None:
            check_paths(args, writes_programs=False)
            with output_file(args.output) as file:
                file.write(answer.encode())
            return status.SUCCESS
    for family in FAMILIES:
        family.check(args)
    check_paths(args)
    if args.output_dir is not None:
        from mlir_passes.cli.batch import process_files

        return process_files(args)
    if isolate and CAN_FORK:
        return process_in_worker(args, args.files[0], args.output)
    process_file(args, args.files[0], args.output)
    return status.SUCCESS
