"""Attention as PyTorch and JAX write it, of which all or a few tokens are read."""

from math import prod

from mlir_passes.datatypes.elements import F32, FLOAT, I1, Element
from tools.fuzzing.draft import Draft, Shape, Value, array, maker
from tools.fuzzing.makers.products import broadcast, dot_of

_MINUS_INFINITY = "0xFF800000"


@maker(FLOAT)
def attention(d: Draft, shape: Shape, element: Element) -> Value | None:
    if element is not F32 or not 0 < prod(shape) <= 24:
        return None
    heads, tokens, width = d.rng.choice([1, 2, 3]), d.rng.choice([8, 16, 24]), prod(shape)
    x, square = d.argument((tokens, heads * width), element), (heads, tokens, tokens)
    queries, keys, values = (_by_head(d, x, heads) for _ in range(3))
    scores = dot_of(d, queries, keys, square, 1, (2, 2))
    if d.chance(0.8):
        scores = d.op("multiply", [scores, d.splat(0.125, square, element)], square, element)
    if d.chance(0.3):
        scores = d.op("add", [scores, broadcast(d, d.argument((tokens,), element), square, [2])], square, element)
    mixed = dot_of(d, _softmax(d, scores, is_guarded=d.chance(0.7)), values, values.shape, 1, (2, 1))
    if d.chance(0.6):
        first = f"start_indices = {array([0] * 3)}, limit_indices = {array([heads, 1, width])}"
        mixed = d.op("slice", [mixed], (heads, 1, width), element, f"{{{first}, strides = {array([1] * 3)}}}")
    return d.op("reshape", [_reduced(d, mixed, "add", "0.0", [0, 1])], shape, element)


def _by_head(d: Draft, x: Value, heads: int) -> Value:
    tokens, features = x.shape
    projected = dot_of(d, x, d.argument((features, features), x.element), x.shape, 0, (1, 0))
    split = d.op("reshape", [projected], (tokens, heads, features // heads), x.element)
    return d.op("transpose", [split], (heads, tokens, features // heads), F32, f"{{permutation = {array([1, 0, 2])}}}")


def _softmax(d: Draft, scores: Value, is_guarded: bool) -> Value:
    shape = scores.shape

    def by_row(x: Value, combiner: str, start: str) -> Value:
        return broadcast(d, _reduced(d, x, combiner, start, [2]), shape, [0, 1])

    shifted = d.op("subtract", [scores, by_row(scores, "maximum", _MINUS_INFINITY)], shape, F32)
    weights = d.op("exponential", [shifted], shape, F32)
    shares = d.op("divide", [weights, by_row(weights, "add", "0.0")], shape, F32)
    if not is_guarded:
        return shares
    equal = "{comparison_direction = #stablehlo<comparison_direction EQ>}"
    masked = d.op("compare", [scores, d.splat(_MINUS_INFINITY, shape, F32)], shape, I1, equal)
    return d.op("select", [by_row(masked, "and", "true"), d.splat(0.0, shape, F32), shares], shape, F32)


def _reduced(d: Draft, x: Value, combiner: str, start: str, dims: list[int]) -> Value:
    pair = [d.fresh((), x.element) for _ in range(2)]
    body = d.region(pair, lambda: [d.op(combiner, pair, (), x.element)])
    shape = tuple(size for axis, size in enumerate(x.shape) if axis not in dims)
    operands = [x, d.splat(start, (), x.element)]
    return d.op("reduce", operands, shape, x.element, f"({body}) {{dimensions = {array(dims)}}}")
