// RUN: opt-tool --simplify --only=loop-over-examples %s | FileCheck %s

// CHECK-LABEL: func.func @loop_over_examples(
// CHECK:         stablehlo.while
// CHECK:         -> tensor<1x256x256xf32>
// CHECK:         tensor.insert_slice
func.func @loop_over_examples(%x: tensor<?x256x256xf32>, %w: tensor<256x256xf32>) -> tensor<?xf32> {
  %low = stablehlo.constant dense<0xFF800000> : tensor<f32>
  %p = stablehlo.dot_general %x, %w, contracting_dims = [2] x [0] : (tensor<?x256x256xf32>, tensor<256x256xf32>) -> tensor<?x256x256xf32>
  %r = stablehlo.reduce(%p init: %low) applies stablehlo.maximum across dimensions = [1, 2] : (tensor<?x256x256xf32>, tensor<f32>) -> tensor<?xf32>
  return %r : tensor<?xf32>
}

// CHECK-LABEL: func.func @negative_little_work(
// CHECK-NOT:     stablehlo.while
func.func @negative_little_work(%x: tensor<?x8x256xf32>, %w: tensor<256x256xf32>) -> tensor<?xf32> {
  %low = stablehlo.constant dense<0xFF800000> : tensor<f32>
  %p = stablehlo.dot_general %x, %w, contracting_dims = [2] x [0] : (tensor<?x8x256xf32>, tensor<256x256xf32>) -> tensor<?x8x256xf32>
  %r = stablehlo.reduce(%p init: %low) applies stablehlo.maximum across dimensions = [1, 2] : (tensor<?x8x256xf32>, tensor<f32>) -> tensor<?xf32>
  return %r : tensor<?xf32>
}

// CHECK-LABEL: func.func @negative_large_results(
// CHECK-NOT:     stablehlo.while
func.func @negative_large_results(%x: tensor<?x256x256xf32>, %w: tensor<256x256xf32>) -> tensor<?x256x256xf32> {
  %p = stablehlo.dot_general %x, %w, contracting_dims = [2] x [0] : (tensor<?x256x256xf32>, tensor<256x256xf32>) -> tensor<?x256x256xf32>
  return %p : tensor<?x256x256xf32>
}

// CHECK-LABEL: func.func @negative_sums_the_batch(
// CHECK-NOT:     stablehlo.while
func.func @negative_sums_the_batch(%x: tensor<?x256x256xf32>) -> tensor<256x256xf32> {
  %p = stablehlo.dot_general %x, %x, contracting_dims = [0, 1] x [0, 1] : (tensor<?x256x256xf32>, tensor<?x256x256xf32>) -> tensor<256x256xf32>
  return %p : tensor<256x256xf32>
}

// CHECK-LABEL: func.func @negative_kernel_is_an_argument(
// CHECK-NOT:     stablehlo.while
func.func @negative_kernel_is_an_argument(%x: tensor<?x64x1024xf32>, %w: tensor<64x64x3xf32>) -> tensor<?xf32> {
  %low = stablehlo.constant dense<0xFF800000> : tensor<f32>
  %p = stablehlo.convolution(%x, %w) dim_numbers = [b, f, 0]x[o, i, 0]->[b, f, 0], window = {} {batch_group_count = 1 : i64, feature_group_count = 1 : i64} : (tensor<?x64x1024xf32>, tensor<64x64x3xf32>) -> tensor<?x64x1022xf32>
  %r = stablehlo.reduce(%p init: %low) applies stablehlo.maximum across dimensions = [1, 2] : (tensor<?x64x1022xf32>, tensor<f32>) -> tensor<?xf32>
  return %r : tensor<?xf32>
}
