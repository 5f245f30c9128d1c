import ml_dtypes
import numpy as np
import pytest

from mlir_passes.shapes import ShapeError, bit_width, can_upcast, complex_component, element_kind

SMALL_FLOATS = "4_e2m1fn 6_e2m3fn 6_e3m2fn 8_e3m4 8_e4m3 8_e4m3b11fnuz 8_e4m3fn 8_e4m3fnuz 8_e5m2 8_e5m2fnuz 8_e8m0fnu"
SMALL_TYPES = {
    "pred": np.bool_,
    "f16": np.float16,
    "bf16": ml_dtypes.bfloat16,
    **{"f" + name.replace("_", ""): getattr(ml_dtypes, f"float{name}") for name in SMALL_FLOATS.split()},
    **{f"s{bits}": np.dtype(f"int{bits}") for bits in (2, 4, 8, 16)},
    **{f"u{bits}": np.dtype(f"uint{bits}") for bits in (2, 4, 8, 16)},
}


def all_values(name):
    """Every value of a type, as the bits of a float64, so that -0.0 differs from 0.0 and NaN equals itself."""
    dtype = np.dtype(SMALL_TYPES[name])
    with np.errstate(invalid="ignore"):
        values = np.arange(2 ** bit_width(name)).astype(f"u{dtype.itemsize}").view(dtype).astype(np.float64)
    return set(np.where(np.isnan(values), np.nan, values).view(np.uint64).tolist())


def test_can_upcast_is_inclusion_of_values_for_every_small_type():
    values = {name: all_values(name) for name in SMALL_TYPES}
    for source in values:
        for target in values:
            assert can_upcast(source, target) == (values[source] <= values[target]), (source, target)


@pytest.mark.parametrize("pair", ["bf16 f32", "f32 f64", "s32 f64", "u32 s64", "f32 c64", "c64 c128", "f8e8m0fnu f32"])
def test_wide_upcasts_go_one_way(pair):
    source, target = pair.split()
    assert can_upcast(source, target)
    assert not can_upcast(target, source)


@pytest.mark.parametrize("pair", ["s32 f32", "s64 f64", "u64 s64", "s8 u64", "f64 c64", "c64 f64"])
def test_wide_conversions_that_lose_values(pair):
    assert not can_upcast(*pair.split())


def test_kinds_and_components():
    kinds = [element_kind(name) for name in ("pred", "s4", "u64", "bf16", "c64")]
    assert kinds == ["bool", "signed", "unsigned", "float", "complex"]
    assert (complex_component("c128"), bit_width("c128")) == ("f64", 128)
    with pytest.raises(ShapeError, match="not a complex type"):
        complex_component("f32")
    with pytest.raises(ShapeError, match="unknown element type 'f33'"):
        bit_width("f33")
