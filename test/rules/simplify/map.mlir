// RUN: opt-tool --simplify --only=map %s | FileCheck %s

// CHECK-LABEL: func.func @map_to_elementwise(
// CHECK-NOT:     stablehlo.map
// CHECK:         stablehlo.negate %arg0
func.func @map_to_elementwise(%x: tensor<4xf32>) -> tensor<4xf32> {
  %r = "stablehlo.map"(%x) <{dimensions = array<i64: 0>}> ({
  ^bb0(%a: tensor<f32>):
    %c = stablehlo.constant dense<3.0> : tensor<f32>
    %n = stablehlo.negate %a : tensor<f32>
    %b = stablehlo.add %n, %c : tensor<f32>
    stablehlo.return %b : tensor<f32>
  }) : (tensor<4xf32>) -> tensor<4xf32>
  return %r : tensor<4xf32>
}

// CHECK-LABEL: func.func @negative_map_to_elementwise_barrier(
// CHECK:         stablehlo.map
func.func @negative_map_to_elementwise_barrier(%x: tensor<4xf32>) -> tensor<4xf32> {
  %r = "stablehlo.map"(%x) <{dimensions = array<i64: 0>}> ({
  ^bb0(%a: tensor<f32>):
    %b = stablehlo.optimization_barrier %a : tensor<f32>
    stablehlo.return %b : tensor<f32>
  }) : (tensor<4xf32>) -> tensor<4xf32>
  return %r : tensor<4xf32>
}
