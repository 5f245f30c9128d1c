import numpy as np
import pytest

from mlir_passes.bindings.dense import row_major
from mlir_passes.datatypes.elements import ELEMENTS, UNTRUSTED
from mlir_passes.formats.reading import read_module
from mlir_passes.formats.writing import to_text
from mlir_passes.ir.builder import OpBuilder
from mlir_passes.ir.graph import Graph
from mlir_passes.ir.values import Unsupported

STORED = [element for element in ELEMENTS.values() if element not in UNTRUSTED and element.name != "index"]


def constant(literal, type_, trailer=""):
    text = (
        f"func.func @f() -> {type_} {{\n%0 = stablehlo.constant {literal} : {type_}\nreturn %0 : {type_}\n}}{trailer}"
    )
    module = read_module(text)
    return module, Graph(module.operation).blocks[1].returned[0]


def random_bits(element, size):
    bits = np.random.default_rng(size).integers(0, 2 ** min(element.bits, 8), size * element.dtype.itemsize)
    return bits.astype(np.uint8).view(element.dtype)


# MLIR prints a long constant in hexadecimal and a short one in decimal.
@pytest.mark.parametrize("size", [0, 1, 40, 300])
@pytest.mark.parametrize("element", STORED, ids=str)
def test_bits_survive_writing_printing_and_reading(element, size):
    data = random_bits(element, size)
    module, old = constant(
        "dense<>"
        if not size
        else f"dense<{'(0.0, 0.0)' if element.is_complex else '0.0' if element.is_float else '0'}>",
        f"tensor<{size}x{element}>",
    )
    b = OpBuilder(old.block.graph)
    b.anchor = b.source = old
    b.graph.replace(old, [b.constant(data, element)])
    again = read_module(to_text(module))
    assert Graph(again.operation).blocks[1].returned[0].array.tobytes() == data.tobytes()


@pytest.mark.parametrize(
    ("literal", "element", "value"),
    [
        ("1.5", "bf16", 1.5),
        ("-3", "i4", -3),
        ("true", "i1", True),
        ("(1.0, -2.0)", "complex<f32>", 1 - 2j),
        ("255", "ui8", 255),
    ],
)
def test_a_huge_splat_takes_no_memory(literal, element, value):
    _, op = constant(f"dense<{literal}>", f"tensor<1000000x1000000x{element}>")
    assert op.splat == value
    assert op.array.strides == (0, 0)


def test_a_resource_is_read():
    blob = '\n{-# dialect_resources: { builtin: { w: "0x040000000000803F00000040" } } #-}'
    _, op = constant("dense_resource<w>", "tensor<2xf32>", blob)
    assert op.splat is None
    assert op.array.tolist() == [1.0, 2.0]


@pytest.mark.parametrize("element", ["f32", "complex<f32>"])
def test_an_elided_resource_makes_rules_decline(element):
    _, op = constant("dense_resource<__elided__>", f"tensor<1x{element}>")
    assert op.splat is None
    with pytest.raises(Unsupported):
        _ = op.array


@pytest.mark.parametrize("narrow", [e for e in STORED if e.bits <= 16], ids=str)
def test_holds_all_of_is_never_wrong(narrow):
    patterns = np.arange(2**narrow.bits).astype(f"u{narrow.dtype.itemsize}").view(narrow.dtype)
    with np.errstate(invalid="ignore"):
        values = patterns.astype(np.float64)
        for wide in STORED:
            if wide.holds_all_of(narrow):
                back = values.astype(wide.dtype).astype(np.complex128).real
                np.testing.assert_array_equal(back, values, err_msg=wide.name)
                assert (np.signbit(back) == np.signbit(values))[~np.isnan(values)].all()


@pytest.mark.parametrize("element", ["f32", "bf16", "i1", "complex<f32>"])
def test_a_long_resource_is_read_whatever_else_its_op_holds(element):
    data = random_bits(ELEMENTS[element], 2048)
    blob = '\n{-# dialect_resources: { builtin: { w: "0x08000000' + data.tobytes().hex() + '" } } #-}'
    module, op = constant("dense_resource<w>", f"tensor<2048x{element}>", blob)
    op.operation.location = op.operation.location.name("n" * data.nbytes, context=module.context)
    assert op.array.tobytes() == data.tobytes()


def test_a_long_elided_resource_makes_rules_decline():
    _, op = constant("dense_resource<__elided__>", "tensor<4096xf32>")
    with pytest.raises(Unsupported):
        _ = op.array


def test_a_large_transposition_is_copied_right():
    array = np.arange(3 * 300 * 500).reshape(3, 300, 500).transpose(0, 2, 1)
    copy = row_major(array)
    assert copy.flags.c_contiguous
    np.testing.assert_array_equal(copy, array)
