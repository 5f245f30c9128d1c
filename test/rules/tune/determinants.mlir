// RUN: opt-tool --simplify --fast-math --backend=%S/slow_routines.toml --enable=tune-linear-algebra %s | FileCheck %s

// CHECK-LABEL: func.func @determinant_by_structure(
// CHECK-NOT:     lapack
// CHECK:         stablehlo.log
func.func @determinant_by_structure(%arg0: tensor<4x4xf32>) -> (tensor<f32>) {
  %0 = stablehlo.multiply %arg0, %arg0 : tensor<4x4xf32>
  %cst = stablehlo.constant dense<1.000000e+00> : tensor<4x4xf32>
  %1 = stablehlo.add %0, %cst : tensor<4x4xf32>
  %c = stablehlo.constant dense<0> : tensor<i32>
  %c_0 = stablehlo.constant dense<[[true, false, false, false], [true, true, false, false], [true, true, true, false], [true, true, true, true]]> : tensor<4x4xi1>
  %cst_1 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
  %cst_2 = stablehlo.constant dense<0.000000e+00> : tensor<4x4xf32>
  %2 = stablehlo.select %c_0, %1, %cst_2 : tensor<4x4xi1>, tensor<4x4xf32>
  %3:3 = stablehlo.custom_call @lapack_sgetrf_ffi(%2) {backend_config = "", mhlo.backend_config = {}, mhlo.frontend_attributes = {num_batch_dims = "0"}, operand_layouts = [dense<[0, 1]> : tensor<2xindex>], output_operand_aliases = [#stablehlo.output_operand_alias<output_tuple_indices = [0], operand_index = 0, operand_tuple_indices = []>], result_layouts = [dense<[0, 1]> : tensor<2xindex>, dense<0> : tensor<1xindex>, dense<> : tensor<0xindex>]} : (tensor<4x4xf32>) -> (tensor<4x4xf32>, tensor<4xi32>, tensor<i32>)
  %4 = stablehlo.compare GE, %3#2, %c, SIGNED : (tensor<i32>, tensor<i32>) -> tensor<i1>
  %cst_3 = stablehlo.constant dense<0x7FC00000> : tensor<4x4xf32>
  %5 = stablehlo.select %4, %3#0, %cst_3 : tensor<i1>, tensor<4x4xf32>
  %c_4 = stablehlo.constant dense<[[0, 0], [1, 1], [2, 2], [3, 3]]> : tensor<4x2xi32>
  %6 = "stablehlo.gather"(%5, %c_4) <{dimension_numbers = #stablehlo.gather<collapsed_slice_dims = [0, 1], start_index_map = [0, 1], index_vector_dim = 1>, indices_are_sorted = false, slice_sizes = array<i64: 1, 1>}> : (tensor<4x4xf32>, tensor<4x2xi32>) -> tensor<4xf32>
  %cst_5 = stablehlo.constant dense<0.000000e+00> : tensor<4xf32>
  %7 = stablehlo.compare EQ, %6, %cst_5, FLOAT : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xi1>
  %c_6 = stablehlo.constant dense<false> : tensor<i1>
  %8 = stablehlo.reduce(%7 init: %c_6) applies stablehlo.or across dimensions = [0] : (tensor<4xi1>, tensor<i1>) -> tensor<i1>
  %9 = stablehlo.abs %6 : tensor<4xf32>
  %10 = stablehlo.log %9 : tensor<4xf32>
  %11 = stablehlo.reduce(%10 init: %cst_1) applies stablehlo.add across dimensions = [0] : (tensor<4xf32>, tensor<f32>) -> tensor<f32>
  %cst_7 = stablehlo.constant dense<0xFF800000> : tensor<f32>
  %12 = stablehlo.select %8, %cst_7, %11 : tensor<i1>, tensor<f32>
  return %12 : tensor<f32>
}
