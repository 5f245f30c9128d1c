"""How the command ends: every failure becomes a message and an exit status."""

import os
import signal
import sys
from collections.abc import Callable

from mlir_passes.bindings.diagnostics import shorten
from mlir_passes.errors import Error, OptionError

SUCCESS, FAILURE, BAD_USAGE = 0, 1, 2
# What a shell reports for a process that SIGINT or SIGPIPE ended.
INTERRUPTED, PIPE_CLOSED = 130, 141
ENDING_SIGNALS = [number for number in signal.Signals if number.name in ("SIGTERM", "SIGHUP")]


def status_of(work: Callable[[], int | None]) -> int:
    try:
        return work() or SUCCESS
    except KeyboardInterrupt:
        return INTERRUPTED
    except BrokenPipeError:
        return PIPE_CLOSED
    except OptionError as error:
        _complain(str(error))
        return BAD_USAGE
    except Error as error:
        _complain(str(error))
    except MemoryError:
        _complain("out of memory")
    except Exception as error:
        if sys.flags.dev_mode:
            raise
        _complain(f"internal error: {error!r}\nopt-tool: note: set PYTHONDEVMODE=1 to see a traceback")
    return FAILURE


def fill_closed_streams() -> None:
    """The next file to be opened would take a closed stream's number. Input and output still fail on it."""
    for name, access, mode in (("stdin", os.O_WRONLY, "r"), ("stdout", os.O_RDONLY, "w"), ("stderr", os.O_WRONLY, "w")):
        if getattr(sys, name) is None:
            descriptor = os.open(os.devnull, access)
            os.set_inheritable(descriptor, True)
            setattr(sys, name, open(descriptor, mode, encoding="utf-8"))  # noqa: SIM115


def flush_output() -> None:
    """Drop output that cannot be written, or Python would complain of it again as it exits."""
    for stream in (sys.stdout, sys.stderr):
        try:
            stream.flush()
        except OSError:
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


def _complain(message: str) -> None:
    unplaced = f"opt-tool: error: {message.removeprefix('error: ')}"
    lines = (message if ": error: " in message else unplaced).splitlines()
    print("\n".join(shorten(line, 2000) for line in lines), file=sys.stderr)
