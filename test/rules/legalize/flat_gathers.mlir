// RUN: opt-tool --simplify --only=gather-at-flat-indices %s | FileCheck %s

// CHECK-LABEL: func.func @gather_at_flat_indices(
// CHECK:         (tensor<2x12x5xf32>, tensor<6x1xi32>) -> tensor<2x6x5xf32>
func.func @gather_at_flat_indices(%arg0: tensor<2x3x4x5xf32>, %arg1: tensor<6x2xi32>) -> tensor<2x6x5xf32> {
  %0 = "stablehlo.gather"(%arg0, %arg1) <{dimension_numbers = #stablehlo.gather<offset_dims = [0, 2], collapsed_slice_dims = [1, 2], start_index_map = [1, 2], index_vector_dim = 1>, slice_sizes = array<i64: 2, 1, 1, 5>}> : (tensor<2x3x4x5xf32>, tensor<6x2xi32>) -> tensor<2x6x5xf32>
  return %0 : tensor<2x6x5xf32>
}

// CHECK-LABEL: func.func @gather_at_flat_indices_of_windows(
// CHECK:         (tensor<1x20x3xf32>, tensor<4x1xi32>)
func.func @gather_at_flat_indices_of_windows(%arg0: tensor<4x3x5xf32>, %arg1: tensor<2x2xi32>) -> tensor<2x3x2xf32> {
  %0 = "stablehlo.gather"(%arg0, %arg1) <{dimension_numbers = #stablehlo.gather<offset_dims = [1, 2], collapsed_slice_dims = [0], start_index_map = [2, 0], index_vector_dim = 1>, slice_sizes = array<i64: 1, 3, 2>}> : (tensor<4x3x5xf32>, tensor<2x2xi32>) -> tensor<2x3x2xf32>
  return %0 : tensor<2x3x2xf32>
}

// CHECK-LABEL: func.func @gather_at_flat_indices_in_columns(
// CHECK:         (tensor<1x12x1xf32>, tensor<6x1xi32>)
func.func @gather_at_flat_indices_in_columns(%arg0: tensor<4x3xf32>, %arg1: tensor<2x3x1xi32>) -> tensor<2x3xf32> {
  %0 = "stablehlo.gather"(%arg0, %arg1) <{dimension_numbers = #stablehlo.gather<collapsed_slice_dims = [0], operand_batching_dims = [1], start_indices_batching_dims = [1], start_index_map = [0], index_vector_dim = 2>, slice_sizes = array<i64: 1, 1>}> : (tensor<4x3xf32>, tensor<2x3x1xi32>) -> tensor<2x3xf32>
  return %0 : tensor<2x3xf32>
}

// CHECK-LABEL: func.func @negative_along_one_axis(
// CHECK:         "stablehlo.gather"(%arg0, %arg1)
func.func @negative_along_one_axis(%arg0: tensor<2x3xf32>, %arg1: tensor<6x1xi32>) -> tensor<2x6xf32> {
  %0 = "stablehlo.gather"(%arg0, %arg1) <{dimension_numbers = #stablehlo.gather<offset_dims = [0], collapsed_slice_dims = [1], start_index_map = [1], index_vector_dim = 1>, slice_sizes = array<i64: 2, 1>}> : (tensor<2x3xf32>, tensor<6x1xi32>) -> tensor<2x6xf32>
  return %0 : tensor<2x6xf32>
}
