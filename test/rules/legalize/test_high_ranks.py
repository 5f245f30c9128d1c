"""Random ops on six to eight axes come out on at most five, with the same results."""

import jax
import jax.numpy as jnp
import numpy as np
import pytest

from mlir_passes import simplify_text
from mlir_passes.verify import compare


def step(x, random):
    rank, axis = x.ndim, int(random.integers(x.ndim))
    others = tuple(np.flatnonzero(random.random(rank) < 0.5).tolist())
    options = [
        lambda: x.transpose(random.permutation(rank)),
        lambda: x - x.max(others, keepdims=True),
        lambda: jnp.flip(x, others),
        lambda: x[tuple(slice(None, None, 2 if each in others else 1) for each in range(rank))],
        lambda: jnp.concatenate([x, x * 3], axis),
        lambda: jnp.pad(x, [(int(each == axis), 0) for each in range(rank)], constant_values=5),
        lambda: x + jax.lax.broadcasted_iota(x.dtype, x.shape, axis),
        lambda: jnp.tensordot(x, np.arange(x.shape[axis] * 2, dtype=np.int32).reshape(-1, 2), (axis, 0)),
    ]
    return options[random.integers(len(options))]()


@pytest.mark.parametrize("seed", range(3))
def test_results_stay(seed):
    random = np.random.default_rng(seed)

    def chain(x):
        x = x.reshape(random.permutation([-1, *[2, 2, 2, 3, 2, 3, 1][: random.integers(5, 8)]]).tolist())
        for _ in range(4):
            x = step(x, random)
        return x.reshape(-1)

    text = jax.jit(lambda x: [chain(x) for _ in range(4)]).lower(np.zeros(288, np.int32)).as_text()
    # An op of a higher rank would be an error.
    assert compare(text, simplify_text(text, backend="coreml"))
