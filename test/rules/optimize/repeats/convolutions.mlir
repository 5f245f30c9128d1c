// RUN: opt-tool --simplify --backend=%S/../free_kernels.toml --fast-math %s | FileCheck %s

// CHECK-LABEL: func.func @convolution_of_upsampled(
// CHECK:         convolution{{.*}} -> tensor<1x6x8xf32>
func.func @convolution_of_upsampled(%arg0: tensor<1x6x8xf32>, %arg1: tensor<9x8x2xf32>) -> tensor<1x24x2xf32> {
  %0 = stablehlo.broadcast_in_dim %arg0, dims = [0, 1, 3] : (tensor<1x6x8xf32>) -> tensor<1x6x4x8xf32>
  %1 = stablehlo.reshape %0 : (tensor<1x6x4x8xf32>) -> tensor<1x24x8xf32>
  %2 = stablehlo.convolution(%1, %arg1) dim_numbers = [b, 0, f]x[0, i, o]->[b, 0, f], window = {stride = [1], pad = [[4, 4]]} {batch_group_count = 1 : i64, feature_group_count = 1 : i64} : (tensor<1x24x8xf32>, tensor<9x8x2xf32>) -> tensor<1x24x2xf32>
  return %2 : tensor<1x24x2xf32>
}

// CHECK-LABEL: func.func @convolution_of_uniform(
// CHECK:         convolution{{.*}} (tensor<1x16x2xf32>, tensor<3x2x2xf32>)
func.func @convolution_of_uniform(%arg0: tensor<1x16x2xf32>, %arg1: tensor<62xf32>, %arg2: tensor<3x64x2xf32>) -> tensor<1x16x2xf32> {
  %0 = stablehlo.broadcast_in_dim %arg1, dims = [2] : (tensor<62xf32>) -> tensor<1x16x62xf32>
  %1 = stablehlo.concatenate %arg0, %0, dim = 2 : (tensor<1x16x2xf32>, tensor<1x16x62xf32>) -> tensor<1x16x64xf32>
  %2 = stablehlo.convolution(%1, %arg2) dim_numbers = [b, 0, f]x[0, i, o]->[b, 0, f], window = {stride = [1], pad = [[1, 1]]} {batch_group_count = 1 : i64, feature_group_count = 1 : i64} : (tensor<1x16x64xf32>, tensor<3x64x2xf32>) -> tensor<1x16x2xf32>
  return %2 : tensor<1x16x2xf32>
}

// CHECK-LABEL: func.func @sum_before_convolution(
// CHECK:         convolution{{.*}} -> tensor<1x2x16xf32>
func.func @sum_before_convolution(%arg0: tensor<1x8x4xf32>, %arg1: tensor<5x4x16xf32>, %arg2: tensor<16xf32>) -> tensor<1x2x16xf32> {
  %0 = stablehlo.convolution(%arg0, %arg1) dim_numbers = [b, 0, f]x[0, i, o]->[b, 0, f], window = {stride = [1], pad = [[2, 2]]} {batch_group_count = 1 : i64, feature_group_count = 1 : i64} : (tensor<1x8x4xf32>, tensor<5x4x16xf32>) -> tensor<1x8x16xf32>
  %1 = stablehlo.broadcast_in_dim %arg2, dims = [2] : (tensor<16xf32>) -> tensor<1x8x16xf32>
  %2 = stablehlo.add %0, %1 : tensor<1x8x16xf32>
  %cst = stablehlo.constant dense<0.0> : tensor<f32>
  %3 = "stablehlo.reduce_window"(%2, %cst) <{padding = dense<0> : tensor<3x2xi64>, window_dimensions = array<i64: 1, 4, 1>, window_strides = array<i64: 1, 4, 1>}> ({
  ^bb0(%arg3: tensor<f32>, %arg4: tensor<f32>):
    %4 = stablehlo.add %arg3, %arg4 : tensor<f32>
    stablehlo.return %4 : tensor<f32>
  }) : (tensor<1x8x16xf32>, tensor<f32>) -> tensor<1x2x16xf32>
  return %3 : tensor<1x2x16xf32>
}

// CHECK-LABEL: func.func @sum_over_all_places(
// CHECK-NOT:     1x12x24xf32
// CHECK:         return
func.func @sum_over_all_places(%arg0: tensor<1x12x2xf32>, %arg1: tensor<3x2x24xf32>) -> tensor<1x24xf32> {
  %0 = stablehlo.convolution(%arg0, %arg1) dim_numbers = [b, 0, f]x[0, i, o]->[b, 0, f], window = {stride = [1], pad = [[1, 1]]} {batch_group_count = 1 : i64, feature_group_count = 1 : i64} : (tensor<1x12x2xf32>, tensor<3x2x24xf32>) -> tensor<1x12x24xf32>
  %cst = stablehlo.constant dense<0.0> : tensor<f32>
  %1 = stablehlo.reduce(%0 init: %cst) applies stablehlo.add across dimensions = [1] : (tensor<1x12x24xf32>, tensor<f32>) -> tensor<1x24xf32>
  return %1 : tensor<1x24xf32>
}

// CHECK-LABEL: func.func @negative_tiled(
// CHECK:         convolution{{.*}} -> tensor<1x24x2xf32>
func.func @negative_tiled(%arg0: tensor<1x6x8xf32>, %arg1: tensor<9x8x2xf32>) -> tensor<1x24x2xf32> {
  %0 = stablehlo.broadcast_in_dim %arg0, dims = [0, 3, 5] : (tensor<1x6x8xf32>) -> tensor<1x1x4x6x1x8xf32>
  %1 = stablehlo.reshape %0 : (tensor<1x1x4x6x1x8xf32>) -> tensor<1x24x8xf32>
  %2 = stablehlo.convolution(%1, %arg1) dim_numbers = [b, 0, f]x[0, i, o]->[b, 0, f], window = {stride = [1], pad = [[4, 4]]} {batch_group_count = 1 : i64, feature_group_count = 1 : i64} : (tensor<1x24x8xf32>, tensor<9x8x2xf32>) -> tensor<1x24x2xf32>
  return %2 : tensor<1x24x2xf32>
}

// CHECK-LABEL: func.func @negative_strided(
// CHECK:         convolution{{.*}} -> tensor<1x12x2xf32>
func.func @negative_strided(%arg0: tensor<1x6x8xf32>, %arg1: tensor<9x8x2xf32>) -> tensor<1x12x2xf32> {
  %0 = stablehlo.broadcast_in_dim %arg0, dims = [0, 1, 3] : (tensor<1x6x8xf32>) -> tensor<1x6x4x8xf32>
  %1 = stablehlo.reshape %0 : (tensor<1x6x4x8xf32>) -> tensor<1x24x8xf32>
  %2 = stablehlo.convolution(%1, %arg1) dim_numbers = [b, 0, f]x[0, i, o]->[b, 0, f], window = {stride = [2], pad = [[3, 4]]} {batch_group_count = 1 : i64, feature_group_count = 1 : i64} : (tensor<1x24x8xf32>, tensor<9x8x2xf32>) -> tensor<1x12x2xf32>
  return %2 : tensor<1x12x2xf32>
}

// CHECK-LABEL: func.func @negative_dilated(
// CHECK:         convolution{{.*}} -> tensor<1x24x2xf32>
func.func @negative_dilated(%arg0: tensor<1x6x8xf32>, %arg1: tensor<9x8x2xf32>) -> tensor<1x24x2xf32> {
  %0 = stablehlo.broadcast_in_dim %arg0, dims = [0, 1, 3] : (tensor<1x6x8xf32>) -> tensor<1x6x4x8xf32>
  %1 = stablehlo.reshape %0 : (tensor<1x6x4x8xf32>) -> tensor<1x24x8xf32>
  %2 = stablehlo.convolution(%1, %arg1) dim_numbers = [b, 0, f]x[0, i, o]->[b, 0, f], window = {stride = [1], pad = [[12, 12]], rhs_dilate = [3]} {batch_group_count = 1 : i64, feature_group_count = 1 : i64} : (tensor<1x24x8xf32>, tensor<9x8x2xf32>) -> tensor<1x24x2xf32>
  return %2 : tensor<1x24x2xf32>
}

// CHECK-LABEL: func.func @negative_nothing_uniform(
// CHECK:         convolution{{.*}} (tensor<1x16x16xf32>
func.func @negative_nothing_uniform(%arg0: tensor<1x16x2xf32>, %arg1: tensor<16xf32>, %arg2: tensor<3x16x4xf32>) -> tensor<1x16x4xf32> {
  %0 = stablehlo.broadcast_in_dim %arg1, dims = [1] : (tensor<16xf32>) -> tensor<1x16x14xf32>
  %1 = stablehlo.concatenate %arg0, %0, dim = 2 : (tensor<1x16x2xf32>, tensor<1x16x14xf32>) -> tensor<1x16x16xf32>
  %2 = stablehlo.convolution(%1, %arg2) dim_numbers = [b, 0, f]x[0, i, o]->[b, 0, f], window = {stride = [1], pad = [[1, 1]]} {batch_group_count = 1 : i64, feature_group_count = 1 : i64} : (tensor<1x16x16xf32>, tensor<3x16x4xf32>) -> tensor<1x16x4xf32>
  return %2 : tensor<1x16x4xf32>
}

// CHECK-LABEL: func.func @negative_padded_pool(
// CHECK:         convolution{{.*}} -> tensor<1x6x16xf32>
func.func @negative_padded_pool(%arg0: tensor<1x6x4xf32>, %arg1: tensor<5x4x16xf32>) -> tensor<1x2x16xf32> {
  %0 = stablehlo.convolution(%arg0, %arg1) dim_numbers = [b, 0, f]x[0, i, o]->[b, 0, f], window = {stride = [1], pad = [[2, 2]]} {batch_group_count = 1 : i64, feature_group_count = 1 : i64} : (tensor<1x6x4xf32>, tensor<5x4x16xf32>) -> tensor<1x6x16xf32>
  %cst = stablehlo.constant dense<0.0> : tensor<f32>
  %1 = "stablehlo.reduce_window"(%0, %cst) <{padding = dense<[[0, 0], [1, 1], [0, 0]]> : tensor<3x2xi64>, window_dimensions = array<i64: 1, 4, 1>, window_strides = array<i64: 1, 4, 1>}> ({
  ^bb0(%arg2: tensor<f32>, %arg3: tensor<f32>):
    %2 = stablehlo.add %arg2, %arg3 : tensor<f32>
    stablehlo.return %2 : tensor<f32>
  }) : (tensor<1x6x16xf32>, tensor<f32>) -> tensor<1x2x16xf32>
  return %1 : tensor<1x2x16xf32>
}

// CHECK-LABEL: func.func @negative_addend_varies(
// CHECK:         convolution{{.*}} -> tensor<1x8x16xf32>
func.func @negative_addend_varies(%arg0: tensor<1x8x4xf32>, %arg1: tensor<5x4x16xf32>, %arg2: tensor<1x8x16xf32>) -> tensor<1x2x16xf32> {
  %0 = stablehlo.convolution(%arg0, %arg1) dim_numbers = [b, 0, f]x[0, i, o]->[b, 0, f], window = {stride = [1], pad = [[2, 2]]} {batch_group_count = 1 : i64, feature_group_count = 1 : i64} : (tensor<1x8x4xf32>, tensor<5x4x16xf32>) -> tensor<1x8x16xf32>
  %1 = stablehlo.add %0, %arg2 : tensor<1x8x16xf32>
  %cst = stablehlo.constant dense<0.0> : tensor<f32>
  %2 = "stablehlo.reduce_window"(%1, %cst) <{padding = dense<0> : tensor<3x2xi64>, window_dimensions = array<i64: 1, 4, 1>, window_strides = array<i64: 1, 4, 1>}> ({
  ^bb0(%arg3: tensor<f32>, %arg4: tensor<f32>):
    %3 = stablehlo.add %arg3, %arg4 : tensor<f32>
    stablehlo.return %3 : tensor<f32>
  }) : (tensor<1x8x16xf32>, tensor<f32>) -> tensor<1x2x16xf32>
  return %2 : tensor<1x2x16xf32>
}

// CHECK-LABEL: func.func @negative_features_are_summed(
// CHECK:         convolution{{.*}} -> tensor<1x8x16xf32>
func.func @negative_features_are_summed(%arg0: tensor<1x8x4xf32>, %arg1: tensor<5x4x16xf32>) -> tensor<1x8xf32> {
  %0 = stablehlo.convolution(%arg0, %arg1) dim_numbers = [b, 0, f]x[0, i, o]->[b, 0, f], window = {stride = [1], pad = [[2, 2]]} {batch_group_count = 1 : i64, feature_group_count = 1 : i64} : (tensor<1x8x4xf32>, tensor<5x4x16xf32>) -> tensor<1x8x16xf32>
  %cst = stablehlo.constant dense<0.0> : tensor<f32>
  %1 = stablehlo.reduce(%0 init: %cst) applies stablehlo.add across dimensions = [2] : (tensor<1x8x16xf32>, tensor<f32>) -> tensor<1x8xf32>
  return %1 : tensor<1x8xf32>
}
