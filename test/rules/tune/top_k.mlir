// RUN: opt-tool --simplify --numerics=exact --enable=tune-top-k %s | FileCheck %s

// CHECK-LABEL: func.func @top_k_before_slice(
// CHECK:         chlo.top_k
// CHECK-NEXT:    stablehlo.optimization_barrier
// CHECK-NEXT:    stablehlo.slice
func.func @top_k_before_slice(%x: tensor<4x9xf32>) -> tensor<4x1xf32> {
  %values, %places = chlo.top_k(%x, k = 3) : tensor<4x9xf32> -> (tensor<4x3xf32>, tensor<4x3xi32>)
  %r = stablehlo.slice %values [0:4, 2:3] : (tensor<4x3xf32>) -> tensor<4x1xf32>
  return %r : tensor<4x1xf32>
}

// CHECK-LABEL: func.func @negative_from_the_first_place(
// CHECK-NOT:     stablehlo.optimization_barrier
func.func @negative_from_the_first_place(%x: tensor<4x9xf32>) -> (tensor<4x2xf32>, tensor<4x3xi32>) {
  %values, %places = chlo.top_k(%x, k = 3) : tensor<4x9xf32> -> (tensor<4x3xf32>, tensor<4x3xi32>)
  %r = stablehlo.slice %values [0:4, 0:2] : (tensor<4x3xf32>) -> tensor<4x2xf32>
  return %r, %places : tensor<4x2xf32>, tensor<4x3xi32>
}
