import pytest
from programs import function

from mlir_passes.analysis.cost.figures import Figures
from mlir_passes.analysis.program_size import measure
from mlir_passes.formats.reading import read_module

# Figures that leave one thing to count.
NOTHING = {name: 0 if "_rate" not in name else 1e30 for name in vars(Figures())} | {
    "dot_summed_last": 1,
    "light_kernel": 1,
}
KERNELS, BYTES = Figures(**NOTHING | {"kernel": 1}), Figures(**NOTHING | {"memory_rate": 1})
FLOPS = Figures(**NOTHING | {"dot_rate": 1})
M = "tensor<4x4xf32>"


def estimate(body, figures, result="T", others=""):
    module = read_module(others + function(f"%x: T, %w: {M}", result, f"{body}\nreturn %r : {result}"))
    return measure(module.operation, figures).estimated_seconds


def dot(name, lhs, rhs):
    return f"{name} = stablehlo.dot_general {lhs}, {rhs}, contracting_dims = [1] x [0] : ({M}, T) -> T\n"


CHAIN = "%a = stablehlo.negate %x : T\n%b = stablehlo.abs %a : T\n"
SPREAD = f"%s = stablehlo.broadcast_in_dim %x, dims = [0] : (T) -> {M}\n"


def test_elementwise_ops_fuse():
    body = CHAIN + "%r = stablehlo.sine %b : T"
    assert (estimate(body, KERNELS), estimate(body, BYTES)) == pytest.approx((1, 32))


def test_the_operand_of_a_dot_is_written_out():
    assert estimate(CHAIN + dot("%r", "%w", "%b"), KERNELS) == pytest.approx(2)
    assert estimate(SPREAD + dot("%r", "%s", "%x"), KERNELS) == pytest.approx(2)


def test_a_broadcast_that_fuses_reads_only_its_source():
    assert estimate(SPREAD + f"%r = stablehlo.add %s, %w : {M}", BYTES, M) == pytest.approx(16 + 64 + 64)


def test_a_dot_that_merges_the_axes_of_a_broadcast_pays_for_each_element():
    total = f"stablehlo.dot_general %a, %w, contracting_dims = [0, 1] x [0, 1] : ({M}, {M}) -> tensor<f32>"
    body = SPREAD + f"%a = stablehlo.add OTHER, %w : {M}\n%r = {total}"
    moves = Figures(**NOTHING | {"transpose_rate": 1})
    times = [estimate(body.replace("OTHER", x), moves, "tensor<f32>") for x in ("%s", "%w")]
    assert times == pytest.approx([16, 0])


def test_a_slice_reads_only_what_it_takes():
    assert estimate("%r = stablehlo.slice %x [0:1] : (T) -> tensor<1xf32>", BYTES, "tensor<1xf32>") == pytest.approx(8)


def test_costly_work_with_two_readers_is_done_once():
    body = "%e = stablehlo.OP %x : T\n%n = stablehlo.negate %e : T\n%r = stablehlo.add %e, %n : T"
    assert [estimate(body.replace("OP", op), KERNELS) for op in ("abs", "exponential")] == pytest.approx([1, 2])


def test_work_on_weights_alone_is_free_unless_it_expands_them():
    weights = "%c = stablehlo.constant dense<[1.0, 2.0, 3.0, 4.0]> : T\n"
    assert estimate(weights + "%r = stablehlo.sine %c : T", KERNELS) == 0
    expanded = weights + SPREAD.replace("%x", "%c") + f"%r = stablehlo.sine %s : {M}"
    assert estimate(expanded, KERNELS, M) == pytest.approx(1)


def test_each_call_counts():
    callee = function(f"%x: T, %w: {M}", "T", dot("%r", "%w", "%x") + "return %r : T", "layer", "private")
    calls = f"%a = call @layer(%x, %w) : (T, {M}) -> T\n%r = call @layer(%a, %w) : (T, {M}) -> T"
    assert estimate(calls, FLOPS, others=callee) == pytest.approx(2 * 32)


@pytest.mark.parametrize(
    ("start", "test", "limit", "step", "trips"),
    [
        (0, "LT", 5, 1, 5),
        (0, "LE", 5, 1, 6),
        (1, "LT", 10, 4, 3),
        (9, "GE", 0, -3, 4),
        (9, "GT", 0, -3, 3),
        (7, "LT", 5, 1, 0),
        # These never end, or wrap around, and get the count that is assumed.
        (0, "LT", 5, -1, 64),
        (120, "LE", 127, 5, 64),
    ],
)
def test_a_loop_costs_its_body_times_its_trips(start, test, limit, step, trips):
    constants = {"start": start, "limit": limit, "step": step}
    body = "".join(f"%{name} = stablehlo.constant dense<{value}> : tensor<i8>\n" for name, value in constants.items())
    body += f"""%n, %r = stablehlo.while(%i = %start, %v = %x) : tensor<i8>, T
    cond {{
      %go = stablehlo.compare {test}, %i, %limit : (tensor<i8>, tensor<i8>) -> tensor<i1>
      stablehlo.return %go : tensor<i1>
    }} do {{
      %next = stablehlo.add %i, %step : tensor<i8>
      {dot("%p", "%w", "%v")}
      stablehlo.return %next, %p : tensor<i8>, T
    }}"""
    assert estimate(body, FLOPS) == pytest.approx(32 * trips)
