// RUN: opt-tool --simplify --only=window --numerics=exact %s | FileCheck %s

// CHECK-LABEL: func.func @window_of_empty(
// CHECK:       %[[V0:[0-9]+]] = stablehlo.broadcast_in_dim %{{.+}}, dims = [] : {{.*}} -> tensor<2x2xf32>
// CHECK:       return %[[V0]]
func.func @window_of_empty(%arg0: tensor<2x0xf32>) -> tensor<2x2xf32> {
  %cst = stablehlo.constant dense<0.0> : tensor<f32>
  %0 = "stablehlo.reduce_window"(%arg0, %cst) <{padding = dense<[[0, 0], [1, 1]]> : tensor<2x2xi64>, window_dimensions = array<i64: 1, 1>}> ({
  ^bb0(%arg1: tensor<f32>, %arg2: tensor<f32>):
    %1 = stablehlo.add %arg1, %arg2 : tensor<f32>
    stablehlo.return %1 : tensor<f32>
  }) : (tensor<2x0xf32>, tensor<f32>) -> tensor<2x2xf32>
  return %0 : tensor<2x2xf32>
}

// CHECK-LABEL: func.func @negative_window_of_empty_init_counts(
// CHECK:       stablehlo.reduce_window
// CHECK:       return
func.func @negative_window_of_empty_init_counts(%arg0: tensor<2x0xi32>) -> tensor<2x2xi32> {
  %c = stablehlo.constant dense<1> : tensor<i32>
  %0 = "stablehlo.reduce_window"(%arg0, %c) <{padding = dense<[[0, 0], [1, 2]]> : tensor<2x2xi64>, window_dimensions = array<i64: 1, 2>}> ({
  ^bb0(%arg1: tensor<i32>, %arg2: tensor<i32>):
    %1 = stablehlo.add %arg1, %arg2 : tensor<i32>
    stablehlo.return %1 : tensor<i32>
  }) : (tensor<2x0xi32>, tensor<i32>) -> tensor<2x2xi32>
  return %0 : tensor<2x2xi32>
}

// CHECK-LABEL: func.func @window_to_reduce(
// CHECK:       %[[V0:[0-9]+]] = stablehlo.reduce(%arg0 init: %{{.+}}) applies stablehlo.add across dimensions = [1, 2]
// CHECK:       %[[V1:[0-9]+]] = stablehlo.broadcast_in_dim %[[V0]], dims = [0] : {{.*}} -> tensor<2x1x1xf32>
// CHECK:       return %[[V1]]
func.func @window_to_reduce(%arg0: tensor<2x3x4xf32>) -> tensor<2x1x1xf32> {
  %cst = stablehlo.constant dense<0.0> : tensor<f32>
  %0 = "stablehlo.reduce_window"(%arg0, %cst) <{window_dimensions = array<i64: 1, 3, 4>}> ({
  ^bb0(%arg1: tensor<f32>, %arg2: tensor<f32>):
    %1 = stablehlo.add %arg1, %arg2 : tensor<f32>
    stablehlo.return %1 : tensor<f32>
  }) : (tensor<2x3x4xf32>, tensor<f32>) -> tensor<2x1x1xf32>
  return %0 : tensor<2x1x1xf32>
}

// CHECK-LABEL: func.func @window_to_reduce_padded(
// CHECK:       %[[V0:[0-9]+]] = stablehlo.reduce(%arg0 init: %{{.+}}) applies stablehlo.add across dimensions = [1]
// CHECK:       %[[V1:[0-9]+]] = stablehlo.broadcast_in_dim %[[V0]], dims = [0] : {{.*}} -> tensor<2x3xf32>
// CHECK:       return %[[V1]]
func.func @window_to_reduce_padded(%arg0: tensor<2x1xf32>) -> tensor<2x3xf32> {
  %cst = stablehlo.constant dense<0.0> : tensor<f32>
  %0 = "stablehlo.reduce_window"(%arg0, %cst) <{padding = dense<[[0, 0], [2, 2]]> : tensor<2x2xi64>, window_dimensions = array<i64: 1, 3>}> ({
  ^bb0(%arg1: tensor<f32>, %arg2: tensor<f32>):
    %1 = stablehlo.add %arg1, %arg2 : tensor<f32>
    stablehlo.return %1 : tensor<f32>
  }) : (tensor<2x1xf32>, tensor<f32>) -> tensor<2x3xf32>
  return %0 : tensor<2x3xf32>
}

// CHECK-LABEL: func.func @negative_window_to_reduce_slides(
// CHECK:       stablehlo.reduce_window
// CHECK:       return
func.func @negative_window_to_reduce_slides(%arg0: tensor<2x3xf32>) -> tensor<2x2xf32> {
  %cst = stablehlo.constant dense<0.0> : tensor<f32>
  %0 = "stablehlo.reduce_window"(%arg0, %cst) <{window_dimensions = array<i64: 1, 2>}> ({
  ^bb0(%arg1: tensor<f32>, %arg2: tensor<f32>):
    %1 = stablehlo.add %arg1, %arg2 : tensor<f32>
    stablehlo.return %1 : tensor<f32>
  }) : (tensor<2x3xf32>, tensor<f32>) -> tensor<2x2xf32>
  return %0 : tensor<2x2xf32>
}

// CHECK-LABEL: func.func @negative_window_to_reduce_misses_the_element(
// CHECK:       stablehlo.reduce_window
// CHECK:       return
func.func @negative_window_to_reduce_misses_the_element(%arg0: tensor<2x1xf32>) -> tensor<2x3xf32> {
  %cst = stablehlo.constant dense<0.0> : tensor<f32>
  %0 = "stablehlo.reduce_window"(%arg0, %cst) <{padding = dense<[[0, 0], [2, 1]]> : tensor<2x2xi64>, window_dimensions = array<i64: 1, 2>}> ({
  ^bb0(%arg1: tensor<f32>, %arg2: tensor<f32>):
    %1 = stablehlo.add %arg1, %arg2 : tensor<f32>
    stablehlo.return %1 : tensor<f32>
  }) : (tensor<2x1xf32>, tensor<f32>) -> tensor<2x3xf32>
  return %0 : tensor<2x3xf32>
}

// CHECK-LABEL: func.func @negative_window_to_reduce_strided(
// CHECK:       stablehlo.reduce_window
// CHECK:       return
func.func @negative_window_to_reduce_strided(%arg0: tensor<4x3xf32>) -> tensor<2x1xf32> {
  %cst = stablehlo.constant dense<0.0> : tensor<f32>
  %0 = "stablehlo.reduce_window"(%arg0, %cst) <{window_dimensions = array<i64: 1, 3>, window_strides = array<i64: 2, 1>}> ({
  ^bb0(%arg1: tensor<f32>, %arg2: tensor<f32>):
    %1 = stablehlo.add %arg1, %arg2 : tensor<f32>
    stablehlo.return %1 : tensor<f32>
  }) : (tensor<4x3xf32>, tensor<f32>) -> tensor<2x1xf32>
  return %0 : tensor<2x1xf32>
}

// CHECK-LABEL: func.func @negative_window_to_reduce_dilated(
// CHECK:       stablehlo.reduce_window
// CHECK:       return
func.func @negative_window_to_reduce_dilated(%arg0: tensor<3xf32>) -> tensor<3xf32> {
  %cst = stablehlo.constant dense<0.0> : tensor<f32>
  %0 = "stablehlo.reduce_window"(%arg0, %cst) <{base_dilations = array<i64: 2>, window_dimensions = array<i64: 3>}> ({
  ^bb0(%arg1: tensor<f32>, %arg2: tensor<f32>):
    %1 = stablehlo.add %arg1, %arg2 : tensor<f32>
    stablehlo.return %1 : tensor<f32>
  }) : (tensor<3xf32>, tensor<f32>) -> tensor<3xf32>
  return %0 : tensor<3xf32>
}

// CHECK-LABEL: func.func @negative_window_to_reduce_init_counts(
// CHECK:       stablehlo.reduce_window
// CHECK:       return
func.func @negative_window_to_reduce_init_counts(%arg0: tensor<2xi32>) -> tensor<1xi32> {
  %c = stablehlo.constant dense<1> : tensor<i32>
  %0 = "stablehlo.reduce_window"(%arg0, %c) <{padding = dense<[[1, 0]]> : tensor<1x2xi64>, window_dimensions = array<i64: 3>}> ({
  ^bb0(%arg1: tensor<i32>, %arg2: tensor<i32>):
    %1 = stablehlo.add %arg1, %arg2 : tensor<i32>
    stablehlo.return %1 : tensor<i32>
  }) : (tensor<2xi32>, tensor<i32>) -> tensor<1xi32>
  return %0 : tensor<1xi32>
}

// CHECK-LABEL: func.func @window_of_pad(
// CHECK:       %[[V0:[0-9]+]] = "stablehlo.reduce_window"(%arg0, %{{.+}})
// CHECK:       return %[[V0]]
func.func @window_of_pad(%arg0: tensor<5xf32>) -> tensor<8xf32> {
  %cst = stablehlo.constant dense<0.0> : tensor<f32>
  %0 = stablehlo.pad %arg0, %cst, low = [1], high = [2], interior = [0] : (tensor<5xf32>, tensor<f32>) -> tensor<8xf32>
  %cst_0 = stablehlo.constant dense<0.0> : tensor<f32>
  %1 = "stablehlo.reduce_window"(%0, %cst_0) <{padding = dense<[[1, 0]]> : tensor<1x2xi64>, window_dimensions = array<i64: 2>}> ({
  ^bb0(%arg1: tensor<f32>, %arg2: tensor<f32>):
    %2 = stablehlo.add %arg1, %arg2 : tensor<f32>
    stablehlo.return %2 : tensor<f32>
  }) : (tensor<8xf32>, tensor<f32>) -> tensor<8xf32>
  return %1 : tensor<8xf32>
}

// CHECK-LABEL: func.func @window_of_pad_converted(
// CHECK:       %[[V0:[0-9]+]] = stablehlo.convert %arg0
// CHECK:       %[[V1:[0-9]+]] = "stablehlo.reduce_window"(%[[V0]], %{{.+}}) {{.*}}padding = dense<{{\[\[}}1, 0]]>
// CHECK:       return %[[V1]]
func.func @window_of_pad_converted(%arg0: tensor<5xbf16>) -> tensor<5xf32> {
  %cst = stablehlo.constant dense<-5.0> : tensor<bf16>
  %0 = stablehlo.pad %arg0, %cst, low = [1], high = [0], interior = [0] : (tensor<5xbf16>, tensor<bf16>) -> tensor<6xbf16>
  %1 = stablehlo.convert %0 : (tensor<6xbf16>) -> tensor<6xf32>
  %cst_0 = stablehlo.constant dense<-5.0> : tensor<f32>
  %2 = "stablehlo.reduce_window"(%1, %cst_0) <{window_dimensions = array<i64: 2>}> ({
  ^bb0(%arg1: tensor<f32>, %arg2: tensor<f32>):
    %3 = stablehlo.maximum %arg1, %arg2 : tensor<f32>
    stablehlo.return %3 : tensor<f32>
  }) : (tensor<6xf32>, tensor<f32>) -> tensor<5xf32>
  return %2 : tensor<5xf32>
}

// CHECK-LABEL: func.func @window_of_pad_after_relu(
// CHECK:       %[[V0:[0-9]+]] = stablehlo.maximum %arg0, %{{.+}}
// CHECK:       %[[V1:[0-9]+]] = "stablehlo.reduce_window"(%[[V0]], %{{.+}})
// CHECK:       return %[[V1]]
func.func @window_of_pad_after_relu(%arg0: tensor<5xf32>) -> tensor<5xf32> {
  %cst = stablehlo.constant dense<0.0> : tensor<5xf32>
  %0 = stablehlo.maximum %arg0, %cst : tensor<5xf32>
  %cst_0 = stablehlo.constant dense<0.0> : tensor<f32>
  %1 = stablehlo.pad %0, %cst_0, low = [1], high = [1], interior = [0] : (tensor<5xf32>, tensor<f32>) -> tensor<7xf32>
  %cst_1 = stablehlo.constant dense<0xFF800000> : tensor<f32>
  %2 = "stablehlo.reduce_window"(%1, %cst_1) <{window_dimensions = array<i64: 3>}> ({
  ^bb0(%arg1: tensor<f32>, %arg2: tensor<f32>):
    %3 = stablehlo.maximum %arg1, %arg2 : tensor<f32>
    stablehlo.return %3 : tensor<f32>
  }) : (tensor<7xf32>, tensor<f32>) -> tensor<5xf32>
  return %2 : tensor<5xf32>
}

// CHECK-LABEL: func.func @negative_window_of_pad_fill_may_win(
// CHECK:       stablehlo.pad
// CHECK:       stablehlo.reduce_window
// CHECK:       return
func.func @negative_window_of_pad_fill_may_win(%arg0: tensor<5xf32>) -> tensor<5xf32> {
  %cst = stablehlo.constant dense<0.0> : tensor<f32>
  %0 = stablehlo.pad %arg0, %cst, low = [1], high = [1], interior = [0] : (tensor<5xf32>, tensor<f32>) -> tensor<7xf32>
  %cst_0 = stablehlo.constant dense<0xFF800000> : tensor<f32>
  %1 = "stablehlo.reduce_window"(%0, %cst_0) <{window_dimensions = array<i64: 3>}> ({
  ^bb0(%arg1: tensor<f32>, %arg2: tensor<f32>):
    %2 = stablehlo.maximum %arg1, %arg2 : tensor<f32>
    stablehlo.return %2 : tensor<f32>
  }) : (tensor<7xf32>, tensor<f32>) -> tensor<5xf32>
  return %1 : tensor<5xf32>
}

// CHECK-LABEL: func.func @negative_window_of_pad_window_of_fill_only(
// CHECK:       stablehlo.maximum
// CHECK:       stablehlo.pad
// CHECK:       stablehlo.reduce_window
// CHECK:       return
func.func @negative_window_of_pad_window_of_fill_only(%arg0: tensor<5xf32>) -> tensor<7xf32> {
  %cst = stablehlo.constant dense<0.0> : tensor<5xf32>
  %0 = stablehlo.maximum %arg0, %cst : tensor<5xf32>
  %cst_0 = stablehlo.constant dense<0.0> : tensor<f32>
  %1 = stablehlo.pad %0, %cst_0, low = [2], high = [1], interior = [0] : (tensor<5xf32>, tensor<f32>) -> tensor<8xf32>
  %cst_1 = stablehlo.constant dense<0xFF800000> : tensor<f32>
  %2 = "stablehlo.reduce_window"(%1, %cst_1) <{window_dimensions = array<i64: 2>}> ({
  ^bb0(%arg1: tensor<f32>, %arg2: tensor<f32>):
    %3 = stablehlo.maximum %arg1, %arg2 : tensor<f32>
    stablehlo.return %3 : tensor<f32>
  }) : (tensor<8xf32>, tensor<f32>) -> tensor<7xf32>
  return %2 : tensor<7xf32>
}

// CHECK-LABEL: func.func @negative_window_of_pad_init_counts(
// CHECK:       stablehlo.pad
// CHECK:       stablehlo.reduce_window
// CHECK:       return
func.func @negative_window_of_pad_init_counts(%arg0: tensor<5xi32>) -> tensor<6xi32> {
  %c = stablehlo.constant dense<1> : tensor<i32>
  %0 = stablehlo.pad %arg0, %c, low = [1], high = [1], interior = [0] : (tensor<5xi32>, tensor<i32>) -> tensor<7xi32>
  %c_0 = stablehlo.constant dense<1> : tensor<i32>
  %1 = "stablehlo.reduce_window"(%0, %c_0) <{window_dimensions = array<i64: 2>}> ({
  ^bb0(%arg1: tensor<i32>, %arg2: tensor<i32>):
    %2 = stablehlo.add %arg1, %arg2 : tensor<i32>
    stablehlo.return %2 : tensor<i32>
  }) : (tensor<7xi32>, tensor<i32>) -> tensor<6xi32>
  return %1 : tensor<6xi32>
}

// CHECK-LABEL: func.func @negative_window_of_pad_crops(
// CHECK:       stablehlo.pad
// CHECK:       stablehlo.reduce_window
// CHECK:       return
func.func @negative_window_of_pad_crops(%arg0: tensor<5xf32>) -> tensor<4xf32> {
  %cst = stablehlo.constant dense<0.0> : tensor<f32>
  %0 = stablehlo.pad %arg0, %cst, low = [-1], high = [0], interior = [0] : (tensor<5xf32>, tensor<f32>) -> tensor<4xf32>
  %cst_0 = stablehlo.constant dense<0.0> : tensor<f32>
  %1 = "stablehlo.reduce_window"(%0, %cst_0) <{padding = dense<[[1, 0]]> : tensor<1x2xi64>, window_dimensions = array<i64: 2>}> ({
  ^bb0(%arg1: tensor<f32>, %arg2: tensor<f32>):
    %2 = stablehlo.add %arg1, %arg2 : tensor<f32>
    stablehlo.return %2 : tensor<f32>
  }) : (tensor<4xf32>, tensor<f32>) -> tensor<4xf32>
  return %1 : tensor<4xf32>
}

// CHECK-LABEL: func.func @negative_window_of_pad_interior(
// CHECK:       stablehlo.pad
// CHECK:       stablehlo.reduce_window
// CHECK:       return
func.func @negative_window_of_pad_interior(%arg0: tensor<3xf32>) -> tensor<4xf32> {
  %cst = stablehlo.constant dense<0.0> : tensor<f32>
  %0 = stablehlo.pad %arg0, %cst, low = [0], high = [0], interior = [1] : (tensor<3xf32>, tensor<f32>) -> tensor<5xf32>
  %cst_0 = stablehlo.constant dense<0.0> : tensor<f32>
  %1 = "stablehlo.reduce_window"(%0, %cst_0) <{window_dimensions = array<i64: 2>}> ({
  ^bb0(%arg1: tensor<f32>, %arg2: tensor<f32>):
    %2 = stablehlo.add %arg1, %arg2 : tensor<f32>
    stablehlo.return %2 : tensor<f32>
  }) : (tensor<5xf32>, tensor<f32>) -> tensor<4xf32>
  return %1 : tensor<4xf32>
}

// CHECK-LABEL: func.func @negative_window_of_pad_dilated(
// CHECK:       stablehlo.pad
// CHECK:       stablehlo.reduce_window
// CHECK:       return
func.func @negative_window_of_pad_dilated(%arg0: tensor<3xf32>) -> tensor<6xf32> {
  %cst = stablehlo.constant dense<0.0> : tensor<f32>
  %0 = stablehlo.pad %arg0, %cst, low = [1], high = [0], interior = [0] : (tensor<3xf32>, tensor<f32>) -> tensor<4xf32>
  %cst_0 = stablehlo.constant dense<0.0> : tensor<f32>
  %1 = "stablehlo.reduce_window"(%0, %cst_0) <{base_dilations = array<i64: 2>, window_dimensions = array<i64: 2>}> ({
  ^bb0(%arg1: tensor<f32>, %arg2: tensor<f32>):
    %2 = stablehlo.add %arg1, %arg2 : tensor<f32>
    stablehlo.return %2 : tensor<f32>
  }) : (tensor<4xf32>, tensor<f32>) -> tensor<6xf32>
  return %1 : tensor<6xf32>
}

// CHECK-LABEL: func.func @negative_window_of_pad_shared_convert(
// CHECK:       stablehlo.pad
// CHECK:       stablehlo.convert
// CHECK:       stablehlo.reduce_window
// CHECK:       return
func.func @negative_window_of_pad_shared_convert(%arg0: tensor<5xbf16>) -> (tensor<5xf32>, tensor<6xf32>) {
  %cst = stablehlo.constant dense<0.0> : tensor<bf16>
  %0 = stablehlo.pad %arg0, %cst, low = [1], high = [0], interior = [0] : (tensor<5xbf16>, tensor<bf16>) -> tensor<6xbf16>
  %1 = stablehlo.convert %0 : (tensor<6xbf16>) -> tensor<6xf32>
  %cst_0 = stablehlo.constant dense<0.0> : tensor<f32>
  %2 = "stablehlo.reduce_window"(%1, %cst_0) <{window_dimensions = array<i64: 2>}> ({
  ^bb0(%arg1: tensor<f32>, %arg2: tensor<f32>):
    %3 = stablehlo.add %arg1, %arg2 : tensor<f32>
    stablehlo.return %3 : tensor<f32>
  }) : (tensor<6xf32>, tensor<f32>) -> tensor<5xf32>
  return %2, %1 : tensor<5xf32>, tensor<6xf32>
}
