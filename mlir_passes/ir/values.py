"""Values, ops and blocks as rules see them.

An op with one result is that result, so `isinstance(x, Transpose)` asks what made `x`.
"""

from collections.abc import Iterator, Sequence
from operator import attrgetter
from types import FunctionType
from typing import Any, ClassVar, NamedTuple

import numpy as np

from mlir_passes.datatypes.attributes import Codec
from mlir_passes.datatypes.elements import Element
from mlir_passes.datatypes.types import Shape, Type
from mlir_passes.ir.axes import Factors, Labels, Restating, Role, Shapes, axis_for_axis, parse_factors

# Orders the ops of a block. An op inserted before `(3, inf)` gets `(3, n, inf)`, so none is ever renumbered.
Position = tuple[float, ...]

VIEWS: dict[str, type["Op"]] = {}

FACTORS = "mlir_passes.factors"
# With the attributes that they may have.
_ON_LAST_AXES = {
    "stablehlo.fft": {"fft_type", "fft_length"},
    "stablehlo.cholesky": {"lower"},
    "stablehlo.triangular_solve": {"lower", "left_side", "unit_diagonal", "transpose_a"},
}

_IS_ALIVE, _POSITION = attrgetter("is_alive"), attrgetter("position")


class Unsupported(Exception):
    """What a rule asked for cannot be read or built, so the rule declines."""


def _of_type(name: str) -> Any:
    return property(attrgetter(f"type.{name}"))


class Value:
    # Rules meet many classes at each line, which defeats Python's caches for attributes in a dict.
    __slots__ = ("__dict__", "block", "raw", "recorded_uses", "type", "use_count")

    type: Type
    block: "Block"
    raw: Any
    use_count: int
    is_alive: bool
    # Pairs of op and operand index. Stale ones are dropped when the list is read, so that removal is free.
    recorded_uses: list[tuple["Op", int]]

    # A constant or a broadcast of one. Asking decodes nothing.
    is_constant: Any = False
    # The one value of all elements as a Python number, or None.
    splat: Any = None

    @property
    def array(self) -> np.ndarray:
        """The read-only elements of a constant. Axes that only repeat have stride 0 and take no memory."""
        raise Unsupported("the value is not a constant")

    shape: Shape = _of_type("shape")
    rank: int = _of_type("rank")
    size: Any = _of_type("size")
    element: Element = _of_type("element")

    @property
    def uses(self) -> list[tuple["Op", int]]:
        if len(self.recorded_uses) != self.use_count:
            live = [use for use in self.recorded_uses if use[0].is_alive and use[0].operands[use[1]] is self]
            self.recorded_uses = live if len(live) == self.use_count else list(dict.fromkeys(live))
        return self.recorded_uses

    @property
    def users(self) -> list["Op"]:
        """Each op that reads this value, once. It takes time in their number, unlike `use_count`."""
        return list(dict.fromkeys([user for user, _ in self.uses]))

    @property
    def has_one_user(self) -> bool:
        """Whether a single op reads this value, in one or two of its operands."""
        return self.use_count == 1 or (self.use_count == 2 and len(self.users) == 1)


class Argument(Value):
    is_alive = True

    def __init__(self, raw: Any, type_: Type, block: "Block", index: int) -> None:
        self.raw, self.type, self.block, self.index = raw, type_, block, index
        self.use_count, self.recorded_uses = 0, []


class Result(Value):
    """One result of an op that has several."""

    is_alive: Any = property(attrgetter("owner.is_alive"))

    def __init__(self, raw: Any, type_: Type, owner: "Op", index: int) -> None:
        self.raw, self.type, self.block, self.owner, self.index = raw, type_, owner.block, owner, index
        self.use_count, self.recorded_uses = 0, []


class Field(NamedTuple):
    """Declares an attribute of a view. One that is absent from the op reads as `default`."""

    name: str
    codec: Codec
    default: Any = None


def attribute(name: str, codec: Codec, default: Any = None) -> Any:
    return Field(name, codec, default)


def operand_at(index: int | slice) -> Any:
    return property(lambda op: op.operands[index])


def region_at(index: int) -> Any:
    return property(lambda op: op.regions[index])


def _attribute_at(index: int) -> Any:
    return property(lambda op: op.attrs[index])


class Op(Value):
    """Base of the typed views. A subclass that sets `name` is the view of that op."""

    __slots__ = (
        "attrs",
        "built_by",
        "candidates",
        "checked_at",
        "is_alive",
        "is_static",
        "known_as",
        "notes",
        "operands",
        "operation",
        "position",
        "regions",
        "several_results",
    )

    name: Any = None
    fields: ClassVar[tuple[Field, ...]] = ()
    field_names: ClassVar[tuple[str, ...]] = ()
    # No effect of its own, so it goes when nothing uses it or any op in its regions.
    is_pure = True
    is_commutative = False
    # The view also stands for an op that makes a static result from dynamic operands.
    reads_dynamic_shapes = False
    # The view also stands for an op on tokens, tuples, quantized or bounded tensors.
    takes_any_type = False
    # Its regions may use the values around it.
    captures = False
    terminator_name = "stablehlo.return"
    # Its one attribute is `value`, which stays undecoded.
    holds_data = False
    # It always has one result and no region, so the loader need not ask.
    is_simple = False

    # The identity under which its block lists it, for merging equal ops.
    known_as: tuple | None
    # All operands and results have static shapes.
    is_static: bool
    regions: tuple["Block", ...]
    several_results: tuple[Result, ...] | None
    # The driver's bookkeeping: the rule that built it, the rules that could match it, and when they last declined.
    built_by: str | None
    candidates: tuple
    checked_at: int
    # Attributes that describe the result, and so pass to the op that replaces this one.
    notes: dict[str, Any] | None

    def __init__(
        self, operation: Any, operands: list[Value], attrs: tuple, raw: Any, type_: Type, block: "Block", at: Position
    ) -> None:
        self.operation, self.operands, self.attrs = operation, operands, attrs
        self.raw, self.type = raw, type_
        self.block, self.position = block, at
        self.use_count, self.recorded_uses, self.checked_at = 0, [], -1
        self.is_alive = self.is_static = True
        self.regions = self.candidates = ()
        self.known_as = self.several_results = self.built_by = self.notes = None

    def __init_subclass__(cls) -> None:
        for key, field in list(vars(cls).items()):
            if isinstance(field, Field):
                setattr(cls, key, _attribute_at(len(cls.fields)))
                cls.fields += (field,)
                cls.field_names += (key,)
        if "name" in vars(cls):
            VIEWS[cls.name] = cls
        # Python tunes a function to the one class that it meets, so each view gets a copy of the busiest two.
        for key in ("__init__", "identity"):
            method = getattr(cls, key)
            setattr(cls, key, FunctionType(method.__code__.replace(), method.__globals__, closure=method.__closure__))

    def __repr__(self) -> str:
        return f"<{self.name} : {self.type}>"

    @classmethod
    def describes(cls, operands: list[Value], type_: Type, attrs: tuple) -> bool:
        """Whether an op of this name is the kind that rules expect. If not, it is left opaque."""
        return True

    @property
    def results(self) -> tuple[Value, ...]:
        return (self,) if self.several_results is None else self.several_results

    @property
    def attributes(self) -> dict[str, str]:
        """Each attribute as MLIR prints it."""
        attributes = self.operation.attributes
        return {name: str(attributes[name]) for name in attributes.keys()}  # noqa: SIM118

    @property
    def is_unused(self) -> bool:
        if self.several_results is None:
            return not self.use_count
        return not any(result.use_count for result in self.several_results)

    @property
    def has_effects(self) -> bool:
        """Whether running it may do more than give its results."""
        return not self.is_pure or any(op.has_effects for block in self.regions for op in block.operations)

    def identity(self) -> tuple | None:
        """Equal for ops that compute the same thing; None if that cannot be told."""
        if self.regions or not self.is_pure or self.several_results is not None:
            return None
        return identity_of(type(self), self.type, self.attrs, self.operands)

    def factors(self, shape: Shapes) -> Factors | None:
        """What it does to axes, or None if it does not say. Planners ask `analysis.factors.factors_of`."""
        return None

    def restated(self, to: Restating) -> dict[str, Any]:
        """The fields that differ on other axes."""
        return {}

    def result_order(self, to: Restating) -> Labels:
        """The order in which such an op gives its axes."""
        return to.result

    def other(self, operand: Value) -> Value:
        """The operand of a binary op that is not the given one."""
        return self.operands[self.operands[0] is operand]


def producer_of(value: Value) -> Op | None:
    """The op that makes a value, or None for an argument."""
    return value.owner if type(value) is Result else value if isinstance(value, Op) else None


def values_read(op: Op) -> Iterator[Value]:
    """Its operands, and what its regions use of the values around it."""
    yield from op.operands
    for block in op.regions:
        for inner in block.operations:
            yield from (x for x in values_read(inner) if x.block is not block)


def is_available_at(value: Value, user: Op) -> bool:
    """Whether `user` could read the value."""
    while user.block is not value.block:
        if not user.block.captures or user.block.owner is None:
            return False
        user = user.block.owner
    producer = producer_of(value)
    return producer is None or producer.position < user.position


def identity_of(view: type[Op], type_: Type, attrs: tuple, operands: Sequence[Value]) -> tuple:
    if len(operands) == 2:
        first, second = operands
        if view.is_commutative and id(first) > id(second):
            return (view, type_, attrs, second, first)
        return (view, type_, attrs, first, second)
    return (view, type_, attrs, *operands)


class Opaque(Op):
    """An op with no view, or with attributes or types that must survive. Only a rule that names it matches it."""

    is_pure = False

    def identity(self) -> None:
        return None

    def factors(self, shape: Shapes) -> Factors | None:
        """A transform or a factorization works on its last axes. A custom call may state what it does."""
        attributes, ranks = self.operation.attributes, [x.rank for x in (*self.operands, *self.results[:1])]
        if self.name == "stablehlo.custom_call" and FACTORS in attributes:
            is_alike = len({x.shape for x in self.results}) == 1 and self.is_pure
            return parse_factors(str(attributes[FACTORS]).strip('"'), ranks) if is_alike else None
        if self.name not in _ON_LAST_AXES or not _ON_LAST_AXES[self.name].issuperset(self.attributes):
            return None
        own = len(attributes["fft_length"]) if "fft_length" in attributes else 2
        return axis_for_axis(self, len(self.operands), range(self.rank - own, self.rank), Role.WHOLE)


class Block:
    """The body of a region. `graph` is the `Graph` that it belongs to."""

    arguments: list[Argument]
    terminator: Op

    def __init__(self, raw: Any, owner: Op | None, graph: Any) -> None:
        self.raw, self.owner, self.graph = raw, owner, graph
        self.captures = owner is not None and owner.captures
        self.known: dict[tuple, Op] = {}
        # Every op that is or was in the block, in the order they were made.
        self.members: list[Op] = []
        self.is_sorted = True
        # The bindings hash an op by its operands, which change. So an op is found by its result, or else here.
        self.resultless: list[Op] = []

    @property
    def operations(self) -> list[Op]:
        """The ops in order, the terminator included. It takes time in their number."""
        self.members = list(filter(_IS_ALIVE, self.members))
        if not self.is_sorted:
            self.members.sort(key=_POSITION)
            self.is_sorted = True
        return self.members[:]

    @property
    def returned(self) -> list[Value]:
        return self.terminator.operands

    @property
    def depth(self) -> int:
        """How many ops hold it."""
        depth, owner = 0, self.owner
        while owner is not None:
            depth, owner = depth + 1, owner.block.owner
        return depth

    def is_inside(self, op: Op) -> bool:
        """Whether this block is in one of the regions of `op`, at any depth."""
        owner = self.owner
        while owner is not None and owner is not op:
            owner = owner.block.owner
        return owner is op
