// RUN: opt-tool --simplify --numerics=exact --backend=%S/slow_routines.toml --enable=tune-sorts %s | FileCheck %s

// CHECK-LABEL: func.func @sort_as_integers(
// CHECK:         "stablehlo.sort"(%{{[0-9]+}})
// CHECK:         (tensor<20xui64>) -> tensor<20xui64>
func.func @sort_as_integers(%x: tensor<20xf32>, %y: tensor<20xi32>) -> (tensor<20xf32>, tensor<20xi32>) {
  %r:2 = "stablehlo.sort"(%x, %y) ({
  ^bb0(%a: tensor<f32>, %b: tensor<f32>, %i: tensor<i32>, %j: tensor<i32>):
    %first = stablehlo.compare GT, %i, %j : (tensor<i32>, tensor<i32>) -> tensor<i1>
    stablehlo.return %first : tensor<i1>
  }) {dimension = 0 : i64, is_stable = true} : (tensor<20xf32>, tensor<20xi32>) -> (tensor<20xf32>, tensor<20xi32>)
  return %r#0, %r#1 : tensor<20xf32>, tensor<20xi32>
}

// CHECK-LABEL: func.func @sort_as_network(
// CHECK-NOT:     stablehlo.sort
// CHECK:         stablehlo.minimum
func.func @sort_as_network(%x: tensor<5x3xi32>) -> tensor<5x3xi32> {
  %r = "stablehlo.sort"(%x) ({
  ^bb0(%a: tensor<i32>, %b: tensor<i32>):
    %first = stablehlo.compare GT, %a, %b : (tensor<i32>, tensor<i32>) -> tensor<i1>
    stablehlo.return %first : tensor<i1>
  }) {dimension = 1 : i64} : (tensor<5x3xi32>) -> tensor<5x3xi32>
  return %r : tensor<5x3xi32>
}

// CHECK-LABEL: func.func @sort_as_selection(
// CHECK-NOT:     stablehlo.sort
// CHECK:         stablehlo.while
func.func @sort_as_selection(%x: tensor<70xi8>) -> tensor<2xi8> {
  %sorted = "stablehlo.sort"(%x) ({
  ^bb0(%a: tensor<i8>, %b: tensor<i8>):
    %first = stablehlo.compare GT, %a, %b : (tensor<i8>, tensor<i8>) -> tensor<i1>
    stablehlo.return %first : tensor<i1>
  }) {dimension = 0 : i64} : (tensor<70xi8>) -> tensor<70xi8>
  %r = stablehlo.slice %sorted [30:32] : (tensor<70xi8>) -> tensor<2xi8>
  return %r : tensor<2xi8>
}
