// RUN: opt-tool --simplify --only=dynamic %s | FileCheck %s

// CHECK-LABEL: func.func @dot_between_dynamic_reshapes(
// CHECK-NEXT:    %[[D:.+]] = stablehlo.dot_general %arg0, %arg1, contracting_dims = [2] x [0]
// CHECK-NEXT:    return %[[D]]
func.func @dot_between_dynamic_reshapes(%x: tensor<?x?x3xf32>, %w: tensor<3x2xf32>) -> tensor<?x?x2xf32> {
  %j = tensor.collapse_shape %x [[0, 1], [2]] : tensor<?x?x3xf32> into tensor<?x3xf32>
  %d = stablehlo.dot_general %j, %w, contracting_dims = [1] x [0] : (tensor<?x3xf32>, tensor<3x2xf32>) -> tensor<?x2xf32>
  %c0 = arith.constant 0 : index
  %x0 = tensor.dim %x, %c0 : tensor<?x?x3xf32>
  %c1 = arith.constant 1 : index
  %x1 = tensor.dim %x, %c1 : tensor<?x?x3xf32>
  %y = tensor.expand_shape %d [[0, 1], [2]] output_shape [%x0, %x1, 2] : tensor<?x2xf32> into tensor<?x?x2xf32>
  return %y : tensor<?x?x2xf32>
}

// CHECK-LABEL: func.func @dot_between_dynamic_reshapes_batch(
// CHECK:         batching_dims = [0, 1] x [0, 1], contracting_dims = [2] x [2]
// CHECK-NEXT:    return
func.func @dot_between_dynamic_reshapes_batch(%x: tensor<?x2x3xf32>) -> tensor<?x2xf32> {
  %y = stablehlo.negate %x : tensor<?x2x3xf32>
  %j = tensor.collapse_shape %x [[0, 1], [2]] : tensor<?x2x3xf32> into tensor<?x3xf32>
  %k = tensor.collapse_shape %y [[0, 1], [2]] : tensor<?x2x3xf32> into tensor<?x3xf32>
  %d = stablehlo.dot_general %j, %k, batching_dims = [0] x [0], contracting_dims = [1] x [1] : (tensor<?x3xf32>, tensor<?x3xf32>) -> tensor<?xf32>
  %c0 = arith.constant 0 : index
  %x0 = tensor.dim %x, %c0 : tensor<?x2x3xf32>
  %z = tensor.expand_shape %d [[0, 1]] output_shape [%x0, 2] : tensor<?xf32> into tensor<?x2xf32>
  return %z : tensor<?x2xf32>
}

// CHECK-LABEL: func.func @dot_between_dynamic_reshapes_summed(
// CHECK-NEXT:    stablehlo.reshape %arg1
// CHECK-NEXT:    contracting_dims = [2, 3] x [0, 1]
// CHECK-NEXT:    return
func.func @dot_between_dynamic_reshapes_summed(%x: tensor<?x?x2x3xf32>, %w: tensor<6x2xf32>) -> tensor<?x?x2xf32> {
  %j = tensor.collapse_shape %x [[0, 1], [2, 3]] : tensor<?x?x2x3xf32> into tensor<?x6xf32>
  %d = stablehlo.dot_general %j, %w, contracting_dims = [1] x [0] : (tensor<?x6xf32>, tensor<6x2xf32>) -> tensor<?x2xf32>
  %c0 = arith.constant 0 : index
  %x0 = tensor.dim %x, %c0 : tensor<?x?x2x3xf32>
  %c1 = arith.constant 1 : index
  %x1 = tensor.dim %x, %c1 : tensor<?x?x2x3xf32>
  %y = tensor.expand_shape %d [[0, 1], [2]] output_shape [%x0, %x1, 2] : tensor<?x2xf32> into tensor<?x?x2xf32>
  return %y : tensor<?x?x2xf32>
}

// CHECK-LABEL: func.func @negative_dot_between_dynamic_reshapes_other_sizes(
// CHECK:         batching_dims = [0] x [0]
func.func @negative_dot_between_dynamic_reshapes_other_sizes(%x: tensor<?x2x3xf32>, %y: tensor<2x?x3xf32>) -> tensor<?x2xf32> {
  %j = tensor.collapse_shape %x [[0, 1], [2]] : tensor<?x2x3xf32> into tensor<?x3xf32>
  %k = tensor.collapse_shape %y [[0, 1], [2]] : tensor<2x?x3xf32> into tensor<?x3xf32>
  %d = stablehlo.dot_general %j, %k, batching_dims = [0] x [0], contracting_dims = [1] x [1] : (tensor<?x3xf32>, tensor<?x3xf32>) -> tensor<?xf32>
  %c0 = arith.constant 0 : index
  %x0 = tensor.dim %x, %c0 : tensor<?x2x3xf32>
  %z = tensor.expand_shape %d [[0, 1]] output_shape [%x0, 2] : tensor<?xf32> into tensor<?x2xf32>
  return %z : tensor<?x2xf32>
}

// CHECK-LABEL: func.func @negative_dot_between_dynamic_reshapes_shared(
// CHECK:         contracting_dims = [1] x [0]
// CHECK-NOT:     dot_general
// CHECK:         return
func.func @negative_dot_between_dynamic_reshapes_shared(%x: tensor<?x?x3xf32>, %w: tensor<3x2xf32>) -> (tensor<?x2xf32>, tensor<?x?x2xf32>) {
  %j = tensor.collapse_shape %x [[0, 1], [2]] : tensor<?x?x3xf32> into tensor<?x3xf32>
  %d = stablehlo.dot_general %j, %w, contracting_dims = [1] x [0] : (tensor<?x3xf32>, tensor<3x2xf32>) -> tensor<?x2xf32>
  %c0 = arith.constant 0 : index
  %x0 = tensor.dim %x, %c0 : tensor<?x?x3xf32>
  %c1 = arith.constant 1 : index
  %x1 = tensor.dim %x, %c1 : tensor<?x?x3xf32>
  %y = tensor.expand_shape %d [[0, 1], [2]] output_shape [%x0, %x1, 2] : tensor<?x2xf32> into tensor<?x?x2xf32>
  return %d, %y : tensor<?x2xf32>, tensor<?x?x2xf32>
}

// CHECK-LABEL: func.func @linear_between_dynamic_reshapes(
// CHECK:         dot_general %arg0, %arg1
// CHECK:         dynamic_broadcast_in_dim %arg2, %{{.+}}, dims = [2]
// CHECK-NEXT:    stablehlo.add
// CHECK-NEXT:    return
func.func @linear_between_dynamic_reshapes(%x: tensor<?x?x3xf32>, %w: tensor<3x2xf32>, %c: tensor<2xf32>) -> tensor<?x?x2xf32> {
  %j = tensor.collapse_shape %x [[0, 1], [2]] : tensor<?x?x3xf32> into tensor<?x3xf32>
  %d = stablehlo.dot_general %j, %w, contracting_dims = [1] x [0] : (tensor<?x3xf32>, tensor<3x2xf32>) -> tensor<?x2xf32>
  %c0 = arith.constant 0 : index
  %x0 = tensor.dim %x, %c0 : tensor<?x?x3xf32>
  %c1 = arith.constant 1 : index
  %x1 = tensor.dim %x, %c1 : tensor<?x?x3xf32>
  %n = arith.muli %x0, %x1 : index
  %c2 = arith.constant 2 : index
  %s = tensor.from_elements %n, %c2 : tensor<2xindex>
  %p = stablehlo.dynamic_broadcast_in_dim %c, %s, dims = [1] : (tensor<2xf32>, tensor<2xindex>) -> tensor<?x2xf32>
  %a = stablehlo.add %p, %d : tensor<?x2xf32>
  %y = tensor.expand_shape %a [[0, 1], [2]] output_shape [%x0, %x1, 2] : tensor<?x2xf32> into tensor<?x?x2xf32>
  return %y : tensor<?x?x2xf32>
}

// CHECK-LABEL: func.func @negative_linear_between_dynamic_reshapes_joined_axis(
// CHECK:         contracting_dims = [1] x [0]
func.func @negative_linear_between_dynamic_reshapes_joined_axis(%x: tensor<?x?x3xf32>, %w: tensor<3x2xf32>, %c: tensor<?xf32>) -> tensor<?x?x2xf32> {
  %j = tensor.collapse_shape %x [[0, 1], [2]] : tensor<?x?x3xf32> into tensor<?x3xf32>
  %d = stablehlo.dot_general %j, %w, contracting_dims = [1] x [0] : (tensor<?x3xf32>, tensor<3x2xf32>) -> tensor<?x2xf32>
  %c0 = arith.constant 0 : index
  %x0 = tensor.dim %x, %c0 : tensor<?x?x3xf32>
  %c1 = arith.constant 1 : index
  %x1 = tensor.dim %x, %c1 : tensor<?x?x3xf32>
  %n = arith.muli %x0, %x1 : index
  %c2 = arith.constant 2 : index
  %s = tensor.from_elements %n, %c2 : tensor<2xindex>
  %p = stablehlo.dynamic_broadcast_in_dim %c, %s, dims = [0] : (tensor<?xf32>, tensor<2xindex>) -> tensor<?x2xf32>
  %a = stablehlo.add %d, %p : tensor<?x2xf32>
  %y = tensor.expand_shape %a [[0, 1], [2]] output_shape [%x0, %x1, 2] : tensor<?x2xf32> into tensor<?x?x2xf32>
  return %y : tensor<?x?x2xf32>
}

// CHECK-LABEL: func.func @negative_linear_between_dynamic_reshapes_shared(
// CHECK:         contracting_dims = [1] x [0]
// CHECK-NOT:     dot_general
// CHECK:         return
func.func @negative_linear_between_dynamic_reshapes_shared(%x: tensor<?x?x3xf32>, %w: tensor<3x2xf32>, %c: tensor<2xf32>) -> (tensor<?x2xf32>, tensor<?x?x2xf32>) {
  %j = tensor.collapse_shape %x [[0, 1], [2]] : tensor<?x?x3xf32> into tensor<?x3xf32>
  %d = stablehlo.dot_general %j, %w, contracting_dims = [1] x [0] : (tensor<?x3xf32>, tensor<3x2xf32>) -> tensor<?x2xf32>
  %c0 = arith.constant 0 : index
  %x0 = tensor.dim %x, %c0 : tensor<?x?x3xf32>
  %c1 = arith.constant 1 : index
  %x1 = tensor.dim %x, %c1 : tensor<?x?x3xf32>
  %n = arith.muli %x0, %x1 : index
  %c2 = arith.constant 2 : index
  %s = tensor.from_elements %n, %c2 : tensor<2xindex>
  %p = stablehlo.dynamic_broadcast_in_dim %c, %s, dims = [1] : (tensor<2xf32>, tensor<2xindex>) -> tensor<?x2xf32>
  %a = stablehlo.add %d, %p : tensor<?x2xf32>
  %y = tensor.expand_shape %a [[0, 1], [2]] output_shape [%x0, %x1, 2] : tensor<?x2xf32> into tensor<?x?x2xf32>
  return %a, %y : tensor<?x2xf32>, tensor<?x?x2xf32>
}
