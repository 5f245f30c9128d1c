// RUN: opt-tool --simplify --only=demand --numerics=exact %s | FileCheck %s

// CHECK-LABEL: func.func @sort_to_top_k(
// CHECK-NOT:     stablehlo.sort
// CHECK:         chlo.top_k(%{{.+}}, k = 3)
func.func @sort_to_top_k(%x: tensor<2x32xi8>) -> tensor<2x3xi32> {
  %places = stablehlo.iota dim = 1 : tensor<2x32xi32>
  %sorted:2 = "stablehlo.sort"(%x, %places) ({
  ^bb0(%a: tensor<i8>, %b: tensor<i8>, %i: tensor<i32>, %j: tensor<i32>):
    %first = stablehlo.compare LT, %a, %b : (tensor<i8>, tensor<i8>) -> tensor<i1>
    stablehlo.return %first : tensor<i1>
  }) {dimension = 1 : i64, is_stable = true} : (tensor<2x32xi8>, tensor<2x32xi32>) -> (tensor<2x32xi8>, tensor<2x32xi32>)
  %r = stablehlo.slice %sorted#1 [0:2, 0:3] : (tensor<2x32xi32>) -> tensor<2x3xi32>
  return %r : tensor<2x3xi32>
}

// The last of equal keys must win, so the rows are read backwards.
// CHECK-LABEL: func.func @last_few(
// CHECK:         stablehlo.reverse
// CHECK:         chlo.top_k(%{{.+}}, k = 4)
func.func @last_few(%x: tensor<2x32xi8>) -> tensor<2x3xi32> {
  %places = stablehlo.iota dim = 1 : tensor<2x32xi32>
  %sorted:2 = "stablehlo.sort"(%x, %places) ({
  ^bb0(%a: tensor<i8>, %b: tensor<i8>, %i: tensor<i32>, %j: tensor<i32>):
    %first = stablehlo.compare LT, %a, %b : (tensor<i8>, tensor<i8>) -> tensor<i1>
    stablehlo.return %first : tensor<i1>
  }) {dimension = 1 : i64, is_stable = true} : (tensor<2x32xi8>, tensor<2x32xi32>) -> (tensor<2x32xi8>, tensor<2x32xi32>)
  %r = stablehlo.slice %sorted#1 [0:2, 28:31] : (tensor<2x32xi32>) -> tensor<2x3xi32>
  return %r : tensor<2x3xi32>
}
