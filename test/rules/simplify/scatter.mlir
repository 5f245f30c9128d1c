// RUN: opt-tool --simplify --only=scatter %s | FileCheck %s
// RUN: opt-tool --simplify --only=scatter --numerics=exact %s | FileCheck %s --check-prefix=EXACT

// CHECK-LABEL: func.func @add_of_scatter(
// CHECK:       %[[V0:[0-9]+]] = "stablehlo.scatter"(%arg2, %arg0, %arg1) {{.*}}unique_indices = false
// CHECK:       return %[[V0]]
func.func @add_of_scatter(%arg0: tensor<3x1xi32>, %arg1: tensor<3x2xf32>, %arg2: tensor<4x2xf32>) -> tensor<4x2xf32> {
  %cst = stablehlo.constant dense<0.0> : tensor<4x2xf32>
  %0 = "stablehlo.scatter"(%cst, %arg0, %arg1) <{scatter_dimension_numbers = #stablehlo.scatter<update_window_dims = [1], inserted_window_dims = [0], scatter_dims_to_operand_dims = [0], index_vector_dim = 1>}> ({
  ^bb0(%arg3: tensor<f32>, %arg4: tensor<f32>):
    %2 = stablehlo.add %arg3, %arg4 : tensor<f32>
    stablehlo.return %2 : tensor<f32>
  }) : (tensor<4x2xf32>, tensor<3x1xi32>, tensor<3x2xf32>) -> tensor<4x2xf32>
  %1 = stablehlo.add %0, %arg2 : tensor<4x2xf32>
  return %1 : tensor<4x2xf32>
}

// EXACT-LABEL: func.func @negative_add_of_scatter_exact(
// EXACT:       stablehlo.scatter
// EXACT:       stablehlo.add
// EXACT:       return
func.func @negative_add_of_scatter_exact(%arg0: tensor<3x1xi32>, %arg1: tensor<3x2xf32>, %arg2: tensor<4x2xf32>) -> tensor<4x2xf32> {
  %cst = stablehlo.constant dense<0.0> : tensor<4x2xf32>
  %0 = "stablehlo.scatter"(%cst, %arg0, %arg1) <{scatter_dimension_numbers = #stablehlo.scatter<update_window_dims = [1], inserted_window_dims = [0], scatter_dims_to_operand_dims = [0], index_vector_dim = 1>}> ({
  ^bb0(%arg3: tensor<f32>, %arg4: tensor<f32>):
    %2 = stablehlo.add %arg3, %arg4 : tensor<f32>
    stablehlo.return %2 : tensor<f32>
  }) : (tensor<4x2xf32>, tensor<3x1xi32>, tensor<3x2xf32>) -> tensor<4x2xf32>
  %1 = stablehlo.add %0, %arg2 : tensor<4x2xf32>
  return %1 : tensor<4x2xf32>
}

// CHECK-LABEL: func.func @negative_add_of_scatter_not_zeros(
// CHECK:       stablehlo.scatter
// CHECK:       stablehlo.add
// CHECK:       return
func.func @negative_add_of_scatter_not_zeros(%arg0: tensor<3x1xi32>, %arg1: tensor<3x2xf32>, %arg2: tensor<4x2xf32>) -> tensor<4x2xf32> {
  %cst = stablehlo.constant dense<1.0> : tensor<4x2xf32>
  %0 = "stablehlo.scatter"(%cst, %arg0, %arg1) <{scatter_dimension_numbers = #stablehlo.scatter<update_window_dims = [1], inserted_window_dims = [0], scatter_dims_to_operand_dims = [0], index_vector_dim = 1>}> ({
  ^bb0(%arg3: tensor<f32>, %arg4: tensor<f32>):
    %2 = stablehlo.add %arg3, %arg4 : tensor<f32>
    stablehlo.return %2 : tensor<f32>
  }) : (tensor<4x2xf32>, tensor<3x1xi32>, tensor<3x2xf32>) -> tensor<4x2xf32>
  %1 = stablehlo.add %0, %arg2 : tensor<4x2xf32>
  return %1 : tensor<4x2xf32>
}

// CHECK-LABEL: func.func @negative_add_of_scatter_maximum(
// CHECK:       stablehlo.scatter
// CHECK:       stablehlo.add
// CHECK:       return
func.func @negative_add_of_scatter_maximum(%arg0: tensor<3x1xi32>, %arg1: tensor<3x2xf32>, %arg2: tensor<4x2xf32>) -> tensor<4x2xf32> {
  %cst = stablehlo.constant dense<0.0> : tensor<4x2xf32>
  %0 = "stablehlo.scatter"(%cst, %arg0, %arg1) <{scatter_dimension_numbers = #stablehlo.scatter<update_window_dims = [1], inserted_window_dims = [0], scatter_dims_to_operand_dims = [0], index_vector_dim = 1>}> ({
  ^bb0(%arg3: tensor<f32>, %arg4: tensor<f32>):
    %2 = stablehlo.maximum %arg3, %arg4 : tensor<f32>
    stablehlo.return %2 : tensor<f32>
  }) : (tensor<4x2xf32>, tensor<3x1xi32>, tensor<3x2xf32>) -> tensor<4x2xf32>
  %1 = stablehlo.add %0, %arg2 : tensor<4x2xf32>
  return %1 : tensor<4x2xf32>
}

// CHECK-LABEL: func.func @negative_add_of_scatter_shared(
// CHECK:       stablehlo.scatter
// CHECK:       stablehlo.add
// CHECK:       return
func.func @negative_add_of_scatter_shared(%arg0: tensor<3x1xi32>, %arg1: tensor<3x2xf32>, %arg2: tensor<4x2xf32>) -> (tensor<4x2xf32>, tensor<4x2xf32>) {
  %cst = stablehlo.constant dense<0.0> : tensor<4x2xf32>
  %0 = "stablehlo.scatter"(%cst, %arg0, %arg1) <{scatter_dimension_numbers = #stablehlo.scatter<update_window_dims = [1], inserted_window_dims = [0], scatter_dims_to_operand_dims = [0], index_vector_dim = 1>}> ({
  ^bb0(%arg3: tensor<f32>, %arg4: tensor<f32>):
    %2 = stablehlo.add %arg3, %arg4 : tensor<f32>
    stablehlo.return %2 : tensor<f32>
  }) : (tensor<4x2xf32>, tensor<3x1xi32>, tensor<3x2xf32>) -> tensor<4x2xf32>
  %1 = stablehlo.add %0, %arg2 : tensor<4x2xf32>
  return %1, %0 : tensor<4x2xf32>, tensor<4x2xf32>
}

// CHECK-LABEL: func.func @scatter_add_of_scatter_add(
// CHECK:       %[[V0:[0-9]+]] = stablehlo.concatenate %arg1, %arg3, dim = 0
// CHECK:       %[[V1:[0-9]+]] = stablehlo.concatenate %arg2, %arg4, dim = 0
// CHECK:       %[[V2:[0-9]+]] = "stablehlo.scatter"(%arg0, %[[V0]], %[[V1]]) {{.*}}unique_indices = false
// CHECK:       return %[[V2]]
func.func @scatter_add_of_scatter_add(%arg0: tensor<4x2xf32>, %arg1: tensor<3x1xi32>, %arg2: tensor<3x2xf32>, %arg3: tensor<1x1xi32>, %arg4: tensor<1x2xf32>) -> tensor<4x2xf32> {
  %0 = "stablehlo.scatter"(%arg0, %arg1, %arg2) <{scatter_dimension_numbers = #stablehlo.scatter<update_window_dims = [1], inserted_window_dims = [0], scatter_dims_to_operand_dims = [0], index_vector_dim = 1>}> ({
  ^bb0(%arg5: tensor<f32>, %arg6: tensor<f32>):
    %2 = stablehlo.add %arg5, %arg6 : tensor<f32>
    stablehlo.return %2 : tensor<f32>
  }) : (tensor<4x2xf32>, tensor<3x1xi32>, tensor<3x2xf32>) -> tensor<4x2xf32>
  %1 = "stablehlo.scatter"(%0, %arg3, %arg4) <{scatter_dimension_numbers = #stablehlo.scatter<update_window_dims = [1], inserted_window_dims = [0], scatter_dims_to_operand_dims = [0], index_vector_dim = 1>, unique_indices = true}> ({
  ^bb0(%arg5: tensor<f32>, %arg6: tensor<f32>):
    %2 = stablehlo.add %arg5, %arg6 : tensor<f32>
    stablehlo.return %2 : tensor<f32>
  }) : (tensor<4x2xf32>, tensor<1x1xi32>, tensor<1x2xf32>) -> tensor<4x2xf32>
  return %1 : tensor<4x2xf32>
}

// EXACT-LABEL: func.func @negative_scatter_add_of_scatter_add_exact(
// EXACT:       stablehlo.scatter
// EXACT:       stablehlo.scatter
// EXACT:       return
func.func @negative_scatter_add_of_scatter_add_exact(%arg0: tensor<4x2xf32>, %arg1: tensor<3x1xi32>, %arg2: tensor<3x2xf32>, %arg3: tensor<2x1xi32>, %arg4: tensor<2x2xf32>) -> tensor<4x2xf32> {
  %0 = "stablehlo.scatter"(%arg0, %arg1, %arg2) <{scatter_dimension_numbers = #stablehlo.scatter<update_window_dims = [1], inserted_window_dims = [0], scatter_dims_to_operand_dims = [0], index_vector_dim = 1>}> ({
  ^bb0(%arg5: tensor<f32>, %arg6: tensor<f32>):
    %2 = stablehlo.add %arg5, %arg6 : tensor<f32>
    stablehlo.return %2 : tensor<f32>
  }) : (tensor<4x2xf32>, tensor<3x1xi32>, tensor<3x2xf32>) -> tensor<4x2xf32>
  %1 = "stablehlo.scatter"(%0, %arg3, %arg4) <{scatter_dimension_numbers = #stablehlo.scatter<update_window_dims = [1], inserted_window_dims = [0], scatter_dims_to_operand_dims = [0], index_vector_dim = 1>}> ({
  ^bb0(%arg5: tensor<f32>, %arg6: tensor<f32>):
    %2 = stablehlo.add %arg5, %arg6 : tensor<f32>
    stablehlo.return %2 : tensor<f32>
  }) : (tensor<4x2xf32>, tensor<2x1xi32>, tensor<2x2xf32>) -> tensor<4x2xf32>
  return %1 : tensor<4x2xf32>
}

// CHECK-LABEL: func.func @negative_scatter_add_of_scatter_add_other_axes(
// CHECK:       stablehlo.scatter
// CHECK:       stablehlo.scatter
// CHECK:       return
func.func @negative_scatter_add_of_scatter_add_other_axes(%arg0: tensor<2x2xf32>, %arg1: tensor<3x1xi32>, %arg2: tensor<3x2xf32>, %arg3: tensor<2x1xi32>, %arg4: tensor<2x2xf32>) -> tensor<2x2xf32> {
  %0 = "stablehlo.scatter"(%arg0, %arg1, %arg2) <{scatter_dimension_numbers = #stablehlo.scatter<update_window_dims = [1], inserted_window_dims = [0], scatter_dims_to_operand_dims = [0], index_vector_dim = 1>}> ({
  ^bb0(%arg5: tensor<f32>, %arg6: tensor<f32>):
    %2 = stablehlo.add %arg5, %arg6 : tensor<f32>
    stablehlo.return %2 : tensor<f32>
  }) : (tensor<2x2xf32>, tensor<3x1xi32>, tensor<3x2xf32>) -> tensor<2x2xf32>
  %1 = "stablehlo.scatter"(%0, %arg3, %arg4) <{scatter_dimension_numbers = #stablehlo.scatter<update_window_dims = [1], inserted_window_dims = [1], scatter_dims_to_operand_dims = [1], index_vector_dim = 1>}> ({
  ^bb0(%arg5: tensor<f32>, %arg6: tensor<f32>):
    %2 = stablehlo.add %arg5, %arg6 : tensor<f32>
    stablehlo.return %2 : tensor<f32>
  }) : (tensor<2x2xf32>, tensor<2x1xi32>, tensor<2x2xf32>) -> tensor<2x2xf32>
  return %1 : tensor<2x2xf32>
}

// CHECK-LABEL: func.func @negative_scatter_add_of_scatter_add_maximum(
// CHECK:       stablehlo.scatter
// CHECK:       stablehlo.scatter
// CHECK:       return
func.func @negative_scatter_add_of_scatter_add_maximum(%arg0: tensor<4x2xf32>, %arg1: tensor<3x1xi32>, %arg2: tensor<3x2xf32>, %arg3: tensor<2x1xi32>, %arg4: tensor<2x2xf32>) -> tensor<4x2xf32> {
  %0 = "stablehlo.scatter"(%arg0, %arg1, %arg2) <{scatter_dimension_numbers = #stablehlo.scatter<update_window_dims = [1], inserted_window_dims = [0], scatter_dims_to_operand_dims = [0], index_vector_dim = 1>}> ({
  ^bb0(%arg5: tensor<f32>, %arg6: tensor<f32>):
    %2 = stablehlo.maximum %arg5, %arg6 : tensor<f32>
    stablehlo.return %2 : tensor<f32>
  }) : (tensor<4x2xf32>, tensor<3x1xi32>, tensor<3x2xf32>) -> tensor<4x2xf32>
  %1 = "stablehlo.scatter"(%0, %arg3, %arg4) <{scatter_dimension_numbers = #stablehlo.scatter<update_window_dims = [1], inserted_window_dims = [0], scatter_dims_to_operand_dims = [0], index_vector_dim = 1>}> ({
  ^bb0(%arg5: tensor<f32>, %arg6: tensor<f32>):
    %2 = stablehlo.add %arg5, %arg6 : tensor<f32>
    stablehlo.return %2 : tensor<f32>
  }) : (tensor<4x2xf32>, tensor<2x1xi32>, tensor<2x2xf32>) -> tensor<4x2xf32>
  return %1 : tensor<4x2xf32>
}

// CHECK-LABEL: func.func @negative_scatter_add_of_scatter_add_index_types(
// CHECK:       stablehlo.scatter
// CHECK:       stablehlo.scatter
// CHECK:       return
func.func @negative_scatter_add_of_scatter_add_index_types(%arg0: tensor<4x2xf32>, %arg1: tensor<3x1xi32>, %arg2: tensor<3x2xf32>, %arg3: tensor<2x1xi64>, %arg4: tensor<2x2xf32>) -> tensor<4x2xf32> {
  %0 = "stablehlo.scatter"(%arg0, %arg1, %arg2) <{scatter_dimension_numbers = #stablehlo.scatter<update_window_dims = [1], inserted_window_dims = [0], scatter_dims_to_operand_dims = [0], index_vector_dim = 1>}> ({
  ^bb0(%arg5: tensor<f32>, %arg6: tensor<f32>):
    %2 = stablehlo.add %arg5, %arg6 : tensor<f32>
    stablehlo.return %2 : tensor<f32>
  }) : (tensor<4x2xf32>, tensor<3x1xi32>, tensor<3x2xf32>) -> tensor<4x2xf32>
  %1 = "stablehlo.scatter"(%0, %arg3, %arg4) <{scatter_dimension_numbers = #stablehlo.scatter<update_window_dims = [1], inserted_window_dims = [0], scatter_dims_to_operand_dims = [0], index_vector_dim = 1>}> ({
  ^bb0(%arg5: tensor<f32>, %arg6: tensor<f32>):
    %2 = stablehlo.add %arg5, %arg6 : tensor<f32>
    stablehlo.return %2 : tensor<f32>
  }) : (tensor<4x2xf32>, tensor<2x1xi64>, tensor<2x2xf32>) -> tensor<4x2xf32>
  return %1 : tensor<4x2xf32>
}

// CHECK-LABEL: func.func @negative_scatter_add_of_scatter_add_single_index(
// CHECK:       stablehlo.scatter
// CHECK:       stablehlo.scatter
// CHECK:       return
func.func @negative_scatter_add_of_scatter_add_single_index(%arg0: tensor<4x2xf32>, %arg1: tensor<1xi32>, %arg2: tensor<2xf32>, %arg3: tensor<1xi32>, %arg4: tensor<2xf32>) -> tensor<4x2xf32> {
  %0 = "stablehlo.scatter"(%arg0, %arg1, %arg2) <{scatter_dimension_numbers = #stablehlo.scatter<update_window_dims = [0], inserted_window_dims = [0], scatter_dims_to_operand_dims = [0]>}> ({
  ^bb0(%arg5: tensor<f32>, %arg6: tensor<f32>):
    %2 = stablehlo.add %arg5, %arg6 : tensor<f32>
    stablehlo.return %2 : tensor<f32>
  }) : (tensor<4x2xf32>, tensor<1xi32>, tensor<2xf32>) -> tensor<4x2xf32>
  %1 = "stablehlo.scatter"(%0, %arg3, %arg4) <{scatter_dimension_numbers = #stablehlo.scatter<update_window_dims = [0], inserted_window_dims = [0], scatter_dims_to_operand_dims = [0]>}> ({
  ^bb0(%arg5: tensor<f32>, %arg6: tensor<f32>):
    %2 = stablehlo.add %arg5, %arg6 : tensor<f32>
    stablehlo.return %2 : tensor<f32>
  }) : (tensor<4x2xf32>, tensor<1xi32>, tensor<2xf32>) -> tensor<4x2xf32>
  return %1 : tensor<4x2xf32>
}

// CHECK-LABEL: func.func @negative_scatter_add_of_scatter_add_shared(
// CHECK:       stablehlo.scatter
// CHECK:       stablehlo.scatter
// CHECK:       return
func.func @negative_scatter_add_of_scatter_add_shared(%arg0: tensor<4x2xf32>, %arg1: tensor<3x1xi32>, %arg2: tensor<3x2xf32>, %arg3: tensor<2x1xi32>, %arg4: tensor<2x2xf32>) -> (tensor<4x2xf32>, tensor<4x2xf32>) {
  %0 = "stablehlo.scatter"(%arg0, %arg1, %arg2) <{scatter_dimension_numbers = #stablehlo.scatter<update_window_dims = [1], inserted_window_dims = [0], scatter_dims_to_operand_dims = [0], index_vector_dim = 1>}> ({
  ^bb0(%arg5: tensor<f32>, %arg6: tensor<f32>):
    %2 = stablehlo.add %arg5, %arg6 : tensor<f32>
    stablehlo.return %2 : tensor<f32>
  }) : (tensor<4x2xf32>, tensor<3x1xi32>, tensor<3x2xf32>) -> tensor<4x2xf32>
  %1 = "stablehlo.scatter"(%0, %arg3, %arg4) <{scatter_dimension_numbers = #stablehlo.scatter<update_window_dims = [1], inserted_window_dims = [0], scatter_dims_to_operand_dims = [0], index_vector_dim = 1>}> ({
  ^bb0(%arg5: tensor<f32>, %arg6: tensor<f32>):
    %2 = stablehlo.add %arg5, %arg6 : tensor<f32>
    stablehlo.return %2 : tensor<f32>
  }) : (tensor<4x2xf32>, tensor<2x1xi32>, tensor<2x2xf32>) -> tensor<4x2xf32>
  return %1, %0 : tensor<4x2xf32>, tensor<4x2xf32>
}
