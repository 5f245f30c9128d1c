"""The forms in which people bring a program."""

import bz2
import gzip
import lzma
from pathlib import Path

import jax
import numpy as np
import pytest

import mlir_passes
from mlir_passes.bindings.host import host_named
from mlir_passes.formats.reading import read_module

HLO = """// dumped
HloModule m
ENTRY e {
  p = f32[2] parameter(0), metadata={op_name="a...b"}
  n = f32[2] negate(p)
  ROOT r = f32[2] negate(n)
}
"""
X = np.float32([1, 2])


def as_vhlo(text):
    module = read_module(text)
    host_named().run_passes(module.operation, "stablehlo-legalize-to-vhlo,vhlo-to-version{target=1.0.0}")
    return str(module).encode()


def as_export(vjp_order=0):
    return bytes(jax.export.export(jax.jit(lambda x: jax.lax.neg(-x)))(X).serialize(vjp_order))


FORMS = {
    "mhlo": lambda text: text.replace("stablehlo", "mhlo").encode(),
    "generic mhlo": lambda text: read_module(text.replace("stablehlo", "mhlo")).operation.get_asm(
        binary=True, print_generic_op_form=True
    ),
    "vhlo": as_vhlo,
    "hlo": lambda _: HLO.encode(),
    "hlo from windows": lambda _: HLO.replace("\n", "\r\n").encode("utf-8-sig"),
    "gzip": lambda text: gzip.compress(text.encode()),
    "xz": lambda text: lzma.compress(text.encode()),
    "bzip2 of hlo": lambda _: bz2.compress(HLO.encode()),
    "export": lambda _: as_export(),
    "export with derivatives": lambda _: as_export(2),
}


@pytest.mark.parametrize("form", FORMS)
def test_each_is_known_by_its_content_and_simplified(opt_tool, form):
    data = FORMS[form](Path("in.mlir").read_text())
    Path("model.txt").write_bytes(data)
    result = opt_tool("--simplify", "model.txt")
    assert (result.status, result.err) == (0, "") and "return %arg0 : tensor<2xf32>" in result.out
    assert result.out == opt_tool("--simplify", stdin=data).out == mlir_passes.simplify_text(bytearray(data))


def test_mhlo_that_has_no_equivalent_is_kept_with_a_warning(opt_tool):
    text = Path("in.mlir").read_text().replace("stablehlo", "mhlo").replace("negate", "copy", 1)
    result = opt_tool("--simplify", stdin=text)
    assert result.status == 0 and "mhlo.negate" in result.out
    assert result.err.startswith("<stdin>: warning: the mhlo ops are not simplified") and "mhlo.copy" in result.err


OLD_SYNTAX = """func.func @main(%x: tensor<2xf32>) {
  "stablehlo.transpose"(%x) {permutation = dense<0> : tensor<1xi64>} : (tensor<2xf32>) -> tensor<2xf32>
  return
}"""
REFUSED = {
    "older than StableHLO 1.0": OLD_SYNTAX,
    "5:24: error: the values of this constant were elided": HLO.replace("negate(p)", "constant({...})"),
    "compressed file is truncated": gzip.compress(HLO.encode())[:-12],
    "zstd -dc": b"\x28\xb5\x2f\xfd\x04",
    "git lfs pull": "version https://git-lfs.github.com/spec/v1\n",
    "not MLIR": gzip.compress(bytes(10_000)),
}


@pytest.mark.parametrize("cause", REFUSED)
def test_what_cannot_be_read_is_named(opt_tool, cause):
    result = opt_tool(stdin=REFUSED[cause])
    assert result.status == 1 and cause in result.err


def test_a_compressed_file_stays_compressed(opt_tool):
    Path("in.mlir.gz").write_bytes(gzip.compress(Path("in.mlir").read_bytes()))
    assert opt_tool("--simplify", "in.mlir.gz", "--output-dir", ".").status == 0
    assert gzip.decompress(Path("in.mlir.gz").read_bytes()) == opt_tool("--simplify", "in.mlir").data


def test_an_export_is_written_back_as_one(opt_tool):
    Path("model.bin").write_bytes(as_export(1))
    assert "only --emit-exported" in opt_tool("--simplify", "model.bin", "-o", "model.bin").err
    assert opt_tool("--simplify", "model.bin", "-o", "model.bin", "--emit-exported").status == 0
    loaded = jax.export.deserialize(bytearray(Path("model.bin").read_bytes()))
    assert "negate" not in loaded.mlir_module()
    assert loaded.call(X).tolist() == [1, 2] and jax.grad(lambda x: loaded.call(x).sum())(X).tolist() == [1, 1]
    assert "needs a serialized" in opt_tool("in.mlir", "--emit-exported", "-o", "out").err
    assert "truncated" in opt_tool(stdin=as_export()[:300]).err


def test_the_api_says_what_to_do_with_a_path():
    with pytest.raises(mlir_passes.InputError, match="read_bytes"):
        mlir_passes.simplify_text(Path("in.mlir"))
    with pytest.raises(mlir_passes.InputError, match="simplify_text takes"):
        mlir_passes.simplify("module {}")
