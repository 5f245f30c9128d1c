// RUN: opt-tool --simplify --fast-math --backend=%S/slow_routines.toml --enable=tune-linear-algebra,tune-inverses %s | FileCheck %s

// CHECK-LABEL: func.func @solve_by_structure(
// CHECK-NOT:     lapack
// CHECK:         stablehlo.divide
func.func @solve_by_structure(%arg0: tensor<6xf32>, %arg1: tensor<6x1xf32>) -> (tensor<6x1xf32>) {
  %0 = stablehlo.multiply %arg0, %arg0 : tensor<6xf32>
  %cst = stablehlo.constant dense<1.000000e+00> : tensor<6xf32>
  %1 = stablehlo.add %0, %cst : tensor<6xf32>
  %c = stablehlo.constant dense<0> : tensor<i32>
  %c_0 = stablehlo.constant dense<[[true, false, false, false, false, false], [false, true, false, false, false, false], [false, false, true, false, false, false], [false, false, false, true, false, false], [false, false, false, false, true, false], [false, false, false, false, false, true]]> : tensor<6x6xi1>
  %2 = stablehlo.broadcast_in_dim %1, dims = [0] : (tensor<6xf32>) -> tensor<6x6xf32>
  %cst_1 = stablehlo.constant dense<0.000000e+00> : tensor<6x6xf32>
  %3 = stablehlo.select %c_0, %2, %cst_1 : tensor<6x6xi1>, tensor<6x6xf32>
  %4:3 = stablehlo.custom_call @lapack_sgetrf_ffi(%3) {backend_config = "", mhlo.backend_config = {}, mhlo.frontend_attributes = {num_batch_dims = "0"}, operand_layouts = [dense<[0, 1]> : tensor<2xindex>], output_operand_aliases = [#stablehlo.output_operand_alias<output_tuple_indices = [0], operand_index = 0, operand_tuple_indices = []>], result_layouts = [dense<[0, 1]> : tensor<2xindex>, dense<0> : tensor<1xindex>, dense<> : tensor<0xindex>]} : (tensor<6x6xf32>) -> (tensor<6x6xf32>, tensor<6xi32>, tensor<i32>)
  %c_2 = stablehlo.constant dense<1> : tensor<i32>
  %c_3 = stablehlo.constant dense<-1> : tensor<6xi32>
  %5 = stablehlo.add %4#1, %c_3 : tensor<6xi32>
  %6 = stablehlo.compare GE, %4#2, %c, SIGNED : (tensor<i32>, tensor<i32>) -> tensor<i1>
  %cst_4 = stablehlo.constant dense<0x7FC00000> : tensor<6x6xf32>
  %7 = stablehlo.select %6, %4#0, %cst_4 : tensor<i1>, tensor<6x6xf32>
  %8 = stablehlo.iota dim = 0 : tensor<6xi32>
  %9:2 = stablehlo.while(%iterArg = %c, %iterArg_7 = %8) : tensor<i32>, tensor<6xi32>
  cond {
    %c_8 = stablehlo.constant dense<6> : tensor<i32>
    %19 = stablehlo.compare LT, %iterArg, %c_8, SIGNED : (tensor<i32>, tensor<i32>) -> tensor<i1>
    stablehlo.return %19 : tensor<i1>
  } do {
    %19 = stablehlo.dynamic_slice %5, %iterArg, sizes = [1] : (tensor<6xi32>, tensor<i32>) -> tensor<1xi32>
    %20 = stablehlo.dynamic_slice %iterArg_7, %iterArg, sizes = [1] : (tensor<6xi32>, tensor<i32>) -> tensor<1xi32>
    %21 = stablehlo.reshape %20 : (tensor<1xi32>) -> tensor<i32>
    %c_8 = stablehlo.constant dense<0> : tensor<1xi32>
    %22 = stablehlo.compare LT, %19, %c_8, SIGNED : (tensor<1xi32>, tensor<1xi32>) -> tensor<1xi1>
    %c_9 = stablehlo.constant dense<6> : tensor<1xi32>
    %23 = stablehlo.add %19, %c_9 : tensor<1xi32>
    %24 = stablehlo.select %22, %23, %19 : tensor<1xi1>, tensor<1xi32>
    %25 = stablehlo.reshape %24 : (tensor<1xi32>) -> tensor<i32>
    %26 = stablehlo.dynamic_slice %iterArg_7, %25, sizes = [1] : (tensor<6xi32>, tensor<i32>) -> tensor<1xi32>
    %27 = stablehlo.dynamic_update_slice %iterArg_7, %26, %iterArg : (tensor<6xi32>, tensor<1xi32>, tensor<i32>) -> tensor<6xi32>
    %28 = "stablehlo.scatter"(%27, %24, %21) <{indices_are_sorted = true, scatter_dimension_numbers = #stablehlo.scatter<inserted_window_dims = [0], scatter_dims_to_operand_dims = [0]>, unique_indices = true}> ({
    ^bb0(%arg2: tensor<i32>, %arg3: tensor<i32>):
      stablehlo.return %arg3 : tensor<i32>
    }) : (tensor<6xi32>, tensor<1xi32>, tensor<i32>) -> tensor<6xi32>
    %29 = stablehlo.add %iterArg, %c_2 : tensor<i32>
    stablehlo.return %29, %28 : tensor<i32>, tensor<6xi32>
  }
  %10 = stablehlo.reshape %arg1 : (tensor<6x1xf32>) -> tensor<1x6x1xf32>
  %c_5 = stablehlo.constant dense<0> : tensor<6xi32>
  %11 = stablehlo.compare LT, %9#1, %c_5, SIGNED : (tensor<6xi32>, tensor<6xi32>) -> tensor<6xi1>
  %c_6 = stablehlo.constant dense<6> : tensor<6xi32>
  %12 = stablehlo.add %9#1, %c_6 : tensor<6xi32>
  %13 = stablehlo.select %11, %12, %9#1 : tensor<6xi1>, tensor<6xi32>
  %14 = stablehlo.reshape %13 : (tensor<6xi32>) -> tensor<6x1xi32>
  %15 = "stablehlo.gather"(%10, %14) <{dimension_numbers = #stablehlo.gather<offset_dims = [0, 2], collapsed_slice_dims = [1], start_index_map = [1], index_vector_dim = 1>, indices_are_sorted = false, slice_sizes = array<i64: 1, 1, 1>}> : (tensor<1x6x1xf32>, tensor<6x1xi32>) -> tensor<1x6x1xf32>
  %16 = stablehlo.reshape %15 : (tensor<1x6x1xf32>) -> tensor<6x1xf32>
  %17 = stablehlo.custom_call @lapack_strsm_ffi(%7, %16) {backend_config = "", mhlo.backend_config = {diag = 85 : ui8, side = 76 : ui8, trans_x = 78 : ui8, uplo = 76 : ui8}, mhlo.frontend_attributes = {num_batch_dims = "0"}, operand_layouts = [dense<[0, 1]> : tensor<2xindex>, dense<[0, 1]> : tensor<2xindex>], output_operand_aliases = [#stablehlo.output_operand_alias<output_tuple_indices = [], operand_index = 1, operand_tuple_indices = []>], result_layouts = [dense<[0, 1]> : tensor<2xindex>]} : (tensor<6x6xf32>, tensor<6x1xf32>) -> tensor<6x1xf32>
  %18 = stablehlo.custom_call @lapack_strsm_ffi(%7, %17) {backend_config = "", mhlo.backend_config = {diag = 78 : ui8, side = 76 : ui8, trans_x = 78 : ui8, uplo = 85 : ui8}, mhlo.frontend_attributes = {num_batch_dims = "0"}, operand_layouts = [dense<[0, 1]> : tensor<2xindex>, dense<[0, 1]> : tensor<2xindex>], output_operand_aliases = [#stablehlo.output_operand_alias<output_tuple_indices = [], operand_index = 1, operand_tuple_indices = []>], result_layouts = [dense<[0, 1]> : tensor<2xindex>]} : (tensor<6x6xf32>, tensor<6x1xf32>) -> tensor<6x1xf32>
  return %18 : tensor<6x1xf32>
}

// CHECK-LABEL: func.func @triangular_solve_by_structure(
// CHECK-NOT:     lapack
// CHECK:         stablehlo.divide
func.func @triangular_solve_by_structure(%arg0: tensor<4xf32>, %arg1: tensor<4x2xf32>) -> (tensor<4x2xf32>) {
  %0 = stablehlo.multiply %arg0, %arg0 : tensor<4xf32>
  %cst = stablehlo.constant dense<1.000000e+00> : tensor<4xf32>
  %1 = stablehlo.add %0, %cst : tensor<4xf32>
  %c = stablehlo.constant dense<[[true, false, false, false], [false, true, false, false], [false, false, true, false], [false, false, false, true]]> : tensor<4x4xi1>
  %2 = stablehlo.broadcast_in_dim %1, dims = [0] : (tensor<4xf32>) -> tensor<4x4xf32>
  %cst_0 = stablehlo.constant dense<0.000000e+00> : tensor<4x4xf32>
  %3 = stablehlo.select %c, %2, %cst_0 : tensor<4x4xi1>, tensor<4x4xf32>
  %4 = stablehlo.custom_call @lapack_strsm_ffi(%3, %arg1) {backend_config = "", mhlo.backend_config = {diag = 78 : ui8, side = 76 : ui8, trans_x = 78 : ui8, uplo = 76 : ui8}, mhlo.frontend_attributes = {num_batch_dims = "0"}, operand_layouts = [dense<[0, 1]> : tensor<2xindex>, dense<[0, 1]> : tensor<2xindex>], output_operand_aliases = [#stablehlo.output_operand_alias<output_tuple_indices = [], operand_index = 1, operand_tuple_indices = []>], result_layouts = [dense<[0, 1]> : tensor<2xindex>]} : (tensor<4x4xf32>, tensor<4x2xf32>) -> tensor<4x2xf32>
  return %4 : tensor<4x2xf32>
}

// CHECK-LABEL: func.func @solve_with_shared_matrix(
// CHECK:         @lapack_strsm_ffi
// CHECK:         (tensor<1x2x2xf32>, tensor<1x2x5xf32>)
func.func @solve_with_shared_matrix(%arg0: tensor<2x2xf32>, %arg1: tensor<5x2x1xf32>) -> (tensor<5x2x1xf32>) {
  %0 = stablehlo.multiply %arg0, %arg0 : tensor<2x2xf32>
  %cst = stablehlo.constant dense<1.000000e+00> : tensor<2x2xf32>
  %1 = stablehlo.add %0, %cst : tensor<2x2xf32>
  %2 = stablehlo.broadcast_in_dim %1, dims = [1, 2] : (tensor<2x2xf32>) -> tensor<5x2x2xf32>
  %3 = stablehlo.custom_call @lapack_strsm_ffi(%2, %arg1) {backend_config = "", mhlo.backend_config = {diag = 78 : ui8, side = 76 : ui8, trans_x = 78 : ui8, uplo = 76 : ui8}, mhlo.frontend_attributes = {num_batch_dims = "1"}, operand_layouts = [dense<[1, 2, 0]> : tensor<3xindex>, dense<[1, 2, 0]> : tensor<3xindex>], output_operand_aliases = [#stablehlo.output_operand_alias<output_tuple_indices = [], operand_index = 1, operand_tuple_indices = []>], result_layouts = [dense<[1, 2, 0]> : tensor<3xindex>]} : (tensor<5x2x2xf32>, tensor<5x2x1xf32>) -> tensor<5x2x1xf32>
  return %3 : tensor<5x2x1xf32>
}

// CHECK-LABEL: func.func @factor_once(
// CHECK:         @lapack_spotrf_ffi
// CHECK:         (tensor<1x2x2xf32>)
func.func @factor_once(%arg0: tensor<2x2xf32>) -> (tensor<5x2x2xf32>) {
  %0 = stablehlo.broadcast_in_dim %arg0, dims = [1, 2] : (tensor<2x2xf32>) -> tensor<5x2x2xf32>
  %1:2 = stablehlo.custom_call @lapack_spotrf_ffi(%0) {backend_config = "", mhlo.backend_config = {uplo = 76 : ui8}, mhlo.frontend_attributes = {num_batch_dims = "1"}, operand_layouts = [dense<[1, 2, 0]> : tensor<3xindex>], output_operand_aliases = [#stablehlo.output_operand_alias<output_tuple_indices = [0], operand_index = 0, operand_tuple_indices = []>], result_layouts = [dense<[1, 2, 0]> : tensor<3xindex>, dense<0> : tensor<1xindex>]} : (tensor<5x2x2xf32>) -> (tensor<5x2x2xf32>, tensor<5xi32>)
  %c = stablehlo.constant dense<0> : tensor<5xi32>
  %2 = stablehlo.compare EQ, %1#1, %c, SIGNED : (tensor<5xi32>, tensor<5xi32>) -> tensor<5xi1>
  %cst = stablehlo.constant dense<0x7FC00000> : tensor<5x2x2xf32>
  %3 = stablehlo.broadcast_in_dim %2, dims = [0] : (tensor<5xi1>) -> tensor<5x2x2xi1>
  %4 = stablehlo.select %3, %1#0, %cst : tensor<5x2x2xi1>, tensor<5x2x2xf32>
  %c_0 = stablehlo.constant dense<[[true, false], [true, true]]> : tensor<2x2xi1>
  %5 = stablehlo.broadcast_in_dim %c_0, dims = [1, 2] : (tensor<2x2xi1>) -> tensor<5x2x2xi1>
  %cst_1 = stablehlo.constant dense<0.000000e+00> : tensor<5x2x2xf32>
  %6 = stablehlo.select %5, %4, %cst_1 : tensor<5x2x2xi1>, tensor<5x2x2xf32>
  return %6 : tensor<5x2x2xf32>
}

// CHECK-LABEL: func.func @factor_by_zeros(
// CHECK-NOT:     lapack
// CHECK:         stablehlo.sqrt
func.func @factor_by_zeros(%arg0: tensor<4xf32>) -> (tensor<4x4xf32>) {
  %0 = stablehlo.multiply %arg0, %arg0 : tensor<4xf32>
  %cst = stablehlo.constant dense<1.000000e+00> : tensor<4xf32>
  %1 = stablehlo.add %0, %cst : tensor<4xf32>
  %c = stablehlo.constant dense<0> : tensor<i32>
  %c_0 = stablehlo.constant dense<[[true, false, false, false], [false, true, false, false], [false, false, true, false], [false, false, false, true]]> : tensor<4x4xi1>
  %2 = stablehlo.broadcast_in_dim %1, dims = [0] : (tensor<4xf32>) -> tensor<4x4xf32>
  %cst_1 = stablehlo.constant dense<0.000000e+00> : tensor<4x4xf32>
  %3 = stablehlo.select %c_0, %2, %cst_1 : tensor<4x4xi1>, tensor<4x4xf32>
  %4:2 = stablehlo.custom_call @lapack_spotrf_ffi(%3) {backend_config = "", mhlo.backend_config = {uplo = 76 : ui8}, mhlo.frontend_attributes = {num_batch_dims = "0"}, operand_layouts = [dense<[0, 1]> : tensor<2xindex>], output_operand_aliases = [#stablehlo.output_operand_alias<output_tuple_indices = [0], operand_index = 0, operand_tuple_indices = []>], result_layouts = [dense<[0, 1]> : tensor<2xindex>, dense<> : tensor<0xindex>]} : (tensor<4x4xf32>) -> (tensor<4x4xf32>, tensor<i32>)
  %5 = stablehlo.compare EQ, %4#1, %c, SIGNED : (tensor<i32>, tensor<i32>) -> tensor<i1>
  %cst_2 = stablehlo.constant dense<0x7FC00000> : tensor<4x4xf32>
  %6 = stablehlo.select %5, %4#0, %cst_2 : tensor<i1>, tensor<4x4xf32>
  %c_3 = stablehlo.constant dense<[[true, false, false, false], [true, true, false, false], [true, true, true, false], [true, true, true, true]]> : tensor<4x4xi1>
  %7 = stablehlo.select %c_3, %6, %cst_1 : tensor<4x4xi1>, tensor<4x4xf32>
  return %7 : tensor<4x4xf32>
}

// CHECK-LABEL: func.func @cholesky_by_structure(
// CHECK:         @lapack_spotrf_ffi
// CHECK:         (tensor<1x2x2xf32>)
// CHECK:         stablehlo.sqrt
func.func @cholesky_by_structure(%arg0: tensor<2x2xf32>, %arg1: tensor<5xf32>) -> (tensor<5x2x2xf32>) {
  %0 = stablehlo.multiply %arg1, %arg1 : tensor<5xf32>
  %cst = stablehlo.constant dense<1.000000e+00> : tensor<5xf32>
  %1 = stablehlo.add %0, %cst : tensor<5xf32>
  %2 = stablehlo.broadcast_in_dim %1, dims = [0] : (tensor<5xf32>) -> tensor<5x2x2xf32>
  %3 = stablehlo.broadcast_in_dim %arg0, dims = [1, 2] : (tensor<2x2xf32>) -> tensor<5x2x2xf32>
  %4 = stablehlo.multiply %2, %3 : tensor<5x2x2xf32>
  %5:2 = stablehlo.custom_call @lapack_spotrf_ffi(%4) {backend_config = "", mhlo.backend_config = {uplo = 76 : ui8}, mhlo.frontend_attributes = {num_batch_dims = "1"}, operand_layouts = [dense<[1, 2, 0]> : tensor<3xindex>], output_operand_aliases = [#stablehlo.output_operand_alias<output_tuple_indices = [0], operand_index = 0, operand_tuple_indices = []>], result_layouts = [dense<[1, 2, 0]> : tensor<3xindex>, dense<0> : tensor<1xindex>]} : (tensor<5x2x2xf32>) -> (tensor<5x2x2xf32>, tensor<5xi32>)
  %c = stablehlo.constant dense<0> : tensor<5xi32>
  %6 = stablehlo.compare EQ, %5#1, %c, SIGNED : (tensor<5xi32>, tensor<5xi32>) -> tensor<5xi1>
  %cst_0 = stablehlo.constant dense<0x7FC00000> : tensor<5x2x2xf32>
  %7 = stablehlo.broadcast_in_dim %6, dims = [0] : (tensor<5xi1>) -> tensor<5x2x2xi1>
  %8 = stablehlo.select %7, %5#0, %cst_0 : tensor<5x2x2xi1>, tensor<5x2x2xf32>
  %c_1 = stablehlo.constant dense<[[true, false], [true, true]]> : tensor<2x2xi1>
  %9 = stablehlo.broadcast_in_dim %c_1, dims = [1, 2] : (tensor<2x2xi1>) -> tensor<5x2x2xi1>
  %cst_2 = stablehlo.constant dense<0.000000e+00> : tensor<5x2x2xf32>
  %10 = stablehlo.select %9, %8, %cst_2 : tensor<5x2x2xi1>, tensor<5x2x2xf32>
  return %10 : tensor<5x2x2xf32>
}

// CHECK-LABEL: func.func @dot_of_solve(
// CHECK:         stablehlo.dot_general
// CHECK:         @lapack_strsm_ffi
func.func @dot_of_solve(%arg0: tensor<48x48xf32>, %arg1: tensor<48x600xf32>, %arg2: tensor<600xf32>) -> (tensor<48xf32>) {
  %0 = stablehlo.multiply %arg0, %arg0 : tensor<48x48xf32>
  %cst = stablehlo.constant dense<1.000000e+00> : tensor<48x48xf32>
  %1 = stablehlo.add %0, %cst : tensor<48x48xf32>
  %2 = stablehlo.custom_call @lapack_strsm_ffi(%1, %arg1) {backend_config = "", mhlo.backend_config = {diag = 78 : ui8, side = 76 : ui8, trans_x = 78 : ui8, uplo = 76 : ui8}, mhlo.frontend_attributes = {num_batch_dims = "0"}, operand_layouts = [dense<[0, 1]> : tensor<2xindex>, dense<[0, 1]> : tensor<2xindex>], output_operand_aliases = [#stablehlo.output_operand_alias<output_tuple_indices = [], operand_index = 1, operand_tuple_indices = []>], result_layouts = [dense<[0, 1]> : tensor<2xindex>]} : (tensor<48x48xf32>, tensor<48x600xf32>) -> tensor<48x600xf32>
  %3 = stablehlo.dot_general %2, %arg2, contracting_dims = [1] x [0] : (tensor<48x600xf32>, tensor<600xf32>) -> tensor<48xf32>
  return %3 : tensor<48xf32>
}
