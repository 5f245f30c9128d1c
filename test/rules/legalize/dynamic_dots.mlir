// RUN: opt-tool --simplify --backend=iree --only=legal-dynamic-shapes --enable=flatten-dynamic-dot %s | FileCheck %s

// CHECK-LABEL: func.func @dynamic_dot_of_matrices(
// CHECK:         (tensor<?x3xf32>, tensor<?x4xf32>) -> tensor<3x4xf32>
func.func @dynamic_dot_of_matrices(%x: tensor<?x2x3xf32>, %y: tensor<?x2x4xf32>) -> tensor<3x4xf32> {
  %r = stablehlo.dot_general %x, %y, contracting_dims = [0, 1] x [0, 1] : (tensor<?x2x3xf32>, tensor<?x2x4xf32>) -> tensor<3x4xf32>
  return %r : tensor<3x4xf32>
}

// CHECK-LABEL: func.func @flatten_dynamic_dot(
// CHECK:         (tensor<?x3xf32>, tensor<3x4xf32>) -> tensor<?x4xf32>
// CHECK:         tensor.expand_shape
func.func @flatten_dynamic_dot(%x: tensor<?x?x3xf32>, %y: tensor<3x4xf32>) -> tensor<?x?x4xf32> {
  %r = stablehlo.dot_general %x, %y, contracting_dims = [2] x [0] : (tensor<?x?x3xf32>, tensor<3x4xf32>) -> tensor<?x?x4xf32>
  return %r : tensor<?x?x4xf32>
}

// CHECK-LABEL: func.func @negative_matrices(
// CHECK:         dot_general %arg0, %arg1
func.func @negative_matrices(%x: tensor<?x3xf32>, %y: tensor<3x4xf32>) -> tensor<?x4xf32> {
  %r = stablehlo.dot_general %x, %y, contracting_dims = [1] x [0] : (tensor<?x3xf32>, tensor<3x4xf32>) -> tensor<?x4xf32>
  return %r : tensor<?x4xf32>
}

// CHECK-LABEL: func.func @negative_batch(
// CHECK:         dot_general %arg0, %arg1
func.func @negative_batch(%x: tensor<2x?x?x3xf32>, %y: tensor<2x3x4xf32>) -> tensor<2x?x?x4xf32> {
  %r = stablehlo.dot_general %x, %y, batching_dims = [0] x [0], contracting_dims = [3] x [1] : (tensor<2x?x?x3xf32>, tensor<2x3x4xf32>) -> tensor<2x?x?x4xf32>
  return %r : tensor<2x?x?x4xf32>
}
