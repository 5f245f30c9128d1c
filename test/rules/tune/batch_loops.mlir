// RUN: opt-tool --simplify --backend=%S/small_cache.toml %s | FileCheck %s

// CHECK-LABEL: func.func @loop_over_batch(
// CHECK:         stablehlo.while
// CHECK:         stablehlo.tanh {{.+}} : tensor<1x2x8x8xf32>
// CHECK:         stablehlo.dynamic_update_slice
func.func @loop_over_batch(%q: tensor<2x20x8x2xf32>, %k: tensor<2x20x8x2xf32>, %mask: tensor<8x8xf32>) -> tensor<20x2x8x2xf32> {
  %zero = stablehlo.constant dense<0.0> : tensor<f32>
  %s = stablehlo.dot_general %q, %k, batching_dims = [1, 0] x [1, 0], contracting_dims = [3] x [3] : (tensor<2x20x8x2xf32>, tensor<2x20x8x2xf32>) -> tensor<20x2x8x8xf32>
  %spread = stablehlo.broadcast_in_dim %mask, dims = [2, 3] : (tensor<8x8xf32>) -> tensor<20x2x8x8xf32>
  %masked = stablehlo.add %s, %spread : tensor<20x2x8x8xf32>
  %p = stablehlo.tanh %masked : tensor<20x2x8x8xf32>
  %r = stablehlo.dot_general %p, %k, batching_dims = [0, 1] x [1, 0], contracting_dims = [3] x [2] : (tensor<20x2x8x8xf32>, tensor<2x20x8x2xf32>) -> tensor<20x2x8x2xf32>
  return %r : tensor<20x2x8x2xf32>
}

// CHECK-LABEL: func.func @loop_over_batch_into_a_sum(
// CHECK:         stablehlo.while
func.func @loop_over_batch_into_a_sum(%q: tensor<2x20x8x2xf32>, %k: tensor<2x20x8x2xf32>, %mask: tensor<8x8xf32>) -> tensor<20x8xf32> {
  %zero = stablehlo.constant dense<0.0> : tensor<f32>
  %s = stablehlo.dot_general %q, %k, batching_dims = [1, 0] x [1, 0], contracting_dims = [3] x [3] : (tensor<2x20x8x2xf32>, tensor<2x20x8x2xf32>) -> tensor<20x2x8x8xf32>
  %spread = stablehlo.broadcast_in_dim %mask, dims = [2, 3] : (tensor<8x8xf32>) -> tensor<20x2x8x8xf32>
  %masked = stablehlo.add %s, %spread : tensor<20x2x8x8xf32>
  %p = stablehlo.tanh %masked : tensor<20x2x8x8xf32>
  %r = stablehlo.reduce(%p init: %zero) applies stablehlo.add across dimensions = [1, 3] : (tensor<20x2x8x8xf32>, tensor<f32>) -> tensor<20x8xf32>
  return %r : tensor<20x8xf32>
}

// CHECK-LABEL: func.func @negative_sum_over_the_batch(
// CHECK-NOT:     stablehlo.while
func.func @negative_sum_over_the_batch(%q: tensor<2x20x8x2xf32>, %k: tensor<2x20x8x2xf32>, %mask: tensor<8x8xf32>) -> tensor<2x8xf32> {
  %zero = stablehlo.constant dense<0.0> : tensor<f32>
  %s = stablehlo.dot_general %q, %k, batching_dims = [1, 0] x [1, 0], contracting_dims = [3] x [3] : (tensor<2x20x8x2xf32>, tensor<2x20x8x2xf32>) -> tensor<20x2x8x8xf32>
  %spread = stablehlo.broadcast_in_dim %mask, dims = [2, 3] : (tensor<8x8xf32>) -> tensor<20x2x8x8xf32>
  %masked = stablehlo.add %s, %spread : tensor<20x2x8x8xf32>
  %p = stablehlo.tanh %masked : tensor<20x2x8x8xf32>
  %r = stablehlo.reduce(%p init: %zero) applies stablehlo.add across dimensions = [0, 3] : (tensor<20x2x8x8xf32>, tensor<f32>) -> tensor<2x8xf32>
  return %r : tensor<2x8xf32>
}

// CHECK-LABEL: func.func @negative_large_value_is_returned(
// CHECK-NOT:     stablehlo.while
func.func @negative_large_value_is_returned(%q: tensor<2x20x8x2xf32>, %k: tensor<2x20x8x2xf32>, %mask: tensor<8x8xf32>) -> tensor<20x2x8x8xf32> {
  %zero = stablehlo.constant dense<0.0> : tensor<f32>
  %s = stablehlo.dot_general %q, %k, batching_dims = [1, 0] x [1, 0], contracting_dims = [3] x [3] : (tensor<2x20x8x2xf32>, tensor<2x20x8x2xf32>) -> tensor<20x2x8x8xf32>
  %spread = stablehlo.broadcast_in_dim %mask, dims = [2, 3] : (tensor<8x8xf32>) -> tensor<20x2x8x8xf32>
  %masked = stablehlo.add %s, %spread : tensor<20x2x8x8xf32>
  %p = stablehlo.tanh %masked : tensor<20x2x8x8xf32>
  %r = stablehlo.exponential %p : tensor<20x2x8x8xf32>
  return %r : tensor<20x2x8x8xf32>
}

// CHECK-LABEL: func.func @loop_over_batch_with_a_value_read_inside_and_after(
// CHECK:         %[[R:.+]]:3 = stablehlo.while
// CHECK:         return %[[R]]#1, %[[R]]#2
func.func @loop_over_batch_with_a_value_read_inside_and_after(%arg0: tensor<20x2x2xf32>, %arg1: tensor<20x2x16xf32>) -> (tensor<20x2xf32>, tensor<20x2xf32>) {
  %0 = stablehlo.dot_general %arg0, %arg1, batching_dims = [0] x [0], contracting_dims = [2] x [1] : (tensor<20x2x2xf32>, tensor<20x2x16xf32>) -> tensor<20x2x16xf32>
  %cst = stablehlo.constant dense<0xFF800000> : tensor<f32>
  %1 = stablehlo.reduce(%0 init: %cst) applies stablehlo.maximum across dimensions = [2] : (tensor<20x2x16xf32>, tensor<f32>) -> tensor<20x2xf32>
  %2 = stablehlo.broadcast_in_dim %1, dims = [0, 1] : (tensor<20x2xf32>) -> tensor<20x2x16xf32>
  %3 = stablehlo.subtract %0, %2 : tensor<20x2x16xf32>
  %4 = stablehlo.exponential %3 : tensor<20x2x16xf32>
  %cst_0 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
  %5 = stablehlo.reduce(%4 init: %cst_0) applies stablehlo.add across dimensions = [2] : (tensor<20x2x16xf32>, tensor<f32>) -> tensor<20x2xf32>
  return %1, %5 : tensor<20x2xf32>, tensor<20x2xf32>
}
