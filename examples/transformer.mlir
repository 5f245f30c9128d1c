module @jit_transformer attributes {mhlo.num_partitions = 1 : i32, mhlo.num_replicas = 1 : i32} {
  func.func public @main(%arg0: tensor<1x16xi32>, %arg1: tensor<100x32xf32>, %arg2: tensor<32x96xf32>, %arg3: tensor<32x32xf32>, %arg4: tensor<32x128xf32>, %arg5: tensor<128x32xf32>, %arg6: tensor<32x96xf32>, %arg7: tensor<32x32xf32>, %arg8: tensor<32x128xf32>, %arg9: tensor<128x32xf32>) -> (tensor<1x16x100xf32> {jax.result_info = "result"}) {
    %c = stablehlo.constant dense<0> : tensor<i32>
    %0 = stablehlo.broadcast_in_dim %c, dims = [] : (tensor<i32>) -> tensor<1x16xi32>
    %1 = stablehlo.compare LT, %arg0, %0, SIGNED : (tensor<1x16xi32>, tensor<1x16xi32>) -> tensor<1x16xi1>
    %c_0 = stablehlo.constant dense<100> : tensor<i32>
    %2 = stablehlo.broadcast_in_dim %c_0, dims = [] : (tensor<i32>) -> tensor<1x16xi32>
    %3 = stablehlo.add %arg0, %2 : tensor<1x16xi32>
    %4 = stablehlo.select %1, %3, %arg0 : tensor<1x16xi1>, tensor<1x16xi32>
    %5 = stablehlo.broadcast_in_dim %4, dims = [0, 1] : (tensor<1x16xi32>) -> tensor<1x16x1xi32>
    %6 = "stablehlo.gather"(%arg1, %5) <{dimension_numbers = #stablehlo.gather<offset_dims = [2], collapsed_slice_dims = [0], start_index_map = [0], index_vector_dim = 2>, indices_are_sorted = false, slice_sizes = array<i64: 1, 32>}> : (tensor<100x32xf32>, tensor<1x16x1xi32>) -> tensor<1x16x32xf32>
    %cst = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %7 = stablehlo.reduce(%6 init: %cst) applies stablehlo.add across dimensions = [2] : (tensor<1x16x32xf32>, tensor<f32>) -> tensor<1x16xf32>
    %8 = stablehlo.broadcast_in_dim %7, dims = [0, 1] : (tensor<1x16xf32>) -> tensor<1x16x1xf32>
    %cst_1 = stablehlo.constant dense<3.200000e+01> : tensor<f32>
    %9 = stablehlo.broadcast_in_dim %cst_1, dims = [] : (tensor<f32>) -> tensor<1x16x1xf32>
    %10 = stablehlo.divide %8, %9 : tensor<1x16x1xf32>
    %11 = stablehlo.broadcast_in_dim %10, dims = [0, 1, 2] : (tensor<1x16x1xf32>) -> tensor<1x16x32xf32>
    %12 = stablehlo.subtract %6, %11 : tensor<1x16x32xf32>
    %c_2 = stablehlo.constant dense<0> : tensor<i32>
    %13 = call @_var(%6, %c_2) : (tensor<1x16x32xf32>, tensor<i32>) -> tensor<1x16x1xf32>
    %cst_3 = stablehlo.constant dense<9.99999974E-6> : tensor<f32>
    %14 = stablehlo.broadcast_in_dim %cst_3, dims = [] : (tensor<f32>) -> tensor<1x16x1xf32>
    %15 = stablehlo.add %13, %14 : tensor<1x16x1xf32>
    %16 = stablehlo.sqrt %15 : tensor<1x16x1xf32>
    %17 = stablehlo.broadcast_in_dim %16, dims = [0, 1, 2] : (tensor<1x16x1xf32>) -> tensor<1x16x32xf32>
    %18 = stablehlo.divide %12, %17 : tensor<1x16x32xf32>
    %19 = stablehlo.dot_general %18, %arg2, contracting_dims = [2] x [0], precision = [DEFAULT, DEFAULT] : (tensor<1x16x32xf32>, tensor<32x96xf32>) -> tensor<1x16x96xf32>
    %20 = stablehlo.slice %19 [0:1, 0:16, 0:32] : (tensor<1x16x96xf32>) -> tensor<1x16x32xf32>
    %21 = stablehlo.slice %19 [0:1, 0:16, 32:64] : (tensor<1x16x96xf32>) -> tensor<1x16x32xf32>
    %22 = stablehlo.slice %19 [0:1, 0:16, 64:96] : (tensor<1x16x96xf32>) -> tensor<1x16x32xf32>
    %23 = stablehlo.reshape %20 : (tensor<1x16x32xf32>) -> tensor<1x16x4x8xf32>
    %24 = stablehlo.transpose %23, dims = [0, 2, 1, 3] : (tensor<1x16x4x8xf32>) -> tensor<1x4x16x8xf32>
    %25 = stablehlo.reshape %21 : (tensor<1x16x32xf32>) -> tensor<1x16x4x8xf32>
    %26 = stablehlo.transpose %25, dims = [0, 2, 1, 3] : (tensor<1x16x4x8xf32>) -> tensor<1x4x16x8xf32>
    %27 = stablehlo.reshape %22 : (tensor<1x16x32xf32>) -> tensor<1x16x4x8xf32>
    %28 = stablehlo.transpose %27, dims = [0, 2, 1, 3] : (tensor<1x16x4x8xf32>) -> tensor<1x4x16x8xf32>
    %29 = stablehlo.transpose %26, dims = [0, 1, 3, 2] : (tensor<1x4x16x8xf32>) -> tensor<1x4x8x16xf32>
    %30 = stablehlo.reshape %24 : (tensor<1x4x16x8xf32>) -> tensor<4x16x8xf32>
    %31 = stablehlo.reshape %29 : (tensor<1x4x8x16xf32>) -> tensor<4x8x16xf32>
    %32 = stablehlo.dot_general %30, %31, batching_dims = [0] x [0], contracting_dims = [2] x [1], precision = [DEFAULT, DEFAULT] : (tensor<4x16x8xf32>, tensor<4x8x16xf32>) -> tensor<4x16x16xf32>
    %33 = stablehlo.broadcast_in_dim %32, dims = [1, 2, 3] : (tensor<4x16x16xf32>) -> tensor<1x4x16x16xf32>
    %cst_4 = stablehlo.constant dense<8.000000e+00> : tensor<f32>
    %34 = stablehlo.sqrt %cst_4 : tensor<f32>
    %35 = stablehlo.convert %34 : tensor<f32>
    %36 = stablehlo.broadcast_in_dim %35, dims = [] : (tensor<f32>) -> tensor<1x4x16x16xf32>
    %37 = stablehlo.divide %33, %36 : tensor<1x4x16x16xf32>
    %c_5 = stablehlo.constant dense<true> : tensor<i1>
    %38 = stablehlo.broadcast_in_dim %c_5, dims = [] : (tensor<i1>) -> tensor<16x16xi1>
    %39 = call @tril(%38) : (tensor<16x16xi1>) -> tensor<16x16xi1>
    %cst_6 = stablehlo.constant dense<0xFF800000> : tensor<f32>
    %40 = call @_where_0(%39, %37, %cst_6) : (tensor<16x16xi1>, tensor<1x4x16x16xf32>, tensor<f32>) -> tensor<1x4x16x16xf32>
    %cst_7 = stablehlo.constant dense<0xFF800000> : tensor<f32>
    %41 = stablehlo.reduce(%40 init: %cst_7) applies stablehlo.maximum across dimensions = [3] : (tensor<1x4x16x16xf32>, tensor<f32>) -> tensor<1x4x16xf32>
    %cst_8 = stablehlo.constant dense<0xFF800000> : tensor<f32>
    %42 = stablehlo.broadcast_in_dim %cst_8, dims = [] : (tensor<f32>) -> tensor<1x4x16xf32>
    %43 = stablehlo.maximum %42, %41 : tensor<1x4x16xf32>
    %44 = stablehlo.broadcast_in_dim %43, dims = [0, 1, 2] : (tensor<1x4x16xf32>) -> tensor<1x4x16x1xf32>
    %45 = stablehlo.broadcast_in_dim %44, dims = [0, 1, 2, 3] : (tensor<1x4x16x1xf32>) -> tensor<1x4x16x16xf32>
    %46 = stablehlo.subtract %40, %45 : tensor<1x4x16x16xf32>
    %47 = stablehlo.exponential %46 : tensor<1x4x16x16xf32>
    %cst_9 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %48 = stablehlo.reduce(%47 init: %cst_9) applies stablehlo.add across dimensions = [3] : (tensor<1x4x16x16xf32>, tensor<f32>) -> tensor<1x4x16xf32>
    %49 = stablehlo.broadcast_in_dim %48, dims = [0, 1, 2] : (tensor<1x4x16xf32>) -> tensor<1x4x16x1xf32>
    %50 = stablehlo.broadcast_in_dim %49, dims = [0, 1, 2, 3] : (tensor<1x4x16x1xf32>) -> tensor<1x4x16x16xf32>
    %51 = stablehlo.divide %47, %50 : tensor<1x4x16x16xf32>
    %52 = stablehlo.reshape %51 : (tensor<1x4x16x16xf32>) -> tensor<4x16x16xf32>
    %53 = stablehlo.reshape %28 : (tensor<1x4x16x8xf32>) -> tensor<4x16x8xf32>
    %54 = stablehlo.dot_general %52, %53, batching_dims = [0] x [0], contracting_dims = [2] x [1], precision = [DEFAULT, DEFAULT] : (tensor<4x16x16xf32>, tensor<4x16x8xf32>) -> tensor<4x16x8xf32>
    %55 = stablehlo.broadcast_in_dim %54, dims = [1, 2, 3] : (tensor<4x16x8xf32>) -> tensor<1x4x16x8xf32>
    %56 = stablehlo.transpose %55, dims = [0, 2, 1, 3] : (tensor<1x4x16x8xf32>) -> tensor<1x16x4x8xf32>
    %57 = stablehlo.reshape %56 : (tensor<1x16x4x8xf32>) -> tensor<1x16x32xf32>
    %58 = stablehlo.dot_general %57, %arg3, contracting_dims = [2] x [0], precision = [DEFAULT, DEFAULT] : (tensor<1x16x32xf32>, tensor<32x32xf32>) -> tensor<1x16x32xf32>
    %59 = stablehlo.add %6, %58 : tensor<1x16x32xf32>
    %cst_10 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %60 = stablehlo.reduce(%59 init: %cst_10) applies stablehlo.add across dimensions = [2] : (tensor<1x16x32xf32>, tensor<f32>) -> tensor<1x16xf32>
    %61 = stablehlo.broadcast_in_dim %60, dims = [0, 1] : (tensor<1x16xf32>) -> tensor<1x16x1xf32>
    %cst_11 = stablehlo.constant dense<3.200000e+01> : tensor<f32>
    %62 = stablehlo.broadcast_in_dim %cst_11, dims = [] : (tensor<f32>) -> tensor<1x16x1xf32>
    %63 = stablehlo.divide %61, %62 : tensor<1x16x1xf32>
    %64 = stablehlo.broadcast_in_dim %63, dims = [0, 1, 2] : (tensor<1x16x1xf32>) -> tensor<1x16x32xf32>
    %65 = stablehlo.subtract %59, %64 : tensor<1x16x32xf32>
    %c_12 = stablehlo.constant dense<0> : tensor<i32>
    %66 = call @_var(%59, %c_12) : (tensor<1x16x32xf32>, tensor<i32>) -> tensor<1x16x1xf32>
    %cst_13 = stablehlo.constant dense<9.99999974E-6> : tensor<f32>
    %67 = stablehlo.broadcast_in_dim %cst_13, dims = [] : (tensor<f32>) -> tensor<1x16x1xf32>
    %68 = stablehlo.add %66, %67 : tensor<1x16x1xf32>
    %69 = stablehlo.sqrt %68 : tensor<1x16x1xf32>
    %70 = stablehlo.broadcast_in_dim %69, dims = [0, 1, 2] : (tensor<1x16x1xf32>) -> tensor<1x16x32xf32>
    %71 = stablehlo.divide %65, %70 : tensor<1x16x32xf32>
    %72 = stablehlo.dot_general %71, %arg4, contracting_dims = [2] x [0], precision = [DEFAULT, DEFAULT] : (tensor<1x16x32xf32>, tensor<32x128xf32>) -> tensor<1x16x128xf32>
    %73 = stablehlo.multiply %72, %72 : tensor<1x16x128xf32>
    %74 = stablehlo.multiply %73, %72 : tensor<1x16x128xf32>
    %cst_14 = stablehlo.constant dense<4.471500e-02> : tensor<f32>
    %75 = stablehlo.broadcast_in_dim %cst_14, dims = [] : (tensor<f32>) -> tensor<1x16x128xf32>
    %76 = stablehlo.multiply %75, %74 : tensor<1x16x128xf32>
    %77 = stablehlo.add %72, %76 : tensor<1x16x128xf32>
    %cst_15 = stablehlo.constant dense<0.797884583> : tensor<f32>
    %78 = stablehlo.broadcast_in_dim %cst_15, dims = [] : (tensor<f32>) -> tensor<1x16x128xf32>
    %79 = stablehlo.multiply %78, %77 : tensor<1x16x128xf32>
    %80 = stablehlo.tanh %79 : tensor<1x16x128xf32>
    %cst_16 = stablehlo.constant dense<1.000000e+00> : tensor<f32>
    %81 = stablehlo.broadcast_in_dim %cst_16, dims = [] : (tensor<f32>) -> tensor<1x16x128xf32>
    %82 = stablehlo.add %81, %80 : tensor<1x16x128xf32>
    %cst_17 = stablehlo.constant dense<5.000000e-01> : tensor<f32>
    %83 = stablehlo.broadcast_in_dim %cst_17, dims = [] : (tensor<f32>) -> tensor<1x16x128xf32>
    %84 = stablehlo.multiply %83, %82 : tensor<1x16x128xf32>
    %85 = stablehlo.multiply %72, %84 : tensor<1x16x128xf32>
    %86 = stablehlo.dot_general %85, %arg5, contracting_dims = [2] x [0], precision = [DEFAULT, DEFAULT] : (tensor<1x16x128xf32>, tensor<128x32xf32>) -> tensor<1x16x32xf32>
    %87 = stablehlo.add %59, %86 : tensor<1x16x32xf32>
    %cst_18 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %88 = stablehlo.reduce(%87 init: %cst_18) applies stablehlo.add across dimensions = [2] : (tensor<1x16x32xf32>, tensor<f32>) -> tensor<1x16xf32>
    %89 = stablehlo.broadcast_in_dim %88, dims = [0, 1] : (tensor<1x16xf32>) -> tensor<1x16x1xf32>
    %cst_19 = stablehlo.constant dense<3.200000e+01> : tensor<f32>
    %90 = stablehlo.broadcast_in_dim %cst_19, dims = [] : (tensor<f32>) -> tensor<1x16x1xf32>
    %91 = stablehlo.divide %89, %90 : tensor<1x16x1xf32>
    %92 = stablehlo.broadcast_in_dim %91, dims = [0, 1, 2] : (tensor<1x16x1xf32>) -> tensor<1x16x32xf32>
    %93 = stablehlo.subtract %87, %92 : tensor<1x16x32xf32>
    %c_20 = stablehlo.constant dense<0> : tensor<i32>
    %94 = call @_var(%87, %c_20) : (tensor<1x16x32xf32>, tensor<i32>) -> tensor<1x16x1xf32>
    %cst_21 = stablehlo.constant dense<9.99999974E-6> : tensor<f32>
    %95 = stablehlo.broadcast_in_dim %cst_21, dims = [] : (tensor<f32>) -> tensor<1x16x1xf32>
    %96 = stablehlo.add %94, %95 : tensor<1x16x1xf32>
    %97 = stablehlo.sqrt %96 : tensor<1x16x1xf32>
    %98 = stablehlo.broadcast_in_dim %97, dims = [0, 1, 2] : (tensor<1x16x1xf32>) -> tensor<1x16x32xf32>
    %99 = stablehlo.divide %93, %98 : tensor<1x16x32xf32>
    %100 = stablehlo.dot_general %99, %arg6, contracting_dims = [2] x [0], precision = [DEFAULT, DEFAULT] : (tensor<1x16x32xf32>, tensor<32x96xf32>) -> tensor<1x16x96xf32>
    %101 = stablehlo.slice %100 [0:1, 0:16, 0:32] : (tensor<1x16x96xf32>) -> tensor<1x16x32xf32>
    %102 = stablehlo.slice %100 [0:1, 0:16, 32:64] : (tensor<1x16x96xf32>) -> tensor<1x16x32xf32>
    %103 = stablehlo.slice %100 [0:1, 0:16, 64:96] : (tensor<1x16x96xf32>) -> tensor<1x16x32xf32>
    %104 = stablehlo.reshape %101 : (tensor<1x16x32xf32>) -> tensor<1x16x4x8xf32>
    %105 = stablehlo.transpose %104, dims = [0, 2, 1, 3] : (tensor<1x16x4x8xf32>) -> tensor<1x4x16x8xf32>
    %106 = stablehlo.reshape %102 : (tensor<1x16x32xf32>) -> tensor<1x16x4x8xf32>
    %107 = stablehlo.transpose %106, dims = [0, 2, 1, 3] : (tensor<1x16x4x8xf32>) -> tensor<1x4x16x8xf32>
    %108 = stablehlo.reshape %103 : (tensor<1x16x32xf32>) -> tensor<1x16x4x8xf32>
    %109 = stablehlo.transpose %108, dims = [0, 2, 1, 3] : (tensor<1x16x4x8xf32>) -> tensor<1x4x16x8xf32>
    %110 = stablehlo.transpose %107, dims = [0, 1, 3, 2] : (tensor<1x4x16x8xf32>) -> tensor<1x4x8x16xf32>
    %111 = stablehlo.reshape %105 : (tensor<1x4x16x8xf32>) -> tensor<4x16x8xf32>
    %112 = stablehlo.reshape %110 : (tensor<1x4x8x16xf32>) -> tensor<4x8x16xf32>
    %113 = stablehlo.dot_general %111, %112, batching_dims = [0] x [0], contracting_dims = [2] x [1], precision = [DEFAULT, DEFAULT] : (tensor<4x16x8xf32>, tensor<4x8x16xf32>) -> tensor<4x16x16xf32>
    %114 = stablehlo.broadcast_in_dim %113, dims = [1, 2, 3] : (tensor<4x16x16xf32>) -> tensor<1x4x16x16xf32>
    %cst_22 = stablehlo.constant dense<8.000000e+00> : tensor<f32>
    %115 = stablehlo.sqrt %cst_22 : tensor<f32>
    %116 = stablehlo.convert %115 : tensor<f32>
    %117 = stablehlo.broadcast_in_dim %116, dims = [] : (tensor<f32>) -> tensor<1x4x16x16xf32>
    %118 = stablehlo.divide %114, %117 : tensor<1x4x16x16xf32>
    %c_23 = stablehlo.constant dense<true> : tensor<i1>
    %119 = stablehlo.broadcast_in_dim %c_23, dims = [] : (tensor<i1>) -> tensor<16x16xi1>
    %120 = call @tril(%119) : (tensor<16x16xi1>) -> tensor<16x16xi1>
    %cst_24 = stablehlo.constant dense<0xFF800000> : tensor<f32>
    %121 = call @_where_0(%120, %118, %cst_24) : (tensor<16x16xi1>, tensor<1x4x16x16xf32>, tensor<f32>) -> tensor<1x4x16x16xf32>
    %cst_25 = stablehlo.constant dense<0xFF800000> : tensor<f32>
    %122 = stablehlo.reduce(%121 init: %cst_25) applies stablehlo.maximum across dimensions = [3] : (tensor<1x4x16x16xf32>, tensor<f32>) -> tensor<1x4x16xf32>
    %cst_26 = stablehlo.constant dense<0xFF800000> : tensor<f32>
    %123 = stablehlo.broadcast_in_dim %cst_26, dims = [] : (tensor<f32>) -> tensor<1x4x16xf32>
    %124 = stablehlo.maximum %123, %122 : tensor<1x4x16xf32>
    %125 = stablehlo.broadcast_in_dim %124, dims = [0, 1, 2] : (tensor<1x4x16xf32>) -> tensor<1x4x16x1xf32>
    %126 = stablehlo.broadcast_in_dim %125, dims = [0, 1, 2, 3] : (tensor<1x4x16x1xf32>) -> tensor<1x4x16x16xf32>
    %127 = stablehlo.subtract %121, %126 : tensor<1x4x16x16xf32>
    %128 = stablehlo.exponential %127 : tensor<1x4x16x16xf32>
    %cst_27 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %129 = stablehlo.reduce(%128 init: %cst_27) applies stablehlo.add across dimensions = [3] : (tensor<1x4x16x16xf32>, tensor<f32>) -> tensor<1x4x16xf32>
    %130 = stablehlo.broadcast_in_dim %129, dims = [0, 1, 2] : (tensor<1x4x16xf32>) -> tensor<1x4x16x1xf32>
    %131 = stablehlo.broadcast_in_dim %130, dims = [0, 1, 2, 3] : (tensor<1x4x16x1xf32>) -> tensor<1x4x16x16xf32>
    %132 = stablehlo.divide %128, %131 : tensor<1x4x16x16xf32>
    %133 = stablehlo.reshape %132 : (tensor<1x4x16x16xf32>) -> tensor<4x16x16xf32>
    %134 = stablehlo.reshape %109 : (tensor<1x4x16x8xf32>) -> tensor<4x16x8xf32>
    %135 = stablehlo.dot_general %133, %134, batching_dims = [0] x [0], contracting_dims = [2] x [1], precision = [DEFAULT, DEFAULT] : (tensor<4x16x16xf32>, tensor<4x16x8xf32>) -> tensor<4x16x8xf32>
    %136 = stablehlo.broadcast_in_dim %135, dims = [1, 2, 3] : (tensor<4x16x8xf32>) -> tensor<1x4x16x8xf32>
    %137 = stablehlo.transpose %136, dims = [0, 2, 1, 3] : (tensor<1x4x16x8xf32>) -> tensor<1x16x4x8xf32>
    %138 = stablehlo.reshape %137 : (tensor<1x16x4x8xf32>) -> tensor<1x16x32xf32>
    %139 = stablehlo.dot_general %138, %arg7, contracting_dims = [2] x [0], precision = [DEFAULT, DEFAULT] : (tensor<1x16x32xf32>, tensor<32x32xf32>) -> tensor<1x16x32xf32>
    %140 = stablehlo.add %87, %139 : tensor<1x16x32xf32>
    %cst_28 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %141 = stablehlo.reduce(%140 init: %cst_28) applies stablehlo.add across dimensions = [2] : (tensor<1x16x32xf32>, tensor<f32>) -> tensor<1x16xf32>
    %142 = stablehlo.broadcast_in_dim %141, dims = [0, 1] : (tensor<1x16xf32>) -> tensor<1x16x1xf32>
    %cst_29 = stablehlo.constant dense<3.200000e+01> : tensor<f32>
    %143 = stablehlo.broadcast_in_dim %cst_29, dims = [] : (tensor<f32>) -> tensor<1x16x1xf32>
    %144 = stablehlo.divide %142, %143 : tensor<1x16x1xf32>
    %145 = stablehlo.broadcast_in_dim %144, dims = [0, 1, 2] : (tensor<1x16x1xf32>) -> tensor<1x16x32xf32>
    %146 = stablehlo.subtract %140, %145 : tensor<1x16x32xf32>
    %c_30 = stablehlo.constant dense<0> : tensor<i32>
    %147 = call @_var(%140, %c_30) : (tensor<1x16x32xf32>, tensor<i32>) -> tensor<1x16x1xf32>
    %cst_31 = stablehlo.constant dense<9.99999974E-6> : tensor<f32>
    %148 = stablehlo.broadcast_in_dim %cst_31, dims = [] : (tensor<f32>) -> tensor<1x16x1xf32>
    %149 = stablehlo.add %147, %148 : tensor<1x16x1xf32>
    %150 = stablehlo.sqrt %149 : tensor<1x16x1xf32>
    %151 = stablehlo.broadcast_in_dim %150, dims = [0, 1, 2] : (tensor<1x16x1xf32>) -> tensor<1x16x32xf32>
    %152 = stablehlo.divide %146, %151 : tensor<1x16x32xf32>
    %153 = stablehlo.dot_general %152, %arg8, contracting_dims = [2] x [0], precision = [DEFAULT, DEFAULT] : (tensor<1x16x32xf32>, tensor<32x128xf32>) -> tensor<1x16x128xf32>
    %154 = stablehlo.multiply %153, %153 : tensor<1x16x128xf32>
    %155 = stablehlo.multiply %154, %153 : tensor<1x16x128xf32>
    %cst_32 = stablehlo.constant dense<4.471500e-02> : tensor<f32>
    %156 = stablehlo.broadcast_in_dim %cst_32, dims = [] : (tensor<f32>) -> tensor<1x16x128xf32>
    %157 = stablehlo.multiply %156, %155 : tensor<1x16x128xf32>
    %158 = stablehlo.add %153, %157 : tensor<1x16x128xf32>
    %cst_33 = stablehlo.constant dense<0.797884583> : tensor<f32>
    %159 = stablehlo.broadcast_in_dim %cst_33, dims = [] : (tensor<f32>) -> tensor<1x16x128xf32>
    %160 = stablehlo.multiply %159, %158 : tensor<1x16x128xf32>
    %161 = stablehlo.tanh %160 : tensor<1x16x128xf32>
    %cst_34 = stablehlo.constant dense<1.000000e+00> : tensor<f32>
    %162 = stablehlo.broadcast_in_dim %cst_34, dims = [] : (tensor<f32>) -> tensor<1x16x128xf32>
    %163 = stablehlo.add %162, %161 : tensor<1x16x128xf32>
    %cst_35 = stablehlo.constant dense<5.000000e-01> : tensor<f32>
    %164 = stablehlo.broadcast_in_dim %cst_35, dims = [] : (tensor<f32>) -> tensor<1x16x128xf32>
    %165 = stablehlo.multiply %164, %163 : tensor<1x16x128xf32>
    %166 = stablehlo.multiply %153, %165 : tensor<1x16x128xf32>
    %167 = stablehlo.dot_general %166, %arg9, contracting_dims = [2] x [0], precision = [DEFAULT, DEFAULT] : (tensor<1x16x128xf32>, tensor<128x32xf32>) -> tensor<1x16x32xf32>
    %168 = stablehlo.add %140, %167 : tensor<1x16x32xf32>
    %cst_36 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %169 = stablehlo.reduce(%168 init: %cst_36) applies stablehlo.add across dimensions = [2] : (tensor<1x16x32xf32>, tensor<f32>) -> tensor<1x16xf32>
    %170 = stablehlo.broadcast_in_dim %169, dims = [0, 1] : (tensor<1x16xf32>) -> tensor<1x16x1xf32>
    %cst_37 = stablehlo.constant dense<3.200000e+01> : tensor<f32>
    %171 = stablehlo.broadcast_in_dim %cst_37, dims = [] : (tensor<f32>) -> tensor<1x16x1xf32>
    %172 = stablehlo.divide %170, %171 : tensor<1x16x1xf32>
    %173 = stablehlo.broadcast_in_dim %172, dims = [0, 1, 2] : (tensor<1x16x1xf32>) -> tensor<1x16x32xf32>
    %174 = stablehlo.subtract %168, %173 : tensor<1x16x32xf32>
    %c_38 = stablehlo.constant dense<0> : tensor<i32>
    %175 = call @_var(%168, %c_38) : (tensor<1x16x32xf32>, tensor<i32>) -> tensor<1x16x1xf32>
    %cst_39 = stablehlo.constant dense<9.99999974E-6> : tensor<f32>
    %176 = stablehlo.broadcast_in_dim %cst_39, dims = [] : (tensor<f32>) -> tensor<1x16x1xf32>
    %177 = stablehlo.add %175, %176 : tensor<1x16x1xf32>
    %178 = stablehlo.sqrt %177 : tensor<1x16x1xf32>
    %179 = stablehlo.broadcast_in_dim %178, dims = [0, 1, 2] : (tensor<1x16x1xf32>) -> tensor<1x16x32xf32>
    %180 = stablehlo.divide %174, %179 : tensor<1x16x32xf32>
    %181 = stablehlo.transpose %arg1, dims = [1, 0] : (tensor<100x32xf32>) -> tensor<32x100xf32>
    %182 = stablehlo.dot_general %180, %181, contracting_dims = [2] x [0], precision = [DEFAULT, DEFAULT] : (tensor<1x16x32xf32>, tensor<32x100xf32>) -> tensor<1x16x100xf32>
    return %182 : tensor<1x16x100xf32>
  }
  func.func private @_var(%arg0: tensor<1x16x32xf32>, %arg1: tensor<i32>) -> tensor<1x16x1xf32> {
    %cst = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %0 = stablehlo.reduce(%arg0 init: %cst) applies stablehlo.add across dimensions = [2] : (tensor<1x16x32xf32>, tensor<f32>) -> tensor<1x16xf32>
    %1 = stablehlo.broadcast_in_dim %0, dims = [0, 1] : (tensor<1x16xf32>) -> tensor<1x16x1xf32>
    %cst_0 = stablehlo.constant dense<3.200000e+01> : tensor<f32>
    %2 = stablehlo.broadcast_in_dim %cst_0, dims = [] : (tensor<f32>) -> tensor<1x16x1xf32>
    %3 = stablehlo.divide %1, %2 : tensor<1x16x1xf32>
    %4 = stablehlo.broadcast_in_dim %3, dims = [0, 1, 2] : (tensor<1x16x1xf32>) -> tensor<1x16x32xf32>
    %5 = stablehlo.subtract %arg0, %4 : tensor<1x16x32xf32>
    %6 = chlo.square %5 : tensor<1x16x32xf32> -> tensor<1x16x32xf32>
    %7 = stablehlo.convert %arg1 : (tensor<i32>) -> tensor<f32>
    %cst_1 = stablehlo.constant dense<3.200000e+01> : tensor<f32>
    %8 = stablehlo.subtract %cst_1, %7 : tensor<f32>
    %cst_2 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %9 = stablehlo.reduce(%6 init: %cst_2) applies stablehlo.add across dimensions = [2] : (tensor<1x16x32xf32>, tensor<f32>) -> tensor<1x16xf32>
    %10 = stablehlo.broadcast_in_dim %9, dims = [0, 1] : (tensor<1x16xf32>) -> tensor<1x16x1xf32>
    %11 = stablehlo.broadcast_in_dim %8, dims = [] : (tensor<f32>) -> tensor<1x16x1xf32>
    %12 = stablehlo.divide %10, %11 : tensor<1x16x1xf32>
    %cst_3 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %13 = stablehlo.compare GT, %8, %cst_3, FLOAT : (tensor<f32>, tensor<f32>) -> tensor<i1>
    %cst_4 = stablehlo.constant dense<0x7FC00000> : tensor<f32>
    %14 = call @_where(%13, %12, %cst_4) : (tensor<i1>, tensor<1x16x1xf32>, tensor<f32>) -> tensor<1x16x1xf32>
    return %14 : tensor<1x16x1xf32>
  }
  func.func private @_where(%arg0: tensor<i1>, %arg1: tensor<1x16x1xf32>, %arg2: tensor<f32>) -> tensor<1x16x1xf32> {
    %0 = stablehlo.convert %arg2 : tensor<f32>
    %1 = stablehlo.broadcast_in_dim %0, dims = [] : (tensor<f32>) -> tensor<1x16x1xf32>
    %2 = stablehlo.select %arg0, %arg1, %1 : tensor<i1>, tensor<1x16x1xf32>
    return %2 : tensor<1x16x1xf32>
  }
  func.func private @tril(%arg0: tensor<16x16xi1>) -> tensor<16x16xi1> {
    %0 = stablehlo.iota dim = 0 : tensor<16x16xi32>
    %c = stablehlo.constant dense<0> : tensor<i32>
    %1 = stablehlo.broadcast_in_dim %c, dims = [] : (tensor<i32>) -> tensor<16x16xi32>
    %2 = stablehlo.add %0, %1 : tensor<16x16xi32>
    %3 = stablehlo.iota dim = 1 : tensor<16x16xi32>
    %4 = stablehlo.compare GE, %2, %3, SIGNED : (tensor<16x16xi32>, tensor<16x16xi32>) -> tensor<16x16xi1>
    %c_0 = stablehlo.constant dense<false> : tensor<i1>
    %5 = stablehlo.broadcast_in_dim %c_0, dims = [] : (tensor<i1>) -> tensor<16x16xi1>
    %6 = stablehlo.select %4, %arg0, %5 : tensor<16x16xi1>, tensor<16x16xi1>
    return %6 : tensor<16x16xi1>
  }
  func.func private @_where_0(%arg0: tensor<16x16xi1>, %arg1: tensor<1x4x16x16xf32>, %arg2: tensor<f32>) -> tensor<1x4x16x16xf32> {
    %0 = stablehlo.convert %arg2 : tensor<f32>
    %1 = stablehlo.broadcast_in_dim %arg0, dims = [2, 3] : (tensor<16x16xi1>) -> tensor<1x4x16x16xi1>
    %2 = stablehlo.broadcast_in_dim %0, dims = [] : (tensor<f32>) -> tensor<1x4x16x16xf32>
    %3 = stablehlo.select %1, %arg1, %2 : tensor<1x4x16x16xi1>, tensor<1x4x16x16xf32>
    return %3 : tensor<1x4x16x16xf32>
  }
}
