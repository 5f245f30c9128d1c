"""Each entry of IREE's profile is true of the installed IREE, and what replaces it gives XLA's results there."""

import tomllib
from functools import cache, partial
from typing import Any, NamedTuple

import jax
import jax.numpy as jnp
import numpy as np
import pytest
from jax import export, lax
from jax.scipy.linalg import solve_triangular
from jax.sharding import Mesh, NamedSharding, PartitionSpec

import mlir_passes
from mlir_passes.backends.loading import BUILT_IN

compiler, runtime = pytest.importorskip("iree.compiler"), pytest.importorskip("iree.runtime")

LACKS = tomllib.loads(BUILT_IN["iree"].read_text())["lacks"]
RNG = np.random.default_rng(0)


def floats(*shape):
    return RNG.normal(size=shape).astype(np.float32)


class Model(NamedTuple):
    function: Any
    arguments: tuple
    # For `export.symbolic_shape`, one for each argument. A dynamic model also runs with each `b` at 1.
    shapes: tuple = ()
    platform: str = "cpu"

    @property
    def text(self):
        if not self.shapes and self.platform == "cpu":
            return jax.jit(self.function).lower(*self.arguments).as_text()
        shapes = self.shapes or ["..."] * len(self.arguments)
        specs = export.symbolic_args_specs(self.arguments, tuple(shapes), constraints=["n >= 4"] * ("n" in str(shapes)))
        return export.export(jax.jit(self.function), platforms=[self.platform])(*specs).mlir_module()

    @property
    def inputs(self):
        shorter = tuple(x[:1] if shape.startswith("b") else x for x, shape in zip(self.arguments, self.shapes))
        return [self.arguments, shorter] if shorter else [self.arguments]


def max_pool(x):
    return lax.reduce_window(x, -jnp.inf, lax.max, (1, 3, 3), (1, 2, 2), "SAME")


def convolution(x, w, stride=1, groups=1):
    return lax.conv_general_dilated(x, w, (stride,), "SAME", feature_group_count=groups)


def unchecked_gather(x, i):
    """The first and the last third of the rows are there to be read by mistake."""
    middle = lax.optimization_barrier(x[len(x) // 3 : -len(x) // 3])
    return lax.gather(middle, i, lax.GatherDimensionNumbers((1,), (0,), (0,)), (1, 4), mode="promise_in_bounds")


def sharded(x):
    return lax.with_sharding_constraint(x * 2, NamedSharding(Mesh(jax.devices()[:1], "x"), PartitionSpec("x")))


def transforms(x, y):
    """Short lengths are one matrix, 132 is split in two, and 131 is prime."""
    return jnp.fft.irfft2(jnp.fft.rfft2(x) * 1j, (3, 5)), jnp.fft.irfft(jnp.fft.fft(y)[:67], 132)


DEFINITE = np.float32([[1, 2, 1], [2, 9, 0], [1, 0, 6]])
MATRIX, BYTES = floats(4, 3), np.full((2, 4), 200, np.uint8)

REFUSED = {
    "stablehlo.cholesky": Model(jnp.linalg.cholesky, (DEFINITE,), platform="tpu"),
    "stablehlo.triangular_solve": Model(solve_triangular, (DEFINITE, MATRIX.T), platform="tpu"),
    "stablehlo.dynamic_conv": Model(
        partial(convolution, stride=2), (floats(2, 2, 7), floats(3, 2, 3)), ("b,2,n", "...")
    ),
    "stablehlo.dynamic_gather": Model(lambda x, i: x[:, i], (MATRIX, np.int32([2, 0])), ("b,3", "...")),
    "stablehlo.dynamic_pad": Model(lambda x: lax.pad(x, 7.0, [(x.shape[0], -1, 1)]), (floats(3),), ("b",)),
    "stablehlo.dynamic_reshape": Model(lambda x: x.reshape(3, -1) * 2, (MATRIX,), ("b,3",)),
    "stablehlo.select_and_scatter": Model(jax.grad(lambda x: max_pool(x).sum()), (floats(1, 5, 5).round(),)),
    "sdy.*": Model(sharded, (floats(4),)),
    "*": Model(lambda a, y: jnp.linalg.solve(a, y), (DEFINITE, floats(3))),
    "complex-pad": Model(lambda x: lax.pad(x * 1j, np.complex64(1), [(0, 1, 0), (0, 0, 0)]).imag, (MATRIX,)),
    "convolution-dynamic-groups": Model(
        partial(convolution, groups=2), (floats(2, 2, 5), floats(2, 1, 3)), ("b,2,5", "...")
    ),
    "convolution-dynamic-image": Model(convolution, (floats(1, 2, 5), floats(3, 2, 2)), ("1,2,n", "...")),
    "dot-algorithm": Model(lambda x: jnp.einsum("abc,dbc->bad", x, x, precision="F32_F32_F32"), (floats(2, 4, 3),)),
    "dot-dynamic-axes": Model(
        lambda x: lax.dot_general(x, x, (((0, 1), (0, 1)), ((), ()))), (floats(2, 4, 3),), ("b,n,3",)
    ),
    "dynamic-barrier": Model(lambda x: lax.optimization_barrier(x * 2).max(1), (MATRIX,), ("b,n",)),
    "dynamic-update": Model(
        lambda x, i: lax.dynamic_update_slice(x, -x[:1], (i, i)), (MATRIX, np.int32(9)), ("b,3", "")
    ),
    "gather-dynamic-index-vectors": Model(lambda x, i: x[i], (MATRIX, np.int32([1, 9])), ("...", "b")),
    "general-fft": Model(transforms, (MATRIX, floats(131))),
    "general-scatter": Model(lambda x, i: x.at[i, 1:].add(x[:3, :2]), (MATRIX, np.int32([2, 2, 4]))),
    "window-dynamic-general": Model(max_pool, (floats(2, 5, 5),), ("b,5,5",)),
    "window-unsigned-sum": Model(jnp.cumsum, (BYTES[0],)),
}

# Each bad index stays inside the buffer, so that IREE only gives a wrong result.
WRONG = {
    "gather-out-of-range": Model(unchecked_gather, (floats(48, 4), np.int32([[1], [20]]))),
    "gather-unsigned-indices": Model(unchecked_gather, (floats(768, 4), np.uint8([[1], [200]]))),
    "power-of-negative": Model(jnp.power, (np.float32([-2, -2, -2, 0, -np.inf]), np.float32([3, 2, 0.5, 0, 3]))),
    "scatter-out-of-range": Model(lambda x, i: x.at[i, i + 3].set(9.0), (floats(4, 4), np.int32([0, 1]))),
    "top-k-with-ties": Model(lambda x: lax.top_k(x, 4), (np.float32([1, np.nan, -2, 1, -1]),)),
    "unsigned-convert-into-product": Model(lambda x, w: x.astype(np.int32) @ w, (BYTES, np.ones((4, 2), np.int32))),
    "unsigned-product": Model(lambda x: lax.dot(x, x.T, preferred_element_type=np.int32), (BYTES,)),
}

CHECKED_SUM = """func.func @main(%x: tensor<?xf32>, %y: tensor<?xf32>) -> tensor<?xf32> {
  %s = shape.shape_of %x : tensor<?xf32> -> tensor<1xindex>
  %t = shape.shape_of %y : tensor<?xf32> -> tensor<1xindex>
  %w = shape.cstr_broadcastable %s, %t : tensor<1xindex>, tensor<1xindex>
  %r = shape.assuming %w -> tensor<?xf32> {
    %u = shape.broadcast %s, %t : tensor<1xindex>, tensor<1xindex> -> tensor<1xindex>
    %a = stablehlo.dynamic_broadcast_in_dim %x, %u, dims = [0] : (tensor<?xf32>, tensor<1xindex>) -> tensor<?xf32>
    %b = stablehlo.dynamic_broadcast_in_dim %y, %u, dims = [0] : (tensor<?xf32>, tensor<1xindex>) -> tensor<?xf32>
    %c = stablehlo.add %a, %b : tensor<?xf32>
    shape.assuming_yield %c : tensor<?xf32>
  }
  return %r : tensor<?xf32>
}"""


def compiled(text, *flags):
    flags += ("--iree-llvmcpu-target-cpu=host", "--iree-opt-level=O2", "--mlir-disable-threading")
    return compiler.compile_str(text, input_type="stablehlo", target_backends=["llvm-cpu"], extra_args=flags)


@cache
def configuration():
    return runtime.Config("local-sync")


def loaded(text):
    module = runtime.VmModule.copy_buffer(configuration().vm_instance, compiled(text))
    return runtime.load_vm_module(module, configuration())["main"]


def agrees(model, text):
    main = loaded(text)
    for arguments in model.inputs:
        wanted, found = jax.tree.leaves(jax.jit(model.function)(*arguments)), jax.tree.leaves(main(*arguments))
        for want, got in zip(wanted, found, strict=True):
            got = np.asarray(got).astype(want.dtype)
            if want.shape != got.shape or not np.allclose(want, got, rtol=1e-4, atol=1e-4, equal_nan=True):
                return False
    return True


def test_every_entry_is_tried():
    entries = {*LACKS["ops"], *LACKS["forms"], *LACKS["custom_calls"]}
    assert entries == {
        *REFUSED,
        *WRONG,
        "shape.assuming",
        "shape.cstr_*",
        "softmax-of-shared-scores",
        "softmax-stored-and-reduced",
    }


@pytest.mark.parametrize("entry", REFUSED)
def test_what_iree_refuses_runs_once_it_is_legal(entry):
    text = REFUSED[entry].text
    assert entry.rstrip("*") in text or "." not in entry
    with pytest.raises(compiler.CompilerToolError):
        compiled(text, "--compile-to=flow")
    assert agrees(REFUSED[entry], mlir_passes.simplify_text(text, backend="iree"))


@pytest.mark.parametrize("entry", WRONG)
def test_what_iree_gets_wrong_is_right_once_it_is_legal(entry):
    text = WRONG[entry].text
    assert not agrees(WRONG[entry], text)
    assert agrees(WRONG[entry], mlir_passes.simplify_text(text, backend="iree"))


def test_a_sum_with_a_shape_constraint_runs_at_several_sizes():
    with pytest.raises(compiler.CompilerToolError):
        compiled(CHECKED_SUM)
    main = loaded(mlir_passes.simplify_text(CHECKED_SUM, backend="iree"))
    for x, y in (floats(3), floats(3)), (floats(1), floats(5)):
        np.testing.assert_array_equal(main(x, y), x + y)


@pytest.mark.parametrize("shapes", [("n,n", "n"), ("n", "n,n"), ("n", "n")])
def test_a_vector_of_dynamic_length_is_multiplied(shapes):
    model = Model(jnp.matmul, tuple(floats(*[4] * len(each.split(","))) for each in shapes), shapes)
    assert agrees(model, mlir_passes.simplify_text(model.text, backend="iree"))


def test_totals_run_along_a_dynamic_length():
    model = Model(lambda x: (jnp.cumsum(x, 0), lax.cummax(x, 0, reverse=True)), (floats(11, 2),), ("b,2",))
    assert agrees(model, mlir_passes.simplify_text(model.text, backend="iree"))


def test_a_model_for_any_batch_runs_as_a_loop_over_a_fixed_one():
    kernel, scales = floats(64, 32, 3, 3) / 16, floats(64, 1, 1)

    def features(x):
        pooled = jax.nn.relu(lax.conv(x, kernel, (1, 1), "SAME") * scales).sum((2, 3))
        return pooled / (pooled.max(0) + 1)

    model = Model(features, (floats(3, 32, 24, 24),), ("b,32,24,24",))
    output = mlir_passes.simplify_text(model.text, backend="iree", numerics="fast")
    assert "stablehlo.while" in output and "multiply" not in output and agrees(model, output)


def test_attention_that_is_read_at_one_token_compiles():
    def first_token(x, w):
        q, k, v = (jnp.swapaxes((x @ each).reshape(1, 128, 4, 64), 1, 2) for each in w[:3])
        scores = jnp.einsum("bhtd,bhsd->bhts", q, k) / 8
        is_masked = (scores == -jnp.inf).all(-1, keepdims=True)
        heads = jnp.where(is_masked, 0, jax.nn.softmax(scores)) @ v
        return (x + jnp.swapaxes(heads, 1, 2).reshape(x.shape) @ w[3])[:, 0]

    model = Model(first_token, (floats(1, 128, 256), floats(4, 256, 256) / 16))
    output = mlir_passes.simplify_text(model.text, backend="iree", numerics="fast")
    assert "optimization_barrier" in output and agrees(model, output)


def test_a_softmax_that_is_returned_and_summed_compiles():
    def weights_and_mass(scores, mask):
        weights = jax.nn.softmax(scores) * mask
        return weights, weights.sum(-1)

    model = Model(weights_and_mass, (floats(3, 64), floats(3, 64)))
    output = mlir_passes.simplify_text(model.text, backend="iree", numerics="fast")
    assert "optimization_barrier" in output and agrees(model, output)
