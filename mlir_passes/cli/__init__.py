"""The `opt-tool` command. To add flags, write a `Flags` subclass in a module of its own and list it in `arguments`."""

import gc
import os
import signal
import sys
from collections.abc import Sequence

from mlir_passes.cli import status

__all__ = ["main"]


def main(argv: Sequence[str] | None = None) -> int:
    """Run the command and return its exit status.

    Given `argv`, it is a guest in the caller's process: it leaves signals alone and does not fork for a single file.
    """

    def load_and_run() -> int:
        # Imported here, so that Ctrl-C is quiet while the bindings load too.
        from mlir_passes.cli.command import run

        return run(list(sys.argv[1:] if argv is None else argv), isolate=argv is None)

    if argv is None:
        # NumPy would start a thread a core, which slows start-up and does not go well with forking.
        os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
        # Imports make many objects and no garbage.
        gc.set_threshold(200_000)
        # Unwinding stops the workers and removes half-written files.
        for number in status.ENDING_SIGNALS:
            if signal.getsignal(number) != signal.SIG_IGN:
                signal.signal(number, lambda number, _: sys.exit(128 + number))
        status.fill_closed_streams()
    code = status.status_of(load_and_run)
    status.flush_output()
    if argv is None:
        gc.freeze()  # spares the last collection, at exit
    return code
