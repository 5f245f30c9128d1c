// RUN: opt-tool --simplify --only=reshape-region,while-at-most-once %s | FileCheck %s

// CHECK-LABEL: func.func @reshape_region_keepdims(
// CHECK-NOT:   reshape
// CHECK:       divide {{.*}} : tensor<2xf32>
// CHECK-NEXT:  dims = [0] : (tensor<2xf32>)
func.func @reshape_region_keepdims(%x: tensor<2x3xf32>) -> tensor<2x3xf32> {
  %z = stablehlo.constant dense<0.0> : tensor<f32>
  %n = stablehlo.constant dense<3.0> : tensor<2x1xf32>
  %s = stablehlo.reduce(%x init: %z) applies stablehlo.add across dimensions = [1] : (tensor<2x3xf32>, tensor<f32>) -> tensor<2xf32>
  %k = stablehlo.reshape %s : (tensor<2xf32>) -> tensor<2x1xf32>
  %m = stablehlo.divide %k, %n : tensor<2x1xf32>
  %w = stablehlo.broadcast_in_dim %m, dims = [0, 1] : (tensor<2x1xf32>) -> tensor<2x3xf32>
  %r = stablehlo.subtract %x, %w : tensor<2x3xf32>
  return %r : tensor<2x3xf32>
}

// CHECK-LABEL: func.func @reshape_region_several_sources(
// CHECK-NOT:   reshape
// CHECK:       select {{.*}} : tensor<i1>, tensor<6xf32>
// CHECK-NEXT:  reshape
// CHECK-NEXT:  return
func.func @reshape_region_several_sources(%x: tensor<6xf32>, %y: tensor<6xf32>, %p: tensor<i1>) -> tensor<2x3xf32> {
  %a = stablehlo.reshape %x : (tensor<6xf32>) -> tensor<2x3xf32>
  %c = stablehlo.reshape %y : (tensor<6xf32>) -> tensor<2x3xf32>
  %k = stablehlo.constant dense<[[1.0, 2.0, 3.0], [4.0, 5.0, 6.0]]> : tensor<2x3xf32>
  %s = stablehlo.multiply %a, %k : tensor<2x3xf32>
  %r = stablehlo.select %p, %s, %c : (tensor<i1>, tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
  return %r : tensor<2x3xf32>
}

// CHECK-LABEL: func.func @reshape_region_outside_user(
// CHECK-NEXT:  %[[S:.+]] = stablehlo.add %arg0, %arg1
// CHECK-NEXT:  %[[OLD:.+]] = stablehlo.reshape %[[S]]
// CHECK-NEXT:  %[[R:.+]] = stablehlo.negate %[[S]]
// CHECK-NEXT:  return %[[R]], %[[OLD]]
func.func @reshape_region_outside_user(%x: tensor<6xf32>, %y: tensor<6xf32>) -> (tensor<6xf32>, tensor<2x3xf32>) {
  %a = stablehlo.reshape %x : (tensor<6xf32>) -> tensor<2x3xf32>
  %c = stablehlo.reshape %y : (tensor<6xf32>) -> tensor<2x3xf32>
  %s = stablehlo.add %a, %c : tensor<2x3xf32>
  %e = stablehlo.negate %s : tensor<2x3xf32>
  %r = stablehlo.reshape %e : (tensor<2x3xf32>) -> tensor<6xf32>
  return %r, %s : tensor<6xf32>, tensor<2x3xf32>
}

// CHECK-LABEL: func.func @reshape_region_iota(
// CHECK-NEXT:  iota dim = 0 : tensor<2x6xi32>
// CHECK-NEXT:  add
// CHECK-NEXT:  return
func.func @reshape_region_iota(%x: tensor<2x6xi32>) -> tensor<2x6xi32> {
  %a = stablehlo.reshape %x : (tensor<2x6xi32>) -> tensor<2x2x3xi32>
  %i = stablehlo.iota dim = 0 : tensor<2x2x3xi32>
  %s = stablehlo.add %a, %i : tensor<2x2x3xi32>
  %r = stablehlo.reshape %s : (tensor<2x2x3xi32>) -> tensor<2x6xi32>
  return %r : tensor<2x6xi32>
}

// CHECK-LABEL: func.func @reshape_region_dot(
// CHECK-NEXT:  dot_general %arg0, %arg1, contracting_dims = [2] x [0]
// CHECK-NEXT:  broadcast_in_dim %arg2, dims = [2]
// CHECK-NEXT:  add
// CHECK-NEXT:  return
func.func @reshape_region_dot(%x: tensor<2x3x4xf32>, %w: tensor<4x2xf32>, %bias: tensor<2xf32>) -> tensor<2x3x2xf32> {
  %a = stablehlo.reshape %x : (tensor<2x3x4xf32>) -> tensor<6x4xf32>
  %d = stablehlo.dot_general %a, %w, contracting_dims = [1] x [0] : (tensor<6x4xf32>, tensor<4x2xf32>) -> tensor<6x2xf32>
  %c = stablehlo.broadcast_in_dim %bias, dims = [1] : (tensor<2xf32>) -> tensor<6x2xf32>
  %s = stablehlo.add %d, %c : tensor<6x2xf32>
  %r = stablehlo.reshape %s : (tensor<6x2xf32>) -> tensor<2x3x2xf32>
  return %r : tensor<2x3x2xf32>
}

// CHECK-LABEL: func.func @reshape_region_reduce(
// CHECK-NOT:   reshape
// CHECK:       dimensions = [2]
// CHECK-NEXT:  dims = [0, 1]
// CHECK-NEXT:  subtract
// CHECK-NEXT:  return
func.func @reshape_region_reduce(%x: tensor<2x3x4xf32>) -> tensor<2x3x4xf32> {
  %z = stablehlo.constant dense<0.0> : tensor<f32>
  %a = stablehlo.reshape %x : (tensor<2x3x4xf32>) -> tensor<6x4xf32>
  %s = stablehlo.reduce(%a init: %z) applies stablehlo.add across dimensions = [1] : (tensor<6x4xf32>, tensor<f32>) -> tensor<6xf32>
  %w = stablehlo.broadcast_in_dim %s, dims = [0] : (tensor<6xf32>) -> tensor<6x4xf32>
  %d = stablehlo.subtract %a, %w : tensor<6x4xf32>
  %r = stablehlo.reshape %d : (tensor<6x4xf32>) -> tensor<2x3x4xf32>
  return %r : tensor<2x3x4xf32>
}

// CHECK-LABEL: func.func @reshape_region_pieces(
// CHECK-NEXT:  slice %arg0 [0:2, 0:3, 1:4:2]
// CHECK-NEXT:  low = [0, 0, 1]
// CHECK-NEXT:  dims = [0, 1]
// CHECK-NEXT:  dim = 2
// CHECK-NEXT:  dims = [2, 0, 1]
// CHECK-NEXT:  return
func.func @reshape_region_pieces(%x: tensor<2x3x4xf32>, %v: tensor<f32>) -> tensor<7x2x3xf32> {
  %a = stablehlo.reshape %x : (tensor<2x3x4xf32>) -> tensor<6x4xf32>
  %s = stablehlo.slice %a [0:6, 1:4:2] : (tensor<6x4xf32>) -> tensor<6x2xf32>
  %p = stablehlo.pad %s, %v, low = [0, 1], high = [0, 0], interior = [0, 0] : (tensor<6x2xf32>, tensor<f32>) -> tensor<6x3xf32>
  %f = stablehlo.reverse %p, dims = [0] : tensor<6x3xf32>
  %c = stablehlo.concatenate %f, %a, dim = 1 : (tensor<6x3xf32>, tensor<6x4xf32>) -> tensor<6x7xf32>
  %t = stablehlo.transpose %c, dims = [1, 0] : (tensor<6x7xf32>) -> tensor<7x6xf32>
  %r = stablehlo.reshape %t : (tensor<7x6xf32>) -> tensor<7x2x3xf32>
  return %r : tensor<7x2x3xf32>
}

// CHECK-LABEL: func.func @reshape_region_stack(
// CHECK-NEXT:  concatenate %arg0, %arg1, dim = 1
// CHECK-NEXT:  return
func.func @reshape_region_stack(%x: tensor<2x3xf32>, %y: tensor<2x3xf32>) -> tensor<2x6xf32> {
  %a = stablehlo.reshape %x : (tensor<2x3xf32>) -> tensor<2x1x3xf32>
  %c = stablehlo.reshape %y : (tensor<2x3xf32>) -> tensor<2x1x3xf32>
  %s = stablehlo.concatenate %a, %c, dim = 1 : (tensor<2x1x3xf32>, tensor<2x1x3xf32>) -> tensor<2x2x3xf32>
  %r = stablehlo.reshape %s : (tensor<2x2x3xf32>) -> tensor<2x6xf32>
  return %r : tensor<2x6xf32>
}

// CHECK-LABEL: func.func @reshape_region_unit_axes_on_both_sides(
// CHECK-NOT:   reshape
// CHECK:       return
func.func @reshape_region_unit_axes_on_both_sides(
    %x: tensor<2x3xf32>, %y: tensor<3xf32>, %u: tensor<2x3xf32>
) -> tensor<2x3xf32> {
  %a = stablehlo.broadcast_in_dim %x, dims = [0, 2] : (tensor<2x3xf32>) -> tensor<2x1x3xf32>
  %c = stablehlo.broadcast_in_dim %y, dims = [2] : (tensor<3xf32>) -> tensor<2x1x3xf32>
  %s = stablehlo.add %a, %c : tensor<2x1x3xf32>
  %m = stablehlo.reshape %s : (tensor<2x1x3xf32>) -> tensor<1x2x3xf32>
  %d = stablehlo.broadcast_in_dim %u, dims = [1, 2] : (tensor<2x3xf32>) -> tensor<1x2x3xf32>
  %e = stablehlo.add %m, %d : tensor<1x2x3xf32>
  %r = stablehlo.reshape %e : (tensor<1x2x3xf32>) -> tensor<2x3xf32>
  return %r : tensor<2x3xf32>
}

// CHECK-LABEL: func.func @negative_reshape_region_no_gain(
// CHECK-NEXT:  reshape %arg0
// CHECK-NEXT:  add {{.*}} : tensor<2x3xf32>
func.func @negative_reshape_region_no_gain(%x: tensor<6xf32>, %y: tensor<2x3xf32>) -> tensor<2x3xf32> {
  %a = stablehlo.reshape %x : (tensor<6xf32>) -> tensor<2x3xf32>
  %r = stablehlo.add %a, %y : tensor<2x3xf32>
  return %r : tensor<2x3xf32>
}

// CHECK-LABEL: func.func @negative_reshape_region_merges_repeated_axis(
// CHECK-NEXT:  reshape %arg0
// CHECK-NEXT:  broadcast_in_dim
// CHECK-NEXT:  add {{.*}} : tensor<2x3xf32>
func.func @negative_reshape_region_merges_repeated_axis(%x: tensor<6xf32>, %y: tensor<3xf32>) -> tensor<2x3xf32> {
  %a = stablehlo.reshape %x : (tensor<6xf32>) -> tensor<2x3xf32>
  %w = stablehlo.broadcast_in_dim %y, dims = [1] : (tensor<3xf32>) -> tensor<2x3xf32>
  %r = stablehlo.add %a, %w : tensor<2x3xf32>
  return %r : tensor<2x3xf32>
}

// CHECK-LABEL: func.func @negative_reshape_region_splits_counting_axis(
// CHECK:       add {{.*}} : tensor<6xi32>
func.func @negative_reshape_region_splits_counting_axis(%x: tensor<2x3xi32>) -> tensor<6xi32> {
  %a = stablehlo.reshape %x : (tensor<2x3xi32>) -> tensor<6xi32>
  %i = stablehlo.iota dim = 0 : tensor<6xi32>
  %r = stablehlo.add %a, %i : tensor<6xi32>
  return %r : tensor<6xi32>
}

// CHECK-LABEL: func.func @negative_reshape_region_splits_sliced_axis(
// CHECK-NEXT:  reshape
// CHECK-NEXT:  slice {{.*}} [1:5]
// CHECK-NEXT:  reshape
func.func @negative_reshape_region_splits_sliced_axis(%x: tensor<2x3xf32>) -> tensor<2x2xf32> {
  %a = stablehlo.reshape %x : (tensor<2x3xf32>) -> tensor<6xf32>
  %s = stablehlo.slice %a [1:5] : (tensor<6xf32>) -> tensor<4xf32>
  %r = stablehlo.reshape %s : (tensor<4xf32>) -> tensor<2x2xf32>
  return %r : tensor<2x2xf32>
}

// CHECK-LABEL: func.func @negative_reshape_region_sharded(
// CHECK-NEXT:  reshape
// CHECK-NEXT:  negate {{.*}} : tensor<2x3xf32>
// CHECK-NEXT:  reshape
func.func @negative_reshape_region_sharded(%x: tensor<6xf32>) -> tensor<6xf32> {
  %a = stablehlo.reshape %x : (tensor<6xf32>) -> tensor<2x3xf32>
  %e = stablehlo.negate %a {mhlo.sharding = "{replicated}"} : tensor<2x3xf32>
  %r = stablehlo.reshape %e : (tensor<2x3xf32>) -> tensor<6xf32>
  return %r : tensor<6xf32>
}

// CHECK-LABEL: func.func @negative_reshape_region_named_axes(
// CHECK-NEXT:  reshape
// CHECK-NEXT:  negate {{.*}} : tensor<2x3xf32>
// CHECK-NEXT:  reshape
func.func @negative_reshape_region_named_axes(%x: tensor<6xf32>) -> tensor<6xf32> {
  %a = stablehlo.reshape %x : (tensor<6xf32>) -> tensor<2x3xf32>
  %e = stablehlo.negate %a {mlir_passes.dim_names = ["row", "column"]} : tensor<2x3xf32>
  %r = stablehlo.reshape %e : (tensor<2x3xf32>) -> tensor<6xf32>
  return %r : tensor<6xf32>
}

// CHECK-LABEL: func.func @reshape_region_drops_layout_hint(
// CHECK-NEXT:  negate %arg0 : tensor<6xf32>
// CHECK-NEXT:  return
func.func @reshape_region_drops_layout_hint(%x: tensor<6xf32>) -> tensor<6xf32> {
  %a = stablehlo.reshape %x : (tensor<6xf32>) -> tensor<2x3xf32>
  %e = stablehlo.negate %a {result_layout = dense<[0, 1]> : tensor<2xindex>} : tensor<2x3xf32>
  %r = stablehlo.reshape %e : (tensor<2x3xf32>) -> tensor<6xf32>
  return %r : tensor<6xf32>
}

// CHECK-LABEL: func.func @reshape_region_after_a_loop_is_gone(
// CHECK-NOT:     stablehlo.reshape
// CHECK:         return
func.func @reshape_region_after_a_loop_is_gone(%x: tensor<bf16>) -> tensor<2x3xf32> {
  %no = stablehlo.constant dense<false> : tensor<i1>
  %0 = stablehlo.reshape %x : (tensor<bf16>) -> tensor<1xbf16>
  %1:2 = stablehlo.while(%go = %no, %y = %0) : tensor<i1>, tensor<1xbf16>
  cond {
    stablehlo.return %go : tensor<i1>
  } do {
    %z = stablehlo.negate %y : tensor<1xbf16>
    %stop = stablehlo.not %go : tensor<i1>
    stablehlo.return %stop, %z : tensor<i1>, tensor<1xbf16>
  }
  %2 = stablehlo.convert %1#1 : (tensor<1xbf16>) -> tensor<1xf32>
  %3 = stablehlo.broadcast_in_dim %2, dims = [0] : (tensor<1xf32>) -> tensor<2x3xf32>
  return %3 : tensor<2x3xf32>
}
