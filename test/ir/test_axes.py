"""What each view says of its axes is checked against Shardy's rules, and by running the op on parts of its operands."""

import re

import jax
import jax.numpy as jnp
import numpy as np
import pytest
from jax import lax

from mlir_passes import simplify_text
from mlir_passes.authoring import Builder, rule
from mlir_passes.authoring.axes import Role, factors_of, resized
from mlir_passes.authoring.ops import Op
from mlir_passes.bindings.host import host_of
from mlir_passes.formats.reading import read_module
from mlir_passes.ir.axes import parse_factors
from mlir_passes.ir.graph import Graph
from mlir_passes.verify import compare

X, PLACES = (4, 6, 8), np.zeros((4, 2), np.int32)
CONVOLUTION = {"window_strides": (1, 1), "padding": "SAME"}
OPS = {
    "add": (lax.add, X, X),
    "select": (lax.select, np.True_, X, X),
    "transpose": (lambda x: lax.transpose(x, (2, 0, 1)), X),
    "broadcast_in_dim": (lambda x: lax.broadcast_in_dim(x, X, (0, 2)), (4, 1)),
    "reshape": (lambda x: x.reshape(4, 3, 2, 8), X),
    "reverse": (lambda x: lax.rev(x, (1,)), X),
    "slice": (lambda x: x[:, 1:4], X),
    "pad": (lambda x: lax.pad(x, 1.0, [(0, 0, 0), (1, 2, 1), (0, 0, 0)]), X),
    "concatenate": (lambda x, y: lax.concatenate([x, y], 1), X, (4, 2, 8)),
    "dynamic_slice": (lambda x, i: lax.dynamic_slice_in_dim(x, i, 2, 1), X, np.int32(1)),
    "dynamic_update_slice": (lambda x, y, i: lax.dynamic_update_index_in_dim(x, y, i, 1), X, (4, 1, 8), np.int32(1)),
    "gather": (jax.vmap(lambda x, i: x.at[i].get(mode="clip")), X, PLACES),
    "scatter": (jax.vmap(lambda x, i, y: x.at[i].add(y)), X, PLACES, (4, 2, 8)),
    "reduce": (lambda x: jnp.argmax(x, 1), X),
    "reduce_window": (lambda x: lax.reduce_window(x, -np.inf, lax.max, (1, 2, 1), (1, 2, 1), "VALID"), X),
    "sort": (lambda x, y: lax.sort_key_val(x, y, 1), X, X),
    "dot_general": (lambda x, y: jnp.einsum("bij,kbj->bik", x, y), X, (2, 4, 8)),
    "convolution": (lambda x, k: lax.conv(x, k, **CONVOLUTION), (2, 3, 4, 6), (4, 3, 1, 3)),
    "fft": (lambda x: jnp.fft.rfft(x), X),
}


def lowered(name):
    function, *arguments = OPS[name]
    arrays = [np.zeros(each, np.float32) if isinstance(each, tuple) else each for each in arguments]
    return simplify_text(jax.jit(function).lower(*arrays).as_text(), only="reshape-identity")


def subject(graph, name):
    return max((op for op in graph.live_ops() if op.name == f"stablehlo.{name}"), key=lambda op: op.size)


def passed_axes(name):
    module = read_module(lowered(name))
    with module.context:
        factors = factors_of(subject(Graph(module.operation), name))
    return [axis for axis in range(factors.rank) if factors.passes(axis)]


def in_halves(name, axis, done):
    @rule("in-halves", named=f"stablehlo.{name}")
    def split(op: Op, b: Builder):
        if done or op is not subject(b.graph, name):
            return None
        done.append(op)
        factors, shape, halves = factors_of(op), list(op.results[0].shape), []
        shape[axis] //= 2
        for start in 0, shape[axis]:
            operands = [
                b.slice_axis(x, own.index(axis), start, start + shape[axis]) if axis in own else x
                for x, own in zip(op.operands, factors.operands)
            ]
            halves.append(resized(b, op, operands, shape))
        return [b.concatenate(pair, axis) for pair in zip(*halves)]

    return split


@pytest.mark.parametrize("name", OPS)
def test_halves_of_the_operands_give_halves_of_the_results(name):
    text, axes = lowered(name), passed_axes(name)
    assert len(axes) >= 2
    for axis in axes:
        output = simplify_text(text, rules=in_halves(name, axis, []), only="in-halves")
        assert output != text and compare(text, output, numerics="rounding")


@pytest.mark.parametrize("name", [name for name in OPS if name != "fft"])
def test_shardy_joins_the_axes_that_pass(name):
    module = read_module(lowered(name))
    with module.context:
        op = subject(Graph(module.operation), name)
        factors = factors_of(op)
        host_of(module.operation).run_passes(module.operation, "func.func(sdy-populate-op-sharding-rules)")
        stated = str(op.operation.attributes["sdy.sharding_rule"])
    operands, results = ([x.split(", ") for x in re.findall(r"\[(.*?)\]", side)] for side in stated.split("->"))
    for index in range(len(op.operands)):
        for axis, place in factors.links(index).items():
            assert operands[index][axis] == results[0][place]
    summed = {
        operands[index][axis]
        for index, own in enumerate(factors.operands)
        for axis, factor in enumerate(own)
        if factors.role(factor) is Role.SUMMED
    }
    assert summed.isdisjoint(results[0])


@pytest.mark.parametrize(
    ("text", "ranks"), [("ab->a", [3, 1]), ("aa->a", [2, 1]), ("a,b", [1, 1]), ("a->a", [1, 1, 1])]
)
def test_stated_factors_that_do_not_fit_say_nothing(text, ranks):
    assert parse_factors(text, ranks) is None
