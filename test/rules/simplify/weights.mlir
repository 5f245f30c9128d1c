// RUN: opt-tool --simplify --only=weights --numerics=fast %s | FileCheck %s
// RUN: opt-tool --simplify --only=weights %s | FileCheck %s --check-prefix=ROUNDING

// CHECK-LABEL: func.func @scale_into_weights(
// CHECK:       %[[V0:[0-9]+]] = stablehlo.convolution(%arg0, %{{.+}}) {{.*}} window = {pad = {{\[\[}}1, 0]]}
// CHECK:       %[[V1:[0-9]+]] = stablehlo.broadcast_in_dim %{{.+}}, dims = [2] : {{.*}} -> tensor<1x3x4xf32>
// CHECK:       %[[V2:[0-9]+]] = stablehlo.add %[[V0]], %[[V1]]
// CHECK:       return %[[V2]]
func.func @scale_into_weights(%arg0: tensor<1x3x2xf32>) -> tensor<1x3x4xf32> {
  %cst = stablehlo.constant dense<[[[-2.0, 1.0, 4.0, 5.0]], [[3.0, -1.0, 2.0, -2.0]]]> : tensor<2x1x4xf32>
  %0 = stablehlo.convolution(%arg0, %cst) dim_numbers = [b, 0, f]x[0, i, o]->[b, 0, f], window = {pad = [[1, 0]]} {batch_group_count = 1 : i64, feature_group_count = 2 : i64} : (tensor<1x3x2xf32>, tensor<2x1x4xf32>) -> tensor<1x3x4xf32>
  %cst_0 = stablehlo.constant dense<[5.0, -2.0, 3.0, 1.0]> : tensor<4xf32>
  %1 = stablehlo.broadcast_in_dim %cst_0, dims = [2] : (tensor<4xf32>) -> tensor<1x3x4xf32>
  %2 = stablehlo.add %0, %1 : tensor<1x3x4xf32>
  %cst_1 = stablehlo.constant dense<[3.0, 1.0, -1.0, 4.0]> : tensor<4xf32>
  %3 = stablehlo.broadcast_in_dim %cst_1, dims = [2] : (tensor<4xf32>) -> tensor<1x3x4xf32>
  %4 = stablehlo.multiply %2, %3 : tensor<1x3x4xf32>
  return %4 : tensor<1x3x4xf32>
}

// CHECK-LABEL: func.func @scale_into_weights_left_weights(
// CHECK:       %[[V0:[0-9]+]] = stablehlo.dot_general %{{.+}}, %arg0, batching_dims = [0] x [0], contracting_dims = [2] x [1]
// CHECK:       return %[[V0]]
func.func @scale_into_weights_left_weights(%arg0: tensor<2x2xi32>) -> tensor<2x3xi32> {
  %c = stablehlo.constant dense<[[[-2, 1], [4, 5], [3, -1]], [[2, -2], [1, 4], [5, 3]]]> : tensor<2x3x2xi32>
  %0 = stablehlo.dot_general %c, %arg0, batching_dims = [0] x [0], contracting_dims = [2] x [1] : (tensor<2x3x2xi32>, tensor<2x2xi32>) -> tensor<2x3xi32>
  %c_0 = stablehlo.constant dense<[5, -2, 3]> : tensor<3xi32>
  %1 = stablehlo.broadcast_in_dim %c_0, dims = [1] : (tensor<3xi32>) -> tensor<2x3xi32>
  %2 = stablehlo.multiply %0, %1 : tensor<2x3xi32>
  return %2 : tensor<2x3xi32>
}

// ROUNDING-LABEL: func.func @negative_scale_into_weights_rounding(
// ROUNDING:       stablehlo.dot_general
// ROUNDING:       stablehlo.broadcast_in_dim
// ROUNDING:       stablehlo.multiply
// ROUNDING:       return
func.func @negative_scale_into_weights_rounding(%arg0: tensor<3x2xf32>) -> tensor<3x2xf32> {
  %cst = stablehlo.constant dense<[[-2.0, 1.0], [4.0, 5.0]]> : tensor<2x2xf32>
  %0 = stablehlo.dot_general %arg0, %cst, contracting_dims = [1] x [0] : (tensor<3x2xf32>, tensor<2x2xf32>) -> tensor<3x2xf32>
  %cst_0 = stablehlo.constant dense<[5.0, -2.0]> : tensor<2xf32>
  %1 = stablehlo.broadcast_in_dim %cst_0, dims = [1] : (tensor<2xf32>) -> tensor<3x2xf32>
  %2 = stablehlo.multiply %0, %1 : tensor<3x2xf32>
  return %2 : tensor<3x2xf32>
}

// CHECK-LABEL: func.func @negative_scale_into_weights_varies_by_row(
// CHECK:       stablehlo.dot_general
// CHECK:       stablehlo.broadcast_in_dim
// CHECK:       stablehlo.multiply
// CHECK:       return
func.func @negative_scale_into_weights_varies_by_row(%arg0: tensor<3x2xf32>) -> tensor<3x2xf32> {
  %cst = stablehlo.constant dense<[[-2.0, 1.0], [4.0, 5.0]]> : tensor<2x2xf32>
  %0 = stablehlo.dot_general %arg0, %cst, contracting_dims = [1] x [0] : (tensor<3x2xf32>, tensor<2x2xf32>) -> tensor<3x2xf32>
  %cst_0 = stablehlo.constant dense<[5.0, -2.0, 3.0]> : tensor<3xf32>
  %1 = stablehlo.broadcast_in_dim %cst_0, dims = [0] : (tensor<3xf32>) -> tensor<3x2xf32>
  %2 = stablehlo.multiply %0, %1 : tensor<3x2xf32>
  return %2 : tensor<3x2xf32>
}

// CHECK-LABEL: func.func @negative_scale_into_weights_bias_varies_by_row(
// CHECK:       stablehlo.dot_general
// CHECK:       stablehlo.add
// CHECK:       stablehlo.broadcast_in_dim
// CHECK:       stablehlo.multiply
// CHECK:       return
func.func @negative_scale_into_weights_bias_varies_by_row(%arg0: tensor<3x2xf32>) -> tensor<3x2xf32> {
  %cst = stablehlo.constant dense<[[-2.0, 1.0], [4.0, 5.0]]> : tensor<2x2xf32>
  %0 = stablehlo.dot_general %arg0, %cst, contracting_dims = [1] x [0] : (tensor<3x2xf32>, tensor<2x2xf32>) -> tensor<3x2xf32>
  %cst_0 = stablehlo.constant dense<[[5.0, -2.0], [3.0, 1.0], [-1.0, 4.0]]> : tensor<3x2xf32>
  %1 = stablehlo.add %0, %cst_0 : tensor<3x2xf32>
  %cst_1 = stablehlo.constant dense<[2.0, -1.0]> : tensor<2xf32>
  %2 = stablehlo.broadcast_in_dim %cst_1, dims = [1] : (tensor<2xf32>) -> tensor<3x2xf32>
  %3 = stablehlo.multiply %1, %2 : tensor<3x2xf32>
  return %3 : tensor<3x2xf32>
}

// CHECK-LABEL: func.func @negative_scale_into_weights_scale_not_constant(
// CHECK:       stablehlo.dot_general
// CHECK:       stablehlo.broadcast_in_dim
// CHECK:       stablehlo.multiply
// CHECK:       return
func.func @negative_scale_into_weights_scale_not_constant(%arg0: tensor<3x2xf32>, %arg1: tensor<2xf32>) -> tensor<3x2xf32> {
  %cst = stablehlo.constant dense<[[-2.0, 1.0], [4.0, 5.0]]> : tensor<2x2xf32>
  %0 = stablehlo.dot_general %arg0, %cst, contracting_dims = [1] x [0] : (tensor<3x2xf32>, tensor<2x2xf32>) -> tensor<3x2xf32>
  %1 = stablehlo.broadcast_in_dim %arg1, dims = [1] : (tensor<2xf32>) -> tensor<3x2xf32>
  %2 = stablehlo.multiply %0, %1 : tensor<3x2xf32>
  return %2 : tensor<3x2xf32>
}

// CHECK-LABEL: func.func @negative_scale_into_weights_splat_weights(
// CHECK:       stablehlo.dot_general
// CHECK:       stablehlo.broadcast_in_dim
// CHECK:       stablehlo.multiply
// CHECK:       return
func.func @negative_scale_into_weights_splat_weights(%arg0: tensor<3x2xf32>) -> tensor<3x2xf32> {
  %cst = stablehlo.constant dense<2.0> : tensor<2x2xf32>
  %0 = stablehlo.dot_general %arg0, %cst, contracting_dims = [1] x [0] : (tensor<3x2xf32>, tensor<2x2xf32>) -> tensor<3x2xf32>
  %cst_0 = stablehlo.constant dense<[5.0, -2.0]> : tensor<2xf32>
  %1 = stablehlo.broadcast_in_dim %cst_0, dims = [1] : (tensor<2xf32>) -> tensor<3x2xf32>
  %2 = stablehlo.multiply %0, %1 : tensor<3x2xf32>
  return %2 : tensor<3x2xf32>
}

// CHECK-LABEL: func.func @negative_scale_into_weights_wider_result(
// CHECK:       stablehlo.dot_general
// CHECK:       stablehlo.multiply
// CHECK:       return
func.func @negative_scale_into_weights_wider_result(%arg0: tensor<3x2xi8>) -> tensor<3x2xi32> {
  %c = stablehlo.constant dense<[[-2, 1], [4, 5]]> : tensor<2x2xi8>
  %0 = stablehlo.dot_general %arg0, %c, contracting_dims = [1] x [0] : (tensor<3x2xi8>, tensor<2x2xi8>) -> tensor<3x2xi32>
  %c_0 = stablehlo.constant dense<100> : tensor<3x2xi32>
  %1 = stablehlo.multiply %0, %c_0 : tensor<3x2xi32>
  return %1 : tensor<3x2xi32>
}

// CHECK-LABEL: func.func @negative_scale_into_weights_overflows(
// CHECK:       stablehlo.dot_general
// CHECK:       stablehlo.multiply
// CHECK:       return
func.func @negative_scale_into_weights_overflows(%arg0: tensor<3x2xf16>) -> tensor<3x2xf16> {
  %cst = stablehlo.constant dense<[[-2.0, 1.0], [4.0, 5.0]]> : tensor<2x2xf16>
  %0 = stablehlo.dot_general %arg0, %cst, contracting_dims = [1] x [0] : (tensor<3x2xf16>, tensor<2x2xf16>) -> tensor<3x2xf16>
  %cst_0 = stablehlo.constant dense<3.000000e+04> : tensor<3x2xf16>
  %1 = stablehlo.multiply %0, %cst_0 : tensor<3x2xf16>
  return %1 : tensor<3x2xf16>
}

// CHECK-LABEL: func.func @negative_scale_into_weights_underflows(
// CHECK:       stablehlo.dot_general
// CHECK:       stablehlo.multiply
// CHECK:       return
func.func @negative_scale_into_weights_underflows(%arg0: tensor<3x2xf16>) -> tensor<3x2xf16> {
  %cst = stablehlo.constant dense<[[-2.0, 1.0], [4.0, 5.0]]> : tensor<2x2xf16>
  %0 = stablehlo.dot_general %arg0, %cst, contracting_dims = [1] x [0] : (tensor<3x2xf16>, tensor<2x2xf16>) -> tensor<3x2xf16>
  %cst_0 = stablehlo.constant dense<1.000170e-04> : tensor<3x2xf16>
  %1 = stablehlo.multiply %0, %cst_0 : tensor<3x2xf16>
  return %1 : tensor<3x2xf16>
}

// CHECK-LABEL: func.func @negative_scale_into_weights_shared_weights(
// CHECK:       stablehlo.dot_general
// CHECK:       stablehlo.broadcast_in_dim
// CHECK:       stablehlo.multiply
// CHECK:       return
func.func @negative_scale_into_weights_shared_weights(%arg0: tensor<3x2xf32>) -> (tensor<3x2xf32>, tensor<2x2xf32>) {
  %cst = stablehlo.constant dense<[[-2.0, 1.0], [4.0, 5.0]]> : tensor<2x2xf32>
  %0 = stablehlo.dot_general %arg0, %cst, contracting_dims = [1] x [0] : (tensor<3x2xf32>, tensor<2x2xf32>) -> tensor<3x2xf32>
  %cst_0 = stablehlo.constant dense<[5.0, -2.0]> : tensor<2xf32>
  %1 = stablehlo.broadcast_in_dim %cst_0, dims = [1] : (tensor<2xf32>) -> tensor<3x2xf32>
  %2 = stablehlo.multiply %0, %1 : tensor<3x2xf32>
  return %2, %cst : tensor<3x2xf32>, tensor<2x2xf32>
}

// CHECK-LABEL: func.func @negative_scale_into_weights_shared_product(
// CHECK:       stablehlo.dot_general
// CHECK:       stablehlo.broadcast_in_dim
// CHECK:       stablehlo.multiply
// CHECK:       return
func.func @negative_scale_into_weights_shared_product(%arg0: tensor<3x2xf32>) -> (tensor<3x2xf32>, tensor<3x2xf32>) {
  %cst = stablehlo.constant dense<[[-2.0, 1.0], [4.0, 5.0]]> : tensor<2x2xf32>
  %0 = stablehlo.dot_general %arg0, %cst, contracting_dims = [1] x [0] : (tensor<3x2xf32>, tensor<2x2xf32>) -> tensor<3x2xf32>
  %cst_0 = stablehlo.constant dense<[5.0, -2.0]> : tensor<2xf32>
  %1 = stablehlo.broadcast_in_dim %cst_0, dims = [1] : (tensor<2xf32>) -> tensor<3x2xf32>
  %2 = stablehlo.multiply %0, %1 : tensor<3x2xf32>
  return %2, %0 : tensor<3x2xf32>, tensor<3x2xf32>
}

// CHECK-LABEL: func.func @batch_norm_into_weights(
// CHECK:       %[[V0:[0-9]+]] = stablehlo.convolution(%arg0, %{{.+}}) {{.*}} window = {}
// CHECK:       %[[V1:[0-9]+]] = stablehlo.broadcast_in_dim %{{.+}}, dims = [2] : {{.*}} -> tensor<1x2x2xf32>
// CHECK:       %[[V2:[0-9]+]] = stablehlo.add %[[V0]], %[[V1]]
// CHECK:       return %[[V2]]
func.func @batch_norm_into_weights(%arg0: tensor<1x3x1xf32>) -> tensor<1x2x2xf32> {
  %cst = stablehlo.constant dense<[[[-2.0, 1.0]], [[4.0, 5.0]]]> : tensor<2x1x2xf32>
  %0 = stablehlo.convolution(%arg0, %cst) dim_numbers = [b, 0, f]x[0, i, o]->[b, 0, f], window = {} {batch_group_count = 1 : i64, feature_group_count = 1 : i64} : (tensor<1x3x1xf32>, tensor<2x1x2xf32>) -> tensor<1x2x2xf32>
  %cst_0 = stablehlo.constant dense<[5.0, -2.0]> : tensor<2xf32>
  %1 = stablehlo.broadcast_in_dim %cst_0, dims = [2] : (tensor<2xf32>) -> tensor<1x2x2xf32>
  %2 = stablehlo.add %0, %1 : tensor<1x2x2xf32>
  %cst_1 = stablehlo.constant dense<[3.0, 1.0]> : tensor<2xf32>
  %cst_2 = stablehlo.constant dense<[4.0, 5.0]> : tensor<2xf32>
  %cst_3 = stablehlo.constant dense<[-2.0, 2.0]> : tensor<2xf32>
  %cst_4 = stablehlo.constant dense<[0.5, 1.5]> : tensor<2xf32>
  %3 = "stablehlo.batch_norm_inference"(%2, %cst_1, %cst_2, %cst_3, %cst_4) <{epsilon = 0.001 : f32, feature_index = 2 : i64}> : (tensor<1x2x2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>) -> tensor<1x2x2xf32>
  return %3 : tensor<1x2x2xf32>
}

// ROUNDING-LABEL: func.func @negative_batch_norm_into_weights_rounding(
// ROUNDING:       stablehlo.dot_general
// ROUNDING:       stablehlo.batch_norm_inference
// ROUNDING:       return
func.func @negative_batch_norm_into_weights_rounding(%arg0: tensor<3x2xf32>) -> tensor<3x2xf32> {
  %cst = stablehlo.constant dense<[[-2.0, 1.0], [4.0, 5.0]]> : tensor<2x2xf32>
  %0 = stablehlo.dot_general %arg0, %cst, contracting_dims = [1] x [0] : (tensor<3x2xf32>, tensor<2x2xf32>) -> tensor<3x2xf32>
  %cst_0 = stablehlo.constant dense<[5.0, -2.0]> : tensor<2xf32>
  %cst_1 = stablehlo.constant dense<[1.0, 4.0]> : tensor<2xf32>
  %cst_2 = stablehlo.constant dense<[2.0, -1.0]> : tensor<2xf32>
  %cst_3 = stablehlo.constant dense<[0.5, 1.5]> : tensor<2xf32>
  %1 = "stablehlo.batch_norm_inference"(%0, %cst_0, %cst_1, %cst_2, %cst_3) <{epsilon = 0.001 : f32, feature_index = 1 : i64}> : (tensor<3x2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>) -> tensor<3x2xf32>
  return %1 : tensor<3x2xf32>
}

// CHECK-LABEL: func.func @negative_batch_norm_into_weights_other_axis(
// CHECK:       stablehlo.dot_general
// CHECK:       stablehlo.batch_norm_inference
// CHECK:       return
func.func @negative_batch_norm_into_weights_other_axis(%arg0: tensor<3x2xf32>) -> tensor<3x2xf32> {
  %cst = stablehlo.constant dense<[[-2.0, 1.0], [4.0, 5.0]]> : tensor<2x2xf32>
  %0 = stablehlo.dot_general %arg0, %cst, contracting_dims = [1] x [0] : (tensor<3x2xf32>, tensor<2x2xf32>) -> tensor<3x2xf32>
  %cst_0 = stablehlo.constant dense<[5.0, -2.0, 3.0]> : tensor<3xf32>
  %cst_1 = stablehlo.constant dense<[1.0, 4.0, 5.0]> : tensor<3xf32>
  %cst_2 = stablehlo.constant dense<[2.0, -1.0, 3.0]> : tensor<3xf32>
  %cst_3 = stablehlo.constant dense<[0.5, 1.5, 2.5]> : tensor<3xf32>
  %1 = "stablehlo.batch_norm_inference"(%0, %cst_0, %cst_1, %cst_2, %cst_3) <{epsilon = 0.001 : f32, feature_index = 0 : i64}> : (tensor<3x2xf32>, tensor<3xf32>, tensor<3xf32>, tensor<3xf32>, tensor<3xf32>) -> tensor<3x2xf32>
  return %1 : tensor<3x2xf32>
}

// CHECK-LABEL: func.func @negative_batch_norm_into_weights_variance_not_constant(
// CHECK:       stablehlo.dot_general
// CHECK:       stablehlo.batch_norm_inference
// CHECK:       return
func.func @negative_batch_norm_into_weights_variance_not_constant(%arg0: tensor<3x2xf32>, %arg1: tensor<2xf32>) -> tensor<3x2xf32> {
  %cst = stablehlo.constant dense<[[-2.0, 1.0], [4.0, 5.0]]> : tensor<2x2xf32>
  %0 = stablehlo.dot_general %arg0, %cst, contracting_dims = [1] x [0] : (tensor<3x2xf32>, tensor<2x2xf32>) -> tensor<3x2xf32>
  %cst_0 = stablehlo.constant dense<[5.0, -2.0]> : tensor<2xf32>
  %cst_1 = stablehlo.constant dense<[1.0, 4.0]> : tensor<2xf32>
  %cst_2 = stablehlo.constant dense<[2.0, -1.0]> : tensor<2xf32>
  %1 = "stablehlo.batch_norm_inference"(%0, %cst_0, %cst_1, %cst_2, %arg1) <{epsilon = 0.001 : f32, feature_index = 1 : i64}> : (tensor<3x2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>) -> tensor<3x2xf32>
  return %1 : tensor<3x2xf32>
}

// CHECK-LABEL: func.func @negative_batch_norm_into_weights_negative_variance(
// CHECK:       stablehlo.dot_general
// CHECK:       stablehlo.batch_norm_inference
// CHECK:       return
func.func @negative_batch_norm_into_weights_negative_variance(%arg0: tensor<3x2xf32>) -> tensor<3x2xf32> {
  %cst = stablehlo.constant dense<[[-2.0, 1.0], [4.0, 5.0]]> : tensor<2x2xf32>
  %0 = stablehlo.dot_general %arg0, %cst, contracting_dims = [1] x [0] : (tensor<3x2xf32>, tensor<2x2xf32>) -> tensor<3x2xf32>
  %cst_0 = stablehlo.constant dense<-1.0> : tensor<2xf32>
  %cst_1 = stablehlo.constant dense<[1.0, 4.0]> : tensor<2xf32>
  %cst_2 = stablehlo.constant dense<[2.0, -1.0]> : tensor<2xf32>
  %cst_3 = stablehlo.constant dense<[3.0, 1.0]> : tensor<2xf32>
  %1 = "stablehlo.batch_norm_inference"(%0, %cst_1, %cst_2, %cst_3, %cst_0) <{epsilon = 0.001 : f32, feature_index = 1 : i64}> : (tensor<3x2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>) -> tensor<3x2xf32>
  return %1 : tensor<3x2xf32>
}

// CHECK-LABEL: func.func @input_scale_into_weights(
// CHECK:       %[[V0:[0-9]+]] = stablehlo.convolution(%arg0, %{{.+}}) {{.*}} window = {pad = {{\[\[}}1, 0]]}
// CHECK:       return %[[V0]]
func.func @input_scale_into_weights(%arg0: tensor<1x3x4xf32>) -> tensor<1x4x4xf32> {
  %cst = stablehlo.constant dense<[-2.0, 1.0, 4.0, 5.0]> : tensor<4xf32>
  %0 = stablehlo.broadcast_in_dim %cst, dims = [2] : (tensor<4xf32>) -> tensor<1x3x4xf32>
  %1 = stablehlo.multiply %arg0, %0 : tensor<1x3x4xf32>
  %cst_0 = stablehlo.constant dense<[[[1.0, 4.0, 5.0, 3.0], [-1.0, 2.0, -2.0, 1.0]]]> : tensor<1x2x4xf32>
  %2 = stablehlo.convolution(%1, %cst_0) dim_numbers = [b, 0, f]x[0, i, o]->[b, 0, f], window = {pad = [[1, 0]]} {batch_group_count = 1 : i64, feature_group_count = 2 : i64} : (tensor<1x3x4xf32>, tensor<1x2x4xf32>) -> tensor<1x4x4xf32>
  return %2 : tensor<1x4x4xf32>
}

// CHECK-LABEL: func.func @input_scale_into_weights_two_users(
// CHECK:       %[[V0:[0-9]+]] = stablehlo.dot_general %arg0, %{{.+}}, contracting_dims = [1] x [0]
// CHECK:       %[[V1:[0-9]+]] = stablehlo.dot_general %arg0, %{{.+}}, contracting_dims = [1] x [0]
// CHECK:       return %[[V0]], %[[V1]]
func.func @input_scale_into_weights_two_users(%arg0: tensor<3x2xf32>) -> (tensor<3x2xf32>, tensor<3x3xf32>) {
  %cst = stablehlo.constant dense<[-2.0, 1.0]> : tensor<2xf32>
  %0 = stablehlo.broadcast_in_dim %cst, dims = [1] : (tensor<2xf32>) -> tensor<3x2xf32>
  %1 = stablehlo.multiply %arg0, %0 : tensor<3x2xf32>
  %cst_0 = stablehlo.constant dense<[[1.0, 4.0], [5.0, 3.0]]> : tensor<2x2xf32>
  %2 = stablehlo.dot_general %1, %cst_0, contracting_dims = [1] x [0] : (tensor<3x2xf32>, tensor<2x2xf32>) -> tensor<3x2xf32>
  %cst_1 = stablehlo.constant dense<[[3.0, 1.0, -1.0], [4.0, 2.0, 5.0]]> : tensor<2x3xf32>
  %3 = stablehlo.dot_general %1, %cst_1, contracting_dims = [1] x [0] : (tensor<3x2xf32>, tensor<2x3xf32>) -> tensor<3x3xf32>
  return %2, %3 : tensor<3x2xf32>, tensor<3x3xf32>
}

// ROUNDING-LABEL: func.func @negative_input_scale_into_weights_rounding(
// ROUNDING:       stablehlo.broadcast_in_dim
// ROUNDING:       stablehlo.multiply
// ROUNDING:       stablehlo.dot_general
// ROUNDING:       return
func.func @negative_input_scale_into_weights_rounding(%arg0: tensor<3x2xf32>) -> tensor<3x2xf32> {
  %cst = stablehlo.constant dense<[-2.0, 1.0]> : tensor<2xf32>
  %0 = stablehlo.broadcast_in_dim %cst, dims = [1] : (tensor<2xf32>) -> tensor<3x2xf32>
  %1 = stablehlo.multiply %arg0, %0 : tensor<3x2xf32>
  %cst_0 = stablehlo.constant dense<[[1.0, 4.0], [5.0, 3.0]]> : tensor<2x2xf32>
  %2 = stablehlo.dot_general %1, %cst_0, contracting_dims = [1] x [0] : (tensor<3x2xf32>, tensor<2x2xf32>) -> tensor<3x2xf32>
  return %2 : tensor<3x2xf32>
}

// CHECK-LABEL: func.func @negative_input_scale_into_weights_varies_by_row(
// CHECK:       stablehlo.broadcast_in_dim
// CHECK:       stablehlo.multiply
// CHECK:       stablehlo.dot_general
// CHECK:       return
func.func @negative_input_scale_into_weights_varies_by_row(%arg0: tensor<3x2xf32>) -> tensor<3x2xf32> {
  %cst = stablehlo.constant dense<[-2.0, 1.0, 4.0]> : tensor<3xf32>
  %0 = stablehlo.broadcast_in_dim %cst, dims = [0] : (tensor<3xf32>) -> tensor<3x2xf32>
  %1 = stablehlo.multiply %arg0, %0 : tensor<3x2xf32>
  %cst_0 = stablehlo.constant dense<[[1.0, 4.0], [5.0, 3.0]]> : tensor<2x2xf32>
  %2 = stablehlo.dot_general %1, %cst_0, contracting_dims = [1] x [0] : (tensor<3x2xf32>, tensor<2x2xf32>) -> tensor<3x2xf32>
  return %2 : tensor<3x2xf32>
}

// CHECK-LABEL: func.func @negative_input_scale_into_weights_other_user(
// CHECK:       stablehlo.broadcast_in_dim
// CHECK:       stablehlo.multiply
// CHECK:       stablehlo.dot_general
// CHECK:       return
func.func @negative_input_scale_into_weights_other_user(%arg0: tensor<3x2xf32>) -> (tensor<3x2xf32>, tensor<3x2xf32>) {
  %cst = stablehlo.constant dense<[-2.0, 1.0]> : tensor<2xf32>
  %0 = stablehlo.broadcast_in_dim %cst, dims = [1] : (tensor<2xf32>) -> tensor<3x2xf32>
  %1 = stablehlo.multiply %arg0, %0 : tensor<3x2xf32>
  %cst_0 = stablehlo.constant dense<[[1.0, 4.0], [5.0, 3.0]]> : tensor<2x2xf32>
  %2 = stablehlo.dot_general %1, %cst_0, contracting_dims = [1] x [0] : (tensor<3x2xf32>, tensor<2x2xf32>) -> tensor<3x2xf32>
  return %2, %1 : tensor<3x2xf32>, tensor<3x2xf32>
}

// CHECK-LABEL: func.func @input_bias_into_bias(
// CHECK:       %[[V0:[0-9]+]] = stablehlo.dot_general %arg0, %{{.+}}, contracting_dims = [1] x [0]
// CHECK:       %[[V1:[0-9]+]] = stablehlo.broadcast_in_dim %{{.+}}, dims = [1] : {{.*}} -> tensor<3x3xf32>
// CHECK:       %[[V2:[0-9]+]] = stablehlo.add %[[V0]], %[[V1]]
// CHECK:       %[[V3:[0-9]+]] = stablehlo.broadcast_in_dim %{{.+}}, dims = [1] : {{.*}} -> tensor<3x3xf32>
// CHECK:       %[[V4:[0-9]+]] = stablehlo.add %[[V2]], %[[V3]]
// CHECK:       return %[[V4]]
func.func @input_bias_into_bias(%arg0: tensor<3x2xf32>) -> tensor<3x3xf32> {
  %cst = stablehlo.constant dense<[-2.0, 1.0]> : tensor<2xf32>
  %0 = stablehlo.broadcast_in_dim %cst, dims = [1] : (tensor<2xf32>) -> tensor<3x2xf32>
  %1 = stablehlo.add %arg0, %0 : tensor<3x2xf32>
  %cst_0 = stablehlo.constant dense<[[1.0, 4.0, 5.0], [3.0, -1.0, 2.0]]> : tensor<2x3xf32>
  %2 = stablehlo.dot_general %1, %cst_0, contracting_dims = [1] x [0], precision = [HIGHEST, HIGHEST] : (tensor<3x2xf32>, tensor<2x3xf32>) -> tensor<3x3xf32>
  %cst_1 = stablehlo.constant dense<[3.0, 1.0, -1.0]> : tensor<3xf32>
  %3 = stablehlo.broadcast_in_dim %cst_1, dims = [1] : (tensor<3xf32>) -> tensor<3x3xf32>
  %4 = stablehlo.add %2, %3 : tensor<3x3xf32>
  return %4 : tensor<3x3xf32>
}

// ROUNDING-LABEL: func.func @negative_input_bias_into_bias_rounding(
// ROUNDING:       stablehlo.broadcast_in_dim
// ROUNDING:       stablehlo.add
// ROUNDING:       stablehlo.dot_general
// ROUNDING:       stablehlo.broadcast_in_dim
// ROUNDING:       stablehlo.add
// ROUNDING:       return
func.func @negative_input_bias_into_bias_rounding(%arg0: tensor<3x2xf32>) -> tensor<3x3xf32> {
  %cst = stablehlo.constant dense<[-2.0, 1.0]> : tensor<2xf32>
  %0 = stablehlo.broadcast_in_dim %cst, dims = [1] : (tensor<2xf32>) -> tensor<3x2xf32>
  %1 = stablehlo.add %arg0, %0 : tensor<3x2xf32>
  %cst_0 = stablehlo.constant dense<[[1.0, 4.0, 5.0], [3.0, -1.0, 2.0]]> : tensor<2x3xf32>
  %2 = stablehlo.dot_general %1, %cst_0, contracting_dims = [1] x [0], precision = [HIGHEST, HIGHEST] : (tensor<3x2xf32>, tensor<2x3xf32>) -> tensor<3x3xf32>
  %cst_1 = stablehlo.constant dense<[3.0, 1.0, -1.0]> : tensor<3xf32>
  %3 = stablehlo.broadcast_in_dim %cst_1, dims = [1] : (tensor<3xf32>) -> tensor<3x3xf32>
  %4 = stablehlo.add %2, %3 : tensor<3x3xf32>
  return %4 : tensor<3x3xf32>
}

// CHECK-LABEL: func.func @negative_input_bias_into_bias_no_bias_after(
// CHECK:       stablehlo.broadcast_in_dim
// CHECK:       stablehlo.add
// CHECK:       stablehlo.dot_general
// CHECK:       return
func.func @negative_input_bias_into_bias_no_bias_after(%arg0: tensor<3x2xf32>) -> tensor<3x3xf32> {
  %cst = stablehlo.constant dense<[-2.0, 1.0]> : tensor<2xf32>
  %0 = stablehlo.broadcast_in_dim %cst, dims = [1] : (tensor<2xf32>) -> tensor<3x2xf32>
  %1 = stablehlo.add %arg0, %0 : tensor<3x2xf32>
  %cst_0 = stablehlo.constant dense<[[1.0, 4.0, 5.0], [3.0, -1.0, 2.0]]> : tensor<2x3xf32>
  %2 = stablehlo.dot_general %1, %cst_0, contracting_dims = [1] x [0], precision = [HIGHEST, HIGHEST] : (tensor<3x2xf32>, tensor<2x3xf32>) -> tensor<3x3xf32>
  return %2 : tensor<3x3xf32>
}

// CHECK-LABEL: func.func @negative_input_bias_into_bias_other_user(
// CHECK:       stablehlo.broadcast_in_dim
// CHECK:       stablehlo.add
// CHECK:       stablehlo.dot_general
// CHECK:       stablehlo.broadcast_in_dim
// CHECK:       stablehlo.add
// CHECK:       return
func.func @negative_input_bias_into_bias_other_user(%arg0: tensor<3x2xf32>) -> (tensor<3x3xf32>, tensor<3x2xf32>) {
  %cst = stablehlo.constant dense<[-2.0, 1.0]> : tensor<2xf32>
  %0 = stablehlo.broadcast_in_dim %cst, dims = [1] : (tensor<2xf32>) -> tensor<3x2xf32>
  %1 = stablehlo.add %arg0, %0 : tensor<3x2xf32>
  %cst_0 = stablehlo.constant dense<[[1.0, 4.0, 5.0], [3.0, -1.0, 2.0]]> : tensor<2x3xf32>
  %2 = stablehlo.dot_general %1, %cst_0, contracting_dims = [1] x [0], precision = [HIGHEST, HIGHEST] : (tensor<3x2xf32>, tensor<2x3xf32>) -> tensor<3x3xf32>
  %cst_1 = stablehlo.constant dense<[3.0, 1.0, -1.0]> : tensor<3xf32>
  %3 = stablehlo.broadcast_in_dim %cst_1, dims = [1] : (tensor<3xf32>) -> tensor<3x3xf32>
  %4 = stablehlo.add %2, %3 : tensor<3x3xf32>
  return %4, %1 : tensor<3x3xf32>, tensor<3x2xf32>
}

// CHECK-LABEL: func.func @input_scale_into_weights_across_reshape(
// CHECK-NOT:     stablehlo.multiply
// CHECK:         return
func.func @input_scale_into_weights_across_reshape(%x: tensor<2x2x3xf32>) -> tensor<4x2xf32> {
  %s = stablehlo.constant dense<[2.0, 3.0, 5.0]> : tensor<3xf32>
  %w = stablehlo.constant dense<[[-4.5, -1.5], [2.5, 5.5], [-1.5, 1.5]]> : tensor<3x2xf32>
  %c = stablehlo.constant dense<1.0> : tensor<4x2xf32>
  %spread = stablehlo.broadcast_in_dim %s, dims = [2] : (tensor<3xf32>) -> tensor<2x2x3xf32>
  %y = stablehlo.multiply %x, %spread : tensor<2x2x3xf32>
  %flat = stablehlo.reshape %y : (tensor<2x2x3xf32>) -> tensor<4x3xf32>
  %d = stablehlo.dot_general %flat, %w, contracting_dims = [1] x [0] : (tensor<4x3xf32>, tensor<3x2xf32>) -> tensor<4x2xf32>
  %r = stablehlo.add %d, %c : tensor<4x2xf32>
  return %r : tensor<4x2xf32>
}

// CHECK-LABEL: func.func @input_bias_into_bias_across_reshape(
// CHECK:         stablehlo.reshape %arg0
func.func @input_bias_into_bias_across_reshape(%x: tensor<2x2x3xf32>) -> tensor<4x2xf32> {
  %s = stablehlo.constant dense<[2.0, 3.0, 5.0]> : tensor<3xf32>
  %w = stablehlo.constant dense<[[-4.5, -1.5], [2.5, 5.5], [-1.5, 1.5]]> : tensor<3x2xf32>
  %c = stablehlo.constant dense<1.0> : tensor<4x2xf32>
  %spread = stablehlo.broadcast_in_dim %s, dims = [2] : (tensor<3xf32>) -> tensor<2x2x3xf32>
  %y = stablehlo.add %x, %spread : tensor<2x2x3xf32>
  %flat = stablehlo.reshape %y : (tensor<2x2x3xf32>) -> tensor<4x3xf32>
  %d = stablehlo.dot_general %flat, %w, contracting_dims = [1] x [0], precision = [HIGHEST, HIGHEST] : (tensor<4x3xf32>, tensor<3x2xf32>) -> tensor<4x2xf32>
  %r = stablehlo.add %d, %c : tensor<4x2xf32>
  return %r : tensor<4x2xf32>
}

// CHECK-LABEL: func.func @negative_input_scale_into_weights_axis_is_merged(
// CHECK:         stablehlo.multiply
func.func @negative_input_scale_into_weights_axis_is_merged(%x: tensor<2x2x3xf32>) -> tensor<2x2xf32> {
  %s = stablehlo.constant dense<[2.0, 3.0, 5.0]> : tensor<3xf32>
  %w = stablehlo.constant dense<[[-4.5, -1.5], [2.5, 5.5], [-1.5, 1.5], [5.5, -2.5], [1.5, 4.5], [-2.5, 0.5]]> : tensor<6x2xf32>
  %c = stablehlo.constant dense<1.0> : tensor<2x2xf32>
  %spread = stablehlo.broadcast_in_dim %s, dims = [2] : (tensor<3xf32>) -> tensor<2x2x3xf32>
  %y = stablehlo.multiply %x, %spread : tensor<2x2x3xf32>
  %flat = stablehlo.reshape %y : (tensor<2x2x3xf32>) -> tensor<2x6xf32>
  %d = stablehlo.dot_general %flat, %w, contracting_dims = [1] x [0] : (tensor<2x6xf32>, tensor<6x2xf32>) -> tensor<2x2xf32>
  %r = stablehlo.add %d, %c : tensor<2x2xf32>
  return %r : tensor<2x2xf32>
}

// CHECK-LABEL: func.func @negative_input_bias_into_bias_narrow_sum(
// CHECK:         stablehlo.add %arg0
func.func @negative_input_bias_into_bias_narrow_sum(%x: tensor<2x2x3xbf16>) -> tensor<4x2xbf16> {
  %s = stablehlo.constant dense<[2.0, 3.0, 5.0]> : tensor<3xbf16>
  %w = stablehlo.constant dense<[[-4.5, -1.5], [2.5, 5.5], [-1.5, 1.5]]> : tensor<3x2xbf16>
  %c = stablehlo.constant dense<1.0> : tensor<4x2xbf16>
  %spread = stablehlo.broadcast_in_dim %s, dims = [2] : (tensor<3xbf16>) -> tensor<2x2x3xbf16>
  %y = stablehlo.add %x, %spread : tensor<2x2x3xbf16>
  %flat = stablehlo.reshape %y : (tensor<2x2x3xbf16>) -> tensor<4x3xbf16>
  %d = stablehlo.dot_general %flat, %w, contracting_dims = [1] x [0], precision = [HIGHEST, HIGHEST] : (tensor<4x3xbf16>, tensor<3x2xbf16>) -> tensor<4x2xbf16>
  %r = stablehlo.add %d, %c : tensor<4x2xbf16>
  return %r : tensor<4x2xbf16>
}

// CHECK-LABEL: func.func @input_bias_into_bias_one_of_two_lacks_a_bias(
// CHECK:         stablehlo.dot_general %arg0
// CHECK:         stablehlo.dot_general %arg0
func.func @input_bias_into_bias_one_of_two_lacks_a_bias(%x: tensor<4x3xf32>) -> tensor<4x2xf32> {
  %s = stablehlo.constant dense<2.0> : tensor<4x3xf32>
  %c = stablehlo.constant dense<1.0> : tensor<4x2xf32>
  %wq = stablehlo.constant dense<[[-4.5, -1.5], [2.5, 5.5], [-1.5, 1.5]]> : tensor<3x2xf32>
  %wk = stablehlo.constant dense<[[1.0, 2.0], [3.0, 4.0], [5.0, 6.0]]> : tensor<3x2xf32>
  %y = stablehlo.add %x, %s : tensor<4x3xf32>
  %d = stablehlo.dot_general %y, %wq, contracting_dims = [1] x [0], precision = [HIGHEST, HIGHEST] : (tensor<4x3xf32>, tensor<3x2xf32>) -> tensor<4x2xf32>
  %q = stablehlo.add %d, %c : tensor<4x2xf32>
  %k = stablehlo.dot_general %y, %wk, contracting_dims = [1] x [0], precision = [HIGHEST, HIGHEST] : (tensor<4x3xf32>, tensor<3x2xf32>) -> tensor<4x2xf32>
  %r = stablehlo.maximum %q, %k : tensor<4x2xf32>
  return %r : tensor<4x2xf32>
}

// CHECK-LABEL: func.func @scale_into_weights_across_reshape(
// CHECK-NOT:     stablehlo.multiply
// CHECK:         return
func.func @scale_into_weights_across_reshape(%x: tensor<4x3xf32>) -> tensor<2x2x2xf32> {
  %s = stablehlo.constant dense<[2.0, 3.0]> : tensor<2xf32>
  %w = stablehlo.constant dense<[[-4.5, -1.5], [2.5, 5.5], [-1.5, 1.5]]> : tensor<3x2xf32>
  %d = stablehlo.dot_general %x, %w, contracting_dims = [1] x [0] : (tensor<4x3xf32>, tensor<3x2xf32>) -> tensor<4x2xf32>
  %split = stablehlo.reshape %d : (tensor<4x2xf32>) -> tensor<2x2x2xf32>
  %spread = stablehlo.broadcast_in_dim %s, dims = [2] : (tensor<2xf32>) -> tensor<2x2x2xf32>
  %r = stablehlo.multiply %split, %spread : tensor<2x2x2xf32>
  return %r : tensor<2x2x2xf32>
}
