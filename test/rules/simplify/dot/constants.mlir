// RUN: opt-tool --simplify --only=dot %s | FileCheck %s
// RUN: opt-tool --simplify --only=dot --numerics=exact %s | FileCheck %s --check-prefix=EXACT

// CHECK-LABEL: func.func @dot_of_concatenate(
// CHECK:       %[[V0:[0-9]+]] = stablehlo.dot_general %arg0, %{{.+}}, contracting_dims = [1] x [0]
// CHECK:       %[[V1:[0-9]+]] = stablehlo.dot_general %arg1, %{{.+}}, contracting_dims = [1] x [0]
// CHECK:       %[[V2:[0-9]+]] = stablehlo.add %[[V0]], %[[V1]]
// CHECK:       return %[[V2]]
func.func @dot_of_concatenate(%arg0: tensor<2x2xf32>, %arg1: tensor<2x3xf32>) -> tensor<2x2xf32> {
  %0 = stablehlo.concatenate %arg0, %arg1, dim = 1 : (tensor<2x2xf32>, tensor<2x3xf32>) -> tensor<2x5xf32>
  %cst = stablehlo.constant dense<[[-1.0, 3.0], [5.0, 4.0], [1.0, -2.0], [2.0, -1.0], [3.0, 5.0]]> : tensor<5x2xf32>
  %1 = stablehlo.dot_general %0, %cst, contracting_dims = [1] x [0] : (tensor<2x5xf32>, tensor<5x2xf32>) -> tensor<2x2xf32>
  return %1 : tensor<2x2xf32>
}

// EXACT-LABEL: func.func @negative_dot_of_concatenate_exact(
// EXACT:       stablehlo.concatenate
// EXACT:       stablehlo.dot_general
// EXACT:       return
func.func @negative_dot_of_concatenate_exact(%arg0: tensor<2x2xf32>, %arg1: tensor<2x2xf32>) -> tensor<2x1xf32> {
  %0 = stablehlo.concatenate %arg0, %arg1, dim = 1 : (tensor<2x2xf32>, tensor<2x2xf32>) -> tensor<2x4xf32>
  %cst = stablehlo.constant dense<[[-1.0], [3.0], [5.0], [4.0]]> : tensor<4x1xf32>
  %1 = stablehlo.dot_general %0, %cst, contracting_dims = [1] x [0] : (tensor<2x4xf32>, tensor<4x1xf32>) -> tensor<2x1xf32>
  return %1 : tensor<2x1xf32>
}

// CHECK-LABEL: func.func @negative_dot_of_concatenate_free_axis(
// CHECK:       stablehlo.concatenate
// CHECK:       stablehlo.dot_general
// CHECK:       return
func.func @negative_dot_of_concatenate_free_axis(%arg0: tensor<2x2xf32>, %arg1: tensor<2x2xf32>) -> tensor<4x2xf32> {
  %0 = stablehlo.concatenate %arg0, %arg1, dim = 0 : (tensor<2x2xf32>, tensor<2x2xf32>) -> tensor<4x2xf32>
  %cst = stablehlo.constant dense<[[-1.0, 3.0], [5.0, 4.0]]> : tensor<2x2xf32>
  %1 = stablehlo.dot_general %0, %cst, contracting_dims = [1] x [0] : (tensor<4x2xf32>, tensor<2x2xf32>) -> tensor<4x2xf32>
  return %1 : tensor<4x2xf32>
}

// CHECK-LABEL: func.func @negative_dot_of_concatenate_thin(
// CHECK:       stablehlo.concatenate
// CHECK:       stablehlo.dot_general
// CHECK:       return
func.func @negative_dot_of_concatenate_thin(%arg0: tensor<2x1xf32>, %arg1: tensor<2x2xf32>) -> tensor<2x1xf32> {
  %0 = stablehlo.concatenate %arg0, %arg1, dim = 1 : (tensor<2x1xf32>, tensor<2x2xf32>) -> tensor<2x3xf32>
  %cst = stablehlo.constant dense<[[-1.0], [3.0], [5.0]]> : tensor<3x1xf32>
  %1 = stablehlo.dot_general %0, %cst, contracting_dims = [1] x [0] : (tensor<2x3xf32>, tensor<3x1xf32>) -> tensor<2x1xf32>
  return %1 : tensor<2x1xf32>
}

// CHECK-LABEL: func.func @negative_dot_of_concatenate_no_constant(
// CHECK:       stablehlo.concatenate
// CHECK:       stablehlo.dot_general
// CHECK:       return
func.func @negative_dot_of_concatenate_no_constant(%arg0: tensor<2x2xf32>, %arg1: tensor<2x2xf32>, %arg2: tensor<4x2xf32>) -> tensor<2x2xf32> {
  %0 = stablehlo.concatenate %arg0, %arg1, dim = 1 : (tensor<2x2xf32>, tensor<2x2xf32>) -> tensor<2x4xf32>
  %1 = stablehlo.dot_general %0, %arg2, contracting_dims = [1] x [0] : (tensor<2x4xf32>, tensor<4x2xf32>) -> tensor<2x2xf32>
  return %1 : tensor<2x2xf32>
}

// CHECK-LABEL: func.func @negative_dot_of_concatenate_shared_constant(
// CHECK:       stablehlo.concatenate
// CHECK:       stablehlo.dot_general
// CHECK:       return
func.func @negative_dot_of_concatenate_shared_constant(%arg0: tensor<2x2xf32>, %arg1: tensor<2x2xf32>) -> (tensor<2x1xf32>, tensor<4x1xf32>) {
  %0 = stablehlo.concatenate %arg0, %arg1, dim = 1 : (tensor<2x2xf32>, tensor<2x2xf32>) -> tensor<2x4xf32>
  %cst = stablehlo.constant dense<[[-1.0], [3.0], [5.0], [4.0]]> : tensor<4x1xf32>
  %1 = stablehlo.dot_general %0, %cst, contracting_dims = [1] x [0] : (tensor<2x4xf32>, tensor<4x1xf32>) -> tensor<2x1xf32>
  return %1, %cst : tensor<2x1xf32>, tensor<4x1xf32>
}

// CHECK-LABEL: func.func @negative_dot_of_concatenate_shared(
// CHECK:       stablehlo.concatenate
// CHECK:       stablehlo.dot_general
// CHECK:       return
func.func @negative_dot_of_concatenate_shared(%arg0: tensor<2x2xf32>, %arg1: tensor<2x2xf32>) -> (tensor<2x1xf32>, tensor<2x4xf32>) {
  %0 = stablehlo.concatenate %arg0, %arg1, dim = 1 : (tensor<2x2xf32>, tensor<2x2xf32>) -> tensor<2x4xf32>
  %cst = stablehlo.constant dense<[[-1.0], [3.0], [5.0], [4.0]]> : tensor<4x1xf32>
  %1 = stablehlo.dot_general %0, %cst, contracting_dims = [1] x [0] : (tensor<2x4xf32>, tensor<4x1xf32>) -> tensor<2x1xf32>
  return %1, %0 : tensor<2x1xf32>, tensor<2x4xf32>
}

// EXACT-LABEL: func.func @dot_of_sliced_constant(
// EXACT:       %[[V0:[0-9]+]] = stablehlo.dynamic_slice %{{.+}}, %{{.+}}, %arg1, sizes = [2, 2]
// EXACT:       return %[[V0]]
func.func @dot_of_sliced_constant(%arg0: tensor<i32>, %arg1: tensor<i32>) -> tensor<2x2xf32> {
  %cst = stablehlo.constant dense<[[1.000000e+08, 1.0, -1.000000e+08], [0.1, 0.2, 0.3]]> : tensor<2x3xf32>
  %cst_0 = stablehlo.constant dense<[[-1.0, 3.0, 5.0, 4.0], [1.0, -2.0, 2.0, -1.0], [3.0, 5.0, 4.0, 1.0]]> : tensor<3x4xf32>
  %0 = stablehlo.dynamic_slice %cst_0, %arg0, %arg1, sizes = [3, 2] : (tensor<3x4xf32>, tensor<i32>, tensor<i32>) -> tensor<3x2xf32>
  %1 = stablehlo.dot_general %cst, %0, contracting_dims = [1] x [0] : (tensor<2x3xf32>, tensor<3x2xf32>) -> tensor<2x2xf32>
  return %1 : tensor<2x2xf32>
}

// CHECK-LABEL: func.func @negative_dot_of_sliced_constant_summed_axis_cut(
// CHECK:       stablehlo.dynamic_slice
// CHECK:       stablehlo.dot_general
// CHECK:       return
func.func @negative_dot_of_sliced_constant_summed_axis_cut(%arg0: tensor<i32>, %arg1: tensor<i32>) -> tensor<2x2xf32> {
  %cst = stablehlo.constant dense<[[-2.0, 1.0], [4.0, 5.0]]> : tensor<2x2xf32>
  %cst_0 = stablehlo.constant dense<[[-1.0, 3.0], [5.0, 4.0], [1.0, -2.0]]> : tensor<3x2xf32>
  %0 = stablehlo.dynamic_slice %cst_0, %arg0, %arg1, sizes = [2, 2] : (tensor<3x2xf32>, tensor<i32>, tensor<i32>) -> tensor<2x2xf32>
  %1 = stablehlo.dot_general %cst, %0, contracting_dims = [1] x [0] : (tensor<2x2xf32>, tensor<2x2xf32>) -> tensor<2x2xf32>
  return %1 : tensor<2x2xf32>
}

// CHECK-LABEL: func.func @negative_dot_of_sliced_constant_not_constant(
// CHECK:       stablehlo.dynamic_slice
// CHECK:       stablehlo.dot_general
// CHECK:       return
func.func @negative_dot_of_sliced_constant_not_constant(%arg0: tensor<2x3xf32>, %arg1: tensor<i32>, %arg2: tensor<i32>) -> tensor<2x2xf32> {
  %cst = stablehlo.constant dense<[[-2.0, 1.0], [4.0, 5.0]]> : tensor<2x2xf32>
  %0 = stablehlo.dynamic_slice %arg0, %arg1, %arg2, sizes = [2, 2] : (tensor<2x3xf32>, tensor<i32>, tensor<i32>) -> tensor<2x2xf32>
  %1 = stablehlo.dot_general %cst, %0, contracting_dims = [1] x [0] : (tensor<2x2xf32>, tensor<2x2xf32>) -> tensor<2x2xf32>
  return %1 : tensor<2x2xf32>
}

// CHECK-LABEL: func.func @negative_dot_of_sliced_constant_large_table(
// CHECK:       stablehlo.dynamic_slice
// CHECK:       stablehlo.dot_general
// CHECK:       return
func.func @negative_dot_of_sliced_constant_large_table(%arg0: tensor<i32>, %arg1: tensor<i32>) -> tensor<40x1xf32> {
  %cst = stablehlo.constant dense<2.0> : tensor<40x2xf32>
  %cst_0 = stablehlo.constant dense<3.0> : tensor<2x40xf32>
  %0 = stablehlo.dynamic_slice %cst_0, %arg0, %arg1, sizes = [2, 1] : (tensor<2x40xf32>, tensor<i32>, tensor<i32>) -> tensor<2x1xf32>
  %1 = stablehlo.dot_general %cst, %0, contracting_dims = [1] x [0] : (tensor<40x2xf32>, tensor<2x1xf32>) -> tensor<40x1xf32>
  return %1 : tensor<40x1xf32>
}

// CHECK-LABEL: func.func @negative_dot_of_sliced_constant_wider_result(
// CHECK:       stablehlo.dynamic_slice
// CHECK:       stablehlo.dot_general
// CHECK:       return
func.func @negative_dot_of_sliced_constant_wider_result(%arg0: tensor<i32>, %arg1: tensor<i32>) -> tensor<2x2xi32> {
  %c = stablehlo.constant dense<[[-2, 1], [4, 5]]> : tensor<2x2xi8>
  %c_0 = stablehlo.constant dense<[[-1, 3, 5], [4, 1, -2]]> : tensor<2x3xi8>
  %0 = stablehlo.dynamic_slice %c_0, %arg0, %arg1, sizes = [2, 2] : (tensor<2x3xi8>, tensor<i32>, tensor<i32>) -> tensor<2x2xi8>
  %1 = stablehlo.dot_general %c, %0, contracting_dims = [1] x [0] : (tensor<2x2xi8>, tensor<2x2xi8>) -> tensor<2x2xi32>
  return %1 : tensor<2x2xi32>
}

// CHECK-LABEL: func.func @dot_reorder_constant(
// CHECK:       %[[V0:[0-9]+]] = stablehlo.reshape %arg0 : {{.*}} -> tensor<2x12xf32>
// CHECK:       %[[V1:[0-9]+]] = stablehlo.dot_general %[[V0]], %{{.+}}, contracting_dims = [1] x [0]
// CHECK:       return %[[V1]]
func.func @dot_reorder_constant(%arg0: tensor<2x2x3x2xf32>) -> tensor<2x1xf32> {
  %0 = stablehlo.transpose %arg0, dims = [0, 3, 1, 2] : (tensor<2x2x3x2xf32>) -> tensor<2x2x2x3xf32>
  %1 = stablehlo.reshape %0 : (tensor<2x2x2x3xf32>) -> tensor<2x12xf32>
  %cst = stablehlo.constant dense<[[5.0], [-2.0], [3.0], [1.0], [-1.0], [4.0], [2.0], [5.0], [-2.0], [3.0], [1.0], [-1.0]]> : tensor<12x1xf32>
  %2 = stablehlo.dot_general %1, %cst, contracting_dims = [1] x [0] : (tensor<2x12xf32>, tensor<12x1xf32>) -> tensor<2x1xf32>
  return %2 : tensor<2x1xf32>
}

// EXACT-LABEL: func.func @negative_dot_reorder_constant_exact(
// EXACT:       stablehlo.transpose
// EXACT:       stablehlo.reshape
// EXACT:       stablehlo.dot_general
// EXACT:       return
func.func @negative_dot_reorder_constant_exact(%arg0: tensor<2x2x3xf32>) -> tensor<2x1xf32> {
  %0 = stablehlo.transpose %arg0, dims = [0, 2, 1] : (tensor<2x2x3xf32>) -> tensor<2x3x2xf32>
  %1 = stablehlo.reshape %0 : (tensor<2x3x2xf32>) -> tensor<2x6xf32>
  %cst = stablehlo.constant dense<[[5.0], [-2.0], [3.0], [1.0], [-1.0], [4.0]]> : tensor<6x1xf32>
  %2 = stablehlo.dot_general %1, %cst, contracting_dims = [1] x [0] : (tensor<2x6xf32>, tensor<6x1xf32>) -> tensor<2x1xf32>
  return %2 : tensor<2x1xf32>
}

// CHECK-LABEL: func.func @negative_dot_reorder_constant_free_axis_moves(
// CHECK:       stablehlo.transpose
// CHECK:       stablehlo.reshape
// CHECK:       stablehlo.dot_general
// CHECK:       return
func.func @negative_dot_reorder_constant_free_axis_moves(%arg0: tensor<3x2x2xf32>) -> tensor<2x1xf32> {
  %0 = stablehlo.transpose %arg0, dims = [2, 0, 1] : (tensor<3x2x2xf32>) -> tensor<2x3x2xf32>
  %1 = stablehlo.reshape %0 : (tensor<2x3x2xf32>) -> tensor<2x6xf32>
  %cst = stablehlo.constant dense<[[5.0], [-2.0], [3.0], [1.0], [-1.0], [4.0]]> : tensor<6x1xf32>
  %2 = stablehlo.dot_general %1, %cst, contracting_dims = [1] x [0] : (tensor<2x6xf32>, tensor<6x1xf32>) -> tensor<2x1xf32>
  return %2 : tensor<2x1xf32>
}

// CHECK-LABEL: func.func @negative_dot_reorder_constant_mixes_axes(
// CHECK:       stablehlo.transpose
// CHECK:       stablehlo.reshape
// CHECK:       stablehlo.dot_general
// CHECK:       return
func.func @negative_dot_reorder_constant_mixes_axes(%arg0: tensor<2x2x3xf32>) -> tensor<3x1xf32> {
  %0 = stablehlo.transpose %arg0, dims = [0, 2, 1] : (tensor<2x2x3xf32>) -> tensor<2x3x2xf32>
  %1 = stablehlo.reshape %0 : (tensor<2x3x2xf32>) -> tensor<3x4xf32>
  %cst = stablehlo.constant dense<[[5.0], [-2.0], [3.0], [1.0]]> : tensor<4x1xf32>
  %2 = stablehlo.dot_general %1, %cst, contracting_dims = [1] x [0] : (tensor<3x4xf32>, tensor<4x1xf32>) -> tensor<3x1xf32>
  return %2 : tensor<3x1xf32>
}

// CHECK-LABEL: func.func @negative_dot_reorder_constant_shared_constant(
// CHECK:       stablehlo.transpose
// CHECK:       stablehlo.reshape
// CHECK:       stablehlo.dot_general
// CHECK:       return
func.func @negative_dot_reorder_constant_shared_constant(%arg0: tensor<2x2x3xf32>) -> (tensor<2x1xf32>, tensor<6x1xf32>) {
  %0 = stablehlo.transpose %arg0, dims = [0, 2, 1] : (tensor<2x2x3xf32>) -> tensor<2x3x2xf32>
  %1 = stablehlo.reshape %0 : (tensor<2x3x2xf32>) -> tensor<2x6xf32>
  %cst = stablehlo.constant dense<[[5.0], [-2.0], [3.0], [1.0], [-1.0], [4.0]]> : tensor<6x1xf32>
  %2 = stablehlo.dot_general %1, %cst, contracting_dims = [1] x [0] : (tensor<2x6xf32>, tensor<6x1xf32>) -> tensor<2x1xf32>
  return %2, %cst : tensor<2x1xf32>, tensor<6x1xf32>
}
