// RUN: opt-tool --simplify --only=arithmetic --numerics=rounding %s | FileCheck %s --check-prefixes=CHECK,ROUNDING
// RUN: opt-tool --simplify --only=arithmetic --numerics=fast %s | FileCheck %s --check-prefixes=CHECK,FAST

// CHECK-LABEL: func.func @merge_scales(
// ROUNDING-NEXT: %[[V0:.+]] = stablehlo.broadcast_in_dim %arg1, dims = []
// ROUNDING-NEXT: %[[V1:.+]] = stablehlo.multiply %arg0, %[[V0]]
// ROUNDING-NEXT: %[[V2:.+]] = stablehlo.multiply %[[V1]], %arg2
// ROUNDING-NEXT: %[[V3:.+]] = stablehlo.broadcast_in_dim %arg3, dims = []
// ROUNDING-NEXT: %[[V4:.+]] = stablehlo.multiply %[[V2]], %[[V3]]
// ROUNDING-NEXT: return %[[V4]]
// FAST-NEXT: %[[V0:.+]] = stablehlo.multiply %arg3, %arg1
// FAST-NEXT: %[[V1:.+]] = stablehlo.broadcast_in_dim %[[V0]], dims = []
// FAST-NEXT: %[[V2:.+]] = stablehlo.multiply %arg0, %[[V1]]
// FAST-NEXT: %[[V3:.+]] = stablehlo.multiply %[[V2]], %arg2
// FAST-NEXT: return %[[V3]]
func.func @merge_scales(%x: tensor<2x3xf32>, %s: tensor<f32>, %y: tensor<2x3xf32>, %t: tensor<f32>) -> tensor<2x3xf32> {
  %0 = stablehlo.broadcast_in_dim %s, dims = [] : (tensor<f32>) -> tensor<2x3xf32>
  %1 = stablehlo.multiply %x, %0 : tensor<2x3xf32>
  %2 = stablehlo.multiply %1, %y : tensor<2x3xf32>
  %3 = stablehlo.broadcast_in_dim %t, dims = [] : (tensor<f32>) -> tensor<2x3xf32>
  %4 = stablehlo.multiply %2, %3 : tensor<2x3xf32>
  return %4 : tensor<2x3xf32>
}

// CHECK-LABEL: func.func @merge_scales_divisor(
// ROUNDING-NEXT: %[[V0:.+]] = stablehlo.broadcast_in_dim %arg2, dims = []
// ROUNDING-NEXT: %[[V1:.+]] = stablehlo.multiply %arg1, %[[V0]]
// ROUNDING-NEXT: %[[V2:.+]] = stablehlo.divide %arg0, %[[V1]]
// ROUNDING-NEXT: %[[C0:.+]] = stablehlo.constant dense<3.000000e+00>
// ROUNDING-NEXT: %[[V3:.+]] = stablehlo.multiply %[[V2]], %[[C0]]
// ROUNDING-NEXT: return %[[V3]]
// FAST-NEXT: %[[V0:.+]] = stablehlo.divide %arg0, %arg1
// FAST-NEXT: %[[C0:.+]] = stablehlo.constant dense<3.000000e+00>
// FAST-NEXT: %[[V1:.+]] = stablehlo.divide %[[C0]], %arg2
// FAST-NEXT: %[[V2:.+]] = stablehlo.broadcast_in_dim %[[V1]], dims = []
// FAST-NEXT: %[[V3:.+]] = stablehlo.multiply %[[V0]], %[[V2]]
// FAST-NEXT: return %[[V3]]
func.func @merge_scales_divisor(%x: tensor<2x3xf32>, %y: tensor<2x3xf32>, %s: tensor<f32>) -> tensor<2x3xf32> {
  %0 = stablehlo.broadcast_in_dim %s, dims = [] : (tensor<f32>) -> tensor<2x3xf32>
  %1 = stablehlo.multiply %y, %0 : tensor<2x3xf32>
  %2 = stablehlo.divide %x, %1 : tensor<2x3xf32>
  %c0 = stablehlo.constant dense<3.0> : tensor<2x3xf32>
  %3 = stablehlo.multiply %2, %c0 : tensor<2x3xf32>
  return %3 : tensor<2x3xf32>
}

// CHECK-LABEL: func.func @merge_scales_dividing(
// ROUNDING-NEXT: %[[C0:.+]] = stablehlo.constant dense<3.000000e+00>
// ROUNDING-NEXT: %[[V0:.+]] = stablehlo.multiply %arg0, %[[C0]]
// ROUNDING-NEXT: %[[V1:.+]] = stablehlo.broadcast_in_dim %arg1, dims = []
// ROUNDING-NEXT: %[[V2:.+]] = stablehlo.divide %[[V0]], %[[V1]]
// ROUNDING-NEXT: return %[[V2]]
// FAST-NEXT: %[[C0:.+]] = stablehlo.constant dense<3.000000e+00>
// FAST-NEXT: %[[V0:.+]] = stablehlo.divide %[[C0]], %arg1
// FAST-NEXT: %[[V1:.+]] = stablehlo.broadcast_in_dim %[[V0]], dims = []
// FAST-NEXT: %[[V2:.+]] = stablehlo.multiply %arg0, %[[V1]]
// FAST-NEXT: return %[[V2]]
func.func @merge_scales_dividing(%x: tensor<2x3xf32>, %s: tensor<f32>) -> tensor<2x3xf32> {
  %c0 = stablehlo.constant dense<3.0> : tensor<2x3xf32>
  %0 = stablehlo.multiply %x, %c0 : tensor<2x3xf32>
  %1 = stablehlo.broadcast_in_dim %s, dims = [] : (tensor<f32>) -> tensor<2x3xf32>
  %2 = stablehlo.divide %0, %1 : tensor<2x3xf32>
  return %2 : tensor<2x3xf32>
}

// CHECK-LABEL: func.func @merge_scales_sum(
// ROUNDING-NEXT: %[[C0:.+]] = stablehlo.constant dense<2.000000e+00>
// ROUNDING-NEXT: %[[V0:.+]] = stablehlo.multiply %arg0, %[[C0]]
// ROUNDING-NEXT: %[[C1:.+]] = stablehlo.constant dense<3.000000e+00>
// ROUNDING-NEXT: %[[V1:.+]] = stablehlo.multiply %arg1, %[[C1]]
// ROUNDING-NEXT: %[[V2:.+]] = stablehlo.subtract %[[V0]], %[[V1]]
// ROUNDING-NEXT: %[[C2:.+]] = stablehlo.constant dense<5.000000e+00>
// ROUNDING-NEXT: %[[V3:.+]] = stablehlo.multiply %[[V2]], %[[C2]]
// ROUNDING-NEXT: return %[[V3]]
// FAST-NEXT: %[[C0:.+]] = stablehlo.constant dense<1.000000e+01>
// FAST-NEXT: %[[V0:.+]] = stablehlo.multiply %arg0, %[[C0]]
// FAST-NEXT: %[[C1:.+]] = stablehlo.constant dense<1.500000e+01>
// FAST-NEXT: %[[V1:.+]] = stablehlo.multiply %arg1, %[[C1]]
// FAST-NEXT: %[[V2:.+]] = stablehlo.subtract %[[V0]], %[[V1]]
// FAST-NEXT: return %[[V2]]
func.func @merge_scales_sum(%x: tensor<4xf32>, %y: tensor<4xf32>) -> tensor<4xf32> {
  %c0 = stablehlo.constant dense<2.0> : tensor<4xf32>
  %0 = stablehlo.multiply %x, %c0 : tensor<4xf32>
  %c1 = stablehlo.constant dense<3.0> : tensor<4xf32>
  %1 = stablehlo.multiply %y, %c1 : tensor<4xf32>
  %2 = stablehlo.subtract %0, %1 : tensor<4xf32>
  %c2 = stablehlo.constant dense<5.0> : tensor<4xf32>
  %3 = stablehlo.multiply %2, %c2 : tensor<4xf32>
  return %3 : tensor<4xf32>
}

// CHECK-LABEL: func.func @merge_scales_square(
// ROUNDING-NEXT: %[[V0:.+]] = stablehlo.broadcast_in_dim %arg1, dims = []
// ROUNDING-NEXT: %[[V1:.+]] = stablehlo.divide %arg0, %[[V0]]
// ROUNDING-NEXT: %[[C0:.+]] = stablehlo.constant dense<3.000000e+00>
// ROUNDING-NEXT: %[[V2:.+]] = stablehlo.multiply %[[V1]], %[[C0]]
// ROUNDING-NEXT: %[[V3:.+]] = stablehlo.multiply %[[V1]], %[[V1]]
// ROUNDING-NEXT: %[[C1:.+]] = stablehlo.constant dense<5.000000e+00>
// ROUNDING-NEXT: %[[V4:.+]] = stablehlo.multiply %[[V3]], %[[C1]]
// ROUNDING-NEXT: return %[[V2]], %[[V4]]
// FAST-NEXT: %[[C0:.+]] = stablehlo.constant dense<3.000000e+00>
// FAST-NEXT: %[[V0:.+]] = stablehlo.divide %[[C0]], %arg1
// FAST-NEXT: %[[V1:.+]] = stablehlo.broadcast_in_dim %[[V0]], dims = []
// FAST-NEXT: %[[V2:.+]] = stablehlo.multiply %arg0, %[[V1]]
// FAST-NEXT: %[[V3:.+]] = stablehlo.multiply %arg0, %arg0
// FAST-NEXT: %[[C1:.+]] = stablehlo.constant dense<5.000000e+00>
// FAST-NEXT: %[[V4:.+]] = stablehlo.multiply %arg1, %arg1
// FAST-NEXT: %[[V5:.+]] = stablehlo.divide %[[C1]], %[[V4]]
// FAST-NEXT: %[[V6:.+]] = stablehlo.broadcast_in_dim %[[V5]], dims = []
// FAST-NEXT: %[[V7:.+]] = stablehlo.multiply %[[V3]], %[[V6]]
// FAST-NEXT: return %[[V2]], %[[V7]]
func.func @merge_scales_square(%x: tensor<2x3xf32>, %s: tensor<f32>) -> (tensor<2x3xf32>, tensor<2x3xf32>) {
  %0 = stablehlo.broadcast_in_dim %s, dims = [] : (tensor<f32>) -> tensor<2x3xf32>
  %1 = stablehlo.divide %x, %0 : tensor<2x3xf32>
  %c0 = stablehlo.constant dense<3.0> : tensor<2x3xf32>
  %2 = stablehlo.multiply %1, %c0 : tensor<2x3xf32>
  %3 = stablehlo.multiply %1, %1 : tensor<2x3xf32>
  %c1 = stablehlo.constant dense<5.0> : tensor<2x3xf32>
  %4 = stablehlo.multiply %3, %c1 : tensor<2x3xf32>
  return %2, %4 : tensor<2x3xf32>, tensor<2x3xf32>
}

// CHECK-LABEL: func.func @negative_merge_scales_shared(
// CHECK-NEXT: %[[V0:.+]] = stablehlo.broadcast_in_dim %arg1, dims = []
// CHECK-NEXT: %[[V1:.+]] = stablehlo.multiply %arg0, %[[V0]]
// CHECK-NEXT: %[[V2:.+]] = stablehlo.broadcast_in_dim %arg2, dims = []
// CHECK-NEXT: %[[V3:.+]] = stablehlo.multiply %[[V1]], %[[V2]]
// CHECK-NEXT: return %[[V3]], %[[V1]]
func.func @negative_merge_scales_shared(%x: tensor<2x3xf32>, %s: tensor<f32>, %t: tensor<f32>) -> (tensor<2x3xf32>, tensor<2x3xf32>) {
  %0 = stablehlo.broadcast_in_dim %s, dims = [] : (tensor<f32>) -> tensor<2x3xf32>
  %1 = stablehlo.multiply %x, %0 : tensor<2x3xf32>
  %2 = stablehlo.broadcast_in_dim %t, dims = [] : (tensor<f32>) -> tensor<2x3xf32>
  %3 = stablehlo.multiply %1, %2 : tensor<2x3xf32>
  return %3, %1 : tensor<2x3xf32>, tensor<2x3xf32>
}

// CHECK-LABEL: func.func @negative_merge_scales_plain_term(
// CHECK-NEXT: %[[C0:.+]] = stablehlo.constant dense<2.000000e+00>
// CHECK-NEXT: %[[V0:.+]] = stablehlo.multiply %arg0, %[[C0]]
// CHECK-NEXT: %[[V1:.+]] = stablehlo.add %[[V0]], %arg1
// CHECK-NEXT: %[[C1:.+]] = stablehlo.constant dense<5.000000e+00>
// CHECK-NEXT: %[[V2:.+]] = stablehlo.multiply %[[V1]], %[[C1]]
// CHECK-NEXT: return %[[V2]]
func.func @negative_merge_scales_plain_term(%x: tensor<4xf32>, %y: tensor<4xf32>) -> tensor<4xf32> {
  %c0 = stablehlo.constant dense<2.0> : tensor<4xf32>
  %0 = stablehlo.multiply %x, %c0 : tensor<4xf32>
  %1 = stablehlo.add %0, %y : tensor<4xf32>
  %c1 = stablehlo.constant dense<5.0> : tensor<4xf32>
  %2 = stablehlo.multiply %1, %c1 : tensor<4xf32>
  return %2 : tensor<4xf32>
}

// CHECK-LABEL: func.func @negative_merge_scales_variable_into_sum(
// CHECK-NEXT: %[[C0:.+]] = stablehlo.constant dense<2.000000e+00>
// CHECK-NEXT: %[[V0:.+]] = stablehlo.multiply %arg0, %[[C0]]
// CHECK-NEXT: %[[C1:.+]] = stablehlo.constant dense<3.000000e+00>
// CHECK-NEXT: %[[V1:.+]] = stablehlo.multiply %arg1, %[[C1]]
// CHECK-NEXT: %[[V2:.+]] = stablehlo.add %[[V0]], %[[V1]]
// CHECK-NEXT: %[[V3:.+]] = stablehlo.broadcast_in_dim %arg2, dims = []
// CHECK-NEXT: %[[V4:.+]] = stablehlo.multiply %[[V2]], %[[V3]]
// CHECK-NEXT: return %[[V4]]
func.func @negative_merge_scales_variable_into_sum(%x: tensor<2x3xf32>, %y: tensor<2x3xf32>, %s: tensor<f32>) -> tensor<2x3xf32> {
  %c0 = stablehlo.constant dense<2.0> : tensor<2x3xf32>
  %0 = stablehlo.multiply %x, %c0 : tensor<2x3xf32>
  %c1 = stablehlo.constant dense<3.0> : tensor<2x3xf32>
  %1 = stablehlo.multiply %y, %c1 : tensor<2x3xf32>
  %2 = stablehlo.add %0, %1 : tensor<2x3xf32>
  %3 = stablehlo.broadcast_in_dim %s, dims = [] : (tensor<f32>) -> tensor<2x3xf32>
  %4 = stablehlo.multiply %2, %3 : tensor<2x3xf32>
  return %4 : tensor<2x3xf32>
}

// CHECK-LABEL: func.func @negative_merge_scales_not_normal(
// CHECK-NEXT: %[[C0:.+]] = stablehlo.constant dense<1.000000e-30>
// CHECK-NEXT: %[[V0:.+]] = stablehlo.multiply %arg0, %[[C0]]
// CHECK-NEXT: %[[V1:.+]] = stablehlo.multiply %[[V0]], %arg1
// CHECK-NEXT: %[[V2:.+]] = stablehlo.multiply %[[V1]], %[[C0]]
// CHECK-NEXT: return %[[V2]]
func.func @negative_merge_scales_not_normal(%x: tensor<4xf32>, %y: tensor<4xf32>) -> tensor<4xf32> {
  %c0 = stablehlo.constant dense<1.0e-30> : tensor<4xf32>
  %0 = stablehlo.multiply %x, %c0 : tensor<4xf32>
  %1 = stablehlo.multiply %0, %y : tensor<4xf32>
  %2 = stablehlo.multiply %1, %c0 : tensor<4xf32>
  return %2 : tensor<4xf32>
}

// CHECK-LABEL: func.func @negative_merge_scales_narrow(
// CHECK-NEXT: %[[C0:.+]] = stablehlo.constant dense<3.000000e+00>
// CHECK-NEXT: %[[V0:.+]] = stablehlo.multiply %arg0, %[[C0]]
// CHECK-NEXT: %[[V1:.+]] = stablehlo.multiply %[[V0]], %arg1
// CHECK-NEXT: %[[C1:.+]] = stablehlo.constant dense<5.000000e+00>
// CHECK-NEXT: %[[V2:.+]] = stablehlo.multiply %[[V1]], %[[C1]]
// CHECK-NEXT: return %[[V2]]
func.func @negative_merge_scales_narrow(%x: tensor<4xbf16>, %y: tensor<4xbf16>) -> tensor<4xbf16> {
  %c0 = stablehlo.constant dense<3.0> : tensor<4xbf16>
  %0 = stablehlo.multiply %x, %c0 : tensor<4xbf16>
  %1 = stablehlo.multiply %0, %y : tensor<4xbf16>
  %c1 = stablehlo.constant dense<5.0> : tensor<4xbf16>
  %2 = stablehlo.multiply %1, %c1 : tensor<4xbf16>
  return %2 : tensor<4xbf16>
}

// CHECK-LABEL: func.func @merge_scales_of_factors(
// ROUNDING-NEXT: %[[C0:.+]] = stablehlo.constant dense<2.000000e+00>
// ROUNDING-NEXT: %[[V0:.+]] = stablehlo.multiply %arg0, %[[C0]]
// ROUNDING-NEXT: %[[C1:.+]] = stablehlo.constant dense<3.000000e+00>
// ROUNDING-NEXT: %[[V1:.+]] = stablehlo.multiply %arg1, %[[C1]]
// ROUNDING-NEXT: %[[V2:.+]] = stablehlo.broadcast_in_dim %[[V1]], dims = [1]
// ROUNDING-NEXT: %[[V3:.+]] = stablehlo.multiply %[[V0]], %[[V2]]
// ROUNDING-NEXT: return %[[V3]]
// FAST-NEXT: %[[C0:.+]] = stablehlo.constant dense<6.000000e+00>
// FAST-NEXT: %[[V0:.+]] = stablehlo.multiply %arg1, %[[C0]]
// FAST-NEXT: %[[V1:.+]] = stablehlo.broadcast_in_dim %[[V0]], dims = [1]
// FAST-NEXT: %[[V2:.+]] = stablehlo.multiply %arg0, %[[V1]]
// FAST-NEXT: return %[[V2]]
func.func @merge_scales_of_factors(%x: tensor<2x3xf32>, %u: tensor<3xf32>) -> tensor<2x3xf32> {
  %c0 = stablehlo.constant dense<2.0> : tensor<2x3xf32>
  %0 = stablehlo.multiply %x, %c0 : tensor<2x3xf32>
  %c1 = stablehlo.constant dense<3.0> : tensor<3xf32>
  %1 = stablehlo.multiply %u, %c1 : tensor<3xf32>
  %2 = stablehlo.broadcast_in_dim %1, dims = [1] : (tensor<3xf32>) -> tensor<2x3xf32>
  %3 = stablehlo.multiply %0, %2 : tensor<2x3xf32>
  return %3 : tensor<2x3xf32>
}

// CHECK-LABEL: func.func @negative_merge_scales_of_factors_shared(
// CHECK-NEXT: %[[C0:.+]] = stablehlo.constant dense<2.000000e+00>
// CHECK-NEXT: %[[V0:.+]] = stablehlo.multiply %arg0, %[[C0]]
// CHECK-NEXT: %[[C1:.+]] = stablehlo.constant dense<3.000000e+00>
// CHECK-NEXT: %[[V1:.+]] = stablehlo.multiply %arg1, %[[C1]]
// CHECK-NEXT: %[[V2:.+]] = stablehlo.multiply %[[V0]], %[[V1]]
// CHECK-NEXT: return %[[V2]], %[[V0]], %[[V1]]
func.func @negative_merge_scales_of_factors_shared(%x: tensor<4xf32>, %y: tensor<4xf32>) -> (tensor<4xf32>, tensor<4xf32>, tensor<4xf32>) {
  %c0 = stablehlo.constant dense<2.0> : tensor<4xf32>
  %0 = stablehlo.multiply %x, %c0 : tensor<4xf32>
  %c1 = stablehlo.constant dense<3.0> : tensor<4xf32>
  %1 = stablehlo.multiply %y, %c1 : tensor<4xf32>
  %2 = stablehlo.multiply %0, %1 : tensor<4xf32>
  return %2, %0, %1 : tensor<4xf32>, tensor<4xf32>, tensor<4xf32>
}

// CHECK-LABEL: func.func @collect_scaled_terms(
// ROUNDING-NEXT: %[[C0:.+]] = stablehlo.constant dense<2.500000e-01>
// ROUNDING-NEXT: %[[V0:.+]] = stablehlo.multiply %arg0, %[[C0]]
// ROUNDING-NEXT: %[[V1:.+]] = stablehlo.subtract %arg0, %[[V0]]
// ROUNDING-NEXT: return %[[V1]]
// FAST-NEXT: %[[C0:.+]] = stablehlo.constant dense<7.500000e-01>
// FAST-NEXT: %[[V0:.+]] = stablehlo.multiply %arg0, %[[C0]]
// FAST-NEXT: return %[[V0]]
func.func @collect_scaled_terms(%x: tensor<4xf32>) -> tensor<4xf32> {
  %c0 = stablehlo.constant dense<0.25> : tensor<4xf32>
  %0 = stablehlo.multiply %x, %c0 : tensor<4xf32>
  %1 = stablehlo.subtract %x, %0 : tensor<4xf32>
  return %1 : tensor<4xf32>
}

// CHECK-LABEL: func.func @collect_scaled_terms_decay(
// ROUNDING-NEXT: %[[C0:.+]] = stablehlo.constant dense<5.000000e-01>
// ROUNDING-NEXT: %[[V0:.+]] = stablehlo.multiply %arg0, %[[C0]]
// ROUNDING-NEXT: %[[V1:.+]] = stablehlo.subtract %arg1, %[[V0]]
// ROUNDING-NEXT: %[[C1:.+]] = stablehlo.constant dense<4.000000e+00>
// ROUNDING-NEXT: %[[V2:.+]] = stablehlo.multiply %[[V1]], %[[C1]]
// ROUNDING-NEXT: %[[V3:.+]] = stablehlo.subtract %arg0, %[[V2]]
// ROUNDING-NEXT: return %[[V3]]
// FAST-NEXT: %[[C0:.+]] = stablehlo.constant dense<3.000000e+00>
// FAST-NEXT: %[[V0:.+]] = stablehlo.multiply %arg0, %[[C0]]
// FAST-NEXT: %[[C1:.+]] = stablehlo.constant dense<-4.000000e+00>
// FAST-NEXT: %[[V1:.+]] = stablehlo.multiply %arg1, %[[C1]]
// FAST-NEXT: %[[V2:.+]] = stablehlo.add %[[V0]], %[[V1]]
// FAST-NEXT: return %[[V2]]
func.func @collect_scaled_terms_decay(%x: tensor<4xf32>, %y: tensor<4xf32>) -> tensor<4xf32> {
  %c0 = stablehlo.constant dense<0.5> : tensor<4xf32>
  %0 = stablehlo.multiply %x, %c0 : tensor<4xf32>
  %1 = stablehlo.subtract %y, %0 : tensor<4xf32>
  %c1 = stablehlo.constant dense<4.0> : tensor<4xf32>
  %2 = stablehlo.multiply %1, %c1 : tensor<4xf32>
  %3 = stablehlo.subtract %x, %2 : tensor<4xf32>
  return %3 : tensor<4xf32>
}

// CHECK-LABEL: func.func @collect_scaled_terms_variable(
// ROUNDING-NEXT: %[[V0:.+]] = stablehlo.broadcast_in_dim %arg1, dims = []
// ROUNDING-NEXT: %[[C0:.+]] = stablehlo.constant dense<5.000000e-01>
// ROUNDING-NEXT: %[[V1:.+]] = stablehlo.multiply %arg0, %[[C0]]
// ROUNDING-NEXT: %[[V2:.+]] = stablehlo.add %arg2, %[[V1]]
// ROUNDING-NEXT: %[[V3:.+]] = stablehlo.multiply %[[V0]], %[[V2]]
// ROUNDING-NEXT: %[[V4:.+]] = stablehlo.add %arg0, %[[V3]]
// ROUNDING-NEXT: return %[[V4]]
// FAST-NEXT: %[[V0:.+]] = stablehlo.broadcast_in_dim %arg1, dims = []
// FAST-NEXT: %[[C0:.+]] = stablehlo.constant dense<5.000000e-01>
// FAST-NEXT: %[[V1:.+]] = stablehlo.multiply %arg1, %[[C0]]
// FAST-NEXT: %[[C1:.+]] = stablehlo.constant dense<1.000000e+00>
// FAST-NEXT: %[[V2:.+]] = stablehlo.add %[[V1]], %[[C1]]
// FAST-NEXT: %[[V3:.+]] = stablehlo.broadcast_in_dim %[[V2]], dims = []
// FAST-NEXT: %[[V4:.+]] = stablehlo.multiply %arg0, %[[V3]]
// FAST-NEXT: %[[V5:.+]] = stablehlo.multiply %arg2, %[[V0]]
// FAST-NEXT: %[[V6:.+]] = stablehlo.add %[[V4]], %[[V5]]
// FAST-NEXT: return %[[V6]]
func.func @collect_scaled_terms_variable(%x: tensor<2x3xf32>, %s: tensor<f32>, %y: tensor<2x3xf32>) -> tensor<2x3xf32> {
  %0 = stablehlo.broadcast_in_dim %s, dims = [] : (tensor<f32>) -> tensor<2x3xf32>
  %c0 = stablehlo.constant dense<0.5> : tensor<2x3xf32>
  %1 = stablehlo.multiply %x, %c0 : tensor<2x3xf32>
  %2 = stablehlo.add %y, %1 : tensor<2x3xf32>
  %3 = stablehlo.multiply %0, %2 : tensor<2x3xf32>
  %4 = stablehlo.add %x, %3 : tensor<2x3xf32>
  return %4 : tensor<2x3xf32>
}

// CHECK-LABEL: func.func @negative_collect_scaled_terms_not_a_scale(
// CHECK-NEXT: %[[V0:.+]] = stablehlo.multiply %arg0, %arg1
// CHECK-NEXT: %[[V1:.+]] = stablehlo.add %arg0, %[[V0]]
// CHECK-NEXT: return %[[V1]]
func.func @negative_collect_scaled_terms_not_a_scale(%x: tensor<4xf32>, %y: tensor<4xf32>) -> tensor<4xf32> {
  %0 = stablehlo.multiply %x, %y : tensor<4xf32>
  %1 = stablehlo.add %x, %0 : tensor<4xf32>
  return %1 : tensor<4xf32>
}

// CHECK-LABEL: func.func @negative_collect_scaled_terms_narrow(
// CHECK-NEXT: %[[C0:.+]] = stablehlo.constant dense<2.500000e-01>
// CHECK-NEXT: %[[V0:.+]] = stablehlo.multiply %arg0, %[[C0]]
// CHECK-NEXT: %[[V1:.+]] = stablehlo.add %arg0, %[[V0]]
// CHECK-NEXT: return %[[V1]]
func.func @negative_collect_scaled_terms_narrow(%x: tensor<4xbf16>) -> tensor<4xbf16> {
  %c0 = stablehlo.constant dense<0.25> : tensor<4xbf16>
  %0 = stablehlo.multiply %x, %c0 : tensor<4xbf16>
  %1 = stablehlo.add %x, %0 : tensor<4xbf16>
  return %1 : tensor<4xbf16>
}

// CHECK-LABEL: func.func @select_of_scaled(
// CHECK-NEXT: %[[C0:.+]] = stablehlo.constant dense<1.000000e+00>
// CHECK-NEXT: %[[V0:.+]] = stablehlo.select %arg0, %[[C0]], %arg2
// CHECK-NEXT: %[[V1:.+]] = stablehlo.broadcast_in_dim %[[V0]], dims = []
// CHECK-NEXT: %[[V2:.+]] = stablehlo.divide %arg1, %[[V1]]
// CHECK-NEXT: return %[[V2]]
func.func @select_of_scaled(%ps: tensor<i1>, %x: tensor<2x3xf32>, %s: tensor<f32>) -> tensor<2x3xf32> {
  %0 = stablehlo.broadcast_in_dim %ps, dims = [] : (tensor<i1>) -> tensor<2x3xi1>
  %1 = stablehlo.broadcast_in_dim %s, dims = [] : (tensor<f32>) -> tensor<2x3xf32>
  %2 = stablehlo.divide %x, %1 : tensor<2x3xf32>
  %3 = stablehlo.select %0, %x, %2 : tensor<2x3xi1>, tensor<2x3xf32>
  return %3 : tensor<2x3xf32>
}

// CHECK-LABEL: func.func @negative_select_of_scaled_varying_predicate(
// CHECK-NEXT: %[[V0:.+]] = stablehlo.broadcast_in_dim %arg2, dims = []
// CHECK-NEXT: %[[V1:.+]] = stablehlo.divide %arg1, %[[V0]]
// CHECK-NEXT: %[[V2:.+]] = stablehlo.select %arg0, %arg1, %[[V1]]
// CHECK-NEXT: return %[[V2]]
func.func @negative_select_of_scaled_varying_predicate(%p: tensor<2x3xi1>, %x: tensor<2x3xf32>, %s: tensor<f32>) -> tensor<2x3xf32> {
  %0 = stablehlo.broadcast_in_dim %s, dims = [] : (tensor<f32>) -> tensor<2x3xf32>
  %1 = stablehlo.divide %x, %0 : tensor<2x3xf32>
  %2 = stablehlo.select %p, %x, %1 : tensor<2x3xi1>, tensor<2x3xf32>
  return %2 : tensor<2x3xf32>
}

// CHECK-LABEL: func.func @negative_select_of_scaled_other_value(
// CHECK-NEXT: %[[V0:.+]] = stablehlo.broadcast_in_dim %arg3, dims = []
// CHECK-NEXT: %[[V1:.+]] = stablehlo.divide %arg2, %[[V0]]
// CHECK-NEXT: %[[V2:.+]] = stablehlo.select %arg0, %arg1, %[[V1]]
// CHECK-NEXT: return %[[V2]]
func.func @negative_select_of_scaled_other_value(%ps: tensor<i1>, %y: tensor<2x3xf32>, %x: tensor<2x3xf32>, %s: tensor<f32>) -> tensor<2x3xf32> {
  %0 = stablehlo.broadcast_in_dim %s, dims = [] : (tensor<f32>) -> tensor<2x3xf32>
  %1 = stablehlo.divide %x, %0 : tensor<2x3xf32>
  %2 = stablehlo.select %ps, %y, %1 : tensor<i1>, tensor<2x3xf32>
  return %2 : tensor<2x3xf32>
}
