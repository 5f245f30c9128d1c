"""Each case does the same with `jax.jit` and with ours."""

import gc
import os
import subprocess
import sys
import weakref
from pathlib import Path

import jax
import jax.numpy as jnp
import numpy as np
import pytest
from jax.experimental import checkify

import mlir_passes
from mlir_passes.api import simplify_with
from mlir_passes.jax import jit

X = np.arange(6, dtype=np.float32).reshape(2, 3) / 4 + 0.5
W = np.arange(9, dtype=np.float32).reshape(3, 3) / 9


def layer(x, w=W):
    return jnp.tanh(jax.nn.relu(x @ w).T.T * 1.0).sum()


@jax.custom_vjp
def clipped_gradient(x):
    return x


clipped_gradient.defvjp(lambda x: (x, None), lambda _, g: (jnp.clip(g, -0.1, 0.1),))


def scanned(f, x):
    return jax.lax.scan(lambda total, row: (total + f(row), f(2 * row)), 0.0, x)


def halving(x):
    return jax.lax.while_loop(lambda y: y.sum() > 1, lambda y: y / 2, x)


def with_jitted_rule(jit):
    square = jax.custom_jvp(lambda x: x * x)
    square.defjvp(lambda xs, tangents: jit(lambda x, tangent: (x * x, 3 * tangent))(*xs, *tangents))
    return square


USES = {
    "trees": lambda jit: jit(lambda t, *, k: {"a": t[0] * k, "b": (None, t[1], 3)})((X, 2), k=1.5),
    "static": lambda jit: jit(lambda x, n, how: getattr(x, how)() * n, static_argnums=(1, 2))(X, 3, "max"),
    "no results": lambda jit: jit(lambda x: None)(X),
    "keys": lambda jit: jit(lambda key: jax.random.key_data(key[::-1]))(jax.random.wrap_key_data(np.uint32(X[:, :2]))),
    "callback": lambda jit: jit(lambda x: jax.pure_callback(np.sin, x, x * 1.0))(X),
    "grad": lambda jit: jax.value_and_grad(jit(layer), (0, 1))(X, W),
    "hessian": lambda jit: jax.jit(jax.hessian(jit(layer)))(X),
    "checkify": lambda jit: "nan" in jit(checkify.checkify(jnp.log, checkify.nan_checks))(-X)[0].get(),
    "checkify around": lambda jit: "nan" in checkify.checkify(jit(jnp.log), checkify.nan_checks)(-X)[0].get(),
    "custom jvp": lambda jit: jax.grad(with_jitted_rule(jit))(2.0),
    "jvp of a loop": lambda jit: jax.jvp(jit(halving), (X,), (X,)),
    "integers in grad": lambda jit: jax.grad(jit(lambda x, i: (x[i].sum(), i + 1)), has_aux=True)(X, 1),
    "custom vjp": lambda jit: jax.grad(jit(lambda x: clipped_gradient(x) * x))(2.0),
    "checkpoint": lambda jit: jax.jit(jax.grad(jax.checkpoint(jit(jax.checkpoint(layer)))))(X),
    "zero tangent": lambda jit: jax.jvp(lambda x: jnp.sqrt(jit(lambda x: (x, jnp.zeros(2)))(x)[1]), (X,), (X,)),
    "zero cotangent": lambda jit: jax.grad(lambda x: jit(lambda a, b: (2 * a, 2 * b))(jnp.sqrt(x), x)[1])(0.0),
    "transpose": lambda jit: jax.linear_transpose(jit(lambda x: x @ jnp.exp(W)), X)(X),
    "vmap": lambda jit: jax.vmap(jit(lambda x, w: (x @ w[:2], -w)), (1, None), (1, None))(X, W),
    "named axis": lambda jit: jax.vmap(jit(lambda x: x / jax.lax.psum(x, "i")), axis_name="i")(X),
    "grad of scan": lambda jit: jax.jit(jax.grad(lambda x: scanned(jit(layer), x)[0]))(X),
    "closure": lambda jit: jax.jit(jax.grad(lambda w: jit(lambda x: layer(x, w))(X)))(W),
    "nested": lambda jit: jit(lambda x: jit(layer)(x) + jit(layer)(x + 1) + jax.jit(layer)(x))(X),
    "method": lambda jit: type("Model", (), {"run": jit(lambda self, x: -x, static_argnums=0)})().run(X),
    "compiled": lambda jit: jit(layer).lower(X).compile()(X),
    "export": lambda jit: jax.export.export(jit(lambda x: layer(x) / x.shape[0]))(
        jax.ShapeDtypeStruct(jax.export.symbolic_shape("n, 3"), X.dtype)
    ).call(X),
}


@pytest.mark.filterwarnings("error::UserWarning")
@pytest.mark.parametrize("use", USES)
def test_it_gives_what_jax_gives(use):
    found, wanted = USES[use](jit), USES[use](jax.jit)
    assert jax.tree.map(jax.typeof, found) == jax.tree.map(jax.typeof, wanted)
    jax.tree.map(lambda a, b: np.testing.assert_allclose(a, b, rtol=1e-5, atol=1e-6), found, wanted)


@pytest.mark.parametrize("transform", [lambda f: f, jax.grad, jax.vmap, lambda f: lambda x: scanned(f, x)])
def test_the_transformed_function_is_what_is_simplified(transform):
    def lowered(wrap):
        return jax.jit(transform(wrap(lambda x: (jnp.log(jnp.exp(x)) ** 2).sum()))).lower(X).as_text()

    assert "stablehlo.log " in lowered(jax.jit) and "stablehlo.log " not in lowered(jit(numerics="fast"))


def test_it_simplifies_once_for_each_signature():
    fast = jit(layer)
    assert fast.report is None
    fast(X)
    first = fast.report
    assert first.fired["mul-one"] == 1 and first.after.ops < first.before.ops
    fast(X + 1)
    assert fast.report is first
    fast(X[:1])
    assert fast.report is not first


def test_effects_run_once_and_in_order(capsys):
    @jit
    def noisy(x):
        jax.debug.print("first {}", x, ordered=True)
        jax.debug.print("second {}", x * 1.0 + 1, ordered=True)
        return x * x

    assert jax.jit(jax.grad(lambda x: noisy(x) + noisy(x)))(3.0) == 12
    jax.effects_barrier()
    assert capsys.readouterr().out == "first 3.0\nsecond 4.0\n" * 2


def test_donation_and_unused_arguments():
    x = jnp.asarray(X) + 0
    fast = jit(lambda x, unused: x * 1.0 + 1, donate_argnums=0)
    assert "5xf32" not in fast.lower(x, np.ones(5, np.float32)).as_text()
    np.testing.assert_array_equal(fast(x, np.ones(5, np.float32)), X + 1)
    assert x.is_deleted()


def test_debugging_switches():
    with jax.disable_jit():
        assert jit(lambda x: 1 if x > 0 else 2)(jnp.float32(1)) == 1
    with jax.debug_nans(), pytest.raises(FloatingPointError, match="log"):
        jit(lambda x: jnp.log(-x))(X)
    with pytest.raises(jax.errors.TracerBoolConversionError, match=r"<lambda> at .*test_jit.py"):
        jit(lambda x: 1 if x > 0 else 2)(1.0)


def test_references_are_simplified_too():
    def count(counter):
        counter[...] += counter[...] * 1.0 + 1

    counter, fast = jax.new_ref(jnp.zeros(2)), jit(count)
    fast(counter)
    np.testing.assert_array_equal(counter[...], [1, 1])
    assert fast.report.fired["mul-one"] == 1


def test_a_checkpoint_policy_sees_the_ops_inside():
    def products(wrap):
        kept = jax.checkpoint(wrap(lambda x: jnp.sin(x @ W).sum()), policy=jax.checkpoint_policies.dots_saveable)
        return jax.jit(jax.value_and_grad(kept)).lower(X).as_text().count("dot_general")

    assert products(jit) == products(jax.jit) == 2


def test_an_inner_function_keeps_its_own_level():
    def erased(x):
        return (x * 0.0).sum()

    inner, outer = jit(lambda x: (jit(erased, numerics="exact")(x), erased(-x)), numerics="fast")(X * np.inf)
    assert np.isnan(inner) and outer == 0


def test_jax_keeps_no_function_alive_for_us():
    weights = jnp.ones(2000)
    jax.jit(lambda x, weights=weights: jit(lambda y: y * weights)(x))(1.0)
    reference = weakref.ref(weights)
    del weights
    gc.collect()
    assert reference() is None


LARGE = np.random.default_rng(0).normal(size=(40, 40)).astype(np.float32)


@pytest.mark.parametrize("around", [lambda f: f, lambda f: jax.jit(lambda x: f(x))], ids=["outermost", "nested"])
def test_work_on_closed_over_arrays_is_folded_with_the_values_of_each(around):
    def closing_over(weights):
        return around(jit(lambda x: x @ jnp.abs(weights)))

    for weights in LARGE, 2 * LARGE, jnp.asarray(LARGE.T):
        fast = closing_over(weights)
        assert "stablehlo.abs" not in fast.lower(LARGE).as_text()
        np.testing.assert_allclose(fast(LARGE), LARGE @ np.abs(weights), atol=1e-4)


@pytest.mark.skipif(jax.__version_info__ < (0, 12), reason="before 0.12, JAX itself makes constants of them")
def test_a_closed_over_array_is_copied_only_for_a_gain_and_within_the_limit():
    assert "stablehlo.constant" not in jit(lambda x: jnp.tanh(x @ LARGE)).lower(LARGE).as_text()
    assert "stablehlo.abs" in jit(lambda x: x @ jnp.abs(LARGE), batch_limit=LARGE.nbytes - 1).lower(LARGE).as_text()


def test_only_what_is_compiled_for_a_cpu_gets_its_profile(monkeypatch):
    profiles = []

    def noting(root, options, setting):
        profiles.append(options.backend and options.backend.name)
        return simplify_with(root, options, setting)

    monkeypatch.setattr("mlir_passes.jax.simplifier.simplify_with", noting)
    jit(lambda x: layer(x))(X)
    jit(lambda x: layer(x)).trace(X).lower(lowering_platforms=("cuda",))
    jax.export.export(jit(lambda x: layer(x)))(X)
    assert profiles == ["xla", None, None]


def test_bad_options_are_refused_at_once():
    with pytest.raises(mlir_passes.OptionError, match="did you mean 'numerics'"):
        jit(layer, numeric="fast")
    with pytest.raises(mlir_passes.OptionError, match="arg_shapes"):
        jit(layer, arg_shapes={0: (2, 3)})


ON_MESHES = """
import jax, numpy as np
from jax.sharding import AxisType, NamedSharding, PartitionSpec as P
from mlir_passes.jax import jit

def step(x):
    return jax.numpy.sin(x * 1.0) * x

for kind in AxisType.Auto, AxisType.Explicit:
    mesh = jax.make_mesh((2,), ("d",), axis_types=(kind,))
    x = jax.device_put(np.arange(8, dtype=np.float32).reshape(4, 2), NamedSharding(mesh, P("d")))
    summed = lambda f: jax.shard_map(f(lambda x: jax.lax.psum(step(x), "d")), in_specs=P("d"), out_specs=P())
    uses = [
        lambda f: f(step, out_shardings=NamedSharding(mesh, P(None, "d")))(x),
        lambda f: jax.vmap(f(step))(x),
        lambda f: jax.jit(jax.grad(lambda x: f(step)(x).sum()))(x),
        lambda f: f(summed(lambda g: g))(x),
        lambda f: jax.jit(jax.grad(lambda x: summed(f)(x).sum()))(x),
    ]
    with jax.set_mesh(mesh):
        for use in uses:
            found, wanted = use(jit), use(jax.jit)
            assert found.sharding == wanted.sharding
            np.testing.assert_allclose(found, wanted, rtol=1e-5)
"""


def test_shardings_on_two_devices():
    root = str(Path(mlir_passes.__file__).parent.parent)
    environment = {**os.environ, "JAX_NUM_CPU_DEVICES": "2", "PYTHONPATH": root}
    done = subprocess.run([sys.executable, "-c", ON_MESHES], env=environment, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
