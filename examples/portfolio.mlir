module @jit_risk attributes {mhlo.num_partitions = 1 : i32, mhlo.num_replicas = 1 : i32} {
  func.func public @main(%arg0: tensor<1500x20xf32>, %arg1: tensor<20x20xf32>, %arg2: tensor<1500xf32>, %arg3: tensor<200x1500xf32>) -> (tensor<200xf32> {jax.result_info = "result"}) {
    %0 = stablehlo.dot_general %arg0, %arg1, contracting_dims = [1] x [0], precision = [DEFAULT, DEFAULT] : (tensor<1500x20xf32>, tensor<20x20xf32>) -> tensor<1500x20xf32>
    %1 = stablehlo.transpose %arg0, dims = [1, 0] : (tensor<1500x20xf32>) -> tensor<20x1500xf32>
    %2 = stablehlo.dot_general %0, %1, contracting_dims = [1] x [0], precision = [DEFAULT, DEFAULT] : (tensor<1500x20xf32>, tensor<20x1500xf32>) -> tensor<1500x1500xf32>
    %3 = call @_diag(%arg2) : (tensor<1500xf32>) -> tensor<1500x1500xf32>
    %4 = stablehlo.add %2, %3 : tensor<1500x1500xf32>
    %5 = stablehlo.dot_general %arg3, %4, contracting_dims = [1] x [0], precision = [DEFAULT, DEFAULT] : (tensor<200x1500xf32>, tensor<1500x1500xf32>) -> tensor<200x1500xf32>
    %6 = stablehlo.transpose %arg3, dims = [1, 0] : (tensor<200x1500xf32>) -> tensor<1500x200xf32>
    %7 = stablehlo.dot_general %5, %6, contracting_dims = [1] x [0], precision = [DEFAULT, DEFAULT] : (tensor<200x1500xf32>, tensor<1500x200xf32>) -> tensor<200x200xf32>
    %8 = call @_diag_0(%7) : (tensor<200x200xf32>) -> tensor<200xf32>
    return %8 : tensor<200xf32>
  }
  func.func private @_diag(%arg0: tensor<1500xf32>) -> tensor<1500x1500xf32> {
    %cst = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %0 = stablehlo.pad %arg0, %cst, low = [0], high = [0], interior = [0] : (tensor<1500xf32>, tensor<f32>) -> tensor<1500xf32>
    %1 = stablehlo.iota dim = 0 : tensor<1500x1500xi32>
    %2 = stablehlo.iota dim = 1 : tensor<1500x1500xi32>
    %c = stablehlo.constant dense<0> : tensor<i32>
    %3 = stablehlo.broadcast_in_dim %c, dims = [] : (tensor<i32>) -> tensor<1500x1500xi32>
    %4 = stablehlo.add %1, %3 : tensor<1500x1500xi32>
    %5 = stablehlo.compare EQ, %4, %2, SIGNED : (tensor<1500x1500xi32>, tensor<1500x1500xi32>) -> tensor<1500x1500xi1>
    %6 = stablehlo.broadcast_in_dim %0, dims = [0] : (tensor<1500xf32>) -> tensor<1500x1xf32>
    %cst_0 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %7 = call @_where(%5, %6, %cst_0) : (tensor<1500x1500xi1>, tensor<1500x1xf32>, tensor<f32>) -> tensor<1500x1500xf32>
    return %7 : tensor<1500x1500xf32>
  }
  func.func private @_where(%arg0: tensor<1500x1500xi1>, %arg1: tensor<1500x1xf32>, %arg2: tensor<f32>) -> tensor<1500x1500xf32> {
    %0 = stablehlo.broadcast_in_dim %arg1, dims = [0, 1] : (tensor<1500x1xf32>) -> tensor<1500x1500xf32>
    %1 = stablehlo.broadcast_in_dim %arg2, dims = [] : (tensor<f32>) -> tensor<1500x1500xf32>
    %2 = stablehlo.select %arg0, %0, %1 : tensor<1500x1500xi1>, tensor<1500x1500xf32>
    return %2 : tensor<1500x1500xf32>
  }
  func.func private @_diag_0(%arg0: tensor<200x200xf32>) -> tensor<200xf32> {
    %0 = call @diagonal(%arg0) : (tensor<200x200xf32>) -> tensor<200xf32>
    return %0 : tensor<200xf32>
  }
  func.func private @diagonal(%arg0: tensor<200x200xf32>) -> tensor<200xf32> {
    %0 = stablehlo.iota dim = 0 : tensor<200x200xi32>
    %1 = stablehlo.iota dim = 1 : tensor<200x200xi32>
    %c = stablehlo.constant dense<0> : tensor<i32>
    %2 = stablehlo.broadcast_in_dim %c, dims = [] : (tensor<i32>) -> tensor<200x200xi32>
    %3 = stablehlo.add %0, %2 : tensor<200x200xi32>
    %4 = stablehlo.compare EQ, %3, %1, SIGNED : (tensor<200x200xi32>, tensor<200x200xi32>) -> tensor<200x200xi1>
    %5 = stablehlo.convert %4 : (tensor<200x200xi1>) -> tensor<200x200xf32>
    %c_0 = stablehlo.constant dense<1> : tensor<i32>
    %6 = "stablehlo.case"(%c_0) ({
      %c_1 = stablehlo.constant dense<0> : tensor<i32>
      stablehlo.return %c_1 : tensor<i32>
    }, {
      %c_1 = stablehlo.constant dense<0> : tensor<i32>
      stablehlo.return %c_1 : tensor<i32>
    }) : (tensor<i32>) -> tensor<i32>
    %7 = "stablehlo.case"(%6) ({
      %8 = stablehlo.iota dim = 0 : tensor<200xi32>
      %9 = stablehlo.iota dim = 0 : tensor<200xi32>
      %c_1 = stablehlo.constant dense<0> : tensor<i32>
      %10 = stablehlo.broadcast_in_dim %c_1, dims = [] : (tensor<i32>) -> tensor<200xi32>
      %11 = stablehlo.compare LT, %8, %10, SIGNED : (tensor<200xi32>, tensor<200xi32>) -> tensor<200xi1>
      %c_2 = stablehlo.constant dense<200> : tensor<i32>
      %12 = stablehlo.broadcast_in_dim %c_2, dims = [] : (tensor<i32>) -> tensor<200xi32>
      %13 = stablehlo.add %8, %12 : tensor<200xi32>
      %14 = stablehlo.select %11, %13, %8 : tensor<200xi1>, tensor<200xi32>
      %c_3 = stablehlo.constant dense<0> : tensor<i32>
      %15 = stablehlo.broadcast_in_dim %c_3, dims = [] : (tensor<i32>) -> tensor<200xi32>
      %16 = stablehlo.compare LT, %9, %15, SIGNED : (tensor<200xi32>, tensor<200xi32>) -> tensor<200xi1>
      %c_4 = stablehlo.constant dense<200> : tensor<i32>
      %17 = stablehlo.broadcast_in_dim %c_4, dims = [] : (tensor<i32>) -> tensor<200xi32>
      %18 = stablehlo.add %9, %17 : tensor<200xi32>
      %19 = stablehlo.select %16, %18, %9 : tensor<200xi1>, tensor<200xi32>
      %20 = stablehlo.broadcast_in_dim %14, dims = [0] : (tensor<200xi32>) -> tensor<200x1xi32>
      %21 = stablehlo.broadcast_in_dim %19, dims = [0] : (tensor<200xi32>) -> tensor<200x1xi32>
      %22 = stablehlo.concatenate %20, %21, dim = 1 : (tensor<200x1xi32>, tensor<200x1xi32>) -> tensor<200x2xi32>
      %23 = "stablehlo.gather"(%arg0, %22) <{dimension_numbers = #stablehlo.gather<collapsed_slice_dims = [0, 1], start_index_map = [0, 1], index_vector_dim = 1>, indices_are_sorted = false, slice_sizes = array<i64: 1, 1>}> : (tensor<200x200xf32>, tensor<200x2xi32>) -> tensor<200xf32>
      stablehlo.return %23 : tensor<200xf32>
    }) : (tensor<i32>) -> tensor<200xf32>
    return %7 : tensor<200xf32>
  }
}
