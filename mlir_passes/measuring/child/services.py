"""What the timing process does on request. Requests carry all they need, so a new one can take over at any time."""

import time
from collections.abc import Callable
from functools import lru_cache
from typing import Any

import numpy as np

from mlir_passes.measuring.child.clock import clock_for
from mlir_passes.measuring.child.devices import identified
from mlir_passes.measuring.child.runners import OnIree, OnXla, Runner
from mlir_passes.measuring.protocol import Entrant, Track
from mlir_passes.verify.child import services as verifying
from mlir_passes.verify.child.description import ports_of
from mlir_passes.verify.child.harness import carrier, make_static, pack, unpack
from mlir_passes.verify.child.isolation import cut_out, function_named, isolate
from mlir_passes.verify.child.size_operands import is_dynamic
from mlir_passes.verify.child.weights import bind_as_constants
from mlir_passes.verify.emitting import dtype_of, ir
from mlir_passes.verify.protocol import Shared

_MOST_ROUNDS = 400
# After this many rounds, a lead of this factor ends a race.
_FEW_ROUNDS, _CLEAR_LEAD = 3, 1.6
# A shorter run is made twice in a turn, so that the second finds the caches as a repeated call would.
_LONG_RUN_SECONDS = 0.1

# Only those of the latest request, by their keys and whether they are packed.
_placed: dict[tuple[tuple[Shared, ...], bool], list[Any]] = {}


class _Loaded:
    """The function runs as it is written where its signature allows, since the harness adds conversions."""

    def __init__(self, entrant: Entrant, track: Track) -> None:
        whole = verifying.parsed(entrant.text)
        module = cut_out(whole, entrant.name)
        signature = function_named(module, entrant.name).attributes["function_type"].value
        self._results = [port for type_ in signature.results for port in ports_of(type_)]
        must_refine = track.runner == "xla" and is_dynamic(module)
        is_direct = all(_passes_directly(type_, track.runner) for type_ in (*signature.inputs, *signature.results))
        self._is_packed = must_refine or not is_direct or entrant.name != "main"
        if self._is_packed:
            plain = isolate(whole, entrant.name, entrant.devices) if is_dynamic(module) else module
            module = make_static(plain, entrant.name, track.sizes)
        bind_as_constants(module, [verifying.kept[weight.key] for weight in entrant.weights])
        self._clock = clock_for(track.device.platform)
        self.runner: Runner = OnIree(module) if track.runner == "iree" else OnXla(module, track.device)

    def results(self, arguments: list[Shared]) -> list[np.ndarray]:
        arrays = list(map(self.runner.fetch, self.runner.run(self._arguments(arguments))))
        return unpack(arrays, self._results) if self._is_packed else arrays

    def seconds(self, arguments: list[Shared]) -> float:
        placed = self._arguments(arguments)
        start = self._clock()
        self.runner.run(placed)
        return self._clock() - start

    def _arguments(self, arguments: list[Shared]) -> list[Any]:
        key = tuple(arguments), self._is_packed
        if key not in _placed:
            _placed.clear()
            arrays = [verifying.kept[argument.key] for argument in arguments]
            _placed[key] = list(map(self.runner.place, pack(arrays) if self._is_packed else arrays))
        placed = list(_placed[key])
        for i in self.runner.donated:
            placed[i] = self.runner.place(verifying.kept[arguments[i].key])
        return placed


def _passes_directly(type_: Any, runner: str) -> bool:
    if not isinstance(type_, ir.RankedTensorType):
        return False
    return runner == "xla" or str(type_.element_type) == carrier(dtype_of(type_.element_type))


_original, _other = lru_cache(1)(_Loaded), lru_cache(3)(_Loaded)


def _loaded(entrant: Entrant, track: Track) -> _Loaded:
    return (_original if entrant.is_original else _other)(entrant, track)


def _try_out(entrant: Entrant, track: Track, arguments: list[Shared]) -> tuple[list[np.ndarray], int]:
    """The results of a run, and the bytes of its temporaries."""
    loaded = _loaded(entrant, track)
    return loaded.results(arguments), loaded.runner.temporary_bytes


def _race(entrants: list[Entrant], track: Track, arguments: list[Shared], seconds: float) -> list[float]:
    """They take turns, so that a change in load meets all alike. Load only adds time, so the low end counts."""
    turns: list[tuple[_Loaded, list[float]]] = [(_loaded(entrant, track), []) for entrant in entrants]
    deadline = time.perf_counter() + seconds
    for done in range(1, _MOST_ROUNDS + 1):
        for loaded, times in turns if done % 2 else reversed(turns):
            taken = loaded.seconds(arguments)
            times.append(taken if taken > _LONG_RUN_SECONDS else min(taken, loaded.seconds(arguments)))
        least, left = [min(times) for _, times in turns], deadline - time.perf_counter()
        is_clear = max(least) > _CLEAR_LEAD * min(least) and left < seconds / 2
        if done >= _FEW_ROUNDS and (is_clear or left < 0):
            break
    return [sorted(times)[len(times) // 10] for _, times in turns]


SERVICES: dict[str, Callable[..., Any]] = {
    **verifying.SERVICES,
    "device": identified,
    "try-out": _try_out,
    "race": _race,
}
