from mlir_passes import simplify_text
from mlir_passes.formats.reading import read_module
from mlir_passes.ir.graph import Graph
from mlir_passes.rewrite.vicinity import ops_near

T = "tensor<64x64xf32>"


def chain(length, end="%r = stablehlo.cosine %v{last} : T"):
    lines = [f"%v{i + 1} = stablehlo.sine %v{i} : T" for i in range(length)]
    body = "\n".join([*lines, end.format(last=length)])
    return f"func.func @main(%v0: T) -> T {{\n{body}\nreturn %r : T\n}}".replace("T", T)


def near_the_middle(length):
    module = read_module(chain(length))
    graph = Graph(module.operation)
    sines = [op for op in graph.live_ops() if op.name == "stablehlo.sine"]
    found = ops_near([sines[length // 2]], graph)
    return [sines.index(op) - length // 2 for op in found if op in sines]


def test_in_a_large_function_only_neighbours_are_tried_in_order():
    assert near_the_middle(600) == list(range(-4, 5))


def test_a_small_function_is_tried_whole():
    assert near_the_middle(100) == list(range(-50, 50))


def test_a_large_function_settles_after_a_rewrite_by_cost():
    end = """%p = stablehlo.dot_general %v{last}, %v0, contracting_dims = [1] x [0] : (T, T) -> T
      %row = stablehlo.slice %p [0:1, 0:64] : (T) -> tensor<1x64xf32>
      %r = stablehlo.broadcast_in_dim %row, dims = [0, 1] : (tensor<1x64xf32>) -> T"""
    output = simplify_text(chain(600, end), checked=False)
    assert f"stablehlo.sine %arg0 : {T}" not in output
    assert simplify_text(output, checked=False) == output
