import errno

import pytest

from mlir_passes.errors import InputError, OptionError
from mlir_passes.formats.reading import read_module
from mlir_passes.formats.signatures import artifact_version
from mlir_passes.formats.writing import to_artifact, to_text, write_bytecode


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


def test_an_op_cannot_be_written_for_a_version_before_its_own():
    assert artifact_version(to_artifact(read_module(program("stablehlo.tan")), "1.4.0")) == "1.4.0"
    with pytest.raises(InputError, match=r"(?s)for StableHLO 1\.3\.0.*tan"):
        to_artifact(read_module(program("stablehlo.tan")), "1.3.0")


def test_other_dialects_are_not_portable():
    with pytest.raises(InputError, match="another dialect"):
        to_artifact(read_module(program("math.absf")))


@pytest.mark.parametrize("version", ["0.1.0", "99.0.0", "1.2", "1.2.0\n", "\u0661.2.0", "1." + "9" * 30 + ".0"])
def test_unknown_versions(version):
    with pytest.raises(OptionError, match="versions from"):
        to_artifact(read_module(program("stablehlo.abs")), version)
