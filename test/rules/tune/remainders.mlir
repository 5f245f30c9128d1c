// RUN: opt-tool --simplify --backend=%S/small_ops.toml --fast-math --only=tune-remainders %s | FileCheck %s

// CHECK-LABEL: func.func @remainder_by_division(
// CHECK-NOT:     remainder
// CHECK:         stablehlo.floor {{.*}} tensor<8xf64>
// CHECK:         return
func.func @remainder_by_division(%arg0: tensor<8xf32>) -> (tensor<8xf32>) {
  %cst = stablehlo.constant dense<2.500000e+00> : tensor<8xf32>
  %0 = stablehlo.remainder %arg0, %cst : tensor<8xf32>
  return %0 : tensor<8xf32>
}

// CHECK-LABEL: func.func @negative_other_floats(
// CHECK:         stablehlo.remainder
// CHECK:         return
func.func @negative_other_floats(%arg0: tensor<8xf16>, %arg1: tensor<8xf16>) -> (tensor<8xf16>) {
  %0 = stablehlo.remainder %arg0, %arg1 : tensor<8xf16>
  return %0 : tensor<8xf16>
}
