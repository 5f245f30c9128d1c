"""What the canonical form or a cheaper plan would make slower or larger on a back end stays as it was written."""

import re

import jax
import jax.numpy as jnp
import numpy as np
import pytest
from jax import lax

import mlir_passes


def simplified(function, *shapes, **options):
    specs = [jax.ShapeDtypeStruct(each, np.float32) if isinstance(each, tuple) else each for each in shapes]
    return mlir_passes.simplify_text(jax.jit(function).lower(*specs).as_text(), **options)


@pytest.mark.parametrize(("rows", "is_joined"), [(4, True), (2000, False)])
def test_updates_of_a_large_buffer_stay_in_place(rows, is_joined):
    output = simplified(lambda u, x: u.at[0].set(x).at[1].set(x * x).at[2].set(-x), (rows, 64), (64,))
    assert ("concatenate" in output) == is_joined


@pytest.mark.parametrize(("rows", "reads_the_old"), [(4, True), (2000, False)])
def test_a_read_after_a_write_does_not_keep_a_large_buffer_alive(rows, reads_the_old):
    def write(u, x):
        u = u.at[0].set(x)
        return u, u[2:4]

    assert ("slice %arg0 [" in simplified(write, (rows, 64), (64,))) == reads_the_old


@pytest.mark.parametrize(("limit", "is_gathered"), [(2**30, True), (2**22, False)])
def test_the_peak_of_memory_rises_only_so_far(limit, is_gathered):
    pairs = jax.ShapeDtypeStruct((10_000,), np.int32)
    output = simplified(lambda x, i, j: (x @ x.T)[i, j], (2048, 1024), pairs, pairs, batch_limit=limit)
    assert ("2048x2048" not in output) == is_gathered


def test_the_limit_of_memory_is_for_all_values_together():
    def gradient(ws, chunks):
        def loss(x, ws):
            for w in ws:
                x = jnp.tanh(x @ w)
            return x.sum()

        def add(totals, x):
            return jax.tree.map(jnp.add, totals, jax.grad(loss, 1)(x, ws)), None

        return lax.scan(add, ws, chunks)[0]

    arguments = [jax.ShapeDtypeStruct((128, 128), np.float32)] * 8, (512, 2, 128)
    stack = 512 * 2 * 128 * 4
    assert "while" not in simplified(gradient, *arguments, batch_limit=40 * stack)
    assert "while" in simplified(gradient, *arguments, batch_limit=2 * stack)


@pytest.mark.parametrize(("rows", "is_merged"), [(2, True), (200, False)])
def test_large_rows_stay_flat_for_their_dot(rows, is_merged):
    def gram(x):
        flat = jnp.sin(x).reshape(rows, -1)
        return flat @ flat.T

    assert ("reshape" not in simplified(gram, (rows, 16, 32))) == is_merged


@pytest.mark.parametrize(("size", "is_merged"), [(4, False), (64, True)])
def test_small_matrices_in_a_loop_keep_their_transposes(size, is_merged):
    def spread(a, p):
        return lax.fori_loop(0, 100, lambda _, p: jnp.tanh(a @ p.T), p)

    assert ("transpose" not in simplified(spread, (size, size), (size, size))) == is_merged


@pytest.mark.parametrize(("size", "copies"), [(8, 1), (4096, 2)])
def test_a_branch_gets_its_own_large_broadcast(size, copies):
    def scaled(p, s, x):
        y = s * x
        return lax.cond(p, lambda: s * jnp.sin(y), lambda: y)

    output = simplified(scaled, jax.ShapeDtypeStruct((), bool), (), (size,))
    assert len(re.findall("broadcast_in_dim", output)) == copies
    assert mlir_passes.simplify_text(output) == output


@pytest.mark.parametrize(("dtype", "is_batched"), [(np.float32, True), (np.int32, False)])
def test_integers_gain_nothing_from_a_product_of_matrices(dtype, is_batched):
    matrix = jax.ShapeDtypeStruct((256, 256), dtype)
    assert ("while" not in simplified(lambda x, w: lax.map(lambda row: row @ w, x), matrix, matrix)) == is_batched


@pytest.mark.parametrize(("step", "is_unrolled"), [(jnp.sin, True), (lambda u: jnp.pad(u[2:] + u[:-2], 1), False)])
def test_steps_of_a_stencil_stay_a_loop(step, is_unrolled):
    assert ("while" not in simplified(lambda u: lax.fori_loop(0, 3, lambda _, u: step(u), u), (64,))) == is_unrolled


def test_a_few_trips_that_scatter_stay_a_loop():
    places = jax.ShapeDtypeStruct((3, 2), np.int32)
    assert "while" in simplified(
        lambda u, at: lax.fori_loop(0, 3, lambda i, u: u.at[at[i]].set(u[:2]), u), (8,), places
    )


@pytest.mark.parametrize(("force", "is_collected"), [(jnp.sin, True), (lambda u: jnp.roll(u, 1), False)])
def test_terms_of_a_stencil_are_not_collected(force, is_collected):
    output = simplified(lambda u: u + 0.125 * (force(u) - 2 * u), (64,), numerics="fast")
    assert ("7.5" in output) == is_collected


@pytest.mark.parametrize(("backend", "is_reordered"), [(None, False), ("xla", True)])
def test_portable_output_gains_no_kernels_in_a_loop_that_a_gpu_would_wait_for(backend, is_reordered):
    def iterate(a, b, x):
        return lax.scan(lambda x, a: (jnp.tanh(jnp.concatenate([x, jnp.broadcast_to(a, x.shape)], 1) @ b), None), x, a)

    output = simplified(iterate, (1000, 128), (256, 128), (128, 128), backend=backend, disable="loops")
    assert ("concatenate" not in output) == is_reordered


@pytest.mark.parametrize(("rows", "is_merged"), [(8, True), (8000, False)])
def test_rows_of_a_large_transpose_do_not_become_columns(rows, is_merged):
    assert ("transpose" not in simplified(lambda x: x.T[0] * x.T[1] + x.T[2], (rows, 3))) == is_merged


@pytest.mark.parametrize(("border", "products"), [(0, 1), (1, 2)])
def test_the_shifts_of_a_padded_value_are_scaled_one_by_one(border, products):
    def stencil(u):
        u = jnp.pad(u, 1) if border else u
        return jnp.maximum(3 * u[2:], 3 * u[:-2])

    assert simplified(stencil, (64,)).count("multiply") == products
