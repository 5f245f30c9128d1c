// RUN: opt-tool --simplify --only=widen-inside-dot,narrow-weights-summed-first %s | FileCheck %s

// CHECK-LABEL: func.func @widen_inside_dot(
// CHECK:         stablehlo.convert %arg1
// CHECK:         stablehlo.transpose
// CHECK:         contracting_dims = [1] x [0]
func.func @widen_inside_dot(%arg0: tensor<1x128xf32>, %arg1: tensor<128x128xi8>) -> tensor<1x128xf32> {
  %0 = stablehlo.convert %arg1 : (tensor<128x128xi8>) -> tensor<128x128xf32>
  %1 = stablehlo.dot_general %arg0, %0, contracting_dims = [1] x [1] : (tensor<1x128xf32>, tensor<128x128xf32>) -> tensor<1x128xf32>
  return %1 : tensor<1x128xf32>
}

// CHECK-LABEL: func.func @widen_inside_dot_between_other_work(
// CHECK:         stablehlo.tanh
// CHECK:         stablehlo.divide
// CHECK:         stablehlo.dot_general
// CHECK:         stablehlo.divide
// CHECK:         stablehlo.add
func.func @widen_inside_dot_between_other_work(%arg0: tensor<1x128xf32>, %arg1: tensor<128x128xf16>) -> tensor<1x128xf32> {
  %0 = stablehlo.tanh %arg0 : tensor<1x128xf32>
  %1 = stablehlo.convert %arg1 : (tensor<128x128xf16>) -> tensor<128x128xf32>
  %2 = stablehlo.dot_general %0, %1, contracting_dims = [1] x [1] : (tensor<1x128xf32>, tensor<128x128xf32>) -> tensor<1x128xf32>
  %3 = stablehlo.add %2, %arg0 : tensor<1x128xf32>
  return %3 : tensor<1x128xf32>
}

// CHECK-LABEL: func.func @widen_inside_dot_in_parts(
// CHECK:         (tensor<1x2048xf32>, tensor<2048x4xf32>)
// CHECK:         (tensor<1x2048xf32>, tensor<2048x4xf32>)
func.func @widen_inside_dot_in_parts(%arg0: tensor<1x4096xf32>, %arg1: tensor<4x4096xi8>) -> tensor<1x4xf32> {
  %0 = stablehlo.convert %arg1 : (tensor<4x4096xi8>) -> tensor<4x4096xf32>
  %1 = stablehlo.dot_general %arg0, %0, contracting_dims = [1] x [1] : (tensor<1x4096xf32>, tensor<4x4096xf32>) -> tensor<1x4xf32>
  return %1 : tensor<1x4xf32>
}

// CHECK-LABEL: func.func @widen_inside_dot_a_constant(
// CHECK:         stablehlo.optimization_barrier
// CHECK:         stablehlo.transpose
func.func @widen_inside_dot_a_constant(%x: tensor<1x128xf32>) -> tensor<1x1024xf32> {
  %w = stablehlo.constant dense<3> : tensor<1024x128xi8>
  %f = stablehlo.convert %w : (tensor<1024x128xi8>) -> tensor<1024x128xf32>
  %r = stablehlo.dot_general %x, %f, contracting_dims = [1] x [1] : (tensor<1x128xf32>, tensor<1024x128xf32>) -> tensor<1x1024xf32>
  return %r : tensor<1x1024xf32>
}

// CHECK-LABEL: func.func @narrow_weights_summed_first(
// CHECK:         tensor<128x1024xi8>
// CHECK:         contracting_dims = [1] x [0]
func.func @narrow_weights_summed_first(%x: tensor<2x128xf32>) -> tensor<2x1024xf32> {
  %w = stablehlo.constant dense<3> : tensor<1024x128xi8>
  %f = stablehlo.convert %w : (tensor<1024x128xi8>) -> tensor<1024x128xf32>
  %r = stablehlo.dot_general %x, %f, contracting_dims = [1] x [1] : (tensor<2x128xf32>, tensor<1024x128xf32>) -> tensor<2x1024xf32>
  return %r : tensor<2x1024xf32>
}

// CHECK-LABEL: func.func @negative_two_rows(
// CHECK-NOT:     stablehlo.transpose
func.func @negative_two_rows(%arg0: tensor<2x128xf32>, %arg1: tensor<128x128xi8>) -> tensor<2x128xf32> {
  %0 = stablehlo.convert %arg1 : (tensor<128x128xi8>) -> tensor<128x128xf32>
  %1 = stablehlo.dot_general %arg0, %0, contracting_dims = [1] x [1] : (tensor<2x128xf32>, tensor<128x128xf32>) -> tensor<2x128xf32>
  return %1 : tensor<2x128xf32>
}

// CHECK-LABEL: func.func @negative_small(
// CHECK-NOT:     stablehlo.transpose
func.func @negative_small(%arg0: tensor<1x16xf32>, %arg1: tensor<16x16xi8>) -> tensor<1x16xf32> {
  %0 = stablehlo.convert %arg1 : (tensor<16x16xi8>) -> tensor<16x16xf32>
  %1 = stablehlo.dot_general %arg0, %0, contracting_dims = [1] x [1] : (tensor<1x16xf32>, tensor<16x16xf32>) -> tensor<1x16xf32>
  return %1 : tensor<1x16xf32>
}

// CHECK-LABEL: func.func @negative_unsigned(
// CHECK-NOT:     stablehlo.transpose
func.func @negative_unsigned(%arg0: tensor<1x128xf32>, %arg1: tensor<128x128xui8>) -> tensor<1x128xf32> {
  %0 = stablehlo.convert %arg1 : (tensor<128x128xui8>) -> tensor<128x128xf32>
  %1 = stablehlo.dot_general %arg0, %0, contracting_dims = [1] x [1] : (tensor<1x128xf32>, tensor<128x128xf32>) -> tensor<1x128xf32>
  return %1 : tensor<1x128xf32>
}

// CHECK-LABEL: func.func @negative_summed_first(
// CHECK-NOT:     stablehlo.transpose
func.func @negative_summed_first(%arg0: tensor<1x128xf32>, %arg1: tensor<128x128xi8>) -> tensor<1x128xf32> {
  %0 = stablehlo.convert %arg1 : (tensor<128x128xi8>) -> tensor<128x128xf32>
  %1 = stablehlo.dot_general %arg0, %0, contracting_dims = [1] x [0] : (tensor<1x128xf32>, tensor<128x128xf32>) -> tensor<1x128xf32>
  return %1 : tensor<1x128xf32>
}

// CHECK-LABEL: func.func @negative_shared(
// CHECK-NOT:     stablehlo.transpose
func.func @negative_shared(%arg0: tensor<1x128xf32>, %arg1: tensor<1x128xf32>, %arg2: tensor<128x128xi8>) -> tensor<1x128xf32> {
  %0 = stablehlo.convert %arg2 : (tensor<128x128xi8>) -> tensor<128x128xf32>
  %1 = stablehlo.dot_general %arg0, %0, contracting_dims = [1] x [1] : (tensor<1x128xf32>, tensor<128x128xf32>) -> tensor<1x128xf32>
  %2 = stablehlo.dot_general %arg1, %0, contracting_dims = [1] x [1] : (tensor<1x128xf32>, tensor<128x128xf32>) -> tensor<1x128xf32>
  %3 = stablehlo.multiply %1, %2 : tensor<1x128xf32>
  return %3 : tensor<1x128xf32>
}
