"""Many files in one call."""

import os
import sys
import tempfile
from argparse import Namespace
from collections.abc import Generator
from contextlib import closing
from functools import partial
from importlib import import_module

from tqdm import tqdm

from mlir_passes.cli import status
from mlir_passes.cli.arguments import simplify_options
from mlir_passes.cli.file_flags import outputs_of
from mlir_passes.cli.processing import process_file
from mlir_passes.cli.workers import CAN_FORK, Worker
from mlir_passes.errors import Error
from mlir_passes.rewrite.options import parse_options

# An input file, its exit status and its messages.
Outcomes = Generator[tuple[str, int, str], None, None]


class _ProgressBar(tqdm):
    monitor_interval = 0  # Its thread could hold a lock at the moment of a fork.


def process_files(args: Namespace) -> int:
    outputs = outputs_of(args)
    if args.simplify:
        _load_rules(args)
    try:
        os.makedirs(args.output_dir, exist_ok=True)
    except OSError as error:
        raise Error(f"{args.output_dir}: error: cannot make the folder: {error.strerror}") from None
    failed = {}
    with (
        closing(_in_workers(args, outputs) if CAN_FORK else _in_turn(args, outputs)) as outcomes,
        _ProgressBar(total=len(outputs), unit="file", leave=False, disable=None) as bar,
    ):
        for path, code, messages in outcomes:
            if messages:
                bar.write(messages if messages.startswith(f"{path}:") else f"{path}:\n{messages}", sys.stderr, end="")
            if code != status.SUCCESS:
                failed[path] = code
            bar.update()
    if not failed:
        return status.SUCCESS
    print(f"opt-tool: {len(failed)} of {len(outputs)} files failed", file=sys.stderr)
    return max(failed.values())


def _load_rules(args: Namespace) -> None:
    """Before any worker is forked: the simplifier is then imported once, and a misspelt rule is reported once."""
    import_module("mlir_passes.api")
    from mlir_passes.passes.selection import chosen_rules

    chosen_rules(parse_options(simplify_options(args)))


def _in_workers(args: Namespace, outputs: dict[str, str]) -> Outcomes:
    at_once = args.jobs or os.cpu_count() or 1
    waiting = list(reversed(outputs))
    running: dict[int, Worker] = {}
    try:
        while waiting or running:
            while waiting and len(running) < at_once:
                path = waiting.pop()
                worker = Worker(args, path, outputs[path], log=tempfile.TemporaryFile())  # noqa: SIM115
                running[worker.pid] = worker
            pid, wait_status = os.wait()
            if finished := running.pop(pid, None):
                yield finished.path, *finished.outcome(wait_status)
    finally:
        for worker in running.values():
            worker.stop()


def _in_turn(args: Namespace, outputs: dict[str, str]) -> Outcomes:
    for path, output in outputs.items():
        code = status.status_of(partial(process_file, args, path, output))
        if code == status.INTERRUPTED:
            raise KeyboardInterrupt
        yield path, code, ""
