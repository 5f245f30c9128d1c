// RUN: opt-tool --simplify --only=shape %s | FileCheck %s
// RUN: opt-tool --simplify --only=shape --numerics=exact %s | FileCheck %s --check-prefix=EXACT
// NO-RUN @reshape_of_rng draws random numbers
// NO-RUN @negative_reshape_of_rng_exact draws random numbers

// CHECK-LABEL: func.func @broadcast_of_splat(
// CHECK:         %[[V0:.+]] = stablehlo.constant dense<2.000000e+00> : tensor<2x3xf32>
// CHECK:         return %[[V0]]
func.func @broadcast_of_splat() -> tensor<2x3xf32> {
  %cst = stablehlo.constant dense<2.000000e+00> : tensor<f32>
  %0 = stablehlo.broadcast_in_dim %cst, dims = [] : (tensor<f32>) -> tensor<2x3xf32>
  return %0 : tensor<2x3xf32>
}

// CHECK-LABEL: func.func @negative_broadcast_of_splat_varies(
// CHECK:         stablehlo.broadcast_in_dim
func.func @negative_broadcast_of_splat_varies() -> tensor<2x3xf32> {
  %cst = stablehlo.constant dense<[1.000000e+00, 2.000000e+00, 4.000000e+00]> : tensor<3xf32>
  %0 = stablehlo.broadcast_in_dim %cst, dims = [1] : (tensor<3xf32>) -> tensor<2x3xf32>
  return %0 : tensor<2x3xf32>
}

// CHECK-LABEL: func.func @reshape_identity(
// CHECK:         return %arg0
func.func @reshape_identity(%arg0: tensor<2x3xf32>) -> tensor<2x3xf32> {
  %0 = stablehlo.reshape %arg0 : (tensor<2x3xf32>) -> tensor<2x3xf32>
  return %0 : tensor<2x3xf32>
}

// CHECK-LABEL: func.func @negative_reshape_identity_other_shape(
// CHECK:         stablehlo.reshape
func.func @negative_reshape_identity_other_shape(%arg0: tensor<2x3xf32>) -> tensor<3x2xf32> {
  %0 = stablehlo.reshape %arg0 : (tensor<2x3xf32>) -> tensor<3x2xf32>
  return %0 : tensor<3x2xf32>
}

// CHECK-LABEL: func.func @reshape_of_reshape(
// CHECK:         %[[V0:.+]] = stablehlo.reshape %arg0 : {{.+}} -> tensor<3x2xf32>
// CHECK:         return %[[V0]]
func.func @reshape_of_reshape(%arg0: tensor<2x3xf32>) -> tensor<3x2xf32> {
  %0 = stablehlo.reshape %arg0 : (tensor<2x3xf32>) -> tensor<6xf32>
  %1 = stablehlo.reshape %0 : (tensor<6xf32>) -> tensor<3x2xf32>
  return %1 : tensor<3x2xf32>
}

// CHECK-LABEL: func.func @broadcast_of_broadcast(
// CHECK:         %[[V0:.+]] = stablehlo.broadcast_in_dim %arg0, dims = [1, 3]
// CHECK:         return %[[V0]]
func.func @broadcast_of_broadcast(%arg0: tensor<2x3xf32>) -> tensor<2x2x2x3xf32> {
  %0 = stablehlo.broadcast_in_dim %arg0, dims = [2, 0] : (tensor<2x3xf32>) -> tensor<3x2x2xf32>
  %1 = stablehlo.broadcast_in_dim %0, dims = [3, 0, 1] : (tensor<3x2x2xf32>) -> tensor<2x2x2x3xf32>
  return %1 : tensor<2x2x2x3xf32>
}

// CHECK-LABEL: func.func @broadcast_to_reshape(
// CHECK:         %[[V0:.+]] = stablehlo.reshape %arg0 : {{.+}} -> tensor<2x1x3xui8>
// CHECK:         return %[[V0]]
func.func @broadcast_to_reshape(%arg0: tensor<2x3xui8>) -> tensor<2x1x3xui8> {
  %0 = stablehlo.broadcast_in_dim %arg0, dims = [0, 2] : (tensor<2x3xui8>) -> tensor<2x1x3xui8>
  return %0 : tensor<2x1x3xui8>
}

// CHECK-LABEL: func.func @broadcast_to_reshape_identity(
// CHECK:         return %arg0
func.func @broadcast_to_reshape_identity(%arg0: tensor<2x2xf32>) -> tensor<2x2xf32> {
  %0 = stablehlo.broadcast_in_dim %arg0, dims = [0, 1] : (tensor<2x2xf32>) -> tensor<2x2xf32>
  return %0 : tensor<2x2xf32>
}

// CHECK-LABEL: func.func @broadcast_to_reshape_transposes(
// CHECK:         %[[V0:.+]] = stablehlo.transpose %arg0, dims = [2, 0, 1]
// CHECK:         return %[[V0]]
func.func @broadcast_to_reshape_transposes(%arg0: tensor<2x3x4xf32>) -> tensor<4x2x3xf32> {
  %0 = stablehlo.broadcast_in_dim %arg0, dims = [1, 2, 0] : (tensor<2x3x4xf32>) -> tensor<4x2x3xf32>
  return %0 : tensor<4x2x3xf32>
}

// CHECK-LABEL: func.func @negative_broadcast_to_reshape_repeats(
// CHECK:         stablehlo.broadcast_in_dim
func.func @negative_broadcast_to_reshape_repeats(%arg0: tensor<1x3xf32>) -> tensor<2x3xf32> {
  %0 = stablehlo.broadcast_in_dim %arg0, dims = [0, 1] : (tensor<1x3xf32>) -> tensor<2x3xf32>
  return %0 : tensor<2x3xf32>
}

// CHECK-LABEL: func.func @negative_broadcast_to_reshape_constant(
// CHECK:         stablehlo.broadcast_in_dim
func.func @negative_broadcast_to_reshape_constant() -> tensor<1x3xf32> {
  %cst = stablehlo.constant dense<[1.000000e+00, 2.000000e+00, 4.000000e+00]> : tensor<3xf32>
  %0 = stablehlo.broadcast_in_dim %cst, dims = [1] : (tensor<3xf32>) -> tensor<1x3xf32>
  return %0 : tensor<1x3xf32>
}

// CHECK-LABEL: func.func @negative_broadcast_to_reshape_adds_and_reorders(
// CHECK:         stablehlo.broadcast_in_dim
func.func @negative_broadcast_to_reshape_adds_and_reorders(%arg0: tensor<2x3xf32>) -> tensor<3x1x2xf32> {
  %0 = stablehlo.broadcast_in_dim %arg0, dims = [2, 0] : (tensor<2x3xf32>) -> tensor<3x1x2xf32>
  return %0 : tensor<3x1x2xf32>
}

// CHECK-LABEL: func.func @broadcast_of_reshape(
// CHECK:         %[[V0:.+]] = stablehlo.broadcast_in_dim %arg0, dims = [0, 1]
// CHECK:         return %[[V0]]
func.func @broadcast_of_reshape(%arg0: tensor<1x3xf32>) -> tensor<2x3x2xf32> {
  %0 = stablehlo.reshape %arg0 : (tensor<1x3xf32>) -> tensor<3x1xf32>
  %1 = stablehlo.broadcast_in_dim %0, dims = [1, 2] : (tensor<3x1xf32>) -> tensor<2x3x2xf32>
  return %1 : tensor<2x3x2xf32>
}

// CHECK-LABEL: func.func @negative_broadcast_of_reshape_merges(
// CHECK:         stablehlo.reshape
// CHECK:         stablehlo.broadcast_in_dim
func.func @negative_broadcast_of_reshape_merges(%arg0: tensor<2x3xf32>) -> tensor<2x6x2xf32> {
  %0 = stablehlo.reshape %arg0 : (tensor<2x3xf32>) -> tensor<6xf32>
  %1 = stablehlo.broadcast_in_dim %0, dims = [1] : (tensor<6xf32>) -> tensor<2x6x2xf32>
  return %1 : tensor<2x6x2xf32>
}

// CHECK-LABEL: func.func @negative_broadcast_of_reshape_lowers_rank(
// CHECK:         stablehlo.reshape
// CHECK:         stablehlo.broadcast_in_dim
func.func @negative_broadcast_of_reshape_lowers_rank(%arg0: tensor<1x1x3xf32>) -> tensor<2x3xf32> {
  %0 = stablehlo.reshape %arg0 : (tensor<1x1x3xf32>) -> tensor<3xf32>
  %1 = stablehlo.broadcast_in_dim %0, dims = [1] : (tensor<3xf32>) -> tensor<2x3xf32>
  return %1 : tensor<2x3xf32>
}

// CHECK-LABEL: func.func @reshape_of_broadcast(
// CHECK:         %[[V0:.+]] = stablehlo.broadcast_in_dim %arg0, dims = [2]
// CHECK:         return %[[V0]]
func.func @reshape_of_broadcast(%arg0: tensor<3xf32>) -> tensor<4x1x3xf32> {
  %0 = stablehlo.broadcast_in_dim %arg0, dims = [2] : (tensor<3xf32>) -> tensor<2x2x3xf32>
  %1 = stablehlo.reshape %0 : (tensor<2x2x3xf32>) -> tensor<4x1x3xf32>
  return %1 : tensor<4x1x3xf32>
}

// CHECK-LABEL: func.func @reshape_of_broadcast_splits_operand(
// CHECK:         %[[V0:.+]] = stablehlo.reshape %arg0 : {{.+}} -> tensor<3x2xf32>
// CHECK:         %[[V1:.+]] = stablehlo.broadcast_in_dim %[[V0]], dims = [1, 2]
// CHECK:         return %[[V1]]
func.func @reshape_of_broadcast_splits_operand(%arg0: tensor<6xf32>) -> tensor<2x3x2xf32> {
  %0 = stablehlo.broadcast_in_dim %arg0, dims = [1] : (tensor<6xf32>) -> tensor<2x6xf32>
  %1 = stablehlo.reshape %0 : (tensor<2x6xf32>) -> tensor<2x3x2xf32>
  return %1 : tensor<2x3x2xf32>
}

// CHECK-LABEL: func.func @negative_reshape_of_broadcast_merges_repeat(
// CHECK:         stablehlo.broadcast_in_dim
// CHECK:         stablehlo.reshape
func.func @negative_reshape_of_broadcast_merges_repeat(%arg0: tensor<3xf32>) -> tensor<6xf32> {
  %0 = stablehlo.broadcast_in_dim %arg0, dims = [1] : (tensor<3xf32>) -> tensor<2x3xf32>
  %1 = stablehlo.reshape %0 : (tensor<2x3xf32>) -> tensor<6xf32>
  return %1 : tensor<6xf32>
}

// CHECK-LABEL: func.func @negative_reshape_of_broadcast_merges_reordered(
// CHECK:         stablehlo.broadcast_in_dim
// CHECK:         stablehlo.reshape
func.func @negative_reshape_of_broadcast_merges_reordered(%arg0: tensor<2x3xf32>) -> tensor<2x6xf32> {
  %0 = stablehlo.broadcast_in_dim %arg0, dims = [2, 1] : (tensor<2x3xf32>) -> tensor<2x3x2xf32>
  %1 = stablehlo.reshape %0 : (tensor<2x3x2xf32>) -> tensor<2x6xf32>
  return %1 : tensor<2x6xf32>
}

// CHECK-LABEL: func.func @negative_reshape_of_broadcast_constant(
// CHECK:         stablehlo.broadcast_in_dim
// CHECK:         stablehlo.reshape
func.func @negative_reshape_of_broadcast_constant() -> tensor<2x2x2xf32> {
  %cst = stablehlo.constant dense<[1.000000e+00, 2.000000e+00, 4.000000e+00, 8.000000e+00]> : tensor<4xf32>
  %0 = stablehlo.broadcast_in_dim %cst, dims = [1] : (tensor<4xf32>) -> tensor<2x4xf32>
  %1 = stablehlo.reshape %0 : (tensor<2x4xf32>) -> tensor<2x2x2xf32>
  return %1 : tensor<2x2x2xf32>
}

// CHECK-LABEL: func.func @negative_reshape_of_broadcast_shared(
// CHECK:         stablehlo.broadcast_in_dim
// CHECK:         stablehlo.reshape
func.func @negative_reshape_of_broadcast_shared(%arg0: tensor<6xf32>) -> (tensor<2x6xf32>, tensor<2x3x2xf32>) {
  %0 = stablehlo.broadcast_in_dim %arg0, dims = [1] : (tensor<6xf32>) -> tensor<2x6xf32>
  %1 = stablehlo.reshape %0 : (tensor<2x6xf32>) -> tensor<2x3x2xf32>
  return %0, %1 : tensor<2x6xf32>, tensor<2x3x2xf32>
}

// CHECK-LABEL: func.func @reshape_of_rng(
// CHECK:         %[[V0:.+]] = stablehlo.rng %arg0, %arg1, %{{[a-z_0-9]+}}, distribution = UNIFORM
// CHECK:         return %[[V0]]
func.func @reshape_of_rng(%arg0: tensor<f32>, %arg1: tensor<f32>) -> tensor<6xf32> {
  %c = stablehlo.constant dense<[2, 3]> : tensor<2xi64>
  %0 = stablehlo.rng %arg0, %arg1, %c, distribution = UNIFORM : (tensor<f32>, tensor<f32>, tensor<2xi64>) -> tensor<2x3xf32>
  %1 = stablehlo.transpose %0, dims = [1, 0] : (tensor<2x3xf32>) -> tensor<3x2xf32>
  %2 = stablehlo.reshape %1 : (tensor<3x2xf32>) -> tensor<6xf32>
  return %2 : tensor<6xf32>
}

// CHECK-LABEL: func.func @negative_reshape_of_rng_shared(
// CHECK:         stablehlo.rng
// CHECK:         stablehlo.reshape
func.func @negative_reshape_of_rng_shared(%arg0: tensor<f32>, %arg1: tensor<f32>) -> (tensor<2x3xf32>, tensor<6xf32>) {
  %c = stablehlo.constant dense<[2, 3]> : tensor<2xi64>
  %0 = stablehlo.rng %arg0, %arg1, %c, distribution = UNIFORM : (tensor<f32>, tensor<f32>, tensor<2xi64>) -> tensor<2x3xf32>
  %1 = stablehlo.reshape %0 : (tensor<2x3xf32>) -> tensor<6xf32>
  return %0, %1 : tensor<2x3xf32>, tensor<6xf32>
}

// CHECK-LABEL: func.func @negative_reshape_of_rng_integers(
// CHECK:         stablehlo.rng
// CHECK:         stablehlo.reshape
func.func @negative_reshape_of_rng_integers(%arg0: tensor<i32>, %arg1: tensor<i32>) -> tensor<6xi32> {
  %c = stablehlo.constant dense<[2, 3]> : tensor<2xi64>
  %0 = stablehlo.rng %arg0, %arg1, %c, distribution = UNIFORM : (tensor<i32>, tensor<i32>, tensor<2xi64>) -> tensor<2x3xi32>
  %1 = stablehlo.reshape %0 : (tensor<2x3xi32>) -> tensor<6xi32>
  return %1 : tensor<6xi32>
}

// EXACT-LABEL: func.func @negative_reshape_of_rng_exact(
// EXACT:         stablehlo.rng
// EXACT:         stablehlo.reshape
func.func @negative_reshape_of_rng_exact(%arg0: tensor<f32>, %arg1: tensor<f32>) -> tensor<6xf32> {
  %c = stablehlo.constant dense<[2, 3]> : tensor<2xi64>
  %0 = stablehlo.rng %arg0, %arg1, %c, distribution = UNIFORM : (tensor<f32>, tensor<f32>, tensor<2xi64>) -> tensor<2x3xf32>
  %1 = stablehlo.reshape %0 : (tensor<2x3xf32>) -> tensor<6xf32>
  return %1 : tensor<6xf32>
}
