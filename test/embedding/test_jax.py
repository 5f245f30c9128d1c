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


@pytest.mark.parametrize(("backend", "rows"), [(None, "4"), (None, "n"), ("xla", "4"), ("xla", "n"), ("iree", "4")])
def test_chlo_is_written_back(backend, rows):
    def function(x):
        return jnp.sort(x)[:, -2:], jax.lax.top_k(x, 3), jax.lax.erf(x), jnp.arcsin(x), jnp.sinh(x), jnp.square(x)

    x = np.random.default_rng(0).uniform(-1, 1, (4, 64)).astype(np.float32)
    original = export(function, jax.ShapeDtypeStruct(jax.export.symbolic_shape(f"{rows}, 64"), x.dtype))
    loaded = jax.export.deserialize(mlir_passes.jax.simplify(original, backend=backend).serialize())
    jax.tree.map(lambda a, b: np.testing.assert_allclose(a, b, rtol=1e-5), loaded.call(x), function(x))


def test_a_running_sum_for_cuda_is_written_back():
    original = export(lambda x: jnp.cumsum(x * 1.0, 1), X, platforms=["cuda"])
    before, after = op_counts(original.mlir_module()), op_counts(mlir_passes.jax.simplify(original).mlir_module())
    assert before["multiply"] and not after["multiply"] and before["composite"] == after["composite"]


def test_rules_keep_to_the_version_of_the_output():
    def looked_up(tables, rows, w):
        return jax.lax.map(lambda pair: pair[0][pair[1]] @ w, (tables, rows))

    arguments = np.zeros((64, 50, 8), np.float32), np.zeros((64, 2), np.int32), np.zeros((8, 256), np.float32)
    text = jax.jit(looked_up).lower(*arguments).as_text()
    assert "batching_dims" in mlir_passes.simplify_text(text, target_version="1.1.0")
    assert "operand_batching_dims" not in mlir_passes.simplify_text(text, target_version="1.0.0")


def test_only_an_export_for_a_cpu_is_tuned_for_one():
    def attention(q):
        return jax.nn.softmax(q @ q.mT) @ q

    def loops(*platforms, **options):
        original = export(attention, jax.ShapeDtypeStruct((96, 1024, 64), np.float32), platforms=platforms)
        smaller = mlir_passes.jax.simplify(original, backend="xla", **options)
        return smaller.platforms, op_counts(smaller.mlir_module())["while"]

    assert loops("cpu") == loops("cuda", "cpu", platform="cpu") == (("cpu",), 1)
    for platforms in ("cuda",), ("cpu", "cuda"):
        with pytest.warns(UserWarning, match="none of the tuning of xla"):
            assert loops(*platforms) == (platforms, 0)


def test_one_platform_is_kept_with_its_derivatives():
    def function(x):
        return jax.lax.platform_dependent(x, cpu=jnp.sin, default=jnp.cos).sum()

    spec = jax.ShapeDtypeStruct(jax.export.symbolic_shape("n, 3"), np.float32)
    smaller = mlir_passes.jax.simplify(export(function, spec, platforms=["tpu", "cpu"]), platform="cpu")
    assert smaller.platforms == ("cpu",) and not op_counts(smaller.mlir_module())["cosine"]
    loaded = jax.export.deserialize(smaller.serialize(vjp_order=1))
    np.testing.assert_allclose(jax.grad(loaded.call)(X), np.cos(X), rtol=1e-6)
