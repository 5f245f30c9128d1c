import jax
import jax.numpy as jnp
import numpy as np
import pytest
from programs import op_counts

import mlir_passes
from mlir_passes.formats.signatures import artifact_version

X = np.arange(6, dtype=np.float32).reshape(2, 3) / 4


def wasteful(x):
    return jnp.sum(jnp.sin(x.T.T * 1.0) * x)


def export(function, *arguments, **options):
    return jax.export.export(jax.jit(function), **options)(*arguments)


def test_it_is_called_serialized_and_differentiated_twice_as_before():
    original = export(wasteful, X)
    smaller = mlir_passes.jax.simplify(original)
    for before, after in ((original, smaller), (original.vjp(), smaller.vjp())):
        assert op_counts(before.mlir_module())["transpose"] and not op_counts(after.mlir_module())["transpose"]
    assert artifact_version(smaller.mlir_module_serialized) == artifact_version(original.mlir_module_serialized)

    def derivatives(function):
        return function(X), jax.grad(function)(X), jax.grad(lambda x: jax.grad(function)(x).sum())(X)

    loaded = jax.export.deserialize(smaller.serialize(vjp_order=2))
    for found, wanted in zip(derivatives(loaded.call), derivatives(wasteful)):
        np.testing.assert_allclose(found, wanted, rtol=1e-5, atol=1e-6)


def test_symbolic_sizes_platforms_and_unused_arguments_survive():
    def function(unused, inputs):
        x = inputs["x"]
        return {"mean": (x * 1.0).sum(0) / x.shape[0], "flat": x.reshape(-1)}

    spec = jax.ShapeDtypeStruct(jax.export.symbolic_shape("2*n, 3"), np.float32)
    smaller = mlir_passes.jax.simplify(export(function, 1.0, {"x": spec}, platforms=("cpu", "tpu")))
    for x in (X, np.tile(X, (3, 1))):
        jax.tree.map(np.testing.assert_allclose, smaller.call(1.0, {"x": x}), function(1.0, {"x": x}))
    with pytest.raises(Exception, match="Division had remainder"):
        smaller.call(1.0, {"x": X[:1]})


@pytest.mark.parametrize("engine", ["greedy", "pdl"])
def test_shardings_survive(engine):
    mesh = jax.sharding.Mesh(np.array(jax.devices()[:1]), ("data",))
    sharding = jax.sharding.NamedSharding(mesh, jax.sharding.PartitionSpec("data"))
    original = export(lambda x: jax.lax.with_sharding_constraint(x * 1.0, sharding) + x, X)
    smaller = mlir_passes.jax.simplify(original, engine=engine)
    assert "sdy.sharding_constraint" in smaller.mlir_module() and "multiply" not in op_counts(smaller.mlir_module())
    np.testing.assert_array_equal(smaller.call(jax.device_put(X, sharding)), 2 * X)


@pytest.mark.parametrize("engine", ["greedy", "pdl"])
def test_a_lowered_module_is_simplified_in_the_context_that_jax_made(engine):
    module = jax.jit(lambda x: wasteful(x)).lower(X).compiler_ir()
    assert mlir_passes.simplify(module, engine=engine).fired["mul-one"] == 1
    assert op_counts(str(module))["multiply"] == 1


def test_one_without_derivatives_gains_none():
    loaded = jax.export.deserialize(export(wasteful, X).serialize())
    assert not mlir_passes.jax.simplify(loaded).has_vjp()


def test_bad_arguments():
    with pytest.raises(mlir_passes.InputError, match="Exported, not a function"):
        mlir_passes.jax.simplify(wasteful)
    with pytest.raises(mlir_passes.OptionError, match="arg_shapes"):
        mlir_passes.jax.simplify(export(wasteful, X), arg_shapes={0: (2, 3)})


def test_a_call_of_lapack_is_written_back():
    matrix = np.eye(3, dtype=np.float32) + 0.1
    smaller = mlir_passes.jax.simplify(export(jnp.linalg.cholesky, matrix))
    np.testing.assert_allclose(smaller.call(matrix), np.linalg.cholesky(matrix), atol=1e-6)
