"""Ops that look like ones that rules know, and mean something else."""

import numpy as np
from programs import function, op_counts

from mlir_passes import simplify_text
from mlir_passes.verify import compare


def test_a_sort_in_the_total_order_is_not_taken_for_that_of_jax():
    body = """%s = "stablehlo.sort"(%x) ({
      ^bb0(%a: tensor<f32>, %b: tensor<f32>):
        %less = stablehlo.compare LT, %a, %b, TOTALORDER : (tensor<f32>, tensor<f32>) -> tensor<i1>
        stablehlo.return %less : tensor<i1>
      }) {dimension = 0 : i64, is_stable = true} : (V) -> V
    %r = stablehlo.slice %s [0:2] : (V) -> tensor<2xf32>
    return %r : tensor<2xf32>"""
    text = function("%x: V", "tensor<2xf32>", body).replace("V", "tensor<4096xf32>")
    x = np.ones(4096, np.float32)
    x[:3] = -np.nan, 0.0, -0.0
    assert compare(text, simplify_text(text, numerics="exact"), inputs=[x], numerics="exact")


def test_a_product_of_floats_that_gives_integers_is_left_as_it_is():
    body = """%ones = stablehlo.constant dense<1.0> : T
    %r = stablehlo.dot_general %x, %ones, contracting_dims = [0] x [0] : (T, T) -> tensor<i32>
    return %r : tensor<i32>"""
    assert op_counts(simplify_text(function("%x: T", "tensor<i32>", body), numerics="fast"))["dot_general"] == 1


def test_two_new_buffers_stay_two():
    make = "stablehlo.custom_call @CreateBuffer() {api_version = 4 : i32} : () -> memref<4xf32>"
    body = f"%a = {make}\n%b = {make}\nreturn %a, %b : memref<4xf32>, memref<4xf32>"
    assert simplify_text(function("", "memref<4xf32>, memref<4xf32>", body)).count("@CreateBuffer") == 2
