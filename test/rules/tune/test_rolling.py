"""Steps that a loop in Python repeats, and runs that are nearly such steps."""

import jax
import jax.numpy as jnp
import numpy as np
import pytest
from tuned import Tuned, normal

RULE = "roll-steps"
WORDS = np.random.default_rng(0).integers(-1000, 1000, (64, 40), np.int32)


def repeated(step, times):
    def run(x, *fixed):
        for number in range(times):
            x = step(x, number, *fixed)
        return x

    return run


def mixed(x):
    return (jnp.roll(x, 1, -1) ^ jnp.roll(x, -1, -1)) * 3 + x


def assert_same_as_op_by_op(tuned, function):
    """XLA takes minutes to compile some of the originals."""
    wanted = jax.tree.leaves(function(*map(jnp.asarray, tuned.arrays)))
    np.testing.assert_equal(list(tuned.run(tuned.after, "xla", tuned.arrays)), list(map(np.asarray, wanted)))


def two_back(pair, _):
    return pair[1], mixed(pair[1]) - pair[0]


def with_a_result_of_the_end(state, _):
    half = mixed(state[0])
    return half * 5 + 1, half


@pytest.mark.parametrize(
    "function",
    [
        repeated(lambda x, _: mixed(x), 23),
        lambda x: repeated(two_back, 20)((x, -x)),
        lambda x: repeated(with_a_result_of_the_end, 20)((x, x)),
        repeated(lambda x, i: mixed(x) + (i * i + 1), 20),
        repeated(lambda x, i: mixed(x) + WORDS[i], 20),
        lambda x: repeated(lambda y, i, x: mixed(y) + x[60 - 2 * i], 20)(x[0], x),
        lambda x: repeated(lambda y, i, x: mixed(y) + x[i * i % 61 : i * i % 61 + 2], 20)(x[:2], x),
        repeated(lambda x, i: mixed(x) * 7 if i % 2 else mixed(x) >> 1, 24),
        repeated(lambda x, i: mixed(x) if i != 20 else mixed(x) >> 1, 40),
    ],
)
def test_each_bit_stays(function):
    tuned = Tuned(function, WORDS, numerics="exact")
    assert RULE in tuned.rules
    assert len(tuned.after.splitlines()) < len(tuned.before.splitlines())
    assert_same_as_op_by_op(tuned, function)


def test_steps_whose_results_are_stacked():
    def function(x):
        return jnp.stack([x := mixed(x) for _ in range(20)])

    tuned = Tuned(function, WORDS, numerics="exact")
    assert RULE in tuned.rules
    assert_same_as_op_by_op(tuned, function)


def test_a_gradient_is_two_loops_and_a_history():
    steps = repeated(lambda h, _, w: jnp.tanh(h @ w) + h / 8, 40)
    tuned = Tuned(jax.grad(lambda h, w: steps(h, w).sum()), normal(16, 48), normal(48, 48) / 9)
    assert tuned.rules.count(RULE) == 2
    assert tuned.after.count("dot_general") < 20
    assert tuned.is_settled()
    tuned.assert_close(share=1e-4)


def logistic(x, _):
    return x + jnp.sin(x) * x / 64


def test_short_steps_share_a_trip():
    tuned = Tuned(repeated(logistic, 60), normal(4000))
    assert RULE in tuned.rules
    assert 4 < tuned.after.count("stablehlo.sine") < 16
    tuned.assert_close()


def kept(numbers, finish):
    def run(x):
        steps = [x := mixed(x) for _ in range(20)]
        return x, finish([steps[number] for number in numbers])

    return run


@pytest.mark.parametrize(
    ("function", "x", "reason"),
    [
        (repeated(logistic, 60), normal(4), "too little work"),
        (repeated(lambda x, _: (x >> 3 ^ x) * 77, 60), WORDS, "its steps fuse"),
        (jax.grad(lambda x: repeated(logistic, 40)(x).sum()), normal(4000), "its steps fuse"),
        (kept([9], sum), WORDS, "for a few steps"),
        (kept(range(20), lambda xs: [x.reshape(1, -1) for x in xs]), WORDS, "stay unrolled"),
        (lambda x: [jnp.tanh(x * 2 + i) / x for i in range(2, 50)], normal(4000), "no step reads another"),
    ],
)
def test_declines(function, x, reason):
    assert Tuned(function, x).declines(RULE, reason)


def test_layers_with_weights_of_their_own_are_no_steps():
    weights = [normal(32, 32) * (1 + i / 99) for i in range(50)]
    layers = repeated(lambda h, i, *weights: jnp.tanh(h @ weights[i]) + h, 50)
    assert RULE not in Tuned(layers, normal(16, 32), *weights).rules


def test_a_sharded_program_stays():
    assert Tuned(repeated(lambda x, _: mixed(x), 20), WORDS, devices=8).declines(RULE, "sharded")
