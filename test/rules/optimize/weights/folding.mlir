// RUN: opt-tool --simplify %s | FileCheck %s

// CHECK-LABEL: func.func @precompute_constants(
// CHECK:         %[[TABLE:.+]] = stablehlo.constant
// CHECK-NEXT:    stablehlo.add %arg0, %[[TABLE]]
func.func @precompute_constants(%x: tensor<40x32xf32>) -> tensor<40x32xf32> {
  %place = stablehlo.iota dim = 0 : tensor<40x32xf32>
  %rate = stablehlo.iota dim = 1 : tensor<40x32xf32>
  %angle = stablehlo.multiply %place, %rate : tensor<40x32xf32>
  %table = stablehlo.sine %angle : tensor<40x32xf32>
  %r = stablehlo.add %x, %table : tensor<40x32xf32>
  return %r : tensor<40x32xf32>
}

// CHECK-LABEL: func.func @negative_table_is_large(
// CHECK:         stablehlo.sine
func.func @negative_table_is_large(%x: tensor<300x32xf32>) -> tensor<300x32xf32> {
  %place = stablehlo.iota dim = 0 : tensor<300x32xf32>
  %rate = stablehlo.iota dim = 1 : tensor<300x32xf32>
  %angle = stablehlo.multiply %place, %rate : tensor<300x32xf32>
  %table = stablehlo.sine %angle : tensor<300x32xf32>
  %r = stablehlo.add %x, %table : tensor<300x32xf32>
  return %r : tensor<300x32xf32>
}

// CHECK-LABEL: func.func @negative_table_is_quick_to_compute(
// CHECK:         stablehlo.iota
func.func @negative_table_is_quick_to_compute(%x: tensor<40x32xf32>) -> tensor<40x32xf32> {
  %place = stablehlo.iota dim = 0 : tensor<40x32xf32>
  %rate = stablehlo.iota dim = 1 : tensor<40x32xf32>
  %angle = stablehlo.multiply %place, %rate : tensor<40x32xf32>
  %table = stablehlo.negate %angle : tensor<40x32xf32>
  %r = stablehlo.add %x, %table : tensor<40x32xf32>
  return %r : tensor<40x32xf32>
}

// CHECK-LABEL: func.func @negative_last_bits_decide_a_step(
// CHECK:         stablehlo.sine
func.func @negative_last_bits_decide_a_step(%x: tensor<40x32xf32>) -> tensor<40x32xf32> {
  %place = stablehlo.iota dim = 0 : tensor<40x32xf32>
  %rate = stablehlo.iota dim = 1 : tensor<40x32xf32>
  %angle = stablehlo.multiply %place, %rate : tensor<40x32xf32>
  %table = stablehlo.sine %angle : tensor<40x32xf32>
  %whole = stablehlo.floor %table : tensor<40x32xf32>
  %r = stablehlo.add %x, %whole : tensor<40x32xf32>
  return %r : tensor<40x32xf32>
}
