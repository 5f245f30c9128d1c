// RUN: opt-tool --simplify --only=tune-softmax --enable=tune-softmax --fast-math %s | FileCheck %s

// CHECK-LABEL: func.func @softmax_guard_after_dot(
// CHECK:         %[[MAX:.+]] = stablehlo.reduce(%arg0
// CHECK-NOT:     applies stablehlo.and
// CHECK:         %[[DOT:.+]] = stablehlo.dot_general
// CHECK:         stablehlo.divide %[[DOT]],
// CHECK:         stablehlo.compare EQ, %[[MAX]],
// CHECK:         stablehlo.select
func.func @softmax_guard_after_dot(%s: tensor<4x4xf32>, %v: tensor<4x2xf32>) -> tensor<4x2xf32> {
  %low = stablehlo.constant dense<0xFF800000> : tensor<f32>
  %zero = stablehlo.constant dense<0.0> : tensor<f32>
  %true = stablehlo.constant dense<true> : tensor<i1>
  %bound = stablehlo.constant dense<0xFF800000> : tensor<4x4xf32>
  %fill = stablehlo.constant dense<0.0> : tensor<4x4xf32>
  %max = stablehlo.reduce(%s init: %low) applies stablehlo.maximum across dimensions = [1] : (tensor<4x4xf32>, tensor<f32>) -> tensor<4xf32>
  %shift = stablehlo.broadcast_in_dim %max, dims = [0] : (tensor<4xf32>) -> tensor<4x4xf32>
  %shifted = stablehlo.subtract %s, %shift : tensor<4x4xf32>
  %e = stablehlo.exponential %shifted : tensor<4x4xf32>
  %sum = stablehlo.reduce(%e init: %zero) applies stablehlo.add across dimensions = [1] : (tensor<4x4xf32>, tensor<f32>) -> tensor<4xf32>
  %z = stablehlo.broadcast_in_dim %sum, dims = [0] : (tensor<4xf32>) -> tensor<4x4xf32>
  %p = stablehlo.divide %e, %z : tensor<4x4xf32>
  %masked = stablehlo.compare EQ, %s, %bound : (tensor<4x4xf32>, tensor<4x4xf32>) -> tensor<4x4xi1>
  %all = stablehlo.reduce(%masked init: %true) applies stablehlo.and across dimensions = [1] : (tensor<4x4xi1>, tensor<i1>) -> tensor<4xi1>
  %test = stablehlo.broadcast_in_dim %all, dims = [0] : (tensor<4xi1>) -> tensor<4x4xi1>
  %kept = stablehlo.select %test, %fill, %p : tensor<4x4xi1>, tensor<4x4xf32>
  %r = stablehlo.dot_general %kept, %v, contracting_dims = [1] x [0] : (tensor<4x4xf32>, tensor<4x2xf32>) -> tensor<4x2xf32>
  return %r : tensor<4x2xf32>
}

// CHECK-LABEL: func.func @another_bound_keeps_its_test(
// CHECK:         applies stablehlo.and
// CHECK:         stablehlo.dot_general
// CHECK:         stablehlo.select
func.func @another_bound_keeps_its_test(%s: tensor<4x4xf32>, %v: tensor<4x2xf32>) -> tensor<4x2xf32> {
  %low = stablehlo.constant dense<0xFF800000> : tensor<f32>
  %zero = stablehlo.constant dense<0.0> : tensor<f32>
  %true = stablehlo.constant dense<true> : tensor<i1>
  %bound = stablehlo.constant dense<1.0> : tensor<4x4xf32>
  %fill = stablehlo.constant dense<0.0> : tensor<4x4xf32>
  %max = stablehlo.reduce(%s init: %low) applies stablehlo.maximum across dimensions = [1] : (tensor<4x4xf32>, tensor<f32>) -> tensor<4xf32>
  %shift = stablehlo.broadcast_in_dim %max, dims = [0] : (tensor<4xf32>) -> tensor<4x4xf32>
  %shifted = stablehlo.subtract %s, %shift : tensor<4x4xf32>
  %e = stablehlo.exponential %shifted : tensor<4x4xf32>
  %sum = stablehlo.reduce(%e init: %zero) applies stablehlo.add across dimensions = [1] : (tensor<4x4xf32>, tensor<f32>) -> tensor<4xf32>
  %z = stablehlo.broadcast_in_dim %sum, dims = [0] : (tensor<4xf32>) -> tensor<4x4xf32>
  %p = stablehlo.divide %e, %z : tensor<4x4xf32>
  %masked = stablehlo.compare EQ, %s, %bound : (tensor<4x4xf32>, tensor<4x4xf32>) -> tensor<4x4xi1>
  %all = stablehlo.reduce(%masked init: %true) applies stablehlo.and across dimensions = [1] : (tensor<4x4xi1>, tensor<i1>) -> tensor<4xi1>
  %test = stablehlo.broadcast_in_dim %all, dims = [0] : (tensor<4xi1>) -> tensor<4x4xi1>
  %kept = stablehlo.select %test, %fill, %p : tensor<4x4xi1>, tensor<4x4xf32>
  %r = stablehlo.dot_general %kept, %v, contracting_dims = [1] x [0] : (tensor<4x4xf32>, tensor<4x2xf32>) -> tensor<4x2xf32>
  return %r : tensor<4x2xf32>
}

// CHECK-LABEL: func.func @maximum_of_columns_is_no_test_of_rows(
// CHECK:         applies stablehlo.and
// CHECK:         stablehlo.dot_general
// CHECK:         stablehlo.select
func.func @maximum_of_columns_is_no_test_of_rows(%s: tensor<4x4xf32>, %v: tensor<4x2xf32>) -> tensor<4x2xf32> {
  %low = stablehlo.constant dense<0xFF800000> : tensor<f32>
  %zero = stablehlo.constant dense<0.0> : tensor<f32>
  %true = stablehlo.constant dense<true> : tensor<i1>
  %bound = stablehlo.constant dense<0xFF800000> : tensor<4x4xf32>
  %fill = stablehlo.constant dense<0.0> : tensor<4x4xf32>
  %max = stablehlo.reduce(%s init: %low) applies stablehlo.maximum across dimensions = [0] : (tensor<4x4xf32>, tensor<f32>) -> tensor<4xf32>
  %shift = stablehlo.broadcast_in_dim %max, dims = [1] : (tensor<4xf32>) -> tensor<4x4xf32>
  %shifted = stablehlo.subtract %s, %shift : tensor<4x4xf32>
  %e = stablehlo.exponential %shifted : tensor<4x4xf32>
  %sum = stablehlo.reduce(%e init: %zero) applies stablehlo.add across dimensions = [1] : (tensor<4x4xf32>, tensor<f32>) -> tensor<4xf32>
  %z = stablehlo.broadcast_in_dim %sum, dims = [0] : (tensor<4xf32>) -> tensor<4x4xf32>
  %p = stablehlo.divide %e, %z : tensor<4x4xf32>
  %masked = stablehlo.compare EQ, %s, %bound : (tensor<4x4xf32>, tensor<4x4xf32>) -> tensor<4x4xi1>
  %all = stablehlo.reduce(%masked init: %true) applies stablehlo.and across dimensions = [1] : (tensor<4x4xi1>, tensor<i1>) -> tensor<4xi1>
  %test = stablehlo.broadcast_in_dim %all, dims = [0] : (tensor<4xi1>) -> tensor<4x4xi1>
  %kept = stablehlo.select %test, %fill, %p : tensor<4x4xi1>, tensor<4x4xf32>
  %r = stablehlo.dot_general %kept, %v, contracting_dims = [1] x [0] : (tensor<4x4xf32>, tensor<4x2xf32>) -> tensor<4x2xf32>
  return %r : tensor<4x2xf32>
}

// CHECK-LABEL: func.func @negative_filled_with_ones(
// CHECK:         stablehlo.select
// CHECK:         stablehlo.dot_general
func.func @negative_filled_with_ones(%s: tensor<4x4xf32>, %v: tensor<4x2xf32>) -> tensor<4x2xf32> {
  %low = stablehlo.constant dense<0xFF800000> : tensor<f32>
  %zero = stablehlo.constant dense<0.0> : tensor<f32>
  %true = stablehlo.constant dense<true> : tensor<i1>
  %bound = stablehlo.constant dense<0xFF800000> : tensor<4x4xf32>
  %fill = stablehlo.constant dense<1.0> : tensor<4x4xf32>
  %max = stablehlo.reduce(%s init: %low) applies stablehlo.maximum across dimensions = [1] : (tensor<4x4xf32>, tensor<f32>) -> tensor<4xf32>
  %shift = stablehlo.broadcast_in_dim %max, dims = [0] : (tensor<4xf32>) -> tensor<4x4xf32>
  %shifted = stablehlo.subtract %s, %shift : tensor<4x4xf32>
  %e = stablehlo.exponential %shifted : tensor<4x4xf32>
  %sum = stablehlo.reduce(%e init: %zero) applies stablehlo.add across dimensions = [1] : (tensor<4x4xf32>, tensor<f32>) -> tensor<4xf32>
  %z = stablehlo.broadcast_in_dim %sum, dims = [0] : (tensor<4xf32>) -> tensor<4x4xf32>
  %p = stablehlo.divide %e, %z : tensor<4x4xf32>
  %masked = stablehlo.compare EQ, %s, %bound : (tensor<4x4xf32>, tensor<4x4xf32>) -> tensor<4x4xi1>
  %all = stablehlo.reduce(%masked init: %true) applies stablehlo.and across dimensions = [1] : (tensor<4x4xi1>, tensor<i1>) -> tensor<4xi1>
  %test = stablehlo.broadcast_in_dim %all, dims = [0] : (tensor<4xi1>) -> tensor<4x4xi1>
  %kept = stablehlo.select %test, %fill, %p : tensor<4x4xi1>, tensor<4x4xf32>
  %r = stablehlo.dot_general %kept, %v, contracting_dims = [1] x [0] : (tensor<4x4xf32>, tensor<4x2xf32>) -> tensor<4x2xf32>
  return %r : tensor<4x2xf32>
}

// CHECK-LABEL: func.func @negative_columns_zeroed(
// CHECK:         stablehlo.select
// CHECK:         stablehlo.dot_general
func.func @negative_columns_zeroed(%s: tensor<4x4xf32>, %v: tensor<4x2xf32>) -> tensor<4x2xf32> {
  %low = stablehlo.constant dense<0xFF800000> : tensor<f32>
  %zero = stablehlo.constant dense<0.0> : tensor<f32>
  %true = stablehlo.constant dense<true> : tensor<i1>
  %bound = stablehlo.constant dense<0xFF800000> : tensor<4x4xf32>
  %fill = stablehlo.constant dense<0.0> : tensor<4x4xf32>
  %max = stablehlo.reduce(%s init: %low) applies stablehlo.maximum across dimensions = [1] : (tensor<4x4xf32>, tensor<f32>) -> tensor<4xf32>
  %shift = stablehlo.broadcast_in_dim %max, dims = [0] : (tensor<4xf32>) -> tensor<4x4xf32>
  %shifted = stablehlo.subtract %s, %shift : tensor<4x4xf32>
  %e = stablehlo.exponential %shifted : tensor<4x4xf32>
  %sum = stablehlo.reduce(%e init: %zero) applies stablehlo.add across dimensions = [1] : (tensor<4x4xf32>, tensor<f32>) -> tensor<4xf32>
  %z = stablehlo.broadcast_in_dim %sum, dims = [0] : (tensor<4xf32>) -> tensor<4x4xf32>
  %p = stablehlo.divide %e, %z : tensor<4x4xf32>
  %masked = stablehlo.compare EQ, %s, %bound : (tensor<4x4xf32>, tensor<4x4xf32>) -> tensor<4x4xi1>
  %all = stablehlo.reduce(%masked init: %true) applies stablehlo.and across dimensions = [1] : (tensor<4x4xi1>, tensor<i1>) -> tensor<4xi1>
  %test = stablehlo.broadcast_in_dim %all, dims = [1] : (tensor<4xi1>) -> tensor<4x4xi1>
  %kept = stablehlo.select %test, %fill, %p : tensor<4x4xi1>, tensor<4x4xf32>
  %r = stablehlo.dot_general %kept, %v, contracting_dims = [1] x [0] : (tensor<4x4xf32>, tensor<4x2xf32>) -> tensor<4x2xf32>
  return %r : tensor<4x2xf32>
}

// CHECK-LABEL: func.func @negative_result_is_larger(
// CHECK:         stablehlo.select
// CHECK:         stablehlo.dot_general
func.func @negative_result_is_larger(%s: tensor<4x4xf32>, %v: tensor<4x5xf32>) -> tensor<4x5xf32> {
  %low = stablehlo.constant dense<0xFF800000> : tensor<f32>
  %zero = stablehlo.constant dense<0.0> : tensor<f32>
  %true = stablehlo.constant dense<true> : tensor<i1>
  %bound = stablehlo.constant dense<0xFF800000> : tensor<4x4xf32>
  %fill = stablehlo.constant dense<0.0> : tensor<4x4xf32>
  %max = stablehlo.reduce(%s init: %low) applies stablehlo.maximum across dimensions = [1] : (tensor<4x4xf32>, tensor<f32>) -> tensor<4xf32>
  %shift = stablehlo.broadcast_in_dim %max, dims = [0] : (tensor<4xf32>) -> tensor<4x4xf32>
  %shifted = stablehlo.subtract %s, %shift : tensor<4x4xf32>
  %e = stablehlo.exponential %shifted : tensor<4x4xf32>
  %sum = stablehlo.reduce(%e init: %zero) applies stablehlo.add across dimensions = [1] : (tensor<4x4xf32>, tensor<f32>) -> tensor<4xf32>
  %z = stablehlo.broadcast_in_dim %sum, dims = [0] : (tensor<4xf32>) -> tensor<4x4xf32>
  %p = stablehlo.divide %e, %z : tensor<4x4xf32>
  %masked = stablehlo.compare EQ, %s, %bound : (tensor<4x4xf32>, tensor<4x4xf32>) -> tensor<4x4xi1>
  %all = stablehlo.reduce(%masked init: %true) applies stablehlo.and across dimensions = [1] : (tensor<4x4xi1>, tensor<i1>) -> tensor<4xi1>
  %test = stablehlo.broadcast_in_dim %all, dims = [0] : (tensor<4xi1>) -> tensor<4x4xi1>
  %kept = stablehlo.select %test, %fill, %p : tensor<4x4xi1>, tensor<4x4xf32>
  %r = stablehlo.dot_general %kept, %v, contracting_dims = [1] x [0] : (tensor<4x4xf32>, tensor<4x5xf32>) -> tensor<4x5xf32>
  return %r : tensor<4x5xf32>
}

// CHECK-LABEL: func.func @negative_narrow(
// CHECK:         stablehlo.select
// CHECK:         stablehlo.dot_general
func.func @negative_narrow(%s: tensor<4x4xbf16>, %v: tensor<4x2xbf16>) -> tensor<4x2xbf16> {
  %low = stablehlo.constant dense<0xFF80> : tensor<bf16>
  %zero = stablehlo.constant dense<0.0> : tensor<bf16>
  %true = stablehlo.constant dense<true> : tensor<i1>
  %bound = stablehlo.constant dense<0xFF80> : tensor<4x4xbf16>
  %fill = stablehlo.constant dense<0.0> : tensor<4x4xbf16>
  %max = stablehlo.reduce(%s init: %low) applies stablehlo.maximum across dimensions = [1] : (tensor<4x4xbf16>, tensor<bf16>) -> tensor<4xbf16>
  %shift = stablehlo.broadcast_in_dim %max, dims = [0] : (tensor<4xbf16>) -> tensor<4x4xbf16>
  %shifted = stablehlo.subtract %s, %shift : tensor<4x4xbf16>
  %e = stablehlo.exponential %shifted : tensor<4x4xbf16>
  %sum = stablehlo.reduce(%e init: %zero) applies stablehlo.add across dimensions = [1] : (tensor<4x4xbf16>, tensor<bf16>) -> tensor<4xbf16>
  %z = stablehlo.broadcast_in_dim %sum, dims = [0] : (tensor<4xbf16>) -> tensor<4x4xbf16>
  %p = stablehlo.divide %e, %z : tensor<4x4xbf16>
  %masked = stablehlo.compare EQ, %s, %bound : (tensor<4x4xbf16>, tensor<4x4xbf16>) -> tensor<4x4xi1>
  %all = stablehlo.reduce(%masked init: %true) applies stablehlo.and across dimensions = [1] : (tensor<4x4xi1>, tensor<i1>) -> tensor<4xi1>
  %test = stablehlo.broadcast_in_dim %all, dims = [0] : (tensor<4xi1>) -> tensor<4x4xi1>
  %kept = stablehlo.select %test, %fill, %p : tensor<4x4xi1>, tensor<4x4xbf16>
  %r = stablehlo.dot_general %kept, %v, contracting_dims = [1] x [0] : (tensor<4x4xbf16>, tensor<4x2xbf16>) -> tensor<4x2xbf16>
  return %r : tensor<4x2xbf16>
}
