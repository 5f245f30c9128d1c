// RUN: opt-tool --simplify --only=dot --numerics=exact %s | FileCheck %s

// CHECK-LABEL: func.func @dot_of_unit_transpose(
// CHECK:       %[[V0:[0-9]+]] = stablehlo.reshape %arg0 : {{.*}} -> tensor<4x2x3xf32>
// CHECK:       %[[V1:[0-9]+]] = stablehlo.dot_general %[[V0]], %arg1, contracting_dims = [0] x [0]
// CHECK:       return %[[V1]]
func.func @dot_of_unit_transpose(%arg0: tensor<4x1x2x3xf32>, %arg1: tensor<4x2xf32>) -> tensor<2x3x2xf32> {
  %0 = stablehlo.transpose %arg0, dims = [2, 1, 3, 0] : (tensor<4x1x2x3xf32>) -> tensor<2x1x3x4xf32>
  %1 = stablehlo.reshape %0 : (tensor<2x1x3x4xf32>) -> tensor<2x3x4xf32>
  %2 = stablehlo.dot_general %1, %arg1, contracting_dims = [2] x [0] : (tensor<2x3x4xf32>, tensor<4x2xf32>) -> tensor<2x3x2xf32>
  return %2 : tensor<2x3x2xf32>
}

// CHECK-LABEL: func.func @negative_dot_of_unit_transpose_free_axes_swap(
// CHECK:       stablehlo.transpose
// CHECK:       stablehlo.reshape
// CHECK:       stablehlo.dot_general
// CHECK:       return
func.func @negative_dot_of_unit_transpose_free_axes_swap(%arg0: tensor<3x1x2x4xf32>, %arg1: tensor<4x2xf32>) -> tensor<2x3x2xf32> {
  %0 = stablehlo.transpose %arg0, dims = [2, 1, 0, 3] : (tensor<3x1x2x4xf32>) -> tensor<2x1x3x4xf32>
  %1 = stablehlo.reshape %0 : (tensor<2x1x3x4xf32>) -> tensor<2x3x4xf32>
  %2 = stablehlo.dot_general %1, %arg1, contracting_dims = [2] x [0] : (tensor<2x3x4xf32>, tensor<4x2xf32>) -> tensor<2x3x2xf32>
  return %2 : tensor<2x3x2xf32>
}

// CHECK-LABEL: func.func @negative_dot_of_unit_transpose_merges_axes(
// CHECK:       stablehlo.transpose
// CHECK:       stablehlo.reshape
// CHECK:       stablehlo.dot_general
// CHECK:       return
func.func @negative_dot_of_unit_transpose_merges_axes(%arg0: tensor<4x2x3xf32>, %arg1: tensor<4x2xf32>) -> tensor<6x2xf32> {
  %0 = stablehlo.transpose %arg0, dims = [1, 2, 0] : (tensor<4x2x3xf32>) -> tensor<2x3x4xf32>
  %1 = stablehlo.reshape %0 : (tensor<2x3x4xf32>) -> tensor<6x4xf32>
  %2 = stablehlo.dot_general %1, %arg1, contracting_dims = [1] x [0] : (tensor<6x4xf32>, tensor<4x2xf32>) -> tensor<6x2xf32>
  return %2 : tensor<6x2xf32>
}

// CHECK-LABEL: func.func @negative_dot_of_unit_transpose_shared(
// CHECK:       stablehlo.transpose
// CHECK:       stablehlo.reshape
// CHECK:       stablehlo.dot_general
// CHECK:       return
func.func @negative_dot_of_unit_transpose_shared(%arg0: tensor<4x1x2xf32>, %arg1: tensor<4x2xf32>) -> (tensor<2x2xf32>, tensor<2x4xf32>) {
  %0 = stablehlo.transpose %arg0, dims = [2, 1, 0] : (tensor<4x1x2xf32>) -> tensor<2x1x4xf32>
  %1 = stablehlo.reshape %0 : (tensor<2x1x4xf32>) -> tensor<2x4xf32>
  %2 = stablehlo.dot_general %1, %arg1, contracting_dims = [1] x [0] : (tensor<2x4xf32>, tensor<4x2xf32>) -> tensor<2x2xf32>
  return %2, %1 : tensor<2x2xf32>, tensor<2x4xf32>
}

// CHECK-LABEL: func.func @unit_transpose_of_dot(
// CHECK:       %[[V0:[0-9]+]] = stablehlo.dot_general %arg1, %arg0, contracting_dims = [0] x [2], precision = [HIGHEST, HIGH]
// CHECK:       %[[V1:[0-9]+]] = stablehlo.reshape %[[V0]] : {{.*}} -> tensor<1x4x2xf32>
// CHECK:       return %[[V1]]
func.func @unit_transpose_of_dot(%arg0: tensor<2x1x3xf32>, %arg1: tensor<3x4xf32>) -> tensor<1x4x2xf32> {
  %0 = stablehlo.dot_general %arg0, %arg1, contracting_dims = [2] x [0], precision = [HIGH, HIGHEST] : (tensor<2x1x3xf32>, tensor<3x4xf32>) -> tensor<2x1x4xf32>
  %1 = stablehlo.transpose %0, dims = [1, 2, 0] : (tensor<2x1x4xf32>) -> tensor<1x4x2xf32>
  return %1 : tensor<1x4x2xf32>
}

// CHECK-LABEL: func.func @negative_unit_transpose_of_dot_free_axes_shuffled(
// CHECK:       stablehlo.dot_general
// CHECK:       stablehlo.transpose
// CHECK:       return
func.func @negative_unit_transpose_of_dot_free_axes_shuffled(%arg0: tensor<2x1x3x2xf32>, %arg1: tensor<2x4xf32>) -> tensor<2x4x1x3xf32> {
  %0 = stablehlo.dot_general %arg0, %arg1, contracting_dims = [3] x [0] : (tensor<2x1x3x2xf32>, tensor<2x4xf32>) -> tensor<2x1x3x4xf32>
  %1 = stablehlo.transpose %0, dims = [0, 3, 1, 2] : (tensor<2x1x3x4xf32>) -> tensor<2x4x1x3xf32>
  return %1 : tensor<2x4x1x3xf32>
}

// CHECK-LABEL: func.func @negative_unit_transpose_of_dot_shared(
// CHECK:       stablehlo.dot_general
// CHECK:       stablehlo.transpose
// CHECK:       return
func.func @negative_unit_transpose_of_dot_shared(%arg0: tensor<2x1x3xf32>, %arg1: tensor<3x4xf32>) -> (tensor<1x4x2xf32>, tensor<2x1x4xf32>) {
  %0 = stablehlo.dot_general %arg0, %arg1, contracting_dims = [2] x [0] : (tensor<2x1x3xf32>, tensor<3x4xf32>) -> tensor<2x1x4xf32>
  %1 = stablehlo.transpose %0, dims = [1, 2, 0] : (tensor<2x1x4xf32>) -> tensor<1x4x2xf32>
  return %1, %0 : tensor<1x4x2xf32>, tensor<2x1x4xf32>
}
