"""What the reader makes of an op, and how such parts become the planner's formula."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from math import prod
from typing import Any, NamedTuple

from mlir_passes.analysis.sizes.stand_ins import shape_of, size_of
from mlir_passes.ir.ops.combining import ReduceWindow
from mlir_passes.ir.ops.movement import Gather
from mlir_passes.ir.values import Op, Value
from mlir_passes.planning.products.formulas import Added, Einsum, Given, Node, Regrouped
from mlir_passes.planning.products.search import Formula
from mlir_passes.planning.products.terms import Lookup, Pool
from mlir_passes.rules.optimize.products.distances import OffDiagonal


class Reciprocal(NamedTuple):
    of: Value


class Rows(NamedTuple):
    """One-hot rows. An index outside them is clamped by a gather, dropped by a scatter, and a zero row otherwise."""

    indices: Value
    written_as: type[Op] | None


@dataclass(eq=False, slots=True)
class Part:
    how: Given | Einsum | Regrouped | Added
    operands: Sequence["Part"]
    shape: tuple[int, ...]
    # The value that it is, unless the reader made it up.
    value: Value | None = None
    # The elements of the largest tensor that it only moves, scales or adds.
    held: int = 0
    # Whether it holds a contraction, and whether above that it has a structure such as a mask or an outer product.
    contracts: bool = False
    is_structured: bool = False
    is_choice: bool = False
    # What a given part stands for: a value, or whatever `made_up` takes.
    origin: Any = None
    # Whether that structure is an identity matrix or one-hot rows.
    has_mask: bool = False

    @property
    def is_swollen(self) -> bool:
        return 2 * self.held <= prod(self.shape)

    @property
    def is_rich(self) -> bool:
        """Whether it holds anything that another order could exploit."""
        return self.contracts or self.is_structured


def given(value: Value) -> Part:
    return Part(Given(), (), shape_of(value), value, size_of(value), origin=value)


def made_up(origin: Reciprocal | OffDiagonal | Rows | ReduceWindow, shape: Sequence[int]) -> Part:
    return Part(Given(), (), tuple(shape), None, prod(shape), origin=origin)


def derived(how: Einsum | Regrouped | Added, operands: Sequence[Part], shape: Sequence[int]) -> Part:
    part = Part(how, operands, tuple(shape))
    for operand in operands:
        part.held = max(part.held, operand.held)
        part.contracts |= operand.contracts
        part.is_structured |= operand.is_structured
        part.has_mask |= operand.has_mask
    return part


def einsum(operands: Sequence[Part], inputs: Sequence[tuple[int, ...]], shape: Sequence[int]) -> Part:
    return derived(Einsum(tuple(inputs), tuple(range(len(shape)))), operands, shape)


def formula_of(roots: Sequence[Part], may_regroup: bool) -> tuple[Formula, list[Part]]:
    """The formula, and the part for each of its nodes."""
    numbers: dict[Part, int] = {}
    nodes: list[Node] = []

    def number(part: Part) -> int:
        if part not in numbers:
            operands, how = tuple([number(operand) for operand in part.operands]), part.how
            if isinstance(part.origin, Rows):
                how = Given(Lookup(len(nodes), part.origin.written_as is not Gather))
            elif part.value is None and isinstance(part.origin, ReduceWindow):
                how = Given(Pool(len(nodes), prod(part.origin.window)))
            numbers[part] = len(nodes)
            nodes.append(Node(how, operands, part.shape, part.value is not None, part.is_structured or part.is_swollen))
        return numbers[part]

    root_numbers = tuple([number(root) for root in roots])
    opened = {part.value: place for part, place in numbers.items() if part.value and not isinstance(part.how, Given)}
    uses = Counter(x for op in opened if isinstance(op, Op) for x in op.operands)
    pinned = frozenset([place for x, place in opened.items() if uses[x] < x.use_count and place not in root_numbers])
    choices = [place for part, place in numbers.items() if part.is_choice and place not in root_numbers]
    return Formula(tuple(nodes), root_numbers, tuple(reversed(choices)), pinned, may_regroup), list(numbers)
