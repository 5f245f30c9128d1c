"""Programs for several devices."""

import numpy as np
import pytest

from mlir_passes.verify import compare

T = "tensor<2xf32>"


def all_reduce(combiner, attributes):
    return f"""
      %r = "stablehlo.all_reduce"(%x) <{{{attributes}}}> ({{
      ^bb0(%a: tensor<f32>, %b: tensor<f32>):
        %c = stablehlo.{combiner} %a, %b : tensor<f32>
        stablehlo.return %c : tensor<f32>
      }}) : ({T}) -> {T}"""


NOTHING = f"%r = stablehlo.convert %x : {T}"


def replicated(body):
    return f"func.func @main(%x: {T}) -> {T} {{\n{body}\nreturn %r : {T}\n}}"


def manual(body):
    return f"""
      sdy.mesh @mesh = <["rows"=4]>
      func.func @main(%all: tensor<8xf32>) -> tensor<8xf32> {{
        %out = sdy.manual_computation(%all) in_shardings=[<@mesh, [{{"rows"}}]>] out_shardings=[<@mesh, [{{"rows"}}]>]
            manual_axes={{"rows"}} (%x: {T}) {{
          {body}
          sdy.return %r : {T}
        }} : (tensor<8xf32>) -> tensor<8xf32>
        return %out : tensor<8xf32>
      }}"""


def across(groups):
    channel = "channel_handle = #stablehlo.channel_handle<handle = 1, type = 1>, use_global_device_ids"
    return f"replica_groups = dense<{groups}> : tensor<{len(groups)}x{len(groups[0])}xi64>, {channel}"


def test_each_replica_has_its_own_arguments():
    largest = replicated(all_reduce("maximum", "replica_groups = dense<> : tensor<0x0xi64>"))
    assert "on 4 devices" in compare(largest, largest).detail
    found = compare(largest, replicated(NOTHING))
    assert found.outcome == "differ"
    assert compare(largest, replicated(NOTHING), inputs=found.inputs).detail == found.detail
    assert compare(largest, replicated(NOTHING), inputs=[np.ones(2)])


@pytest.mark.parametrize("wrong", [NOTHING, all_reduce("add", across([[0, 2], [1, 3]]))], ids=["dropped", "regrouped"])
def test_a_manual_computation_runs_on_its_mesh(wrong):
    right = manual(all_reduce("add", across([[0, 1], [2, 3]])))
    assert "on 4 devices" in compare(right, right).detail
    assert compare(right, manual(wrong)).outcome == "differ"


def test_a_dropped_effect_is_no_agreement():
    feeding = f"""
      %t = stablehlo.after_all : !stablehlo.token
      %done = "stablehlo.outfeed"(%x, %t) : ({T}, !stablehlo.token) -> !stablehlo.token
      {NOTHING}"""
    found = compare(replicated(feeding), replicated(NOTHING))
    assert found.outcome == "not run" and "outfeed" in found.detail
