// RUN: opt-tool --simplify --backend=coreml --only=inline-composite,composite-to-chlo %s | FileCheck %s

// CHECK-LABEL: func.func @inline_composite(
// CHECK:         stablehlo.abs %arg0
// CHECK-NOT:     composite
func.func @inline_composite(%x: tensor<4xf32>) -> tensor<4xf32> {
  %r = stablehlo.composite "acme.outer" %x {decomposition = @outer} : (tensor<4xf32>) -> tensor<4xf32>
  return %r : tensor<4xf32>
}

// CHECK-LABEL: func.func @composite_to_chlo(
// CHECK:         chlo.erf %arg0
func.func @composite_to_chlo(%x: tensor<4xf32>) -> tensor<4xf32> {
  %r = stablehlo.composite "chlo.erf" %x {decomposition = @erf} : (tensor<4xf32>) -> tensor<4xf32>
  return %r : tensor<4xf32>
}

// CHECK-LABEL: func.func @composite_to_chlo_top_k(
// CHECK:         chlo.top_k(%arg0, k = 2)
func.func @composite_to_chlo_top_k(%x: tensor<4xf32>) -> (tensor<2xf32>, tensor<2xi32>) {
  %r:2 = stablehlo.composite "chlo.top_k" %x {composite_attributes = {k = 2 : i64}, decomposition = @top} : (tensor<4xf32>) -> (tensor<2xf32>, tensor<2xi32>)
  return %r#0, %r#1 : tensor<2xf32>, tensor<2xi32>
}

func.func private @outer(%x: tensor<4xf32>) -> tensor<4xf32> {
  %r = stablehlo.composite "acme.inner" %x {decomposition = @inner} : (tensor<4xf32>) -> tensor<4xf32>
  return %r : tensor<4xf32>
}

func.func private @inner(%x: tensor<4xf32>) -> tensor<4xf32> {
  %r = stablehlo.abs %x : tensor<4xf32>
  return %r : tensor<4xf32>
}

func.func private @erf(%x: tensor<4xf32>) -> tensor<4xf32> {
  %r = chlo.erf %x : tensor<4xf32> -> tensor<4xf32>
  return %r : tensor<4xf32>
}

func.func private @top(%x: tensor<4xf32>) -> (tensor<2xf32>, tensor<2xi32>) {
  %r:2 = chlo.top_k(%x, k = 2) : tensor<4xf32> -> (tensor<2xf32>, tensor<2xi32>)
  return %r#0, %r#1 : tensor<2xf32>, tensor<2xi32>
}
