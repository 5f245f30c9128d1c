"""--bind, --results and --write-over, and printing without weights."""

from pathlib import Path

import jax
import ml_dtypes
import numpy as np
import pytest
from jaxlib import xla_client
from safetensors.numpy import save_file

LAYER = """
func.func @main(%w: tensor<3xf32> loc("params['dense']['w']"), %x: tensor<?x3xf32> loc("x"),
                %cache: tensor<3xf32> loc("cache")) -> (tensor<?x3xf32>, tensor<3xf32>, tensor<3xf32>) {
  %y = stablehlo.sine %x : tensor<?x3xf32>
  %square = stablehlo.multiply %w, %w : tensor<3xf32>
  %sum = stablehlo.add %cache, %square : tensor<3xf32>
  return %y, %square, %sum : tensor<?x3xf32>, tensor<3xf32>, tensor<3xf32>
}"""
W = np.array([1, 2, 3], np.float32)
SQUARES = "dense<[1.000000e+00, 4.000000e+00, 9.000000e+00]>"


@pytest.mark.parametrize("name", ["arg0", "params.dense.w", "dense/w", "params['dense']['w']"])
def test_an_argument_is_bound_by_position_or_by_name(opt_tool, name):
    save_file({name: W}, "w.safetensors")
    done = opt_tool("--simplify", "--bind", "w.safetensors", stdin=LAYER)
    assert SQUARES in done.out and "%arg2" not in done.out and not done.err


@pytest.mark.parametrize("dtype", [np.float16, ml_dtypes.bfloat16, np.int8])
def test_bound_values_take_the_type_of_their_argument(opt_tool, dtype):
    save_file({"arg0": W.astype(dtype)}, "w.safetensors")
    assert SQUARES in opt_tool("--simplify", "--bind", "w.safetensors", stdin=LAYER).out


def test_other_flags_count_as_the_input_does_and_verify_sees_the_bound_program(opt_tool):
    np.savez("w.npz", arg0=W, spare=W)
    flags = "--simplify --bind w.npz --arg-shape 1=2x? --results 2,0 --write-over 2=2 --verify"
    done = opt_tool(*flags.split(), stdin=LAYER)
    assert "(%arg0: tensor<2x3xf32>, %arg1: tensor<3xf32> {tf.aliasing_output = 0 : i32})" in done.out
    assert "-> (tensor<3xf32>, tensor<2x3xf32>)" in done.out
    assert "agree" in done.err and "1 of the arrays name no argument" in done.err


def test_an_argument_of_dynamic_shape_is_bound(opt_tool):
    np.savez("x.npz", x=np.zeros((2, 3), np.float32))
    done = opt_tool("--simplify", "--bind", "x.npz", "--verify", stdin=LAYER)
    assert done.status == 0 and "%arg2" not in done.out


def test_inputs_are_read_from_safetensors(opt_tool):
    save_file({"arg0": W[:2]}, "x.safetensors")
    assert "agree" in opt_tool("in.mlir", "--simplify", "--verify", "--inputs", "x.safetensors").err


def test_work_for_a_dropped_result_goes_with_its_alias(opt_tool):
    marked = opt_tool("--write-over", "2=2", stdin=LAYER).out
    done = opt_tool("--simplify", "--results", "1", stdin=marked)
    assert "multiply" in done.out and not any(word in done.out for word in ("sine", "add", "aliasing"))


def test_xla_writes_the_result_over_the_argument(opt_tool):
    text = opt_tool("--simplify", "--arg-shape=1=2x3", "--write-over=2=2", stdin=LAYER).out
    client = jax.devices("cpu")[0].client
    executable = client.compile_and_load(text, client.devices()[:1], xla_client.CompileOptions())
    assert executable.get_compiled_memory_stats().alias_size_in_bytes == W.nbytes


def test_iree_writes_the_result_over_the_argument(opt_tool):
    from iree import compiler, runtime

    text = opt_tool("--simplify", "--backend=iree", "--results=2", "--write-over=2=2", stdin=LAYER).out
    binary = compiler.compile_str(text, input_type="stablehlo", target_backends=["vmvx"])
    config = runtime.Config("local-sync")
    main = runtime.load_vm_module(runtime.VmModule.copy_buffer(config.vm_instance, binary), config)["main"]
    cache = runtime.asdevicearray(config.device, W)
    assert main(W, W[None], cache).to_host().tolist() == cache.to_host().tolist() == [2, 6, 12]


@pytest.mark.parametrize(
    ("arrays", "flags", "message"),
    [
        ({"arg0": W[:2]}, "", "cannot bind 'arg0', of float32 and shape (2,), to argument 0, a tensor<3xf32>"),
        ({"arg0": W * 1j}, "", "cannot bind"),
        ({"arg3": W}, "", "@main has no argument 3"),
        ({"dense.v": W}, "", "did you mean 'dense.w'?"),
        ({"arg0": W, "dense.w": W}, "", "are both for argument 0"),
        ({}, "", "holds no array"),
        ({"arg0": W}, "--bind w.npz", "two files of --bind hold 'arg0'"),
        ({"arg0": W}, "--bind in.mlir", "neither a safetensors file nor a whole .npz"),
        ({"arg0": W}, "--bind cut.safetensors", "cannot read weights from cut.safetensors"),
        ({"arg0": W}, "--simplify --arg-shape 0=3", "not among the 2 that stay"),
        ({"arg0": W}, "-o w.npz", "would overwrite the file of --bind"),
        ({"arg0": W}, "--results 3", "@main has no result 3"),
        ({"arg0": W}, "--results 1,", "expected positions"),
        ({"arg0": W}, "--write-over 1=0", "one is removed"),
        ({"arg0": W}, "--write-over 0=2", "one static type"),
        ({"arg0": W}, "--write-over 1=2 --write-over 2=2", "with two others"),
        ({"arg0": W}, "--emit-exported -o out", "signature of an export"),
    ],
)
def test_a_mistake_is_named(opt_tool, arrays, flags, message):
    np.savez("w.npz", **arrays)
    save_file({"arg1": W}, "cut.safetensors")
    Path("cut.safetensors").write_bytes(Path("cut.safetensors").read_bytes()[:-4])
    done = opt_tool("--bind", "w.npz", *flags.split(), stdin=LAYER)
    assert done.status and message in done.err


def test_attributes_that_count_positions_are_not_left_stale(opt_tool):
    text = f'module attributes {{mhlo.spmd_output_sharding = "{{replicated}}"}} {{ {LAYER} }}'
    assert "counts on their positions" in opt_tool("--results", "1", stdin=text).err


def test_weights_are_left_out_of_the_text(opt_tool):
    text = f"""func.func @main() -> (tensor<2xi8>, tensor<3xi8>, tensor<64xi8>) {{
      %0 = stablehlo.constant dense<[1, 2]> : tensor<2xi8>
      %1 = stablehlo.constant dense<[3, 4, 5]> : tensor<3xi8>
      %2 = stablehlo.constant dense_resource<w> : tensor<64xi8>
      return %0, %1, %2 : tensor<2xi8>, tensor<3xi8>, tensor<64xi8>
    }}
    {{-# dialect_resources: {{ builtin: {{ w: "0x01000000{"AB" * 64}" }} }} #-}}"""
    out = opt_tool("--mlir-elide-elementsattrs-if-larger=2", stdin=text).out
    assert "[1, 2]" in out and "[3, 4, 5]" not in out and "ABAB" not in out
    assert opt_tool(stdin=out).status == 0
    assert "a part of itself" in opt_tool("in.mlir", "-o", "in.mlir", "--mlir-elide-elementsattrs-if-larger=2").err
