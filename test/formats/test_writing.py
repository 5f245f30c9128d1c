import errno

import pytest

from mlir_passes.errors import InputError, OptionError
from mlir_passes.formats.artifacts import to_artifact
from mlir_passes.formats.reading import read_module
from mlir_passes.formats.signatures import artifact_version
from mlir_passes.formats.writing import to_text, write_bytecode


def program(op, attributes=""):
    return f"func.func @main(%x: tensor<2xf32>{attributes}) -> tensor<2xf32> {{ %0 = {op} %x : tensor<2xf32>\n" + (
        "return %0 : tensor<2xf32> }"
    )


def test_text_is_what_mlir_prints():
    module = read_module(program("stablehlo.abs"))
    assert to_text(module) == str(module)


def test_a_failed_write_is_raised():
    class FullDisk:
        def write(self, chunk):
            raise OSError(errno.ENOSPC, "full")

    with pytest.raises(OSError, match="full"):
        write_bytecode(read_module(program("stablehlo.abs")), FullDisk())


def test_shardings_survive_in_an_artifact():
    text = 'sdy.mesh @m = <["d"=2]>\n' + program("stablehlo.abs", ' {sdy.sharding = #sdy.sharding<@m, [{"d"}]>}')
    assert to_text(read_module(to_artifact(read_module(text)))) == to_text(read_module(text))


def test_a_newer_op_is_spelled_out_for_a_version_before_its_own():
    assert "stablehlo.tan" in to_text(read_module(to_artifact(read_module(program("stablehlo.tan")), "1.4.0")))
    older = to_artifact(read_module(program("stablehlo.tan")), "1.3.0")
    assert artifact_version(older) == "1.3.0" and "stablehlo.sine" in to_text(read_module(older))


def test_a_type_cannot_be_written_for_a_version_before_its_own():
    with pytest.raises(InputError, match=r"for StableHLO 1\.6\.0"):
        to_artifact(read_module(program("stablehlo.abs").replace("f32", "f8E3M4")), "1.6.0")


@pytest.mark.parametrize(("version", "wanted"), [("1.0.0", 'composite "chlo.erf"'), ("0.14.0", "stablehlo.multiply")])
def test_chlo_becomes_a_composite_where_the_version_has_them(version, wanted):
    text = program("chlo.erf").replace("%x : tensor<2xf32>", "%x : tensor<2xf32> -> tensor<2xf32>")
    assert wanted in to_text(read_module(to_artifact(read_module(text), version)))


def with_resource(element, name, data):
    kind = f"tensor<2x{element}>"
    return f"""func.func @main() -> {kind} {{ %0 = stablehlo.constant dense_resource<{name}> : {kind}
        return %0 : {kind} }} {{-# dialect_resources: {{ builtin: {{ w: "0x04000000{data}" }} }} #-}}"""


@pytest.mark.parametrize(
    ("element", "data", "wanted"),
    [
        ("i32", "01000000FEFFFFFF", "[1, -2]"),
        ("bf16", "803F00C0", "[1.000000e+00, -2.000000e+00]"),
        ("i1", "0100", "[true, false]"),
        ("complex<f32>", "0000803F" + "0" * 24, "[(1.000000e+00,0.000000e+00), (0.000000e+00,0.000000e+00)]"),
    ],
)
def test_resources_go_inline(element, data, wanted):
    assert f"dense<{wanted}>" in to_text(read_module(to_artifact(read_module(with_resource(element, "w", data)))))


def test_an_elided_resource_is_refused():
    with pytest.raises(InputError, match="must hold the data"):
        to_artifact(read_module(with_resource("i32", "__elided__", "00")))


def test_other_dialects_are_not_portable():
    with pytest.raises(InputError, match="another dialect"):
        to_artifact(read_module(program("math.absf")))


@pytest.mark.parametrize("version", ["0.1.0", "99.0.0", "1.2", "1.2.0\n", "\u0661.2.0", "1." + "9" * 30 + ".0"])
def test_unknown_versions(version):
    with pytest.raises(OptionError, match="versions from"):
        to_artifact(read_module(program("stablehlo.abs")), version)
