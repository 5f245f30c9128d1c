// RUN: opt-tool --simplify --backend=%S/../free_kernels.toml --fast-math %s | FileCheck %s

// CHECK-LABEL: func.func @plan_contraction(
// CHECK-NOT:     12x12
// CHECK:         dot_general {{.*}} -> tensor<2xf32>
// CHECK:         dot_general {{.*}} -> tensor<12xf32>
func.func @plan_contraction(%arg0: tensor<12x2xf32>, %arg1: tensor<2x12xf32>, %arg2: tensor<12xf32>) -> tensor<12xf32> {
  %0 = stablehlo.dot_general %arg0, %arg1, contracting_dims = [1] x [0] : (tensor<12x2xf32>, tensor<2x12xf32>) -> tensor<12x12xf32>
  %1 = stablehlo.dot_general %0, %arg2, contracting_dims = [1] x [0] : (tensor<12x12xf32>, tensor<12xf32>) -> tensor<12xf32>
  return %1 : tensor<12xf32>
}

// CHECK-LABEL: func.func @integers_wrap_alike(
// CHECK-NOT:     12x12
// CHECK:         dot_general {{.*}} -> tensor<2xi32>
func.func @integers_wrap_alike(%arg0: tensor<12x2xi32>, %arg1: tensor<2x12xi32>, %arg2: tensor<12xi32>) -> tensor<12xi32> {
  %0 = stablehlo.dot_general %arg0, %arg1, contracting_dims = [1] x [0] : (tensor<12x2xi32>, tensor<2x12xi32>) -> tensor<12x12xi32>
  %1 = stablehlo.dot_general %0, %arg2, contracting_dims = [1] x [0] : (tensor<12x12xi32>, tensor<12xi32>) -> tensor<12xi32>
  %c = stablehlo.constant dense<705032739> : tensor<12xi32>
  %2 = stablehlo.multiply %1, %c : tensor<12xi32>
  return %2 : tensor<12xi32>
}

// CHECK-LABEL: func.func @keeps_the_highest_precision(
// CHECK-NOT:     12x12
// CHECK:         HIGHEST, HIGHEST
// CHECK:         HIGHEST, HIGHEST
func.func @keeps_the_highest_precision(%arg0: tensor<12x2xf32>, %arg1: tensor<2x12xf32>, %arg2: tensor<12xf32>) -> tensor<12xf32> {
  %0 = stablehlo.dot_general %arg0, %arg1, contracting_dims = [1] x [0], precision = [HIGHEST, HIGHEST] : (tensor<12x2xf32>, tensor<2x12xf32>) -> tensor<12x12xf32>
  %1 = stablehlo.dot_general %0, %arg2, contracting_dims = [1] x [0] : (tensor<12x12xf32>, tensor<12xf32>) -> tensor<12xf32>
  return %1 : tensor<12xf32>
}

// CHECK-LABEL: func.func @trace(
// CHECK-NOT:     dot_general
// CHECK:         stablehlo.multiply {{.*}} : tensor<12x2xf32>
// CHECK-NOT:     12x12
// CHECK:         return
func.func @trace(%arg0: tensor<12x2xf32>, %arg1: tensor<2x12xf32>) -> tensor<f32> {
  %0 = stablehlo.dot_general %arg0, %arg1, contracting_dims = [1] x [0] : (tensor<12x2xf32>, tensor<2x12xf32>) -> tensor<12x12xf32>
  %c = stablehlo.constant dense<"0x010000000000000000000000000100000000000000000000000001000000000000000000000000010000000000000000000000000100000000000000000000000001000000000000000000000000010000000000000000000000000100000000000000000000000001000000000000000000000000010000000000000000000000000100000000000000000000000001"> : tensor<12x12xi1>
  %cst = stablehlo.constant dense<0.0> : tensor<f32>
  %cst_0 = stablehlo.constant dense<0.0> : tensor<12x12xf32>
  %1 = stablehlo.select %c, %0, %cst_0 : tensor<12x12xi1>, tensor<12x12xf32>
  %2 = stablehlo.reduce(%1 init: %cst) applies stablehlo.add across dimensions = [0, 1] : (tensor<12x12xf32>, tensor<f32>) -> tensor<f32>
  return %2 : tensor<f32>
}

// CHECK-LABEL: func.func @shared_product(
// CHECK-NOT:     12x12
// CHECK:         return
func.func @shared_product(%arg0: tensor<12x2xf32>, %arg1: tensor<2x12xf32>, %arg2: tensor<12xf32>, %arg3: tensor<12xf32>) -> (tensor<12xf32>, tensor<12xf32>) {
  %0 = stablehlo.dot_general %arg0, %arg1, contracting_dims = [1] x [0] : (tensor<12x2xf32>, tensor<2x12xf32>) -> tensor<12x12xf32>
  %1 = stablehlo.dot_general %0, %arg2, contracting_dims = [1] x [0] : (tensor<12x12xf32>, tensor<12xf32>) -> tensor<12xf32>
  %2 = stablehlo.dot_general %arg3, %0, contracting_dims = [0] x [0] : (tensor<12xf32>, tensor<12x12xf32>) -> tensor<12xf32>
  return %1, %2 : tensor<12xf32>, tensor<12xf32>
}

// CHECK-LABEL: func.func @kronecker_product(
// CHECK-NOT:     12x12
// CHECK:         return
func.func @kronecker_product(%arg0: tensor<3x3xf32>, %arg1: tensor<4x4xf32>, %arg2: tensor<12xf32>) -> tensor<12xf32> {
  %0 = stablehlo.broadcast_in_dim %arg0, dims = [0, 2] : (tensor<3x3xf32>) -> tensor<3x4x3x4xf32>
  %1 = stablehlo.broadcast_in_dim %arg1, dims = [1, 3] : (tensor<4x4xf32>) -> tensor<3x4x3x4xf32>
  %2 = stablehlo.multiply %0, %1 : tensor<3x4x3x4xf32>
  %3 = stablehlo.reshape %2 : (tensor<3x4x3x4xf32>) -> tensor<12x12xf32>
  %4 = stablehlo.dot_general %3, %arg2, contracting_dims = [1] x [0] : (tensor<12x12xf32>, tensor<12xf32>) -> tensor<12xf32>
  return %4 : tensor<12xf32>
}

// CHECK-LABEL: func.func @reflection(
// CHECK-NOT:     12x12
// CHECK:         return
func.func @reflection(%arg0: tensor<12xf32>, %arg1: tensor<12xf32>) -> tensor<12xf32> {
  %cst = stablehlo.constant dense<"0x0000803F0000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000803F0000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000803F0000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000803F0000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000803F0000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000803F0000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000803F0000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000803F0000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000803F0000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000803F0000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000803F0000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000803F"> : tensor<12x12xf32>
  %0 = stablehlo.broadcast_in_dim %arg0, dims = [0] : (tensor<12xf32>) -> tensor<12x12xf32>
  %1 = stablehlo.broadcast_in_dim %arg0, dims = [1] : (tensor<12xf32>) -> tensor<12x12xf32>
  %2 = stablehlo.multiply %0, %1 : tensor<12x12xf32>
  %3 = stablehlo.subtract %cst, %2 : tensor<12x12xf32>
  %4 = stablehlo.dot_general %3, %arg1, contracting_dims = [1] x [0] : (tensor<12x12xf32>, tensor<12xf32>) -> tensor<12xf32>
  return %4 : tensor<12xf32>
}

// CHECK-LABEL: func.func @band_beside_the_diagonal(
// CHECK-NOT:     dot_general
// CHECK:         stablehlo.slice %arg0 [2:12]
// CHECK-NOT:     dot_general
// CHECK:         return
func.func @band_beside_the_diagonal(%arg0: tensor<12xf32>) -> tensor<12xf32> {
  %cst = stablehlo.constant dense<"0x00000000000000000000803F0000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000803F0000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000803F0000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000803F0000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000803F0000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000803F0000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000803F0000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000803F0000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000803F0000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000803F000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000"> : tensor<12x12xf32>
  %0 = stablehlo.dot_general %cst, %arg0, contracting_dims = [1] x [0] : (tensor<12x12xf32>, tensor<12xf32>) -> tensor<12xf32>
  return %0 : tensor<12xf32>
}

// CHECK-LABEL: func.func @blocks_on_the_diagonal(
// CHECK-NOT:     12x12
// CHECK:         stablehlo.concatenate
func.func @blocks_on_the_diagonal(%arg0: tensor<6x6xf32>, %arg1: tensor<6x6xf32>, %arg2: tensor<12xf32>) -> tensor<12xf32> {
  %cst = stablehlo.constant dense<0.0> : tensor<f32>
  %0 = stablehlo.pad %arg0, %cst, low = [0, 0], high = [0, 6], interior = [0, 0] : (tensor<6x6xf32>, tensor<f32>) -> tensor<6x12xf32>
  %1 = stablehlo.pad %arg1, %cst, low = [0, 6], high = [0, 0], interior = [0, 0] : (tensor<6x6xf32>, tensor<f32>) -> tensor<6x12xf32>
  %2 = stablehlo.concatenate %0, %1, dim = 0 : (tensor<6x12xf32>, tensor<6x12xf32>) -> tensor<12x12xf32>
  %3 = stablehlo.dot_general %2, %arg2, contracting_dims = [1] x [0] : (tensor<12x12xf32>, tensor<12xf32>) -> tensor<12xf32>
  return %3 : tensor<12xf32>
}

// CHECK-LABEL: func.func @one_hot_rows(
// CHECK:         stablehlo.gather
// CHECK:         stablehlo.select
// CHECK-NOT:     dot_general
// CHECK:         return
func.func @one_hot_rows(%arg0: tensor<6xi32>, %arg1: tensor<96x8xf32>) -> tensor<6x8xf32> {
  %0 = stablehlo.broadcast_in_dim %arg0, dims = [0] : (tensor<6xi32>) -> tensor<6x96xi32>
  %1 = stablehlo.iota dim = 1 : tensor<6x96xi32>
  %2 = stablehlo.compare EQ, %0, %1, SIGNED : (tensor<6x96xi32>, tensor<6x96xi32>) -> tensor<6x96xi1>
  %cst = stablehlo.constant dense<1.0> : tensor<6x96xf32>
  %cst_0 = stablehlo.constant dense<0.0> : tensor<6x96xf32>
  %3 = stablehlo.select %2, %cst, %cst_0 : tensor<6x96xi1>, tensor<6x96xf32>
  %4 = stablehlo.dot_general %3, %arg1, contracting_dims = [1] x [0] : (tensor<6x96xf32>, tensor<96x8xf32>) -> tensor<6x8xf32>
  return %4 : tensor<6x8xf32>
}

// CHECK-LABEL: func.func @one_hot_columns(
// CHECK:         stablehlo.scatter
// CHECK-NOT:     dot_general
// CHECK:         return
func.func @one_hot_columns(%arg0: tensor<6xi32>, %arg1: tensor<6x2xf32>) -> tensor<96x2xf32> {
  %0 = stablehlo.broadcast_in_dim %arg0, dims = [0] : (tensor<6xi32>) -> tensor<6x96xi32>
  %1 = stablehlo.iota dim = 1 : tensor<6x96xi32>
  %2 = stablehlo.compare EQ, %0, %1, SIGNED : (tensor<6x96xi32>, tensor<6x96xi32>) -> tensor<6x96xi1>
  %cst = stablehlo.constant dense<1.0> : tensor<6x96xf32>
  %cst_0 = stablehlo.constant dense<0.0> : tensor<6x96xf32>
  %3 = stablehlo.select %2, %cst, %cst_0 : tensor<6x96xi1>, tensor<6x96xf32>
  %4 = stablehlo.dot_general %3, %arg1, contracting_dims = [0] x [0] : (tensor<6x96xf32>, tensor<6x2xf32>) -> tensor<96x2xf32>
  return %4 : tensor<96x2xf32>
}

// CHECK-LABEL: func.func @distances_stay_in_range(
// CHECK:         dot_general {{.*}} -> tensor<12x12xf32>
// CHECK:         stablehlo.maximum
// CHECK:         stablehlo.select
func.func @distances_stay_in_range(%arg0: tensor<12x16xf32>) -> tensor<12x12xf32> {
  %0 = stablehlo.broadcast_in_dim %arg0, dims = [0, 2] : (tensor<12x16xf32>) -> tensor<12x12x16xf32>
  %1 = stablehlo.broadcast_in_dim %arg0, dims = [1, 2] : (tensor<12x16xf32>) -> tensor<12x12x16xf32>
  %2 = stablehlo.subtract %0, %1 : tensor<12x12x16xf32>
  %3 = stablehlo.multiply %2, %2 : tensor<12x12x16xf32>
  %cst = stablehlo.constant dense<0.0> : tensor<f32>
  %4 = stablehlo.reduce(%3 init: %cst) applies stablehlo.add across dimensions = [2] : (tensor<12x12x16xf32>, tensor<f32>) -> tensor<12x12xf32>
  %5 = stablehlo.sqrt %4 : tensor<12x12xf32>
  return %5 : tensor<12x12xf32>
}

// CHECK-LABEL: func.func @factor_contractions(
// CHECK:         stablehlo.add
// CHECK:         dot_general {{.*}} -> tensor<12xf32>
// CHECK-NOT:     dot_general
// CHECK:         return
func.func @factor_contractions(%arg0: tensor<12x12xf32>, %arg1: tensor<12xf32>, %arg2: tensor<12xf32>) -> tensor<12xf32> {
  %0 = stablehlo.dot_general %arg0, %arg1, contracting_dims = [1] x [0] : (tensor<12x12xf32>, tensor<12xf32>) -> tensor<12xf32>
  %1 = stablehlo.dot_general %arg0, %arg2, contracting_dims = [1] x [0] : (tensor<12x12xf32>, tensor<12xf32>) -> tensor<12xf32>
  %cst = stablehlo.constant dense<2.000000e+00> : tensor<12xf32>
  %2 = stablehlo.multiply %1, %cst : tensor<12xf32>
  %3 = stablehlo.subtract %0, %2 : tensor<12xf32>
  return %3 : tensor<12xf32>
}

// CHECK-LABEL: func.func @negative_best_order_already(
// CHECK:         dot_general {{.*}} -> tensor<2xf32>
// CHECK:         dot_general {{.*}} -> tensor<12xf32>
func.func @negative_best_order_already(%arg0: tensor<12x2xf32>, %arg1: tensor<2x12xf32>, %arg2: tensor<12xf32>) -> tensor<12xf32> {
  %0 = stablehlo.dot_general %arg1, %arg2, contracting_dims = [1] x [0] : (tensor<2x12xf32>, tensor<12xf32>) -> tensor<2xf32>
  %1 = stablehlo.dot_general %arg0, %0, contracting_dims = [1] x [0] : (tensor<12x2xf32>, tensor<2xf32>) -> tensor<12xf32>
  return %1 : tensor<12xf32>
}

// CHECK-LABEL: func.func @negative_product_is_needed(
// CHECK:         dot_general {{.*}} -> tensor<12x12xf32>
// CHECK:         dot_general {{.*}} -> tensor<12xf32>
// CHECK-NOT:     dot_general
// CHECK:         return
func.func @negative_product_is_needed(%arg0: tensor<12x2xf32>, %arg1: tensor<2x12xf32>, %arg2: tensor<12xf32>) -> (tensor<12x12xf32>, tensor<12xf32>) {
  %0 = stablehlo.dot_general %arg0, %arg1, contracting_dims = [1] x [0] : (tensor<12x2xf32>, tensor<2x12xf32>) -> tensor<12x12xf32>
  %1 = stablehlo.dot_general %0, %arg2, contracting_dims = [1] x [0] : (tensor<12x12xf32>, tensor<12xf32>) -> tensor<12xf32>
  return %0, %1 : tensor<12x12xf32>, tensor<12xf32>
}

// CHECK-LABEL: func.func @negative_square_of_a_residual(
// CHECK:         dot_general {{.*}} -> tensor<12x12xf32>
// CHECK:         stablehlo.subtract
func.func @negative_square_of_a_residual(%arg0: tensor<12x2xf32>, %arg1: tensor<2x12xf32>, %arg2: tensor<12x12xf32>) -> tensor<f32> {
  %0 = stablehlo.dot_general %arg0, %arg1, contracting_dims = [1] x [0] : (tensor<12x2xf32>, tensor<2x12xf32>) -> tensor<12x12xf32>
  %1 = stablehlo.subtract %0, %arg2 : tensor<12x12xf32>
  %2 = stablehlo.multiply %1, %1 : tensor<12x12xf32>
  %cst = stablehlo.constant dense<0.0> : tensor<f32>
  %3 = stablehlo.reduce(%2 init: %cst) applies stablehlo.add across dimensions = [0, 1] : (tensor<12x12xf32>, tensor<f32>) -> tensor<f32>
  return %3 : tensor<f32>
}

// CHECK-LABEL: func.func @negative_triangle_between(
// CHECK:         dot_general {{.*}} -> tensor<12x12xf32>
// CHECK:         stablehlo.select
func.func @negative_triangle_between(%arg0: tensor<12x2xf32>, %arg1: tensor<2x12xf32>, %arg2: tensor<12xf32>) -> tensor<12xf32> {
  %0 = stablehlo.dot_general %arg0, %arg1, contracting_dims = [1] x [0] : (tensor<12x2xf32>, tensor<2x12xf32>) -> tensor<12x12xf32>
  %c = stablehlo.constant dense<"0x010000000000000000000000010100000000000000000000010101000000000000000000010101010000000000000000010101010100000000000000010101010101000000000000010101010101010000000000010101010101010100000000010101010101010101000000010101010101010101010000010101010101010101010100010101010101010101010101"> : tensor<12x12xi1>
  %cst = stablehlo.constant dense<0.0> : tensor<12x12xf32>
  %1 = stablehlo.select %c, %0, %cst : tensor<12x12xi1>, tensor<12x12xf32>
  %2 = stablehlo.dot_general %1, %arg2, contracting_dims = [1] x [0] : (tensor<12x12xf32>, tensor<12xf32>) -> tensor<12xf32>
  return %2 : tensor<12xf32>
}

// CHECK-LABEL: func.func @negative_eight_bit_floats(
// CHECK:         dot_general {{.*}} -> tensor<12x12xf8E5M2>
func.func @negative_eight_bit_floats(%arg0: tensor<12x2xf8E5M2>, %arg1: tensor<2x12xf8E5M2>, %arg2: tensor<12xf8E5M2>) -> tensor<12xf8E5M2> {
  %0 = stablehlo.dot_general %arg0, %arg1, contracting_dims = [1] x [0] : (tensor<12x2xf8E5M2>, tensor<2x12xf8E5M2>) -> tensor<12x12xf8E5M2>
  %1 = stablehlo.dot_general %0, %arg2, contracting_dims = [1] x [0] : (tensor<12x12xf8E5M2>, tensor<12xf8E5M2>) -> tensor<12xf8E5M2>
  return %1 : tensor<12xf8E5M2>
}

// CHECK-LABEL: func.func @narrow_floats_are_summed_in_f32(
// CHECK:         dot_general %arg1, %arg2, {{.*}} -> tensor<2xf32>
// CHECK:         dot_general {{.*}} -> tensor<12xf32>
func.func @narrow_floats_are_summed_in_f32(%arg0: tensor<12x2xbf16>, %arg1: tensor<2x12xbf16>, %arg2: tensor<12xbf16>) -> tensor<12xbf16> {
  %0 = stablehlo.dot_general %arg0, %arg1, contracting_dims = [1] x [0] : (tensor<12x2xbf16>, tensor<2x12xbf16>) -> tensor<12x12xbf16>
  %1 = stablehlo.dot_general %0, %arg2, contracting_dims = [1] x [0] : (tensor<12x12xbf16>, tensor<12xbf16>) -> tensor<12xbf16>
  return %1 : tensor<12xbf16>
}

// CHECK-LABEL: func.func @negative_weighted_distances_under_a_root(
// CHECK-NOT:     dot_general
// CHECK:         return
func.func @negative_weighted_distances_under_a_root(%arg0: tensor<12x16xf32>, %arg1: tensor<12x16xf32>, %arg2: tensor<16xf32>) -> tensor<12x12xf32> {
  %0 = stablehlo.broadcast_in_dim %arg0, dims = [0, 2] : (tensor<12x16xf32>) -> tensor<12x12x16xf32>
  %1 = stablehlo.broadcast_in_dim %arg1, dims = [1, 2] : (tensor<12x16xf32>) -> tensor<12x12x16xf32>
  %2 = stablehlo.subtract %0, %1 : tensor<12x12x16xf32>
  %3 = stablehlo.multiply %2, %2 : tensor<12x12x16xf32>
  %4 = stablehlo.broadcast_in_dim %arg2, dims = [2] : (tensor<16xf32>) -> tensor<12x12x16xf32>
  %5 = stablehlo.multiply %3, %4 : tensor<12x12x16xf32>
  %cst = stablehlo.constant dense<0.0> : tensor<f32>
  %6 = stablehlo.reduce(%5 init: %cst) applies stablehlo.add across dimensions = [2] : (tensor<12x12x16xf32>, tensor<f32>) -> tensor<12x12xf32>
  %7 = stablehlo.sqrt %6 : tensor<12x12xf32>
  return %7 : tensor<12x12xf32>
}
