"""What a cached call of `mlir_passes.jax.jit` costs beside one of `jax.jit`, on programs too small to matter."""

import time
from statistics import median
from typing import Any

from tools.benchmark import tables
from tools.benchmark.isolation import in_new_process

_CALLS = 200


def report(runs: int) -> None:
    tables.heading("A cached call", "Arguments", "`jax.jit`", "`mlir_passes.jax.jit`", "Ratio")
    for name, (plain, ours, ratio) in in_new_process(_measure, 10 * runs).items():
        tables.row(name, f"{plain * 1e6:.1f} µs", f"{ours * 1e6:.1f} µs", f"{ratio:.2f}")


def _measure(rounds: int) -> dict[str, tuple[float, float, float]]:
    """The medians of the two CPU times and of their ratio, over rounds taken in turns."""
    import jax
    import jax.numpy as jnp

    from mlir_passes.jax import jit

    # Otherwise the time is mostly that of waking a thread.
    jax.config.update("jax_cpu_enable_async_dispatch", False)
    x = jnp.ones(8)
    cases: dict[str, tuple[Any, tuple, dict[str, Any]]] = {
        "One array": (jnp.negative, (x,), {}),
        "An array and a static number": (lambda x, n: x * n, (x, 3), {"static_argnums": 1}),
        "A tree of 50 arrays": (lambda tree: jax.tree.map(jnp.negative, tree), ({i: x + i for i in range(50)},), {}),
    }
    found = {}
    for name, (function, arguments, options) in cases.items():
        pair = jax.jit(function, **options), jit(function, **options)
        times = [[_seconds_a_call(compiled, arguments) for compiled in pair] for _ in range(1 + rounds)][1:]
        plain, ours = zip(*times)
        found[name] = median(plain), median(ours), median(new / old for old, new in times)
    return found


def _seconds_a_call(function: Any, arguments: tuple) -> float:
    start = time.process_time()
    for _ in range(_CALLS):
        function(*arguments)
    return (time.process_time() - start) / _CALLS
