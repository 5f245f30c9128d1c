// RUN: opt-tool --simplify --fast-math --backend=%S/slow_routines.toml --enable=tune-fourier %s | FileCheck %s

// CHECK-LABEL: func.func @convolution_as_fft(
// CHECK:         type = RFFT
// CHECK:         type = IRFFT
// CHECK:         stablehlo.is_finite
// CHECK:         stablehlo.convolution
func.func @convolution_as_fft(%arg0: tensor<1x1x12xf32>, %arg1: tensor<1x1x5xf32>) -> (tensor<1x1x8xf32>) {
  %0 = stablehlo.convolution(%arg0, %arg1) dim_numbers = [b, f, 0]x[o, i, 0]->[b, f, 0], window = {stride = [1], pad = [[0, 0]]} {batch_group_count = 1 : i64, feature_group_count = 1 : i64} : (tensor<1x1x12xf32>, tensor<1x1x5xf32>) -> tensor<1x1x8xf32>
  return %0 : tensor<1x1x8xf32>
}
