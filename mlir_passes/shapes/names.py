"""The dimension names of an operation's result, by PyTorch's rules for named tensors.

A list of names has one string for each axis, with `WILDCARD` for an unnamed one. Conflicts raise DimNameError.
An axis is given by its position, which may be negative, or by its name.
"""

from collections.abc import Iterable, Sequence
from itertools import zip_longest

from mlir_passes.shapes.checks import checked_axes
from mlir_passes.shapes.errors import DimNameError, ShapeError
from mlir_passes.shapes.permutation import other_axes, permute
from mlir_passes.shapes.reshape import unmodified_dims

__all__ = [
    "WILDCARD",
    "addmm",
    "addmv",
    "axis_of",
    "baddbmm",
    "bmm",
    "broadcast_to",
    "cat",
    "cdist",
    "diagonal",
    "expand",
    "matmul",
    "reduce",
    "reshape",
    "squeeze",
    "tensordot",
    "transpose",
    "unify_from_right",
    "validate",
]

WILDCARD = "*"

Names = tuple[str, ...]
Axis = int | str


def validate(names: Sequence[str], rank: int | None = None) -> Names:
    """`names` as a tuple, provided that they are distinct, non-empty strings, and that there are `rank` of them."""
    if isinstance(names, str) or not all(isinstance(name, str) and name for name in names):
        raise DimNameError(f"dimension names must be a list of non-empty strings, not {names!r}")
    if rank is not None and len(names) != rank:
        raise DimNameError(f"expected {rank} dimension names, found {list(names)}")
    if duplicate := _duplicate(names):
        raise DimNameError(f"duplicate name {duplicate!r} in {list(names)}")
    return tuple(names)


def axis_of(names: Sequence[str], name: str) -> int:
    """The position of the axis called `name`."""
    if name == WILDCARD:
        raise DimNameError(f"cannot look up an axis of {list(names)} by the wildcard {WILDCARD!r}")
    if name not in validate(names):
        raise DimNameError(f"name {name!r} not found in {list(names)}")
    return names.index(name)


def unify_from_right(lhs: Sequence[str], rhs: Sequence[str], action: str = "broadcast") -> Names:
    """The names of two operands broadcast together. `action` is the verb of an error's "cannot <action> ...".

    >>> unify_from_right(["batch", "*", "width"], ["height", "*"])
    ('batch', 'height', 'width')
    """
    return _unify(validate(lhs), validate(rhs), action)


def broadcast_to(names: Sequence[str], reference: Sequence[str]) -> Names:
    """Like `unify_from_right`, but the rank of `reference` cannot grow."""
    if len(names) > len(reference):
        raise _conflict("broadcast", names, reference, "the first has more axes than its target")
    return unify_from_right(names, reference)


def expand(names: Sequence[str], rank: int) -> Names:
    """The names after new, unnamed axes are added on the left."""
    if rank < len(names):
        raise DimNameError(f"cannot expand {list(names)} to rank {rank}")
    return (WILDCARD,) * (rank - len(names)) + validate(names)


def transpose(names: Sequence[str], perm: Sequence[Axis]) -> Names:
    if len(perm) != len(names):
        raise DimNameError(f"cannot transpose {list(names)} by {list(perm)}: each axis must appear once")
    return permute(names, _positions(names, perm))


def reshape(names: Sequence[str], source: Sequence[int | None], target: Sequence[int | None]) -> Names:
    """The names that survive a reshape: those of the axes it neither splits nor merges.

    >>> reshape(["batch", "height", "width"], (8, 4, 4), (8, 16))
    ('batch', '*')
    """
    validate(names, len(source))
    kept = {new: names[old] for old, new in unmodified_dims(source, target).items()}
    return tuple(kept.get(axis, WILDCARD) for axis in range(len(target)))


def reduce(names: Sequence[str], axes: Iterable[Axis] | None = None, *, keepdims: bool = False) -> Names:
    """The names after reducing `axes`. As in NumPy, None means every axis and an empty list means none."""
    remaining = _without(names, range(len(names)) if axes is None else axes)
    return tuple(names) if keepdims else remaining


def squeeze(names: Sequence[str], sizes: Sequence[int | None], axes: Iterable[Axis] | None = None) -> Names:
    """The names without the axes of size 1; if `axes` is given, only those are candidates."""
    validate(names, len(sizes))
    candidates = range(len(names)) if axes is None else _positions(names, axes)
    return _without(names, [axis for axis in candidates if sizes[axis] == 1])


def diagonal(names: Sequence[str], axis1: Axis = 0, axis2: Axis = 1) -> Names:
    """The names with two axes replaced by an unnamed last axis."""
    return (*_without(names, (axis1, axis2)), WILDCARD)


def cat(operands: Sequence[Sequence[str]]) -> Names:
    """The names of a concatenation, along any axis."""
    if not operands:
        raise DimNameError("there is nothing to concatenate")
    result = validate(operands[0])
    if not result:
        raise DimNameError("cannot concatenate a scalar")
    for names in operands[1:]:
        if len(names) != len(result):
            raise _conflict("concatenate", result, names, "their ranks differ")
        result = unify_from_right(result, names, "concatenate")
    return result


def matmul(lhs: Sequence[str], rhs: Sequence[str]) -> Names:
    """The names of `lhs @ rhs`. Batch axes are unified; the names of the contracted axes need not match.

    >>> matmul(["batch", "row", "inner"], ["inner", "column"])
    ('batch', 'row', 'column')
    """
    lhs, rhs = validate(lhs), validate(rhs)
    if not lhs or not rhs:
        raise _conflict("multiply", lhs, rhs, "each needs at least 1 axis")
    rows, columns = lhs[-2:-1], rhs[1:][-1:]  # A vector has neither.
    return _distinct(_unify(lhs, rhs, "multiply", skip=2) + rows + columns, "multiply", lhs, rhs)


def bmm(lhs: Sequence[str], rhs: Sequence[str]) -> Names:
    """The names of a product of two batches of matrices."""
    return matmul(validate(lhs, 3), validate(rhs, 3))


def addmm(bias: Sequence[str], lhs: Sequence[str], rhs: Sequence[str]) -> Names:
    """The names of `bias + lhs @ rhs` for two matrices."""
    return broadcast_to(bias, matmul(validate(lhs, 2), validate(rhs, 2)))


def addmv(bias: Sequence[str], matrix: Sequence[str], vector: Sequence[str]) -> Names:
    """The names of `bias + matrix @ vector`."""
    return broadcast_to(bias, matmul(validate(matrix, 2), validate(vector, 1)))


def baddbmm(bias: Sequence[str], lhs: Sequence[str], rhs: Sequence[str]) -> Names:
    """The names of `bias + lhs @ rhs` for two batches of matrices."""
    return broadcast_to(bias, bmm(lhs, rhs))


def tensordot(lhs: Sequence[str], rhs: Sequence[str], lhs_axes: Sequence[Axis], rhs_axes: Sequence[Axis]) -> Names:
    """The names left after contracting the given axes: those of `lhs`, then those of `rhs`."""
    if len(lhs_axes) != len(rhs_axes):
        raise _conflict("contract", lhs, rhs, f"axes {list(lhs_axes)} and {list(rhs_axes)} do not pair up")
    return _distinct(_without(lhs, lhs_axes) + _without(rhs, rhs_axes), "contract", lhs, rhs)


def cdist(lhs: Sequence[str], rhs: Sequence[str]) -> Names:
    """The names of the distances between the rows of `[..., m, d]` and those of `[..., n, d]`: `[..., m, n]`."""
    action = "take distances between"
    lhs, rhs = validate(lhs), validate(rhs)
    if len(lhs) < 2 or len(rhs) < 2:
        raise _conflict(action, lhs, rhs, "each needs at least 2 axes")
    return _distinct((*_unify(lhs, rhs, action, skip=2), lhs[-2], rhs[-2]), action, lhs, rhs)


def _unify(lhs: Names, rhs: Names, action: str, skip: int = 0) -> Names:
    """Unifies all but the last `skip` axes of each list."""
    unified = []
    for left, right in zip_longest(lhs[::-1][skip:], rhs[::-1][skip:]):
        if left is None or right is None or left == right:
            unified.append(left or right)
            continue
        if WILDCARD not in (left, right):
            reason = f"{left!r} and {right!r} are at the same position from the right but do not match"
            raise _conflict(action, lhs, rhs, reason)
        name, others = (right, lhs) if left == WILDCARD else (left, rhs)
        if name in others:
            raise _conflict(action, lhs, rhs, f"{name!r} is misaligned: it is at different positions from the right")
        unified.append(name)
    return tuple(reversed(unified))


def _positions(names: Sequence[str], axes: Iterable[Axis]) -> tuple[int, ...]:
    validate(names)
    listed = [axes] if isinstance(axes, int | str) else axes
    try:
        return checked_axes([axis_of(names, axis) if isinstance(axis, str) else axis for axis in listed], len(names))
    except ShapeError as error:
        raise DimNameError(f"bad axes for {list(names)}: {error}") from None


def _without(names: Sequence[str], axes: Iterable[Axis]) -> Names:
    return permute(names, other_axes(len(names), _positions(names, axes)))


def _duplicate(names: Sequence[str]) -> str | None:
    return next((name for axis, name in enumerate(names) if name != WILDCARD and name in names[:axis]), None)


def _distinct(result: Names, action: str, lhs: Sequence[str], rhs: Sequence[str]) -> Names:
    if duplicate := _duplicate(result):
        raise _conflict(action, lhs, rhs, f"the result {list(result)} would have the duplicate name {duplicate!r}")
    return result


def _conflict(action: str, lhs: Sequence[str], rhs: Sequence[str], reason: str) -> DimNameError:
    return DimNameError(f"cannot {action} {list(lhs)} and {list(rhs)}: {reason}")
