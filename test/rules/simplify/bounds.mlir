// RUN: opt-tool --simplify --only=bounds --numerics=exact %s | FileCheck %s

// CHECK-LABEL: func.func @abs_of_non_negative(
// CHECK-NEXT: %[[V0:.+]] = stablehlo.multiply %arg0, %arg0
// CHECK-NEXT: %[[V1:.+]] = stablehlo.exponential %arg1
// CHECK-NEXT: %[[V2:.+]] = stablehlo.add %[[V0]], %[[V1]]
// CHECK-NEXT: return %[[V2]]
func.func @abs_of_non_negative(%x: tensor<4xf32>, %y: tensor<4xf32>) -> tensor<4xf32> {
  %0 = stablehlo.multiply %x, %x : tensor<4xf32>
  %1 = stablehlo.exponential %y : tensor<4xf32>
  %2 = stablehlo.add %0, %1 : tensor<4xf32>
  %3 = stablehlo.abs %2 : tensor<4xf32>
  return %3 : tensor<4xf32>
}

// CHECK-LABEL: func.func @negative_abs_of_non_negative_square_wraps(
// CHECK-NEXT: %[[V0:.+]] = stablehlo.multiply %arg0, %arg0
// CHECK-NEXT: %[[V1:.+]] = stablehlo.abs %[[V0]]
// CHECK-NEXT: return %[[V1]]
func.func @negative_abs_of_non_negative_square_wraps(%x: tensor<4xi8>) -> tensor<4xi8> {
  %0 = stablehlo.multiply %x, %x : tensor<4xi8>
  %1 = stablehlo.abs %0 : tensor<4xi8>
  return %1 : tensor<4xi8>
}

// CHECK-LABEL: func.func @negative_abs_of_non_negative_negative_zero(
// CHECK-NEXT: %[[V0:.+]] = stablehlo.sqrt %arg0
// CHECK-NEXT: %[[V1:.+]] = stablehlo.abs %[[V0]]
// CHECK-NEXT: return %[[V1]]
func.func @negative_abs_of_non_negative_negative_zero(%x: tensor<4xf32>) -> tensor<4xf32> {
  %0 = stablehlo.sqrt %x : tensor<4xf32>
  %1 = stablehlo.abs %0 : tensor<4xf32>
  return %1 : tensor<4xf32>
}

// CHECK-LABEL: func.func @compare_known(
// CHECK-NEXT: %[[C0:.+]] = stablehlo.constant dense<false>
// CHECK-NEXT: %[[C1:.+]] = stablehlo.constant dense<true>
// CHECK-NEXT: return %[[C0]], %[[C1]]
func.func @compare_known(%x: tensor<4xi8>) -> (tensor<4xi1>, tensor<4xi1>) {
  %0 = stablehlo.iota dim = 0 : tensor<4xi8>
  %c0 = stablehlo.constant dense<0> : tensor<4xi8>
  %1 = stablehlo.compare LT, %0, %c0 : (tensor<4xi8>, tensor<4xi8>) -> tensor<4xi1>
  %c1 = stablehlo.constant dense<127> : tensor<4xi8>
  %2 = stablehlo.and %x, %c1 : tensor<4xi8>
  %c2 = stablehlo.constant dense<5> : tensor<4xi8>
  %3 = stablehlo.remainder %2, %c2 : tensor<4xi8>
  %c3 = stablehlo.constant dense<4> : tensor<4xi8>
  %4 = stablehlo.compare LE, %3, %c3 : (tensor<4xi8>, tensor<4xi8>) -> tensor<4xi1>
  return %1, %4 : tensor<4xi1>, tensor<4xi1>
}

// CHECK-LABEL: func.func @compare_known_finite(
// CHECK-NEXT: %[[C0:.+]] = stablehlo.constant dense<true>
// CHECK-NEXT: return %[[C0]]
func.func @compare_known_finite(%x: tensor<4xi8>) -> tensor<4xi1> {
  %0 = stablehlo.convert %x : (tensor<4xi8>) -> tensor<4xf16>
  %1 = stablehlo.is_finite %0 : (tensor<4xf16>) -> tensor<4xi1>
  return %1 : tensor<4xi1>
}

// CHECK-LABEL: func.func @compare_known_wrapped_index(
// CHECK-NEXT: %[[C0:.+]] = stablehlo.constant dense<true>
// CHECK-NEXT: return %[[C0]]
func.func @compare_known_wrapped_index(%x: tensor<4xi8>) -> tensor<4xi1> {
  %c0 = stablehlo.constant dense<5> : tensor<4xi8>
  %0 = stablehlo.remainder %x, %c0 : tensor<4xi8>
  %c1 = stablehlo.constant dense<0> : tensor<4xi8>
  %1 = stablehlo.compare LT, %0, %c1 : (tensor<4xi8>, tensor<4xi8>) -> tensor<4xi1>
  %2 = stablehlo.add %0, %c0 : tensor<4xi8>
  %3 = stablehlo.select %1, %2, %0 : tensor<4xi1>, tensor<4xi8>
  %4 = stablehlo.compare GE, %3, %c1 : (tensor<4xi8>, tensor<4xi8>) -> tensor<4xi1>
  return %4 : tensor<4xi1>
}

// CHECK-LABEL: func.func @negative_compare_known_wraps(
// CHECK-NEXT: %[[V0:.+]] = stablehlo.iota dim = 0
// CHECK-NEXT: %[[C0:.+]] = stablehlo.constant dense<125>
// CHECK-NEXT: %[[V1:.+]] = stablehlo.add %[[V0]], %[[C0]]
// CHECK-NEXT: %[[C1:.+]] = stablehlo.constant dense<0>
// CHECK-NEXT: %[[V2:.+]] = stablehlo.compare GE, %[[V1]], %[[C1]]
// CHECK-NEXT: return %[[V2]]
func.func @negative_compare_known_wraps() -> tensor<4xi1> {
  %0 = stablehlo.iota dim = 0 : tensor<4xi8>
  %c0 = stablehlo.constant dense<125> : tensor<4xi8>
  %1 = stablehlo.add %0, %c0 : tensor<4xi8>
  %c1 = stablehlo.constant dense<0> : tensor<4xi8>
  %2 = stablehlo.compare GE, %1, %c1 : (tensor<4xi8>, tensor<4xi8>) -> tensor<4xi1>
  return %2 : tensor<4xi1>
}

// CHECK-LABEL: func.func @negative_compare_known_nan(
// CHECK-NEXT: %[[V0:.+]] = stablehlo.abs %arg0
// CHECK-NEXT: %[[C0:.+]] = stablehlo.constant dense<0.000000e+00>
// CHECK-NEXT: %[[V1:.+]] = stablehlo.compare GE, %[[V0]], %[[C0]]
// CHECK-NEXT: return %[[V1]]
func.func @negative_compare_known_nan(%x: tensor<4xf32>) -> tensor<4xi1> {
  %0 = stablehlo.abs %x : tensor<4xf32>
  %c0 = stablehlo.constant dense<0.0> : tensor<4xf32>
  %1 = stablehlo.compare GE, %0, %c0 : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xi1>
  return %1 : tensor<4xi1>
}

// CHECK-LABEL: func.func @negative_compare_known_overflow(
// CHECK-NEXT: %[[V0:.+]] = stablehlo.convert %arg0
// CHECK-NEXT: %[[V1:.+]] = stablehlo.is_finite %[[V0]]
// CHECK-NEXT: return %[[V1]]
func.func @negative_compare_known_overflow(%x: tensor<4xi32>) -> tensor<4xi1> {
  %0 = stablehlo.convert %x : (tensor<4xi32>) -> tensor<4xf16>
  %1 = stablehlo.is_finite %0 : (tensor<4xf16>) -> tensor<4xi1>
  return %1 : tensor<4xi1>
}

// CHECK-LABEL: func.func @integer_known(
// CHECK-NEXT: %[[C0:.+]] = stablehlo.constant dense<0>
// CHECK-NEXT: return %[[C0]], %[[C0]]
func.func @integer_known(%x: tensor<4xi8>) -> (tensor<4xi8>, tensor<4xi8>) {
  %0 = stablehlo.iota dim = 0 : tensor<4xi8>
  %c0 = stablehlo.constant dense<4> : tensor<4xi8>
  %1 = stablehlo.divide %0, %c0 : tensor<4xi8>
  %c1 = stablehlo.constant dense<1> : tensor<4xi8>
  %2 = stablehlo.remainder %x, %c1 : tensor<4xi8>
  return %1, %2 : tensor<4xi8>, tensor<4xi8>
}

// CHECK-LABEL: func.func @negative_integer_known_reaches_divisor(
// CHECK-NEXT: %[[V0:.+]] = stablehlo.iota dim = 0
// CHECK-NEXT: %[[C0:.+]] = stablehlo.constant dense<3>
// CHECK-NEXT: %[[V1:.+]] = stablehlo.divide %[[V0]], %[[C0]]
// CHECK-NEXT: return %[[V1]]
func.func @negative_integer_known_reaches_divisor() -> tensor<4xi8> {
  %0 = stablehlo.iota dim = 0 : tensor<4xi8>
  %c0 = stablehlo.constant dense<3> : tensor<4xi8>
  %1 = stablehlo.divide %0, %c0 : tensor<4xi8>
  return %1 : tensor<4xi8>
}

// CHECK-LABEL: func.func @extremum_known(
// CHECK-NEXT: %[[V0:.+]] = stablehlo.abs %arg0
// CHECK-NEXT: return %[[V0]]
func.func @extremum_known(%x: tensor<4xf32>) -> tensor<4xf32> {
  %0 = stablehlo.abs %x : tensor<4xf32>
  %c0 = stablehlo.constant dense<0.0> : tensor<4xf32>
  %1 = stablehlo.maximum %0, %c0 : tensor<4xf32>
  return %1 : tensor<4xf32>
}

// CHECK-LABEL: func.func @negative_extremum_known_negative_zero(
// CHECK-NEXT: %[[C0:.+]] = stablehlo.constant dense<-0.000000e+00>
// CHECK-NEXT: %[[V0:.+]] = stablehlo.maximum %arg0, %[[C0]]
// CHECK-NEXT: %[[C1:.+]] = stablehlo.constant dense<0.000000e+00>
// CHECK-NEXT: %[[V1:.+]] = stablehlo.maximum %[[V0]], %[[C1]]
// CHECK-NEXT: return %[[V1]]
func.func @negative_extremum_known_negative_zero(%x: tensor<4xf32>) -> tensor<4xf32> {
  %c0 = stablehlo.constant dense<-0.0> : tensor<4xf32>
  %0 = stablehlo.maximum %x, %c0 : tensor<4xf32>
  %c1 = stablehlo.constant dense<0.0> : tensor<4xf32>
  %1 = stablehlo.maximum %0, %c1 : tensor<4xf32>
  return %1 : tensor<4xf32>
}

// CHECK-LABEL: func.func @negative_extremum_known_nan(
// CHECK-NEXT: %[[V0:.+]] = stablehlo.tanh %arg0
// CHECK-NEXT: %[[C0:.+]] = stablehlo.constant dense<2.000000e+00>
// CHECK-NEXT: %[[V1:.+]] = stablehlo.maximum %[[V0]], %[[C0]]
// CHECK-NEXT: return %[[V1]]
func.func @negative_extremum_known_nan(%x: tensor<4xf32>) -> tensor<4xf32> {
  %0 = stablehlo.tanh %x : tensor<4xf32>
  %c0 = stablehlo.constant dense<2.0> : tensor<4xf32>
  %1 = stablehlo.maximum %0, %c0 : tensor<4xf32>
  return %1 : tensor<4xf32>
}

// CHECK-LABEL: func.func @clamp_known(
// CHECK-NEXT: %[[V0:.+]] = stablehlo.iota dim = 0
// CHECK-NEXT: return %[[V0]]
func.func @clamp_known() -> tensor<4xi8> {
  %0 = stablehlo.iota dim = 0 : tensor<4xi8>
  %c0 = stablehlo.constant dense<0> : tensor<4xi8>
  %c1 = stablehlo.constant dense<3> : tensor<4xi8>
  %1 = stablehlo.clamp %c0, %0, %c1 : tensor<4xi8>
  return %1 : tensor<4xi8>
}

// CHECK-LABEL: func.func @negative_clamp_known_outside(
// CHECK-NEXT: %[[V0:.+]] = stablehlo.iota dim = 0
// CHECK-NEXT: %[[C0:.+]] = stablehlo.constant dense<0>
// CHECK-NEXT: %[[C1:.+]] = stablehlo.constant dense<2>
// CHECK-NEXT: %[[V1:.+]] = stablehlo.clamp %[[C0]], %[[V0]], %[[C1]]
// CHECK-NEXT: return %[[V1]]
func.func @negative_clamp_known_outside() -> tensor<4xi8> {
  %0 = stablehlo.iota dim = 0 : tensor<4xi8>
  %c0 = stablehlo.constant dense<0> : tensor<4xi8>
  %c1 = stablehlo.constant dense<2> : tensor<4xi8>
  %1 = stablehlo.clamp %c0, %0, %c1 : tensor<4xi8>
  return %1 : tensor<4xi8>
}

// CHECK-LABEL: func.func @negative_clamp_known_nan_bound(
// CHECK-NEXT: %[[V0:.+]] = stablehlo.tanh %arg0
// CHECK-NEXT: %[[V1:.+]] = stablehlo.abs %arg1
// CHECK-NEXT: %[[C0:.+]] = stablehlo.constant dense<2.000000e+00>
// CHECK-NEXT: %[[V2:.+]] = stablehlo.add %[[V1]], %[[C0]]
// CHECK-NEXT: %[[C1:.+]] = stablehlo.constant dense<0x7F800000>
// CHECK-NEXT: %[[V3:.+]] = stablehlo.clamp %[[V0]], %[[V2]], %[[C1]]
// CHECK-NEXT: return %[[V3]]
func.func @negative_clamp_known_nan_bound(%y: tensor<4xf32>, %x: tensor<4xf32>) -> tensor<4xf32> {
  %0 = stablehlo.tanh %y : tensor<4xf32>
  %1 = stablehlo.abs %x : tensor<4xf32>
  %c0 = stablehlo.constant dense<2.0> : tensor<4xf32>
  %2 = stablehlo.add %1, %c0 : tensor<4xf32>
  %c1 = stablehlo.constant dense<0x7F800000> : tensor<4xf32>
  %3 = stablehlo.clamp %0, %2, %c1 : tensor<4xf32>
  return %3 : tensor<4xf32>
}

// CHECK-LABEL: func.func @rem_of_smaller(
// CHECK-NEXT: %[[V0:.+]] = stablehlo.iota dim = 0
// CHECK-NEXT: return %[[V0]]
func.func @rem_of_smaller() -> tensor<4xi8> {
  %0 = stablehlo.iota dim = 0 : tensor<4xi8>
  %c0 = stablehlo.constant dense<4> : tensor<4xi8>
  %1 = stablehlo.remainder %0, %c0 : tensor<4xi8>
  return %1 : tensor<4xi8>
}

// CHECK-LABEL: func.func @negative_rem_of_smaller_reaches_divisor(
// CHECK-NEXT: %[[V0:.+]] = stablehlo.iota dim = 0
// CHECK-NEXT: %[[C0:.+]] = stablehlo.constant dense<3>
// CHECK-NEXT: %[[V1:.+]] = stablehlo.remainder %[[V0]], %[[C0]]
// CHECK-NEXT: return %[[V1]]
func.func @negative_rem_of_smaller_reaches_divisor() -> tensor<4xi8> {
  %0 = stablehlo.iota dim = 0 : tensor<4xi8>
  %c0 = stablehlo.constant dense<3> : tensor<4xi8>
  %1 = stablehlo.remainder %0, %c0 : tensor<4xi8>
  return %1 : tensor<4xi8>
}

// CHECK-LABEL: func.func @rem_drops_multiple(
// CHECK-NEXT: %[[V0:.+]] = stablehlo.iota dim = 0
// CHECK-NEXT: %[[C0:.+]] = stablehlo.constant dense<3>
// CHECK-NEXT: %[[V1:.+]] = stablehlo.remainder %[[V0]], %[[C0]]
// CHECK-NEXT: return %[[V1]]
func.func @rem_drops_multiple() -> tensor<4xi8> {
  %0 = stablehlo.iota dim = 0 : tensor<4xi8>
  %c0 = stablehlo.constant dense<6> : tensor<4xi8>
  %1 = stablehlo.add %0, %c0 : tensor<4xi8>
  %c1 = stablehlo.constant dense<3> : tensor<4xi8>
  %2 = stablehlo.remainder %1, %c1 : tensor<4xi8>
  return %2 : tensor<4xi8>
}

// CHECK-LABEL: func.func @negative_rem_drops_multiple_wraps(
// CHECK-NEXT: %[[V0:.+]] = stablehlo.iota dim = 0
// CHECK-NEXT: %[[C0:.+]] = stablehlo.constant dense<126>
// CHECK-NEXT: %[[V1:.+]] = stablehlo.add %[[V0]], %[[C0]]
// CHECK-NEXT: %[[C1:.+]] = stablehlo.constant dense<3>
// CHECK-NEXT: %[[V2:.+]] = stablehlo.remainder %[[V1]], %[[C1]]
// CHECK-NEXT: return %[[V2]]
func.func @negative_rem_drops_multiple_wraps() -> tensor<4xi8> {
  %0 = stablehlo.iota dim = 0 : tensor<4xi8>
  %c0 = stablehlo.constant dense<126> : tensor<4xi8>
  %1 = stablehlo.add %0, %c0 : tensor<4xi8>
  %c1 = stablehlo.constant dense<3> : tensor<4xi8>
  %2 = stablehlo.remainder %1, %c1 : tensor<4xi8>
  return %2 : tensor<4xi8>
}

// CHECK-LABEL: func.func @negative_rem_drops_multiple_negative(
// CHECK-NEXT: %[[C0:.+]] = stablehlo.constant dense<9>
// CHECK-NEXT: %[[V0:.+]] = stablehlo.remainder %arg0, %[[C0]]
// CHECK-NEXT: %[[C1:.+]] = stablehlo.constant dense<6>
// CHECK-NEXT: %[[V1:.+]] = stablehlo.add %[[V0]], %[[C1]]
// CHECK-NEXT: %[[C2:.+]] = stablehlo.constant dense<3>
// CHECK-NEXT: %[[V2:.+]] = stablehlo.remainder %[[V1]], %[[C2]]
// CHECK-NEXT: return %[[V2]]
func.func @negative_rem_drops_multiple_negative(%x: tensor<4xi8>) -> tensor<4xi8> {
  %c0 = stablehlo.constant dense<9> : tensor<4xi8>
  %0 = stablehlo.remainder %x, %c0 : tensor<4xi8>
  %c1 = stablehlo.constant dense<6> : tensor<4xi8>
  %1 = stablehlo.add %0, %c1 : tensor<4xi8>
  %c2 = stablehlo.constant dense<3> : tensor<4xi8>
  %2 = stablehlo.remainder %1, %c2 : tensor<4xi8>
  return %2 : tensor<4xi8>
}

// CHECK-LABEL: func.func @negative_rem_drops_multiple_not_a_multiple(
// CHECK-NEXT: %[[V0:.+]] = stablehlo.iota dim = 0
// CHECK-NEXT: %[[C0:.+]] = stablehlo.constant dense<7>
// CHECK-NEXT: %[[V1:.+]] = stablehlo.add %[[V0]], %[[C0]]
// CHECK-NEXT: %[[C1:.+]] = stablehlo.constant dense<3>
// CHECK-NEXT: %[[V2:.+]] = stablehlo.remainder %[[V1]], %[[C1]]
// CHECK-NEXT: return %[[V2]]
func.func @negative_rem_drops_multiple_not_a_multiple() -> tensor<4xi8> {
  %0 = stablehlo.iota dim = 0 : tensor<4xi8>
  %c0 = stablehlo.constant dense<7> : tensor<4xi8>
  %1 = stablehlo.add %0, %c0 : tensor<4xi8>
  %c1 = stablehlo.constant dense<3> : tensor<4xi8>
  %2 = stablehlo.remainder %1, %c1 : tensor<4xi8>
  return %2 : tensor<4xi8>
}

// CHECK-LABEL: func.func @mask_keeps_all(
// CHECK-NEXT: %[[C0:.+]] = stablehlo.constant dense<5>
// CHECK-NEXT: %[[V0:.+]] = stablehlo.shift_right_logical %arg0, %[[C0]]
// CHECK-NEXT: return %[[V0]]
func.func @mask_keeps_all(%x: tensor<4xi8>) -> tensor<4xi8> {
  %c0 = stablehlo.constant dense<5> : tensor<4xi8>
  %0 = stablehlo.shift_right_logical %x, %c0 : tensor<4xi8>
  %c1 = stablehlo.constant dense<7> : tensor<4xi8>
  %1 = stablehlo.and %0, %c1 : tensor<4xi8>
  return %1 : tensor<4xi8>
}

// CHECK-LABEL: func.func @negative_mask_keeps_all_clears_a_bit(
// CHECK-NEXT: %[[C0:.+]] = stablehlo.constant dense<5>
// CHECK-NEXT: %[[V0:.+]] = stablehlo.shift_right_logical %arg0, %[[C0]]
// CHECK-NEXT: %[[V1:.+]] = stablehlo.and %[[V0]], %[[C0]]
// CHECK-NEXT: return %[[V1]]
func.func @negative_mask_keeps_all_clears_a_bit(%x: tensor<4xi8>) -> tensor<4xi8> {
  %c0 = stablehlo.constant dense<5> : tensor<4xi8>
  %0 = stablehlo.shift_right_logical %x, %c0 : tensor<4xi8>
  %1 = stablehlo.and %0, %c0 : tensor<4xi8>
  return %1 : tensor<4xi8>
}

// CHECK-LABEL: func.func @abs_of_non_negative_declared(
// CHECK-NEXT: %[[R:.+]] = stablehlo.custom_call @variance
// CHECK-NEXT: %[[A:.+]] = stablehlo.abs %arg1
// CHECK-NEXT: return %arg0, %[[A]], %[[R]]
// NO-RUN @abs_of_non_negative_declared has a custom call
func.func @abs_of_non_negative_declared(%x: tensor<4xf32> {mlir_passes.positive}, %y: tensor<4xf32>)
    -> (tensor<4xf32>, tensor<4xf32>, tensor<4xf32>) {
  %0 = stablehlo.custom_call @variance(%y) {mlir_passes.positive} : (tensor<4xf32>) -> tensor<4xf32>
  %1 = stablehlo.abs %x : tensor<4xf32>
  %2 = stablehlo.abs %y : tensor<4xf32>
  %3 = stablehlo.abs %0 : tensor<4xf32>
  return %1, %2, %3 : tensor<4xf32>, tensor<4xf32>, tensor<4xf32>
}

// CHECK-LABEL: func.func @compare_known_loop_counter(
// CHECK: } do {
// CHECK-NOT: stablehlo.compare
// CHECK: stablehlo.return
func.func @compare_known_loop_counter(%x: tensor<i1>) -> tensor<i1> {
  %zero = stablehlo.constant dense<0> : tensor<i8>
  %step = stablehlo.constant dense<3> : tensor<i8>
  %limit = stablehlo.constant dense<10> : tensor<i8>
  %0:2 = stablehlo.while(%i = %zero, %any = %x) : tensor<i8>, tensor<i1> cond {
    %1 = stablehlo.compare LT, %i, %limit : (tensor<i8>, tensor<i8>) -> tensor<i1>
    stablehlo.return %1 : tensor<i1>
  } do {
    %1 = stablehlo.compare LT, %i, %zero : (tensor<i8>, tensor<i8>) -> tensor<i1>
    %2 = stablehlo.or %any, %1 : tensor<i1>
    %3 = stablehlo.add %i, %step : tensor<i8>
    stablehlo.return %3, %2 : tensor<i8>, tensor<i1>
  }
  return %0#1 : tensor<i1>
}

// CHECK-LABEL: func.func @negative_compare_known_loop_counter_wraps(
// CHECK: } do {
// CHECK-NEXT: stablehlo.compare
func.func @negative_compare_known_loop_counter_wraps(%x: tensor<i1>) -> tensor<i1> {
  %zero = stablehlo.constant dense<0> : tensor<i8>
  %step = stablehlo.constant dense<50> : tensor<i8>
  %limit = stablehlo.constant dense<120> : tensor<i8>
  %0:2 = stablehlo.while(%i = %zero, %any = %x) : tensor<i8>, tensor<i1> cond {
    %1 = stablehlo.compare LT, %i, %limit : (tensor<i8>, tensor<i8>) -> tensor<i1>
    stablehlo.return %1 : tensor<i1>
  } do {
    %1 = stablehlo.compare LT, %i, %zero : (tensor<i8>, tensor<i8>) -> tensor<i1>
    %2 = stablehlo.or %any, %1 : tensor<i1>
    %3 = stablehlo.add %i, %step : tensor<i8>
    stablehlo.return %3, %2 : tensor<i8>, tensor<i1>
  }
  return %0#1 : tensor<i1>
}
