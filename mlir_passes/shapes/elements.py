"""Element types, by their names in XLA's notation, and which of them can hold the values of which."""

import sys
from typing import NamedTuple

from mlir_passes.shapes.errors import ShapeError

__all__ = ["bit_width", "can_upcast", "complex_component", "element_kind"]


class _Format(NamedTuple):
    """The values of a type; for a complex type, those of each component."""

    kind: str
    bits: int
    precision: int  # Significant binary digits.
    step_exponent: int  # Every value is a multiple of 2 to this power.
    lowest: float
    highest: float
    specials: frozenset[str] = frozenset({"0"})


def _float(bits: int, precision: int, step_exponent: int, highest: float, specials: str = "0 -0 nan inf") -> _Format:
    return _Format("float", bits, precision, step_exponent, -highest, highest, frozenset(specials.split()))


_INTEGER_WIDTHS = (1, 2, 4, 8, 16, 32, 64)
_FORMATS = {
    "pred": _Format("bool", 1, 1, 0, 0, 1),
    **{f"s{n}": _Format("signed", n, n - 1, 0, -(2 ** (n - 1)), 2 ** (n - 1) - 1) for n in _INTEGER_WIDTHS},
    **{f"u{n}": _Format("unsigned", n, n, 0, 0, 2**n - 1) for n in _INTEGER_WIDTHS},
    "f4e2m1fn": _float(4, 2, -1, 6, "0 -0"),
    "f6e2m3fn": _float(6, 4, -3, 7.5, "0 -0"),
    "f6e3m2fn": _float(6, 3, -4, 28, "0 -0"),
    "f8e3m4": _float(8, 5, -6, 15.5),
    "f8e4m3": _float(8, 4, -9, 240),
    "f8e4m3b11fnuz": _float(8, 4, -13, 30, "0 nan"),
    "f8e4m3fn": _float(8, 4, -9, 448, "0 -0 nan"),
    "f8e4m3fnuz": _float(8, 4, -10, 240, "0 nan"),
    "f8e5m2": _float(8, 3, -16, 57344),
    "f8e5m2fnuz": _float(8, 3, -17, 57344, "0 nan"),
    "f8e8m0fnu": _float(8, 1, -127, 2.0**127, "nan")._replace(lowest=0),
    "bf16": _float(16, 8, -133, (2 - 2**-7) * 2**127),
    "f16": _float(16, 11, -24, 65504),
    "f32": _float(32, 24, -149, (2 - 2**-23) * 2**127),
    "f64": _float(64, 53, -1074, sys.float_info.max),
}
_COMPONENTS = {"c64": "f32", "c128": "f64"}
_FORMATS |= {
    name: _FORMATS[part]._replace(kind="complex", bits=2 * _FORMATS[part].bits) for name, part in _COMPONENTS.items()
}


def _format(element_type: str) -> _Format:
    if not isinstance(element_type, str) or element_type not in _FORMATS:
        raise ShapeError(f"unknown element type {element_type!r}")
    return _FORMATS[element_type]


def element_kind(element_type: str) -> str:
    """One of "bool", "signed", "unsigned", "float" and "complex"."""
    return _format(element_type).kind


def bit_width(element_type: str) -> int:
    """The bits in a value, which may be fewer than it takes in memory."""
    return _format(element_type).bits


def complex_component(element_type: str) -> str:
    """The type of the real and imaginary parts of a complex type."""
    if element_kind(element_type) != "complex":
        raise ShapeError(f"{element_type} is not a complex type")
    return _COMPONENTS[element_type]


def can_upcast(source: str, target: str) -> bool:
    """Whether `target` holds every value of `source`, including signed zeros, infinities and NaN.

    >>> can_upcast("u8", "s16"), can_upcast("s16", "f32"), can_upcast("f16", "bf16")
    (True, True, False)
    """
    narrow, wide = _format(source), _format(target)
    return (
        (narrow.kind != "complex" or wide.kind == "complex")
        and narrow.precision <= wide.precision
        and narrow.step_exponent >= wide.step_exponent
        and wide.lowest <= narrow.lowest
        and narrow.highest <= wide.highest
        and narrow.specials <= wide.specials
    )
