// RUN: opt-tool --simplify --only=fold %s | FileCheck %s

// CHECK-LABEL: func.func @fold_moved_splat(
// CHECK-NEXT:    %[[R:.+]] = stablehlo.constant dense<1.000000e+00>
// CHECK-NEXT:    return %[[R]]
func.func @fold_moved_splat(%i: tensor<i32>) -> tensor<2x2xf32> {
  %a = stablehlo.constant dense<1.0> : tensor<9x9xf32>
  %r = stablehlo.dynamic_slice %a, %i, %i, sizes = [2, 2] : (tensor<9x9xf32>, tensor<i32>, tensor<i32>) -> tensor<2x2xf32>
  return %r : tensor<2x2xf32>
}

// CHECK-LABEL: func.func @fold_reshape(
// CHECK-NEXT:    %[[R:.+]] = stablehlo.constant dense<[1, 2, 3, 4]>
// CHECK-NEXT:    return %[[R]]
func.func @fold_reshape() -> tensor<4xi32> {
  %a = stablehlo.constant dense<[[1, 2], [3, 4]]> : tensor<2x2xi32>
  %r = stablehlo.reshape %a : (tensor<2x2xi32>) -> tensor<4xi32>
  return %r : tensor<4xi32>
}

// CHECK-LABEL: func.func @fold_transpose(
// CHECK-NEXT:    %[[R:.+]] = stablehlo.constant dense<{{.}}[1, 3], [2, 4]]>
// CHECK-NEXT:    return %[[R]]
func.func @fold_transpose() -> tensor<2x2xi32> {
  %a = stablehlo.constant dense<[[1, 2], [3, 4]]> : tensor<2x2xi32>
  %r = stablehlo.transpose %a, dims = [1, 0] : (tensor<2x2xi32>) -> tensor<2x2xi32>
  return %r : tensor<2x2xi32>
}

// CHECK-LABEL: func.func @fold_reverse(
// CHECK-NEXT:    %[[R:.+]] = stablehlo.constant dense<{{.}}[3, 4], [1, 2]]>
// CHECK-NEXT:    return %[[R]]
func.func @fold_reverse() -> tensor<2x2xi32> {
  %a = stablehlo.constant dense<[[1, 2], [3, 4]]> : tensor<2x2xi32>
  %r = stablehlo.reverse %a, dims = [0] : (tensor<2x2xi32>) -> tensor<2x2xi32>
  return %r : tensor<2x2xi32>
}

// CHECK-LABEL: func.func @fold_slice(
// CHECK-NEXT:    %[[R:.+]] = stablehlo.constant dense<{{.}}[3, 4]]>
// CHECK-NEXT:    return %[[R]]
func.func @fold_slice() -> tensor<1x2xi32> {
  %a = stablehlo.constant dense<[[1, 2], [3, 4]]> : tensor<2x2xi32>
  %r = stablehlo.slice %a [1:2, 0:2] : (tensor<2x2xi32>) -> tensor<1x2xi32>
  return %r : tensor<1x2xi32>
}

// CHECK-LABEL: func.func @fold_concatenate(
// CHECK-NEXT:    %[[R:.+]] = stablehlo.constant dense<[1, 2, 7]>
// CHECK-NEXT:    return %[[R]]
func.func @fold_concatenate() -> tensor<3xi32> {
  %a = stablehlo.constant dense<[1, 2]> : tensor<2xi32>
  %b = stablehlo.constant dense<7> : tensor<1xi32>
  %r = stablehlo.concatenate %a, %b, dim = 0 : (tensor<2xi32>, tensor<1xi32>) -> tensor<3xi32>
  return %r : tensor<3xi32>
}

// CHECK-LABEL: func.func @fold_pad(
// CHECK-NEXT:    %[[R:.+]] = stablehlo.constant dense<[9, 2, 9, 3]>
// CHECK-NEXT:    return %[[R]]
func.func @fold_pad() -> tensor<4xi32> {
  %a = stablehlo.constant dense<[1, 2, 3]> : tensor<3xi32>
  %b = stablehlo.constant dense<9> : tensor<i32>
  %r = stablehlo.pad %a, %b, low = [-1], high = [0], interior = [1] : (tensor<3xi32>, tensor<i32>) -> tensor<4xi32>
  return %r : tensor<4xi32>
}

// CHECK-LABEL: func.func @negative_fold_pad_too_large(
// CHECK:         stablehlo.pad
func.func @negative_fold_pad_too_large() -> tensor<2002xi32> {
  %a = stablehlo.constant dense<[1, 2]> : tensor<2xi32>
  %b = stablehlo.constant dense<9> : tensor<i32>
  %r = stablehlo.pad %a, %b, low = [2000], high = [0], interior = [0] : (tensor<2xi32>, tensor<i32>) -> tensor<2002xi32>
  return %r : tensor<2002xi32>
}

// CHECK-LABEL: func.func @negative_fold_concatenate_two_zeros(
// CHECK:         stablehlo.concatenate
func.func @negative_fold_concatenate_two_zeros() -> tensor<2000xf32> {
  %a = stablehlo.constant dense<0.0> : tensor<1000xf32>
  %b = stablehlo.constant dense<-0.0> : tensor<1000xf32>
  %r = stablehlo.concatenate %a, %b, dim = 0 : (tensor<1000xf32>, tensor<1000xf32>) -> tensor<2000xf32>
  return %r : tensor<2000xf32>
}
