// RUN: opt-tool --simplify --only=arithmetic --numerics=rounding %s | FileCheck %s --check-prefixes=CHECK,ROUNDING
// RUN: opt-tool --simplify --only=arithmetic --numerics=fast %s | FileCheck %s --check-prefixes=CHECK,FAST

// CHECK-LABEL: func.func @factor_across_sum(
// ROUNDING-NEXT: %[[V0:.+]] = stablehlo.multiply %arg0, %arg1
// ROUNDING-NEXT: %[[V1:.+]] = stablehlo.multiply %arg2, %arg1
// ROUNDING-NEXT: %[[V2:.+]] = stablehlo.add %[[V1]], %arg3
// ROUNDING-NEXT: %[[V3:.+]] = stablehlo.add %[[V0]], %[[V2]]
// ROUNDING-NEXT: return %[[V3]]
// FAST-NEXT: %[[V0:.+]] = stablehlo.add %arg0, %arg2
// FAST-NEXT: %[[V1:.+]] = stablehlo.multiply %[[V0]], %arg1
// FAST-NEXT: %[[V2:.+]] = stablehlo.add %[[V1]], %arg3
// FAST-NEXT: return %[[V2]]
func.func @factor_across_sum(%x: tensor<4xf32>, %z: tensor<4xf32>, %y: tensor<4xf32>, %w: tensor<4xf32>) -> tensor<4xf32> {
  %0 = stablehlo.multiply %x, %z : tensor<4xf32>
  %1 = stablehlo.multiply %y, %z : tensor<4xf32>
  %2 = stablehlo.add %1, %w : tensor<4xf32>
  %3 = stablehlo.add %0, %2 : tensor<4xf32>
  return %3 : tensor<4xf32>
}

// CHECK-LABEL: func.func @factor_across_sum_signs(
// CHECK-NEXT: %[[V0:.+]] = stablehlo.add %arg3, %arg1
// CHECK-NEXT: %[[V1:.+]] = stablehlo.multiply %[[V0]], %arg2
// CHECK-NEXT: %[[V2:.+]] = stablehlo.subtract %arg0, %[[V1]]
// CHECK-NEXT: return %[[V2]]
func.func @factor_across_sum_signs(%w: tensor<4xi8>, %y: tensor<4xi8>, %z: tensor<4xi8>, %x: tensor<4xi8>) -> tensor<4xi8> {
  %0 = stablehlo.multiply %y, %z : tensor<4xi8>
  %1 = stablehlo.subtract %w, %0 : tensor<4xi8>
  %2 = stablehlo.multiply %z, %x : tensor<4xi8>
  %3 = stablehlo.subtract %1, %2 : tensor<4xi8>
  return %3 : tensor<4xi8>
}

// CHECK-LABEL: func.func @factor_across_sum_negated_inner(
// CHECK-NEXT: %[[V0:.+]] = stablehlo.subtract %arg0, %arg2
// CHECK-NEXT: %[[V1:.+]] = stablehlo.multiply %[[V0]], %arg1
// CHECK-NEXT: %[[V2:.+]] = stablehlo.add %[[V1]], %arg3
// CHECK-NEXT: return %[[V2]]
func.func @factor_across_sum_negated_inner(%x: tensor<4xi8>, %z: tensor<4xi8>, %y: tensor<4xi8>, %w: tensor<4xi8>) -> tensor<4xi8> {
  %0 = stablehlo.multiply %x, %z : tensor<4xi8>
  %1 = stablehlo.multiply %y, %z : tensor<4xi8>
  %2 = stablehlo.subtract %1, %w : tensor<4xi8>
  %3 = stablehlo.subtract %0, %2 : tensor<4xi8>
  return %3 : tensor<4xi8>
}

// CHECK-LABEL: func.func @negative_factor_across_sum_shared(
// CHECK-NEXT: %[[V0:.+]] = stablehlo.multiply %arg0, %arg1
// CHECK-NEXT: %[[V1:.+]] = stablehlo.multiply %arg2, %arg1
// CHECK-NEXT: %[[V2:.+]] = stablehlo.add %[[V1]], %arg3
// CHECK-NEXT: %[[V3:.+]] = stablehlo.add %[[V0]], %[[V2]]
// CHECK-NEXT: return %[[V3]], %[[V1]]
func.func @negative_factor_across_sum_shared(%x: tensor<4xf32>, %z: tensor<4xf32>, %y: tensor<4xf32>, %w: tensor<4xf32>) -> (tensor<4xf32>, tensor<4xf32>) {
  %0 = stablehlo.multiply %x, %z : tensor<4xf32>
  %1 = stablehlo.multiply %y, %z : tensor<4xf32>
  %2 = stablehlo.add %1, %w : tensor<4xf32>
  %3 = stablehlo.add %0, %2 : tensor<4xf32>
  return %3, %1 : tensor<4xf32>, tensor<4xf32>
}

// CHECK-LABEL: func.func @merge_repeated_operands(
// ROUNDING-NEXT: %[[V0:.+]] = stablehlo.broadcast_in_dim %arg1, dims = [1]
// ROUNDING-NEXT: %[[V1:.+]] = stablehlo.multiply %arg0, %[[V0]]
// ROUNDING-NEXT: %[[V2:.+]] = stablehlo.broadcast_in_dim %arg2, dims = [1]
// ROUNDING-NEXT: %[[V3:.+]] = stablehlo.multiply %[[V1]], %[[V2]]
// ROUNDING-NEXT: return %[[V3]]
// FAST-NEXT: %[[V0:.+]] = stablehlo.multiply %arg1, %arg2
// FAST-NEXT: %[[V1:.+]] = stablehlo.broadcast_in_dim %[[V0]], dims = [1]
// FAST-NEXT: %[[V2:.+]] = stablehlo.multiply %arg0, %[[V1]]
// FAST-NEXT: return %[[V2]]
func.func @merge_repeated_operands(%x: tensor<2x3xf32>, %u: tensor<3xf32>, %v: tensor<3xf32>) -> tensor<2x3xf32> {
  %0 = stablehlo.broadcast_in_dim %u, dims = [1] : (tensor<3xf32>) -> tensor<2x3xf32>
  %1 = stablehlo.multiply %x, %0 : tensor<2x3xf32>
  %2 = stablehlo.broadcast_in_dim %v, dims = [1] : (tensor<3xf32>) -> tensor<2x3xf32>
  %3 = stablehlo.multiply %1, %2 : tensor<2x3xf32>
  return %3 : tensor<2x3xf32>
}

// CHECK-LABEL: func.func @merge_repeated_operands_deep(
// CHECK-NEXT: %[[V0:.+]] = stablehlo.add %arg1, %arg3
// CHECK-NEXT: %[[V1:.+]] = stablehlo.add %arg0, %[[V0]]
// CHECK-NEXT: %[[V2:.+]] = stablehlo.add %arg2, %arg4
// CHECK-NEXT: %[[V3:.+]] = stablehlo.broadcast_in_dim %[[V2]], dims = [1]
// CHECK-NEXT: %[[V4:.+]] = stablehlo.add %[[V1]], %[[V3]]
// CHECK-NEXT: return %[[V4]]
func.func @merge_repeated_operands_deep(%z: tensor<2x3xi8>, %y: tensor<2x3xi8>, %u: tensor<3xi8>, %x: tensor<2x3xi8>, %v: tensor<3xi8>) -> tensor<2x3xi8> {
  %0 = stablehlo.broadcast_in_dim %u, dims = [1] : (tensor<3xi8>) -> tensor<2x3xi8>
  %1 = stablehlo.add %0, %x : tensor<2x3xi8>
  %2 = stablehlo.add %y, %1 : tensor<2x3xi8>
  %3 = stablehlo.add %z, %2 : tensor<2x3xi8>
  %4 = stablehlo.broadcast_in_dim %v, dims = [1] : (tensor<3xi8>) -> tensor<2x3xi8>
  %5 = stablehlo.add %3, %4 : tensor<2x3xi8>
  return %5 : tensor<2x3xi8>
}

// CHECK-LABEL: func.func @negative_merge_repeated_operands_other_axes(
// CHECK-NEXT: %[[V0:.+]] = stablehlo.broadcast_in_dim %arg1, dims = [1]
// CHECK-NEXT: %[[V1:.+]] = stablehlo.add %arg0, %[[V0]]
// CHECK-NEXT: %[[V2:.+]] = stablehlo.broadcast_in_dim %arg2, dims = [0]
// CHECK-NEXT: %[[V3:.+]] = stablehlo.add %[[V1]], %[[V2]]
// CHECK-NEXT: return %[[V3]]
func.func @negative_merge_repeated_operands_other_axes(%x: tensor<2x3xf32>, %u: tensor<3xf32>, %col: tensor<2xf32>) -> tensor<2x3xf32> {
  %0 = stablehlo.broadcast_in_dim %u, dims = [1] : (tensor<3xf32>) -> tensor<2x3xf32>
  %1 = stablehlo.add %x, %0 : tensor<2x3xf32>
  %2 = stablehlo.broadcast_in_dim %col, dims = [0] : (tensor<2xf32>) -> tensor<2x3xf32>
  %3 = stablehlo.add %1, %2 : tensor<2x3xf32>
  return %3 : tensor<2x3xf32>
}

// CHECK-LABEL: func.func @negative_merge_repeated_operands_shared(
// CHECK-NEXT: %[[V0:.+]] = stablehlo.broadcast_in_dim %arg1, dims = [1]
// CHECK-NEXT: %[[V1:.+]] = stablehlo.add %arg0, %[[V0]]
// CHECK-NEXT: %[[V2:.+]] = stablehlo.broadcast_in_dim %arg2, dims = [1]
// CHECK-NEXT: %[[V3:.+]] = stablehlo.add %[[V1]], %[[V2]]
// CHECK-NEXT: return %[[V3]], %[[V0]], %[[V2]]
func.func @negative_merge_repeated_operands_shared(%x: tensor<2x3xf32>, %u: tensor<3xf32>, %v: tensor<3xf32>) -> (tensor<2x3xf32>, tensor<2x3xf32>, tensor<2x3xf32>) {
  %0 = stablehlo.broadcast_in_dim %u, dims = [1] : (tensor<3xf32>) -> tensor<2x3xf32>
  %1 = stablehlo.add %x, %0 : tensor<2x3xf32>
  %2 = stablehlo.broadcast_in_dim %v, dims = [1] : (tensor<3xf32>) -> tensor<2x3xf32>
  %3 = stablehlo.add %1, %2 : tensor<2x3xf32>
  return %3, %0, %2 : tensor<2x3xf32>, tensor<2x3xf32>, tensor<2x3xf32>
}

// CHECK-LABEL: func.func @merge_offsets_across_factor(
// ROUNDING-NEXT: %[[V0:.+]] = stablehlo.broadcast_in_dim %arg1, dims = [1]
// ROUNDING-NEXT: %[[V1:.+]] = stablehlo.add %arg0, %[[V0]]
// ROUNDING-NEXT: %[[V2:.+]] = stablehlo.broadcast_in_dim %arg2, dims = [1]
// ROUNDING-NEXT: %[[V3:.+]] = stablehlo.multiply %[[V1]], %[[V2]]
// ROUNDING-NEXT: %[[V4:.+]] = stablehlo.broadcast_in_dim %arg3, dims = [1]
// ROUNDING-NEXT: %[[V5:.+]] = stablehlo.add %[[V3]], %[[V4]]
// ROUNDING-NEXT: return %[[V5]]
// FAST-NEXT: %[[V0:.+]] = stablehlo.broadcast_in_dim %arg2, dims = [1]
// FAST-NEXT: %[[V1:.+]] = stablehlo.multiply %arg1, %arg2
// FAST-NEXT: %[[V2:.+]] = stablehlo.add %arg3, %[[V1]]
// FAST-NEXT: %[[V3:.+]] = stablehlo.multiply %arg0, %[[V0]]
// FAST-NEXT: %[[V4:.+]] = stablehlo.broadcast_in_dim %[[V2]], dims = [1]
// FAST-NEXT: %[[V5:.+]] = stablehlo.add %[[V3]], %[[V4]]
// FAST-NEXT: return %[[V5]]
func.func @merge_offsets_across_factor(%x: tensor<2x3xf32>, %u: tensor<3xf32>, %v: tensor<3xf32>, %o: tensor<3xf32>) -> tensor<2x3xf32> {
  %0 = stablehlo.broadcast_in_dim %u, dims = [1] : (tensor<3xf32>) -> tensor<2x3xf32>
  %1 = stablehlo.add %x, %0 : tensor<2x3xf32>
  %2 = stablehlo.broadcast_in_dim %v, dims = [1] : (tensor<3xf32>) -> tensor<2x3xf32>
  %3 = stablehlo.multiply %1, %2 : tensor<2x3xf32>
  %4 = stablehlo.broadcast_in_dim %o, dims = [1] : (tensor<3xf32>) -> tensor<2x3xf32>
  %5 = stablehlo.add %3, %4 : tensor<2x3xf32>
  return %5 : tensor<2x3xf32>
}

// CHECK-LABEL: func.func @merge_offsets_across_factor_difference(
// CHECK-NEXT: %[[V0:.+]] = stablehlo.broadcast_in_dim %arg2, dims = [1]
// CHECK-NEXT: %[[C0:.+]] = stablehlo.constant dense<5>
// CHECK-NEXT: %[[V1:.+]] = stablehlo.multiply %arg1, %arg2
// CHECK-NEXT: %[[V2:.+]] = stablehlo.subtract %[[C0]], %[[V1]]
// CHECK-NEXT: %[[V3:.+]] = stablehlo.multiply %arg0, %[[V0]]
// CHECK-NEXT: %[[V4:.+]] = stablehlo.broadcast_in_dim %[[V2]], dims = [1]
// CHECK-NEXT: %[[V5:.+]] = stablehlo.add %[[V3]], %[[V4]]
// CHECK-NEXT: return %[[V5]]
func.func @merge_offsets_across_factor_difference(%x: tensor<2x3xi8>, %u: tensor<3xi8>, %v: tensor<3xi8>) -> tensor<2x3xi8> {
  %0 = stablehlo.broadcast_in_dim %u, dims = [1] : (tensor<3xi8>) -> tensor<2x3xi8>
  %1 = stablehlo.subtract %x, %0 : tensor<2x3xi8>
  %2 = stablehlo.broadcast_in_dim %v, dims = [1] : (tensor<3xi8>) -> tensor<2x3xi8>
  %3 = stablehlo.multiply %1, %2 : tensor<2x3xi8>
  %c0 = stablehlo.constant dense<5> : tensor<2x3xi8>
  %4 = stablehlo.add %3, %c0 : tensor<2x3xi8>
  return %4 : tensor<2x3xi8>
}

// CHECK-LABEL: func.func @negative_merge_offsets_across_factor_other_axes(
// CHECK-NEXT: %[[V0:.+]] = stablehlo.broadcast_in_dim %arg1, dims = [0]
// CHECK-NEXT: %[[V1:.+]] = stablehlo.add %arg0, %[[V0]]
// CHECK-NEXT: %[[V2:.+]] = stablehlo.broadcast_in_dim %arg2, dims = [1]
// CHECK-NEXT: %[[V3:.+]] = stablehlo.multiply %[[V1]], %[[V2]]
// CHECK-NEXT: %[[V4:.+]] = stablehlo.broadcast_in_dim %arg3, dims = [1]
// CHECK-NEXT: %[[V5:.+]] = stablehlo.add %[[V3]], %[[V4]]
// CHECK-NEXT: return %[[V5]]
func.func @negative_merge_offsets_across_factor_other_axes(%x: tensor<2x3xf32>, %col: tensor<2xf32>, %v: tensor<3xf32>, %o: tensor<3xf32>) -> tensor<2x3xf32> {
  %0 = stablehlo.broadcast_in_dim %col, dims = [0] : (tensor<2xf32>) -> tensor<2x3xf32>
  %1 = stablehlo.add %x, %0 : tensor<2x3xf32>
  %2 = stablehlo.broadcast_in_dim %v, dims = [1] : (tensor<3xf32>) -> tensor<2x3xf32>
  %3 = stablehlo.multiply %1, %2 : tensor<2x3xf32>
  %4 = stablehlo.broadcast_in_dim %o, dims = [1] : (tensor<3xf32>) -> tensor<2x3xf32>
  %5 = stablehlo.add %3, %4 : tensor<2x3xf32>
  return %5 : tensor<2x3xf32>
}

// CHECK-LABEL: func.func @add_broadcast_neg(
// CHECK-NEXT: %[[V0:.+]] = stablehlo.broadcast_in_dim %arg0, dims = [1]
// CHECK-NEXT: %[[V1:.+]] = stablehlo.subtract %arg1, %[[V0]]
// CHECK-NEXT: %[[V2:.+]] = stablehlo.broadcast_in_dim %arg2, dims = [1]
// CHECK-NEXT: %[[V3:.+]] = stablehlo.add %arg1, %[[V2]]
// CHECK-NEXT: return %[[V1]], %[[V3]]
func.func @add_broadcast_neg(%u: tensor<3xf32>, %x: tensor<2x3xf32>, %v: tensor<3xf32>) -> (tensor<2x3xf32>, tensor<2x3xf32>) {
  %0 = stablehlo.negate %u : tensor<3xf32>
  %1 = stablehlo.broadcast_in_dim %0, dims = [1] : (tensor<3xf32>) -> tensor<2x3xf32>
  %2 = stablehlo.add %1, %x : tensor<2x3xf32>
  %3 = stablehlo.negate %v : tensor<3xf32>
  %4 = stablehlo.broadcast_in_dim %3, dims = [1] : (tensor<3xf32>) -> tensor<2x3xf32>
  %5 = stablehlo.subtract %x, %4 : tensor<2x3xf32>
  return %2, %5 : tensor<2x3xf32>, tensor<2x3xf32>
}

// CHECK-LABEL: func.func @negative_add_broadcast_neg_on_the_left(
// CHECK-NEXT: %[[V0:.+]] = stablehlo.negate %arg0
// CHECK-NEXT: %[[V1:.+]] = stablehlo.broadcast_in_dim %[[V0]], dims = [1]
// CHECK-NEXT: %[[V2:.+]] = stablehlo.subtract %[[V1]], %arg1
// CHECK-NEXT: return %[[V2]]
func.func @negative_add_broadcast_neg_on_the_left(%u: tensor<3xf32>, %x: tensor<2x3xf32>) -> tensor<2x3xf32> {
  %0 = stablehlo.negate %u : tensor<3xf32>
  %1 = stablehlo.broadcast_in_dim %0, dims = [1] : (tensor<3xf32>) -> tensor<2x3xf32>
  %2 = stablehlo.subtract %1, %x : tensor<2x3xf32>
  return %2 : tensor<2x3xf32>
}

// CHECK-LABEL: func.func @negative_add_broadcast_neg_shared(
// CHECK-NEXT: %[[V0:.+]] = stablehlo.negate %arg1
// CHECK-NEXT: %[[V1:.+]] = stablehlo.broadcast_in_dim %[[V0]], dims = [1]
// CHECK-NEXT: %[[V2:.+]] = stablehlo.add %arg0, %[[V1]]
// CHECK-NEXT: return %[[V2]], %[[V1]]
func.func @negative_add_broadcast_neg_shared(%x: tensor<2x3xf32>, %u: tensor<3xf32>) -> (tensor<2x3xf32>, tensor<2x3xf32>) {
  %0 = stablehlo.negate %u : tensor<3xf32>
  %1 = stablehlo.broadcast_in_dim %0, dims = [1] : (tensor<3xf32>) -> tensor<2x3xf32>
  %2 = stablehlo.add %x, %1 : tensor<2x3xf32>
  return %2, %1 : tensor<2x3xf32>, tensor<2x3xf32>
}
