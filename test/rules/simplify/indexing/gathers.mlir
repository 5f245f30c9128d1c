// RUN: opt-tool --simplify --only=indexing,reshape-of-gather,transpose-of-gather,gather-of-transpose %s | FileCheck %s

// CHECK-LABEL: func.func @gather_to_slice(
// CHECK:         %[[V0:.+]] = stablehlo.slice %arg0 [1:6:2, 0:2]
// CHECK:         return %[[V0]]
func.func @gather_to_slice(%arg0: tensor<6x2xf32>) -> tensor<3x2xf32> {
  %c = stablehlo.constant dense<[[1], [3], [9]]> : tensor<3x1xi32>
  %0 = "stablehlo.gather"(%arg0, %c) <{dimension_numbers = #stablehlo.gather<offset_dims = [1], collapsed_slice_dims = [0], start_index_map = [0], index_vector_dim = 1>, slice_sizes = array<i64: 1, 2>}> : (tensor<6x2xf32>, tensor<3x1xi32>) -> tensor<3x2xf32>
  return %0 : tensor<3x2xf32>
}

// CHECK-LABEL: func.func @gather_to_slice_iota(
// CHECK:         %[[V0:.+]] = stablehlo.slice %arg0 [0:3, 0:2]
// CHECK:         %[[V1:.+]] = stablehlo.transpose %[[V0]], dims = [1, 0]
// CHECK:         return %[[V1]]
func.func @gather_to_slice_iota(%arg0: tensor<4x2xf32>) -> tensor<2x3xf32> {
  %0 = stablehlo.iota dim = 0 : tensor<3x1xi32>
  %1 = "stablehlo.gather"(%arg0, %0) <{dimension_numbers = #stablehlo.gather<offset_dims = [0], collapsed_slice_dims = [0], start_index_map = [0], index_vector_dim = 1>, slice_sizes = array<i64: 1, 2>}> : (tensor<4x2xf32>, tensor<3x1xi32>) -> tensor<2x3xf32>
  return %1 : tensor<2x3xf32>
}

// CHECK-LABEL: func.func @gather_to_slice_reverses(
// CHECK:         %[[V0:.+]] = stablehlo.reverse %arg0, dims = [0]
// CHECK:         return %[[V0]]
func.func @gather_to_slice_reverses(%arg0: tensor<3xf32>) -> tensor<3xf32> {
  %c = stablehlo.constant dense<[[2], [1], [-4]]> : tensor<3x1xi32>
  %0 = "stablehlo.gather"(%arg0, %c) <{dimension_numbers = #stablehlo.gather<collapsed_slice_dims = [0], start_index_map = [0], index_vector_dim = 1>, slice_sizes = array<i64: 1>}> : (tensor<3xf32>, tensor<3x1xi32>) -> tensor<3xf32>
  return %0 : tensor<3xf32>
}

// CHECK-LABEL: func.func @gather_to_slice_repeats(
// CHECK:         %[[V0:.+]] = stablehlo.broadcast_in_dim %arg0, dims = [0, 2]
// CHECK:         %[[V1:.+]] = stablehlo.reshape %[[V0]] : {{.+}} -> tensor<4x3xf32>
// CHECK:         return %[[V1]]
func.func @gather_to_slice_repeats(%arg0: tensor<2x3xf32>) -> tensor<4x3xf32> {
  %c = stablehlo.constant dense<[[0], [0], [1], [1]]> : tensor<4x1xi32>
  %0 = "stablehlo.gather"(%arg0, %c) <{dimension_numbers = #stablehlo.gather<offset_dims = [1], collapsed_slice_dims = [0], start_index_map = [0], index_vector_dim = 1>, slice_sizes = array<i64: 1, 3>}> : (tensor<2x3xf32>, tensor<4x1xi32>) -> tensor<4x3xf32>
  return %0 : tensor<4x3xf32>
}

// CHECK-LABEL: func.func @negative_gather_to_slice_uneven(
// CHECK:         stablehlo.gather
func.func @negative_gather_to_slice_uneven(%arg0: tensor<6xf32>) -> tensor<3xf32> {
  %c = stablehlo.constant dense<[[0], [1], [3]]> : tensor<3x1xi32>
  %0 = "stablehlo.gather"(%arg0, %c) <{dimension_numbers = #stablehlo.gather<collapsed_slice_dims = [0], start_index_map = [0], index_vector_dim = 1>, slice_sizes = array<i64: 1>}> : (tensor<6xf32>, tensor<3x1xi32>) -> tensor<3xf32>
  return %0 : tensor<3xf32>
}

// CHECK-LABEL: func.func @negative_gather_to_slice_clamped_unevenly(
// CHECK:         stablehlo.gather
func.func @negative_gather_to_slice_clamped_unevenly(%arg0: tensor<4xf32>) -> tensor<3xf32> {
  %c = stablehlo.constant dense<[[0], [2], [4]]> : tensor<3x1xi32>
  %0 = "stablehlo.gather"(%arg0, %c) <{dimension_numbers = #stablehlo.gather<collapsed_slice_dims = [0], start_index_map = [0], index_vector_dim = 1>, slice_sizes = array<i64: 1>}> : (tensor<4xf32>, tensor<3x1xi32>) -> tensor<3xf32>
  return %0 : tensor<3xf32>
}

// CHECK-LABEL: func.func @negative_gather_to_slice_overlap(
// CHECK:         stablehlo.gather
func.func @negative_gather_to_slice_overlap(%arg0: tensor<4xf32>) -> tensor<2x3xf32> {
  %c = stablehlo.constant dense<[[0], [1]]> : tensor<2x1xi32>
  %0 = "stablehlo.gather"(%arg0, %c) <{dimension_numbers = #stablehlo.gather<offset_dims = [1], start_index_map = [0], index_vector_dim = 1>, slice_sizes = array<i64: 3>}> : (tensor<4xf32>, tensor<2x1xi32>) -> tensor<2x3xf32>
  return %0 : tensor<2x3xf32>
}

// CHECK-LABEL: func.func @negative_gather_to_slice_diagonal(
// CHECK:         stablehlo.gather
func.func @negative_gather_to_slice_diagonal(%arg0: tensor<2x2xf32>) -> tensor<2xf32> {
  %c = stablehlo.constant dense<[[0, 0], [1, 1]]> : tensor<2x2xi32>
  %0 = "stablehlo.gather"(%arg0, %c) <{dimension_numbers = #stablehlo.gather<collapsed_slice_dims = [0, 1], start_index_map = [0, 1], index_vector_dim = 1>, slice_sizes = array<i64: 1, 1>}> : (tensor<2x2xf32>, tensor<2x2xi32>) -> tensor<2xf32>
  return %0 : tensor<2xf32>
}

// CHECK-LABEL: func.func @negative_gather_to_slice_many_ops(
// CHECK:         stablehlo.gather
func.func @negative_gather_to_slice_many_ops(%arg0: tensor<5xf32>) -> tensor<4xf32> {
  %c = stablehlo.constant dense<[[3], [3], [2], [2]]> : tensor<4x1xi32>
  %0 = "stablehlo.gather"(%arg0, %c) <{dimension_numbers = #stablehlo.gather<collapsed_slice_dims = [0], start_index_map = [0], index_vector_dim = 1>, slice_sizes = array<i64: 1>}> : (tensor<5xf32>, tensor<4x1xi32>) -> tensor<4xf32>
  return %0 : tensor<4xf32>
}

// CHECK-LABEL: func.func @gather_to_dynamic_slice(
// CHECK:         %[[V0:.+]] = stablehlo.reshape %arg1 : {{.+}} -> tensor<i32>
// CHECK:         %[[V1:.+]] = stablehlo.dynamic_slice %arg0, %{{[a-z_0-9]+}}, %[[V0]], sizes = [4, 1]
// CHECK:         %[[V2:.+]] = stablehlo.reshape %[[V1]] : {{.+}} -> tensor<4xf32>
// CHECK:         return %[[V2]]
func.func @gather_to_dynamic_slice(%arg0: tensor<4x3xf32>, %arg1: tensor<1xi32>) -> tensor<4xf32> {
  %0 = "stablehlo.gather"(%arg0, %arg1) <{dimension_numbers = #stablehlo.gather<offset_dims = [0], collapsed_slice_dims = [1], start_index_map = [1]>, slice_sizes = array<i64: 4, 1>}> : (tensor<4x3xf32>, tensor<1xi32>) -> tensor<4xf32>
  return %0 : tensor<4xf32>
}

// CHECK-LABEL: func.func @gather_to_dynamic_slice_two_parts(
// CHECK:         %[[V0:.+]] = stablehlo.reshape %arg1 : {{.+}} -> tensor<i32>
// CHECK:         %[[V1:.+]] = stablehlo.reshape %arg2 : {{.+}} -> tensor<i32>
// CHECK:         %[[V2:.+]] = stablehlo.dynamic_slice %arg0, %[[V1]], %[[V0]], sizes = [2, 2]
// CHECK:         return %[[V2]]
func.func @gather_to_dynamic_slice_two_parts(%arg0: tensor<4x3xf32>, %arg1: tensor<1xi32>, %arg2: tensor<1xi32>) -> tensor<2x2xf32> {
  %0 = stablehlo.concatenate %arg1, %arg2, dim = 0 : (tensor<1xi32>, tensor<1xi32>) -> tensor<2xi32>
  %1 = "stablehlo.gather"(%arg0, %0) <{dimension_numbers = #stablehlo.gather<offset_dims = [0, 1], start_index_map = [1, 0]>, slice_sizes = array<i64: 2, 2>}> : (tensor<4x3xf32>, tensor<2xi32>) -> tensor<2x2xf32>
  return %1 : tensor<2x2xf32>
}

// CHECK-LABEL: func.func @negative_gather_to_dynamic_slice_two_windows(
// CHECK:         stablehlo.gather
func.func @negative_gather_to_dynamic_slice_two_windows(%arg0: tensor<4x3xf32>, %arg1: tensor<2x1xi32>) -> tensor<2x3xf32> {
  %0 = "stablehlo.gather"(%arg0, %arg1) <{dimension_numbers = #stablehlo.gather<offset_dims = [1], collapsed_slice_dims = [0], start_index_map = [0], index_vector_dim = 1>, slice_sizes = array<i64: 1, 3>}> : (tensor<4x3xf32>, tensor<2x1xi32>) -> tensor<2x3xf32>
  return %0 : tensor<2x3xf32>
}

// CHECK-LABEL: func.func @negative_gather_to_dynamic_slice_whole_vector(
// CHECK:         stablehlo.gather
func.func @negative_gather_to_dynamic_slice_whole_vector(%arg0: tensor<4x3xf32>, %arg1: tensor<2xi32>) -> tensor<2x2xf32> {
  %0 = "stablehlo.gather"(%arg0, %arg1) <{dimension_numbers = #stablehlo.gather<offset_dims = [0, 1], start_index_map = [1, 0]>, slice_sizes = array<i64: 2, 2>}> : (tensor<4x3xf32>, tensor<2xi32>) -> tensor<2x2xf32>
  return %0 : tensor<2x2xf32>
}

// CHECK-LABEL: func.func @gather_of_broadcast(
// CHECK:         %[[V0:.+]] = stablehlo.broadcast_in_dim %arg0, dims = [1]
// CHECK:         return %[[V0]]
func.func @gather_of_broadcast(%arg0: tensor<3xf32>, %arg1: tensor<2x1xi32>) -> tensor<2x3xf32> {
  %0 = stablehlo.broadcast_in_dim %arg0, dims = [1] : (tensor<3xf32>) -> tensor<4x3xf32>
  %1 = "stablehlo.gather"(%0, %arg1) <{dimension_numbers = #stablehlo.gather<offset_dims = [1], collapsed_slice_dims = [0], start_index_map = [0], index_vector_dim = 1>, slice_sizes = array<i64: 1, 3>}> : (tensor<4x3xf32>, tensor<2x1xi32>) -> tensor<2x3xf32>
  return %1 : tensor<2x3xf32>
}

// CHECK-LABEL: func.func @negative_gather_of_broadcast_indexed_axis(
// CHECK:         stablehlo.broadcast_in_dim
// CHECK:         stablehlo.gather
func.func @negative_gather_of_broadcast_indexed_axis(%arg0: tensor<4xf32>, %arg1: tensor<2x1xi32>) -> tensor<2x3xf32> {
  %0 = stablehlo.broadcast_in_dim %arg0, dims = [0] : (tensor<4xf32>) -> tensor<4x3xf32>
  %1 = "stablehlo.gather"(%0, %arg1) <{dimension_numbers = #stablehlo.gather<offset_dims = [1], collapsed_slice_dims = [0], start_index_map = [0], index_vector_dim = 1>, slice_sizes = array<i64: 1, 3>}> : (tensor<4x3xf32>, tensor<2x1xi32>) -> tensor<2x3xf32>
  return %1 : tensor<2x3xf32>
}

// CHECK-LABEL: func.func @gather_at_repeated_indices(
// CHECK:         %[[I:.+]] = stablehlo.reshape %arg1 : (tensor<2xi32>) -> tensor<2x1xi32>
// CHECK:         %[[V0:.+]] = "stablehlo.gather"(%arg0, %[[I]])
// CHECK:         %[[V1:.+]] = stablehlo.broadcast_in_dim %[[V0]], dims = [1, 2]
// CHECK:         return %[[V1]]
func.func @gather_at_repeated_indices(%arg0: tensor<4x3xf32>, %arg1: tensor<2xi32>) -> tensor<3x2x3xf32> {
  %0 = stablehlo.broadcast_in_dim %arg1, dims = [1] : (tensor<2xi32>) -> tensor<3x2x1xi32>
  %1 = "stablehlo.gather"(%arg0, %0) <{dimension_numbers = #stablehlo.gather<offset_dims = [2], collapsed_slice_dims = [0], start_index_map = [0], index_vector_dim = 2>, slice_sizes = array<i64: 1, 3>}> : (tensor<4x3xf32>, tensor<3x2x1xi32>) -> tensor<3x2x3xf32>
  return %1 : tensor<3x2x3xf32>
}

// CHECK-LABEL: func.func @negative_gather_at_repeated_indices_within_vector(
// CHECK:         stablehlo.broadcast_in_dim
// CHECK:         stablehlo.gather
func.func @negative_gather_at_repeated_indices_within_vector(%arg0: tensor<4x3xf32>, %arg1: tensor<3xi32>) -> tensor<3xf32> {
  %0 = stablehlo.broadcast_in_dim %arg1, dims = [0] : (tensor<3xi32>) -> tensor<3x2xi32>
  %1 = "stablehlo.gather"(%arg0, %0) <{dimension_numbers = #stablehlo.gather<collapsed_slice_dims = [0, 1], start_index_map = [0, 1], index_vector_dim = 1>, slice_sizes = array<i64: 1, 1>}> : (tensor<4x3xf32>, tensor<3x2xi32>) -> tensor<3xf32>
  return %1 : tensor<3xf32>
}

// CHECK-LABEL: func.func @negative_gather_at_repeated_indices_batched(
// CHECK:         stablehlo.broadcast_in_dim
// CHECK:         stablehlo.gather
func.func @negative_gather_at_repeated_indices_batched(%arg0: tensor<2x3xf32>, %arg1: tensor<3xi32>) -> tensor<2x3xf32> {
  %0 = stablehlo.broadcast_in_dim %arg1, dims = [1] : (tensor<3xi32>) -> tensor<2x3x1xi32>
  %1 = "stablehlo.gather"(%arg0, %0) <{dimension_numbers = #stablehlo.gather<collapsed_slice_dims = [1], operand_batching_dims = [0], start_indices_batching_dims = [0], start_index_map = [1], index_vector_dim = 2>, slice_sizes = array<i64: 1, 1>}> : (tensor<2x3xf32>, tensor<2x3x1xi32>) -> tensor<2x3xf32>
  return %1 : tensor<2x3xf32>
}

// CHECK-LABEL: func.func @negative_gather_at_repeated_indices_shared(
// CHECK:         stablehlo.broadcast_in_dim
// CHECK:         stablehlo.gather
func.func @negative_gather_at_repeated_indices_shared(%arg0: tensor<2xi32>, %arg1: tensor<4xf32>) -> (tensor<3x2x1xi32>, tensor<3x2xf32>) {
  %0 = stablehlo.broadcast_in_dim %arg0, dims = [1] : (tensor<2xi32>) -> tensor<3x2x1xi32>
  %1 = "stablehlo.gather"(%arg1, %0) <{dimension_numbers = #stablehlo.gather<collapsed_slice_dims = [0], start_index_map = [0], index_vector_dim = 2>, slice_sizes = array<i64: 1>}> : (tensor<4xf32>, tensor<3x2x1xi32>) -> tensor<3x2xf32>
  return %0, %1 : tensor<3x2x1xi32>, tensor<3x2xf32>
}

// CHECK-LABEL: func.func @reshape_of_gather(
// CHECK:         %[[V0:.+]] = "stablehlo.gather"(%arg0, %arg1)
// CHECK:         return %[[V0]]
func.func @reshape_of_gather(%arg0: tensor<4x3xf32>, %arg1: tensor<2x1xi32>) -> tensor<2x3xf32> {
  %0 = "stablehlo.gather"(%arg0, %arg1) <{dimension_numbers = #stablehlo.gather<offset_dims = [1, 2], start_index_map = [0], index_vector_dim = 1>, slice_sizes = array<i64: 1, 3>}> : (tensor<4x3xf32>, tensor<2x1xi32>) -> tensor<2x1x3xf32>
  %1 = stablehlo.reshape %0 : (tensor<2x1x3xf32>) -> tensor<2x3xf32>
  return %1 : tensor<2x3xf32>
}

// CHECK-LABEL: func.func @reshape_of_gather_constant_indices(
// CHECK:         %[[V0:.+]] = stablehlo.reshape %{{[a-z_0-9]+}} : {{.+}} -> tensor<2x2x1xi32>
// CHECK:         %[[V1:.+]] = "stablehlo.gather"(%arg0, %[[V0]])
// CHECK:         return %[[V1]]
func.func @reshape_of_gather_constant_indices(%arg0: tensor<6x3xf32>) -> tensor<2x2x3xf32> {
  %c = stablehlo.constant dense<[[0], [5], [1], [3]]> : tensor<4x1xi32>
  %0 = "stablehlo.gather"(%arg0, %c) <{dimension_numbers = #stablehlo.gather<offset_dims = [1], collapsed_slice_dims = [0], start_index_map = [0], index_vector_dim = 1>, slice_sizes = array<i64: 1, 3>}> : (tensor<6x3xf32>, tensor<4x1xi32>) -> tensor<4x3xf32>
  %1 = stablehlo.reshape %0 : (tensor<4x3xf32>) -> tensor<2x2x3xf32>
  return %1 : tensor<2x2x3xf32>
}

// CHECK-LABEL: func.func @negative_reshape_of_gather_merges_window(
// CHECK:         stablehlo.gather
// CHECK:         stablehlo.reshape
func.func @negative_reshape_of_gather_merges_window(%arg0: tensor<4x3xf32>, %arg1: tensor<2x1xi32>) -> tensor<6xf32> {
  %0 = "stablehlo.gather"(%arg0, %arg1) <{dimension_numbers = #stablehlo.gather<offset_dims = [1], collapsed_slice_dims = [0], start_index_map = [0], index_vector_dim = 1>, slice_sizes = array<i64: 1, 3>}> : (tensor<4x3xf32>, tensor<2x1xi32>) -> tensor<2x3xf32>
  %1 = stablehlo.reshape %0 : (tensor<2x3xf32>) -> tensor<6xf32>
  return %1 : tensor<6xf32>
}

// CHECK-LABEL: func.func @negative_reshape_of_gather_needs_reshape(
// CHECK:         stablehlo.gather
// CHECK:         stablehlo.reshape
func.func @negative_reshape_of_gather_needs_reshape(%arg0: tensor<4x3xf32>, %arg1: tensor<4x1xi32>) -> tensor<2x2x3xf32> {
  %0 = "stablehlo.gather"(%arg0, %arg1) <{dimension_numbers = #stablehlo.gather<offset_dims = [1], collapsed_slice_dims = [0], start_index_map = [0], index_vector_dim = 1>, slice_sizes = array<i64: 1, 3>}> : (tensor<4x3xf32>, tensor<4x1xi32>) -> tensor<4x3xf32>
  %1 = stablehlo.reshape %0 : (tensor<4x3xf32>) -> tensor<2x2x3xf32>
  return %1 : tensor<2x2x3xf32>
}

// CHECK-LABEL: func.func @negative_reshape_of_gather_shared(
// CHECK:         stablehlo.gather
// CHECK:         stablehlo.reshape
func.func @negative_reshape_of_gather_shared(%arg0: tensor<4x3xf32>, %arg1: tensor<2x1xi32>) -> (tensor<2x1x3xf32>, tensor<2x3xf32>) {
  %0 = "stablehlo.gather"(%arg0, %arg1) <{dimension_numbers = #stablehlo.gather<offset_dims = [1, 2], start_index_map = [0], index_vector_dim = 1>, slice_sizes = array<i64: 1, 3>}> : (tensor<4x3xf32>, tensor<2x1xi32>) -> tensor<2x1x3xf32>
  %1 = stablehlo.reshape %0 : (tensor<2x1x3xf32>) -> tensor<2x3xf32>
  return %0, %1 : tensor<2x1x3xf32>, tensor<2x3xf32>
}

// CHECK-LABEL: func.func @transpose_of_gather(
// CHECK:         %[[V0:.+]] = "stablehlo.gather"(%arg0, %arg1)
// CHECK:         return %[[V0]]
func.func @transpose_of_gather(%arg0: tensor<4x3xf32>, %arg1: tensor<2x1xi32>) -> tensor<3x2xf32> {
  %0 = "stablehlo.gather"(%arg0, %arg1) <{dimension_numbers = #stablehlo.gather<offset_dims = [1], collapsed_slice_dims = [0], start_index_map = [0], index_vector_dim = 1>, slice_sizes = array<i64: 1, 3>}> : (tensor<4x3xf32>, tensor<2x1xi32>) -> tensor<2x3xf32>
  %1 = stablehlo.transpose %0, dims = [1, 0] : (tensor<2x3xf32>) -> tensor<3x2xf32>
  return %1 : tensor<3x2xf32>
}

// CHECK-LABEL: func.func @negative_transpose_of_gather_reorders_indices(
// CHECK:         stablehlo.gather
// CHECK:         stablehlo.transpose
func.func @negative_transpose_of_gather_reorders_indices(%arg0: tensor<4xf32>, %arg1: tensor<2x3x1xi32>) -> tensor<3x2xf32> {
  %0 = "stablehlo.gather"(%arg0, %arg1) <{dimension_numbers = #stablehlo.gather<collapsed_slice_dims = [0], start_index_map = [0], index_vector_dim = 2>, slice_sizes = array<i64: 1>}> : (tensor<4xf32>, tensor<2x3x1xi32>) -> tensor<2x3xf32>
  %1 = stablehlo.transpose %0, dims = [1, 0] : (tensor<2x3xf32>) -> tensor<3x2xf32>
  return %1 : tensor<3x2xf32>
}

// CHECK-LABEL: func.func @negative_transpose_of_gather_shared(
// CHECK:         stablehlo.gather
// CHECK:         stablehlo.transpose
func.func @negative_transpose_of_gather_shared(%arg0: tensor<4x3xf32>, %arg1: tensor<2x1xi32>) -> (tensor<2x3xf32>, tensor<3x2xf32>) {
  %0 = "stablehlo.gather"(%arg0, %arg1) <{dimension_numbers = #stablehlo.gather<offset_dims = [1], collapsed_slice_dims = [0], start_index_map = [0], index_vector_dim = 1>, slice_sizes = array<i64: 1, 3>}> : (tensor<4x3xf32>, tensor<2x1xi32>) -> tensor<2x3xf32>
  %1 = stablehlo.transpose %0, dims = [1, 0] : (tensor<2x3xf32>) -> tensor<3x2xf32>
  return %0, %1 : tensor<2x3xf32>, tensor<3x2xf32>
}

// CHECK-LABEL: func.func @gather_of_transpose(
// CHECK:         %[[V0:.+]] = "stablehlo.gather"(%arg0, %arg1)
// CHECK:         return %[[V0]]
func.func @gather_of_transpose(%arg0: tensor<3x4xf32>, %arg1: tensor<2x1xi32>) -> tensor<2x3xf32> {
  %0 = stablehlo.transpose %arg0, dims = [1, 0] : (tensor<3x4xf32>) -> tensor<4x3xf32>
  %1 = "stablehlo.gather"(%0, %arg1) <{dimension_numbers = #stablehlo.gather<offset_dims = [1], collapsed_slice_dims = [0], start_index_map = [0], index_vector_dim = 1>, slice_sizes = array<i64: 1, 3>}> : (tensor<4x3xf32>, tensor<2x1xi32>) -> tensor<2x3xf32>
  return %1 : tensor<2x3xf32>
}

// CHECK-LABEL: func.func @negative_gather_of_transpose_reorders_window(
// CHECK:         stablehlo.transpose
// CHECK:         stablehlo.gather
func.func @negative_gather_of_transpose_reorders_window(%arg0: tensor<3x4xf32>, %arg1: tensor<2x1xi32>) -> tensor<2x2x3xf32> {
  %0 = stablehlo.transpose %arg0, dims = [1, 0] : (tensor<3x4xf32>) -> tensor<4x3xf32>
  %1 = "stablehlo.gather"(%0, %arg1) <{dimension_numbers = #stablehlo.gather<offset_dims = [1, 2], start_index_map = [0], index_vector_dim = 1>, slice_sizes = array<i64: 2, 3>}> : (tensor<4x3xf32>, tensor<2x1xi32>) -> tensor<2x2x3xf32>
  return %1 : tensor<2x2x3xf32>
}

// CHECK-LABEL: func.func @negative_gather_of_transpose_shared(
// CHECK:         stablehlo.transpose
// CHECK:         stablehlo.gather
func.func @negative_gather_of_transpose_shared(%arg0: tensor<3x4xf32>, %arg1: tensor<2x1xi32>) -> (tensor<4x3xf32>, tensor<2x3xf32>) {
  %0 = stablehlo.transpose %arg0, dims = [1, 0] : (tensor<3x4xf32>) -> tensor<4x3xf32>
  %1 = "stablehlo.gather"(%0, %arg1) <{dimension_numbers = #stablehlo.gather<offset_dims = [1], collapsed_slice_dims = [0], start_index_map = [0], index_vector_dim = 1>, slice_sizes = array<i64: 1, 3>}> : (tensor<4x3xf32>, tensor<2x1xi32>) -> tensor<2x3xf32>
  return %0, %1 : tensor<4x3xf32>, tensor<2x3xf32>
}
