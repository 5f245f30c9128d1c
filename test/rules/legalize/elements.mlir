// RUN: opt-tool --simplify --only=widen-halves,widen-small-integers,sum-in-floats %s | FileCheck %s

// CHECK-LABEL: func.func @widen_halves(
// CHECK:         stablehlo.exponential_minus_one {{.*}} : tensor<4xf32>
func.func @widen_halves(%arg0: tensor<4xf16>) -> tensor<4xf16> {
  %0 = stablehlo.exponential_minus_one %arg0 : tensor<4xf16>
  return %0 : tensor<4xf16>
}

// CHECK-LABEL: func.func @negative_takes_halves(
// CHECK-NOT:     f32
func.func @negative_takes_halves(%arg0: tensor<4xf16>) -> tensor<4xf16> {
  %0 = stablehlo.exponential %arg0 : tensor<4xf16>
  return %0 : tensor<4xf16>
}

// CHECK-LABEL: func.func @widen_small_integers(
// CHECK:         stablehlo.maximum {{.*}} : tensor<4xi32>
func.func @widen_small_integers(%arg0: tensor<4xui8>, %arg1: tensor<4xui8>) -> tensor<4xui8> {
  %0 = stablehlo.maximum %arg0, %arg1 : tensor<4xui8>
  return %0 : tensor<4xui8>
}

// CHECK-LABEL: func.func @negative_may_wrap(
// CHECK-NOT:     i32
func.func @negative_may_wrap(%arg0: tensor<4xi8>, %arg1: tensor<4xi8>) -> tensor<4xi8> {
  %0 = stablehlo.add %arg0, %arg1 : tensor<4xi8>
  return %0 : tensor<4xi8>
}

// CHECK-LABEL: func.func @negative_too_wide(
// CHECK-NOT:     xi32
func.func @negative_too_wide(%arg0: tensor<4xui32>, %arg1: tensor<4xui32>) -> tensor<4xui32> {
  %0 = stablehlo.maximum %arg0, %arg1 : tensor<4xui32>
  return %0 : tensor<4xui32>
}

// CHECK-LABEL: func.func @sum_in_floats(
// CHECK:         stablehlo.dot_general {{.*}} -> tensor<2x2xf32>
// CHECK:         stablehlo.compare GT
func.func @sum_in_floats(%arg0: tensor<2x3xi1>, %arg1: tensor<3x2xi1>) -> tensor<2x2xi1> {
  %0 = stablehlo.dot_general %arg0, %arg1, contracting_dims = [1] x [0] : (tensor<2x3xi1>, tensor<3x2xi1>) -> tensor<2x2xi1>
  return %0 : tensor<2x2xi1>
}

// CHECK-LABEL: func.func @sum_in_floats_of_a_window(
// CHECK:         stablehlo.maximum {{.*}} : tensor<f32>
func.func @sum_in_floats_of_a_window(%arg0: tensor<5xi1>) -> tensor<5xi1> {
  %c = stablehlo.constant dense<false> : tensor<i1>
  %0 = "stablehlo.reduce_window"(%arg0, %c) <{base_dilations = array<i64: 1>, padding = dense<[[0, 1]]> : tensor<1x2xi64>, window_dilations = array<i64: 1>, window_dimensions = array<i64: 2>, window_strides = array<i64: 1>}> ({
  ^bb0(%arg1: tensor<i1>, %arg2: tensor<i1>):
    %1 = stablehlo.or %arg1, %arg2 : tensor<i1>
    stablehlo.return %1 : tensor<i1>
  }) : (tensor<5xi1>, tensor<i1>) -> tensor<5xi1>
  return %0 : tensor<5xi1>
}

// CHECK-LABEL: func.func @sum_in_floats_of_bytes(
// CHECK:         stablehlo.convolution{{.*}} -> tensor<1x1x3xf32>
func.func @sum_in_floats_of_bytes(%arg0: tensor<1x2x4xi8>, %arg1: tensor<1x2x2xi8>) -> tensor<1x1x3xi32> {
  %0 = stablehlo.convert %arg0 : (tensor<1x2x4xi8>) -> tensor<1x2x4xi32>
  %1 = stablehlo.convert %arg1 : (tensor<1x2x2xi8>) -> tensor<1x2x2xi32>
  %2 = stablehlo.convolution(%0, %1) dim_numbers = [b, f, 0]x[o, i, 0]->[b, f, 0], window = {stride = [1], pad = [[0, 0]]} {batch_group_count = 1 : i64, feature_group_count = 1 : i64} : (tensor<1x2x4xi32>, tensor<1x2x2xi32>) -> tensor<1x1x3xi32>
  return %2 : tensor<1x1x3xi32>
}

// CHECK-LABEL: func.func @negative_parity(
// CHECK-NOT:     f32
func.func @negative_parity(%arg0: tensor<5xi1>) -> tensor<4xi1> {
  %c = stablehlo.constant dense<false> : tensor<i1>
  %0 = "stablehlo.reduce_window"(%arg0, %c) <{base_dilations = array<i64: 1>, padding = dense<0> : tensor<1x2xi64>, window_dilations = array<i64: 1>, window_dimensions = array<i64: 2>, window_strides = array<i64: 1>}> ({
  ^bb0(%arg1: tensor<i1>, %arg2: tensor<i1>):
    %1 = stablehlo.xor %arg1, %arg2 : tensor<i1>
    stablehlo.return %1 : tensor<i1>
  }) : (tensor<5xi1>, tensor<i1>) -> tensor<4xi1>
  return %0 : tensor<4xi1>
}

// CHECK-LABEL: func.func @negative_large_integers(
// CHECK-NOT:     f32
func.func @negative_large_integers(%arg0: tensor<1x2x4xi32>, %arg1: tensor<1x2x2xi32>) -> tensor<1x1x3xi32> {
  %0 = stablehlo.convolution(%arg0, %arg1) dim_numbers = [b, f, 0]x[o, i, 0]->[b, f, 0], window = {stride = [1], pad = [[0, 0]]} {batch_group_count = 1 : i64, feature_group_count = 1 : i64} : (tensor<1x2x4xi32>, tensor<1x2x2xi32>) -> tensor<1x1x3xi32>
  return %0 : tensor<1x1x3xi32>
}
