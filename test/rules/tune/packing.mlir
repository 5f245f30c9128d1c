// RUN: opt-tool --simplify --numerics=exact --backend=iree %s | FileCheck %s

// CHECK-LABEL: func.func @pack_like_state(
// CHECK:         stablehlo.while
// CHECK:         stablehlo.subtract %{{.+}}, %{{.+}} : tensor<16xf32>
func.func @pack_like_state(%x: tensor<f32>, %y: tensor<f32>) -> tensor<f32> {
  %zero = stablehlo.constant dense<0> : tensor<i32>
  %r:17 = stablehlo.while(%i = %zero, %s0 = %x, %s1 = %y, %s2 = %y, %s3 = %x, %s4 = %y, %s5 = %y, %s6 = %x, %s7 = %y, %s8 = %y, %s9 = %x, %s10 = %y, %s11 = %y, %s12 = %x, %s13 = %y, %s14 = %y, %s15 = %x) : tensor<i32>, tensor<f32>, tensor<f32>, tensor<f32>, tensor<f32>, tensor<f32>, tensor<f32>, tensor<f32>, tensor<f32>, tensor<f32>, tensor<f32>, tensor<f32>, tensor<f32>, tensor<f32>, tensor<f32>, tensor<f32>, tensor<f32>
  cond {
    %end = stablehlo.constant dense<20> : tensor<i32>
    %more = stablehlo.compare LT, %i, %end : (tensor<i32>, tensor<i32>) -> tensor<i1>
    stablehlo.return %more : tensor<i1>
  } do {
    %one = stablehlo.constant dense<1> : tensor<i32>
    %j = stablehlo.add %i, %one : tensor<i32>
    %t0 = stablehlo.subtract %s0, %s1 : tensor<f32>
    %t1 = stablehlo.subtract %s1, %s2 : tensor<f32>
    %t2 = stablehlo.subtract %s2, %s3 : tensor<f32>
    %t3 = stablehlo.subtract %s3, %s4 : tensor<f32>
    %t4 = stablehlo.subtract %s4, %s5 : tensor<f32>
    %t5 = stablehlo.subtract %s5, %s6 : tensor<f32>
    %t6 = stablehlo.subtract %s6, %s7 : tensor<f32>
    %t7 = stablehlo.subtract %s7, %s8 : tensor<f32>
    %t8 = stablehlo.subtract %s8, %s9 : tensor<f32>
    %t9 = stablehlo.subtract %s9, %s10 : tensor<f32>
    %t10 = stablehlo.subtract %s10, %s11 : tensor<f32>
    %t11 = stablehlo.subtract %s11, %s12 : tensor<f32>
    %t12 = stablehlo.subtract %s12, %s13 : tensor<f32>
    %t13 = stablehlo.subtract %s13, %s14 : tensor<f32>
    %t14 = stablehlo.subtract %s14, %s15 : tensor<f32>
    %t15 = stablehlo.subtract %s15, %s0 : tensor<f32>
    stablehlo.return %j, %t0, %t1, %t2, %t3, %t4, %t5, %t6, %t7, %t8, %t9, %t10, %t11, %t12, %t13, %t14, %t15 : tensor<i32>, tensor<f32>, tensor<f32>, tensor<f32>, tensor<f32>, tensor<f32>, tensor<f32>, tensor<f32>, tensor<f32>, tensor<f32>, tensor<f32>, tensor<f32>, tensor<f32>, tensor<f32>, tensor<f32>, tensor<f32>, tensor<f32>
  }
  return %r#1 : tensor<f32>
}
