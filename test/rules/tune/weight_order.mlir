// RUN: opt-tool --simplify --backend=iree %s | FileCheck %s --check-prefixes=CHECK,LAST
// RUN: opt-tool --simplify --backend=xla --disable=dot-as-terms %s | FileCheck %s --check-prefixes=CHECK,KEPT

// CHECK-LABEL: func.func @order_weights_for_dot(
// LAST:          contracting_dims = [1] x [1]
// KEPT:          contracting_dims = [1] x [0]
func.func @order_weights_for_dot(%x: tensor<2x8xf32>) -> tensor<2x8xf32> {
  %w = stablehlo.constant dense<[[-5.0, -2.0, 1.0, 4.0, -4.0, -1.0, 2.0, 5.0], [2.0, 5.0, -3.0, 0.0, 3.0, -5.0, -2.0, 1.0], [-2.0, 1.0, 4.0, -4.0, -1.0, 2.0, 5.0, -3.0], [5.0, -3.0, 0.0, 3.0, -5.0, -2.0, 1.0, 4.0], [1.0, 4.0, -4.0, -1.0, 2.0, 5.0, -3.0, 0.0], [-3.0, 0.0, 3.0, -5.0, -2.0, 1.0, 4.0, -4.0], [4.0, -4.0, -1.0, 2.0, 5.0, -3.0, 0.0, 3.0], [0.0, 3.0, -5.0, -2.0, 1.0, 4.0, -4.0, -1.0]]> : tensor<8x8xf32>
  %r = stablehlo.dot_general %x, %w, contracting_dims = [1] x [0] : (tensor<2x8xf32>, tensor<8x8xf32>) -> tensor<2x8xf32>
  return %r : tensor<2x8xf32>
}

// CHECK-LABEL: func.func @negative_summed_axis_is_last(
// CHECK:         contracting_dims = [1] x [1]
func.func @negative_summed_axis_is_last(%x: tensor<2x8xf32>) -> tensor<2x8xf32> {
  %w = stablehlo.constant dense<[[-5.0, -2.0, 1.0, 4.0, -4.0, -1.0, 2.0, 5.0], [2.0, 5.0, -3.0, 0.0, 3.0, -5.0, -2.0, 1.0], [-2.0, 1.0, 4.0, -4.0, -1.0, 2.0, 5.0, -3.0], [5.0, -3.0, 0.0, 3.0, -5.0, -2.0, 1.0, 4.0], [1.0, 4.0, -4.0, -1.0, 2.0, 5.0, -3.0, 0.0], [-3.0, 0.0, 3.0, -5.0, -2.0, 1.0, 4.0, -4.0], [4.0, -4.0, -1.0, 2.0, 5.0, -3.0, 0.0, 3.0], [0.0, 3.0, -5.0, -2.0, 1.0, 4.0, -4.0, -1.0]]> : tensor<8x8xf32>
  %r = stablehlo.dot_general %x, %w, contracting_dims = [1] x [1] : (tensor<2x8xf32>, tensor<8x8xf32>) -> tensor<2x8xf32>
  return %r : tensor<2x8xf32>
}

// CHECK-LABEL: func.func @negative_read_in_both_orders(
// CHECK:         contracting_dims = [1] x [0]
// CHECK:         contracting_dims = [1] x [1]
func.func @negative_read_in_both_orders(%x: tensor<2x8xf32>) -> tensor<2x8xf32> {
  %w = stablehlo.constant dense<[[-5.0, -2.0, 1.0, 4.0, -4.0, -1.0, 2.0, 5.0], [2.0, 5.0, -3.0, 0.0, 3.0, -5.0, -2.0, 1.0], [-2.0, 1.0, 4.0, -4.0, -1.0, 2.0, 5.0, -3.0], [5.0, -3.0, 0.0, 3.0, -5.0, -2.0, 1.0, 4.0], [1.0, 4.0, -4.0, -1.0, 2.0, 5.0, -3.0, 0.0], [-3.0, 0.0, 3.0, -5.0, -2.0, 1.0, 4.0, -4.0], [4.0, -4.0, -1.0, 2.0, 5.0, -3.0, 0.0, 3.0], [0.0, 3.0, -5.0, -2.0, 1.0, 4.0, -4.0, -1.0]]> : tensor<8x8xf32>
  %d = stablehlo.dot_general %x, %w, contracting_dims = [1] x [0] : (tensor<2x8xf32>, tensor<8x8xf32>) -> tensor<2x8xf32>
  %t = stablehlo.tanh %d : tensor<2x8xf32>
  %r = stablehlo.dot_general %t, %w, contracting_dims = [1] x [1] : (tensor<2x8xf32>, tensor<8x8xf32>) -> tensor<2x8xf32>
  return %r : tensor<2x8xf32>
}
