"""The tests of the rules that are files of programs, and running one with a guard dropped."""

import os
import resource
import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import redirect_stderr, redirect_stdout
from functools import partial
from io import StringIO
from unittest.mock import patch

from filecheck.matcher import Matcher
from filecheck.options import parse_argv_options

import mlir_passes
from tools.guards.mutating import Switchboard
from tools.rule_files import Run, cases, runs

Trial = Callable[[], bool]

_SECONDS, _BYTES = 10, 8 << 30


def trials() -> Iterator[Trial]:
    """The quickest come first."""
    yield from (case.is_left_alone for case in cases("near_misses.txt"))
    yield from (case.gives_its_reason for case in cases("declines.txt"))
    yield from (partial(_passes_filecheck, run) for run in runs())


def passes_without(guard: int, board: Switchboard, trial: Trial) -> bool:
    """It runs in a process of its own, since a rule without its guard may crash or never end."""
    if child := os.fork():
        return os.waitpid(child, 0)[1] == 0
    try:
        signal.alarm(_SECONDS)
        resource.setrlimit(resource.RLIMIT_AS, (_BYTES, _BYTES))
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stderr.fileno())
        board.dropped = guard
        os._exit(0 if trial() else 1)
    finally:
        os._exit(1)


def _passes_filecheck(run: Run) -> bool:
    output = mlir_passes.simplify_text(run.text, **run.options, checked=True)
    with patch("sys.stdin", StringIO(output)), redirect_stdout(StringIO()), redirect_stderr(StringIO()):
        options = parse_argv_options(["filecheck", str(run.path), *run.check_flags.split()])
        return Matcher.from_opts(options).run() == 0
