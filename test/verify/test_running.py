"""The kinds of program that `compare` can run, and what it says of those it cannot."""

import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from mlir_passes.verify import compare


def main(arguments, result, body):
    return f"func.func @main({arguments}) -> {result} {{\n{body}\nreturn %r : {result}\n}}"


def unary(op, type_="tensor<4xf32>"):
    return main(f"%x: {type_}", type_, f'%r = "{op}"(%x) : ({type_}) -> {type_}')


def product(size, swapped=False):
    type_ = f"tensor<{size}x{size}xf32>"
    operands, dims = ("%y, %x", "[0] x [1]") if swapped else ("%x, %y", "[1] x [0]")
    body = f"""
      %d = stablehlo.dot_general {operands}, contracting_dims = {dims} : ({type_}, {type_}) -> {type_}
      %r = stablehlo.transpose %d, dims = {[1, 0] if swapped else [0, 1]} : ({type_}) -> {type_}"""
    return main(f"%x: {type_}, %y: {type_}", type_, body)


def test_large_programs_run_on_xla():
    found = compare(product(96), product(96, swapped=True), numerics="exact")
    assert found
    assert "XLA" in found.detail
    assert "held to numerics=rounding" in found.notes[0]
    assert compare(product(96), product(96).replace("dims = [0, 1]", "dims = [1, 0]")).outcome == "differ"


@pytest.mark.parametrize("element", ["f32", "bf16"])
def test_a_sum_may_be_reordered_but_not_shortened(element):
    def total(first_step, length=60):
        wide, cut, scalar = f"tensor<60x{element}>", f"tensor<{length}x{element}>", f"tensor<{element}>"
        body = f"""
          %a = {first_step} : {wide}
          %b = stablehlo.slice %a [0:{length}] : ({wide}) -> {cut}
          %zero = stablehlo.constant dense<0.0> : {scalar}
          %r = stablehlo.reduce(%b init: %zero) applies stablehlo.add across dimensions = [0]
            : ({cut}, {scalar}) -> {scalar}"""
        return main(f"%x: {wide}", scalar, body)

    forwards = total("stablehlo.convert %x")
    assert compare(forwards, total("stablehlo.reverse %x, dims = [0]"))
    assert compare(forwards, total("stablehlo.convert %x", length=59)).outcome == "differ"


def test_what_the_interpreter_lacks_runs_on_xla():
    type_ = "tensor<4xcomplex<f32>>"
    text = main(f"%x: {type_}", type_, f"%r = stablehlo.fft %x, type = FFT, length = [4] : ({type_}) -> {type_}")
    assert "XLA" in compare(text, text).detail
    assert compare(text, text.replace("FFT", "IFFT")).outcome == "differ"


def test_chlo_and_deprecated_ops():
    t = "tensor<2x2xf32>"
    assert compare(unary("chlo.square", t), main(f"%x: {t}", t, f"%r = stablehlo.multiply %x, %x : {t}"))
    old = main(f"%x: {t}, %y: {t}", t, f"%r = stablehlo.dot %x, %y : ({t}, {t}) -> {t}")
    assert "agree: " in str(compare(old, product(2), numerics="exact"))


def test_tuples_and_tokens():
    def pick(index):
        pair = "tuple<tensor<2xi8>, tensor<2xi8>>"
        body = f"""
          %e = stablehlo.get_tuple_element %p[{index}] : ({pair}) -> tensor<2xi8>
          %r = stablehlo.tuple %t, %e : tuple<!stablehlo.token, tensor<2xi8>>"""
        return main(f"%t: !stablehlo.token, %p: {pair}", "tuple<!stablehlo.token, tensor<2xi8>>", body)

    assert compare(pick(0), pick(0))
    assert compare(pick(0), pick(1), inputs=[[1, 2], [1, 3]]).detail.startswith("result 0 at [1] was 2 and is now 3")


def test_scatter_does_not_write_into_its_operand():
    t = "tensor<4xi32>"
    body = f"""
      %i = stablehlo.constant dense<1> : tensor<1xi32>
      %u = stablehlo.constant dense<7> : tensor<i32>
      %s = "stablehlo.scatter"(%x, %i, %u) ({{
        ^bb0(%old: tensor<i32>, %new: tensor<i32>):
          stablehlo.return %new : tensor<i32>
      }}) {{scatter_dimension_numbers = #stablehlo.scatter<inserted_window_dims = [0],
          scatter_dims_to_operand_dims = [0], index_vector_dim = 0>}} : ({t}, tensor<1xi32>, tensor<i32>) -> {t}
      %r = stablehlo.convert %x : {t}"""
    assert compare(main(f"%x: {t}", t, body), unary("stablehlo.convert", t))


@pytest.mark.parametrize(
    ("element", "blob", "values"), [("f32", "0000803F00000040", "[1.0, 2.0]"), ("i1", "0001", "[false, true]")]
)
def test_constants_in_resources(element, blob, values):
    def holding(value):
        return main("", f"tensor<2x{element}>", f"%r = stablehlo.constant {value} : tensor<2x{element}>")

    metadata = '{-# dialect_resources: { builtin: { layer.weight: "0x04000000' + blob + '" } } #-}'
    assert compare(holding("dense_resource<layer.weight>") + metadata, holding(f"dense<{values}>"), numerics="exact")
    elided = holding("dense_resource<__elided__>")
    assert compare(elided, elided).detail == "a constant is sparse, or its data was elided"


def test_a_bitcast_follows_its_layouts():
    source, result = "tensor<2x3x4xf32>", "tensor<3x4x2xf32>"
    moved = main(f"%x: {source}", result, f"%r = stablehlo.transpose %x, dims = [1, 2, 0] : ({source}) -> {result}")

    def bitcast(source_layout, result_layout):
        layouts = f"source_layout = dense<{source_layout}> : tensor<3xindex>, "
        layouts += f"result_layout = dense<{result_layout}> : tensor<3xindex>"
        return main(f"%x: {source}", result, f'%r = "mhlo.bitcast"(%x) {{{layouts}}} : ({source}) -> {result}')

    assert compare(moved, bitcast([2, 1, 0], [1, 0, 2]))
    assert compare(moved, bitcast([0, 2, 1], [2, 1, 0]))
    assert compare(moved, bitcast([2, 1, 0], [2, 1, 0])).outcome == "differ"


def asserting(size, op="convert"):
    body = f"""
      %n = stablehlo.get_dimension_size %x, dim = 0 : (tensor<?xf32>) -> tensor<i32>
      %c = stablehlo.constant dense<{size}> : tensor<i32>
      %ok = stablehlo.compare EQ, %n, %c : (tensor<i32>, tensor<i32>) -> tensor<i1>
      stablehlo.custom_call @shape_assertion(%ok) {{error_message = "wrong size", has_side_effect = true}}
        : (tensor<i1>) -> ()
      %r = stablehlo.{op} %x : tensor<?xf32>"""
    return main("%x: tensor<?xf32>", "tensor<?xf32>", body)


def test_shape_assertions_choose_the_sizes():
    assert compare(asserting(8), asserting(8, "negate")).inputs[0].shape == (8,)
    found = compare(asserting(1001), asserting(1001))
    assert found.outcome == "not run"
    assert "wrong size" in found.detail
    assert compare(asserting(1001), asserting(1001), inputs=[np.ones(1001)])


def test_rejecting_sizes_that_were_allowed_differs():
    found = compare(unary("stablehlo.convert", "tensor<?xf32>"), asserting(2))
    assert found.outcome == "differ"
    assert "only the first program is defined" in found.detail


@pytest.mark.parametrize(("division", "value"), [("divui", 1), ("divsi", 1), ("remui", 0), ("remsi", 0)])
def test_a_size_that_arith_would_divide_by_zero_is_not_allowed(division, value):
    def program(result):
        body = f"""
          %axis = arith.constant 0 : index
          %n = tensor.dim %x, %axis : tensor<?xf32>
          %twice = arith.addi %n, %n : index
          %r = {result} : index"""
        return main("%x: tensor<?xf32>", "index", body)

    dividing, folded = program(f"arith.{division} %twice, %twice"), program(f"arith.constant {value}")
    assert compare(dividing, folded)
    assert "a divisor is zero" in compare(folded, dividing).detail


def test_arith_divides_by_data():
    def program(division):
        return main("%x: i32, %y: i32", "i32", f"%r = arith.{division} %x, %y : i32")

    assert compare(program("divsi"), program("divsi"))
    assert compare(program("divsi"), program("remsi")).outcome == "differ"


@pytest.mark.parametrize("size", [0, 1])
def test_a_fault_at_one_size_is_found(size):
    def size_of(extra):
        body = f"""
          %n = stablehlo.get_dimension_size %x, dim = 0 : (tensor<?xf32>) -> tensor<i32>
          %c = stablehlo.constant dense<{extra}> : tensor<i32>
          %r = stablehlo.compare EQ, %n, %c : (tensor<i32>, tensor<i32>) -> tensor<i1>"""
        return main("%x: tensor<?xf32>", "tensor<i1>", body)

    assert compare(size_of(-1), size_of(size)).inputs[0].shape == (size,)


def test_a_size_that_one_program_fixes_is_used_for_both():
    assert compare(unary("stablehlo.abs", "tensor<?xf32>"), unary("stablehlo.abs", "tensor<77xf32>"))


def test_sizes_computed_in_floats():
    def iota(rounding):
        body = f"""
          %f = stablehlo.convert %n : (tensor<1xi64>) -> tensor<1xf64>
          %two = stablehlo.constant dense<2.0> : tensor<1xf64>
          %half = stablehlo.divide %f, %two : tensor<1xf64>
          %whole = stablehlo.{rounding} %half : tensor<1xf64>
          %size = stablehlo.convert %whole : (tensor<1xf64>) -> tensor<1xi64>
          %r = stablehlo.dynamic_iota %size, dim = 0 : (tensor<1xi64>) -> tensor<?xi32>"""
        return main("%n: tensor<1xi64>", "tensor<?xi32>", body)

    assert compare(iota("ceil"), iota("floor"), inputs=[[5]]).detail == "result 0 had shape (3,) and now has shape (2,)"


X = np.arange(6).reshape(2, 3)
SIZES = """
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %m = tensor.dim %x, %c0 : tensor<?x?xi64>
  %n = tensor.dim %x, %c1 : tensor<?x?xi64>
  %shape = shape.shape_of %x : tensor<?x?xi64> -> tensor<2xindex>
"""
LOWERED = {
    "%r = tensor.collapse_shape %x [[0, 1]] : tensor<?x?xi64> into tensor<?xi64>": X.ravel(),
    """%r = tensor.expand_shape %x [[0], [1, 2]] output_shape [%m, 1, %n]
         : tensor<?x?xi64> into tensor<?x1x?xi64>
       %unused = tensor.cast %r : tensor<?x1x?xi64> to tensor<?x?x?xi64>""": X[:, None],
    """%s = tensor.from_elements %n, %m : tensor<2xindex>
       %r = tensor.reshape %x(%s) : (tensor<?x?xi64>, tensor<2xindex>) -> tensor<?x?xi64>""": X.reshape(3, 2),
    "%r = tensor.extract_slice %x[%c1, 0] [1, %m] [1, 2] : tensor<?x?xi64> to tensor<?xi64>": X[1, ::2],
    """%e = tensor.extract %x[%c1, %m] : tensor<?x?xi64>
       %r = tensor.splat %e[%n] : tensor<?xi64>""": np.full(3, 5),
    """%count = shape.num_elements %shape : tensor<2xindex> -> index
       %half = arith.divui %count, %m : index
       %minus = arith.subi %c0, %c1 : index
       %less = arith.cmpi ult, %minus, %half : index
       %chosen = arith.select %less, %count, %half : index
       %e = arith.index_cast %chosen : index to i64
       %r = tensor.from_elements %e : tensor<1xi64>""": np.array([3]),
    """%other = shape.const_shape [2, 1, 1] : tensor<3xindex>
       %ok = shape.cstr_broadcastable %shape, %other : tensor<2xindex>, tensor<3xindex>
       %r = shape.assuming %ok -> tensor<?x?x?xi64> {
         %s = shape.broadcast %shape, %other : tensor<2xindex>, tensor<3xindex> -> tensor<3xindex>
         %b = stablehlo.dynamic_broadcast_in_dim %x, %s, dims = [1, 2]
           : (tensor<?x?xi64>, tensor<3xindex>) -> tensor<?x?x?xi64>
         shape.assuming_yield %b : tensor<?x?x?xi64>
       }""": np.stack([X, X]),
}


@pytest.mark.parametrize(("body", "expected"), LOWERED.items(), ids=range(len(LOWERED)))
def test_tensor_shape_and_arith_ops_compute_what_numpy_does(body, expected):
    static = f"tensor<{''.join(f'{size}x' for size in expected.shape)}i64>"
    result = "tensor<?x1x?xi64>" if "expand" in body else static if "num_elements" in body else None
    before = main("%x: tensor<?x?xi64>", result or f"tensor<{'?x' * expected.ndim}i64>", SIZES + body)
    after = main("%x: tensor<?x?xi64>", static, f"%r = stablehlo.constant dense<{expected.tolist()}> : {static}")
    found = compare(before, after, inputs=[X])
    assert found, str(found)


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        (unary("vendor.op"), "vendor.op is not implemented"),
        (unary("stablehlo.abs", "tensor<100000x100000xf32>"), "elements"),
        ("func.func @main() { return }", "returns no tensor"),
        (main("%r: memref<2xf32>", "memref<2xf32>", ""), "memref<2xf32>"),
        (
            main(
                "%x: tensor<f32>",
                "tensor<2xf32>",
                """%s = stablehlo.constant dense<2> : tensor<1xi64>
                %r = stablehlo.rng %x, %x, %s, distribution = NORMAL
                  : (tensor<f32>, tensor<f32>, tensor<1xi64>) -> tensor<2xf32>""",
            ),
            "other numbers in every run",
        ),
    ],
    ids=["unknown op", "too large", "no result", "not a tensor", "random"],
)
def test_a_run_that_cannot_be_made_says_why(text, reason):
    found = compare(text, text)
    assert found.outcome == "not run"
    assert reason in found.detail


def test_a_hang_and_a_crash_are_survived():
    t = "tensor<i1>"
    forever = f"""
      %r = stablehlo.while(%i = %x) : {t}
      cond {{
        %true = stablehlo.constant dense<true> : {t}
        stablehlo.return %true : {t}
      }} do {{
        %next = stablehlo.not %i : {t}
        stablehlo.return %next : {t}
      }}"""
    fine, hangs = unary("stablehlo.not", t), main(f"%x: {t}", t, forever)
    assert compare(fine, fine)
    found = compare(fine, hangs, timeout=1)
    assert found.outcome == "not run"
    assert found.detail.startswith("the reference interpreter: no result after 1 s")
    crashes = main(f"%x: {t}", t, f"%r = call @main(%x) : ({t}) -> {t}")
    assert "interpreter: crashed" in compare(fine, crashes).detail
    assert compare(fine, fine)


def test_threads_get_their_own_answers():
    others = ["stablehlo.abs", "stablehlo.negate"] * 4
    with ThreadPoolExecutor(4) as pool:
        found = list(pool.map(lambda op: compare(unary("stablehlo.abs"), unary(op)).outcome, others))
    assert found == ["agree", "differ"] * 4


def test_a_script_needs_no_main_guard(tmp_path):
    text = unary("stablehlo.abs")
    script = tmp_path / "script.py"
    script.write_text(f"from mlir_passes.verify import compare\nprint(compare({text!r}, {text!r}).outcome)")
    environment = {**os.environ, "PYTHONPATH": os.pathsep.join(sys.path)}
    done = subprocess.run([sys.executable, "-W", "error", script], capture_output=True, text=True, env=environment)
    assert (done.stdout, done.stderr) == ("agree\n", "")


def main_of(signature, *lines):
    return "\n".join([f"func.func @main{signature} {{", *lines, "}"])


def test_a_large_unsigned_index_is_clamped_to_the_end():
    signature, end = "(%x: tensor<3xi32>) -> tensor<1xi32>", "return %r : tensor<1xi32>"
    indexed = main_of(
        signature,
        "%i = stablehlo.constant dense<255> : tensor<ui8>",
        "%r = stablehlo.dynamic_slice %x, %i, sizes = [1] : (tensor<3xi32>, tensor<ui8>) -> tensor<1xi32>",
        end,
    )
    assert compare(indexed, main_of(signature, "%r = stablehlo.slice %x [2:3] : (tensor<3xi32>) -> tensor<1xi32>", end))


def test_a_convolution_sums_in_its_result_type_whatever_the_order_of_its_axes():
    types, end = "(tensor<2x2xi8>, tensor<3x2xi8>) -> tensor<3x2xi32>", "return %r : tensor<3x2xi32>"
    signature = "(%x: tensor<2x2xi8>, %w: tensor<3x2xi8>) -> tensor<3x2xi32>"
    convolution = (
        "%r = stablehlo.convolution(%x, %w) dim_numbers = [f, b]x[o, i]->[f, b], window = {} "
        f"{{batch_group_count = 1 : i64, feature_group_count = 1 : i64}} : {types}"
    )
    dot = "%r = stablehlo.dot_general %w, %x, contracting_dims = [1] x [0] : (tensor<3x2xi8>, tensor<2x2xi8>) -> "
    found = compare(main_of(signature, convolution, end), main_of(signature, f"{dot}tensor<3x2xi32>", end))
    assert found and "XLA" not in found.detail


def test_an_argument_that_is_declared_positive_gets_positive_values():
    def pair(declaration):
        signature = f"(%x: tensor<4xf32> {declaration}) -> tensor<4xf32>"
        absolute = main_of(signature, "%r = stablehlo.abs %x : tensor<4xf32>", "return %r : tensor<4xf32>")
        return absolute, main_of(signature, "return %x : tensor<4xf32>")

    assert compare(*pair("{mlir_passes.positive}"))
    assert not compare(*pair(""))


@pytest.mark.parametrize("element", ["bf16", "f64"])
def test_the_total_order_has_a_place_for_nan_and_each_zero(element):
    t, arguments = f"tensor<4x{element}>", f"%x: tensor<4x{element}>, %y: tensor<4x{element}>"
    less = main(
        arguments, "tensor<4xi1>", f"%r = stablehlo.compare LT, %x, %y, TOTALORDER : ({t}, {t}) -> tensor<4xi1>"
    )
    always = main(arguments, "tensor<4xi1>", "%r = stablehlo.constant dense<true> : tensor<4xi1>")
    assert compare(less, always, inputs=[[-0.0, np.inf, -2, 1], [0.0, np.nan, -1, 2]])


@pytest.mark.parametrize(
    ("name", "wanted"), [("floordivsi", "[3, -4, -4, 3, -3]"), ("ceildivsi", "[4, -3, -3, 4, -3]")]
)
def test_a_quotient_is_rounded_down_or_up(name, wanted):
    def program(body):
        return f"func.func @main() -> T {{\n{body} : T\nreturn %r : T\n}}".replace("T", "tensor<5xi32>")

    operands = "%x = arith.constant dense<[7, -7, 7, -7, -6]> : T\n%y = arith.constant dense<[2, 2, -2, -2, 2]> : T"
    assert compare(program(f"{operands}\n%r = arith.{name} %x, %y"), program(f"%r = arith.constant dense<{wanted}>"))
