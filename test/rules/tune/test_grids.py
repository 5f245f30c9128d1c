"""Scatters to constant places, and searches in even grids, give the same bits."""

from functools import partial

import jax.numpy as jnp
import numpy as np
import pytest
from tuned import Tuned, normal

import mlir_passes

GATHER, SEARCH = "scatter-as-gather", "search-in-even-grid"
Exact = partial(Tuned, numerics="exact")
ROWS, COLUMNS = np.tril_indices(12)
SHUFFLED = np.random.default_rng(0).permutation(12)
GRID = np.linspace(-1.3, 2.9, 101, dtype=np.float32)


@pytest.mark.parametrize(
    ("function", "updates"),
    [
        (lambda x, u: x.at[:, ROWS, COLUMNS].set(u), (2000, 78)),
        (lambda x, u: x.at[:, COLUMNS, ROWS + 1].add(u, mode="drop"), (2000, 78)),
        (lambda x, u: x.at[..., SHUFFLED[:6].reshape(2, 3)].max(u), (2000, 12, 2, 3)),
        (lambda x, u: x.reshape(3, 2000, 4, 12).at[np.array([[2], [0]]), :, :, SHUFFLED].set(u), (2, 12, 2000, 4)),
    ],
)
def test_scatters(function, updates):
    tuned = Exact(function, normal(2000, 12, 12), normal(*updates))
    assert GATHER in tuned.rules
    tuned.assert_same_bits()


@pytest.mark.parametrize(
    ("function", "updates", "reason"),
    [
        (lambda x, u: x.at[:, ROWS, COLUMNS // 2].add(u), (2000, 78), "a place repeats"),
        (lambda x, u: x.at[:, ROWS[:9], COLUMNS[:9]].set(u), (2000, 9), "too little"),
        (lambda x, u: x.at[1:, ROWS, COLUMNS].set(u), (1999, 78), "not whole rows"),
        (lambda x, u: x.at[:, ROWS, COLUMNS].subtract(u), (2000, 78), "more than one op"),
        (lambda x, u: x.at[:, ROWS, u[0].astype(int)].set(u), (2000, 78), "not known"),
        (lambda x, u: x.at[:, SHUFFLED].set(u), (2000, 12, 12), "side by side"),
        (lambda x, u: x[:50].at[:, ROWS, COLUMNS].set(u), (50, 78), "within the cache"),
    ],
)
def test_a_scatter_stays(function, updates, reason):
    assert Exact(function, normal(2000, 12, 12), normal(*updates)).declines(GATHER, reason)


def hard_queries(table):
    """Each entry, its nearest numbers, the points between entries, and the ends of the type."""
    if table.dtype.kind == "i":
        near = [table - 1, table + 1, [np.iinfo(table.dtype).min, np.iinfo(table.dtype).max]]
    else:
        ends = [0.0, -0.0, np.nan, -np.nan, np.inf, -np.inf, np.finfo(table.dtype).max]
        near = [np.nextafter(table, np.inf), np.nextafter(table, -np.inf), table[1:] / 2 + table[:-1] / 2, ends]
    return np.resize(np.concatenate([table, *near]).astype(table.dtype), (100, 300))


@pytest.mark.parametrize("side", ["left", "right"])
@pytest.mark.parametrize(
    "table",
    [GRID, GRID + 900, np.linspace(0, 1e-3, 777), np.float16(GRID * 8), np.arange(-50, 900, 7, dtype=np.int32)],
    ids=lambda table: f"{table.dtype}-from-{table[0]}",
)
def test_each_bin_is_the_same(table, side):
    tuned = Exact(lambda x: jnp.searchsorted(table, x, side), hard_queries(table))
    assert "stablehlo.while" not in tuned.after
    tuned.assert_same_bits()


@pytest.mark.parametrize("backend", ["xla", "iree"])
def test_a_table_that_is_an_argument_is_checked_when_the_program_runs(backend):
    tuned = Exact(jnp.searchsorted, GRID, hard_queries(GRID), backend=backend)
    assert tuned.rules.count(SEARCH) == 1
    assert tuned.is_settled()
    for table in GRID, GRID**3, GRID[::-1].copy(), GRID * 0, GRID + 2e5, np.where(GRID > 2.8, np.nan, GRID):
        tuned.assert_same_bits(table, hard_queries(table + np.float32(0.001)))


def test_histograms_and_interpolation():
    def use(x, y):
        return jnp.histogram(x, 40, (-2, 2))[0], jnp.histogram(x, 30)[0], jnp.interp(x, GRID, y)

    tuned = Exact(use, normal(50000), normal(101))
    assert tuned.rules.count(SEARCH) == 3
    tuned.assert_close(share=1e-6)


@pytest.mark.parametrize("table", [GRID**3, np.delete(GRID, 50), GRID[::-1], GRID + 2e5, GRID * np.float32(1e-36)])
def test_an_uneven_grid_is_searched(table):
    assert Exact(lambda x: jnp.searchsorted(table, x), normal(9000)).declines(SEARCH, "not evenly spaced")


def test_a_short_search_is_not_worth_a_check():
    assert Exact(jnp.searchsorted, GRID, normal(900)).declines(SEARCH, "too short")


def test_a_search_that_stops_early_stays():
    tuned = Exact(lambda x: jnp.searchsorted(GRID, x), normal(9000))
    shortened = tuned.before.replace("dense<7> : tensor<i32>", "dense<6> : tensor<i32>")
    assert "stablehlo.while" not in tuned.after
    assert "stablehlo.while" in mlir_passes.simplify_text(shortened, backend="xla")
