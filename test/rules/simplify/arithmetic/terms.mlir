// RUN: opt-tool --simplify --only=arithmetic,fold --numerics=rounding %s | FileCheck %s --check-prefixes=CHECK,ROUNDING
// RUN: opt-tool --simplify --only=arithmetic,fold --numerics=fast %s | FileCheck %s --check-prefixes=CHECK,FAST

// CHECK-LABEL: func.func @sub_self(
// ROUNDING-NEXT: %[[V0:.+]] = stablehlo.subtract %arg0, %arg0
// ROUNDING-NEXT: return %[[V0]]
// FAST-NEXT: %[[C0:.+]] = stablehlo.constant dense<0.000000e+00>
// FAST-NEXT: return %[[C0]]
func.func @sub_self(%x: tensor<4xf32>) -> tensor<4xf32> {
  %0 = stablehlo.subtract %x, %x : tensor<4xf32>
  return %0 : tensor<4xf32>
}

// CHECK-LABEL: func.func @add_then_sub(
// CHECK-NEXT: return %arg1
func.func @add_then_sub(%y: tensor<4xi8>, %x: tensor<4xi8>) -> tensor<4xi8> {
  %0 = stablehlo.add %y, %x : tensor<4xi8>
  %1 = stablehlo.subtract %0, %y : tensor<4xi8>
  return %1 : tensor<4xi8>
}

// CHECK-LABEL: func.func @negative_add_then_sub_float(
// CHECK-NEXT: %[[V0:.+]] = stablehlo.add %arg0, %arg1
// CHECK-NEXT: %[[V1:.+]] = stablehlo.subtract %[[V0]], %arg1
// CHECK-NEXT: return %[[V1]]
func.func @negative_add_then_sub_float(%x: tensor<4xf32>, %y: tensor<4xf32>) -> tensor<4xf32> {
  %0 = stablehlo.add %x, %y : tensor<4xf32>
  %1 = stablehlo.subtract %0, %y : tensor<4xf32>
  return %1 : tensor<4xf32>
}

// CHECK-LABEL: func.func @sub_then_add(
// CHECK-NEXT: return %arg1
func.func @sub_then_add(%y: tensor<4xi8>, %x: tensor<4xi8>) -> tensor<4xi8> {
  %0 = stablehlo.subtract %x, %y : tensor<4xi8>
  %1 = stablehlo.add %y, %0 : tensor<4xi8>
  return %1 : tensor<4xi8>
}

// CHECK-LABEL: func.func @sub_of_difference(
// CHECK-NEXT: return %arg1
func.func @sub_of_difference(%x: tensor<4xi8>, %y: tensor<4xi8>) -> tensor<4xi8> {
  %0 = stablehlo.subtract %x, %y : tensor<4xi8>
  %1 = stablehlo.subtract %x, %0 : tensor<4xi8>
  return %1 : tensor<4xi8>
}

// CHECK-LABEL: func.func @factor_sum_integer(
// CHECK-NEXT: %[[V0:.+]] = stablehlo.add %arg0, %arg2
// CHECK-NEXT: %[[V1:.+]] = stablehlo.multiply %[[V0]], %arg1
// CHECK-NEXT: return %[[V1]]
func.func @factor_sum_integer(%x: tensor<4xi8>, %z: tensor<4xi8>, %y: tensor<4xi8>) -> tensor<4xi8> {
  %0 = stablehlo.multiply %x, %z : tensor<4xi8>
  %1 = stablehlo.multiply %z, %y : tensor<4xi8>
  %2 = stablehlo.add %0, %1 : tensor<4xi8>
  return %2 : tensor<4xi8>
}

// CHECK-LABEL: func.func @factor_sum(
// ROUNDING-NEXT: %[[V0:.+]] = stablehlo.multiply %arg0, %arg1
// ROUNDING-NEXT: %[[V1:.+]] = stablehlo.multiply %arg2, %arg1
// ROUNDING-NEXT: %[[V2:.+]] = stablehlo.add %[[V0]], %[[V1]]
// ROUNDING-NEXT: return %[[V2]]
// FAST-NEXT: %[[V0:.+]] = stablehlo.add %arg0, %arg2
// FAST-NEXT: %[[V1:.+]] = stablehlo.multiply %[[V0]], %arg1
// FAST-NEXT: return %[[V1]]
func.func @factor_sum(%x: tensor<4xf32>, %z: tensor<4xf32>, %y: tensor<4xf32>) -> tensor<4xf32> {
  %0 = stablehlo.multiply %x, %z : tensor<4xf32>
  %1 = stablehlo.multiply %y, %z : tensor<4xf32>
  %2 = stablehlo.add %0, %1 : tensor<4xf32>
  return %2 : tensor<4xf32>
}

// CHECK-LABEL: func.func @negative_factor_sum_shared(
// CHECK-NEXT: %[[V0:.+]] = stablehlo.multiply %arg0, %arg1
// CHECK-NEXT: %[[V1:.+]] = stablehlo.multiply %arg2, %arg1
// CHECK-NEXT: %[[V2:.+]] = stablehlo.add %[[V0]], %[[V1]]
// CHECK-NEXT: return %[[V2]], %[[V0]]
func.func @negative_factor_sum_shared(%x: tensor<4xf32>, %z: tensor<4xf32>, %y: tensor<4xf32>) -> (tensor<4xf32>, tensor<4xf32>) {
  %0 = stablehlo.multiply %x, %z : tensor<4xf32>
  %1 = stablehlo.multiply %y, %z : tensor<4xf32>
  %2 = stablehlo.add %0, %1 : tensor<4xf32>
  return %2, %0 : tensor<4xf32>, tensor<4xf32>
}

// CHECK-LABEL: func.func @factor_difference(
// ROUNDING-NEXT: %[[V0:.+]] = stablehlo.multiply %arg0, %arg1
// ROUNDING-NEXT: %[[V1:.+]] = stablehlo.multiply %arg2, %arg1
// ROUNDING-NEXT: %[[V2:.+]] = stablehlo.subtract %[[V0]], %[[V1]]
// ROUNDING-NEXT: return %[[V2]]
// FAST-NEXT: %[[V0:.+]] = stablehlo.subtract %arg0, %arg2
// FAST-NEXT: %[[V1:.+]] = stablehlo.multiply %[[V0]], %arg1
// FAST-NEXT: return %[[V1]]
func.func @factor_difference(%x: tensor<4xf32>, %z: tensor<4xf32>, %y: tensor<4xf32>) -> tensor<4xf32> {
  %0 = stablehlo.multiply %x, %z : tensor<4xf32>
  %1 = stablehlo.multiply %y, %z : tensor<4xf32>
  %2 = stablehlo.subtract %0, %1 : tensor<4xf32>
  return %2 : tensor<4xf32>
}

// CHECK-LABEL: func.func @factor_divisor(
// ROUNDING-NEXT: %[[V0:.+]] = stablehlo.divide %arg0, %arg1
// ROUNDING-NEXT: %[[V1:.+]] = stablehlo.divide %arg2, %arg1
// ROUNDING-NEXT: %[[V2:.+]] = stablehlo.add %[[V0]], %[[V1]]
// ROUNDING-NEXT: return %[[V2]]
// FAST-NEXT: %[[V0:.+]] = stablehlo.add %arg0, %arg2
// FAST-NEXT: %[[V1:.+]] = stablehlo.divide %[[V0]], %arg1
// FAST-NEXT: return %[[V1]]
func.func @factor_divisor(%x: tensor<4xf32>, %z: tensor<4xf32>, %y: tensor<4xf32>) -> tensor<4xf32> {
  %0 = stablehlo.divide %x, %z : tensor<4xf32>
  %1 = stablehlo.divide %y, %z : tensor<4xf32>
  %2 = stablehlo.add %0, %1 : tensor<4xf32>
  return %2 : tensor<4xf32>
}

// CHECK-LABEL: func.func @negative_factor_divisor_integer(
// CHECK-NEXT: %[[V0:.+]] = stablehlo.divide %arg0, %arg1
// CHECK-NEXT: %[[V1:.+]] = stablehlo.divide %arg2, %arg1
// CHECK-NEXT: %[[V2:.+]] = stablehlo.add %[[V0]], %[[V1]]
// CHECK-NEXT: return %[[V2]]
func.func @negative_factor_divisor_integer(%x: tensor<4xi8>, %z: tensor<4xi8>, %y: tensor<4xi8>) -> tensor<4xi8> {
  %0 = stablehlo.divide %x, %z : tensor<4xi8>
  %1 = stablehlo.divide %y, %z : tensor<4xi8>
  %2 = stablehlo.add %0, %1 : tensor<4xi8>
  return %2 : tensor<4xi8>
}

// CHECK-LABEL: func.func @div_self(
// ROUNDING-NEXT: %[[V0:.+]] = stablehlo.divide %arg0, %arg0
// ROUNDING-NEXT: return %[[V0]]
// FAST-NEXT: %[[C0:.+]] = stablehlo.constant dense<1.000000e+00>
// FAST-NEXT: return %[[C0]]
func.func @div_self(%x: tensor<4xf32>) -> tensor<4xf32> {
  %0 = stablehlo.divide %x, %x : tensor<4xf32>
  return %0 : tensor<4xf32>
}

// CHECK-LABEL: func.func @div_of_divs(
// ROUNDING-NEXT: %[[V0:.+]] = stablehlo.divide %arg0, %arg1
// ROUNDING-NEXT: %[[V1:.+]] = stablehlo.divide %arg2, %arg3
// ROUNDING-NEXT: %[[V2:.+]] = stablehlo.divide %[[V0]], %[[V1]]
// ROUNDING-NEXT: return %[[V2]]
// FAST-NEXT: %[[V0:.+]] = stablehlo.multiply %arg0, %arg3
// FAST-NEXT: %[[V1:.+]] = stablehlo.multiply %arg1, %arg2
// FAST-NEXT: %[[V2:.+]] = stablehlo.divide %[[V0]], %[[V1]]
// FAST-NEXT: return %[[V2]]
func.func @div_of_divs(%w: tensor<4xf32>, %x: tensor<4xf32>, %y: tensor<4xf32>, %z: tensor<4xf32>) -> tensor<4xf32> {
  %0 = stablehlo.divide %w, %x : tensor<4xf32>
  %1 = stablehlo.divide %y, %z : tensor<4xf32>
  %2 = stablehlo.divide %0, %1 : tensor<4xf32>
  return %2 : tensor<4xf32>
}

// CHECK-LABEL: func.func @div_of_div(
// ROUNDING-NEXT: %[[V0:.+]] = stablehlo.divide %arg0, %arg1
// ROUNDING-NEXT: %[[V1:.+]] = stablehlo.divide %[[V0]], %arg2
// ROUNDING-NEXT: return %[[V1]]
// FAST-NEXT: %[[V0:.+]] = stablehlo.multiply %arg1, %arg2
// FAST-NEXT: %[[V1:.+]] = stablehlo.divide %arg0, %[[V0]]
// FAST-NEXT: return %[[V1]]
func.func @div_of_div(%x: tensor<4xf32>, %y: tensor<4xf32>, %z: tensor<4xf32>) -> tensor<4xf32> {
  %0 = stablehlo.divide %x, %y : tensor<4xf32>
  %1 = stablehlo.divide %0, %z : tensor<4xf32>
  return %1 : tensor<4xf32>
}

// CHECK-LABEL: func.func @negative_div_of_div_integer(
// CHECK-NEXT: %[[V0:.+]] = stablehlo.divide %arg0, %arg1
// CHECK-NEXT: %[[V1:.+]] = stablehlo.divide %[[V0]], %arg2
// CHECK-NEXT: return %[[V1]]
func.func @negative_div_of_div_integer(%x: tensor<4xi8>, %y: tensor<4xi8>, %z: tensor<4xi8>) -> tensor<4xi8> {
  %0 = stablehlo.divide %x, %y : tensor<4xi8>
  %1 = stablehlo.divide %0, %z : tensor<4xi8>
  return %1 : tensor<4xi8>
}

// CHECK-LABEL: func.func @negative_div_of_div_shared(
// CHECK-NEXT: %[[V0:.+]] = stablehlo.divide %arg0, %arg1
// CHECK-NEXT: %[[V1:.+]] = stablehlo.divide %[[V0]], %arg2
// CHECK-NEXT: return %[[V1]], %[[V0]]
func.func @negative_div_of_div_shared(%x: tensor<4xf32>, %y: tensor<4xf32>, %z: tensor<4xf32>) -> (tensor<4xf32>, tensor<4xf32>) {
  %0 = stablehlo.divide %x, %y : tensor<4xf32>
  %1 = stablehlo.divide %0, %z : tensor<4xf32>
  return %1, %0 : tensor<4xf32>, tensor<4xf32>
}

// CHECK-LABEL: func.func @div_by_div(
// ROUNDING-NEXT: %[[V0:.+]] = stablehlo.divide %arg1, %arg2
// ROUNDING-NEXT: %[[V1:.+]] = stablehlo.divide %arg0, %[[V0]]
// ROUNDING-NEXT: return %[[V1]]
// FAST-NEXT: %[[V0:.+]] = stablehlo.multiply %arg0, %arg2
// FAST-NEXT: %[[V1:.+]] = stablehlo.divide %[[V0]], %arg1
// FAST-NEXT: return %[[V1]]
func.func @div_by_div(%x: tensor<4xf32>, %y: tensor<4xf32>, %z: tensor<4xf32>) -> tensor<4xf32> {
  %0 = stablehlo.divide %y, %z : tensor<4xf32>
  %1 = stablehlo.divide %x, %0 : tensor<4xf32>
  return %1 : tensor<4xf32>
}

// CHECK-LABEL: func.func @mul_by_reciprocal(
// ROUNDING-NEXT: %[[C0:.+]] = stablehlo.constant dense<1.000000e+00>
// ROUNDING-NEXT: %[[V0:.+]] = stablehlo.divide %[[C0]], %arg0
// ROUNDING-NEXT: %[[V1:.+]] = stablehlo.multiply %[[V0]], %arg1
// ROUNDING-NEXT: return %[[V1]]
// FAST-NEXT: %[[V0:.+]] = stablehlo.divide %arg1, %arg0
// FAST-NEXT: return %[[V0]]
func.func @mul_by_reciprocal(%y: tensor<4xf32>, %x: tensor<4xf32>) -> tensor<4xf32> {
  %c0 = stablehlo.constant dense<1.0> : tensor<4xf32>
  %0 = stablehlo.divide %c0, %y : tensor<4xf32>
  %1 = stablehlo.multiply %0, %x : tensor<4xf32>
  return %1 : tensor<4xf32>
}

// CHECK-LABEL: func.func @scaled_cubic(
// ROUNDING-NEXT: %[[V0:.+]] = stablehlo.multiply %arg0, %arg0
// ROUNDING-NEXT: %[[V1:.+]] = stablehlo.multiply %[[V0]], %arg0
// ROUNDING-NEXT: %[[C0:.+]] = stablehlo.constant dense<2.500000e-01>
// ROUNDING-NEXT: %[[V2:.+]] = stablehlo.multiply %[[V1]], %[[C0]]
// ROUNDING-NEXT: %[[V3:.+]] = stablehlo.add %arg0, %[[V2]]
// ROUNDING-NEXT: %[[C1:.+]] = stablehlo.constant dense<3.000000e+00>
// ROUNDING-NEXT: %[[V4:.+]] = stablehlo.multiply %[[V3]], %[[C1]]
// ROUNDING-NEXT: return %[[V4]]
// FAST-NEXT: %[[V0:.+]] = stablehlo.multiply %arg0, %arg0
// FAST-NEXT: %[[C0:.+]] = stablehlo.constant dense<3.000000e+00>
// FAST-NEXT: %[[C1:.+]] = stablehlo.constant dense<7.500000e-01>
// FAST-NEXT: %[[V1:.+]] = stablehlo.multiply %[[V0]], %[[C1]]
// FAST-NEXT: %[[V2:.+]] = stablehlo.add %[[V1]], %[[C0]]
// FAST-NEXT: %[[V3:.+]] = stablehlo.multiply %arg0, %[[V2]]
// FAST-NEXT: return %[[V3]]
func.func @scaled_cubic(%x: tensor<4xf32>) -> tensor<4xf32> {
  %0 = stablehlo.multiply %x, %x : tensor<4xf32>
  %1 = stablehlo.multiply %0, %x : tensor<4xf32>
  %c0 = stablehlo.constant dense<0.25> : tensor<4xf32>
  %2 = stablehlo.multiply %1, %c0 : tensor<4xf32>
  %3 = stablehlo.add %x, %2 : tensor<4xf32>
  %c1 = stablehlo.constant dense<3.0> : tensor<4xf32>
  %4 = stablehlo.multiply %3, %c1 : tensor<4xf32>
  return %4 : tensor<4xf32>
}

// CHECK-LABEL: func.func @scaled_cubic_power(
// ROUNDING-NEXT: %[[C0:.+]] = stablehlo.constant dense<3.000000e+00>
// ROUNDING-NEXT: %[[V0:.+]] = stablehlo.power %arg0, %[[C0]]
// ROUNDING-NEXT: %[[C1:.+]] = stablehlo.constant dense<2.500000e-01>
// ROUNDING-NEXT: %[[V1:.+]] = stablehlo.multiply %[[V0]], %[[C1]]
// ROUNDING-NEXT: %[[V2:.+]] = stablehlo.add %arg0, %[[V1]]
// ROUNDING-NEXT: %[[V3:.+]] = stablehlo.multiply %[[V2]], %[[C0]]
// ROUNDING-NEXT: return %[[V3]]
// FAST-NEXT: %[[C0:.+]] = stablehlo.constant dense<3.000000e+00>
// FAST-NEXT: %[[V0:.+]] = stablehlo.multiply %arg0, %arg0
// FAST-NEXT: %[[C1:.+]] = stablehlo.constant dense<7.500000e-01>
// FAST-NEXT: %[[V1:.+]] = stablehlo.multiply %[[V0]], %[[C1]]
// FAST-NEXT: %[[V2:.+]] = stablehlo.add %[[V1]], %[[C0]]
// FAST-NEXT: %[[V3:.+]] = stablehlo.multiply %arg0, %[[V2]]
// FAST-NEXT: return %[[V3]]
func.func @scaled_cubic_power(%x: tensor<4xf32>) -> tensor<4xf32> {
  %c0 = stablehlo.constant dense<3.0> : tensor<4xf32>
  %0 = stablehlo.power %x, %c0 : tensor<4xf32>
  %c1 = stablehlo.constant dense<0.25> : tensor<4xf32>
  %1 = stablehlo.multiply %0, %c1 : tensor<4xf32>
  %2 = stablehlo.add %x, %1 : tensor<4xf32>
  %3 = stablehlo.multiply %2, %c0 : tensor<4xf32>
  return %3 : tensor<4xf32>
}
