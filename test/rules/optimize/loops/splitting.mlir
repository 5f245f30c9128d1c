// RUN: opt-tool --simplify %s | FileCheck %s

// CHECK-LABEL: func.func @while_split_product(
// CHECK:         stablehlo.dot_general %arg0
// CHECK:         stablehlo.while
// CHECK-NOT:     stablehlo.concatenate
func.func @while_split_product(%x: tensor<16x768xf32>, %w: tensor<776x8xf32>, %start: tensor<1x8xf32>) -> tensor<1x8xf32> {
  %zero = stablehlo.constant dense<0> : tensor<i32>
  %one = stablehlo.constant dense<1> : tensor<i32>
  %trips = stablehlo.constant dense<16> : tensor<i32>
  %r:2 = stablehlo.while(%i = %zero, %h = %start) : tensor<i32>, tensor<1x8xf32>
  cond {
    %more = stablehlo.compare LT, %i, %trips : (tensor<i32>, tensor<i32>) -> tensor<i1>
    stablehlo.return %more : tensor<i1>
  } do {
    %row = stablehlo.dynamic_slice %x, %i, %zero, sizes = [1, 768] : (tensor<16x768xf32>, tensor<i32>, tensor<i32>) -> tensor<1x768xf32>
    %both = stablehlo.concatenate %row, %h, dim = 1 : (tensor<1x768xf32>, tensor<1x8xf32>) -> tensor<1x776xf32>
    %p = stablehlo.dot_general %both, %w, contracting_dims = [1] x [0] : (tensor<1x776xf32>, tensor<776x8xf32>) -> tensor<1x8xf32>
    %new = stablehlo.tanh %p : tensor<1x8xf32>
    %next = stablehlo.add %i, %one : tensor<i32>
    stablehlo.return %next, %new : tensor<i32>, tensor<1x8xf32>
  }
  return %r#1 : tensor<1x8xf32>
}

// CHECK-LABEL: func.func @negative_small_inputs(
// CHECK:         stablehlo.while
// CHECK:         stablehlo.concatenate
func.func @negative_small_inputs(%x: tensor<16x2xf32>, %w: tensor<10x8xf32>, %start: tensor<1x8xf32>) -> tensor<1x8xf32> {
  %zero = stablehlo.constant dense<0> : tensor<i32>
  %one = stablehlo.constant dense<1> : tensor<i32>
  %trips = stablehlo.constant dense<16> : tensor<i32>
  %r:2 = stablehlo.while(%i = %zero, %h = %start) : tensor<i32>, tensor<1x8xf32>
  cond {
    %more = stablehlo.compare LT, %i, %trips : (tensor<i32>, tensor<i32>) -> tensor<i1>
    stablehlo.return %more : tensor<i1>
  } do {
    %row = stablehlo.dynamic_slice %x, %i, %zero, sizes = [1, 2] : (tensor<16x2xf32>, tensor<i32>, tensor<i32>) -> tensor<1x2xf32>
    %both = stablehlo.concatenate %row, %h, dim = 1 : (tensor<1x2xf32>, tensor<1x8xf32>) -> tensor<1x10xf32>
    %p = stablehlo.dot_general %both, %w, contracting_dims = [1] x [0] : (tensor<1x10xf32>, tensor<10x8xf32>) -> tensor<1x8xf32>
    %new = stablehlo.tanh %p : tensor<1x8xf32>
    %next = stablehlo.add %i, %one : tensor<i32>
    stablehlo.return %next, %new : tensor<i32>, tensor<1x8xf32>
  }
  return %r#1 : tensor<1x8xf32>
}

// CHECK-LABEL: func.func @split_shared_products(
// CHECK:         stablehlo.dot_general %arg0
func.func @split_shared_products(%x: tensor<12x1024xf32>, %w: tensor<1032x8xf32>, %start: tensor<1x8xf32>) -> tensor<1x8xf32> {
  %x0 = stablehlo.slice %x [0:1, 0:1024] : (tensor<12x1024xf32>) -> tensor<1x1024xf32>
  %j0 = stablehlo.concatenate %x0, %start, dim = 1 : (tensor<1x1024xf32>, tensor<1x8xf32>) -> tensor<1x1032xf32>
  %h0 = stablehlo.dot_general %j0, %w, contracting_dims = [1] x [0] : (tensor<1x1032xf32>, tensor<1032x8xf32>) -> tensor<1x8xf32>
  %x1 = stablehlo.slice %x [1:2, 0:1024] : (tensor<12x1024xf32>) -> tensor<1x1024xf32>
  %j1 = stablehlo.concatenate %x1, %h0, dim = 1 : (tensor<1x1024xf32>, tensor<1x8xf32>) -> tensor<1x1032xf32>
  %h1 = stablehlo.dot_general %j1, %w, contracting_dims = [1] x [0] : (tensor<1x1032xf32>, tensor<1032x8xf32>) -> tensor<1x8xf32>
  %x2 = stablehlo.slice %x [2:3, 0:1024] : (tensor<12x1024xf32>) -> tensor<1x1024xf32>
  %j2 = stablehlo.concatenate %x2, %h1, dim = 1 : (tensor<1x1024xf32>, tensor<1x8xf32>) -> tensor<1x1032xf32>
  %h2 = stablehlo.dot_general %j2, %w, contracting_dims = [1] x [0] : (tensor<1x1032xf32>, tensor<1032x8xf32>) -> tensor<1x8xf32>
  %x3 = stablehlo.slice %x [3:4, 0:1024] : (tensor<12x1024xf32>) -> tensor<1x1024xf32>
  %j3 = stablehlo.concatenate %x3, %h2, dim = 1 : (tensor<1x1024xf32>, tensor<1x8xf32>) -> tensor<1x1032xf32>
  %h3 = stablehlo.dot_general %j3, %w, contracting_dims = [1] x [0] : (tensor<1x1032xf32>, tensor<1032x8xf32>) -> tensor<1x8xf32>
  %x4 = stablehlo.slice %x [4:5, 0:1024] : (tensor<12x1024xf32>) -> tensor<1x1024xf32>
  %j4 = stablehlo.concatenate %x4, %h3, dim = 1 : (tensor<1x1024xf32>, tensor<1x8xf32>) -> tensor<1x1032xf32>
  %h4 = stablehlo.dot_general %j4, %w, contracting_dims = [1] x [0] : (tensor<1x1032xf32>, tensor<1032x8xf32>) -> tensor<1x8xf32>
  %x5 = stablehlo.slice %x [5:6, 0:1024] : (tensor<12x1024xf32>) -> tensor<1x1024xf32>
  %j5 = stablehlo.concatenate %x5, %h4, dim = 1 : (tensor<1x1024xf32>, tensor<1x8xf32>) -> tensor<1x1032xf32>
  %h5 = stablehlo.dot_general %j5, %w, contracting_dims = [1] x [0] : (tensor<1x1032xf32>, tensor<1032x8xf32>) -> tensor<1x8xf32>
  %x6 = stablehlo.slice %x [6:7, 0:1024] : (tensor<12x1024xf32>) -> tensor<1x1024xf32>
  %j6 = stablehlo.concatenate %x6, %h5, dim = 1 : (tensor<1x1024xf32>, tensor<1x8xf32>) -> tensor<1x1032xf32>
  %h6 = stablehlo.dot_general %j6, %w, contracting_dims = [1] x [0] : (tensor<1x1032xf32>, tensor<1032x8xf32>) -> tensor<1x8xf32>
  %x7 = stablehlo.slice %x [7:8, 0:1024] : (tensor<12x1024xf32>) -> tensor<1x1024xf32>
  %j7 = stablehlo.concatenate %x7, %h6, dim = 1 : (tensor<1x1024xf32>, tensor<1x8xf32>) -> tensor<1x1032xf32>
  %h7 = stablehlo.dot_general %j7, %w, contracting_dims = [1] x [0] : (tensor<1x1032xf32>, tensor<1032x8xf32>) -> tensor<1x8xf32>
  %x8 = stablehlo.slice %x [8:9, 0:1024] : (tensor<12x1024xf32>) -> tensor<1x1024xf32>
  %j8 = stablehlo.concatenate %x8, %h7, dim = 1 : (tensor<1x1024xf32>, tensor<1x8xf32>) -> tensor<1x1032xf32>
  %h8 = stablehlo.dot_general %j8, %w, contracting_dims = [1] x [0] : (tensor<1x1032xf32>, tensor<1032x8xf32>) -> tensor<1x8xf32>
  %x9 = stablehlo.slice %x [9:10, 0:1024] : (tensor<12x1024xf32>) -> tensor<1x1024xf32>
  %j9 = stablehlo.concatenate %x9, %h8, dim = 1 : (tensor<1x1024xf32>, tensor<1x8xf32>) -> tensor<1x1032xf32>
  %h9 = stablehlo.dot_general %j9, %w, contracting_dims = [1] x [0] : (tensor<1x1032xf32>, tensor<1032x8xf32>) -> tensor<1x8xf32>
  %x10 = stablehlo.slice %x [10:11, 0:1024] : (tensor<12x1024xf32>) -> tensor<1x1024xf32>
  %j10 = stablehlo.concatenate %x10, %h9, dim = 1 : (tensor<1x1024xf32>, tensor<1x8xf32>) -> tensor<1x1032xf32>
  %h10 = stablehlo.dot_general %j10, %w, contracting_dims = [1] x [0] : (tensor<1x1032xf32>, tensor<1032x8xf32>) -> tensor<1x8xf32>
  %x11 = stablehlo.slice %x [11:12, 0:1024] : (tensor<12x1024xf32>) -> tensor<1x1024xf32>
  %j11 = stablehlo.concatenate %x11, %h10, dim = 1 : (tensor<1x1024xf32>, tensor<1x8xf32>) -> tensor<1x1032xf32>
  %h11 = stablehlo.dot_general %j11, %w, contracting_dims = [1] x [0] : (tensor<1x1032xf32>, tensor<1032x8xf32>) -> tensor<1x8xf32>
  return %h11 : tensor<1x8xf32>
}
