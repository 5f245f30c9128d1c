"""What cannot be made legal is named, and rules follow the profile and not its name."""

import jax
import jax.numpy as jnp
import numpy as np
import pytest

import mlir_passes
from mlir_passes.cli import main

FFT = """func.func @main(%x: tensor<8xf32>) -> tensor<5xcomplex<f32>> {
  %r = stablehlo.fft %x, type = RFFT, length = [8] : (tensor<8xf32>) -> tensor<5xcomplex<f32>>
  return %r : tensor<5xcomplex<f32>>
}"""

SHARDED = """sdy.mesh @mesh = <["x"=SIZE]>
func.func @main(%x: tensor<2xf32> {sdy.sharding = #sdy.sharding<@mesh, [{"x"}]>}) -> tensor<2xf32> {
  %y = stablehlo.tanh %x {sdy.sharding = #sdy.sharding_per_value<[<@mesh, [{"x"}]>]>} : tensor<2xf32>
  %z = sdy.sharding_constraint %y <@mesh, [{"x"}]> : tensor<2xf32>
  BODY
}"""
MANUAL = """%r = sdy.manual_computation(%z) in_shardings=[<@mesh, [{}]>] out_shardings=[<@mesh, [{}]>]
    manual_axes={"x"} (%part: tensor<2xf32>) {
    %sine = stablehlo.sine %part : tensor<2xf32>
    sdy.return %sine : tensor<2xf32>
  } : (tensor<2xf32>) -> tensor<2xf32>
  return %r : tensor<2xf32>"""


@pytest.fixture
def profile(tmp_path):
    def write(text):
        (tmp_path / "acme.toml").write_text(f"version = 1\n{text}")
        return tmp_path / "acme.toml"

    return write


def test_a_vendor_gets_the_rule_for_what_it_lacks(profile):
    assert "stablehlo.fft" in mlir_passes.simplify_text(FFT, backend=profile(""))
    assert "stablehlo.fft" not in mlir_passes.simplify_text(FFT, backend=profile("lacks.ops = ['stablehlo.fft']"))


def test_a_profile_does_not_loosen_the_numerics(profile):
    with pytest.raises(mlir_passes.InputError, match=r"stablehlo\.fft: acme lacks this op"):
        mlir_passes.simplify_text(FFT, backend=profile("lacks.ops = ['stablehlo.fft']"), numerics="exact")


def test_a_misspelt_op_is_named(profile):
    with pytest.raises(mlir_passes.OptionError, match=r"unknown op 'stablehlo\.scater'; did you mean"):
        mlir_passes.simplify_text(FFT, backend=profile("lacks.ops = ['stablehlo.scater']"))


@pytest.mark.parametrize("routine", ["syevd", "potrf"])
def test_a_refusal_names_the_op_its_place_and_a_way_out(routine, tmp_path, capfd):
    function, dtype = (jnp.linalg.eigh, np.float32) if routine == "syevd" else (jnp.linalg.cholesky, np.complex64)
    source, output = tmp_path / "model.mlir", tmp_path / "out.mlir"
    source.write_text(jax.jit(function).lower(np.eye(3, dtype=dtype)).as_text())
    line = next(i for i, text in enumerate(source.read_text().splitlines(), 1) if routine in text)
    assert main(["--simplify", "--backend=iree", str(source), "-o", str(output)]) == 1
    message = capfd.readouterr().err
    assert f"model.mlir:{line}:" in message and routine in message and "outside the model" in message
    assert not output.exists()


@pytest.mark.parametrize(("size", "body"), [("1", MANUAL), ("2", "return %z : tensor<2xf32>")])
def test_shardings_go_if_one_device_can_run_the_program(size, body):
    output = mlir_passes.simplify_text(SHARDED.replace("SIZE", size).replace("BODY", body), backend="iree")
    assert "sdy" not in output and "stablehlo.tanh %arg0" in output and ("sine" in output) == (body == MANUAL)


def test_code_for_each_of_several_devices_is_refused():
    with pytest.raises(mlir_passes.InputError, match=r"sdy\.manual_computation: .*for one device"):
        mlir_passes.simplify_text(SHARDED.replace("SIZE", "2").replace("BODY", MANUAL), backend="iree")


def test_a_constant_result_of_too_high_a_rank_is_refused_and_starts_no_cycle():
    text = """func.func @main() -> tensor<2x2x2x2x2x2xf32> {
      %c = stablehlo.constant dense<[1.0, 2.0]> : tensor<2xf32>
      %r = stablehlo.broadcast_in_dim %c, dims = [2] : (tensor<2xf32>) -> tensor<2x2x2x2x2x2xf32>
      return %r : tensor<2x2x2x2x2x2xf32>
    }"""
    with pytest.raises(mlir_passes.InputError, match="a rank of at most 5"):
        mlir_passes.simplify_text(text, backend="coreml", checked=True)
