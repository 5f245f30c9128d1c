// RUN: opt-tool --simplify --only=neutral --numerics=exact %s | FileCheck %s --check-prefixes=CHECK,EXACT
// RUN: opt-tool --simplify --only=neutral --numerics=rounding %s | FileCheck %s --check-prefixes=CHECK,ROUNDING
// RUN: opt-tool --simplify --only=neutral --numerics=fast %s | FileCheck %s --check-prefixes=CHECK,FAST

// CHECK-LABEL: func.func @add_zero(
// CHECK-NEXT: return %arg0
func.func @add_zero(%x: tensor<4xf32>) -> tensor<4xf32> {
  %c0 = stablehlo.constant dense<-0.0> : tensor<4xf32>
  %0 = stablehlo.add %c0, %x : tensor<4xf32>
  return %0 : tensor<4xf32>
}

// CHECK-LABEL: func.func @add_zero_int(
// CHECK-NEXT: return %arg0
func.func @add_zero_int(%x: tensor<4xi8>) -> tensor<4xi8> {
  %c0 = stablehlo.constant dense<0> : tensor<4xi8>
  %0 = stablehlo.add %x, %c0 : tensor<4xi8>
  return %0 : tensor<4xi8>
}

// CHECK-LABEL: func.func @add_positive_zero(
// EXACT-NEXT: %[[C0:.+]] = stablehlo.constant dense<0.000000e+00>
// EXACT-NEXT: %[[V0:.+]] = stablehlo.add %arg0, %[[C0]]
// EXACT-NEXT: return %[[V0]]
// ROUNDING-NEXT: return %arg0
func.func @add_positive_zero(%x: tensor<4xf32>) -> tensor<4xf32> {
  %c0 = stablehlo.constant dense<0.0> : tensor<4xf32>
  %0 = stablehlo.add %x, %c0 : tensor<4xf32>
  return %0 : tensor<4xf32>
}

// CHECK-LABEL: func.func @sub_zero(
// CHECK-NEXT: return %arg0
func.func @sub_zero(%x: tensor<4xf32>) -> tensor<4xf32> {
  %c0 = stablehlo.constant dense<0.0> : tensor<4xf32>
  %0 = stablehlo.subtract %x, %c0 : tensor<4xf32>
  return %0 : tensor<4xf32>
}

// CHECK-LABEL: func.func @negative_sub_zero_on_the_left(
// CHECK-NEXT: %[[C0:.+]] = stablehlo.constant dense<0.000000e+00>
// CHECK-NEXT: %[[V0:.+]] = stablehlo.subtract %[[C0]], %arg0
// CHECK-NEXT: return %[[V0]]
func.func @negative_sub_zero_on_the_left(%x: tensor<4xf32>) -> tensor<4xf32> {
  %c0 = stablehlo.constant dense<0.0> : tensor<4xf32>
  %0 = stablehlo.subtract %c0, %x : tensor<4xf32>
  return %0 : tensor<4xf32>
}

// CHECK-LABEL: func.func @sub_negative_zero(
// EXACT-NEXT: %[[C0:.+]] = stablehlo.constant dense<-0.000000e+00>
// EXACT-NEXT: %[[V0:.+]] = stablehlo.subtract %arg0, %[[C0]]
// EXACT-NEXT: return %[[V0]]
// ROUNDING-NEXT: return %arg0
func.func @sub_negative_zero(%x: tensor<4xf32>) -> tensor<4xf32> {
  %c0 = stablehlo.constant dense<-0.0> : tensor<4xf32>
  %0 = stablehlo.subtract %x, %c0 : tensor<4xf32>
  return %0 : tensor<4xf32>
}

// CHECK-LABEL: func.func @mul_one(
// CHECK-NEXT: return %arg0
func.func @mul_one(%x: tensor<4xf32>) -> tensor<4xf32> {
  %c0 = stablehlo.constant dense<1.0> : tensor<4xf32>
  %0 = stablehlo.multiply %x, %c0 : tensor<4xf32>
  return %0 : tensor<4xf32>
}

// CHECK-LABEL: func.func @mul_one_complex(
// ROUNDING-NEXT: %[[C0:.+]] = stablehlo.constant dense<(1.000000e+00,0.000000e+00)>
// ROUNDING-NEXT: %[[V0:.+]] = stablehlo.multiply %arg0, %[[C0]]
// ROUNDING-NEXT: return %[[V0]]
// FAST-NEXT: return %arg0
func.func @mul_one_complex(%x: tensor<4xcomplex<f32>>) -> tensor<4xcomplex<f32>> {
  %c0 = stablehlo.constant dense<(1.0, 0.0)> : tensor<4xcomplex<f32>>
  %0 = stablehlo.multiply %x, %c0 : tensor<4xcomplex<f32>>
  return %0 : tensor<4xcomplex<f32>>
}

// CHECK-LABEL: func.func @negative_mul_one_real_part(
// CHECK-NEXT: %[[C0:.+]] = stablehlo.constant dense<(1.000000e+00,2.000000e+00)>
// CHECK-NEXT: %[[V0:.+]] = stablehlo.multiply %arg0, %[[C0]]
// CHECK-NEXT: return %[[V0]]
func.func @negative_mul_one_real_part(%x: tensor<4xcomplex<f32>>) -> tensor<4xcomplex<f32>> {
  %c0 = stablehlo.constant dense<(1.0, 2.0)> : tensor<4xcomplex<f32>>
  %0 = stablehlo.multiply %x, %c0 : tensor<4xcomplex<f32>>
  return %0 : tensor<4xcomplex<f32>>
}

// CHECK-LABEL: func.func @div_one(
// CHECK-NEXT: return %arg0
func.func @div_one(%x: tensor<4xf32>) -> tensor<4xf32> {
  %c0 = stablehlo.constant dense<1.0> : tensor<4xf32>
  %0 = stablehlo.divide %x, %c0 : tensor<4xf32>
  return %0 : tensor<4xf32>
}

// CHECK-LABEL: func.func @negative_div_one_on_the_left(
// CHECK-NEXT: %[[C0:.+]] = stablehlo.constant dense<1.000000e+00>
// CHECK-NEXT: %[[V0:.+]] = stablehlo.divide %[[C0]], %arg0
// CHECK-NEXT: return %[[V0]]
func.func @negative_div_one_on_the_left(%x: tensor<4xf32>) -> tensor<4xf32> {
  %c0 = stablehlo.constant dense<1.0> : tensor<4xf32>
  %0 = stablehlo.divide %c0, %x : tensor<4xf32>
  return %0 : tensor<4xf32>
}

// CHECK-LABEL: func.func @mul_zero_int(
// CHECK-NEXT: %[[C0:.+]] = stablehlo.constant dense<0>
// CHECK-NEXT: return %[[C0]]
func.func @mul_zero_int(%x: tensor<4xui8>) -> tensor<4xui8> {
  %c0 = stablehlo.constant dense<0> : tensor<4xui8>
  %0 = stablehlo.multiply %x, %c0 : tensor<4xui8>
  return %0 : tensor<4xui8>
}

// CHECK-LABEL: func.func @mul_zero_float(
// ROUNDING-NEXT: %[[C0:.+]] = stablehlo.constant dense<0.000000e+00>
// ROUNDING-NEXT: %[[V0:.+]] = stablehlo.multiply %arg0, %[[C0]]
// ROUNDING-NEXT: return %[[V0]]
// FAST-NEXT: %[[C0:.+]] = stablehlo.constant dense<0.000000e+00>
// FAST-NEXT: return %[[C0]]
func.func @mul_zero_float(%x: tensor<4xf32>) -> tensor<4xf32> {
  %c0 = stablehlo.constant dense<0.0> : tensor<4xf32>
  %0 = stablehlo.multiply %x, %c0 : tensor<4xf32>
  return %0 : tensor<4xf32>
}

// CHECK-LABEL: func.func @max_lowest(
// CHECK-NEXT: return %arg0
func.func @max_lowest(%x: tensor<4xf32>) -> tensor<4xf32> {
  %c0 = stablehlo.constant dense<0xFF800000> : tensor<4xf32>
  %0 = stablehlo.maximum %c0, %x : tensor<4xf32>
  return %0 : tensor<4xf32>
}

// CHECK-LABEL: func.func @negative_max_lowest_finite(
// CHECK-NEXT: %[[C0:.+]] = stablehlo.constant dense<-3.000000e+38>
// CHECK-NEXT: %[[V0:.+]] = stablehlo.maximum %arg0, %[[C0]]
// CHECK-NEXT: return %[[V0]]
func.func @negative_max_lowest_finite(%x: tensor<4xf32>) -> tensor<4xf32> {
  %c0 = stablehlo.constant dense<-3.0e+38> : tensor<4xf32>
  %0 = stablehlo.maximum %x, %c0 : tensor<4xf32>
  return %0 : tensor<4xf32>
}

// CHECK-LABEL: func.func @min_highest(
// CHECK-NEXT: return %arg0
func.func @min_highest(%x: tensor<4xui8>) -> tensor<4xui8> {
  %c0 = stablehlo.constant dense<255> : tensor<4xui8>
  %0 = stablehlo.minimum %x, %c0 : tensor<4xui8>
  return %0 : tensor<4xui8>
}

// CHECK-LABEL: func.func @shift_left_zero(
// CHECK-NEXT: return %arg0
func.func @shift_left_zero(%x: tensor<4xi8>) -> tensor<4xi8> {
  %c0 = stablehlo.constant dense<0> : tensor<4xi8>
  %0 = stablehlo.shift_left %x, %c0 : tensor<4xi8>
  return %0 : tensor<4xi8>
}

// CHECK-LABEL: func.func @shift_right_logical_zero(
// CHECK-NEXT: return %arg0
func.func @shift_right_logical_zero(%x: tensor<4xi8>) -> tensor<4xi8> {
  %c0 = stablehlo.constant dense<0> : tensor<4xi8>
  %0 = stablehlo.shift_right_logical %x, %c0 : tensor<4xi8>
  return %0 : tensor<4xi8>
}

// CHECK-LABEL: func.func @shift_right_arithmetic_zero(
// CHECK-NEXT: return %arg0
func.func @shift_right_arithmetic_zero(%x: tensor<4xi8>) -> tensor<4xi8> {
  %c0 = stablehlo.constant dense<0> : tensor<4xi8>
  %0 = stablehlo.shift_right_arithmetic %x, %c0 : tensor<4xi8>
  return %0 : tensor<4xi8>
}
