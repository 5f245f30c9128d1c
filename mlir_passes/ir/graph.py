"""The views of a module, kept in step with it while it is rewritten. `invariants` says what always holds."""

from collections.abc import Callable, Sequence
from itertools import count
from math import inf
from typing import Any

from mlir_passes.datatypes.types import Type
from mlir_passes.ir.attribute_policies import LAYOUT_HINTS
from mlir_passes.ir.invariants import check_blocks
from mlir_passes.ir.loading import Loader
from mlir_passes.ir.ops.constant import Constant
from mlir_passes.ir.values import Block, Op, Opaque, Position, Result, Value, producer_of

_DEEP_POSITION = 16


class Pin(Opaque):
    """Keeps MLIR from erasing the op that it uses or stands in, until the graph is closed."""


class DirectRewriter:
    """Edits the IR when no driver is running, with the interface of the driver's rewriter."""

    @staticmethod
    def erase_op(operation: Any) -> None:
        operation.erase()

    @staticmethod
    def replace_op(operation: Any, values: list[Any]) -> None:
        for index, value in enumerate(values):
            operation.results[index].replace_all_uses_with(value)
        operation.erase()


class Graph(Loader):
    def __init__(self, root: Any, layout_sensitive: bool = False) -> None:
        super().__init__(root, layout_sensitive)
        self.rewriter: Any = DirectRewriter
        self._ticks = count()
        self._pins: list[Op] = []
        # Each is told of an old value and the new one that its users now read.
        self.followers: list[Callable[[Value, Value], None]] = []
        # The values that have lost a user, and all that rewrites have made or edited, oldest first.
        self.touched: list[Value] = []

    def check(self, within: Op | None = None) -> None:
        """Raise `AssertionError` unless the invariants hold for all ops, or for those in one op's regions."""
        check_blocks(self.outermost if within is None else within.regions, self.values)

    def position_before(self, op: Op) -> Position:
        op.block.is_sorted, position = False, op.position
        if len(position) % _DEEP_POSITION:
            return position[:-1] + (next(self._ticks), inf)  # noqa: RUF005  (unpacking builds a list first)
        # An op that climbs a chain would get a longer position at each step, so here `op` steps aside instead.
        op.position = (*position, -next(self._ticks), inf)
        return position

    def find(self, identity: tuple, block: Block, position: Position) -> Op | None:
        """An op with this identity whose result can be used at the given place."""
        while True:
            twin = block.known.get(identity)
            if twin is not None and twin.is_alive and twin.position < position:
                return twin
            if not block.captures:
                return None
            owner: Any = block.owner
            block, position = owner.block, owner.position

    def number(self, op: Op, identity: tuple) -> None:
        """Let `find` give this op from now on."""
        known = op.block.known
        later = known.get(identity)
        if later is not None:
            later.known_as, later.checked_at = None, -1
        known[identity] = op
        op.known_as = identity

    def set_operand(self, op: Op, index: int, value: Value) -> None:
        old = op.operands[index]
        if old is value:
            return
        if op.known_as:
            self.unnumber(op)
        op.operands[index] = value
        op.operation.operands[index] = value.raw
        value.use_count += 1
        value.recorded_uses.append((op, index))
        old.use_count -= 1
        for follower in self.followers:
            follower(old, value)

    def restate(self, op: Op, type_: Type, attrs: tuple) -> None:
        """Give an op another result type and other fields."""
        self.unnumber(op)
        if type_ is not op.type:
            op.type = type_
            op.raw.set_type(self.codecs.raw_types[type_])
        attributes = op.operation.attributes
        for (name, codec, _), old, new in zip(op.fields, op.attrs, attrs):
            if new is None and old is not None:
                del attributes[name]
            elif new != old:
                attributes[name] = self.codecs.encoded[codec][new]
        op.attrs = attrs
        if len(attributes):
            for name in LAYOUT_HINTS:
                if name in attributes:
                    del attributes[name]

    def move(self, ops: Sequence[Op], anchor: Op) -> None:
        """Move ops, in this order, to stand before `anchor`."""
        target, sources = anchor.block, {op.block for op in ops}
        for op in ops:
            self.unnumber(op)
            op.operation.move_before(anchor.operation)
            op.position, op.checked_at = self.position_before(anchor), -1
            if op.block is not target:
                op.block = target
                target.members.append(op)
                for result in op.several_results or ():
                    result.block = target
                if op.several_results == ():
                    target.resultless.append(op)
        for block in sources:
            block.members = [op for op in block.members if op.block is block]
            block.resultless = [op for op in block.resultless if op.block is block]

    def set_notes(self, op: Op, notes: dict[str, Any]) -> None:
        self.unnumber(op)
        op.notes = (op.notes or {}) | notes
        for name, attribute in notes.items():
            op.operation.attributes[name] = attribute

    def replace(self, op: Op, values: Sequence[Value]) -> None:
        """Give the users of `op` the values in place of its results, then erase it and all that only it used."""
        raws = []
        for result, value in zip(op.several_results or (op,), values):
            uses = result.uses
            for user, index in uses:
                if user.known_as:
                    self.unnumber(user)
                user.operands[index] = value
            value.recorded_uses += uses
            value.use_count += len(uses)
            result.use_count, result.recorded_uses = 0, []
            raws.append(value.raw)
            for follower in self.followers:
                follower(result, value)
        if (owner := op.block.owner) and owner.known_as:
            # The identity of a reduction names the op in its body.
            self.unnumber(owner)
        released = self._forget(op)
        self.rewriter.replace_op(op.operation, raws)
        if not op.is_pure:
            self._pin_owners(op.block)
        self.drop_unused(released)

    def replace_uses(self, old: Value, new: Value) -> None:
        for user, index in old.uses[:]:
            self.set_operand(user, index, new)

    def erase(self, op: Op) -> None:
        """Erase an op that nothing uses, whatever its effects."""
        for result in op.results:
            for user in result.users:
                if not isinstance(user, Pin):
                    raise ValueError(f"{op.name} still has users")
                self._erase_only(user)
        released = self._erase_only(op)
        self._pin_owners(op.block)
        self.drop_unused(released)

    def take_back(self, built: list[Op]) -> None:
        """Erase new ops that only each other use, whatever their effects. The list is consumed."""
        new = set(built)
        waiting: list[Any] = [op for op in built if op.block.owner not in new]
        outermost = set(waiting)
        built.clear()
        while waiting:
            op = producer_of(waiting.pop())
            if op and op in outermost and op.is_alive and op.is_unused:
                waiting += self._erase_only(op)

    def drop_unused(self, values: list[Any]) -> None:
        """Erase those of `values` that nothing uses, and so on upward. The list is consumed."""
        while values:
            op = values.pop()
            if op.use_count:
                self.touched.append(op)
                continue
            if type(op) is Result:
                op = op.owner
            if not isinstance(op, Op) or not op.is_alive or not op.is_unused:
                continue
            if op.is_pure and not (op.regions and op.has_effects):
                values += self._erase_only(op)
            else:
                self._pin(op)

    @property
    def may_have_dead_ops(self) -> bool:
        return bool(self._pins)

    def unpin(self) -> None:
        """Remove the pins, once no more is to be rewritten."""
        for pin in self._pins:
            if pin.is_alive:
                self._erase_only(pin)

    def close(self) -> None:
        super().close()
        self.followers.clear()
        self.touched.clear()

    def unnumber(self, op: Op) -> None:
        """Keep `find` from giving this op until the driver has seen it again."""
        if op.known_as:
            del op.block.known[op.known_as]
            op.known_as = None

    def _erase_only(self, op: Op) -> list[Value]:
        released = self._forget(op)
        self.rewriter.erase_op(op.operation)
        return released

    def _forget(self, op: Op) -> list[Value]:
        """Drop the view of an op that is about to be erased. Returns the values that lose a use."""
        released = op.operands[:]
        for value in released:
            value.use_count -= 1
        for block in op.regions:
            for inner in block.operations:
                released += self._forget(inner)
        if type(op) is Constant:
            op.release()
        op.is_alive, op.recorded_uses = False, []
        return released

    def _pin(self, op: Op) -> None:
        operands = list(op.results[:1])
        if not operands and not op.regions:
            return
        place = op if operands else op.regions[0].terminator
        ir, context = self.host.ir, self.root.context
        context.get_dialect_descriptor("func")
        callee = {"callee": ir.FlatSymbolRefAttr.get("pin", context)}
        raws, point = [value.raw for value in operands], ir.InsertionPoint(place.operation)
        call = ir.Operation.create("func.call", [], raws, callee, loc=op.operation.location, ip=point).operation
        pin = self.adopt(Pin, call, operands, (), (), (), place.block, self.position_before(place))
        pin.name = "func.call"
        self._pins.append(pin)

    def _pin_owners(self, block: Block) -> None:
        """An op that holds `block` may have lost its last effect."""
        owner = block.owner
        while owner is not None and owner.name not in ("func.func", "builtin.module"):
            if owner.is_unused:
                self._pin(owner)
            owner = owner.block.owner
