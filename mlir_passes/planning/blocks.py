"""The blocks on the diagonal of a square matrix, from flags that say where it may not be zero."""

import numpy as np


def diagonal_blocks(nonzeros: np.ndarray, most: int) -> list[range]:
    """Neighbours are taken together, as far as there would be more than `most`.

    >>> diagonal_blocks(np.array([[1, 0, 0], [0, 1, 0], [0, 1, 1]], bool), 8), diagonal_blocks(np.eye(4, dtype=bool), 2)
    ([range(0, 1), range(1, 3)], [range(0, 2), range(2, 4)])
    """
    size = len(nonzeros)
    if nonzeros[0, -1] or nonzeros[-1, 0]:
        return [range(size)]
    linked = nonzeros | nonzeros.T | np.eye(size, dtype=bool)
    reach = np.maximum.accumulate(size - linked[:, ::-1].argmax(1))
    ends = np.flatnonzero(reach == np.arange(1, size + 1)) + 1
    kept = ends[:: -((len(ends) + most - 1) // most)][::-1].tolist()
    return list(map(range, [0, *kept], kept))


def is_triangular(nonzeros: np.ndarray, is_lower: bool) -> bool:
    """
    >>> is_triangular(np.tri(3, dtype=bool), True), is_triangular(np.tri(3, dtype=bool), False)
    (True, False)
    """
    flags = nonzeros if is_lower else nonzeros.T
    return len(flags) == 1 or not (flags[0, -1] or np.triu(flags, 1).any())


def is_diagonal(nonzeros: np.ndarray) -> bool:
    return is_triangular(nonzeros, True) and is_triangular(nonzeros, False)


def is_tridiagonal(nonzeros: np.ndarray) -> bool:
    """
    >>> is_tridiagonal(np.eye(3, k=1, dtype=bool)), is_tridiagonal(np.eye(3, k=-2, dtype=bool))
    (True, False)
    """
    return not (nonzeros[0, 2:].any() or np.triu(nonzeros, 2).any() or np.tril(nonzeros, -2).any())
