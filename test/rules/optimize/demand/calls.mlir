// RUN: opt-tool --simplify --only=inline-little-read-call %s | FileCheck %s

// CHECK-LABEL: func.func @inline_little_read_call(
// CHECK:         stablehlo.dot_general
func.func @inline_little_read_call(%x: tensor<4x2xf32>, %w: tensor<2x2xf32>) -> tensor<1x2xf32> {
  %h = call @layer(%x, %w) : (tensor<4x2xf32>, tensor<2x2xf32>) -> tensor<4x2xf32>
  %y = call @layer(%h, %w) : (tensor<4x2xf32>, tensor<2x2xf32>) -> tensor<4x2xf32>
  %r = stablehlo.slice %y [3:4, 0:2] : (tensor<4x2xf32>) -> tensor<1x2xf32>
  return %r : tensor<1x2xf32>
}

// CHECK-LABEL: func.func @negative_most_is_read(
// CHECK-COUNT-2: call @layer
func.func @negative_most_is_read(%x: tensor<4x2xf32>, %w: tensor<2x2xf32>) -> tensor<3x2xf32> {
  %y = call @layer(%x, %w) : (tensor<4x2xf32>, tensor<2x2xf32>) -> tensor<4x2xf32>
  %z = call @layer(%y, %w) : (tensor<4x2xf32>, tensor<2x2xf32>) -> tensor<4x2xf32>
  %r = stablehlo.slice %z [1:4, 0:2] : (tensor<4x2xf32>) -> tensor<3x2xf32>
  return %r : tensor<3x2xf32>
}

func.func private @layer(%x: tensor<4x2xf32>, %w: tensor<2x2xf32>) -> tensor<4x2xf32> {
  %p0 = stablehlo.dot_general %x, %w, contracting_dims = [1] x [0] : (tensor<4x2xf32>, tensor<2x2xf32>) -> tensor<4x2xf32>
  %h0 = stablehlo.tanh %p0 : tensor<4x2xf32>
  %p1 = stablehlo.dot_general %h0, %w, contracting_dims = [1] x [0] : (tensor<4x2xf32>, tensor<2x2xf32>) -> tensor<4x2xf32>
  %h1 = stablehlo.tanh %p1 : tensor<4x2xf32>
  %p2 = stablehlo.dot_general %h1, %w, contracting_dims = [1] x [0] : (tensor<4x2xf32>, tensor<2x2xf32>) -> tensor<4x2xf32>
  %h2 = stablehlo.tanh %p2 : tensor<4x2xf32>
  %p3 = stablehlo.dot_general %h2, %w, contracting_dims = [1] x [0] : (tensor<4x2xf32>, tensor<2x2xf32>) -> tensor<4x2xf32>
  %h3 = stablehlo.tanh %p3 : tensor<4x2xf32>
  %p4 = stablehlo.dot_general %h3, %w, contracting_dims = [1] x [0] : (tensor<4x2xf32>, tensor<2x2xf32>) -> tensor<4x2xf32>
  %h4 = stablehlo.tanh %p4 : tensor<4x2xf32>
  %p5 = stablehlo.dot_general %h4, %w, contracting_dims = [1] x [0] : (tensor<4x2xf32>, tensor<2x2xf32>) -> tensor<4x2xf32>
  %h5 = stablehlo.tanh %p5 : tensor<4x2xf32>
  %p6 = stablehlo.dot_general %h5, %w, contracting_dims = [1] x [0] : (tensor<4x2xf32>, tensor<2x2xf32>) -> tensor<4x2xf32>
  %h6 = stablehlo.tanh %p6 : tensor<4x2xf32>
  return %h6 : tensor<4x2xf32>
}
