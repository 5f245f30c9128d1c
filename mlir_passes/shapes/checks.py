"""Validation of the integers that callers pass as sizes and axes."""

from collections.abc import Iterable
from operator import index
from typing import Any

from mlir_passes.shapes.errors import ShapeError
from mlir_passes.shapes.permutation import is_permutation

INT64_MAX = 2**63 - 1


def checked_integer(value: Any, what: str, low: int = 0, high: int = INT64_MAX) -> int:
    """`value` as a plain int, so that NumPy's integers, which wrap around, go no further."""
    if isinstance(value, bool) or not hasattr(value, "__index__"):
        raise ShapeError(f"{what} must be an integer, not {value!r}")
    if not low <= index(value) <= high:
        raise ShapeError(f"{what} must be between {low} and {high}, not {value}")
    return index(value)


def checked_axes(axes: Iterable[int], rank: int) -> tuple[int, ...]:
    """Distinct axes, with negative ones counted from the end."""
    result = tuple(checked_integer(axis, f"an axis of a rank-{rank} array", -rank, rank - 1) % rank for axis in axes)
    if len(set(result)) != len(result):
        raise ShapeError(f"an axis is repeated in {list(result)}")
    return result


def checked_permutation(axes: Iterable[int], rank: int) -> tuple[int, ...]:
    result = tuple(checked_integer(axis, "an axis") for axis in axes)
    if not is_permutation(result, rank):
        raise ShapeError(f"{list(result)} is not a permutation of {rank} axes")
    return result
