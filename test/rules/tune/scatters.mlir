// RUN: opt-tool --simplify --numerics=exact --backend=%S/slow_routines.toml --enable=tune-grids %s | FileCheck %s

// CHECK-LABEL: func.func @scatter_as_gather(
// CHECK-NOT:     stablehlo.scatter
// CHECK:         stablehlo.gather
// CHECK:         stablehlo.select
func.func @scatter_as_gather(%arg0: tensor<4x5xf32>, %arg1: tensor<4x3xf32>) -> (tensor<4x5xf32>) {
  %c = stablehlo.constant dense<[3, 0, 1]> : tensor<3xi32>
  %0 = stablehlo.broadcast_in_dim %c, dims = [0] : (tensor<3xi32>) -> tensor<3x1xi32>
  %1 = "stablehlo.scatter"(%arg0, %0, %arg1) <{indices_are_sorted = false, scatter_dimension_numbers = #stablehlo.scatter<update_window_dims = [0], inserted_window_dims = [1], scatter_dims_to_operand_dims = [1], index_vector_dim = 1>, unique_indices = false}> ({
  ^bb0(%arg2: tensor<f32>, %arg3: tensor<f32>):
    stablehlo.return %arg3 : tensor<f32>
  }) : (tensor<4x5xf32>, tensor<3x1xi32>, tensor<4x3xf32>) -> tensor<4x5xf32>
  return %1 : tensor<4x5xf32>
}
