// RUN: opt-tool --simplify --only=fold --numerics=exact %s | FileCheck %s --check-prefixes=CHECK,EXACT
// RUN: opt-tool --simplify --only=fold %s | FileCheck %s --check-prefixes=CHECK,LOOSE

// CHECK-LABEL: func.func @fold_elementwise(
// CHECK-NEXT:    %[[R:.+]] = stablehlo.constant dense<-3>
// CHECK-NEXT:    return %[[R]]
func.func @fold_elementwise() -> tensor<2xi8> {
  %a = stablehlo.constant dense<[-7, 7]> : tensor<2xi8>
  %b = stablehlo.constant dense<[2, -2]> : tensor<2xi8>
  %r = stablehlo.divide %a, %b : tensor<2xi8>
  return %r : tensor<2xi8>
}

// CHECK-LABEL: func.func @fold_elementwise_orders_zeros(
// CHECK-NEXT:    %[[R:.+]] = stablehlo.constant dense<0.000000e+00>
// CHECK-NEXT:    return %[[R]]
func.func @fold_elementwise_orders_zeros() -> tensor<2xf32> {
  %a = stablehlo.constant dense<[0.0, -0.0]> : tensor<2xf32>
  %b = stablehlo.constant dense<[-0.0, 0.0]> : tensor<2xf32>
  %r = stablehlo.maximum %a, %b : tensor<2xf32>
  return %r : tensor<2xf32>
}

// NO-RUN @fold_elementwise_huge_splat it is too large to run
// CHECK-LABEL: func.func @fold_elementwise_huge_splat(
// CHECK-NEXT:    %[[R:.+]] = stablehlo.constant dense<3.000000e+00>
// CHECK-NEXT:    return %[[R]]
func.func @fold_elementwise_huge_splat() -> tensor<1000000x1000000xf32> {
  %a = stablehlo.constant dense<1.0> : tensor<1000000x1000000xf32>
  %b = stablehlo.constant dense<2.0> : tensor<1000000x1000000xf32>
  %r = stablehlo.add %a, %b : tensor<1000000x1000000xf32>
  return %r : tensor<1000000x1000000xf32>
}

// CHECK-LABEL: func.func @fold_elementwise_keeps_repeats(
// CHECK-NEXT:    stablehlo.constant dense<[5, 6]>
// CHECK-NEXT:    stablehlo.broadcast_in_dim
// CHECK-NEXT:    return
func.func @fold_elementwise_keeps_repeats() -> tensor<2x2000xi32> {
  %i = stablehlo.iota dim = 0 : tensor<2x2000xi32>
  %a = stablehlo.constant dense<5> : tensor<2x2000xi32>
  %r = stablehlo.add %i, %a : tensor<2x2000xi32>
  return %r : tensor<2x2000xi32>
}

// CHECK-LABEL: func.func @negative_fold_elementwise_long_iota(
// CHECK:         stablehlo.negate
func.func @negative_fold_elementwise_long_iota() -> tensor<2000xi32> {
  %i = stablehlo.iota dim = 0 : tensor<2000xi32>
  %r = stablehlo.negate %i : tensor<2000xi32>
  return %r : tensor<2000xi32>
}

// CHECK-LABEL: func.func @negative_fold_elementwise_too_large(
// CHECK:         stablehlo.add
func.func @negative_fold_elementwise_too_large() -> tensor<40x40xi32> {
  %i = stablehlo.iota dim = 0 : tensor<40x40xi32>
  %j = stablehlo.iota dim = 1 : tensor<40x40xi32>
  %r = stablehlo.add %i, %j : tensor<40x40xi32>
  return %r : tensor<40x40xi32>
}

// CHECK-LABEL: func.func @negative_fold_elementwise_by_zero(
// CHECK:         stablehlo.divide
func.func @negative_fold_elementwise_by_zero() -> tensor<2xi32> {
  %a = stablehlo.constant dense<[1, 2]> : tensor<2xi32>
  %b = stablehlo.constant dense<[1, 0]> : tensor<2xi32>
  %r = stablehlo.divide %a, %b : tensor<2xi32>
  return %r : tensor<2xi32>
}

// CHECK-LABEL: func.func @negative_fold_elementwise_division_overflows(
// CHECK:         stablehlo.remainder
func.func @negative_fold_elementwise_division_overflows() -> tensor<i8> {
  %a = stablehlo.constant dense<-128> : tensor<i8>
  %b = stablehlo.constant dense<-1> : tensor<i8>
  %r = stablehlo.remainder %a, %b : tensor<i8>
  return %r : tensor<i8>
}

// CHECK-LABEL: func.func @negative_fold_elementwise_negative_exponent(
// CHECK:         stablehlo.power
func.func @negative_fold_elementwise_negative_exponent() -> tensor<i32> {
  %a = stablehlo.constant dense<-1> : tensor<i32>
  %b = stablehlo.constant dense<-3> : tensor<i32>
  %r = stablehlo.power %a, %b : tensor<i32>
  return %r : tensor<i32>
}

// CHECK-LABEL: func.func @negative_fold_elementwise_no_infinity(
// CHECK:         stablehlo.add
func.func @negative_fold_elementwise_no_infinity() -> tensor<f8E4M3FN> {
  %a = stablehlo.constant dense<448.0> : tensor<f8E4M3FN>
  %b = stablehlo.constant dense<256.0> : tensor<f8E4M3FN>
  %r = stablehlo.add %a, %b : tensor<f8E4M3FN>
  return %r : tensor<f8E4M3FN>
}

// CHECK-LABEL: func.func @negative_fold_elementwise_out_of_range(
// CHECK:         stablehlo.convert
func.func @negative_fold_elementwise_out_of_range() -> tensor<i8> {
  %a = stablehlo.constant dense<128.0> : tensor<f32>
  %r = stablehlo.convert %a : (tensor<f32>) -> tensor<i8>
  return %r : tensor<i8>
}

// CHECK-LABEL: func.func @negative_fold_elementwise_double_rounding(
// CHECK:         stablehlo.convert
func.func @negative_fold_elementwise_double_rounding() -> tensor<bf16> {
  %a = stablehlo.constant dense<1.0039062501> : tensor<f64>
  %r = stablehlo.convert %a : (tensor<f64>) -> tensor<bf16>
  return %r : tensor<bf16>
}

// CHECK-LABEL: func.func @fold_approximate(
// EXACT:         stablehlo.power
// LOOSE-NEXT:    stablehlo.constant dense<1.41421354>
func.func @fold_approximate() -> tensor<f32> {
  %a = stablehlo.constant dense<2.0> : tensor<f32>
  %b = stablehlo.constant dense<0.5> : tensor<f32>
  %r = stablehlo.power %a, %b : tensor<f32>
  return %r : tensor<f32>
}

// CHECK-LABEL: func.func @negative_fold_approximate_branch_cut(
// CHECK:         stablehlo.sqrt
func.func @negative_fold_approximate_branch_cut() -> tensor<complex<f32>> {
  %a = stablehlo.constant dense<(-4.0, 0.0)> : tensor<complex<f32>>
  %r = stablehlo.sqrt %a : tensor<complex<f32>>
  return %r : tensor<complex<f32>>
}
