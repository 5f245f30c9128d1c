"""A chooser outweighs the cost model, both ways."""

from mlir_passes import simplify_text
from mlir_passes.authoring import Builder, rule
from mlir_passes.authoring.ops import Add
from mlir_passes.rewrite.base import Cheapest
from mlir_passes.rewrite.chooser import Chooser
from mlir_passes.rewrite.phases import OPTIMIZE


def chain(n):
    matrix, vector = f"tensor<{n}x{n}xf32>", f"tensor<{n}xf32>"
    return f"""func.func @main(%a: {matrix}, %b: {matrix}, %v: {vector}) -> {vector} {{
      %0 = stablehlo.dot_general %a, %b, contracting_dims = [1] x [0] : ({matrix}, {matrix}) -> {matrix}
      %1 = stablehlo.dot_general %0, %v, contracting_dims = [1] x [0] : ({matrix}, {vector}) -> {vector}
      return %1 : {vector}
    }}"""


def multiplies_matrices(n, chooser):
    return f"-> tensor<{n}x{n}xf32>" in simplify_text(chain(n), numerics="fast", chooser=chooser)


def test_a_rewrite_can_be_refused():
    class Refusing(Chooser):
        def allows(self, rule, op, built, price):
            return price is None

    assert not multiplies_matrices(256, Chooser())
    assert multiplies_matrices(256, Refusing())


def test_a_form_that_the_model_turns_down_can_be_taken():
    class Eager(Chooser):
        def form(self, rule, op, prices, preferred):
            return min(prices)

    @rule("sum-to-product", phase=OPTIMIZE)
    def sum_to_product(op: Add, b: Builder):
        """x + x -> x * 2"""
        return Cheapest(lambda: b.multiply(op.lhs, b.splat(2, op.type)))

    text = """func.func @main(%x: tensor<8xf32>) -> tensor<8xf32> {
      %0 = stablehlo.add %x, %x : tensor<8xf32>
      return %0 : tensor<8xf32>
    }"""
    options = {"rules": [sum_to_product], "only": ["sum-to-product"]}
    assert "multiply" not in simplify_text(text, chooser=Chooser(), **options)
    assert "multiply" in simplify_text(text, chooser=Eager(), **options)
