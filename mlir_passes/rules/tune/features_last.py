"""The layout of a network's images, for a back end that works fastest with the features last.

A *web* is a set of values that pass between convolutions through ops that keep their axes. A convolution reads and
writes any layout, so each web can be turned by itself, and with no transpose if only such ops touch it.
"""

from typing import Any, NamedTuple

from mlir_passes.analysis.shardings.values import shardings_of
from mlir_passes.datatypes.attributes import Ints
from mlir_passes.datatypes.elements import FLOAT
from mlir_passes.ir.combiners import is_narrow
from mlir_passes.ir.ops.combining import Reduce, ReduceWindow
from mlir_passes.ir.ops.elementwise import BitcastConvert, Elementwise
from mlir_passes.ir.ops.movement import BroadcastInDim, Concatenate, Gather, Pad, Slice, Transpose
from mlir_passes.ir.ops.products import Convolution, DotGeneral
from mlir_passes.ir.values import Op, Value
from mlir_passes.numerics import ROUNDING
from mlir_passes.rewrite.base import Decline, Outcome
from mlir_passes.rewrite.builder import Builder
from mlir_passes.rewrite.phases import OPTIMIZE
from mlir_passes.rewrite.rule import group, rule
from mlir_passes.rules.common.lookups import looked_up, lookup_axis
from mlir_passes.rules.common.sums import NARROW_SUM
from mlir_passes.shapes.permutation import inverse, other_axes, permute

group("tune-layouts", OPTIMIZE)

# Fewer features fill no vector.
_FEWEST_FEATURES, _FEWEST_DEPTHWISE = 16, 3
# A web may need transposes of this share of the elements that pass through its convolutions.
_SHARE = 0.25
_Keeping = Elementwise | Pad | Slice | Concatenate | ReduceWindow | Gather
_Absorbing = Reduce | DotGeneral | Transpose


class _Web(NamedTuple):
    values: list[Op]
    # The order of the axes once it is turned, or None if it stays.
    order: Ints | None


class _Seen(set[Any]):
    """The places of the convolutions that have been looked at. A new op has the place of the one that it replaces."""


@rule("features-last", on=FLOAT, numerics=ROUNDING, enabled=False, priority=10)
def features_last(op: Convolution, b: Builder) -> Outcome:
    """convolution(f(convolution(x))) -> the same with the features last in between, over a whole network"""
    seen = b.graph.analysis(_Seen)
    if (op.block, op.position[0]) in seen:
        return None
    if is_narrow(op.element):
        return NARROW_SUM
    if shardings_of(b.graph) or b.layouts:
        return Decline("the program is sharded, or has layouts of its own")
    convolutions, orders = _network_of(op)
    seen.update((each.block, each.position[0]) for each in convolutions)
    if not orders:
        return Decline("the features are last or few, or turning them would take a transpose")
    if b.figures.awkward_convolution > 1 and not _is_mobile(convolutions):
        return Decline("the back end gains only on a network of depthwise layers over images")
    return _turned({*convolutions, *orders}, orders, b)


def _is_mobile(convolutions: list[Convolution]) -> bool:
    grouped = [op for op in convolutions if op.feature_groups > 1]
    are_depthwise = all(op.rank == 4 and op.rhs.shape[op.axes.kernel_input_feature] == 1 for op in grouped)
    return are_depthwise and len(grouped) >= _FEWEST_DEPTHWISE


def _network_of(seed: Convolution) -> tuple[list[Convolution], dict[Value, Ints]]:
    convolutions: list[Any] = [seed]
    orders, known, visited = dict[Value, Ints](), set[Op]([seed]), set[Value]()
    for op in convolutions:
        for x, features in (op.lhs, op.axes.input_feature), (op, op.axes.output_feature):
            if x in visited or not (_keeps_axes(x, seed) or _is_layer(x, seed)):
                continue
            web = _web_of(x, features)
            visited.update(web.values)
            orders.update(dict.fromkeys(web.values, web.order) if web.order else {})
            for each in [each for value in web.values for each in (value, *value.users)]:
                if _is_layer(each, seed) and each not in known:
                    known.add(each)
                    convolutions.append(each)
    return convolutions, orders


def _is_layer(op: Any, seed: Op) -> bool:
    return isinstance(op, Convolution) and op.is_static and op.block is seed.block and not is_narrow(op.element)


def _keeps_axes(op: Any, seed: Op) -> bool:
    is_kind = isinstance(op, _Keeping) and type(op) is not BitcastConvert
    if not is_kind or not op.is_static or op.several_results is not None or op.block is not seed.block:
        return False
    if isinstance(op, Gather):
        return lookup_axis(op) is not None and op.indices.is_constant and op.indices.rank == 2
    return not isinstance(op, ReduceWindow) or (op.combiner is not None and not is_narrow(op.element))


def _images_in(op: Op) -> list[Value]:
    return op.operands[:1] if isinstance(op, Gather | Convolution) else [x for x in op.operands if x.rank]


def _web_of(seed: Any, features: int) -> _Web:
    values: list[Any] = [seed]
    # The elements that convolutions read and write, and those that would need a transpose.
    members, passed, transposed, is_alike = {seed}, 0, 0, True
    for x in values:
        near = [user for user in x.users if _keeps_axes(user, seed) and x in _images_in(user)]
        readers = [user for user in x.users if _is_layer(user, seed) and user.rhs is not x]
        ends = [(each.axes.input_batch, each.axes.input_feature) for each in readers]
        others = [user for user in x.users if user not in near and user not in readers]
        transposed += x.size * any(not isinstance(user, _Absorbing) for user in others)
        if _keeps_axes(x, seed):
            near += [y for y in _images_in(x) if not _is_remade(y)]
        elif _is_layer(x, seed):
            ends.append((x.axes.output_batch, x.axes.output_feature))
        passed += x.size * len(ends)
        is_alike &= all(batch < axis == features and x.shape[axis] >= _FEWEST_FEATURES for batch, axis in ends)
        for y in near:
            if y not in members:
                members.add(y)
                if _keeps_axes(y, seed) or _is_layer(y, seed):
                    values.append(y)
                elif not isinstance(y, _Absorbing):
                    transposed += y.size
    is_wanted = is_alike and transposed <= _SHARE * passed and any(size > 1 for size in seed.shape[features + 1 :])
    return _Web(values, (*other_axes(seed.rank, (features,)), features) if is_wanted else None)


def _is_remade(x: Value) -> bool:
    """Whether it takes no more work in another order."""
    return x.splat is not None or isinstance(x, BroadcastInDim | Transpose)


def _turned(ops: set[Any], orders: dict[Value, Ints], b: Builder) -> dict[Value, Value]:
    new: dict[Value, Value] = {}
    replacements: dict[Value, Value] = {}
    for op in sorted(ops, key=lambda op: op.position):
        order = orders.get(op)
        with b.before(op):
            if isinstance(op, Convolution):
                if not order and op.lhs not in orders:
                    continue
                made = _turned_convolution(op, new.get(op.lhs, op.lhs), orders.get(op.lhs), order, b)
            elif isinstance(op, Gather):
                assert order
                x = new.get(op.operand) or b.transpose(op.operand, order)
                made = looked_up(b, x, b.reshape(op.indices, op.indices.shape[:1]), order.index(lookup_axis(op)))
            else:
                assert order
                operands = [new.get(x) or (b.transpose(x, order) if x.rank else x) for x in op.operands]
                fields = {name: _turned_field(name, value, order) for name, value in zip(op.field_names, op.attrs)}
                made = b.like(op, operands, permute(op.shape, order), **fields)
            if order:
                new[op] = made
            if not order or not ops.issuperset(op.users):
                replacements[op] = b.transpose(made, inverse(order)) if order else made
    return replacements


def _turned_convolution(op: Convolution, x: Value, given: Ints | None, made: Ints | None, b: Builder) -> Value:
    axes: dict[str, Any] = {}
    for side, order in ("input", given), ("output", made):
        if order:
            axes[f"{side}_spatial"] = tuple(map(order.index, getattr(op.axes, f"{side}_spatial")))
            axes |= {name: order.index(getattr(op.axes, name)) for name in (f"{side}_batch", f"{side}_feature")}
    return b.like(op, (x, op.rhs), permute(op.shape, made) if made else op.shape, axes=op.axes._replace(**axes))


def _turned_field(name: str, value: Any, order: Ints) -> Any:
    """Each tuple in an op that keeps its axes has an entry for each axis."""
    if name == "dimension":
        return order.index(value)
    return permute(value, order) if isinstance(value, tuple) else value
