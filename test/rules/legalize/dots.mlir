// RUN: opt-tool --simplify --backend=iree --only=legal-dots %s | FileCheck %s

// CHECK-LABEL: func.func @dot_without_algorithm(
// CHECK:         contracting_dims = [1] x [0] : (tensor<2x3xbf16>, tensor<3x2xbf16>) -> tensor<2x2xf32>
func.func @dot_without_algorithm(%x: tensor<2x3xbf16>, %y: tensor<3x2xbf16>) -> tensor<2x2xf32> {
  %r = stablehlo.dot_general %x, %y, contracting_dims = [1] x [0],
    algorithm = <lhs_precision_type = bf16, rhs_precision_type = bf16, accumulation_type = f32, lhs_component_count = 1, rhs_component_count = 1, num_primitive_operations = 1, allow_imprecise_accumulation = false> : (tensor<2x3xbf16>, tensor<3x2xbf16>) -> tensor<2x2xf32>
  return %r : tensor<2x2xf32>
}

// CHECK-LABEL: func.func @widen_unsigned_operands(
// CHECK:         stablehlo.abs
// CHECK:         stablehlo.abs
// CHECK:         (tensor<2x3xi32>, tensor<3x2xi32>) -> tensor<2x2xi32>
func.func @widen_unsigned_operands(%x: tensor<2x3xui8>, %y: tensor<3x2xui8>) -> tensor<2x2xi32> {
  %r = stablehlo.dot_general %x, %y, contracting_dims = [1] x [0] : (tensor<2x3xui8>, tensor<3x2xui8>) -> tensor<2x2xi32>
  return %r : tensor<2x2xi32>
}

// CHECK-LABEL: func.func @shield_unsigned_convert(
// CHECK:         stablehlo.convert
// CHECK:         stablehlo.abs
// CHECK:         stablehlo.dot_general
func.func @shield_unsigned_convert(%m: tensor<2x3xi1>, %y: tensor<3x2xf32>) -> tensor<2x2xf32> {
  %x = stablehlo.convert %m : (tensor<2x3xi1>) -> tensor<2x3xf32>
  %r = stablehlo.dot_general %x, %y, contracting_dims = [1] x [0] : (tensor<2x3xf32>, tensor<3x2xf32>) -> tensor<2x2xf32>
  return %r : tensor<2x2xf32>
}

// CHECK-LABEL: func.func @negative_signed(
// CHECK-NOT:     stablehlo.abs
func.func @negative_signed(%m: tensor<2x3xi8>, %y: tensor<3x2xf32>) -> tensor<2x2xf32> {
  %x = stablehlo.convert %m : (tensor<2x3xi8>) -> tensor<2x3xf32>
  %r = stablehlo.dot_general %x, %y, contracting_dims = [1] x [0] : (tensor<2x3xf32>, tensor<3x2xf32>) -> tensor<2x2xf32>
  return %r : tensor<2x2xf32>
}

// CHECK-LABEL: func.func @negative_not_widened(
// CHECK-NOT:     stablehlo.convert
func.func @negative_not_widened(%x: tensor<2x3xui8>, %y: tensor<3x2xui8>) -> tensor<2x2xui8> {
  %r = stablehlo.dot_general %x, %y, contracting_dims = [1] x [0] : (tensor<2x3xui8>, tensor<3x2xui8>) -> tensor<2x2xui8>
  return %r : tensor<2x2xui8>
}

// CHECK-LABEL: func.func @negative_no_product(
// CHECK-NOT:     stablehlo.abs
func.func @negative_no_product(%m: tensor<2xi1>) -> tensor<2xf32> {
  %r = stablehlo.convert %m : (tensor<2xi1>) -> tensor<2xf32>
  return %r : tensor<2xf32>
}
