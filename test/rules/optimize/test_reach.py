"""Demand, repeats and products get past every op that states its axes, in narrow floats and at dynamic sizes."""

import re

import jax
import jax.numpy as jnp
import ml_dtypes
import numpy as np
import pytest
from jax import lax
from programs import function
from tuned import Tuned, normal

import mlir_passes
from mlir_passes.formats.reading import read_module

ORDER = np.arange(64, dtype=np.int32)[::-1].copy()
ON_ROWS = {
    "pad": lambda x, i: jnp.pad(x, ((0, 0), (2, 0)))[:, :64],
    "reverse": lambda x, i: jnp.flip(x, 1),
    "sort": lambda x, i: jnp.sort(x),
    "argmax": lambda x, i: x * jnp.argmax(x, 1, keepdims=True),
    "gather": lambda x, i: x.at[:, i].get(mode="clip"),
    "scatter": lambda x, i: x.at[:, i].max(-x),
    "update": lambda x, i: lax.dynamic_update_slice_in_dim(x, x[:, :4], i[60], 1),
    "fft": lambda x, i: jnp.fft.irfft(jnp.fft.rfft(x) ** 2),
    "cumsum": lambda x, i: jnp.cumsum(x, 1),
}


def flops(text):
    return mlir_passes.simplify(read_module(text), only="reshape-identity").before.flops


@pytest.mark.parametrize("name", ON_ROWS)
@pytest.mark.parametrize("kind", ["repeats", "demand"])
def test_rows_pass(name, kind):
    def layers(x, u, v, i):
        x = jnp.tile(x[:32], (16, 1)) if kind == "repeats" else x
        y = jnp.sin(ON_ROWS[name](jnp.sin(x @ u), i)) @ v
        return y if kind == "repeats" else y[100:132]

    tuned = Tuned(layers, normal(512, 64), normal(64, 64) / 8, normal(64, 48), ORDER, backend=None)
    assert flops(tuned.after) < flops(tuned.before) / 8
    tuned.assert_close(share=1e-3)


def test_rows_that_nothing_looks_up_are_not_used_as_indices():
    def lookup(rows, i, table, w):
        return table.at[rows.at[i].get(mode="clip")].get(mode="promise_in_bounds") @ w

    arrays = np.zeros((8, 4), np.int32), np.zeros(512, np.int32), normal(4096, 64), normal(64, 64)
    assert "work-before-copies" not in Tuned(lookup, *arrays, backend=None).rules


@pytest.mark.parametrize(("factors", "rows"), [("...I->...I", 2), ("AI->AI", 256), ("i->i", 256)])
def test_a_custom_call_that_states_its_factors_is_passed(factors, rows):
    body = f"""%y = stablehlo.dot_general %x, %w, contracting_dims = [1] x [0] : (M, M) -> M
      %z = stablehlo.custom_call @norm(%y) {{mlir_passes.factors = "{factors}"}} : (M) -> M
      %r = stablehlo.slice %z [0:2, 0:256] : (M) -> tensor<2x256xf32>
      return %r : tensor<2x256xf32>"""
    text = re.sub(r"\bM\b", "tensor<256x256xf32>", function("%x: M, %w: M", "tensor<2x256xf32>", body))
    assert re.search(r"@norm.*-> tensor<(\d+)x256", mlir_passes.simplify_text(text))[1] == str(rows)


NARROW = {
    "chain": (lambda a, b, v: a @ b @ v, (256, 256), (256, 256), (256,)),
    "mean of a projection": (lambda x, w: (x @ w).mean(0), (512, 128), (128, 128)),
    "covariance": (lambda x: lax.scan(lambda s, v: (s + jnp.outer(v, v), None), x.T @ x, x)[0], (200, 128)),
    "pooled projection": (lambda x, k: lax.conv(x, k, (1, 1), "SAME").sum((2, 3)), (1, 32, 24, 24), (32, 32, 3, 3)),
}


@pytest.mark.parametrize("dtype", [ml_dtypes.bfloat16, np.float16])
@pytest.mark.parametrize("name", NARROW)
def test_narrow_products_come_out_no_further_from_the_exact_value(name, dtype):
    compute, *shapes = NARROW[name]
    arrays = [(normal(*shape) / 4).astype(dtype) for shape in shapes]
    tuned, exact = Tuned(compute, *arrays, backend=None), compute(*[each.astype(np.float32) for each in arrays])
    assert {"plan-contraction", "while-batch-trips", "sum-before-convolution"} & set(tuned.rules)
    (before, after), *_ = tuned.results()
    old, new = (np.linalg.norm(each.astype(np.float32) - exact) for each in (before, after))
    assert new <= 1.05 * old


def test_narrow_products_keep_their_order_at_rounding():
    arrays = [normal(*shape).astype(ml_dtypes.bfloat16) for shape in NARROW["chain"][1:]]
    assert "plan-contraction" not in Tuned(NARROW["chain"][0], *arrays, backend=None, numerics="rounding").rules


def test_a_rounding_of_the_operands_stays():
    def chain(a, b, v):
        return a.astype(jnp.bfloat16).astype(np.float32) @ b @ v

    tuned = Tuned(chain, normal(256, 256), normal(256, 256) / 3, normal(256), backend=None)
    assert "plan-contraction" in tuned.rules
    tuned.assert_close()


def heads(x, w, bias):
    y = jnp.tanh(x @ w + bias)
    return (y - y.mean(-1, keepdims=True)).reshape(-1, 128, 4, 64)


def shared_keys(q, k):
    return jnp.einsum("bhd,bhtd->bht", q, jnp.repeat(k, 8, 1))


LAYER = ["b, 128, 64", "64, 256", "256"]
DYNAMIC = {
    "last token": (lambda *xs: heads(*xs)[:, -1], LAYER, "128x256"),
    "some tokens": (lambda *xs: heads(*xs)[:, 3:9:2], LAYER, "128x256"),
    "repeats": (lambda x, w: jnp.tanh(jnp.repeat(x, 16, 1) @ w), ["b, 8, 64", "64, 96"], r"dot_general.*x128x96"),
    "looked up": (lambda x, w: jnp.tanh(x @ w)[:, ORDER * 2][:, 5], LAYER[:2], "128x256"),
    "chain": (lambda a, b, v: a @ b @ v, ["n, n", "n, n", "n"], r"dot_general.*-> tensor<\?x\?"),
    "shared keys": (shared_keys, ["b, 16, 64", "b, 2, t, 64"], r"16x\?x64"),
}


def exported(compute, shapes):
    scope = jax.export.SymbolicScope()
    specs = [jax.ShapeDtypeStruct(jax.export.symbolic_shape(each, scope=scope), np.float32) for each in shapes]
    return jax.export.export(jax.jit(compute))(*specs)


@pytest.mark.parametrize("name", DYNAMIC)
def test_dynamic_axes_that_are_not_touched(name):
    compute, shapes, work = DYNAMIC[name]
    before = exported(compute, shapes)
    after = mlir_passes.jax.simplify(before, numerics="fast")
    assert re.search(work, before.mlir_module()) and not re.search(work, after.mlir_module())
    for size in "1", "5":
        arrays = [normal(*map(int, re.sub("[a-z]", size, each).split(","))) / 4 for each in shapes]
        np.testing.assert_allclose(after.call(*arrays), compute(*arrays), atol=1e-4)


@pytest.mark.parametrize(
    ("compute", "shapes"),
    [
        (lambda a, b, c: a @ b @ c, ["m, 64", "64, 4096", "4096, n"]),
        (lambda x, w, bias: (x @ w + bias).sum(0), ["b, 256", "256, 256", "256"]),
        (lambda x, w: jnp.tanh(x @ w)[-1], ["b, 256", "256, 256"]),
    ],
    ids=["the order depends on the sizes", "repeats are summed along it", "it is indexed"],
)
def test_dynamic_axes_that_matter(compute, shapes):
    report = mlir_passes.simplify(read_module(exported(compute, shapes).mlir_module()), numerics="fast")
    assert not {"plan-contraction", "compute-only-what-is-read"} & report.fired.keys()


@pytest.mark.parametrize(
    ("sizes", "is_repeat"), [((32, 32), True), ((48, 32), True), ((16, 64), True), ((24, 24), False), ((33, 33), False)]
)
def test_a_convolution_of_an_image_resized_to_its_nearest_pixels(sizes, is_repeat):
    def decoder(x, k):
        return lax.conv(jax.image.resize(x, (2, 96, *sizes), "nearest"), k, (1, 1), "SAME")

    tuned = Tuned(decoder, normal(2, 96, 16, 16), normal(64, 96, 3, 3), backend=None)
    assert ("convolution-of-upsampled" in tuned.rules) == is_repeat
    tuned.assert_close()


def test_a_convolution_of_a_tiled_image_is_not_one_of_an_upsampled_image():
    def decoder(x, k):
        return lax.conv(x[:, :, np.arange(32) % 16], k, (1, 1), "SAME")

    tuned = Tuned(decoder, normal(2, 96, 16, 16), normal(64, 96, 3, 3), backend=None)
    assert "convolution-of-upsampled" not in tuned.rules


def test_a_convolution_of_upsampled_features_beside_others():
    def decoder(x, skip, k):
        joined = jnp.concatenate([x.repeat(2, 2).repeat(2, 3), skip], 1)
        return lax.conv(joined, k, (1, 1), "SAME")

    tuned = Tuned(decoder, normal(1, 96, 16, 16), normal(1, 8, 32, 32), normal(64, 104, 3, 3), backend=None)
    assert "convolution-of-upsampled" in tuned.rules
    tuned.assert_close()
