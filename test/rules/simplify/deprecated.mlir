// RUN: opt-tool --simplify --only=deprecated %s | FileCheck %s

// CHECK-LABEL: func.func @dot_to_dot_general(
// CHECK-NEXT:    dot_general %arg0, %arg1, contracting_dims = [1] x [0]
func.func @dot_to_dot_general(%x: tensor<2x3xi8>, %y: tensor<3xi8>) -> tensor<2xi32> {
  %r = "stablehlo.dot"(%x, %y) : (tensor<2x3xi8>, tensor<3xi8>) -> tensor<2xi32>
  return %r : tensor<2xi32>
}

// CHECK-LABEL: func.func @broadcast_to_broadcast_in_dim(
// CHECK-NEXT:    broadcast_in_dim %arg0, dims = [1]
func.func @broadcast_to_broadcast_in_dim(%x: tensor<3xf32>) -> tensor<2x3xf32> {
  %r = "stablehlo.broadcast"(%x) <{broadcast_sizes = array<i64: 2>}> : (tensor<3xf32>) -> tensor<2x3xf32>
  return %r : tensor<2x3xf32>
}

// CHECK-LABEL: func.func @einsum_to_dot_general(
// CHECK-NEXT:    batching_dims = [0] x [1], contracting_dims = [2] x [0]
// CHECK-NEXT:    dims = [2, 0, 1]
func.func @einsum_to_dot_general(%x: tensor<2x3x4xi32>, %y: tensor<4x2x5xi32>) -> tensor<5x2x3xi32> {
  %r = "stablehlo.einsum"(%x, %y) <{einsum_config = "bik,kbj->jbi"}> : (tensor<2x3x4xi32>, tensor<4x2x5xi32>) -> tensor<5x2x3xi32>
  return %r : tensor<5x2x3xi32>
}

// CHECK-LABEL: func.func @negative_einsum_to_dot_general_lone_sum(
// CHECK:         stablehlo.einsum
func.func @negative_einsum_to_dot_general_lone_sum(%x: tensor<2x3xi32>, %y: tensor<3xi32>) -> tensor<i32> {
  %r = "stablehlo.einsum"(%x, %y) <{einsum_config = "ik,k->"}> : (tensor<2x3xi32>, tensor<3xi32>) -> tensor<i32>
  return %r : tensor<i32>
}

// CHECK-LABEL: func.func @negative_einsum_to_dot_general_diagonal(
// CHECK:         stablehlo.einsum
func.func @negative_einsum_to_dot_general_diagonal(%x: tensor<3x3xi32>, %y: tensor<3xi32>) -> tensor<3xi32> {
  %r = "stablehlo.einsum"(%x, %y) <{einsum_config = "ii,i->i"}> : (tensor<3x3xi32>, tensor<3xi32>) -> tensor<3xi32>
  return %r : tensor<3xi32>
}

// CHECK-LABEL: func.func @negative_einsum_to_dot_general_ellipsis(
// CHECK:         stablehlo.einsum
func.func @negative_einsum_to_dot_general_ellipsis(%x: tensor<2x3xi32>, %y: tensor<3xi32>) -> tensor<2xi32> {
  %r = "stablehlo.einsum"(%x, %y) <{einsum_config = "...k,k->..."}> : (tensor<2x3xi32>, tensor<3xi32>) -> tensor<2xi32>
  return %r : tensor<2xi32>
}

// NO-RUN @unary_einsum_to_reduce neither the interpreter nor XLA takes the op
// CHECK-LABEL: func.func @unary_einsum_to_reduce(
// CHECK:         across dimensions = [1]
// CHECK-NEXT:    dims = [1, 0]
func.func @unary_einsum_to_reduce(%x: tensor<2x3x4xi32>) -> tensor<4x2xi32> {
  %r = "stablehlo.unary_einsum"(%x) <{einsum_config = "abc->ca"}> : (tensor<2x3x4xi32>) -> tensor<4x2xi32>
  return %r : tensor<4x2xi32>
}

// CHECK-LABEL: func.func @index_select_to_gather(
// CHECK-NEXT:    offset_dims = [1, 3], collapsed_slice_dims = [2], operand_batching_dims = [0]
func.func @index_select_to_gather(%x: tensor<2x3x4x2xf32>, %y: tensor<2x5xi32>) -> tensor<2x3x5x2xf32> {
  %r = "stablehlo.torch_index_select"(%x, %y) <{dim = 2 : i64, batch_dims = 1 : i64}> : (tensor<2x3x4x2xf32>, tensor<2x5xi32>) -> tensor<2x3x5x2xf32>
  return %r : tensor<2x3x5x2xf32>
}

// CHECK-LABEL: func.func @negative_index_select_to_gather_wrong_type(
// CHECK:         stablehlo.torch_index_select
func.func @negative_index_select_to_gather_wrong_type(%x: tensor<4xf32>, %y: tensor<5xi32>) -> tensor<4xf32> {
  %r = "stablehlo.torch_index_select"(%x, %y) <{dim = 0 : i64, batch_dims = 0 : i64}> : (tensor<4xf32>, tensor<5xi32>) -> tensor<4xf32>
  return %r : tensor<4xf32>
}
