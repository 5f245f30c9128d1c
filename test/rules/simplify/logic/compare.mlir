// RUN: opt-tool --simplify --only=logic,compare-of-widened --numerics=exact %s | FileCheck %s

// CHECK-LABEL: func.func @compare_self(
// CHECK-NEXT: %[[C0:.+]] = stablehlo.constant dense<true>
// CHECK-NEXT: return %[[C0]]
func.func @compare_self(%x: tensor<4xi8>) -> tensor<4xi1> {
  %0 = stablehlo.compare GE, %x, %x : (tensor<4xi8>, tensor<4xi8>) -> tensor<4xi1>
  return %0 : tensor<4xi1>
}

// CHECK-LABEL: func.func @compare_self_float(
// CHECK-NEXT: %[[C0:.+]] = stablehlo.constant dense<false>
// CHECK-NEXT: return %[[C0]]
func.func @compare_self_float(%x: tensor<4xf32>) -> tensor<4xi1> {
  %0 = stablehlo.compare LT, %x, %x : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xi1>
  return %0 : tensor<4xi1>
}

// CHECK-LABEL: func.func @negative_compare_self_nan(
// CHECK-NEXT: %[[V0:.+]] = stablehlo.compare NE, %arg0, %arg0
// CHECK-NEXT: return %[[V0]]
func.func @negative_compare_self_nan(%x: tensor<4xf32>) -> tensor<4xi1> {
  %0 = stablehlo.compare NE, %x, %x : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xi1>
  return %0 : tensor<4xi1>
}

// CHECK-LABEL: func.func @compare_constant_to_right(
// CHECK-NEXT: %[[C0:.+]] = stablehlo.constant dense<2.000000e+00>
// CHECK-NEXT: %[[V0:.+]] = stablehlo.compare GT, %arg0, %[[C0]]
// CHECK-NEXT: return %[[V0]]
func.func @compare_constant_to_right(%x: tensor<4xf32>) -> tensor<4xi1> {
  %c0 = stablehlo.constant dense<2.0> : tensor<4xf32>
  %0 = stablehlo.compare LT, %c0, %x : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xi1>
  return %0 : tensor<4xi1>
}

// CHECK-LABEL: func.func @not_of_compare(
// CHECK-NEXT: %[[V0:.+]] = stablehlo.compare GE, %arg0, %arg1
// CHECK-NEXT: return %[[V0]]
func.func @not_of_compare(%x: tensor<4xi8>, %y: tensor<4xi8>) -> tensor<4xi1> {
  %0 = stablehlo.compare LT, %x, %y : (tensor<4xi8>, tensor<4xi8>) -> tensor<4xi1>
  %1 = stablehlo.not %0 : tensor<4xi1>
  return %1 : tensor<4xi1>
}

// CHECK-LABEL: func.func @not_of_compare_float_equality(
// CHECK-NEXT: %[[V0:.+]] = stablehlo.compare NE, %arg0, %arg1
// CHECK-NEXT: return %[[V0]]
func.func @not_of_compare_float_equality(%x: tensor<4xf32>, %y: tensor<4xf32>) -> tensor<4xi1> {
  %0 = stablehlo.compare EQ, %x, %y : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xi1>
  %1 = stablehlo.not %0 : tensor<4xi1>
  return %1 : tensor<4xi1>
}

// CHECK-LABEL: func.func @negative_not_of_compare_nan(
// CHECK-NEXT: %[[V0:.+]] = stablehlo.compare LT, %arg0, %arg1
// CHECK-NEXT: %[[V1:.+]] = stablehlo.not %[[V0]]
// CHECK-NEXT: return %[[V1]]
func.func @negative_not_of_compare_nan(%x: tensor<4xf32>, %y: tensor<4xf32>) -> tensor<4xi1> {
  %0 = stablehlo.compare LT, %x, %y : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xi1>
  %1 = stablehlo.not %0 : tensor<4xi1>
  return %1 : tensor<4xi1>
}

// CHECK-LABEL: func.func @negative_not_of_compare_shared(
// CHECK-NEXT: %[[V0:.+]] = stablehlo.compare LT, %arg0, %arg1
// CHECK-NEXT: %[[V1:.+]] = stablehlo.not %[[V0]]
// CHECK-NEXT: return %[[V1]], %[[V0]]
func.func @negative_not_of_compare_shared(%x: tensor<4xi8>, %y: tensor<4xi8>) -> (tensor<4xi1>, tensor<4xi1>) {
  %0 = stablehlo.compare LT, %x, %y : (tensor<4xi8>, tensor<4xi8>) -> tensor<4xi1>
  %1 = stablehlo.not %0 : tensor<4xi1>
  return %1, %0 : tensor<4xi1>, tensor<4xi1>
}

// CHECK-LABEL: func.func @merge_compares(
// CHECK-NEXT: %[[V0:.+]] = stablehlo.compare LT, %arg0, %arg1
// CHECK-NEXT: return %[[V0]]
func.func @merge_compares(%x: tensor<4xi8>, %y: tensor<4xi8>) -> tensor<4xi1> {
  %0 = stablehlo.compare LT, %x, %y : (tensor<4xi8>, tensor<4xi8>) -> tensor<4xi1>
  %1 = stablehlo.compare NE, %y, %x : (tensor<4xi8>, tensor<4xi8>) -> tensor<4xi1>
  %2 = stablehlo.and %0, %1 : tensor<4xi1>
  return %2 : tensor<4xi1>
}

// CHECK-LABEL: func.func @merge_compares_float(
// CHECK-NEXT: %[[V0:.+]] = stablehlo.compare LE, %arg0, %arg1
// CHECK-NEXT: return %[[V0]]
func.func @merge_compares_float(%x: tensor<4xf32>, %y: tensor<4xf32>) -> tensor<4xi1> {
  %0 = stablehlo.compare LT, %x, %y : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xi1>
  %1 = stablehlo.compare EQ, %x, %y : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xi1>
  %2 = stablehlo.or %0, %1 : tensor<4xi1>
  return %2 : tensor<4xi1>
}

// CHECK-LABEL: func.func @merge_compares_always(
// CHECK-NEXT: %[[C0:.+]] = stablehlo.constant dense<true>
// CHECK-NEXT: return %[[C0]]
func.func @merge_compares_always(%x: tensor<4xi8>, %y: tensor<4xi8>) -> tensor<4xi1> {
  %0 = stablehlo.compare LT, %x, %y : (tensor<4xi8>, tensor<4xi8>) -> tensor<4xi1>
  %1 = stablehlo.compare LE, %y, %x : (tensor<4xi8>, tensor<4xi8>) -> tensor<4xi1>
  %2 = stablehlo.or %0, %1 : tensor<4xi1>
  return %2 : tensor<4xi1>
}

// CHECK-LABEL: func.func @negative_merge_compares_nan(
// CHECK-NEXT: %[[V0:.+]] = stablehlo.compare LT, %arg0, %arg1
// CHECK-NEXT: %[[V1:.+]] = stablehlo.compare GT, %arg0, %arg1
// CHECK-NEXT: %[[V2:.+]] = stablehlo.or %[[V0]], %[[V1]]
// CHECK-NEXT: return %[[V2]]
func.func @negative_merge_compares_nan(%x: tensor<4xf32>, %y: tensor<4xf32>) -> tensor<4xi1> {
  %0 = stablehlo.compare LT, %x, %y : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xi1>
  %1 = stablehlo.compare GT, %x, %y : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xi1>
  %2 = stablehlo.or %0, %1 : tensor<4xi1>
  return %2 : tensor<4xi1>
}

// CHECK-LABEL: func.func @negative_merge_compares_other_operands(
// CHECK-NEXT: %[[V0:.+]] = stablehlo.compare LT, %arg0, %arg1
// CHECK-NEXT: %[[V1:.+]] = stablehlo.compare NE, %arg0, %arg2
// CHECK-NEXT: %[[V2:.+]] = stablehlo.and %[[V0]], %[[V1]]
// CHECK-NEXT: return %[[V2]]
func.func @negative_merge_compares_other_operands(%x: tensor<4xi8>, %y: tensor<4xi8>, %z: tensor<4xi8>) -> tensor<4xi1> {
  %0 = stablehlo.compare LT, %x, %y : (tensor<4xi8>, tensor<4xi8>) -> tensor<4xi1>
  %1 = stablehlo.compare NE, %x, %z : (tensor<4xi8>, tensor<4xi8>) -> tensor<4xi1>
  %2 = stablehlo.and %0, %1 : tensor<4xi1>
  return %2 : tensor<4xi1>
}

// CHECK-LABEL: func.func @compare_bool(
// CHECK-NEXT: %[[V0:.+]] = stablehlo.not %arg0
// CHECK-NEXT: return %arg0, %[[V0]]
func.func @compare_bool(%p: tensor<4xi1>) -> (tensor<4xi1>, tensor<4xi1>) {
  %c0 = stablehlo.constant dense<false> : tensor<4xi1>
  %0 = stablehlo.compare NE, %p, %c0 : (tensor<4xi1>, tensor<4xi1>) -> tensor<4xi1>
  %c1 = stablehlo.constant dense<true> : tensor<4xi1>
  %1 = stablehlo.compare LT, %p, %c1 : (tensor<4xi1>, tensor<4xi1>) -> tensor<4xi1>
  return %0, %1 : tensor<4xi1>, tensor<4xi1>
}

// CHECK-LABEL: func.func @compare_of_choice(
// CHECK-NEXT: %[[V0:.+]] = stablehlo.not %arg0
// CHECK-NEXT: return %[[V0]], %arg1
func.func @compare_of_choice(%p: tensor<4xi1>, %q: tensor<4xi1>) -> (tensor<4xi1>, tensor<4xi1>) {
  %c0 = stablehlo.constant dense<3> : tensor<4xi8>
  %c1 = stablehlo.constant dense<5> : tensor<4xi8>
  %0 = stablehlo.select %p, %c0, %c1 : tensor<4xi1>, tensor<4xi8>
  %1 = stablehlo.compare EQ, %0, %c1 : (tensor<4xi8>, tensor<4xi8>) -> tensor<4xi1>
  %2 = stablehlo.convert %q : (tensor<4xi1>) -> tensor<4xi8>
  %c2 = stablehlo.constant dense<0> : tensor<4xi8>
  %3 = stablehlo.compare GT, %2, %c2 : (tensor<4xi8>, tensor<4xi8>) -> tensor<4xi1>
  return %1, %3 : tensor<4xi1>, tensor<4xi1>
}

// CHECK-LABEL: func.func @compare_of_choice_nan(
// CHECK-NEXT: return %arg0
func.func @compare_of_choice_nan(%p: tensor<4xi1>) -> tensor<4xi1> {
  %c0 = stablehlo.constant dense<1.0> : tensor<4xf32>
  %c1 = stablehlo.constant dense<0x7FC00000> : tensor<4xf32>
  %0 = stablehlo.select %p, %c0, %c1 : tensor<4xi1>, tensor<4xf32>
  %c2 = stablehlo.constant dense<2.0> : tensor<4xf32>
  %1 = stablehlo.compare LE, %0, %c2 : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xi1>
  return %1 : tensor<4xi1>
}

// CHECK-LABEL: func.func @negative_compare_of_choice_variable(
// CHECK-NEXT: %[[C0:.+]] = stablehlo.constant dense<5>
// CHECK-NEXT: %[[V0:.+]] = stablehlo.select %arg0, %arg1, %[[C0]]
// CHECK-NEXT: %[[V1:.+]] = stablehlo.compare EQ, %[[V0]], %[[C0]]
// CHECK-NEXT: return %[[V1]]
func.func @negative_compare_of_choice_variable(%p: tensor<4xi1>, %x: tensor<4xi8>) -> tensor<4xi1> {
  %c0 = stablehlo.constant dense<5> : tensor<4xi8>
  %0 = stablehlo.select %p, %x, %c0 : tensor<4xi1>, tensor<4xi8>
  %1 = stablehlo.compare EQ, %0, %c0 : (tensor<4xi8>, tensor<4xi8>) -> tensor<4xi1>
  return %1 : tensor<4xi1>
}

// CHECK-LABEL: func.func @compare_of_sign(
// CHECK-NEXT: %[[C0:.+]] = stablehlo.constant dense<0>
// CHECK-NEXT: %[[V0:.+]] = stablehlo.compare LE, %arg0, %[[C0]]
// CHECK-NEXT: return %[[V0]]
func.func @compare_of_sign(%x: tensor<4xi8>) -> tensor<4xi1> {
  %0 = stablehlo.sign %x : tensor<4xi8>
  %c0 = stablehlo.constant dense<1> : tensor<4xi8>
  %1 = stablehlo.compare NE, %0, %c0 : (tensor<4xi8>, tensor<4xi8>) -> tensor<4xi1>
  return %1 : tensor<4xi1>
}

// CHECK-LABEL: func.func @negative_compare_of_sign_float(
// CHECK-NEXT: %[[V0:.+]] = stablehlo.sign %arg0
// CHECK-NEXT: %[[C0:.+]] = stablehlo.constant dense<1.000000e+00>
// CHECK-NEXT: %[[V1:.+]] = stablehlo.compare NE, %[[V0]], %[[C0]]
// CHECK-NEXT: return %[[V1]]
func.func @negative_compare_of_sign_float(%x: tensor<4xf32>) -> tensor<4xi1> {
  %0 = stablehlo.sign %x : tensor<4xf32>
  %c0 = stablehlo.constant dense<1.0> : tensor<4xf32>
  %1 = stablehlo.compare NE, %0, %c0 : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xi1>
  return %1 : tensor<4xi1>
}

// CHECK-LABEL: func.func @compare_of_widened(
// CHECK-NEXT: %[[C0:.+]] = stablehlo.constant dense<100>
// CHECK-NEXT: %[[V0:.+]] = stablehlo.compare LT, %arg0, %[[C0]]
// CHECK-NEXT: %[[V1:.+]] = stablehlo.compare EQ, %arg0, %arg1
// CHECK-NEXT: return %[[V0]], %[[V1]]
func.func @compare_of_widened(%x: tensor<4xi8>, %y: tensor<4xi8>) -> (tensor<4xi1>, tensor<4xi1>) {
  %0 = stablehlo.convert %x : (tensor<4xi8>) -> tensor<4xi32>
  %c0 = stablehlo.constant dense<100> : tensor<4xi32>
  %1 = stablehlo.compare LT, %0, %c0 : (tensor<4xi32>, tensor<4xi32>) -> tensor<4xi1>
  %2 = stablehlo.convert %y : (tensor<4xi8>) -> tensor<4xi32>
  %3 = stablehlo.compare EQ, %0, %2 : (tensor<4xi32>, tensor<4xi32>) -> tensor<4xi1>
  return %1, %3 : tensor<4xi1>, tensor<4xi1>
}

// CHECK-LABEL: func.func @negative_compare_of_widened_large_constant(
// CHECK-NEXT: %[[V0:.+]] = stablehlo.convert %arg0
// CHECK-NEXT: %[[C0:.+]] = stablehlo.constant dense<200>
// CHECK-NEXT: %[[V1:.+]] = stablehlo.compare LT, %[[V0]], %[[C0]]
// CHECK-NEXT: return %[[V1]]
func.func @negative_compare_of_widened_large_constant(%x: tensor<4xi8>) -> tensor<4xi1> {
  %0 = stablehlo.convert %x : (tensor<4xi8>) -> tensor<4xi32>
  %c0 = stablehlo.constant dense<200> : tensor<4xi32>
  %1 = stablehlo.compare LT, %0, %c0 : (tensor<4xi32>, tensor<4xi32>) -> tensor<4xi1>
  return %1 : tensor<4xi1>
}

// CHECK-LABEL: func.func @negative_compare_of_widened_loses_sign(
// CHECK-NEXT: %[[V0:.+]] = stablehlo.convert %arg0
// CHECK-NEXT: %[[C0:.+]] = stablehlo.constant dense<100>
// CHECK-NEXT: %[[V1:.+]] = stablehlo.compare LT, %[[V0]], %[[C0]]
// CHECK-NEXT: return %[[V1]]
func.func @negative_compare_of_widened_loses_sign(%x: tensor<4xi8>) -> tensor<4xi1> {
  %0 = stablehlo.convert %x : (tensor<4xi8>) -> tensor<4xui32>
  %c0 = stablehlo.constant dense<100> : tensor<4xui32>
  %1 = stablehlo.compare LT, %0, %c0 : (tensor<4xui32>, tensor<4xui32>) -> tensor<4xi1>
  return %1 : tensor<4xi1>
}

// CHECK-LABEL: func.func @compare_of_offset(
// CHECK-NEXT: %[[C0:.+]] = stablehlo.constant dense<15>
// CHECK-NEXT: %[[V0:.+]] = stablehlo.and %arg0, %[[C0]]
// CHECK-NEXT: %[[C1:.+]] = stablehlo.constant dense<6>
// CHECK-NEXT: %[[V1:.+]] = stablehlo.compare LT, %[[V0]], %[[C1]]
// CHECK-NEXT: return %[[V1]]
func.func @compare_of_offset(%x: tensor<4xi8>) -> tensor<4xi1> {
  %c0 = stablehlo.constant dense<15> : tensor<4xi8>
  %0 = stablehlo.and %x, %c0 : tensor<4xi8>
  %c1 = stablehlo.constant dense<3> : tensor<4xi8>
  %1 = stablehlo.add %0, %c1 : tensor<4xi8>
  %c2 = stablehlo.constant dense<9> : tensor<4xi8>
  %2 = stablehlo.compare LT, %1, %c2 : (tensor<4xi8>, tensor<4xi8>) -> tensor<4xi1>
  return %2 : tensor<4xi1>
}

// CHECK-LABEL: func.func @negative_compare_of_offset_sum_wraps(
// CHECK-NEXT: %[[C0:.+]] = stablehlo.constant dense<3>
// CHECK-NEXT: %[[V0:.+]] = stablehlo.add %arg0, %[[C0]]
// CHECK-NEXT: %[[C1:.+]] = stablehlo.constant dense<9>
// CHECK-NEXT: %[[V1:.+]] = stablehlo.compare LT, %[[V0]], %[[C1]]
// CHECK-NEXT: return %[[V1]]
func.func @negative_compare_of_offset_sum_wraps(%x: tensor<4xi8>) -> tensor<4xi1> {
  %c0 = stablehlo.constant dense<3> : tensor<4xi8>
  %0 = stablehlo.add %x, %c0 : tensor<4xi8>
  %c1 = stablehlo.constant dense<9> : tensor<4xi8>
  %1 = stablehlo.compare LT, %0, %c1 : (tensor<4xi8>, tensor<4xi8>) -> tensor<4xi1>
  return %1 : tensor<4xi1>
}

// CHECK-LABEL: func.func @negative_compare_of_offset_difference_wraps(
// CHECK-NEXT: %[[C0:.+]] = stablehlo.constant dense<15>
// CHECK-NEXT: %[[V0:.+]] = stablehlo.and %arg0, %[[C0]]
// CHECK-NEXT: %[[C1:.+]] = stablehlo.constant dense<3>
// CHECK-NEXT: %[[V1:.+]] = stablehlo.add %[[V0]], %[[C1]]
// CHECK-NEXT: %[[C2:.+]] = stablehlo.constant dense<-127>
// CHECK-NEXT: %[[V2:.+]] = stablehlo.compare LT, %[[V1]], %[[C2]]
// CHECK-NEXT: return %[[V2]]
func.func @negative_compare_of_offset_difference_wraps(%x: tensor<4xi8>) -> tensor<4xi1> {
  %c0 = stablehlo.constant dense<15> : tensor<4xi8>
  %0 = stablehlo.and %x, %c0 : tensor<4xi8>
  %c1 = stablehlo.constant dense<3> : tensor<4xi8>
  %1 = stablehlo.add %0, %c1 : tensor<4xi8>
  %c2 = stablehlo.constant dense<-127> : tensor<4xi8>
  %2 = stablehlo.compare LT, %1, %c2 : (tensor<4xi8>, tensor<4xi8>) -> tensor<4xi1>
  return %2 : tensor<4xi1>
}

// CHECK-LABEL: func.func @compare_of_negated(
// CHECK-NEXT: %[[C0:.+]] = stablehlo.constant dense<-2.000000e+00>
// CHECK-NEXT: %[[V0:.+]] = stablehlo.compare GT, %arg0, %[[C0]]
// CHECK-NEXT: return %[[V0]]
func.func @compare_of_negated(%x: tensor<4xf32>) -> tensor<4xi1> {
  %0 = stablehlo.negate %x : tensor<4xf32>
  %c0 = stablehlo.constant dense<2.0> : tensor<4xf32>
  %1 = stablehlo.compare LT, %0, %c0 : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xi1>
  return %1 : tensor<4xi1>
}

// CHECK-LABEL: func.func @negative_compare_of_negated_integer(
// CHECK-NEXT: %[[V0:.+]] = stablehlo.negate %arg0
// CHECK-NEXT: %[[C0:.+]] = stablehlo.constant dense<2>
// CHECK-NEXT: %[[V1:.+]] = stablehlo.compare LT, %[[V0]], %[[C0]]
// CHECK-NEXT: return %[[V1]]
func.func @negative_compare_of_negated_integer(%x: tensor<4xi8>) -> tensor<4xi1> {
  %0 = stablehlo.negate %x : tensor<4xi8>
  %c0 = stablehlo.constant dense<2> : tensor<4xi8>
  %1 = stablehlo.compare LT, %0, %c0 : (tensor<4xi8>, tensor<4xi8>) -> tensor<4xi1>
  return %1 : tensor<4xi1>
}

// CHECK-LABEL: func.func @merge_finiteness_tests(
// CHECK-NEXT: %[[V0:.+]] = stablehlo.is_finite %arg0
// CHECK-NEXT: return %[[V0]]
func.func @merge_finiteness_tests(%x: tensor<4xf32>) -> tensor<4xi1> {
  %0 = stablehlo.compare EQ, %x, %x : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xi1>
  %c0 = stablehlo.constant dense<0x7F800000> : tensor<4xf32>
  %1 = stablehlo.compare NE, %x, %c0 : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xi1>
  %2 = stablehlo.and %0, %1 : tensor<4xi1>
  %c1 = stablehlo.constant dense<0xFF800000> : tensor<4xf32>
  %3 = stablehlo.compare NE, %x, %c1 : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xi1>
  %4 = stablehlo.and %2, %3 : tensor<4xi1>
  return %4 : tensor<4xi1>
}

// CHECK-LABEL: func.func @negative_merge_finiteness_tests_other_value(
// CHECK-NEXT: %[[V0:.+]] = stablehlo.compare EQ, %arg0, %arg0
// CHECK-NEXT: %[[C0:.+]] = stablehlo.constant dense<0x7F800000>
// CHECK-NEXT: %[[V1:.+]] = stablehlo.compare NE, %arg1, %[[C0]]
// CHECK-NEXT: %[[V2:.+]] = stablehlo.and %[[V0]], %[[V1]]
// CHECK-NEXT: return %[[V2]]
func.func @negative_merge_finiteness_tests_other_value(%y: tensor<4xf32>, %x: tensor<4xf32>) -> tensor<4xi1> {
  %0 = stablehlo.compare EQ, %y, %y : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xi1>
  %c0 = stablehlo.constant dense<0x7F800000> : tensor<4xf32>
  %1 = stablehlo.compare NE, %x, %c0 : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xi1>
  %2 = stablehlo.and %0, %1 : tensor<4xi1>
  return %2 : tensor<4xi1>
}
