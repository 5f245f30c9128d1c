"""Constant data: from MLIR's attributes to numpy arrays and back."""

import re
from types import SimpleNamespace
from typing import Any

import numpy as np

from mlir_passes.datatypes.elements import Element
from mlir_passes.datatypes.types import Type, tensor_type

_RESOURCE_ALIGNMENT_BYTES = 4
# Nothing else in the bytecode of a bare constant op is this long.
_LONG_BLOB_BYTES = 1024
# This many rows of a matrix stay in the cache while they are turned into columns.
_STRIP = 64
_WHOLE, _FIRST = slice(None), slice(0, 1)


def compact(array: np.ndarray) -> np.ndarray:
    """The array with each axis that only repeats cut to size 1. It broadcasts back to the original."""
    if 0 not in array.strides:
        return array
    return array[tuple([_WHOLE if stride else _FIRST for stride in array.strides])]


def row_major(array: np.ndarray) -> np.ndarray:
    """The array, or a copy of it, with no gaps. In strips, a large transposition is several times faster."""
    if array.flags.c_contiguous or array.size < _STRIP**3 or array.strides[-1] <= _STRIP:
        return np.ascontiguousarray(array)
    result = np.empty(array.shape, array.dtype)
    for start in range(0, array.shape[-1], _STRIP):
        result[..., start : start + _STRIP] = array[..., start : start + _STRIP]
    return result


def read_dense(operation: Any, attribute: Any, type_: Type) -> np.ndarray | None:
    """The read-only value of a constant op, or None if its data is elided. A splat takes no memory."""
    element = type_.element
    if type_.size == 0:
        return np.empty(type_.shape, element.dtype)
    if element.is_complex and attribute.startswith("dense<"):
        flat: np.ndarray | None = _parse_dense(attribute, element)
    elif not hasattr(attribute, "is_splat"):
        flat = _read_resource(operation, type_)
    elif element.dtype.isbuiltin == 1:
        return np.asarray(memoryview(attribute)).view(element.dtype)
    else:
        flat = _parse_dense(str(attribute), element)
    if flat is None or flat.size not in (1, type_.size):
        return None
    return np.broadcast_to(flat.reshape(type_.shape if flat.size > 1 else ()), type_.shape)


def write_dense(ir: Any, array: np.ndarray, raw_element: Any, type_: Type) -> Any:
    """The attribute for `array`, which has the type's shape or is the one element of a splat."""
    data = row_major(array).reshape(-1)
    if not type_.element.is_bool:
        data = data.view(np.uint8)
        if type_.element.bits < 8:
            data = data & (1 << type_.element.bits) - 1
    return ir.DenseElementsAttr.get(data, type=raw_element, shape=list(type_.shape), context=raw_element.context)


def write_scalar(ir: Any, value: Any, raw_element: Any, element: Element) -> Any:
    """The attribute for one element that is not complex."""
    if element.is_float and element.bits >= 32:
        return ir.FloatAttr.get(raw_element, float(value), loc=ir.Location.unknown(raw_element.context))
    return write_dense(ir, np.full(1, value, element.dtype), raw_element, tensor_type((), element)).get_splat_value()


def repeated(value: Any, type_: Type) -> np.ndarray:
    """A read-only array of one value, which takes no memory."""
    dtype = type_.element.dtype
    return np.ndarray(type_.shape, dtype, np.array(value, dtype).tobytes(), 0, (0,) * type_.rank)


def complex_literal(operation: Any) -> str:
    """The bindings fail on a complex dense attribute, so it is cut from the text of its op."""
    text = operation.get_asm(use_local_scope=True, print_generic_op_form=True, assume_verified=True)
    return text[text.index("<{value = ") + 10 : text.index("}>")]


def _parse_dense(text: str, element: Element) -> np.ndarray:
    body = text[6 : text.index(">")]
    if body.startswith('"0x'):
        return np.frombuffer(bytes.fromhex(body[3:-1]), element.dtype)
    words = re.findall(r"[^][(), ]+", body)
    if element.is_int:
        return np.array(list(map(int, words))).astype(element.dtype)
    part = element.part.dtype
    values = np.array([0.0 if word.startswith("0x") else float(word) for word in words]).astype(part)
    for i, word in enumerate(words):
        if word.startswith("0x"):
            values.view(f"u{part.itemsize}")[i] = int(word, 16)
    return values.view(element.dtype)


def _read_resource(operation: Any, type_: Type) -> np.ndarray | None:
    """The bindings give no access to a resource, but an op with no parent is written with the ones that it uses."""
    element = type_.element
    if element.bits < 8 and not element.is_bool:
        return None
    alone, size = operation.clone(False).operation, type_.size * element.dtype.itemsize
    data = _blob_in_bytecode(alone, size) if size >= _LONG_BLOB_BYTES else _blob_in_text(alone)
    return None if data is None or len(data) % element.dtype.itemsize else np.frombuffer(data, element.dtype)


def _blob_in_bytecode(alone: Any, size: int) -> bytes | None:
    """The writer hands over each blob in one piece."""
    alone.location = alone.location.unknown(alone.context)
    for name in set(alone.attributes.keys()) - {"value"}:
        del alone.attributes[name]
    pieces: list[bytes] = []
    alone.write_bytecode(SimpleNamespace(write=pieces.append))
    return next((piece for piece in pieces if len(piece) == size), None)


def _blob_in_text(alone: Any) -> bytes | None:
    text = alone.get_asm(assume_verified=True)
    blob = re.search(r'dialect_resources: \{\s*builtin: \{.*?: "0x([0-9A-Fa-f]*)"', text, re.DOTALL)
    return bytes.fromhex(blob[1])[_RESOURCE_ALIGNMENT_BYTES:] if blob else None


def parse_scalar(text: str, element: Element) -> Any:
    """The number in an attribute that prints as `1.5 : f32`, `true` or `#complex.number<:f32 1.0, 2.0> : ...`."""
    if element.is_bool:
        return text == "true"
    literal = text.partition(">")[0].partition(" ")[2] if element.is_complex else text.partition(" : ")[0]
    return np.asarray(_parse_dense(f"dense<{literal}>", element)).item()
