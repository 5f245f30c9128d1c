"""Which results pass for the original's."""

import numpy as np
import pytest

from mlir_passes.measuring.agreement import Reference

WANT = np.float32([1, 2, 1000, np.nan])


@pytest.mark.parametrize(
    ("found", "is_fast", "agrees"),
    [
        ([1.000001, 2, 1000, np.nan], False, True),
        ([1.1, 2, 1000, np.nan], True, False),
        ([np.nan, 2, 1000, np.nan], True, False),
        ([1, 2, 1000, 5], False, False),
        ([1, 2, 1000, 5], True, True),
    ],
)
def test_floats(found, is_fast, agrees):
    assert (Reference([WANT], lambda: None, is_fast, True).difference([np.float32(found)]) is None) == agrees


@pytest.mark.parametrize(("error", "agrees"), [(0.1, True), (10, False)])
def test_a_sensitive_result_may_move_further_but_not_without_bound(error, agrees):
    reference = Reference([WANT], lambda: [WANT + 100], False, True)
    assert (reference.difference([WANT + np.float32(error)]) is None) == agrees


def test_integers_must_be_equal():
    reference = Reference([np.int32([1, 10**6])], lambda: None, True, True)
    assert reference.difference([np.int32([1, 10**6 + 1])]) == "result 0 at [1] was 1000000 and is now 1000001"
