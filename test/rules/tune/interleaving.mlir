// RUN: opt-tool --simplify --enable=tune-interleaving --only=tune-interleaving %s | FileCheck %s

// CHECK-LABEL: func.func @interleave_by_transpose(
// CHECK:         concatenate{{.*}} -> tensor<3x1024xf32>
// CHECK-NEXT:    transpose
// CHECK:         return
func.func @interleave_by_transpose(%x: tensor<1024x1xf32>, %y: tensor<1024x1xf32>) -> tensor<1024x3xf32> {
  %0 = stablehlo.concatenate %x, %y, %x, dim = 1 : (tensor<1024x1xf32>, tensor<1024x1xf32>, tensor<1024x1xf32>) -> tensor<1024x3xf32>
  return %0 : tensor<1024x3xf32>
}

// CHECK-LABEL: func.func @negative_many_columns(
// CHECK-NOT:     transpose
// CHECK:         return
func.func @negative_many_columns(%x: tensor<1024x1xf32>, %y: tensor<1024x1xf32>) -> tensor<1024x9xf32> {
  %0 = stablehlo.concatenate %x, %y, %x, %y, %x, %y, %x, %y, %x, dim = 1 : (tensor<1024x1xf32>, tensor<1024x1xf32>, tensor<1024x1xf32>, tensor<1024x1xf32>, tensor<1024x1xf32>, tensor<1024x1xf32>, tensor<1024x1xf32>, tensor<1024x1xf32>, tensor<1024x1xf32>) -> tensor<1024x9xf32>
  return %0 : tensor<1024x9xf32>
}

// CHECK-LABEL: func.func @negative_short_columns(
// CHECK-NOT:     transpose
// CHECK:         return
func.func @negative_short_columns(%x: tensor<1023x1xf32>, %y: tensor<1023x1xf32>) -> tensor<1023x3xf32> {
  %0 = stablehlo.concatenate %x, %y, %x, dim = 1 : (tensor<1023x1xf32>, tensor<1023x1xf32>, tensor<1023x1xf32>) -> tensor<1023x3xf32>
  return %0 : tensor<1023x3xf32>
}

// CHECK-LABEL: func.func @negative_thick_columns(
// CHECK-NOT:     transpose
// CHECK:         return
func.func @negative_thick_columns(%x: tensor<1024x2xf32>, %y: tensor<1024x2xf32>) -> tensor<1024x6xf32> {
  %0 = stablehlo.concatenate %x, %y, %x, dim = 1 : (tensor<1024x2xf32>, tensor<1024x2xf32>, tensor<1024x2xf32>) -> tensor<1024x6xf32>
  return %0 : tensor<1024x6xf32>
}

// CHECK-LABEL: func.func @negative_rows(
// CHECK-NOT:     transpose
// CHECK:         return
func.func @negative_rows(%x: tensor<1x1024xf32>, %y: tensor<1x1024xf32>) -> tensor<3x1024xf32> {
  %0 = stablehlo.concatenate %x, %y, %x, dim = 0 : (tensor<1x1024xf32>, tensor<1x1024xf32>, tensor<1x1024xf32>) -> tensor<3x1024xf32>
  return %0 : tensor<3x1024xf32>
}

// CHECK-LABEL: func.func @negative_sliced(
// CHECK-NOT:     transpose
// CHECK:         return
func.func @negative_sliced(%x: tensor<1024x1xf32>, %y: tensor<1024x1xf32>) -> (tensor<1024x3xf32>, tensor<1024x1xf32>) {
  %0 = stablehlo.concatenate %x, %y, %x, dim = 1 : (tensor<1024x1xf32>, tensor<1024x1xf32>, tensor<1024x1xf32>) -> tensor<1024x3xf32>
  %1 = stablehlo.slice %0 [0:1024, 0:1] : (tensor<1024x3xf32>) -> tensor<1024x1xf32>
  return %0, %1 : tensor<1024x3xf32>, tensor<1024x1xf32>
}

// CHECK-LABEL: func.func @negative_much_work(
// CHECK-NOT:     transpose
// CHECK:         return
func.func @negative_much_work(%x: tensor<1024x1xf32>, %y: tensor<1024x1xf32>) -> tensor<1024x3xf32> {
  %e0 = stablehlo.tanh %x : tensor<1024x1xf32>
  %e1 = stablehlo.tanh %e0 : tensor<1024x1xf32>
  %e2 = stablehlo.tanh %e1 : tensor<1024x1xf32>
  %e3 = stablehlo.tanh %e2 : tensor<1024x1xf32>
  %e4 = stablehlo.tanh %e3 : tensor<1024x1xf32>
  %e5 = stablehlo.tanh %e4 : tensor<1024x1xf32>
  %e6 = stablehlo.tanh %e5 : tensor<1024x1xf32>
  %0 = stablehlo.concatenate %e6, %y, %x, dim = 1 : (tensor<1024x1xf32>, tensor<1024x1xf32>, tensor<1024x1xf32>) -> tensor<1024x3xf32>
  return %0 : tensor<1024x3xf32>
}
