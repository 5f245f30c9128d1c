// RUN: opt-tool --simplify --only=slicing %s | FileCheck %s

// CHECK-LABEL: func.func @slice_identity(
// CHECK:         return %arg0
func.func @slice_identity(%arg0: tensor<2x1xf32>) -> tensor<2x1xf32> {
  %0 = stablehlo.slice %arg0 [0:2, 0:1:2] : (tensor<2x1xf32>) -> tensor<2x1xf32>
  return %0 : tensor<2x1xf32>
}

// CHECK-LABEL: func.func @negative_slice_identity_stride(
// CHECK:         stablehlo.slice
func.func @negative_slice_identity_stride(%arg0: tensor<4xf32>) -> tensor<2xf32> {
  %0 = stablehlo.slice %arg0 [0:4:2] : (tensor<4xf32>) -> tensor<2xf32>
  return %0 : tensor<2xf32>
}

// CHECK-LABEL: func.func @slice_of_slice(
// CHECK:         %[[V0:.+]] = stablehlo.slice %arg0 [3:10:6, 1:3]
// CHECK:         return %[[V0]]
func.func @slice_of_slice(%arg0: tensor<12x3xf32>) -> tensor<2x2xf32> {
  %0 = stablehlo.slice %arg0 [1:12:2, 0:3] : (tensor<12x3xf32>) -> tensor<6x3xf32>
  %1 = stablehlo.slice %0 [1:6:3, 1:3] : (tensor<6x3xf32>) -> tensor<2x2xf32>
  return %1 : tensor<2x2xf32>
}

// CHECK-LABEL: func.func @slice_of_broadcast(
// CHECK:         %[[V0:.+]] = stablehlo.slice %arg0 [1:4:2, 0:1]
// CHECK:         %[[V1:.+]] = stablehlo.broadcast_in_dim %[[V0]], dims = [2, 0]
// CHECK:         return %[[V1]]
func.func @slice_of_broadcast(%arg0: tensor<4x1xf32>) -> tensor<2x2x2xf32> {
  %0 = stablehlo.broadcast_in_dim %arg0, dims = [2, 0] : (tensor<4x1xf32>) -> tensor<3x2x4xf32>
  %1 = stablehlo.slice %0 [1:3, 0:2, 1:4:2] : (tensor<3x2x4xf32>) -> tensor<2x2x2xf32>
  return %1 : tensor<2x2x2xf32>
}

// CHECK-LABEL: func.func @slice_of_broadcast_only_repeats(
// CHECK:         %[[V0:.+]] = stablehlo.broadcast_in_dim %arg0, dims = [1]
// CHECK:         %[[V1:.+]] = stablehlo.broadcast_in_dim %arg0, dims = [1]
// CHECK:         return %[[V0]], %[[V1]]
func.func @slice_of_broadcast_only_repeats(%arg0: tensor<4xf32>) -> (tensor<3x4xf32>, tensor<2x4xf32>) {
  %0 = stablehlo.broadcast_in_dim %arg0, dims = [1] : (tensor<4xf32>) -> tensor<3x4xf32>
  %1 = stablehlo.slice %0 [1:3, 0:4] : (tensor<3x4xf32>) -> tensor<2x4xf32>
  return %0, %1 : tensor<3x4xf32>, tensor<2x4xf32>
}

// CHECK-LABEL: func.func @negative_slice_of_broadcast_shared(
// CHECK:         stablehlo.broadcast_in_dim
// CHECK:         stablehlo.slice
func.func @negative_slice_of_broadcast_shared(%arg0: tensor<4xf32>) -> (tensor<3x4xf32>, tensor<3x3xf32>) {
  %0 = stablehlo.broadcast_in_dim %arg0, dims = [1] : (tensor<4xf32>) -> tensor<3x4xf32>
  %1 = stablehlo.slice %0 [0:3, 1:4] : (tensor<3x4xf32>) -> tensor<3x3xf32>
  return %0, %1 : tensor<3x4xf32>, tensor<3x3xf32>
}

// CHECK-LABEL: func.func @slice_of_transpose(
// CHECK:         %[[V0:.+]] = stablehlo.slice %arg0 [0:2, 1:3, 0:3:2]
// CHECK:         %[[V1:.+]] = stablehlo.transpose %[[V0]], dims = [1, 2, 0]
// CHECK:         return %[[V1]]
func.func @slice_of_transpose(%arg0: tensor<2x3x4xf32>) -> tensor<2x2x2xf32> {
  %0 = stablehlo.transpose %arg0, dims = [1, 2, 0] : (tensor<2x3x4xf32>) -> tensor<3x4x2xf32>
  %1 = stablehlo.slice %0 [1:3, 0:4:2, 0:2] : (tensor<3x4x2xf32>) -> tensor<2x2x2xf32>
  return %1 : tensor<2x2x2xf32>
}

// CHECK-LABEL: func.func @negative_slice_of_transpose_shared(
// CHECK:         stablehlo.transpose
// CHECK:         stablehlo.slice
func.func @negative_slice_of_transpose_shared(%arg0: tensor<2x3xf32>) -> (tensor<3x2xf32>, tensor<2x2xf32>) {
  %0 = stablehlo.transpose %arg0, dims = [1, 0] : (tensor<2x3xf32>) -> tensor<3x2xf32>
  %1 = stablehlo.slice %0 [1:3, 0:2] : (tensor<3x2xf32>) -> tensor<2x2xf32>
  return %0, %1 : tensor<3x2xf32>, tensor<2x2xf32>
}

// CHECK-LABEL: func.func @slice_of_reverse(
// CHECK:         %[[V0:.+]] = stablehlo.slice %arg0 [1:6:2, 2:3]
// CHECK:         %[[V1:.+]] = stablehlo.reverse %[[V0]], dims = [0]
// CHECK:         return %[[V1]]
func.func @slice_of_reverse(%arg0: tensor<6x3xf32>) -> tensor<3x1xf32> {
  %0 = stablehlo.reverse %arg0, dims = [0, 1] : tensor<6x3xf32>
  %1 = stablehlo.slice %0 [0:5:2, 0:1] : (tensor<6x3xf32>) -> tensor<3x1xf32>
  return %1 : tensor<3x1xf32>
}

// CHECK-LABEL: func.func @negative_slice_of_reverse_shared(
// CHECK:         stablehlo.reverse
// CHECK:         stablehlo.slice
func.func @negative_slice_of_reverse_shared(%arg0: tensor<4xf32>) -> (tensor<4xf32>, tensor<3xf32>) {
  %0 = stablehlo.reverse %arg0, dims = [0] : tensor<4xf32>
  %1 = stablehlo.slice %0 [1:4] : (tensor<4xf32>) -> tensor<3xf32>
  return %0, %1 : tensor<4xf32>, tensor<3xf32>
}

// CHECK-LABEL: func.func @slice_of_concatenate(
// CHECK:         %[[V0:.+]] = stablehlo.concatenate %arg0, %arg1, dim = 0
// CHECK:         %[[V1:.+]] = stablehlo.slice %arg1 [1:4:2]
// CHECK:         return %[[V0]], %[[V1]]
func.func @slice_of_concatenate(%arg0: tensor<2xf32>, %arg1: tensor<4xf32>) -> (tensor<6xf32>, tensor<2xf32>) {
  %0 = stablehlo.concatenate %arg0, %arg1, dim = 0 : (tensor<2xf32>, tensor<4xf32>) -> tensor<6xf32>
  %1 = stablehlo.slice %0 [3:6:2] : (tensor<6xf32>) -> tensor<2xf32>
  return %0, %1 : tensor<6xf32>, tensor<2xf32>
}

// CHECK-LABEL: func.func @slice_of_concatenate_several(
// CHECK:         %[[V0:.+]] = stablehlo.slice %arg2 [0:2]
// CHECK:         %[[V1:.+]] = stablehlo.concatenate %arg1, %[[V0]], dim = 0
// CHECK:         return %[[V1]]
func.func @slice_of_concatenate_several(%arg0: tensor<2xf32>, %arg1: tensor<2xf32>, %arg2: tensor<3xf32>) -> tensor<4xf32> {
  %0 = stablehlo.concatenate %arg0, %arg1, %arg2, dim = 0 : (tensor<2xf32>, tensor<2xf32>, tensor<3xf32>) -> tensor<7xf32>
  %1 = stablehlo.slice %0 [2:6] : (tensor<7xf32>) -> tensor<4xf32>
  return %1 : tensor<4xf32>
}

// CHECK-LABEL: func.func @negative_slice_of_concatenate_shared(
// CHECK:         stablehlo.concatenate
// CHECK:         stablehlo.slice
func.func @negative_slice_of_concatenate_shared(%arg0: tensor<2xf32>, %arg1: tensor<2xf32>, %arg2: tensor<3xf32>) -> (tensor<7xf32>, tensor<5xf32>) {
  %0 = stablehlo.concatenate %arg0, %arg1, %arg2, dim = 0 : (tensor<2xf32>, tensor<2xf32>, tensor<3xf32>) -> tensor<7xf32>
  %1 = stablehlo.slice %0 [2:7] : (tensor<7xf32>) -> tensor<5xf32>
  return %0, %1 : tensor<7xf32>, tensor<5xf32>
}

// CHECK-LABEL: func.func @negative_slice_of_concatenate_two_cuts(
// CHECK:         stablehlo.concatenate
// CHECK:         stablehlo.slice
func.func @negative_slice_of_concatenate_two_cuts(%arg0: tensor<3xf32>, %arg1: tensor<3xf32>) -> tensor<4xf32> {
  %0 = stablehlo.concatenate %arg0, %arg1, dim = 0 : (tensor<3xf32>, tensor<3xf32>) -> tensor<6xf32>
  %1 = stablehlo.slice %0 [1:5] : (tensor<6xf32>) -> tensor<4xf32>
  return %1 : tensor<4xf32>
}
