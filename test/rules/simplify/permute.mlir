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

// CHECK-LABEL: func.func @transpose_of_broadcast(
// CHECK:         %[[V0:.+]] = stablehlo.broadcast_in_dim %arg0, dims = [1, 0]
// CHECK:         return %[[V0]]
func.func @transpose_of_broadcast(%arg0: tensor<2x3xf32>) -> tensor<3x2x4xf32> {
  %0 = stablehlo.broadcast_in_dim %arg0, dims = [0, 2] : (tensor<2x3xf32>) -> tensor<2x4x3xf32>
  %1 = stablehlo.transpose %0, dims = [2, 0, 1] : (tensor<2x4x3xf32>) -> tensor<3x2x4xf32>
  return %1 : tensor<3x2x4xf32>
}

// CHECK-LABEL: func.func @broadcast_of_transpose(
// CHECK:         %[[V0:.+]] = stablehlo.broadcast_in_dim %arg0, dims = [3, 0, 2]
// CHECK:         return %[[V0]]
func.func @broadcast_of_transpose(%arg0: tensor<2x3x4xf32>) -> tensor<3x2x4x2xf32> {
  %0 = stablehlo.transpose %arg0, dims = [1, 2, 0] : (tensor<2x3x4xf32>) -> tensor<3x4x2xf32>
  %1 = stablehlo.broadcast_in_dim %0, dims = [0, 2, 3] : (tensor<3x4x2xf32>) -> tensor<3x2x4x2xf32>
  return %1 : tensor<3x2x4x2xf32>
}

// CHECK-LABEL: func.func @negative_broadcast_of_transpose_repeats_nothing(
// CHECK:         stablehlo.transpose
// CHECK:         stablehlo.broadcast_in_dim
func.func @negative_broadcast_of_transpose_repeats_nothing(%arg0: tensor<2x3xf32>) -> tensor<3x1x2xf32> {
  %0 = stablehlo.transpose %arg0, dims = [1, 0] : (tensor<2x3xf32>) -> tensor<3x2xf32>
  %1 = stablehlo.broadcast_in_dim %0, dims = [0, 2] : (tensor<3x2xf32>) -> tensor<3x1x2xf32>
  return %1 : tensor<3x1x2xf32>
}

// CHECK-LABEL: func.func @negative_broadcast_of_transpose_shared(
// CHECK:         stablehlo.transpose
// CHECK:         stablehlo.broadcast_in_dim
func.func @negative_broadcast_of_transpose_shared(%arg0: tensor<2x3xf32>) -> (tensor<3x2xf32>, tensor<3x2x2xf32>) {
  %0 = stablehlo.transpose %arg0, dims = [1, 0] : (tensor<2x3xf32>) -> tensor<3x2xf32>
  %1 = stablehlo.broadcast_in_dim %0, dims = [0, 2] : (tensor<3x2xf32>) -> tensor<3x2x2xf32>
  return %0, %1 : tensor<3x2xf32>, tensor<3x2x2xf32>
}

// CHECK-LABEL: func.func @transpose_of_reshape_cancels(
// CHECK:         %[[V0:.+]] = stablehlo.reshape %arg0 : {{.+}} -> tensor<2x12xf32>
// CHECK:         return %[[V0]]
func.func @transpose_of_reshape_cancels(%arg0: tensor<2x3x4xf32>) -> tensor<2x12xf32> {
  %0 = stablehlo.transpose %arg0, dims = [1, 2, 0] : (tensor<2x3x4xf32>) -> tensor<3x4x2xf32>
  %1 = stablehlo.reshape %0 : (tensor<3x4x2xf32>) -> tensor<12x2xf32>
  %2 = stablehlo.transpose %1, dims = [1, 0] : (tensor<12x2xf32>) -> tensor<2x12xf32>
  return %2 : tensor<2x12xf32>
}

// CHECK-LABEL: func.func @transpose_of_reshape_fuses(
// CHECK:         %[[V0:.+]] = stablehlo.transpose %arg0, dims = [2, 1, 0]
// CHECK:         %[[V1:.+]] = stablehlo.reshape %[[V0]] : {{.+}} -> tensor<4x6xf32>
// CHECK:         return %[[V1]]
func.func @transpose_of_reshape_fuses(%arg0: tensor<2x3x4xf32>) -> tensor<4x6xf32> {
  %0 = stablehlo.transpose %arg0, dims = [1, 0, 2] : (tensor<2x3x4xf32>) -> tensor<3x2x4xf32>
  %1 = stablehlo.reshape %0 : (tensor<3x2x4xf32>) -> tensor<6x4xf32>
  %2 = stablehlo.transpose %1, dims = [1, 0] : (tensor<6x4xf32>) -> tensor<4x6xf32>
  return %2 : tensor<4x6xf32>
}

// CHECK-LABEL: func.func @transpose_of_reshape_unit_axes(
// CHECK:         %[[V0:.+]] = stablehlo.transpose %arg0, dims = [2, 0, 1]
// CHECK:         return %[[V0]]
func.func @transpose_of_reshape_unit_axes(%arg0: tensor<1x2x3xf32>) -> tensor<3x1x2xf32> {
  %0 = stablehlo.reshape %arg0 : (tensor<1x2x3xf32>) -> tensor<2x1x3xf32>
  %1 = stablehlo.transpose %0, dims = [2, 1, 0] : (tensor<2x1x3xf32>) -> tensor<3x1x2xf32>
  return %1 : tensor<3x1x2xf32>
}

// CHECK-LABEL: func.func @negative_transpose_of_reshape_cuts_across(
// CHECK:         stablehlo.transpose
// CHECK:         stablehlo.reshape
// CHECK:         stablehlo.transpose
func.func @negative_transpose_of_reshape_cuts_across(%arg0: tensor<2x3xf32>) -> tensor<3x2xf32> {
  %0 = stablehlo.transpose %arg0, dims = [1, 0] : (tensor<2x3xf32>) -> tensor<3x2xf32>
  %1 = stablehlo.reshape %0 : (tensor<3x2xf32>) -> tensor<2x3xf32>
  %2 = stablehlo.transpose %1, dims = [1, 0] : (tensor<2x3xf32>) -> tensor<3x2xf32>
  return %2 : tensor<3x2xf32>
}

// CHECK-LABEL: func.func @negative_transpose_of_reshape_shared(
// CHECK:         stablehlo.transpose
// CHECK:         stablehlo.reshape
// CHECK:         stablehlo.transpose
func.func @negative_transpose_of_reshape_shared(%arg0: tensor<2x3x4xf32>) -> (tensor<6x4xf32>, tensor<4x6xf32>) {
  %0 = stablehlo.transpose %arg0, dims = [1, 0, 2] : (tensor<2x3x4xf32>) -> tensor<3x2x4xf32>
  %1 = stablehlo.reshape %0 : (tensor<3x2x4xf32>) -> tensor<6x4xf32>
  %2 = stablehlo.transpose %1, dims = [1, 0] : (tensor<6x4xf32>) -> tensor<4x6xf32>
  return %1, %2 : tensor<6x4xf32>, tensor<4x6xf32>
}

// CHECK-LABEL: func.func @reshape_of_transpose(
// CHECK:         %[[V0:.+]] = stablehlo.transpose %arg0, dims = [2, 0, 1]
// CHECK:         return %[[V0]]
func.func @reshape_of_transpose(%arg0: tensor<2x3x4xf32>) -> tensor<4x2x3xf32> {
  %0 = stablehlo.reshape %arg0 : (tensor<2x3x4xf32>) -> tensor<6x4xf32>
  %1 = stablehlo.transpose %0, dims = [1, 0] : (tensor<6x4xf32>) -> tensor<4x6xf32>
  %2 = stablehlo.reshape %1 : (tensor<4x6xf32>) -> tensor<4x2x3xf32>
  return %2 : tensor<4x2x3xf32>
}

// CHECK-LABEL: func.func @negative_reshape_of_transpose_both_needed(
// CHECK:         stablehlo.reshape
// CHECK:         stablehlo.transpose
// CHECK:         stablehlo.reshape
func.func @negative_reshape_of_transpose_both_needed(%arg0: tensor<4x3xf32>) -> tensor<4x3xf32> {
  %0 = stablehlo.reshape %arg0 : (tensor<4x3xf32>) -> tensor<2x2x3xf32>
  %1 = stablehlo.transpose %0, dims = [1, 0, 2] : (tensor<2x2x3xf32>) -> tensor<2x2x3xf32>
  %2 = stablehlo.reshape %1 : (tensor<2x2x3xf32>) -> tensor<4x3xf32>
  return %2 : tensor<4x3xf32>
}

// CHECK-LABEL: func.func @negative_reshape_of_transpose_shared(
// CHECK:         stablehlo.reshape
// CHECK:         stablehlo.transpose
// CHECK:         stablehlo.reshape
func.func @negative_reshape_of_transpose_shared(%arg0: tensor<2x3x4xf32>) -> (tensor<4x6xf32>, tensor<4x2x3xf32>) {
  %0 = stablehlo.reshape %arg0 : (tensor<2x3x4xf32>) -> tensor<6x4xf32>
  %1 = stablehlo.transpose %0, dims = [1, 0] : (tensor<6x4xf32>) -> tensor<4x6xf32>
  %2 = stablehlo.reshape %1 : (tensor<4x6xf32>) -> tensor<4x2x3xf32>
  return %1, %2 : tensor<4x6xf32>, tensor<4x2x3xf32>
}

// CHECK-LABEL: func.func @reverse_of_unit_axes(
// CHECK:         %[[V0:.+]] = stablehlo.reverse %arg0, dims = [1]
// CHECK:         return %[[V0]], %arg1
func.func @reverse_of_unit_axes(%arg0: tensor<1x3x1xf32>, %arg1: tensor<1x3xf32>) -> (tensor<1x3x1xf32>, tensor<1x3xf32>) {
  %0 = stablehlo.reverse %arg0, dims = [0, 1] : tensor<1x3x1xf32>
  %1 = stablehlo.reverse %arg1, dims = [0] : tensor<1x3xf32>
  return %0, %1 : tensor<1x3x1xf32>, tensor<1x3xf32>
}

// CHECK-LABEL: func.func @negative_reverse_of_unit_axes_long(
// CHECK:         stablehlo.reverse
func.func @negative_reverse_of_unit_axes_long(%arg0: tensor<1x3xf32>) -> tensor<1x3xf32> {
  %0 = stablehlo.reverse %arg0, dims = [1] : tensor<1x3xf32>
  return %0 : tensor<1x3xf32>
}

// CHECK-LABEL: func.func @reverse_of_reverse(
// CHECK:         %[[V0:.+]] = stablehlo.reverse %arg0, dims = [0, 2]
// CHECK:         return %[[V0]]
func.func @reverse_of_reverse(%arg0: tensor<2x3x2xf32>) -> tensor<2x3x2xf32> {
  %0 = stablehlo.reverse %arg0, dims = [0, 1] : tensor<2x3x2xf32>
  %1 = stablehlo.reverse %0, dims = [1, 2] : tensor<2x3x2xf32>
  return %1 : tensor<2x3x2xf32>
}

// CHECK-LABEL: func.func @reverse_of_broadcast(
// CHECK:         %[[V0:.+]] = stablehlo.reverse %arg0, dims = [0]
// CHECK:         %[[V1:.+]] = stablehlo.broadcast_in_dim %[[V0]], dims = [1]
// CHECK:         %[[V2:.+]] = stablehlo.broadcast_in_dim %arg1, dims = [1]
// CHECK:         return %[[V1]], %[[V2]]
func.func @reverse_of_broadcast(%arg0: tensor<3xf32>, %arg1: tensor<3xf32>) -> (tensor<2x3xf32>, tensor<2x3xf32>) {
  %0 = stablehlo.broadcast_in_dim %arg0, dims = [1] : (tensor<3xf32>) -> tensor<2x3xf32>
  %1 = stablehlo.reverse %0, dims = [0, 1] : tensor<2x3xf32>
  %2 = stablehlo.broadcast_in_dim %arg1, dims = [1] : (tensor<3xf32>) -> tensor<2x3xf32>
  %3 = stablehlo.reverse %2, dims = [0] : tensor<2x3xf32>
  return %1, %3 : tensor<2x3xf32>, tensor<2x3xf32>
}

// CHECK-LABEL: func.func @negative_reverse_of_broadcast_shared(
// CHECK:         stablehlo.broadcast_in_dim
// CHECK:         stablehlo.reverse
func.func @negative_reverse_of_broadcast_shared(%arg0: tensor<3xf32>) -> (tensor<2x3xf32>, tensor<2x3xf32>) {
  %0 = stablehlo.broadcast_in_dim %arg0, dims = [1] : (tensor<3xf32>) -> tensor<2x3xf32>
  %1 = stablehlo.reverse %0, dims = [1] : tensor<2x3xf32>
  return %0, %1 : tensor<2x3xf32>, tensor<2x3xf32>
}
