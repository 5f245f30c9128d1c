// RUN: opt-tool --simplify --only=logic --numerics=exact %s | FileCheck %s

// CHECK-LABEL: func.func @select_true(
// CHECK-NEXT: return %arg0
func.func @select_true(%x: tensor<4xi8>, %y: tensor<4xi8>) -> tensor<4xi8> {
  %c0 = stablehlo.constant dense<true> : tensor<4xi1>
  %0 = stablehlo.select %c0, %x, %y : tensor<4xi1>, tensor<4xi8>
  return %0 : tensor<4xi8>
}

// CHECK-LABEL: func.func @select_false(
// CHECK-NEXT: return %arg1
func.func @select_false(%x: tensor<4xi8>, %y: tensor<4xi8>) -> tensor<4xi8> {
  %c0 = stablehlo.constant dense<false> : tensor<4xi1>
  %0 = stablehlo.select %c0, %x, %y : tensor<4xi1>, tensor<4xi8>
  return %0 : tensor<4xi8>
}

// CHECK-LABEL: func.func @select_same(
// CHECK-NEXT: return %arg1
func.func @select_same(%p: tensor<4xi1>, %x: tensor<4xi8>) -> tensor<4xi8> {
  %0 = stablehlo.select %p, %x, %x : tensor<4xi1>, tensor<4xi8>
  return %0 : tensor<4xi8>
}

// CHECK-LABEL: func.func @select_of_not(
// CHECK-NEXT: %[[V0:.+]] = stablehlo.select %arg0, %arg2, %arg1
// CHECK-NEXT: return %[[V0]]
func.func @select_of_not(%ps: tensor<i1>, %x: tensor<4xi8>, %y: tensor<4xi8>) -> tensor<4xi8> {
  %0 = stablehlo.not %ps : tensor<i1>
  %1 = stablehlo.select %0, %x, %y : tensor<i1>, tensor<4xi8>
  return %1 : tensor<4xi8>
}

// CHECK-LABEL: func.func @select_in_true_branch(
// CHECK-NEXT: %[[V0:.+]] = stablehlo.select %arg0, %arg1, %arg3
// CHECK-NEXT: return %[[V0]]
func.func @select_in_true_branch(%p: tensor<4xi1>, %x: tensor<4xi8>, %y: tensor<4xi8>, %z: tensor<4xi8>) -> tensor<4xi8> {
  %0 = stablehlo.select %p, %x, %y : tensor<4xi1>, tensor<4xi8>
  %1 = stablehlo.select %p, %0, %z : tensor<4xi1>, tensor<4xi8>
  return %1 : tensor<4xi8>
}

// CHECK-LABEL: func.func @select_in_false_branch(
// CHECK-NEXT: %[[V0:.+]] = stablehlo.select %arg0, %arg1, %arg3
// CHECK-NEXT: return %[[V0]]
func.func @select_in_false_branch(%p: tensor<4xi1>, %x: tensor<4xi8>, %y: tensor<4xi8>, %z: tensor<4xi8>) -> tensor<4xi8> {
  %0 = stablehlo.select %p, %y, %z : tensor<4xi1>, tensor<4xi8>
  %1 = stablehlo.select %p, %x, %0 : tensor<4xi1>, tensor<4xi8>
  return %1 : tensor<4xi8>
}

// CHECK-LABEL: func.func @select_if_equal(
// CHECK-NEXT: return %arg0
func.func @select_if_equal(%y: tensor<4xi8>, %x: tensor<4xi8>) -> tensor<4xi8> {
  %0 = stablehlo.compare EQ, %y, %x : (tensor<4xi8>, tensor<4xi8>) -> tensor<4xi1>
  %1 = stablehlo.select %0, %x, %y : tensor<4xi1>, tensor<4xi8>
  return %1 : tensor<4xi8>
}

// CHECK-LABEL: func.func @negative_select_if_equal_float(
// CHECK-NEXT: %[[V0:.+]] = stablehlo.compare EQ, %arg0, %arg1
// CHECK-NEXT: %[[V1:.+]] = stablehlo.select %[[V0]], %arg0, %arg1
// CHECK-NEXT: return %[[V1]]
func.func @negative_select_if_equal_float(%x: tensor<4xf32>, %y: tensor<4xf32>) -> tensor<4xf32> {
  %0 = stablehlo.compare EQ, %x, %y : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xi1>
  %1 = stablehlo.select %0, %x, %y : tensor<4xi1>, tensor<4xf32>
  return %1 : tensor<4xf32>
}

// CHECK-LABEL: func.func @select_if_unequal(
// CHECK-NEXT: return %arg0
func.func @select_if_unequal(%x: tensor<4xi8>, %y: tensor<4xi8>) -> tensor<4xi8> {
  %0 = stablehlo.compare NE, %x, %y : (tensor<4xi8>, tensor<4xi8>) -> tensor<4xi1>
  %1 = stablehlo.select %0, %x, %y : tensor<4xi1>, tensor<4xi8>
  return %1 : tensor<4xi8>
}

// CHECK-LABEL: func.func @select_less_to_min(
// CHECK-NEXT: %[[V0:.+]] = stablehlo.minimum %arg1, %arg0
// CHECK-NEXT: return %[[V0]]
func.func @select_less_to_min(%y: tensor<4xi8>, %x: tensor<4xi8>) -> tensor<4xi8> {
  %0 = stablehlo.compare GT, %y, %x : (tensor<4xi8>, tensor<4xi8>) -> tensor<4xi1>
  %1 = stablehlo.select %0, %x, %y : tensor<4xi1>, tensor<4xi8>
  return %1 : tensor<4xi8>
}

// CHECK-LABEL: func.func @negative_select_less_to_min_float(
// CHECK-NEXT: %[[V0:.+]] = stablehlo.compare LT, %arg0, %arg1
// CHECK-NEXT: %[[V1:.+]] = stablehlo.select %[[V0]], %arg0, %arg1
// CHECK-NEXT: return %[[V1]]
func.func @negative_select_less_to_min_float(%x: tensor<4xf32>, %y: tensor<4xf32>) -> tensor<4xf32> {
  %0 = stablehlo.compare LT, %x, %y : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xi1>
  %1 = stablehlo.select %0, %x, %y : tensor<4xi1>, tensor<4xf32>
  return %1 : tensor<4xf32>
}

// CHECK-LABEL: func.func @select_less_to_max(
// CHECK-NEXT: %[[V0:.+]] = stablehlo.maximum %arg0, %arg1
// CHECK-NEXT: return %[[V0]]
func.func @select_less_to_max(%x: tensor<4xi8>, %y: tensor<4xi8>) -> tensor<4xi8> {
  %0 = stablehlo.compare LT, %x, %y : (tensor<4xi8>, tensor<4xi8>) -> tensor<4xi1>
  %1 = stablehlo.select %0, %y, %x : tensor<4xi1>, tensor<4xi8>
  return %1 : tensor<4xi8>
}

// CHECK-LABEL: func.func @select_at_most_to_min(
// CHECK-NEXT: %[[V0:.+]] = stablehlo.minimum %arg0, %arg1
// CHECK-NEXT: return %[[V0]]
func.func @select_at_most_to_min(%x: tensor<4xi8>, %y: tensor<4xi8>) -> tensor<4xi8> {
  %0 = stablehlo.compare LE, %x, %y : (tensor<4xi8>, tensor<4xi8>) -> tensor<4xi1>
  %1 = stablehlo.select %0, %x, %y : tensor<4xi1>, tensor<4xi8>
  return %1 : tensor<4xi8>
}

// CHECK-LABEL: func.func @select_at_most_to_max(
// CHECK-NEXT: %[[V0:.+]] = stablehlo.maximum %arg1, %arg0
// CHECK-NEXT: return %[[V0]]
func.func @select_at_most_to_max(%x: tensor<4xi8>, %y: tensor<4xi8>) -> tensor<4xi8> {
  %0 = stablehlo.compare GE, %x, %y : (tensor<4xi8>, tensor<4xi8>) -> tensor<4xi1>
  %1 = stablehlo.select %0, %x, %y : tensor<4xi1>, tensor<4xi8>
  return %1 : tensor<4xi8>
}

// CHECK-LABEL: func.func @select_of_polynomials(
// CHECK-NEXT: %[[C0:.+]] = stablehlo.constant dense<2.000000e+00>
// CHECK-NEXT: %[[C1:.+]] = stablehlo.constant dense<3.000000e+00>
// CHECK-NEXT: %[[C2:.+]] = stablehlo.constant dense<4.000000e+00>
// CHECK-NEXT: %[[C3:.+]] = stablehlo.constant dense<5.000000e+00>
// CHECK-NEXT: %[[C4:.+]] = stablehlo.constant dense<6.000000e+00>
// CHECK-NEXT: %[[C5:.+]] = stablehlo.constant dense<7.000000e+00>
// CHECK-NEXT: %[[V0:.+]] = stablehlo.select %arg0, %[[C0]], %[[C3]]
// CHECK-NEXT: %[[V1:.+]] = stablehlo.multiply %[[V0]], %arg1
// CHECK-NEXT: %[[V2:.+]] = stablehlo.select %arg0, %[[C1]], %[[C4]]
// CHECK-NEXT: %[[V3:.+]] = stablehlo.add %[[V1]], %[[V2]]
// CHECK-NEXT: %[[V4:.+]] = stablehlo.multiply %[[V3]], %arg1
// CHECK-NEXT: %[[V5:.+]] = stablehlo.select %arg0, %[[C2]], %[[C5]]
// CHECK-NEXT: %[[V6:.+]] = stablehlo.add %[[V4]], %[[V5]]
// CHECK-NEXT: return %[[V6]]
func.func @select_of_polynomials(%p: tensor<4xi1>, %x: tensor<4xf32>) -> tensor<4xf32> {
  %c0 = stablehlo.constant dense<2.0> : tensor<4xf32>
  %0 = stablehlo.multiply %x, %c0 : tensor<4xf32>
  %c1 = stablehlo.constant dense<3.0> : tensor<4xf32>
  %1 = stablehlo.add %0, %c1 : tensor<4xf32>
  %2 = stablehlo.multiply %1, %x : tensor<4xf32>
  %c2 = stablehlo.constant dense<4.0> : tensor<4xf32>
  %3 = stablehlo.add %2, %c2 : tensor<4xf32>
  %c3 = stablehlo.constant dense<5.0> : tensor<4xf32>
  %4 = stablehlo.multiply %x, %c3 : tensor<4xf32>
  %c4 = stablehlo.constant dense<6.0> : tensor<4xf32>
  %5 = stablehlo.add %4, %c4 : tensor<4xf32>
  %6 = stablehlo.multiply %5, %x : tensor<4xf32>
  %c5 = stablehlo.constant dense<7.0> : tensor<4xf32>
  %7 = stablehlo.add %6, %c5 : tensor<4xf32>
  %8 = stablehlo.select %p, %3, %7 : tensor<4xi1>, tensor<4xf32>
  return %8 : tensor<4xf32>
}

// CHECK-LABEL: func.func @negative_select_of_polynomials_other_variable(
// CHECK-NEXT: %[[C0:.+]] = stablehlo.constant dense<2.000000e+00>
// CHECK-NEXT: %[[V0:.+]] = stablehlo.multiply %arg1, %[[C0]]
// CHECK-NEXT: %[[C1:.+]] = stablehlo.constant dense<3.000000e+00>
// CHECK-NEXT: %[[V1:.+]] = stablehlo.add %[[V0]], %[[C1]]
// CHECK-NEXT: %[[C2:.+]] = stablehlo.constant dense<5.000000e+00>
// CHECK-NEXT: %[[V2:.+]] = stablehlo.multiply %arg2, %[[C2]]
// CHECK-NEXT: %[[C3:.+]] = stablehlo.constant dense<6.000000e+00>
// CHECK-NEXT: %[[V3:.+]] = stablehlo.add %[[V2]], %[[C3]]
// CHECK-NEXT: %[[V4:.+]] = stablehlo.select %arg0, %[[V1]], %[[V3]]
// CHECK-NEXT: return %[[V4]]
func.func @negative_select_of_polynomials_other_variable(%p: tensor<4xi1>, %x: tensor<4xf32>, %y: tensor<4xf32>) -> tensor<4xf32> {
  %c0 = stablehlo.constant dense<2.0> : tensor<4xf32>
  %0 = stablehlo.multiply %x, %c0 : tensor<4xf32>
  %c1 = stablehlo.constant dense<3.0> : tensor<4xf32>
  %1 = stablehlo.add %0, %c1 : tensor<4xf32>
  %c2 = stablehlo.constant dense<5.0> : tensor<4xf32>
  %2 = stablehlo.multiply %y, %c2 : tensor<4xf32>
  %c3 = stablehlo.constant dense<6.0> : tensor<4xf32>
  %3 = stablehlo.add %2, %c3 : tensor<4xf32>
  %4 = stablehlo.select %p, %1, %3 : tensor<4xi1>, tensor<4xf32>
  return %4 : tensor<4xf32>
}

// CHECK-LABEL: func.func @select_to_logic(
// CHECK-NEXT: %[[V0:.+]] = stablehlo.and %arg0, %arg1
// CHECK-NEXT: %[[V1:.+]] = stablehlo.or %arg0, %arg1
// CHECK-NEXT: %[[V2:.+]] = stablehlo.not %arg0
// CHECK-NEXT: return %[[V0]], %[[V1]], %[[V2]]
func.func @select_to_logic(%p: tensor<4xi1>, %q: tensor<4xi1>) -> (tensor<4xi1>, tensor<4xi1>, tensor<4xi1>) {
  %c0 = stablehlo.constant dense<false> : tensor<4xi1>
  %0 = stablehlo.select %p, %q, %c0 : tensor<4xi1>, tensor<4xi1>
  %c1 = stablehlo.constant dense<true> : tensor<4xi1>
  %1 = stablehlo.select %p, %c1, %q : tensor<4xi1>, tensor<4xi1>
  %2 = stablehlo.select %p, %c0, %c1 : tensor<4xi1>, tensor<4xi1>
  return %0, %1, %2 : tensor<4xi1>, tensor<4xi1>, tensor<4xi1>
}

// CHECK-LABEL: func.func @negative_select_to_logic_scalar_predicate(
// CHECK-NEXT: %[[C0:.+]] = stablehlo.constant dense<false>
// CHECK-NEXT: %[[V0:.+]] = stablehlo.select %arg0, %arg1, %[[C0]]
// CHECK-NEXT: return %[[V0]]
func.func @negative_select_to_logic_scalar_predicate(%ps: tensor<i1>, %q: tensor<4xi1>) -> tensor<4xi1> {
  %c0 = stablehlo.constant dense<false> : tensor<4xi1>
  %0 = stablehlo.select %ps, %q, %c0 : tensor<i1>, tensor<4xi1>
  return %0 : tensor<4xi1>
}

// CHECK-LABEL: func.func @merge_selects(
// CHECK-NEXT: %[[V0:.+]] = stablehlo.and %arg0, %arg1
// CHECK-NEXT: %[[V1:.+]] = stablehlo.select %[[V0]], %arg2, %arg3
// CHECK-NEXT: %[[V2:.+]] = stablehlo.or %arg0, %arg1
// CHECK-NEXT: %[[V3:.+]] = stablehlo.select %[[V2]], %arg4, %arg3
// CHECK-NEXT: return %[[V1]], %[[V3]]
func.func @merge_selects(%p: tensor<4xi1>, %q: tensor<4xi1>, %x: tensor<4xi8>, %y: tensor<4xi8>, %z: tensor<4xi8>) -> (tensor<4xi8>, tensor<4xi8>) {
  %0 = stablehlo.select %q, %x, %y : tensor<4xi1>, tensor<4xi8>
  %1 = stablehlo.select %p, %0, %y : tensor<4xi1>, tensor<4xi8>
  %2 = stablehlo.select %q, %z, %y : tensor<4xi1>, tensor<4xi8>
  %3 = stablehlo.select %p, %z, %2 : tensor<4xi1>, tensor<4xi8>
  return %1, %3 : tensor<4xi8>, tensor<4xi8>
}

// CHECK-LABEL: func.func @negative_merge_selects_shared(
// CHECK-NEXT: %[[V0:.+]] = stablehlo.select %arg1, %arg2, %arg3
// CHECK-NEXT: %[[V1:.+]] = stablehlo.select %arg0, %[[V0]], %arg3
// CHECK-NEXT: return %[[V1]], %[[V0]]
func.func @negative_merge_selects_shared(%p: tensor<4xi1>, %q: tensor<4xi1>, %x: tensor<4xi8>, %y: tensor<4xi8>) -> (tensor<4xi8>, tensor<4xi8>) {
  %0 = stablehlo.select %q, %x, %y : tensor<4xi1>, tensor<4xi8>
  %1 = stablehlo.select %p, %0, %y : tensor<4xi1>, tensor<4xi8>
  return %1, %0 : tensor<4xi8>, tensor<4xi8>
}

// CHECK-LABEL: func.func @negative_merge_selects_one_scalar(
// CHECK-NEXT: %[[V0:.+]] = stablehlo.select %arg1, %arg2, %arg3
// CHECK-NEXT: %[[V1:.+]] = stablehlo.select %arg0, %[[V0]], %arg3
// CHECK-NEXT: return %[[V1]]
func.func @negative_merge_selects_one_scalar(%ps: tensor<i1>, %q: tensor<4xi1>, %x: tensor<4xi8>, %y: tensor<4xi8>) -> tensor<4xi8> {
  %0 = stablehlo.select %q, %x, %y : tensor<4xi1>, tensor<4xi8>
  %1 = stablehlo.select %ps, %0, %y : tensor<i1>, tensor<4xi8>
  return %1 : tensor<4xi8>
}

// CHECK-LABEL: func.func @select_scalar_predicate(
// CHECK-NEXT: %[[V0:.+]] = stablehlo.select %arg0, %arg1, %arg2
// CHECK-NEXT: return %[[V0]]
func.func @select_scalar_predicate(%ps: tensor<i1>, %x: tensor<2x3xi8>, %y: tensor<2x3xi8>) -> tensor<2x3xi8> {
  %0 = stablehlo.broadcast_in_dim %ps, dims = [] : (tensor<i1>) -> tensor<2x3xi1>
  %1 = stablehlo.select %0, %x, %y : tensor<2x3xi1>, tensor<2x3xi8>
  return %1 : tensor<2x3xi8>
}

// CHECK-LABEL: func.func @negative_select_scalar_predicate_vector(
// CHECK-NEXT: %[[V0:.+]] = stablehlo.compare LT, %arg0, %arg1
// CHECK-NEXT: %[[V1:.+]] = stablehlo.broadcast_in_dim %[[V0]], dims = [1]
// CHECK-NEXT: %[[V2:.+]] = stablehlo.select %[[V1]], %arg2, %arg3
// CHECK-NEXT: return %[[V2]]
func.func @negative_select_scalar_predicate_vector(%u: tensor<3xi8>, %v: tensor<3xi8>, %x: tensor<2x3xi8>, %y: tensor<2x3xi8>) -> tensor<2x3xi8> {
  %0 = stablehlo.compare LT, %u, %v : (tensor<3xi8>, tensor<3xi8>) -> tensor<3xi1>
  %1 = stablehlo.broadcast_in_dim %0, dims = [1] : (tensor<3xi1>) -> tensor<2x3xi1>
  %2 = stablehlo.select %1, %x, %y : tensor<2x3xi1>, tensor<2x3xi8>
  return %2 : tensor<2x3xi8>
}

// CHECK-LABEL: func.func @select_of_like_ops(
// CHECK-NEXT: %[[V0:.+]] = stablehlo.select %arg0, %arg1, %arg3
// CHECK-NEXT: %[[V1:.+]] = stablehlo.multiply %[[V0]], %arg2
// CHECK-NEXT: %[[V2:.+]] = stablehlo.select %arg4, %arg1, %arg3
// CHECK-NEXT: %[[V3:.+]] = stablehlo.negate %[[V2]]
// CHECK-NEXT: return %[[V1]], %[[V3]]
func.func @select_of_like_ops(%p: tensor<4xi1>, %x: tensor<4xf32>, %z: tensor<4xf32>, %y: tensor<4xf32>, %q: tensor<4xi1>) -> (tensor<4xf32>, tensor<4xf32>) {
  %0 = stablehlo.multiply %x, %z : tensor<4xf32>
  %1 = stablehlo.multiply %z, %y : tensor<4xf32>
  %2 = stablehlo.select %p, %0, %1 : tensor<4xi1>, tensor<4xf32>
  %3 = stablehlo.negate %x : tensor<4xf32>
  %4 = stablehlo.negate %y : tensor<4xf32>
  %5 = stablehlo.select %q, %3, %4 : tensor<4xi1>, tensor<4xf32>
  return %2, %5 : tensor<4xf32>, tensor<4xf32>
}

// CHECK-LABEL: func.func @negative_select_of_like_ops_other_side(
// CHECK-NEXT: %[[V0:.+]] = stablehlo.subtract %arg1, %arg2
// CHECK-NEXT: %[[V1:.+]] = stablehlo.subtract %arg2, %arg3
// CHECK-NEXT: %[[V2:.+]] = stablehlo.select %arg0, %[[V0]], %[[V1]]
// CHECK-NEXT: return %[[V2]]
func.func @negative_select_of_like_ops_other_side(%p: tensor<4xi1>, %x: tensor<4xi8>, %z: tensor<4xi8>, %y: tensor<4xi8>) -> tensor<4xi8> {
  %0 = stablehlo.subtract %x, %z : tensor<4xi8>
  %1 = stablehlo.subtract %z, %y : tensor<4xi8>
  %2 = stablehlo.select %p, %0, %1 : tensor<4xi1>, tensor<4xi8>
  return %2 : tensor<4xi8>
}

// CHECK-LABEL: func.func @negative_select_of_like_ops_shared(
// CHECK-NEXT: %[[V0:.+]] = stablehlo.multiply %arg1, %arg2
// CHECK-NEXT: %[[V1:.+]] = stablehlo.multiply %arg3, %arg2
// CHECK-NEXT: %[[V2:.+]] = stablehlo.select %arg0, %[[V0]], %[[V1]]
// CHECK-NEXT: return %[[V2]], %[[V1]]
func.func @negative_select_of_like_ops_shared(%p: tensor<4xi1>, %x: tensor<4xi8>, %z: tensor<4xi8>, %y: tensor<4xi8>) -> (tensor<4xi8>, tensor<4xi8>) {
  %0 = stablehlo.multiply %x, %z : tensor<4xi8>
  %1 = stablehlo.multiply %y, %z : tensor<4xi8>
  %2 = stablehlo.select %p, %0, %1 : tensor<4xi1>, tensor<4xi8>
  return %2, %1 : tensor<4xi8>, tensor<4xi8>
}

// CHECK-LABEL: func.func @negative_select_of_like_ops_constant_divisors(
// CHECK-NEXT: %[[C0:.+]] = stablehlo.constant dense<3>
// CHECK-NEXT: %[[V0:.+]] = stablehlo.divide %arg1, %[[C0]]
// CHECK-NEXT: %[[C1:.+]] = stablehlo.constant dense<5>
// CHECK-NEXT: %[[V1:.+]] = stablehlo.divide %arg1, %[[C1]]
// CHECK-NEXT: %[[V2:.+]] = stablehlo.select %arg0, %[[V0]], %[[V1]]
// CHECK-NEXT: return %[[V2]]
func.func @negative_select_of_like_ops_constant_divisors(%p: tensor<4xi1>, %x: tensor<4xi8>) -> tensor<4xi8> {
  %c0 = stablehlo.constant dense<3> : tensor<4xi8>
  %0 = stablehlo.divide %x, %c0 : tensor<4xi8>
  %c1 = stablehlo.constant dense<5> : tensor<4xi8>
  %1 = stablehlo.divide %x, %c1 : tensor<4xi8>
  %2 = stablehlo.select %p, %0, %1 : tensor<4xi1>, tensor<4xi8>
  return %2 : tensor<4xi8>
}

// CHECK-LABEL: func.func @negative_select_of_like_ops_wider(
// CHECK-NEXT: %[[V0:.+]] = stablehlo.convert %arg1
// CHECK-NEXT: %[[V1:.+]] = stablehlo.convert %arg2
// CHECK-NEXT: %[[V2:.+]] = stablehlo.select %arg0, %[[V0]], %[[V1]]
// CHECK-NEXT: return %[[V2]]
func.func @negative_select_of_like_ops_wider(%p: tensor<4xi1>, %x: tensor<4xf32>, %y: tensor<4xf32>) -> tensor<4xf16> {
  %0 = stablehlo.convert %x : (tensor<4xf32>) -> tensor<4xf16>
  %1 = stablehlo.convert %y : (tensor<4xf32>) -> tensor<4xf16>
  %2 = stablehlo.select %p, %0, %1 : tensor<4xi1>, tensor<4xf16>
  return %2 : tensor<4xf16>
}

// CHECK-LABEL: func.func @op_of_choice(
// CHECK-NEXT: %[[C0:.+]] = stablehlo.constant dense<-2.000000e+00>
// CHECK-NEXT: %[[C1:.+]] = stablehlo.constant dense<-4.000000e+00>
// CHECK-NEXT: %[[V0:.+]] = stablehlo.select %arg0, %[[C0]], %[[C1]]
// CHECK-NEXT: return %[[V0]]
func.func @op_of_choice(%p: tensor<4xi1>) -> tensor<4xf32> {
  %c0 = stablehlo.constant dense<3.0> : tensor<4xf32>
  %c1 = stablehlo.constant dense<5.0> : tensor<4xf32>
  %0 = stablehlo.select %p, %c0, %c1 : tensor<4xi1>, tensor<4xf32>
  %c2 = stablehlo.constant dense<1.0> : tensor<4xf32>
  %1 = stablehlo.subtract %c2, %0 : tensor<4xf32>
  return %1 : tensor<4xf32>
}

// CHECK-LABEL: func.func @negative_op_of_choice_shared(
// CHECK-NEXT: %[[C0:.+]] = stablehlo.constant dense<3>
// CHECK-NEXT: %[[C1:.+]] = stablehlo.constant dense<5>
// CHECK-NEXT: %[[V0:.+]] = stablehlo.select %arg0, %[[C0]], %[[C1]]
// CHECK-NEXT: %[[V1:.+]] = stablehlo.negate %[[V0]]
// CHECK-NEXT: return %[[V1]], %[[V0]]
func.func @negative_op_of_choice_shared(%p: tensor<4xi1>) -> (tensor<4xi8>, tensor<4xi8>) {
  %c0 = stablehlo.constant dense<3> : tensor<4xi8>
  %c1 = stablehlo.constant dense<5> : tensor<4xi8>
  %0 = stablehlo.select %p, %c0, %c1 : tensor<4xi1>, tensor<4xi8>
  %1 = stablehlo.negate %0 : tensor<4xi8>
  return %1, %0 : tensor<4xi8>, tensor<4xi8>
}

// CHECK-LABEL: func.func @negative_op_of_choice_variable(
// CHECK-NEXT: %[[C0:.+]] = stablehlo.constant dense<5>
// CHECK-NEXT: %[[V0:.+]] = stablehlo.select %arg0, %arg1, %[[C0]]
// CHECK-NEXT: %[[V1:.+]] = stablehlo.negate %[[V0]]
// CHECK-NEXT: return %[[V1]]
func.func @negative_op_of_choice_variable(%p: tensor<4xi1>, %x: tensor<4xi8>) -> tensor<4xi8> {
  %c0 = stablehlo.constant dense<5> : tensor<4xi8>
  %0 = stablehlo.select %p, %x, %c0 : tensor<4xi1>, tensor<4xi8>
  %1 = stablehlo.negate %0 : tensor<4xi8>
  return %1 : tensor<4xi8>
}
