// RUN: opt-tool --simplify --numerics=exact --backend=%S/slow_routines.toml --enable=tune-grids %s | FileCheck %s

// CHECK-LABEL: func.func @search_in_even_grid(
// CHECK-NOT:     stablehlo.while
// CHECK:         stablehlo.gather
func.func @search_in_even_grid(%arg0: tensor<8xi32>) -> (tensor<8xi32>) {
  %c = stablehlo.constant dense<[-8, -7, -6, -5, -4, -3, -2, -1, 0, 1, 2, 3, 4, 5, 6, 7, 8]> : tensor<17xi32>
  %c_0 = stablehlo.constant dense<0> : tensor<8xui32>
  %c_1 = stablehlo.constant dense<17> : tensor<8xui32>
  %c_2 = stablehlo.constant dense<0> : tensor<i32>
  %0:3 = stablehlo.while(%iterArg = %c_2, %iterArg_3 = %c_0, %iterArg_4 = %c_1) : tensor<i32>, tensor<8xui32>, tensor<8xui32>
  cond {
    %c_5 = stablehlo.constant dense<5> : tensor<i32>
    %2 = stablehlo.compare LT, %iterArg, %c_5, SIGNED : (tensor<i32>, tensor<i32>) -> tensor<i1>
    stablehlo.return %2 : tensor<i1>
  } do {
    %2 = stablehlo.subtract %iterArg_4, %iterArg_3 : tensor<8xui32>
    %c_5 = stablehlo.constant dense<1> : tensor<8xui32>
    %3 = stablehlo.shift_right_logical %2, %c_5 : tensor<8xui32>
    %4 = stablehlo.add %iterArg_3, %3 : tensor<8xui32>
    %5 = stablehlo.reshape %4 : (tensor<8xui32>) -> tensor<8x1xui32>
    %6 = "stablehlo.gather"(%c, %5) <{dimension_numbers = #stablehlo.gather<collapsed_slice_dims = [0], start_index_map = [0], index_vector_dim = 1>, indices_are_sorted = false, slice_sizes = array<i64: 1>}> : (tensor<17xi32>, tensor<8x1xui32>) -> tensor<8xi32>
    %7 = stablehlo.compare LE, %arg0, %6, SIGNED : (tensor<8xi32>, tensor<8xi32>) -> tensor<8xi1>
    %8 = stablehlo.select %7, %iterArg_3, %4 : tensor<8xi1>, tensor<8xui32>
    %9 = stablehlo.select %7, %4, %iterArg_4 : tensor<8xi1>, tensor<8xui32>
    %c_6 = stablehlo.constant dense<1> : tensor<i32>
    %10 = stablehlo.add %iterArg, %c_6 : tensor<i32>
    stablehlo.return %10, %8, %9 : tensor<i32>, tensor<8xui32>, tensor<8xui32>
  }
  %1 = stablehlo.convert %0#2 : (tensor<8xui32>) -> tensor<8xi32>
  return %1 : tensor<8xi32>
}
