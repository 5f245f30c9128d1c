"""A model with a batch of any size, as a loop over a model for one example.

Its body has static shapes, so the other rules apply to it, and a back end compiles it as well as a fixed model.
"""

from math import prod
from typing import Any

from mlir_passes.analysis.cost.figures import Figures
from mlir_passes.analysis.factors import factors_of
from mlir_passes.analysis.shardings.values import shardings_of
from mlir_passes.analysis.sizes.stand_ins import shape_of
from mlir_passes.datatypes.elements import I32
from mlir_passes.datatypes.types import Shape
from mlir_passes.ir.ops import tensor
from mlir_passes.ir.ops.constant import Constant
from mlir_passes.ir.ops.control import While
from mlir_passes.ir.ops.dynamic import DynamicReshape, reads_only_sizes
from mlir_passes.ir.ops.products import Convolution, DotGeneral
from mlir_passes.ir.values import Op, Unsupported, Value, values_read
from mlir_passes.rewrite.base import DONE, Decline, Outcome
from mlir_passes.rewrite.builder import Builder
from mlir_passes.rewrite.phases import OPTIMIZE
from mlir_passes.rewrite.rule import group, rule
from mlir_passes.rules.common.along import resized
from mlir_passes.rules.common.extents import Extents

group("tune-examples", OPTIMIZE)

_Reshaping = DynamicReshape | tensor.ExpandShape | tensor.CollapseShape | tensor.Cast
# One example must take this long, and the products of this many at most this much longer apart than together.
_SHORTEST_TIME, _EXAMPLES, _MOST_LOSS = 2e-4, 16, 1.1
_LARGE_BATCH = 256


class _Tried(set[Value]):
    """The ops of the runs that have been looked at."""


@rule("loop-over-examples", dynamic=True, enabled=False, priority=20)
def loop_over_examples(op: DotGeneral | Convolution, b: Builder) -> Outcome:
    """f(x) for a batch of any size -> a loop of f over the examples, when each keeps the back end busy by itself"""
    tried = b.graph.analysis(_Tried)
    if op.is_static or op in tried or op.block.terminator.name != "func.return":
        return None
    if shardings_of(b.graph) or (b.profile and b.profile.lacks_op("tensor.dim")):
        return Decline("the program is sharded, or the back end lacks the tensor dialect")
    batch = shape_of(op)[_batch_axis(op)]
    holder = next((x for x in op.block.arguments if _has_batch(x, batch)), None)
    if holder is None or not _passes(op, batch):
        return Decline("its dynamic axis is not that of an argument, or does not pass through it")
    run = _Run(op, batch)
    tried.update(run.members)
    alone, together = (sum(_time(each, count, b.figures) for each in run.ops) for count in (1, _EXAMPLES))
    if alone < _SHORTEST_TIME or _EXAMPLES * alone > _MOST_LOSS * together:
        return Decline("one example is too little work, or mostly reads weights")
    if b.figures.copy(_LARGE_BATCH * sum(prod(_at(1, x)) for x in run.outputs)) > alone / 2:
        return Decline("the results are large, and IREE copies them on each trip")
    if not all(_has_ready_kernel(each) for each in run.ops if isinstance(each, Convolution)):
        return Decline("a kernel is no constant, and IREE would transpose it inside its product")
    run.make_loop(holder, b)
    return DONE


def _batch_axis(x: Value) -> int:
    if x.shape.count(None) != 1:
        raise Unsupported("it has not one dynamic axis")
    return x.shape.index(None)


def _has_ready_kernel(op: Convolution) -> bool:
    return _kernel_order(op) == tuple(range(op.rank)) or (isinstance(op.rhs, Constant) and op.rhs.has_one_user)


def _kernel_order(op: Convolution) -> tuple[int, ...]:
    return (*op.axes.kernel_spatial, op.axes.kernel_input_feature, op.axes.kernel_output_feature)


def _at(count: int, x: Value) -> Shape:
    return tuple(count if size is None else size for size in x.shape)


def _time(op: Op, count: int, figures: Figures) -> float:
    if isinstance(op, Convolution):
        outputs = op.shape[op.axes.output_feature]
        return figures.dot(1, prod(_at(count, op)) // outputs, outputs, op.rhs.size // outputs)
    if not isinstance(op, DotGeneral):
        return 0
    sizes = [(op.lhs, op.axes[0]), (op.lhs, op.lhs_free), (op.rhs, op.rhs_free), (op.lhs, op.axes[2])]
    batch, rows, columns, summed = (prod(_at(count, x)[axis] for axis in axes) for x, axes in sizes)
    return figures.dot(batch, rows, columns, summed)


def _has_batch(x: Value, batch: int) -> bool:
    return x.type.is_plain and x.shape.count(None) == 1 and shape_of(x)[_batch_axis(x)] == batch


def _passes(op: Op, batch: int) -> bool:
    """Whether it treats each example alike and by itself."""
    if len(op.results) != 1 or op.has_effects or op.captures or not _has_batch(op, batch):
        return False
    given, axis = [x for x in op.operands if not x.type.is_static], _batch_axis(op)
    if not all(_has_batch(x, batch) for x in given):
        return False
    if isinstance(op, _Reshaping):
        x = op.operands[0]
        return x in given and prod(x.shape[: _batch_axis(x)]) == prod(op.shape[:axis])
    factors = factors_of(op)
    if factors is None or not factors.passes(axis) or (isinstance(op, Convolution) and op.rhs in given):
        return False
    paired = [(x, own) for x, own in zip(op.operands, factors.operands) if x in given]
    return len(paired) == len(given) and all(own[_batch_axis(x)] == axis for x, own in paired)


class _Run:
    """The ops around `seed` that pass the batch, up to the first op that needs one of their results whole."""

    def __init__(self, seed: Op, batch: int) -> None:
        # For each op of the run, whether a product leads to it.
        self.members: dict[Value, bool] = {}
        for op in seed.block.operations:
            read = [self.members[x] for x in values_read(op) if x in self.members]
            if _passes(op, batch):
                self.members[op] = any(read) or isinstance(op, DotGeneral | Convolution)
            elif any(read) and not reads_only_sizes(op):
                if seed in self.members:
                    break
                self.members.clear()
        self._end = op
        costly = [x for x, is_costly in self.members.items() if is_costly]
        self.outputs = [x for x in costly if any(map(self._is_after, x.users))]
        self._inputs: list[Value] = []
        ops: list[Any] = list(self.outputs)
        seen = set(ops)
        for each in ops:
            for x in each.operands:
                if x not in seen and not x.type.is_static:
                    seen.add(x)
                    (ops if x in self.members else self._inputs).append(x)
        self.ops: list[Op] = sorted(ops, key=lambda op: op.position)

    def _is_after(self, user: Op) -> bool:
        return user not in self.members and not reads_only_sizes(user)

    def make_loop(self, holder: Value, b: Builder) -> None:
        e = Extents(b)

        def blank(x: Value) -> Value:
            count = e.at(holder, _batch_axis(holder))
            return e.broadcast(b.scalar(0, x.element), [count if size is None else size for size in x.shape])

        def step(state: list[Value]) -> list[Value]:
            trip, zero = state[0], b.scalar(0, I32)
            made = {
                x: b.dynamic_slice(x, [trip if size is None else zero for size in x.shape], _at(1, x))
                for x in self._inputs
            }
            for op in self.ops:
                made[op] = _for_one(op, [made.get(x, x) for x in op.operands], b)
            written = [
                e.insert(made[x], whole, [e.entry(trip) if size is None else 0 for size in x.shape], [1] * x.rank)
                for whole, x in zip(state[1:], self.outputs)
            ]
            return [b.add(trip, b.scalar(1, I32)), *written]

        with b.before(self._end):
            trips = e.scalar(e.at(holder, _batch_axis(holder)), I32)
            state = [b.scalar(0, I32), *map(blank, self.outputs)]
            types = [x.type for x in state]
            goes_on = types, lambda values: [b.compare("LT", values[0], trips)]
            results = dict(zip(self.outputs, b.op(While, state, types, regions=[goes_on, (types, step)]).results[1:]))
        for x in self.ops:
            for user, index in x.uses[:]:
                if reads_only_sizes(user):
                    # Or else it would keep the old ops alive.
                    with b.before(user):
                        b.set_operand(user, index, blank(x))
                elif x in results and self._is_after(user):
                    b.set_operand(user, index, results[x])


def _for_one(op: Op, operands: list[Value], b: Builder) -> Value:
    if isinstance(op, _Reshaping):
        return b.reshape(operands[0], _at(1, op))
    if isinstance(op, Convolution):
        axes, spatial, kernel = op.axes, op.rank - 2, b.transpose(op.rhs, _kernel_order(op))
        axes = axes._replace(kernel_input_feature=spatial, kernel_output_feature=spatial + 1)
        axes = axes._replace(kernel_spatial=tuple(range(spatial)))
        return b.like(op, (operands[0], kernel), _at(1, op), axes=axes)
    factors = factors_of(op)
    assert factors
    return resized(b, op, operands[: len(factors.operands)], _at(1, op))[0]
