// RUN: opt-tool --simplify --only=dynamic --numerics=fast %s | FileCheck %s
// RUN: opt-tool --simplify --only=dynamic %s | FileCheck %s --check-prefix=ROUNDING

// ROUNDING-LABEL: func.func @merge_dynamic_broadcasts(
// ROUNDING:         stablehlo.multiply %arg0
// ROUNDING-NEXT:    stablehlo.multiply
// ROUNDING-LABEL: func.func @merge_dynamic_shifts(
// ROUNDING:         stablehlo.subtract %arg0
// ROUNDING-LABEL: func.func @factor_dynamic_scale(
// ROUNDING:         stablehlo.negate

// CHECK-LABEL: func.func @work_before_dynamic_broadcast(
// CHECK:         stablehlo.subtract %{{.+}}, %arg1 : tensor<3xf32>
// CHECK-NEXT:    dynamic_broadcast_in_dim
func.func @work_before_dynamic_broadcast(%x: tensor<?xf32>, %m: tensor<3xf32>, %k: tensor<f32>) -> tensor<?x3xf32> {
  %x0 = stablehlo.get_dimension_size %x, dim = 0 : (tensor<?xf32>) -> tensor<i32>
  %x0v = stablehlo.reshape %x0 : (tensor<i32>) -> tensor<1xi32>
  %k3 = stablehlo.constant dense<3> : tensor<1xi32>
  %s = stablehlo.concatenate %x0v, %k3, dim = 0 : (tensor<1xi32>, tensor<1xi32>) -> tensor<2xi32>
  %p = stablehlo.dynamic_broadcast_in_dim %m, %s, dims = [1] : (tensor<3xf32>, tensor<2xi32>) -> tensor<?x3xf32>
  %q = stablehlo.dynamic_broadcast_in_dim %k, %s, dims = [] : (tensor<f32>, tensor<2xi32>) -> tensor<?x3xf32>
  %y = stablehlo.subtract %q, %p : tensor<?x3xf32>
  return %y : tensor<?x3xf32>
}

// CHECK-LABEL: func.func @work_before_dynamic_broadcast_unit_axis(
// CHECK:         stablehlo.abs %arg0
// CHECK-NEXT:    tensor.expand_shape
func.func @work_before_dynamic_broadcast_unit_axis(%x: tensor<?xf32>) -> tensor<?x1xf32> {
  %c0 = arith.constant 0 : index
  %x0 = tensor.dim %x, %c0 : tensor<?xf32>
  %y = tensor.expand_shape %x [[0, 1]] output_shape [%x0, 1] : tensor<?xf32> into tensor<?x1xf32>
  %z = stablehlo.abs %y : tensor<?x1xf32>
  return %z : tensor<?x1xf32>
}

// CHECK-LABEL: func.func @negative_work_before_dynamic_broadcast_may_differ(
// CHECK:         stablehlo.add %{{.+}} : tensor<?x3xf32>
func.func @negative_work_before_dynamic_broadcast_may_differ(%x: tensor<?xf32>, %m: tensor<?xf32>, %k: tensor<?xf32>) -> tensor<?x3xf32> {
  %x0 = stablehlo.get_dimension_size %x, dim = 0 : (tensor<?xf32>) -> tensor<i32>
  %x0v = stablehlo.reshape %x0 : (tensor<i32>) -> tensor<1xi32>
  %k3 = stablehlo.constant dense<3> : tensor<1xi32>
  %s = stablehlo.concatenate %x0v, %k3, dim = 0 : (tensor<1xi32>, tensor<1xi32>) -> tensor<2xi32>
  %p = stablehlo.dynamic_broadcast_in_dim %m, %s, dims = [0] : (tensor<?xf32>, tensor<2xi32>) -> tensor<?x3xf32>
  %q = stablehlo.dynamic_broadcast_in_dim %k, %s, dims = [0] : (tensor<?xf32>, tensor<2xi32>) -> tensor<?x3xf32>
  %y = stablehlo.add %p, %q : tensor<?x3xf32>
  return %y : tensor<?x3xf32>
}

// CHECK-LABEL: func.func @negative_work_before_dynamic_broadcast_other_axes(
// CHECK:         stablehlo.add %{{.+}} : tensor<?x3x3xf32>
func.func @negative_work_before_dynamic_broadcast_other_axes(%x: tensor<?xf32>, %m: tensor<3xf32>) -> tensor<?x3x3xf32> {
  %x0 = stablehlo.get_dimension_size %x, dim = 0 : (tensor<?xf32>) -> tensor<i32>
  %x0v = stablehlo.reshape %x0 : (tensor<i32>) -> tensor<1xi32>
  %k3 = stablehlo.constant dense<3> : tensor<1xi32>
  %s = stablehlo.concatenate %x0v, %k3, %k3, dim = 0 : (tensor<1xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<3xi32>
  %p = stablehlo.dynamic_broadcast_in_dim %m, %s, dims = [1] : (tensor<3xf32>, tensor<3xi32>) -> tensor<?x3x3xf32>
  %q = stablehlo.dynamic_broadcast_in_dim %m, %s, dims = [2] : (tensor<3xf32>, tensor<3xi32>) -> tensor<?x3x3xf32>
  %y = stablehlo.add %p, %q : tensor<?x3x3xf32>
  return %y : tensor<?x3x3xf32>
}

// CHECK-LABEL: func.func @negative_work_before_dynamic_broadcast_shared(
// CHECK:         stablehlo.abs %{{.+}} : tensor<?x3xf32>
func.func @negative_work_before_dynamic_broadcast_shared(%x: tensor<?xf32>, %m: tensor<3xf32>) -> (tensor<?x3xf32>, tensor<?x3xf32>) {
  %x0 = stablehlo.get_dimension_size %x, dim = 0 : (tensor<?xf32>) -> tensor<i32>
  %x0v = stablehlo.reshape %x0 : (tensor<i32>) -> tensor<1xi32>
  %k3 = stablehlo.constant dense<3> : tensor<1xi32>
  %s = stablehlo.concatenate %x0v, %k3, dim = 0 : (tensor<1xi32>, tensor<1xi32>) -> tensor<2xi32>
  %p = stablehlo.dynamic_broadcast_in_dim %m, %s, dims = [1] : (tensor<3xf32>, tensor<2xi32>) -> tensor<?x3xf32>
  %y = stablehlo.abs %p : tensor<?x3xf32>
  return %p, %y : tensor<?x3xf32>, tensor<?x3xf32>
}

// CHECK-LABEL: func.func @negative_work_before_dynamic_broadcast_saves_nothing(
// CHECK:         stablehlo.add %{{.+}} : tensor<?x1x3xf32>
func.func @negative_work_before_dynamic_broadcast_saves_nothing(%x: tensor<?x3xf32>, %k: tensor<f32>) -> tensor<?x1x3xf32> {
  %x0 = stablehlo.get_dimension_size %x, dim = 0 : (tensor<?x3xf32>) -> tensor<i32>
  %x0v = stablehlo.reshape %x0 : (tensor<i32>) -> tensor<1xi32>
  %k1 = stablehlo.constant dense<1> : tensor<1xi32>
  %k3 = stablehlo.constant dense<3> : tensor<1xi32>
  %s = stablehlo.concatenate %x0v, %k1, %k3, dim = 0 : (tensor<1xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<3xi32>
  %p = stablehlo.dynamic_broadcast_in_dim %x, %s, dims = [0, 2] : (tensor<?x3xf32>, tensor<3xi32>) -> tensor<?x1x3xf32>
  %q = stablehlo.dynamic_broadcast_in_dim %k, %s, dims = [] : (tensor<f32>, tensor<3xi32>) -> tensor<?x1x3xf32>
  %y = stablehlo.add %p, %q : tensor<?x1x3xf32>
  return %y : tensor<?x1x3xf32>
}

// CHECK-LABEL: func.func @dynamic_broadcast_to_scalar_operand(
// CHECK-NEXT:    stablehlo.clamp %arg1, %arg0, %arg2
func.func @dynamic_broadcast_to_scalar_operand(%x: tensor<?xf32>, %m: tensor<f32>, %k: tensor<f32>) -> tensor<?xf32> {
  %s = shape.shape_of %x : tensor<?xf32> -> tensor<1xindex>
  %p = stablehlo.dynamic_broadcast_in_dim %m, %s, dims = [] : (tensor<f32>, tensor<1xindex>) -> tensor<?xf32>
  %q = stablehlo.dynamic_broadcast_in_dim %k, %s, dims = [] : (tensor<f32>, tensor<1xindex>) -> tensor<?xf32>
  %y = stablehlo.clamp %p, %x, %q : (tensor<?xf32>, tensor<?xf32>, tensor<?xf32>) -> tensor<?xf32>
  return %y : tensor<?xf32>
}

// CHECK-LABEL: func.func @negative_dynamic_broadcast_to_scalar_operand_vector(
// CHECK:         dynamic_broadcast_in_dim
// CHECK-NEXT:    dynamic_broadcast_in_dim
func.func @negative_dynamic_broadcast_to_scalar_operand_vector(%x: tensor<?x3xf32>, %m: tensor<3xf32>, %k: tensor<3xf32>) -> tensor<?x3xf32> {
  %x0 = stablehlo.get_dimension_size %x, dim = 0 : (tensor<?x3xf32>) -> tensor<i32>
  %x0v = stablehlo.reshape %x0 : (tensor<i32>) -> tensor<1xi32>
  %k3 = stablehlo.constant dense<3> : tensor<1xi32>
  %s = stablehlo.concatenate %x0v, %k3, dim = 0 : (tensor<1xi32>, tensor<1xi32>) -> tensor<2xi32>
  %p = stablehlo.dynamic_broadcast_in_dim %m, %s, dims = [1] : (tensor<3xf32>, tensor<2xi32>) -> tensor<?x3xf32>
  %q = stablehlo.dynamic_broadcast_in_dim %k, %s, dims = [1] : (tensor<3xf32>, tensor<2xi32>) -> tensor<?x3xf32>
  %y = stablehlo.clamp %p, %x, %q : (tensor<?x3xf32>, tensor<?x3xf32>, tensor<?x3xf32>) -> tensor<?x3xf32>
  return %y : tensor<?x3xf32>
}

// CHECK-LABEL: func.func @merge_dynamic_broadcasts(
// CHECK:         stablehlo.multiply %arg1, %arg2
// CHECK-NEXT:    dynamic_broadcast_in_dim
// CHECK-NEXT:    stablehlo.multiply %arg0
// CHECK-NEXT:    return
func.func @merge_dynamic_broadcasts(%x: tensor<?x3xf32>, %m: tensor<3xf32>, %k: tensor<3xf32>) -> tensor<?x3xf32> {
  %x0 = stablehlo.get_dimension_size %x, dim = 0 : (tensor<?x3xf32>) -> tensor<i32>
  %x0v = stablehlo.reshape %x0 : (tensor<i32>) -> tensor<1xi32>
  %k3 = stablehlo.constant dense<3> : tensor<1xi32>
  %s = stablehlo.concatenate %x0v, %k3, dim = 0 : (tensor<1xi32>, tensor<1xi32>) -> tensor<2xi32>
  %p = stablehlo.dynamic_broadcast_in_dim %m, %s, dims = [1] : (tensor<3xf32>, tensor<2xi32>) -> tensor<?x3xf32>
  %q = stablehlo.dynamic_broadcast_in_dim %k, %s, dims = [1] : (tensor<3xf32>, tensor<2xi32>) -> tensor<?x3xf32>
  %y = stablehlo.multiply %x, %p : tensor<?x3xf32>
  %z = stablehlo.multiply %q, %y : tensor<?x3xf32>
  return %z : tensor<?x3xf32>
}

// CHECK-LABEL: func.func @negative_merge_dynamic_broadcasts_shared(
// CHECK-NOT:     stablehlo.add %arg1
// CHECK:         return
func.func @negative_merge_dynamic_broadcasts_shared(%x: tensor<?x3xf32>, %m: tensor<3xf32>, %k: tensor<3xf32>) -> (tensor<?x3xf32>, tensor<?x3xf32>) {
  %x0 = stablehlo.get_dimension_size %x, dim = 0 : (tensor<?x3xf32>) -> tensor<i32>
  %x0v = stablehlo.reshape %x0 : (tensor<i32>) -> tensor<1xi32>
  %k3 = stablehlo.constant dense<3> : tensor<1xi32>
  %s = stablehlo.concatenate %x0v, %k3, dim = 0 : (tensor<1xi32>, tensor<1xi32>) -> tensor<2xi32>
  %p = stablehlo.dynamic_broadcast_in_dim %m, %s, dims = [1] : (tensor<3xf32>, tensor<2xi32>) -> tensor<?x3xf32>
  %q = stablehlo.dynamic_broadcast_in_dim %k, %s, dims = [1] : (tensor<3xf32>, tensor<2xi32>) -> tensor<?x3xf32>
  %y = stablehlo.add %x, %p : tensor<?x3xf32>
  %z = stablehlo.add %y, %q : tensor<?x3xf32>
  return %y, %z : tensor<?x3xf32>, tensor<?x3xf32>
}

// CHECK-LABEL: func.func @merge_dynamic_shifts(
// CHECK:         stablehlo.multiply %arg0
// CHECK:         stablehlo.subtract %arg3
func.func @merge_dynamic_shifts(%x: tensor<?x3xf32>, %m: tensor<3xf32>, %k: tensor<3xf32>, %c: tensor<3xf32>) -> tensor<?x3xf32> {
  %x0 = stablehlo.get_dimension_size %x, dim = 0 : (tensor<?x3xf32>) -> tensor<i32>
  %x0v = stablehlo.reshape %x0 : (tensor<i32>) -> tensor<1xi32>
  %k3 = stablehlo.constant dense<3> : tensor<1xi32>
  %s = stablehlo.concatenate %x0v, %k3, dim = 0 : (tensor<1xi32>, tensor<1xi32>) -> tensor<2xi32>
  %p = stablehlo.dynamic_broadcast_in_dim %m, %s, dims = [1] : (tensor<3xf32>, tensor<2xi32>) -> tensor<?x3xf32>
  %q = stablehlo.dynamic_broadcast_in_dim %k, %s, dims = [1] : (tensor<3xf32>, tensor<2xi32>) -> tensor<?x3xf32>
  %r = stablehlo.dynamic_broadcast_in_dim %c, %s, dims = [1] : (tensor<3xf32>, tensor<2xi32>) -> tensor<?x3xf32>
  %y = stablehlo.subtract %x, %p : tensor<?x3xf32>
  %z = stablehlo.multiply %y, %q : tensor<?x3xf32>
  %w = stablehlo.add %z, %r : tensor<?x3xf32>
  return %w : tensor<?x3xf32>
}

// CHECK-LABEL: func.func @negative_merge_dynamic_shifts_shared(
// CHECK-NOT:     stablehlo.subtract %arg3
// CHECK:         return
func.func @negative_merge_dynamic_shifts_shared(%x: tensor<?x3xf32>, %m: tensor<3xf32>, %k: tensor<3xf32>, %c: tensor<3xf32>) -> (tensor<?x3xf32>, tensor<?x3xf32>) {
  %x0 = stablehlo.get_dimension_size %x, dim = 0 : (tensor<?x3xf32>) -> tensor<i32>
  %x0v = stablehlo.reshape %x0 : (tensor<i32>) -> tensor<1xi32>
  %k3 = stablehlo.constant dense<3> : tensor<1xi32>
  %s = stablehlo.concatenate %x0v, %k3, dim = 0 : (tensor<1xi32>, tensor<1xi32>) -> tensor<2xi32>
  %p = stablehlo.dynamic_broadcast_in_dim %m, %s, dims = [1] : (tensor<3xf32>, tensor<2xi32>) -> tensor<?x3xf32>
  %q = stablehlo.dynamic_broadcast_in_dim %k, %s, dims = [1] : (tensor<3xf32>, tensor<2xi32>) -> tensor<?x3xf32>
  %r = stablehlo.dynamic_broadcast_in_dim %c, %s, dims = [1] : (tensor<3xf32>, tensor<2xi32>) -> tensor<?x3xf32>
  %y = stablehlo.subtract %x, %p : tensor<?x3xf32>
  %z = stablehlo.multiply %y, %q : tensor<?x3xf32>
  %w = stablehlo.add %z, %r : tensor<?x3xf32>
  return %y, %w : tensor<?x3xf32>, tensor<?x3xf32>
}

// CHECK-LABEL: func.func @factor_dynamic_scale(
// CHECK-NOT:     negate
// CHECK:         stablehlo.subtract %arg0
// CHECK-NEXT:    stablehlo.multiply
// CHECK-NEXT:    stablehlo.add
// CHECK-NEXT:    return
func.func @factor_dynamic_scale(%x: tensor<?x3xf32>, %m: tensor<?xf32>, %k: tensor<?x3xf32>, %c: tensor<?x3xf32>) -> tensor<?x3xf32> {
  %x0 = stablehlo.get_dimension_size %x, dim = 0 : (tensor<?x3xf32>) -> tensor<i32>
  %x0v = stablehlo.reshape %x0 : (tensor<i32>) -> tensor<1xi32>
  %k3 = stablehlo.constant dense<3> : tensor<1xi32>
  %s = stablehlo.concatenate %x0v, %k3, dim = 0 : (tensor<1xi32>, tensor<1xi32>) -> tensor<2xi32>
  %n = stablehlo.negate %m : tensor<?xf32>
  %p = stablehlo.dynamic_broadcast_in_dim %n, %s, dims = [0] : (tensor<?xf32>, tensor<2xi32>) -> tensor<?x3xf32>
  %t = stablehlo.multiply %p, %k : tensor<?x3xf32>
  %u = stablehlo.add %t, %c : tensor<?x3xf32>
  %v = stablehlo.multiply %x, %k : tensor<?x3xf32>
  %w = stablehlo.add %v, %u : tensor<?x3xf32>
  return %w : tensor<?x3xf32>
}

// CHECK-LABEL: func.func @negative_factor_dynamic_scale_other_scale(
// CHECK:         stablehlo.negate
func.func @negative_factor_dynamic_scale_other_scale(%x: tensor<?x3xf32>, %m: tensor<?xf32>, %k: tensor<?x3xf32>, %c: tensor<?x3xf32>) -> tensor<?x3xf32> {
  %x0 = stablehlo.get_dimension_size %x, dim = 0 : (tensor<?x3xf32>) -> tensor<i32>
  %x0v = stablehlo.reshape %x0 : (tensor<i32>) -> tensor<1xi32>
  %k3 = stablehlo.constant dense<3> : tensor<1xi32>
  %s = stablehlo.concatenate %x0v, %k3, dim = 0 : (tensor<1xi32>, tensor<1xi32>) -> tensor<2xi32>
  %n = stablehlo.negate %m : tensor<?xf32>
  %p = stablehlo.dynamic_broadcast_in_dim %n, %s, dims = [0] : (tensor<?xf32>, tensor<2xi32>) -> tensor<?x3xf32>
  %t = stablehlo.multiply %p, %k : tensor<?x3xf32>
  %u = stablehlo.add %t, %c : tensor<?x3xf32>
  %v = stablehlo.multiply %x, %c : tensor<?x3xf32>
  %w = stablehlo.add %v, %u : tensor<?x3xf32>
  return %w : tensor<?x3xf32>
}

// CHECK-LABEL: func.func @negative_factor_dynamic_scale_shared(
// CHECK:         stablehlo.negate
func.func @negative_factor_dynamic_scale_shared(%x: tensor<?x3xf32>, %m: tensor<?xf32>, %k: tensor<?x3xf32>, %c: tensor<?x3xf32>) -> (tensor<?x3xf32>, tensor<?x3xf32>) {
  %x0 = stablehlo.get_dimension_size %x, dim = 0 : (tensor<?x3xf32>) -> tensor<i32>
  %x0v = stablehlo.reshape %x0 : (tensor<i32>) -> tensor<1xi32>
  %k3 = stablehlo.constant dense<3> : tensor<1xi32>
  %s = stablehlo.concatenate %x0v, %k3, dim = 0 : (tensor<1xi32>, tensor<1xi32>) -> tensor<2xi32>
  %n = stablehlo.negate %m : tensor<?xf32>
  %p = stablehlo.dynamic_broadcast_in_dim %n, %s, dims = [0] : (tensor<?xf32>, tensor<2xi32>) -> tensor<?x3xf32>
  %t = stablehlo.multiply %p, %k : tensor<?x3xf32>
  %u = stablehlo.add %t, %c : tensor<?x3xf32>
  %v = stablehlo.multiply %x, %k : tensor<?x3xf32>
  %w = stablehlo.add %v, %u : tensor<?x3xf32>
  return %u, %w : tensor<?x3xf32>, tensor<?x3xf32>
}
