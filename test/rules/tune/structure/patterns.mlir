// RUN: opt-tool --simplify --backend=%S/outlined.toml --only=pattern-to-composite %s | FileCheck %s

// CHECK-LABEL: func.func @pattern_to_composite(
// CHECK:         stablehlo.composite "acme.softmax" %arg0 {composite_attributes = {axes = array<i64: 1>}, decomposition = @acme.softmax}
func.func @pattern_to_composite(%x: tensor<4x4xf32>) -> tensor<4x4xf32> {
  %zero = stablehlo.constant dense<0.0> : tensor<f32>
  %lowest = stablehlo.constant dense<0xFF800000> : tensor<f32>
  %max = stablehlo.reduce(%x init: %lowest) applies stablehlo.maximum across dimensions = [1] : (tensor<4x4xf32>, tensor<f32>) -> tensor<4xf32>
  %maxes = stablehlo.broadcast_in_dim %max, dims = [0] : (tensor<4xf32>) -> tensor<4x4xf32>
  %shifted = stablehlo.subtract %x, %maxes : tensor<4x4xf32>
  %e = stablehlo.exponential %shifted : tensor<4x4xf32>
  %sum = stablehlo.reduce(%e init: %zero) applies stablehlo.add across dimensions = [1] : (tensor<4x4xf32>, tensor<f32>) -> tensor<4xf32>
  %sums = stablehlo.broadcast_in_dim %sum, dims = [0] : (tensor<4xf32>) -> tensor<4x4xf32>
  %r = stablehlo.divide %e, %sums : tensor<4x4xf32>
  return %r : tensor<4x4xf32>
}

// CHECK-LABEL: func.func @one_decomposition_for_both(
// CHECK:         decomposition = @acme.softmax}
func.func @one_decomposition_for_both(%x: tensor<4x4xf32>) -> tensor<4x4xf32> {
  %zero = stablehlo.constant dense<0.0> : tensor<f32>
  %lowest = stablehlo.constant dense<0xFF800000> : tensor<f32>
  %max = stablehlo.reduce(%x init: %lowest) applies stablehlo.maximum across dimensions = [1] : (tensor<4x4xf32>, tensor<f32>) -> tensor<4xf32>
  %maxes = stablehlo.broadcast_in_dim %max, dims = [0] : (tensor<4xf32>) -> tensor<4x4xf32>
  %shifted = stablehlo.subtract %x, %maxes : tensor<4x4xf32>
  %e = stablehlo.exponential %shifted : tensor<4x4xf32>
  %sum = stablehlo.reduce(%e init: %zero) applies stablehlo.add across dimensions = [1] : (tensor<4x4xf32>, tensor<f32>) -> tensor<4xf32>
  %sums = stablehlo.broadcast_in_dim %sum, dims = [0] : (tensor<4xf32>) -> tensor<4x4xf32>
  %r = stablehlo.divide %e, %sums : tensor<4x4xf32>
  return %r : tensor<4x4xf32>
}

// CHECK-LABEL: func.func @log_softmax(
// CHECK:         "acme.log_softmax" %arg0
func.func @log_softmax(%x: tensor<4x4xf32>) -> tensor<4x4xf32> {
  %zero = stablehlo.constant dense<0.0> : tensor<f32>
  %lowest = stablehlo.constant dense<0xFF800000> : tensor<f32>
  %max = stablehlo.reduce(%x init: %lowest) applies stablehlo.maximum across dimensions = [1] : (tensor<4x4xf32>, tensor<f32>) -> tensor<4xf32>
  %maxes = stablehlo.broadcast_in_dim %max, dims = [0] : (tensor<4xf32>) -> tensor<4x4xf32>
  %shifted = stablehlo.subtract %x, %maxes : tensor<4x4xf32>
  %e = stablehlo.exponential %shifted : tensor<4x4xf32>
  %sum = stablehlo.reduce(%e init: %zero) applies stablehlo.add across dimensions = [1] : (tensor<4x4xf32>, tensor<f32>) -> tensor<4xf32>
  %log = stablehlo.log %sum : tensor<4xf32>
  %logs = stablehlo.broadcast_in_dim %log, dims = [0] : (tensor<4xf32>) -> tensor<4x4xf32>
  %r = stablehlo.subtract %shifted, %logs : tensor<4x4xf32>
  return %r : tensor<4x4xf32>
}

// CHECK-LABEL: func.func @layer_norm(
// CHECK:         "acme.layer_norm" %arg0, %arg1, %arg2 {{.*}}epsilon = 1.250000e-01 : f64, has_bias = true, has_scale = true
func.func @layer_norm(%x: tensor<4x4xf32>, %g: tensor<4xf32>, %o: tensor<4xf32>) -> tensor<4x4xf32> {
  %zero = stablehlo.constant dense<0.0> : tensor<f32>
  %share = stablehlo.constant dense<0.25> : tensor<4xf32>
  %eps = stablehlo.constant dense<0.125> : tensor<4xf32>
  %mean_sum = stablehlo.reduce(%x init: %zero) applies stablehlo.add across dimensions = [1] : (tensor<4x4xf32>, tensor<f32>) -> tensor<4xf32>
  %mean = stablehlo.multiply %mean_sum, %share : tensor<4xf32>
  %means = stablehlo.broadcast_in_dim %mean, dims = [0] : (tensor<4xf32>) -> tensor<4x4xf32>
  %c = stablehlo.subtract %x, %means : tensor<4x4xf32>
  %cc = stablehlo.multiply %c, %c : tensor<4x4xf32>
  %var_sum = stablehlo.reduce(%cc init: %zero) applies stablehlo.add across dimensions = [1] : (tensor<4x4xf32>, tensor<f32>) -> tensor<4xf32>
  %var = stablehlo.multiply %var_sum, %share : tensor<4xf32>
  %spread = stablehlo.add %var, %eps : tensor<4xf32>
  %inv = stablehlo.rsqrt %spread : tensor<4xf32>
  %invs = stablehlo.broadcast_in_dim %inv, dims = [0] : (tensor<4xf32>) -> tensor<4x4xf32>
  %gs = stablehlo.broadcast_in_dim %g, dims = [1] : (tensor<4xf32>) -> tensor<4x4xf32>
  %os = stablehlo.broadcast_in_dim %o, dims = [1] : (tensor<4xf32>) -> tensor<4x4xf32>
  %f = stablehlo.multiply %invs, %gs : tensor<4x4xf32>
  %m = stablehlo.multiply %means, %f : tensor<4x4xf32>
  %shift = stablehlo.subtract %os, %m : tensor<4x4xf32>
  %y = stablehlo.multiply %x, %f : tensor<4x4xf32>
  %r = stablehlo.add %y, %shift : tensor<4x4xf32>
  return %r : tensor<4x4xf32>
}

// CHECK-LABEL: func.func @negative_sum_runs_across(
// CHECK-NOT:     stablehlo.composite
// CHECK:         return
func.func @negative_sum_runs_across(%x: tensor<4x4xf32>) -> tensor<4x4xf32> {
  %zero = stablehlo.constant dense<0.0> : tensor<f32>
  %lowest = stablehlo.constant dense<0xFF800000> : tensor<f32>
  %max = stablehlo.reduce(%x init: %lowest) applies stablehlo.maximum across dimensions = [1] : (tensor<4x4xf32>, tensor<f32>) -> tensor<4xf32>
  %maxes = stablehlo.broadcast_in_dim %max, dims = [0] : (tensor<4xf32>) -> tensor<4x4xf32>
  %shifted = stablehlo.subtract %x, %maxes : tensor<4x4xf32>
  %e = stablehlo.exponential %shifted : tensor<4x4xf32>
  %sum = stablehlo.reduce(%e init: %zero) applies stablehlo.add across dimensions = [1] : (tensor<4x4xf32>, tensor<f32>) -> tensor<4xf32>
  %sums = stablehlo.broadcast_in_dim %sum, dims = [1] : (tensor<4xf32>) -> tensor<4x4xf32>
  %r = stablehlo.divide %e, %sums : tensor<4x4xf32>
  return %r : tensor<4x4xf32>
}

// CHECK-LABEL: func.func @negative_powers_are_shared(
// CHECK-NOT:     stablehlo.composite
// CHECK:         return
func.func @negative_powers_are_shared(%x: tensor<4x4xf32>) -> (tensor<4x4xf32>, tensor<4x4xf32>) {
  %zero = stablehlo.constant dense<0.0> : tensor<f32>
  %lowest = stablehlo.constant dense<0xFF800000> : tensor<f32>
  %max = stablehlo.reduce(%x init: %lowest) applies stablehlo.maximum across dimensions = [1] : (tensor<4x4xf32>, tensor<f32>) -> tensor<4xf32>
  %maxes = stablehlo.broadcast_in_dim %max, dims = [0] : (tensor<4xf32>) -> tensor<4x4xf32>
  %shifted = stablehlo.subtract %x, %maxes : tensor<4x4xf32>
  %e = stablehlo.exponential %shifted : tensor<4x4xf32>
  %sum = stablehlo.reduce(%e init: %zero) applies stablehlo.add across dimensions = [1] : (tensor<4x4xf32>, tensor<f32>) -> tensor<4xf32>
  %sums = stablehlo.broadcast_in_dim %sum, dims = [0] : (tensor<4xf32>) -> tensor<4x4xf32>
  %r = stablehlo.divide %e, %sums : tensor<4x4xf32>
  return %r, %e : tensor<4x4xf32>, tensor<4x4xf32>
}
