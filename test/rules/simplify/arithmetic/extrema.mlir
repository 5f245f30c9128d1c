// RUN: opt-tool --simplify --only=arithmetic --numerics=exact %s | FileCheck %s

// CHECK-LABEL: func.func @max_self(
// CHECK-NEXT: return %arg0
func.func @max_self(%x: tensor<4xf32>) -> tensor<4xf32> {
  %0 = stablehlo.maximum %x, %x : tensor<4xf32>
  return %0 : tensor<4xf32>
}

// CHECK-LABEL: func.func @min_self(
// CHECK-NEXT: return %arg0
func.func @min_self(%x: tensor<4xf32>) -> tensor<4xf32> {
  %0 = stablehlo.minimum %x, %x : tensor<4xf32>
  return %0 : tensor<4xf32>
}

// CHECK-LABEL: func.func @max_repeated(
// CHECK-NEXT: %[[V0:.+]] = stablehlo.maximum %arg1, %arg0
// CHECK-NEXT: return %[[V0]]
func.func @max_repeated(%y: tensor<4xf32>, %x: tensor<4xf32>) -> tensor<4xf32> {
  %0 = stablehlo.maximum %x, %y : tensor<4xf32>
  %1 = stablehlo.maximum %y, %0 : tensor<4xf32>
  return %1 : tensor<4xf32>
}

// CHECK-LABEL: func.func @min_repeated(
// CHECK-NEXT: %[[V0:.+]] = stablehlo.minimum %arg0, %arg1
// CHECK-NEXT: return %[[V0]]
func.func @min_repeated(%y: tensor<4xf32>, %x: tensor<4xf32>) -> tensor<4xf32> {
  %0 = stablehlo.minimum %y, %x : tensor<4xf32>
  %1 = stablehlo.minimum %0, %y : tensor<4xf32>
  return %1 : tensor<4xf32>
}

// CHECK-LABEL: func.func @max_of_lower_max(
// CHECK-NEXT: %[[C0:.+]] = stablehlo.constant dense<2.000000e+00>
// CHECK-NEXT: %[[V0:.+]] = stablehlo.maximum %arg0, %[[C0]]
// CHECK-NEXT: return %[[V0]]
func.func @max_of_lower_max(%x: tensor<4xf32>) -> tensor<4xf32> {
  %c0 = stablehlo.constant dense<1.0> : tensor<4xf32>
  %0 = stablehlo.maximum %x, %c0 : tensor<4xf32>
  %c1 = stablehlo.constant dense<2.0> : tensor<4xf32>
  %1 = stablehlo.maximum %0, %c1 : tensor<4xf32>
  return %1 : tensor<4xf32>
}

// CHECK-LABEL: func.func @negative_max_of_lower_max_unsigned(
// CHECK-NEXT: %[[C0:.+]] = stablehlo.constant dense<200>
// CHECK-NEXT: %[[V0:.+]] = stablehlo.maximum %arg0, %[[C0]]
// CHECK-NEXT: %[[C1:.+]] = stablehlo.constant dense<100>
// CHECK-NEXT: %[[V1:.+]] = stablehlo.maximum %[[V0]], %[[C1]]
// CHECK-NEXT: return %[[V1]]
func.func @negative_max_of_lower_max_unsigned(%x: tensor<4xui8>) -> tensor<4xui8> {
  %c0 = stablehlo.constant dense<200> : tensor<4xui8>
  %0 = stablehlo.maximum %x, %c0 : tensor<4xui8>
  %c1 = stablehlo.constant dense<100> : tensor<4xui8>
  %1 = stablehlo.maximum %0, %c1 : tensor<4xui8>
  return %1 : tensor<4xui8>
}

// CHECK-LABEL: func.func @min_of_higher_min(
// CHECK-NEXT: %[[C0:.+]] = stablehlo.constant dense<1.000000e+00>
// CHECK-NEXT: %[[V0:.+]] = stablehlo.minimum %arg0, %[[C0]]
// CHECK-NEXT: return %[[V0]]
func.func @min_of_higher_min(%x: tensor<4xf32>) -> tensor<4xf32> {
  %c0 = stablehlo.constant dense<2.0> : tensor<4xf32>
  %0 = stablehlo.minimum %x, %c0 : tensor<4xf32>
  %c1 = stablehlo.constant dense<1.0> : tensor<4xf32>
  %1 = stablehlo.minimum %0, %c1 : tensor<4xf32>
  return %1 : tensor<4xf32>
}

// CHECK-LABEL: func.func @min_of_max_to_clamp(
// CHECK:         %[[V0:.+]] = stablehlo.clamp %{{.+}}, %arg0, %{{.+}}
// CHECK-NEXT:    return %[[V0]]
func.func @min_of_max_to_clamp(%x: tensor<4xf32>) -> tensor<4xf32> {
  %lo = stablehlo.constant dense<1.0> : tensor<4xf32>
  %0 = stablehlo.maximum %x, %lo : tensor<4xf32>
  %hi = stablehlo.constant dense<6.0> : tensor<4xf32>
  %1 = stablehlo.minimum %0, %hi : tensor<4xf32>
  return %1 : tensor<4xf32>
}

// CHECK-LABEL: func.func @negative_min_of_max_to_clamp_unknown_order(
// CHECK-NOT:     clamp
// CHECK:         return
func.func @negative_min_of_max_to_clamp_unknown_order(%x: tensor<4xf32>, %y: tensor<4xf32>, %z: tensor<4xf32>) -> tensor<4xf32> {
  %0 = stablehlo.maximum %x, %y : tensor<4xf32>
  %1 = stablehlo.minimum %0, %z : tensor<4xf32>
  %2 = stablehlo.maximum %1, %y : tensor<4xf32>
  return %2 : tensor<4xf32>
}

// CHECK-LABEL: func.func @negative_min_of_max_to_clamp_shared(
// CHECK-NOT:     clamp
// CHECK:         return
func.func @negative_min_of_max_to_clamp_shared(%x: tensor<4xf32>) -> (tensor<4xf32>, tensor<4xf32>) {
  %lo = stablehlo.constant dense<1.0> : tensor<4xf32>
  %0 = stablehlo.maximum %x, %lo : tensor<4xf32>
  %hi = stablehlo.constant dense<6.0> : tensor<4xf32>
  %1 = stablehlo.minimum %0, %hi : tensor<4xf32>
  return %1, %0 : tensor<4xf32>, tensor<4xf32>
}

// CHECK-LABEL: func.func @max_of_min_to_clamp(
// CHECK-NEXT: %[[C0:.+]] = stablehlo.constant dense<6.000000e+00>
// CHECK-NEXT: %[[C1:.+]] = stablehlo.constant dense<0.000000e+00>
// CHECK-NEXT: %[[V0:.+]] = stablehlo.clamp %[[C1]], %arg0, %[[C0]]
// CHECK-NEXT: return %[[V0]]
func.func @max_of_min_to_clamp(%x: tensor<4xf32>) -> tensor<4xf32> {
  %c0 = stablehlo.constant dense<6.0> : tensor<4xf32>
  %0 = stablehlo.minimum %x, %c0 : tensor<4xf32>
  %c1 = stablehlo.constant dense<0.0> : tensor<4xf32>
  %1 = stablehlo.maximum %c1, %0 : tensor<4xf32>
  return %1 : tensor<4xf32>
}

// CHECK-LABEL: func.func @negative_max_of_min_to_clamp_unknown_order(
// CHECK-NEXT: %[[V0:.+]] = stablehlo.minimum %arg0, %arg1
// CHECK-NEXT: %[[V1:.+]] = stablehlo.maximum %[[V0]], %arg2
// CHECK-NEXT: return %[[V1]]
func.func @negative_max_of_min_to_clamp_unknown_order(%x: tensor<4xf32>, %y: tensor<4xf32>, %z: tensor<4xf32>) -> tensor<4xf32> {
  %0 = stablehlo.minimum %x, %y : tensor<4xf32>
  %1 = stablehlo.maximum %0, %z : tensor<4xf32>
  return %1 : tensor<4xf32>
}

// CHECK-LABEL: func.func @negative_max_of_min_to_clamp_zeros(
// CHECK-NEXT: %[[C0:.+]] = stablehlo.constant dense<-0.000000e+00>
// CHECK-NEXT: %[[V0:.+]] = stablehlo.minimum %arg0, %[[C0]]
// CHECK-NEXT: %[[C1:.+]] = stablehlo.constant dense<0.000000e+00>
// CHECK-NEXT: %[[V1:.+]] = stablehlo.maximum %[[V0]], %[[C1]]
// CHECK-NEXT: return %[[V1]]
func.func @negative_max_of_min_to_clamp_zeros(%x: tensor<4xf32>) -> tensor<4xf32> {
  %c0 = stablehlo.constant dense<-0.0> : tensor<4xf32>
  %0 = stablehlo.minimum %x, %c0 : tensor<4xf32>
  %c1 = stablehlo.constant dense<0.0> : tensor<4xf32>
  %1 = stablehlo.maximum %0, %c1 : tensor<4xf32>
  return %1 : tensor<4xf32>
}

// CHECK-LABEL: func.func @clamp_of_clamp(
// CHECK-NEXT: %[[V0:.+]] = stablehlo.clamp %arg0, %arg1, %arg2
// CHECK-NEXT: return %[[V0]]
func.func @clamp_of_clamp(%y: tensor<4xf32>, %x: tensor<4xf32>, %z: tensor<4xf32>) -> tensor<4xf32> {
  %0 = stablehlo.clamp %y, %x, %z : tensor<4xf32>
  %1 = stablehlo.clamp %y, %0, %z : tensor<4xf32>
  return %1 : tensor<4xf32>
}

// CHECK-LABEL: func.func @negative_clamp_of_clamp_other_bound(
// CHECK-NEXT: %[[V0:.+]] = stablehlo.clamp %arg1, %arg2, %arg3
// CHECK-NEXT: %[[V1:.+]] = stablehlo.clamp %arg0, %[[V0]], %arg3
// CHECK-NEXT: return %[[V1]]
func.func @negative_clamp_of_clamp_other_bound(%w: tensor<4xf32>, %y: tensor<4xf32>, %x: tensor<4xf32>, %z: tensor<4xf32>) -> tensor<4xf32> {
  %0 = stablehlo.clamp %y, %x, %z : tensor<4xf32>
  %1 = stablehlo.clamp %w, %0, %z : tensor<4xf32>
  return %1 : tensor<4xf32>
}

// CHECK-LABEL: func.func @between_to_clamp(
// CHECK-NEXT: %[[C0:.+]] = stablehlo.constant dense<0.000000e+00>
// CHECK-NEXT: %[[C1:.+]] = stablehlo.constant dense<7.000000e+00>
// CHECK-NEXT: %[[V0:.+]] = stablehlo.clamp %[[C0]], %arg0, %[[C1]]
// CHECK-NEXT: %[[V1:.+]] = stablehlo.compare EQ, %[[V0]], %arg0
// CHECK-NEXT: return %[[V1]]
func.func @between_to_clamp(%x: tensor<4xf32>) -> tensor<4xi1> {
  %c0 = stablehlo.constant dense<0.0> : tensor<4xf32>
  %0 = stablehlo.compare GE, %x, %c0 : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xi1>
  %c1 = stablehlo.constant dense<7.0> : tensor<4xf32>
  %1 = stablehlo.compare LE, %x, %c1 : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xi1>
  %2 = stablehlo.and %0, %1 : tensor<4xi1>
  return %2 : tensor<4xi1>
}

// CHECK-LABEL: func.func @negative_between_to_clamp_empty(
// CHECK-NEXT: %[[C0:.+]] = stablehlo.constant dense<7.000000e+00>
// CHECK-NEXT: %[[V0:.+]] = stablehlo.compare GE, %arg0, %[[C0]]
// CHECK-NEXT: %[[C1:.+]] = stablehlo.constant dense<0.000000e+00>
// CHECK-NEXT: %[[V1:.+]] = stablehlo.compare LE, %arg0, %[[C1]]
// CHECK-NEXT: %[[V2:.+]] = stablehlo.and %[[V0]], %[[V1]]
// CHECK-NEXT: return %[[V2]]
func.func @negative_between_to_clamp_empty(%x: tensor<4xf32>) -> tensor<4xi1> {
  %c0 = stablehlo.constant dense<7.0> : tensor<4xf32>
  %0 = stablehlo.compare GE, %x, %c0 : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xi1>
  %c1 = stablehlo.constant dense<0.0> : tensor<4xf32>
  %1 = stablehlo.compare LE, %x, %c1 : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xi1>
  %2 = stablehlo.and %0, %1 : tensor<4xi1>
  return %2 : tensor<4xi1>
}

// CHECK-LABEL: func.func @clamp_scalar_bounds(
// CHECK-NEXT: %[[V0:.+]] = stablehlo.clamp %arg0, %arg1, %arg2
// CHECK-NEXT: return %[[V0]]
func.func @clamp_scalar_bounds(%s: tensor<f32>, %x: tensor<2x3xf32>, %y: tensor<2x3xf32>) -> tensor<2x3xf32> {
  %0 = stablehlo.broadcast_in_dim %s, dims = [] : (tensor<f32>) -> tensor<2x3xf32>
  %1 = stablehlo.clamp %0, %x, %y : tensor<2x3xf32>
  return %1 : tensor<2x3xf32>
}

// CHECK-LABEL: func.func @negative_clamp_scalar_bounds_vector(
// CHECK-NEXT: %[[V0:.+]] = stablehlo.broadcast_in_dim %arg0, dims = [1]
// CHECK-NEXT: %[[V1:.+]] = stablehlo.clamp %[[V0]], %arg1, %arg2
// CHECK-NEXT: return %[[V1]]
func.func @negative_clamp_scalar_bounds_vector(%u: tensor<3xf32>, %x: tensor<2x3xf32>, %y: tensor<2x3xf32>) -> tensor<2x3xf32> {
  %0 = stablehlo.broadcast_in_dim %u, dims = [1] : (tensor<3xf32>) -> tensor<2x3xf32>
  %1 = stablehlo.clamp %0, %x, %y : tensor<2x3xf32>
  return %1 : tensor<2x3xf32>
}
