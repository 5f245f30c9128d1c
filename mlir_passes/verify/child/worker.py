"""The main program of the child process."""

import faulthandler
import os
import pickle
import select
import sys
from collections.abc import Callable, Mapping
from typing import Any

import numpy as np

from mlir_passes.errors import InputError
from mlir_passes.verify.child.services import SERVICES, context, kept
from mlir_passes.verify.child.xla import aligned_empty
from mlir_passes.verify.emitting import ir
from mlir_passes.verify.protocol import CannotRun, raw_bytes, summary


def serve(services: Mapping[str, Callable[..., Any]]) -> None:
    if sys.platform == "linux":
        _end_with_parent(int(sys.argv[1]))
    # The interpreter prints to standard output, so replies take a descriptor of their own.
    requests: Any = sys.stdin.buffer
    replies = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)
    while requests.peek(1):
        match pickle.load(requests):
            case "keep", key, shape, dtype:
                kept[key] = aligned_empty(shape, dtype)
                requests.readinto(raw_bytes(kept[key]))
            case "forget", key:
                del kept[key]
            case service, arguments, timeout:
                pickle.dump(_answer(services[service], arguments, timeout), replies, pickle.HIGHEST_PROTOCOL)
                replies.flush()


def _answer(service: Callable[..., Any], arguments: tuple[Any, ...], timeout: float) -> Any:
    # This watchdog needs no interpreter lock.
    faulthandler.dump_traceback_later(timeout, exit=True)
    try:
        with context(), ir.Location.unknown(), np.errstate(all="ignore"):
            return service(*arguments)
    except (CannotRun, InputError) as error:
        return error
    except Exception as error:
        return CannotRun(summary(error))
    finally:
        faulthandler.cancel_dump_traceback_later()


def _end_with_parent(lifeline: int) -> None:
    """Have the kernel end this process and its compilers when the pipe closes, even in the middle of native code."""
    import fcntl

    fcntl.fcntl(lifeline, fcntl.F_SETOWN, -os.getpid())
    fcntl.fcntl(lifeline, fcntl.F_SETFL, os.O_ASYNC)
    if select.select([lifeline], [], [], 0)[0]:
        sys.exit()


if __name__ == "__main__":
    # jaxlib looks for jax when it returns an array, and does as well without it.
    sys.modules["jax"] = None  # type: ignore[assignment]
    serve(SERVICES)
