"""The child process that runs programs, so that an abort or a hang costs only the run that caused it."""

import atexit
import contextlib
import os
import pickle
import signal
import subprocess
import sys
import tempfile
import threading
import weakref
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from mlir_passes.verify.protocol import CannotRun, Function, Shared, TimedOut, raw_bytes

# MLIR never frees an attribute, and every input of the interpreter is one.
_CALLS_PER_PROCESS = 100_000


class _Child:
    def __init__(self, worker: str, environment: Mapping[str, str]) -> None:
        self.calls = 0
        self.log = tempfile.TemporaryFile()  # noqa: SIM115
        self.shared: dict[int, weakref.ref[Shared]] = {}
        # Nothing is written to this pipe. It closes when this process ends, however it ends, and the child ends too.
        far_end, self.lifeline = os.pipe()
        # Not `multiprocessing`: forking is unsafe among threads, and spawning runs the caller's script again.
        self.process = subprocess.Popen(
            [sys.executable, "-P", "-m", worker, str(far_end)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=self.log,
            env={**os.environ, **environment, "PYTHONPATH": os.pathsep.join(map(os.path.abspath, sys.path))},
            **({"pass_fds": [far_end], "process_group": 0} if sys.platform == "linux" else {}),  # type: ignore[call-overload]
        )
        os.close(far_end)

    def exchange(self, service: str, arguments: tuple[Any, ...], timeout: float) -> Any:
        requests, replies = self.process.stdin, self.process.stdout
        self.calls += 1
        self.log.seek(0)
        self.log.truncate()
        for key in [key for key, alive in self.shared.items() if alive() is None]:
            del self.shared[key]
            pickle.dump(("forget", key), requests)
        for shared in _shared_in(arguments):
            if shared.key not in self.shared and shared.read:
                array = shared.read()
                pickle.dump(("keep", shared.key, array.shape, array.dtype), requests)
                requests.write(raw_bytes(array))
                self.shared[shared.key] = weakref.ref(shared)
        pickle.dump((service, arguments, timeout), requests)
        requests.flush()
        return pickle.load(replies)

    def cause_of_death(self, timeout: float) -> CannotRun:
        status = self.process.wait()
        self.log.seek(0)
        lines = self.log.read().decode(errors="replace").strip().splitlines()
        if any(line.startswith("Timeout (") for line in lines):
            return TimedOut(f"no result after {timeout:g} s")
        last_words = lines[-1][:300] if lines else signal.strsignal(-status) if status < 0 else f"exit status {status}"
        return CannotRun(f"crashed: {last_words}")

    def stop(self) -> None:
        os.close(self.lifeline)
        self.process.kill()
        with contextlib.suppress(BrokenPipeError):
            self.process.__exit__(None, None, None)
        self.log.close()


def _shared_in(arguments: Iterable[Any]) -> Iterator[Shared]:
    for argument in arguments:
        if isinstance(argument, Shared):
            yield argument
        elif isinstance(argument, Function):
            yield from argument.weights
        elif isinstance(argument, list):
            yield from _shared_in(argument)


class Server:
    """A child that runs the module `worker`. It starts on first use, and again after a crash."""

    def __init__(self, worker: str, environment: Mapping[str, str] | None = None) -> None:
        self._worker, self._environment = worker, environment or {}
        self.child: _Child | None = None
        self._lock = threading.Lock()

    def call(self, service: str, *arguments: Any, timeout: float) -> Any:
        with self._lock:
            if self.child and (self.child.calls >= _CALLS_PER_PROCESS or self.child.process.poll() is not None):
                self.close()
            child = self.child = self.child or _Child(self._worker, self._environment)
            try:
                reply = child.exchange(service, arguments, timeout)
            except (EOFError, BrokenPipeError, pickle.UnpicklingError):
                reply = child.cause_of_death(timeout)
                self.close()
            except BaseException:
                # After an interrupt, the reply still to come would answer the next request.
                self.close()
                raise
        if isinstance(reply, Exception):
            raise reply
        return reply

    def close(self) -> None:
        if self.child:
            self.child.stop()
        self.child = None

    def disown(self) -> None:
        """For a forked process, to which the child does not belong."""
        if self.child:
            os.close(self.child.lifeline)
        self.child, self._lock = None, threading.Lock()


_verifier = Server("mlir_passes.verify.child.worker")
# Calls a function of `child/services.py`.
call = _verifier.call

atexit.register(_verifier.close)
if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_verifier.disown)
