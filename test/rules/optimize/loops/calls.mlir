// RUN: opt-tool --simplify --only=inline-call-in-loop,inline-like-calls %s | FileCheck %s

// CHECK-LABEL: func.func @inline_call_in_loop(
// CHECK-NOT:     call @layer
func.func @inline_call_in_loop(%x: tensor<6x2xf32>, %w: tensor<2x2xf32>, %start: tensor<1x2xf32>) -> tensor<1x2xf32> {
  %zero = stablehlo.constant dense<0> : tensor<i32>
  %one = stablehlo.constant dense<1> : tensor<i32>
  %trips = stablehlo.constant dense<6> : tensor<i32>
  %r:2 = stablehlo.while(%i = %zero, %h = %start) : tensor<i32>, tensor<1x2xf32>
  cond {
    %more = stablehlo.compare LT, %i, %trips : (tensor<i32>, tensor<i32>) -> tensor<i1>
    stablehlo.return %more : tensor<i1>
  } do {
    %row = stablehlo.dynamic_slice %x, %i, %zero, sizes = [1, 2] : (tensor<6x2xf32>, tensor<i32>, tensor<i32>) -> tensor<1x2xf32>
    %y = func.call @layer(%row, %w) : (tensor<1x2xf32>, tensor<2x2xf32>) -> tensor<1x2xf32>
    %z = func.call @layer(%y, %w) : (tensor<1x2xf32>, tensor<2x2xf32>) -> tensor<1x2xf32>
    %new = stablehlo.add %h, %z : tensor<1x2xf32>
    %next = stablehlo.add %i, %one : tensor<i32>
    stablehlo.return %next, %new : tensor<i32>, tensor<1x2xf32>
  }
  return %r#1 : tensor<1x2xf32>
}

// CHECK-LABEL: func.func @inline_call_in_loop_with_helpers(
// CHECK-NOT:     call @
func.func @inline_call_in_loop_with_helpers(%x: tensor<6x2xf32>, %w: tensor<2x2xf32>, %start: tensor<1x2xf32>) -> tensor<1x2xf32> {
  %zero = stablehlo.constant dense<0> : tensor<i32>
  %one = stablehlo.constant dense<1> : tensor<i32>
  %trips = stablehlo.constant dense<6> : tensor<i32>
  %r:2 = stablehlo.while(%i = %zero, %h = %start) : tensor<i32>, tensor<1x2xf32>
  cond {
    %more = stablehlo.compare LT, %i, %trips : (tensor<i32>, tensor<i32>) -> tensor<i1>
    stablehlo.return %more : tensor<i1>
  } do {
    %row = stablehlo.dynamic_slice %x, %i, %zero, sizes = [1, 2] : (tensor<6x2xf32>, tensor<i32>, tensor<i32>) -> tensor<1x2xf32>
    %y = func.call @stack(%row, %w) : (tensor<1x2xf32>, tensor<2x2xf32>) -> tensor<1x2xf32>
    %z = func.call @stack(%y, %w) : (tensor<1x2xf32>, tensor<2x2xf32>) -> tensor<1x2xf32>
    %new = stablehlo.add %h, %z : tensor<1x2xf32>
    %next = stablehlo.add %i, %one : tensor<i32>
    stablehlo.return %next, %new : tensor<i32>, tensor<1x2xf32>
  }
  return %r#1 : tensor<1x2xf32>
}

// CHECK-LABEL: func.func @inline_like_calls(
// CHECK-NOT:     call @layer
func.func @inline_like_calls(%x: tensor<4x2xf32>, %w: tensor<2x2xf32>) -> tensor<4x2xf32> {
  %x0 = stablehlo.slice %x [0:1, 0:2] : (tensor<4x2xf32>) -> tensor<1x2xf32>
  %y0 = call @layer(%x0, %w) : (tensor<1x2xf32>, tensor<2x2xf32>) -> tensor<1x2xf32>
  %x1 = stablehlo.slice %x [1:2, 0:2] : (tensor<4x2xf32>) -> tensor<1x2xf32>
  %y1 = call @layer(%x1, %w) : (tensor<1x2xf32>, tensor<2x2xf32>) -> tensor<1x2xf32>
  %x2 = stablehlo.slice %x [2:3, 0:2] : (tensor<4x2xf32>) -> tensor<1x2xf32>
  %y2 = call @layer(%x2, %w) : (tensor<1x2xf32>, tensor<2x2xf32>) -> tensor<1x2xf32>
  %x3 = stablehlo.slice %x [3:4, 0:2] : (tensor<4x2xf32>) -> tensor<1x2xf32>
  %y3 = call @layer(%x3, %w) : (tensor<1x2xf32>, tensor<2x2xf32>) -> tensor<1x2xf32>
  %all = stablehlo.concatenate %y0, %y1, %y2, %y3, dim = 0 : (tensor<1x2xf32>, tensor<1x2xf32>, tensor<1x2xf32>, tensor<1x2xf32>) -> tensor<4x2xf32>
  return %all : tensor<4x2xf32>
}

// CHECK-LABEL: func.func @negative_call_on_state(
// CHECK:         call @layer
func.func @negative_call_on_state(%w: tensor<2x2xf32>, %start: tensor<1x2xf32>) -> tensor<1x2xf32> {
  %zero = stablehlo.constant dense<0> : tensor<i32>
  %one = stablehlo.constant dense<1> : tensor<i32>
  %trips = stablehlo.constant dense<6> : tensor<i32>
  %r:2 = stablehlo.while(%i = %zero, %h = %start) : tensor<i32>, tensor<1x2xf32>
  cond {
    %more = stablehlo.compare LT, %i, %trips : (tensor<i32>, tensor<i32>) -> tensor<i1>
    stablehlo.return %more : tensor<i1>
  } do {
    %new = func.call @layer(%h, %w) : (tensor<1x2xf32>, tensor<2x2xf32>) -> tensor<1x2xf32>
    %next = stablehlo.add %i, %one : tensor<i32>
    stablehlo.return %next, %new : tensor<i32>, tensor<1x2xf32>
  }
  return %r#1 : tensor<1x2xf32>
}

// CHECK-LABEL: func.func @negative_one_call(
// CHECK:         call @layer
func.func @negative_one_call(%x: tensor<1x2xf32>, %w: tensor<2x2xf32>) -> tensor<1x2xf32> {
  %y = call @layer(%x, %w) : (tensor<1x2xf32>, tensor<2x2xf32>) -> tensor<1x2xf32>
  return %y : tensor<1x2xf32>
}

func.func private @layer(%x: tensor<1x2xf32>, %w: tensor<2x2xf32>) -> tensor<1x2xf32> {
  %p0 = stablehlo.dot_general %x, %w, contracting_dims = [1] x [0] : (tensor<1x2xf32>, tensor<2x2xf32>) -> tensor<1x2xf32>
  %h0 = stablehlo.tanh %p0 : tensor<1x2xf32>
  %p1 = stablehlo.dot_general %h0, %w, contracting_dims = [1] x [0] : (tensor<1x2xf32>, tensor<2x2xf32>) -> tensor<1x2xf32>
  %h1 = stablehlo.tanh %p1 : tensor<1x2xf32>
  %p2 = stablehlo.dot_general %h1, %w, contracting_dims = [1] x [0] : (tensor<1x2xf32>, tensor<2x2xf32>) -> tensor<1x2xf32>
  %h2 = stablehlo.tanh %p2 : tensor<1x2xf32>
  %p3 = stablehlo.dot_general %h2, %w, contracting_dims = [1] x [0] : (tensor<1x2xf32>, tensor<2x2xf32>) -> tensor<1x2xf32>
  %h3 = stablehlo.tanh %p3 : tensor<1x2xf32>
  %p4 = stablehlo.dot_general %h3, %w, contracting_dims = [1] x [0] : (tensor<1x2xf32>, tensor<2x2xf32>) -> tensor<1x2xf32>
  %h4 = stablehlo.tanh %p4 : tensor<1x2xf32>
  %p5 = stablehlo.dot_general %h4, %w, contracting_dims = [1] x [0] : (tensor<1x2xf32>, tensor<2x2xf32>) -> tensor<1x2xf32>
  %h5 = stablehlo.tanh %p5 : tensor<1x2xf32>
  %p6 = stablehlo.dot_general %h5, %w, contracting_dims = [1] x [0] : (tensor<1x2xf32>, tensor<2x2xf32>) -> tensor<1x2xf32>
  %h6 = stablehlo.tanh %p6 : tensor<1x2xf32>
  return %h6 : tensor<1x2xf32>
}

func.func private @stack(%x: tensor<1x2xf32>, %w: tensor<2x2xf32>) -> tensor<1x2xf32> {
  %c0 = call @squash(%x) : (tensor<1x2xf32>) -> tensor<1x2xf32>
  %p0 = stablehlo.dot_general %c0, %w, contracting_dims = [1] x [0] : (tensor<1x2xf32>, tensor<2x2xf32>) -> tensor<1x2xf32>
  %c1 = call @squash(%p0) : (tensor<1x2xf32>) -> tensor<1x2xf32>
  %p1 = stablehlo.dot_general %c1, %w, contracting_dims = [1] x [0] : (tensor<1x2xf32>, tensor<2x2xf32>) -> tensor<1x2xf32>
  %c2 = call @squash(%p1) : (tensor<1x2xf32>) -> tensor<1x2xf32>
  %p2 = stablehlo.dot_general %c2, %w, contracting_dims = [1] x [0] : (tensor<1x2xf32>, tensor<2x2xf32>) -> tensor<1x2xf32>
  %c3 = call @squash(%p2) : (tensor<1x2xf32>) -> tensor<1x2xf32>
  %p3 = stablehlo.dot_general %c3, %w, contracting_dims = [1] x [0] : (tensor<1x2xf32>, tensor<2x2xf32>) -> tensor<1x2xf32>
  %c4 = call @squash(%p3) : (tensor<1x2xf32>) -> tensor<1x2xf32>
  %p4 = stablehlo.dot_general %c4, %w, contracting_dims = [1] x [0] : (tensor<1x2xf32>, tensor<2x2xf32>) -> tensor<1x2xf32>
  %c5 = call @squash(%p4) : (tensor<1x2xf32>) -> tensor<1x2xf32>
  %p5 = stablehlo.dot_general %c5, %w, contracting_dims = [1] x [0] : (tensor<1x2xf32>, tensor<2x2xf32>) -> tensor<1x2xf32>
  %c6 = call @squash(%p5) : (tensor<1x2xf32>) -> tensor<1x2xf32>
  %p6 = stablehlo.dot_general %c6, %w, contracting_dims = [1] x [0] : (tensor<1x2xf32>, tensor<2x2xf32>) -> tensor<1x2xf32>
  %c7 = call @squash(%p6) : (tensor<1x2xf32>) -> tensor<1x2xf32>
  %p7 = stablehlo.dot_general %c7, %w, contracting_dims = [1] x [0] : (tensor<1x2xf32>, tensor<2x2xf32>) -> tensor<1x2xf32>
  return %p7 : tensor<1x2xf32>
}

func.func private @squash(%x: tensor<1x2xf32>) -> tensor<1x2xf32> {
  %0 = stablehlo.tanh %x : tensor<1x2xf32>
  %1 = stablehlo.sine %0 : tensor<1x2xf32>
  %2 = stablehlo.tanh %1 : tensor<1x2xf32>
  %3 = stablehlo.sine %2 : tensor<1x2xf32>
  %4 = stablehlo.tanh %3 : tensor<1x2xf32>
  %5 = stablehlo.sine %4 : tensor<1x2xf32>
  %6 = stablehlo.tanh %5 : tensor<1x2xf32>
  %7 = stablehlo.sine %6 : tensor<1x2xf32>
  %8 = stablehlo.tanh %7 : tensor<1x2xf32>
  %9 = stablehlo.sine %8 : tensor<1x2xf32>
  %10 = stablehlo.tanh %9 : tensor<1x2xf32>
  %11 = stablehlo.sine %10 : tensor<1x2xf32>
  %12 = stablehlo.tanh %11 : tensor<1x2xf32>
  %13 = stablehlo.sine %12 : tensor<1x2xf32>
  return %13 : tensor<1x2xf32>
}
