"""A training step of a small attention model on eight CPU devices. JAX needs a process of its own for those."""

import math
import os
import re

os.environ["XLA_FLAGS"] = "--xla_force_host_platform_device_count=8"

import jax
import jax.numpy as jnp
import numpy as np
from jax.sharding import PartitionSpec as P

import mlir_passes
from mlir_passes.formats.reading import read_module

ROWS = P("data", None, None)
SHAPES = {
    "table": ((32, 16), P()),
    "query": ((16, 4, 8), P(None, "model", None)),
    "key": ((16, 4, 8), P(None, "model", None)),
    "value": ((16, 4, 8), P(None, "model", None)),
    "out": ((4, 8, 16), P("model", None, None)),
    "gain": ((16,), P()),
}


def loss(weights, tokens):
    x = weights["table"].at[tokens].get(out_sharding=ROWS)
    normed = jax.nn.standardize(x) * weights["gain"]
    q, k, v = (jnp.einsum("btd,dhe->bthe", normed, weights[name]) for name in ("query", "key", "value"))
    scores = jnp.where(jnp.tri(8, dtype=bool), jnp.einsum("bthe,bshe->bhts", q, k) / 8**0.5, -1e9)
    mixed = jnp.einsum("bhts,bshe->bthe", jax.nn.softmax(scores), v)
    x = jax.nn.gelu(x + jnp.einsum("bthe,hed->btd", mixed, weights["out"], out_sharding=ROWS))
    return -(jax.nn.log_softmax(x @ weights["table"].T) * jax.nn.one_hot(tokens, 32)).mean()


def step(weights, tokens):
    return jax.tree.map(lambda w, g: w - 0.1 * g, weights, jax.grad(loss)(weights, tokens))


def sent(exported, *arguments):
    text = jax.jit(exported.call).lower(*arguments).compile().as_text()
    types = re.findall(r"= (.*) (?:all-reduce|all-gather|all-to-all|reduce-scatter|collective-permute)\(", text)
    shapes = re.findall(r"\[([\d,]*)\]", " ".join(types))
    return sum(math.prod(map(int, re.findall(r"\d+", shape))) for shape in shapes)


def working_ops(exported):
    size = mlir_passes.simplify(read_module(exported.mlir_module_serialized), only="sharding").before
    return size.ops - size.ops_by_kind.get("sdy.sharding_constraint", 0)


def main():
    rng = np.random.default_rng(0)
    with jax.set_mesh(jax.make_mesh((4, 2), ("data", "model"), (jax.sharding.AxisType.Explicit,) * 2)):
        weights = {name: jax.device_put(rng.normal(size=s).astype("f4"), spec) for name, (s, spec) in SHAPES.items()}
        arguments = weights, jax.device_put(rng.integers(32, size=(8, 8), dtype=np.int32), P("data", None))
        before = jax.export.export(jax.jit(step))(*arguments)
        after = mlir_passes.jax.simplify(before, numerics="fast")
        for old, new in zip(*(jax.tree.leaves(each.call(*arguments)) for each in (before, after))):
            assert old.sharding == new.sharding
            np.testing.assert_allclose(old, new, rtol=1e-4, atol=1e-5)
        ops, elements = [working_ops(before), working_ops(after)], [sent(e, *arguments) for e in (before, after)]
    print(ops, elements)
    assert ops[1] < 0.7 * ops[0] and 0 < elements[1] <= elements[0], (ops, elements)


if __name__ == "__main__":
    main()
