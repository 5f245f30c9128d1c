// RUN: opt-tool --simplify --only=dynamic-slice-by-parts %s | FileCheck %s

// CHECK-LABEL: func.func @dynamic_slice_by_parts(
// CHECK-COUNT-2: stablehlo.dynamic_slice
// CHECK-NOT:     stablehlo.dynamic_slice
// CHECK:         return
func.func @dynamic_slice_by_parts(%x: tensor<5x2x16xf32>, %i: tensor<i32>) -> tensor<2x8xf32> {
  %0 = stablehlo.dynamic_slice %x, %i, %i, %i, sizes = [1, 2, 16] : (tensor<5x2x16xf32>, tensor<i32>, tensor<i32>, tensor<i32>) -> tensor<1x2x16xf32>
  %1 = stablehlo.reshape %0 : (tensor<1x2x16xf32>) -> tensor<2x16xf32>
  %2 = stablehlo.slice %1 [0:2, 0:8] : (tensor<2x16xf32>) -> tensor<2x8xf32>
  %3 = stablehlo.slice %1 [0:2, 8:16] : (tensor<2x16xf32>) -> tensor<2x8xf32>
  %4 = stablehlo.multiply %2, %3 : tensor<2x8xf32>
  return %4 : tensor<2x8xf32>
}

// CHECK-LABEL: func.func @negative_short_parts(
// CHECK-COUNT-1: stablehlo.dynamic_slice
// CHECK-NOT:     stablehlo.dynamic_slice
// CHECK:         return
func.func @negative_short_parts(%x: tensor<5x2x16xf32>, %i: tensor<i32>) -> tensor<2x4xf32> {
  %0 = stablehlo.dynamic_slice %x, %i, %i, %i, sizes = [1, 2, 16] : (tensor<5x2x16xf32>, tensor<i32>, tensor<i32>, tensor<i32>) -> tensor<1x2x16xf32>
  %1 = stablehlo.reshape %0 : (tensor<1x2x16xf32>) -> tensor<2x16xf32>
  %2 = stablehlo.slice %1 [0:2, 0:4] : (tensor<2x16xf32>) -> tensor<2x4xf32>
  %3 = stablehlo.slice %1 [0:2, 8:12] : (tensor<2x16xf32>) -> tensor<2x4xf32>
  %4 = stablehlo.multiply %2, %3 : tensor<2x4xf32>
  return %4 : tensor<2x4xf32>
}

// CHECK-LABEL: func.func @negative_strided_parts(
// CHECK-COUNT-1: stablehlo.dynamic_slice
// CHECK-NOT:     stablehlo.dynamic_slice
// CHECK:         return
func.func @negative_strided_parts(%x: tensor<5x2x16xf32>, %i: tensor<i32>) -> tensor<2x8xf32> {
  %0 = stablehlo.dynamic_slice %x, %i, %i, %i, sizes = [1, 2, 16] : (tensor<5x2x16xf32>, tensor<i32>, tensor<i32>, tensor<i32>) -> tensor<1x2x16xf32>
  %1 = stablehlo.reshape %0 : (tensor<1x2x16xf32>) -> tensor<2x16xf32>
  %2 = stablehlo.slice %1 [0:2, 0:16:2] : (tensor<2x16xf32>) -> tensor<2x8xf32>
  %3 = stablehlo.slice %1 [0:2, 1:16:2] : (tensor<2x16xf32>) -> tensor<2x8xf32>
  %4 = stablehlo.multiply %2, %3 : tensor<2x8xf32>
  return %4 : tensor<2x8xf32>
}

// CHECK-LABEL: func.func @negative_other_axis(
// CHECK-COUNT-1: stablehlo.dynamic_slice
// CHECK-NOT:     stablehlo.dynamic_slice
// CHECK:         return
func.func @negative_other_axis(%x: tensor<5x2x16xf32>, %i: tensor<i32>) -> tensor<1x8xf32> {
  %0 = stablehlo.dynamic_slice %x, %i, %i, %i, sizes = [1, 2, 16] : (tensor<5x2x16xf32>, tensor<i32>, tensor<i32>, tensor<i32>) -> tensor<1x2x16xf32>
  %1 = stablehlo.reshape %0 : (tensor<1x2x16xf32>) -> tensor<2x16xf32>
  %2 = stablehlo.slice %1 [0:1, 0:8] : (tensor<2x16xf32>) -> tensor<1x8xf32>
  %3 = stablehlo.slice %1 [1:2, 8:16] : (tensor<2x16xf32>) -> tensor<1x8xf32>
  %4 = stablehlo.multiply %2, %3 : tensor<1x8xf32>
  return %4 : tensor<1x8xf32>
}

// CHECK-LABEL: func.func @negative_also_read_whole(
// CHECK-COUNT-1: stablehlo.dynamic_slice
// CHECK-NOT:     stablehlo.dynamic_slice
// CHECK:         return
func.func @negative_also_read_whole(%x: tensor<5x2x16xf32>, %i: tensor<i32>) -> (tensor<2x8xf32>, tensor<2x16xf32>) {
  %0 = stablehlo.dynamic_slice %x, %i, %i, %i, sizes = [1, 2, 16] : (tensor<5x2x16xf32>, tensor<i32>, tensor<i32>, tensor<i32>) -> tensor<1x2x16xf32>
  %1 = stablehlo.reshape %0 : (tensor<1x2x16xf32>) -> tensor<2x16xf32>
  %2 = stablehlo.slice %1 [0:2, 0:8] : (tensor<2x16xf32>) -> tensor<2x8xf32>
  %3 = stablehlo.slice %1 [0:2, 8:16] : (tensor<2x16xf32>) -> tensor<2x8xf32>
  %4 = stablehlo.multiply %2, %3 : tensor<2x8xf32>
  return %4, %1 : tensor<2x8xf32>, tensor<2x16xf32>
}

// CHECK-LABEL: func.func @negative_merged_axes(
// CHECK-COUNT-1: stablehlo.dynamic_slice
// CHECK-NOT:     stablehlo.dynamic_slice
// CHECK:         return
func.func @negative_merged_axes(%x: tensor<5x2x16xf32>, %i: tensor<i32>) -> tensor<16xf32> {
  %0 = stablehlo.dynamic_slice %x, %i, %i, %i, sizes = [1, 2, 16] : (tensor<5x2x16xf32>, tensor<i32>, tensor<i32>, tensor<i32>) -> tensor<1x2x16xf32>
  %1 = stablehlo.reshape %0 : (tensor<1x2x16xf32>) -> tensor<32xf32>
  %2 = stablehlo.slice %1 [0:16] : (tensor<32xf32>) -> tensor<16xf32>
  %3 = stablehlo.slice %1 [16:32] : (tensor<32xf32>) -> tensor<16xf32>
  %4 = stablehlo.multiply %2, %3 : tensor<16xf32>
  return %4 : tensor<16xf32>
}

// CHECK-LABEL: func.func @negative_unknown_start(
// CHECK-COUNT-1: stablehlo.dynamic_slice
// CHECK-NOT:     stablehlo.dynamic_slice
// CHECK:         return
func.func @negative_unknown_start(%x: tensor<5x2x20xf32>, %i: tensor<i32>) -> tensor<2x8xf32> {
  %0 = stablehlo.dynamic_slice %x, %i, %i, %i, sizes = [1, 2, 16] : (tensor<5x2x20xf32>, tensor<i32>, tensor<i32>, tensor<i32>) -> tensor<1x2x16xf32>
  %1 = stablehlo.reshape %0 : (tensor<1x2x16xf32>) -> tensor<2x16xf32>
  %2 = stablehlo.slice %1 [0:2, 0:8] : (tensor<2x16xf32>) -> tensor<2x8xf32>
  %3 = stablehlo.slice %1 [0:2, 8:16] : (tensor<2x16xf32>) -> tensor<2x8xf32>
  %4 = stablehlo.multiply %2, %3 : tensor<2x8xf32>
  return %4 : tensor<2x8xf32>
}

// CHECK-LABEL: func.func @negative_narrow_start(
// CHECK-COUNT-1: stablehlo.dynamic_slice
// CHECK-NOT:     stablehlo.dynamic_slice
// CHECK:         return
func.func @negative_narrow_start(%x: tensor<5x2x400xf32>, %i: tensor<i8>) -> tensor<2x200xf32> {
  %0 = stablehlo.dynamic_slice %x, %i, %i, %i, sizes = [1, 2, 400] : (tensor<5x2x400xf32>, tensor<i8>, tensor<i8>, tensor<i8>) -> tensor<1x2x400xf32>
  %1 = stablehlo.reshape %0 : (tensor<1x2x400xf32>) -> tensor<2x400xf32>
  %2 = stablehlo.slice %1 [0:2, 0:200] : (tensor<2x400xf32>) -> tensor<2x200xf32>
  %3 = stablehlo.slice %1 [0:2, 200:400] : (tensor<2x400xf32>) -> tensor<2x200xf32>
  %4 = stablehlo.multiply %2, %3 : tensor<2x200xf32>
  return %4 : tensor<2x200xf32>
}
