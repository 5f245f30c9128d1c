// RUN: opt-tool --simplify --numerics=exact --backend=%S/eager.toml --only=tune-images %s | FileCheck %s

// CHECK-LABEL: func.func @store_shared_layer(
// CHECK:         stablehlo.add
// CHECK:         stablehlo.while
// CHECK:         stablehlo.dot_general
func.func @store_shared_layer(%arg0: tensor<2x2xf32>, %arg1: tensor<2x2xf32>, %arg2: tensor<2x2xf32>, %arg3: tensor<2x2xf32>) -> tensor<2x2xf32> {
  %0 = stablehlo.dot_general %arg0, %arg1, contracting_dims = [1] x [0] : (tensor<2x2xf32>, tensor<2x2xf32>) -> tensor<2x2xf32>
  %1 = stablehlo.dot_general %arg0, %arg2, contracting_dims = [1] x [0] : (tensor<2x2xf32>, tensor<2x2xf32>) -> tensor<2x2xf32>
  %2 = stablehlo.add %0, %1 : tensor<2x2xf32>
  %3 = stablehlo.dot_general %2, %arg3, contracting_dims = [1] x [0] : (tensor<2x2xf32>, tensor<2x2xf32>) -> tensor<2x2xf32>
  %4 = stablehlo.add %3, %2 : tensor<2x2xf32>
  return %4 : tensor<2x2xf32>
}

// CHECK-LABEL: func.func @store_shared_layer_of_taps(
// CHECK:         stablehlo.while
// CHECK:         stablehlo.reduce
func.func @store_shared_layer_of_taps(%arg0: tensor<10x3xf32>, %arg1: tensor<3xf32>) -> tensor<2x3xf32> {
  %0 = stablehlo.slice %arg0 [0:2, 0:3] : (tensor<10x3xf32>) -> tensor<2x3xf32>
  %1 = stablehlo.broadcast_in_dim %arg1, dims = [1] : (tensor<3xf32>) -> tensor<2x3xf32>
  %2 = stablehlo.multiply %0, %1 : tensor<2x3xf32>
  %3 = stablehlo.slice %arg0 [1:3, 0:3] : (tensor<10x3xf32>) -> tensor<2x3xf32>
  %4 = stablehlo.multiply %3, %1 : tensor<2x3xf32>
  %5 = stablehlo.add %2, %4 : tensor<2x3xf32>
  %6 = stablehlo.slice %arg0 [2:4, 0:3] : (tensor<10x3xf32>) -> tensor<2x3xf32>
  %7 = stablehlo.multiply %6, %1 : tensor<2x3xf32>
  %8 = stablehlo.add %5, %7 : tensor<2x3xf32>
  %9 = stablehlo.slice %arg0 [3:5, 0:3] : (tensor<10x3xf32>) -> tensor<2x3xf32>
  %10 = stablehlo.multiply %9, %1 : tensor<2x3xf32>
  %11 = stablehlo.add %8, %10 : tensor<2x3xf32>
  %12 = stablehlo.slice %arg0 [4:6, 0:3] : (tensor<10x3xf32>) -> tensor<2x3xf32>
  %13 = stablehlo.multiply %12, %1 : tensor<2x3xf32>
  %14 = stablehlo.add %11, %13 : tensor<2x3xf32>
  %15 = stablehlo.slice %arg0 [5:7, 0:3] : (tensor<10x3xf32>) -> tensor<2x3xf32>
  %16 = stablehlo.multiply %15, %1 : tensor<2x3xf32>
  %17 = stablehlo.add %14, %16 : tensor<2x3xf32>
  %18 = stablehlo.slice %arg0 [6:8, 0:3] : (tensor<10x3xf32>) -> tensor<2x3xf32>
  %19 = stablehlo.multiply %18, %1 : tensor<2x3xf32>
  %20 = stablehlo.add %17, %19 : tensor<2x3xf32>
  %21 = stablehlo.slice %arg0 [7:9, 0:3] : (tensor<10x3xf32>) -> tensor<2x3xf32>
  %22 = stablehlo.multiply %21, %1 : tensor<2x3xf32>
  %23 = stablehlo.add %20, %22 : tensor<2x3xf32>
  %24 = stablehlo.slice %arg0 [8:10, 0:3] : (tensor<10x3xf32>) -> tensor<2x3xf32>
  %25 = stablehlo.multiply %24, %1 : tensor<2x3xf32>
  %26 = stablehlo.add %23, %25 : tensor<2x3xf32>
  %cst = stablehlo.constant dense<0.000000e+00> : tensor<f32>
  %27 = stablehlo.reduce(%26 init: %cst) applies stablehlo.add across dimensions = [1] : (tensor<2x3xf32>, tensor<f32>) -> tensor<2xf32>
  %28 = stablehlo.broadcast_in_dim %27, dims = [0] : (tensor<2xf32>) -> tensor<2x3xf32>
  %29 = stablehlo.subtract %26, %28 : tensor<2x3xf32>
  return %29 : tensor<2x3xf32>
}

// CHECK-LABEL: func.func @store_between_taps(
// CHECK:         stablehlo.while
// CHECK:         stablehlo.while
func.func @store_between_taps(%arg0: tensor<26x3xf32>, %arg1: tensor<3xf32>) -> tensor<2x3xf32> {
  %0 = stablehlo.slice %arg0 [0:2, 0:3] : (tensor<26x3xf32>) -> tensor<2x3xf32>
  %1 = stablehlo.broadcast_in_dim %arg1, dims = [1] : (tensor<3xf32>) -> tensor<2x3xf32>
  %2 = stablehlo.multiply %0, %1 : tensor<2x3xf32>
  %3 = stablehlo.slice %arg0 [1:3, 0:3] : (tensor<26x3xf32>) -> tensor<2x3xf32>
  %4 = stablehlo.multiply %3, %1 : tensor<2x3xf32>
  %5 = stablehlo.add %2, %4 : tensor<2x3xf32>
  %6 = stablehlo.slice %arg0 [2:4, 0:3] : (tensor<26x3xf32>) -> tensor<2x3xf32>
  %7 = stablehlo.multiply %6, %1 : tensor<2x3xf32>
  %8 = stablehlo.add %5, %7 : tensor<2x3xf32>
  %9 = stablehlo.slice %arg0 [3:5, 0:3] : (tensor<26x3xf32>) -> tensor<2x3xf32>
  %10 = stablehlo.multiply %9, %1 : tensor<2x3xf32>
  %11 = stablehlo.add %8, %10 : tensor<2x3xf32>
  %12 = stablehlo.slice %arg0 [4:6, 0:3] : (tensor<26x3xf32>) -> tensor<2x3xf32>
  %13 = stablehlo.multiply %12, %1 : tensor<2x3xf32>
  %14 = stablehlo.add %11, %13 : tensor<2x3xf32>
  %15 = stablehlo.slice %arg0 [5:7, 0:3] : (tensor<26x3xf32>) -> tensor<2x3xf32>
  %16 = stablehlo.multiply %15, %1 : tensor<2x3xf32>
  %17 = stablehlo.add %14, %16 : tensor<2x3xf32>
  %18 = stablehlo.slice %arg0 [6:8, 0:3] : (tensor<26x3xf32>) -> tensor<2x3xf32>
  %19 = stablehlo.multiply %18, %1 : tensor<2x3xf32>
  %20 = stablehlo.add %17, %19 : tensor<2x3xf32>
  %21 = stablehlo.slice %arg0 [7:9, 0:3] : (tensor<26x3xf32>) -> tensor<2x3xf32>
  %22 = stablehlo.multiply %21, %1 : tensor<2x3xf32>
  %23 = stablehlo.add %20, %22 : tensor<2x3xf32>
  %24 = stablehlo.slice %arg0 [8:10, 0:3] : (tensor<26x3xf32>) -> tensor<2x3xf32>
  %25 = stablehlo.multiply %24, %1 : tensor<2x3xf32>
  %26 = stablehlo.add %23, %25 : tensor<2x3xf32>
  %27 = stablehlo.slice %arg0 [9:11, 0:3] : (tensor<26x3xf32>) -> tensor<2x3xf32>
  %28 = stablehlo.multiply %27, %1 : tensor<2x3xf32>
  %29 = stablehlo.add %26, %28 : tensor<2x3xf32>
  %30 = stablehlo.slice %arg0 [10:12, 0:3] : (tensor<26x3xf32>) -> tensor<2x3xf32>
  %31 = stablehlo.multiply %30, %1 : tensor<2x3xf32>
  %32 = stablehlo.add %29, %31 : tensor<2x3xf32>
  %33 = stablehlo.slice %arg0 [11:13, 0:3] : (tensor<26x3xf32>) -> tensor<2x3xf32>
  %34 = stablehlo.multiply %33, %1 : tensor<2x3xf32>
  %35 = stablehlo.add %32, %34 : tensor<2x3xf32>
  %36 = stablehlo.slice %arg0 [12:14, 0:3] : (tensor<26x3xf32>) -> tensor<2x3xf32>
  %37 = stablehlo.multiply %36, %1 : tensor<2x3xf32>
  %38 = stablehlo.add %35, %37 : tensor<2x3xf32>
  %39 = stablehlo.slice %arg0 [13:15, 0:3] : (tensor<26x3xf32>) -> tensor<2x3xf32>
  %40 = stablehlo.multiply %39, %1 : tensor<2x3xf32>
  %41 = stablehlo.add %38, %40 : tensor<2x3xf32>
  %42 = stablehlo.slice %arg0 [14:16, 0:3] : (tensor<26x3xf32>) -> tensor<2x3xf32>
  %43 = stablehlo.multiply %42, %1 : tensor<2x3xf32>
  %44 = stablehlo.add %41, %43 : tensor<2x3xf32>
  %45 = stablehlo.slice %arg0 [15:17, 0:3] : (tensor<26x3xf32>) -> tensor<2x3xf32>
  %46 = stablehlo.multiply %45, %1 : tensor<2x3xf32>
  %47 = stablehlo.add %44, %46 : tensor<2x3xf32>
  %48 = stablehlo.slice %arg0 [16:18, 0:3] : (tensor<26x3xf32>) -> tensor<2x3xf32>
  %49 = stablehlo.multiply %48, %1 : tensor<2x3xf32>
  %50 = stablehlo.add %47, %49 : tensor<2x3xf32>
  %51 = stablehlo.slice %arg0 [17:19, 0:3] : (tensor<26x3xf32>) -> tensor<2x3xf32>
  %52 = stablehlo.multiply %51, %1 : tensor<2x3xf32>
  %53 = stablehlo.add %50, %52 : tensor<2x3xf32>
  %54 = stablehlo.slice %arg0 [18:20, 0:3] : (tensor<26x3xf32>) -> tensor<2x3xf32>
  %55 = stablehlo.multiply %54, %1 : tensor<2x3xf32>
  %56 = stablehlo.add %53, %55 : tensor<2x3xf32>
  %57 = stablehlo.slice %arg0 [19:21, 0:3] : (tensor<26x3xf32>) -> tensor<2x3xf32>
  %58 = stablehlo.multiply %57, %1 : tensor<2x3xf32>
  %59 = stablehlo.add %56, %58 : tensor<2x3xf32>
  %60 = stablehlo.slice %arg0 [20:22, 0:3] : (tensor<26x3xf32>) -> tensor<2x3xf32>
  %61 = stablehlo.multiply %60, %1 : tensor<2x3xf32>
  %62 = stablehlo.add %59, %61 : tensor<2x3xf32>
  %63 = stablehlo.slice %arg0 [21:23, 0:3] : (tensor<26x3xf32>) -> tensor<2x3xf32>
  %64 = stablehlo.multiply %63, %1 : tensor<2x3xf32>
  %65 = stablehlo.add %62, %64 : tensor<2x3xf32>
  %66 = stablehlo.slice %arg0 [22:24, 0:3] : (tensor<26x3xf32>) -> tensor<2x3xf32>
  %67 = stablehlo.multiply %66, %1 : tensor<2x3xf32>
  %68 = stablehlo.add %65, %67 : tensor<2x3xf32>
  %69 = stablehlo.slice %arg0 [23:25, 0:3] : (tensor<26x3xf32>) -> tensor<2x3xf32>
  %70 = stablehlo.multiply %69, %1 : tensor<2x3xf32>
  %71 = stablehlo.add %68, %70 : tensor<2x3xf32>
  %72 = stablehlo.slice %arg0 [24:26, 0:3] : (tensor<26x3xf32>) -> tensor<2x3xf32>
  %73 = stablehlo.multiply %72, %1 : tensor<2x3xf32>
  %74 = stablehlo.add %71, %73 : tensor<2x3xf32>
  return %74 : tensor<2x3xf32>
}

// CHECK-LABEL: func.func @negative_few_taps(
// CHECK-NOT:     stablehlo.while
func.func @negative_few_taps(%arg0: tensor<4x3xf32>, %arg1: tensor<3xf32>) -> tensor<2x3xf32> {
  %0 = stablehlo.slice %arg0 [0:2, 0:3] : (tensor<4x3xf32>) -> tensor<2x3xf32>
  %1 = stablehlo.broadcast_in_dim %arg1, dims = [1] : (tensor<3xf32>) -> tensor<2x3xf32>
  %2 = stablehlo.multiply %0, %1 : tensor<2x3xf32>
  %3 = stablehlo.slice %arg0 [1:3, 0:3] : (tensor<4x3xf32>) -> tensor<2x3xf32>
  %4 = stablehlo.multiply %3, %1 : tensor<2x3xf32>
  %5 = stablehlo.add %2, %4 : tensor<2x3xf32>
  %6 = stablehlo.slice %arg0 [2:4, 0:3] : (tensor<4x3xf32>) -> tensor<2x3xf32>
  %7 = stablehlo.multiply %6, %1 : tensor<2x3xf32>
  %8 = stablehlo.add %5, %7 : tensor<2x3xf32>
  %cst = stablehlo.constant dense<0.000000e+00> : tensor<f32>
  %9 = stablehlo.reduce(%8 init: %cst) applies stablehlo.add across dimensions = [1] : (tensor<2x3xf32>, tensor<f32>) -> tensor<2xf32>
  %10 = stablehlo.broadcast_in_dim %9, dims = [0] : (tensor<2xf32>) -> tensor<2x3xf32>
  %11 = stablehlo.subtract %8, %10 : tensor<2x3xf32>
  return %11 : tensor<2x3xf32>
}

// CHECK-LABEL: func.func @negative_one_layer(
// CHECK-NOT:     stablehlo.while
func.func @negative_one_layer(%arg0: tensor<2x2xf32>, %arg1: tensor<2x2xf32>, %arg2: tensor<2x2xf32>, %arg3: tensor<2x2xf32>) -> tensor<2x2xf32> {
  %0 = stablehlo.dot_general %arg0, %arg1, contracting_dims = [1] x [0] : (tensor<2x2xf32>, tensor<2x2xf32>) -> tensor<2x2xf32>
  %1 = stablehlo.add %0, %arg2 : tensor<2x2xf32>
  %2 = stablehlo.dot_general %1, %arg3, contracting_dims = [1] x [0] : (tensor<2x2xf32>, tensor<2x2xf32>) -> tensor<2x2xf32>
  %3 = stablehlo.add %2, %1 : tensor<2x2xf32>
  return %3 : tensor<2x2xf32>
}

// CHECK-LABEL: func.func @negative_no_product_reads_it(
// CHECK-NOT:     stablehlo.while
func.func @negative_no_product_reads_it(%arg0: tensor<2x2xf32>, %arg1: tensor<2x2xf32>, %arg2: tensor<2x2xf32>, %arg3: tensor<2x2xf32>) -> tensor<2x2xf32> {
  %0 = stablehlo.dot_general %arg0, %arg1, contracting_dims = [1] x [0] : (tensor<2x2xf32>, tensor<2x2xf32>) -> tensor<2x2xf32>
  %1 = stablehlo.dot_general %arg0, %arg2, contracting_dims = [1] x [0] : (tensor<2x2xf32>, tensor<2x2xf32>) -> tensor<2x2xf32>
  %2 = stablehlo.add %0, %1 : tensor<2x2xf32>
  %3 = stablehlo.multiply %2, %arg3 : tensor<2x2xf32>
  %4 = stablehlo.add %3, %2 : tensor<2x2xf32>
  return %4 : tensor<2x2xf32>
}

// CHECK-LABEL: func.func @negative_only_products_read_it(
// CHECK-NOT:     stablehlo.while
func.func @negative_only_products_read_it(%arg0: tensor<2x2xf32>, %arg1: tensor<2x2xf32>, %arg2: tensor<2x2xf32>, %arg3: tensor<2x2xf32>) -> tensor<2x2xf32> {
  %0 = stablehlo.dot_general %arg0, %arg1, contracting_dims = [1] x [0] : (tensor<2x2xf32>, tensor<2x2xf32>) -> tensor<2x2xf32>
  %1 = stablehlo.dot_general %arg0, %arg2, contracting_dims = [1] x [0] : (tensor<2x2xf32>, tensor<2x2xf32>) -> tensor<2x2xf32>
  %2 = stablehlo.add %0, %1 : tensor<2x2xf32>
  %3 = stablehlo.dot_general %2, %arg3, contracting_dims = [1] x [0] : (tensor<2x2xf32>, tensor<2x2xf32>) -> tensor<2x2xf32>
  %4 = stablehlo.dot_general %2, %arg1, contracting_dims = [1] x [0] : (tensor<2x2xf32>, tensor<2x2xf32>) -> tensor<2x2xf32>
  %5 = stablehlo.add %3, %4 : tensor<2x2xf32>
  return %5 : tensor<2x2xf32>
}

// CHECK-LABEL: func.func @store_between_taps_without_weights(
// CHECK:         stablehlo.while
func.func @store_between_taps_without_weights(%arg0: tensor<69xf32>) -> tensor<36xf32> {
  %0 = stablehlo.slice %arg0 [0:36] : (tensor<69xf32>) -> tensor<36xf32>
  %1 = stablehlo.slice %arg0 [1:37] : (tensor<69xf32>) -> tensor<36xf32>
  %2 = stablehlo.add %0, %1 : tensor<36xf32>
  %3 = stablehlo.slice %arg0 [2:38] : (tensor<69xf32>) -> tensor<36xf32>
  %4 = stablehlo.add %2, %3 : tensor<36xf32>
  %5 = stablehlo.slice %arg0 [3:39] : (tensor<69xf32>) -> tensor<36xf32>
  %6 = stablehlo.add %4, %5 : tensor<36xf32>
  %7 = stablehlo.slice %arg0 [4:40] : (tensor<69xf32>) -> tensor<36xf32>
  %8 = stablehlo.add %6, %7 : tensor<36xf32>
  %9 = stablehlo.slice %arg0 [5:41] : (tensor<69xf32>) -> tensor<36xf32>
  %10 = stablehlo.add %8, %9 : tensor<36xf32>
  %11 = stablehlo.slice %arg0 [6:42] : (tensor<69xf32>) -> tensor<36xf32>
  %12 = stablehlo.add %10, %11 : tensor<36xf32>
  %13 = stablehlo.slice %arg0 [7:43] : (tensor<69xf32>) -> tensor<36xf32>
  %14 = stablehlo.add %12, %13 : tensor<36xf32>
  %15 = stablehlo.slice %arg0 [8:44] : (tensor<69xf32>) -> tensor<36xf32>
  %16 = stablehlo.add %14, %15 : tensor<36xf32>
  %17 = stablehlo.slice %arg0 [9:45] : (tensor<69xf32>) -> tensor<36xf32>
  %18 = stablehlo.add %16, %17 : tensor<36xf32>
  %19 = stablehlo.slice %arg0 [10:46] : (tensor<69xf32>) -> tensor<36xf32>
  %20 = stablehlo.add %18, %19 : tensor<36xf32>
  %21 = stablehlo.slice %arg0 [11:47] : (tensor<69xf32>) -> tensor<36xf32>
  %22 = stablehlo.add %20, %21 : tensor<36xf32>
  %23 = stablehlo.slice %arg0 [12:48] : (tensor<69xf32>) -> tensor<36xf32>
  %24 = stablehlo.add %22, %23 : tensor<36xf32>
  %25 = stablehlo.slice %arg0 [13:49] : (tensor<69xf32>) -> tensor<36xf32>
  %26 = stablehlo.add %24, %25 : tensor<36xf32>
  %27 = stablehlo.slice %arg0 [14:50] : (tensor<69xf32>) -> tensor<36xf32>
  %28 = stablehlo.add %26, %27 : tensor<36xf32>
  %29 = stablehlo.slice %arg0 [15:51] : (tensor<69xf32>) -> tensor<36xf32>
  %30 = stablehlo.add %28, %29 : tensor<36xf32>
  %31 = stablehlo.slice %arg0 [16:52] : (tensor<69xf32>) -> tensor<36xf32>
  %32 = stablehlo.add %30, %31 : tensor<36xf32>
  %33 = stablehlo.slice %arg0 [17:53] : (tensor<69xf32>) -> tensor<36xf32>
  %34 = stablehlo.add %32, %33 : tensor<36xf32>
  %35 = stablehlo.slice %arg0 [18:54] : (tensor<69xf32>) -> tensor<36xf32>
  %36 = stablehlo.add %34, %35 : tensor<36xf32>
  %37 = stablehlo.slice %arg0 [19:55] : (tensor<69xf32>) -> tensor<36xf32>
  %38 = stablehlo.add %36, %37 : tensor<36xf32>
  %39 = stablehlo.slice %arg0 [20:56] : (tensor<69xf32>) -> tensor<36xf32>
  %40 = stablehlo.add %38, %39 : tensor<36xf32>
  %41 = stablehlo.slice %arg0 [21:57] : (tensor<69xf32>) -> tensor<36xf32>
  %42 = stablehlo.add %40, %41 : tensor<36xf32>
  %43 = stablehlo.slice %arg0 [22:58] : (tensor<69xf32>) -> tensor<36xf32>
  %44 = stablehlo.add %42, %43 : tensor<36xf32>
  %45 = stablehlo.slice %arg0 [23:59] : (tensor<69xf32>) -> tensor<36xf32>
  %46 = stablehlo.add %44, %45 : tensor<36xf32>
  %47 = stablehlo.slice %arg0 [24:60] : (tensor<69xf32>) -> tensor<36xf32>
  %48 = stablehlo.add %46, %47 : tensor<36xf32>
  %49 = stablehlo.slice %arg0 [25:61] : (tensor<69xf32>) -> tensor<36xf32>
  %50 = stablehlo.add %48, %49 : tensor<36xf32>
  %51 = stablehlo.slice %arg0 [26:62] : (tensor<69xf32>) -> tensor<36xf32>
  %52 = stablehlo.add %50, %51 : tensor<36xf32>
  %53 = stablehlo.slice %arg0 [27:63] : (tensor<69xf32>) -> tensor<36xf32>
  %54 = stablehlo.add %52, %53 : tensor<36xf32>
  %55 = stablehlo.slice %arg0 [28:64] : (tensor<69xf32>) -> tensor<36xf32>
  %56 = stablehlo.add %54, %55 : tensor<36xf32>
  %57 = stablehlo.slice %arg0 [29:65] : (tensor<69xf32>) -> tensor<36xf32>
  %58 = stablehlo.add %56, %57 : tensor<36xf32>
  %59 = stablehlo.slice %arg0 [30:66] : (tensor<69xf32>) -> tensor<36xf32>
  %60 = stablehlo.add %58, %59 : tensor<36xf32>
  %61 = stablehlo.slice %arg0 [31:67] : (tensor<69xf32>) -> tensor<36xf32>
  %62 = stablehlo.add %60, %61 : tensor<36xf32>
  %63 = stablehlo.slice %arg0 [32:68] : (tensor<69xf32>) -> tensor<36xf32>
  %64 = stablehlo.add %62, %63 : tensor<36xf32>
  %65 = stablehlo.slice %arg0 [33:69] : (tensor<69xf32>) -> tensor<36xf32>
  %66 = stablehlo.add %64, %65 : tensor<36xf32>
  return %66 : tensor<36xf32>
}

// CHECK-LABEL: func.func @negative_few_taps_without_weights(
// CHECK-NOT:     stablehlo.while
func.func @negative_few_taps_without_weights(%arg0: tensor<49xf32>) -> tensor<26xf32> {
  %0 = stablehlo.slice %arg0 [0:26] : (tensor<49xf32>) -> tensor<26xf32>
  %1 = stablehlo.slice %arg0 [1:27] : (tensor<49xf32>) -> tensor<26xf32>
  %2 = stablehlo.add %0, %1 : tensor<26xf32>
  %3 = stablehlo.slice %arg0 [2:28] : (tensor<49xf32>) -> tensor<26xf32>
  %4 = stablehlo.add %2, %3 : tensor<26xf32>
  %5 = stablehlo.slice %arg0 [3:29] : (tensor<49xf32>) -> tensor<26xf32>
  %6 = stablehlo.add %4, %5 : tensor<26xf32>
  %7 = stablehlo.slice %arg0 [4:30] : (tensor<49xf32>) -> tensor<26xf32>
  %8 = stablehlo.add %6, %7 : tensor<26xf32>
  %9 = stablehlo.slice %arg0 [5:31] : (tensor<49xf32>) -> tensor<26xf32>
  %10 = stablehlo.add %8, %9 : tensor<26xf32>
  %11 = stablehlo.slice %arg0 [6:32] : (tensor<49xf32>) -> tensor<26xf32>
  %12 = stablehlo.add %10, %11 : tensor<26xf32>
  %13 = stablehlo.slice %arg0 [7:33] : (tensor<49xf32>) -> tensor<26xf32>
  %14 = stablehlo.add %12, %13 : tensor<26xf32>
  %15 = stablehlo.slice %arg0 [8:34] : (tensor<49xf32>) -> tensor<26xf32>
  %16 = stablehlo.add %14, %15 : tensor<26xf32>
  %17 = stablehlo.slice %arg0 [9:35] : (tensor<49xf32>) -> tensor<26xf32>
  %18 = stablehlo.add %16, %17 : tensor<26xf32>
  %19 = stablehlo.slice %arg0 [10:36] : (tensor<49xf32>) -> tensor<26xf32>
  %20 = stablehlo.add %18, %19 : tensor<26xf32>
  %21 = stablehlo.slice %arg0 [11:37] : (tensor<49xf32>) -> tensor<26xf32>
  %22 = stablehlo.add %20, %21 : tensor<26xf32>
  %23 = stablehlo.slice %arg0 [12:38] : (tensor<49xf32>) -> tensor<26xf32>
  %24 = stablehlo.add %22, %23 : tensor<26xf32>
  %25 = stablehlo.slice %arg0 [13:39] : (tensor<49xf32>) -> tensor<26xf32>
  %26 = stablehlo.add %24, %25 : tensor<26xf32>
  %27 = stablehlo.slice %arg0 [14:40] : (tensor<49xf32>) -> tensor<26xf32>
  %28 = stablehlo.add %26, %27 : tensor<26xf32>
  %29 = stablehlo.slice %arg0 [15:41] : (tensor<49xf32>) -> tensor<26xf32>
  %30 = stablehlo.add %28, %29 : tensor<26xf32>
  %31 = stablehlo.slice %arg0 [16:42] : (tensor<49xf32>) -> tensor<26xf32>
  %32 = stablehlo.add %30, %31 : tensor<26xf32>
  %33 = stablehlo.slice %arg0 [17:43] : (tensor<49xf32>) -> tensor<26xf32>
  %34 = stablehlo.add %32, %33 : tensor<26xf32>
  %35 = stablehlo.slice %arg0 [18:44] : (tensor<49xf32>) -> tensor<26xf32>
  %36 = stablehlo.add %34, %35 : tensor<26xf32>
  %37 = stablehlo.slice %arg0 [19:45] : (tensor<49xf32>) -> tensor<26xf32>
  %38 = stablehlo.add %36, %37 : tensor<26xf32>
  %39 = stablehlo.slice %arg0 [20:46] : (tensor<49xf32>) -> tensor<26xf32>
  %40 = stablehlo.add %38, %39 : tensor<26xf32>
  %41 = stablehlo.slice %arg0 [21:47] : (tensor<49xf32>) -> tensor<26xf32>
  %42 = stablehlo.add %40, %41 : tensor<26xf32>
  %43 = stablehlo.slice %arg0 [22:48] : (tensor<49xf32>) -> tensor<26xf32>
  %44 = stablehlo.add %42, %43 : tensor<26xf32>
  %45 = stablehlo.slice %arg0 [23:49] : (tensor<49xf32>) -> tensor<26xf32>
  %46 = stablehlo.add %44, %45 : tensor<26xf32>
  return %46 : tensor<26xf32>
}

// CHECK-LABEL: func.func @negative_narrow(
// CHECK-NOT:     stablehlo.while
func.func @negative_narrow(%arg0: tensor<69xf16>) -> tensor<36xf16> {
  %0 = stablehlo.slice %arg0 [0:36] : (tensor<69xf16>) -> tensor<36xf16>
  %1 = stablehlo.slice %arg0 [1:37] : (tensor<69xf16>) -> tensor<36xf16>
  %2 = stablehlo.add %0, %1 : tensor<36xf16>
  %3 = stablehlo.slice %arg0 [2:38] : (tensor<69xf16>) -> tensor<36xf16>
  %4 = stablehlo.add %2, %3 : tensor<36xf16>
  %5 = stablehlo.slice %arg0 [3:39] : (tensor<69xf16>) -> tensor<36xf16>
  %6 = stablehlo.add %4, %5 : tensor<36xf16>
  %7 = stablehlo.slice %arg0 [4:40] : (tensor<69xf16>) -> tensor<36xf16>
  %8 = stablehlo.add %6, %7 : tensor<36xf16>
  %9 = stablehlo.slice %arg0 [5:41] : (tensor<69xf16>) -> tensor<36xf16>
  %10 = stablehlo.add %8, %9 : tensor<36xf16>
  %11 = stablehlo.slice %arg0 [6:42] : (tensor<69xf16>) -> tensor<36xf16>
  %12 = stablehlo.add %10, %11 : tensor<36xf16>
  %13 = stablehlo.slice %arg0 [7:43] : (tensor<69xf16>) -> tensor<36xf16>
  %14 = stablehlo.add %12, %13 : tensor<36xf16>
  %15 = stablehlo.slice %arg0 [8:44] : (tensor<69xf16>) -> tensor<36xf16>
  %16 = stablehlo.add %14, %15 : tensor<36xf16>
  %17 = stablehlo.slice %arg0 [9:45] : (tensor<69xf16>) -> tensor<36xf16>
  %18 = stablehlo.add %16, %17 : tensor<36xf16>
  %19 = stablehlo.slice %arg0 [10:46] : (tensor<69xf16>) -> tensor<36xf16>
  %20 = stablehlo.add %18, %19 : tensor<36xf16>
  %21 = stablehlo.slice %arg0 [11:47] : (tensor<69xf16>) -> tensor<36xf16>
  %22 = stablehlo.add %20, %21 : tensor<36xf16>
  %23 = stablehlo.slice %arg0 [12:48] : (tensor<69xf16>) -> tensor<36xf16>
  %24 = stablehlo.add %22, %23 : tensor<36xf16>
  %25 = stablehlo.slice %arg0 [13:49] : (tensor<69xf16>) -> tensor<36xf16>
  %26 = stablehlo.add %24, %25 : tensor<36xf16>
  %27 = stablehlo.slice %arg0 [14:50] : (tensor<69xf16>) -> tensor<36xf16>
  %28 = stablehlo.add %26, %27 : tensor<36xf16>
  %29 = stablehlo.slice %arg0 [15:51] : (tensor<69xf16>) -> tensor<36xf16>
  %30 = stablehlo.add %28, %29 : tensor<36xf16>
  %31 = stablehlo.slice %arg0 [16:52] : (tensor<69xf16>) -> tensor<36xf16>
  %32 = stablehlo.add %30, %31 : tensor<36xf16>
  %33 = stablehlo.slice %arg0 [17:53] : (tensor<69xf16>) -> tensor<36xf16>
  %34 = stablehlo.add %32, %33 : tensor<36xf16>
  %35 = stablehlo.slice %arg0 [18:54] : (tensor<69xf16>) -> tensor<36xf16>
  %36 = stablehlo.add %34, %35 : tensor<36xf16>
  %37 = stablehlo.slice %arg0 [19:55] : (tensor<69xf16>) -> tensor<36xf16>
  %38 = stablehlo.add %36, %37 : tensor<36xf16>
  %39 = stablehlo.slice %arg0 [20:56] : (tensor<69xf16>) -> tensor<36xf16>
  %40 = stablehlo.add %38, %39 : tensor<36xf16>
  %41 = stablehlo.slice %arg0 [21:57] : (tensor<69xf16>) -> tensor<36xf16>
  %42 = stablehlo.add %40, %41 : tensor<36xf16>
  %43 = stablehlo.slice %arg0 [22:58] : (tensor<69xf16>) -> tensor<36xf16>
  %44 = stablehlo.add %42, %43 : tensor<36xf16>
  %45 = stablehlo.slice %arg0 [23:59] : (tensor<69xf16>) -> tensor<36xf16>
  %46 = stablehlo.add %44, %45 : tensor<36xf16>
  %47 = stablehlo.slice %arg0 [24:60] : (tensor<69xf16>) -> tensor<36xf16>
  %48 = stablehlo.add %46, %47 : tensor<36xf16>
  %49 = stablehlo.slice %arg0 [25:61] : (tensor<69xf16>) -> tensor<36xf16>
  %50 = stablehlo.add %48, %49 : tensor<36xf16>
  %51 = stablehlo.slice %arg0 [26:62] : (tensor<69xf16>) -> tensor<36xf16>
  %52 = stablehlo.add %50, %51 : tensor<36xf16>
  %53 = stablehlo.slice %arg0 [27:63] : (tensor<69xf16>) -> tensor<36xf16>
  %54 = stablehlo.add %52, %53 : tensor<36xf16>
  %55 = stablehlo.slice %arg0 [28:64] : (tensor<69xf16>) -> tensor<36xf16>
  %56 = stablehlo.add %54, %55 : tensor<36xf16>
  %57 = stablehlo.slice %arg0 [29:65] : (tensor<69xf16>) -> tensor<36xf16>
  %58 = stablehlo.add %56, %57 : tensor<36xf16>
  %59 = stablehlo.slice %arg0 [30:66] : (tensor<69xf16>) -> tensor<36xf16>
  %60 = stablehlo.add %58, %59 : tensor<36xf16>
  %61 = stablehlo.slice %arg0 [31:67] : (tensor<69xf16>) -> tensor<36xf16>
  %62 = stablehlo.add %60, %61 : tensor<36xf16>
  %63 = stablehlo.slice %arg0 [32:68] : (tensor<69xf16>) -> tensor<36xf16>
  %64 = stablehlo.add %62, %63 : tensor<36xf16>
  %65 = stablehlo.slice %arg0 [33:69] : (tensor<69xf16>) -> tensor<36xf16>
  %66 = stablehlo.add %64, %65 : tensor<36xf16>
  return %66 : tensor<36xf16>
}
