// RUN: opt-tool --simplify --only=propagation %s | FileCheck %s

// CHECK-LABEL: func.func @elementwise_before_broadcast(
// CHECK-NEXT:  convert %arg0 : (tensor<3xi8>) -> tensor<3xf32>
// CHECK-NEXT:  broadcast_in_dim {{.*}} dims = [1]
func.func @elementwise_before_broadcast(%x: tensor<3xi8>) -> tensor<2x3xf32> {
  %w = stablehlo.broadcast_in_dim %x, dims = [1] : (tensor<3xi8>) -> tensor<2x3xi8>
  %r = stablehlo.convert %w : (tensor<2x3xi8>) -> tensor<2x3xf32>
  return %r : tensor<2x3xf32>
}

// CHECK-LABEL: func.func @elementwise_before_broadcast_unsorted(
// CHECK:       compare {{.*}} -> tensor<2x3xi1>
// CHECK-NEXT:  dims = [2, 0]
func.func @elementwise_before_broadcast_unsorted(%x: tensor<2x3xf32>, %y: tensor<1x2x3xf32>) -> tensor<3x4x2xi1> {
  %a = stablehlo.broadcast_in_dim %x, dims = [2, 0] : (tensor<2x3xf32>) -> tensor<3x4x2xf32>
  %c = stablehlo.broadcast_in_dim %y, dims = [1, 2, 0] : (tensor<1x2x3xf32>) -> tensor<3x4x2xf32>
  %r = stablehlo.compare LT, %a, %c : (tensor<3x4x2xf32>, tensor<3x4x2xf32>) -> tensor<3x4x2xi1>
  return %r : tensor<3x4x2xi1>
}

// CHECK-LABEL: func.func @elementwise_before_broadcast_other_axes(
// CHECK:       select {{.*}} : tensor<2x3xi1>, tensor<2x3xf32>
// CHECK-NEXT:  dims = [0, 2]
func.func @elementwise_before_broadcast_other_axes(%p: tensor<2xi1>, %x: tensor<3xf32>) -> tensor<2x4x3xf32> {
  %a = stablehlo.broadcast_in_dim %p, dims = [0] : (tensor<2xi1>) -> tensor<2x4x3xi1>
  %c = stablehlo.broadcast_in_dim %x, dims = [2] : (tensor<3xf32>) -> tensor<2x4x3xf32>
  %k = stablehlo.constant dense<-0.0> : tensor<2x4x3xf32>
  %r = stablehlo.select %a, %c, %k : (tensor<2x4x3xi1>, tensor<2x4x3xf32>, tensor<2x4x3xf32>) -> tensor<2x4x3xf32>
  return %r : tensor<2x4x3xf32>
}

// CHECK-LABEL: func.func @elementwise_before_broadcast_scalar_bound(
// CHECK:       clamp {{.*}} -> tensor<3xf32>
// CHECK-NEXT:  broadcast_in_dim
func.func @elementwise_before_broadcast_scalar_bound(%x: tensor<3xf32>) -> tensor<2x3xf32> {
  %low = stablehlo.constant dense<0.0> : tensor<f32>
  %high = stablehlo.constant dense<6.0> : tensor<2x3xf32>
  %w = stablehlo.broadcast_in_dim %x, dims = [1] : (tensor<3xf32>) -> tensor<2x3xf32>
  %r = stablehlo.clamp %low, %w, %high : (tensor<f32>, tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
  return %r : tensor<2x3xf32>
}

// CHECK-LABEL: func.func @negative_elementwise_before_broadcast_outer_product(
// CHECK:       multiply {{.*}} : tensor<2x3xf32>
// CHECK-NEXT:  return
func.func @negative_elementwise_before_broadcast_outer_product(
    %x: tensor<2xf32>, %y: tensor<3xf32>
) -> tensor<2x3xf32> {
  %a = stablehlo.broadcast_in_dim %x, dims = [0] : (tensor<2xf32>) -> tensor<2x3xf32>
  %c = stablehlo.broadcast_in_dim %y, dims = [1] : (tensor<3xf32>) -> tensor<2x3xf32>
  %r = stablehlo.multiply %a, %c : tensor<2x3xf32>
  return %r : tensor<2x3xf32>
}

// CHECK-LABEL: func.func @negative_elementwise_before_broadcast_full_constant(
// CHECK:       multiply {{.*}} : tensor<2x2xf32>
// CHECK-NEXT:  return
func.func @negative_elementwise_before_broadcast_full_constant(%x: tensor<2xf32>) -> tensor<2x2xf32> {
  %k = stablehlo.constant dense<[[1.0, 2.0], [3.0, 4.0]]> : tensor<2x2xf32>
  %a = stablehlo.broadcast_in_dim %x, dims = [0] : (tensor<2xf32>) -> tensor<2x2xf32>
  %r = stablehlo.multiply %a, %k : tensor<2x2xf32>
  return %r : tensor<2x2xf32>
}

// CHECK-LABEL: func.func @negative_elementwise_before_broadcast_small_saving(
// CHECK:       abs {{.*}} : tensor<2x3xf32>
// CHECK-NEXT:  return
func.func @negative_elementwise_before_broadcast_small_saving(%x: tensor<3xf32>) -> (tensor<2x3xf32>, tensor<2x3xf32>) {
  %w = stablehlo.broadcast_in_dim %x, dims = [1] : (tensor<3xf32>) -> tensor<2x3xf32>
  %r = stablehlo.abs %w : tensor<2x3xf32>
  return %r, %w : tensor<2x3xf32>, tensor<2x3xf32>
}
