// RUN: opt-tool --simplify --backend=iree --only=legal-dynamic-shapes %s | FileCheck %s

// CHECK-LABEL: func.func @dynamic_reshape_to_tensor(
// CHECK:         tensor.expand_shape
func.func @dynamic_reshape_to_tensor(%x: tensor<?x6xf32>) -> tensor<?x2x3xf32> {
  %c0 = arith.constant 0 : index
  %n = tensor.dim %x, %c0 : tensor<?x6xf32>
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %sizes = tensor.from_elements %n, %c2, %c3 : tensor<3xindex>
  %r = stablehlo.dynamic_reshape %x, %sizes : (tensor<?x6xf32>, tensor<3xindex>) -> tensor<?x2x3xf32>
  return %r : tensor<?x2x3xf32>
}

// CHECK-LABEL: func.func @dynamic_reshape_to_tensor_across_axes(
// CHECK:         tensor.reshape
func.func @dynamic_reshape_to_tensor_across_axes(%x: tensor<?x6xf32>) -> tensor<6x?xf32> {
  %c0 = arith.constant 0 : index
  %n = tensor.dim %x, %c0 : tensor<?x6xf32>
  %c6 = arith.constant 6 : index
  %sizes = tensor.from_elements %c6, %n : tensor<2xindex>
  %r = stablehlo.dynamic_reshape %x, %sizes : (tensor<?x6xf32>, tensor<2xindex>) -> tensor<6x?xf32>
  return %r : tensor<6x?xf32>
}

// NO-RUN @dynamic_pad_to_tensor neither engine has tensor.insert_slice; test/backends runs this rule on IREE
// CHECK-LABEL: func.func @dynamic_pad_to_tensor(
// CHECK:         tensor.insert_slice
func.func @dynamic_pad_to_tensor(%x: tensor<?xf32>, %v: tensor<f32>) -> tensor<?xf32> {
  %n = stablehlo.get_dimension_size %x, dim = 0 : (tensor<?xf32>) -> tensor<i32>
  %low = stablehlo.reshape %n : (tensor<i32>) -> tensor<1xi32>
  %one = stablehlo.constant dense<1> : tensor<1xi32>
  %r = stablehlo.dynamic_pad %x, %v, %low, %one, %one : (tensor<?xf32>, tensor<f32>, tensor<1xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<?xf32>
  return %r : tensor<?xf32>
}

// CHECK-LABEL: func.func @assume_shapes_agree(
// CHECK-NOT:     shape.
// CHECK:         stablehlo.add
func.func @assume_shapes_agree(%x: tensor<?xf32>, %y: tensor<?xf32>) -> tensor<?xf32> {
  %s = shape.shape_of %x : tensor<?xf32> -> tensor<1xindex>
  %t = shape.shape_of %y : tensor<?xf32> -> tensor<1xindex>
  %w = shape.cstr_eq %s, %t : tensor<1xindex>, tensor<1xindex>
  %r = shape.assuming %w -> tensor<?xf32> {
    %sum = stablehlo.add %x, %y : tensor<?xf32>
    shape.assuming_yield %sum : tensor<?xf32>
  }
  return %r : tensor<?xf32>
}
