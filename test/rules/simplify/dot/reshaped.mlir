// RUN: opt-tool --simplify --only=dot --numerics=exact %s | FileCheck %s

// CHECK-LABEL: func.func @dot_of_reshape(
// CHECK:       %[[V0:[0-9]+]] = stablehlo.dot_general %arg0, %arg1, contracting_dims = [1, 2] x [0, 1]
// CHECK:       return %[[V0]]
func.func @dot_of_reshape(%arg0: tensor<2x2x3xf32>, %arg1: tensor<2x3x4xf32>) -> tensor<2x4xf32> {
  %0 = stablehlo.reshape %arg0 : (tensor<2x2x3xf32>) -> tensor<2x6xf32>
  %1 = stablehlo.reshape %arg1 : (tensor<2x3x4xf32>) -> tensor<6x4xf32>
  %2 = stablehlo.dot_general %0, %1, contracting_dims = [1] x [0] : (tensor<2x6xf32>, tensor<6x4xf32>) -> tensor<2x4xf32>
  return %2 : tensor<2x4xf32>
}

// CHECK-LABEL: func.func @dot_of_reshape_unit_axis(
// CHECK:       %[[V0:[0-9]+]] = stablehlo.dot_general %arg0, %arg1, contracting_dims = [0] x [1]
// CHECK:       return %[[V0]]
func.func @dot_of_reshape_unit_axis(%arg0: tensor<3xf32>, %arg1: tensor<1x3x2xf32>) -> tensor<1x2xf32> {
  %0 = stablehlo.reshape %arg0 : (tensor<3xf32>) -> tensor<1x3xf32>
  %1 = stablehlo.dot_general %0, %arg1, batching_dims = [0] x [0], contracting_dims = [1] x [1] : (tensor<1x3xf32>, tensor<1x3x2xf32>) -> tensor<1x2xf32>
  return %1 : tensor<1x2xf32>
}

// CHECK-LABEL: func.func @negative_dot_of_reshape_other_parts(
// CHECK:       stablehlo.reshape
// CHECK:       stablehlo.reshape
// CHECK:       stablehlo.dot_general
// CHECK:       return
func.func @negative_dot_of_reshape_other_parts(%arg0: tensor<2x2x3xf32>, %arg1: tensor<3x2x4xf32>) -> tensor<2x4xf32> {
  %0 = stablehlo.reshape %arg0 : (tensor<2x2x3xf32>) -> tensor<2x6xf32>
  %1 = stablehlo.reshape %arg1 : (tensor<3x2x4xf32>) -> tensor<6x4xf32>
  %2 = stablehlo.dot_general %0, %1, contracting_dims = [1] x [0] : (tensor<2x6xf32>, tensor<6x4xf32>) -> tensor<2x4xf32>
  return %2 : tensor<2x4xf32>
}

// CHECK-LABEL: func.func @negative_dot_of_reshape_mixes_axes(
// CHECK:       stablehlo.reshape
// CHECK:       stablehlo.dot_general
// CHECK:       return
func.func @negative_dot_of_reshape_mixes_axes(%arg0: tensor<3x4xf32>, %arg1: tensor<6x4xf32>) -> tensor<2x4xf32> {
  %0 = stablehlo.reshape %arg0 : (tensor<3x4xf32>) -> tensor<2x6xf32>
  %1 = stablehlo.dot_general %0, %arg1, contracting_dims = [1] x [0] : (tensor<2x6xf32>, tensor<6x4xf32>) -> tensor<2x4xf32>
  return %1 : tensor<2x4xf32>
}

// CHECK-LABEL: func.func @negative_dot_of_reshape_result_changes(
// CHECK:       stablehlo.reshape
// CHECK:       stablehlo.dot_general
// CHECK:       return
func.func @negative_dot_of_reshape_result_changes(%arg0: tensor<2x3x4xf32>, %arg1: tensor<4x2xf32>) -> tensor<6x2xf32> {
  %0 = stablehlo.reshape %arg0 : (tensor<2x3x4xf32>) -> tensor<6x4xf32>
  %1 = stablehlo.dot_general %0, %arg1, contracting_dims = [1] x [0] : (tensor<6x4xf32>, tensor<4x2xf32>) -> tensor<6x2xf32>
  return %1 : tensor<6x2xf32>
}

// CHECK-LABEL: func.func @reshape_of_dot(
// CHECK:       %[[V0:[0-9]+]] = stablehlo.dot_general %arg0, %arg1, contracting_dims = [2] x [0], precision = [HIGH, HIGHEST]
// CHECK:       return %[[V0]]
func.func @reshape_of_dot(%arg0: tensor<2x3x4xf32>, %arg1: tensor<4x2xf32>) -> tensor<2x3x2xf32> {
  %0 = stablehlo.reshape %arg0 : (tensor<2x3x4xf32>) -> tensor<6x4xf32>
  %1 = stablehlo.dot_general %0, %arg1, contracting_dims = [1] x [0], precision = [HIGH, HIGHEST] : (tensor<6x4xf32>, tensor<4x2xf32>) -> tensor<6x2xf32>
  %2 = stablehlo.reshape %1 : (tensor<6x2xf32>) -> tensor<2x3x2xf32>
  return %2 : tensor<2x3x2xf32>
}

// CHECK-LABEL: func.func @reshape_of_dot_batches(
// CHECK:       %[[V0:[0-9]+]] = stablehlo.dot_general %arg0, %arg1, batching_dims = [0, 1] x [0, 1], contracting_dims = [3] x [2]
// CHECK:       return %[[V0]]
func.func @reshape_of_dot_batches(%arg0: tensor<2x3x2x2xf32>, %arg1: tensor<2x3x2x4xf32>) -> tensor<2x3x2x4xf32> {
  %0 = stablehlo.reshape %arg0 : (tensor<2x3x2x2xf32>) -> tensor<6x2x2xf32>
  %1 = stablehlo.reshape %arg1 : (tensor<2x3x2x4xf32>) -> tensor<6x2x4xf32>
  %2 = stablehlo.dot_general %0, %1, batching_dims = [0] x [0], contracting_dims = [2] x [1] : (tensor<6x2x2xf32>, tensor<6x2x4xf32>) -> tensor<6x2x4xf32>
  %3 = stablehlo.reshape %2 : (tensor<6x2x4xf32>) -> tensor<2x3x2x4xf32>
  return %3 : tensor<2x3x2x4xf32>
}

// CHECK-LABEL: func.func @negative_reshape_of_dot_other_shape(
// CHECK:       stablehlo.reshape
// CHECK:       stablehlo.dot_general
// CHECK:       stablehlo.reshape
// CHECK:       return
func.func @negative_reshape_of_dot_other_shape(%arg0: tensor<2x3x4xf32>, %arg1: tensor<4x2xf32>) -> tensor<3x2x2xf32> {
  %0 = stablehlo.reshape %arg0 : (tensor<2x3x4xf32>) -> tensor<6x4xf32>
  %1 = stablehlo.dot_general %0, %arg1, contracting_dims = [1] x [0] : (tensor<6x4xf32>, tensor<4x2xf32>) -> tensor<6x2xf32>
  %2 = stablehlo.reshape %1 : (tensor<6x2xf32>) -> tensor<3x2x2xf32>
  return %2 : tensor<3x2x2xf32>
}

// CHECK-LABEL: func.func @negative_reshape_of_dot_shared(
// CHECK:       stablehlo.reshape
// CHECK:       stablehlo.dot_general
// CHECK:       stablehlo.reshape
// CHECK:       return
func.func @negative_reshape_of_dot_shared(%arg0: tensor<2x3x4xf32>, %arg1: tensor<4x2xf32>) -> (tensor<2x3x2xf32>, tensor<6x2xf32>) {
  %0 = stablehlo.reshape %arg0 : (tensor<2x3x4xf32>) -> tensor<6x4xf32>
  %1 = stablehlo.dot_general %0, %arg1, contracting_dims = [1] x [0] : (tensor<6x4xf32>, tensor<4x2xf32>) -> tensor<6x2xf32>
  %2 = stablehlo.reshape %1 : (tensor<6x2xf32>) -> tensor<2x3x2xf32>
  return %2, %1 : tensor<2x3x2xf32>, tensor<6x2xf32>
}
