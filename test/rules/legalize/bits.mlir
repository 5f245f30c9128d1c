// RUN: opt-tool --simplify --only=shift-to-arithmetic,mask-to-remainder,not-to-subtract %s | FileCheck %s

// CHECK-LABEL: func.func @shift_to_arithmetic(
// CHECK:         dense<8>
// CHECK:         stablehlo.multiply
func.func @shift_to_arithmetic(%x: tensor<8xi32>) -> tensor<8xi32> {
  %c = stablehlo.constant dense<3> : tensor<8xi32>
  %r = stablehlo.shift_left %x, %c : tensor<8xi32>
  return %r : tensor<8xi32>
}

// CHECK-LABEL: func.func @shift_to_arithmetic_rounds_down(
// CHECK:         stablehlo.subtract
// CHECK:         stablehlo.divide
func.func @shift_to_arithmetic_rounds_down(%x: tensor<8xi32>) -> tensor<8xi32> {
  %c = stablehlo.constant dense<30> : tensor<8xi32>
  %r = stablehlo.shift_right_arithmetic %x, %c : tensor<8xi32>
  return %r : tensor<8xi32>
}

// CHECK-LABEL: func.func @shift_to_arithmetic_without_sign(
// CHECK-NOT:     remainder
// CHECK:         stablehlo.divide
func.func @shift_to_arithmetic_without_sign(%x: tensor<8xi32>) -> tensor<8xi32> {
  %z = stablehlo.constant dense<0> : tensor<8xi32>
  %y = stablehlo.maximum %x, %z : tensor<8xi32>
  %c = stablehlo.constant dense<3> : tensor<8xi32>
  %r = stablehlo.shift_right_logical %y, %c : tensor<8xi32>
  return %r : tensor<8xi32>
}

// CHECK-LABEL: func.func @negative_sign_bit_moves(
// CHECK:         stablehlo.shift_right_logical
func.func @negative_sign_bit_moves(%x: tensor<8xi32>) -> tensor<8xi32> {
  %c = stablehlo.constant dense<3> : tensor<8xi32>
  %r = stablehlo.shift_right_logical %x, %c : tensor<8xi32>
  return %r : tensor<8xi32>
}

// CHECK-LABEL: func.func @negative_power_too_large(
// CHECK:         stablehlo.shift_right_arithmetic
func.func @negative_power_too_large(%x: tensor<8xi32>) -> tensor<8xi32> {
  %c = stablehlo.constant dense<31> : tensor<8xi32>
  %r = stablehlo.shift_right_arithmetic %x, %c : tensor<8xi32>
  return %r : tensor<8xi32>
}

// CHECK-LABEL: func.func @mask_to_remainder(
// CHECK:         stablehlo.remainder
// CHECK:         stablehlo.add
// CHECK:         stablehlo.remainder
func.func @mask_to_remainder(%x: tensor<8xi32>) -> tensor<8xi32> {
  %c = stablehlo.constant dense<7> : tensor<8xi32>
  %r = stablehlo.and %x, %c : tensor<8xi32>
  return %r : tensor<8xi32>
}

// CHECK-LABEL: func.func @negative_not_the_lowest_bits(
// CHECK:         stablehlo.and
func.func @negative_not_the_lowest_bits(%x: tensor<8xi32>) -> tensor<8xi32> {
  %c = stablehlo.constant dense<6> : tensor<8xi32>
  %r = stablehlo.and %x, %c : tensor<8xi32>
  return %r : tensor<8xi32>
}

// CHECK-LABEL: func.func @negative_modulus_too_large(
// CHECK:         stablehlo.and
func.func @negative_modulus_too_large(%x: tensor<8xi32>) -> tensor<8xi32> {
  %c = stablehlo.constant dense<2147483647> : tensor<8xi32>
  %r = stablehlo.and %x, %c : tensor<8xi32>
  return %r : tensor<8xi32>
}

// CHECK-LABEL: func.func @not_to_subtract(
// CHECK:         dense<-1>
// CHECK:         stablehlo.subtract
func.func @not_to_subtract(%x: tensor<8xi32>) -> tensor<8xi32> {
  %r = stablehlo.not %x : tensor<8xi32>
  return %r : tensor<8xi32>
}
