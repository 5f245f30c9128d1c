// RUN: opt-tool --simplify --backend=coreml --only=arrangements,splat-to-broadcast %s | FileCheck %s

// CHECK-LABEL: func.func @splat_to_broadcast(
// CHECK:         dense<-0.000000e+00> : tensor<f32>
// CHECK:         stablehlo.broadcast_in_dim
func.func @splat_to_broadcast(%x: tensor<2x3xf32>) -> tensor<2x3xf32> {
  %c = stablehlo.constant dense<-0.0> : tensor<2x3xf32>
  %r = stablehlo.add %x, %c : tensor<2x3xf32>
  return %r : tensor<2x3xf32>
}

// CHECK-LABEL: func.func @negative_elements_differ(
// CHECK-NOT:     broadcast_in_dim
func.func @negative_elements_differ(%x: tensor<2xf32>) -> tensor<2xf32> {
  %c = stablehlo.constant dense<[1.0, 2.0]> : tensor<2xf32>
  %r = stablehlo.add %x, %c : tensor<2xf32>
  return %r : tensor<2xf32>
}

// CHECK-LABEL: func.func @transpose_before_broadcast(
// CHECK:         stablehlo.transpose %arg0, dims = [1, 2, 0]
// CHECK:         dims = [0, 1, 3]
func.func @transpose_before_broadcast(%x: tensor<2x3x4xf32>) -> tensor<3x4x5x2xf32> {
  %r = stablehlo.broadcast_in_dim %x, dims = [3, 0, 1] : (tensor<2x3x4xf32>) -> tensor<3x4x5x2xf32>
  return %r : tensor<3x4x5x2xf32>
}

// CHECK-LABEL: func.func @negative_only_a_unit_axis_moves(
// CHECK-NOT:     transpose
func.func @negative_only_a_unit_axis_moves(%x: tensor<2x1xf32>) -> tensor<3x2xf32> {
  %r = stablehlo.broadcast_in_dim %x, dims = [1, 0] : (tensor<2x1xf32>) -> tensor<3x2xf32>
  return %r : tensor<3x2xf32>
}

// CHECK-LABEL: func.func @pad_along_new_axis(
// CHECK:         high = [0, 2, 0], interior = [0, 0, 0]
// CHECK:         high = [0, 1, 0], interior = [0, 0, 0]
// CHECK:         low = [1, -1], high = [-2, 1], interior = [0, 0]
func.func @pad_along_new_axis(%x: tensor<2x3xf32>) -> tensor<5x6xf32> {
  %v = stablehlo.constant dense<7.0> : tensor<f32>
  %r = stablehlo.pad %x, %v, low = [1, -1], high = [0, 2], interior = [2, 1] : (tensor<2x3xf32>, tensor<f32>) -> tensor<5x6xf32>
  return %r : tensor<5x6xf32>
}

// CHECK-LABEL: func.func @pad_to_concatenate(
// CHECK:         dim = 0
// CHECK:         dim = 1
// CHECK:         stablehlo.slice
// CHECK-NOT:     stablehlo.pad
func.func @pad_to_concatenate(%x: tensor<2x3xi32>, %v: tensor<i32>) -> tensor<3x4xi32> {
  %r = stablehlo.pad %x, %v, low = [1, -1], high = [0, 2], interior = [0, 0] : (tensor<2x3xi32>, tensor<i32>) -> tensor<3x4xi32>
  return %r : tensor<3x4xi32>
}

// CHECK-LABEL: func.func @negative_floats_and_a_constant(
// CHECK:         stablehlo.pad %arg0
func.func @negative_floats_and_a_constant(%x: tensor<2xf32>) -> tensor<3xf32> {
  %v = stablehlo.constant dense<7.0> : tensor<f32>
  %r = stablehlo.pad %x, %v, low = [1], high = [0], interior = [0] : (tensor<2xf32>, tensor<f32>) -> tensor<3xf32>
  return %r : tensor<3xf32>
}

// CHECK-LABEL: func.func @scatter_index_rows(
// CHECK:         (tensor<4x3xi32>, tensor<1x1xi32>, tensor<1x3xi32>)
func.func @scatter_index_rows(%x: tensor<4x3xi32>, %i: tensor<1xi32>, %u: tensor<3xi32>) -> tensor<4x3xi32> {
  %r = "stablehlo.scatter"(%x, %i, %u) ({
  ^bb0(%a: tensor<i32>, %b: tensor<i32>):
    %c = stablehlo.add %a, %b : tensor<i32>
    stablehlo.return %c : tensor<i32>
  }) {scatter_dimension_numbers = #stablehlo.scatter<update_window_dims = [0], inserted_window_dims = [0], scatter_dims_to_operand_dims = [0], index_vector_dim = 0>} : (tensor<4x3xi32>, tensor<1xi32>, tensor<3xi32>) -> tensor<4x3xi32>
  return %r : tensor<4x3xi32>
}

// CHECK-LABEL: func.func @scatter_index_rows_implicit(
// CHECK:         (tensor<4x3xi32>, tensor<2x1xi32>, tensor<2x3xi32>)
func.func @scatter_index_rows_implicit(%x: tensor<4x3xi32>, %i: tensor<2xi32>, %u: tensor<2x3xi32>) -> tensor<4x3xi32> {
  %r = "stablehlo.scatter"(%x, %i, %u) ({
  ^bb0(%a: tensor<i32>, %b: tensor<i32>):
    %c = stablehlo.add %a, %b : tensor<i32>
    stablehlo.return %c : tensor<i32>
  }) {scatter_dimension_numbers = #stablehlo.scatter<update_window_dims = [1], inserted_window_dims = [0], scatter_dims_to_operand_dims = [0], index_vector_dim = 1>} : (tensor<4x3xi32>, tensor<2xi32>, tensor<2x3xi32>) -> tensor<4x3xi32>
  return %r : tensor<4x3xi32>
}

// CHECK-LABEL: func.func @gather_index_vectors_last(
// CHECK:         stablehlo.transpose %arg1
// CHECK:         index_vector_dim = 1
func.func @gather_index_vectors_last(%x: tensor<4x3x5xf32>, %i: tensor<2x6xi32>) -> tensor<6x5xf32> {
  %r = "stablehlo.gather"(%x, %i) {dimension_numbers = #stablehlo.gather<offset_dims = [1], collapsed_slice_dims = [0, 1], start_index_map = [0, 1], index_vector_dim = 0>, slice_sizes = array<i64: 1, 1, 5>} : (tensor<4x3x5xf32>, tensor<2x6xi32>) -> tensor<6x5xf32>
  return %r : tensor<6x5xf32>
}

// CHECK-LABEL: func.func @gather_index_vectors_last_implicit(
// CHECK:         (tensor<4x3xf32>, tensor<6x1xi32>)
func.func @gather_index_vectors_last_implicit(%x: tensor<4x3xf32>, %i: tensor<6xi32>) -> tensor<6x3xf32> {
  %r = "stablehlo.gather"(%x, %i) {dimension_numbers = #stablehlo.gather<offset_dims = [1], collapsed_slice_dims = [0], start_index_map = [0], index_vector_dim = 1>, slice_sizes = array<i64: 1, 3>} : (tensor<4x3xf32>, tensor<6xi32>) -> tensor<6x3xf32>
  return %r : tensor<6x3xf32>
}

// CHECK-LABEL: func.func @gather_in_numpy_order(
// CHECK:         offset_dims = [0, 2], collapsed_slice_dims = [1]
// CHECK:         dims = [1, 0, 2]
func.func @gather_in_numpy_order(%x: tensor<4x3x5xf32>, %i: tensor<2x1xi32>) -> tensor<2x4x1x5xf32> {
  %r = "stablehlo.gather"(%x, %i) {dimension_numbers = #stablehlo.gather<offset_dims = [1, 2, 3], start_index_map = [1], index_vector_dim = 1>, slice_sizes = array<i64: 4, 1, 5>} : (tensor<4x3x5xf32>, tensor<2x1xi32>) -> tensor<2x4x1x5xf32>
  return %r : tensor<2x4x1x5xf32>
}

// CHECK-LABEL: func.func @negative_part_of_an_axis(
// CHECK-NOT:     transpose
func.func @negative_part_of_an_axis(%x: tensor<4x3xf32>, %i: tensor<6x1xi32>) -> tensor<2x6xf32> {
  %r = "stablehlo.gather"(%x, %i) {dimension_numbers = #stablehlo.gather<offset_dims = [0], collapsed_slice_dims = [0], start_index_map = [0], index_vector_dim = 1>, slice_sizes = array<i64: 1, 2>} : (tensor<4x3xf32>, tensor<6x1xi32>) -> tensor<2x6xf32>
  return %r : tensor<2x6xf32>
}

// CHECK-LABEL: func.func @gather_in_numpy_order_of_a_unit_axis(
// CHECK:         (tensor<5xi32>, tensor<3x1xi32>) -> tensor<3xi32>
func.func @gather_in_numpy_order_of_a_unit_axis(%x: tensor<1x5xi32>, %i: tensor<3x1xi32>) -> tensor<3xi32> {
  %r = "stablehlo.gather"(%x, %i) {slice_sizes = array<i64: 1, 1>, dimension_numbers = #stablehlo.gather<collapsed_slice_dims = [0, 1], start_index_map = [1], index_vector_dim = 1>}
    : (tensor<1x5xi32>, tensor<3x1xi32>) -> tensor<3xi32>
  return %r : tensor<3xi32>
}
