// RUN: opt-tool --simplify --load "%S/my_rules.py" --only=my-rules --fast-math --verify "%s" | FileCheck "%s"

// CHECK-LABEL: func.func @my_expm1(
// CHECK-NEXT:    %[[R:.+]] = stablehlo.exponential_minus_one %arg0
// CHECK-NEXT:    return %[[R]]
func.func @my_expm1(%x: tensor<4xf32>) -> tensor<4xf32> {
  %one = stablehlo.constant dense<1.0> : tensor<4xf32>
  %e = stablehlo.exponential %x : tensor<4xf32>
  %r = stablehlo.subtract %e, %one : tensor<4xf32>
  return %r : tensor<4xf32>
}

// CHECK-LABEL: func.func @my_ceil_of_whole(
// CHECK-NEXT:    %[[R:.+]] = stablehlo.convert %arg0
// CHECK-NEXT:    return %[[R]]
func.func @my_ceil_of_whole(%n: tensor<4xi32>) -> tensor<4xf32> {
  %x = stablehlo.convert %n : (tensor<4xi32>) -> tensor<4xf32>
  %r = stablehlo.ceil %x : tensor<4xf32>
  return %r : tensor<4xf32>
}

// CHECK-LABEL: func.func @negative_my_ceil_of_whole_fraction(
// CHECK-NEXT:    stablehlo.ceil %arg0
func.func @negative_my_ceil_of_whole_fraction(%x: tensor<4xf32>) -> tensor<4xf32> {
  %r = stablehlo.ceil %x : tensor<4xf32>
  return %r : tensor<4xf32>
}

// CHECK-LABEL: func.func @my_pick_from_reverse(
// CHECK-NEXT:    %[[R:.+]] = stablehlo.slice %arg0 [4:5]
// CHECK-NEXT:    return %[[R]]
func.func @my_pick_from_reverse(%x: tensor<5xf32>) -> tensor<1xf32> {
  %reversed = stablehlo.reverse %x, dims = [0] : tensor<5xf32>
  %r = stablehlo.slice %reversed [0:1] : (tensor<5xf32>) -> tensor<1xf32>
  return %r : tensor<1xf32>
}

// CHECK-LABEL: func.func @negative_my_pick_from_reverse_two_elements(
// CHECK-NEXT:    stablehlo.reverse %arg0
func.func @negative_my_pick_from_reverse_two_elements(%x: tensor<5xf32>) -> tensor<2xf32> {
  %reversed = stablehlo.reverse %x, dims = [0] : tensor<5xf32>
  %r = stablehlo.slice %reversed [0:2] : (tensor<5xf32>) -> tensor<2xf32>
  return %r : tensor<2xf32>
}
