// RUN: opt-tool --simplify --numerics=exact --backend=%S/slow_routines.toml --enable=tune-pooling %s | FileCheck %s

// CHECK-LABEL: func.func @window_by_axes(
// CHECK:         window_dimensions = array<i64: 3, 1>
// CHECK:         window_dimensions = array<i64: 1, 4>
func.func @window_by_axes(%arg0: tensor<9x10xf32>) -> (tensor<9x10xf32>) {
  %cst = stablehlo.constant dense<0xFF800000> : tensor<f32>
  %0 = "stablehlo.reduce_window"(%arg0, %cst) <{base_dilations = array<i64: 1, 1>, padding = dense<[[1, 1], [1, 2]]> : tensor<2x2xi64>, window_dilations = array<i64: 1, 1>, window_dimensions = array<i64: 3, 4>, window_strides = array<i64: 1, 1>}> ({
  ^bb0(%arg1: tensor<f32>, %arg2: tensor<f32>):
    %1 = stablehlo.maximum %arg1, %arg2 : tensor<f32>
    stablehlo.return %1 : tensor<f32>
  }) : (tensor<9x10xf32>, tensor<f32>) -> tensor<9x10xf32>
  return %0 : tensor<9x10xf32>
}
