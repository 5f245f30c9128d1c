// RUN: opt-tool --simplify --only=arithmetic --numerics=exact %s | FileCheck %s --check-prefixes=CHECK,EXACT
// RUN: opt-tool --simplify --only=arithmetic --numerics=rounding %s | FileCheck %s --check-prefixes=CHECK,ROUNDING
// RUN: opt-tool --simplify --only=arithmetic --numerics=fast %s | FileCheck %s --check-prefixes=CHECK,FAST

// CHECK-LABEL: func.func @constant_to_right(
// CHECK-NEXT: %[[C0:.+]] = stablehlo.constant dense<2.000000e+00>
// CHECK-NEXT: %[[V0:.+]] = stablehlo.maximum %arg0, %[[C0]]
// CHECK-NEXT: return %[[V0]]
func.func @constant_to_right(%x: tensor<4xf32>) -> tensor<4xf32> {
  %c0 = stablehlo.constant dense<2.0> : tensor<4xf32>
  %0 = stablehlo.maximum %c0, %x : tensor<4xf32>
  return %0 : tensor<4xf32>
}

// CHECK-LABEL: func.func @negative_constant_to_right_not_commutative(
// CHECK-NEXT: %[[C0:.+]] = stablehlo.constant dense<2.000000e+00>
// CHECK-NEXT: %[[V0:.+]] = stablehlo.divide %[[C0]], %arg0
// CHECK-NEXT: return %[[V0]]
func.func @negative_constant_to_right_not_commutative(%x: tensor<4xf32>) -> tensor<4xf32> {
  %c0 = stablehlo.constant dense<2.0> : tensor<4xf32>
  %0 = stablehlo.divide %c0, %x : tensor<4xf32>
  return %0 : tensor<4xf32>
}

// CHECK-LABEL: func.func @sub_constant_to_add(
// CHECK-NEXT: %[[C0:.+]] = stablehlo.constant dense<[-1.000000e+00, -0.000000e+00, 2.000000e+00]>
// CHECK-NEXT: %[[V0:.+]] = stablehlo.broadcast_in_dim %[[C0]], dims = [1]
// CHECK-NEXT: %[[V1:.+]] = stablehlo.add %arg0, %[[V0]]
// CHECK-NEXT: return %[[V1]]
func.func @sub_constant_to_add(%x: tensor<2x3xf32>) -> tensor<2x3xf32> {
  %c0 = stablehlo.constant dense<[1.0, 0.0, -2.0]> : tensor<3xf32>
  %0 = stablehlo.broadcast_in_dim %c0, dims = [1] : (tensor<3xf32>) -> tensor<2x3xf32>
  %1 = stablehlo.subtract %x, %0 : tensor<2x3xf32>
  return %1 : tensor<2x3xf32>
}

// CHECK-LABEL: func.func @sub_constant_to_add_unsigned(
// CHECK-NEXT: %[[C0:.+]] = stablehlo.constant dense<255>
// CHECK-NEXT: %[[V0:.+]] = stablehlo.add %arg0, %[[C0]]
// CHECK-NEXT: return %[[V0]]
func.func @sub_constant_to_add_unsigned(%x: tensor<4xui8>) -> tensor<4xui8> {
  %c0 = stablehlo.constant dense<1> : tensor<4xui8>
  %0 = stablehlo.subtract %x, %c0 : tensor<4xui8>
  return %0 : tensor<4xui8>
}

// CHECK-LABEL: func.func @div_by_constant_power_of_two(
// CHECK-NEXT: %[[C0:.+]] = stablehlo.constant dense<[5.000000e-01, -2.500000e-01, 2.000000e+00, 1.000000e+00]>
// CHECK-NEXT: %[[V0:.+]] = stablehlo.multiply %arg0, %[[C0]]
// CHECK-NEXT: return %[[V0]]
func.func @div_by_constant_power_of_two(%x: tensor<4xf32>) -> tensor<4xf32> {
  %c0 = stablehlo.constant dense<[2.0, -4.0, 0.5, 1.0]> : tensor<4xf32>
  %0 = stablehlo.divide %x, %c0 : tensor<4xf32>
  return %0 : tensor<4xf32>
}

// CHECK-LABEL: func.func @div_by_constant(
// EXACT-NEXT: %[[C0:.+]] = stablehlo.constant dense<5.000000e+00>
// EXACT-NEXT: %[[V0:.+]] = stablehlo.divide %arg0, %[[C0]]
// EXACT-NEXT: return %[[V0]]
// ROUNDING-NEXT: %[[C0:.+]] = stablehlo.constant dense<2.000000e-01>
// ROUNDING-NEXT: %[[V0:.+]] = stablehlo.multiply %arg0, %[[C0]]
// ROUNDING-NEXT: return %[[V0]]
func.func @div_by_constant(%x: tensor<4xf32>) -> tensor<4xf32> {
  %c0 = stablehlo.constant dense<5.0> : tensor<4xf32>
  %0 = stablehlo.divide %x, %c0 : tensor<4xf32>
  return %0 : tensor<4xf32>
}

// CHECK-LABEL: func.func @negative_div_by_constant_zero(
// CHECK-NEXT: %[[C0:.+]] = stablehlo.constant dense<[1.000000e+00, 2.000000e+00, 0.000000e+00, 4.000000e+00]>
// CHECK-NEXT: %[[V0:.+]] = stablehlo.divide %arg0, %[[C0]]
// CHECK-NEXT: return %[[V0]]
func.func @negative_div_by_constant_zero(%x: tensor<4xf32>) -> tensor<4xf32> {
  %c0 = stablehlo.constant dense<[1.0, 2.0, 0.0, 4.0]> : tensor<4xf32>
  %0 = stablehlo.divide %x, %c0 : tensor<4xf32>
  return %0 : tensor<4xf32>
}

// CHECK-LABEL: func.func @negative_div_by_constant_subnormal_reciprocal(
// CHECK-NEXT: %[[C0:.+]] = stablehlo.constant dense<2.000000e+38>
// CHECK-NEXT: %[[V0:.+]] = stablehlo.divide %arg0, %[[C0]]
// CHECK-NEXT: return %[[V0]]
func.func @negative_div_by_constant_subnormal_reciprocal(%x: tensor<4xf32>) -> tensor<4xf32> {
  %c0 = stablehlo.constant dense<2.0e+38> : tensor<4xf32>
  %0 = stablehlo.divide %x, %c0 : tensor<4xf32>
  return %0 : tensor<4xf32>
}

// CHECK-LABEL: func.func @negative_div_by_constant_integer(
// CHECK-NEXT: %[[C0:.+]] = stablehlo.constant dense<5>
// CHECK-NEXT: %[[V0:.+]] = stablehlo.divide %arg0, %[[C0]]
// CHECK-NEXT: return %[[V0]]
func.func @negative_div_by_constant_integer(%x: tensor<4xi8>) -> tensor<4xi8> {
  %c0 = stablehlo.constant dense<5> : tensor<4xi8>
  %0 = stablehlo.divide %x, %c0 : tensor<4xi8>
  return %0 : tensor<4xi8>
}

// CHECK-LABEL: func.func @merge_factors_integer(
// CHECK-NEXT: %[[C0:.+]] = stablehlo.constant dense<44>
// CHECK-NEXT: %[[V0:.+]] = stablehlo.multiply %arg0, %[[C0]]
// CHECK-NEXT: return %[[V0]]
func.func @merge_factors_integer(%x: tensor<4xi8>) -> tensor<4xi8> {
  %c0 = stablehlo.constant dense<100> : tensor<4xi8>
  %0 = stablehlo.multiply %x, %c0 : tensor<4xi8>
  %c1 = stablehlo.constant dense<3> : tensor<4xi8>
  %1 = stablehlo.multiply %0, %c1 : tensor<4xi8>
  return %1 : tensor<4xi8>
}

// CHECK-LABEL: func.func @merge_factors(
// EXACT-NEXT: %[[C0:.+]] = stablehlo.constant dense<5.000000e+00>
// EXACT-NEXT: %[[V0:.+]] = stablehlo.multiply %arg0, %[[C0]]
// EXACT-NEXT: %[[C1:.+]] = stablehlo.constant dense<3.000000e+00>
// EXACT-NEXT: %[[V1:.+]] = stablehlo.multiply %[[V0]], %[[C1]]
// EXACT-NEXT: return %[[V1]]
// ROUNDING-NEXT: %[[C0:.+]] = stablehlo.constant dense<1.500000e+01>
// ROUNDING-NEXT: %[[V0:.+]] = stablehlo.multiply %arg0, %[[C0]]
// ROUNDING-NEXT: return %[[V0]]
func.func @merge_factors(%x: tensor<4xf32>) -> tensor<4xf32> {
  %c0 = stablehlo.constant dense<5.0> : tensor<4xf32>
  %0 = stablehlo.multiply %x, %c0 : tensor<4xf32>
  %c1 = stablehlo.constant dense<3.0> : tensor<4xf32>
  %1 = stablehlo.multiply %c1, %0 : tensor<4xf32>
  return %1 : tensor<4xf32>
}

// CHECK-LABEL: func.func @merge_factors_opposite(
// ROUNDING-NEXT: %[[C0:.+]] = stablehlo.constant dense<1.000000e+03>
// ROUNDING-NEXT: %[[V0:.+]] = stablehlo.multiply %arg0, %[[C0]]
// ROUNDING-NEXT: %[[C1:.+]] = stablehlo.constant dense<5.000000e-01>
// ROUNDING-NEXT: %[[V1:.+]] = stablehlo.multiply %[[V0]], %[[C1]]
// ROUNDING-NEXT: return %[[V1]]
// FAST-NEXT: %[[C0:.+]] = stablehlo.constant dense<5.000000e+02>
// FAST-NEXT: %[[V0:.+]] = stablehlo.multiply %arg0, %[[C0]]
// FAST-NEXT: return %[[V0]]
func.func @merge_factors_opposite(%x: tensor<4xf16>) -> tensor<4xf16> {
  %c0 = stablehlo.constant dense<1000.0> : tensor<4xf16>
  %0 = stablehlo.multiply %x, %c0 : tensor<4xf16>
  %c1 = stablehlo.constant dense<0.5> : tensor<4xf16>
  %1 = stablehlo.multiply %0, %c1 : tensor<4xf16>
  return %1 : tensor<4xf16>
}

// CHECK-LABEL: func.func @negative_merge_factors_overflow(
// CHECK-NEXT: %[[C0:.+]] = stablehlo.constant dense<1.000000e+30>
// CHECK-NEXT: %[[V0:.+]] = stablehlo.multiply %arg0, %[[C0]]
// CHECK-NEXT: %[[V1:.+]] = stablehlo.multiply %[[V0]], %[[C0]]
// CHECK-NEXT: return %[[V1]]
func.func @negative_merge_factors_overflow(%x: tensor<4xf32>) -> tensor<4xf32> {
  %c0 = stablehlo.constant dense<1.0e+30> : tensor<4xf32>
  %0 = stablehlo.multiply %x, %c0 : tensor<4xf32>
  %1 = stablehlo.multiply %0, %c0 : tensor<4xf32>
  return %1 : tensor<4xf32>
}

// CHECK-LABEL: func.func @negative_merge_factors_would_grow(
// CHECK-NEXT: %[[C0:.+]] = stablehlo.constant dense<[1.000000e+00, 2.000000e+00, 3.000000e+00]>
// CHECK-NEXT: %[[V0:.+]] = stablehlo.broadcast_in_dim %[[C0]], dims = [1]
// CHECK-NEXT: %[[V1:.+]] = stablehlo.multiply %arg0, %[[V0]]
// CHECK-NEXT: %[[C1:.+]] = stablehlo.constant dense<[4.000000e+00, 5.000000e+00]>
// CHECK-NEXT: %[[V2:.+]] = stablehlo.broadcast_in_dim %[[C1]], dims = [0]
// CHECK-NEXT: %[[V3:.+]] = stablehlo.multiply %[[V1]], %[[V2]]
// CHECK-NEXT: return %[[V3]]
func.func @negative_merge_factors_would_grow(%x: tensor<2x3xf32>) -> tensor<2x3xf32> {
  %c0 = stablehlo.constant dense<[1.0, 2.0, 3.0]> : tensor<3xf32>
  %0 = stablehlo.broadcast_in_dim %c0, dims = [1] : (tensor<3xf32>) -> tensor<2x3xf32>
  %1 = stablehlo.multiply %x, %0 : tensor<2x3xf32>
  %c1 = stablehlo.constant dense<[4.0, 5.0]> : tensor<2xf32>
  %2 = stablehlo.broadcast_in_dim %c1, dims = [0] : (tensor<2xf32>) -> tensor<2x3xf32>
  %3 = stablehlo.multiply %1, %2 : tensor<2x3xf32>
  return %3 : tensor<2x3xf32>
}

// CHECK-LABEL: func.func @merge_terms_integer(
// CHECK-NEXT: %[[C0:.+]] = stablehlo.constant dense<4>
// CHECK-NEXT: %[[V0:.+]] = stablehlo.subtract %[[C0]], %arg0
// CHECK-NEXT: %[[C1:.+]] = stablehlo.constant dense<3>
// CHECK-NEXT: %[[V1:.+]] = stablehlo.subtract %[[C1]], %arg1
// CHECK-NEXT: %[[C2:.+]] = stablehlo.constant dense<5>
// CHECK-NEXT: %[[V2:.+]] = stablehlo.add %arg2, %[[C2]]
// CHECK-NEXT: return %[[V0]], %[[V1]], %[[V2]]
func.func @merge_terms_integer(%x: tensor<4xi8>, %y: tensor<4xi8>, %z: tensor<4xi8>) -> (tensor<4xi8>, tensor<4xi8>, tensor<4xi8>) {
  %c0 = stablehlo.constant dense<3> : tensor<4xi8>
  %0 = stablehlo.add %x, %c0 : tensor<4xi8>
  %c1 = stablehlo.constant dense<7> : tensor<4xi8>
  %1 = stablehlo.subtract %c1, %0 : tensor<4xi8>
  %c2 = stablehlo.constant dense<1> : tensor<4xi8>
  %2 = stablehlo.subtract %c2, %y : tensor<4xi8>
  %c3 = stablehlo.constant dense<2> : tensor<4xi8>
  %3 = stablehlo.add %2, %c3 : tensor<4xi8>
  %c4 = stablehlo.constant dense<4> : tensor<4xi8>
  %4 = stablehlo.subtract %c4, %z : tensor<4xi8>
  %c5 = stablehlo.constant dense<9> : tensor<4xi8>
  %5 = stablehlo.subtract %c5, %4 : tensor<4xi8>
  return %1, %3, %5 : tensor<4xi8>, tensor<4xi8>, tensor<4xi8>
}

// CHECK-LABEL: func.func @merge_terms(
// ROUNDING-NEXT: %[[C0:.+]] = stablehlo.constant dense<3.000000e+00>
// ROUNDING-NEXT: %[[V0:.+]] = stablehlo.add %arg0, %[[C0]]
// ROUNDING-NEXT: %[[C1:.+]] = stablehlo.constant dense<5.000000e+00>
// ROUNDING-NEXT: %[[V1:.+]] = stablehlo.add %[[V0]], %[[C1]]
// ROUNDING-NEXT: return %[[V1]]
// FAST-NEXT: %[[C0:.+]] = stablehlo.constant dense<8.000000e+00>
// FAST-NEXT: %[[V0:.+]] = stablehlo.add %arg0, %[[C0]]
// FAST-NEXT: return %[[V0]]
func.func @merge_terms(%x: tensor<4xf32>) -> tensor<4xf32> {
  %c0 = stablehlo.constant dense<3.0> : tensor<4xf32>
  %0 = stablehlo.add %x, %c0 : tensor<4xf32>
  %c1 = stablehlo.constant dense<5.0> : tensor<4xf32>
  %1 = stablehlo.add %0, %c1 : tensor<4xf32>
  return %1 : tensor<4xf32>
}

// CHECK-LABEL: func.func @negative_merge_terms_infinite(
// CHECK-NEXT: %[[C0:.+]] = stablehlo.constant dense<3.000000e+38>
// CHECK-NEXT: %[[V0:.+]] = stablehlo.add %arg0, %[[C0]]
// CHECK-NEXT: %[[V1:.+]] = stablehlo.add %[[V0]], %[[C0]]
// CHECK-NEXT: return %[[V1]]
func.func @negative_merge_terms_infinite(%x: tensor<4xf32>) -> tensor<4xf32> {
  %c0 = stablehlo.constant dense<3.0e+38> : tensor<4xf32>
  %0 = stablehlo.add %x, %c0 : tensor<4xf32>
  %1 = stablehlo.add %0, %c0 : tensor<4xf32>
  return %1 : tensor<4xf32>
}

// CHECK-LABEL: func.func @merge_masks(
// CHECK-NEXT: %[[C0:.+]] = stablehlo.constant dense<8>
// CHECK-NEXT: %[[V0:.+]] = stablehlo.and %arg0, %[[C0]]
// CHECK-NEXT: %[[C1:.+]] = stablehlo.constant dense<6>
// CHECK-NEXT: %[[V1:.+]] = stablehlo.xor %arg0, %[[C1]]
// CHECK-NEXT: return %[[V0]], %[[V1]]
func.func @merge_masks(%x: tensor<4xi8>) -> (tensor<4xi8>, tensor<4xi8>) {
  %c0 = stablehlo.constant dense<12> : tensor<4xi8>
  %0 = stablehlo.and %x, %c0 : tensor<4xi8>
  %c1 = stablehlo.constant dense<10> : tensor<4xi8>
  %1 = stablehlo.and %0, %c1 : tensor<4xi8>
  %2 = stablehlo.xor %x, %c0 : tensor<4xi8>
  %3 = stablehlo.xor %2, %c1 : tensor<4xi8>
  return %1, %3 : tensor<4xi8>, tensor<4xi8>
}

// CHECK-LABEL: func.func @negative_merge_masks_different_ops(
// CHECK-NEXT: %[[C0:.+]] = stablehlo.constant dense<12>
// CHECK-NEXT: %[[V0:.+]] = stablehlo.or %arg0, %[[C0]]
// CHECK-NEXT: %[[C1:.+]] = stablehlo.constant dense<10>
// CHECK-NEXT: %[[V1:.+]] = stablehlo.and %[[V0]], %[[C1]]
// CHECK-NEXT: return %[[V1]]
func.func @negative_merge_masks_different_ops(%x: tensor<4xi8>) -> tensor<4xi8> {
  %c0 = stablehlo.constant dense<12> : tensor<4xi8>
  %0 = stablehlo.or %x, %c0 : tensor<4xi8>
  %c1 = stablehlo.constant dense<10> : tensor<4xi8>
  %1 = stablehlo.and %0, %c1 : tensor<4xi8>
  return %1 : tensor<4xi8>
}

// CHECK-LABEL: func.func @negate_into_constant(
// CHECK-NEXT: %[[C0:.+]] = stablehlo.constant dense<-3.000000e+00>
// CHECK-NEXT: %[[V0:.+]] = stablehlo.multiply %arg0, %[[C0]]
// CHECK-NEXT: %[[C1:.+]] = stablehlo.constant dense<-5.000000e+00>
// CHECK-NEXT: %[[V1:.+]] = stablehlo.divide %[[C1]], %arg1
// CHECK-NEXT: return %[[V0]], %[[V1]]
func.func @negate_into_constant(%x: tensor<4xf32>, %y: tensor<4xf32>) -> (tensor<4xf32>, tensor<4xf32>) {
  %0 = stablehlo.negate %x : tensor<4xf32>
  %c0 = stablehlo.constant dense<3.0> : tensor<4xf32>
  %1 = stablehlo.multiply %0, %c0 : tensor<4xf32>
  %2 = stablehlo.negate %y : tensor<4xf32>
  %c1 = stablehlo.constant dense<5.0> : tensor<4xf32>
  %3 = stablehlo.divide %c1, %2 : tensor<4xf32>
  return %1, %3 : tensor<4xf32>, tensor<4xf32>
}

// CHECK-LABEL: func.func @negative_negate_into_constant_integer_quotient(
// CHECK-NEXT: %[[V0:.+]] = stablehlo.negate %arg0
// CHECK-NEXT: %[[C0:.+]] = stablehlo.constant dense<3>
// CHECK-NEXT: %[[V1:.+]] = stablehlo.divide %[[V0]], %[[C0]]
// CHECK-NEXT: return %[[V1]]
func.func @negative_negate_into_constant_integer_quotient(%x: tensor<4xi8>) -> tensor<4xi8> {
  %0 = stablehlo.negate %x : tensor<4xi8>
  %c0 = stablehlo.constant dense<3> : tensor<4xi8>
  %1 = stablehlo.divide %0, %c0 : tensor<4xi8>
  return %1 : tensor<4xi8>
}

// CHECK-LABEL: func.func @negate_of_scaled(
// CHECK-NEXT: %[[C0:.+]] = stablehlo.constant dense<-3.000000e+00>
// CHECK-NEXT: %[[V0:.+]] = stablehlo.multiply %arg0, %[[C0]]
// CHECK-NEXT: %[[C1:.+]] = stablehlo.constant dense<-5.000000e+00>
// CHECK-NEXT: %[[V1:.+]] = stablehlo.divide %[[C1]], %arg1
// CHECK-NEXT: return %[[V0]], %[[V1]]
func.func @negate_of_scaled(%x: tensor<4xf32>, %y: tensor<4xf32>) -> (tensor<4xf32>, tensor<4xf32>) {
  %c0 = stablehlo.constant dense<3.0> : tensor<4xf32>
  %0 = stablehlo.multiply %x, %c0 : tensor<4xf32>
  %1 = stablehlo.negate %0 : tensor<4xf32>
  %c1 = stablehlo.constant dense<5.0> : tensor<4xf32>
  %2 = stablehlo.divide %c1, %y : tensor<4xf32>
  %3 = stablehlo.negate %2 : tensor<4xf32>
  return %1, %3 : tensor<4xf32>, tensor<4xf32>
}

// CHECK-LABEL: func.func @negative_negate_of_scaled_shared(
// CHECK-NEXT: %[[C0:.+]] = stablehlo.constant dense<3.000000e+00>
// CHECK-NEXT: %[[V0:.+]] = stablehlo.multiply %arg0, %[[C0]]
// CHECK-NEXT: %[[V1:.+]] = stablehlo.negate %[[V0]]
// CHECK-NEXT: return %[[V1]], %[[V0]]
func.func @negative_negate_of_scaled_shared(%x: tensor<4xf32>) -> (tensor<4xf32>, tensor<4xf32>) {
  %c0 = stablehlo.constant dense<3.0> : tensor<4xf32>
  %0 = stablehlo.multiply %x, %c0 : tensor<4xf32>
  %1 = stablehlo.negate %0 : tensor<4xf32>
  return %1, %0 : tensor<4xf32>, tensor<4xf32>
}

// CHECK-LABEL: func.func @div_by_constant_dynamic(
// CHECK: %[[C:.+]] = stablehlo.constant dense<2.500000e-01>
// CHECK-NEXT: %[[B:.+]] = stablehlo.dynamic_broadcast_in_dim %[[C]]
// CHECK-NEXT: stablehlo.multiply %arg0, %[[B]]
func.func @div_by_constant_dynamic(%x: tensor<?xf32>) -> tensor<?xf32> {
  %c = stablehlo.constant dense<4.0> : tensor<f32>
  %0 = stablehlo.get_dimension_size %x, dim = 0 : (tensor<?xf32>) -> tensor<i32>
  %1 = stablehlo.reshape %0 : (tensor<i32>) -> tensor<1xi32>
  %2 = stablehlo.dynamic_broadcast_in_dim %c, %1, dims = [] : (tensor<f32>, tensor<1xi32>) -> tensor<?xf32>
  %3 = stablehlo.divide %x, %2 : tensor<?xf32>
  return %3 : tensor<?xf32>
}

// CHECK-LABEL: func.func @negate_part_into_constant(
// CHECK-NEXT: stablehlo.concatenate %arg0, %arg1
// CHECK-NEXT: dense<[-2.000000e+00, 3.000000e+00, 4.000000e+00]>
func.func @negate_part_into_constant(%x: tensor<2x1xf32>, %y: tensor<2x2xf32>) -> tensor<2x3xf32> {
  %c = stablehlo.constant dense<[2.0, 3.0, 4.0]> : tensor<3xf32>
  %0 = stablehlo.broadcast_in_dim %c, dims = [1] : (tensor<3xf32>) -> tensor<2x3xf32>
  %1 = stablehlo.negate %x : tensor<2x1xf32>
  %2 = stablehlo.concatenate %1, %y, dim = 1 : (tensor<2x1xf32>, tensor<2x2xf32>) -> tensor<2x3xf32>
  %3 = stablehlo.multiply %2, %0 : tensor<2x3xf32>
  return %3 : tensor<2x3xf32>
}

// CHECK-LABEL: func.func @negative_negate_part_into_constant_would_grow(
// CHECK: stablehlo.negate
func.func @negative_negate_part_into_constant_would_grow(%x: tensor<2x1xf32>, %y: tensor<2x2xf32>) -> tensor<2x3xf32> {
  %c = stablehlo.constant dense<[2.0, 3.0]> : tensor<2xf32>
  %0 = stablehlo.broadcast_in_dim %c, dims = [0] : (tensor<2xf32>) -> tensor<2x3xf32>
  %1 = stablehlo.negate %x : tensor<2x1xf32>
  %2 = stablehlo.concatenate %1, %y, dim = 1 : (tensor<2x1xf32>, tensor<2x2xf32>) -> tensor<2x3xf32>
  %3 = stablehlo.multiply %2, %0 : tensor<2x3xf32>
  return %3 : tensor<2x3xf32>
}
