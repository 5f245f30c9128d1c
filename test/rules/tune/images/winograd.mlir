// RUN: opt-tool --simplify --fast-math --backend=%S/eager.toml --only=tune-images %s | FileCheck %s
// NO-RUN @convolution_as_winograd is too large for the interpreter; test_images.py runs such layers on XLA.

// CHECK-LABEL: func.func @convolution_as_winograd(
// CHECK:         stablehlo.while
// CHECK:         (tensor<36x64xf32>, tensor<64x64xf32>)
// CHECK:         stablehlo.concatenate
func.func @convolution_as_winograd(%x: tensor<1x14x14x64xf32>) -> tensor<1x12x12x64xf32> {
  %w = stablehlo.constant dense<0.5> : tensor<3x3x64x64xf32>
  %r = stablehlo.convolution(%x, %w) dim_numbers = [b, 0, 1, f]x[0, 1, i, o]->[b, 0, 1, f], window = {} {batch_group_count = 1 : i64, feature_group_count = 1 : i64} : (tensor<1x14x14x64xf32>, tensor<3x3x64x64xf32>) -> tensor<1x12x12x64xf32>
  return %r : tensor<1x12x12x64xf32>
}

// CHECK-LABEL: func.func @negative_two_rows_of_taps(
// CHECK:         stablehlo.convolution
func.func @negative_two_rows_of_taps(%x: tensor<1x14x14x64xf32>) -> tensor<1x13x12x64xf32> {
  %w = stablehlo.constant dense<0.5> : tensor<2x3x64x64xf32>
  %r = stablehlo.convolution(%x, %w) dim_numbers = [b, 0, 1, f]x[0, 1, i, o]->[b, 0, 1, f], window = {} {batch_group_count = 1 : i64, feature_group_count = 1 : i64} : (tensor<1x14x14x64xf32>, tensor<2x3x64x64xf32>) -> tensor<1x13x12x64xf32>
  return %r : tensor<1x13x12x64xf32>
}
