"""Attributes as Python values.

They go through their text form, which is the only one that every host offers for StableHLO's own attributes.
MLIR keeps one copy of each, so each is converted once.
"""

import re
from collections.abc import Callable
from typing import Any, NamedTuple

Ints = tuple[int, ...]


class Codec:
    def __init__(self, decode: Callable[[str], Any], encode: Callable[[Any], str]) -> None:
        self.decode, self.encode = decode, encode


def _ints(text: str) -> Ints:
    return tuple(map(int, re.findall(r"-?\d+", text)))


def _joined(items: Any) -> str:
    return ", ".join(map(str, items))


def _array(element: str, items: Any) -> str:
    return f"array<{element}: {_joined(items)}>" if items else f"array<{element}>"


def _decode_pairs(text: str) -> tuple[tuple[int, int], ...]:
    body, _, type_text = text.partition(" : ")
    flat, count = _ints(body), _ints(type_text)[0]
    if len(flat) == 1:
        flat *= 2 * count
    if len(flat) != 2 * count:
        raise ValueError(text)
    return tuple(zip(flat[::2], flat[1::2]))


def _encode_pairs(pairs: Any) -> str:
    body = f"[{_joined(f'[{low}, {high}]' for low, high in pairs)}]" if pairs else ""
    return f"dense<{body}> : tensor<{len(pairs)}x2xi64>"


def _decode_precision(text: str) -> tuple[str, ...] | None:
    levels = tuple(re.findall(r"precision (\w+)", text))
    return levels if set(levels) - {"DEFAULT"} else None


def enum_codec(name: str, dialect: str = "stablehlo") -> Codec:
    return Codec(lambda text: text[:-1].rpartition(" ")[2], lambda case: f"#{dialect}<{name} {case}>")


def record_codec(name: str, record: Any) -> Codec:
    """For an attribute that prints as `#stablehlo.name<field = [1, 2], field = 3>`, and a named tuple like it."""

    def decode(text: str) -> Any:
        fields = re.findall(r"(\w+) = (\[.*?\]|-?\d+)", text)
        return record(**{key: _ints(value) if value[0] == "[" else int(value) for key, value in fields})

    def encode(value: Any) -> str:
        fields = (
            f"{key} = [{_joined(item)}]" if isinstance(item, tuple) else f"{key} = {item}"
            for key, item in value._asdict().items()
            if item != ()
        )
        return f"#stablehlo.{name}<{_joined(fields)}>"

    return Codec(decode, encode)


class DotAxes(NamedTuple):
    lhs_batching_dimensions: Ints = ()
    rhs_batching_dimensions: Ints = ()
    lhs_contracting_dimensions: Ints = ()
    rhs_contracting_dimensions: Ints = ()


class GatherAxes(NamedTuple):
    offset_dims: Ints = ()
    collapsed_slice_dims: Ints = ()
    operand_batching_dims: Ints = ()
    start_indices_batching_dims: Ints = ()
    start_index_map: Ints = ()
    index_vector_dim: int = 0


class ScatterAxes(NamedTuple):
    update_window_dims: Ints = ()
    inserted_window_dims: Ints = ()
    input_batching_dims: Ints = ()
    scatter_indices_batching_dims: Ints = ()
    scatter_dims_to_operand_dims: Ints = ()
    index_vector_dim: int = 0


class ConvAxes(NamedTuple):
    input_batch: int
    input_feature: int
    input_spatial: Ints
    kernel_input_feature: int
    kernel_output_feature: int
    kernel_spatial: Ints
    output_batch: int
    output_feature: int
    output_spatial: Ints

    @property
    def has_batch_before_features(self) -> bool:
        """In the result. The reference interpreter mixes up the two axes if they are the other way round."""
        return self.output_batch < self.output_feature


_CONV_LETTERS = ("bf", "io", "bf")


def _decode_conv(text: str) -> ConvAxes:
    fields: list[Any] = []
    for group, letters in zip(re.findall(r"\[(.*?)\]", text), _CONV_LETTERS, strict=True):
        labels = group.split(", ")
        fields += [*map(labels.index, letters), tuple(labels.index(str(i)) for i in range(len(labels) - 2))]
    return ConvAxes(*fields)


def _encode_conv(axes: Any) -> str:
    groups = []
    for start, letters in zip((0, 3, 6), _CONV_LETTERS):
        first, second, spatial = axes[start : start + 3]
        labels = {first: letters[0], second: letters[1], **{axis: str(i) for i, axis in enumerate(spatial)}}
        groups.append(_joined(labels[axis] for axis in sorted(labels)))
    return "#stablehlo.conv<[{}]x[{}]->[{}]>".format(*groups)


INT = Codec(lambda text: _ints(text)[0], lambda value: f"{value} : i64")
INT32 = Codec(INT.decode, lambda value: f"{value} : i32")
F32 = Codec(lambda text: float(text.partition(" ")[0]), lambda value: f"{value:.9e} : f32")
INTS = Codec(lambda text: _ints(text.partition(":")[2]), lambda values: _array("i64", values))
FLAG = Codec(lambda text: text == "true", lambda value: "true" if value else "false")
FLAGS = Codec(
    lambda text: tuple(word == "true" for word in re.findall("true|false", text)),
    lambda values: _array("i1", [FLAG.encode(value) for value in values]),
)
# A layout, from the minor axis to the major one.
AXIS_ORDER = Codec(
    lambda text: _ints(text.partition(" : ")[0]),
    lambda axes: f"dense<{f'[{_joined(axes)}]' if axes else ''}> : tensor<{len(axes)}xindex>",
)
PAIRS = Codec(_decode_pairs, _encode_pairs)
# The attribute as MLIR prints it, for those that rules only copy or compare.
VERBATIM = Codec(str, str)
# None stands for default precision on every operand.
PRECISION = Codec(_decode_precision, lambda levels: f"[{_joined(f'#stablehlo<precision {p}>' for p in levels)}]")
DOT_AXES = record_codec("dot", DotAxes)
GATHER_AXES = record_codec("gather", GatherAxes)
SCATTER_AXES = record_codec("scatter", ScatterAxes)
CONV_AXES = Codec(_decode_conv, _encode_conv)
