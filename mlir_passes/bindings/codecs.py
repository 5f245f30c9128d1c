"""Conversions between one context's types and attributes and their Python forms, each made once."""

from collections.abc import Callable
from typing import Any

from mlir_passes.datatypes.attributes import Codec
from mlir_passes.datatypes.types import parse_type


class Memo(dict):
    """A dict that computes what it lacks. A hit costs no Python call."""

    def __init__(self, compute: Callable[[Any], Any]) -> None:
        self.compute = compute

    def __missing__(self, key: Any) -> Any:
        value = self[key] = self.compute(key)
        return value


class Codecs:
    def __init__(self, ir: Any, context: Any) -> None:
        def decoder(codec: Codec) -> Memo:
            return Memo(lambda raw: codec.decode(str(raw)))

        def encoder(codec: Codec) -> Memo:
            return Memo(lambda value: ir.Attribute.parse(codec.encode(value), context))

        self.types = Memo(lambda raw: parse_type(str(raw)))
        self.raw_types = Memo(lambda type_: ir.Type.parse(type_.text, context))
        self.raw_elements = Memo(lambda element: ir.Type.parse(element.name, context))
        # Each is indexed by the codec, then by what is to be converted.
        self.decoded = Memo(decoder)
        self.encoded = Memo(encoder)
