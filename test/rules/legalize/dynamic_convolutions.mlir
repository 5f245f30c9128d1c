// RUN: opt-tool --simplify --backend=iree --only=legal-dynamic-shapes %s | FileCheck %s

// CHECK-LABEL: func.func @dynamic_conv_pad_first(
// CHECK:         stablehlo.pad
// CHECK:         stablehlo.convolution
func.func @dynamic_conv_pad_first(%x: tensor<?x5x2xf32>) -> tensor<?x5x2xf32> {
  %taps = stablehlo.iota dim = 0 : tensor<12xf32>
  %w = stablehlo.reshape %taps : (tensor<12xf32>) -> tensor<3x2x2xf32>
  %padding = stablehlo.constant dense<[[2, 0]]> : tensor<1x2xi32>
  %r = "stablehlo.dynamic_conv"(%x, %w, %padding) {dimension_numbers = #stablehlo.conv<[b, 0, f]x[0, i, o]->[b, 0, f]>, batch_group_count = 1 : i64, feature_group_count = 1 : i64}
    : (tensor<?x5x2xf32>, tensor<3x2x2xf32>, tensor<1x2xi32>) -> tensor<?x5x2xf32>
  return %r : tensor<?x5x2xf32>
}

// CHECK-LABEL: func.func @dynamic_convolution_by_taps(
// CHECK:         stablehlo.concatenate
// CHECK:         stablehlo.dot_general
func.func @dynamic_convolution_by_taps(%x: tensor<1x2x?xf32>) -> tensor<1x3x?xf32> {
  %taps = stablehlo.iota dim = 0 : tensor<12xf32>
  %w = stablehlo.reshape %taps : (tensor<12xf32>) -> tensor<3x2x2xf32>
  %r = stablehlo.convolution(%x, %w) dim_numbers = [b, f, 0]x[o, i, 0]->[b, f, 0], window = {stride = [2], pad = [[2, 1]], rhs_dilate = [2], reverse = [true]}
    {batch_group_count = 1 : i64, feature_group_count = 1 : i64} : (tensor<1x2x?xf32>, tensor<3x2x2xf32>) -> tensor<1x3x?xf32>
  return %r : tensor<1x3x?xf32>
}

// CHECK-LABEL: func.func @dynamic_convolution_by_taps_depthwise(
// CHECK:         stablehlo.multiply
// CHECK:         stablehlo.add
func.func @dynamic_convolution_by_taps_depthwise(%x: tensor<?x4x2xf32>) -> tensor<?x3x4xf32> {
  %taps = stablehlo.iota dim = 0 : tensor<8xf32>
  %w = stablehlo.reshape %taps : (tensor<8xf32>) -> tensor<2x1x4xf32>
  %r = stablehlo.convolution(%x, %w) dim_numbers = [b, 0, f]x[0, i, o]->[b, 0, f], window = {}
    {batch_group_count = 1 : i64, feature_group_count = 2 : i64} : (tensor<?x4x2xf32>, tensor<2x1x4xf32>) -> tensor<?x3x4xf32>
  return %r : tensor<?x3x4xf32>
}

// CHECK-LABEL: func.func @dynamic_convolution_by_taps_in_groups(
// CHECK:         batching_dims
func.func @dynamic_convolution_by_taps_in_groups(%x: tensor<?x3x4xf32>) -> tensor<?x4x6xf32> {
  %taps = stablehlo.iota dim = 0 : tensor<24xf32>
  %w = stablehlo.reshape %taps : (tensor<24xf32>) -> tensor<2x2x6xf32>
  %r = stablehlo.convolution(%x, %w) dim_numbers = [b, 0, f]x[0, i, o]->[b, 0, f], window = {lhs_dilate = [2]}
    {batch_group_count = 1 : i64, feature_group_count = 2 : i64} : (tensor<?x3x4xf32>, tensor<2x2x6xf32>) -> tensor<?x4x6xf32>
  return %r : tensor<?x4x6xf32>
}

// CHECK-LABEL: func.func @negative_dynamic_batch(
// CHECK:         stablehlo.convolution
func.func @negative_dynamic_batch(%x: tensor<?x4x2xf32>) -> tensor<?x3x4xf32> {
  %taps = stablehlo.iota dim = 0 : tensor<16xf32>
  %w = stablehlo.reshape %taps : (tensor<16xf32>) -> tensor<2x2x4xf32>
  %r = stablehlo.convolution(%x, %w) dim_numbers = [b, 0, f]x[0, i, o]->[b, 0, f], window = {}
    {batch_group_count = 1 : i64, feature_group_count = 1 : i64} : (tensor<?x4x2xf32>, tensor<2x2x4xf32>) -> tensor<?x3x4xf32>
  return %r : tensor<?x3x4xf32>
}
