"""Reductions with little or nothing to combine."""

from mlir_passes.ir.combiners import Combiner, is_identity
from mlir_passes.ir.ops.combining import Reduce
from mlir_passes.ir.ops.elementwise import Add, Commutative
from mlir_passes.ir.values import Block, Value
from mlir_passes.numerics import ROUNDING
from mlir_passes.rewrite.base import Decline, Outcome
from mlir_passes.rewrite.builder import Builder
from mlir_passes.rewrite.rule import group, rule

group("reduce")


@rule("reduce-of-empty")
def reduce_of_empty(op: Reduce, b: Builder) -> Outcome:
    """reduce(x, init) -> broadcast(init), when x has no elements"""
    if op.operand.size:
        return Decline("the input has elements")
    return [b.broadcast(b.convert(init, out.element), out.shape) for init, out in zip(op.inits, op.results)]


@rule("reduce-unit-axes")
def reduce_unit_axes(op: Reduce, b: Builder) -> Outcome:
    """reduce(x, init) -> reshape(x) combined with init, when every reduced axis has size 1"""
    if op.operand.size != op.size:
        return Decline("it combines several elements")
    combiners = _separate_combiners(op)
    if combiners is None:
        return Decline("the body is not one commutative op for each input")
    return [
        combine_with_init(b, combiner, b.reshape(x, op.shape), init)
        for combiner, x, init in zip(combiners, op.inputs, op.inits)
    ]


@rule("reduce-unused-results", dynamic=True)
def reduce_unused_results(op: Reduce, b: Builder) -> Outcome:
    """reduce(x, y) -> reduce(x), when nothing uses the result for y, in the body or after it"""
    if op.several_results is None or all(result.use_count for result in op.several_results):
        return Decline("every result is used")
    body, results = op.body, op.several_results
    kept = _needed_inputs(body, [result.index for result in results if result.use_count])
    if not 0 < len(kept) < len(results) or op.has_effects:
        return Decline("the body needs every input")
    positions = kept + [len(results) + index for index in kept]

    def smaller_body(arguments: list[Value]) -> list[Value]:
        copies: dict[Value, Value] = {body.arguments[i]: argument for i, argument in zip(positions, arguments)}
        returned = [body.returned[index] for index in kept]
        needed = _sources(returned, body)
        for inner in body.operations[:-1]:
            if not needed.isdisjoint(inner.results):
                copies.update(zip(inner.results, b.copy(inner, copies).results))
        return [copies.get(value, value) for value in returned]

    types = [results[index].type for index in kept]
    region = [body.arguments[i].type for i in positions], smaller_body
    smaller = b.op(Reduce, [op.operands[i] for i in positions], types, op.dims, regions=[region])
    return {results[index]: result for index, result in zip(kept, smaller.results)}


def combine_with_init(b: Builder, combiner: Combiner, x: Value, init: Value) -> Value:
    """What a reduction gives when it meets only one element, for each element of `x`."""
    # -0.0 + 0.0 is +0.0.
    if is_identity(init, combiner) and (combiner is not Add or b.allows(ROUNDING, x.element)):
        return x
    return b.elementwise(combiner, x, b.broadcast(init, x.shape))


def _separate_combiners(op: Reduce) -> list[Combiner] | None:
    """The op that combines each input, if the body holds nothing else."""
    body, count = op.body, len(op.results)
    for index, (value, x) in enumerate(zip(body.returned, op.inputs)):
        pair = {body.arguments[index], body.arguments[count + index]}
        if not isinstance(value, Commutative) or set(value.operands) != pair or value.element is not x.element:
            return None
    return None if op.has_effects else [type(value) for value in body.returned]  # type: ignore[misc]


def _needed_inputs(body: Block, used: list[int]) -> list[int]:
    """The inputs that the results in `used` depend on, over any number of steps."""
    count = len(body.returned)
    if any(inner.regions for inner in body.operations):
        return list(range(count))
    while True:
        sources = _sources([body.returned[index] for index in used], body)
        needed = sorted({*used, *(argument.index % count for argument in body.arguments if argument in sources)})
        if needed == used:
            return needed
        used = needed


def _sources(values: list[Value], body: Block) -> set[Value]:
    """`values`, and all that they are computed from in `body`."""
    found = set(values)
    for inner in reversed(body.operations[:-1]):
        if not found.isdisjoint(inner.results):
            found.update(inner.operands)
    return found
