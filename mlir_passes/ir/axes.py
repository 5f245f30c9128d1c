"""What an op does to axes, in the notation of `einsum`. Planners ask about this, and not about the op's class."""

from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from enum import Enum, auto
from typing import Any, NamedTuple

from mlir_passes.datatypes.attributes import Ints
from mlir_passes.shapes.permutation import other_axes

Label = Hashable
Labels = tuple[Any, ...]
# Gives the sizes of a value. Equal sizes must be equal at run time.
Shapes = Callable[[Any], Sequence[Any]]


class Role(Enum):
    # The op treats each position alike and by itself.
    PASSED = auto()
    # All positions are combined into one, as by a sum.
    SUMMED = auto()
    # Any position of the result may need all of the operand's, as in a sort.
    WHOLE = auto()
    # A position of the result needs a few fixed ones, as in a slice or a convolution.
    WINDOWED = auto()
    # Which positions are needed is known only at run time.
    INDEXED = auto()
    # A reshape splits it or merges it. An operand's axis shares its factor with the one that starts at the same stride.
    REGROUPED = auto()


class Factors(NamedTuple):
    """The axes of the results are the factors `0..rank`. An axis of an operand is one of those, or a higher number."""

    rank: int
    operands: tuple[Ints, ...]
    # A factor that is not listed is passed if the results have it, and summed otherwise.
    roles: Mapping[int, Role] = {}
    # The operands that all get a new axis if the results do, and those that may each get it or not.
    together: Ints = ()
    apart: Ints = ()
    # Whether each passed factor must stay one axis, and none may be added.
    keeps_rank: bool = False

    def role(self, factor: int) -> Role:
        return self.roles.get(factor) or (Role.PASSED if factor < self.rank else Role.SUMMED)

    def passes(self, factor: int) -> bool:
        return factor < self.rank and factor not in self.roles

    def links(self, index: int) -> dict[int, int]:
        """For each axis of one operand that is passed, the axis of the results."""
        return {axis: factor for axis, factor in enumerate(self.operands[index]) if self.passes(factor)}


class Restating(NamedTuple):
    """The axes of a new op that does the work of an old one. A passed factor may be any labels, or none."""

    old: Factors
    operands: Sequence[Labels]
    result: Labels
    # Of the first operand, and of the results.
    operand_shape: Sequence[int]
    shape: Sequence[int]

    def is_kept(self, label: Label) -> bool:
        return type(label) is int and not self.old.passes(label)

    def places(self, axes: Iterable[int], index: int = 0) -> Ints:
        """Where these axes of an operand are now, unless they are gone."""
        old, new = self.old.operands[index], self.operands[index]
        return tuple([new.index(old[axis]) for axis in axes if old[axis] in new])

    def per_axis(self, values: Sequence[Any] | None, plain: Any = None) -> Any:
        """A setting for each axis of the first operand. On a passed one it is `plain`, or else the size."""
        if values is None:
            return None
        old, axes = self.old.operands[0], zip(self.operands[0], self.operand_shape)
        return tuple(
            [values[old.index(x)] if self.is_kept(x) else size if plain is None else plain for x, size in axes]
        )


def labelled(rank: int, known: Mapping[int, int], first_new: int) -> Ints:
    """The factors of an operand. Each axis that is not in `known` gets one of its own."""
    return tuple([known.get(axis, first_new + axis) for axis in range(rank)])


def axis_for_axis(op: Any, tensors: int, touched: Iterable[int], role: Role) -> Factors:
    """For an op whose first operands have the axes of its results, while the others are scalars."""
    rank = op.results[0].rank
    operands = (tuple(range(rank)),) * tensors + ((),) * (len(op.operands) - tensors)
    return Factors(rank, operands, dict.fromkeys(touched, role), tuple(range(tensors)))


def differing(first: Sequence[Any], second: Sequence[Any]) -> list[int]:
    return [axis for axis, size in enumerate(first) if size != second[axis]]


def window_dims(op: Any) -> dict[int, int]:
    """For each axis of the operand that windows have, its axis in the result of a gather or in the updates."""
    windows, dropped, batching, *_ = op.attrs[0]
    return dict(zip(other_axes(op.operands[0].rank, dropped + batching), windows))


def indexing_axes(to: Restating, indices: Labels, vector: int, windows: Labels, indexed: Ints) -> tuple[Any, ...]:
    """The dimension numbers of a restated gather or scatter, given the labels of its result or its updates."""
    operand = to.operands[0]
    batch = [label for label in operand if label in indices]
    return (
        tuple([axis for axis, label in enumerate(windows) if label not in indices]),
        tuple([axis for axis, label in enumerate(operand) if label not in windows]),
        tuple(map(operand.index, batch)),
        tuple(map(indices.index, batch)),
        to.places(indexed),
        indices.index(vector) if vector in indices else len(indices),
    )


def parse_factors(text: str, ranks: Sequence[int]) -> Factors | None:
    """From the likes of `...I,I->...I`, where capitals are needed whole. The last rank is that of the results.

    >>> parse_factors("...I,I->...I", [3, 1, 3]).links(0)
    {0: 0, 1: 1}
    """
    terms = text.replace(" ", "").replace("->", ",").replace("...", ".").split(",")
    if text.count("->") != 1 or len(terms) != len(ranks):
        return None
    batch = [str(axis) for axis in range(ranks[-1] - len(terms[-1]) + 1)] if "." in terms[-1] else []
    *inputs, output = spelled = [[each for x in term for each in (batch if x == "." else x)] for term in terms]
    if any(len(set(term)) != len(term) or len(term) != rank for term, rank in zip(spelled, ranks)):
        return None
    order = list(dict.fromkeys(output + [x for term in inputs for x in term]))
    given = {x for term in inputs for x in term}
    roles = {at: Role.WHOLE for at, x in enumerate(order) if x.isupper() or x not in given or x not in output}
    together = [index for index, term in enumerate(inputs) if batch and batch[0] in term]
    return Factors(len(output), tuple(tuple(map(order.index, term)) for term in inputs), roles, (*together,), (), True)
