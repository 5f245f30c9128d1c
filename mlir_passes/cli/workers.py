"""Each file is processed in a forked process of its own.

MLIR aborts on some damaged bytecode and ignores Ctrl-C while it parses. The parent can still say what happened,
clean up, and go on to the next file.
"""

import atexit
import ctypes
import os
import signal
import sys
import traceback
from argparse import Namespace
from typing import IO, NoReturn

from mlir_passes.bindings.host import host_named
from mlir_passes.cli import status
from mlir_passes.cli.files import discard_draft, input_name
from mlir_passes.cli.processing import process_file

CAN_FORK = hasattr(os, "fork")
_PR_SET_PDEATHSIG = 1


class Worker:
    """A process that starts on one file at once. Its standard error goes to `log`, if there is one."""

    def __init__(self, args: Namespace, path: str, output: str, log: IO[bytes] | None = None) -> None:
        self.path, self._output, self._log = path, output, log
        status.flush_output()
        self.pid = os.fork()
        if self.pid == 0:
            self._work(args)

    def outcome(self, wait_status: int) -> tuple[int, str]:
        """The exit status and the messages that are yet to be shown, given what `os.wait` said."""
        messages = ""
        if self._log:
            with self._log:
                self._log.seek(0)
                messages = self._log.read().decode(errors="replace")
        code = os.waitstatus_to_exitcode(wait_status)
        if code >= 0:
            return code, messages
        discard_draft(self._output, self.pid)
        if -code == signal.SIGINT:
            return status.INTERRUPTED, messages
        cause = "memory may have run out" if -code == signal.SIGKILL else "the input may be damaged or nest too deeply"
        crash = f"{input_name(self.path)}: error: processing crashed ({signal.strsignal(-code)}); {cause}\n"
        return status.FAILURE, messages + crash

    def stop(self) -> None:
        try:
            os.kill(self.pid, signal.SIGKILL)
            os.waitpid(self.pid, 0)
        except (ProcessLookupError, ChildProcessError):  # It had just been waited for.
            pass
        discard_draft(self._output, self.pid)

    def _work(self, args: Namespace) -> NoReturn:
        code = status.FAILURE
        try:
            atexit._clear()  # Those so far are the parent's.
            _die_with_parent(self._output)
            if self._log:
                os.dup2(self._log.fileno(), 2)
                sys.stderr = open(2, "w", buffering=1, encoding="utf-8", errors="backslashreplace")  # noqa: SIM115
            if args.bindings in (None, "jaxlib"):
                # Nothing here uses them, and they take a tenth of the time of a small run.
                host_named().skip_wrappers("builtin", "func", "stablehlo", "chlo")
            code = status.status_of(lambda: process_file(args, self.path, self._output))
            atexit._run_exitfuncs()
        except Exception:
            traceback.print_exc()
        finally:
            status.flush_output()
            os._exit(code)


def process_in_worker(args: Namespace, path: str, output: str) -> int:
    worker = Worker(args, path, output)
    try:
        _, wait_status = os.waitpid(worker.pid, 0)
    except BaseException:
        worker.stop()
        raise
    code, messages = worker.outcome(wait_status)
    sys.stderr.write(messages)
    return code


def _die_with_parent(output: str) -> None:
    for number in (signal.SIGINT, *status.ENDING_SIGNALS):
        if signal.getsignal(number) != signal.SIG_IGN:
            signal.signal(number, signal.SIG_DFL)

    def clean_up_alone(*_: object) -> None:
        discard_draft(output, os.getpid())
        os._exit(status.FAILURE)

    if sys.platform == "linux":
        signal.signal(signal.SIGUSR1, clean_up_alone)
        ctypes.CDLL(None).prctl(_PR_SET_PDEATHSIG, signal.SIGUSR1)
