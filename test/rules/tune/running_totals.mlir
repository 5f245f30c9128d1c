// RUN: opt-tool --simplify --backend=%S/slow_routines.toml --enable=tune-running-totals %s | FileCheck %s

// CHECK-LABEL: func.func @running_total_as_loop(
// CHECK-NOT:     stablehlo.reduce_window
// CHECK:         stablehlo.while
// CHECK:         stablehlo.maximum
func.func @running_total_as_loop(%arg0: tensor<6x16xf32>) -> (tensor<6x16xf32>) {
  %cst = stablehlo.constant dense<0xFF800000> : tensor<f32>
  %0 = "stablehlo.reduce_window"(%arg0, %cst) <{base_dilations = array<i64: 1, 1>, padding = dense<[[0, 5], [0, 0]]> : tensor<2x2xi64>, window_dilations = array<i64: 1, 1>, window_dimensions = array<i64: 6, 1>, window_strides = array<i64: 1, 1>}> ({
  ^bb0(%arg1: tensor<f32>, %arg2: tensor<f32>):
    %1 = stablehlo.maximum %arg1, %arg2 : tensor<f32>
    stablehlo.return %1 : tensor<f32>
  }) : (tensor<6x16xf32>, tensor<f32>) -> tensor<6x16xf32>
  return %0 : tensor<6x16xf32>
}

// CHECK-LABEL: func.func @running_sum_as_dot(
// CHECK:         stablehlo.is_finite
// CHECK:         stablehlo.dot_general
// CHECK:         stablehlo.reduce_window
func.func @running_sum_as_dot(%arg0: tensor<2x12xf32>) -> (tensor<2x12xf32>) {
  %cst = stablehlo.constant dense<0.000000e+00> : tensor<f32>
  %0 = "stablehlo.reduce_window"(%arg0, %cst) <{base_dilations = array<i64: 1, 1>, padding = dense<[[0, 0], [11, 0]]> : tensor<2x2xi64>, window_dilations = array<i64: 1, 1>, window_dimensions = array<i64: 1, 12>, window_strides = array<i64: 1, 1>}> ({
  ^bb0(%arg1: tensor<f32>, %arg2: tensor<f32>):
    %1 = stablehlo.add %arg1, %arg2 : tensor<f32>
    stablehlo.return %1 : tensor<f32>
  }) : (tensor<2x12xf32>, tensor<f32>) -> tensor<2x12xf32>
  return %0 : tensor<2x12xf32>
}

// CHECK-LABEL: func.func @running_total_by_rows(
// CHECK-NOT:     stablehlo.reduce_window
// CHECK:         stablehlo.while
// CHECK:         stablehlo.while
func.func @running_total_by_rows(%arg0: tensor<2x512xi32>) -> (tensor<2x512xi32>) {
  %c = stablehlo.constant dense<0> : tensor<i32>
  %0 = "stablehlo.reduce_window"(%arg0, %c) <{base_dilations = array<i64: 1, 1>, padding = dense<[[0, 0], [511, 0]]> : tensor<2x2xi64>, window_dilations = array<i64: 1, 1>, window_dimensions = array<i64: 1, 512>, window_strides = array<i64: 1, 1>}> ({
  ^bb0(%arg1: tensor<i32>, %arg2: tensor<i32>):
    %1 = stablehlo.add %arg1, %arg2 : tensor<i32>
    stablehlo.return %1 : tensor<i32>
  }) : (tensor<2x512xi32>, tensor<i32>) -> tensor<2x512xi32>
  return %0 : tensor<2x512xi32>
}
