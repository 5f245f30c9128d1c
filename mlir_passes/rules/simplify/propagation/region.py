"""A connected set of ops that could work on another form of their tensors, with the price of making them.

The region grows from a reshape or transpose, one op at a time. A value that changes form and is also made or read
outside it is *cut*, and costs one reshape or transpose. Each one inside that would change nothing is saved.
"""

from collections import deque
from contextlib import suppress
from itertools import islice
from operator import attrgetter, itemgetter
from typing import Any

from mlir_passes.datatypes.types import tensor_type
from mlir_passes.ir.ops.combining import Reduce
from mlir_passes.ir.ops.constant import Constant, Iota
from mlir_passes.ir.ops.elementwise import Elementwise
from mlir_passes.ir.ops.movement import BroadcastInDim, Reshape, Transpose
from mlir_passes.ir.ops.products import DotGeneral
from mlir_passes.ir.values import Op, Unsupported, Value
from mlir_passes.rewrite.builder import Builder
from mlir_passes.rules.common.constants import splat_like
from mlir_passes.rules.simplify.propagation.arrangements import Arrangement, Spread, spread_dims
from mlir_passes.rules.simplify.propagation.restating import CARRIERS, DISTANT, NEAR, Step
from mlir_passes.shapes.permutation import inverse

# These bound the work for one seed, so that the whole stays linear in the size of the program.
_MOST_OPS, _MOST_DISTANT_OPS, _MOST_USES = 256, 24, 64
# Growth stops when the cuts outnumber the savings by more than the first, or those that nothing can mend by the second.
_SLACK, _PATIENCE = 12, 1
# A broadcast with this many uses is taken to serve several regions.
_SHARED = 8

# These compute nothing, so one whose operand stays as it is may go on serving the ops outside.
_RESTATING = (BroadcastInDim, Iota, Reshape, Transpose)
_REMADE = (Constant, BroadcastInDim)
_EDITABLE = (Elementwise, Reduce, BroadcastInDim, DotGeneral)
_POSITION, _SIZE, _USER = attrgetter("position"), attrgetter("type.size"), itemgetter(0)


class Region:
    def __init__(self, seed: Reshape | Transpose, b: Builder) -> None:
        self.seed, self.b = seed, b
        self.forms: dict[Value, Arrangement | None] = {}
        self.steps: dict[Op, Step] = {}
        # All that the outcome depends on.
        self.seen: list[Value] = []
        self._carriers = CARRIERS[type(seed)]
        self._transposes = type(seed) is Transpose
        # For each value that changes form, how many of its uses and its definition are outside.
        self._outside: dict[Value, int] = {}
        self._waiting: list[deque[tuple[Op, Value, Any]]] = [deque(), deque(), deque(), deque()]
        self._lost: set[Value] = set()
        # The ops that vanish; those less the cuts; and the same difference in what transposes write.
        self._saved = self._gain = self._bits_gain = 0

    def grow(self, above: Arrangement | None, below: Arrangement | None) -> bool:
        """Start from forms of the seed's operand and result that make it idle. Keeps the best region met, if any."""
        seed, steps, forms = self.seed, self.steps, self.forms
        self._join(seed, Step([(seed.operands[0], above)], below, {}, True))
        best, best_size, distant = (0, 0), 0, 0
        near, reducing, repeating, far = self._waiting
        while len(steps) < _MOST_OPS and self._gain >= -_SLACK and len(self._lost) <= self._saved + _PATIENCE:
            queue = near or reducing or repeating
            if not queue:
                if best_size or not far or distant == _MOST_DISTANT_OPS:
                    break
                queue = far
            op, value, carrier = queue.popleft()
            if op in steps:
                continue
            distant += queue is far
            step = carrier(op, value, forms[value], forms, self.b)
            if step is None or not self._join(op, step):
                self._lost.add(value)
            elif self._gain >= 0 and self._bits_gain >= 0 and (self._gain, self._bits_gain) > best:
                best, best_size = (self._gain, self._bits_gain), len(steps)
        self.seen += forms
        if best_size < len(steps):
            self.steps = dict(islice(steps.items(), best_size))
        return best_size > 0

    def _join(self, op: Op, step: Step) -> bool:
        """Take `op` in, unless it needs some value in another form than the region does."""
        forms, outside = self.forms, self._outside
        fresh: dict[Value, Arrangement | None] = {}
        changed = []
        for value, form in (*step.operands, (op, step.result)):
            if type(value) in _REMADE and value is not op and self._is_free(value, form):
                continue
            if value in forms:
                if forms[value] != form:
                    return False
            elif fresh.setdefault(value, form) != form or (form and value.use_count > _MOST_USES):
                return False
            if form:
                changed.append(value)
        self.steps[op] = step
        forms.update(fresh)
        for value in changed:
            if value in outside:
                left = outside[value] = outside[value] - 1
                if not left:
                    self._earn(1, value)
            else:
                outside[value] = self._enter(value)
        if step.vanishes:
            self._saved += 1
            self._earn(1, op)
        return True

    def _earn(self, ops: int, value: Value) -> None:
        """Count reshapes or transposes of `value` as saved. Only a transpose writes anything."""
        self._gain += ops
        if self._transposes:
            self._bits_gain += ops * value.type.size * max(value.type.element.bits, 8)

    def _enter(self, value: Value) -> int:
        """Count `value` as cut, and queue the ops that make and read it. Returns how many uses it has."""
        uses = value.uses
        if len(uses) == 1:
            neighbours: list[Any] = [value, uses[0][0]]
        else:  # The order of uses depends on history, and the outcome must not.
            neighbours = [value, *sorted(map(_USER, uses), key=_POSITION)]
        if uses:
            self._earn(-1, value)
        self.seen += neighbours
        block, carriers, steps = self.seed.block, self._carriers, self.steps
        # The other users of a broadcast may be far apart, as the layers that share a mask are.
        is_source = type(value) is BroadcastInDim and value not in steps
        for op in neighbours:
            if op in steps:
                continue
            entry = carriers[type(op)]
            if entry and op.block is block and _is_plain(op, entry[0]):
                turn = DISTANT if is_source and op is not value else entry[0]
                self._waiting[turn].append((op, value, entry[1]))
            else:
                self._lost.add(value)
        return len(uses)

    def _is_free(self, value: Value, form: Arrangement | None) -> bool:
        """Whether `value` stays outside and is made anew in `form`, as is right for a constant that is not large.

        So is a broadcast with many users, such as the mask of all layers: they will share the new one too.
        """
        if isinstance(value, BroadcastInDim):
            if value.is_constant or (value.use_count >= _SHARED and value.size > value.operands[0].size):
                return form is None or _dims_in(value, form) is not None
        elif isinstance(value, Constant):
            if form is None or value.splat is not None:
                return True
            with suppress(Unsupported):
                return value.size <= self.b.fold_limit and value.array is not None
        return False

    def rebuild(self) -> None:
        """Restate the region in its new forms, and hand the results to the ops outside."""
        b, steps = self.b, self.steps
        made: dict[tuple[Value, Arrangement | None], Value] = {}
        # While its operands are being changed, an op must not be mistaken for one that is asked for.
        for op in steps:
            b.graph.unnumber(op)
        for op in sorted(steps, key=_POSITION):
            step = steps[op]
            with b.before(op):
                operands = []
                for pair in step.operands:
                    if pair not in made:
                        made[pair] = self._put_in_form(*pair)
                    operands.append(made[pair])
                made[op, step.result] = operands[0] if step.vanishes else self._restated(op, step, operands)
        for op, step in steps.items():
            new = made[op, step.result]
            if new is op:
                continue
            if step.result is None:
                b.replace_uses(op, new)
            elif not isinstance(op, _RESTATING) or any(form for _, form in step.operands):
                self._serve_outside(op, step.result, new)

    def _restated(self, op: Op, step: Step, operands: list[Value]) -> Value:
        shape, steps = (step.result or op.type).shape, self.steps
        # The analysis of sizes remembers the elements of integer and boolean tensors in order, so those are made anew.
        if isinstance(op, _EDITABLE) and (
            step.result is None or (op.type.element.is_inexact and all(user in steps for user, _ in op.uses))
        ):
            self.b.restate(op, operands, tensor_type(shape, op.type.element), step.fields)
            return op
        return self.b.like(op, operands, shape, **step.fields)

    def _serve_outside(self, op: Op, form: Arrangement, new: Value) -> None:
        b = self.b
        uses = [use for use in op.uses if use[0] not in self.steps]
        if uses:
            with b.before(op):
                old = b.transpose(new, inverse(form.permutation)) if form.permutation else b.reshape(new, op.shape)
            for user, index in uses:
                b.set_operand(user, index, old)

    def _put_in_form(self, value: Value, form: Arrangement | None) -> Value:
        b = self.b
        if form is None:
            return value
        if isinstance(value, _REMADE) and value.splat is not None:
            return splat_like(value, tensor_type(form.shape, value.element), b)
        if isinstance(value, BroadcastInDim) and (dims := _dims_in(value, form)) is not None:
            return b.broadcast(value.operand, form.shape, dims)
        if isinstance(value, Constant) and self._is_free(value, form):
            array = value.array.transpose(form.permutation) if form.permutation else value.array.reshape(form.shape)
            return b.constant(array, value.element)
        return b.transpose(value, form.permutation) if form.permutation else b.reshape(value, form.shape)


def _is_plain(op: Op, turn: int) -> bool:
    if op.notes or not op.is_static or op.several_results is not None or not op.type.size:
        return False
    return turn == NEAR or (len(op.operands) <= _MOST_USES and all(map(_SIZE, op.operands)))


def _dims_in(op: BroadcastInDim, form: Arrangement) -> tuple[int, ...] | None:
    return spread_dims(Spread(op.operand.shape, op.shape, op.dims), None, form)
