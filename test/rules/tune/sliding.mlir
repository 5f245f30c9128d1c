// RUN: opt-tool --simplify --numerics=exact --only=windows-as-slices %s | FileCheck %s

// CHECK-LABEL: func.func @windows_as_slices(
// CHECK:         stablehlo.slice %arg0 [0:1024]
// CHECK:         stablehlo.concatenate
func.func @windows_as_slices(%x: tensor<1025xf32>) -> tensor<1024xf32> {
  %starts = stablehlo.iota dim = 0 : tensor<1024x1xi32>
  %windows = "stablehlo.gather"(%x, %starts) <{dimension_numbers = #stablehlo.gather<offset_dims = [1], start_index_map = [0], index_vector_dim = 1>, slice_sizes = array<i64: 2>}> : (tensor<1025xf32>, tensor<1024x1xi32>) -> tensor<1024x2xf32>
  %zero = stablehlo.constant dense<0.0> : tensor<f32>
  %r = stablehlo.reduce(%windows init: %zero) applies stablehlo.add across dimensions = [1] : (tensor<1024x2xf32>, tensor<f32>) -> tensor<1024xf32>
  return %r : tensor<1024xf32>
}

// CHECK-LABEL: func.func @negative_few_windows(
// CHECK:         stablehlo.gather
func.func @negative_few_windows(%x: tensor<5xf32>) -> tensor<4xf32> {
  %starts = stablehlo.iota dim = 0 : tensor<4x1xi32>
  %windows = "stablehlo.gather"(%x, %starts) <{dimension_numbers = #stablehlo.gather<offset_dims = [1], start_index_map = [0], index_vector_dim = 1>, slice_sizes = array<i64: 2>}> : (tensor<5xf32>, tensor<4x1xi32>) -> tensor<4x2xf32>
  %zero = stablehlo.constant dense<0.0> : tensor<f32>
  %r = stablehlo.reduce(%windows init: %zero) applies stablehlo.add across dimensions = [1] : (tensor<4x2xf32>, tensor<f32>) -> tensor<4xf32>
  return %r : tensor<4xf32>
}
