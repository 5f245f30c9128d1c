"""A connected set of ops that could work on another form of their tensors, with the price of making them.

The region grows from a reshape or transpose, one op at a time. A value that changes form and is also made or read
outside it is *cut*, and costs one reshape or transpose. Each one inside that would change nothing is saved.
"""

from collections import deque
from itertools import islice

from mlir_passes.ir.builder import Builder
from mlir_passes.ir.ops.constant import Constant, Iota
from mlir_passes.ir.ops.movement import BroadcastInDim, Reshape, Transpose
from mlir_passes.ir.values import Op, Unsupported, Value
from mlir_passes.rules.propagation.forms import Form, Spread, spread_dims
from mlir_passes.rules.propagation.steps import CARRIERS, DISTANT, Step
from mlir_passes.shapes.permutation import inverse

# These bound the work for one seed, so that the whole stays linear in the size of the program.
_MOST_OPS, _MOST_DISTANT_OPS, _MOST_USES = 256, 12, 64
# Growth stops when the cuts that nothing can mend outnumber the savings by more than this.
_PATIENCE = 1

_RESTATING = (BroadcastInDim, Iota, Reshape, Transpose)


class Region:
    def __init__(self, seed: Reshape | Transpose, b: Builder) -> None:
        self.seed, self.b = seed, b
        self.forms: dict[Value, Form | None] = {}
        self.steps: dict[Op, Step] = {}
        self._carriers = CARRIERS[type(seed)]
        self._transposes = type(seed) is Transpose
        # For each value that changes form, how many of its uses and its definition are outside.
        self._outside: dict[Value, int] = {}
        self._waiting: list[deque[tuple[Op, Value]]] = [deque(), deque(), deque(), deque()]
        self._lost: set[Value] = set()
        self._saved = self._cuts = self._saved_bits = 0

    def grow(self, value: Value, form: Form) -> bool:
        """Start with `value`, the seed or its operand, in `form`. Keeps the best region met, if any is a gain."""
        seed, steps, forms, carriers = self.seed, self.steps, self.forms, self._carriers
        x = seed.operands[0]
        self._join(seed, Step([(x, None if value is seed else form)], form if value is seed else None, {}, True))
        best, best_size, distant = (0, 0), 0, 0
        near, reducing, repeating, far = self._waiting
        while len(steps) < _MOST_OPS and len(self._lost) <= self._saved + _PATIENCE:
            queue = near or reducing or repeating
            if not queue:
                if best_size or not far or distant == _MOST_DISTANT_OPS:
                    break
                queue, distant = far, distant + 1
            op, value = queue.popleft()
            if op in steps:
                continue
            step = carriers[type(op)][1](op, value, forms[value], forms, self.b)  # type: ignore[index, arg-type]
            if step is None or not self._join(op, step):
                self._lost.add(value)
            elif self._saved_bits >= 0 and (self._saved - self._cuts, self._saved_bits) > best:
                best, best_size = (self._saved - self._cuts, self._saved_bits), len(steps)
        self.steps = dict(islice(steps.items(), best_size))
        return best_size > 0

    def _join(self, op: Op, step: Step) -> bool:
        """Take `op` in, unless it needs some value in another form than the region does."""
        forms, outside = self.forms, self._outside
        touched = [pair for pair in step.operands if not (pair[0].is_constant and self._is_free(*pair))]
        touched.append((op, step.result))
        fresh: dict[Value, Form | None] = {}
        for value, form in touched:
            if value in forms:
                if forms[value] != form:
                    return False
            elif fresh.setdefault(value, form) != form or (form and value.use_count > _MOST_USES):
                return False
        self.steps[op] = step
        for value, form in fresh.items():
            forms[value] = form
            if form:
                self._enter(value)
        for value, form in touched:
            if form:
                outside[value] -= 1
                if not outside[value]:
                    self._cuts -= 1
                    if self._transposes:
                        self._saved_bits += _bits(value)
        if step.vanishes:
            self._saved += 1
            if type(op) is Transpose:
                self._saved_bits += _bits(op)
        return True

    def _enter(self, value: Value) -> None:
        """Count `value` as cut, and queue the ops that make and read it."""
        self._outside[value] = value.use_count + 1
        self._cuts += 1
        if self._transposes:
            self._saved_bits -= _bits(value)
        block, carriers, steps = self.seed.block, self._carriers, self.steps
        for op, _ in [(value, 0), *value.uses]:
            if op in steps:
                continue
            carrier = carriers[type(op)]
            if carrier and op.block is block and _is_plain(op, carrier[0]):  # type: ignore[arg-type]
                self._waiting[carrier[0]].append((op, value))  # type: ignore[arg-type]
            else:
                self._lost.add(value)

    def _is_free(self, constant: Value, form: Form | None) -> bool:
        """Whether a constant can be had in `form` without an op that counts, and without a copy of large data."""
        if form is None or constant.splat is not None:
            return True
        if isinstance(constant, BroadcastInDim):
            return _dims_in(constant, form) is not None
        try:
            return constant.size <= self.b.fold_limit and constant.array is not None
        except Unsupported:
            return False

    def rebuild(self) -> None:
        """Build the region in its new forms, and hand the results to the ops outside."""
        b, steps = self.b, self.steps
        made: dict[tuple[Value, Form | None], Value] = {}
        for op in sorted(steps, key=lambda op: op.position):
            step = steps[op]
            with b.before(op):
                operands = []
                for pair in step.operands:
                    if pair not in made:
                        made[pair] = self._put_in_form(*pair)
                    operands.append(made[pair])
                shape = (step.result or op).shape
                made[op, step.result] = operands[0] if step.vanishes else b.like(op, operands, shape, **step.fields)
        for op, step in steps.items():
            if step.result is None:
                b.replace_uses(op, made[op, None])
            elif not isinstance(op, _RESTATING) or any(form for _, form in step.operands):
                self._serve_outside(op, step.result, made[op, step.result])

    def _serve_outside(self, op: Op, form: Form, new: Value) -> None:
        b = self.b
        uses = [use for use in op.uses if use[0] not in self.steps]
        if uses:
            with b.before(op):
                old = b.transpose(new, inverse(form.permutation)) if form.permutation else b.reshape(new, op.shape)
            for user, index in uses:
                b.set_operand(user, index, old)

    def _put_in_form(self, value: Value, form: Form | None) -> Value:
        b = self.b
        if form is None:
            return value
        if value.is_constant and self._is_free(value, form):
            if isinstance(value, Constant) or value.splat is not None:
                array = value.array
                array = array.transpose(form.permutation) if form.permutation else array.reshape(form.shape)
                return b.constant(array, value.element)
            assert isinstance(value, BroadcastInDim)
            return b.broadcast(value.operand, form.shape, _dims_in(value, form) or ())
        return b.transpose(value, form.permutation) if form.permutation else b.reshape(value, form.shape)


def _is_plain(op: Op, turn: int) -> bool:
    if op.notes or not op.is_static or op.several_results is not None or not op.type.size:
        return False
    if turn == DISTANT or op.regions:
        return len(op.operands) <= _MOST_USES and all(x.type.size for x in op.operands)
    return True


def _dims_in(op: BroadcastInDim, form: Form) -> tuple[int, ...] | None:
    return spread_dims(Spread(op.operand.shape, op.shape, op.dims), None, form)


def _bits(value: Value) -> int:
    return value.type.size * max(value.type.element.bits, 8)
