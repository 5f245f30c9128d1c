// RUN: opt-tool --simplify --numerics=exact --backend=%S/slow_routines.toml --enable=tune-stencils %s | FileCheck %s

// CHECK-LABEL: func.func @store_between_stencils(
// CHECK:         stablehlo.tanh
// CHECK:         stablehlo.while
// CHECK:         stablehlo.tanh
func.func @store_between_stencils(%arg0: tensor<8xf32>) -> (tensor<8xf32>) {
  %0 = stablehlo.slice %arg0 [7:8] : (tensor<8xf32>) -> tensor<1xf32>
  %1 = stablehlo.slice %arg0 [0:7] : (tensor<8xf32>) -> tensor<7xf32>
  %2 = stablehlo.concatenate %0, %1, dim = 0 : (tensor<1xf32>, tensor<7xf32>) -> tensor<8xf32>
  %3 = stablehlo.multiply %2, %arg0 : tensor<8xf32>
  %4 = stablehlo.tanh %3 : tensor<8xf32>
  %5 = stablehlo.slice %4 [7:8] : (tensor<8xf32>) -> tensor<1xf32>
  %6 = stablehlo.slice %4 [0:7] : (tensor<8xf32>) -> tensor<7xf32>
  %7 = stablehlo.concatenate %5, %6, dim = 0 : (tensor<1xf32>, tensor<7xf32>) -> tensor<8xf32>
  %8 = stablehlo.multiply %7, %4 : tensor<8xf32>
  %9 = stablehlo.tanh %8 : tensor<8xf32>
  return %9 : tensor<8xf32>
}
