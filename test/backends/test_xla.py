"""Each entry of XLA's profile is true of the installed jaxlib, and what replaces it runs there."""

import tomllib

import jax
import numpy as np
import pytest
from jax import export
from jaxlib import xla_client

import mlir_passes
from mlir_passes.backends.loading import BUILT_IN

X = np.float32([1, -7, 3, 4])


def program(body, size="4", after=""):
    text = f"func.func @main(%x: T) -> T {{\n{body}\nreturn %r : T\n}}\n{after}"
    return text.replace("T", f"tensor<{size}xf32>")


# The program, and its result for X.
REFUSED = {
    "resource-constant": (
        program(
            "%w = stablehlo.constant dense_resource<w> : T\n%r = stablehlo.multiply %x, %w : T",
            after='{-# dialect_resources: { builtin: { w: "0x04000000000000400000803F0000803F000080BF" } } #-}',
        ),
        [2, -7, 3, -4],
    ),
    "arith.*": (
        program("""%c1 = arith.constant 1 : index
          %two = arith.constant 2 : i32
          %element = tensor.extract %x[%c1] : T
          %whole = arith.fptosi %element : f32 to i32
          %half = arith.floordivsi %whole, %two : i32
          %number = arith.sitofp %half : i32 to f32
          %r = tensor.splat %number : T"""),
        [-4] * 4,
    ),
    "tensor.*": (
        program("""%c0 = arith.constant 0 : index
          %first = tensor.extract %x[%c0] : T
          %whole = arith.fptosi %first : f32 to i32
          %offset = arith.index_cast %whole : i32 to index
          %part = tensor.extract_slice %x[2] [2] [1] : T to tensor<2xf32>
          %r = tensor.insert_slice %part into %x[%offset] [2] [1] : tensor<2xf32> into T"""),
        [1, 3, 4, 4],
    ),
    "shape.*": (
        program("""%c2 = arith.constant 2 : index
          %whole = stablehlo.convert %x : (T) -> tensor<4xi32>
          %shape = arith.index_cast %whole : tensor<4xi32> to tensor<4xindex>
          %extent = shape.get_extent %shape, %c2 : tensor<4xindex>, index -> index
          %size = arith.index_cast %extent : index to i32
          %number = arith.sitofp %size : i32 to f32
          %r = tensor.splat %number : T"""),
        [3] * 4,
    ),
}


def on_xla(text):
    device = jax.devices("cpu")[0]
    executable = device.client.compile_and_load(text, [device], xla_client.CompileOptions())
    return executable.execute([jax.device_put(X)])[0].tolist()


def test_every_entry_is_tried():
    lacks = tomllib.loads(BUILT_IN["xla"].read_text())["lacks"]
    assert {*lacks["ops"], *lacks["forms"]} == {*REFUSED, "dynamic-arguments"}


@pytest.mark.parametrize("entry", REFUSED)
def test_what_xla_refuses_runs_once_it_is_legal(entry):
    text, wanted = REFUSED[entry]
    with pytest.raises(jax.errors.JaxRuntimeError):
        on_xla(text)
    assert on_xla(mlir_passes.simplify_text(text, backend="xla")) == wanted


def test_dynamic_arguments_need_their_sizes():
    text = program("%r = stablehlo.tanh %x : T\n", size="?")
    with pytest.raises(jax.errors.JaxRuntimeError):
        on_xla(text)
    with pytest.raises(mlir_passes.InputError, match="--arg-shape"):
        mlir_passes.simplify_text(text, backend="xla")
    assert on_xla(mlir_passes.simplify_text(text, backend="xla", arg_shapes={0: [4]})) == pytest.approx(np.tanh(X))


def test_an_export_that_jax_refines_stays_dynamic():
    exported = export.export(jax.jit(lambda x: x * 2))(jax.ShapeDtypeStruct(export.symbolic_shape("n"), np.float32))
    assert "tensor<?xf32>" in mlir_passes.simplify_text(exported.mlir_module(), backend="xla")
