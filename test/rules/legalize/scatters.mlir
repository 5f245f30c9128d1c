// RUN: opt-tool --simplify --backend=iree --only=legal-scatters,scatter-to-guarded-update %s | FileCheck %s

// CHECK-LABEL: func.func @scatter_to_rows(
// CHECK:         stablehlo.iota
// CHECK:         inserted_window_dims = [0, 1], scatter_dims_to_operand_dims = [0, 1]
func.func @scatter_to_rows(%x: tensor<5x4xf32>, %i: tensor<3x2xi32>, %u: tensor<3x2xf32>) -> tensor<5x4xf32> {
  %r = "stablehlo.scatter"(%x, %i, %u) ({
  ^bb0(%a: tensor<f32>, %b: tensor<f32>):
    %c = stablehlo.add %a, %b : tensor<f32>
    stablehlo.return %c : tensor<f32>
  }) {scatter_dimension_numbers = #stablehlo.scatter<update_window_dims = [1], inserted_window_dims = [0], scatter_dims_to_operand_dims = [0, 1], index_vector_dim = 1>}
    : (tensor<5x4xf32>, tensor<3x2xi32>, tensor<3x2xf32>) -> tensor<5x4xf32>
  return %r : tensor<5x4xf32>
}

// CHECK-LABEL: func.func @scatter_to_rows_of_columns(
// CHECK:         stablehlo.transpose
// CHECK:         update_window_dims = [1], inserted_window_dims = [0], scatter_dims_to_operand_dims = [0], index_vector_dim = 1
// CHECK:         stablehlo.transpose
func.func @scatter_to_rows_of_columns(%x: tensor<2x5xf32>, %i: tensor<3xui8>, %u: tensor<2x3xf32>) -> tensor<2x5xf32> {
  %r = "stablehlo.scatter"(%x, %i, %u) ({
  ^bb0(%a: tensor<f32>, %b: tensor<f32>):
    %c = stablehlo.maximum %a, %b : tensor<f32>
    stablehlo.return %c : tensor<f32>
  }) {scatter_dimension_numbers = #stablehlo.scatter<update_window_dims = [0], inserted_window_dims = [1], scatter_dims_to_operand_dims = [1], index_vector_dim = 1>}
    : (tensor<2x5xf32>, tensor<3xui8>, tensor<2x3xf32>) -> tensor<2x5xf32>
  return %r : tensor<2x5xf32>
}

// CHECK-LABEL: func.func @scatter_to_rows_of_batches(
// CHECK:         stablehlo.iota
// CHECK:         <inserted_window_dims = [0, 1], scatter_dims_to_operand_dims = [0, 1]
func.func @scatter_to_rows_of_batches(%x: tensor<2x5xf32>, %i: tensor<1x2x3xi32>, %u: tensor<2x3xf32>) -> tensor<2x5xf32> {
  %r = "stablehlo.scatter"(%x, %i, %u) ({
  ^bb0(%a: tensor<f32>, %b: tensor<f32>):
    %c = stablehlo.add %a, %b : tensor<f32>
    stablehlo.return %c : tensor<f32>
  }) {scatter_dimension_numbers = #stablehlo.scatter<inserted_window_dims = [1], input_batching_dims = [0], scatter_indices_batching_dims = [1], scatter_dims_to_operand_dims = [1], index_vector_dim = 0>}
    : (tensor<2x5xf32>, tensor<1x2x3xi32>, tensor<2x3xf32>) -> tensor<2x5xf32>
  return %r : tensor<2x5xf32>
}

// CHECK-LABEL: func.func @scatter_within_bounds(
// CHECK:         stablehlo.clamp
// CHECK:         dense<-0.000000e+00>
// CHECK:         stablehlo.select
// CHECK:         stablehlo.scatter
func.func @scatter_within_bounds(%x: tensor<5x4xf32>, %i: tensor<3x1xi32>, %u: tensor<3x4xf32>) -> tensor<5x4xf32> {
  %r = "stablehlo.scatter"(%x, %i, %u) ({
  ^bb0(%a: tensor<f32>, %b: tensor<f32>):
    %c = stablehlo.add %a, %b : tensor<f32>
    stablehlo.return %c : tensor<f32>
  }) {scatter_dimension_numbers = #stablehlo.scatter<update_window_dims = [1], inserted_window_dims = [0], scatter_dims_to_operand_dims = [0], index_vector_dim = 1>}
    : (tensor<5x4xf32>, tensor<3x1xi32>, tensor<3x4xf32>) -> tensor<5x4xf32>
  return %r : tensor<5x4xf32>
}

// CHECK-LABEL: func.func @scatter_within_bounds_with_spare_row(
// CHECK:         stablehlo.pad
// CHECK:         stablehlo.scatter
// CHECK:         stablehlo.slice {{.*}} [0:5, 0:4]
func.func @scatter_within_bounds_with_spare_row(%x: tensor<5x4xf32>, %i: tensor<2x1xi32>, %u: tensor<2x4xf32>) -> tensor<5x4xf32> {
  %r = "stablehlo.scatter"(%x, %i, %u) ({
  ^bb0(%a: tensor<f32>, %b: tensor<f32>):
    stablehlo.return %b : tensor<f32>
  }) {scatter_dimension_numbers = #stablehlo.scatter<update_window_dims = [1], inserted_window_dims = [0], scatter_dims_to_operand_dims = [0], index_vector_dim = 1>}
    : (tensor<5x4xf32>, tensor<2x1xi32>, tensor<2x4xf32>) -> tensor<5x4xf32>
  return %r : tensor<5x4xf32>
}

// CHECK-LABEL: func.func @negative_rows_in_range(
// CHECK-NOT:     stablehlo.select
// CHECK:         "stablehlo.scatter"(%arg0, %0, %arg2)
func.func @negative_rows_in_range(%x: tensor<5x4xf32>, %i: tensor<3x1xi32>, %u: tensor<3x4xf32>) -> tensor<5x4xf32> {
  %lo = stablehlo.constant dense<0> : tensor<i32>
  %hi = stablehlo.constant dense<4> : tensor<i32>
  %j = stablehlo.clamp %lo, %i, %hi : (tensor<i32>, tensor<3x1xi32>, tensor<i32>) -> tensor<3x1xi32>
  %r = "stablehlo.scatter"(%x, %j, %u) ({
  ^bb0(%a: tensor<f32>, %b: tensor<f32>):
    %c = stablehlo.add %a, %b : tensor<f32>
    stablehlo.return %c : tensor<f32>
  }) {scatter_dimension_numbers = #stablehlo.scatter<update_window_dims = [1], inserted_window_dims = [0], scatter_dims_to_operand_dims = [0], index_vector_dim = 1>}
    : (tensor<5x4xf32>, tensor<3x1xi32>, tensor<3x4xf32>) -> tensor<5x4xf32>
  return %r : tensor<5x4xf32>
}

// CHECK-LABEL: func.func @scatter_to_guarded_update(
// CHECK:         stablehlo.select
// CHECK:         stablehlo.dynamic_update_slice
func.func @scatter_to_guarded_update(%arg0: tensor<3x4xf32>, %arg1: tensor<1xi32>, %arg2: tensor<3xf32>) -> tensor<3x4xf32> {
  %0 = "stablehlo.scatter"(%arg0, %arg1, %arg2) <{scatter_dimension_numbers = #stablehlo.scatter<update_window_dims = [0], inserted_window_dims = [1], scatter_dims_to_operand_dims = [1]>}> ({
  ^bb0(%arg3: tensor<f32>, %arg4: tensor<f32>):
    stablehlo.return %arg4 : tensor<f32>
  }) : (tensor<3x4xf32>, tensor<1xi32>, tensor<3xf32>) -> tensor<3x4xf32>
  return %0 : tensor<3x4xf32>
}

// CHECK-LABEL: func.func @negative_slice_may_lie_partly_outside(
// CHECK-NOT:     stablehlo.dynamic_update_slice
func.func @negative_slice_may_lie_partly_outside(%arg0: tensor<6xf32>, %arg1: tensor<1xi32>, %arg2: tensor<2xf32>) -> tensor<6xf32> {
  %0 = "stablehlo.scatter"(%arg0, %arg1, %arg2) <{scatter_dimension_numbers = #stablehlo.scatter<update_window_dims = [0], scatter_dims_to_operand_dims = [0]>}> ({
  ^bb0(%arg3: tensor<f32>, %arg4: tensor<f32>):
    stablehlo.return %arg4 : tensor<f32>
  }) : (tensor<6xf32>, tensor<1xi32>, tensor<2xf32>) -> tensor<6xf32>
  return %0 : tensor<6xf32>
}

// CHECK-LABEL: func.func @scatter_within_bounds_copies_no_large_operand(
// CHECK-NOT:     stablehlo.pad
// CHECK-NOT:     stablehlo.transpose %arg0
// CHECK:         "stablehlo.scatter"(%arg0
func.func @scatter_within_bounds_copies_no_large_operand(%arg0: tensor<2x16x3xf32>, %arg1: tensor<2x1xi32>, %arg2: tensor<2x2x3xf32>) -> tensor<2x16x3xf32> {
  %0 = "stablehlo.scatter"(%arg0, %arg1, %arg2) <{scatter_dimension_numbers = #stablehlo.scatter<update_window_dims = [0, 2], inserted_window_dims = [1], scatter_dims_to_operand_dims = [1], index_vector_dim = 1>}> ({
  ^bb0(%arg3: tensor<f32>, %arg4: tensor<f32>):
    stablehlo.return %arg4 : tensor<f32>
  }) : (tensor<2x16x3xf32>, tensor<2x1xi32>, tensor<2x2x3xf32>) -> tensor<2x16x3xf32>
  return %0 : tensor<2x16x3xf32>
}
