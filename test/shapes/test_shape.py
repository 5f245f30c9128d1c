import subprocess
import sys

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mlir_passes.shapes import (
    ArrayShape,
    Bounded,
    Layout,
    ShapeError,
    TokenShape,
    TupleShape,
    compatible,
    equal,
    fits_within,
    parse_shape,
    same_structure,
)

NESTED = parse_shape("(f32[2,3], (s8[<=4], token[], ()), opaque[])")


def element_strides(array):
    return tuple(stride // array.itemsize for stride in array.strides)


@settings(derandomize=True, deadline=None, database=None)
@given(st.lists(st.integers(1, 5), max_size=5), st.data())
def test_strides_and_sizes_follow_numpy(physical_sizes, data):
    perms = st.permutations(range(len(physical_sizes)))
    first, second = data.draw(perms), data.draw(perms)
    memory = np.zeros(physical_sizes, np.int16)
    array = memory.transpose(first)
    shape = ArrayShape("s16", array.shape, layout=np.argsort(first)[::-1])

    assert shape.strides() == element_strides(array)
    assert (shape.element_count, shape.byte_size()) == (array.size, array.nbytes)
    assert shape.physical() == ArrayShape("s16", memory.shape)
    assert shape.drop_unit_dims().strides() == element_strides(array.squeeze())
    assert shape.permute_dims(second).dims == array.transpose(second).shape
    assert shape.permute_dims(second).strides() == element_strides(array.transpose(second))


def test_changing_axes_keeps_bounds_and_layout():
    shape = parse_shape("f32[2,<=3,?,5]{2,0,3,1:S(1)}")
    assert str(shape.drop_dims([0, -1])) == "f32[<=3,?]{1,0:S(1)}"
    assert str(shape.filter_dims(lambda axis: axis != 2)) == "f32[2,<=3,5]{0,2,1:S(1)}"
    assert str(shape.physical()) == "f32[<=3,5,2,?]{3,2,1,0:S(1)}"
    assert str(shape.append_major_dim(7)) == "f32[2,<=3,?,5,7]{2,0,3,1,4:S(1)}"
    assert str(shape.padded()) == "f32[2,3,?,5]{2,0,3,1:S(1)}"


def test_changing_type_and_device():
    shape = parse_shape("s4[8]{0:T(4)E(4)S(1)}")
    assert str(shape.on_host()) == "s4[8]{0:E(4)}"
    assert str(shape.with_element_type("f32")) == "f32[8]{0:T(4)S(1)}"
    assert shape.with_element_type("s4") == shape


@pytest.mark.parametrize(
    ("text", "elements", "size", "static"),
    [
        ("c128[]", 1, 16, True),
        ("pred[2,3]", 6, 6, True),
        ("s4[3]", 3, 3, True),
        ("s4[3]{0:E(4)}", 3, 2, True),
        ("f32[2,<=3]", 6, 24, False),
        ("f32[2,?]", None, None, False),
        ("f32[0,?]", 0, 0, False),
        ("s8[9223372036854775807]", 2**63 - 1, 2**63 - 1, True),
        ("token[]", 0, 0, True),
        ("opaque[]", 0, 8, True),
        ("(f32[2], (s8[<=3], token[]))", 5, 16, False),
    ],
)
def test_counts(text, elements, size, static):
    shape = parse_shape(text)
    assert (shape.element_count, shape.byte_size(), shape.is_static) == (elements, size, static)


@pytest.mark.parametrize(
    ("build", "message"),
    [
        (lambda: ArrayShape("float", (2,)), "unknown element type"),
        (lambda: ArrayShape("f32", (-1,)), "a size must be between 0 and"),
        (lambda: ArrayShape("f32", (2.0,)), "must be an integer"),
        (lambda: ArrayShape("f32", (True,)), "must be an integer"),
        (lambda: ArrayShape("f32", (2**61,)), "overflows"),
        (lambda: ArrayShape("s8", np.array([2**32, 2**32])), "overflows"),
        (lambda: ArrayShape("s8", (0, None, Bounded(2**32), 2**32)), "overflows"),
        (lambda: ArrayShape("f32", (2, 3), (0,)), "does not fit an array of rank 2"),
        (lambda: ArrayShape("f32", (2, 3), (1, 1)), "not a permutation"),
        (lambda: ArrayShape("f32", (2, 3)).permute_dims((0,)), "not a permutation"),
        (lambda: ArrayShape("f32", (2, 3)).drop_dims((2,)), "between -2 and 1"),
        (lambda: ArrayShape("f32", (2, 3)).drop_dims((1, -1)), "repeated"),
        (lambda: ArrayShape("f32", (None,)).strides(), "no strides"),
        (lambda: parse_shape("f32[8]{0:T(4)}").strides(), "no strides"),
        (lambda: Bounded(-1), "a bound"),
        (lambda: Layout((0,), tiles=((0,),)), "a tile size"),
        (lambda: TupleShape(["f32[]"]), "holds shapes"),
        (lambda: NESTED.byte_size(pointer_size=0), "pointer size"),
        (lambda: NESTED.subshape((3,)), "no subshape"),
        (lambda: NESTED.subshape((-1,)), "no subshape"),
        (lambda: NESTED.with_subshape((0, 0), NESTED), "no subshape"),
        (lambda: TupleShape([parse_shape("(" * 64 + ")" * 64)]), "nested more than 64"),
        (lambda: equal(NESTED, NESTED, ignore=["colour"]), "cannot ignore 'colour'"),
    ],
)
def test_bad_input_is_refused(build, message):
    with pytest.raises(ShapeError, match=message):
        build()


def test_walking_subshapes():
    assert [index for index, _ in NESTED.walk()] == [(), (0,), (1,), (1, 0), (1, 1), (1, 2), (2,)]
    assert [index for index, _ in NESTED.leaves()] == [(0,), (1, 0), (1, 1), (2,)]
    assert all(NESTED.subshape(index) is shape for index, shape in NESTED.walk())


def test_replacing_subshapes():
    assert NESTED.with_subshape((1, 0), TokenShape()) == parse_shape("(f32[2,3], (token[], token[], ()), opaque[])")
    assert NESTED.map_arrays(ArrayShape.padded) == parse_shape("(f32[2,3], (s8[4], token[], ()), opaque[])")


def test_spellings_of_one_shape_hash_alike():
    assert len({parse_shape("f32[2,3]{1,0:E(32)}"), ArrayShape("f32", [2, 3]), ArrayShape("f32", (2, 3), [1, 0])}) == 1


@pytest.mark.parametrize(
    ("other", "sufficient"),
    [
        ("f32[2,3]{0,1}", {"layout"}),
        ("f32[2,3]{1,0:S(1)}", {"layout"}),
        ("bf16[2,3]", {"float_precision", "element_type"}),
        ("s32[2,3]", {"element_type"}),
        ("f32[2,<=3]", {"dynamism", "sizes"}),
        ("f32[?,3]", {"dynamism", "sizes"}),
        ("f32[2,<=4]", {"sizes"}),
        ("f32[2,3,1]", set()),
        ("token[]", set()),
        ("(f32[2,3])", set()),
    ],
)
def test_each_aspect_ignores_only_its_own_difference(other, sufficient):
    a, b = parse_shape("(f32[2,3], token[])"), parse_shape(f"({other}, token[])")
    aspects = ("layout", "float_precision", "element_type", "dynamism", "sizes")
    assert equal(a, a)
    assert not equal(a, b)
    assert {aspect for aspect in aspects if equal(a, b, ignore=[aspect])} == sufficient
    assert compatible(a, b) == compatible(b, a) == bool(sufficient & {"layout", "dynamism"})
    assert compatible(a, b, ignore=aspects) == bool(sufficient)


def test_same_structure():
    assert same_structure(parse_shape("(f32[2], (token[]))"), parse_shape("(s8[], (u8[1]))"))
    assert not same_structure(parse_shape("(f32[], f32[])"), parse_shape("(f32[])"))
    assert not same_structure(parse_shape("(())"), parse_shape("(f32[])"))


def test_fits_within():
    bounds = parse_shape("(f32[<=4,?])")
    assert fits_within(parse_shape("(f32[4,9])"), bounds)
    assert fits_within(parse_shape("(f32[<=3,?])"), bounds)
    for text in ("(f32[5,1])", "(f32[?,1])", "(f32[4])", "f32[4,1]"):
        assert not fits_within(parse_shape(text), bounds)


def test_the_library_imports_neither_mlir_nor_numpy():
    code = "import sys, mlir_passes.shapes; print(sorted({'jaxlib', 'iree', 'numpy'} & set(sys.modules)))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "[]"
