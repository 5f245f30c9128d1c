// RUN: opt-tool --simplify --only=slicing %s | FileCheck %s

// CHECK-LABEL: func.func @slice_of_reshape(
// CHECK:         %[[V0:.+]] = stablehlo.slice %arg0 [1:10:4]
// CHECK:         %[[V1:.+]] = stablehlo.reshape %[[V0]] : {{.+}} -> tensor<3x1xf32>
// CHECK:         return %[[V1]]
func.func @slice_of_reshape(%arg0: tensor<12xf32>) -> tensor<3x1xf32> {
  %0 = stablehlo.reshape %arg0 : (tensor<12xf32>) -> tensor<3x4xf32>
  %1 = stablehlo.slice %0 [0:3, 1:2] : (tensor<3x4xf32>) -> tensor<3x1xf32>
  return %1 : tensor<3x1xf32>
}

// CHECK-LABEL: func.func @slice_of_reshape_whole_rows(
// CHECK:         %[[V0:.+]] = stablehlo.slice %arg0 [1:3, 0:4]
// CHECK:         %[[V1:.+]] = stablehlo.reshape %[[V0]] : {{.+}} -> tensor<8xf32>
// CHECK:         return %[[V1]]
func.func @slice_of_reshape_whole_rows(%arg0: tensor<3x4xf32>) -> tensor<8xf32> {
  %0 = stablehlo.reshape %arg0 : (tensor<3x4xf32>) -> tensor<12xf32>
  %1 = stablehlo.slice %0 [4:12] : (tensor<12xf32>) -> tensor<8xf32>
  return %1 : tensor<8xf32>
}

// CHECK-LABEL: func.func @negative_slice_of_reshape_partial_rows(
// CHECK:         stablehlo.reshape
// CHECK:         stablehlo.slice
func.func @negative_slice_of_reshape_partial_rows(%arg0: tensor<3x4xf32>) -> tensor<6xf32> {
  %0 = stablehlo.reshape %arg0 : (tensor<3x4xf32>) -> tensor<12xf32>
  %1 = stablehlo.slice %0 [0:6] : (tensor<12xf32>) -> tensor<6xf32>
  return %1 : tensor<6xf32>
}

// CHECK-LABEL: func.func @negative_slice_of_reshape_shared(
// CHECK:         stablehlo.reshape
// CHECK:         stablehlo.slice
func.func @negative_slice_of_reshape_shared(%arg0: tensor<12xf32>) -> (tensor<3x4xf32>, tensor<2x4xf32>) {
  %0 = stablehlo.reshape %arg0 : (tensor<12xf32>) -> tensor<3x4xf32>
  %1 = stablehlo.slice %0 [1:3, 0:4] : (tensor<3x4xf32>) -> tensor<2x4xf32>
  return %0, %1 : tensor<3x4xf32>, tensor<2x4xf32>
}

// CHECK-LABEL: func.func @slice_between_reshapes(
// CHECK:         %[[V0:.+]] = stablehlo.reshape %arg0 : {{.+}} -> tensor<3x4xf32>
// CHECK:         %[[V1:.+]] = stablehlo.slice %arg0 [4:8]
// CHECK:         %[[V2:.+]] = stablehlo.reshape %[[V1]] : {{.+}} -> tensor<2x2xf32>
// CHECK:         return %[[V0]], %[[V2]]
func.func @slice_between_reshapes(%arg0: tensor<12xf32>) -> (tensor<3x4xf32>, tensor<2x2xf32>) {
  %0 = stablehlo.reshape %arg0 : (tensor<12xf32>) -> tensor<3x4xf32>
  %1 = stablehlo.slice %0 [1:2, 0:4] : (tensor<3x4xf32>) -> tensor<1x4xf32>
  %2 = stablehlo.reshape %1 : (tensor<1x4xf32>) -> tensor<2x2xf32>
  return %0, %2 : tensor<3x4xf32>, tensor<2x2xf32>
}

// CHECK-LABEL: func.func @negative_slice_between_reshapes_no_box(
// CHECK:         stablehlo.reshape
// CHECK:         stablehlo.slice
// CHECK:         stablehlo.reshape
func.func @negative_slice_between_reshapes_no_box(%arg0: tensor<3x4xf32>) -> (tensor<12xf32>, tensor<2x3xf32>) {
  %0 = stablehlo.reshape %arg0 : (tensor<3x4xf32>) -> tensor<12xf32>
  %1 = stablehlo.slice %0 [0:6] : (tensor<12xf32>) -> tensor<6xf32>
  %2 = stablehlo.reshape %1 : (tensor<6xf32>) -> tensor<2x3xf32>
  return %0, %2 : tensor<12xf32>, tensor<2x3xf32>
}

// CHECK-LABEL: func.func @negative_slice_between_reshapes_shared(
// CHECK:         stablehlo.reshape
// CHECK:         stablehlo.slice
// CHECK:         stablehlo.reshape
func.func @negative_slice_between_reshapes_shared(%arg0: tensor<12xf32>) -> (tensor<3x4xf32>, tensor<1x4xf32>, tensor<2x2xf32>) {
  %0 = stablehlo.reshape %arg0 : (tensor<12xf32>) -> tensor<3x4xf32>
  %1 = stablehlo.slice %0 [1:2, 0:4] : (tensor<3x4xf32>) -> tensor<1x4xf32>
  %2 = stablehlo.reshape %1 : (tensor<1x4xf32>) -> tensor<2x2xf32>
  return %0, %1, %2 : tensor<3x4xf32>, tensor<1x4xf32>, tensor<2x2xf32>
}

// CHECK-LABEL: func.func @slices_share_reshape(
// CHECK:         %[[V0:.+]] = stablehlo.reshape %arg0 : {{.+}} -> tensor<2x4x2xf32>
// CHECK:         %[[V1:.+]] = stablehlo.slice %[[V0]] [0:2, 0:2, 0:2]
// CHECK:         %[[V2:.+]] = stablehlo.slice %[[V0]] [0:2, 2:3, 0:2]
// CHECK:         %[[V3:.+]] = stablehlo.slice %[[V0]] [0:2, 3:4, 0:2]
// CHECK:         return %[[V1]], %[[V2]], %[[V3]]
func.func @slices_share_reshape(%arg0: tensor<2x8xf32>) -> (tensor<2x2x2xf32>, tensor<2x1x2xf32>, tensor<2x1x2xf32>) {
  %0 = stablehlo.slice %arg0 [0:2, 0:4] : (tensor<2x8xf32>) -> tensor<2x4xf32>
  %1 = stablehlo.reshape %0 : (tensor<2x4xf32>) -> tensor<2x2x2xf32>
  %2 = stablehlo.slice %arg0 [0:2, 4:6] : (tensor<2x8xf32>) -> tensor<2x2xf32>
  %3 = stablehlo.reshape %2 : (tensor<2x2xf32>) -> tensor<2x1x2xf32>
  %4 = stablehlo.slice %arg0 [0:2, 6:8] : (tensor<2x8xf32>) -> tensor<2x2xf32>
  %5 = stablehlo.reshape %4 : (tensor<2x2xf32>) -> tensor<2x1x2xf32>
  return %1, %3, %5 : tensor<2x2x2xf32>, tensor<2x1x2xf32>, tensor<2x1x2xf32>
}

// CHECK-LABEL: func.func @negative_slices_share_reshape_one_slice(
// CHECK:         stablehlo.slice
// CHECK:         stablehlo.reshape
// CHECK:         stablehlo.negate
func.func @negative_slices_share_reshape_one_slice(%arg0: tensor<2x8xf32>) -> (tensor<2x2x2xf32>, tensor<2x8xf32>) {
  %0 = stablehlo.slice %arg0 [0:2, 0:4] : (tensor<2x8xf32>) -> tensor<2x4xf32>
  %1 = stablehlo.reshape %0 : (tensor<2x4xf32>) -> tensor<2x2x2xf32>
  %2 = stablehlo.negate %arg0 : tensor<2x8xf32>
  return %1, %2 : tensor<2x2x2xf32>, tensor<2x8xf32>
}

// CHECK-LABEL: func.func @negative_slices_share_reshape_misaligned(
// CHECK:         stablehlo.slice
// CHECK:         stablehlo.reshape
// CHECK:         stablehlo.slice
// CHECK:         stablehlo.reshape
func.func @negative_slices_share_reshape_misaligned(%arg0: tensor<2x8xf32>) -> (tensor<2x2x2xf32>, tensor<2x2x2xf32>) {
  %0 = stablehlo.slice %arg0 [0:2, 0:4] : (tensor<2x8xf32>) -> tensor<2x4xf32>
  %1 = stablehlo.reshape %0 : (tensor<2x4xf32>) -> tensor<2x2x2xf32>
  %2 = stablehlo.slice %arg0 [0:2, 3:7] : (tensor<2x8xf32>) -> tensor<2x4xf32>
  %3 = stablehlo.reshape %2 : (tensor<2x4xf32>) -> tensor<2x2x2xf32>
  return %1, %3 : tensor<2x2x2xf32>, tensor<2x2x2xf32>
}

// CHECK-LABEL: func.func @negative_slices_share_reshape_shared(
// CHECK:         stablehlo.slice
// CHECK:         stablehlo.reshape
// CHECK:         stablehlo.slice
// CHECK:         stablehlo.reshape
func.func @negative_slices_share_reshape_shared(%arg0: tensor<2x8xf32>) -> (tensor<2x4xf32>, tensor<2x2x2xf32>, tensor<2x2x2xf32>) {
  %0 = stablehlo.slice %arg0 [0:2, 0:4] : (tensor<2x8xf32>) -> tensor<2x4xf32>
  %1 = stablehlo.reshape %0 : (tensor<2x4xf32>) -> tensor<2x2x2xf32>
  %2 = stablehlo.slice %arg0 [0:2, 4:8] : (tensor<2x8xf32>) -> tensor<2x4xf32>
  %3 = stablehlo.reshape %2 : (tensor<2x4xf32>) -> tensor<2x2x2xf32>
  return %0, %1, %3 : tensor<2x4xf32>, tensor<2x2x2xf32>, tensor<2x2x2xf32>
}

// CHECK-LABEL: func.func @negative_slices_share_reshape_unit_axes(
// CHECK:         stablehlo.slice
// CHECK:         stablehlo.reshape
// CHECK:         stablehlo.negate
// CHECK:         stablehlo.slice
// CHECK:         stablehlo.reshape
// CHECK:         stablehlo.negate
func.func @negative_slices_share_reshape_unit_axes(%arg0: tensor<2x3xf32>) -> (tensor<3xf32>, tensor<3xf32>) {
  %0 = stablehlo.slice %arg0 [0:1, 0:3] : (tensor<2x3xf32>) -> tensor<1x3xf32>
  %1 = stablehlo.reshape %0 : (tensor<1x3xf32>) -> tensor<3xf32>
  %2 = stablehlo.negate %1 : tensor<3xf32>
  %3 = stablehlo.slice %arg0 [1:2, 0:3] : (tensor<2x3xf32>) -> tensor<1x3xf32>
  %4 = stablehlo.reshape %3 : (tensor<1x3xf32>) -> tensor<3xf32>
  %5 = stablehlo.negate %4 : tensor<3xf32>
  return %2, %5 : tensor<3xf32>, tensor<3xf32>
}
