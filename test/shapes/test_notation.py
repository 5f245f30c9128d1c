import random
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from jaxlib import xla_client

from mlir_passes.shapes import ArrayShape, Bounded, Layout, OpaqueShape, ShapeError, TokenShape, TupleShape, parse_shape

EXAMPLES = [
    "pred[]",
    "f32[]{:T(256)}",
    "f32[2,<=3,?]{0,2,1}",
    "bf16[8,128]{1,0:T(8,128)(2,1)S(1)}",
    "s4[5,3]{1,0:T(*,2)E(4)}",
    "(c64[0]{0}, (token[], ()), opaque[])",
]


@st.composite
def arrays(draw):
    sizes = st.integers(0, 999)
    dims = draw(st.lists(sizes | sizes.map(Bounded) | st.none(), max_size=4))
    layout = Layout(
        draw(st.permutations(range(len(dims)))),
        tiles=draw(st.lists(st.lists(st.integers(1, 128), min_size=1, max_size=2), max_size=2)),
        element_bits=draw(st.sampled_from([0, 4])),
        memory_space=draw(st.integers(0, 2)),
    )
    return ArrayShape(draw(st.sampled_from(["pred", "s4", "u64", "f8e4m3fn", "bf16", "c128"])), dims, layout)


leaves = arrays() | st.sampled_from([TokenShape(), OpaqueShape()])
shapes = st.recursive(leaves, lambda inner: st.lists(inner, max_size=7).map(TupleShape), max_leaves=10)


@settings(derandomize=True, deadline=None, database=None)
@given(shapes)
def test_text_survives_a_round_trip_through_xla(shape):
    assert parse_shape(str(shape)) == shape
    assert parse_shape(str(xla_client.Shape(str(shape)))) == shape


@pytest.mark.parametrize("text", EXAMPLES)
def test_printing_matches_xla(text):
    assert str(parse_shape(text)) == str(xla_client.Shape(text)) == text


def test_spaces_comments_and_default_layout():
    shape = parse_shape(" ( f32[ 2, <= 3 ] ,\n/*index=1*/ s8[] ) ")
    assert shape == TupleShape([ArrayShape("f32", (2, Bounded(3)), (1, 0)), ArrayShape("s8")])
    assert shape.to_text(layouts=False) == "(f32[2,<=3], s8[])"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "expected an element type or '(' at column 1, found the end"),
        ("f32[2", "expected ']' at column 6, found the end"),
        ("f32[2,]", "expected a number at column 7, found ']'"),
        ("f32[-1]", "expected a number"),
        ("f32[\N{SUPERSCRIPT TWO}]", "expected a number"),
        ("f32[2] f32[2]", "expected the end of the shape at column 8"),
        ("f31[2]", "unknown element type 'f31'"),
        ("token[1]", "expected ']'"),
        ("token[]{}", "expected the end"),
        ("f32[2]{1}", "not a permutation"),
        ("f32[2]{}", "does not fit"),
        ("f32[2]{0:T()}", "a tile needs at least one size"),
        ("f32[2]{0:L(4)}", "expected T(...), E(...) or S(...)"),
        pytest.param("f32[" + "9" * 5000 + "]", "fits in 64 bits", id="long-number"),
        pytest.param("(" * 100_000, "nested at most 64 deep", id="deep-nesting"),
    ],
)
def test_errors_say_what_is_wrong(text, message):
    with pytest.raises(ShapeError, match=re.escape(message)):
        parse_shape(text)


def test_the_deepest_tuple_is_usable():
    text = "(" * 64 + "f32[]" + ")" * 64
    shape = parse_shape(text)
    assert str(shape) == text
    assert shape in {parse_shape(text)}
    assert repr(shape).count("TupleShape") == 64


def test_mutated_text_parses_or_raises_shape_error():
    rng = random.Random(0)
    pieces = [*"()[]{},:?*<=TES019- \n\0\N{ARABIC-INDIC DIGIT ONE}", "", "/*", "*/", "f32", "9" * 19, "(" * 2000]
    accepted = 0
    for _ in range(10_000):
        text = rng.choice(EXAMPLES)
        for _ in range(rng.randint(1, 3)):
            start = rng.randint(0, len(text))
            text = text[:start] + rng.choice(pieces) + text[start + rng.randint(0, 2) :]
        try:
            shape = parse_shape(text)
        except ShapeError:
            continue
        accepted += 1
        assert parse_shape(str(shape)) == shape, text
    assert 100 < accepted < 9000
