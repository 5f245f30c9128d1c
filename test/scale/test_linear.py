"""Work stays proportional to the size of a program. It is counted in function calls, which no load disturbs."""

import cProfile
import pstats
import re

import pytest

import mlir_passes
from mlir_passes.ir.graph import Graph
from mlir_passes.verify import compare
from tools.benchmark.extremes import EXTREMES

# The others only show their growth at sizes that are slow to test, and are covered below.
SIZES = dict.fromkeys(EXTREMES.keys() - {"sliding window"}, 90) | {"nested loops": 6, "small loops": 20}


def calls(text):
    profile = cProfile.Profile()
    profile.runcall(mlir_passes.simplify_text, text, numerics="fast", checked=False)
    return pstats.Stats(profile).total_calls


@pytest.mark.parametrize("name", sorted(SIZES))
def test_four_times_the_program_takes_about_four_times_the_calls(name):
    write, n = EXTREMES[name].write, SIZES[name]
    mlir_passes.simplify_text(write(n), numerics="fast")
    assert calls(write(4 * n)) < 5.5 * calls(write(n))


def test_a_sliding_window_is_not_rebuilt_whole_at_each_step():
    text = EXTREMES["sliding window"].write(400)
    output = mlir_passes.simplify_text(text, checked=False)
    widths = [line.count("%") - 1 for line in re.findall(r".*stablehlo.concatenate.*", output)]
    assert len(widths) < 5 and max(widths) < 140
    assert mlir_passes.simplify_text(output) == output
    assert compare(text, output, numerics="exact")


def test_an_op_that_climbs_a_chain_keeps_a_short_position(monkeypatch):
    positions, position_before = [], Graph.position_before
    monkeypatch.setattr(
        Graph, "position_before", lambda *both: positions.append(position_before(*both)) or positions[-1]
    )
    text = EXTREMES["chain that ends in a slice"].write(100)
    output = mlir_passes.simplify_text(text, checked=False)
    assert re.findall(r"stablehlo\.(\w+)", output) == ["slice"] + ["sine"] * 99
    assert max(map(len, positions)) < 25


def test_state_is_not_invariant_if_it_copies_state_that_changes():
    text = """
    func.func @main(%x: tensor<i32>) -> (tensor<i32>, tensor<i32>, tensor<i32>, tensor<i32>) {
      %zero = stablehlo.constant dense<0> : tensor<i32>
      %one = stablehlo.constant dense<1> : tensor<i32>
      %five = stablehlo.constant dense<5> : tensor<i32>
      %r:5 = stablehlo.while(%i = %zero, %a = %zero, %b = %zero, %c = %x, %d = %x)
          : tensor<i32>, tensor<i32>, tensor<i32>, tensor<i32>, tensor<i32> cond {
        %more = stablehlo.compare LT, %i, %five : (tensor<i32>, tensor<i32>) -> tensor<i1>
        stablehlo.return %more : tensor<i1>
      } do {
        %next = stablehlo.add %i, %one : tensor<i32>
        stablehlo.return %next, %i, %a, %d, %c : tensor<i32>, tensor<i32>, tensor<i32>, tensor<i32>, tensor<i32>
      }
      return %r#1, %r#2, %r#3, %r#4 : tensor<i32>, tensor<i32>, tensor<i32>, tensor<i32>
    }"""
    output = mlir_passes.simplify_text(text, checked=False, only=["while-invariant-state"])
    assert re.search(r"return %\d+#1, %\d+#2, %arg0, %arg0 :", output)
    assert compare(text, output, numerics="exact")
