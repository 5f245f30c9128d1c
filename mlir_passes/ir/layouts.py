"""The physical layout of each value, in the convention of XLA's import of HLO."""

import re
from typing import Any

from mlir_passes.datatypes.attributes import AXIS_ORDER
from mlir_passes.datatypes.elements import Element
from mlir_passes.ir.attribute_policies import LAYOUT_HINTS
from mlir_passes.ir.graph import Graph
from mlir_passes.ir.values import Argument, Op, Value
from mlir_passes.shapes import ArrayShape, Layout, ShapeError, parse_shape

_PARAMETERS = "mhlo.xla_entry_computation_parameter"
_XLA_ELEMENTS = {"i1": "pred", "index": "s64", "complex<f32>": "c64", "complex<f64>": "c128"}


def xla_element(element: Element) -> str:
    return _XLA_ELEMENTS.get(element.name) or re.sub("^i", "s", element.name).replace("ui", "u").lower()


def is_row_major(layout: Layout | None) -> bool:
    return layout is not None and layout == Layout.row_major(len(layout.minor_to_major))


class Layouts:
    """An op's result is row-major unless its attributes say otherwise. None stands for a layout that is not known."""

    def __init__(self, graph: Graph) -> None:
        self._graph = graph
        self._known: dict[Value, Layout | None] = {}
        attributes = graph.root.attributes
        orders, tiles = (attributes.get(f"{_PARAMETERS}_{part}") or () for part in ("layouts", "tiles"))
        self._parameters = [_order_in(order) for order in orders]
        for index, tile in enumerate(tiles):
            if len(tile) and index < len(self._parameters):
                self._parameters[index] = None
        stated = [self.of(op) for op in graph.live_ops() if _states_layout(op)]
        # If none is stated, the program is plain StableHLO.
        self.all_row_major = all(map(is_row_major, self._parameters + stated))

    def of(self, value: Value) -> Layout | None:
        if value not in self._known:
            layout = self._read(value)
            self._known[value] = layout if layout and len(layout.minor_to_major) == value.rank else None
        return self._known[value]

    def shape_of(self, value: Value) -> ArrayShape | None:
        """The value's shape in memory, if that is known and is only an order of axes."""
        layout = self.of(value)
        if layout is None or layout != Layout(layout.minor_to_major) or not value.type.is_regular:
            return None
        return ArrayShape(xla_element(value.element), value.shape, layout)

    def assign(self, op: Op, layout: Layout) -> None:
        """State the layout of an op that was just built."""
        self._known[op] = layout
        if not is_row_major(layout):
            graph, attributes = self._graph, op.operation.attributes
            attributes["result_layout"] = graph.codecs.encoded[AXIS_ORDER][layout.minor_to_major]
            text = str(ArrayShape(xla_element(op.element), op.shape, layout))
            attributes["xla_shape"] = graph.host.ir.StringAttr.get(text, graph.root.context)

    def _read(self, value: Any) -> Layout | None:
        if isinstance(value, Argument):
            return self._read_argument(value)
        if not isinstance(value, Op):
            return None if _states_layout(value.owner) else Layout.row_major(value.rank)
        attributes = value.operation.attributes
        if "xla_shape" in attributes:
            try:
                return getattr(parse_shape(str(attributes["xla_shape"]).strip('"')), "layout", None)
            except ShapeError:
                return None
        return _order_in(attributes["result_layout"]) if "result_layout" in attributes else Layout.row_major(value.rank)

    def _read_argument(self, argument: Argument) -> Layout | None:
        """Only the entry function's parameters have their layouts stated."""
        owner = argument.block.owner
        if owner is not None and owner.name == "func.func" and owner.operation.attributes["sym_name"].value == "main":
            if not self._parameters:
                return Layout.row_major(argument.rank)
            return self._parameters[argument.index] if len(self._parameters) == len(argument.block.arguments) else None
        return Layout.row_major(argument.rank) if self.all_row_major or argument.rank == 0 else None


def _states_layout(op: Op) -> bool:
    attributes = op.operation.attributes
    return any(name in attributes for name in LAYOUT_HINTS)


def _order_in(attribute: Any) -> Layout | None:
    text = str(attribute)
    try:
        return Layout(AXIS_ORDER.decode(text)) if text.startswith("dense<") else None
    except ShapeError:
        return None
