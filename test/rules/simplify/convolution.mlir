// RUN: opt-tool --simplify --only=convolution --numerics=exact %s | FileCheck %s
// RUN: opt-tool --simplify --only=convolution %s | FileCheck %s --check-prefix=ROUNDING
// RUN: opt-tool --simplify --only=convolution --numerics=fast %s | FileCheck %s --check-prefix=FAST

// NO-RUN @convolution_of_empty_features the interpreter aborts on it
// CHECK-LABEL: func.func @convolution_of_empty_features(
// CHECK:       stablehlo.constant dense<0.000000e+00> : tensor<1x2x2xf32>
// CHECK:       return %{{.+}}
func.func @convolution_of_empty_features(%arg0: tensor<1x3x0xf32>, %arg1: tensor<2x0x2xf32>) -> tensor<1x2x2xf32> {
  %0 = stablehlo.convolution(%arg0, %arg1) dim_numbers = [b, 0, f]x[0, i, o]->[b, 0, f], window = {} {batch_group_count = 1 : i64, feature_group_count = 1 : i64} : (tensor<1x3x0xf32>, tensor<2x0x2xf32>) -> tensor<1x2x2xf32>
  return %0 : tensor<1x2x2xf32>
}

// FAST-LABEL: func.func @convolution_of_zero(
// FAST:       stablehlo.constant dense<0.000000e+00> : tensor<1x2x2xf32>
// FAST:       return %{{.+}}
func.func @convolution_of_zero(%arg0: tensor<1x3x2xf32>) -> tensor<1x2x2xf32> {
  %cst = stablehlo.constant dense<0.0> : tensor<2x2x2xf32>
  %0 = stablehlo.convolution(%arg0, %cst) dim_numbers = [b, 0, f]x[0, i, o]->[b, 0, f], window = {} {batch_group_count = 1 : i64, feature_group_count = 1 : i64} : (tensor<1x3x2xf32>, tensor<2x2x2xf32>) -> tensor<1x2x2xf32>
  return %0 : tensor<1x2x2xf32>
}

// ROUNDING-LABEL: func.func @negative_convolution_of_zero_rounding(
// ROUNDING:       stablehlo.convolution
// ROUNDING:       return
func.func @negative_convolution_of_zero_rounding(%arg0: tensor<1x3x2xf32>) -> tensor<1x2x2xf32> {
  %cst = stablehlo.constant dense<0.0> : tensor<2x2x2xf32>
  %0 = stablehlo.convolution(%arg0, %cst) dim_numbers = [b, 0, f]x[0, i, o]->[b, 0, f], window = {} {batch_group_count = 1 : i64, feature_group_count = 1 : i64} : (tensor<1x3x2xf32>, tensor<2x2x2xf32>) -> tensor<1x2x2xf32>
  return %0 : tensor<1x2x2xf32>
}

// FAST-LABEL: func.func @negative_convolution_of_zero_ones(
// FAST:       stablehlo.convolution
// FAST:       return
func.func @negative_convolution_of_zero_ones(%arg0: tensor<1x3x2xf32>) -> tensor<1x2x2xf32> {
  %cst = stablehlo.constant dense<1.0> : tensor<2x2x2xf32>
  %0 = stablehlo.convolution(%arg0, %cst) dim_numbers = [b, 0, f]x[0, i, o]->[b, 0, f], window = {} {batch_group_count = 1 : i64, feature_group_count = 1 : i64} : (tensor<1x3x2xf32>, tensor<2x2x2xf32>) -> tensor<1x2x2xf32>
  return %0 : tensor<1x2x2xf32>
}

// CHECK-LABEL: func.func @convolution_of_pad(
// CHECK:       %[[V0:[0-9]+]] = stablehlo.convolution(%arg0, %arg1) {{.*}} window = {pad = {{\[\[}}3, 4]], lhs_dilate = [4]} {{.*}}[#stablehlo<precision HIGH>, #stablehlo<precision HIGHEST>]
// CHECK:       return %[[V0]]
func.func @convolution_of_pad(%arg0: tensor<1x3x2xf32>, %arg1: tensor<2x2x2xf32>) -> tensor<1x15x2xf32> {
  %cst = stablehlo.constant dense<0.0> : tensor<f32>
  %0 = stablehlo.pad %arg0, %cst, low = [0, 1, 0], high = [0, 2, 0], interior = [0, 1, 0] : (tensor<1x3x2xf32>, tensor<f32>) -> tensor<1x8x2xf32>
  %1 = stablehlo.convolution(%0, %arg1) dim_numbers = [b, 0, f]x[0, i, o]->[b, 0, f], window = {pad = [[1, 0]], lhs_dilate = [2]} {batch_group_count = 1 : i64, feature_group_count = 1 : i64, precision_config = [#stablehlo<precision HIGH>, #stablehlo<precision HIGHEST>]} : (tensor<1x8x2xf32>, tensor<2x2x2xf32>) -> tensor<1x15x2xf32>
  return %1 : tensor<1x15x2xf32>
}

// CHECK-LABEL: func.func @negative_convolution_of_pad_not_zero(
// CHECK:       stablehlo.pad
// CHECK:       stablehlo.convolution
// CHECK:       return
func.func @negative_convolution_of_pad_not_zero(%arg0: tensor<1x3x2xf32>, %arg1: tensor<2x2x2xf32>) -> tensor<1x3x2xf32> {
  %cst = stablehlo.constant dense<1.0> : tensor<f32>
  %0 = stablehlo.pad %arg0, %cst, low = [0, 1, 0], high = [0, 0, 0], interior = [0, 0, 0] : (tensor<1x3x2xf32>, tensor<f32>) -> tensor<1x4x2xf32>
  %1 = stablehlo.convolution(%0, %arg1) dim_numbers = [b, 0, f]x[0, i, o]->[b, 0, f], window = {} {batch_group_count = 1 : i64, feature_group_count = 1 : i64} : (tensor<1x4x2xf32>, tensor<2x2x2xf32>) -> tensor<1x3x2xf32>
  return %1 : tensor<1x3x2xf32>
}

// CHECK-LABEL: func.func @negative_convolution_of_pad_batch_axis(
// CHECK:       stablehlo.pad
// CHECK:       stablehlo.convolution
// CHECK:       return
func.func @negative_convolution_of_pad_batch_axis(%arg0: tensor<1x3x2xf32>, %arg1: tensor<2x2x2xf32>) -> tensor<2x2x2xf32> {
  %cst = stablehlo.constant dense<0.0> : tensor<f32>
  %0 = stablehlo.pad %arg0, %cst, low = [1, 0, 0], high = [0, 0, 0], interior = [0, 0, 0] : (tensor<1x3x2xf32>, tensor<f32>) -> tensor<2x3x2xf32>
  %1 = stablehlo.convolution(%0, %arg1) dim_numbers = [b, 0, f]x[0, i, o]->[b, 0, f], window = {} {batch_group_count = 1 : i64, feature_group_count = 1 : i64} : (tensor<2x3x2xf32>, tensor<2x2x2xf32>) -> tensor<2x2x2xf32>
  return %1 : tensor<2x2x2xf32>
}

// CHECK-LABEL: func.func @negative_convolution_of_pad_crops(
// CHECK:       stablehlo.pad
// CHECK:       stablehlo.convolution
// CHECK:       return
func.func @negative_convolution_of_pad_crops(%arg0: tensor<1x4x2xf32>, %arg1: tensor<2x2x2xf32>) -> tensor<1x3x2xf32> {
  %cst = stablehlo.constant dense<0.0> : tensor<f32>
  %0 = stablehlo.pad %arg0, %cst, low = [0, -1, 0], high = [0, 0, 0], interior = [0, 0, 0] : (tensor<1x4x2xf32>, tensor<f32>) -> tensor<1x3x2xf32>
  %1 = stablehlo.convolution(%0, %arg1) dim_numbers = [b, 0, f]x[0, i, o]->[b, 0, f], window = {pad = [[1, 0]]} {batch_group_count = 1 : i64, feature_group_count = 1 : i64} : (tensor<1x3x2xf32>, tensor<2x2x2xf32>) -> tensor<1x3x2xf32>
  return %1 : tensor<1x3x2xf32>
}

// FAST-LABEL: func.func @convolution_of_padded_kernel(
// FAST:       %[[V0:[0-9]+]] = stablehlo.convolution(%arg0, %arg1) {{.*}} window = {rhs_dilate = [4]}
// FAST:       return %[[V0]]
func.func @convolution_of_padded_kernel(%arg0: tensor<1x6x1xf32>, %arg1: tensor<2x1x2xf32>) -> tensor<1x2x2xf32> {
  %cst = stablehlo.constant dense<0.0> : tensor<f32>
  %0 = stablehlo.pad %arg1, %cst, low = [0, 0, 0], high = [0, 0, 0], interior = [1, 0, 0] : (tensor<2x1x2xf32>, tensor<f32>) -> tensor<3x1x2xf32>
  %1 = stablehlo.convolution(%arg0, %0) dim_numbers = [b, 0, f]x[0, i, o]->[b, 0, f], window = {rhs_dilate = [2]} {batch_group_count = 1 : i64, feature_group_count = 1 : i64} : (tensor<1x6x1xf32>, tensor<3x1x2xf32>) -> tensor<1x2x2xf32>
  return %1 : tensor<1x2x2xf32>
}

// ROUNDING-LABEL: func.func @negative_convolution_of_padded_kernel_rounding(
// ROUNDING:       stablehlo.pad
// ROUNDING:       stablehlo.convolution
// ROUNDING:       return
func.func @negative_convolution_of_padded_kernel_rounding(%arg0: tensor<1x4x1xf32>, %arg1: tensor<2x1x2xf32>) -> tensor<1x2x2xf32> {
  %cst = stablehlo.constant dense<0.0> : tensor<f32>
  %0 = stablehlo.pad %arg1, %cst, low = [0, 0, 0], high = [0, 0, 0], interior = [1, 0, 0] : (tensor<2x1x2xf32>, tensor<f32>) -> tensor<3x1x2xf32>
  %1 = stablehlo.convolution(%arg0, %0) dim_numbers = [b, 0, f]x[0, i, o]->[b, 0, f], window = {} {batch_group_count = 1 : i64, feature_group_count = 1 : i64} : (tensor<1x4x1xf32>, tensor<3x1x2xf32>) -> tensor<1x2x2xf32>
  return %1 : tensor<1x2x2xf32>
}

// FAST-LABEL: func.func @negative_convolution_of_padded_kernel_not_zero(
// FAST:       stablehlo.pad
// FAST:       stablehlo.convolution
// FAST:       return
func.func @negative_convolution_of_padded_kernel_not_zero(%arg0: tensor<1x4x1xf32>, %arg1: tensor<2x1x2xf32>) -> tensor<1x2x2xf32> {
  %cst = stablehlo.constant dense<1.0> : tensor<f32>
  %0 = stablehlo.pad %arg1, %cst, low = [0, 0, 0], high = [0, 0, 0], interior = [1, 0, 0] : (tensor<2x1x2xf32>, tensor<f32>) -> tensor<3x1x2xf32>
  %1 = stablehlo.convolution(%arg0, %0) dim_numbers = [b, 0, f]x[0, i, o]->[b, 0, f], window = {} {batch_group_count = 1 : i64, feature_group_count = 1 : i64} : (tensor<1x4x1xf32>, tensor<3x1x2xf32>) -> tensor<1x2x2xf32>
  return %1 : tensor<1x2x2xf32>
}

// FAST-LABEL: func.func @negative_convolution_of_padded_kernel_edge(
// FAST:       stablehlo.pad
// FAST:       stablehlo.convolution
// FAST:       return
func.func @negative_convolution_of_padded_kernel_edge(%arg0: tensor<1x4x1xf32>, %arg1: tensor<2x1x2xf32>) -> tensor<1x2x2xf32> {
  %cst = stablehlo.constant dense<0.0> : tensor<f32>
  %0 = stablehlo.pad %arg1, %cst, low = [1, 0, 0], high = [0, 0, 0], interior = [0, 0, 0] : (tensor<2x1x2xf32>, tensor<f32>) -> tensor<3x1x2xf32>
  %1 = stablehlo.convolution(%arg0, %0) dim_numbers = [b, 0, f]x[0, i, o]->[b, 0, f], window = {} {batch_group_count = 1 : i64, feature_group_count = 1 : i64} : (tensor<1x4x1xf32>, tensor<3x1x2xf32>) -> tensor<1x2x2xf32>
  return %1 : tensor<1x2x2xf32>
}

// FAST-LABEL: func.func @negative_convolution_of_padded_kernel_features(
// FAST:       stablehlo.pad
// FAST:       stablehlo.convolution
// FAST:       return
func.func @negative_convolution_of_padded_kernel_features(%arg0: tensor<1x4x1xf32>, %arg1: tensor<2x1x2xf32>) -> tensor<1x3x3xf32> {
  %cst = stablehlo.constant dense<0.0> : tensor<f32>
  %0 = stablehlo.pad %arg1, %cst, low = [0, 0, 0], high = [0, 0, 0], interior = [0, 0, 1] : (tensor<2x1x2xf32>, tensor<f32>) -> tensor<2x1x3xf32>
  %1 = stablehlo.convolution(%arg0, %0) dim_numbers = [b, 0, f]x[0, i, o]->[b, 0, f], window = {} {batch_group_count = 1 : i64, feature_group_count = 1 : i64} : (tensor<1x4x1xf32>, tensor<2x1x3xf32>) -> tensor<1x3x3xf32>
  return %1 : tensor<1x3x3xf32>
}

// CHECK-LABEL: func.func @convolution_of_transpose(
// CHECK:       %[[V0:[0-9]+]] = stablehlo.convolution(%arg0, %arg1) dim_numbers = [f, b, 0]x[i, o, 0]->[b, 0, f], window = {}
// CHECK:       return %[[V0]]
func.func @convolution_of_transpose(%arg0: tensor<3x2x4xf32>, %arg1: tensor<3x2x2xf32>) -> tensor<2x3x2xf32> {
  %0 = stablehlo.transpose %arg0, dims = [1, 2, 0] : (tensor<3x2x4xf32>) -> tensor<2x4x3xf32>
  %1 = stablehlo.transpose %arg1, dims = [2, 0, 1] : (tensor<3x2x2xf32>) -> tensor<2x3x2xf32>
  %2 = stablehlo.convolution(%0, %1) dim_numbers = [b, 0, f]x[0, i, o]->[b, 0, f], window = {} {batch_group_count = 1 : i64, feature_group_count = 1 : i64} : (tensor<2x4x3xf32>, tensor<2x3x2xf32>) -> tensor<2x3x2xf32>
  return %2 : tensor<2x3x2xf32>
}

// CHECK-LABEL: func.func @transpose_of_convolution(
// CHECK:       %[[V0:[0-9]+]] = stablehlo.convolution(%arg0, %arg1) dim_numbers = [b, 0, f]x[0, i, o]->[0, b, f], window = {}
// CHECK:       return %[[V0]]
func.func @transpose_of_convolution(%arg0: tensor<2x4x1xf32>, %arg1: tensor<2x1x4xf32>) -> tensor<3x2x4xf32> {
  %0 = stablehlo.convolution(%arg0, %arg1) dim_numbers = [b, 0, f]x[0, i, o]->[b, 0, f], window = {} {batch_group_count = 1 : i64, feature_group_count = 1 : i64} : (tensor<2x4x1xf32>, tensor<2x1x4xf32>) -> tensor<2x3x4xf32>
  %1 = stablehlo.transpose %0, dims = [1, 0, 2] : (tensor<2x3x4xf32>) -> tensor<3x2x4xf32>
  return %1 : tensor<3x2x4xf32>
}

// CHECK-LABEL: func.func @negative_transpose_of_convolution_features_first(
// CHECK:       stablehlo.convolution
// CHECK:       stablehlo.transpose
// CHECK:       return
func.func @negative_transpose_of_convolution_features_first(%arg0: tensor<2x4x1xf32>, %arg1: tensor<2x1x4xf32>) -> tensor<4x2x3xf32> {
  %0 = stablehlo.convolution(%arg0, %arg1) dim_numbers = [b, 0, f]x[0, i, o]->[b, 0, f], window = {} {batch_group_count = 1 : i64, feature_group_count = 1 : i64} : (tensor<2x4x1xf32>, tensor<2x1x4xf32>) -> tensor<2x3x4xf32>
  %1 = stablehlo.transpose %0, dims = [2, 0, 1] : (tensor<2x3x4xf32>) -> tensor<4x2x3xf32>
  return %1 : tensor<4x2x3xf32>
}

// CHECK-LABEL: func.func @negative_transpose_of_convolution_shared(
// CHECK:       stablehlo.convolution
// CHECK:       stablehlo.transpose
// CHECK:       return
func.func @negative_transpose_of_convolution_shared(%arg0: tensor<2x4x1xf32>, %arg1: tensor<2x1x4xf32>) -> (tensor<2x4x3xf32>, tensor<2x3x4xf32>) {
  %0 = stablehlo.convolution(%arg0, %arg1) dim_numbers = [b, 0, f]x[0, i, o]->[b, 0, f], window = {} {batch_group_count = 1 : i64, feature_group_count = 1 : i64} : (tensor<2x4x1xf32>, tensor<2x1x4xf32>) -> tensor<2x3x4xf32>
  %1 = stablehlo.transpose %0, dims = [0, 2, 1] : (tensor<2x3x4xf32>) -> tensor<2x4x3xf32>
  return %1, %0 : tensor<2x4x3xf32>, tensor<2x3x4xf32>
}

// ROUNDING-LABEL: func.func @convolution_of_reverse(
// ROUNDING:       %[[V0:[0-9]+]] = stablehlo.convolution(%arg0, %arg1) {{.*}} window = {reverse = [false]}
// ROUNDING:       return %[[V0]]
func.func @convolution_of_reverse(%arg0: tensor<1x4x1xf32>, %arg1: tensor<3x1x2xf32>) -> tensor<1x2x2xf32> {
  %0 = stablehlo.reverse %arg1, dims = [0] : tensor<3x1x2xf32>
  %1 = stablehlo.convolution(%arg0, %0) dim_numbers = [b, 0, f]x[0, i, o]->[b, 0, f], window = {reverse = [true]} {batch_group_count = 1 : i64, feature_group_count = 1 : i64} : (tensor<1x4x1xf32>, tensor<3x1x2xf32>) -> tensor<1x2x2xf32>
  return %1 : tensor<1x2x2xf32>
}

// CHECK-LABEL: func.func @negative_convolution_of_reverse_exact(
// CHECK:       stablehlo.reverse
// CHECK:       stablehlo.convolution
// CHECK:       return
func.func @negative_convolution_of_reverse_exact(%arg0: tensor<1x4x1xf32>, %arg1: tensor<3x1x2xf32>) -> tensor<1x2x2xf32> {
  %0 = stablehlo.reverse %arg1, dims = [0] : tensor<3x1x2xf32>
  %1 = stablehlo.convolution(%arg0, %0) dim_numbers = [b, 0, f]x[0, i, o]->[b, 0, f], window = {reverse = [true]} {batch_group_count = 1 : i64, feature_group_count = 1 : i64} : (tensor<1x4x1xf32>, tensor<3x1x2xf32>) -> tensor<1x2x2xf32>
  return %1 : tensor<1x2x2xf32>
}

// ROUNDING-LABEL: func.func @negative_convolution_of_reverse_plain_window(
// ROUNDING:       stablehlo.reverse
// ROUNDING:       stablehlo.convolution
// ROUNDING:       return
func.func @negative_convolution_of_reverse_plain_window(%arg0: tensor<1x4x1xf32>, %arg1: tensor<3x1x2xf32>) -> tensor<1x2x2xf32> {
  %0 = stablehlo.reverse %arg1, dims = [0] : tensor<3x1x2xf32>
  %1 = stablehlo.convolution(%arg0, %0) dim_numbers = [b, 0, f]x[0, i, o]->[b, 0, f], window = {} {batch_group_count = 1 : i64, feature_group_count = 1 : i64} : (tensor<1x4x1xf32>, tensor<3x1x2xf32>) -> tensor<1x2x2xf32>
  return %1 : tensor<1x2x2xf32>
}

// CHECK-LABEL: func.func @slice_of_convolution(
// CHECK:       %[[V0:[0-9]+]] = stablehlo.convolution(%arg0, %arg1) {{.*}} window = {stride = [2], pad = {{\[\[}}1, 0]]}
// CHECK:       return %[[V0]]
func.func @slice_of_convolution(%arg0: tensor<1x5x1xf32>, %arg1: tensor<2x1x2xf32>) -> tensor<1x3x2xf32> {
  %0 = stablehlo.convolution(%arg0, %arg1) dim_numbers = [b, 0, f]x[0, i, o]->[b, 0, f], window = {stride = [2], pad = [[3, 2]]} {batch_group_count = 1 : i64, feature_group_count = 1 : i64} : (tensor<1x5x1xf32>, tensor<2x1x2xf32>) -> tensor<1x5x2xf32>
  %1 = stablehlo.slice %0 [0:1, 1:4, 0:2] : (tensor<1x5x2xf32>) -> tensor<1x3x2xf32>
  return %1 : tensor<1x3x2xf32>
}

// CHECK-LABEL: func.func @negative_slice_of_convolution_cuts_the_input(
// CHECK:       stablehlo.convolution
// CHECK:       stablehlo.slice
// CHECK:       return
func.func @negative_slice_of_convolution_cuts_the_input(%arg0: tensor<1x5x1xf32>, %arg1: tensor<2x1x2xf32>) -> tensor<1x2x2xf32> {
  %0 = stablehlo.convolution(%arg0, %arg1) dim_numbers = [b, 0, f]x[0, i, o]->[b, 0, f], window = {pad = [[1, 0]]} {batch_group_count = 1 : i64, feature_group_count = 1 : i64} : (tensor<1x5x1xf32>, tensor<2x1x2xf32>) -> tensor<1x5x2xf32>
  %1 = stablehlo.slice %0 [0:1, 2:4, 0:2] : (tensor<1x5x2xf32>) -> tensor<1x2x2xf32>
  return %1 : tensor<1x2x2xf32>
}

// CHECK-LABEL: func.func @negative_slice_of_convolution_cuts_features(
// CHECK:       stablehlo.convolution
// CHECK:       stablehlo.slice
// CHECK:       return
func.func @negative_slice_of_convolution_cuts_features(%arg0: tensor<1x3x1xf32>, %arg1: tensor<2x1x2xf32>) -> tensor<1x2x1xf32> {
  %0 = stablehlo.convolution(%arg0, %arg1) dim_numbers = [b, 0, f]x[0, i, o]->[b, 0, f], window = {pad = [[1, 0]]} {batch_group_count = 1 : i64, feature_group_count = 1 : i64} : (tensor<1x3x1xf32>, tensor<2x1x2xf32>) -> tensor<1x3x2xf32>
  %1 = stablehlo.slice %0 [0:1, 1:3, 0:1] : (tensor<1x3x2xf32>) -> tensor<1x2x1xf32>
  return %1 : tensor<1x2x1xf32>
}

// CHECK-LABEL: func.func @negative_slice_of_convolution_strided(
// CHECK:       stablehlo.convolution
// CHECK:       stablehlo.slice
// CHECK:       return
func.func @negative_slice_of_convolution_strided(%arg0: tensor<1x3x1xf32>, %arg1: tensor<2x1x2xf32>) -> tensor<1x2x2xf32> {
  %0 = stablehlo.convolution(%arg0, %arg1) dim_numbers = [b, 0, f]x[0, i, o]->[b, 0, f], window = {pad = [[1, 0]]} {batch_group_count = 1 : i64, feature_group_count = 1 : i64} : (tensor<1x3x1xf32>, tensor<2x1x2xf32>) -> tensor<1x3x2xf32>
  %1 = stablehlo.slice %0 [0:1, 0:3:2, 0:2] : (tensor<1x3x2xf32>) -> tensor<1x2x2xf32>
  return %1 : tensor<1x2x2xf32>
}

// CHECK-LABEL: func.func @negative_slice_of_convolution_shared(
// CHECK:       stablehlo.convolution
// CHECK:       stablehlo.slice
// CHECK:       return
func.func @negative_slice_of_convolution_shared(%arg0: tensor<1x3x1xf32>, %arg1: tensor<2x1x2xf32>) -> (tensor<1x2x2xf32>, tensor<1x3x2xf32>) {
  %0 = stablehlo.convolution(%arg0, %arg1) dim_numbers = [b, 0, f]x[0, i, o]->[b, 0, f], window = {pad = [[1, 0]]} {batch_group_count = 1 : i64, feature_group_count = 1 : i64} : (tensor<1x3x1xf32>, tensor<2x1x2xf32>) -> tensor<1x3x2xf32>
  %1 = stablehlo.slice %0 [0:1, 1:3, 0:2] : (tensor<1x3x2xf32>) -> tensor<1x2x2xf32>
  return %1, %0 : tensor<1x2x2xf32>, tensor<1x3x2xf32>
}

// CHECK-LABEL: func.func @convolution_to_dot(
// CHECK:       %[[V0:[0-9]+]] = stablehlo.reshape %arg1 : {{.*}} -> tensor<2x3xf32>
// CHECK:       %[[V1:[0-9]+]] = stablehlo.dot_general %arg0, %[[V0]], contracting_dims = [2] x [0], precision = [HIGH, HIGHEST]
// CHECK:       return %[[V1]]
func.func @convolution_to_dot(%arg0: tensor<3x2x2xf32>, %arg1: tensor<1x2x3xf32>) -> tensor<3x2x3xf32> {
  %0 = stablehlo.convolution(%arg0, %arg1) dim_numbers = [b, 0, f]x[0, i, o]->[b, 0, f], window = {} {batch_group_count = 1 : i64, feature_group_count = 1 : i64, precision_config = [#stablehlo<precision HIGH>, #stablehlo<precision HIGHEST>]} : (tensor<3x2x2xf32>, tensor<1x2x3xf32>) -> tensor<3x2x3xf32>
  return %0 : tensor<3x2x3xf32>
}

// CHECK-LABEL: func.func @convolution_to_dot_reshaped_kernel(
// CHECK:       %[[V0:[0-9]+]] = stablehlo.reshape %{{.+}} : {{.*}} -> tensor<2x2xf32>
// CHECK:       %[[V1:[0-9]+]] = stablehlo.dot_general %arg0, %[[V0]], contracting_dims = [2] x [0]
// CHECK:       return %[[V1]]
func.func @convolution_to_dot_reshaped_kernel(%arg0: tensor<1x4x2xf32>, %arg1: tensor<4xf32>) -> tensor<1x4x2xf32> {
  %kernel = stablehlo.reshape %arg1 : (tensor<4xf32>) -> tensor<1x2x2xf32>
  %0 = stablehlo.convolution(%arg0, %kernel) dim_numbers = [b, 0, f]x[0, i, o]->[b, 0, f], window = {} {batch_group_count = 1 : i64, feature_group_count = 1 : i64} : (tensor<1x4x2xf32>, tensor<1x2x2xf32>) -> tensor<1x4x2xf32>
  return %0 : tensor<1x4x2xf32>
}

// CHECK-LABEL: func.func @negative_convolution_to_dot_constant_kernel(
// CHECK:       stablehlo.convolution
// CHECK:       return
func.func @negative_convolution_to_dot_constant_kernel(%arg0: tensor<1x4x2xf32>) -> tensor<1x4x2xf32> {
  %cst = stablehlo.constant dense<[[[-2.0, 1.0], [4.0, 5.0]]]> : tensor<1x2x2xf32>
  %0 = stablehlo.convolution(%arg0, %cst) dim_numbers = [b, 0, f]x[0, i, o]->[b, 0, f], window = {} {batch_group_count = 1 : i64, feature_group_count = 1 : i64} : (tensor<1x4x2xf32>, tensor<1x2x2xf32>) -> tensor<1x4x2xf32>
  return %0 : tensor<1x4x2xf32>
}

// CHECK-LABEL: func.func @negative_convolution_to_dot_large_image(
// CHECK:       stablehlo.convolution
// CHECK:       return
func.func @negative_convolution_to_dot_large_image(%arg0: tensor<1x4x2xf32>, %arg1: tensor<1x2x3xf32>) -> tensor<1x4x3xf32> {
  %0 = stablehlo.convolution(%arg0, %arg1) dim_numbers = [b, 0, f]x[0, i, o]->[b, 0, f], window = {} {batch_group_count = 1 : i64, feature_group_count = 1 : i64} : (tensor<1x4x2xf32>, tensor<1x2x3xf32>) -> tensor<1x4x3xf32>
  return %0 : tensor<1x4x3xf32>
}

// CHECK-LABEL: func.func @negative_convolution_to_dot_slides(
// CHECK:       stablehlo.convolution
// CHECK:       return
func.func @negative_convolution_to_dot_slides(%arg0: tensor<3x2x2xf32>, %arg1: tensor<2x2x3xf32>) -> tensor<3x1x3xf32> {
  %0 = stablehlo.convolution(%arg0, %arg1) dim_numbers = [b, 0, f]x[0, i, o]->[b, 0, f], window = {} {batch_group_count = 1 : i64, feature_group_count = 1 : i64} : (tensor<3x2x2xf32>, tensor<2x2x3xf32>) -> tensor<3x1x3xf32>
  return %0 : tensor<3x1x3xf32>
}

// CHECK-LABEL: func.func @negative_convolution_to_dot_grouped(
// CHECK:       stablehlo.convolution
// CHECK:       return
func.func @negative_convolution_to_dot_grouped(%arg0: tensor<3x2x2xf32>, %arg1: tensor<1x1x2xf32>) -> tensor<3x2x2xf32> {
  %0 = stablehlo.convolution(%arg0, %arg1) dim_numbers = [b, 0, f]x[0, i, o]->[b, 0, f], window = {} {batch_group_count = 1 : i64, feature_group_count = 2 : i64} : (tensor<3x2x2xf32>, tensor<1x1x2xf32>) -> tensor<3x2x2xf32>
  return %0 : tensor<3x2x2xf32>
}

// CHECK-LABEL: func.func @negative_convolution_to_dot_strided(
// CHECK:       stablehlo.convolution
// CHECK:       return
func.func @negative_convolution_to_dot_strided(%arg0: tensor<3x2x2xf32>, %arg1: tensor<1x2x3xf32>) -> tensor<3x1x3xf32> {
  %0 = stablehlo.convolution(%arg0, %arg1) dim_numbers = [b, 0, f]x[0, i, o]->[b, 0, f], window = {stride = [2]} {batch_group_count = 1 : i64, feature_group_count = 1 : i64} : (tensor<3x2x2xf32>, tensor<1x2x3xf32>) -> tensor<3x1x3xf32>
  return %0 : tensor<3x1x3xf32>
}

// CHECK-LABEL: func.func @negative_convolution_to_dot_padded(
// CHECK:       stablehlo.convolution
// CHECK:       return
func.func @negative_convolution_to_dot_padded(%arg0: tensor<3x2x2xf32>, %arg1: tensor<1x2x3xf32>) -> tensor<3x3x3xf32> {
  %0 = stablehlo.convolution(%arg0, %arg1) dim_numbers = [b, 0, f]x[0, i, o]->[b, 0, f], window = {pad = [[1, 0]]} {batch_group_count = 1 : i64, feature_group_count = 1 : i64} : (tensor<3x2x2xf32>, tensor<1x2x3xf32>) -> tensor<3x3x3xf32>
  return %0 : tensor<3x3x3xf32>
}

// CHECK-LABEL: func.func @negative_convolution_to_dot_result_order(
// CHECK:       stablehlo.convolution
// CHECK:       return
func.func @negative_convolution_to_dot_result_order(%arg0: tensor<3x2x2xf32>, %arg1: tensor<1x2x3xf32>) -> tensor<2x3x3xf32> {
  %0 = stablehlo.convolution(%arg0, %arg1) dim_numbers = [b, 0, f]x[0, i, o]->[0, b, f], window = {} {batch_group_count = 1 : i64, feature_group_count = 1 : i64} : (tensor<3x2x2xf32>, tensor<1x2x3xf32>) -> tensor<2x3x3xf32>
  return %0 : tensor<2x3x3xf32>
}
