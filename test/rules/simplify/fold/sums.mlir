// RUN: opt-tool --simplify --only=fold --numerics=exact %s | FileCheck %s --check-prefixes=CHECK,EXACT
// RUN: opt-tool --simplify --only=fold %s | FileCheck %s --check-prefixes=CHECK,LOOSE

// CHECK-LABEL: func.func @fold_reduce(
// CHECK-NEXT:    %[[R:.+]] = stablehlo.constant dense<-56>
// CHECK-NEXT:    return %[[R]]
func.func @fold_reduce() -> tensor<i8> {
  %a = stablehlo.constant dense<[100, 100]> : tensor<2xi8>
  %z = stablehlo.constant dense<0> : tensor<i8>
  %r = stablehlo.reduce(%a init: %z) applies stablehlo.add across dimensions = [0] : (tensor<2xi8>, tensor<i8>) -> tensor<i8>
  return %r : tensor<i8>
}

// NO-RUN @fold_reduce_huge_maximum it is too large to run
// CHECK-LABEL: func.func @fold_reduce_huge_maximum(
// CHECK-NEXT:    %[[R:.+]] = stablehlo.constant dense<3>
// CHECK-NEXT:    return %[[R]]
func.func @fold_reduce_huge_maximum() -> tensor<i32> {
  %a = stablehlo.constant dense<3> : tensor<1000000000000xi32>
  %z = stablehlo.constant dense<2> : tensor<i32>
  %r = stablehlo.reduce(%a init: %z) applies stablehlo.maximum across dimensions = [0] : (tensor<1000000000000xi32>, tensor<i32>) -> tensor<i32>
  return %r : tensor<i32>
}

// CHECK-LABEL: func.func @fold_reduce_float_sum(
// EXACT:         stablehlo.reduce
// LOOSE-NEXT:    dense<2.500000e+00>
func.func @fold_reduce_float_sum() -> tensor<f32> {
  %a = stablehlo.constant dense<[0.5, 2.0]> : tensor<2xf32>
  %z = stablehlo.constant dense<0.0> : tensor<f32>
  %r = stablehlo.reduce(%a init: %z) applies stablehlo.add across dimensions = [0] : (tensor<2xf32>, tensor<f32>) -> tensor<f32>
  return %r : tensor<f32>
}

// CHECK-LABEL: func.func @negative_fold_reduce_init(
// CHECK:         stablehlo.reduce
func.func @negative_fold_reduce_init() -> tensor<i32> {
  %a = stablehlo.constant dense<[1, 2]> : tensor<2xi32>
  %z = stablehlo.constant dense<5> : tensor<i32>
  %r = stablehlo.reduce(%a init: %z) applies stablehlo.add across dimensions = [0] : (tensor<2xi32>, tensor<i32>) -> tensor<i32>
  return %r : tensor<i32>
}

// CHECK-LABEL: func.func @negative_fold_reduce_too_slow(
// CHECK:         stablehlo.reduce
func.func @negative_fold_reduce_too_slow() -> tensor<i32> {
  %a = stablehlo.constant dense<3> : tensor<1000000000000xi32>
  %z = stablehlo.constant dense<0> : tensor<i32>
  %r = stablehlo.reduce(%a init: %z) applies stablehlo.add across dimensions = [0] : (tensor<1000000000000xi32>, tensor<i32>) -> tensor<i32>
  return %r : tensor<i32>
}

// CHECK-LABEL: func.func @negative_fold_reduce_overflow(
// CHECK:         stablehlo.reduce
func.func @negative_fold_reduce_overflow() -> tensor<f32> {
  %a = stablehlo.constant dense<[3.0e38, 3.0e38, -3.0e38]> : tensor<3xf32>
  %z = stablehlo.constant dense<0.0> : tensor<f32>
  %r = stablehlo.reduce(%a init: %z) applies stablehlo.add across dimensions = [0] : (tensor<3xf32>, tensor<f32>) -> tensor<f32>
  return %r : tensor<f32>
}

// CHECK-LABEL: func.func @fold_dot(
// CHECK-NEXT:    %[[R:.+]] = stablehlo.constant dense<10009>
// CHECK-NEXT:    return %[[R]]
func.func @fold_dot() -> tensor<i32> {
  %a = stablehlo.constant dense<[100, 3]> : tensor<2xi8>
  %r = stablehlo.dot_general %a, %a, contracting_dims = [0] x [0] : (tensor<2xi8>, tensor<2xi8>) -> tensor<i32>
  return %r : tensor<i32>
}

// CHECK-LABEL: func.func @fold_dot_float(
// EXACT:         stablehlo.dot_general
// LOOSE-NEXT:    dense<1.000000e+01>
func.func @fold_dot_float() -> tensor<f32> {
  %a = stablehlo.constant dense<[1.0, 3.0]> : tensor<2xf32>
  %r = stablehlo.dot_general %a, %a, contracting_dims = [0] x [0] : (tensor<2xf32>, tensor<2xf32>) -> tensor<f32>
  return %r : tensor<f32>
}

// CHECK-LABEL: func.func @negative_fold_dot_narrower_result(
// CHECK:         stablehlo.dot_general
func.func @negative_fold_dot_narrower_result() -> tensor<i8> {
  %a = stablehlo.constant dense<[300, 3]> : tensor<2xi32>
  %r = stablehlo.dot_general %a, %a, contracting_dims = [0] x [0] : (tensor<2xi32>, tensor<2xi32>) -> tensor<i8>
  return %r : tensor<i8>
}

// Summed in bf16, the ones are lost; summed in f32, they are not.
// CHECK-LABEL: func.func @negative_narrow_sum_depends_on_the_accumulator(
// CHECK:         stablehlo.reduce
func.func @negative_narrow_sum_depends_on_the_accumulator() -> tensor<bf16> {
  %x = stablehlo.constant dense<[256.0, 1.0, 1.0, 1.0, 1.0]> : tensor<5xbf16>
  %zero = stablehlo.constant dense<0.0> : tensor<bf16>
  %r = stablehlo.reduce(%x init: %zero) applies stablehlo.add across dimensions = [0] : (tensor<5xbf16>, tensor<bf16>) -> tensor<bf16>
  return %r : tensor<bf16>
}

// CHECK-LABEL: func.func @fold_reduce_window(
// CHECK:         dense<[1, 3, 6, 10]>
// CHECK-NOT:     reduce_window
func.func @fold_reduce_window() -> tensor<4xi32> {
  %x = stablehlo.constant dense<[1, 2, 3, 4]> : tensor<4xi32>
  %init = stablehlo.constant dense<0> : tensor<i32>
  %r = "stablehlo.reduce_window"(%x, %init) ({
  ^bb0(%a: tensor<i32>, %b: tensor<i32>):
  %c = stablehlo.add %a, %b : tensor<i32>
  stablehlo.return %c : tensor<i32>
  }) {window_dimensions = array<i64: 4>, padding = dense<[[3, 0]]> : tensor<1x2xi64>} : (tensor<4xi32>, tensor<i32>) -> tensor<4xi32>
  return %r : tensor<4xi32>
}

// CHECK-LABEL: func.func @fold_reduce_window_dilated(
// CHECK:         dense<[3, 5, 7]>
// CHECK-NOT:     reduce_window
func.func @fold_reduce_window_dilated() -> tensor<3xi32> {
  %x = stablehlo.constant dense<[1, 2, 3, 4]> : tensor<4xi32>
  %init = stablehlo.constant dense<0> : tensor<i32>
  %r = "stablehlo.reduce_window"(%x, %init) ({
  ^bb0(%a: tensor<i32>, %b: tensor<i32>):
  %c = stablehlo.add %a, %b : tensor<i32>
  stablehlo.return %c : tensor<i32>
  }) {window_dimensions = array<i64: 2>, window_strides = array<i64: 2>, base_dilations = array<i64: 2>, window_dilations = array<i64: 2>} : (tensor<4xi32>, tensor<i32>) -> tensor<3xi32>
  return %r : tensor<3xi32>
}

// CHECK-LABEL: func.func @negative_fold_reduce_window_counts_its_init(
// CHECK:         stablehlo.reduce_window
func.func @negative_fold_reduce_window_counts_its_init() -> tensor<4xi32> {
  %x = stablehlo.constant dense<[1, 2, 3, 4]> : tensor<4xi32>
  %init = stablehlo.constant dense<1> : tensor<i32>
  %r = "stablehlo.reduce_window"(%x, %init) ({
  ^bb0(%a: tensor<i32>, %b: tensor<i32>):
  %c = stablehlo.add %a, %b : tensor<i32>
  stablehlo.return %c : tensor<i32>
  }) {window_dimensions = array<i64: 4>, padding = dense<[[3, 0]]> : tensor<1x2xi64>} : (tensor<4xi32>, tensor<i32>) -> tensor<4xi32>
  return %r : tensor<4xi32>
}

// CHECK-LABEL: func.func @fold_reduce_window_of_eight_bits(
// CHECK:         dense<[2.000000e+00, 4.000000e+00]> : tensor<2xf8E5M2>
func.func @fold_reduce_window_of_eight_bits() -> tensor<2xf8E5M2> {
  %x = stablehlo.constant dense<[1.0, 2.0, 4.0]> : tensor<3xf8E5M2>
  %init = stablehlo.constant dense<0.0> : tensor<f8E5M2>
  %r = "stablehlo.reduce_window"(%x, %init) ({
  ^bb0(%a: tensor<f8E5M2>, %b: tensor<f8E5M2>):
    %c = stablehlo.maximum %a, %b : tensor<f8E5M2>
    stablehlo.return %c : tensor<f8E5M2>
  }) {window_dimensions = array<i64: 2>} : (tensor<3xf8E5M2>, tensor<f8E5M2>) -> tensor<2xf8E5M2>
  return %r : tensor<2xf8E5M2>
}
