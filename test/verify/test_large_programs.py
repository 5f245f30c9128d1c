"""Faults that hide in programs too large for the interpreter, and rewrites that must not be taken for faults."""

import jax
import jax.numpy as jnp
import numpy as np
import pytest

from mlir_passes.formats.reading import read_module
from mlir_passes.verify import compare
from mlir_passes.verify.program_comparison import compare_programs
from mlir_passes.verify.programs import Program, Programs

X, W, IDS = (jax.ShapeDtypeStruct(*spec) for spec in (((64, 96), "float32"), ((96, 96), "float32"), ((64,), "int32")))


def text(function, *arguments):
    return jax.jit(function, keep_unused=True).lower(*arguments).as_text()


FAULTS = {
    "a rare token": lambda x, w, ids, ok: jnp.where((ids == 31337 + ok)[:, None], 0, x @ w),
    "a token behind an offset": lambda x, w, ids, ok: jnp.where((ids - 500 < 7000 + ok)[:, None], 0, x @ w),
    "the last row of a table": lambda x, w, ids, ok: w[jnp.minimum(ids, 94 + ok)] @ w,
    "a modulus": lambda x, w, ids, ok: w[jax.lax.rem(ids, 90 + ok)] @ w,
    "beside a sentinel": lambda x, w, ids, ok: (x @ w * (1.001 - ok / 1000)).at[:, 0].set(-1e9),
    "a small column": lambda x, w, ids, ok: x @ w * jnp.ones(96).at[3].set(1e-8 * (1 + ok)),
    "a clamp": lambda x, w, ids, ok: jnp.clip(x @ w, -6, 6 + ok),
}


@pytest.mark.parametrize("function", FAULTS.values(), ids=FAULTS)
def test_a_fault_is_found(function):
    right, wrong = (text(lambda *arguments, ok=ok: function(*arguments, ok), X, W, IDS) for ok in (1, 0))
    assert compare(right, wrong).outcome == "differ"


def transform_as_product(x, w):
    return x @ np.cos(2 * np.pi * (np.outer(np.arange(96), np.arange(49)) % 96) / 96).astype(np.float32)


EQUALS = {
    "the order of products": (lambda x, w: (x @ w) @ w, lambda x, w: x @ (w @ w)),
    "a transform as a product": (lambda x, w: jnp.fft.rfft(x).real, transform_as_product),
    "a loop as one product": (lambda x, w: jax.lax.map(lambda row: row @ w, x), lambda x, w: x @ w),
    "a sort as top_k": (lambda x, w: -jnp.sort(-(x @ w))[:, :3], lambda x, w: jax.lax.top_k(x @ w, 3)[0]),
}


@pytest.mark.parametrize("pair", EQUALS.values(), ids=EQUALS)
def test_another_way_to_round_is_no_fault(pair):
    found = compare(*(text(function, X, W) for function in pair))
    assert found and "XLA" in found.detail, str(found)


@pytest.mark.parametrize("rows", [2, 64], ids=["interpreted", "compiled"])
def test_the_sides_that_no_run_reached_are_named(rows):
    def function(x, w):
        def step(_, y):
            y = jax.lax.cond(y[0, 0] > 0, lambda: jnp.where(jnp.tanh(y) > 2, x, y), lambda: -y)
            return jnp.maximum(y, -0.001)

        return jax.lax.fori_loop(0, 2, step, x @ w)

    program = text(function, *(jax.ShapeDtypeStruct(shape, "float32") for shape in ((rows, rows), (rows, rows))))
    (note,) = compare(program, program).notes
    line = 1 + next(i for i, line in enumerate(program.splitlines()) if "compare" in line and f"x{rows}xi1" in line)
    assert "1 of 3 comparisons" in note and f":{line}:" in note and note.endswith("is never true"), note


def test_weights_travel_apart_from_the_text():
    weight = np.random.default_rng(0).normal(size=(96, 2048)).astype(np.float32)
    changed = weight.copy()
    changed[95, 2047] += 0.01
    before, after = (text(lambda x, w=w: jax.jit(lambda y: y @ w)(x), X) for w in (weight, changed))
    programs, module = Programs(), read_module(before)
    program = programs.of_module(module)
    assert len(program.text) < 3000 and len(program.weights) == 1
    assert programs.of_module(module).weights == program.weights
    assert compare(before, before)
    assert ", 2047] was" in compare(before, after).detail


def test_a_weight_in_a_resource_travels_apart_too():
    weight, t = np.arange(2**14, dtype=np.float32), f"tensor<{2**14}xf32>"
    holding = f"func.func @main() -> {t} {{{{ %r = stablehlo.constant {{}} : {t}\n return %r : {t} }}}}".format
    blob = '{-# dialect_resources: { builtin: { w: "0x04000000' + weight.tobytes().hex() + '" } } #-}'
    program = Programs().of_module(read_module(holding("dense_resource<w>") + blob))
    assert len(program.text) < 1000
    assert compare_programs(program, Program(holding(f'dense<"0x{weight.tobytes().hex()}">')), numerics="exact")
