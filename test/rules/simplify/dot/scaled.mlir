// RUN: opt-tool --simplify --only=dot --numerics=fast %s | FileCheck %s
// RUN: opt-tool --simplify --only=dot %s | FileCheck %s --check-prefix=ROUNDING

// CHECK-LABEL: func.func @dot_of_scaled(
// CHECK:       %[[V0:[0-9]+]] = stablehlo.dot_general %arg0, %arg1, contracting_dims = [0] x [1]
// CHECK:       %[[V1:[0-9]+]] = stablehlo.broadcast_in_dim %arg2, dims = [1] : {{.*}} -> tensor<2x3xf32>
// CHECK:       %[[V2:[0-9]+]] = stablehlo.divide %[[V0]], %[[V1]]
// CHECK:       return %[[V2]]
func.func @dot_of_scaled(%arg0: tensor<4x2xf32>, %arg1: tensor<3x4xf32>, %arg2: tensor<3xf32>) -> tensor<2x3xf32> {
  %0 = stablehlo.broadcast_in_dim %arg2, dims = [0] : (tensor<3xf32>) -> tensor<3x4xf32>
  %1 = stablehlo.divide %arg1, %0 : tensor<3x4xf32>
  %2 = stablehlo.dot_general %arg0, %1, contracting_dims = [0] x [1] : (tensor<4x2xf32>, tensor<3x4xf32>) -> tensor<2x3xf32>
  return %2 : tensor<2x3xf32>
}

// ROUNDING-LABEL: func.func @negative_dot_of_scaled_rounding(
// ROUNDING:       stablehlo.multiply
// ROUNDING:       stablehlo.dot_general
// ROUNDING:       return
func.func @negative_dot_of_scaled_rounding(%arg0: tensor<3x4xf32>, %arg1: tensor<4x2xf32>) -> tensor<3x2xf32> {
  %cst = stablehlo.constant dense<3.0> : tensor<3x4xf32>
  %0 = stablehlo.multiply %arg0, %cst : tensor<3x4xf32>
  %1 = stablehlo.dot_general %0, %arg1, contracting_dims = [1] x [0] : (tensor<3x4xf32>, tensor<4x2xf32>) -> tensor<3x2xf32>
  return %1 : tensor<3x2xf32>
}

// CHECK-LABEL: func.func @negative_dot_of_scaled_larger_result(
// CHECK:       stablehlo.multiply
// CHECK:       stablehlo.dot_general
// CHECK:       return
func.func @negative_dot_of_scaled_larger_result(%arg0: tensor<3x2xf32>, %arg1: tensor<2x4xf32>) -> tensor<3x4xf32> {
  %cst = stablehlo.constant dense<3.0> : tensor<3x2xf32>
  %0 = stablehlo.multiply %arg0, %cst : tensor<3x2xf32>
  %1 = stablehlo.dot_general %0, %arg1, contracting_dims = [1] x [0] : (tensor<3x2xf32>, tensor<2x4xf32>) -> tensor<3x4xf32>
  return %1 : tensor<3x4xf32>
}

// CHECK-LABEL: func.func @negative_dot_of_scaled_factor_is_summed(
// CHECK:       stablehlo.broadcast_in_dim
// CHECK:       stablehlo.multiply
// CHECK:       stablehlo.dot_general
// CHECK:       return
func.func @negative_dot_of_scaled_factor_is_summed(%arg0: tensor<3x4xf32>, %arg1: tensor<4xf32>, %arg2: tensor<4x2xf32>) -> tensor<3x2xf32> {
  %0 = stablehlo.broadcast_in_dim %arg1, dims = [1] : (tensor<4xf32>) -> tensor<3x4xf32>
  %1 = stablehlo.multiply %arg0, %0 : tensor<3x4xf32>
  %2 = stablehlo.dot_general %1, %arg2, contracting_dims = [1] x [0] : (tensor<3x4xf32>, tensor<4x2xf32>) -> tensor<3x2xf32>
  return %2 : tensor<3x2xf32>
}

// CHECK-LABEL: func.func @negative_dot_of_scaled_narrow(
// CHECK:       stablehlo.multiply
// CHECK:       stablehlo.dot_general
// CHECK:       return
func.func @negative_dot_of_scaled_narrow(%arg0: tensor<3x4xf16>, %arg1: tensor<4x2xf16>) -> tensor<3x2xf16> {
  %cst = stablehlo.constant dense<3.0> : tensor<3x4xf16>
  %0 = stablehlo.multiply %arg0, %cst : tensor<3x4xf16>
  %1 = stablehlo.dot_general %0, %arg1, contracting_dims = [1] x [0] : (tensor<3x4xf16>, tensor<4x2xf16>) -> tensor<3x2xf16>
  return %1 : tensor<3x2xf16>
}

// CHECK-LABEL: func.func @negative_dot_of_scaled_wider_result(
// CHECK:       stablehlo.multiply
// CHECK:       stablehlo.dot_general
// CHECK:       return
func.func @negative_dot_of_scaled_wider_result(%arg0: tensor<3x4xi8>, %arg1: tensor<4x2xi8>) -> tensor<3x2xi32> {
  %c = stablehlo.constant dense<3> : tensor<3x4xi8>
  %0 = stablehlo.multiply %arg0, %c : tensor<3x4xi8>
  %1 = stablehlo.dot_general %0, %arg1, contracting_dims = [1] x [0] : (tensor<3x4xi8>, tensor<4x2xi8>) -> tensor<3x2xi32>
  return %1 : tensor<3x2xi32>
}

// CHECK-LABEL: func.func @negative_dot_of_scaled_shared(
// CHECK:       stablehlo.multiply
// CHECK:       stablehlo.dot_general
// CHECK:       return
func.func @negative_dot_of_scaled_shared(%arg0: tensor<3x4xf32>, %arg1: tensor<4x2xf32>) -> (tensor<3x2xf32>, tensor<3x4xf32>) {
  %cst = stablehlo.constant dense<3.0> : tensor<3x4xf32>
  %0 = stablehlo.multiply %arg0, %cst : tensor<3x4xf32>
  %1 = stablehlo.dot_general %0, %arg1, contracting_dims = [1] x [0] : (tensor<3x4xf32>, tensor<4x2xf32>) -> tensor<3x2xf32>
  return %1, %0 : tensor<3x2xf32>, tensor<3x4xf32>
}

// CHECK-LABEL: func.func @negative_dot_of_scaled_shared_factor(
// CHECK:       stablehlo.broadcast_in_dim
// CHECK:       stablehlo.multiply
// CHECK:       stablehlo.dot_general
// CHECK:       return
func.func @negative_dot_of_scaled_shared_factor(%arg0: tensor<3x4xf32>, %arg1: tensor<3xf32>, %arg2: tensor<4x2xf32>) -> (tensor<3x2xf32>, tensor<3x4xf32>) {
  %0 = stablehlo.broadcast_in_dim %arg1, dims = [0] : (tensor<3xf32>) -> tensor<3x4xf32>
  %1 = stablehlo.multiply %arg0, %0 : tensor<3x4xf32>
  %2 = stablehlo.dot_general %1, %arg2, contracting_dims = [1] x [0] : (tensor<3x4xf32>, tensor<4x2xf32>) -> tensor<3x2xf32>
  return %2, %0 : tensor<3x2xf32>, tensor<3x4xf32>
}

// CHECK-LABEL: func.func @scale_of_dot(
// CHECK:       %[[V0:[0-9]+]] = stablehlo.add %arg0, %arg1
// CHECK:       %[[V1:[0-9]+]] = stablehlo.multiply %[[V0]], %{{.+}}
// CHECK:       %[[V2:[0-9]+]] = stablehlo.dot_general %[[V1]], %arg2, contracting_dims = [1] x [0]
// CHECK:       return %[[V2]]
func.func @scale_of_dot(%arg0: tensor<3x2xf32>, %arg1: tensor<3x2xf32>, %arg2: tensor<2x4xf32>) -> tensor<3x4xf32> {
  %0 = stablehlo.add %arg0, %arg1 : tensor<3x2xf32>
  %1 = stablehlo.dot_general %0, %arg2, contracting_dims = [1] x [0] : (tensor<3x2xf32>, tensor<2x4xf32>) -> tensor<3x4xf32>
  %cst = stablehlo.constant dense<3.0> : tensor<3x4xf32>
  %2 = stablehlo.multiply %1, %cst : tensor<3x4xf32>
  return %2 : tensor<3x4xf32>
}

// ROUNDING-LABEL: func.func @negative_scale_of_dot_rounding(
// ROUNDING:       stablehlo.add
// ROUNDING:       stablehlo.dot_general
// ROUNDING:       stablehlo.multiply
// ROUNDING:       return
func.func @negative_scale_of_dot_rounding(%arg0: tensor<3x2xf32>, %arg1: tensor<3x2xf32>, %arg2: tensor<2x4xf32>) -> tensor<3x4xf32> {
  %0 = stablehlo.add %arg0, %arg1 : tensor<3x2xf32>
  %1 = stablehlo.dot_general %0, %arg2, contracting_dims = [1] x [0] : (tensor<3x2xf32>, tensor<2x4xf32>) -> tensor<3x4xf32>
  %cst = stablehlo.constant dense<3.0> : tensor<3x4xf32>
  %2 = stablehlo.multiply %1, %cst : tensor<3x4xf32>
  return %2 : tensor<3x4xf32>
}

// CHECK-LABEL: func.func @negative_scale_of_dot_arguments(
// CHECK:       stablehlo.dot_general
// CHECK:       stablehlo.multiply
// CHECK:       return
func.func @negative_scale_of_dot_arguments(%arg0: tensor<3x2xf32>, %arg1: tensor<2x4xf32>) -> tensor<3x4xf32> {
  %0 = stablehlo.dot_general %arg0, %arg1, contracting_dims = [1] x [0] : (tensor<3x2xf32>, tensor<2x4xf32>) -> tensor<3x4xf32>
  %cst = stablehlo.constant dense<3.0> : tensor<3x4xf32>
  %1 = stablehlo.multiply %0, %cst : tensor<3x4xf32>
  return %1 : tensor<3x4xf32>
}

// CHECK-LABEL: func.func @negative_scale_of_dot_smaller_result(
// CHECK:       stablehlo.add
// CHECK:       stablehlo.dot_general
// CHECK:       stablehlo.multiply
// CHECK:       return
func.func @negative_scale_of_dot_smaller_result(%arg0: tensor<3x4xf32>, %arg1: tensor<3x4xf32>, %arg2: tensor<4x2xf32>) -> tensor<3x2xf32> {
  %0 = stablehlo.add %arg0, %arg1 : tensor<3x4xf32>
  %1 = stablehlo.dot_general %0, %arg2, contracting_dims = [1] x [0] : (tensor<3x4xf32>, tensor<4x2xf32>) -> tensor<3x2xf32>
  %cst = stablehlo.constant dense<3.0> : tensor<3x2xf32>
  %2 = stablehlo.multiply %1, %cst : tensor<3x2xf32>
  return %2 : tensor<3x2xf32>
}

// CHECK-LABEL: func.func @negative_scale_of_dot_not_a_splat(
// CHECK:       stablehlo.add
// CHECK:       stablehlo.dot_general
// CHECK:       stablehlo.multiply
// CHECK:       return
func.func @negative_scale_of_dot_not_a_splat(%arg0: tensor<3x2xf32>, %arg1: tensor<3x2xf32>, %arg2: tensor<2x3xf32>) -> tensor<3x3xf32> {
  %0 = stablehlo.add %arg0, %arg1 : tensor<3x2xf32>
  %1 = stablehlo.dot_general %0, %arg2, contracting_dims = [1] x [0] : (tensor<3x2xf32>, tensor<2x3xf32>) -> tensor<3x3xf32>
  %cst = stablehlo.constant dense<[[5.0, -2.0, 3.0], [1.0, -1.0, 4.0], [2.0, 5.0, -2.0]]> : tensor<3x3xf32>
  %2 = stablehlo.multiply %1, %cst : tensor<3x3xf32>
  return %2 : tensor<3x3xf32>
}

// CHECK-LABEL: func.func @negative_scale_of_dot_narrow(
// CHECK:       stablehlo.add
// CHECK:       stablehlo.dot_general
// CHECK:       stablehlo.multiply
// CHECK:       return
func.func @negative_scale_of_dot_narrow(%arg0: tensor<3x2xf16>, %arg1: tensor<3x2xf16>, %arg2: tensor<2x4xf16>) -> tensor<3x4xf16> {
  %0 = stablehlo.add %arg0, %arg1 : tensor<3x2xf16>
  %1 = stablehlo.dot_general %0, %arg2, contracting_dims = [1] x [0] : (tensor<3x2xf16>, tensor<2x4xf16>) -> tensor<3x4xf16>
  %cst = stablehlo.constant dense<3.0> : tensor<3x4xf16>
  %2 = stablehlo.multiply %1, %cst : tensor<3x4xf16>
  return %2 : tensor<3x4xf16>
}

// CHECK-LABEL: func.func @negative_scale_of_dot_shared(
// CHECK:       stablehlo.add
// CHECK:       stablehlo.dot_general
// CHECK:       stablehlo.multiply
// CHECK:       return
func.func @negative_scale_of_dot_shared(%arg0: tensor<3x2xf32>, %arg1: tensor<3x2xf32>, %arg2: tensor<2x4xf32>) -> (tensor<3x4xf32>, tensor<3x4xf32>) {
  %0 = stablehlo.add %arg0, %arg1 : tensor<3x2xf32>
  %1 = stablehlo.dot_general %0, %arg2, contracting_dims = [1] x [0] : (tensor<3x2xf32>, tensor<2x4xf32>) -> tensor<3x4xf32>
  %cst = stablehlo.constant dense<3.0> : tensor<3x4xf32>
  %2 = stablehlo.multiply %1, %cst : tensor<3x4xf32>
  return %2, %1 : tensor<3x4xf32>, tensor<3x4xf32>
}

// CHECK-LABEL: func.func @dot_of_repeated_scaled(
// CHECK:       stablehlo.broadcast_in_dim %arg1
// CHECK:       %[[D:.+]] = stablehlo.dot_general
// CHECK:       stablehlo.multiply %[[D]]
func.func @dot_of_repeated_scaled(%q: tensor<1x4xf32>, %k: tensor<3x4xf32>) -> (tensor<1x6xf32>) {
  %c = stablehlo.constant dense<3.0> : tensor<3x4xf32>
  %s = stablehlo.multiply %k, %c : tensor<3x4xf32>
  %b = stablehlo.broadcast_in_dim %s, dims = [0, 2] : (tensor<3x4xf32>) -> tensor<3x2x4xf32>
  %m = stablehlo.reshape %b : (tensor<3x2x4xf32>) -> tensor<6x4xf32>
  %r = stablehlo.dot_general %q, %m, contracting_dims = [1] x [1] : (tensor<1x4xf32>, tensor<6x4xf32>) -> tensor<1x6xf32>
  return %r : tensor<1x6xf32>
}
