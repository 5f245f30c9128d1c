// RUN: opt-tool --simplify --only=join-split %s | FileCheck %s

// CHECK-LABEL: func.func @reshape_to_same_sizes(
// CHECK-NEXT:    return %arg0
func.func @reshape_to_same_sizes(%x: tensor<?x3x?xf32>) -> tensor<?x3x?xf32> {
  %x0 = stablehlo.get_dimension_size %x, dim = 0 : (tensor<?x3x?xf32>) -> tensor<i32>
  %x0v = stablehlo.reshape %x0 : (tensor<i32>) -> tensor<1xi32>
  %k3 = stablehlo.constant dense<3> : tensor<1xi32>
  %x2 = stablehlo.get_dimension_size %x, dim = 2 : (tensor<?x3x?xf32>) -> tensor<i32>
  %x2v = stablehlo.reshape %x2 : (tensor<i32>) -> tensor<1xi32>
  %s = stablehlo.concatenate %x0v, %k3, %x2v, dim = 0 : (tensor<1xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<3xi32>
  %y = stablehlo.dynamic_reshape %x, %s : (tensor<?x3x?xf32>, tensor<3xi32>) -> tensor<?x3x?xf32>
  %z = tensor.collapse_shape %y [[0], [1], [2]] : tensor<?x3x?xf32> into tensor<?x3x?xf32>
  return %z : tensor<?x3x?xf32>
}

// CHECK-LABEL: func.func @negative_reshape_to_same_sizes_swapped(
// CHECK:         tensor.reshape
func.func @negative_reshape_to_same_sizes_swapped(%x: tensor<?x?xf32>) -> tensor<?x?xf32> {
  %c1 = arith.constant 1 : index
  %x1 = tensor.dim %x, %c1 : tensor<?x?xf32>
  %c0 = arith.constant 0 : index
  %x0 = tensor.dim %x, %c0 : tensor<?x?xf32>
  %s = tensor.from_elements %x1, %x0 : tensor<2xindex>
  %y = tensor.reshape %x(%s) : (tensor<?x?xf32>, tensor<2xindex>) -> tensor<?x?xf32>
  return %y : tensor<?x?xf32>
}

// CHECK-LABEL: func.func @join_split_chain(
// CHECK-NEXT:    %[[R:.+]] = tensor.collapse_shape %arg0
// CHECK-NEXT:    return %[[R]]
func.func @join_split_chain(%x: tensor<?x6xf32>) -> tensor<?xf32> {
  %c0 = arith.constant 0 : index
  %x0 = tensor.dim %x, %c0 : tensor<?x6xf32>
  %y = tensor.expand_shape %x [[0], [1, 2]] output_shape [%x0, 2, 3] : tensor<?x6xf32> into tensor<?x2x3xf32>
  %z = tensor.collapse_shape %y [[0, 1, 2]] : tensor<?x2x3xf32> into tensor<?xf32>
  return %z : tensor<?xf32>
}

// CHECK-LABEL: func.func @join_split_chain_of_general_reshapes(
// CHECK:         stablehlo.dynamic_reshape %arg0
// CHECK-NEXT:    return
func.func @join_split_chain_of_general_reshapes(%x: tensor<?x6xf32>) -> tensor<6x?xf32> {
  %k2 = stablehlo.constant dense<2> : tensor<1xi32>
  %x0 = stablehlo.get_dimension_size %x, dim = 0 : (tensor<?x6xf32>) -> tensor<i32>
  %x0v = stablehlo.reshape %x0 : (tensor<i32>) -> tensor<1xi32>
  %k3 = stablehlo.constant dense<3> : tensor<1xi32>
  %s = stablehlo.concatenate %k2, %x0v, %k3, dim = 0 : (tensor<1xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<3xi32>
  %y = stablehlo.dynamic_reshape %x, %s : (tensor<?x6xf32>, tensor<3xi32>) -> tensor<2x?x3xf32>
  %k6 = stablehlo.constant dense<6> : tensor<1xi32>
  %t = stablehlo.concatenate %k6, %x0v, dim = 0 : (tensor<1xi32>, tensor<1xi32>) -> tensor<2xi32>
  %z = stablehlo.dynamic_reshape %y, %t : (tensor<2x?x3xf32>, tensor<2xi32>) -> tensor<6x?xf32>
  return %z : tensor<6x?xf32>
}

// CHECK-LABEL: func.func @negative_join_split_chain_needs_general_reshape(
// CHECK:         tensor.collapse_shape
// CHECK:         tensor.expand_shape
func.func @negative_join_split_chain_needs_general_reshape(%x: tensor<?x6xf32>) -> tensor<6x?xf32> {
  %y = tensor.collapse_shape %x [[0, 1]] : tensor<?x6xf32> into tensor<?xf32>
  %c0 = arith.constant 0 : index
  %x0 = tensor.dim %x, %c0 : tensor<?x6xf32>
  %z = tensor.expand_shape %y [[0, 1]] output_shape [6, %x0] : tensor<?xf32> into tensor<6x?xf32>
  return %z : tensor<6x?xf32>
}

// CHECK-LABEL: func.func @reshape_fixes_size(
// CHECK-NEXT:    tensor.cast %arg0 : tensor<2x?x3xf32> to tensor<2x1x3xf32>
// CHECK-NEXT:    tensor.collapse_shape
func.func @reshape_fixes_size(%x: tensor<2x?x3xf32>) -> tensor<2x3xf32> {
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %s = tensor.from_elements %c2, %c3 : tensor<2xindex>
  %y = tensor.reshape %x(%s) : (tensor<2x?x3xf32>, tensor<2xindex>) -> tensor<2x3xf32>
  return %y : tensor<2x3xf32>
}

// CHECK-LABEL: func.func @negative_reshape_fixes_size_two_unknowns(
// CHECK:         tensor.reshape
func.func @negative_reshape_fixes_size_two_unknowns(%x: tensor<?x?xf32>) -> tensor<2x3xf32> {
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %s = tensor.from_elements %c2, %c3 : tensor<2xindex>
  %y = tensor.reshape %x(%s) : (tensor<?x?xf32>, tensor<2xindex>) -> tensor<2x3xf32>
  return %y : tensor<2x3xf32>
}

// CHECK-LABEL: func.func @negative_reshape_fixes_size_empty(
// CHECK:         tensor.reshape
func.func @negative_reshape_fixes_size_empty(%x: tensor<0x?xf32>) -> tensor<0x3xf32> {
  %c0 = arith.constant 0 : index
  %c3 = arith.constant 3 : index
  %s = tensor.from_elements %c0, %c3 : tensor<2xindex>
  %y = tensor.reshape %x(%s) : (tensor<0x?xf32>, tensor<2xindex>) -> tensor<0x3xf32>
  return %y : tensor<0x3xf32>
}

// CHECK-LABEL: func.func @reshape_to_join_or_split(
// CHECK:         tensor.collapse_shape %arg0
// CHECK:         tensor.expand_shape %arg0
func.func @reshape_to_join_or_split(%x: tensor<?x?x6xf32>) -> (tensor<?x6xf32>, tensor<?x1x?x2x3xf32>) {
  %c0 = arith.constant 0 : index
  %x0 = tensor.dim %x, %c0 : tensor<?x?x6xf32>
  %c1 = arith.constant 1 : index
  %x1 = tensor.dim %x, %c1 : tensor<?x?x6xf32>
  %n = arith.muli %x0, %x1 : index
  %c6 = arith.constant 6 : index
  %s = tensor.from_elements %n, %c6 : tensor<2xindex>
  %y = stablehlo.dynamic_reshape %x, %s : (tensor<?x?x6xf32>, tensor<2xindex>) -> tensor<?x6xf32>
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %t = tensor.from_elements %x0, %c1, %x1, %c2, %c3 : tensor<5xindex>
  %z = tensor.reshape %x(%t) : (tensor<?x?x6xf32>, tensor<5xindex>) -> tensor<?x1x?x2x3xf32>
  return %y, %z : tensor<?x6xf32>, tensor<?x1x?x2x3xf32>
}

// CHECK-LABEL: func.func @negative_reshape_to_join_or_split_pure_stablehlo(
// CHECK:         stablehlo.dynamic_reshape
func.func @negative_reshape_to_join_or_split_pure_stablehlo(%x: tensor<?x3xf32>) -> tensor<?x1x3xf32> {
  %x0 = stablehlo.get_dimension_size %x, dim = 0 : (tensor<?x3xf32>) -> tensor<i32>
  %x0v = stablehlo.reshape %x0 : (tensor<i32>) -> tensor<1xi32>
  %k1 = stablehlo.constant dense<1> : tensor<1xi32>
  %k3 = stablehlo.constant dense<3> : tensor<1xi32>
  %s = stablehlo.concatenate %x0v, %k1, %k3, dim = 0 : (tensor<1xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<3xi32>
  %y = stablehlo.dynamic_reshape %x, %s : (tensor<?x3xf32>, tensor<3xi32>) -> tensor<?x1x3xf32>
  return %y : tensor<?x1x3xf32>
}

// CHECK-LABEL: func.func @negative_reshape_to_join_or_split_both(
// CHECK:         tensor.reshape
func.func @negative_reshape_to_join_or_split_both(%x: tensor<?x2x3xf32>) -> tensor<?x3x2xf32> {
  %c0 = arith.constant 0 : index
  %x0 = tensor.dim %x, %c0 : tensor<?x2x3xf32>
  %c3 = arith.constant 3 : index
  %c2 = arith.constant 2 : index
  %s = tensor.from_elements %x0, %c3, %c2 : tensor<3xindex>
  %y = tensor.reshape %x(%s) : (tensor<?x2x3xf32>, tensor<3xindex>) -> tensor<?x3x2xf32>
  return %y : tensor<?x3x2xf32>
}
