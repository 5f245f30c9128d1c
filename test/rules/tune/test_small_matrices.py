"""Spelled-out factorizations and solves give what LAPACK gives, also where it fails."""

import jax
import jax.numpy as jnp
import numpy as np
import pytest
from jax import lax
from jax.scipy.linalg import solve_triangular
from tuned import Tuned, normal

BATCH = 2048


def matrices(size, dtype=np.float32):
    a = normal(BATCH, size, size) + (1j * normal(size, BATCH, size).swapaxes(0, 1) if dtype == np.complex64 else 0)
    return a.astype(dtype)


def definite(size, dtype=np.float32):
    a = matrices(size, dtype)
    return (a @ a.conj().mT + np.eye(size)).astype(dtype)


def spelled(function, *arrays, **options):
    tuned = Tuned(function, *arrays, numerics="rounding", **options)
    assert "lapack" in tuned.before and "lapack" not in tuned.after
    return tuned


@pytest.mark.parametrize(("size", "dtype"), [(1, np.float32), (3, np.float64), (2, np.complex64)])
def test_cholesky(size, dtype):
    spelled(jnp.linalg.cholesky, definite(size, dtype)).assert_close()


@pytest.mark.parametrize(("shape", "dtype"), [((3, 3), np.float64), ((3, 2), np.float64), ((2, 2), np.complex64)])
def test_lu_has_the_same_pivots(shape, dtype):
    spelled(lax.linalg.lu, matrices(3, dtype)[:, : shape[0], : shape[1]]).assert_close()


@pytest.mark.parametrize("options", [{}, {"lower": True, "trans": "C"}, {"unit_diagonal": True, "trans": "T"}])
def test_triangular_solves(options):
    a = definite(2, np.complex64)
    spelled(lambda a, y: solve_triangular(a, y, **options), a, a[::-1, :, :1]).assert_close()


@pytest.mark.parametrize("left_side", [False, True])
@pytest.mark.parametrize("options", [{}, {"lower": True, "unit_diagonal": True}, {"transpose_a": True}])
def test_many_right_sides_are_solved_by_rows(left_side, options):
    a, y = definite(3), normal(BATCH, 3, 20) if left_side else normal(BATCH, 20, 3)
    tuned = spelled(lambda a, y: lax.linalg.triangular_solve(a, y, left_side=left_side, **options), a, y)
    assert "solve-by-rows" in tuned.rules
    tuned.assert_close()


def test_a_solve_with_many_right_sides_calls_no_library():
    tuned = spelled(jnp.linalg.solve, definite(5), normal(BATCH, 5, 50))
    assert tuned.rules.count("solve-by-rows") == 2 and "spell-small-matrices" in tuned.rules
    tuned.assert_close(share=1e-4)


def test_matrices_that_lapack_fails_on():
    hard = [[[0, 0], [0, 0]], [[1, 2], [2, 4]], [[1, 3], [3, 1]], [[np.nan, 1], [1, 2]], [[0, 1], [1, 0]]]
    a = np.resize(np.float32(hard), (BATCH, 2, 2))
    tuned = spelled(lambda a: (jnp.linalg.cholesky(a), jnp.linalg.solve(a, a[..., :1] + 1), jnp.linalg.slogdet(a)), a)
    for wanted, found in tuned.results():
        is_finite = [np.isfinite(x.reshape(BATCH, -1)).all(1) for x in (wanted, found)]
        np.testing.assert_array_equal(*is_finite)
        np.testing.assert_allclose(found[is_finite[0]], wanted[is_finite[0]], rtol=1e-5)


def test_one_matrix_in_a_loop():
    def smooth(p, ys):
        return lax.scan(lambda p, y: (p - 0.1 * p @ jnp.linalg.solve(p + jnp.eye(3), p), p @ y), p, ys)

    spelled(smooth, definite(3)[0], normal(500, 3)).assert_close(share=1e-4)


def test_one_matrix_by_itself_is_not_worth_compiling():
    assert "lapack" in Tuned(jnp.linalg.inv, definite(4)[0]).after


def test_nothing_is_spelled_out_at_exact():
    assert "lapack" in Tuned(jnp.linalg.cholesky, definite(2), numerics="exact").after


def test_the_zeros_of_a_jacobian_fold_away():
    def turned(angle_and_point):
        angle, x, y = angle_and_point
        return jnp.array([[jnp.cos(angle), -jnp.sin(angle)], [jnp.sin(angle), jnp.cos(angle)]]) @ jnp.array([x, y])

    tuned = Tuned(jax.vmap(jax.jacfwd(turned)), normal(BATCH * 4, 3))
    assert "spread-short-axes" in tuned.rules and "dot_general" not in tuned.after
    tuned.assert_close()


def boundary_problem(u, reach=1):
    padded = jnp.pad(u, reach)
    return padded[2 * reach :] - 0.1 * u + padded[: -2 * reach] + u**3


@pytest.mark.parametrize(("reach", "shape"), [(1, (200,)), (1, (3, 120)), (2, (200,))])
def test_a_newton_step_with_a_tridiagonal_jacobian(reach, shape):
    def step(u):
        return jnp.linalg.solve(jax.jacfwd(boundary_problem)(u, reach), boundary_problem(u, reach))

    tuned = Tuned(jnp.vectorize(step, signature="(n)->(n)"), normal(*shape, dtype=np.float64))
    assert ("gtsv" in tuned.after, "getrf" in tuned.after) == (reach == 1, reach != 1)
    tuned.assert_close()


def test_a_back_end_without_lapack_gets_no_tridiagonal_solve():
    def solve(d, y):
        return jnp.linalg.solve(jnp.diag(d + 9) + jnp.eye(200, k=1) + jnp.eye(200, k=-1), y)

    assert "custom_call" not in Tuned(solve, normal(200), normal(200), backend="iree").after


def test_a_singular_tridiagonal_matrix_gives_no_numbers():
    def solve(below, y):
        return jnp.linalg.solve(jnp.diag(below, -1) + jnp.diag(below, 1), y)

    tuned = Tuned(solve, np.ones(200, np.float32), normal(201))
    assert "gtsv" in tuned.after
    assert not any(np.isfinite(x).all() for pair in tuned.results() for x in pair)
