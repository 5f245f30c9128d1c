// RUN: opt-tool --simplify --numerics=exact --backend=%S/slow_routines.toml --enable=tune-buffers %s | FileCheck %s

// CHECK-LABEL: func.func @select_into_scatter(
// CHECK:         stablehlo.select
// CHECK:         stablehlo.scatter
// CHECK-NOT:     stablehlo.select
func.func @select_into_scatter(%arg0: tensor<i1>, %arg1: tensor<64xf32>, %arg2: tensor<2x1xi32>, %arg3: tensor<2xf32>) -> (tensor<64xf32>) {
  %0 = "stablehlo.scatter"(%arg1, %arg2, %arg3) <{indices_are_sorted = false, scatter_dimension_numbers = #stablehlo.scatter<inserted_window_dims = [0], scatter_dims_to_operand_dims = [0], index_vector_dim = 1>, unique_indices = false}> ({
  ^bb0(%arg4: tensor<f32>, %arg5: tensor<f32>):
    stablehlo.return %arg5 : tensor<f32>
  }) : (tensor<64xf32>, tensor<2x1xi32>, tensor<2xf32>) -> tensor<64xf32>
  %1 = stablehlo.select %arg0, %0, %arg1 : tensor<i1>, tensor<64xf32>
  return %1 : tensor<64xf32>
}

// CHECK-LABEL: func.func @read_before_update(
// CHECK:         stablehlo.dynamic_slice
// CHECK:         stablehlo.case
// CHECK:         stablehlo.dynamic_update_slice
func.func @read_before_update(%arg0: tensor<8xf32>, %arg1: tensor<i32>) -> (tensor<8xf32>, tensor<1xf32>) {
  %0 = stablehlo.slice %arg0 [0:1] : (tensor<8xf32>) -> tensor<1xf32>
  %c = stablehlo.constant dense<0> : tensor<i32>
  %1:3 = stablehlo.while(%iterArg = %c, %iterArg_0 = %arg0, %iterArg_1 = %0) : tensor<i32>, tensor<8xf32>, tensor<1xf32>
  cond {
    %c_2 = stablehlo.constant dense<6> : tensor<i32>
    %2 = stablehlo.compare LT, %iterArg, %c_2, SIGNED : (tensor<i32>, tensor<i32>) -> tensor<i1>
    stablehlo.return %2 : tensor<i1>
  } do {
    %c_2 = stablehlo.constant dense<1> : tensor<i32>
    %2 = stablehlo.dynamic_update_slice %iterArg_0, %iterArg_1, %iterArg : (tensor<8xf32>, tensor<1xf32>, tensor<i32>) -> tensor<8xf32>
    %3 = stablehlo.dynamic_slice %iterArg_0, %arg1, sizes = [1] : (tensor<8xf32>, tensor<i32>) -> tensor<1xf32>
    %4 = stablehlo.add %iterArg, %c_2 : tensor<i32>
    stablehlo.return %4, %2, %3 : tensor<i32>, tensor<8xf32>, tensor<1xf32>
  }
  return %1#1, %1#2 : tensor<8xf32>, tensor<1xf32>
}

// CHECK-LABEL: func.func @read_before_swap(
// CHECK:         stablehlo.dynamic_slice
// CHECK:         stablehlo.case
// CHECK:         stablehlo.dynamic_update_slice
func.func @read_before_swap(%arg0: tensor<8xf32>, %arg1: tensor<i32>) -> (tensor<8xf32>) {
  %c = stablehlo.constant dense<0> : tensor<i32>
  %0:2 = stablehlo.while(%iterArg = %c, %iterArg_0 = %arg0) : tensor<i32>, tensor<8xf32>
  cond {
    %c_1 = stablehlo.constant dense<6> : tensor<i32>
    %1 = stablehlo.compare LT, %iterArg, %c_1, SIGNED : (tensor<i32>, tensor<i32>) -> tensor<i1>
    stablehlo.return %1 : tensor<i1>
  } do {
    %c_1 = stablehlo.constant dense<1> : tensor<i32>
    %1 = stablehlo.dynamic_slice %iterArg_0, %arg1, sizes = [1] : (tensor<8xf32>, tensor<i32>) -> tensor<1xf32>
    %2 = stablehlo.dynamic_update_slice %iterArg_0, %1, %iterArg : (tensor<8xf32>, tensor<1xf32>, tensor<i32>) -> tensor<8xf32>
    %3 = stablehlo.dynamic_slice %iterArg_0, %iterArg, sizes = [1] : (tensor<8xf32>, tensor<i32>) -> tensor<1xf32>
    %4 = stablehlo.dynamic_update_slice %2, %3, %arg1 : (tensor<8xf32>, tensor<1xf32>, tensor<i32>) -> tensor<8xf32>
    %5 = stablehlo.add %iterArg, %c_1 : tensor<i32>
    stablehlo.return %5, %4 : tensor<i32>, tensor<8xf32>
  }
  return %0#1 : tensor<8xf32>
}
