"""Exported programs that IREE runs rightly, and that a careless rewrite makes it refuse or get wrong."""

import jax
import numpy as np
import pytest
from jax import lax

import mlir_passes
from tools.fuzzing.back_ends import trouble_on

TABLE = np.arange(30, dtype=np.float32).reshape(10, 3)
ROWS = np.array([9, 2, 0, 2], np.int32)


def embed(rows, table):
    return jax.nn.one_hot(rows, len(table)) @ table


def project_bytes(pixels, table):
    return pixels.astype(np.int32).astype(np.float32) @ table


def count_in_first_column(rows, table):
    return table.at[rows, 0].add(1.0)


def take_clamped(rows, table):
    numbers = lax.GatherDimensionNumbers(offset_dims=(1,), collapsed_slice_dims=(0,), start_index_map=(0,))
    return lax.gather(table, lax.clamp(0, rows, 9), numbers, (1, 3), mode="clip")


def next_key(key):
    return jax.random.fold_in(key, 3)


PROGRAMS = {
    embed: (ROWS, TABLE),
    project_bytes: (np.arange(226, 246, dtype=np.uint8).reshape(2, 10), TABLE),
    count_in_first_column: (ROWS, TABLE),
    take_clamped: (np.array([[4], [12], [10]], np.int32), TABLE),
    next_key: (np.array([5, 6], np.uint32),),
}


def exported(function):
    return jax.jit(function).lower(*PROGRAMS[function]).as_text()


@pytest.mark.parametrize("function", PROGRAMS, ids=lambda function: function.__name__)
def test_it_is_right_before_and_after(function):
    text = exported(function)
    assert trouble_on("iree", text, PROGRAMS[function]) is None
    assert trouble_on("iree", mlir_passes.simplify_text(text), PROGRAMS[function]) is None


@pytest.mark.parametrize(
    ("function", "options", "trouble"),
    [
        (embed, {"disable": "unsigned-into-product"}, "wrong"),
        (count_in_first_column, {"enable": "index-drop-zeros"}, "refused"),
    ],
)
def test_the_harm_shows_when_a_guard_is_lifted(function, options, trouble):
    output = mlir_passes.simplify_text(exported(function), **options)
    assert trouble_on("iree", output, PROGRAMS[function]).startswith(trouble)
