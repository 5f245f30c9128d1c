"""`measure=True` inside JAX: real arguments, effects and donation."""

import jax
import jax.numpy as jnp
import numpy as np
import pytest
from jax.experimental import io_callback

from mlir_passes.jax import enable, jit, reports, simplify

pytestmark = [pytest.mark.filterwarnings("error::UserWarning"), pytest.mark.usefixtures("races")]

A = np.random.default_rng(0).normal(size=(32, 32)).astype(np.float32)
MEASURE = {"measure": True, "measure_seconds": 1e-3, "numerics": "fast"}


def assert_is_chain(found):
    np.testing.assert_allclose(found, A @ A @ A[0], rtol=1e-3, atol=1e-3)


@pytest.mark.parametrize("ordered", [False, True])
def test_an_effect_happens_once_and_a_donated_argument_is_used_up_once(ordered):
    calls = []

    @jit(donate_argnums=1, **MEASURE)
    def chain(a, v):
        jax.debug.callback(lambda: calls.append(1), ordered=ordered)
        return a @ a @ v

    v = jnp.array(A[0])
    assert_is_chain(chain(A, v))
    jax.effects_barrier()
    assert calls == [1] and v.is_deleted() and chain.report.measured.trials


def test_a_program_that_needs_a_callback_s_result_is_left_to_the_model():
    calls = []

    @jit(**MEASURE)
    def chain(a):
        return a @ a @ io_callback(lambda: calls.append(1) or A[0], jax.ShapeDtypeStruct((32,), jnp.float32))

    with pytest.warns(UserWarning, match="the cost model decided: it needs the result of a callback"):
        assert_is_chain(chain(A))
    assert calls == [1] and chain.report.fired["plan-contraction"]


def test_a_callback_in_a_branch_that_is_not_taken_does_no_harm():
    @jit(**MEASURE)
    def chain(a, is_bad):
        return a @ a @ jax.lax.cond(is_bad, lambda: jax.pure_callback(np.sin, a[0], a[0]), lambda: a[0])

    assert_is_chain(chain(A, False))
    assert chain.report.measured.trials


def test_it_is_timed_on_the_arguments_of_the_call():
    """No argument that is made up gives a finite result."""
    with enable(**MEASURE):
        jax.jit(lambda unused, x, key: jnp.log(x - 1000) * jax.random.uniform(key))(A, A + 2000, jax.random.key(0))
    assert [report for name, report in reports() if "lambda" in name][-1].measured.trials


def test_a_reference_is_updated_once():
    @jit(**MEASURE)
    def add(total, a):
        total[...] += a @ a @ a[0]

    total = jax.new_ref(jnp.zeros(32))
    add(total, A)
    assert_is_chain(total[...])
    assert add.report.measured.trials


def test_a_function_with_its_own_options_and_closed_over_arrays_are_timed_with_the_rest():
    inner, weights = jit(lambda v: v * 1, numerics="exact"), jnp.array(A)
    outer = jit(lambda a: weights @ a @ inner(a[0]), **MEASURE)
    assert_is_chain(outer(A))
    assert outer.report.measured.trials


def test_an_export_is_timed_on_arguments_that_are_made_up(races):
    assert_is_chain(simplify(jax.export.export(jax.jit(lambda a: a @ a @ a[0]))(A), **MEASURE).call(A))
    assert races
