"""The cases of some procedural rules that plain PDL can state: chains of ops that move no data in the end."""

from collections.abc import Iterator
from itertools import permutations

from mlir_passes.rewrite.pdl.text import PatternWriter

_RANKS = range(5)
# The name of a unary op, and the attributes that it must have.
_Step = tuple[str, dict[str, str]]
_CONVERT: _Step = ("stablehlo.convert", {})
_RESHAPE: _Step = ("stablehlo.reshape", {})


def _array(numbers: tuple[int, ...]) -> str:
    return f"array<i64: {', '.join(map(str, numbers))}>" if numbers else "array<i64>"


def _transpose(*order: int) -> _Step:
    return "stablehlo.transpose", {"permutation": _array(order)}


def _broadcast(*axes: int) -> _Step:
    return "stablehlo.broadcast_in_dim", {"broadcast_dimensions": _array(axes)}


_ORDERS = [order for rank in _RANKS for order in permutations(range(rank)) if list(order) != sorted(order)]
# By rule: each chain, innermost op first, and the op that replaces it. Without one, it must give its operand's type.
_CASES: dict[str, list[tuple[list[_Step], _Step | None]]] = {
    "convert-identity": [([_CONVERT], None)],
    "reshape-identity": [([_RESHAPE], None)],
    "reshape-of-reshape": [([_RESHAPE, _RESHAPE], _RESHAPE)],
    "transpose-identity": [([_transpose(*range(rank))], None) for rank in _RANKS],
    "transpose-of-transpose": [
        ([_transpose(*order), _transpose(*map(order.index, range(len(order))))], None) for order in _ORDERS
    ],
    "broadcast-to-reshape": [([_broadcast(*range(rank))], None) for rank in _RANKS],
    "broadcast-of-broadcast": [([_broadcast(), ("stablehlo.broadcast_in_dim", {})], _broadcast())],
}


def written(rule_name: str) -> Iterator[PatternWriter]:
    for chain, replacement in _CASES.get(rule_name, ()):
        writer = PatternWriter()
        source_type = writer.new_type()
        source = value = writer.operand("x", source_type)
        for place, (name, attributes) in enumerate(chain, 1):
            type_ = source_type if place == len(chain) and not replacement else writer.new_type()
            root, value = writer.operation(name, [value], attributes, type_)
        writer.begin_rewrite(root)
        writer.replace(
            root, writer.operation(replacement[0], [source], replacement[1], type_)[1] if replacement else source
        )
        yield writer
