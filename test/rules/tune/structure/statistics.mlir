// RUN: opt-tool --simplify --only=statistic-keeps-axes %s | FileCheck %s

// CHECK-LABEL: func.func @statistic_keeps_axes(
// CHECK:         stablehlo.reshape {{.*}} -> tensor<4x1xf32>
// CHECK:         stablehlo.multiply {{.*}} : tensor<4x1xf32>
// CHECK:         dims = [0, 1]
func.func @statistic_keeps_axes(%x: tensor<4x4xf32>) -> tensor<4x4xf32> {
  %zero = stablehlo.constant dense<0.0> : tensor<f32>
  %share = stablehlo.constant dense<0.25> : tensor<4xf32>
  %mean_sum = stablehlo.reduce(%x init: %zero) applies stablehlo.add across dimensions = [1] : (tensor<4x4xf32>, tensor<f32>) -> tensor<4xf32>
  %mean = stablehlo.multiply %mean_sum, %share : tensor<4xf32>
  %r = stablehlo.broadcast_in_dim %mean, dims = [0] : (tensor<4xf32>) -> tensor<4x4xf32>
  return %r : tensor<4x4xf32>
}

// CHECK-LABEL: func.func @negative_other_axes(
// CHECK-NOT:     reshape
func.func @negative_other_axes(%x: tensor<4x4xf32>) -> tensor<4x4xf32> {
  %zero = stablehlo.constant dense<0.0> : tensor<f32>
  %share = stablehlo.constant dense<0.25> : tensor<4xf32>
  %mean_sum = stablehlo.reduce(%x init: %zero) applies stablehlo.add across dimensions = [1] : (tensor<4x4xf32>, tensor<f32>) -> tensor<4xf32>
  %mean = stablehlo.multiply %mean_sum, %share : tensor<4xf32>
  %r = stablehlo.broadcast_in_dim %mean, dims = [1] : (tensor<4xf32>) -> tensor<4x4xf32>
  return %r : tensor<4x4xf32>
}

// CHECK-LABEL: func.func @negative_other_operand(
// CHECK-NOT:     reshape
func.func @negative_other_operand(%x: tensor<4x4xf32>, %w: tensor<4xf32>) -> tensor<4x4xf32> {
  %zero = stablehlo.constant dense<0.0> : tensor<f32>
  %sum = stablehlo.reduce(%x init: %zero) applies stablehlo.add across dimensions = [1] : (tensor<4x4xf32>, tensor<f32>) -> tensor<4xf32>
  %y = stablehlo.multiply %sum, %w : tensor<4xf32>
  %r = stablehlo.broadcast_in_dim %y, dims = [0] : (tensor<4xf32>) -> tensor<4x4xf32>
  return %r : tensor<4x4xf32>
}

// CHECK-LABEL: func.func @negative_needed_as_it_is(
// CHECK-NOT:     reshape
func.func @negative_needed_as_it_is(%x: tensor<4x4xf32>) -> (tensor<4x4xf32>, tensor<4xf32>) {
  %zero = stablehlo.constant dense<0.0> : tensor<f32>
  %share = stablehlo.constant dense<0.25> : tensor<4xf32>
  %mean_sum = stablehlo.reduce(%x init: %zero) applies stablehlo.add across dimensions = [1] : (tensor<4x4xf32>, tensor<f32>) -> tensor<4xf32>
  %mean = stablehlo.multiply %mean_sum, %share : tensor<4xf32>
  %r = stablehlo.broadcast_in_dim %mean, dims = [0] : (tensor<4xf32>) -> tensor<4x4xf32>
  return %r, %mean : tensor<4x4xf32>, tensor<4xf32>
}
