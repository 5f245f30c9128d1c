// RUN: opt-tool --simplify --only=complex --numerics=exact %s | FileCheck %s

// CHECK-LABEL: func.func @complex_of_parts(
// CHECK-NEXT: return %arg0
func.func @complex_of_parts(%z: tensor<4xcomplex<f32>>) -> tensor<4xcomplex<f32>> {
  %0 = stablehlo.real %z : (tensor<4xcomplex<f32>>) -> tensor<4xf32>
  %1 = stablehlo.imag %z : (tensor<4xcomplex<f32>>) -> tensor<4xf32>
  %2 = stablehlo.complex %0, %1 : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xcomplex<f32>>
  return %2 : tensor<4xcomplex<f32>>
}

// CHECK-LABEL: func.func @negative_complex_of_parts_two_sources(
// CHECK-NEXT: %[[V0:.+]] = stablehlo.real %arg0
// CHECK-NEXT: %[[V1:.+]] = stablehlo.imag %arg1
// CHECK-NEXT: %[[V2:.+]] = stablehlo.complex %[[V0]], %[[V1]]
// CHECK-NEXT: return %[[V2]]
func.func @negative_complex_of_parts_two_sources(%z: tensor<4xcomplex<f32>>, %w: tensor<4xcomplex<f32>>) -> tensor<4xcomplex<f32>> {
  %0 = stablehlo.real %z : (tensor<4xcomplex<f32>>) -> tensor<4xf32>
  %1 = stablehlo.imag %w : (tensor<4xcomplex<f32>>) -> tensor<4xf32>
  %2 = stablehlo.complex %0, %1 : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xcomplex<f32>>
  return %2 : tensor<4xcomplex<f32>>
}

// CHECK-LABEL: func.func @negative_complex_of_parts_swapped(
// CHECK-NEXT: %[[V0:.+]] = stablehlo.imag %arg0
// CHECK-NEXT: %[[V1:.+]] = stablehlo.real %arg0
// CHECK-NEXT: %[[V2:.+]] = stablehlo.complex %[[V0]], %[[V1]]
// CHECK-NEXT: return %[[V2]]
func.func @negative_complex_of_parts_swapped(%z: tensor<4xcomplex<f32>>) -> tensor<4xcomplex<f32>> {
  %0 = stablehlo.imag %z : (tensor<4xcomplex<f32>>) -> tensor<4xf32>
  %1 = stablehlo.real %z : (tensor<4xcomplex<f32>>) -> tensor<4xf32>
  %2 = stablehlo.complex %0, %1 : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xcomplex<f32>>
  return %2 : tensor<4xcomplex<f32>>
}

// CHECK-LABEL: func.func @real_of_complex(
// CHECK-NEXT: return %arg0
func.func @real_of_complex(%x: tensor<4xf32>, %y: tensor<4xf32>) -> tensor<4xf32> {
  %0 = stablehlo.complex %x, %y : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xcomplex<f32>>
  %1 = stablehlo.real %0 : (tensor<4xcomplex<f32>>) -> tensor<4xf32>
  return %1 : tensor<4xf32>
}

// CHECK-LABEL: func.func @imag_of_complex(
// CHECK-NEXT: return %arg1
func.func @imag_of_complex(%x: tensor<4xf32>, %y: tensor<4xf32>) -> tensor<4xf32> {
  %0 = stablehlo.complex %x, %y : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xcomplex<f32>>
  %1 = stablehlo.imag %0 : (tensor<4xcomplex<f32>>) -> tensor<4xf32>
  return %1 : tensor<4xf32>
}

// CHECK-LABEL: func.func @real_of_float(
// CHECK-NEXT: return %arg0
func.func @real_of_float(%x: tensor<4xf32>) -> tensor<4xf32> {
  %0 = stablehlo.real %x : tensor<4xf32>
  return %0 : tensor<4xf32>
}

// CHECK-LABEL: func.func @imag_of_float(
// CHECK-NEXT: %[[C0:.+]] = stablehlo.constant dense<0.000000e+00>
// CHECK-NEXT: return %[[C0]]
func.func @imag_of_float(%x: tensor<4xf32>) -> tensor<4xf32> {
  %0 = stablehlo.imag %x : tensor<4xf32>
  return %0 : tensor<4xf32>
}
