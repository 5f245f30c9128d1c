"""Types of values, decoded once and shared between contexts."""

import math
import re
from collections.abc import Iterable
from typing import Any

from mlir_passes.datatypes.elements import ELEMENTS, NOT_A_NUMBER, UNTRUSTED, Element

# A size is an int, or None where it is dynamic. Only rules that opt in to dynamic shapes meet None.
Shape = tuple[Any, ...]

_TENSOR = re.compile(r"tensor<((?:[\d?]+x)*)(\w+|complex<\w+>)>")


class Type:
    """There is one object for each type, so compare with `is`.

    A plain type is a ranked tensor of numbers with no encoding, or a bare number such as `index`.
    Any other type has an empty shape, and rules leave its values alone.
    """

    def __init__(self, text: str, shape: Shape, element: Element, is_tensor: bool) -> None:
        self.text, self.shape, self.element, self.is_tensor = text, shape, element, is_tensor
        self.is_plain = element is not NOT_A_NUMBER and element not in UNTRUSTED
        self.rank = len(shape)
        self.is_static = None not in shape
        self.is_regular = self.is_plain and self.is_static
        self.size: Any = math.prod(shape) if self.is_static else 0 if 0 in shape else None

    def __repr__(self) -> str:
        return self.text


_by_text: dict[str, Type] = {}
_tensors: dict[tuple[Shape, Element], Type] = {}


def parse_type(text: str) -> Type:
    known = _by_text.get(text)
    if known is not None:
        return known
    match = _TENSOR.fullmatch(text)
    if match and match[2] in ELEMENTS:
        shape = tuple(None if size == "?" else int(size) for size in match[1].split("x")[:-1])
        return _by_text.setdefault(text, Type(text, shape, ELEMENTS[match[2]], is_tensor=True))
    return _by_text.setdefault(text, Type(text, (), ELEMENTS.get(text, NOT_A_NUMBER), is_tensor=False))


def tensor_type(shape: Iterable[int | None], element: Element) -> Type:
    key = (tuple(shape), element)
    known = _tensors.get(key)
    if known is None:
        sizes = "".join("?x" if size is None else f"{size}x" for size in key[0])
        known = _tensors[key] = parse_type(f"tensor<{sizes}{element.name}>")
        if not known.is_tensor:
            raise ValueError(f"there is no {known}")
    return known


# The type of an op that has no result.
NO_TYPE = parse_type("none")
