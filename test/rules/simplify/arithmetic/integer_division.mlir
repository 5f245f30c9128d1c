// RUN: opt-tool --simplify --only=arithmetic,div-power-of-two,rem-power-of-two,floor-by-power-of-two --numerics=exact %s | FileCheck %s

// CHECK-LABEL: func.func @rem_repeated(
// CHECK-NEXT: %[[C0:.+]] = stablehlo.constant dense<5>
// CHECK-NEXT: %[[V0:.+]] = stablehlo.remainder %arg0, %[[C0]]
// CHECK-NEXT: return %[[V0]]
func.func @rem_repeated(%x: tensor<4xi8>) -> tensor<4xi8> {
  %c0 = stablehlo.constant dense<5> : tensor<4xi8>
  %0 = stablehlo.remainder %x, %c0 : tensor<4xi8>
  %1 = stablehlo.remainder %0, %c0 : tensor<4xi8>
  return %1 : tensor<4xi8>
}

// CHECK-LABEL: func.func @negative_rem_repeated_other_divisor(
// CHECK-NEXT: %[[C0:.+]] = stablehlo.constant dense<5>
// CHECK-NEXT: %[[V0:.+]] = stablehlo.remainder %arg0, %[[C0]]
// CHECK-NEXT: %[[C1:.+]] = stablehlo.constant dense<3>
// CHECK-NEXT: %[[V1:.+]] = stablehlo.remainder %[[V0]], %[[C1]]
// CHECK-NEXT: return %[[V1]]
func.func @negative_rem_repeated_other_divisor(%x: tensor<4xi8>) -> tensor<4xi8> {
  %c0 = stablehlo.constant dense<5> : tensor<4xi8>
  %0 = stablehlo.remainder %x, %c0 : tensor<4xi8>
  %c1 = stablehlo.constant dense<3> : tensor<4xi8>
  %1 = stablehlo.remainder %0, %c1 : tensor<4xi8>
  return %1 : tensor<4xi8>
}

// CHECK-LABEL: func.func @div_power_of_two_unsigned(
// CHECK-NEXT: %[[C0:.+]] = stablehlo.constant dense<7>
// CHECK-NEXT: %[[V0:.+]] = stablehlo.shift_right_logical %arg0, %[[C0]]
// CHECK-NEXT: return %[[V0]]
func.func @div_power_of_two_unsigned(%x: tensor<4xui8>) -> tensor<4xui8> {
  %c0 = stablehlo.constant dense<128> : tensor<4xui8>
  %0 = stablehlo.divide %x, %c0 : tensor<4xui8>
  return %0 : tensor<4xui8>
}

// CHECK-LABEL: func.func @div_power_of_two_signed(
// CHECK-NEXT: %[[C0:.+]] = stablehlo.constant dense<7>
// CHECK-NEXT: %[[V0:.+]] = stablehlo.shift_right_arithmetic %arg0, %[[C0]]
// CHECK-NEXT: %[[C1:.+]] = stablehlo.constant dense<5>
// CHECK-NEXT: %[[V1:.+]] = stablehlo.shift_right_logical %[[V0]], %[[C1]]
// CHECK-NEXT: %[[V2:.+]] = stablehlo.add %arg0, %[[V1]]
// CHECK-NEXT: %[[C2:.+]] = stablehlo.constant dense<3>
// CHECK-NEXT: %[[V3:.+]] = stablehlo.shift_right_arithmetic %[[V2]], %[[C2]]
// CHECK-NEXT: return %[[V3]]
func.func @div_power_of_two_signed(%x: tensor<4xi8>) -> tensor<4xi8> {
  %c0 = stablehlo.constant dense<8> : tensor<4xi8>
  %0 = stablehlo.divide %x, %c0 : tensor<4xi8>
  return %0 : tensor<4xi8>
}

// CHECK-LABEL: func.func @div_power_of_two_half(
// CHECK-NEXT: %[[C0:.+]] = stablehlo.constant dense<7>
// CHECK-NEXT: %[[V0:.+]] = stablehlo.shift_right_logical %arg0, %[[C0]]
// CHECK-NEXT: %[[V1:.+]] = stablehlo.add %arg0, %[[V0]]
// CHECK-NEXT: %[[C1:.+]] = stablehlo.constant dense<1>
// CHECK-NEXT: %[[V2:.+]] = stablehlo.shift_right_arithmetic %[[V1]], %[[C1]]
// CHECK-NEXT: return %[[V2]]
func.func @div_power_of_two_half(%x: tensor<4xi8>) -> tensor<4xi8> {
  %c0 = stablehlo.constant dense<2> : tensor<4xi8>
  %0 = stablehlo.divide %x, %c0 : tensor<4xi8>
  return %0 : tensor<4xi8>
}

// CHECK-LABEL: func.func @negative_div_power_of_two_negative_divisor(
// CHECK-NEXT: %[[C0:.+]] = stablehlo.constant dense<-128>
// CHECK-NEXT: %[[V0:.+]] = stablehlo.divide %arg0, %[[C0]]
// CHECK-NEXT: return %[[V0]]
func.func @negative_div_power_of_two_negative_divisor(%x: tensor<4xi8>) -> tensor<4xi8> {
  %c0 = stablehlo.constant dense<-128> : tensor<4xi8>
  %0 = stablehlo.divide %x, %c0 : tensor<4xi8>
  return %0 : tensor<4xi8>
}

// CHECK-LABEL: func.func @negative_div_power_of_two_other_divisor(
// CHECK-NEXT: %[[C0:.+]] = stablehlo.constant dense<6>
// CHECK-NEXT: %[[V0:.+]] = stablehlo.divide %arg0, %[[C0]]
// CHECK-NEXT: return %[[V0]]
func.func @negative_div_power_of_two_other_divisor(%x: tensor<4xi8>) -> tensor<4xi8> {
  %c0 = stablehlo.constant dense<6> : tensor<4xi8>
  %0 = stablehlo.divide %x, %c0 : tensor<4xi8>
  return %0 : tensor<4xi8>
}

// CHECK-LABEL: func.func @negative_div_power_of_two_scalar(
// CHECK-NEXT: %[[C0:.+]] = stablehlo.constant dense<8>
// CHECK-NEXT: %[[V0:.+]] = stablehlo.divide %arg0, %[[C0]]
// CHECK-NEXT: return %[[V0]]
func.func @negative_div_power_of_two_scalar(%s: tensor<i8>) -> tensor<i8> {
  %c0 = stablehlo.constant dense<8> : tensor<i8>
  %0 = stablehlo.divide %s, %c0 : tensor<i8>
  return %0 : tensor<i8>
}

// CHECK-LABEL: func.func @negative_div_power_of_two_selected(
// CHECK-NEXT: %[[C0:.+]] = stablehlo.constant dense<8>
// CHECK-NEXT: %[[V0:.+]] = stablehlo.divide %arg1, %[[C0]]
// CHECK-NEXT: %[[V1:.+]] = stablehlo.select %arg0, %[[V0]], %arg2
// CHECK-NEXT: return %[[V1]]
func.func @negative_div_power_of_two_selected(%p: tensor<4xi1>, %x: tensor<4xi8>, %y: tensor<4xi8>) -> tensor<4xi8> {
  %c0 = stablehlo.constant dense<8> : tensor<4xi8>
  %0 = stablehlo.divide %x, %c0 : tensor<4xi8>
  %1 = stablehlo.select %p, %0, %y : tensor<4xi1>, tensor<4xi8>
  return %1 : tensor<4xi8>
}

// CHECK-LABEL: func.func @rem_power_of_two_non_negative(
// CHECK-NEXT: %[[C0:.+]] = stablehlo.constant dense<1>
// CHECK-NEXT: %[[V0:.+]] = stablehlo.shift_right_logical %arg0, %[[C0]]
// CHECK-NEXT: %[[C1:.+]] = stablehlo.constant dense<7>
// CHECK-NEXT: %[[V1:.+]] = stablehlo.and %[[V0]], %[[C1]]
// CHECK-NEXT: return %[[V1]]
func.func @rem_power_of_two_non_negative(%x: tensor<4xi8>) -> tensor<4xi8> {
  %c0 = stablehlo.constant dense<1> : tensor<4xi8>
  %0 = stablehlo.shift_right_logical %x, %c0 : tensor<4xi8>
  %c1 = stablehlo.constant dense<8> : tensor<4xi8>
  %1 = stablehlo.remainder %0, %c1 : tensor<4xi8>
  return %1 : tensor<4xi8>
}

// CHECK-LABEL: func.func @rem_power_of_two_signed(
// CHECK-NEXT: %[[C0:.+]] = stablehlo.constant dense<7>
// CHECK-NEXT: %[[V0:.+]] = stablehlo.shift_right_arithmetic %arg0, %[[C0]]
// CHECK-NEXT: %[[C1:.+]] = stablehlo.constant dense<5>
// CHECK-NEXT: %[[V1:.+]] = stablehlo.shift_right_logical %[[V0]], %[[C1]]
// CHECK-NEXT: %[[V2:.+]] = stablehlo.add %arg0, %[[V1]]
// CHECK-NEXT: %[[C2:.+]] = stablehlo.constant dense<-8>
// CHECK-NEXT: %[[V3:.+]] = stablehlo.and %[[V2]], %[[C2]]
// CHECK-NEXT: %[[V4:.+]] = stablehlo.subtract %arg0, %[[V3]]
// CHECK-NEXT: return %[[V4]]
func.func @rem_power_of_two_signed(%x: tensor<4xi8>) -> tensor<4xi8> {
  %c0 = stablehlo.constant dense<8> : tensor<4xi8>
  %0 = stablehlo.remainder %x, %c0 : tensor<4xi8>
  return %0 : tensor<4xi8>
}

// CHECK-LABEL: func.func @negative_rem_power_of_two_scalar(
// CHECK-NEXT: %[[C0:.+]] = stablehlo.constant dense<8>
// CHECK-NEXT: %[[V0:.+]] = stablehlo.remainder %arg0, %[[C0]]
// CHECK-NEXT: return %[[V0]]
func.func @negative_rem_power_of_two_scalar(%s: tensor<i8>) -> tensor<i8> {
  %c0 = stablehlo.constant dense<8> : tensor<i8>
  %0 = stablehlo.remainder %s, %c0 : tensor<i8>
  return %0 : tensor<i8>
}

// CHECK-LABEL: func.func @negative_rem_power_of_two_compared(
// CHECK-NEXT: %[[C0:.+]] = stablehlo.constant dense<8>
// CHECK-NEXT: %[[V0:.+]] = stablehlo.remainder %arg0, %[[C0]]
// CHECK-NEXT: %[[C1:.+]] = stablehlo.constant dense<0>
// CHECK-NEXT: %[[V1:.+]] = stablehlo.compare LT, %[[V0]], %[[C1]]
// CHECK-NEXT: return %[[V1]]
func.func @negative_rem_power_of_two_compared(%x: tensor<4xi8>) -> tensor<4xi1> {
  %c0 = stablehlo.constant dense<8> : tensor<4xi8>
  %0 = stablehlo.remainder %x, %c0 : tensor<4xi8>
  %c1 = stablehlo.constant dense<0> : tensor<4xi8>
  %1 = stablehlo.compare LT, %0, %c1 : (tensor<4xi8>, tensor<4xi8>) -> tensor<4xi1>
  return %1 : tensor<4xi1>
}

// CHECK-LABEL: func.func @floor_correction_test(
// CHECK-NEXT: %[[C0:.+]] = stablehlo.constant dense<0>
// CHECK-NEXT: %[[C1:.+]] = stablehlo.constant dense<3>
// CHECK-NEXT: %[[V0:.+]] = stablehlo.remainder %arg0, %[[C1]]
// CHECK-NEXT: %[[V1:.+]] = stablehlo.compare LT, %[[V0]], %[[C0]]
// CHECK-NEXT: return %[[V1]]
func.func @floor_correction_test(%x: tensor<4xi8>) -> tensor<4xi1> {
  %c0 = stablehlo.constant dense<0> : tensor<4xi8>
  %0 = stablehlo.compare LE, %x, %c0 : (tensor<4xi8>, tensor<4xi8>) -> tensor<4xi1>
  %c1 = stablehlo.constant dense<3> : tensor<4xi8>
  %1 = stablehlo.remainder %x, %c1 : tensor<4xi8>
  %2 = stablehlo.compare NE, %1, %c0 : (tensor<4xi8>, tensor<4xi8>) -> tensor<4xi1>
  %3 = stablehlo.and %0, %2 : tensor<4xi1>
  return %3 : tensor<4xi1>
}

// CHECK-LABEL: func.func @floor_correction_test_non_negative(
// CHECK-NEXT: %[[C0:.+]] = stablehlo.constant dense<false>
// CHECK-NEXT: return %[[C0]]
func.func @floor_correction_test_non_negative(%x: tensor<4xi8>) -> tensor<4xi1> {
  %c0 = stablehlo.constant dense<1> : tensor<4xi8>
  %0 = stablehlo.shift_right_logical %x, %c0 : tensor<4xi8>
  %c1 = stablehlo.constant dense<0> : tensor<4xi8>
  %1 = stablehlo.compare LE, %0, %c1 : (tensor<4xi8>, tensor<4xi8>) -> tensor<4xi1>
  %c2 = stablehlo.constant dense<4> : tensor<4xi8>
  %2 = stablehlo.remainder %0, %c2 : tensor<4xi8>
  %3 = stablehlo.compare NE, %2, %c1 : (tensor<4xi8>, tensor<4xi8>) -> tensor<4xi1>
  %4 = stablehlo.and %1, %3 : tensor<4xi1>
  return %4 : tensor<4xi1>
}

// CHECK-LABEL: func.func @negative_floor_correction_test_negative_mask(
// CHECK-NEXT: %[[C0:.+]] = stablehlo.constant dense<0>
// CHECK-NEXT: %[[V0:.+]] = stablehlo.compare LE, %arg0, %[[C0]]
// CHECK-NEXT: %[[C1:.+]] = stablehlo.constant dense<3>
// CHECK-NEXT: %[[V1:.+]] = stablehlo.and %arg0, %[[C1]]
// CHECK-NEXT: %[[V2:.+]] = stablehlo.compare NE, %[[V1]], %[[C0]]
// CHECK-NEXT: %[[V3:.+]] = stablehlo.and %[[V0]], %[[V2]]
// CHECK-NEXT: return %[[V3]]
func.func @negative_floor_correction_test_negative_mask(%x: tensor<4xi8>) -> tensor<4xi1> {
  %c0 = stablehlo.constant dense<0> : tensor<4xi8>
  %0 = stablehlo.compare LE, %x, %c0 : (tensor<4xi8>, tensor<4xi8>) -> tensor<4xi1>
  %c1 = stablehlo.constant dense<3> : tensor<4xi8>
  %1 = stablehlo.and %x, %c1 : tensor<4xi8>
  %2 = stablehlo.compare NE, %1, %c0 : (tensor<4xi8>, tensor<4xi8>) -> tensor<4xi1>
  %3 = stablehlo.and %0, %2 : tensor<4xi1>
  return %3 : tensor<4xi1>
}

// CHECK-LABEL: func.func @negative_floor_correction_test_unknown_divisor(
// CHECK-NEXT: %[[C0:.+]] = stablehlo.constant dense<0>
// CHECK-NEXT: %[[V0:.+]] = stablehlo.compare LE, %arg0, %[[C0]]
// CHECK-NEXT: %[[V1:.+]] = stablehlo.remainder %arg0, %arg1
// CHECK-NEXT: %[[V2:.+]] = stablehlo.compare NE, %[[V1]], %[[C0]]
// CHECK-NEXT: %[[V3:.+]] = stablehlo.and %[[V0]], %[[V2]]
// CHECK-NEXT: return %[[V3]]
func.func @negative_floor_correction_test_unknown_divisor(%x: tensor<4xi8>, %y: tensor<4xi8>) -> tensor<4xi1> {
  %c0 = stablehlo.constant dense<0> : tensor<4xi8>
  %0 = stablehlo.compare LE, %x, %c0 : (tensor<4xi8>, tensor<4xi8>) -> tensor<4xi1>
  %1 = stablehlo.remainder %x, %y : tensor<4xi8>
  %2 = stablehlo.compare NE, %1, %c0 : (tensor<4xi8>, tensor<4xi8>) -> tensor<4xi1>
  %3 = stablehlo.and %0, %2 : tensor<4xi1>
  return %3 : tensor<4xi1>
}

// CHECK-LABEL: func.func @floor_by_power_of_two_quotient(
// CHECK-NEXT: %[[C0:.+]] = stablehlo.constant dense<2>
// CHECK-NEXT: %[[V0:.+]] = stablehlo.shift_right_arithmetic %arg0, %[[C0]]
// CHECK-NEXT: return %[[V0]]
func.func @floor_by_power_of_two_quotient(%x: tensor<4xi8>) -> tensor<4xi8> {
  %c0 = stablehlo.constant dense<0> : tensor<4xi8>
  %0 = stablehlo.compare LE, %x, %c0 : (tensor<4xi8>, tensor<4xi8>) -> tensor<4xi1>
  %c1 = stablehlo.constant dense<4> : tensor<4xi8>
  %1 = stablehlo.remainder %x, %c1 : tensor<4xi8>
  %2 = stablehlo.compare NE, %1, %c0 : (tensor<4xi8>, tensor<4xi8>) -> tensor<4xi1>
  %3 = stablehlo.and %0, %2 : tensor<4xi1>
  %4 = stablehlo.divide %x, %c1 : tensor<4xi8>
  %c2 = stablehlo.constant dense<1> : tensor<4xi8>
  %5 = stablehlo.subtract %4, %c2 : tensor<4xi8>
  %6 = stablehlo.select %3, %5, %4 : tensor<4xi1>, tensor<4xi8>
  return %6 : tensor<4xi8>
}

// CHECK-LABEL: func.func @floor_by_power_of_two_remainder(
// CHECK-NEXT: %[[C0:.+]] = stablehlo.constant dense<3>
// CHECK-NEXT: %[[V0:.+]] = stablehlo.and %arg0, %[[C0]]
// CHECK-NEXT: return %[[V0]]
func.func @floor_by_power_of_two_remainder(%x: tensor<4xi8>) -> tensor<4xi8> {
  %c0 = stablehlo.constant dense<4> : tensor<4xi8>
  %0 = stablehlo.remainder %x, %c0 : tensor<4xi8>
  %c1 = stablehlo.constant dense<0> : tensor<4xi8>
  %1 = stablehlo.compare LT, %0, %c1 : (tensor<4xi8>, tensor<4xi8>) -> tensor<4xi1>
  %2 = stablehlo.add %0, %c0 : tensor<4xi8>
  %3 = stablehlo.select %1, %2, %0 : tensor<4xi1>, tensor<4xi8>
  return %3 : tensor<4xi8>
}

// CHECK-LABEL: func.func @negative_floor_by_power_of_two_other_correction(
// CHECK-NEXT: %[[C0:.+]] = stablehlo.constant dense<4>
// CHECK-NEXT: %[[V0:.+]] = stablehlo.remainder %arg0, %[[C0]]
// CHECK-NEXT: %[[C1:.+]] = stablehlo.constant dense<0>
// CHECK-NEXT: %[[V1:.+]] = stablehlo.compare LT, %[[V0]], %[[C1]]
// CHECK-NEXT: %[[C2:.+]] = stablehlo.constant dense<5>
// CHECK-NEXT: %[[V2:.+]] = stablehlo.add %[[V0]], %[[C2]]
// CHECK-NEXT: %[[V3:.+]] = stablehlo.select %[[V1]], %[[V2]], %[[V0]]
// CHECK-NEXT: return %[[V3]]
func.func @negative_floor_by_power_of_two_other_correction(%x: tensor<4xi8>) -> tensor<4xi8> {
  %c0 = stablehlo.constant dense<4> : tensor<4xi8>
  %0 = stablehlo.remainder %x, %c0 : tensor<4xi8>
  %c1 = stablehlo.constant dense<0> : tensor<4xi8>
  %1 = stablehlo.compare LT, %0, %c1 : (tensor<4xi8>, tensor<4xi8>) -> tensor<4xi1>
  %c2 = stablehlo.constant dense<5> : tensor<4xi8>
  %2 = stablehlo.add %0, %c2 : tensor<4xi8>
  %3 = stablehlo.select %1, %2, %0 : tensor<4xi1>, tensor<4xi8>
  return %3 : tensor<4xi8>
}

// CHECK-LABEL: func.func @negative_floor_by_power_of_two_other_dividend(
// CHECK-NEXT: %[[C0:.+]] = stablehlo.constant dense<4>
// CHECK-NEXT: %[[V0:.+]] = stablehlo.remainder %arg0, %[[C0]]
// CHECK-NEXT: %[[C1:.+]] = stablehlo.constant dense<0>
// CHECK-NEXT: %[[V1:.+]] = stablehlo.compare LT, %[[V0]], %[[C1]]
// CHECK-NEXT: %[[V2:.+]] = stablehlo.remainder %arg1, %[[C0]]
// CHECK-NEXT: %[[V3:.+]] = stablehlo.add %[[V2]], %[[C0]]
// CHECK-NEXT: %[[V4:.+]] = stablehlo.select %[[V1]], %[[V3]], %[[V2]]
// CHECK-NEXT: return %[[V4]]
func.func @negative_floor_by_power_of_two_other_dividend(%y: tensor<4xi8>, %x: tensor<4xi8>) -> tensor<4xi8> {
  %c0 = stablehlo.constant dense<4> : tensor<4xi8>
  %0 = stablehlo.remainder %y, %c0 : tensor<4xi8>
  %c1 = stablehlo.constant dense<0> : tensor<4xi8>
  %1 = stablehlo.compare LT, %0, %c1 : (tensor<4xi8>, tensor<4xi8>) -> tensor<4xi1>
  %2 = stablehlo.remainder %x, %c0 : tensor<4xi8>
  %3 = stablehlo.add %2, %c0 : tensor<4xi8>
  %4 = stablehlo.select %1, %3, %2 : tensor<4xi1>, tensor<4xi8>
  return %4 : tensor<4xi8>
}
