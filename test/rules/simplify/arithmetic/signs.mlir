// RUN: opt-tool --simplify --only=arithmetic --numerics=exact %s | FileCheck %s --check-prefixes=CHECK,EXACT
// RUN: opt-tool --simplify --only=arithmetic --numerics=rounding %s | FileCheck %s --check-prefixes=CHECK,ROUNDING

// CHECK-LABEL: func.func @neg_neg(
// CHECK-NEXT: return %arg0
func.func @neg_neg(%x: tensor<4xf32>) -> tensor<4xf32> {
  %0 = stablehlo.negate %x : tensor<4xf32>
  %1 = stablehlo.negate %0 : tensor<4xf32>
  return %1 : tensor<4xf32>
}

// CHECK-LABEL: func.func @add_neg(
// CHECK-NEXT: %[[V0:.+]] = stablehlo.subtract %arg1, %arg0
// CHECK-NEXT: return %[[V0]]
func.func @add_neg(%y: tensor<4xf32>, %x: tensor<4xf32>) -> tensor<4xf32> {
  %0 = stablehlo.negate %y : tensor<4xf32>
  %1 = stablehlo.add %0, %x : tensor<4xf32>
  return %1 : tensor<4xf32>
}

// CHECK-LABEL: func.func @sub_neg(
// CHECK-NEXT: %[[V0:.+]] = stablehlo.add %arg0, %arg1
// CHECK-NEXT: return %[[V0]]
func.func @sub_neg(%x: tensor<4xf32>, %y: tensor<4xf32>) -> tensor<4xf32> {
  %0 = stablehlo.negate %y : tensor<4xf32>
  %1 = stablehlo.subtract %x, %0 : tensor<4xf32>
  return %1 : tensor<4xf32>
}

// CHECK-LABEL: func.func @mul_neg_neg(
// CHECK-NEXT: %[[V0:.+]] = stablehlo.multiply %arg0, %arg1
// CHECK-NEXT: return %[[V0]]
func.func @mul_neg_neg(%x: tensor<4xf32>, %y: tensor<4xf32>) -> tensor<4xf32> {
  %0 = stablehlo.negate %x : tensor<4xf32>
  %1 = stablehlo.negate %y : tensor<4xf32>
  %2 = stablehlo.multiply %0, %1 : tensor<4xf32>
  return %2 : tensor<4xf32>
}

// CHECK-LABEL: func.func @div_neg_neg(
// CHECK-NEXT: %[[V0:.+]] = stablehlo.divide %arg0, %arg1
// CHECK-NEXT: return %[[V0]]
func.func @div_neg_neg(%x: tensor<4xf32>, %y: tensor<4xf32>) -> tensor<4xf32> {
  %0 = stablehlo.negate %x : tensor<4xf32>
  %1 = stablehlo.negate %y : tensor<4xf32>
  %2 = stablehlo.divide %0, %1 : tensor<4xf32>
  return %2 : tensor<4xf32>
}

// CHECK-LABEL: func.func @negative_div_neg_neg_integer(
// CHECK-NEXT: %[[V0:.+]] = stablehlo.negate %arg0
// CHECK-NEXT: %[[V1:.+]] = stablehlo.negate %arg1
// CHECK-NEXT: %[[V2:.+]] = stablehlo.divide %[[V0]], %[[V1]]
// CHECK-NEXT: return %[[V2]]
func.func @negative_div_neg_neg_integer(%x: tensor<4xi8>, %y: tensor<4xi8>) -> tensor<4xi8> {
  %0 = stablehlo.negate %x : tensor<4xi8>
  %1 = stablehlo.negate %y : tensor<4xi8>
  %2 = stablehlo.divide %0, %1 : tensor<4xi8>
  return %2 : tensor<4xi8>
}

// CHECK-LABEL: func.func @mul_minus_one(
// CHECK-NEXT: %[[V0:.+]] = stablehlo.negate %arg0
// CHECK-NEXT: return %[[V0]]
func.func @mul_minus_one(%x: tensor<4xf32>) -> tensor<4xf32> {
  %c0 = stablehlo.constant dense<-1.0> : tensor<4xf32>
  %0 = stablehlo.multiply %x, %c0 : tensor<4xf32>
  return %0 : tensor<4xf32>
}

// CHECK-LABEL: func.func @neg_sub(
// EXACT-NEXT: %[[V0:.+]] = stablehlo.subtract %arg0, %arg1
// EXACT-NEXT: %[[V1:.+]] = stablehlo.negate %[[V0]]
// EXACT-NEXT: return %[[V1]]
// ROUNDING-NEXT: %[[V0:.+]] = stablehlo.subtract %arg1, %arg0
// ROUNDING-NEXT: return %[[V0]]
func.func @neg_sub(%x: tensor<4xf32>, %y: tensor<4xf32>) -> tensor<4xf32> {
  %0 = stablehlo.subtract %x, %y : tensor<4xf32>
  %1 = stablehlo.negate %0 : tensor<4xf32>
  return %1 : tensor<4xf32>
}

// CHECK-LABEL: func.func @negative_neg_sub_shared(
// CHECK-NEXT: %[[V0:.+]] = stablehlo.subtract %arg0, %arg1
// CHECK-NEXT: %[[V1:.+]] = stablehlo.negate %[[V0]]
// CHECK-NEXT: return %[[V1]], %[[V0]]
func.func @negative_neg_sub_shared(%x: tensor<4xf32>, %y: tensor<4xf32>) -> (tensor<4xf32>, tensor<4xf32>) {
  %0 = stablehlo.subtract %x, %y : tensor<4xf32>
  %1 = stablehlo.negate %0 : tensor<4xf32>
  return %1, %0 : tensor<4xf32>, tensor<4xf32>
}

// CHECK-LABEL: func.func @zero_minus(
// EXACT-NEXT: %[[C0:.+]] = stablehlo.constant dense<0.000000e+00>
// EXACT-NEXT: %[[V0:.+]] = stablehlo.subtract %[[C0]], %arg0
// EXACT-NEXT: return %[[V0]]
// ROUNDING-NEXT: %[[V0:.+]] = stablehlo.negate %arg0
// ROUNDING-NEXT: return %[[V0]]
func.func @zero_minus(%x: tensor<4xf32>) -> tensor<4xf32> {
  %c0 = stablehlo.constant dense<0.0> : tensor<4xf32>
  %0 = stablehlo.subtract %c0, %x : tensor<4xf32>
  return %0 : tensor<4xf32>
}

// CHECK-LABEL: func.func @add_neg_product(
// CHECK-NEXT: %[[V0:.+]] = stablehlo.multiply %arg2, %arg1
// CHECK-NEXT: %[[V1:.+]] = stablehlo.subtract %arg0, %[[V0]]
// CHECK-NEXT: return %[[V1]]
func.func @add_neg_product(%x: tensor<4xf32>, %z: tensor<4xf32>, %y: tensor<4xf32>) -> tensor<4xf32> {
  %0 = stablehlo.negate %y : tensor<4xf32>
  %1 = stablehlo.multiply %z, %0 : tensor<4xf32>
  %2 = stablehlo.add %x, %1 : tensor<4xf32>
  return %2 : tensor<4xf32>
}

// CHECK-LABEL: func.func @negative_add_neg_product_shared(
// CHECK-NEXT: %[[V0:.+]] = stablehlo.negate %arg1
// CHECK-NEXT: %[[V1:.+]] = stablehlo.multiply %[[V0]], %arg2
// CHECK-NEXT: %[[V2:.+]] = stablehlo.add %arg0, %[[V1]]
// CHECK-NEXT: return %[[V2]], %[[V0]]
func.func @negative_add_neg_product_shared(%x: tensor<4xf32>, %y: tensor<4xf32>, %z: tensor<4xf32>) -> (tensor<4xf32>, tensor<4xf32>) {
  %0 = stablehlo.negate %y : tensor<4xf32>
  %1 = stablehlo.multiply %0, %z : tensor<4xf32>
  %2 = stablehlo.add %x, %1 : tensor<4xf32>
  return %2, %0 : tensor<4xf32>, tensor<4xf32>
}

// CHECK-LABEL: func.func @add_neg_quotient(
// CHECK-NEXT: %[[V0:.+]] = stablehlo.divide %arg1, %arg2
// CHECK-NEXT: %[[V1:.+]] = stablehlo.subtract %arg0, %[[V0]]
// CHECK-NEXT: return %[[V1]]
func.func @add_neg_quotient(%x: tensor<4xf32>, %y: tensor<4xf32>, %z: tensor<4xf32>) -> tensor<4xf32> {
  %0 = stablehlo.negate %y : tensor<4xf32>
  %1 = stablehlo.divide %0, %z : tensor<4xf32>
  %2 = stablehlo.add %x, %1 : tensor<4xf32>
  return %2 : tensor<4xf32>
}

// CHECK-LABEL: func.func @abs_abs(
// CHECK-NEXT: %[[V0:.+]] = stablehlo.abs %arg0
// CHECK-NEXT: return %[[V0]]
func.func @abs_abs(%x: tensor<4xi8>) -> tensor<4xi8> {
  %0 = stablehlo.abs %x : tensor<4xi8>
  %1 = stablehlo.abs %0 : tensor<4xi8>
  return %1 : tensor<4xi8>
}

// CHECK-LABEL: func.func @abs_neg(
// CHECK-NEXT: %[[V0:.+]] = stablehlo.abs %arg0
// CHECK-NEXT: return %[[V0]]
func.func @abs_neg(%x: tensor<4xi8>) -> tensor<4xi8> {
  %0 = stablehlo.negate %x : tensor<4xi8>
  %1 = stablehlo.abs %0 : tensor<4xi8>
  return %1 : tensor<4xi8>
}

// CHECK-LABEL: func.func @square_abs(
// CHECK-NEXT: %[[V0:.+]] = stablehlo.multiply %arg0, %arg0
// CHECK-NEXT: return %[[V0]]
func.func @square_abs(%x: tensor<4xf32>) -> tensor<4xf32> {
  %0 = stablehlo.abs %x : tensor<4xf32>
  %1 = stablehlo.multiply %0, %0 : tensor<4xf32>
  return %1 : tensor<4xf32>
}

// CHECK-LABEL: func.func @negative_square_abs_complex(
// CHECK-NEXT: %[[V0:.+]] = stablehlo.abs %arg0
// CHECK-NEXT: %[[V1:.+]] = stablehlo.multiply %[[V0]], %[[V0]]
// CHECK-NEXT: return %[[V1]]
func.func @negative_square_abs_complex(%x: tensor<4xcomplex<f32>>) -> tensor<4xf32> {
  %0 = stablehlo.abs %x : (tensor<4xcomplex<f32>>) -> tensor<4xf32>
  %1 = stablehlo.multiply %0, %0 : tensor<4xf32>
  return %1 : tensor<4xf32>
}

// CHECK-LABEL: func.func @cos_neg(
// EXACT-NEXT: %[[V0:.+]] = stablehlo.negate %arg0
// EXACT-NEXT: %[[V1:.+]] = stablehlo.cosine %[[V0]]
// EXACT-NEXT: return %[[V1]]
// ROUNDING-NEXT: %[[V0:.+]] = stablehlo.cosine %arg0
// ROUNDING-NEXT: return %[[V0]]
func.func @cos_neg(%x: tensor<4xf32>) -> tensor<4xf32> {
  %0 = stablehlo.negate %x : tensor<4xf32>
  %1 = stablehlo.cosine %0 : tensor<4xf32>
  return %1 : tensor<4xf32>
}
