"""What the installed JAX lowers today is taken by each profile. Stored text would hide a change in JAX."""

import jax
import jax.numpy as jnp
import numpy as np
import pytest
from jax import lax
from jaxlib import xla_client

import mlir_passes

X = np.random.default_rng(0).normal(size=(6, 6)).astype(np.float32)
WEIGHTS = np.random.default_rng(1).normal(size=(6, 64)).astype(np.float32)

FUNCTIONS = {
    "attention": lambda x: jax.nn.softmax(x @ x.T / 3) @ jax.nn.standardize(x),
    "layer": lambda x: jax.nn.gelu(x @ WEIGHTS, approximate=False) + jax.nn.silu(x @ WEIGHTS),
    "convolution": lambda x: lax.conv(x[None, None], x[None, None, :3, :3], (1, 1), "SAME"),
    "pooling": lambda x: lax.reduce_window(x, -jnp.inf, lax.max, (2, 2), (2, 2), "VALID"),
    "recurrence": lambda x: lax.scan(lambda h, row: (jnp.tanh(h @ x + row), None), x[0], x)[0],
    "running sum": lambda x: jnp.cumsum(x, 1),
    "best few": lambda x: lax.top_k(x, 2)[0],
    "lookup": lambda x: x[x.argmax(1)],
    "loss": lambda x: jax.grad(lambda x: jax.nn.log_softmax(x).trace() + jax.nn.softplus(x).mean())(x),
    "elementary": lambda x: jnp.log1p(jnp.exp(x)) + jnp.expm1(x) * jnp.sin(x) + jnp.tanh(x) + jnp.log(x * x + 1),
    "cholesky": lambda x: jnp.linalg.cholesky(x @ x.T + jnp.eye(6)),
    "solve": lambda x: jnp.linalg.solve(x + 5 * jnp.eye(6), x[0]),
}


@pytest.mark.parametrize("backend", ["xla", "iree", "coreml"])
@pytest.mark.parametrize("name", FUNCTIONS)
def test_the_output_is_legal_and_gives_the_same_results(name, backend):
    function, device = jax.jit(FUNCTIONS[name]), jax.devices("cpu")[0]
    text = mlir_passes.simplify_text(jax.export.export(function)(X).mlir_module(), backend=backend)
    wanted = function(X)
    executable = device.client.compile_and_load(text, [device], xla_client.CompileOptions())
    np.testing.assert_allclose(executable.execute([jax.device_put(X)])[0], wanted, rtol=1e-4, atol=1e-5)
