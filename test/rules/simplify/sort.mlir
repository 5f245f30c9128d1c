// RUN: opt-tool --simplify --only=sort %s | FileCheck %s

// CHECK-LABEL: func.func @sort_nothing(
// CHECK-NEXT:    return %arg1
func.func @sort_nothing(%x: tensor<1xi32>, %y: tensor<1xi32>) -> tensor<1xi32> {
  %r:2 = "stablehlo.sort"(%x, %y) <{dimension = 0 : i64, is_stable = true}> ({
  ^bb0(%a: tensor<i32>, %b: tensor<i32>, %c: tensor<i32>, %d: tensor<i32>):
    %less = stablehlo.compare LT, %a, %b : (tensor<i32>, tensor<i32>) -> tensor<i1>
    stablehlo.return %less : tensor<i1>
  }) : (tensor<1xi32>, tensor<1xi32>) -> (tensor<1xi32>, tensor<1xi32>)
  return %r#1 : tensor<1xi32>
}

// CHECK-LABEL: func.func @negative_sort_nothing_two(
// CHECK:         stablehlo.sort
func.func @negative_sort_nothing_two(%x: tensor<2xi32>, %y: tensor<2xi32>) -> tensor<2xi32> {
  %r:2 = "stablehlo.sort"(%x, %y) <{dimension = 0 : i64, is_stable = true}> ({
  ^bb0(%a: tensor<i32>, %b: tensor<i32>, %c: tensor<i32>, %d: tensor<i32>):
    %less = stablehlo.compare LT, %a, %b : (tensor<i32>, tensor<i32>) -> tensor<i1>
    stablehlo.return %less : tensor<i1>
  }) : (tensor<2xi32>, tensor<2xi32>) -> (tensor<2xi32>, tensor<2xi32>)
  return %r#1 : tensor<2xi32>
}

// CHECK-LABEL: func.func @sort_unused_operand(
// CHECK-NEXT:    "stablehlo.sort"(%arg1)
func.func @sort_unused_operand(%x: tensor<4xi32>, %y: tensor<4xi32>) -> tensor<4xi32> {
  %r:2 = "stablehlo.sort"(%x, %y) <{dimension = 0 : i64, is_stable = true}> ({
  ^bb0(%a: tensor<i32>, %b: tensor<i32>, %c: tensor<i32>, %d: tensor<i32>):
    %less = stablehlo.compare LT, %c, %d : (tensor<i32>, tensor<i32>) -> tensor<i1>
    stablehlo.return %less : tensor<i1>
  }) : (tensor<4xi32>, tensor<4xi32>) -> (tensor<4xi32>, tensor<4xi32>)
  return %r#1 : tensor<4xi32>
}

// CHECK-LABEL: func.func @negative_sort_unused_operand_is_key(
// CHECK-NEXT:    "stablehlo.sort"(%arg0, %arg1)
func.func @negative_sort_unused_operand_is_key(%x: tensor<4xi32>, %y: tensor<4xi32>) -> tensor<4xi32> {
  %r:2 = "stablehlo.sort"(%x, %y) <{dimension = 0 : i64, is_stable = true}> ({
  ^bb0(%a: tensor<i32>, %b: tensor<i32>, %c: tensor<i32>, %d: tensor<i32>):
    %less = stablehlo.compare LT, %c, %d : (tensor<i32>, tensor<i32>) -> tensor<i1>
    stablehlo.return %less : tensor<i1>
  }) : (tensor<4xi32>, tensor<4xi32>) -> (tensor<4xi32>, tensor<4xi32>)
  return %r#0 : tensor<4xi32>
}
