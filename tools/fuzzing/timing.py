"""Looking for programs that run slower on XLA after simplifying, or need more memory: loops, updates and stencils."""

import os
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from random import Random
from time import process_time
from typing import Any

import jax
import jax.numpy as jnp
import numpy as np
from jax import lax
from jaxlib import xla_client

import mlir_passes

# Each takes the state, a row, a small matrix and the number of the trip, and gives the new state.
STEPS: dict[str, Callable[..., Any]] = {
    "write rows": lambda u, x, w, i: u.at[0].set(x).at[1].set(-x),
    "write the trip's row": lambda u, x, w, i: u.at[i % len(u)].set(jnp.sin(x)),
    "add to a row": lambda u, x, w, i: u.at[(7 * i) % len(u)].add(x * u[2, 1]),
    "write a column": lambda u, x, w, i: u.at[:, -1].set(u[:, 0] * 0.5),
    "mix a row": lambda u, x, w, i: u.at[2].set(jnp.tanh(u[3] @ w + x @ w)),
    "diffuse on a ring": lambda u, x, w, i: u + 0.1 * (jnp.roll(u, 1, 0) + jnp.roll(u, -1, 1) - 2 * u),
    "diffuse inside": lambda u, x, w, i: u.at[1:-1].add(0.1 * (u[2:] + u[:-2] - 2 * u[1:-1])),
    "shift with zeros": lambda u, x, w, i: 0.9 * u + 0.05 * jnp.pad(u, 1)[2:, 1:-1] - 0.05 * jnp.pad(u, 1)[:-2, 1:-1],
    "add an outer product": lambda u, x, w, i: u + 1e-3 * jnp.outer(u[:, 0], x),
    "normalize": lambda u, x, w, i: u / (1 + jnp.abs(u).max(1, keepdims=True)),
    "branch": lambda u, x, w, i: lax.cond(x[0] > 0, lambda: u * x[1] * 0.1, lambda: u.at[1].mul(0.5)),
}
_SHAPES = ((4, 4), (8, 32), (64, 64), (512, 16), (256, 256))
_SLOWER, _LARGER, _FREE_BYTES = 1.3, 2, 2**22
# Under this many seconds, starting the program is most of its time.
_SHORTEST = 1e-4


@dataclass(frozen=True)
class Sketch:
    steps: tuple[str, ...]
    shape: tuple[int, int]
    # With no trips, the steps run once and outside any loop.
    trips: int
    keeps_history: bool

    def function(self, u: Any, xs: Any, w: Any) -> Any:
        def trip(u: Any, inputs: Any) -> Any:
            for name in self.steps:
                u = STEPS[name](u, inputs[0], w, inputs[1])
            return u, u[-2, 1] if self.keeps_history else None

        return lax.scan(trip, u, (xs, jnp.arange(self.trips))) if self.trips else trip(u, (xs[0], 0))

    def smaller(self) -> Iterator["Sketch"]:
        if self.keeps_history:
            yield replace(self, keeps_history=False)
        for index in range(len(self.steps) if len(self.steps) > 1 else 0):
            yield replace(self, steps=self.steps[:index] + self.steps[index + 1 :])


def random_sketch(rng: Random) -> Sketch:
    steps = rng.choices(list(STEPS), k=rng.randint(1, 3)) * rng.choice((1, 1, 2, 4))
    return Sketch(tuple(steps), rng.choice(_SHAPES), rng.choice((0, 3, 100)), rng.random() < 0.5)


def harm_to(sketch: Sketch, options: dict[str, Any]) -> str | None:
    rng, columns = np.random.default_rng(0), sketch.shape[1]
    shapes = sketch.shape, (max(sketch.trips, 1), columns), (columns, columns)
    arrays = [jax.device_put(rng.normal(size=shape).astype(np.float32) / 4) for shape in shapes]
    text = jax.jit(sketch.function, keep_unused=True).lower(*arrays).as_text()
    client = jax.devices("cpu")[0].client
    forms = text, mlir_passes.simplify_text(text, **options)
    compiled = [client.compile_and_load(form, client.devices()[:1], xla_client.CompileOptions()) for form in forms]
    before, after = (each.get_compiled_memory_stats().temp_size_in_bytes for each in compiled)
    if after > _LARGER * before + _FREE_BYTES:
        return f"its temporaries take {after:,} bytes, and took {before:,}"
    before, after = _least_times(compiled, arrays)
    return f"it takes {after / before:.1f} times as long" if after > max(_SLOWER * before, _SHORTEST) else None


def _least_times(compiled: list[Any], arrays: list[Any]) -> list[float]:
    times, end = [float("inf")] * len(compiled), process_time() + 0.1
    while process_time() < end or max(times) == float("inf"):
        for index, executable in enumerate(compiled * 2):
            start = process_time()
            jax.block_until_ready(executable.execute(arrays))
            times[index % len(times)] = min(times[index % len(times)], process_time() - start)
    return times


def shrunk(sketch: Sketch, harm: str, judge: Callable[[Sketch], str | None]) -> tuple[Sketch, str]:
    for smaller in sketch.smaller():
        if found := judge(smaller):
            return shrunk(smaller, found, judge)
    return sketch, harm


def find_harm(programs: int, seed: int, backend: str | None) -> int:
    """Prints each case, and returns their number."""
    if hasattr(os, "sched_setaffinity"):
        os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})
    found = set()
    for number in range(seed, seed + programs):
        options = {"numerics": ("rounding", "fast")[number % 2], "backend": backend}
        sketch = random_sketch(Random(number))
        if harm := harm_to(sketch, options):
            sketch, harm = shrunk(sketch, harm, partial(harm_to, options=options))
            if sketch not in found:
                print(f"seed {number}, at {options['numerics']}: {harm}: {sketch}", flush=True)
            found.add(sketch)
    return len(found)
