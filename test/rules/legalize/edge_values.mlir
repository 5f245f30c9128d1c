// RUN: opt-tool --simplify --backend=iree --only=legal-edge-values %s | FileCheck %s

// CHECK-LABEL: func.func @power_of_magnitude(
// CHECK:         %[[M:.+]] = stablehlo.abs %arg0
// CHECK:         stablehlo.power %[[M]], %arg1
func.func @power_of_magnitude(%x: tensor<8xf32>, %y: tensor<8xf32>) -> tensor<8xf32> {
  %r = stablehlo.power %x, %y : tensor<8xf32>
  return %r : tensor<8xf32>
}

// CHECK-LABEL: func.func @negative_positive_base(
// CHECK-NOT:     stablehlo.select
func.func @negative_positive_base(%y: tensor<8xf32>) -> tensor<8xf32> {
  %x = stablehlo.constant dense<0.9> : tensor<8xf32>
  %r = stablehlo.power %x, %y : tensor<8xf32>
  return %r : tensor<8xf32>
}

// CHECK-LABEL: func.func @negative_fractional_exponent(
// CHECK-NOT:     stablehlo.select
func.func @negative_fractional_exponent(%x: tensor<8xf32>) -> tensor<8xf32> {
  %y = stablehlo.constant dense<1.25> : tensor<8xf32>
  %r = stablehlo.power %x, %y : tensor<8xf32>
  return %r : tensor<8xf32>
}

// CHECK-LABEL: func.func @top_k_of_distinct_keys(
// CHECK:         chlo.top_k({{.*}}) : tensor<2x5xi64>
func.func @top_k_of_distinct_keys(%x: tensor<2x5xui32>) -> (tensor<2x3xui32>, tensor<2x3xi32>) {
  %r:2 = chlo.top_k(%x, k = 3) : tensor<2x5xui32> -> (tensor<2x3xui32>, tensor<2x3xi32>)
  return %r#0, %r#1 : tensor<2x3xui32>, tensor<2x3xi32>
}

// CHECK-LABEL: func.func @negative_wide_elements(
// CHECK:         chlo.top_k(%arg0,
func.func @negative_wide_elements(%x: tensor<5xi64>) -> (tensor<3xi64>, tensor<3xi32>) {
  %r:2 = chlo.top_k(%x, k = 3) : tensor<5xi64> -> (tensor<3xi64>, tensor<3xi32>)
  return %r#0, %r#1 : tensor<3xi64>, tensor<3xi32>
}

// CHECK-LABEL: func.func @power_of_magnitude_of_a_constant_with_nan(
// CHECK:         stablehlo.negate
// CHECK-NOT:     stablehlo.negate
// CHECK:         return
func.func @power_of_magnitude_of_a_constant_with_nan(%y: tensor<3xf32>) -> tensor<3xf32> {
  %x = stablehlo.constant dense<[-2.0, 0x7FC00000, 3.0]> : tensor<3xf32>
  %r = stablehlo.power %x, %y : tensor<3xf32>
  return %r : tensor<3xf32>
}
