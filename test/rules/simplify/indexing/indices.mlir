// RUN: opt-tool --simplify --only=indexing,index-vector-implicit,index-drop-zeros,index-of-clamp %s | FileCheck %s

// CHECK-LABEL: func.func @index_vector_implicit(
// CHECK:         %[[V0:.+]] = "stablehlo.gather"(%arg0, %arg1)
// CHECK:         return %[[V0]]
func.func @index_vector_implicit(%arg0: tensor<2x3xf32>, %arg1: tensor<2xi32>) -> tensor<2xf32> {
  %0 = stablehlo.reshape %arg1 : (tensor<2xi32>) -> tensor<1x2xi32>
  %1 = "stablehlo.gather"(%arg0, %0) <{dimension_numbers = #stablehlo.gather<collapsed_slice_dims = [1], operand_batching_dims = [0], start_indices_batching_dims = [1], start_index_map = [1]>, slice_sizes = array<i64: 1, 1>}> : (tensor<2x3xf32>, tensor<1x2xi32>) -> tensor<2xf32>
  return %1 : tensor<2xf32>
}

// CHECK-LABEL: func.func @index_vector_implicit_scatter(
// CHECK:         %[[V0:.+]] = "stablehlo.scatter"(%arg0, %arg1, %arg2)
// CHECK:         %[[V1:.+]] = stablehlo.add %arg3, %arg4
// CHECK:         return %[[V0]]
func.func @index_vector_implicit_scatter(%arg0: tensor<4xf32>, %arg1: tensor<2xi32>, %arg2: tensor<2xf32>) -> tensor<4xf32> {
  %0 = stablehlo.reshape %arg1 : (tensor<2xi32>) -> tensor<2x1xi32>
  %1 = "stablehlo.scatter"(%arg0, %0, %arg2) <{scatter_dimension_numbers = #stablehlo.scatter<inserted_window_dims = [0], scatter_dims_to_operand_dims = [0], index_vector_dim = 1>}> ({
  ^bb0(%arg3: tensor<f32>, %arg4: tensor<f32>):
    %2 = stablehlo.add %arg3, %arg4 : tensor<f32>
    stablehlo.return %2 : tensor<f32>
  }) : (tensor<4xf32>, tensor<2x1xi32>, tensor<2xf32>) -> tensor<4xf32>
  return %1 : tensor<4xf32>
}

// CHECK-LABEL: func.func @negative_index_vector_implicit_splits(
// CHECK:         stablehlo.reshape
// CHECK:         stablehlo.gather
func.func @negative_index_vector_implicit_splits(%arg0: tensor<4xf32>, %arg1: tensor<4xi32>) -> tensor<2x2xf32> {
  %0 = stablehlo.reshape %arg1 : (tensor<4xi32>) -> tensor<2x2x1xi32>
  %1 = "stablehlo.gather"(%arg0, %0) <{dimension_numbers = #stablehlo.gather<collapsed_slice_dims = [0], start_index_map = [0], index_vector_dim = 2>, slice_sizes = array<i64: 1>}> : (tensor<4xf32>, tensor<2x2x1xi32>) -> tensor<2x2xf32>
  return %1 : tensor<2x2xf32>
}

// CHECK-LABEL: func.func @index_drop_zeros(
// CHECK:         %[[V0:.+]] = "stablehlo.gather"(%arg0, %arg1)
// CHECK:         return %[[V0]]
func.func @index_drop_zeros(%arg0: tensor<4x3xf32>, %arg1: tensor<2x1xi32>) -> tensor<2x2xf32> {
  %c = stablehlo.constant dense<0> : tensor<i32>
  %0 = stablehlo.pad %arg1, %c, low = [0, 1], high = [0, 0], interior = [0, 0] : (tensor<2x1xi32>, tensor<i32>) -> tensor<2x2xi32>
  %1 = "stablehlo.gather"(%arg0, %0) <{dimension_numbers = #stablehlo.gather<offset_dims = [1], collapsed_slice_dims = [1], start_index_map = [0, 1], index_vector_dim = 1>, slice_sizes = array<i64: 2, 1>}> : (tensor<4x3xf32>, tensor<2x2xi32>) -> tensor<2x2xf32>
  return %1 : tensor<2x2xf32>
}

// CHECK-LABEL: func.func @index_drop_zeros_scatter(
// CHECK:         %[[V0:.+]] = "stablehlo.scatter"(%arg0, %arg1, %arg2)
// CHECK:         %[[V1:.+]] = stablehlo.add %arg3, %arg4
// CHECK:         return %[[V0]]
func.func @index_drop_zeros_scatter(%arg0: tensor<4x3xf32>, %arg1: tensor<2x1xi32>, %arg2: tensor<2xf32>) -> tensor<4x3xf32> {
  %c = stablehlo.constant dense<0> : tensor<2x1xi32>
  %0 = stablehlo.concatenate %arg1, %c, dim = 1 : (tensor<2x1xi32>, tensor<2x1xi32>) -> tensor<2x2xi32>
  %1 = "stablehlo.scatter"(%arg0, %0, %arg2) <{scatter_dimension_numbers = #stablehlo.scatter<inserted_window_dims = [0, 1], scatter_dims_to_operand_dims = [0, 1], index_vector_dim = 1>}> ({
  ^bb0(%arg3: tensor<f32>, %arg4: tensor<f32>):
    %2 = stablehlo.add %arg3, %arg4 : tensor<f32>
    stablehlo.return %2 : tensor<f32>
  }) : (tensor<4x3xf32>, tensor<2x2xi32>, tensor<2xf32>) -> tensor<4x3xf32>
  return %1 : tensor<4x3xf32>
}

// CHECK-LABEL: func.func @negative_index_drop_zeros_ones(
// CHECK:         stablehlo.pad
// CHECK:         stablehlo.gather
func.func @negative_index_drop_zeros_ones(%arg0: tensor<4x3xf32>, %arg1: tensor<2x1xi32>) -> tensor<2x2xf32> {
  %c = stablehlo.constant dense<1> : tensor<i32>
  %0 = stablehlo.pad %arg1, %c, low = [0, 1], high = [0, 0], interior = [0, 0] : (tensor<2x1xi32>, tensor<i32>) -> tensor<2x2xi32>
  %1 = "stablehlo.gather"(%arg0, %0) <{dimension_numbers = #stablehlo.gather<offset_dims = [1], collapsed_slice_dims = [1], start_index_map = [0, 1], index_vector_dim = 1>, slice_sizes = array<i64: 2, 1>}> : (tensor<4x3xf32>, tensor<2x2xi32>) -> tensor<2x2xf32>
  return %1 : tensor<2x2xf32>
}

// CHECK-LABEL: func.func @negative_index_drop_zeros_whole_index(
// CHECK:         stablehlo.concatenate
// CHECK:         stablehlo.gather
func.func @negative_index_drop_zeros_whole_index(%arg0: tensor<4xf32>, %arg1: tensor<2x1xi32>) -> tensor<3xf32> {
  %c = stablehlo.constant dense<0> : tensor<1x1xi32>
  %0 = stablehlo.concatenate %arg1, %c, dim = 0 : (tensor<2x1xi32>, tensor<1x1xi32>) -> tensor<3x1xi32>
  %1 = "stablehlo.gather"(%arg0, %0) <{dimension_numbers = #stablehlo.gather<collapsed_slice_dims = [0], start_index_map = [0], index_vector_dim = 1>, slice_sizes = array<i64: 1>}> : (tensor<4xf32>, tensor<3x1xi32>) -> tensor<3xf32>
  return %1 : tensor<3xf32>
}

// CHECK-LABEL: func.func @index_of_clamp(
// CHECK:         %[[V0:.+]] = "stablehlo.gather"(%arg0, %arg1)
// CHECK:         return %[[V0]]
func.func @index_of_clamp(%arg0: tensor<4xf32>, %arg1: tensor<2x1xi32>) -> tensor<2xf32> {
  %c = stablehlo.constant dense<0> : tensor<i32>
  %c_0 = stablehlo.constant dense<3> : tensor<i32>
  %0 = stablehlo.clamp %c, %arg1, %c_0 : (tensor<i32>, tensor<2x1xi32>, tensor<i32>) -> tensor<2x1xi32>
  %1 = "stablehlo.gather"(%arg0, %0) <{dimension_numbers = #stablehlo.gather<collapsed_slice_dims = [0], start_index_map = [0], index_vector_dim = 1>, slice_sizes = array<i64: 1>}> : (tensor<4xf32>, tensor<2x1xi32>) -> tensor<2xf32>
  return %1 : tensor<2xf32>
}

// CHECK-LABEL: func.func @negative_index_of_clamp_narrower(
// CHECK:         stablehlo.clamp
// CHECK:         stablehlo.gather
func.func @negative_index_of_clamp_narrower(%arg0: tensor<4xf32>, %arg1: tensor<2x1xi32>) -> tensor<2xf32> {
  %c = stablehlo.constant dense<0> : tensor<i32>
  %c_0 = stablehlo.constant dense<2> : tensor<i32>
  %0 = stablehlo.clamp %c, %arg1, %c_0 : (tensor<i32>, tensor<2x1xi32>, tensor<i32>) -> tensor<2x1xi32>
  %1 = "stablehlo.gather"(%arg0, %0) <{dimension_numbers = #stablehlo.gather<collapsed_slice_dims = [0], start_index_map = [0], index_vector_dim = 1>, slice_sizes = array<i64: 1>}> : (tensor<4xf32>, tensor<2x1xi32>) -> tensor<2xf32>
  return %1 : tensor<2xf32>
}
