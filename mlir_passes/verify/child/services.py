"""What the child does on request. Requests carry all they need, so a new child can take over at any time."""

import statistics
import time
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any

import numpy as np

from mlir_passes.bindings.host import new_context
from mlir_passes.formats.reading import read_module
from mlir_passes.verify.child.description import describe, positive_arguments
from mlir_passes.verify.child.devices import devices_of
from mlir_passes.verify.child.harness import make_static, pack, unpack, with_main
from mlir_passes.verify.child.inlining import inline_all_calls
from mlir_passes.verify.child.interpreter import on_interpreter
from mlir_passes.verify.child.iree import on_iree
from mlir_passes.verify.child.isolation import cut_out, functions_of, isolate, takes_only_tensors
from mlir_passes.verify.child.landmarks import landmarks_of
from mlir_passes.verify.child.noise import inject
from mlir_passes.verify.child.pooled_noise import NoisePools
from mlir_passes.verify.child.probes import add_probes
from mlir_passes.verify.child.resources import with_resources_inlined
from mlir_passes.verify.child.size_operands import is_dynamic
from mlir_passes.verify.child.weights import bind_as_arguments, bind_as_constants
from mlir_passes.verify.child.work import work_of
from mlir_passes.verify.child.xla import Executable
from mlir_passes.verify.emitting import clone
from mlir_passes.verify.protocol import Decision, Description, Devices, Engine, Function, Noise, Shared, Sizes

Arrays = list[np.ndarray | Shared]

context = lru_cache(1)(new_context)
# The arrays of `Shared` objects, by key.
kept: dict[int, np.ndarray] = {}

_TIMING_SECONDS, _LEAST_TIMINGS = 1, 3


@dataclass(frozen=True)
class _Loaded:
    # Takes packed arguments and the seed of the noise.
    run: Callable[[list[np.ndarray], int], list[np.ndarray]]
    decisions: list[Decision]


def _run(function: Function, sizes: Sizes, engine: Engine, noise: Noise | None, arrays: Arrays) -> list[np.ndarray]:
    built_in = noise if engine is Engine.INTERPRETER or not noise else replace(noise, seed=0)
    results = _loaded(function, sizes, engine, built_in, False).run(_packed(arrays), noise.seed if noise else 0)
    return unpack(results, _described(function).results)


def _watch(
    function: Function, sizes: Sizes, engine: Engine, arrays: Arrays
) -> tuple[list[np.ndarray], list[Decision], np.ndarray]:
    """A run's results, the program's decisions, and the sides that each took."""
    loaded = _loaded(function, sizes, engine, None, True)
    results = loaded.run(_packed(arrays), 0)
    flags = results[len(results) - len(loaded.decisions) :]
    sides = np.array([np.bitwise_or.reduce(flag, axis=None) for flag in flags], np.int8)
    return unpack(results, _described(function).results), loaded.decisions, sides


def _seconds(functions: list[Function], sizes: Sizes, engine: Engine, arrays: Arrays) -> list[float]:
    """The median time of a run of each function. They take turns, so that a change in load meets all alike."""
    runs, packed = [_loaded(function, sizes, engine, None, False).run for function in functions], _packed(arrays)
    times: list[list[float]] = [[] for _ in runs]
    deadline = time.perf_counter() + _TIMING_SECONDS
    while len(times[0]) < _LEAST_TIMINGS or (time.perf_counter() < deadline and len(times[0]) < 200):
        for run, taken in zip(runs, times):
            start = time.perf_counter()
            run(packed, 0)
            taken.append(time.perf_counter() - start)
    return list(map(statistics.median, times))


def _devices(function: Function) -> Devices:
    whole = parsed(function.text)
    return devices_of(cut_out(whole, function.name), whole.operation.attributes)


def _packed(arrays: Arrays) -> list[np.ndarray]:
    return pack([kept[array.key] if isinstance(array, Shared) else array for array in arrays])


@lru_cache(4)
def parsed(text: str) -> Any:
    return read_module(with_resources_inlined(text), allow_unregistered_dialects=True, context=context())


@lru_cache(8)
def _isolated(function: Function) -> Any:
    return isolate(parsed(function.text), function.name, function.devices)


@lru_cache(8)
def _described(function: Function) -> Description:
    positive = positive_arguments(parsed(function.text), function.name)
    return replace(describe(_isolated(function), function.name), positive_arguments=positive)


@lru_cache(16)
def _static(function: Function, sizes: Sizes) -> Any:
    return make_static(_isolated(function), function.name, sizes)


@lru_cache(4)
def _inlined(function: Function, sizes: Sizes) -> Any:
    module = clone(_static(function, sizes))
    inline_all_calls(module, "main")
    return module


@lru_cache(4)
def _landmarks(function: Function, sizes: Sizes) -> Any:
    return landmarks_of(_inlined(function, sizes), _described(function).arguments)


@lru_cache(64)
def _loaded(function: Function, sizes: Sizes, engine: Engine, noise: Noise | None, probed: bool) -> _Loaded:
    def weights() -> list[np.ndarray]:
        return [kept[weight.key] for weight in function.weights]

    if engine.is_shipped and not is_dynamic(written := cut_out(parsed(function.text), function.name)):
        module = make_static(written, function.name, sizes)
    elif engine is Engine.SHIPPED_IREE and takes_only_tensors(written, function.name):
        # IREE takes dynamic shapes, and may refuse or miscompile there what it gets right at fixed sizes.
        shapes: Any = tuple(port.shape for port in _described(function).arguments)
        module = with_main(written, function.name, Sizes(shapes))
    else:
        module = clone((_inlined if probed or engine is Engine.XLA else _static)(function, sizes))
    decisions = add_probes(module) if probed else []
    passed = bind_as_arguments(module) if engine is Engine.XLA and function.weights else []
    if function.weights:
        bind_as_constants(module, weights())
    if engine in (Engine.XLA, Engine.SHIPPED_XLA):
        pools = NoisePools(module) if noise else None
        executable = Executable(module, function.devices, optimized=engine.is_shipped)

        def on_xla(arrays: list[np.ndarray], seed: int) -> list[np.ndarray]:
            common = [kept[function.weights[i].key] for i in passed]
            return executable(arrays, common + (pools.factors(seed) if pools else []))

        return _Loaded(on_xla, decisions)
    if noise:
        inject(module, noise)
    run = on_iree(module) if engine is Engine.SHIPPED_IREE else on_interpreter(module)
    return _Loaded(lambda arrays, _: run(arrays), decisions)


SERVICES: dict[str, Callable[..., Any]] = {
    "functions": lambda text: functions_of(parsed(text)),
    "devices": _devices,
    "describe": _described,
    "work": lambda function, sizes: work_of(_static(function, sizes)),
    "landmarks": _landmarks,
    "run": _run,
    "watch": _watch,
    "seconds": _seconds,
}
