// RUN: opt-tool --simplify --backend=%S/slow_memory.toml %s | FileCheck %s

// CHECK-LABEL: func.func @while_split_product(
// CHECK:         stablehlo.dot_general
// CHECK:         stablehlo.while
// CHECK-NOT:     stablehlo.concatenate
func.func @while_split_product(%x: tensor<16x16xf32>, %w: tensor<24x8xf32>, %start: tensor<1x8xf32>) -> tensor<1x8xf32> {
  %zero = stablehlo.constant dense<0> : tensor<i32>
  %one = stablehlo.constant dense<1> : tensor<i32>
  %trips = stablehlo.constant dense<16> : tensor<i32>
  %r:2 = stablehlo.while(%i = %zero, %h = %start) : tensor<i32>, tensor<1x8xf32>
  cond {
    %more = stablehlo.compare LT, %i, %trips : (tensor<i32>, tensor<i32>) -> tensor<i1>
    stablehlo.return %more : tensor<i1>
  } do {
    %row = stablehlo.dynamic_slice %x, %i, %zero, sizes = [1, 16] : (tensor<16x16xf32>, tensor<i32>, tensor<i32>) -> tensor<1x16xf32>
    %both = stablehlo.concatenate %row, %h, dim = 1 : (tensor<1x16xf32>, tensor<1x8xf32>) -> tensor<1x24xf32>
    %p = stablehlo.dot_general %both, %w, contracting_dims = [1] x [0] : (tensor<1x24xf32>, tensor<24x8xf32>) -> tensor<1x8xf32>
    %new = stablehlo.tanh %p : tensor<1x8xf32>
    %next = stablehlo.add %i, %one : tensor<i32>
    stablehlo.return %next, %new : tensor<i32>, tensor<1x8xf32>
  }
  return %r#1 : tensor<1x8xf32>
}

// CHECK-LABEL: func.func @negative_narrow_sum(
// CHECK:         stablehlo.while
// CHECK:         stablehlo.concatenate
func.func @negative_narrow_sum(%x: tensor<16x2xbf16>, %w: tensor<10x8xbf16>, %start: tensor<1x8xbf16>) -> tensor<1x8xbf16> {
  %zero = stablehlo.constant dense<0> : tensor<i32>
  %one = stablehlo.constant dense<1> : tensor<i32>
  %trips = stablehlo.constant dense<16> : tensor<i32>
  %r:2 = stablehlo.while(%i = %zero, %h = %start) : tensor<i32>, tensor<1x8xbf16>
  cond {
    %more = stablehlo.compare LT, %i, %trips : (tensor<i32>, tensor<i32>) -> tensor<i1>
    stablehlo.return %more : tensor<i1>
  } do {
    %row = stablehlo.dynamic_slice %x, %i, %zero, sizes = [1, 2] : (tensor<16x2xbf16>, tensor<i32>, tensor<i32>) -> tensor<1x2xbf16>
    %both = stablehlo.concatenate %row, %h, dim = 1 : (tensor<1x2xbf16>, tensor<1x8xbf16>) -> tensor<1x10xbf16>
    %p = stablehlo.dot_general %both, %w, contracting_dims = [1] x [0] : (tensor<1x10xbf16>, tensor<10x8xbf16>) -> tensor<1x8xbf16>
    %new = stablehlo.tanh %p : tensor<1x8xbf16>
    %next = stablehlo.add %i, %one : tensor<i32>
    stablehlo.return %next, %new : tensor<i32>, tensor<1x8xbf16>
  }
  return %r#1 : tensor<1x8xbf16>
}

// CHECK-LABEL: func.func @split_shared_products(
// CHECK:         stablehlo.dot_general %arg0
func.func @split_shared_products(%x: tensor<8x16xf32>, %w: tensor<24x8xf32>, %h0: tensor<1x8xf32>) -> tensor<1x8xf32> {
  %x0 = stablehlo.slice %x [0:1, 0:16] : (tensor<8x16xf32>) -> tensor<1x16xf32>
  %j0 = stablehlo.concatenate %x0, %h0, dim = 1 : (tensor<1x16xf32>, tensor<1x8xf32>) -> tensor<1x24xf32>
  %h1 = stablehlo.dot_general %j0, %w, contracting_dims = [1] x [0] : (tensor<1x24xf32>, tensor<24x8xf32>) -> tensor<1x8xf32>
  %x1 = stablehlo.slice %x [1:2, 0:16] : (tensor<8x16xf32>) -> tensor<1x16xf32>
  %j1 = stablehlo.concatenate %x1, %h1, dim = 1 : (tensor<1x16xf32>, tensor<1x8xf32>) -> tensor<1x24xf32>
  %h2 = stablehlo.dot_general %j1, %w, contracting_dims = [1] x [0] : (tensor<1x24xf32>, tensor<24x8xf32>) -> tensor<1x8xf32>
  %x2 = stablehlo.slice %x [2:3, 0:16] : (tensor<8x16xf32>) -> tensor<1x16xf32>
  %j2 = stablehlo.concatenate %x2, %h2, dim = 1 : (tensor<1x16xf32>, tensor<1x8xf32>) -> tensor<1x24xf32>
  %h3 = stablehlo.dot_general %j2, %w, contracting_dims = [1] x [0] : (tensor<1x24xf32>, tensor<24x8xf32>) -> tensor<1x8xf32>
  %x3 = stablehlo.slice %x [3:4, 0:16] : (tensor<8x16xf32>) -> tensor<1x16xf32>
  %j3 = stablehlo.concatenate %x3, %h3, dim = 1 : (tensor<1x16xf32>, tensor<1x8xf32>) -> tensor<1x24xf32>
  %h4 = stablehlo.dot_general %j3, %w, contracting_dims = [1] x [0] : (tensor<1x24xf32>, tensor<24x8xf32>) -> tensor<1x8xf32>
  %x4 = stablehlo.slice %x [4:5, 0:16] : (tensor<8x16xf32>) -> tensor<1x16xf32>
  %j4 = stablehlo.concatenate %x4, %h4, dim = 1 : (tensor<1x16xf32>, tensor<1x8xf32>) -> tensor<1x24xf32>
  %h5 = stablehlo.dot_general %j4, %w, contracting_dims = [1] x [0] : (tensor<1x24xf32>, tensor<24x8xf32>) -> tensor<1x8xf32>
  %x5 = stablehlo.slice %x [5:6, 0:16] : (tensor<8x16xf32>) -> tensor<1x16xf32>
  %j5 = stablehlo.concatenate %x5, %h5, dim = 1 : (tensor<1x16xf32>, tensor<1x8xf32>) -> tensor<1x24xf32>
  %h6 = stablehlo.dot_general %j5, %w, contracting_dims = [1] x [0] : (tensor<1x24xf32>, tensor<24x8xf32>) -> tensor<1x8xf32>
  %x6 = stablehlo.slice %x [6:7, 0:16] : (tensor<8x16xf32>) -> tensor<1x16xf32>
  %j6 = stablehlo.concatenate %x6, %h6, dim = 1 : (tensor<1x16xf32>, tensor<1x8xf32>) -> tensor<1x24xf32>
  %h7 = stablehlo.dot_general %j6, %w, contracting_dims = [1] x [0] : (tensor<1x24xf32>, tensor<24x8xf32>) -> tensor<1x8xf32>
  %x7 = stablehlo.slice %x [7:8, 0:16] : (tensor<8x16xf32>) -> tensor<1x16xf32>
  %j7 = stablehlo.concatenate %x7, %h7, dim = 1 : (tensor<1x16xf32>, tensor<1x8xf32>) -> tensor<1x24xf32>
  %h8 = stablehlo.dot_general %j7, %w, contracting_dims = [1] x [0] : (tensor<1x24xf32>, tensor<24x8xf32>) -> tensor<1x8xf32>
  return %h8 : tensor<1x8xf32>
}
