// RUN: opt-tool --simplify --enable=tune-odd-sizes --numerics=exact %s | FileCheck %s

// CHECK-LABEL: func.func @pad_dot_to_tiles(
// CHECK:         (tensor<64x64xf32>, tensor<64x64xf32>) -> tensor<64x64xf32>
// CHECK-NEXT:    stablehlo.optimization_barrier
// CHECK-NEXT:    [0:49, 0:64]
func.func @pad_dot_to_tiles(%x: tensor<49x64xf32>, %w: tensor<64x64xf32>) -> tensor<49x64xf32> {
  %r = stablehlo.dot_general %x, %w, contracting_dims = [1] x [0] : (tensor<49x64xf32>, tensor<64x64xf32>) -> tensor<49x64xf32>
  return %r : tensor<49x64xf32>
}

// CHECK-LABEL: func.func @pad_dot_to_tiles_on_both_sides(
// CHECK:         (tensor<80x64xf32>, tensor<64x80xf32>) -> tensor<80x80xf32>
// CHECK:         [0:65, 0:67]
func.func @pad_dot_to_tiles_on_both_sides(%x: tensor<65x64xf32>, %w: tensor<64x67xf32>) -> tensor<65x67xf32> {
  %r = stablehlo.dot_general %x, %w, contracting_dims = [1] x [0] : (tensor<65x64xf32>, tensor<64x67xf32>) -> tensor<65x67xf32>
  return %r : tensor<65x67xf32>
}

// CHECK-LABEL: func.func @negative_even(
// CHECK-NEXT:    stablehlo.dot_general %arg0, %arg1
func.func @negative_even(%x: tensor<50x64xf32>, %w: tensor<64x64xf32>) -> tensor<50x64xf32> {
  %r = stablehlo.dot_general %x, %w, contracting_dims = [1] x [0] : (tensor<50x64xf32>, tensor<64x64xf32>) -> tensor<50x64xf32>
  return %r : tensor<50x64xf32>
}

// CHECK-LABEL: func.func @negative_few_rows(
// CHECK-NEXT:    stablehlo.dot_general %arg0, %arg1
func.func @negative_few_rows(%x: tensor<47x64xf32>, %w: tensor<64x64xf32>) -> tensor<47x64xf32> {
  %r = stablehlo.dot_general %x, %w, contracting_dims = [1] x [0] : (tensor<47x64xf32>, tensor<64x64xf32>) -> tensor<47x64xf32>
  return %r : tensor<47x64xf32>
}

// CHECK-LABEL: func.func @negative_few_columns(
// CHECK-NEXT:    stablehlo.dot_general %arg0, %arg1
func.func @negative_few_columns(%x: tensor<49x64xf32>, %w: tensor<64x8xf32>) -> tensor<49x8xf32> {
  %r = stablehlo.dot_general %x, %w, contracting_dims = [1] x [0] : (tensor<49x64xf32>, tensor<64x8xf32>) -> tensor<49x8xf32>
  return %r : tensor<49x8xf32>
}

// CHECK-LABEL: func.func @negative_short_sums(
// CHECK-NEXT:    stablehlo.dot_general %arg0, %arg1
func.func @negative_short_sums(%x: tensor<49x8xf32>, %w: tensor<8x64xf32>) -> tensor<49x64xf32> {
  %r = stablehlo.dot_general %x, %w, contracting_dims = [1] x [0] : (tensor<49x8xf32>, tensor<8x64xf32>) -> tensor<49x64xf32>
  return %r : tensor<49x64xf32>
}

// CHECK-LABEL: func.func @negative_not_f32(
// CHECK-NEXT:    stablehlo.dot_general %arg0, %arg1
func.func @negative_not_f32(%x: tensor<49x64xf64>, %w: tensor<64x64xf64>) -> tensor<49x64xf64> {
  %r = stablehlo.dot_general %x, %w, contracting_dims = [1] x [0] : (tensor<49x64xf64>, tensor<64x64xf64>) -> tensor<49x64xf64>
  return %r : tensor<49x64xf64>
}
