// RUN: opt-tool --simplify --backend=iree --only=legal-gathers %s | FileCheck %s

// CHECK-LABEL: func.func @gather_within_bounds(
// CHECK:         stablehlo.clamp
// CHECK:         stablehlo.clamp
// CHECK:         stablehlo.concatenate
// CHECK:         stablehlo.gather
func.func @gather_within_bounds(%x: tensor<5x4xf32>, %i: tensor<3x2xi32>) -> tensor<3x2xf32> {
  %r = "stablehlo.gather"(%x, %i) {dimension_numbers = #stablehlo.gather<offset_dims = [1], collapsed_slice_dims = [0], start_index_map = [0, 1], index_vector_dim = 1>, slice_sizes = array<i64: 1, 2>}
    : (tensor<5x4xf32>, tensor<3x2xi32>) -> tensor<3x2xf32>
  return %r : tensor<3x2xf32>
}

// CHECK-LABEL: func.func @gather_within_bounds_of_dynamic_table(
// CHECK:         tensor.dim
// CHECK:         stablehlo.clamp
// CHECK:         stablehlo.gather
func.func @gather_within_bounds_of_dynamic_table(%x: tensor<?x4xf32>, %i: tensor<3x1xi32>) -> tensor<3x4xf32> {
  %r = "stablehlo.gather"(%x, %i) {dimension_numbers = #stablehlo.gather<offset_dims = [1], collapsed_slice_dims = [0], start_index_map = [0], index_vector_dim = 1>, slice_sizes = array<i64: 1, 4>}
    : (tensor<?x4xf32>, tensor<3x1xi32>) -> tensor<3x4xf32>
  return %r : tensor<3x4xf32>
}

// CHECK-LABEL: func.func @gather_plain_indices(
// CHECK-NOT:     stablehlo.clamp
// CHECK:         -> tensor<3xi32>
// CHECK-NOT:     stablehlo.clamp
// CHECK:         stablehlo.gather
func.func @gather_plain_indices(%x: tensor<256x1xf32>, %i: tensor<3x1xui8>) -> tensor<3x1xf32> {
  %r = "stablehlo.gather"(%x, %i) {dimension_numbers = #stablehlo.gather<offset_dims = [1], collapsed_slice_dims = [0], start_index_map = [0], index_vector_dim = 1>, slice_sizes = array<i64: 1, 1>}
    : (tensor<256x1xf32>, tensor<3x1xui8>) -> tensor<3x1xf32>
  return %r : tensor<3x1xf32>
}

// CHECK-LABEL: func.func @negative_in_range(
// CHECK:         "stablehlo.gather"(%arg0, %0)
func.func @negative_in_range(%x: tensor<5x4xf32>, %i: tensor<3x1xi32>) -> tensor<3x4xf32> {
  %lo = stablehlo.constant dense<0> : tensor<i32>
  %hi = stablehlo.constant dense<4> : tensor<i32>
  %j = stablehlo.clamp %lo, %i, %hi : (tensor<i32>, tensor<3x1xi32>, tensor<i32>) -> tensor<3x1xi32>
  %r = "stablehlo.gather"(%x, %j) {dimension_numbers = #stablehlo.gather<offset_dims = [1], collapsed_slice_dims = [0], start_index_map = [0], index_vector_dim = 1>, slice_sizes = array<i64: 1, 4>}
    : (tensor<5x4xf32>, tensor<3x1xi32>) -> tensor<3x4xf32>
  return %r : tensor<3x4xf32>
}

// CHECK-LABEL: func.func @dynamic_gather_to_gather(
// CHECK:         stablehlo.dynamic_iota
// CHECK:         stablehlo.pad %arg0
// CHECK:         "stablehlo.gather"
func.func @dynamic_gather_to_gather(%x: tensor<?x5xf32>, %i: tensor<3x1xi32>) -> tensor<?x3xf32> {
  %n = stablehlo.get_dimension_size %x, dim = 0 : (tensor<?x5xf32>) -> tensor<i32>
  %rows = stablehlo.reshape %n : (tensor<i32>) -> tensor<1xi32>
  %one = stablehlo.constant dense<1> : tensor<1xi32>
  %sizes = stablehlo.concatenate %rows, %one, dim = 0 : (tensor<1xi32>, tensor<1xi32>) -> tensor<2xi32>
  %r = "stablehlo.dynamic_gather"(%x, %i, %sizes) {dimension_numbers = #stablehlo.gather<offset_dims = [0], collapsed_slice_dims = [1], start_index_map = [1], index_vector_dim = 1>}
    : (tensor<?x5xf32>, tensor<3x1xi32>, tensor<2xi32>) -> tensor<?x3xf32>
  return %r : tensor<?x3xf32>
}

// CHECK-LABEL: func.func @negative_no_indices(
// CHECK-NEXT:    "stablehlo.gather"(%arg0, %arg1)
func.func @negative_no_indices(%x: tensor<?x4xf32>, %i: tensor<0x1xi32>) -> tensor<0x4xf32> {
  %r = "stablehlo.gather"(%x, %i) {slice_sizes = array<i64: 1, 4>, dimension_numbers = #stablehlo.gather<offset_dims = [1], collapsed_slice_dims = [0], start_index_map = [0], index_vector_dim = 1>}
    : (tensor<?x4xf32>, tensor<0x1xi32>) -> tensor<0x4xf32>
  return %r : tensor<0x4xf32>
}
