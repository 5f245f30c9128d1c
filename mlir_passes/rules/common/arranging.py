"""Putting the axes of a value in order by their labels."""

from collections.abc import Hashable, Mapping, Sequence
from typing import Any

from mlir_passes.ir.values import Value
from mlir_passes.rewrite.builder import Builder


def arranged(b: Builder, x: Value, labels: Sequence[Hashable], wanted: Mapping[Any, int]) -> Value:
    """`x`, whose axes have these labels, with the wanted axes and sizes. It repeats along those that it lacks."""
    places = [list(wanted).index(label) for label in labels]
    x = b.transpose(x, sorted(range(x.rank), key=places.__getitem__))
    return b.broadcast(x, wanted.values(), sorted(places))


def with_axis_moved(b: Builder, x: Value, source: int, target: int) -> Value:
    order = [axis for axis in range(x.rank) if axis != source]
    order.insert(target, source)
    return b.transpose(x, order)
