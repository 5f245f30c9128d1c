// RUN: opt-tool --simplify --fast-math --enable=tune-identities %s | FileCheck %s

// CHECK-LABEL: func.func @wave_of_differences(
// CHECK-NOT:     stablehlo.cosine {{.*}}80x80
// CHECK:         stablehlo.sine
func.func @wave_of_differences(%arg0: tensor<80xf32>, %arg1: tensor<80xf32>) -> (tensor<80xf32>) {
  %0 = stablehlo.broadcast_in_dim %arg0, dims = [0] : (tensor<80xf32>) -> tensor<80x80xf32>
  %1 = stablehlo.broadcast_in_dim %arg1, dims = [1] : (tensor<80xf32>) -> tensor<80x80xf32>
  %2 = stablehlo.subtract %0, %1 : tensor<80x80xf32>
  %3 = stablehlo.cosine %2 : tensor<80x80xf32>
  %cst = stablehlo.constant dense<0.000000e+00> : tensor<f32>
  %4 = stablehlo.reduce(%3 init: %cst) applies stablehlo.add across dimensions = [1] : (tensor<80x80xf32>, tensor<f32>) -> tensor<80xf32>
  return %4 : tensor<80xf32>
}

// CHECK-LABEL: func.func @exp_of_differences(
// CHECK:         stablehlo.maximum
// CHECK-NOT:     stablehlo.exponential {{.*}}80x80
func.func @exp_of_differences(%arg0: tensor<80xf32>, %arg1: tensor<80xf32>) -> (tensor<80xf32>) {
  %0 = stablehlo.broadcast_in_dim %arg0, dims = [0] : (tensor<80xf32>) -> tensor<80x80xf32>
  %1 = stablehlo.broadcast_in_dim %arg1, dims = [1] : (tensor<80xf32>) -> tensor<80x80xf32>
  %2 = stablehlo.subtract %0, %1 : tensor<80x80xf32>
  %3 = stablehlo.exponential %2 : tensor<80x80xf32>
  %cst = stablehlo.constant dense<0.000000e+00> : tensor<f32>
  %4 = stablehlo.reduce(%3 init: %cst) applies stablehlo.add across dimensions = [1] : (tensor<80x80xf32>, tensor<f32>) -> tensor<80xf32>
  return %4 : tensor<80xf32>
}
