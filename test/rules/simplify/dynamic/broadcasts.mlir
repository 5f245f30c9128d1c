// RUN: opt-tool --simplify --only=dynamic %s | FileCheck %s

// CHECK-LABEL: func.func @dynamic_broadcast_already_known(
// CHECK-NEXT:    %[[N:.+]] = stablehlo.negate
// CHECK-NEXT:    return %[[N]]
func.func @dynamic_broadcast_already_known(%x: tensor<?x?xf32>) -> tensor<?x?xf32> {
  %y = stablehlo.negate %x : tensor<?x?xf32>
  %s = shape.shape_of %x : tensor<?x?xf32> -> tensor<2xindex>
  %z = stablehlo.dynamic_broadcast_in_dim %y, %s, dims = [0, 1] : (tensor<?x?xf32>, tensor<2xindex>) -> tensor<?x?xf32>
  return %z : tensor<?x?xf32>
}

// CHECK-LABEL: func.func @dynamic_broadcast_already_known_sizes(
// CHECK-NEXT:    stablehlo.broadcast_in_dim %arg0, dims = [1] : (tensor<3xf32>) -> tensor<2x3xf32>
// CHECK-NEXT:    stablehlo.convert
func.func @dynamic_broadcast_already_known_sizes(%x: tensor<3xf32>) -> tensor<?x3xf32> {
  %k2 = stablehlo.constant dense<2> : tensor<1xi32>
  %k3 = stablehlo.constant dense<3> : tensor<1xi32>
  %s = stablehlo.concatenate %k2, %k3, dim = 0 : (tensor<1xi32>, tensor<1xi32>) -> tensor<2xi32>
  %y = stablehlo.dynamic_broadcast_in_dim %x, %s, dims = [1] : (tensor<3xf32>, tensor<2xi32>) -> tensor<?x3xf32>
  return %y : tensor<?x3xf32>
}

// CHECK-LABEL: func.func @negative_dynamic_broadcast_already_known_may_stretch(
// CHECK:         dynamic_broadcast_in_dim %arg0
func.func @negative_dynamic_broadcast_already_known_may_stretch(%x: tensor<?xf32>, %y: tensor<?xf32>) -> tensor<?xf32> {
  %s = shape.shape_of %y : tensor<?xf32> -> tensor<1xindex>
  %z = stablehlo.dynamic_broadcast_in_dim %x, %s, dims = [0] : (tensor<?xf32>, tensor<1xindex>) -> tensor<?xf32>
  return %z : tensor<?xf32>
}

// CHECK-LABEL: func.func @negative_dynamic_broadcast_already_known_transposes(
// CHECK:         dims = [1, 0]
func.func @negative_dynamic_broadcast_already_known_transposes(%x: tensor<?x?xf32>) -> tensor<?x?xf32> {
  %x0 = stablehlo.get_dimension_size %x, dim = 0 : (tensor<?x?xf32>) -> tensor<i32>
  %x0v = stablehlo.reshape %x0 : (tensor<i32>) -> tensor<1xi32>
  %s = stablehlo.concatenate %x0v, %x0v, dim = 0 : (tensor<1xi32>, tensor<1xi32>) -> tensor<2xi32>
  %y = stablehlo.dynamic_broadcast_in_dim %x, %s, dims = [0, 1] : (tensor<?x?xf32>, tensor<2xi32>) -> tensor<?x?xf32>
  %z = stablehlo.dynamic_broadcast_in_dim %y, %s, dims = [1, 0] : (tensor<?x?xf32>, tensor<2xi32>) -> tensor<?x?xf32>
  return %z : tensor<?x?xf32>
}

// CHECK-LABEL: func.func @dynamic_broadcast_of_broadcast(
// CHECK:         stablehlo.dynamic_broadcast_in_dim %arg0, %{{.+}}, dims = [2]
// CHECK-NEXT:    return
func.func @dynamic_broadcast_of_broadcast(%x: tensor<?xf32>, %y: tensor<?xf32>) -> tensor<?x2x?xf32> {
  %k1 = stablehlo.constant dense<1> : tensor<1xi32>
  %x0 = stablehlo.get_dimension_size %x, dim = 0 : (tensor<?xf32>) -> tensor<i32>
  %x0v = stablehlo.reshape %x0 : (tensor<i32>) -> tensor<1xi32>
  %s = stablehlo.concatenate %k1, %x0v, dim = 0 : (tensor<1xi32>, tensor<1xi32>) -> tensor<2xi32>
  %a = stablehlo.dynamic_reshape %x, %s : (tensor<?xf32>, tensor<2xi32>) -> tensor<1x?xf32>
  %y0 = stablehlo.get_dimension_size %y, dim = 0 : (tensor<?xf32>) -> tensor<i32>
  %y0v = stablehlo.reshape %y0 : (tensor<i32>) -> tensor<1xi32>
  %t = stablehlo.concatenate %y0v, %x0v, dim = 0 : (tensor<1xi32>, tensor<1xi32>) -> tensor<2xi32>
  %c = stablehlo.dynamic_broadcast_in_dim %a, %t, dims = [0, 1] : (tensor<1x?xf32>, tensor<2xi32>) -> tensor<?x?xf32>
  %k2 = stablehlo.constant dense<2> : tensor<1xi32>
  %u = stablehlo.concatenate %y0v, %k2, %x0v, dim = 0 : (tensor<1xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<3xi32>
  %d = stablehlo.dynamic_broadcast_in_dim %c, %u, dims = [0, 2] : (tensor<?x?xf32>, tensor<3xi32>) -> tensor<?x2x?xf32>
  return %d : tensor<?x2x?xf32>
}

// CHECK-LABEL: func.func @negative_dynamic_broadcast_of_broadcast_joins(
// CHECK-NEXT:    stablehlo.reshape
func.func @negative_dynamic_broadcast_of_broadcast_joins(%x: tensor<2x3xf32>, %y: tensor<?xf32>) -> tensor<?x6xf32> {
  %a = stablehlo.reshape %x : (tensor<2x3xf32>) -> tensor<6xf32>
  %y0 = stablehlo.get_dimension_size %y, dim = 0 : (tensor<?xf32>) -> tensor<i32>
  %y0v = stablehlo.reshape %y0 : (tensor<i32>) -> tensor<1xi32>
  %k6 = stablehlo.constant dense<6> : tensor<1xi32>
  %t = stablehlo.concatenate %y0v, %k6, dim = 0 : (tensor<1xi32>, tensor<1xi32>) -> tensor<2xi32>
  %c = stablehlo.dynamic_broadcast_in_dim %a, %t, dims = [1] : (tensor<6xf32>, tensor<2xi32>) -> tensor<?x6xf32>
  return %c : tensor<?x6xf32>
}

// CHECK-LABEL: func.func @dynamic_broadcast_of_splat(
// CHECK:         dims = [] : (tensor<f32>
func.func @dynamic_broadcast_of_splat(%x: tensor<?xf32>) -> tensor<?x3xf32> {
  %c = stablehlo.constant dense<2.0> : tensor<1x3xf32>
  %x0 = stablehlo.get_dimension_size %x, dim = 0 : (tensor<?xf32>) -> tensor<i32>
  %x0v = stablehlo.reshape %x0 : (tensor<i32>) -> tensor<1xi32>
  %k3 = stablehlo.constant dense<3> : tensor<1xi32>
  %s = stablehlo.concatenate %x0v, %k3, dim = 0 : (tensor<1xi32>, tensor<1xi32>) -> tensor<2xi32>
  %y = stablehlo.dynamic_broadcast_in_dim %c, %s, dims = [0, 1] : (tensor<1x3xf32>, tensor<2xi32>) -> tensor<?x3xf32>
  return %y : tensor<?x3xf32>
}

// CHECK-LABEL: func.func @negative_dynamic_broadcast_of_splat_elements_differ(
// CHECK:         dims = [1]
func.func @negative_dynamic_broadcast_of_splat_elements_differ(%x: tensor<?xf32>) -> tensor<?x2xf32> {
  %c = stablehlo.constant dense<[1.0,2.0]> : tensor<2xf32>
  %x0 = stablehlo.get_dimension_size %x, dim = 0 : (tensor<?xf32>) -> tensor<i32>
  %x0v = stablehlo.reshape %x0 : (tensor<i32>) -> tensor<1xi32>
  %k2 = stablehlo.constant dense<2> : tensor<1xi32>
  %s = stablehlo.concatenate %x0v, %k2, dim = 0 : (tensor<1xi32>, tensor<1xi32>) -> tensor<2xi32>
  %y = stablehlo.dynamic_broadcast_in_dim %c, %s, dims = [1] : (tensor<2xf32>, tensor<2xi32>) -> tensor<?x2xf32>
  return %y : tensor<?x2xf32>
}

// CHECK-LABEL: func.func @dynamic_broadcast_of_iota(
// CHECK:         dynamic_iota %{{.+}}, dim = 1
// CHECK-NEXT:    return
func.func @dynamic_broadcast_of_iota(%x: tensor<?xf32>) -> tensor<2x?xf32> {
  %x0 = stablehlo.get_dimension_size %x, dim = 0 : (tensor<?xf32>) -> tensor<i32>
  %x0v = stablehlo.reshape %x0 : (tensor<i32>) -> tensor<1xi32>
  %s = stablehlo.concatenate %x0v, dim = 0 : (tensor<1xi32>) -> tensor<1xi32>
  %i = stablehlo.dynamic_iota %s, dim = 0 : (tensor<1xi32>) -> tensor<?xf32>
  %k2 = stablehlo.constant dense<2> : tensor<1xi32>
  %t = stablehlo.concatenate %k2, %x0v, dim = 0 : (tensor<1xi32>, tensor<1xi32>) -> tensor<2xi32>
  %y = stablehlo.dynamic_broadcast_in_dim %i, %t, dims = [1] : (tensor<?xf32>, tensor<2xi32>) -> tensor<2x?xf32>
  return %y : tensor<2x?xf32>
}

// CHECK-LABEL: func.func @negative_dynamic_broadcast_of_iota_may_stretch(
// CHECK:         dynamic_broadcast_in_dim
func.func @negative_dynamic_broadcast_of_iota_may_stretch(%x: tensor<?xf32>, %y: tensor<?xf32>) -> tensor<2x?xf32> {
  %x0 = stablehlo.get_dimension_size %x, dim = 0 : (tensor<?xf32>) -> tensor<i32>
  %x0v = stablehlo.reshape %x0 : (tensor<i32>) -> tensor<1xi32>
  %s = stablehlo.concatenate %x0v, dim = 0 : (tensor<1xi32>) -> tensor<1xi32>
  %i = stablehlo.dynamic_iota %s, dim = 0 : (tensor<1xi32>) -> tensor<?xf32>
  %k2 = stablehlo.constant dense<2> : tensor<1xi32>
  %y0 = stablehlo.get_dimension_size %y, dim = 0 : (tensor<?xf32>) -> tensor<i32>
  %y0v = stablehlo.reshape %y0 : (tensor<i32>) -> tensor<1xi32>
  %t = stablehlo.concatenate %k2, %y0v, dim = 0 : (tensor<1xi32>, tensor<1xi32>) -> tensor<2xi32>
  %z = stablehlo.dynamic_broadcast_in_dim %i, %t, dims = [1] : (tensor<?xf32>, tensor<2xi32>) -> tensor<2x?xf32>
  return %z : tensor<2x?xf32>
}

// CHECK-LABEL: func.func @move_of_dynamic_broadcast(
// CHECK:         dynamic_broadcast_in_dim %arg1, %{{.+}}, dims = [0]
// CHECK-NEXT:    return
func.func @move_of_dynamic_broadcast(%x: tensor<?xf32>, %v: tensor<3xf32>) -> tensor<3x1x?xf32> {
  %x0 = stablehlo.get_dimension_size %x, dim = 0 : (tensor<?xf32>) -> tensor<i32>
  %x0v = stablehlo.reshape %x0 : (tensor<i32>) -> tensor<1xi32>
  %k3 = stablehlo.constant dense<3> : tensor<1xi32>
  %s = stablehlo.concatenate %x0v, %k3, dim = 0 : (tensor<1xi32>, tensor<1xi32>) -> tensor<2xi32>
  %y = stablehlo.dynamic_broadcast_in_dim %v, %s, dims = [1] : (tensor<3xf32>, tensor<2xi32>) -> tensor<?x3xf32>
  %z = stablehlo.transpose %y, dims = [1, 0] : (tensor<?x3xf32>) -> tensor<3x?xf32>
  %k1 = stablehlo.constant dense<1> : tensor<1xi32>
  %t = stablehlo.concatenate %k3, %k1, %x0v, dim = 0 : (tensor<1xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<3xi32>
  %w = stablehlo.dynamic_reshape %z, %t : (tensor<3x?xf32>, tensor<3xi32>) -> tensor<3x1x?xf32>
  return %w : tensor<3x1x?xf32>
}

// CHECK-LABEL: func.func @negative_move_of_dynamic_broadcast_joins(
// CHECK:         dynamic_reshape
func.func @negative_move_of_dynamic_broadcast_joins(%x: tensor<?xf32>, %v: tensor<3xf32>) -> tensor<?x6xf32> {
  %x0 = stablehlo.get_dimension_size %x, dim = 0 : (tensor<?xf32>) -> tensor<i32>
  %x0v = stablehlo.reshape %x0 : (tensor<i32>) -> tensor<1xi32>
  %k2 = stablehlo.constant dense<2> : tensor<1xi32>
  %k3 = stablehlo.constant dense<3> : tensor<1xi32>
  %s = stablehlo.concatenate %x0v, %k2, %k3, dim = 0 : (tensor<1xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<3xi32>
  %y = stablehlo.dynamic_broadcast_in_dim %v, %s, dims = [2] : (tensor<3xf32>, tensor<3xi32>) -> tensor<?x2x3xf32>
  %k6 = stablehlo.constant dense<6> : tensor<1xi32>
  %t = stablehlo.concatenate %x0v, %k6, dim = 0 : (tensor<1xi32>, tensor<1xi32>) -> tensor<2xi32>
  %w = stablehlo.dynamic_reshape %y, %t : (tensor<?x2x3xf32>, tensor<2xi32>) -> tensor<?x6xf32>
  return %w : tensor<?x6xf32>
}

// CHECK-LABEL: func.func @negative_move_of_dynamic_broadcast_reorders(
// CHECK:         stablehlo.transpose
func.func @negative_move_of_dynamic_broadcast_reorders(%x: tensor<?xf32>, %v: tensor<2x3xf32>) -> tensor<?x3x2xf32> {
  %x0 = stablehlo.get_dimension_size %x, dim = 0 : (tensor<?xf32>) -> tensor<i32>
  %x0v = stablehlo.reshape %x0 : (tensor<i32>) -> tensor<1xi32>
  %k2 = stablehlo.constant dense<2> : tensor<1xi32>
  %k3 = stablehlo.constant dense<3> : tensor<1xi32>
  %s = stablehlo.concatenate %x0v, %k2, %k3, dim = 0 : (tensor<1xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<3xi32>
  %y = stablehlo.dynamic_broadcast_in_dim %v, %s, dims = [1, 2] : (tensor<2x3xf32>, tensor<3xi32>) -> tensor<?x2x3xf32>
  %z = stablehlo.transpose %y, dims = [0, 2, 1] : (tensor<?x2x3xf32>) -> tensor<?x3x2xf32>
  return %z : tensor<?x3x2xf32>
}

// CHECK-LABEL: func.func @negative_move_of_dynamic_broadcast_shared(
// CHECK:         stablehlo.transpose
func.func @negative_move_of_dynamic_broadcast_shared(%x: tensor<?xf32>, %v: tensor<3xf32>) -> (tensor<?x3xf32>, tensor<3x?xf32>) {
  %x0 = stablehlo.get_dimension_size %x, dim = 0 : (tensor<?xf32>) -> tensor<i32>
  %x0v = stablehlo.reshape %x0 : (tensor<i32>) -> tensor<1xi32>
  %k3 = stablehlo.constant dense<3> : tensor<1xi32>
  %s = stablehlo.concatenate %x0v, %k3, dim = 0 : (tensor<1xi32>, tensor<1xi32>) -> tensor<2xi32>
  %y = stablehlo.dynamic_broadcast_in_dim %v, %s, dims = [1] : (tensor<3xf32>, tensor<2xi32>) -> tensor<?x3xf32>
  %z = stablehlo.transpose %y, dims = [1, 0] : (tensor<?x3xf32>) -> tensor<3x?xf32>
  return %y, %z : tensor<?x3xf32>, tensor<3x?xf32>
}

// CHECK-LABEL: func.func @dynamic_transpose_to_reshape(
// CHECK-NOT:     tensor.dim
// CHECK:         stablehlo.dynamic_reshape %arg0
func.func @dynamic_transpose_to_reshape(%x: tensor<?x1x2xf32>) -> tensor<1x?x2xf32> {
  %y = stablehlo.transpose %x, dims = [1, 0, 2] : (tensor<?x1x2xf32>) -> tensor<1x?x2xf32>
  return %y : tensor<1x?x2xf32>
}

// CHECK-LABEL: func.func @negative_dynamic_transpose_to_reshape_unknown_size(
// CHECK-NEXT:    stablehlo.transpose
func.func @negative_dynamic_transpose_to_reshape_unknown_size(%x: tensor<?x2xf32>) -> tensor<2x?xf32> {
  %y = stablehlo.transpose %x, dims = [1, 0] : (tensor<?x2xf32>) -> tensor<2x?xf32>
  return %y : tensor<2x?xf32>
}
