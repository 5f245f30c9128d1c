// RUN: opt-tool --simplify --only=dot,dot-to-reduce %s | FileCheck %s
// RUN: opt-tool --simplify --only=dot,dot-to-reduce --numerics=exact %s | FileCheck %s --check-prefix=EXACT
// RUN: opt-tool --simplify --only=dot,dot-to-reduce --numerics=fast %s | FileCheck %s --check-prefix=FAST

// EXACT-LABEL: func.func @dot_of_empty(
// EXACT:       stablehlo.constant dense<0.000000e+00> : tensor<2x3xf32>
// EXACT:       return %{{.+}}
func.func @dot_of_empty(%arg0: tensor<2x0xf32>, %arg1: tensor<0x3xf32>) -> tensor<2x3xf32> {
  %0 = stablehlo.dot_general %arg0, %arg1, contracting_dims = [1] x [0] : (tensor<2x0xf32>, tensor<0x3xf32>) -> tensor<2x3xf32>
  return %0 : tensor<2x3xf32>
}

// FAST-LABEL: func.func @dot_of_zero(
// FAST:       stablehlo.constant dense<0.000000e+00> : tensor<2x3xf32>
// FAST:       return %{{.+}}
func.func @dot_of_zero(%arg0: tensor<2x2xf32>) -> tensor<2x3xf32> {
  %cst = stablehlo.constant dense<0.0> : tensor<2x3xf32>
  %0 = stablehlo.dot_general %arg0, %cst, contracting_dims = [1] x [0] : (tensor<2x2xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
  return %0 : tensor<2x3xf32>
}

// CHECK-LABEL: func.func @negative_dot_of_zero_rounding(
// CHECK:       stablehlo.dot_general
// CHECK:       return
func.func @negative_dot_of_zero_rounding(%arg0: tensor<2x2xf32>) -> tensor<2x3xf32> {
  %cst = stablehlo.constant dense<0.0> : tensor<2x3xf32>
  %0 = stablehlo.dot_general %arg0, %cst, contracting_dims = [1] x [0] : (tensor<2x2xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
  return %0 : tensor<2x3xf32>
}

// FAST-LABEL: func.func @negative_dot_of_zero_ones(
// FAST:       stablehlo.dot_general
// FAST:       return
func.func @negative_dot_of_zero_ones(%arg0: tensor<2x2xf32>) -> tensor<2x3xf32> {
  %cst = stablehlo.constant dense<1.0> : tensor<2x3xf32>
  %0 = stablehlo.dot_general %arg0, %cst, contracting_dims = [1] x [0] : (tensor<2x2xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
  return %0 : tensor<2x3xf32>
}

// CHECK-LABEL: func.func @dot_to_multiply(
// CHECK:       %[[V0:[0-9]+]] = stablehlo.reshape %arg0 : {{.*}} -> tensor<2x3xf32>
// CHECK:       %[[V1:[0-9]+]] = stablehlo.broadcast_in_dim %[[V0]], dims = [1, 0] : {{.*}} -> tensor<3x2x2xf32>
// CHECK:       %[[V2:[0-9]+]] = stablehlo.reshape %arg1 : {{.*}} -> tensor<2x3xf32>
// CHECK:       %[[V3:[0-9]+]] = stablehlo.broadcast_in_dim %[[V2]], dims = [2, 0] : {{.*}} -> tensor<3x2x2xf32>
// CHECK:       %[[V4:[0-9]+]] = stablehlo.multiply %[[V1]], %[[V3]]
// CHECK:       return %[[V4]]
func.func @dot_to_multiply(%arg0: tensor<2x3x1xf32>, %arg1: tensor<1x2x3xf32>) -> tensor<3x2x2xf32> {
  %0 = stablehlo.dot_general %arg0, %arg1, batching_dims = [1] x [2], contracting_dims = [2] x [0] : (tensor<2x3x1xf32>, tensor<1x2x3xf32>) -> tensor<3x2x2xf32>
  return %0 : tensor<3x2x2xf32>
}

// EXACT-LABEL: func.func @dot_to_multiply_wider_result(
// EXACT:       %[[V0:[0-9]+]] = stablehlo.convert %arg0
// EXACT:       %[[V1:[0-9]+]] = stablehlo.broadcast_in_dim %[[V0]], dims = [0] : {{.*}} -> tensor<2x3xi32>
// EXACT:       %[[V2:[0-9]+]] = stablehlo.convert %arg1
// EXACT:       %[[V3:[0-9]+]] = stablehlo.broadcast_in_dim %[[V2]], dims = [1] : {{.*}} -> tensor<2x3xi32>
// EXACT:       %[[V4:[0-9]+]] = stablehlo.multiply %[[V1]], %[[V3]]
// EXACT:       return %[[V4]]
func.func @dot_to_multiply_wider_result(%arg0: tensor<2xi8>, %arg1: tensor<3xi8>) -> tensor<2x3xi32> {
  %0 = stablehlo.dot_general %arg0, %arg1, contracting_dims = [] x [] : (tensor<2xi8>, tensor<3xi8>) -> tensor<2x3xi32>
  return %0 : tensor<2x3xi32>
}

// EXACT-LABEL: func.func @negative_dot_to_multiply_exact(
// EXACT:       stablehlo.dot_general
// EXACT:       return
func.func @negative_dot_to_multiply_exact(%arg0: tensor<2xf32>, %arg1: tensor<3xf32>) -> tensor<2x3xf32> {
  %0 = stablehlo.dot_general %arg0, %arg1, contracting_dims = [] x [] : (tensor<2xf32>, tensor<3xf32>) -> tensor<2x3xf32>
  return %0 : tensor<2x3xf32>
}

// CHECK-LABEL: func.func @negative_dot_to_multiply_narrower_result(
// CHECK:       stablehlo.dot_general
// CHECK:       return
func.func @negative_dot_to_multiply_narrower_result(%arg0: tensor<2xf32>, %arg1: tensor<3xf32>) -> tensor<2x3xbf16> {
  %0 = stablehlo.dot_general %arg0, %arg1, contracting_dims = [] x [] : (tensor<2xf32>, tensor<3xf32>) -> tensor<2x3xbf16>
  return %0 : tensor<2x3xbf16>
}

// CHECK-LABEL: func.func @dot_to_reduce(
// CHECK:       %[[V0:[0-9]+]] = stablehlo.convert %arg0
// CHECK:       %[[V1:[0-9]+]] = stablehlo.convert %arg1
// CHECK:       %[[V2:[0-9]+]] = stablehlo.broadcast_in_dim %[[V1]], dims = [1] : {{.*}} -> tensor<2x3xf32>
// CHECK:       %[[V3:[0-9]+]] = stablehlo.multiply %[[V0]], %[[V2]]
// CHECK:       %[[V4:[0-9]+]] = stablehlo.reduce(%[[V3]] init: %{{.+}}) applies stablehlo.add across dimensions = [1]
// CHECK:       %[[V5:[0-9]+]] = stablehlo.convert %[[V4]]
// CHECK:       return %[[V5]]
func.func @dot_to_reduce(%arg0: tensor<2x3xbf16>, %arg1: tensor<3xbf16>) -> tensor<2xbf16> {
  %0 = stablehlo.dot_general %arg0, %arg1, contracting_dims = [1] x [0] : (tensor<2x3xbf16>, tensor<3xbf16>) -> tensor<2xbf16>
  return %0 : tensor<2xbf16>
}

// EXACT-LABEL: func.func @negative_dot_to_reduce_exact(
// EXACT:       stablehlo.dot_general
// EXACT:       return
func.func @negative_dot_to_reduce_exact(%arg0: tensor<2x3xf32>, %arg1: tensor<3xf32>) -> tensor<2xf32> {
  %0 = stablehlo.dot_general %arg0, %arg1, contracting_dims = [1] x [0] : (tensor<2x3xf32>, tensor<3xf32>) -> tensor<2xf32>
  return %0 : tensor<2xf32>
}

// CHECK-LABEL: func.func @negative_dot_to_reduce_matrices(
// CHECK:       stablehlo.dot_general
// CHECK:       return
func.func @negative_dot_to_reduce_matrices(%arg0: tensor<2x3xf32>, %arg1: tensor<3x2xf32>) -> tensor<2x2xf32> {
  %0 = stablehlo.dot_general %arg0, %arg1, contracting_dims = [1] x [0] : (tensor<2x3xf32>, tensor<3x2xf32>) -> tensor<2x2xf32>
  return %0 : tensor<2x2xf32>
}

// CHECK-LABEL: func.func @negative_dot_to_reduce_narrower_result(
// CHECK:       stablehlo.dot_general
// CHECK:       return
func.func @negative_dot_to_reduce_narrower_result(%arg0: tensor<2x3xf32>, %arg1: tensor<3xf32>) -> tensor<2xbf16> {
  %0 = stablehlo.dot_general %arg0, %arg1, contracting_dims = [1] x [0] : (tensor<2x3xf32>, tensor<3xf32>) -> tensor<2xbf16>
  return %0 : tensor<2xbf16>
}
