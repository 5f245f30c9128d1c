// RUN: opt-tool --simplify --only=permute %s | FileCheck %s

// CHECK-LABEL: func.func @transpose_identity(
// CHECK-NEXT:    return %arg0
func.func @transpose_identity(%x: tensor<?x3xf32>) -> tensor<?x3xf32> {
  %0 = stablehlo.transpose %x, dims = [0, 1] : (tensor<?x3xf32>) -> tensor<?x3xf32>
  return %0 : tensor<?x3xf32>
}

// CHECK-LABEL: func.func @negative_transpose_identity_square(
// CHECK-NEXT:    stablehlo.transpose %arg0, dims = [1, 0]
func.func @negative_transpose_identity_square(%x: tensor<3x3xf32>) -> tensor<3x3xf32> {
  %0 = stablehlo.transpose %x, dims = [1, 0] : (tensor<3x3xf32>) -> tensor<3x3xf32>
  return %0 : tensor<3x3xf32>
}

// CHECK-LABEL: func.func @transpose_of_transpose(
// CHECK-NEXT:    %[[T:.+]] = stablehlo.transpose %arg0, dims = [2, 1, 0]
// CHECK-NEXT:    return %[[T]]
func.func @transpose_of_transpose(%x: tensor<3x3x3xi8>) -> tensor<3x3x3xi8> {
  %0 = stablehlo.transpose %x, dims = [1, 2, 0] : (tensor<3x3x3xi8>) -> tensor<3x3x3xi8>
  %1 = stablehlo.transpose %0, dims = [1, 0, 2] : (tensor<3x3x3xi8>) -> tensor<3x3x3xi8>
  return %1 : tensor<3x3x3xi8>
}

// CHECK-LABEL: func.func @transpose_to_reshape(
// CHECK-NEXT:    %[[R:.+]] = stablehlo.reshape %arg0 : (tensor<1x5x2xbf16>) -> tensor<5x2x1xbf16>
// CHECK-NEXT:    return %[[R]]
func.func @transpose_to_reshape(%x: tensor<1x5x2xbf16>) -> tensor<5x2x1xbf16> {
  %0 = stablehlo.transpose %x, dims = [1, 2, 0] : (tensor<1x5x2xbf16>) -> tensor<5x2x1xbf16>
  return %0 : tensor<5x2x1xbf16>
}

// CHECK-LABEL: func.func @negative_transpose_to_reshape_wide_axes(
// CHECK-NEXT:    stablehlo.transpose %arg0, dims = [2, 1, 0]
func.func @negative_transpose_to_reshape_wide_axes(%x: tensor<2x1x2xf32>) -> tensor<2x1x2xf32> {
  %0 = stablehlo.transpose %x, dims = [2, 1, 0] : (tensor<2x1x2xf32>) -> tensor<2x1x2xf32>
  return %0 : tensor<2x1x2xf32>
}

// CHECK-LABEL: func.func @negative_transpose_to_reshape_dynamic_axis(
// CHECK-NEXT:    stablehlo.transpose %arg0, dims = [1, 0]
func.func @negative_transpose_to_reshape_dynamic_axis(%x: tensor<?x2xf32>) -> tensor<2x?xf32> {
  %0 = stablehlo.transpose %x, dims = [1, 0] : (tensor<?x2xf32>) -> tensor<2x?xf32>
  return %0 : tensor<2x?xf32>
}
