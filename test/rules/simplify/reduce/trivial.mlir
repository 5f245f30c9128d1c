// RUN: opt-tool --simplify --only=reduce %s | FileCheck %s
// RUN: opt-tool --simplify --only=reduce --numerics=exact %s | FileCheck %s --check-prefix=EXACT

// CHECK-LABEL: func.func @reduce_of_empty(
// CHECK:       %[[V0:[0-9]+]] = stablehlo.broadcast_in_dim %{{.+}}, dims = [] : {{.*}} -> tensor<2xf32>
// CHECK:       %[[V1:[0-9]+]] = stablehlo.broadcast_in_dim %{{.+}}, dims = [] : {{.*}} -> tensor<2xi32>
// CHECK:       return %[[V0]], %[[V1]]
func.func @reduce_of_empty(%arg0: tensor<0x2xf32>, %arg1: tensor<0x2xi32>) -> (tensor<2xf32>, tensor<2xi32>) {
  %cst = stablehlo.constant dense<0.0> : tensor<f32>
  %c = stablehlo.constant dense<7> : tensor<i32>
  %0:2 = stablehlo.reduce(%arg0 init: %cst), (%arg1 init: %c) across dimensions = [0] : (tensor<0x2xf32>, tensor<0x2xi32>, tensor<f32>, tensor<i32>) -> (tensor<2xf32>, tensor<2xi32>)
   reducer(%arg2: tensor<f32>, %arg4: tensor<f32>) (%arg3: tensor<i32>, %arg5: tensor<i32>)  {
    %1 = stablehlo.add %arg2, %arg4 : tensor<f32>
    %2 = stablehlo.maximum %arg3, %arg5 : tensor<i32>
    stablehlo.return %1, %2 : tensor<f32>, tensor<i32>
  }
  return %0#0, %0#1 : tensor<2xf32>, tensor<2xi32>
}

// CHECK-LABEL: func.func @negative_reduce_of_empty_has_elements(
// CHECK:       stablehlo.reduce
// CHECK:       return
func.func @negative_reduce_of_empty_has_elements(%arg0: tensor<3x2xf32>) -> tensor<2xf32> {
  %cst = stablehlo.constant dense<0.0> : tensor<f32>
  %0 = stablehlo.reduce(%arg0 init: %cst) applies stablehlo.add across dimensions = [0] : (tensor<3x2xf32>, tensor<f32>) -> tensor<2xf32>
  return %0 : tensor<2xf32>
}

// CHECK-LABEL: func.func @reduce_unit_axes(
// CHECK:       %[[V0:[0-9]+]] = stablehlo.reshape %arg0 : {{.*}} -> tensor<2x3xf32>
// CHECK:       return %[[V0]]
func.func @reduce_unit_axes(%arg0: tensor<2x1x3xf32>) -> tensor<2x3xf32> {
  %cst = stablehlo.constant dense<0.0> : tensor<f32>
  %0 = stablehlo.reduce(%arg0 init: %cst) applies stablehlo.add across dimensions = [1] : (tensor<2x1x3xf32>, tensor<f32>) -> tensor<2x3xf32>
  return %0 : tensor<2x3xf32>
}

// CHECK-LABEL: func.func @reduce_unit_axes_init_counts(
// CHECK:       %[[V0:[0-9]+]] = stablehlo.reshape %arg0 : {{.*}} -> tensor<4xi32>
// CHECK:       %[[V1:[0-9]+]] = stablehlo.broadcast_in_dim %{{.+}}, dims = [] : {{.*}} -> tensor<4xi32>
// CHECK:       %[[V2:[0-9]+]] = stablehlo.maximum %[[V0]], %[[V1]]
// CHECK:       return %[[V2]]
func.func @reduce_unit_axes_init_counts(%arg0: tensor<4x1xi32>) -> tensor<4xi32> {
  %c = stablehlo.constant dense<5> : tensor<i32>
  %0 = stablehlo.reduce(%arg0 init: %c) applies stablehlo.maximum across dimensions = [1] : (tensor<4x1xi32>, tensor<i32>) -> tensor<4xi32>
  return %0 : tensor<4xi32>
}

// EXACT-LABEL: func.func @reduce_unit_axes_keeps_adding_zero(
// EXACT:       %[[V0:[0-9]+]] = stablehlo.reshape %arg0 : {{.*}} -> tensor<4xf32>
// EXACT:       %[[V1:[0-9]+]] = stablehlo.broadcast_in_dim %{{.+}}, dims = [] : {{.*}} -> tensor<4xf32>
// EXACT:       %[[V2:[0-9]+]] = stablehlo.add %[[V0]], %[[V1]]
// EXACT:       return %[[V2]]
func.func @reduce_unit_axes_keeps_adding_zero(%arg0: tensor<4x1xf32>) -> tensor<4xf32> {
  %cst = stablehlo.constant dense<0.0> : tensor<f32>
  %0 = stablehlo.reduce(%arg0 init: %cst) applies stablehlo.add across dimensions = [1] : (tensor<4x1xf32>, tensor<f32>) -> tensor<4xf32>
  return %0 : tensor<4xf32>
}

// CHECK-LABEL: func.func @reduce_unit_axes_two_inputs(
// CHECK:       return %arg0, %arg1
func.func @reduce_unit_axes_two_inputs(%arg0: tensor<2xf32>, %arg1: tensor<2xi32>) -> (tensor<2xf32>, tensor<2xi32>) {
  %cst = stablehlo.constant dense<0.0> : tensor<f32>
  %c = stablehlo.constant dense<-2147483648> : tensor<i32>
  %0:2 = stablehlo.reduce(%arg0 init: %cst), (%arg1 init: %c) across dimensions = [] : (tensor<2xf32>, tensor<2xi32>, tensor<f32>, tensor<i32>) -> (tensor<2xf32>, tensor<2xi32>)
   reducer(%arg2: tensor<f32>, %arg4: tensor<f32>) (%arg3: tensor<i32>, %arg5: tensor<i32>)  {
    %1 = stablehlo.add %arg2, %arg4 : tensor<f32>
    %2 = stablehlo.maximum %arg3, %arg5 : tensor<i32>
    stablehlo.return %1, %2 : tensor<f32>, tensor<i32>
  }
  return %0#0, %0#1 : tensor<2xf32>, tensor<2xi32>
}

// CHECK-LABEL: func.func @negative_reduce_unit_axes_other_body(
// CHECK:       stablehlo.reduce
// CHECK:       return
func.func @negative_reduce_unit_axes_other_body(%arg0: tensor<4x1xf32>) -> tensor<4xf32> {
  %cst = stablehlo.constant dense<0.0> : tensor<f32>
  %0 = stablehlo.reduce(%arg0 init: %cst) across dimensions = [1] : (tensor<4x1xf32>, tensor<f32>) -> tensor<4xf32>
   reducer(%arg1: tensor<f32>, %arg2: tensor<f32>)  {
    %1 = stablehlo.subtract %arg1, %arg2 : tensor<f32>
    stablehlo.return %1 : tensor<f32>
  }
  return %0 : tensor<4xf32>
}

// CHECK-LABEL: func.func @negative_reduce_unit_axes_inputs_interact(
// CHECK:       stablehlo.reduce
// CHECK:       return
func.func @negative_reduce_unit_axes_inputs_interact(%arg0: tensor<2x1xf32>, %arg1: tensor<2x1xi32>) -> (tensor<2xf32>, tensor<2xi32>) {
  %cst = stablehlo.constant dense<0.0> : tensor<f32>
  %c = stablehlo.constant dense<0> : tensor<i32>
  %0:2 = stablehlo.reduce(%arg0 init: %cst), (%arg1 init: %c) across dimensions = [1] : (tensor<2x1xf32>, tensor<2x1xi32>, tensor<f32>, tensor<i32>) -> (tensor<2xf32>, tensor<2xi32>)
   reducer(%arg2: tensor<f32>, %arg4: tensor<f32>) (%arg3: tensor<i32>, %arg5: tensor<i32>)  {
    %1 = stablehlo.compare GE, %arg2, %arg4 : (tensor<f32>, tensor<f32>) -> tensor<i1>
    %2 = stablehlo.select %1, %arg2, %arg4 : tensor<i1>, tensor<f32>
    %3 = stablehlo.select %1, %arg3, %arg5 : tensor<i1>, tensor<i32>
    stablehlo.return %2, %3 : tensor<f32>, tensor<i32>
  }
  return %0#0, %0#1 : tensor<2xf32>, tensor<2xi32>
}

// CHECK-LABEL: func.func @reduce_unused_results(
// CHECK:       %[[V0:[0-9]+]] = stablehlo.reduce(%arg0 init: %{{.+}}) across dimensions = [1]
// CHECK:       return %[[V0]]
func.func @reduce_unused_results(%arg0: tensor<2x3xf32>, %arg1: tensor<2x3xi32>) -> tensor<2xf32> {
  %cst = stablehlo.constant dense<0.0> : tensor<f32>
  %c = stablehlo.constant dense<0> : tensor<i32>
  %0:2 = stablehlo.reduce(%arg0 init: %cst), (%arg1 init: %c) across dimensions = [1] : (tensor<2x3xf32>, tensor<2x3xi32>, tensor<f32>, tensor<i32>) -> (tensor<2xf32>, tensor<2xi32>)
   reducer(%arg2: tensor<f32>, %arg4: tensor<f32>) (%arg3: tensor<i32>, %arg5: tensor<i32>)  {
    %1 = stablehlo.compare GE, %arg2, %arg4 : (tensor<f32>, tensor<f32>) -> tensor<i1>
    %2 = stablehlo.select %1, %arg2, %arg4 : tensor<i1>, tensor<f32>
    %3 = stablehlo.select %1, %arg3, %arg5 : tensor<i1>, tensor<i32>
    stablehlo.return %2, %3 : tensor<f32>, tensor<i32>
  }
  return %0#0 : tensor<2xf32>
}

// CHECK-LABEL: func.func @reduce_unused_results_first(
// CHECK:       %[[V0:[0-9]+]] = stablehlo.reduce(%arg1 init: %{{.+}}) applies stablehlo.maximum across dimensions = [1]
// CHECK:       return %[[V0]]
func.func @reduce_unused_results_first(%arg0: tensor<2x3xf32>, %arg1: tensor<2x3xi32>) -> tensor<2xi32> {
  %cst = stablehlo.constant dense<0.0> : tensor<f32>
  %c = stablehlo.constant dense<0> : tensor<i32>
  %0:2 = stablehlo.reduce(%arg0 init: %cst), (%arg1 init: %c) across dimensions = [1] : (tensor<2x3xf32>, tensor<2x3xi32>, tensor<f32>, tensor<i32>) -> (tensor<2xf32>, tensor<2xi32>)
   reducer(%arg2: tensor<f32>, %arg4: tensor<f32>) (%arg3: tensor<i32>, %arg5: tensor<i32>)  {
    %1 = stablehlo.add %arg2, %arg4 : tensor<f32>
    %2 = stablehlo.maximum %arg3, %arg5 : tensor<i32>
    stablehlo.return %1, %2 : tensor<f32>, tensor<i32>
  }
  return %0#1 : tensor<2xi32>
}

// CHECK-LABEL: func.func @negative_reduce_unused_results_body_needs_it(
// CHECK:       stablehlo.reduce
// CHECK:       return
func.func @negative_reduce_unused_results_body_needs_it(%arg0: tensor<2x3xf32>, %arg1: tensor<2x3xi32>) -> tensor<2xi32> {
  %cst = stablehlo.constant dense<0.0> : tensor<f32>
  %c = stablehlo.constant dense<0> : tensor<i32>
  %0:2 = stablehlo.reduce(%arg0 init: %cst), (%arg1 init: %c) across dimensions = [1] : (tensor<2x3xf32>, tensor<2x3xi32>, tensor<f32>, tensor<i32>) -> (tensor<2xf32>, tensor<2xi32>)
   reducer(%arg2: tensor<f32>, %arg4: tensor<f32>) (%arg3: tensor<i32>, %arg5: tensor<i32>)  {
    %1 = stablehlo.compare GE, %arg2, %arg4 : (tensor<f32>, tensor<f32>) -> tensor<i1>
    %2 = stablehlo.select %1, %arg2, %arg4 : tensor<i1>, tensor<f32>
    %3 = stablehlo.select %1, %arg3, %arg5 : tensor<i1>, tensor<i32>
    stablehlo.return %2, %3 : tensor<f32>, tensor<i32>
  }
  return %0#1 : tensor<2xi32>
}

// CHECK-LABEL: func.func @negative_reduce_unused_results_all_used(
// CHECK:       stablehlo.reduce
// CHECK:       return
func.func @negative_reduce_unused_results_all_used(%arg0: tensor<2x3xf32>, %arg1: tensor<2x3xi32>) -> (tensor<2xf32>, tensor<2xi32>) {
  %cst = stablehlo.constant dense<0.0> : tensor<f32>
  %c = stablehlo.constant dense<0> : tensor<i32>
  %0:2 = stablehlo.reduce(%arg0 init: %cst), (%arg1 init: %c) across dimensions = [1] : (tensor<2x3xf32>, tensor<2x3xi32>, tensor<f32>, tensor<i32>) -> (tensor<2xf32>, tensor<2xi32>)
   reducer(%arg2: tensor<f32>, %arg4: tensor<f32>) (%arg3: tensor<i32>, %arg5: tensor<i32>)  {
    %1 = stablehlo.add %arg2, %arg4 : tensor<f32>
    %2 = stablehlo.maximum %arg3, %arg5 : tensor<i32>
    stablehlo.return %1, %2 : tensor<f32>, tensor<i32>
  }
  return %0#0, %0#1 : tensor<2xf32>, tensor<2xi32>
}

// NO-RUN @negative_initial_value_of_another_type the interpreter takes only one type
// CHECK-LABEL: func.func @negative_initial_value_of_another_type(
// CHECK:         stablehlo.reduce
func.func @negative_initial_value_of_another_type(%x: tensor<1x3xf32>, %init: tensor<f16>) -> tensor<3xf32> {
  %r = "stablehlo.reduce"(%x, %init) ({
  ^bb0(%a: tensor<f32>, %b: tensor<f32>):
    %c = stablehlo.add %a, %b : tensor<f32>
    stablehlo.return %c : tensor<f32>
  }) {dimensions = array<i64: 0>} : (tensor<1x3xf32>, tensor<f16>) -> tensor<3xf32>
  return %r : tensor<3xf32>
}
