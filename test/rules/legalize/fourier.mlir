// RUN: opt-tool --simplify --backend=iree --only=legal-fourier %s | FileCheck %s

// CHECK-LABEL: func.func @expand_fft(
// CHECK:         stablehlo.dot_general
// CHECK:         stablehlo.complex
func.func @expand_fft(%x: tensor<3x4xf32>) -> tensor<3x3xcomplex<f32>> {
  %r = stablehlo.fft %x, type = RFFT, length = [3, 4] : (tensor<3x4xf32>) -> tensor<3x3xcomplex<f32>>
  return %r : tensor<3x3xcomplex<f32>>
}

// CHECK-LABEL: func.func @expand_fft_inverse(
// CHECK:         stablehlo.dot_general
// CHECK-NOT:     stablehlo.fft
func.func @expand_fft_inverse(%x: tensor<2x3xcomplex<f32>>) -> tensor<2x5xf32> {
  %r = stablehlo.fft %x, type = IRFFT, length = [5] : (tensor<2x3xcomplex<f32>>) -> tensor<2x5xf32>
  return %r : tensor<2x5xf32>
}

// CHECK-LABEL: func.func @negative_power_of_two(
// CHECK:         stablehlo.fft
func.func @negative_power_of_two(%x: tensor<2x8xf32>) -> tensor<2x5xcomplex<f32>> {
  %r = stablehlo.fft %x, type = RFFT, length = [8] : (tensor<2x8xf32>) -> tensor<2x5xcomplex<f32>>
  return %r : tensor<2x5xcomplex<f32>>
}
