// RUN: opt-tool --simplify --backend=%S/small_ops.toml --only=tune-short-sums,tune-short-scatters %s | FileCheck %s

// CHECK-LABEL: func.func @dot_as_terms(
// CHECK-NOT:     dot_general
// CHECK:         return
func.func @dot_as_terms(%arg0: tensor<5x2x2xf32>, %arg1: tensor<5x2x3xf32>) -> (tensor<5x2x3xf32>) {
  %0 = stablehlo.dot_general %arg0, %arg1, batching_dims = [0] x [0], contracting_dims = [2] x [1] : (tensor<5x2x2xf32>, tensor<5x2x3xf32>) -> tensor<5x2x3xf32>
  return %0 : tensor<5x2x3xf32>
}

// CHECK-LABEL: func.func @negative_dot_of_many_terms(
// CHECK:         dot_general
// CHECK:         return
func.func @negative_dot_of_many_terms(%arg0: tensor<5x2x17xf32>, %arg1: tensor<5x17x3xf32>) -> (tensor<5x2x3xf32>) {
  %0 = stablehlo.dot_general %arg0, %arg1, batching_dims = [0] x [0], contracting_dims = [2] x [1] : (tensor<5x2x17xf32>, tensor<5x17x3xf32>) -> tensor<5x2x3xf32>
  return %0 : tensor<5x2x3xf32>
}

// CHECK-LABEL: func.func @negative_dot_that_widens(
// CHECK:         dot_general
// CHECK:         return
func.func @negative_dot_that_widens(%arg0: tensor<5x2x2xi8>, %arg1: tensor<5x2x2xi8>) -> (tensor<5x2x2xi32>) {
  %0 = stablehlo.dot_general %arg0, %arg1, batching_dims = [0] x [0], contracting_dims = [2] x [1] : (tensor<5x2x2xi8>, tensor<5x2x2xi8>) -> tensor<5x2x2xi32>
  return %0 : tensor<5x2x2xi32>
}

// CHECK-LABEL: func.func @negative_narrow_dot(
// CHECK:         dot_general
// CHECK:         return
func.func @negative_narrow_dot(%arg0: tensor<5x2x2xf16>, %arg1: tensor<5x2x2xf16>) -> (tensor<5x2x2xf16>) {
  %0 = stablehlo.dot_general %arg0, %arg1, batching_dims = [0] x [0], contracting_dims = [2] x [1] : (tensor<5x2x2xf16>, tensor<5x2x2xf16>) -> tensor<5x2x2xf16>
  return %0 : tensor<5x2x2xf16>
}

// CHECK-LABEL: func.func @negative_dot_that_decides_an_integer(
// CHECK:         dot_general
// CHECK:         return
func.func @negative_dot_that_decides_an_integer(%arg0: tensor<5x2x2xf32>, %arg1: tensor<5x2x2xf32>) -> (tensor<5x2x2xf32>) {
  %0 = stablehlo.dot_general %arg0, %arg1, batching_dims = [0] x [0], contracting_dims = [2] x [1] : (tensor<5x2x2xf32>, tensor<5x2x2xf32>) -> tensor<5x2x2xf32>
  %1 = stablehlo.floor %0 : tensor<5x2x2xf32>
  return %1 : tensor<5x2x2xf32>
}

// CHECK-LABEL: func.func @reduce_as_terms(
// CHECK-NOT:     reduce
// CHECK:         return
func.func @reduce_as_terms(%arg0: tensor<6x3xf32>) -> (tensor<6xf32>) {
  %0 = stablehlo.multiply %arg0, %arg0 : tensor<6x3xf32>
  %cst = stablehlo.constant dense<0.000000e+00> : tensor<f32>
  %1 = stablehlo.reduce(%0 init: %cst) applies stablehlo.add across dimensions = [1] : (tensor<6x3xf32>, tensor<f32>) -> tensor<6xf32>
  return %1 : tensor<6xf32>
}

// CHECK-LABEL: func.func @reduce_as_terms_from_a_start(
// CHECK-NOT:     reduce
// CHECK:         return
func.func @reduce_as_terms_from_a_start(%arg0: tensor<6x3xi32>, %arg1: tensor<i32>) -> (tensor<6xi32>) {
  %0 = stablehlo.reduce(%arg0 init: %arg1) applies stablehlo.maximum across dimensions = [1] : (tensor<6x3xi32>, tensor<i32>) -> tensor<6xi32>
  return %0 : tensor<6xi32>
}

// CHECK-LABEL: func.func @negative_reduce_of_many_terms(
// CHECK:         stablehlo.reduce
// CHECK:         return
func.func @negative_reduce_of_many_terms(%arg0: tensor<6x17xf32>) -> (tensor<6xf32>) {
  %cst = stablehlo.constant dense<0.000000e+00> : tensor<f32>
  %0 = stablehlo.reduce(%arg0 init: %cst) applies stablehlo.add across dimensions = [1] : (tensor<6x17xf32>, tensor<f32>) -> tensor<6xf32>
  return %0 : tensor<6xf32>
}

// CHECK-LABEL: func.func @negative_reduce_with_another_body(
// CHECK:         stablehlo.reduce
// CHECK:         return
func.func @negative_reduce_with_another_body(%arg0: tensor<6x3xi32>) -> (tensor<6xi32>) {
  %c = stablehlo.constant dense<0> : tensor<i32>
  %0 = stablehlo.reduce(%arg0 init: %c) across dimensions = [1] : (tensor<6x3xi32>, tensor<i32>) -> tensor<6xi32>
   reducer(%arg1: tensor<i32>, %arg2: tensor<i32>)  {
    %1 = stablehlo.multiply %arg1, %arg2 : tensor<i32>
    %2 = stablehlo.add %1, %arg1 : tensor<i32>
    %3 = stablehlo.add %2, %arg2 : tensor<i32>
    stablehlo.return %3 : tensor<i32>
  }
  return %0 : tensor<6xi32>
}

// CHECK-LABEL: func.func @scatter_as_updates(
// CHECK-NOT:     scatter
// CHECK:         dynamic_update_slice
// CHECK:         return
func.func @scatter_as_updates(%arg0: tensor<5x2xf32>, %arg1: tensor<3xi32>, %arg2: tensor<3x2xf32>) -> (tensor<5x2xf32>) {
  %c = stablehlo.constant dense<0> : tensor<3xi32>
  %0 = stablehlo.compare LT, %arg1, %c, SIGNED : (tensor<3xi32>, tensor<3xi32>) -> tensor<3xi1>
  %c_0 = stablehlo.constant dense<5> : tensor<3xi32>
  %1 = stablehlo.add %arg1, %c_0 : tensor<3xi32>
  %2 = stablehlo.select %0, %1, %arg1 : tensor<3xi1>, tensor<3xi32>
  %3 = stablehlo.reshape %2 : (tensor<3xi32>) -> tensor<3x1xi32>
  %4 = "stablehlo.scatter"(%arg0, %3, %arg2) <{indices_are_sorted = false, scatter_dimension_numbers = #stablehlo.scatter<update_window_dims = [1], inserted_window_dims = [0], scatter_dims_to_operand_dims = [0], index_vector_dim = 1>, unique_indices = false}> ({
  ^bb0(%arg3: tensor<f32>, %arg4: tensor<f32>):
    %5 = stablehlo.add %arg3, %arg4 : tensor<f32>
    stablehlo.return %5 : tensor<f32>
  }) : (tensor<5x2xf32>, tensor<3x1xi32>, tensor<3x2xf32>) -> tensor<5x2xf32>
  return %4 : tensor<5x2xf32>
}

// CHECK-LABEL: func.func @scatter_as_one_update(
// CHECK-NOT:     while
// CHECK:         dynamic_update_slice
// CHECK:         return
func.func @scatter_as_one_update(%arg0: tensor<5x2xf32>, %arg1: tensor<i32>, %arg2: tensor<2xf32>) -> (tensor<5x2xf32>) {
  %c = stablehlo.constant dense<0> : tensor<i32>
  %0 = stablehlo.compare LT, %arg1, %c, SIGNED : (tensor<i32>, tensor<i32>) -> tensor<i1>
  %c_0 = stablehlo.constant dense<5> : tensor<i32>
  %1 = stablehlo.add %arg1, %c_0 : tensor<i32>
  %2 = stablehlo.select %0, %1, %arg1 : tensor<i1>, tensor<i32>
  %3 = stablehlo.reshape %2 : (tensor<i32>) -> tensor<1xi32>
  %4 = "stablehlo.scatter"(%arg0, %3, %arg2) <{indices_are_sorted = true, scatter_dimension_numbers = #stablehlo.scatter<update_window_dims = [0], inserted_window_dims = [0], scatter_dims_to_operand_dims = [0]>, unique_indices = true}> ({
  ^bb0(%arg3: tensor<f32>, %arg4: tensor<f32>):
    stablehlo.return %arg4 : tensor<f32>
  }) : (tensor<5x2xf32>, tensor<1xi32>, tensor<2xf32>) -> tensor<5x2xf32>
  return %4 : tensor<5x2xf32>
}

// CHECK-LABEL: func.func @negative_scatter_with_another_body(
// CHECK:         stablehlo.scatter
// CHECK:         return
func.func @negative_scatter_with_another_body(%arg0: tensor<5xf32>, %arg1: tensor<3xi32>) -> (tensor<5xf32>) {
  %c = stablehlo.constant dense<0> : tensor<3xi32>
  %0 = stablehlo.compare LT, %arg1, %c, SIGNED : (tensor<3xi32>, tensor<3xi32>) -> tensor<3xi1>
  %c_0 = stablehlo.constant dense<5> : tensor<3xi32>
  %1 = stablehlo.add %arg1, %c_0 : tensor<3xi32>
  %2 = stablehlo.select %0, %1, %arg1 : tensor<3xi1>, tensor<3xi32>
  %3 = stablehlo.reshape %2 : (tensor<3xi32>) -> tensor<3x1xi32>
  %cst = stablehlo.constant dense<0.000000e+00> : tensor<3xf32>
  %4 = "stablehlo.scatter"(%arg0, %3, %cst) <{indices_are_sorted = false, scatter_dimension_numbers = #stablehlo.scatter<inserted_window_dims = [0], scatter_dims_to_operand_dims = [0], index_vector_dim = 1>, unique_indices = false}> ({
  ^bb0(%arg2: tensor<f32>, %arg3: tensor<f32>):
    %5 = stablehlo.sine %arg2 : tensor<f32>
    stablehlo.return %5 : tensor<f32>
  }) : (tensor<5xf32>, tensor<3x1xi32>, tensor<3xf32>) -> tensor<5xf32>
  return %4 : tensor<5xf32>
}

// CHECK-LABEL: func.func @negative_scatter_of_wide_windows(
// CHECK:         stablehlo.scatter
// CHECK:         return
func.func @negative_scatter_of_wide_windows(%arg0: tensor<5xf32>, %arg1: tensor<3x1xi32>, %arg2: tensor<3x2xf32>) -> (tensor<5xf32>) {
  %0 = "stablehlo.scatter"(%arg0, %arg1, %arg2) <{indices_are_sorted = false, scatter_dimension_numbers = #stablehlo.scatter<update_window_dims = [1], scatter_dims_to_operand_dims = [0], index_vector_dim = 1>, unique_indices = false}> ({
  ^bb0(%arg3: tensor<f32>, %arg4: tensor<f32>):
    %1 = stablehlo.add %arg3, %arg4 : tensor<f32>
    stablehlo.return %1 : tensor<f32>
  }) : (tensor<5xf32>, tensor<3x1xi32>, tensor<3x2xf32>) -> tensor<5xf32>
  return %0 : tensor<5xf32>
}

// CHECK-LABEL: func.func @negative_scatter_of_many_windows(
// CHECK:         stablehlo.scatter
// CHECK:         return
func.func @negative_scatter_of_many_windows(%arg0: tensor<5xf32>, %arg1: tensor<1025xi32>, %arg2: tensor<1025xf32>) -> (tensor<5xf32>) {
  %c = stablehlo.constant dense<0> : tensor<1025xi32>
  %0 = stablehlo.compare LT, %arg1, %c, SIGNED : (tensor<1025xi32>, tensor<1025xi32>) -> tensor<1025xi1>
  %c_0 = stablehlo.constant dense<5> : tensor<1025xi32>
  %1 = stablehlo.add %arg1, %c_0 : tensor<1025xi32>
  %2 = stablehlo.select %0, %1, %arg1 : tensor<1025xi1>, tensor<1025xi32>
  %3 = stablehlo.reshape %2 : (tensor<1025xi32>) -> tensor<1025x1xi32>
  %4 = "stablehlo.scatter"(%arg0, %3, %arg2) <{indices_are_sorted = false, scatter_dimension_numbers = #stablehlo.scatter<inserted_window_dims = [0], scatter_dims_to_operand_dims = [0], index_vector_dim = 1>, unique_indices = false}> ({
  ^bb0(%arg3: tensor<f32>, %arg4: tensor<f32>):
    %5 = stablehlo.add %arg3, %arg4 : tensor<f32>
    stablehlo.return %5 : tensor<f32>
  }) : (tensor<5xf32>, tensor<1025x1xi32>, tensor<1025xf32>) -> tensor<5xf32>
  return %4 : tensor<5xf32>
}
