"""Solves, inverses, factorizations and determinants of matrices with structure, and of some that nearly have it."""

from itertools import product

import jax
import jax.numpy as jnp
import numpy as np
import pytest
from jax import lax
from jax.numpy.linalg import cholesky, inv, slogdet, solve
from jax.scipy.linalg import block_diag, cho_factor, cho_solve
from tuned import Tuned, normal, with_elements

SOLVE, TRIANGLE, SHARED = "solve-by-structure", "triangular-solve-by-structure", "solve-with-shared-matrix"
DETERMINANT = "determinant-by-structure"
HOIST, INLINE = "factor-before-loop", "inline-solver"
ONCE, ZEROS, CHOLESKY, DOT = "factor-once", "factor-by-zeros", "cholesky-by-structure", "dot-of-solve"


def general(*shape, dtype=np.float32):
    """Well conditioned, and in need of pivots."""
    size = shape[-1]
    return np.roll(normal(*shape, size, dtype=dtype) / size + np.eye(size, dtype=dtype), 3, -2)


def definite(size):
    return general(size) @ general(size).T


def positive(*shape):
    return abs(normal(*shape)) + 0.5


def gram(a):
    return a @ a.T


def gaussian(x):
    return jnp.exp(-((x[:, None] - x) ** 2).sum(-1)) + jnp.eye(len(x))


def in_a_loop(function):
    return lambda a, scales, y: lax.scan(lambda x, s: (function(s * a, x) / 4 + y, None), y, scales)[0]


def factors_large_matrix(tuned):
    return any("getrf" in line and "60x60" in line for line in tuned.after.splitlines())


STRUCTURES = {
    "diagonal": (lambda d: jnp.diag(d) + 2 * jnp.eye(60), [positive(60)]),
    "lower": (lambda a: jnp.tril(a) + jnp.eye(60), [definite(60)]),
    "upper": (lambda a: jnp.triu(a) + jnp.eye(60), [definite(60)]),
    "kronecker": (jnp.kron, [general(6), general(10)]),
    "transposed kronecker": (lambda a, c: jnp.kron(a, c).T, [general(6), general(10)]),
    "three factors": (lambda a, c, d: jnp.kron(jnp.kron(a, c), d), [general(4), general(3), general(5)]),
    "written diagonal": (lambda d: jnp.zeros((60, 60)).at[np.diag_indices(60)].set(d), [positive(60)]),
    "blocks": (block_diag, [general(25), general(15), 2 * general(20)]),
}


@pytest.mark.parametrize("name", STRUCTURES)
@pytest.mark.parametrize(("batch", "columns"), [((), ()), ((4,), (2,))])
def test_a_solve_factors_no_large_matrix(name, batch, columns):
    def solved(y, *pieces):
        return solve(STRUCTURES[name][0](*pieces), y)

    pieces = [np.multiply.outer(positive(*batch), x) for x in STRUCTURES[name][1]]
    tuned = Tuned(jax.vmap(solved) if batch else solved, normal(*batch, 60, *columns), *pieces)
    assert not factors_large_matrix(tuned)
    tuned.assert_close(share=1e-4)


@pytest.mark.parametrize("name", STRUCTURES)
def test_an_inverse(name):
    tuned = Tuned(lambda *pieces: inv(STRUCTURES[name][0](*pieces)), *STRUCTURES[name][1])
    assert not factors_large_matrix(tuned)
    assert tuned.is_settled()
    tuned.assert_close(share=1e-4)


@pytest.mark.parametrize("name", ["diagonal", "upper", "blocks"])
def test_lu_has_the_same_pivots_and_determinant(name):
    def factors(*pieces):
        a = STRUCTURES[name][0](*pieces)
        return lax.linalg.lu(a), slogdet(a)

    tuned = Tuned(factors, *STRUCTURES[name][1])
    assert ZEROS in tuned.rules
    tuned.assert_close()


@pytest.mark.parametrize(
    ("matrix", "pieces"),
    [
        STRUCTURES["lower"],
        (jax.vmap(jnp.kron), [general(2, 9) * 2, general(2, 10)]),
        (lambda a, c, d: jnp.kron(a, jnp.kron(c, d)), [general(5)[::-1], general(7), -general(5)]),
        (jnp.kron, [general(15)[::-1], -general(11)]),
        (lambda a, s: s[:, None, None] * a, [general(41)[::-1], normal(30)]),
    ],
)
def test_a_determinant_and_that_of_a_singular_matrix(matrix, pieces):
    tuned = Tuned(lambda *xs: slogdet(matrix(*xs)), *pieces)
    assert DETERMINANT in tuned.rules
    tuned.assert_close()
    tuned.assert_close(pieces[0] * 0, *pieces[1:])


@pytest.mark.parametrize(
    ("matrix", "pieces", "rule"),
    [
        (jnp.diag, [positive(90)], ZEROS),
        (block_diag, [definite(150), definite(200)], ZEROS),
        (lambda a: jnp.broadcast_to(a, (30, 20, 20)), [definite(20)], ONCE),
        (lambda a, s: s[:, None, None] * a, [definite(40), positive(30)], CHOLESKY),
        (lambda a, s: a / s[:, None, None], [-definite(40), -positive(30)], CHOLESKY),
        (lambda a, x: jnp.kron(a + a.T, gaussian(x)), [definite(12), normal(15, 2)], CHOLESKY),
        (lambda a, c: jnp.kron(a + a.T, c + c.T), [-definite(12), -definite(15)], CHOLESKY),
    ],
)
def test_cholesky_succeeds_and_fails_as_before(matrix, pieces, rule):
    tuned = Tuned(lambda *xs: cholesky(matrix(*xs)), *pieces)
    assert rule in tuned.rules
    tuned.assert_close(share=1e-4)
    tuned.assert_close(with_elements(pieces[0], [-1], -9 * pieces[0].flat[-1]), *pieces[1:], share=1e-4)


@pytest.mark.parametrize("is_lower", [True, False])
def test_a_kronecker_product_stays_in_factors_through_cholesky(is_lower):
    def solved(a, c, y):
        return cho_solve(cho_factor(jnp.kron(gram(a), gram(c)), is_lower), y)

    tuned = Tuned(solved, general(12), general(15), normal(180, 2))
    assert "180x180" not in tuned.after
    tuned.assert_close(share=1e-4)


@pytest.mark.parametrize(("function", "rule"), [(solve, SOLVE), (lambda a, x: cholesky(a) @ x, CHOLESKY)])
def test_a_loop_factors_a_multiple_once(function, rule):
    tuned = Tuned(in_a_loop(function), definite(40), positive(20), normal(40), disable="tune-one-kernel")
    assert rule in tuned.rules
    assert "trf_ffi" not in tuned.after.rpartition("stablehlo.while")[2]
    tuned.assert_close(share=1e-4)


@pytest.mark.parametrize(
    ("matrix", "a", "rule"),
    [
        (lambda a: jnp.broadcast_to(a[:, None], (3, 50, 9, 9)), np.stack([definite(9) * k for k in (1, 2, 3)]), SHARED),
        (jax.vmap(jax.vmap(jnp.diag)), positive(3, 50, 9), TRIANGLE),
    ],
)
def test_each_kind_of_triangular_solve(matrix, a, rule):
    keys = "left_side", "lower", "transpose_a", "unit_diagonal"
    kinds = [dict(zip(keys, flags)) for flags in product((True, False), repeat=4)]

    def solved(a, y):
        return [lax.linalg.triangular_solve(matrix(a), y if kind["left_side"] else y.mT, **kind) for kind in kinds]

    tuned = Tuned(solved, a, normal(3, 50, 9, 2))
    assert tuned.rules.count(rule) == len(kinds)
    tuned.assert_close()


@pytest.mark.parametrize("subscripts", ["bij,bjk->bik", "bij,bi->bj", "kbi,bij->bkj", "bjkl,bij->bkli"])
def test_a_product_with_an_inverse_is_a_solve(subscripts):
    names, sizes = subscripts.partition("-")[0].split(","), {"b": 2, "i": 90, "j": 90, "k": 3, "l": 2}
    order = 1 if names[0] == "bij" else -1
    v = normal(*(sizes[name] for name in names[::order][1]), dtype=np.float64)
    tuned = Tuned(lambda a, v: jnp.einsum(subscripts, *[inv(a), v][::order]), general(2, 90, dtype=np.float64), v)
    assert tuned.rules.count(DOT) == 2
    tuned.assert_close(share=1e-12)


@pytest.mark.parametrize(
    ("matrix", "pieces"),
    [(jnp.diag, [with_elements(positive(60), [7], 0)]), (jnp.kron, [general(6), np.ones((10, 10), np.float32)])],
)
def test_a_singular_factor_still_shows(matrix, pieces):
    tuned = Tuned(lambda y, *xs: solve(matrix(*xs), y), normal(60), *pieces)
    ((_, found),) = tuned.results()
    assert SOLVE in tuned.rules
    assert not np.isfinite(found).all()


@pytest.mark.parametrize("backend", ["xla", "iree"])
def test_trips_share_the_factors_of_a_fixed_matrix(backend):
    def run(a, ys):
        return lax.scan(lambda x, y: (solve(a + jnp.eye(40), x + y),) * 2, ys[0], ys)[1]

    tuned = Tuned(run, definite(40), normal(9, 40), backend=backend)
    assert tuned.rules.count(HOIST) == 1
    tuned.assert_close(share=1e-4)


def test_structure_reaches_into_a_shared_solver():
    @jax.jit
    def long(a, y):
        for _ in range(40):
            y = jnp.sin(y)
        return solve(a, y)

    tuned = Tuned(lambda a, y: long((t := cholesky(a)).T, long(t, y)), definite(60), normal(60))
    assert INLINE in tuned.rules
    assert not factors_large_matrix(tuned)
    tuned.assert_close(share=1e-4)


def test_like_blocks_are_one_batch():
    tuned = Tuned(lambda a, y: solve(block_diag(*a), y), general(20, 12), normal(240))
    assert tuned.after.count("getrf") == 1
    assert "240x240" not in tuned.after
    tuned.assert_close(share=1e-4)


def test_the_inverse_of_a_kronecker_product_is_never_made():
    tuned = Tuned(lambda a, c, y: inv(jnp.kron(a, c)) @ y, general(12), general(15), normal(180))
    assert "180x180" not in tuned.after
    tuned.assert_close(share=1e-4)


def test_sides_that_are_nearly_the_identity():
    tuned = Tuned(lambda a, c: solve(jnp.kron(a, c), jnp.eye(60) + jnp.eye(60, k=59)), general(6), general(10))
    tuned.assert_close(share=1e-4)


def unpivoted(d, y):
    factors, _, order = lax.linalg.lu(jnp.diag(d))
    lower = lax.linalg.triangular_solve(factors, y[order[::-1]], left_side=True, lower=True, unit_diagonal=True)
    return lax.linalg.triangular_solve(factors, lower, left_side=True)


def test_rows_in_another_order_are_no_solution():
    tuned = Tuned(unpivoted, positive(60), normal(60, 2))
    assert SOLVE not in tuned.rules
    tuned.assert_close()


def until_small(a, y):
    return lax.while_loop(lambda x: x.max() > 1, lambda x: solve(a, x), y)


@jax.jit
def twice(a):
    for _ in range(30):
        a = jnp.sin(a) @ a
    return a


CORNERS = np.eye(60, k=59, dtype=np.float32) + np.eye(60, k=-59, dtype=np.float32)


@pytest.mark.parametrize(
    ("function", "arrays", "rule", "reason"),
    [
        (lambda d: inv(jnp.diag(d) + CORNERS * 1e-9), [positive(60)], SOLVE, "nothing is known"),
        (lambda a, c: inv(jnp.kron(a, c) + jnp.eye(60)), [general(6), general(10)], SOLVE, "nothing is known"),
        (lambda d: inv(jnp.eye(60).at[np.array([0, 59]), np.array([59, 0])].set(d)), [normal(2)], SOLVE, "nothing is"),
        (lambda a: inv(a * a[0]), [general(60)], SOLVE, "nothing is known"),
        (lambda d: cholesky(jnp.diag(d) + CORNERS), [positive(60)], ZEROS, "save no work"),
        (lambda a: lax.linalg.lu(jnp.tril(a)), [general(60)], ZEROS, "save no work"),
        (lambda a, c: cholesky(jnp.kron(a, c)), [definite(12), definite(15)], CHOLESKY, "known to be symmetric"),
        (lambda a, c: cholesky(jnp.kron(a @ a, c - c.T)), [general(12), general(15)], CHOLESKY, "to be symmetric"),
        (lambda a: lax.linalg.lu(jnp.tril(a))[0].diagonal(), [general(60)], DETERMINANT, "more than the determinant"),
        (lambda a: (slogdet(t := jnp.tril(a)), lax.linalg.lu(t)[1]), [general(60)], DETERMINANT, "more than the det"),
        (in_a_loop(lambda a, x: solve(a + x, x)), [definite(40), positive(20), normal(40)], HOIST, "its own matrix"),
        (until_small, [definite(40), normal(40)], HOIST, "may make no trip"),
        (lambda a: [twice(a), twice(a.T)], [general(20)], INLINE, "no routine"),
        (lambda a: slogdet(a)[1], [general(60)], DETERMINANT, "nothing is known"),
        (
            lambda a: lax.linalg.lu(jnp.tril(a))[0][np.arange(9), np.arange(9)],
            [general(60)],
            DETERMINANT,
            "not the whole",
        ),
        (inv, [general(4, 9)], ONCE, "no matrix repeats"),
        (inv, [general(4, 9)], SHARED, "no matrix repeats"),
        (lambda a, y: inv(a) @ y, [general(30), normal(30, 900)], DOT, "clearly cheaper"),
        (lambda a, y: jnp.tensordot(inv(a), y, 1), [general(2, 90), normal(90)], DOT, "no product of each matrix"),
    ],
)
def test_declines(function, arrays, rule, reason):
    assert Tuned(function, *arrays).declines(rule, reason)


@pytest.mark.parametrize("options", [{"numerics": "rounding"}, {"devices": 8}])
def test_structure_needs_fast_math_and_one_device(options):
    assert "getrf" in Tuned(lambda d: inv(jnp.diag(d)), positive(60), **options).after


def test_iree_gets_loops_over_the_factors():
    tuned = Tuned(lambda a, c, y: solve(jnp.kron(a, c), y), general(6), general(10), normal(60), backend="iree")
    assert "60x60" not in tuned.after
    tuned.assert_close(share=1e-4)
