// RUN: opt-tool --simplify --only=reduce --numerics=fast %s | FileCheck %s
// RUN: opt-tool --simplify --only=reduce %s | FileCheck %s --check-prefix=ROUNDING
// RUN: opt-tool --simplify --only=reduce --numerics=exact %s | FileCheck %s --check-prefix=EXACT

// ROUNDING-LABEL: func.func @reduce_of_reduce(
// ROUNDING:       %[[V0:[0-9]+]] = stablehlo.reduce(%arg0 init: %{{.+}}) applies stablehlo.add across dimensions = [1, 2]
// ROUNDING:       return %[[V0]]
func.func @reduce_of_reduce(%arg0: tensor<2x3x2x2xf32>) -> tensor<2x2xf32> {
  %cst = stablehlo.constant dense<0.0> : tensor<f32>
  %0 = stablehlo.reduce(%arg0 init: %cst) applies stablehlo.add across dimensions = [1] : (tensor<2x3x2x2xf32>, tensor<f32>) -> tensor<2x2x2xf32>
  %cst_0 = stablehlo.constant dense<0.0> : tensor<f32>
  %1 = stablehlo.reduce(%0 init: %cst_0) applies stablehlo.add across dimensions = [1] : (tensor<2x2x2xf32>, tensor<f32>) -> tensor<2x2xf32>
  return %1 : tensor<2x2xf32>
}

// EXACT-LABEL: func.func @negative_reduce_of_reduce_exact(
// EXACT:       stablehlo.reduce
// EXACT:       stablehlo.reduce
// EXACT:       return
func.func @negative_reduce_of_reduce_exact(%arg0: tensor<2x3xf32>) -> tensor<f32> {
  %cst = stablehlo.constant dense<0.0> : tensor<f32>
  %0 = stablehlo.reduce(%arg0 init: %cst) applies stablehlo.add across dimensions = [1] : (tensor<2x3xf32>, tensor<f32>) -> tensor<2xf32>
  %cst_0 = stablehlo.constant dense<0.0> : tensor<f32>
  %1 = stablehlo.reduce(%0 init: %cst_0) applies stablehlo.add across dimensions = [0] : (tensor<2xf32>, tensor<f32>) -> tensor<f32>
  return %1 : tensor<f32>
}

// CHECK-LABEL: func.func @negative_reduce_of_reduce_bodies_differ(
// CHECK:       stablehlo.reduce
// CHECK:       stablehlo.reduce
// CHECK:       return
func.func @negative_reduce_of_reduce_bodies_differ(%arg0: tensor<2x3xf32>) -> tensor<f32> {
  %cst = stablehlo.constant dense<0.0> : tensor<f32>
  %0 = stablehlo.reduce(%arg0 init: %cst) applies stablehlo.maximum across dimensions = [1] : (tensor<2x3xf32>, tensor<f32>) -> tensor<2xf32>
  %cst_0 = stablehlo.constant dense<0.0> : tensor<f32>
  %1 = stablehlo.reduce(%0 init: %cst_0) applies stablehlo.add across dimensions = [0] : (tensor<2xf32>, tensor<f32>) -> tensor<f32>
  return %1 : tensor<f32>
}

// CHECK-LABEL: func.func @negative_reduce_of_reduce_init_counts(
// CHECK:       stablehlo.reduce
// CHECK:       stablehlo.reduce
// CHECK:       return
func.func @negative_reduce_of_reduce_init_counts(%arg0: tensor<2x3xi32>) -> tensor<i32> {
  %c = stablehlo.constant dense<1> : tensor<i32>
  %0 = stablehlo.reduce(%arg0 init: %c) applies stablehlo.add across dimensions = [1] : (tensor<2x3xi32>, tensor<i32>) -> tensor<2xi32>
  %c_0 = stablehlo.constant dense<1> : tensor<i32>
  %1 = stablehlo.reduce(%0 init: %c_0) applies stablehlo.add across dimensions = [0] : (tensor<2xi32>, tensor<i32>) -> tensor<i32>
  return %1 : tensor<i32>
}

// CHECK-LABEL: func.func @negative_reduce_of_reduce_shared(
// CHECK:       stablehlo.reduce
// CHECK:       stablehlo.reduce
// CHECK:       return
func.func @negative_reduce_of_reduce_shared(%arg0: tensor<2x3xf32>) -> (tensor<f32>, tensor<2xf32>) {
  %cst = stablehlo.constant dense<0.0> : tensor<f32>
  %0 = stablehlo.reduce(%arg0 init: %cst) applies stablehlo.add across dimensions = [1] : (tensor<2x3xf32>, tensor<f32>) -> tensor<2xf32>
  %cst_0 = stablehlo.constant dense<0.0> : tensor<f32>
  %1 = stablehlo.reduce(%0 init: %cst_0) applies stablehlo.add across dimensions = [0] : (tensor<2xf32>, tensor<f32>) -> tensor<f32>
  return %1, %0 : tensor<f32>, tensor<2xf32>
}

// ROUNDING-LABEL: func.func @sum_of_dot(
// ROUNDING:       %[[V0:[0-9]+]] = stablehlo.dot_general %arg0, %arg1, batching_dims = [0] x [1], contracting_dims = [1, 3] x [0, 2], precision = [HIGH, HIGHEST]
// ROUNDING:       return %[[V0]]
func.func @sum_of_dot(%arg0: tensor<2x3x2x2xf32>, %arg1: tensor<3x2x2x2xf32>) -> tensor<2x2x2xf32> {
  %0 = stablehlo.dot_general %arg0, %arg1, batching_dims = [0, 1] x [1, 0], contracting_dims = [3] x [2], precision = [HIGH, HIGHEST] : (tensor<2x3x2x2xf32>, tensor<3x2x2x2xf32>) -> tensor<2x3x2x2xf32>
  %cst = stablehlo.constant dense<0.0> : tensor<f32>
  %1 = stablehlo.reduce(%0 init: %cst) applies stablehlo.add across dimensions = [1] : (tensor<2x3x2x2xf32>, tensor<f32>) -> tensor<2x2x2xf32>
  return %1 : tensor<2x2x2xf32>
}

// EXACT-LABEL: func.func @negative_sum_of_dot_exact(
// EXACT:       stablehlo.dot_general
// EXACT:       stablehlo.reduce
// EXACT:       return
func.func @negative_sum_of_dot_exact(%arg0: tensor<2x3xf32>, %arg1: tensor<2x3xf32>) -> tensor<f32> {
  %0 = stablehlo.dot_general %arg0, %arg1, batching_dims = [0] x [0], contracting_dims = [1] x [1] : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2xf32>
  %cst = stablehlo.constant dense<0.0> : tensor<f32>
  %1 = stablehlo.reduce(%0 init: %cst) applies stablehlo.add across dimensions = [0] : (tensor<2xf32>, tensor<f32>) -> tensor<f32>
  return %1 : tensor<f32>
}

// CHECK-LABEL: func.func @negative_sum_of_dot_free_axis(
// CHECK:       stablehlo.dot_general
// CHECK:       stablehlo.reduce
// CHECK:       return
func.func @negative_sum_of_dot_free_axis(%arg0: tensor<2x3xf32>, %arg1: tensor<3x2xf32>) -> tensor<2xf32> {
  %0 = stablehlo.dot_general %arg0, %arg1, contracting_dims = [1] x [0] : (tensor<2x3xf32>, tensor<3x2xf32>) -> tensor<2x2xf32>
  %cst = stablehlo.constant dense<0.0> : tensor<f32>
  %1 = stablehlo.reduce(%0 init: %cst) applies stablehlo.add across dimensions = [0] : (tensor<2x2xf32>, tensor<f32>) -> tensor<2xf32>
  return %1 : tensor<2xf32>
}

// CHECK-LABEL: func.func @negative_sum_of_dot_maximum(
// CHECK:       stablehlo.dot_general
// CHECK:       stablehlo.reduce
// CHECK:       return
func.func @negative_sum_of_dot_maximum(%arg0: tensor<2x3xf32>, %arg1: tensor<2x3xf32>) -> tensor<f32> {
  %0 = stablehlo.dot_general %arg0, %arg1, batching_dims = [0] x [0], contracting_dims = [1] x [1] : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2xf32>
  %cst = stablehlo.constant dense<0.0> : tensor<f32>
  %1 = stablehlo.reduce(%0 init: %cst) applies stablehlo.maximum across dimensions = [0] : (tensor<2xf32>, tensor<f32>) -> tensor<f32>
  return %1 : tensor<f32>
}

// CHECK-LABEL: func.func @negative_sum_of_dot_shared(
// CHECK:       stablehlo.dot_general
// CHECK:       stablehlo.reduce
// CHECK:       return
func.func @negative_sum_of_dot_shared(%arg0: tensor<2x3xf32>, %arg1: tensor<2x3xf32>) -> (tensor<f32>, tensor<2xf32>) {
  %0 = stablehlo.dot_general %arg0, %arg1, batching_dims = [0] x [0], contracting_dims = [1] x [1] : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2xf32>
  %cst = stablehlo.constant dense<0.0> : tensor<f32>
  %1 = stablehlo.reduce(%0 init: %cst) applies stablehlo.add across dimensions = [0] : (tensor<2xf32>, tensor<f32>) -> tensor<f32>
  return %1, %0 : tensor<f32>, tensor<2xf32>
}

// ROUNDING-LABEL: func.func @sum_of_negate(
// ROUNDING:       %[[V0:[0-9]+]] = stablehlo.reduce(%arg0 init: %{{.+}}) applies stablehlo.add across dimensions = [1]
// ROUNDING:       %[[V1:[0-9]+]] = stablehlo.negate %[[V0]]
// ROUNDING:       return %[[V1]]
func.func @sum_of_negate(%arg0: tensor<2x3xf32>) -> tensor<2xf32> {
  %0 = stablehlo.negate %arg0 : tensor<2x3xf32>
  %cst = stablehlo.constant dense<0.0> : tensor<f32>
  %1 = stablehlo.reduce(%0 init: %cst) applies stablehlo.add across dimensions = [1] : (tensor<2x3xf32>, tensor<f32>) -> tensor<2xf32>
  return %1 : tensor<2xf32>
}

// EXACT-LABEL: func.func @negative_sum_of_negate_exact(
// EXACT:       stablehlo.negate
// EXACT:       stablehlo.reduce
// EXACT:       return
func.func @negative_sum_of_negate_exact(%arg0: tensor<2x3xf32>) -> tensor<2xf32> {
  %0 = stablehlo.negate %arg0 : tensor<2x3xf32>
  %cst = stablehlo.constant dense<0.0> : tensor<f32>
  %1 = stablehlo.reduce(%0 init: %cst) applies stablehlo.add across dimensions = [1] : (tensor<2x3xf32>, tensor<f32>) -> tensor<2xf32>
  return %1 : tensor<2xf32>
}

// CHECK-LABEL: func.func @negative_sum_of_negate_maximum(
// CHECK:       stablehlo.negate
// CHECK:       stablehlo.reduce
// CHECK:       return
func.func @negative_sum_of_negate_maximum(%arg0: tensor<2x3xf32>) -> tensor<2xf32> {
  %0 = stablehlo.negate %arg0 : tensor<2x3xf32>
  %cst = stablehlo.constant dense<0.0> : tensor<f32>
  %1 = stablehlo.reduce(%0 init: %cst) applies stablehlo.maximum across dimensions = [1] : (tensor<2x3xf32>, tensor<f32>) -> tensor<2xf32>
  return %1 : tensor<2xf32>
}

// CHECK-LABEL: func.func @negative_sum_of_negate_shared(
// CHECK:       stablehlo.negate
// CHECK:       stablehlo.reduce
// CHECK:       return
func.func @negative_sum_of_negate_shared(%arg0: tensor<2x3xf32>) -> (tensor<2xf32>, tensor<2x3xf32>) {
  %0 = stablehlo.negate %arg0 : tensor<2x3xf32>
  %cst = stablehlo.constant dense<0.0> : tensor<f32>
  %1 = stablehlo.reduce(%0 init: %cst) applies stablehlo.add across dimensions = [1] : (tensor<2x3xf32>, tensor<f32>) -> tensor<2xf32>
  return %1, %0 : tensor<2xf32>, tensor<2x3xf32>
}

// CHECK-LABEL: func.func @sum_of_scaled(
// CHECK:       %[[V0:[0-9]+]] = stablehlo.reduce(%arg0 init: %{{.+}}) applies stablehlo.add across dimensions = [1]
// CHECK:       %[[V1:[0-9]+]] = stablehlo.reshape %arg1 : {{.*}} -> tensor<2xf32>
// CHECK:       %[[V2:[0-9]+]] = stablehlo.broadcast_in_dim %[[V1]], dims = [0] : {{.*}} -> tensor<2x4xf32>
// CHECK:       %[[V3:[0-9]+]] = stablehlo.divide %[[V0]], %[[V2]]
// CHECK:       return %[[V3]]
func.func @sum_of_scaled(%arg0: tensor<2x3x4xf32>, %arg1: tensor<2x1xf32>) -> tensor<2x4xf32> {
  %0 = stablehlo.broadcast_in_dim %arg1, dims = [0, 1] : (tensor<2x1xf32>) -> tensor<2x3x4xf32>
  %1 = stablehlo.divide %arg0, %0 : tensor<2x3x4xf32>
  %cst = stablehlo.constant dense<0.0> : tensor<f32>
  %2 = stablehlo.reduce(%1 init: %cst) applies stablehlo.add across dimensions = [1] : (tensor<2x3x4xf32>, tensor<f32>) -> tensor<2x4xf32>
  return %2 : tensor<2x4xf32>
}

// CHECK-LABEL: func.func @sum_of_scaled_inner_factor(
// CHECK:       %[[V0:[0-9]+]] = stablehlo.multiply %arg0, %arg2
// CHECK:       %[[V1:[0-9]+]] = stablehlo.reduce(%[[V0]] init: %{{.+}}) applies stablehlo.add across dimensions = [1]
// CHECK:       %[[V2:[0-9]+]] = stablehlo.multiply %[[V1]], %arg1
// CHECK:       return %[[V2]]
func.func @sum_of_scaled_inner_factor(%arg0: tensor<2x3xf32>, %arg1: tensor<2xf32>, %arg2: tensor<2x3xf32>) -> tensor<2xf32> {
  %0 = stablehlo.broadcast_in_dim %arg1, dims = [0] : (tensor<2xf32>) -> tensor<2x3xf32>
  %1 = stablehlo.multiply %arg0, %0 : tensor<2x3xf32>
  %2 = stablehlo.multiply %1, %arg2 : tensor<2x3xf32>
  %cst = stablehlo.constant dense<0.0> : tensor<f32>
  %3 = stablehlo.reduce(%2 init: %cst) applies stablehlo.add across dimensions = [1] : (tensor<2x3xf32>, tensor<f32>) -> tensor<2xf32>
  return %3 : tensor<2xf32>
}

// ROUNDING-LABEL: func.func @negative_sum_of_scaled_rounding(
// ROUNDING:       stablehlo.multiply
// ROUNDING:       stablehlo.reduce
// ROUNDING:       return
func.func @negative_sum_of_scaled_rounding(%arg0: tensor<2x3xf32>) -> tensor<2xf32> {
  %cst = stablehlo.constant dense<3.0> : tensor<2x3xf32>
  %0 = stablehlo.multiply %arg0, %cst : tensor<2x3xf32>
  %cst_0 = stablehlo.constant dense<0.0> : tensor<f32>
  %1 = stablehlo.reduce(%0 init: %cst_0) applies stablehlo.add across dimensions = [1] : (tensor<2x3xf32>, tensor<f32>) -> tensor<2xf32>
  return %1 : tensor<2xf32>
}

// CHECK-LABEL: func.func @negative_sum_of_scaled_factor_varies(
// CHECK:       stablehlo.broadcast_in_dim
// CHECK:       stablehlo.multiply
// CHECK:       stablehlo.reduce
// CHECK:       return
func.func @negative_sum_of_scaled_factor_varies(%arg0: tensor<2x3xf32>, %arg1: tensor<3xf32>) -> tensor<2xf32> {
  %0 = stablehlo.broadcast_in_dim %arg1, dims = [1] : (tensor<3xf32>) -> tensor<2x3xf32>
  %1 = stablehlo.multiply %arg0, %0 : tensor<2x3xf32>
  %cst = stablehlo.constant dense<0.0> : tensor<f32>
  %2 = stablehlo.reduce(%1 init: %cst) applies stablehlo.add across dimensions = [1] : (tensor<2x3xf32>, tensor<f32>) -> tensor<2xf32>
  return %2 : tensor<2xf32>
}

// CHECK-LABEL: func.func @negative_sum_of_scaled_dividend(
// CHECK:       stablehlo.divide
// CHECK:       stablehlo.reduce
// CHECK:       return
func.func @negative_sum_of_scaled_dividend(%arg0: tensor<2x3xf32>) -> tensor<2xf32> {
  %cst = stablehlo.constant dense<3.0> : tensor<2x3xf32>
  %0 = stablehlo.divide %cst, %arg0 : tensor<2x3xf32>
  %cst_0 = stablehlo.constant dense<0.0> : tensor<f32>
  %1 = stablehlo.reduce(%0 init: %cst_0) applies stablehlo.add across dimensions = [1] : (tensor<2x3xf32>, tensor<f32>) -> tensor<2xf32>
  return %1 : tensor<2xf32>
}

// CHECK-LABEL: func.func @negative_sum_of_scaled_truncates(
// CHECK:       stablehlo.divide
// CHECK:       stablehlo.reduce
// CHECK:       return
func.func @negative_sum_of_scaled_truncates(%arg0: tensor<2x3xi32>) -> tensor<2xi32> {
  %c = stablehlo.constant dense<3> : tensor<2x3xi32>
  %0 = stablehlo.divide %arg0, %c : tensor<2x3xi32>
  %c_0 = stablehlo.constant dense<0> : tensor<i32>
  %1 = stablehlo.reduce(%0 init: %c_0) applies stablehlo.add across dimensions = [1] : (tensor<2x3xi32>, tensor<i32>) -> tensor<2xi32>
  return %1 : tensor<2xi32>
}

// CHECK-LABEL: func.func @negative_sum_of_scaled_narrow(
// CHECK:       stablehlo.multiply
// CHECK:       stablehlo.reduce
// CHECK:       return
func.func @negative_sum_of_scaled_narrow(%arg0: tensor<2x3xf16>) -> tensor<2xf16> {
  %cst = stablehlo.constant dense<3.0> : tensor<2x3xf16>
  %0 = stablehlo.multiply %arg0, %cst : tensor<2x3xf16>
  %cst_0 = stablehlo.constant dense<0.0> : tensor<f16>
  %1 = stablehlo.reduce(%0 init: %cst_0) applies stablehlo.add across dimensions = [1] : (tensor<2x3xf16>, tensor<f16>) -> tensor<2xf16>
  return %1 : tensor<2xf16>
}

// CHECK-LABEL: func.func @negative_sum_of_scaled_maximum(
// CHECK:       stablehlo.multiply
// CHECK:       stablehlo.reduce
// CHECK:       return
func.func @negative_sum_of_scaled_maximum(%arg0: tensor<2x3xf32>) -> tensor<2xf32> {
  %cst = stablehlo.constant dense<-3.0> : tensor<2x3xf32>
  %0 = stablehlo.multiply %arg0, %cst : tensor<2x3xf32>
  %cst_0 = stablehlo.constant dense<0.0> : tensor<f32>
  %1 = stablehlo.reduce(%0 init: %cst_0) applies stablehlo.maximum across dimensions = [1] : (tensor<2x3xf32>, tensor<f32>) -> tensor<2xf32>
  return %1 : tensor<2xf32>
}

// CHECK-LABEL: func.func @negative_sum_of_scaled_shared(
// CHECK:       stablehlo.multiply
// CHECK:       stablehlo.reduce
// CHECK:       return
func.func @negative_sum_of_scaled_shared(%arg0: tensor<2x3xf32>) -> (tensor<2xf32>, tensor<2x3xf32>) {
  %cst = stablehlo.constant dense<3.0> : tensor<2x3xf32>
  %0 = stablehlo.multiply %arg0, %cst : tensor<2x3xf32>
  %cst_0 = stablehlo.constant dense<0.0> : tensor<f32>
  %1 = stablehlo.reduce(%0 init: %cst_0) applies stablehlo.add across dimensions = [1] : (tensor<2x3xf32>, tensor<f32>) -> tensor<2xf32>
  return %1, %0 : tensor<2xf32>, tensor<2x3xf32>
}

// CHECK-LABEL: func.func @merge_reductions(
// CHECK:       %[[V0:[0-9]+]] = stablehlo.add %arg0, %arg1
// CHECK:       %[[V1:[0-9]+]] = stablehlo.reduce(%[[V0]] init: %{{.+}}) applies stablehlo.add across dimensions = [1]
// CHECK:       return %[[V1]]
// ROUNDING-LABEL: func.func @merge_reductions(
// ROUNDING-COUNT-2: stablehlo.reduce
func.func @merge_reductions(%arg0: tensor<2x3xf32>, %arg1: tensor<2x3xf32>) -> tensor<2xf32> {
  %cst = stablehlo.constant dense<0.0> : tensor<f32>
  %0 = stablehlo.reduce(%arg0 init: %cst) applies stablehlo.add across dimensions = [1] : (tensor<2x3xf32>, tensor<f32>) -> tensor<2xf32>
  %cst_0 = stablehlo.constant dense<0.0> : tensor<f32>
  %1 = stablehlo.reduce(%arg1 init: %cst_0) applies stablehlo.add across dimensions = [1] : (tensor<2x3xf32>, tensor<f32>) -> tensor<2xf32>
  %2 = stablehlo.add %0, %1 : tensor<2xf32>
  return %2 : tensor<2xf32>
}

// EXACT-LABEL: func.func @negative_merge_reductions_exact(
// EXACT:       stablehlo.reduce
// EXACT:       stablehlo.reduce
// EXACT:       stablehlo.add
// EXACT:       return
func.func @negative_merge_reductions_exact(%arg0: tensor<2x3xf32>, %arg1: tensor<2x3xf32>) -> tensor<2xf32> {
  %cst = stablehlo.constant dense<0.0> : tensor<f32>
  %0 = stablehlo.reduce(%arg0 init: %cst) applies stablehlo.add across dimensions = [1] : (tensor<2x3xf32>, tensor<f32>) -> tensor<2xf32>
  %cst_0 = stablehlo.constant dense<0.0> : tensor<f32>
  %1 = stablehlo.reduce(%arg1 init: %cst_0) applies stablehlo.add across dimensions = [1] : (tensor<2x3xf32>, tensor<f32>) -> tensor<2xf32>
  %2 = stablehlo.add %0, %1 : tensor<2xf32>
  return %2 : tensor<2xf32>
}

// CHECK-LABEL: func.func @negative_merge_reductions_other_op(
// CHECK:       stablehlo.reduce
// CHECK:       stablehlo.reduce
// CHECK:       stablehlo.multiply
// CHECK:       return
func.func @negative_merge_reductions_other_op(%arg0: tensor<2x3xf32>, %arg1: tensor<2x3xf32>) -> tensor<2xf32> {
  %cst = stablehlo.constant dense<0.0> : tensor<f32>
  %0 = stablehlo.reduce(%arg0 init: %cst) applies stablehlo.add across dimensions = [1] : (tensor<2x3xf32>, tensor<f32>) -> tensor<2xf32>
  %cst_0 = stablehlo.constant dense<0.0> : tensor<f32>
  %1 = stablehlo.reduce(%arg1 init: %cst_0) applies stablehlo.add across dimensions = [1] : (tensor<2x3xf32>, tensor<f32>) -> tensor<2xf32>
  %2 = stablehlo.multiply %0, %1 : tensor<2xf32>
  return %2 : tensor<2xf32>
}

// CHECK-LABEL: func.func @negative_merge_reductions_other_axes(
// CHECK:       stablehlo.reduce
// CHECK:       stablehlo.reduce
// CHECK:       stablehlo.add
// CHECK:       return
func.func @negative_merge_reductions_other_axes(%arg0: tensor<2x2xf32>, %arg1: tensor<2x2xf32>) -> tensor<2xf32> {
  %cst = stablehlo.constant dense<0.0> : tensor<f32>
  %0 = stablehlo.reduce(%arg0 init: %cst) applies stablehlo.add across dimensions = [1] : (tensor<2x2xf32>, tensor<f32>) -> tensor<2xf32>
  %cst_0 = stablehlo.constant dense<0.0> : tensor<f32>
  %1 = stablehlo.reduce(%arg1 init: %cst_0) applies stablehlo.add across dimensions = [0] : (tensor<2x2xf32>, tensor<f32>) -> tensor<2xf32>
  %2 = stablehlo.add %0, %1 : tensor<2xf32>
  return %2 : tensor<2xf32>
}

// CHECK-LABEL: func.func @negative_merge_reductions_other_shape(
// CHECK:       stablehlo.reduce
// CHECK:       stablehlo.reduce
// CHECK:       stablehlo.add
// CHECK:       return
func.func @negative_merge_reductions_other_shape(%arg0: tensor<2x2xf32>, %arg1: tensor<2x3xf32>) -> tensor<2xf32> {
  %cst = stablehlo.constant dense<0.0> : tensor<f32>
  %0 = stablehlo.reduce(%arg0 init: %cst) applies stablehlo.add across dimensions = [1] : (tensor<2x2xf32>, tensor<f32>) -> tensor<2xf32>
  %cst_0 = stablehlo.constant dense<0.0> : tensor<f32>
  %1 = stablehlo.reduce(%arg1 init: %cst_0) applies stablehlo.add across dimensions = [1] : (tensor<2x3xf32>, tensor<f32>) -> tensor<2xf32>
  %2 = stablehlo.add %0, %1 : tensor<2xf32>
  return %2 : tensor<2xf32>
}

// CHECK-LABEL: func.func @negative_merge_reductions_large(
// CHECK:       stablehlo.reduce
// CHECK:       stablehlo.reduce
// CHECK:       stablehlo.add
// CHECK:       return
func.func @negative_merge_reductions_large(%arg0: tensor<300xf32>, %arg1: tensor<300xf32>) -> tensor<f32> {
  %cst = stablehlo.constant dense<0.0> : tensor<f32>
  %0 = stablehlo.reduce(%arg0 init: %cst) applies stablehlo.add across dimensions = [0] : (tensor<300xf32>, tensor<f32>) -> tensor<f32>
  %cst_0 = stablehlo.constant dense<0.0> : tensor<f32>
  %1 = stablehlo.reduce(%arg1 init: %cst_0) applies stablehlo.add across dimensions = [0] : (tensor<300xf32>, tensor<f32>) -> tensor<f32>
  %2 = stablehlo.add %0, %1 : tensor<f32>
  return %2 : tensor<f32>
}

// CHECK-LABEL: func.func @negative_merge_reductions_init_counts(
// CHECK:       stablehlo.reduce
// CHECK:       stablehlo.reduce
// CHECK:       stablehlo.add
// CHECK:       return
func.func @negative_merge_reductions_init_counts(%arg0: tensor<3xi32>, %arg1: tensor<3xi32>) -> tensor<i32> {
  %c = stablehlo.constant dense<1> : tensor<i32>
  %0 = stablehlo.reduce(%arg0 init: %c) applies stablehlo.add across dimensions = [0] : (tensor<3xi32>, tensor<i32>) -> tensor<i32>
  %c_0 = stablehlo.constant dense<1> : tensor<i32>
  %1 = stablehlo.reduce(%arg1 init: %c_0) applies stablehlo.add across dimensions = [0] : (tensor<3xi32>, tensor<i32>) -> tensor<i32>
  %2 = stablehlo.add %0, %1 : tensor<i32>
  return %2 : tensor<i32>
}

// CHECK-LABEL: func.func @negative_merge_reductions_shared(
// CHECK:       stablehlo.reduce
// CHECK:       stablehlo.reduce
// CHECK:       stablehlo.add
// CHECK:       return
func.func @negative_merge_reductions_shared(%arg0: tensor<3xf32>, %arg1: tensor<3xf32>) -> (tensor<f32>, tensor<f32>) {
  %cst = stablehlo.constant dense<0.0> : tensor<f32>
  %0 = stablehlo.reduce(%arg0 init: %cst) applies stablehlo.add across dimensions = [0] : (tensor<3xf32>, tensor<f32>) -> tensor<f32>
  %cst_0 = stablehlo.constant dense<0.0> : tensor<f32>
  %1 = stablehlo.reduce(%arg1 init: %cst_0) applies stablehlo.add across dimensions = [0] : (tensor<3xf32>, tensor<f32>) -> tensor<f32>
  %2 = stablehlo.add %0, %1 : tensor<f32>
  return %2, %0 : tensor<f32>, tensor<f32>
}
