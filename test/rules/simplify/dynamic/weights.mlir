// RUN: opt-tool --simplify --fast-math --only=dynamic-scale-into-weights %s | FileCheck %s

// CHECK-LABEL: func.func @dynamic_scale_into_weights(
// CHECK:         [2.000000e+00, 6.000000e+00]
// CHECK-NOT:     stablehlo.multiply
func.func @dynamic_scale_into_weights(%x: tensor<?x3xf32>) -> tensor<?x2xf32> {
  %w = stablehlo.constant dense<[[1.0, 2.0], [3.0, 4.0], [5.0, 6.0]]> : tensor<3x2xf32>
  %s = stablehlo.constant dense<[2.0, 3.0]> : tensor<2xf32>
  %p = stablehlo.dot_general %x, %w, contracting_dims = [1] x [0] : (tensor<?x3xf32>, tensor<3x2xf32>) -> tensor<?x2xf32>
  %sizes = shape.shape_of %p : tensor<?x2xf32> -> tensor<2xindex>
  %scale = stablehlo.dynamic_broadcast_in_dim %s, %sizes, dims = [1] : (tensor<2xf32>, tensor<2xindex>) -> tensor<?x2xf32>
  %r = stablehlo.multiply %p, %scale : tensor<?x2xf32>
  return %r : tensor<?x2xf32>
}

// CHECK-LABEL: func.func @dynamic_scale_into_weights_and_bias(
// CHECK:         4.000000e+00, 9.000000e+00
// CHECK-NOT:     stablehlo.multiply
func.func @dynamic_scale_into_weights_and_bias(%x: tensor<?x3xf32>) -> tensor<?x2xf32> {
  %w = stablehlo.constant dense<[[1.0, 2.0], [3.0, 4.0], [5.0, 6.0]]> : tensor<3x2xf32>
  %s = stablehlo.constant dense<[2.0, 3.0]> : tensor<2xf32>
  %p = stablehlo.dot_general %x, %w, contracting_dims = [1] x [0] : (tensor<?x3xf32>, tensor<3x2xf32>) -> tensor<?x2xf32>
  %sizes = shape.shape_of %p : tensor<?x2xf32> -> tensor<2xindex>
  %scale = stablehlo.dynamic_broadcast_in_dim %s, %sizes, dims = [1] : (tensor<2xf32>, tensor<2xindex>) -> tensor<?x2xf32>
  %q = stablehlo.add %p, %scale : tensor<?x2xf32>
  %r = stablehlo.multiply %q, %scale : tensor<?x2xf32>
  return %r : tensor<?x2xf32>
}

// CHECK-LABEL: func.func @negative_scales_the_rows(
// CHECK:         stablehlo.multiply
func.func @negative_scales_the_rows(%x: tensor<?x3xf32>) -> tensor<?x2xf32> {
  %w = stablehlo.constant dense<[[1.0, 2.0], [3.0, 4.0], [5.0, 6.0]]> : tensor<3x2xf32>
  %s = stablehlo.constant dense<[2.0, 3.0]> : tensor<2xf32>
  %p = stablehlo.dot_general %x, %w, contracting_dims = [1] x [0] : (tensor<?x3xf32>, tensor<3x2xf32>) -> tensor<?x2xf32>
  %sizes = shape.shape_of %p : tensor<?x2xf32> -> tensor<2xindex>
  %scale = stablehlo.dynamic_broadcast_in_dim %s, %sizes, dims = [0] : (tensor<2xf32>, tensor<2xindex>) -> tensor<?x2xf32>
  %r = stablehlo.multiply %p, %scale : tensor<?x2xf32>
  return %r : tensor<?x2xf32>
}

// CHECK-LABEL: func.func @negative_product_is_shared(
// CHECK:         stablehlo.multiply
func.func @negative_product_is_shared(%x: tensor<?x3xf32>) -> tensor<?x2xf32> {
  %w = stablehlo.constant dense<[[1.0, 2.0], [3.0, 4.0], [5.0, 6.0]]> : tensor<3x2xf32>
  %s = stablehlo.constant dense<[2.0, 3.0]> : tensor<2xf32>
  %p = stablehlo.dot_general %x, %w, contracting_dims = [1] x [0] : (tensor<?x3xf32>, tensor<3x2xf32>) -> tensor<?x2xf32>
  %sizes = shape.shape_of %p : tensor<?x2xf32> -> tensor<2xindex>
  %scale = stablehlo.dynamic_broadcast_in_dim %s, %sizes, dims = [1] : (tensor<2xf32>, tensor<2xindex>) -> tensor<?x2xf32>
  %r = stablehlo.multiply %p, %scale : tensor<?x2xf32>
  %t = stablehlo.maximum %r, %p : tensor<?x2xf32>
  return %t : tensor<?x2xf32>
}
