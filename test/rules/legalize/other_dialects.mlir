// RUN: opt-tool --simplify --backend=xla --only=legal-dialects %s | FileCheck %s

// CHECK-LABEL: func.func @size_operands_to_stablehlo(
// CHECK-NOT:     shape.
// CHECK:         (tensor<3xf32>, tensor<2xi64>)
func.func @size_operands_to_stablehlo(%x: tensor<3xf32>, %y: tensor<2x3xf32>) -> tensor<?x3xf32> {
  %s = shape.shape_of %x : tensor<3xf32> -> tensor<1xindex>
  %t = shape.shape_of %y : tensor<2x3xf32> -> tensor<2xindex>
  %sizes = shape.broadcast %s, %t : tensor<1xindex>, tensor<2xindex> -> tensor<2xindex>
  %r = stablehlo.dynamic_broadcast_in_dim %x, %sizes, dims = [1] : (tensor<3xf32>, tensor<2xindex>) -> tensor<?x3xf32>
  return %r : tensor<?x3xf32>
}

// CHECK-LABEL: func.func @upstream_op_to_stablehlo(
// CHECK-NOT:     {{arith|tensor\.}}
// CHECK:         stablehlo.divide {{.*}} : tensor<ui32>
// CHECK-NOT:     {{arith|tensor\.}}
func.func @upstream_op_to_stablehlo(%x: tensor<2xi32>) -> tensor<1xf32> {
  %c1 = arith.constant 1 : index
  %seven = arith.constant 7 : i32
  %last = tensor.extract %x[%c1] : tensor<2xi32>
  %part = arith.divui %last, %seven : i32
  %is_less = arith.cmpi slt, %last, %seven : i32
  %chosen = arith.select %is_less, %part, %last : i32
  %number = arith.sitofp %chosen : i32 to f32
  %r = tensor.from_elements %number : tensor<1xf32>
  return %r : tensor<1xf32>
}
