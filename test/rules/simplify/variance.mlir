// RUN: opt-tool --simplify --fast-math --only=variance-in-f32 %s | FileCheck %s

// CHECK-LABEL: func.func @variance_in_f32(
// CHECK-NOT:     f64
// CHECK:         return
func.func @variance_in_f32(%arg0: tensor<2x8xf32>) -> tensor<2xf32> {
  %0 = stablehlo.convert %arg0 : (tensor<2x8xf32>) -> tensor<2x8xf64>
  %cst = stablehlo.constant dense<0.000000e+00> : tensor<f64>
  %1 = stablehlo.reduce(%0 init: %cst) applies stablehlo.add across dimensions = [1] : (tensor<2x8xf64>, tensor<f64>) -> tensor<2xf64>
  %cst_0 = stablehlo.constant dense<8.000000e+00> : tensor<f64>
  %2 = stablehlo.broadcast_in_dim %cst_0, dims = [] : (tensor<f64>) -> tensor<2xf64>
  %3 = stablehlo.divide %1, %2 : tensor<2xf64>
  %4 = stablehlo.broadcast_in_dim %3, dims = [0] : (tensor<2xf64>) -> tensor<2x8xf64>
  %5 = stablehlo.subtract %0, %4 : tensor<2x8xf64>
  %6 = stablehlo.multiply %5, %5 : tensor<2x8xf64>
  %7 = stablehlo.reduce(%6 init: %cst) applies stablehlo.add across dimensions = [1] : (tensor<2x8xf64>, tensor<f64>) -> tensor<2xf64>
  %8 = stablehlo.divide %7, %2 : tensor<2xf64>
  %9 = stablehlo.convert %8 : (tensor<2xf64>) -> tensor<2xf32>
  return %9 : tensor<2xf32>
}

// CHECK-LABEL: func.func @variance_of_halves(
// CHECK-NOT:     f64
// CHECK:         -> tensor<2xf16>
func.func @variance_of_halves(%arg0: tensor<2x8xf16>) -> tensor<2xf16> {
  %0 = stablehlo.convert %arg0 : (tensor<2x8xf16>) -> tensor<2x8xf64>
  %cst = stablehlo.constant dense<0.000000e+00> : tensor<f64>
  %1 = stablehlo.reduce(%0 init: %cst) applies stablehlo.add across dimensions = [1] : (tensor<2x8xf64>, tensor<f64>) -> tensor<2xf64>
  %cst_0 = stablehlo.constant dense<8.000000e+00> : tensor<f64>
  %2 = stablehlo.broadcast_in_dim %cst_0, dims = [] : (tensor<f64>) -> tensor<2xf64>
  %3 = stablehlo.divide %1, %2 : tensor<2xf64>
  %4 = stablehlo.broadcast_in_dim %3, dims = [0] : (tensor<2xf64>) -> tensor<2x8xf64>
  %5 = stablehlo.subtract %0, %4 : tensor<2x8xf64>
  %6 = stablehlo.multiply %5, %5 : tensor<2x8xf64>
  %7 = stablehlo.reduce(%6 init: %cst) applies stablehlo.add across dimensions = [1] : (tensor<2x8xf64>, tensor<f64>) -> tensor<2xf64>
  %8 = stablehlo.divide %7, %2 : tensor<2xf64>
  %9 = stablehlo.convert %8 : (tensor<2xf64>) -> tensor<2xf16>
  return %9 : tensor<2xf16>
}

// CHECK-LABEL: func.func @negative_given_in_f64(
// CHECK:         stablehlo.multiply {{.*}}xf64>
func.func @negative_given_in_f64(%arg0: tensor<2x8xf64>) -> tensor<2xf32> {
  %cst = stablehlo.constant dense<0.000000e+00> : tensor<f64>
  %0 = stablehlo.reduce(%arg0 init: %cst) applies stablehlo.add across dimensions = [1] : (tensor<2x8xf64>, tensor<f64>) -> tensor<2xf64>
  %cst_0 = stablehlo.constant dense<8.000000e+00> : tensor<f64>
  %1 = stablehlo.broadcast_in_dim %cst_0, dims = [] : (tensor<f64>) -> tensor<2xf64>
  %2 = stablehlo.divide %0, %1 : tensor<2xf64>
  %3 = stablehlo.broadcast_in_dim %2, dims = [0] : (tensor<2xf64>) -> tensor<2x8xf64>
  %4 = stablehlo.subtract %arg0, %3 : tensor<2x8xf64>
  %5 = stablehlo.multiply %4, %4 : tensor<2x8xf64>
  %6 = stablehlo.reduce(%5 init: %cst) applies stablehlo.add across dimensions = [1] : (tensor<2x8xf64>, tensor<f64>) -> tensor<2xf64>
  %7 = stablehlo.divide %6, %1 : tensor<2xf64>
  %8 = stablehlo.convert %7 : (tensor<2xf64>) -> tensor<2xf32>
  return %8 : tensor<2xf32>
}

// CHECK-LABEL: func.func @negative_other_mean(
// CHECK:         stablehlo.multiply {{.*}}xf64>
func.func @negative_other_mean(%arg0: tensor<2x8xf32>, %arg1: tensor<2x8xf32>) -> tensor<2xf32> {
  %0 = stablehlo.convert %arg0 : (tensor<2x8xf32>) -> tensor<2x8xf64>
  %1 = stablehlo.convert %arg1 : (tensor<2x8xf32>) -> tensor<2x8xf64>
  %cst = stablehlo.constant dense<0.000000e+00> : tensor<f64>
  %2 = stablehlo.reduce(%1 init: %cst) applies stablehlo.add across dimensions = [1] : (tensor<2x8xf64>, tensor<f64>) -> tensor<2xf64>
  %cst_0 = stablehlo.constant dense<8.000000e+00> : tensor<f64>
  %3 = stablehlo.broadcast_in_dim %cst_0, dims = [] : (tensor<f64>) -> tensor<2xf64>
  %4 = stablehlo.divide %2, %3 : tensor<2xf64>
  %5 = stablehlo.broadcast_in_dim %4, dims = [0] : (tensor<2xf64>) -> tensor<2x8xf64>
  %6 = stablehlo.subtract %0, %5 : tensor<2x8xf64>
  %7 = stablehlo.multiply %6, %6 : tensor<2x8xf64>
  %8 = stablehlo.reduce(%7 init: %cst) applies stablehlo.add across dimensions = [1] : (tensor<2x8xf64>, tensor<f64>) -> tensor<2xf64>
  %9 = stablehlo.divide %8, %3 : tensor<2xf64>
  %10 = stablehlo.convert %9 : (tensor<2xf64>) -> tensor<2xf32>
  return %10 : tensor<2xf32>
}

// CHECK-LABEL: func.func @negative_plain_sum(
// CHECK:         stablehlo.reduce{{.*}}xf64>
func.func @negative_plain_sum(%arg0: tensor<2x8xf32>) -> tensor<2xf32> {
  %0 = stablehlo.convert %arg0 : (tensor<2x8xf32>) -> tensor<2x8xf64>
  %cst = stablehlo.constant dense<0.000000e+00> : tensor<f64>
  %1 = stablehlo.reduce(%0 init: %cst) applies stablehlo.add across dimensions = [1] : (tensor<2x8xf64>, tensor<f64>) -> tensor<2xf64>
  %2 = stablehlo.convert %1 : (tensor<2xf64>) -> tensor<2xf32>
  return %2 : tensor<2xf32>
}

// CHECK-LABEL: func.func @negative_tiny_scale(
// CHECK:         stablehlo.multiply {{.*}}xf64>
func.func @negative_tiny_scale(%arg0: tensor<2x8xf32>) -> tensor<2xf32> {
  %0 = stablehlo.convert %arg0 : (tensor<2x8xf32>) -> tensor<2x8xf64>
  %cst = stablehlo.constant dense<0.000000e+00> : tensor<f64>
  %1 = stablehlo.reduce(%0 init: %cst) applies stablehlo.add across dimensions = [1] : (tensor<2x8xf64>, tensor<f64>) -> tensor<2xf64>
  %cst_0 = stablehlo.constant dense<8.000000e+00> : tensor<f64>
  %2 = stablehlo.broadcast_in_dim %cst_0, dims = [] : (tensor<f64>) -> tensor<2xf64>
  %3 = stablehlo.divide %1, %2 : tensor<2xf64>
  %4 = stablehlo.broadcast_in_dim %3, dims = [0] : (tensor<2xf64>) -> tensor<2x8xf64>
  %5 = stablehlo.subtract %0, %4 : tensor<2x8xf64>
  %6 = stablehlo.multiply %5, %5 : tensor<2x8xf64>
  %7 = stablehlo.reduce(%6 init: %cst) applies stablehlo.add across dimensions = [1] : (tensor<2x8xf64>, tensor<f64>) -> tensor<2xf64>
  %8 = stablehlo.divide %7, %2 : tensor<2xf64>
  %cst_1 = stablehlo.constant dense<9.9999999999999997E-61> : tensor<f64>
  %9 = stablehlo.broadcast_in_dim %cst_1, dims = [] : (tensor<f64>) -> tensor<2xf64>
  %10 = stablehlo.multiply %8, %9 : tensor<2xf64>
  %11 = stablehlo.convert %10 : (tensor<2xf64>) -> tensor<2xf32>
  return %11 : tensor<2xf32>
}
