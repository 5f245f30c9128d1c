// RUN: opt-tool --simplify --only=tune-softmax --enable=tune-softmax --fast-math %s | FileCheck %s

// CHECK-LABEL: func.func @masked_row_from_maximum(
// CHECK:         %[[MAX:.+]] = stablehlo.reduce
// CHECK-NOT:     stablehlo.reduce
// CHECK:         stablehlo.compare EQ, %[[MAX]],
func.func @masked_row_from_maximum(%s: tensor<3x3xf32>) -> tensor<3xf32> {
  %low = stablehlo.constant dense<0xFF800000> : tensor<f32>
  %zero = stablehlo.constant dense<0.0> : tensor<f32>
  %bound = stablehlo.constant dense<0xFF800000> : tensor<3x3xf32>
  %true = stablehlo.constant dense<true> : tensor<i1>
  %max = stablehlo.reduce(%s init: %low) applies stablehlo.maximum across dimensions = [1] : (tensor<3x3xf32>, tensor<f32>) -> tensor<3xf32>
  %masked = stablehlo.compare EQ, %s, %bound : (tensor<3x3xf32>, tensor<3x3xf32>) -> tensor<3x3xi1>
  %all = stablehlo.reduce(%masked init: %true) applies stablehlo.and across dimensions = [1] : (tensor<3x3xi1>, tensor<i1>) -> tensor<3xi1>
  %ones = stablehlo.constant dense<1.0> : tensor<3xf32>
  %r = stablehlo.select %all, %ones, %max : tensor<3xi1>, tensor<3xf32>
  return %r : tensor<3xf32>
}

// CHECK-LABEL: func.func @negative_another_bound(
// CHECK:         applies stablehlo.and
func.func @negative_another_bound(%s: tensor<3x3xf32>) -> tensor<3xf32> {
  %low = stablehlo.constant dense<0xFF800000> : tensor<f32>
  %zero = stablehlo.constant dense<0.0> : tensor<f32>
  %bound = stablehlo.constant dense<1.0> : tensor<3x3xf32>
  %true = stablehlo.constant dense<true> : tensor<i1>
  %max = stablehlo.reduce(%s init: %low) applies stablehlo.maximum across dimensions = [1] : (tensor<3x3xf32>, tensor<f32>) -> tensor<3xf32>
  %masked = stablehlo.compare EQ, %s, %bound : (tensor<3x3xf32>, tensor<3x3xf32>) -> tensor<3x3xi1>
  %all = stablehlo.reduce(%masked init: %true) applies stablehlo.and across dimensions = [1] : (tensor<3x3xi1>, tensor<i1>) -> tensor<3xi1>
  %ones = stablehlo.constant dense<1.0> : tensor<3xf32>
  %r = stablehlo.select %all, %ones, %max : tensor<3xi1>, tensor<3xf32>
  return %r : tensor<3xf32>
}

// CHECK-LABEL: func.func @negative_any_element(
// CHECK:         applies stablehlo.or
func.func @negative_any_element(%s: tensor<3x3xf32>) -> tensor<3xf32> {
  %low = stablehlo.constant dense<0xFF800000> : tensor<f32>
  %zero = stablehlo.constant dense<0.0> : tensor<f32>
  %bound = stablehlo.constant dense<0xFF800000> : tensor<3x3xf32>
  %true = stablehlo.constant dense<true> : tensor<i1>
  %max = stablehlo.reduce(%s init: %low) applies stablehlo.maximum across dimensions = [1] : (tensor<3x3xf32>, tensor<f32>) -> tensor<3xf32>
  %masked = stablehlo.compare EQ, %s, %bound : (tensor<3x3xf32>, tensor<3x3xf32>) -> tensor<3x3xi1>
  %all = stablehlo.reduce(%masked init: %true) applies stablehlo.or across dimensions = [1] : (tensor<3x3xi1>, tensor<i1>) -> tensor<3xi1>
  %ones = stablehlo.constant dense<1.0> : tensor<3xf32>
  %r = stablehlo.select %all, %ones, %max : tensor<3xi1>, tensor<3xf32>
  return %r : tensor<3xf32>
}

// CHECK-LABEL: func.func @negative_maximum_of_columns(
// CHECK:         applies stablehlo.and
func.func @negative_maximum_of_columns(%s: tensor<3x3xf32>) -> tensor<3xf32> {
  %low = stablehlo.constant dense<0xFF800000> : tensor<f32>
  %zero = stablehlo.constant dense<0.0> : tensor<f32>
  %bound = stablehlo.constant dense<0xFF800000> : tensor<3x3xf32>
  %true = stablehlo.constant dense<true> : tensor<i1>
  %max = stablehlo.reduce(%s init: %low) applies stablehlo.maximum across dimensions = [0] : (tensor<3x3xf32>, tensor<f32>) -> tensor<3xf32>
  %masked = stablehlo.compare EQ, %s, %bound : (tensor<3x3xf32>, tensor<3x3xf32>) -> tensor<3x3xi1>
  %all = stablehlo.reduce(%masked init: %true) applies stablehlo.and across dimensions = [1] : (tensor<3x3xi1>, tensor<i1>) -> tensor<3xi1>
  %ones = stablehlo.constant dense<1.0> : tensor<3xf32>
  %r = stablehlo.select %all, %ones, %max : tensor<3xi1>, tensor<3xf32>
  return %r : tensor<3xf32>
}

// CHECK-LABEL: func.func @negative_maximum_from_zero(
// CHECK:         applies stablehlo.and
func.func @negative_maximum_from_zero(%s: tensor<3x3xf32>) -> tensor<3xf32> {
  %low = stablehlo.constant dense<0xFF800000> : tensor<f32>
  %zero = stablehlo.constant dense<0.0> : tensor<f32>
  %bound = stablehlo.constant dense<0xFF800000> : tensor<3x3xf32>
  %true = stablehlo.constant dense<true> : tensor<i1>
  %max = stablehlo.reduce(%s init: %zero) applies stablehlo.maximum across dimensions = [1] : (tensor<3x3xf32>, tensor<f32>) -> tensor<3xf32>
  %masked = stablehlo.compare EQ, %s, %bound : (tensor<3x3xf32>, tensor<3x3xf32>) -> tensor<3x3xi1>
  %all = stablehlo.reduce(%masked init: %true) applies stablehlo.and across dimensions = [1] : (tensor<3x3xi1>, tensor<i1>) -> tensor<3xi1>
  %ones = stablehlo.constant dense<1.0> : tensor<3xf32>
  %r = stablehlo.select %all, %ones, %max : tensor<3xi1>, tensor<3xf32>
  return %r : tensor<3xf32>
}

// CHECK-LABEL: func.func @zeroed_rows_after_dot(
// CHECK:         %[[DOT:.+]] = stablehlo.dot_general %arg1, %arg2
// CHECK:         stablehlo.select %{{.+}}, %{{.+}}, %[[DOT]]
func.func @zeroed_rows_after_dot(%p: tensor<4xi1>, %x: tensor<4x4xf32>, %y: tensor<4x2xf32>) -> tensor<4x2xf32> {
  %fill = stablehlo.constant dense<0.0> : tensor<4x4xf32>
  %test = stablehlo.broadcast_in_dim %p, dims = [0] : (tensor<4xi1>) -> tensor<4x4xi1>
  %kept = stablehlo.select %test, %fill, %x : tensor<4x4xi1>, tensor<4x4xf32>
  %r = stablehlo.dot_general %kept, %y, contracting_dims = [1] x [0] : (tensor<4x4xf32>, tensor<4x2xf32>) -> tensor<4x2xf32>
  return %r : tensor<4x2xf32>
}

// CHECK-LABEL: func.func @zeroed_rows_after_dot_where_false(
// CHECK:         %[[DOT:.+]] = stablehlo.dot_general %arg1, %arg2
// CHECK:         stablehlo.select %{{.+}}, %[[DOT]], %
func.func @zeroed_rows_after_dot_where_false(%p: tensor<4xi1>, %x: tensor<4x4xf32>, %y: tensor<4x2xf32>) -> tensor<4x2xf32> {
  %fill = stablehlo.constant dense<0.0> : tensor<4x4xf32>
  %test = stablehlo.broadcast_in_dim %p, dims = [0] : (tensor<4xi1>) -> tensor<4x4xi1>
  %kept = stablehlo.select %test, %x, %fill : tensor<4x4xi1>, tensor<4x4xf32>
  %r = stablehlo.dot_general %kept, %y, contracting_dims = [1] x [0] : (tensor<4x4xf32>, tensor<4x2xf32>) -> tensor<4x2xf32>
  return %r : tensor<4x2xf32>
}

// CHECK-LABEL: func.func @negative_filled_with_ones(
// CHECK:         stablehlo.select
// CHECK:         stablehlo.dot_general
func.func @negative_filled_with_ones(%p: tensor<4xi1>, %x: tensor<4x4xf32>, %y: tensor<4x2xf32>) -> tensor<4x2xf32> {
  %fill = stablehlo.constant dense<1.0> : tensor<4x4xf32>
  %test = stablehlo.broadcast_in_dim %p, dims = [0] : (tensor<4xi1>) -> tensor<4x4xi1>
  %kept = stablehlo.select %test, %fill, %x : tensor<4x4xi1>, tensor<4x4xf32>
  %r = stablehlo.dot_general %kept, %y, contracting_dims = [1] x [0] : (tensor<4x4xf32>, tensor<4x2xf32>) -> tensor<4x2xf32>
  return %r : tensor<4x2xf32>
}

// CHECK-LABEL: func.func @negative_columns_zeroed(
// CHECK:         stablehlo.select
// CHECK:         stablehlo.dot_general
func.func @negative_columns_zeroed(%p: tensor<4xi1>, %x: tensor<4x4xf32>, %y: tensor<4x2xf32>) -> tensor<4x2xf32> {
  %fill = stablehlo.constant dense<0.0> : tensor<4x4xf32>
  %test = stablehlo.broadcast_in_dim %p, dims = [1] : (tensor<4xi1>) -> tensor<4x4xi1>
  %kept = stablehlo.select %test, %fill, %x : tensor<4x4xi1>, tensor<4x4xf32>
  %r = stablehlo.dot_general %kept, %y, contracting_dims = [1] x [0] : (tensor<4x4xf32>, tensor<4x2xf32>) -> tensor<4x2xf32>
  return %r : tensor<4x2xf32>
}

// CHECK-LABEL: func.func @negative_result_is_larger(
// CHECK:         stablehlo.select
// CHECK:         stablehlo.dot_general
func.func @negative_result_is_larger(%p: tensor<4xi1>, %x: tensor<4x4xf32>, %y: tensor<4x5xf32>) -> tensor<4x5xf32> {
  %fill = stablehlo.constant dense<0.0> : tensor<4x4xf32>
  %test = stablehlo.broadcast_in_dim %p, dims = [0] : (tensor<4xi1>) -> tensor<4x4xi1>
  %kept = stablehlo.select %test, %fill, %x : tensor<4x4xi1>, tensor<4x4xf32>
  %r = stablehlo.dot_general %kept, %y, contracting_dims = [1] x [0] : (tensor<4x4xf32>, tensor<4x5xf32>) -> tensor<4x5xf32>
  return %r : tensor<4x5xf32>
}
