"""Element types, and how numpy holds their values."""

import math
from enum import Flag, auto
from functools import cached_property
from importlib import import_module
from typing import Any

import numpy as np

Scalar = bool | int | float | complex


class Kind(Flag):
    BOOL = auto()
    SIGNED = auto()
    UNSIGNED = auto()
    FLOAT = auto()
    COMPLEX = auto()
    OTHER = auto()


BOOL, SIGNED, UNSIGNED, FLOAT, COMPLEX = Kind.BOOL, Kind.SIGNED, Kind.UNSIGNED, Kind.FLOAT, Kind.COMPLEX
INT = SIGNED | UNSIGNED
NUMBER = INT | FLOAT | COMPLEX
ANY = BOOL | NUMBER | Kind.OTHER


class Element:
    """One element type. There is one object for each, so compare with `is`."""

    def __init__(self, name: str, kind: Kind, bits: int, dtype_name: str) -> None:
        self.name, self.kind, self.bits = name, kind, bits
        self._dtype_name = dtype_name
        self.is_bool, self.is_signed, self.is_unsigned = kind is BOOL, kind is SIGNED, kind is UNSIGNED
        self.is_float, self.is_complex = kind is FLOAT, kind is COMPLEX
        self.is_int = self.is_signed or self.is_unsigned
        self.is_inexact = self.is_float or self.is_complex

    def __repr__(self) -> str:
        return self.name

    @cached_property
    def dtype(self) -> np.dtype:
        return np.dtype(getattr(self._library, self._dtype_name))

    @cached_property
    def finfo(self) -> Any:
        return self._library.finfo(self.dtype)

    @property
    def _library(self) -> Any:
        # Importing ml_dtypes can take several times as long as all else in a small run, so it waits until needed.
        return np if hasattr(np, self._dtype_name) else import_module("ml_dtypes")

    @property
    def part(self) -> "Element":
        """The type of the real and imaginary parts; the type itself if it is not complex."""
        return ELEMENTS[self.name[8:-1]] if self.is_complex else self

    @property
    def has_infinity(self) -> bool:
        return self.is_float and "FN" not in self.name

    @property
    def lowest(self) -> Any:
        """The least value, which is -inf where the type has it."""
        if self.is_float:
            return -self.highest
        return -(1 << self.bits - 1) if self.is_signed else 0

    @property
    def highest(self) -> Any:
        if self.is_float:
            return math.inf if self.has_infinity else float(self.finfo.max)
        return (1 << self.bits - self.is_signed) - 1

    @property
    def all_ones(self) -> int:
        return -1 if self.is_signed else self.highest

    def is_normal(self, number: float) -> bool:
        """Whether this float type holds the number with its full precision: not zero, subnormal, huge or NaN."""
        return float(self.finfo.smallest_normal) <= abs(number) <= float(self.finfo.max)

    def holds_all_of(self, other: "Element") -> bool:
        """Whether every value of `other` converts to this type and back unchanged."""
        if other is self or other.is_bool:
            return True
        if other.is_complex or self.is_complex:
            return self.is_complex and self.part.holds_all_of(other.part)
        if not self.is_float:
            return other.is_int and self.lowest <= other.lowest and other.highest <= self.highest
        wide = self.finfo
        if other.is_int:
            return other.bits - other.is_signed <= wide.nmant + 1 and 1 << other.bits <= float(wide.max)
        narrow = other.finfo
        return (
            self.has_infinity
            and wide.nmant >= narrow.nmant
            and float(wide.max) >= float(narrow.max)
            and float(wide.smallest_subnormal) <= float(narrow.smallest_subnormal)
        )


_SMALL_FLOATS = ("8E5M2", "8E4M3", "8E3M4", "8E4M3FN", "8E5M2FNUZ", "8E4M3FNUZ", "8E4M3B11FNUZ")
_SCALE_FLOATS = ("8E8M0FNU", "6E2M3FN", "6E3M2FN", "4E2M1FN")


def _small_float(suffix: str) -> Element:
    return Element(f"f{suffix}", FLOAT, int(suffix[0]), f"float{suffix[0]}_{suffix[1:].lower()}")


def _integers(bits: int) -> tuple[Element, Element]:
    return (
        Element(f"i{bits}", SIGNED, bits, f"int{bits}"),
        Element(f"ui{bits}", UNSIGNED, bits, f"uint{bits}"),
    )


ELEMENTS: dict[str, Element] = {
    element.name: element
    for element in (
        Element("i1", BOOL, 1, "bool_"),
        Element("index", SIGNED, 64, "int64"),
        *(element for bits in (2, 4, 8, 16, 32, 64) for element in _integers(bits)),
        *(Element(f"f{bits}", FLOAT, bits, f"float{bits}") for bits in (16, 32, 64)),
        Element("bf16", FLOAT, 16, "bfloat16"),
        *map(_small_float, _SMALL_FLOATS + _SCALE_FLOATS),
        Element("complex<f32>", COMPLEX, 64, "complex64"),
        Element("complex<f64>", COMPLEX, 128, "complex128"),
    )
}
I1, I32, I64, INDEX, F32, F64 = (ELEMENTS[name] for name in ("i1", "i32", "i64", "index", "f32", "f64"))

# Stands for tokens, tuples, quantized values and whatever else is not a number.
NOT_A_NUMBER = Element("other", Kind.OTHER, 0, "void")

# These lack NaN, zero or a sign, so the usual identities cannot be trusted on them.
UNTRUSTED = frozenset(ELEMENTS[f"f{suffix}"] for suffix in _SCALE_FLOATS)
