// RUN: opt-tool --simplify --only=dot --numerics=exact %s | FileCheck %s

// CHECK-LABEL: func.func @dot_of_transpose(
// CHECK:       %[[V0:[0-9]+]] = stablehlo.dot_general %arg0, %arg1, batching_dims = [1] x [2], contracting_dims = [0] x [1], precision = [HIGH, HIGHEST]
// CHECK:       return %[[V0]]
func.func @dot_of_transpose(%arg0: tensor<3x2x4xf32>, %arg1: tensor<2x3x2xf32>) -> tensor<2x4x2xf32> {
  %0 = stablehlo.transpose %arg0, dims = [1, 2, 0] : (tensor<3x2x4xf32>) -> tensor<2x4x3xf32>
  %1 = stablehlo.transpose %arg1, dims = [2, 1, 0] : (tensor<2x3x2xf32>) -> tensor<2x3x2xf32>
  %2 = stablehlo.dot_general %0, %1, batching_dims = [0] x [0], contracting_dims = [2] x [1], precision = [HIGH, HIGHEST] : (tensor<2x4x3xf32>, tensor<2x3x2xf32>) -> tensor<2x4x2xf32>
  return %2 : tensor<2x4x2xf32>
}

// CHECK-LABEL: func.func @negative_dot_of_transpose_free_axes_swap(
// CHECK:       stablehlo.transpose
// CHECK:       stablehlo.dot_general
// CHECK:       return
func.func @negative_dot_of_transpose_free_axes_swap(%arg0: tensor<2x3x4xf32>, %arg1: tensor<4x2xf32>) -> tensor<3x2x2xf32> {
  %0 = stablehlo.transpose %arg0, dims = [1, 0, 2] : (tensor<2x3x4xf32>) -> tensor<3x2x4xf32>
  %1 = stablehlo.dot_general %0, %arg1, contracting_dims = [2] x [0] : (tensor<3x2x4xf32>, tensor<4x2xf32>) -> tensor<3x2x2xf32>
  return %1 : tensor<3x2x2xf32>
}

// CHECK-LABEL: func.func @transpose_of_dot(
// CHECK:       %[[V0:[0-9]+]] = stablehlo.dot_general %arg1, %arg0, contracting_dims = [0] x [1], precision = [HIGHEST, HIGH]
// CHECK:       return %[[V0]]
func.func @transpose_of_dot(%arg0: tensor<2x3xf32>, %arg1: tensor<3x4xf32>) -> tensor<4x2xf32> {
  %0 = stablehlo.dot_general %arg0, %arg1, contracting_dims = [1] x [0], precision = [HIGH, HIGHEST] : (tensor<2x3xf32>, tensor<3x4xf32>) -> tensor<2x4xf32>
  %1 = stablehlo.transpose %0, dims = [1, 0] : (tensor<2x4xf32>) -> tensor<4x2xf32>
  return %1 : tensor<4x2xf32>
}

// CHECK-LABEL: func.func @transpose_of_dot_batch_order(
// CHECK:       %[[V0:[0-9]+]] = stablehlo.dot_general %arg0, %arg1, batching_dims = [1, 0] x [1, 0], contracting_dims = [2] x [2]
// CHECK:       return %[[V0]]
func.func @transpose_of_dot_batch_order(%arg0: tensor<2x3x2xf32>, %arg1: tensor<2x3x2xf32>) -> tensor<3x2xf32> {
  %0 = stablehlo.dot_general %arg0, %arg1, batching_dims = [0, 1] x [0, 1], contracting_dims = [2] x [2] : (tensor<2x3x2xf32>, tensor<2x3x2xf32>) -> tensor<2x3xf32>
  %1 = stablehlo.transpose %0, dims = [1, 0] : (tensor<2x3xf32>) -> tensor<3x2xf32>
  return %1 : tensor<3x2xf32>
}

// CHECK-LABEL: func.func @transpose_of_dot_undoes_operand(
// CHECK:       %[[V0:[0-9]+]] = stablehlo.dot_general %arg0, %arg1, contracting_dims = [2] x [0]
// CHECK:       return %[[V0]]
func.func @transpose_of_dot_undoes_operand(%arg0: tensor<2x3x4xf32>, %arg1: tensor<4x2xf32>) -> tensor<2x3x2xf32> {
  %0 = stablehlo.transpose %arg0, dims = [1, 0, 2] : (tensor<2x3x4xf32>) -> tensor<3x2x4xf32>
  %1 = stablehlo.dot_general %0, %arg1, contracting_dims = [2] x [0] : (tensor<3x2x4xf32>, tensor<4x2xf32>) -> tensor<3x2x2xf32>
  %2 = stablehlo.transpose %1, dims = [1, 0, 2] : (tensor<3x2x2xf32>) -> tensor<2x3x2xf32>
  return %2 : tensor<2x3x2xf32>
}

// CHECK-LABEL: func.func @negative_transpose_of_dot_batch_axis_moves(
// CHECK:       stablehlo.dot_general
// CHECK:       stablehlo.transpose
// CHECK:       return
func.func @negative_transpose_of_dot_batch_axis_moves(%arg0: tensor<2x3x2xf32>, %arg1: tensor<2x2xf32>) -> tensor<3x2xf32> {
  %0 = stablehlo.dot_general %arg0, %arg1, batching_dims = [0] x [0], contracting_dims = [2] x [1] : (tensor<2x3x2xf32>, tensor<2x2xf32>) -> tensor<2x3xf32>
  %1 = stablehlo.transpose %0, dims = [1, 0] : (tensor<2x3xf32>) -> tensor<3x2xf32>
  return %1 : tensor<3x2xf32>
}

// CHECK-LABEL: func.func @negative_transpose_of_dot_free_axes_shuffled(
// CHECK:       stablehlo.dot_general
// CHECK:       stablehlo.transpose
// CHECK:       return
func.func @negative_transpose_of_dot_free_axes_shuffled(%arg0: tensor<2x3x2xf32>, %arg1: tensor<2x4xf32>) -> tensor<2x4x3xf32> {
  %0 = stablehlo.dot_general %arg0, %arg1, contracting_dims = [2] x [0] : (tensor<2x3x2xf32>, tensor<2x4xf32>) -> tensor<2x3x4xf32>
  %1 = stablehlo.transpose %0, dims = [0, 2, 1] : (tensor<2x3x4xf32>) -> tensor<2x4x3xf32>
  return %1 : tensor<2x4x3xf32>
}

// CHECK-LABEL: func.func @negative_transpose_of_dot_shared(
// CHECK:       stablehlo.dot_general
// CHECK:       stablehlo.transpose
// CHECK:       return
func.func @negative_transpose_of_dot_shared(%arg0: tensor<2x3xf32>, %arg1: tensor<3x4xf32>) -> (tensor<4x2xf32>, tensor<2x4xf32>) {
  %0 = stablehlo.dot_general %arg0, %arg1, contracting_dims = [1] x [0] : (tensor<2x3xf32>, tensor<3x4xf32>) -> tensor<2x4xf32>
  %1 = stablehlo.transpose %0, dims = [1, 0] : (tensor<2x4xf32>) -> tensor<4x2xf32>
  return %1, %0 : tensor<4x2xf32>, tensor<2x4xf32>
}

// CHECK-LABEL: func.func @dot_of_broadcast(
// CHECK:       %[[V0:[0-9]+]] = stablehlo.dot_general %arg0, %arg1, contracting_dims = [0] x [0]
// CHECK:       %[[V1:[0-9]+]] = stablehlo.broadcast_in_dim %[[V0]], dims = [1] : {{.*}} -> tensor<2x4xf32>
// CHECK:       return %[[V1]]
func.func @dot_of_broadcast(%arg0: tensor<3xf32>, %arg1: tensor<3x4xf32>) -> tensor<2x4xf32> {
  %0 = stablehlo.broadcast_in_dim %arg0, dims = [1] : (tensor<3xf32>) -> tensor<2x3xf32>
  %1 = stablehlo.dot_general %0, %arg1, contracting_dims = [1] x [0] : (tensor<2x3xf32>, tensor<3x4xf32>) -> tensor<2x4xf32>
  return %1 : tensor<2x4xf32>
}

// CHECK-LABEL: func.func @dot_of_broadcast_batch_axis(
// CHECK:       %[[V0:[0-9]+]] = stablehlo.reshape %arg1 : {{.*}} -> tensor<4x2xf32>
// CHECK:       %[[V1:[0-9]+]] = stablehlo.dot_general %arg0, %[[V0]], contracting_dims = [2] x [0]
// CHECK:       return %[[V1]]
func.func @dot_of_broadcast_batch_axis(%arg0: tensor<2x3x4xf32>, %arg1: tensor<1x4x2xf32>) -> tensor<2x3x2xf32> {
  %0 = stablehlo.broadcast_in_dim %arg1, dims = [0, 1, 2] : (tensor<1x4x2xf32>) -> tensor<2x4x2xf32>
  %1 = stablehlo.dot_general %arg0, %0, batching_dims = [0] x [0], contracting_dims = [2] x [1] : (tensor<2x3x4xf32>, tensor<2x4x2xf32>) -> tensor<2x3x2xf32>
  return %1 : tensor<2x3x2xf32>
}

// CHECK-LABEL: func.func @negative_dot_of_broadcast_summed_axis(
// CHECK:       stablehlo.broadcast_in_dim
// CHECK:       stablehlo.dot_general
// CHECK:       return
func.func @negative_dot_of_broadcast_summed_axis(%arg0: tensor<2xf32>, %arg1: tensor<3x4xf32>) -> tensor<2x4xf32> {
  %0 = stablehlo.broadcast_in_dim %arg0, dims = [0] : (tensor<2xf32>) -> tensor<2x3xf32>
  %1 = stablehlo.dot_general %0, %arg1, contracting_dims = [1] x [0] : (tensor<2x3xf32>, tensor<3x4xf32>) -> tensor<2x4xf32>
  return %1 : tensor<2x4xf32>
}

// CHECK-LABEL: func.func @negative_dot_of_broadcast_needs_transpose(
// CHECK:       stablehlo.broadcast_in_dim
// CHECK:       stablehlo.dot_general
// CHECK:       return
func.func @negative_dot_of_broadcast_needs_transpose(%arg0: tensor<3x2x4xf32>, %arg1: tensor<4x2xf32>) -> tensor<2x3x2xf32> {
  %0 = stablehlo.broadcast_in_dim %arg1, dims = [1, 2] : (tensor<4x2xf32>) -> tensor<2x4x2xf32>
  %1 = stablehlo.dot_general %arg0, %0, batching_dims = [1] x [0], contracting_dims = [2] x [1] : (tensor<3x2x4xf32>, tensor<2x4x2xf32>) -> tensor<2x3x2xf32>
  return %1 : tensor<2x3x2xf32>
}

// CHECK-LABEL: func.func @negative_dot_of_broadcast_shared_unit_axis(
// CHECK:       stablehlo.broadcast_in_dim
// CHECK:       stablehlo.dot_general
// CHECK:       return
func.func @negative_dot_of_broadcast_shared_unit_axis(%arg0: tensor<1x3xf32>, %arg1: tensor<3x4xf32>) -> (tensor<2x4xf32>, tensor<2x3xf32>) {
  %0 = stablehlo.broadcast_in_dim %arg0, dims = [0, 1] : (tensor<1x3xf32>) -> tensor<2x3xf32>
  %1 = stablehlo.dot_general %0, %arg1, contracting_dims = [1] x [0] : (tensor<2x3xf32>, tensor<3x4xf32>) -> tensor<2x4xf32>
  return %1, %0 : tensor<2x4xf32>, tensor<2x3xf32>
}

// CHECK-LABEL: func.func @negative_weights_widened_inside_the_dot(
// CHECK:         stablehlo.convert
// CHECK:         stablehlo.transpose
func.func @negative_weights_widened_inside_the_dot(%arg0: tensor<1x128xf32>, %arg1: tensor<128x128xi8>) -> tensor<1x128xf32> {
  %0 = stablehlo.convert %arg1 : (tensor<128x128xi8>) -> tensor<128x128xf32>
  %1 = stablehlo.transpose %0, dims = [1, 0] : (tensor<128x128xf32>) -> tensor<128x128xf32>
  %2 = stablehlo.dot_general %arg0, %1, contracting_dims = [1] x [0] : (tensor<1x128xf32>, tensor<128x128xf32>) -> tensor<1x128xf32>
  return %2 : tensor<1x128xf32>
}
