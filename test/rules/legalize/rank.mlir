// RUN: opt-tool --simplify --backend=coreml --only=rank,reshape-of-reshape,reshape-identity %s | FileCheck %s

// CHECK-LABEL: func.func @lower_rank_of_elementwise(
// CHECK:         stablehlo.subtract {{.*}} : tensor<6x2x12xi32>
func.func @lower_rank_of_elementwise(%x: tensor<12x12xi32>, %v: tensor<2xi32>) -> tensor<144xi32> {
  %h = stablehlo.reshape %x : (tensor<12x12xi32>) -> tensor<2x3x2x2x3x2xi32>
  %b = stablehlo.broadcast_in_dim %v, dims = [2] : (tensor<2xi32>) -> tensor<2x3x2x2x3x2xi32>
  %y = stablehlo.subtract %h, %b : tensor<2x3x2x2x3x2xi32>
  %r = stablehlo.reshape %y : (tensor<2x3x2x2x3x2xi32>) -> tensor<144xi32>
  return %r : tensor<144xi32>
}

// CHECK-LABEL: func.func @lower_rank_of_constant(
// CHECK:         dense<[1, 2]>
func.func @lower_rank_of_constant() -> tensor<2xi32> {
  %y = stablehlo.constant dense<[[[[[[1, 2]]]]]]> : tensor<1x1x1x1x1x2xi32>
  %r = stablehlo.reshape %y : (tensor<1x1x1x1x1x2xi32>) -> tensor<2xi32>
  return %r : tensor<2xi32>
}

// CHECK-LABEL: func.func @lower_rank_of_iota(
// CHECK:         stablehlo.iota dim = 1 : tensor<24x3x2xi32>
func.func @lower_rank_of_iota() -> tensor<144xi32> {
  %y = stablehlo.iota dim = 4 : tensor<2x3x2x2x3x2xi32>
  %r = stablehlo.reshape %y : (tensor<2x3x2x2x3x2xi32>) -> tensor<144xi32>
  return %r : tensor<144xi32>
}

// CHECK-LABEL: func.func @lower_rank_of_broadcast(
// CHECK:         stablehlo.transpose
// CHECK:         -> tensor<2x3x6xi32>
// CHECK:         -> tensor<12x2x3xi32>
// CHECK:         -> tensor<72x2x1xi32>
func.func @lower_rank_of_broadcast(%x: tensor<2x3x2xi32>) -> tensor<144xi32> {
  %y = stablehlo.broadcast_in_dim %x, dims = [2, 4, 0] : (tensor<2x3x2xi32>) -> tensor<2x3x2x2x3x2xi32>
  %r = stablehlo.reshape %y : (tensor<2x3x2x2x3x2xi32>) -> tensor<144xi32>
  return %r : tensor<144xi32>
}

// CHECK-LABEL: func.func @lower_rank_of_transpose(
// CHECK:         dims = [0, 2, 1, 3] : (tensor<6x2x2x6xi32>)
func.func @lower_rank_of_transpose(%x: tensor<12x12xi32>) -> tensor<144xi32> {
  %h = stablehlo.reshape %x : (tensor<12x12xi32>) -> tensor<2x3x2x2x3x2xi32>
  %y = stablehlo.transpose %h, dims = [0, 1, 3, 2, 4, 5] : (tensor<2x3x2x2x3x2xi32>) -> tensor<2x3x2x2x3x2xi32>
  %r = stablehlo.reshape %y : (tensor<2x3x2x2x3x2xi32>) -> tensor<144xi32>
  return %r : tensor<144xi32>
}

// CHECK-LABEL: func.func @lower_rank_of_transpose_in_steps(
// CHECK:         stablehlo.transpose
// CHECK:         stablehlo.transpose
func.func @lower_rank_of_transpose_in_steps(%x: tensor<12x12xi32>) -> tensor<144xi32> {
  %h = stablehlo.reshape %x : (tensor<12x12xi32>) -> tensor<2x3x2x2x3x2xi32>
  %y = stablehlo.transpose %h, dims = [5, 4, 3, 2, 1, 0] : (tensor<2x3x2x2x3x2xi32>) -> tensor<2x3x2x2x3x2xi32>
  %r = stablehlo.reshape %y : (tensor<2x3x2x2x3x2xi32>) -> tensor<144xi32>
  return %r : tensor<144xi32>
}

// CHECK-LABEL: func.func @lower_rank_along_axes(
// CHECK:         [0:2, 0:3:2, 0:24]
// CHECK:         [0:16, 1:3, 0:2]
// CHECK:         stablehlo.reverse
func.func @lower_rank_along_axes(%x: tensor<12x12xi32>) -> tensor<64xi32> {
  %h = stablehlo.reshape %x : (tensor<12x12xi32>) -> tensor<2x3x2x2x3x2xi32>
  %s = stablehlo.slice %h [0:2, 0:3:2, 0:2, 0:2, 1:3, 0:2] : (tensor<2x3x2x2x3x2xi32>) -> tensor<2x2x2x2x2x2xi32>
  %y = stablehlo.reverse %s, dims = [0, 3] : tensor<2x2x2x2x2x2xi32>
  %r = stablehlo.reshape %y : (tensor<2x2x2x2x2x2xi32>) -> tensor<64xi32>
  return %r : tensor<64xi32>
}

// CHECK-LABEL: func.func @lower_rank_along_axes_of_pad(
// CHECK:         low = [0, 1, 0]
// CHECK:         high = [0, -1, 0]
func.func @lower_rank_along_axes_of_pad(%x: tensor<144xf32>) -> tensor<128xf32> {
  %v = stablehlo.constant dense<7.0> : tensor<f32>
  %h = stablehlo.reshape %x : (tensor<144xf32>) -> tensor<2x3x2x2x3x2xf32>
  %y = stablehlo.pad %h, %v, low = [0, 1, 0, 0, 0, 0], high = [0, 0, 0, 0, -1, 0], interior = [0, 0, 0, 0, 0, 0] : (tensor<2x3x2x2x3x2xf32>, tensor<f32>) -> tensor<2x4x2x2x2x2xf32>
  %r = stablehlo.reshape %y : (tensor<2x4x2x2x2x2xf32>) -> tensor<128xf32>
  return %r : tensor<128xf32>
}

// CHECK-LABEL: func.func @lower_rank_of_concatenate(
// CHECK:         -> tensor<2x6x24xi32>
func.func @lower_rank_of_concatenate(%x: tensor<12x12xi32>) -> tensor<288xi32> {
  %h = stablehlo.reshape %x : (tensor<12x12xi32>) -> tensor<2x3x2x2x3x2xi32>
  %y = stablehlo.concatenate %h, %h, dim = 1 : (tensor<2x3x2x2x3x2xi32>, tensor<2x3x2x2x3x2xi32>) -> tensor<2x6x2x2x3x2xi32>
  %r = stablehlo.reshape %y : (tensor<2x6x2x2x3x2xi32>) -> tensor<288xi32>
  return %r : tensor<288xi32>
}

// CHECK-LABEL: func.func @lower_rank_of_reduce(
// CHECK:         stablehlo.transpose
// CHECK:         across dimensions = [1] : (tensor<12x12xi32>
func.func @lower_rank_of_reduce(%x: tensor<12x12xi32>, %v: tensor<i32>) -> tensor<2x2x3xi32> {
  %h = stablehlo.reshape %x : (tensor<12x12xi32>) -> tensor<2x3x2x2x3x2xi32>
  %r = stablehlo.reduce(%h init: %v) applies stablehlo.maximum across dimensions = [1, 3, 5] : (tensor<2x3x2x2x3x2xi32>, tensor<i32>) -> tensor<2x2x3xi32>
  return %r : tensor<2x2x3xi32>
}

// CHECK-LABEL: func.func @lower_rank_of_dot(
// CHECK:         (tensor<2x24x3xi32>, tensor<2x5x3xi32>)
func.func @lower_rank_of_dot(%x: tensor<12x12xi32>, %w: tensor<3x2x5xi32>) -> tensor<240xi32> {
  %h = stablehlo.reshape %x : (tensor<12x12xi32>) -> tensor<2x3x2x2x3x2xi32>
  %y = stablehlo.dot_general %h, %w, batching_dims = [2] x [1], contracting_dims = [4] x [0] : (tensor<2x3x2x2x3x2xi32>, tensor<3x2x5xi32>) -> tensor<2x2x3x2x2x5xi32>
  %r = stablehlo.reshape %y : (tensor<2x2x3x2x2x5xi32>) -> tensor<240xi32>
  return %r : tensor<240xi32>
}

// CHECK-LABEL: func.func @negative_rank_is_taken(
// CHECK-NOT:     reshape
func.func @negative_rank_is_taken(%x: tensor<2x3x2x2x3xi32>) -> tensor<2x3x2x2x3xi32> {
  %r = stablehlo.negate %x : tensor<2x3x2x2x3xi32>
  return %r : tensor<2x3x2x2x3xi32>
}
