"""Runs of small ops are marked as one kernel only where XLA takes that, and the marks change no result."""

from importlib.metadata import version

import jax
import jax.numpy as jnp
import numpy as np
import pytest
from jax import lax
from tuned import Tuned, normal

import mlir_passes

MARK = "xla_cpu_small_call"
pytestmark = pytest.mark.skipif(version("jaxlib") != "0.10.2", reason="later releases need no mark")


def recurrence(step):
    return lambda w, xs: lax.scan(lambda h, x: (step(h, x, w), h.sum()), xs[0], xs)


def plain(h, x, w):
    return jnp.tanh(w @ h + x)


ARRAYS = normal(6, 6), normal(50, 6)


def test_a_small_loop_is_one_kernel():
    tuned = Tuned(recurrence(plain), *ARRAYS)
    assert tuned.after.count(MARK) == 1 and "while" not in tuned.after.partition("@main")[2]
    tuned.assert_close()


@pytest.mark.parametrize(
    "library_call",
    [jnp.sort, lambda h: jnp.fft.fft(h).real, lambda h: h + jnp.outer(jnp.tile(h, 20), jnp.tile(h, 20)).max()],
)
def test_a_call_of_a_library_stays_outside(library_call):
    tuned = Tuned(recurrence(lambda h, x, w: library_call(plain(h, x, w))), *ARRAYS, disable="tune-sorts,tune-fourier")
    assert "while" in tuned.after.partition("@main")[2]
    tuned.assert_close(share=1e-4)


def test_an_argument_that_xla_finds_unused_does_not_abort_it():
    def ignoring(h, x, w):
        return lax.select(lax.optimization_barrier(jnp.ones(6)) > 0, jnp.sin(h) + x, w[0])

    tuned = Tuned(recurrence(ignoring), *ARRAYS, only="tune-one-kernel")
    assert MARK in tuned.after
    tuned.assert_close()


def test_random_numbers_keep_their_bits():
    def draws(key):
        return lax.scan(lambda key, _: (jax.random.fold_in(key, 1), jax.random.bits(key, (3,))), key, length=400)

    tuned = Tuned(draws, np.uint32([1, 2]), numerics="exact")
    assert "unroll-rounds" in tuned.rules and MARK in tuned.after
    tuned.assert_same_bits()


@pytest.mark.parametrize(
    "options", [{"backend": None}, {"backend": "iree"}, {"target_version": "1.0.0"}, {"disable": "tune-one-kernel"}]
)
def test_output_for_anything_else_has_no_mark(options):
    marked = Tuned(recurrence(plain), *ARRAYS).after
    assert MARK not in mlir_passes.simplify_text(marked, **{"backend": "xla", **options})


def test_a_constant_argument_does_not_abort_xla():
    def inverse(a, b):
        return jnp.linalg.solve(jnp.kron(a, b), np.eye(60, dtype=np.float32))

    tuned = Tuned(inverse, *(normal(n, n) + 9 * np.eye(n, dtype=np.float32) for n in (6, 10)))
    assert MARK in tuned.after
    tuned.assert_close(share=1e-4)


def test_marks_and_their_barriers_are_taken_off():
    marked = Tuned(recurrence(plain), *ARRAYS).after
    assert "optimization_barrier" in marked and "optimization_barrier" not in mlir_passes.simplify_text(marked)
