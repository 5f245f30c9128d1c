// RUN: opt-tool --simplify --only=propagation %s | FileCheck %s --check-prefixes=CHECK,ROUND
// RUN: opt-tool --simplify --only=propagation --numerics=exact %s | FileCheck %s --check-prefixes=CHECK,EXACT

// CHECK-LABEL: func.func @transpose_region_norm(
// CHECK-NOT:   transpose
// CHECK:       dimensions = [1]
// CHECK-NEXT:  dims = [0, 2]
// CHECK-NEXT:  subtract
// CHECK-NEXT:  %arg1, dims = [1]
// CHECK-NEXT:  multiply
// CHECK-NEXT:  return
func.func @transpose_region_norm(%x: tensor<2x3x4xf32>, %gain: tensor<3xf32>) -> tensor<2x3x4xf32> {
  %z = stablehlo.constant dense<0.0> : tensor<f32>
  %t = stablehlo.transpose %x, dims = [0, 2, 1] : (tensor<2x3x4xf32>) -> tensor<2x4x3xf32>
  %s = stablehlo.reduce(%t init: %z) applies stablehlo.add across dimensions = [2] : (tensor<2x4x3xf32>, tensor<f32>) -> tensor<2x4xf32>
  %w = stablehlo.broadcast_in_dim %s, dims = [0, 1] : (tensor<2x4xf32>) -> tensor<2x4x3xf32>
  %d = stablehlo.subtract %t, %w : tensor<2x4x3xf32>
  %g = stablehlo.broadcast_in_dim %gain, dims = [2] : (tensor<3xf32>) -> tensor<2x4x3xf32>
  %m = stablehlo.multiply %d, %g : tensor<2x4x3xf32>
  %r = stablehlo.transpose %m, dims = [0, 2, 1] : (tensor<2x4x3xf32>) -> tensor<2x3x4xf32>
  return %r : tensor<2x3x4xf32>
}

// Each sum becomes what the other was.
// CHECK-LABEL: func.func @transpose_region_square(
// CHECK-NOT:   transpose
// CHECK:       dimensions = [1]
// CHECK-NEXT:  dimensions = [0]
func.func @transpose_region_square(%x: tensor<3x3xf32>) -> (tensor<3xf32>, tensor<3xf32>) {
  %z = stablehlo.constant dense<0.0> : tensor<f32>
  %t = stablehlo.transpose %x, dims = [1, 0] : (tensor<3x3xf32>) -> tensor<3x3xf32>
  %e = stablehlo.negate %t : tensor<3x3xf32>
  %rows = stablehlo.reduce(%e init: %z) applies stablehlo.add across dimensions = [0] : (tensor<3x3xf32>, tensor<f32>) -> tensor<3xf32>
  %columns = stablehlo.reduce(%e init: %z) applies stablehlo.add across dimensions = [1] : (tensor<3x3xf32>, tensor<f32>) -> tensor<3xf32>
  return %rows, %columns : tensor<3xf32>, tensor<3xf32>
}

// CHECK-LABEL: func.func @transpose_region_smaller_type(
// CHECK-NEXT:  transpose %arg0
// CHECK-NEXT:  convert
func.func @transpose_region_smaller_type(%x: tensor<2x3xi8>) -> tensor<3x2xi32> {
  %c = stablehlo.convert %x : (tensor<2x3xi8>) -> tensor<2x3xi32>
  %r = stablehlo.transpose %c, dims = [1, 0] : (tensor<2x3xi32>) -> tensor<3x2xi32>
  return %r : tensor<3x2xi32>
}

// CHECK-LABEL: func.func @transpose_region_dot(
// CHECK-NEXT:  dot_general %arg1, %arg0, contracting_dims = [0] x [1], precision = [HIGHEST, DEFAULT]
// CHECK-NOT:   transpose
// CHECK:       return
func.func @transpose_region_dot(%x: tensor<2x4xf32>, %y: tensor<4x3xf32>, %bias: tensor<3xf32>) -> tensor<3x2xf32> {
  %d = stablehlo.dot_general %x, %y, contracting_dims = [1] x [0], precision = [DEFAULT, HIGHEST] : (tensor<2x4xf32>, tensor<4x3xf32>) -> tensor<2x3xf32>
  %w = stablehlo.broadcast_in_dim %bias, dims = [1] : (tensor<3xf32>) -> tensor<2x3xf32>
  %s = stablehlo.add %d, %w : tensor<2x3xf32>
  %r = stablehlo.transpose %s, dims = [1, 0] : (tensor<2x3xf32>) -> tensor<3x2xf32>
  return %r : tensor<3x2xf32>
}

// CHECK-LABEL: func.func @transpose_region_convolution(
// CHECK-NEXT:  abs %arg0
// CHECK-NEXT:  dim_numbers = [b, f, 0]x[0, i, o]->[b, 0, f]
func.func @transpose_region_convolution(%x: tensor<1x2x4xf32>, %k: tensor<2x2x2xf32>) -> tensor<1x3x2xf32> {
  %t = stablehlo.transpose %x, dims = [0, 2, 1] : (tensor<1x2x4xf32>) -> tensor<1x4x2xf32>
  %e = stablehlo.abs %t : tensor<1x4x2xf32>
  %r = stablehlo.convolution(%e, %k) dim_numbers = [b, 0, f]x[0, i, o]->[b, 0, f], window = {}
    {batch_group_count = 1 : i64, feature_group_count = 1 : i64} : (tensor<1x4x2xf32>, tensor<2x2x2xf32>) -> tensor<1x3x2xf32>
  return %r : tensor<1x3x2xf32>
}

// CHECK-LABEL: func.func @transpose_region_window(
// CHECK-NOT:   transpose
// CHECK:       window_dimensions = array<i64: 1, 2>, window_strides = array<i64: 1, 2>
// CHECK-NOT:   transpose
// CHECK:       return
func.func @transpose_region_window(%x: tensor<2x4xf32>) -> tensor<2x2xf32> {
  %z = stablehlo.constant dense<0.0> : tensor<f32>
  %t = stablehlo.transpose %x, dims = [1, 0] : (tensor<2x4xf32>) -> tensor<4x2xf32>
  %p = "stablehlo.reduce_window"(%t, %z) <{window_dimensions = array<i64: 2, 1>, window_strides = array<i64: 2, 1>}> ({
  ^bb0(%lhs: tensor<f32>, %rhs: tensor<f32>):
    %sum = stablehlo.add %lhs, %rhs : tensor<f32>
    stablehlo.return %sum : tensor<f32>
  }) : (tensor<4x2xf32>, tensor<f32>) -> tensor<2x2xf32>
  %r = stablehlo.transpose %p, dims = [1, 0] : (tensor<2x2xf32>) -> tensor<2x2xf32>
  return %r : tensor<2x2xf32>
}

// CHECK-LABEL: func.func @transpose_region_reshape(
// CHECK-NEXT:  reshape %arg0
// CHECK-NEXT:  abs
// CHECK-NEXT:  return
func.func @transpose_region_reshape(%x: tensor<6x4xf32>) -> tensor<2x3x4xf32> {
  %t = stablehlo.transpose %x, dims = [1, 0] : (tensor<6x4xf32>) -> tensor<4x6xf32>
  %s = stablehlo.reshape %t : (tensor<4x6xf32>) -> tensor<4x2x3xf32>
  %e = stablehlo.abs %s : tensor<4x2x3xf32>
  %r = stablehlo.transpose %e, dims = [1, 2, 0] : (tensor<4x2x3xf32>) -> tensor<2x3x4xf32>
  return %r : tensor<2x3x4xf32>
}

// CHECK-LABEL: func.func @negative_transpose_region_order_of_sum(
// EXACT:       transpose
// ROUND-NOT:   transpose
// CHECK:       reduce
func.func @negative_transpose_region_order_of_sum(%x: tensor<2x3xf32>) -> tensor<f32> {
  %z = stablehlo.constant dense<0.0> : tensor<f32>
  %t = stablehlo.transpose %x, dims = [1, 0] : (tensor<2x3xf32>) -> tensor<3x2xf32>
  %r = stablehlo.reduce(%t init: %z) applies stablehlo.add across dimensions = [0, 1] : (tensor<3x2xf32>, tensor<f32>) -> tensor<f32>
  return %r : tensor<f32>
}

// CHECK-LABEL: func.func @negative_transpose_region_order_matters(
// CHECK:       transpose
// CHECK-NEXT:  reduce
func.func @negative_transpose_region_order_matters(%x: tensor<2x3xi32>) -> tensor<i32> {
  %z = stablehlo.constant dense<0> : tensor<i32>
  %t = stablehlo.transpose %x, dims = [1, 0] : (tensor<2x3xi32>) -> tensor<3x2xi32>
  %r = stablehlo.reduce(%t init: %z) across dimensions = [0, 1] : (tensor<3x2xi32>, tensor<i32>) -> tensor<i32>
  reducer(%lhs: tensor<i32>, %rhs: tensor<i32>) {
    %rest = stablehlo.subtract %rhs, %lhs : tensor<i32>
    stablehlo.return %rest : tensor<i32>
  }
  return %r : tensor<i32>
}

// CHECK-LABEL: func.func @negative_transpose_region_both_orders(
// CHECK-NEXT:  %[[E:.+]] = stablehlo.abs %arg0
// CHECK-NEXT:  %[[T:.+]] = stablehlo.transpose %[[E]]
// CHECK-NEXT:  subtract %[[E]], %[[T]]
func.func @negative_transpose_region_both_orders(%x: tensor<3x3xf32>) -> tensor<3x3xf32> {
  %e = stablehlo.abs %x : tensor<3x3xf32>
  %t = stablehlo.transpose %e, dims = [1, 0] : (tensor<3x3xf32>) -> tensor<3x3xf32>
  %r = stablehlo.subtract %e, %t : tensor<3x3xf32>
  return %r : tensor<3x3xf32>
}

// CHECK-LABEL: func.func @negative_transpose_region_more_bytes(
// CHECK-NEXT:  transpose %arg0
// CHECK-NEXT:  transpose %arg1
func.func @negative_transpose_region_more_bytes(%x: tensor<2x3xi8>, %y: tensor<2x3xi8>) -> tensor<3x2xi32> {
  %s = stablehlo.transpose %x, dims = [1, 0] : (tensor<2x3xi8>) -> tensor<3x2xi8>
  %t = stablehlo.transpose %y, dims = [1, 0] : (tensor<2x3xi8>) -> tensor<3x2xi8>
  %a = stablehlo.convert %s : (tensor<3x2xi8>) -> tensor<3x2xi32>
  %c = stablehlo.convert %t : (tensor<3x2xi8>) -> tensor<3x2xi32>
  %r = stablehlo.add %a, %c : tensor<3x2xi32>
  return %r : tensor<3x2xi32>
}

// CHECK-LABEL: func.func @negative_transpose_region_merged_axes_part(
// CHECK-NEXT:  transpose %arg0
// CHECK-NEXT:  reshape
func.func @negative_transpose_region_merged_axes_part(%x: tensor<2x3xf32>) -> tensor<6xf32> {
  %t = stablehlo.transpose %x, dims = [1, 0] : (tensor<2x3xf32>) -> tensor<3x2xf32>
  %s = stablehlo.reshape %t : (tensor<3x2xf32>) -> tensor<6xf32>
  %r = stablehlo.abs %s : tensor<6xf32>
  return %r : tensor<6xf32>
}
