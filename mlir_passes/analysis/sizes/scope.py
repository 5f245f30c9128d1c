"""The sizes of dynamic tensors, and the integers computed from them, as expressions in the arguments' sizes.

Nothing is worked out until a rule asks, and then only once.
"""

from collections.abc import Callable
from typing import Any

from mlir_passes.analysis.sizes.contents import contents_of
from mlir_passes.analysis.sizes.facts import Facts, Sizes
from mlir_passes.analysis.sizes.shapes import shape_of
from mlir_passes.analysis.sizes.symbolic import Size, Unknown, age, terms_of
from mlir_passes.ir.ops.arith import Upstream
from mlir_passes.ir.ops.dynamic import is_shape_assertion
from mlir_passes.ir.ops.elementwise import Compare, Elementwise
from mlir_passes.ir.values import Argument, Block, Op, Position, Result, Value

# The most elements that a tensor of sizes is taken to have.
_MOST_ELEMENTS = 32
_DEEPEST_CALL = 24
_LARGEST_SIZE = 2**63 - 1


class _TooDeep(Exception):
    """Carries a question to answer first, from a shallow stack."""


class Scope(Facts):
    """What is known at the ops of one function that follow the same shape assertions."""

    def __init__(self) -> None:
        super().__init__()
        # Sizes are computed with tensor, shape or arith ops here, so rules may build those too.
        self.is_mixed = False
        self._shapes: dict[Value, Any] = {}
        self._contents: dict[Value, Any] = {}
        self._asserted: dict[Size, Size] = {}
        self._earliest: dict[tuple[Block, Any], tuple[Value, Any]] = {}
        self._depth = 0

    def shape(self, value: Value) -> Sizes:
        if value.type.is_static:
            return value.type.shape
        return self._shapes.get(value) or self._answer(self._shapes, self._find_shape, value)

    def contents(self, value: Value) -> Sizes | None:
        if value in self._contents:
            return self._contents[value]
        return self._answer(self._contents, self._find_contents, value)

    def contradicts_type(self, op: Op) -> bool:
        """Whether the operands are known to give `op` another size than its type states."""
        pairs = zip(shape_of(self, op) or (), op.shape)
        return any(type(found) is type(stated) is int and found != stated for found, stated in pairs)

    def offer(self, key: Any, value: Value, detail: Any = None) -> None:
        """Let `find` give this value for `key`, unless it has an earlier one."""
        known = self._earliest.get((value.block, key))
        if known is None or not known[0].is_alive or _position(value) < _position(known[0]):
            self._earliest[value.block, key] = value, detail

    def find(self, key: Any, user: Op) -> tuple[Value, Any] | None:
        """The earliest value offered for `key` that `user` could read, with its detail.

        The analysis offers each value for its `(contents, type)`, and each tensor for the sizes that it brings in.
        """
        found = None
        while True:
            known = self._earliest.get((user.block, key))
            if known is not None and known[0].is_alive and _position(known[0]) < user.position:
                found = known
            owner = user.block.owner
            if owner is None or not owner.captures:
                return found
            user = owner

    def assume(self, condition: Value) -> None:
        """Take in a comparison that holds, if it bounds the size of an argument or equates it with earlier ones."""
        if not isinstance(condition, Compare) or condition.rank or not condition.lhs.element.is_int:
            return
        gap = self.subtract(self.scalar(condition.lhs), self.scalar(condition.rhs))
        terms = terms_of(gap)
        factors = max(terms, key=lambda factors: max(map(age, factors), default=()), default=())
        if len(factors) != 1 or abs(terms[factors]) != 1 or factors[0].order[0]:
            return
        size, sign = factors[0], terms[factors]
        other = self.add(size, gap, -sign)
        if condition.direction == "EQ" and age(other) < age(size):
            self._asserted[size] = other
        elif isinstance(other, int) and condition.direction[0] in "GL":
            is_strict = condition.direction[1] == "T"
            if (condition.direction[0] == "G") == (sign > 0):
                size.low = min(max(size.low, other + is_strict), size.high)
            else:
                size.high = max(min(size.high, other - is_strict), size.low)
        self._shapes.clear()
        self._contents.clear()

    def _answer(self, memo: dict[Value, Any], find: Callable[[Value], Any], value: Value) -> Any:
        """Follows operands upward by plain calls, but never more than a few at a time, so a chain may be any length."""
        if self._depth >= _DEEPEST_CALL:
            raise _TooDeep(memo, find, value)
        waiting, depth = [(memo, find, value)], self._depth
        while waiting:
            store, function, subject = waiting[-1]
            self._depth = depth + 1
            try:
                store[subject] = function(subject)
                waiting.pop()
            except _TooDeep as deeper:
                if depth:
                    raise
                waiting.append(deeper.args)
            finally:
                self._depth = depth
        return memo[value]

    def _find_shape(self, value: Value) -> Sizes:
        declared = value.type.shape
        found = None if isinstance(value, Argument) else shape_of(self, value)
        if found == declared or found is None or len(found) != len(declared):
            found = declared
        is_elementwise = isinstance(value, Elementwise)
        sizes = []
        for axis, size in enumerate(declared):
            if size is None:
                size = found[axis]
                if size is None:
                    size = self._dimension(value, axis)
                if not is_elementwise and type(size) is not int:
                    self.offer(size, value, axis)
            sizes.append(size)
        return tuple(sizes)

    def _dimension(self, value: Value, axis: int) -> Size:
        order = (0, value.index, axis) if isinstance(value, Argument) and _is_function_body(value.block) else None
        size: Unknown = self.unknown(("dimension", value, axis), 0, _LARGEST_SIZE, True, order)
        return self._asserted.get(size, size)

    def _find_contents(self, value: Value) -> Sizes | None:
        type_, element = value.type, value.type.element
        if not type_.is_regular or type_.size > _MOST_ELEMENTS or element.is_complex:
            return None
        if isinstance(value, Upstream):
            self.is_mixed = True
        found: Any = contents_of(self, value) if isinstance(value, Op) else None
        if found is not None and len(found) != type_.size:
            found = None
        if element.is_float:
            # Floats are followed only while they hold whole numbers, on their way back to integers.
            return None if found is None or None in found else tuple(found)
        if found is None or None in found:
            found = [
                self.unknown(("element", value, i), element.lowest, element.highest, False) if size is None else size
                for i, size in enumerate(found or [None] * type_.size)
            ]
        found = tuple(found)
        self.offer((found, type_), value)
        return found


class _Scopes:
    def __init__(self) -> None:
        # For a function's body: the scope before its last assertion, the place of that, and the scope after it.
        self.of_body: dict[Block, tuple[Scope, Position, Scope]] = {}

    def add(self, body: Block) -> tuple[Scope, Position, Scope]:
        before, after, last = Scope(), Scope(), ()
        for assertion in _leading_assertions(body):
            after.assume(assertion.operands[0])
            last = assertion.position  # type: ignore[assignment]
        self.of_body[body] = before, last, after
        return before, last, after


def scope_at(op: Op) -> Scope:
    """What is known where `op` stands. An assertion tells nothing to the ops that lead up to it."""
    block = op.block
    while block.owner is not None and block.owner.captures:
        op = block.owner
        block = op.block
    scopes = block.graph.analysis(_Scopes)
    before, last, after = scopes.of_body.get(block) or scopes.add(block)
    return after if op.position > last else before


def _leading_assertions(body: Block) -> list[Op]:
    """The shape assertions that come before any work on dynamic tensors, which is where JAX puts them."""
    if not _is_function_body(body) or not any(op.is_alive and is_shape_assertion(op) for op in body.resultless):
        return []
    found = []
    for op in body.operations:
        if not op.type.is_static:
            break
        if is_shape_assertion(op):
            found.append(op)
    return found


def _is_function_body(block: Block) -> bool:
    return block.owner is None or block.owner.name == "func.func"


def _position(value: Any) -> Position:
    return () if type(value) is Argument else (value.owner if type(value) is Result else value).position
