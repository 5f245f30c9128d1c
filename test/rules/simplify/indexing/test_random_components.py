"""Gathers and scatters whose index vectors are joined from random components, against NumPy."""

import jax
import numpy as np
import pytest
from jax import lax
from jaxlib import xla_client

import mlir_passes


def draw(rng):
    """An operand's shape, and an index array for each leading axis. Some count, and some are out of range."""
    shape, rank = tuple(rng.integers(1, 4, rng.integers(2, 5)).tolist()), int(rng.integers(1, 4))
    sizes, parts = {}, []
    for size in shape[: rng.integers(2, len(shape) + 1)]:
        free = [dim for dim in range(rank) if dim not in sizes]
        if free and rng.random() < 0.6:
            dims = [rng.choice(free)]
            sizes[dims[0]], values = size, np.arange(size)
        else:
            dims = rng.permutation(rank)[: rng.choice([0, 0, 1, 1, 2])]
            values = rng.integers(-1, size + 1, [sizes.setdefault(dim, rng.integers(1, 5)) for dim in dims])
        parts.append(np.int32(values).reshape([sizes[dim] if dim in dims else 1 for dim in range(rank)]))
    return shape, parts


def joined(parts):
    shape = np.broadcast_shapes(*(part.shape for part in parts))
    return lax.concatenate([lax.broadcast_in_dim(part, (*shape, 1), range(len(shape))) for part in parts], len(shape))


def simplified_result(function, arrays, **options):
    device, text = jax.devices("cpu")[0], jax.jit(function, keep_unused=True).lower(*arrays).as_text()
    text = mlir_passes.simplify_text(text, fold_limit=4, **options)
    executable = device.client.compile_and_load(text, [device], xla_client.CompileOptions())
    return executable.execute(list(map(jax.device_put, arrays)))[0]


@pytest.mark.parametrize("seed", range(10))
def test_a_gather_and_a_scatter(seed):
    rng = np.random.default_rng(seed)
    shape, parts = draw(rng)
    x, leading, rank = rng.normal(size=shape).astype(np.float32), tuple(range(len(parts))), parts[0].ndim
    windows = tuple(range(rank, rank + len(shape) - len(parts)))
    counts = [np.array_equal(part.ravel(), np.arange(size)) for part, size in zip(parts, shape)]

    def indices(given):
        return joined([known if is_count else each for known, each, is_count in zip(parts, given, counts)])

    def gather(x, *given):
        numbers, sizes = lax.GatherDimensionNumbers(windows, leading, leading), (1,) * len(parts) + shape[len(parts) :]
        return lax.gather(x, indices(given), numbers, sizes, mode="promise_in_bounds")

    wanted = x[tuple(np.clip(part, 0, size - 1) for part, size in zip(parts, shape))]
    for backend in None, "coreml":
        np.testing.assert_array_equal(simplified_result(gather, [x, *parts], backend=backend), wanted)

    def scatter(x, updates, *given):
        return lax.scatter(x, indices(given), updates, lax.ScatterDimensionNumbers(windows, leading, leading))

    # Updates to one place are equal, so their order cannot matter.
    arrays = [x, -wanted, *parts]
    np.testing.assert_array_equal(simplified_result(scatter, arrays), jax.jit(scatter)(*arrays))
