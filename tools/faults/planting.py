"""Small wrong edits of a program, of the kinds that a faulty rewrite makes."""

import re
from collections.abc import Callable, Iterator
from functools import partial
from itertools import combinations
from typing import Any, NamedTuple

import numpy as np

from mlir_passes.bindings.dense import compact, read_dense, write_dense
from mlir_passes.datatypes.types import parse_type
from mlir_passes.formats.reading import read_module
from mlir_passes.formats.writing import to_text
from mlir_passes.verify.emitting import ir, ops_in, replace

# What it does, in words, and a function that does it to the op.
Edit = tuple[str, Callable[[Any], None]]

_AXES = ("permutation", "dimensions", "dimension", "iota_dimension", "broadcast_dimensions", "dot_dimension_numbers")
_BOXES = {"start_indices": ("limit_indices", 1), "edge_padding_low": ("edge_padding_high", -1)}
_COMMUTATIVE = {f"stablehlo.{name}" for name in ("add", "multiply", "maximum", "minimum", "and", "or", "xor")}
_DIRECTIONS = ("EQ", "NE", "LT", "LE", "GT", "GE")


class Fault(NamedTuple):
    kind: str
    description: str
    text: str


def faults(text: str, rng: np.random.Generator) -> Iterator[Fault]:
    """Valid programs with one fault each, in random order. The kinds take turns until each has run out."""
    original = read_module(text)
    queues = [_of_kind(original, kind, rng) for kind in KINDS]
    while queues:
        queue = queues.pop(0)
        if fault := next(queue, None):
            queues.append(queue)
            yield fault


def _of_kind(original: Any, kind: str, rng: np.random.Generator) -> Iterator[Fault]:
    edits = [(i, edit) for i, op in enumerate(ops_in(original)) if len(op.results) for edit in KINDS[kind](op)]
    for chosen in rng.permutation(len(edits)):
        (position, (words, apply)), copy = edits[chosen], original.operation.clone(False)
        op = ops_in(copy)[position]
        line = re.findall(r":(\d+):\d+", str(op.location))[0]
        description = f"line {line}, {op.name}: {words}"
        try:
            with original.context, ir.Location.unknown():
                apply(op)
            copy.operation.verify()
        except ir.MLIRError:
            continue
        yield Fault(kind, description, to_text(copy))


def _constants(op: Any) -> Iterator[Edit]:
    if op.name != "stablehlo.constant":
        return
    type_ = parse_type(str(op.result.type))
    array = read_dense(op, op.attributes["value"], type_)
    if array is None or not array.size:
        return
    values = compact(array).copy()
    old = values.flat[values.size // 2]
    if type_.element.is_inexact:
        new = old * 1.1 if np.isfinite(old) and old != 0 else 0.1
    else:
        new = not old if type_.element.is_bool else old ^ 1 if old == type_.element.highest else old + 1
    values.flat[values.size // 2] = new

    def change(op: Any) -> None:
        data = values if values.size == 1 else np.broadcast_to(values, array.shape)
        op.attributes["value"] = write_dense(ir, data, op.result.type.element_type, type_)

    yield f"{old} becomes {new}", change


def _indices(op: Any) -> Iterator[Edit]:
    for low, (high, sign) in _BOXES.items():
        for axis in range(len(op.attributes[low]) if low in op.attributes else 0):
            for step in (-1, 1):
                yield f"axis {axis} shifts by {step}", partial(_shift, {low: step, high: sign * step}, axis)
    if op.name == "stablehlo.convolution" and "padding" in op.attributes:
        for axis in range(len(padding := np.array(op.attributes["padding"]))):
            shifted = padding + np.outer(np.arange(len(padding)) == axis, [1, -1])
            attribute = f"dense<{shifted.tolist()}> : {op.attributes['padding'].type}"
            yield f"the padding of axis {axis} shifts", partial(_set, "padding", attribute)


def _axes(op: Any) -> Iterator[Edit]:
    for name in (name for name in _AXES if name in op.attributes):
        pieces = re.split(r"\b(\d+)\b", str(op.attributes[name]))
        places = range(1, len(pieces), 2)
        changes = [{i: pieces[j], j: pieces[i]} for i, j in combinations(places, 2) if pieces[i] != pieces[j]]
        changes += [{i: str(axis)} for i in places for axis in range(4) if str(axis) != pieces[i]]
        for change in changes:
            attribute = "".join(change.get(i, piece) for i, piece in enumerate(pieces))
            if not _means_the_same(op, name, attribute):
                yield f"{name} becomes {attribute}", partial(_set, name, attribute)


def _means_the_same(op: Any, name: str, attribute: str) -> bool:
    """Neither the order of reduced axes matters, nor where a broadcast puts an axis of size 1."""
    if name not in ("dimensions", "broadcast_dimensions"):
        return False
    old, new = list(op.attributes[name]), list(map(int, re.findall(r"\b\d+\b", attribute)))
    if name == "dimensions":
        return sorted(old) == sorted(new)
    return all(size == 1 or first == second for size, first, second in zip(op.operands[0].type.shape, old, new))


def _comparisons(op: Any) -> Iterator[Edit]:
    if op.name == "stablehlo.compare":
        old = str(op.attributes["comparison_direction"])
        for direction in _DIRECTIONS:
            if (new := f"#stablehlo<comparison_direction {direction}>") != old:
                yield f"{old[-3:-1]} becomes {direction}", partial(_set, "comparison_direction", new)


def _orders(op: Any) -> Iterator[Edit]:
    if op.name not in _COMMUTATIVE:
        for (i, a), (j, b) in combinations(enumerate(op.operands), 2):
            if a != b and a.type == b.type:
                yield f"operands {i} and {j} change places", partial(_swap, i, j)


def _drops(op: Any) -> Iterator[Edit]:
    for i, operand in enumerate(op.operands):
        if len(op.results) == 1 and operand.type == op.result.type:
            yield f"operand {i} takes its place", partial(_drop, i)


def _set(name: str, attribute: str, op: Any) -> None:
    op.attributes[name] = ir.Attribute.parse(attribute)


def _shift(steps: dict[str, int], axis: int, op: Any) -> None:
    for name, step in steps.items():
        op.attributes[name] = ir.DenseI64ArrayAttr.get(
            [x + step * (i == axis) for i, x in enumerate(op.attributes[name])]
        )


def _swap(i: int, j: int, op: Any) -> None:
    op.operands[i], op.operands[j] = op.operands[j], op.operands[i]


def _drop(i: int, op: Any) -> None:
    replace(op, [op.operands[i]])


KINDS = {
    "constant": _constants,
    "index": _indices,
    "axis": _axes,
    "comparison": _comparisons,
    "operand order": _orders,
    "dropped op": _drops,
}
