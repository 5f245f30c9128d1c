import pytest

from mlir_passes import InputError, OptionError, simplify_text
from mlir_passes.rewrite.driver import Driver
from mlir_passes.verify import compare

# How torch-mlir writes `x + y + arange(0, 2 * len(x), 2)`.
TORCH = """
func.func @main(%x: tensor<?xi64>, %y: tensor<?xi64>) -> tensor<?xi64> {
  %c0 = arith.constant 0 : index
  %two = stablehlo.constant dense<2.0> : tensor<f64>
  %xs = shape.shape_of %x : tensor<?xi64> -> tensor<1xindex>
  %ys = shape.shape_of %y : tensor<?xi64> -> tensor<1xindex>
  %ok = shape.cstr_broadcastable %xs, %ys : tensor<1xindex>, tensor<1xindex>
  %sum = shape.assuming %ok -> (tensor<?xi64>) {
    %s = shape.broadcast %xs, %ys : tensor<1xindex>, tensor<1xindex> -> tensor<1xindex>
    %a = stablehlo.dynamic_broadcast_in_dim %x, %s, dims = [0] : (tensor<?xi64>, tensor<1xindex>) -> tensor<?xi64>
    %b = stablehlo.dynamic_broadcast_in_dim %y, %s, dims = [0] : (tensor<?xi64>, tensor<1xindex>) -> tensor<?xi64>
    %r = stablehlo.add %a, %b : tensor<?xi64>
    shape.assuming_yield %r : tensor<?xi64>
  }
  %n = tensor.dim %sum, %c0 : tensor<?xi64>
  %twice = arith.addi %n, %n : index
  %wide = arith.index_cast %twice : index to i64
  %end = tensor.from_elements %wide : tensor<i64>
  %real = stablehlo.convert %end : (tensor<i64>) -> tensor<f64>
  %steps = stablehlo.divide %real, %two : tensor<f64>
  %whole = stablehlo.ceil %steps : tensor<f64>
  %count = stablehlo.convert %whole : (tensor<f64>) -> tensor<i64>
  %shape = stablehlo.reshape %count : (tensor<i64>) -> tensor<1xi64>
  %ramp = stablehlo.dynamic_iota %shape, dim = 0 : (tensor<1xi64>) -> tensor<?xi64>
  %out = stablehlo.add %sum, %ramp : tensor<?xi64>
  return %out : tensor<?xi64>
}
"""

JAX = """
func.func @forward(%w: tensor<f32>, %x: tensor<?x2xf32>, %y: tensor<?xf32>) -> tensor<?x2xf32> {
  %b = stablehlo.get_dimension_size %x, dim = 0 : (tensor<?x2xf32>) -> tensor<i32>
  %n = stablehlo.get_dimension_size %y, dim = 0 : (tensor<?xf32>) -> tensor<i32>
  %ok = stablehlo.compare EQ, %n, %b : (tensor<i32>, tensor<i32>) -> tensor<i1>
  stablehlo.custom_call @shape_assertion(%ok, %n, %b)
    {api_version = 2 : i32, error_message = "found {0}, wanted {1}", has_side_effect = true}
    : (tensor<i1>, tensor<i32>, tensor<i32>) -> ()
  %r = stablehlo.negate %x : tensor<?x2xf32>
  return %r : tensor<?x2xf32>
}
"""


def assert_static_stablehlo(text):
    assert not any(word in text for word in ("?", "tensor.", "shape.", "arith.", "dynamic_broadcast", "custom_call"))


@pytest.mark.parametrize("sizes", [(3, 3), (1, 4), (4, 1)])
def test_a_torch_export_becomes_static_and_keeps_its_results(sizes):
    output = simplify_text(TORCH, arg_shapes={0: sizes[:1], 1: sizes[1:]})
    assert_static_stablehlo(output)
    assert f"-> tensor<{max(sizes)}xi64>" in output
    assert compare(TORCH, output, numerics="exact")


def test_a_jax_export_loses_its_assertions_and_keeps_its_name():
    output = simplify_text(JAX, arg_shapes={1: (3, 2), 2: [3]})
    assert_static_stablehlo(output)
    assert "@forward(%arg0: tensor<f32>, %arg1: tensor<3x2xf32>, %arg2: tensor<3xf32>) -> tensor<3x2xf32>" in output


@pytest.mark.parametrize(
    ("text", "shapes", "check"), [(JAX, {1: (3, 2)}, "shape_assertion"), (TORCH, {0: (3,)}, "cstr")]
)
def test_a_check_on_an_argument_that_stays_dynamic_stays(text, shapes, check):
    assert check in simplify_text(text, arg_shapes=shapes)


def test_jax_stand_ins_for_dynamic_ops_are_refined():
    text = """
    func.func @main(%x: tensor<?xf32>) -> tensor<?xf32> {
      %k = stablehlo.get_dimension_size %x, dim = 0 : (tensor<?xf32>) -> tensor<i32>
      %r:2 = stablehlo.custom_call @stablehlo.dynamic_top_k(%x, %k) {api_version = 2 : i32}
        : (tensor<?xf32>, tensor<i32>) -> (tensor<?xf32>, tensor<?xi32>)
      return %r#0 : tensor<?xf32>
    }"""
    assert_static_stablehlo(simplify_text(text, arg_shapes={0: (3,)}))


def test_tensor_ops_become_the_stablehlo_that_they_mean():
    text = """
    func.func @main(%x: tensor<?x4xf32>, %u: tensor<2xf32>) -> tensor<?x5xf32> {
      %fill = arith.constant 7.0 : f32
      %set = tensor.insert_slice %u into %x[2, 1] [1, 2] [1, 1] : tensor<2xf32> into tensor<?x4xf32>
      %wide = tensor.pad %set low[2, 0] high[0, 1] {
      ^bb0(%i: index, %j: index):
        tensor.yield %fill : f32
      } : tensor<?x4xf32> to tensor<?x5xf32>
      return %wide : tensor<?x5xf32>
    }"""
    meant = """
    func.func @main(%x: tensor<3x4xf32>, %u: tensor<2xf32>) -> tensor<5x5xf32> {
      %fill = stablehlo.constant dense<7.0> : tensor<f32>
      %i = stablehlo.constant dense<2> : tensor<i32>
      %j = stablehlo.constant dense<1> : tensor<i32>
      %row = stablehlo.reshape %u : (tensor<2xf32>) -> tensor<1x2xf32>
      %set = stablehlo.dynamic_update_slice %x, %row, %i, %j
        : (tensor<3x4xf32>, tensor<1x2xf32>, tensor<i32>, tensor<i32>) -> tensor<3x4xf32>
      %wide = stablehlo.pad %set, %fill, low = [2, 0], high = [0, 1], interior = [0, 0]
        : (tensor<3x4xf32>, tensor<f32>) -> tensor<5x5xf32>
      return %wide : tensor<5x5xf32>
    }"""
    output = simplify_text(text, arg_shapes={0: (3, 4)})
    assert_static_stablehlo(output)
    assert compare(meant, output, numerics="exact")


MISMATCH = """
func.func @main(%w: tensor<?xf32>, %x: tensor<?xf32>, %y: tensor<?xf32>) -> tensor<?xf32> {
  %r = stablehlo.add %x, %y : tensor<?xf32>
  return %r : tensor<?xf32>
}
"""


@pytest.mark.parametrize(
    ("text", "shapes", "message"),
    [
        (JAX, {0: (), 1: (3, 2), 2: (4,)}, "with argument 1 of shape 3x2 and argument 2 of shape 4: found 4, wanted 3"),
        (TORCH, {0: (2,), 1: (3,)}, r"argument 0 of shape 2 and argument 1 of shape 3: .* \[2\] and \[3\]"),
        (MISMATCH, {0: (1,), 1: (2,), 2: (3,)}, "with argument 1 of shape 2 and argument 2 of shape 3: stablehlo.add"),
        (JAX, {1: (3, 5)}, r"argument 1 of shape 3x5: its type is tensor<\?x2xf32>"),
        (JAX, {1: (3,)}, "argument 1 of shape 3: its type is"),
        (JAX, {3: (3,)}, "@forward has no argument 3"),
        (JAX + JAX.replace("forward", "other"), {1: (3, 2)}, "no @main, and 2 public functions"),
        ("func.func @main(%i: index) { return }", {0: ()}, "index is not a ranked tensor"),
    ],
)
def test_sizes_that_cannot_be_are_refused(text, shapes, message):
    with pytest.raises(InputError, match=message):
        simplify_text(text, arg_shapes=shapes)


@pytest.mark.parametrize("shapes", [[(2, 3)], {0: 3}, {"0": (3,)}, {0: (2.5,)}, {0: ("?",)}, {0: (-1,)}, {-1: (3,)}])
def test_malformed_shapes_are_refused(shapes):
    with pytest.raises(OptionError):
        simplify_text(JAX, arg_shapes=shapes)


def test_sizes_pass_through_ops_that_the_analysis_does_not_know():
    text = """
    func.func @main(%x: tensor<?x4xcomplex<f32>>) -> tensor<?xf32> {
      %c0 = arith.constant 0 : index
      %c2 = arith.constant 2 : index
      %y = stablehlo.fft %x, type = FFT, length = [4] : (tensor<?x4xcomplex<f32>>) -> tensor<?x4xcomplex<f32>>
      %n = tensor.dim %y, %c0 : tensor<?x4xcomplex<f32>>
      %half = arith.ceildivsi %n, %c2 : index
      %shape = tensor.from_elements %half : tensor<1xindex>
      %r = stablehlo.dynamic_iota %shape, dim = 0 : (tensor<1xindex>) -> tensor<?xf32>
      return %r : tensor<?xf32>
    }"""
    output = simplify_text(text, arg_shapes={0: (5, 4)})
    assert_static_stablehlo(output)
    assert "-> tensor<3xf32>" in output


def test_an_integer_division_by_a_size_of_zero_stays():
    text = """
    func.func @main(%x: tensor<?xi32>) -> (tensor<?xi32>, tensor<i32>) {
      %z = stablehlo.constant dense<0> : tensor<i32>
      %n = stablehlo.get_dimension_size %x, dim = 0 : (tensor<?xi32>) -> tensor<i32>
      %c = stablehlo.constant dense<6> : tensor<i32>
      %d = stablehlo.divide %c, %n : tensor<i32>
      return %x, %d : tensor<?xi32>, tensor<i32>
    }
    """
    output = simplify_text(text, arg_shapes={0: (0,)})
    assert "stablehlo.divide" in output and "barrier" not in output and "?" not in output


def test_the_driver_meets_no_op_that_fixing_a_shape_left_dead(monkeypatch):
    """MLIR's driver would erase such an op by itself, and its view would point at freed memory."""
    unused, run = [], Driver.run

    def spy(driver, graph, *rules):
        unused.append([op.name for op in graph.live_ops() if op.results and op.is_unused])
        run(driver, graph, *rules)

    monkeypatch.setattr(Driver, "run", spy)
    text = "func.func @main(%idle: tensor<?xf32>, %x: tensor<?xf32>) -> tensor<?xf32> { return %x : tensor<?xf32> }"
    simplify_text(text, arg_shapes={0: (2,), 1: (3,)})
    assert unused and not any(unused)


def test_a_size_may_stay_open():
    text = "func.func @main(%x: T) -> T {\n%y = stablehlo.sine %x : T\nreturn %y : T\n}".replace(
        "T", "tensor<?x?x3xf32>"
    )
    after = simplify_text(text, arg_shapes={0: (None, 5, None)})
    assert "?x?" not in after and "-> tensor<?x5x3xf32>" in after and compare(text, after)
    with pytest.raises(InputError, match=r"argument 0 of shape \?x5x4"):
        simplify_text(text, arg_shapes={0: (None, 5, 4)})
