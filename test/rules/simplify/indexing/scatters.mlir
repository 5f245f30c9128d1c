// RUN: opt-tool --simplify --only=indexing,scatter-to-update %s | FileCheck %s

// CHECK-LABEL: func.func @scatter_nothing(
// CHECK:         return %arg0, %arg2
func.func @scatter_nothing(%arg0: tensor<3xf32>, %arg1: tensor<1xf32>, %arg2: tensor<3xf32>, %arg3: tensor<0x1xi32>, %arg4: tensor<0xf32>) -> (tensor<3xf32>, tensor<3xf32>) {
  %c = stablehlo.constant dense<3> : tensor<1x1xi32>
  %0 = "stablehlo.scatter"(%arg0, %c, %arg1) <{scatter_dimension_numbers = #stablehlo.scatter<inserted_window_dims = [0], scatter_dims_to_operand_dims = [0], index_vector_dim = 1>}> ({
  ^bb0(%arg5: tensor<f32>, %arg6: tensor<f32>):
    stablehlo.return %arg6 : tensor<f32>
  }) : (tensor<3xf32>, tensor<1x1xi32>, tensor<1xf32>) -> tensor<3xf32>
  %1 = "stablehlo.scatter"(%arg2, %arg3, %arg4) <{scatter_dimension_numbers = #stablehlo.scatter<inserted_window_dims = [0], scatter_dims_to_operand_dims = [0], index_vector_dim = 1>}> ({
  ^bb0(%arg5: tensor<f32>, %arg6: tensor<f32>):
    stablehlo.return %arg6 : tensor<f32>
  }) : (tensor<3xf32>, tensor<0x1xi32>, tensor<0xf32>) -> tensor<3xf32>
  return %0, %1 : tensor<3xf32>, tensor<3xf32>
}

// CHECK-LABEL: func.func @negative_scatter_nothing_may_land(
// CHECK:         stablehlo.scatter
// CHECK:         stablehlo.add
func.func @negative_scatter_nothing_may_land(%arg0: tensor<3xf32>, %arg1: tensor<2x1xi32>, %arg2: tensor<2xf32>) -> tensor<3xf32> {
  %0 = "stablehlo.scatter"(%arg0, %arg1, %arg2) <{scatter_dimension_numbers = #stablehlo.scatter<inserted_window_dims = [0], scatter_dims_to_operand_dims = [0], index_vector_dim = 1>}> ({
  ^bb0(%arg3: tensor<f32>, %arg4: tensor<f32>):
    %1 = stablehlo.add %arg3, %arg4 : tensor<f32>
    stablehlo.return %1 : tensor<f32>
  }) : (tensor<3xf32>, tensor<2x1xi32>, tensor<2xf32>) -> tensor<3xf32>
  return %0 : tensor<3xf32>
}

// CHECK-LABEL: func.func @scatter_to_update(
// CHECK:         %[[V0:.+]] = stablehlo.dynamic_update_slice %arg0, %arg1, %{{[a-z_0-9]+}}, %{{[a-z_0-9]+}}
// CHECK:         return %[[V0]]
func.func @scatter_to_update(%arg0: tensor<4x2xf32>, %arg1: tensor<2x2xf32>) -> tensor<4x2xf32> {
  %c = stablehlo.constant dense<[[1], [2]]> : tensor<2x1xi32>
  %0 = "stablehlo.scatter"(%arg0, %c, %arg1) <{scatter_dimension_numbers = #stablehlo.scatter<update_window_dims = [1], inserted_window_dims = [0], scatter_dims_to_operand_dims = [0], index_vector_dim = 1>}> ({
  ^bb0(%arg2: tensor<f32>, %arg3: tensor<f32>):
    stablehlo.return %arg3 : tensor<f32>
  }) : (tensor<4x2xf32>, tensor<2x1xi32>, tensor<2x2xf32>) -> tensor<4x2xf32>
  return %0 : tensor<4x2xf32>
}

// CHECK-LABEL: func.func @scatter_to_update_everything(
// CHECK:         %[[V0:.+]] = stablehlo.reverse %arg1, dims = [0]
// CHECK:         %[[V1:.+]] = stablehlo.maximum %arg0, %[[V0]]
// CHECK:         return %[[V1]]
func.func @scatter_to_update_everything(%arg0: tensor<3xf32>, %arg1: tensor<3xf32>) -> tensor<3xf32> {
  %c = stablehlo.constant dense<[[2], [1], [0]]> : tensor<3x1xi32>
  %0 = "stablehlo.scatter"(%arg0, %c, %arg1) <{scatter_dimension_numbers = #stablehlo.scatter<inserted_window_dims = [0], scatter_dims_to_operand_dims = [0], index_vector_dim = 1>}> ({
  ^bb0(%arg2: tensor<f32>, %arg3: tensor<f32>):
    %1 = stablehlo.maximum %arg2, %arg3 : tensor<f32>
    stablehlo.return %1 : tensor<f32>
  }) : (tensor<3xf32>, tensor<3x1xi32>, tensor<3xf32>) -> tensor<3xf32>
  return %0 : tensor<3xf32>
}

// CHECK-LABEL: func.func @scatter_to_update_pads(
// CHECK:         %[[V0:.+]] = stablehlo.pad %arg1, %arg0, low = [1], high = [1], interior = [1]
// CHECK:         return %[[V0]]
func.func @scatter_to_update_pads(%arg0: tensor<f32>, %arg1: tensor<2xf32>) -> tensor<5xf32> {
  %0 = stablehlo.broadcast_in_dim %arg0, dims = [] : (tensor<f32>) -> tensor<5xf32>
  %c = stablehlo.constant dense<[[1], [3]]> : tensor<2x1xi32>
  %1 = "stablehlo.scatter"(%0, %c, %arg1) <{scatter_dimension_numbers = #stablehlo.scatter<inserted_window_dims = [0], scatter_dims_to_operand_dims = [0], index_vector_dim = 1>}> ({
  ^bb0(%arg2: tensor<f32>, %arg3: tensor<f32>):
    stablehlo.return %arg3 : tensor<f32>
  }) : (tensor<5xf32>, tensor<2x1xi32>, tensor<2xf32>) -> tensor<5xf32>
  return %1 : tensor<5xf32>
}

// CHECK-LABEL: func.func @negative_scatter_to_update_out_of_bounds(
// CHECK:         stablehlo.scatter
func.func @negative_scatter_to_update_out_of_bounds(%arg0: tensor<3xf32>, %arg1: tensor<2xf32>) -> tensor<3xf32> {
  %c = stablehlo.constant dense<[[2], [3]]> : tensor<2x1xi32>
  %0 = "stablehlo.scatter"(%arg0, %c, %arg1) <{scatter_dimension_numbers = #stablehlo.scatter<inserted_window_dims = [0], scatter_dims_to_operand_dims = [0], index_vector_dim = 1>}> ({
  ^bb0(%arg2: tensor<f32>, %arg3: tensor<f32>):
    stablehlo.return %arg3 : tensor<f32>
  }) : (tensor<3xf32>, tensor<2x1xi32>, tensor<2xf32>) -> tensor<3xf32>
  return %0 : tensor<3xf32>
}

// CHECK-LABEL: func.func @negative_scatter_to_update_duplicates(
// CHECK:         stablehlo.scatter
// CHECK:         stablehlo.add
func.func @negative_scatter_to_update_duplicates(%arg0: tensor<2xf32>) -> tensor<3xf32> {
  %cst = stablehlo.constant dense<0.000000e+00> : tensor<3xf32>
  %c = stablehlo.constant dense<1> : tensor<2x1xi32>
  %0 = "stablehlo.scatter"(%cst, %c, %arg0) <{scatter_dimension_numbers = #stablehlo.scatter<inserted_window_dims = [0], scatter_dims_to_operand_dims = [0], index_vector_dim = 1>}> ({
  ^bb0(%arg1: tensor<f32>, %arg2: tensor<f32>):
    %1 = stablehlo.add %arg1, %arg2 : tensor<f32>
    stablehlo.return %1 : tensor<f32>
  }) : (tensor<3xf32>, tensor<2x1xi32>, tensor<2xf32>) -> tensor<3xf32>
  return %0 : tensor<3xf32>
}

// CHECK-LABEL: func.func @negative_scatter_to_update_uneven(
// CHECK:         stablehlo.scatter
func.func @negative_scatter_to_update_uneven(%arg0: tensor<4xf32>, %arg1: tensor<3xf32>) -> tensor<4xf32> {
  %c = stablehlo.constant dense<[[0], [1], [3]]> : tensor<3x1xi32>
  %0 = "stablehlo.scatter"(%arg0, %c, %arg1) <{scatter_dimension_numbers = #stablehlo.scatter<inserted_window_dims = [0], scatter_dims_to_operand_dims = [0], index_vector_dim = 1>}> ({
  ^bb0(%arg2: tensor<f32>, %arg3: tensor<f32>):
    stablehlo.return %arg3 : tensor<f32>
  }) : (tensor<4xf32>, tensor<3x1xi32>, tensor<3xf32>) -> tensor<4xf32>
  return %0 : tensor<4xf32>
}

// CHECK-LABEL: func.func @negative_scatter_to_update_gaps(
// CHECK:         stablehlo.scatter
func.func @negative_scatter_to_update_gaps(%arg0: tensor<4xf32>, %arg1: tensor<2xf32>) -> tensor<4xf32> {
  %c = stablehlo.constant dense<[[0], [2]]> : tensor<2x1xi32>
  %0 = "stablehlo.scatter"(%arg0, %c, %arg1) <{scatter_dimension_numbers = #stablehlo.scatter<inserted_window_dims = [0], scatter_dims_to_operand_dims = [0], index_vector_dim = 1>}> ({
  ^bb0(%arg2: tensor<f32>, %arg3: tensor<f32>):
    stablehlo.return %arg3 : tensor<f32>
  }) : (tensor<4xf32>, tensor<2x1xi32>, tensor<2xf32>) -> tensor<4xf32>
  return %0 : tensor<4xf32>
}

// CHECK-LABEL: func.func @negative_scatter_to_update_combines(
// CHECK:         stablehlo.scatter
// CHECK:         stablehlo.add
func.func @negative_scatter_to_update_combines(%arg0: tensor<4xf32>, %arg1: tensor<2xf32>) -> tensor<4xf32> {
  %c = stablehlo.constant dense<[[0], [1]]> : tensor<2x1xi32>
  %0 = "stablehlo.scatter"(%arg0, %c, %arg1) <{scatter_dimension_numbers = #stablehlo.scatter<inserted_window_dims = [0], scatter_dims_to_operand_dims = [0], index_vector_dim = 1>}> ({
  ^bb0(%arg2: tensor<f32>, %arg3: tensor<f32>):
    %1 = stablehlo.add %arg2, %arg3 : tensor<f32>
    stablehlo.return %1 : tensor<f32>
  }) : (tensor<4xf32>, tensor<2x1xi32>, tensor<2xf32>) -> tensor<4xf32>
  return %0 : tensor<4xf32>
}

// CHECK-LABEL: func.func @negative_scatter_to_update_other_body(
// CHECK:         stablehlo.scatter
// CHECK:         stablehlo.subtract
func.func @negative_scatter_to_update_other_body(%arg0: tensor<2xf32>, %arg1: tensor<2xf32>) -> tensor<2xf32> {
  %c = stablehlo.constant dense<[[0], [1]]> : tensor<2x1xi32>
  %0 = "stablehlo.scatter"(%arg0, %c, %arg1) <{scatter_dimension_numbers = #stablehlo.scatter<inserted_window_dims = [0], scatter_dims_to_operand_dims = [0], index_vector_dim = 1>}> ({
  ^bb0(%arg2: tensor<f32>, %arg3: tensor<f32>):
    %1 = stablehlo.subtract %arg2, %arg3 : tensor<f32>
    stablehlo.return %1 : tensor<f32>
  }) : (tensor<2xf32>, tensor<2x1xi32>, tensor<2xf32>) -> tensor<2xf32>
  return %0 : tensor<2xf32>
}

// CHECK-LABEL: func.func @scatter_to_dynamic_update(
// CHECK:         %[[V0:.+]] = stablehlo.clamp %{{[a-z_0-9]+}}, %arg1, %{{[a-z_0-9]+}}
// CHECK:         %[[V1:.+]] = stablehlo.reshape %arg2 : {{.+}} -> tensor<1x2xf32>
// CHECK:         %[[V2:.+]] = stablehlo.reshape %[[V0]] : {{.+}} -> tensor<i32>
// CHECK:         %[[V3:.+]] = stablehlo.dynamic_update_slice %arg0, %[[V1]], %[[V2]], %{{[a-z_0-9]+}}
// CHECK:         return %[[V3]]
func.func @scatter_to_dynamic_update(%arg0: tensor<4x2xf32>, %arg1: tensor<1xi32>, %arg2: tensor<2xf32>) -> tensor<4x2xf32> {
  %c = stablehlo.constant dense<0> : tensor<i32>
  %c_0 = stablehlo.constant dense<3> : tensor<i32>
  %0 = stablehlo.clamp %c, %arg1, %c_0 : (tensor<i32>, tensor<1xi32>, tensor<i32>) -> tensor<1xi32>
  %1 = "stablehlo.scatter"(%arg0, %0, %arg2) <{scatter_dimension_numbers = #stablehlo.scatter<update_window_dims = [0], inserted_window_dims = [0], scatter_dims_to_operand_dims = [0]>}> ({
  ^bb0(%arg3: tensor<f32>, %arg4: tensor<f32>):
    stablehlo.return %arg4 : tensor<f32>
  }) : (tensor<4x2xf32>, tensor<1xi32>, tensor<2xf32>) -> tensor<4x2xf32>
  return %1 : tensor<4x2xf32>
}

// CHECK-LABEL: func.func @negative_scatter_to_dynamic_update_high(
// CHECK:         stablehlo.clamp
// CHECK:         stablehlo.scatter
func.func @negative_scatter_to_dynamic_update_high(%arg0: tensor<4x2xf32>, %arg1: tensor<1xi32>, %arg2: tensor<2xf32>) -> tensor<4x2xf32> {
  %c = stablehlo.constant dense<0> : tensor<i32>
  %c_0 = stablehlo.constant dense<4> : tensor<i32>
  %0 = stablehlo.clamp %c, %arg1, %c_0 : (tensor<i32>, tensor<1xi32>, tensor<i32>) -> tensor<1xi32>
  %1 = "stablehlo.scatter"(%arg0, %0, %arg2) <{scatter_dimension_numbers = #stablehlo.scatter<update_window_dims = [0], inserted_window_dims = [0], scatter_dims_to_operand_dims = [0]>}> ({
  ^bb0(%arg3: tensor<f32>, %arg4: tensor<f32>):
    stablehlo.return %arg4 : tensor<f32>
  }) : (tensor<4x2xf32>, tensor<1xi32>, tensor<2xf32>) -> tensor<4x2xf32>
  return %1 : tensor<4x2xf32>
}

// CHECK-LABEL: func.func @negative_scatter_to_dynamic_update_low(
// CHECK:         stablehlo.clamp
// CHECK:         stablehlo.scatter
func.func @negative_scatter_to_dynamic_update_low(%arg0: tensor<4x2xf32>, %arg1: tensor<1xi32>, %arg2: tensor<2xf32>) -> tensor<4x2xf32> {
  %c = stablehlo.constant dense<-1> : tensor<i32>
  %c_0 = stablehlo.constant dense<3> : tensor<i32>
  %0 = stablehlo.clamp %c, %arg1, %c_0 : (tensor<i32>, tensor<1xi32>, tensor<i32>) -> tensor<1xi32>
  %1 = "stablehlo.scatter"(%arg0, %0, %arg2) <{scatter_dimension_numbers = #stablehlo.scatter<update_window_dims = [0], inserted_window_dims = [0], scatter_dims_to_operand_dims = [0]>}> ({
  ^bb0(%arg3: tensor<f32>, %arg4: tensor<f32>):
    stablehlo.return %arg4 : tensor<f32>
  }) : (tensor<4x2xf32>, tensor<1xi32>, tensor<2xf32>) -> tensor<4x2xf32>
  return %1 : tensor<4x2xf32>
}

// CHECK-LABEL: func.func @negative_scatter_to_dynamic_update_combines(
// CHECK:         stablehlo.clamp
// CHECK:         stablehlo.scatter
// CHECK:         stablehlo.add
func.func @negative_scatter_to_dynamic_update_combines(%arg0: tensor<4x2xf32>, %arg1: tensor<1xi32>, %arg2: tensor<2xf32>) -> tensor<4x2xf32> {
  %c = stablehlo.constant dense<0> : tensor<i32>
  %c_0 = stablehlo.constant dense<3> : tensor<i32>
  %0 = stablehlo.clamp %c, %arg1, %c_0 : (tensor<i32>, tensor<1xi32>, tensor<i32>) -> tensor<1xi32>
  %1 = "stablehlo.scatter"(%arg0, %0, %arg2) <{scatter_dimension_numbers = #stablehlo.scatter<update_window_dims = [0], inserted_window_dims = [0], scatter_dims_to_operand_dims = [0]>}> ({
  ^bb0(%arg3: tensor<f32>, %arg4: tensor<f32>):
    %2 = stablehlo.add %arg3, %arg4 : tensor<f32>
    stablehlo.return %2 : tensor<f32>
  }) : (tensor<4x2xf32>, tensor<1xi32>, tensor<2xf32>) -> tensor<4x2xf32>
  return %1 : tensor<4x2xf32>
}

// CHECK-LABEL: func.func @negative_scatter_to_dynamic_update_boolean_index(
// CHECK-NEXT:    stablehlo.scatter
func.func @negative_scatter_to_dynamic_update_boolean_index(%x: tensor<4xf32>, %i: tensor<1xi1>, %u: tensor<f32>) -> tensor<4xf32> {
  %0 = "stablehlo.scatter"(%x, %i, %u) <{scatter_dimension_numbers = #stablehlo.scatter<inserted_window_dims = [0], scatter_dims_to_operand_dims = [0]>}> ({
  ^bb0(%old: tensor<f32>, %new: tensor<f32>):
    stablehlo.return %new : tensor<f32>
  }) : (tensor<4xf32>, tensor<1xi1>, tensor<f32>) -> tensor<4xf32>
  return %0 : tensor<4xf32>
}
