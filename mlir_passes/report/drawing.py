"""A small program's data flow as an SVG drawing, top to bottom."""

from html import escape
from statistics import fmean
from typing import Any

from mlir_passes.ir.graph import Graph
from mlir_passes.ir.values import Argument, Op, Result, Value

MOST_OPS = 80
_WIDTH, _HEIGHT, _COLUMN, _ROW = 150, 36, 166, 62
_LABEL_LENGTH = 22


def draw(root: Any) -> str | None:
    """The entry function, or None if there is none or it is too large to read."""
    functions = [view.operation for view in root.regions[0].blocks[0].operations if view.operation.name == "func.func"]
    functions.sort(key=lambda function: function.attributes["sym_name"].value != "main")
    blocks: Any = functions[0].regions[0].blocks if functions else ()
    if len(blocks) != 1 or len(blocks[0].operations) + len(blocks[0].arguments) > MOST_OPS:
        return None
    graph = Graph(functions[0])
    try:
        return _svg([*graph.blocks[0].arguments, *graph.blocks[0].operations])
    finally:
        graph.close()


def _sources(node: Value) -> list[Value]:
    """What an op reads, in its regions too."""
    if not isinstance(node, Op):
        return []
    inner = [source for block in node.regions for op in block.operations for source in _sources(op)]
    read = [value.owner if isinstance(value, Result) else value for value in node.operands]
    return read + [source for source in inner if not source.block.is_inside(node)]


def _places(nodes: list[Value], sources: dict[Value, list[Value]]) -> dict[Value, tuple[int, int]]:
    """The column and row of each node. It sits just above its first user, near the nodes that use it."""
    users: dict[Value, list[Value]] = {node: [] for node in nodes}
    height: dict[Value, int] = {}
    for node in reversed(nodes):
        height[node] = 1 + max((height[user] for user in users[node]), default=-1)
        for source in sources[node]:
            users[source].append(node)
    top = max(height.values())
    places: dict[Value, tuple[int, int]] = {}
    for level in range(top + 1):
        row = [node for node in nodes if height[node] == level]
        row.sort(key=lambda node: fmean([places[user][0] for user in users[node]] or [0]))
        places.update((node, (column, top - level)) for column, node in enumerate(row))
    return places


def _svg(nodes: list[Value]) -> str:
    sources = {node: _sources(node) for node in nodes}
    corners = {node: (column * _COLUMN + 30, row * _ROW + 2) for node, (column, row) in _places(nodes, sources).items()}
    edges = [_edge(corners[source], corners[node]) for node in nodes for source in dict.fromkeys(sources[node])]
    boxes = [_box(node, *corners[node]) for node in nodes]
    width, height = (
        max(corner[axis] for corner in corners.values()) + step for axis, step in enumerate((_COLUMN, _ROW))
    )
    return f'<svg width="{width}" height="{height}" role="img">{"".join(edges + boxes)}</svg>'


def _edge(source: tuple[int, int], target: tuple[int, int]) -> str:
    x1, y1, x2, y2 = source[0] + _WIDTH // 2, source[1] + _HEIGHT, target[0] + _WIDTH // 2, target[1]
    # An edge that skips rows bows out, or it would hide behind the boxes between.
    bow = -125 if y2 - y1 > _ROW and x1 == x2 else 0
    return f'<path d="M{x1} {y1}C{x1 + bow} {y1 + 20} {x2 + bow} {y2 - 20} {x2} {y2}"/>'


def _box(node: Any, x: int, y: int) -> str:
    name = f"%arg{node.index}" if isinstance(node, Argument) else node.name.removeprefix("stablehlo.")
    type_text = "" if node.type.text == "none" else node.type.text.removeprefix("tensor<").removesuffix(">")
    lines = "".join(
        f'<text x="{x + _WIDTH // 2}" y="{y + offset}">{escape(text[:_LABEL_LENGTH])}</text>'
        for offset, text in ((15, name), (29, type_text))
    )
    kind = "op" if isinstance(node, Op) and node.operands else "input"
    return f'<rect class="{kind}" x="{x}" y="{y}" width="{_WIDTH}" height="{_HEIGHT}" rx="5"/>{lines}'
