// RUN: opt-tool --simplify --layout-sensitive --only=layout %s | FileCheck %s
// RUN: opt-tool --simplify --layout-sensitive --only=layout --disable=copy-to-bitcast,reshape-to-bitcast %s | FileCheck %s --check-prefix=VETO

// Only the parameters of @main have a known layout. test/passes/test_layouts.py has a program for each precondition.

// CHECK-LABEL: func.func @main(
// CHECK-NEXT:    %[[COPY:.+]] = mhlo.bitcast %arg0 {result_layout = dense<[0, 2, 1]>
// CHECK-NEXT:    %[[TURN:.+]] = mhlo.bitcast %arg0 {result_layout = dense<[0, 1, 2]>
// CHECK-NEXT:    %[[FLAT:.+]] = mhlo.bitcast %arg0 {result_layout = dense<[0, 1]>
// CHECK-NEXT:    %[[ROWS:.+]] = mhlo.bitcast %arg1 {{.*}} -> tensor<4x2xf32>
// CHECK-NEXT:    %[[KERNEL:.+]] = mhlo.bitcast %arg2 {{.*}} -> tensor<2x3xf32>
// CHECK-NEXT:    %[[DOT:.+]] = stablehlo.dot_general %[[ROWS]], %[[KERNEL]]
// CHECK-NEXT:    %[[CONV:.+]] = mhlo.bitcast %[[DOT]]
// CHECK-NEXT:    return %[[COPY]], %[[TURN]], %[[FLAT]], %arg0, %[[CONV]]
// VETO-LABEL: func.func @main(
// VETO-NEXT:    mhlo.copy %arg0
// VETO:         stablehlo.reshape %arg0 {result_layout = dense<[0, 1]>
func.func @main(%x: tensor<1x2x3xf32>, %image: tensor<2x2x2xf32>, %w: tensor<1x2x3xf32>)
    -> (tensor<1x2x3xf32>, tensor<3x2x1xf32>, tensor<1x6xf32>, tensor<1x2x3xf32>, tensor<2x2x3xf32>) {
  %copy = mhlo.copy %x {result_layout = dense<[0, 2, 1]> : tensor<3xindex>} : tensor<1x2x3xf32>
  %turn = stablehlo.transpose %x, dims = [2, 1, 0] {result_layout = dense<[0, 1, 2]> : tensor<3xindex>} : (tensor<1x2x3xf32>) -> tensor<3x2x1xf32>
  %row = stablehlo.reshape %x : (tensor<1x2x3xf32>) -> tensor<1x6xf32>
  %flat = mhlo.copy %row {result_layout = dense<[0, 1]> : tensor<2xindex>} : tensor<1x6xf32>
  %there = mhlo.bitcast %x : (tensor<1x2x3xf32>) -> tensor<6xf32>
  %back = mhlo.bitcast %there : (tensor<6xf32>) -> tensor<1x2x3xf32>
  %conv = stablehlo.convolution(%image, %w) dim_numbers = [b, 0, f]x[0, i, o]->[b, 0, f], window = {}
      {batch_group_count = 1 : i64, feature_group_count = 1 : i64} : (tensor<2x2x2xf32>, tensor<1x2x3xf32>) -> tensor<2x2x3xf32>
  return %copy, %turn, %flat, %back, %conv : tensor<1x2x3xf32>, tensor<3x2x1xf32>, tensor<1x6xf32>, tensor<1x2x3xf32>, tensor<2x2x3xf32>
}
