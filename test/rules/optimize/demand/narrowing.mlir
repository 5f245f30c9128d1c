// RUN: opt-tool --simplify --only=demand --numerics=exact %s | FileCheck %s

// CHECK-LABEL: func.func @compute_only_what_is_read(
// CHECK-NEXT:    %[[ROW:.+]] = stablehlo.slice %arg0 [63:64, 0:2]
// CHECK-NEXT:    %[[P:.+]] = stablehlo.dot_general %[[ROW]], %arg1
// CHECK-NEXT:    %[[T:.+]] = stablehlo.tanh %[[P]] : tensor<1x32xf32>
// CHECK-NEXT:    return %[[T]]
func.func @compute_only_what_is_read(%x: tensor<64x2xf32>, %w: tensor<2x32xf32>) -> tensor<1x32xf32> {
  %p = stablehlo.dot_general %x, %w, contracting_dims = [1] x [0] : (tensor<64x2xf32>, tensor<2x32xf32>) -> tensor<64x32xf32>
  %t = stablehlo.tanh %p : tensor<64x32xf32>
  %r = stablehlo.slice %t [63:64, 0:32] : (tensor<64x32xf32>) -> tensor<1x32xf32>
  return %r : tensor<1x32xf32>
}

// CHECK-LABEL: func.func @gathered_rows(
// CHECK:         stablehlo.clamp
// CHECK:         %[[ROWS:.+]] = "stablehlo.gather"(%arg0
// CHECK-NEXT:    stablehlo.dot_general %[[ROWS]], %arg1
func.func @gathered_rows(%x: tensor<64x2xf32>, %w: tensor<2x32xf32>, %i: tensor<2x1xi32>) -> tensor<2x32xf32> {
  %p = stablehlo.dot_general %x, %w, contracting_dims = [1] x [0] : (tensor<64x2xf32>, tensor<2x32xf32>) -> tensor<64x32xf32>
  %t = stablehlo.tanh %p : tensor<64x32xf32>
  %r = "stablehlo.gather"(%t, %i) {
    dimension_numbers = #stablehlo.gather<offset_dims = [1], collapsed_slice_dims = [0], start_index_map = [0], index_vector_dim = 1>,
    slice_sizes = array<i64: 1, 32>
  } : (tensor<64x32xf32>, tensor<2x1xi32>) -> tensor<2x32xf32>
  return %r : tensor<2x32xf32>
}

// CHECK-LABEL: func.func @negative_whole_is_returned(
// CHECK-NEXT:    %[[P:.+]] = stablehlo.dot_general %arg0, %arg1
// CHECK-NEXT:    stablehlo.slice %[[P]]
func.func @negative_whole_is_returned(%x: tensor<64x32xf32>, %w: tensor<32x32xf32>) -> (tensor<1x32xf32>, tensor<64x32xf32>) {
  %p = stablehlo.dot_general %x, %w, contracting_dims = [1] x [0] : (tensor<64x32xf32>, tensor<32x32xf32>) -> tensor<64x32xf32>
  %r = stablehlo.slice %p [63:64, 0:32] : (tensor<64x32xf32>) -> tensor<1x32xf32>
  return %r, %p : tensor<1x32xf32>, tensor<64x32xf32>
}

// CHECK-LABEL: func.func @negative_copying_weights_costs_more(
// CHECK-NEXT:    stablehlo.dot_general %arg0, %arg1
func.func @negative_copying_weights_costs_more(%x: tensor<1x512xf32>, %w: tensor<512x512xf32>) -> tensor<1x256xf32> {
  %p = stablehlo.dot_general %x, %w, contracting_dims = [1] x [0] : (tensor<1x512xf32>, tensor<512x512xf32>) -> tensor<1x512xf32>
  %r = stablehlo.slice %p [0:1, 0:256] : (tensor<1x512xf32>) -> tensor<1x256xf32>
  return %r : tensor<1x256xf32>
}

// CHECK-LABEL: func.func @negative_fused_work(
// CHECK-NEXT:    stablehlo.multiply %arg0, %arg1
func.func @negative_fused_work(%x: tensor<64xf32>, %y: tensor<64xf32>) -> tensor<1xf32> {
  %p = stablehlo.multiply %x, %y : tensor<64xf32>
  %r = stablehlo.slice %p [0:1] : (tensor<64xf32>) -> tensor<1xf32>
  return %r : tensor<1xf32>
}
