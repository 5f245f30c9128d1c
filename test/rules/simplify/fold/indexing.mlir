// RUN: opt-tool --simplify --only=fold --numerics=exact %s | FileCheck %s --check-prefixes=CHECK,EXACT
// RUN: opt-tool --simplify --only=fold %s | FileCheck %s --check-prefixes=CHECK,LOOSE

// CHECK-LABEL: func.func @fold_dynamic_slice(
// CHECK-NEXT:    %[[R:.+]] = stablehlo.constant dense<[3, 4]>
// CHECK-NEXT:    return %[[R]]
func.func @fold_dynamic_slice() -> tensor<2xi32> {
  %a = stablehlo.constant dense<[1, 2, 3, 4]> : tensor<4xi32>
  %i = stablehlo.constant dense<9> : tensor<i32>
  %r = stablehlo.dynamic_slice %a, %i, sizes = [2] : (tensor<4xi32>, tensor<i32>) -> tensor<2xi32>
  return %r : tensor<2xi32>
}

// CHECK-LABEL: func.func @fold_dynamic_update_slice(
// CHECK-NEXT:    %[[R:.+]] = stablehlo.constant dense<[0, 0, 3, 4]>
// CHECK-NEXT:    return %[[R]]
func.func @fold_dynamic_update_slice() -> tensor<4xi32> {
  %a = stablehlo.constant dense<[1, 2, 3, 4]> : tensor<4xi32>
  %i = stablehlo.constant dense<-1> : tensor<i32>
  %u = stablehlo.constant dense<0> : tensor<2xi32>
  %r = stablehlo.dynamic_update_slice %a, %u, %i : (tensor<4xi32>, tensor<2xi32>, tensor<i32>) -> tensor<4xi32>
  return %r : tensor<4xi32>
}

// CHECK-LABEL: func.func @fold_gather(
// CHECK-NEXT:    %[[R:.+]] = stablehlo.constant dense<[3, 1, 4]>
// CHECK-NEXT:    return %[[R]]
func.func @fold_gather() -> tensor<3xi32> {
  %a = stablehlo.constant dense<[1, 2, 3, 4]> : tensor<4xi32>
  %i = stablehlo.constant dense<[2, -5, 8]> : tensor<3xi32>
  %r = "stablehlo.gather"(%a, %i) <{dimension_numbers = #stablehlo.gather<collapsed_slice_dims = [0], start_index_map = [0], index_vector_dim = 1>, slice_sizes = array<i64: 1>}> : (tensor<4xi32>, tensor<3xi32>) -> tensor<3xi32>
  return %r : tensor<3xi32>
}

// CHECK-LABEL: func.func @fold_scatter(
// CHECK-NEXT:    %[[R:.+]] = stablehlo.constant dense<[1, 1, 5, 1]>
// CHECK-NEXT:    return %[[R]]
func.func @fold_scatter() -> tensor<4xi32> {
  %a = stablehlo.constant dense<1> : tensor<4xi32>
  %i = stablehlo.constant dense<[[2], [7]]> : tensor<2x1xi32>
  %u = stablehlo.constant dense<5> : tensor<2x1xi32>
  %r = "stablehlo.scatter"(%a, %i, %u) <{scatter_dimension_numbers = #stablehlo.scatter<update_window_dims = [1], scatter_dims_to_operand_dims = [0], index_vector_dim = 1>}> ({
  ^bb0(%old: tensor<i32>, %new: tensor<i32>):
    stablehlo.return %new : tensor<i32>
  }) : (tensor<4xi32>, tensor<2x1xi32>, tensor<2x1xi32>) -> tensor<4xi32>
  return %r : tensor<4xi32>
}

// CHECK-LABEL: func.func @fold_scatter_float_sum(
// EXACT:         stablehlo.scatter
// LOOSE-NEXT:    dense<[1.000000e+00, 1.100000e+01,
func.func @fold_scatter_float_sum() -> tensor<4xf32> {
  %a = stablehlo.constant dense<1.0> : tensor<4xf32>
  %i = stablehlo.constant dense<1> : tensor<2x1xi32>
  %u = stablehlo.constant dense<5.0> : tensor<2x1xf32>
  %r = "stablehlo.scatter"(%a, %i, %u) <{scatter_dimension_numbers = #stablehlo.scatter<update_window_dims = [1], scatter_dims_to_operand_dims = [0], index_vector_dim = 1>}> ({
  ^bb0(%old: tensor<f32>, %new: tensor<f32>):
    %sum = stablehlo.add %old, %new : tensor<f32>
    stablehlo.return %sum : tensor<f32>
  }) : (tensor<4xf32>, tensor<2x1xi32>, tensor<2x1xf32>) -> tensor<4xf32>
  return %r : tensor<4xf32>
}

// CHECK-LABEL: func.func @negative_fold_scatter_collision(
// CHECK:         stablehlo.scatter
func.func @negative_fold_scatter_collision() -> tensor<4xi32> {
  %a = stablehlo.constant dense<1> : tensor<4xi32>
  %i = stablehlo.constant dense<1> : tensor<2x1xi32>
  %u = stablehlo.constant dense<5> : tensor<2x1xi32>
  %r = "stablehlo.scatter"(%a, %i, %u) <{scatter_dimension_numbers = #stablehlo.scatter<update_window_dims = [1], scatter_dims_to_operand_dims = [0], index_vector_dim = 1>}> ({
  ^bb0(%old: tensor<i32>, %new: tensor<i32>):
    stablehlo.return %new : tensor<i32>
  }) : (tensor<4xi32>, tensor<2x1xi32>, tensor<2x1xi32>) -> tensor<4xi32>
  return %r : tensor<4xi32>
}

// CHECK-LABEL: func.func @negative_fold_scatter_partly_outside(
// CHECK:         stablehlo.scatter
func.func @negative_fold_scatter_partly_outside() -> tensor<4xi32> {
  %a = stablehlo.constant dense<1> : tensor<4xi32>
  %i = stablehlo.constant dense<[[0], [3]]> : tensor<2x1xi32>
  %u = stablehlo.constant dense<5> : tensor<2x2xi32>
  %r = "stablehlo.scatter"(%a, %i, %u) <{scatter_dimension_numbers = #stablehlo.scatter<update_window_dims = [1], scatter_dims_to_operand_dims = [0], index_vector_dim = 1>}> ({
  ^bb0(%old: tensor<i32>, %new: tensor<i32>):
    stablehlo.return %new : tensor<i32>
  }) : (tensor<4xi32>, tensor<2x1xi32>, tensor<2x2xi32>) -> tensor<4xi32>
  return %r : tensor<4xi32>
}

// CHECK-LABEL: func.func @negative_fold_scatter_other_body(
// CHECK:         stablehlo.scatter
func.func @negative_fold_scatter_other_body() -> tensor<4xi32> {
  %a = stablehlo.constant dense<1> : tensor<4xi32>
  %i = stablehlo.constant dense<[[0], [3]]> : tensor<2x1xi32>
  %u = stablehlo.constant dense<5> : tensor<2x1xi32>
  %r = "stablehlo.scatter"(%a, %i, %u) <{scatter_dimension_numbers = #stablehlo.scatter<update_window_dims = [1], scatter_dims_to_operand_dims = [0], index_vector_dim = 1>}> ({
  ^bb0(%old: tensor<i32>, %new: tensor<i32>):
    %sum = stablehlo.subtract %old, %new : tensor<i32>
    stablehlo.return %sum : tensor<i32>
  }) : (tensor<4xi32>, tensor<2x1xi32>, tensor<2x1xi32>) -> tensor<4xi32>
  return %r : tensor<4xi32>
}
