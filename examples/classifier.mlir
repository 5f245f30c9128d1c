module {
  func.func @main(%arg0: tensor<?x8xf32>) -> tensor<?x4xf32> {
    %cst = stablehlo.constant dense_resource<torch_tensor_4_torch.float32> : tensor<4xf32>
    %cst_0 = stablehlo.constant dense_resource<torch_tensor_4_16_torch.float32> : tensor<4x16xf32>
    %cst_1 = stablehlo.constant dense_resource<torch_tensor_16_torch.float32_2> : tensor<16xf32>
    %cst_2 = stablehlo.constant dense_resource<torch_tensor_16_torch.float32_1> : tensor<16xf32>
    %cst_3 = stablehlo.constant dense_resource<torch_tensor_16_torch.float32> : tensor<16xf32>
    %cst_4 = stablehlo.constant dense_resource<torch_tensor_16_8_torch.float32> : tensor<16x8xf32>
    %cst_5 = stablehlo.constant dense<0.000000e+00> : tensor<f64>
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %cst_6 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %cst_7 = stablehlo.constant dense<1.000000e+00> : tensor<f32>
    %cst_8 = stablehlo.constant dense<3.000000e+00> : tensor<f32>
    %cst_9 = stablehlo.constant dense<5.000000e-01> : tensor<f32>
    %cst_10 = stablehlo.constant dense<0.636619746> : tensor<f32>
    %cst_11 = stablehlo.constant dense<4.471500e-02> : tensor<f32>
    %cst_12 = stablehlo.constant dense<0xFF800000> : tensor<f32>
    %cst_13 = arith.constant dense<1> : tensor<1xi64>
    %0 = shape.const_shape [16] : tensor<1xindex>
    %cst_14 = arith.constant dense<16> : tensor<1xi64>
    %cst_15 = arith.constant dense<1.000000e-05> : tensor<1xf64>
    %1 = shape.const_shape [4] : tensor<1xindex>
    %2 = stablehlo.transpose %cst_4, dims = [1, 0] : (tensor<16x8xf32>) -> tensor<8x16xf32>
    %3 = stablehlo.dot_general %arg0, %2, contracting_dims = [1] x [0] : (tensor<?x8xf32>, tensor<8x16xf32>) -> tensor<?x16xf32>
    %4 = stablehlo.convert %cst_13 : (tensor<1xi64>) -> tensor<1xf32>
    %5 = stablehlo.reshape %4 : (tensor<1xf32>) -> tensor<f32>
    %6 = shape.shape_of %3 : tensor<?x16xf32> -> tensor<2xindex>
    %7 = stablehlo.dynamic_broadcast_in_dim %3, %6, dims = [0, 1] : (tensor<?x16xf32>, tensor<2xindex>) -> tensor<?x16xf32>
    %8 = stablehlo.dynamic_broadcast_in_dim %5, %6, dims = [] : (tensor<f32>, tensor<2xindex>) -> tensor<?x16xf32>
    %9 = stablehlo.multiply %7, %8 : tensor<?x16xf32>
    %10 = stablehlo.broadcast_in_dim %5, dims = [] : (tensor<f32>) -> tensor<16xf32>
    %11 = stablehlo.multiply %10, %cst_3 : tensor<16xf32>
    %12 = shape.shape_of %9 : tensor<?x16xf32> -> tensor<2xindex>
    %13 = shape.broadcast %12, %0 : tensor<2xindex>, tensor<1xindex> -> tensor<2xindex>
    %14 = stablehlo.dynamic_broadcast_in_dim %9, %13, dims = [0, 1] : (tensor<?x16xf32>, tensor<2xindex>) -> tensor<?x16xf32>
    %15 = stablehlo.dynamic_broadcast_in_dim %11, %13, dims = [1] : (tensor<16xf32>, tensor<2xindex>) -> tensor<?x16xf32>
    %16 = stablehlo.add %14, %15 : tensor<?x16xf32>
    %17 = stablehlo.convert %16 : (tensor<?x16xf32>) -> tensor<?x16xf64>
    %18 = stablehlo.reduce(%17 init: %cst_5) applies stablehlo.add across dimensions = [1] : (tensor<?x16xf64>, tensor<f64>) -> tensor<?xf64>
    %dim = tensor.dim %17, %c0 : tensor<?x16xf64>
    %from_elements = tensor.from_elements %dim, %c1 : tensor<2xindex>
    %19 = stablehlo.dynamic_reshape %18, %from_elements : (tensor<?xf64>, tensor<2xindex>) -> tensor<?x1xf64>
    %20 = stablehlo.convert %cst_14 : (tensor<1xi64>) -> tensor<1xf64>
    %21 = stablehlo.reshape %20 : (tensor<1xf64>) -> tensor<f64>
    %22 = shape.shape_of %19 : tensor<?x1xf64> -> tensor<2xindex>
    %23 = stablehlo.dynamic_broadcast_in_dim %19, %22, dims = [0, 1] : (tensor<?x1xf64>, tensor<2xindex>) -> tensor<?x1xf64>
    %24 = stablehlo.dynamic_broadcast_in_dim %21, %22, dims = [] : (tensor<f64>, tensor<2xindex>) -> tensor<?x1xf64>
    %25 = stablehlo.divide %23, %24 : tensor<?x1xf64>
    %26 = shape.shape_of %17 : tensor<?x16xf64> -> tensor<2xindex>
    %27 = shape.shape_of %25 : tensor<?x1xf64> -> tensor<2xindex>
    %28 = shape.cstr_broadcastable %26, %27 : tensor<2xindex>, tensor<2xindex>
    %29 = shape.assuming %28 -> (tensor<?x16xf64>) {
      %114 = shape.broadcast %26, %27 : tensor<2xindex>, tensor<2xindex> -> tensor<2xindex>
      %115 = stablehlo.dynamic_broadcast_in_dim %17, %114, dims = [0, 1] : (tensor<?x16xf64>, tensor<2xindex>) -> tensor<?x16xf64>
      %116 = stablehlo.dynamic_broadcast_in_dim %25, %114, dims = [0, 1] : (tensor<?x1xf64>, tensor<2xindex>) -> tensor<?x16xf64>
      %117 = stablehlo.subtract %115, %116 : tensor<?x16xf64>
      shape.assuming_yield %117 : tensor<?x16xf64>
    }
    %30 = shape.shape_of %29 : tensor<?x16xf64> -> tensor<2xindex>
    %31 = stablehlo.dynamic_broadcast_in_dim %29, %30, dims = [0, 1] : (tensor<?x16xf64>, tensor<2xindex>) -> tensor<?x16xf64>
    %32 = stablehlo.multiply %31, %31 : tensor<?x16xf64>
    %33 = stablehlo.reduce(%32 init: %cst_5) applies stablehlo.add across dimensions = [1] : (tensor<?x16xf64>, tensor<f64>) -> tensor<?xf64>
    %dim_16 = tensor.dim %32, %c0 : tensor<?x16xf64>
    %from_elements_17 = tensor.from_elements %dim_16, %c1 : tensor<2xindex>
    %34 = stablehlo.dynamic_reshape %33, %from_elements_17 : (tensor<?xf64>, tensor<2xindex>) -> tensor<?x1xf64>
    %35 = shape.shape_of %34 : tensor<?x1xf64> -> tensor<2xindex>
    %36 = stablehlo.dynamic_broadcast_in_dim %34, %35, dims = [0, 1] : (tensor<?x1xf64>, tensor<2xindex>) -> tensor<?x1xf64>
    %37 = stablehlo.dynamic_broadcast_in_dim %21, %35, dims = [] : (tensor<f64>, tensor<2xindex>) -> tensor<?x1xf64>
    %38 = stablehlo.divide %36, %37 : tensor<?x1xf64>
    %39 = stablehlo.convert %38 : (tensor<?x1xf64>) -> tensor<?x1xf32>
    %40 = stablehlo.reduce(%16 init: %cst_6) applies stablehlo.add across dimensions = [1] : (tensor<?x16xf32>, tensor<f32>) -> tensor<?xf32>
    %dim_18 = tensor.dim %16, %c0 : tensor<?x16xf32>
    %from_elements_19 = tensor.from_elements %dim_18, %c1 : tensor<2xindex>
    %41 = stablehlo.dynamic_reshape %40, %from_elements_19 : (tensor<?xf32>, tensor<2xindex>) -> tensor<?x1xf32>
    %42 = stablehlo.convert %cst_14 : (tensor<1xi64>) -> tensor<1xf32>
    %43 = stablehlo.reshape %42 : (tensor<1xf32>) -> tensor<f32>
    %44 = shape.shape_of %41 : tensor<?x1xf32> -> tensor<2xindex>
    %45 = stablehlo.dynamic_broadcast_in_dim %41, %44, dims = [0, 1] : (tensor<?x1xf32>, tensor<2xindex>) -> tensor<?x1xf32>
    %46 = stablehlo.dynamic_broadcast_in_dim %43, %44, dims = [] : (tensor<f32>, tensor<2xindex>) -> tensor<?x1xf32>
    %47 = stablehlo.divide %45, %46 : tensor<?x1xf32>
    %48 = stablehlo.convert %cst_15 : (tensor<1xf64>) -> tensor<1xf32>
    %49 = stablehlo.reshape %48 : (tensor<1xf32>) -> tensor<f32>
    %50 = shape.shape_of %39 : tensor<?x1xf32> -> tensor<2xindex>
    %51 = stablehlo.dynamic_broadcast_in_dim %39, %50, dims = [0, 1] : (tensor<?x1xf32>, tensor<2xindex>) -> tensor<?x1xf32>
    %52 = stablehlo.dynamic_broadcast_in_dim %49, %50, dims = [] : (tensor<f32>, tensor<2xindex>) -> tensor<?x1xf32>
    %53 = stablehlo.add %51, %52 : tensor<?x1xf32>
    %54 = stablehlo.rsqrt %53 : tensor<?x1xf32>
    %55 = shape.shape_of %16 : tensor<?x16xf32> -> tensor<2xindex>
    %56 = shape.shape_of %47 : tensor<?x1xf32> -> tensor<2xindex>
    %57 = shape.cstr_broadcastable %55, %56 : tensor<2xindex>, tensor<2xindex>
    %58 = shape.assuming %57 -> (tensor<?x16xf32>) {
      %114 = shape.broadcast %55, %56 : tensor<2xindex>, tensor<2xindex> -> tensor<2xindex>
      %115 = stablehlo.dynamic_broadcast_in_dim %16, %114, dims = [0, 1] : (tensor<?x16xf32>, tensor<2xindex>) -> tensor<?x16xf32>
      %116 = stablehlo.dynamic_broadcast_in_dim %47, %114, dims = [0, 1] : (tensor<?x1xf32>, tensor<2xindex>) -> tensor<?x16xf32>
      %117 = stablehlo.subtract %115, %116 : tensor<?x16xf32>
      shape.assuming_yield %117 : tensor<?x16xf32>
    }
    %59 = shape.shape_of %58 : tensor<?x16xf32> -> tensor<2xindex>
    %60 = shape.shape_of %54 : tensor<?x1xf32> -> tensor<2xindex>
    %61 = shape.cstr_broadcastable %59, %60 : tensor<2xindex>, tensor<2xindex>
    %62 = shape.assuming %61 -> (tensor<?x16xf32>) {
      %114 = shape.broadcast %59, %60 : tensor<2xindex>, tensor<2xindex> -> tensor<2xindex>
      %115 = stablehlo.dynamic_broadcast_in_dim %58, %114, dims = [0, 1] : (tensor<?x16xf32>, tensor<2xindex>) -> tensor<?x16xf32>
      %116 = stablehlo.dynamic_broadcast_in_dim %54, %114, dims = [0, 1] : (tensor<?x1xf32>, tensor<2xindex>) -> tensor<?x16xf32>
      %117 = stablehlo.multiply %115, %116 : tensor<?x16xf32>
      shape.assuming_yield %117 : tensor<?x16xf32>
    }
    %63 = shape.shape_of %62 : tensor<?x16xf32> -> tensor<2xindex>
    %64 = shape.broadcast %63, %0 : tensor<2xindex>, tensor<1xindex> -> tensor<2xindex>
    %65 = stablehlo.dynamic_broadcast_in_dim %62, %64, dims = [0, 1] : (tensor<?x16xf32>, tensor<2xindex>) -> tensor<?x16xf32>
    %66 = stablehlo.dynamic_broadcast_in_dim %cst_2, %64, dims = [1] : (tensor<16xf32>, tensor<2xindex>) -> tensor<?x16xf32>
    %67 = stablehlo.multiply %65, %66 : tensor<?x16xf32>
    %68 = shape.shape_of %67 : tensor<?x16xf32> -> tensor<2xindex>
    %69 = shape.broadcast %68, %0 : tensor<2xindex>, tensor<1xindex> -> tensor<2xindex>
    %70 = stablehlo.dynamic_broadcast_in_dim %67, %69, dims = [0, 1] : (tensor<?x16xf32>, tensor<2xindex>) -> tensor<?x16xf32>
    %71 = stablehlo.dynamic_broadcast_in_dim %cst_1, %69, dims = [1] : (tensor<16xf32>, tensor<2xindex>) -> tensor<?x16xf32>
    %72 = stablehlo.add %70, %71 : tensor<?x16xf32>
    %73 = shape.shape_of %72 : tensor<?x16xf32> -> tensor<2xindex>
    %74 = stablehlo.dynamic_broadcast_in_dim %cst_7, %73, dims = [] : (tensor<f32>, tensor<2xindex>) -> tensor<?x16xf32>
    %75 = stablehlo.dynamic_broadcast_in_dim %cst_8, %73, dims = [] : (tensor<f32>, tensor<2xindex>) -> tensor<?x16xf32>
    %76 = stablehlo.dynamic_broadcast_in_dim %cst_9, %73, dims = [] : (tensor<f32>, tensor<2xindex>) -> tensor<?x16xf32>
    %77 = stablehlo.dynamic_broadcast_in_dim %cst_10, %73, dims = [] : (tensor<f32>, tensor<2xindex>) -> tensor<?x16xf32>
    %78 = stablehlo.dynamic_broadcast_in_dim %cst_11, %73, dims = [] : (tensor<f32>, tensor<2xindex>) -> tensor<?x16xf32>
    %79 = stablehlo.multiply %72, %76 : tensor<?x16xf32>
    %80 = stablehlo.sqrt %77 : tensor<?x16xf32>
    %81 = stablehlo.power %72, %75 : tensor<?x16xf32>
    %82 = stablehlo.multiply %78, %81 : tensor<?x16xf32>
    %83 = stablehlo.add %72, %82 : tensor<?x16xf32>
    %84 = stablehlo.multiply %80, %83 : tensor<?x16xf32>
    %85 = stablehlo.tanh %84 : tensor<?x16xf32>
    %86 = stablehlo.add %85, %74 : tensor<?x16xf32>
    %87 = stablehlo.multiply %86, %79 : tensor<?x16xf32>
    %88 = stablehlo.transpose %cst_0, dims = [1, 0] : (tensor<4x16xf32>) -> tensor<16x4xf32>
    %89 = stablehlo.dot_general %87, %88, contracting_dims = [1] x [0] : (tensor<?x16xf32>, tensor<16x4xf32>) -> tensor<?x4xf32>
    %90 = shape.shape_of %89 : tensor<?x4xf32> -> tensor<2xindex>
    %91 = stablehlo.dynamic_broadcast_in_dim %89, %90, dims = [0, 1] : (tensor<?x4xf32>, tensor<2xindex>) -> tensor<?x4xf32>
    %92 = stablehlo.dynamic_broadcast_in_dim %5, %90, dims = [] : (tensor<f32>, tensor<2xindex>) -> tensor<?x4xf32>
    %93 = stablehlo.multiply %91, %92 : tensor<?x4xf32>
    %94 = stablehlo.broadcast_in_dim %5, dims = [] : (tensor<f32>) -> tensor<4xf32>
    %95 = stablehlo.multiply %94, %cst : tensor<4xf32>
    %96 = shape.shape_of %93 : tensor<?x4xf32> -> tensor<2xindex>
    %97 = shape.broadcast %96, %1 : tensor<2xindex>, tensor<1xindex> -> tensor<2xindex>
    %98 = stablehlo.dynamic_broadcast_in_dim %93, %97, dims = [0, 1] : (tensor<?x4xf32>, tensor<2xindex>) -> tensor<?x4xf32>
    %99 = stablehlo.dynamic_broadcast_in_dim %95, %97, dims = [1] : (tensor<4xf32>, tensor<2xindex>) -> tensor<?x4xf32>
    %100 = stablehlo.add %98, %99 : tensor<?x4xf32>
    %dim_20 = tensor.dim %100, %c0 : tensor<?x4xf32>
    %101 = stablehlo.reduce(%100 init: %cst_12) applies stablehlo.maximum across dimensions = [1] : (tensor<?x4xf32>, tensor<f32>) -> tensor<?xf32>
    %from_elements_21 = tensor.from_elements %dim_20, %c1 : tensor<2xindex>
    %102 = stablehlo.dynamic_reshape %101, %from_elements_21 : (tensor<?xf32>, tensor<2xindex>) -> tensor<?x1xf32>
    %103 = shape.shape_of %100 : tensor<?x4xf32> -> tensor<2xindex>
    %104 = shape.shape_of %102 : tensor<?x1xf32> -> tensor<2xindex>
    %105 = shape.cstr_broadcastable %103, %104 : tensor<2xindex>, tensor<2xindex>
    %106 = shape.assuming %105 -> (tensor<?x4xf32>) {
      %114 = shape.broadcast %103, %104 : tensor<2xindex>, tensor<2xindex> -> tensor<2xindex>
      %115 = stablehlo.dynamic_broadcast_in_dim %100, %114, dims = [0, 1] : (tensor<?x4xf32>, tensor<2xindex>) -> tensor<?x4xf32>
      %116 = stablehlo.dynamic_broadcast_in_dim %102, %114, dims = [0, 1] : (tensor<?x1xf32>, tensor<2xindex>) -> tensor<?x4xf32>
      %117 = stablehlo.subtract %115, %116 : tensor<?x4xf32>
      shape.assuming_yield %117 : tensor<?x4xf32>
    }
    %107 = stablehlo.exponential %106 : tensor<?x4xf32>
    %108 = stablehlo.reduce(%107 init: %cst_6) applies stablehlo.add across dimensions = [1] : (tensor<?x4xf32>, tensor<f32>) -> tensor<?xf32>
    %dim_22 = tensor.dim %107, %c0 : tensor<?x4xf32>
    %from_elements_23 = tensor.from_elements %dim_22, %c1 : tensor<2xindex>
    %109 = stablehlo.dynamic_reshape %108, %from_elements_23 : (tensor<?xf32>, tensor<2xindex>) -> tensor<?x1xf32>
    %110 = shape.shape_of %107 : tensor<?x4xf32> -> tensor<2xindex>
    %111 = shape.shape_of %109 : tensor<?x1xf32> -> tensor<2xindex>
    %112 = shape.cstr_broadcastable %110, %111 : tensor<2xindex>, tensor<2xindex>
    %113 = shape.assuming %112 -> (tensor<?x4xf32>) {
      %114 = shape.broadcast %110, %111 : tensor<2xindex>, tensor<2xindex> -> tensor<2xindex>
      %115 = stablehlo.dynamic_broadcast_in_dim %107, %114, dims = [0, 1] : (tensor<?x4xf32>, tensor<2xindex>) -> tensor<?x4xf32>
      %116 = stablehlo.dynamic_broadcast_in_dim %109, %114, dims = [0, 1] : (tensor<?x1xf32>, tensor<2xindex>) -> tensor<?x4xf32>
      %117 = stablehlo.divide %115, %116 : tensor<?x4xf32>
      shape.assuming_yield %117 : tensor<?x4xf32>
    }
    return %113 : tensor<?x4xf32>
  }
}

{-#
  dialect_resources: {
    builtin: {
      torch_tensor_4_torch.float32: "0x04000000A024B93D40AA013D00EDF3BA086D4ABD",
      torch_tensor_4_16_torch.float32: "0x0400000066F865BE40BAF2BDCE4F2E3E006BD4BADC7CFEBD022D44BE00946FBEEC1058BE70B44FBD56640C3E74670A3E02E576BE2EB01F3E8A5248BEF07B58BD1C9ACFBDF03C45BD100E49BDBAB865BE440A5DBE283C20BD80E1533BB896E8BDB8DEC03D3A6A66BEC0368ABCA221613E38D7D0BD362B673E386CB93DAE0767BE74F8213EF053ECBC708FE4BD14B64C3E54DF4EBEB0C2DB3CC06456BD16D0363E08EC8E3DCC04F63D40D1B43D003F76BD505A57BD00F752BE4CB60A3E26424B3E5C292F3EAC9334BE60AE363C907634BE88EC0CBE302C15BE34F9AE3DC48D18BE00BAB2BBA04F2C3C0406253EFA8341BE44BF2FBE3CA614BED62E333ECC0BB8BDE0EE573E",
      torch_tensor_16_torch.float32_2: "0x0400000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000",
      torch_tensor_16_torch.float32_1: "0x040000000000803F0000803F0000803F0000803F0000803F0000803F0000803F0000803F0000803F0000803F0000803F0000803F0000803F0000803F0000803F0000803F",
      torch_tensor_16_torch.float32: "0x04000000714EFDBD0C5E94BEB0059ABDB5C69A3D16DB6BBE02A394BC3595813EE4DE14BD5DFD203C86DCF9BC2E8A923DCF32663E4A78AB3E30EA653EB9DCAB3E4477D1BC",
      torch_tensor_16_8_torch.float32: "0x0400000022792DBB9C36423EB1FC94BE1D3885BED6700BBEAB2AC23D578AE5BB40878F3EDE8300BD9799BF3D5DD3DABD1B548EBDC2EFACBE90C56FBE9F3D15BE4C94563C6B200F3E403B593EDE7075BE86A71DBEA77F033EF750963EE70395BD7A75873E1E6B69BD353C193DA1E8A33E20EDA7BEC5EA63BEAC4FB7BD661F0DBE9E669C3E85AA6ABE86A826BE53EF7CBE2089A9BE2D5653BE979A9B3E5E8C213E5F782F3E4952983C7B9C39BE6E01753D4D04A9BE68CC82BE4CA43ABE876C643E5D45543EF68F20BEF20251BCB38B673E12F5B33ECBAF0F3EA6A2433DF2BD723E522B55BE70ED863D65588CBE8AEC7ABEF2053BBE10D0233EFD98113E5B7456BEB8BFDA3DC5BF463E43C836BDCF2B5D3CAAC5A73DAE99603E4ED0AD3E6D7F8BBE1CAD04BEE7480E3EC4FB953E3C869D3E40B99F3E171A903D49699DBE2838053D4B7E62BEA4B3A8BE96D5A03ECBA3893E6492B4BEEC86873DC6F473BD5C4F6EBDC7B925BE65390B3ED06F56BE61B8043EFD15373E2B96813ECB5E073E4529B3BE76DA6ABE77C5343EE58C973DD5358DBE0B7850BE374BAA3EB8F2733EA3DB1DBE3F3DB6BD4D70ACBE123CD0BB775188BE67A18BBEE4959FBCEA6E593D0B4414BE5DD3563E8F505CBE6440A43EE51A783E88A698BE2536B4BD67B0823C8F49533D86BBAB3DFF120E3E4A7DAD3C2AA630BE0E502B3E81A4ADBE2E9556BE1842B5BD975A30BE"
    }
  }
#-}
