// RUN: opt-tool --simplify --numerics=exact --backend=%S/free_breaks.toml --only=tune-recomputation %s | FileCheck %s

// CHECK-LABEL: func.func @store_recomputed(
// CHECK:         %[[X:.+]] = stablehlo.subtract
// CHECK-NEXT:    stablehlo.optimization_barrier %[[X]]
func.func @store_recomputed(%x: tensor<3xf32>, %y: tensor<3x15xf32>) -> tensor<3x15xf32> {
  %0 = stablehlo.multiply %x, %x : tensor<3xf32>
  %1 = stablehlo.add %0, %x : tensor<3xf32>
  %2 = stablehlo.multiply %1, %0 : tensor<3xf32>
  %3 = stablehlo.subtract %2, %x : tensor<3xf32>
  %4 = stablehlo.broadcast_in_dim %3, dims = [0] : (tensor<3xf32>) -> tensor<3x15xf32>
  %5 = stablehlo.multiply %4, %y : tensor<3x15xf32>
  return %5 : tensor<3x15xf32>
}

// CHECK-LABEL: func.func @negative_same_along_long_rows(
// CHECK-NOT:     optimization_barrier
// CHECK:         return
func.func @negative_same_along_long_rows(%x: tensor<3xf32>, %y: tensor<3x16xf32>) -> tensor<3x16xf32> {
  %0 = stablehlo.multiply %x, %x : tensor<3xf32>
  %1 = stablehlo.add %0, %x : tensor<3xf32>
  %2 = stablehlo.multiply %1, %0 : tensor<3xf32>
  %3 = stablehlo.subtract %2, %x : tensor<3xf32>
  %4 = stablehlo.broadcast_in_dim %3, dims = [0] : (tensor<3xf32>) -> tensor<3x16xf32>
  %5 = stablehlo.multiply %4, %y : tensor<3x16xf32>
  return %5 : tensor<3x16xf32>
}

// CHECK-LABEL: func.func @negative_read_at_few_places(
// CHECK-NOT:     optimization_barrier
// CHECK:         return
func.func @negative_read_at_few_places(%x: tensor<3xf32>, %y: tensor<3x4xf32>) -> tensor<3x4xf32> {
  %0 = stablehlo.multiply %x, %x : tensor<3xf32>
  %1 = stablehlo.add %0, %x : tensor<3xf32>
  %2 = stablehlo.multiply %1, %0 : tensor<3xf32>
  %3 = stablehlo.subtract %2, %x : tensor<3xf32>
  %4 = stablehlo.broadcast_in_dim %3, dims = [0] : (tensor<3xf32>) -> tensor<3x4xf32>
  %5 = stablehlo.multiply %4, %y : tensor<3x4xf32>
  return %5 : tensor<3x4xf32>
}

// CHECK-LABEL: func.func @negative_as_cheap_as_a_load(
// CHECK-NOT:     optimization_barrier
// CHECK:         return
func.func @negative_as_cheap_as_a_load(%x: tensor<3xf32>, %y: tensor<64x3xf32>) -> tensor<64x3xf32> {
  %0 = stablehlo.multiply %x, %x : tensor<3xf32>
  %1 = stablehlo.broadcast_in_dim %0, dims = [1] : (tensor<3xf32>) -> tensor<64x3xf32>
  %2 = stablehlo.multiply %1, %y : tensor<64x3xf32>
  return %2 : tensor<64x3xf32>
}

// CHECK-LABEL: func.func @negative_larger_than_the_cache(
// CHECK-NOT:     optimization_barrier
// CHECK:         return
func.func @negative_larger_than_the_cache(%x: tensor<40xf32>, %y: tensor<40x15xf32>) -> tensor<40x15xf32> {
  %0 = stablehlo.multiply %x, %x : tensor<40xf32>
  %1 = stablehlo.add %0, %x : tensor<40xf32>
  %2 = stablehlo.multiply %1, %0 : tensor<40xf32>
  %3 = stablehlo.subtract %2, %x : tensor<40xf32>
  %4 = stablehlo.broadcast_in_dim %3, dims = [0] : (tensor<40xf32>) -> tensor<40x15xf32>
  %5 = stablehlo.multiply %4, %y : tensor<40x15xf32>
  return %5 : tensor<40x15xf32>
}

// CHECK-LABEL: func.func @store_turned_matrices(
// CHECK:         %[[T:.+]] = stablehlo.transpose %arg0, dims = [0, 2, 1]
// CHECK-NEXT:    %[[S:.+]] = stablehlo.optimization_barrier %[[T]]
// CHECK-NEXT:    stablehlo.dot_general %[[S]], %arg1, batching_dims = [0] x [0], contracting_dims = [2] x [1]
func.func @store_turned_matrices(%x: tensor<6x4x5xf32>, %y: tensor<6x4x7xf32>) -> tensor<6x5x7xf32> {
  %0 = stablehlo.dot_general %x, %y, batching_dims = [0] x [0], contracting_dims = [1] x [1]
    : (tensor<6x4x5xf32>, tensor<6x4x7xf32>) -> tensor<6x5x7xf32>
  return %0 : tensor<6x5x7xf32>
}

// CHECK-LABEL: func.func @store_turned_matrices_on_the_right(
// CHECK:         stablehlo.transpose %arg1, dims = [1, 2, 0]
func.func @store_turned_matrices_on_the_right(%x: tensor<6x5x4xf32>, %y: tensor<7x6x4xf32>) -> tensor<6x5x7xf32> {
  %0 = stablehlo.dot_general %x, %y, batching_dims = [0] x [1], contracting_dims = [2] x [2]
    : (tensor<6x5x4xf32>, tensor<7x6x4xf32>) -> tensor<6x5x7xf32>
  return %0 : tensor<6x5x7xf32>
}

// CHECK-LABEL: func.func @negative_rows_by_columns(
// CHECK-NEXT:    stablehlo.dot_general
func.func @negative_rows_by_columns(%x: tensor<6x5x4xf32>, %y: tensor<6x4x7xf32>) -> tensor<6x5x7xf32> {
  %0 = stablehlo.dot_general %x, %y, batching_dims = [0] x [0], contracting_dims = [2] x [1]
    : (tensor<6x5x4xf32>, tensor<6x4x7xf32>) -> tensor<6x5x7xf32>
  return %0 : tensor<6x5x7xf32>
}

// CHECK-LABEL: func.func @negative_turned_matrices_with_a_long_side(
// CHECK-NEXT:    stablehlo.dot_general
func.func @negative_turned_matrices_with_a_long_side(%x: tensor<6x4x9xf32>, %y: tensor<6x4x7xf32>) -> tensor<6x9x7xf32> {
  %0 = stablehlo.dot_general %x, %y, batching_dims = [0] x [0], contracting_dims = [1] x [1]
    : (tensor<6x4x9xf32>, tensor<6x4x7xf32>) -> tensor<6x9x7xf32>
  return %0 : tensor<6x9x7xf32>
}
