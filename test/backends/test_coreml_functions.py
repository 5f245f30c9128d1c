"""JAX's functions, as the installed JAX lowers them: each converts to Core ML with no new loop, or we refuse it."""

import coremltools
import jax
import jax.numpy as jnp
import numpy as np
import pytest
from jax import lax
from jaxlib import xla_client
from stablehlo_coreml import convert

import mlir_passes
from mlir_passes.formats.reading import read_module

X = np.random.default_rng(0).normal(size=(6, 8)).round(1).astype(np.float32)
PLACES = np.random.default_rng(1).integers(0, 6, (6, 8), np.int32)
WITH_NAN = np.where(PLACES == 2, np.nan, X).astype(np.float32)


def half(x):
    return x.astype(jnp.float16)


def in_a_branch(x, i):
    return lax.cond(x[0, 0] > 0, lambda: lax.cond(x[0, 1] > 0, lambda: x * x, lambda: x * X), lambda: x + X)


def upsampled_in_groups(x, i):
    image, kernel = x.reshape(1, 4, 3, 4), x[:4, :4].reshape(4, 1, 2, 2)
    return lax.conv_general_dilated(image, kernel, (1, 1), [(1, 1)] * 2, (2, 2), feature_group_count=4)


ORDERS = {
    "argmax": lambda x, i: (x.argmax(), x.argmin(1), (x > 0).argmax(0), i.argmax(1)),
    "argsort": lambda x, i: (jnp.argsort(x), jnp.argsort(x, 0, descending=True), jnp.lexsort(i[:2])),
    "sort": lambda x, i: (jnp.sort(x), jnp.sort(i, descending=True), lax.sort((x, x[::-1]), num_keys=2)),
    "searchsorted": lambda x, i: [jnp.searchsorted(jnp.sort(x[0]), x[1], side) for side in ("left", "right")],
}
OTHERS = {
    "elementary": lambda x, i: (jax.nn.gelu(x, approximate=False), jnp.log2(x * x + 1), jnp.exp2(x)),
    "halves": lambda x, i: (jnp.expm1(half(x)), jnp.cbrt(half(x)), jnp.arcsinh(half(x))),
    "interp": lambda x, i: jnp.interp(x[0], jnp.cumsum(x[1] ** 2 + 1), x[2]),
    "lookups": lambda x, i: (x[i[0], :3], jnp.stack([x, -x])[:, i, i], jnp.take_along_axis(x, i, 0)),
    "windows": lambda x, i: jax.vmap(lambda at: lax.dynamic_slice(x, (at, at), (2, 3)))(i[0]),
    "writes": lambda x, i: (x.at[:, i[0, 0]].set(x[:, 0]), x.at[i, i].max(x), jnp.bincount(i[0], length=6)),
    "booleans": lambda x, i: ((x > 0) @ (x > 1).T, lax.reduce_window(x > 0, False, lax.max, (2, 2), (1, 1), "SAME")),
    "bytes": lambda x, i: jnp.clip(i.astype(jnp.int8), 1, 3).astype(x.dtype),
    "branches": in_a_branch,
    "branch in a loop": lambda x, i: lax.fori_loop(0, i[0, 0], lambda k, y: y + lax.cond(k > 1, jnp.sin, abs, x), -x),
    "upsampling": upsampled_in_groups,
}
REFUSED = {
    "nextafter": lambda x, i: jnp.nextafter(x, x[::-1]),
    "ui32": lambda x, i: i.astype(jnp.uint32).astype(x.dtype),
    "bytes that wrap": lambda x, i: -i.astype(jnp.int8),
    "scatter of a function": lambda x, i: x.at[i[0]].apply(jnp.sin),
}


def for_core_ml(function):
    text = jax.jit(function, keep_unused=True).lower(X, PLACES).as_text()
    return mlir_passes.simplify_text(text, backend="coreml")


def loops_in(block):
    return sum((op.op_type == "while_loop") + sum(map(loops_in, op.blocks)) for op in block.operations)


@pytest.mark.parametrize("name", ORDERS | OTHERS)
def test_it_converts_and_gives_the_same_results(name):
    function, device = (ORDERS | OTHERS)[name], jax.devices("cpu")[0]
    text = for_core_ml(function)
    program = convert(read_module(text), minimum_deployment_target=coremltools.target.iOS18)
    assert loops_in(program.functions["main"]) == text.count("stablehlo.while")
    executable = device.client.compile_and_load(text, [device], xla_client.CompileOptions())
    for x in (X, WITH_NAN) if name in ORDERS else (X,):
        found = executable.execute([jax.device_put(x), jax.device_put(PLACES)])
        for got, wanted in zip(found, jax.tree.leaves(jax.jit(function)(x, PLACES)), strict=True):
            np.testing.assert_allclose(got, wanted, rtol=2e-3 if name == "halves" else 1e-5, atol=1e-6)


@pytest.mark.parametrize("name", REFUSED)
def test_it_is_refused(name):
    with pytest.raises(mlir_passes.InputError, match="coreml lacks"):
        for_core_ml(REFUSED[name])
