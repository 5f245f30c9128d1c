// RUN: opt-tool --simplify --only=gather-by-axes,scatter-of-one-slice %s | FileCheck %s

// CHECK-LABEL: func.func @gather_by_axes(
// CHECK:         slice_sizes = array<i64: 2, 3, 1>
// CHECK:         slice_sizes = array<i64: 2, 1, 6>
func.func @gather_by_axes(%arg0: tensor<2x3x4xf32>, %arg1: tensor<5xi32>, %arg2: tensor<6xi32>) -> tensor<2x5x6xf32> {
  %c = stablehlo.constant dense<[0, 1]> : tensor<2xi32>
  %0 = stablehlo.broadcast_in_dim %c, dims = [0] : (tensor<2xi32>) -> tensor<2x5x6x1xi32>
  %1 = stablehlo.broadcast_in_dim %arg1, dims = [1] : (tensor<5xi32>) -> tensor<2x5x6x1xi32>
  %2 = stablehlo.broadcast_in_dim %arg2, dims = [2] : (tensor<6xi32>) -> tensor<2x5x6x1xi32>
  %3 = stablehlo.concatenate %0, %1, %2, dim = 3 : (tensor<2x5x6x1xi32>, tensor<2x5x6x1xi32>, tensor<2x5x6x1xi32>) -> tensor<2x5x6x3xi32>
  %4 = "stablehlo.gather"(%arg0, %3) <{dimension_numbers = #stablehlo.gather<collapsed_slice_dims = [0, 1, 2], start_index_map = [0, 1, 2], index_vector_dim = 3>, slice_sizes = array<i64: 1, 1, 1>}> : (tensor<2x3x4xf32>, tensor<2x5x6x3xi32>) -> tensor<2x5x6xf32>
  return %4 : tensor<2x5x6xf32>
}

// CHECK-LABEL: func.func @gather_by_axes_together_when_both_shrink(
// CHECK:         slice_sizes = array<i64: 2, 1, 1>
// CHECK:         stablehlo.transpose
func.func @gather_by_axes_together_when_both_shrink(%arg0: tensor<2x7x8xf32>, %arg1: tensor<2xi32>, %arg2: tensor<3xi32>) -> tensor<2x2x3xf32> {
  %c = stablehlo.constant dense<[0, 1]> : tensor<2xi32>
  %0 = stablehlo.broadcast_in_dim %c, dims = [0] : (tensor<2xi32>) -> tensor<2x2x3x1xi32>
  %1 = stablehlo.broadcast_in_dim %arg1, dims = [1] : (tensor<2xi32>) -> tensor<2x2x3x1xi32>
  %2 = stablehlo.broadcast_in_dim %arg2, dims = [2] : (tensor<3xi32>) -> tensor<2x2x3x1xi32>
  %3 = stablehlo.concatenate %0, %1, %2, dim = 3 : (tensor<2x2x3x1xi32>, tensor<2x2x3x1xi32>, tensor<2x2x3x1xi32>) -> tensor<2x2x3x3xi32>
  %4 = "stablehlo.gather"(%arg0, %3) <{dimension_numbers = #stablehlo.gather<collapsed_slice_dims = [0, 1, 2], start_index_map = [0, 1, 2], index_vector_dim = 3>, slice_sizes = array<i64: 1, 1, 1>}> : (tensor<2x7x8xf32>, tensor<2x2x3x3xi32>) -> tensor<2x2x3xf32>
  return %4 : tensor<2x2x3xf32>
}

// CHECK-LABEL: func.func @gather_by_axes_that_counts_last(
// CHECK:         slice_sizes = array<i64: 2, 1>
// CHECK:         stablehlo.transpose
func.func @gather_by_axes_that_counts_last(%arg0: tensor<2x4xf32>, %arg1: tensor<3xi32>) -> tensor<3x2xf32> {
  %c = stablehlo.constant dense<[0, 1]> : tensor<2xi32>
  %0 = stablehlo.broadcast_in_dim %c, dims = [1] : (tensor<2xi32>) -> tensor<3x2x1xi32>
  %1 = stablehlo.broadcast_in_dim %arg1, dims = [0] : (tensor<3xi32>) -> tensor<3x2x1xi32>
  %2 = stablehlo.concatenate %0, %1, dim = 2 : (tensor<3x2x1xi32>, tensor<3x2x1xi32>) -> tensor<3x2x2xi32>
  %3 = "stablehlo.gather"(%arg0, %2) <{dimension_numbers = #stablehlo.gather<collapsed_slice_dims = [0, 1], start_index_map = [0, 1], index_vector_dim = 2>, slice_sizes = array<i64: 1, 1>}> : (tensor<2x4xf32>, tensor<3x2x2xi32>) -> tensor<3x2xf32>
  return %3 : tensor<3x2xf32>
}

// CHECK-LABEL: func.func @negative_counts_a_part(
// CHECK:         slice_sizes = array<i64: 1, 1>
func.func @negative_counts_a_part(%arg0: tensor<3x4xf32>, %arg1: tensor<3xi32>) -> tensor<2x3xf32> {
  %c = stablehlo.constant dense<[0, 1]> : tensor<2xi32>
  %0 = stablehlo.broadcast_in_dim %c, dims = [0] : (tensor<2xi32>) -> tensor<2x3x1xi32>
  %1 = stablehlo.broadcast_in_dim %arg1, dims = [1] : (tensor<3xi32>) -> tensor<2x3x1xi32>
  %2 = stablehlo.concatenate %0, %1, dim = 2 : (tensor<2x3x1xi32>, tensor<2x3x1xi32>) -> tensor<2x3x2xi32>
  %3 = "stablehlo.gather"(%arg0, %2) <{dimension_numbers = #stablehlo.gather<collapsed_slice_dims = [0, 1], start_index_map = [0, 1], index_vector_dim = 2>, slice_sizes = array<i64: 1, 1>}> : (tensor<3x4xf32>, tensor<2x3x2xi32>) -> tensor<2x3xf32>
  return %3 : tensor<2x3xf32>
}

// CHECK-LABEL: func.func @negative_counts_down(
// CHECK:         slice_sizes = array<i64: 1, 1>
func.func @negative_counts_down(%arg0: tensor<2x4xf32>, %arg1: tensor<3xi32>) -> tensor<2x3xf32> {
  %c = stablehlo.constant dense<[1, 0]> : tensor<2xi32>
  %0 = stablehlo.broadcast_in_dim %c, dims = [0] : (tensor<2xi32>) -> tensor<2x3x1xi32>
  %1 = stablehlo.broadcast_in_dim %arg1, dims = [1] : (tensor<3xi32>) -> tensor<2x3x1xi32>
  %2 = stablehlo.concatenate %0, %1, dim = 2 : (tensor<2x3x1xi32>, tensor<2x3x1xi32>) -> tensor<2x3x2xi32>
  %3 = "stablehlo.gather"(%arg0, %2) <{dimension_numbers = #stablehlo.gather<collapsed_slice_dims = [0, 1], start_index_map = [0, 1], index_vector_dim = 2>, slice_sizes = array<i64: 1, 1>}> : (tensor<2x4xf32>, tensor<2x3x2xi32>) -> tensor<2x3xf32>
  return %3 : tensor<2x3xf32>
}

// CHECK-LABEL: func.func @negative_each_row_has_its_own_places(
// CHECK:         slice_sizes = array<i64: 1, 1>
func.func @negative_each_row_has_its_own_places(%arg0: tensor<2x4xf32>, %arg1: tensor<2x3xi32>) -> tensor<2x3xf32> {
  %c = stablehlo.constant dense<[0, 1]> : tensor<2xi32>
  %0 = stablehlo.broadcast_in_dim %c, dims = [0] : (tensor<2xi32>) -> tensor<2x3x1xi32>
  %1 = stablehlo.broadcast_in_dim %arg1, dims = [0, 1] : (tensor<2x3xi32>) -> tensor<2x3x1xi32>
  %2 = stablehlo.concatenate %0, %1, dim = 2 : (tensor<2x3x1xi32>, tensor<2x3x1xi32>) -> tensor<2x3x2xi32>
  %3 = "stablehlo.gather"(%arg0, %2) <{dimension_numbers = #stablehlo.gather<collapsed_slice_dims = [0, 1], start_index_map = [0, 1], index_vector_dim = 2>, slice_sizes = array<i64: 1, 1>}> : (tensor<2x4xf32>, tensor<2x3x2xi32>) -> tensor<2x3xf32>
  return %3 : tensor<2x3xf32>
}

// CHECK-LABEL: func.func @scatter_of_one_slice(
// CHECK:         stablehlo.dynamic_slice
// CHECK:         stablehlo.select
// CHECK:         stablehlo.dynamic_update_slice
func.func @scatter_of_one_slice(%arg0: tensor<2x5x3xf32>, %arg1: tensor<1xi32>, %arg2: tensor<2x1x3xf32>) -> tensor<2x5x3xf32> {
  %c = stablehlo.constant dense<[0, 1]> : tensor<2xi32>
  %c_0 = stablehlo.constant dense<[0, 1, 2]> : tensor<3xi32>
  %0 = stablehlo.broadcast_in_dim %c, dims = [0] : (tensor<2xi32>) -> tensor<2x1x3x1xi32>
  %1 = stablehlo.reshape %arg1 : (tensor<1xi32>) -> tensor<i32>
  %2 = stablehlo.broadcast_in_dim %1, dims = [] : (tensor<i32>) -> tensor<2x1x3x1xi32>
  %3 = stablehlo.broadcast_in_dim %c_0, dims = [2] : (tensor<3xi32>) -> tensor<2x1x3x1xi32>
  %4 = stablehlo.concatenate %0, %2, %3, dim = 3 : (tensor<2x1x3x1xi32>, tensor<2x1x3x1xi32>, tensor<2x1x3x1xi32>) -> tensor<2x1x3x3xi32>
  %5 = "stablehlo.scatter"(%arg0, %4, %arg2) <{scatter_dimension_numbers = #stablehlo.scatter<inserted_window_dims = [0, 1, 2], scatter_dims_to_operand_dims = [0, 1, 2], index_vector_dim = 3>}> ({
  ^bb0(%arg3: tensor<f32>, %arg4: tensor<f32>):
    stablehlo.return %arg4 : tensor<f32>
  }) : (tensor<2x5x3xf32>, tensor<2x1x3x3xi32>, tensor<2x1x3xf32>) -> tensor<2x5x3xf32>
  return %5 : tensor<2x5x3xf32>
}

// CHECK-LABEL: func.func @scatter_of_one_transposed_slice(
// CHECK:         stablehlo.transpose
// CHECK:         stablehlo.dynamic_update_slice
func.func @scatter_of_one_transposed_slice(%arg0: tensor<2x5x3xf32>, %arg1: tensor<1xi32>, %arg2: tensor<3x1x2xf32>) -> tensor<2x5x3xf32> {
  %c = stablehlo.constant dense<[0, 1]> : tensor<2xi32>
  %c_0 = stablehlo.constant dense<[0, 1, 2]> : tensor<3xi32>
  %0 = stablehlo.broadcast_in_dim %c, dims = [2] : (tensor<2xi32>) -> tensor<3x1x2x1xi32>
  %1 = stablehlo.reshape %arg1 : (tensor<1xi32>) -> tensor<i32>
  %2 = stablehlo.broadcast_in_dim %1, dims = [] : (tensor<i32>) -> tensor<3x1x2x1xi32>
  %3 = stablehlo.broadcast_in_dim %c_0, dims = [0] : (tensor<3xi32>) -> tensor<3x1x2x1xi32>
  %4 = stablehlo.concatenate %0, %2, %3, dim = 3 : (tensor<3x1x2x1xi32>, tensor<3x1x2x1xi32>, tensor<3x1x2x1xi32>) -> tensor<3x1x2x3xi32>
  %5 = "stablehlo.scatter"(%arg0, %4, %arg2) <{scatter_dimension_numbers = #stablehlo.scatter<inserted_window_dims = [0, 1, 2], scatter_dims_to_operand_dims = [0, 1, 2], index_vector_dim = 3>}> ({
  ^bb0(%arg3: tensor<f32>, %arg4: tensor<f32>):
    stablehlo.return %arg4 : tensor<f32>
  }) : (tensor<2x5x3xf32>, tensor<3x1x2x3xi32>, tensor<3x1x2xf32>) -> tensor<2x5x3xf32>
  return %5 : tensor<2x5x3xf32>
}

// CHECK-LABEL: func.func @negative_two_slices(
// CHECK:         stablehlo.scatter
func.func @negative_two_slices(%arg0: tensor<2x5xf32>, %arg1: tensor<2xi32>, %arg2: tensor<2x2xf32>) -> tensor<2x5xf32> {
  %c = stablehlo.constant dense<[0, 1]> : tensor<2xi32>
  %0 = stablehlo.broadcast_in_dim %c, dims = [0] : (tensor<2xi32>) -> tensor<2x2x1xi32>
  %1 = stablehlo.broadcast_in_dim %arg1, dims = [1] : (tensor<2xi32>) -> tensor<2x2x1xi32>
  %2 = stablehlo.concatenate %0, %1, dim = 2 : (tensor<2x2x1xi32>, tensor<2x2x1xi32>) -> tensor<2x2x2xi32>
  %3 = "stablehlo.scatter"(%arg0, %2, %arg2) <{scatter_dimension_numbers = #stablehlo.scatter<inserted_window_dims = [0, 1], scatter_dims_to_operand_dims = [0, 1], index_vector_dim = 2>}> ({
  ^bb0(%arg3: tensor<f32>, %arg4: tensor<f32>):
    stablehlo.return %arg4 : tensor<f32>
  }) : (tensor<2x5xf32>, tensor<2x2x2xi32>, tensor<2x2xf32>) -> tensor<2x5xf32>
  return %3 : tensor<2x5xf32>
}

// CHECK-LABEL: func.func @negative_adds(
// CHECK:         stablehlo.scatter
func.func @negative_adds(%arg0: tensor<2x5xf32>, %arg1: tensor<1xi32>, %arg2: tensor<2x1xf32>) -> tensor<2x5xf32> {
  %c = stablehlo.constant dense<[0, 1]> : tensor<2xi32>
  %0 = stablehlo.broadcast_in_dim %c, dims = [0] : (tensor<2xi32>) -> tensor<2x1x1xi32>
  %1 = stablehlo.reshape %arg1 : (tensor<1xi32>) -> tensor<i32>
  %2 = stablehlo.broadcast_in_dim %1, dims = [] : (tensor<i32>) -> tensor<2x1x1xi32>
  %3 = stablehlo.concatenate %0, %2, dim = 2 : (tensor<2x1x1xi32>, tensor<2x1x1xi32>) -> tensor<2x1x2xi32>
  %4 = "stablehlo.scatter"(%arg0, %3, %arg2) <{scatter_dimension_numbers = #stablehlo.scatter<inserted_window_dims = [0, 1], scatter_dims_to_operand_dims = [0, 1], index_vector_dim = 2>}> ({
  ^bb0(%arg3: tensor<f32>, %arg4: tensor<f32>):
    %5 = stablehlo.add %arg3, %arg4 : tensor<f32>
    stablehlo.return %5 : tensor<f32>
  }) : (tensor<2x5xf32>, tensor<2x1x2xi32>, tensor<2x1xf32>) -> tensor<2x5xf32>
  return %4 : tensor<2x5xf32>
}
