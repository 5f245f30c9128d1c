// RUN: opt-tool --simplify --backend=xla --only=legal-constants %s | FileCheck %s

// CHECK-LABEL: func.func @inline_resource(
// CHECK:         dense<[1.000000e+00, -2.000000e+00]>
func.func @inline_resource() -> tensor<2xf32> {
  %r = stablehlo.constant dense_resource<weights> : tensor<2xf32>
  return %r : tensor<2xf32>
}

{-# dialect_resources: { builtin: { weights: "0x040000000000803F000000C0" } } #-}
