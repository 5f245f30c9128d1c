// RUN: opt-tool --simplify --only=copy %s | FileCheck %s --check-prefix=HINTS
// RUN: opt-tool --simplify --only=copy --layout-sensitive %s | FileCheck %s --check-prefix=KEPT

// HINTS-LABEL: func.func @copy_to_operand(
// HINTS-NEXT:    return %arg0
// KEPT-LABEL: func.func @copy_to_operand(
// KEPT-NEXT:    return %arg0
func.func @copy_to_operand(%x: tensor<f32>) -> tensor<f32> {
  %0 = mhlo.copy %x : tensor<f32>
  return %0 : tensor<f32>
}

// HINTS-LABEL: func.func @main(
// HINTS-NEXT:    return %arg0
// KEPT-LABEL: func.func @main(
// KEPT-NEXT:    %[[C:.+]] = mhlo.copy %arg0 {result_layout = dense<[1, 2, 0]>
// KEPT-NEXT:    return %[[C]]
func.func @main(%x: tensor<2x3x4xf32>) -> tensor<2x3x4xf32> {
  %0 = mhlo.copy %x {result_layout = dense<[0, 1, 2]> : tensor<3xindex>} : tensor<2x3x4xf32>
  %1 = mhlo.copy %0 {result_layout = dense<[1, 2, 0]> : tensor<3xindex>} : tensor<2x3x4xf32>
  return %1 : tensor<2x3x4xf32>
}

// HINTS-LABEL: func.func @negative_copy_to_operand_feeds_a_bitcast(
// HINTS-NEXT:    mhlo.copy %arg0 {result_layout = dense<[0, 1]>
// KEPT-LABEL: func.func @negative_copy_to_operand_feeds_a_bitcast(
// KEPT-NEXT:    mhlo.copy %arg0 {result_layout = dense<[0, 1]>
func.func @negative_copy_to_operand_feeds_a_bitcast(%x: tensor<2x3xf32>) -> tensor<6xf32> {
  %0 = mhlo.copy %x {result_layout = dense<[0, 1]> : tensor<2xindex>} : tensor<2x3xf32>
  %1 = mhlo.bitcast %0 {source_layout = dense<[0, 1]> : tensor<2xindex>} : (tensor<2x3xf32>) -> tensor<6xf32>
  return %1 : tensor<6xf32>
}
