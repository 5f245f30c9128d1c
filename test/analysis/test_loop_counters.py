import pytest

from mlir_passes.analysis.loops import counter_of
from mlir_passes.formats.reading import read_module
from mlir_passes.ir.graph import Graph
from mlir_passes.ir.ops.control import While

LOOP = """func.func @main() -> T {{
  %start = stablehlo.constant dense<{start}> : T
  %step = stablehlo.constant dense<{step}> : T
  %limit = stablehlo.constant dense<{limit}> : T
  %r = stablehlo.while(%i = %start) : T cond {{
    %more = stablehlo.compare {direction}, %i, %limit : (T, T) -> tensor<i1>
    stablehlo.return %more : tensor<i1>
  }} do {{
    %next = stablehlo.add %i, %step : T
    stablehlo.return %next : T
  }}
  return %r : T
}}""".replace("T", "tensor<i8>")


@pytest.mark.parametrize(
    ("start", "step", "direction", "limit", "trips"),
    [
        (0, 2, "LT", 6, 3),
        (0, 2, "LE", 6, 4),
        (6, -2, "GE", 0, 4),
        (0, 2, "NE", 6, 3),
        (6, -2, "NE", 0, 3),
        (6, 2, "NE", 6, 0),
        # These end only by wrapping around, if at all.
        (0, 2, "NE", 5, None),
        (6, 2, "NE", 0, None),
        (0, 0, "NE", 5, None),
        (0, 2, "LE", 127, None),
        (0, 1, "EQ", 0, None),
    ],
)
def test_trips_are_counted(start, step, direction, limit, trips):
    module = read_module(LOOP.format(start=start, step=step, direction=direction, limit=limit))
    (loop,) = (op for op in Graph(module.operation).live_ops() if isinstance(op, While))
    counter = counter_of(loop)
    assert (counter and counter.trips) == trips
