// RUN: opt-tool --simplify --backend=iree --only=legal-windows %s | FileCheck %s

// CHECK-LABEL: func.func @expand_select_and_scatter(
// CHECK:         stablehlo.reduce_window
// CHECK:         "stablehlo.scatter"
func.func @expand_select_and_scatter(%x: tensor<2x5xf32>, %g: tensor<2x3xf32>) -> tensor<2x5xf32> {
  %zero = stablehlo.constant dense<0.0> : tensor<f32>
  %r = "stablehlo.select_and_scatter"(%x, %g, %zero) ({
  ^bb0(%a: tensor<f32>, %b: tensor<f32>):
    %c = stablehlo.compare GE, %a, %b : (tensor<f32>, tensor<f32>) -> tensor<i1>
    stablehlo.return %c : tensor<i1>
  }, {
  ^bb0(%a: tensor<f32>, %b: tensor<f32>):
    %c = stablehlo.add %a, %b : tensor<f32>
    stablehlo.return %c : tensor<f32>
  }) {window_dimensions = array<i64: 1, 3>, window_strides = array<i64: 1, 2>, padding = dense<[[0, 0], [1, 1]]> : tensor<2x2xi64>}
    : (tensor<2x5xf32>, tensor<2x3xf32>, tensor<f32>) -> tensor<2x5xf32>
  return %r : tensor<2x5xf32>
}

// CHECK-LABEL: func.func @dynamic_window_as_pool(
// CHECK:         stablehlo.pad
// CHECK:         (tensor<?x7x1x2xf32>, tensor<f32>) -> tensor<?x3x1x2xf32>
func.func @dynamic_window_as_pool(%x: tensor<?x2x5xf32>) -> tensor<?x2x3xf32> {
  %init = stablehlo.constant dense<0xFF800000> : tensor<f32>
  %r = "stablehlo.reduce_window"(%x, %init) ({
  ^bb0(%a: tensor<f32>, %b: tensor<f32>):
    %c = stablehlo.maximum %a, %b : tensor<f32>
    stablehlo.return %c : tensor<f32>
  }) {window_dimensions = array<i64: 1, 1, 3>, window_strides = array<i64: 1, 1, 2>, padding = dense<[[0, 0], [0, 0], [1, 1]]> : tensor<3x2xi64>}
    : (tensor<?x2x5xf32>, tensor<f32>) -> tensor<?x2x3xf32>
  return %r : tensor<?x2x3xf32>
}

// CHECK-LABEL: func.func @window_signed_sum(
// CHECK:         (tensor<4xi8>, tensor<i8>) -> tensor<4xi8>
func.func @window_signed_sum(%x: tensor<4xui8>) -> tensor<4xui8> {
  %init = stablehlo.constant dense<0> : tensor<ui8>
  %r = "stablehlo.reduce_window"(%x, %init) ({
  ^bb0(%a: tensor<ui8>, %b: tensor<ui8>):
    %c = stablehlo.add %a, %b : tensor<ui8>
    stablehlo.return %c : tensor<ui8>
  }) {window_dimensions = array<i64: 4>, padding = dense<[[3, 0]]> : tensor<1x2xi64>}
    : (tensor<4xui8>, tensor<ui8>) -> tensor<4xui8>
  return %r : tensor<4xui8>
}

// CHECK-LABEL: func.func @negative_plain_pool(
// CHECK:         "stablehlo.reduce_window"(%arg0,
func.func @negative_plain_pool(%x: tensor<?x4x4x1xui8>) -> tensor<?x3x3x1xui8> {
  %init = stablehlo.constant dense<0> : tensor<ui8>
  %r = "stablehlo.reduce_window"(%x, %init) ({
  ^bb0(%a: tensor<ui8>, %b: tensor<ui8>):
    %c = stablehlo.add %a, %b : tensor<ui8>
    stablehlo.return %c : tensor<ui8>
  }) {window_dimensions = array<i64: 1, 2, 2, 1>}
    : (tensor<?x4x4x1xui8>, tensor<ui8>) -> tensor<?x3x3x1xui8>
  return %r : tensor<?x3x3x1xui8>
}
