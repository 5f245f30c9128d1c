import random
from math import prod

import pytest
from jaxlib import _jax

from mlir_passes import simplify_text
from mlir_passes.analysis.sizes.symbolic import Algebra, bounds, terms_of

OPERATIONS = {
    "add": lambda a, b: a + b,
    "subtract": lambda a, b: a - b,
    "multiply": lambda a, b: a * b,
    "minimum": min,
    "maximum": max,
    "floor_divide": lambda a, b: a // b if b > 0 else None,
    "ceil_divide": lambda a, b: -(-a // b) if b > 0 else None,
    "broadcast": lambda a, b: b if a in (1, b) else a if b == 1 else None,
}
COMPARISONS = {
    "EQ": int.__eq__,
    "NE": int.__ne__,
    "LT": int.__lt__,
    "LE": int.__le__,
    "GT": int.__gt__,
    "GE": int.__ge__,
}


@pytest.mark.parametrize("seed", range(3))
def test_every_expression_has_the_value_and_bounds_that_it_claims(seed):
    rng = random.Random(seed)
    for _ in range(300):
        algebra = Algebra()
        values = {algebra.unknown(name, 0, 9, is_size=False): rng.choice((0, 1, 1, 2, 9)) for name in "abc"}
        known = [*values.items(), *((number, number) for number in (-1, 0, 1, 2, 4))]
        for _ in range(25):
            (a, m), (b, n), (c, k) = rng.choices(known, k=3)
            name = rng.choice([*OPERATIONS, *OPERATIONS, *COMPARISONS, "select", "wrap"])
            if name in COMPARISONS:
                size, value = algebra.compare(name, a, b), int(COMPARISONS[name](m, n))
            elif name == "select":
                size, value = algebra.select(c, a, b), m if k else n
            elif name == "wrap":
                size, value = algebra.wrap(a, -8, 7), (m + 8) % 16 - 8
            else:
                value = OPERATIONS[name](m, n)
                size = None if value is None else getattr(algebra, name)(a, b)
            if size is None:
                continue
            terms = terms_of(size)
            new = {factor for factors in terms for factor in factors} - values.keys()
            if new == {size}:
                values[size] = value
            elif new:
                continue
            assert sum(times * prod(map(values.get, factors)) for factors, times in terms.items()) == value
            assert bounds(size)[0] <= value <= bounds(size)[1]
            known.append((size, value))


def test_sizes_are_followed_along_a_chain_of_any_length():
    steps = "\n".join(f"%v{i + 1} = stablehlo.sine %v{i} : tensor<?xf32>" for i in range(3000))
    output = simplify_text(f"""
    func.func @main(%v0: tensor<?xf32>) -> tensor<i32> {{
      {steps}
      %n = stablehlo.get_dimension_size %v3000, dim = 0 : (tensor<?xf32>) -> tensor<i32>
      return %n : tensor<i32>
    }}""")
    assert "get_dimension_size %arg0" in output
    assert "sine" not in output


def test_an_expression_cannot_grow_without_end():
    steps = "\n".join(
        f"%s{i} = arith.addi %v{i}, %v0 : index\n%v{i + 1} = arith.muli %s{i}, %s{i} : index" for i in range(200)
    )
    output = simplify_text(f"""
    func.func @main(%x: tensor<?xf32>) -> index {{
      %c0 = arith.constant 0 : index
      %v0 = tensor.dim %x, %c0 : tensor<?xf32>
      {steps}
      return %v200 : index
    }}""")
    assert output.count("arith.muli") == 200


def test_jax_can_still_fold_the_arithmetic_on_sizes():
    """Elsewhere, rules would negate in place of the product and pad in place of the concatenate."""
    output = simplify_text(
        """
    func.func @main(%x: tensor<5xf32>) -> tensor<?x?xf32> {
      %minus_one = stablehlo.constant dense<-1> : tensor<1xi32>
      %nine = stablehlo.constant dense<9> : tensor<1xi32>
      %y = stablehlo.convert %x : (tensor<5xf32>) -> tensor<?xf32>
      %n = stablehlo.get_dimension_size %y, dim = 0 : (tensor<?xf32>) -> tensor<i32>
      %v = stablehlo.reshape %n : (tensor<i32>) -> tensor<1xi32>
      %negated = stablehlo.multiply %v, %minus_one : tensor<1xi32>
      %square = stablehlo.multiply %negated, %negated : tensor<1xi32>
      %s = stablehlo.concatenate %square, %nine, dim = 0 : (tensor<1xi32>, tensor<1xi32>) -> tensor<2xi32>
      %r = stablehlo.dynamic_iota %s, dim = 0 : (tensor<2xi32>) -> tensor<?x?xf32>
      return %r : tensor<?x?xf32>
    }""",
        disable="sizes,dynamic",
    )
    assert "get_dimension_size" in output
    assert "stablehlo.pad" not in output
    assert _jax.mlir.refine_polymorphic_shapes(output.encode(), validate_static_shapes=True)
