"""Measuring in other processes, so that no tool inherits the caches, the memory or the crash of another."""

import os
import signal
import subprocess
import sys
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

Result = TypeVar("Result")

TIME_LIMIT_SECONDS = 600


class Failed(Exception):
    """A measurement could not be taken."""


class Cost(NamedTuple):
    seconds: float
    peak_bytes: int


def in_new_process(function: Callable[..., Result], *arguments: Any, seconds: int = TIME_LIMIT_SECONDS) -> Result:
    os.environ.setdefault("TF_CPP_MIN_LOG_LEVEL", "1")
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        try:
            return pool.submit(_call, function, arguments, seconds).result()
        except BrokenExecutor:
            raise Failed(f"it crashed, or took over {seconds} s") from None


def _call(function: Callable[..., Result], arguments: tuple, seconds: int) -> Result:
    # The signal's default action ends even a process that is stuck in native code.
    signal.alarm(seconds)
    try:
        return function(*arguments)
    except Exception as error:
        # Native exceptions cannot be pickled.
        raise Failed(f"{type(error).__name__}: {' '.join(str(error).split())[:200]}") from None


def peak_bytes(usage: Any) -> int:
    return usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024)


def cost_of_python(scratch: Path, *words: object) -> Cost:
    """Run Python with these arguments, and take its CPU time from start to exit."""
    # An installed package has its bytecode cached, which a checkout may not.
    environment = {**os.environ, "PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": str(scratch / "bytecode")}
    # The command asks NumPy for one thread, so what it is compared with gets the same.
    environment["OPENBLAS_NUM_THREADS"] = "1"
    with subprocess.Popen([sys.executable, *map(str, words)], stdout=subprocess.DEVNULL, env=environment) as process:
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise Failed(f"python {' '.join(map(str, words))} failed")
    return Cost(usage.ru_utime + usage.ru_stime, peak_bytes(usage))
