// RUN: opt-tool --simplify --only=features-last %s | FileCheck %s

// CHECK-LABEL: func.func @features_last(
// CHECK:         [b, f, 0]x[o, i, 0]->[b, 0, f]
// CHECK:         stablehlo.pad {{.*}} low = [0, 1, 0]
// CHECK:         window_dimensions = array<i64: 1, 2, 1>
// CHECK:         stablehlo.concatenate {{.*}} dim = 2
// CHECK:         [b, 0, f]x[o, i, 0]->[b, f, 0]
func.func @features_last(%arg0: tensor<1x2x6xf32>, %arg1: tensor<16x2x2xf32>, %arg2: tensor<3x32x2xf32>) -> tensor<1x3x3xf32> {
  %0 = stablehlo.convolution(%arg0, %arg1) dim_numbers = [b, f, 0]x[o, i, 0]->[b, f, 0], window = {stride = [1], pad = [[0, 0]]} {batch_group_count = 1 : i64, feature_group_count = 1 : i64} : (tensor<1x2x6xf32>, tensor<16x2x2xf32>) -> tensor<1x16x5xf32>
  %1 = stablehlo.tanh %0 : tensor<1x16x5xf32>
  %cst = stablehlo.constant dense<0.000000e+00> : tensor<f32>
  %2 = stablehlo.pad %1, %cst, low = [0, 0, 1], high = [0, 0, 0], interior = [0, 0, 0] : (tensor<1x16x5xf32>, tensor<f32>) -> tensor<1x16x6xf32>
  %cst_0 = stablehlo.constant dense<0xFF800000> : tensor<f32>
  %3 = stablehlo.broadcast_in_dim %cst_0, dims = [] : (tensor<f32>) -> tensor<f32>
  %4 = "stablehlo.reduce_window"(%2, %3) <{base_dilations = array<i64: 1, 1, 1>, padding = dense<0> : tensor<3x2xi64>, window_dilations = array<i64: 1, 1, 1>, window_dimensions = array<i64: 1, 1, 2>, window_strides = array<i64: 1, 1, 1>}> ({
  ^bb0(%arg3: tensor<f32>, %arg4: tensor<f32>):
    %9 = stablehlo.maximum %arg3, %arg4 : tensor<f32>
    stablehlo.return %9 : tensor<f32>
  }) : (tensor<1x16x6xf32>, tensor<f32>) -> tensor<1x16x5xf32>
  %5 = stablehlo.slice %4 [0:1, 0:16, 0:4] : (tensor<1x16x5xf32>) -> tensor<1x16x4xf32>
  %6 = stablehlo.slice %4 [0:1, 0:16, 1:5] : (tensor<1x16x5xf32>) -> tensor<1x16x4xf32>
  %7 = stablehlo.concatenate %5, %6, dim = 1 : (tensor<1x16x4xf32>, tensor<1x16x4xf32>) -> tensor<1x32x4xf32>
  %8 = stablehlo.convolution(%7, %arg2) dim_numbers = [b, f, 0]x[o, i, 0]->[b, f, 0], window = {stride = [1], pad = [[0, 0]]} {batch_group_count = 1 : i64, feature_group_count = 1 : i64} : (tensor<1x32x4xf32>, tensor<3x32x2xf32>) -> tensor<1x3x3xf32>
  return %8 : tensor<1x3x3xf32>
}

// CHECK-LABEL: func.func @features_last_through_a_lookup(
// CHECK:         ->[b, 0, f]
// CHECK:         slice_sizes = array<i64: 1, 1, 16>
// CHECK:         [b, 0, f]x
func.func @features_last_through_a_lookup(%arg0: tensor<1x2x5xf32>, %arg1: tensor<16x2x2xf32>, %arg2: tensor<3x16x2xf32>) -> tensor<1x3x7xf32> {
  %c = stablehlo.constant dense<[0, 0, 0, 1, 1, 2, 2, 3]> : tensor<8xi32>
  %0 = stablehlo.broadcast_in_dim %c, dims = [0] : (tensor<8xi32>) -> tensor<8x1xi32>
  %1 = stablehlo.convolution(%arg0, %arg1) dim_numbers = [b, f, 0]x[o, i, 0]->[b, f, 0], window = {stride = [1], pad = [[0, 0]]} {batch_group_count = 1 : i64, feature_group_count = 1 : i64} : (tensor<1x2x5xf32>, tensor<16x2x2xf32>) -> tensor<1x16x4xf32>
  %2 = "stablehlo.gather"(%1, %0) <{dimension_numbers = #stablehlo.gather<offset_dims = [0, 1], collapsed_slice_dims = [2], start_index_map = [2], index_vector_dim = 1>, slice_sizes = array<i64: 1, 16, 1>}> : (tensor<1x16x4xf32>, tensor<8x1xi32>) -> tensor<1x16x8xf32>
  %3 = stablehlo.convolution(%2, %arg2) dim_numbers = [b, f, 0]x[o, i, 0]->[b, f, 0], window = {stride = [1], pad = [[0, 0]]} {batch_group_count = 1 : i64, feature_group_count = 1 : i64} : (tensor<1x16x8xf32>, tensor<3x16x2xf32>) -> tensor<1x3x7xf32>
  return %3 : tensor<1x3x7xf32>
}

// CHECK-LABEL: func.func @negative_few_features(
// CHECK-NOT:     [b, 0, f]
func.func @negative_few_features(%arg0: tensor<1x2x6xf32>, %arg1: tensor<4x2x2xf32>, %arg2: tensor<3x4x2xf32>) -> tensor<1x3x4xf32> {
  %0 = stablehlo.convolution(%arg0, %arg1) dim_numbers = [b, f, 0]x[o, i, 0]->[b, f, 0], window = {stride = [1], pad = [[0, 0]]} {batch_group_count = 1 : i64, feature_group_count = 1 : i64} : (tensor<1x2x6xf32>, tensor<4x2x2xf32>) -> tensor<1x4x5xf32>
  %1 = stablehlo.tanh %0 : tensor<1x4x5xf32>
  %2 = stablehlo.convolution(%1, %arg2) dim_numbers = [b, f, 0]x[o, i, 0]->[b, f, 0], window = {stride = [1], pad = [[0, 0]]} {batch_group_count = 1 : i64, feature_group_count = 1 : i64} : (tensor<1x4x5xf32>, tensor<3x4x2xf32>) -> tensor<1x3x4xf32>
  return %2 : tensor<1x3x4xf32>
}

// CHECK-LABEL: func.func @negative_needed_as_it_is(
// CHECK-NOT:     [b, 0, f]
func.func @negative_needed_as_it_is(%arg0: tensor<1x2x6xf32>, %arg1: tensor<16x2x2xf32>, %arg2: tensor<3x16x2xf32>) -> (tensor<1x16x5xf32>, tensor<1x3x4xf32>) {
  %0 = stablehlo.convolution(%arg0, %arg1) dim_numbers = [b, f, 0]x[o, i, 0]->[b, f, 0], window = {stride = [1], pad = [[0, 0]]} {batch_group_count = 1 : i64, feature_group_count = 1 : i64} : (tensor<1x2x6xf32>, tensor<16x2x2xf32>) -> tensor<1x16x5xf32>
  %1 = stablehlo.tanh %0 : tensor<1x16x5xf32>
  %2 = stablehlo.convolution(%1, %arg2) dim_numbers = [b, f, 0]x[o, i, 0]->[b, f, 0], window = {stride = [1], pad = [[0, 0]]} {batch_group_count = 1 : i64, feature_group_count = 1 : i64} : (tensor<1x16x5xf32>, tensor<3x16x2xf32>) -> tensor<1x3x4xf32>
  return %1, %2 : tensor<1x16x5xf32>, tensor<1x3x4xf32>
}

// CHECK-LABEL: func.func @negative_read_with_other_features(
// CHECK-NOT:     ->[b, 0, f]
func.func @negative_read_with_other_features(%arg0: tensor<1x2x17xf32>, %arg1: tensor<16x2x2xf32>, %arg2: tensor<3x16x2xf32>) -> tensor<1x3x15xf32> {
  %0 = stablehlo.convolution(%arg0, %arg1) dim_numbers = [b, f, 0]x[o, i, 0]->[b, f, 0], window = {stride = [1], pad = [[0, 0]]} {batch_group_count = 1 : i64, feature_group_count = 1 : i64} : (tensor<1x2x17xf32>, tensor<16x2x2xf32>) -> tensor<1x16x16xf32>
  %1 = stablehlo.tanh %0 : tensor<1x16x16xf32>
  %2 = stablehlo.convolution(%1, %arg2) dim_numbers = [b, 0, f]x[o, i, 0]->[b, f, 0], window = {stride = [1], pad = [[0, 0]]} {batch_group_count = 1 : i64, feature_group_count = 1 : i64} : (tensor<1x16x16xf32>, tensor<3x16x2xf32>) -> tensor<1x3x15xf32>
  return %2 : tensor<1x3x15xf32>
}

// CHECK-LABEL: func.func @negative_narrow(
// CHECK-NOT:     [b, 0, f]
func.func @negative_narrow(%arg0: tensor<1x2x6xf16>, %arg1: tensor<16x2x2xf16>, %arg2: tensor<3x16x2xf16>) -> tensor<1x3x4xf16> {
  %0 = stablehlo.convolution(%arg0, %arg1) dim_numbers = [b, f, 0]x[o, i, 0]->[b, f, 0], window = {stride = [1], pad = [[0, 0]]} {batch_group_count = 1 : i64, feature_group_count = 1 : i64} : (tensor<1x2x6xf16>, tensor<16x2x2xf16>) -> tensor<1x16x5xf16>
  %1 = stablehlo.tanh %0 : tensor<1x16x5xf16>
  %2 = stablehlo.convolution(%1, %arg2) dim_numbers = [b, f, 0]x[o, i, 0]->[b, f, 0], window = {stride = [1], pad = [[0, 0]]} {batch_group_count = 1 : i64, feature_group_count = 1 : i64} : (tensor<1x16x5xf16>, tensor<3x16x2xf16>) -> tensor<1x3x4xf16>
  return %2 : tensor<1x3x4xf16>
}
