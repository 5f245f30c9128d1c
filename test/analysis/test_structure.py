"""Patterns are found as frameworks spell them, and near misses are not."""

import re
from pathlib import Path

import jax
import jax.numpy as jnp
import numpy as np
import pytest
from jax import lax, nn

from mlir_passes import simplify_text

OUTLINED = Path(__file__).parents[1] / "rules/tune/structure/outlined.toml"
# Equal sizes, so that only the axes themselves can tell a pattern from a near miss.
X, ROW = np.zeros((4, 4, 4), np.float32), np.zeros(4, np.float32)


def mean(x, axis=-1):
    return x.mean(axis, keepdims=True)


def weights(q, k):
    return jnp.einsum("bqd,bkd->bqk", q, k) * 0.25


def keras_layer_norm(x, g):
    factor = lax.rsqrt(x.var(-1, keepdims=True) + 1e-3) * g
    return x * factor + (-mean(x) * factor + jnp.sin(g))


def flax_layer_norm(x, g):
    return (x - mean(x)) * (lax.rsqrt(jnp.maximum(0, mean(x * x) - mean(x) ** 2) + 1e-6) * g)


def torch_layer_norm(x, g):
    return (x - mean(x)) * lax.rsqrt(x.astype(np.float64).var(-1, keepdims=True).astype(np.float32) + 1e-5) * g


def torch_attention(x, g):
    scores = weights(x, jnp.sin(x)) + g
    return jnp.where((scores == -jnp.inf).all(-1, keepdims=True), 0, nn.softmax(scores)) @ jnp.cos(x)


def keras_attention(x, g):
    return jnp.where(g > 0, nn.softmax(jnp.where(g > 0, weights(x, jnp.sin(x)), -1e9)), 0) @ jnp.cos(x)


CASES = {
    "softmax in f16": (lambda x, g: nn.softmax(x.astype(np.float16), axis=(0, 2)), "softmax"),
    "log-softmax": (lambda x, g: nn.log_softmax(x, axis=1), "log_softmax"),
    "Keras's layer norm": (keras_layer_norm, "layer_norm"),
    "Flax's layer norm": (flax_layer_norm, "layer_norm"),
    "PyTorch's layer norm": (torch_layer_norm, "layer_norm"),
    "RMS norm by a power": (lambda x, g: g * (x * (mean(x**2) + 1e-6) ** -0.5), "rms_norm"),
    "a statistic of the transpose": (lambda x, g: x.T * lax.rsqrt((x * x).mean(0).T[..., None] + 1), "rms_norm"),
    "JAX's GELU": (lambda x, g: nn.gelu(x, approximate=False), "gelu_erf"),
    "PyTorch's GELU": (lambda x, g: x * 0.5 * (1 + lax.erf(x / 2**0.5)), "gelu_erf"),
    "GELU by tanh": (lambda x, g: nn.gelu(x), "gelu_tanh"),
    "GELU by a power": (lambda x, g: 0.5 * x * (1 + jnp.tanh(0.7978845608 * (x + 0.044715 * x**3.0))), "gelu_tanh"),
    "SiLU": (lambda x, g: nn.silu(x), "silu"),
    "causal attention": (lambda x, g: nn.dot_product_attention(x, x * x, jnp.sin(x), is_causal=True), "attention"),
    "PyTorch's attention": (torch_attention, "attention"),
    "Keras's attention": (keras_attention, "attention"),
    "a softmax over the queries": (lambda x, g: nn.softmax(weights(x, jnp.sin(x)), axis=1) @ x, "softmax"),
    "a mask that hides nothing": (lambda x, g: nn.softmax(jnp.where(g > 0, weights(x, x * x), 1)) @ x, "softmax"),
    "a mean over another axis": (lambda x, g: (x - mean(x, 0)) * lax.rsqrt(x.var(-1, keepdims=True) + 1), None),
    "an unbiased variance": (lambda x, g: (x - mean(x)) * lax.rsqrt(x.var(-1, keepdims=True, ddof=1) + 1), None),
    "a transposed statistic": (lambda x, g: x * lax.rsqrt((x * x).mean(-1).T[..., None] + 1), None),
    "another value's norm": (lambda x, g: jnp.sin(x) * lax.rsqrt(mean(x * x) + 1), None),
    "another cubic": (lambda x, g: 0.5 * x * (1 + jnp.tanh(0.7978845608 * (x + 0.045 * x**3))), None),
    "a steeper sigmoid": (lambda x, g: x * nn.sigmoid(1.702 * x), None),
}


def outlined(function, **options):
    with jax.enable_x64():
        return simplify_text(jax.jit(function).lower(X, ROW).as_text(), backend=OUTLINED, **options)


@pytest.mark.parametrize(("function", "pattern"), CASES.values(), ids=CASES)
def test_what_is_found(function, pattern):
    for numerics in ("rounding", "fast"):
        assert re.findall(r'composite "acme\.(\w+)', outlined(function, numerics=numerics)) == [pattern] * bool(pattern)


def test_attention_describes_its_operands():
    assert (
        'axes = "aqd,akd,akv,k->aqv", fill = -1.000000e+09 : f64, has_bias = false, has_mask = true, '
        "hidden_by = false, scale = 2.500000e-01 : f64, zeroes_empty_rows = true"
    ) in outlined(keras_attention)
