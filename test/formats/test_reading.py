import io
import random

import pytest

from mlir_passes.errors import InputError
from mlir_passes.formats.artifacts import to_artifact
from mlir_passes.formats.reading import read_module
from mlir_passes.formats.writing import to_text, write_bytecode

PROGRAM = """\
// Größe
func.func @"模型"(%x: tensor<2xf32>) -> tensor<2xf32> {
  %0 = stablehlo.tanh %x : tensor<2xf32>
  return %0 : tensor<2xf32>
}
"""
WEIGHTS = """
func.func @main() -> (tensor<2xf32>, tensor<2xf32>) {
  %0 = stablehlo.constant dense_resource<weights> : tensor<2xf32>
  %1 = stablehlo.constant dense_resource<__elided__> : tensor<2xf32>
  return %0, %1 : tensor<2xf32>, tensor<2xf32>
}
{-# dialect_resources: { builtin: { weights: "0x000400000000803F00000040" } } #-}
"""


def bytecode(text):
    file = io.BytesIO()
    write_bytecode(read_module(text), file)
    return file.getvalue()


def refusal(source):
    with pytest.raises(InputError) as caught:
        read_module(source, "in.mlir")
    return str(caught.value)


FORMS = {
    "utf-8": str.encode,
    "crlf": lambda text: text.replace("\n", "\r\n"),
    "bom": lambda text: "\ufeff" + text,
    "no final newline": str.strip,
    "in a module": lambda text: f"module {{\n{text}}}",
    "generic": lambda text: to_text(read_module(text), generic=True),
    "locations": lambda text: to_text(read_module(text), debug_info=True),
    "bytecode": bytecode,
    "artifact": lambda text: to_artifact(read_module(text)),
}


@pytest.mark.parametrize("form", FORMS)
def test_every_form_gives_the_same_program(form):
    text = to_text(read_module(FORMS[form](PROGRAM)))
    assert text == to_text(read_module(PROGRAM))
    assert "stablehlo.tanh" in text and r'@"\E6\A8\A1\E5\9E\8B"' in text


@pytest.mark.parametrize("form", [str, bytecode])
def test_resources_are_kept_even_if_they_ask_for_a_large_alignment(form):
    text = to_text(read_module(form(WEIGHTS)))
    assert 'weights: "0x000400000000803F00000040"' in text and "dense_resource<__elided__>" in text


def test_mhlo_is_kept():
    assert "mhlo.tanh" in to_text(read_module(PROGRAM.replace("stablehlo", "mhlo")))


def test_locations_name_the_input_unless_it_has_its_own():
    program = PROGRAM.replace("return %0 : tensor<2xf32>", 'return %0 : tensor<2xf32> loc("model.py":7:1)')
    text = to_text(read_module(program, "in.mlir"), debug_info=True)
    assert 'loc("in.mlir":3:8)' in text and 'loc("model.py":7:1)' in text and 'loc("-"' not in text


BAD_INPUTS = {
    "empty": ("", "in.mlir: error: the input is empty"),
    "blank": ("\ufeff \r\n", "the input is empty"),
    "truncated": (PROGRAM[:-12], "in.mlir:4:"),
    "utf-16": (PROGRAM.encode("utf-16"), "UTF-16 or UTF-32 text; save it as UTF-8"),
    "utf-16 without a mark": (PROGRAM.encode("utf-16-le"), "UTF-16"),
    "image": (b"\x89PNG\r\n\x1a\n\0\0", "not MLIR"),
    "invisible character": (PROGRAM.replace("%0 =", "%0\xa0="), r"in.mlir:3:5: error: unexpected character '\xa0'"),
    "json": ('{"model": 1}', "in.mlir:1:1: error: "),
    "hlo": ("HloModule m\nENTRY e {}", "in.mlir:2:"),
    "invalid": (PROGRAM.replace("-> tensor<2x", "-> tensor<3x"), "in.mlir:4:3: error: type of return operand"),
    "unknown dialect": ("vendor.op", "--allow-unregistered-dialect"),
    "long word": ("x" * 1_000_000, "is unknown"),
    "many errors": ("func.func @f() {\n" + "".join(f"call @f(%v{i}) : (i1) -> ()\n" for i in range(99)) + "}", "more"),
    "name that is not UTF-8": (rb'module attributes {"a.\E9", "a.\E9"} {}', "not UTF-8"),
}


@pytest.mark.parametrize("kind", BAD_INPUTS)
def test_bad_input_gets_a_short_message_with_the_cause(kind):
    source, cause = BAD_INPUTS[kind]
    message = refusal(source)
    assert message.startswith("in.mlir:") and cause in message and len(message) < 2000


@pytest.mark.parametrize("form", ["bytecode", "artifact"])
def test_truncated_binary_input(form):
    data = FORMS[form](PROGRAM)
    for size in random.Random(0).sample(range(4, len(data)), 20):
        assert "truncated" in refusal(data[:size])


def test_a_newer_artifact_is_refused_only_if_it_uses_something_new():
    newer = to_artifact(read_module(PROGRAM), "1.5.0").replace(b"_v1.5.0", b"_v9.5.0")
    assert "stablehlo.tanh" in to_text(read_module(newer))
    assert "from StableHLO 9.5.0, newer than" in refusal(newer.replace(b"tanh_v1", b"tanh_v9"))
