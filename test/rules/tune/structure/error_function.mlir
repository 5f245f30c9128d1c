// RUN: opt-tool --simplify --only=quotient-to-erf,erf-in-own-type %s | FileCheck %s

// CHECK-LABEL: func.func @quotient_to_erf(
// CHECK:         chlo.erf %arg0
func.func @quotient_to_erf(%arg0: tensor<f32>) -> tensor<f32> {
  %cst = stablehlo.constant dense<-4.000000e+00> : tensor<f32>
  %cst_0 = stablehlo.constant dense<4.000000e+00> : tensor<f32>
  %0 = stablehlo.clamp %cst, %arg0, %cst_0 : tensor<f32>
  %1 = stablehlo.multiply %0, %0 : tensor<f32>
  %cst_1 = stablehlo.constant dense<-2.72614237E-10> : tensor<f32>
  %2 = stablehlo.multiply %1, %cst_1 : tensor<f32>
  %cst_2 = stablehlo.constant dense<2.77068146E-8> : tensor<f32>
  %3 = stablehlo.add %2, %cst_2 : tensor<f32>
  %4 = stablehlo.multiply %3, %1 : tensor<f32>
  %cst_3 = stablehlo.constant dense<-2.10102394E-6> : tensor<f32>
  %5 = stablehlo.add %4, %cst_3 : tensor<f32>
  %6 = stablehlo.multiply %5, %1 : tensor<f32>
  %cst_4 = stablehlo.constant dense<-5.69250624E-5> : tensor<f32>
  %7 = stablehlo.add %6, %cst_4 : tensor<f32>
  %8 = stablehlo.multiply %7, %1 : tensor<f32>
  %cst_5 = stablehlo.constant dense<-7.34990637E-4> : tensor<f32>
  %9 = stablehlo.add %8, %cst_5 : tensor<f32>
  %10 = stablehlo.multiply %9, %1 : tensor<f32>
  %cst_6 = stablehlo.constant dense<-2.954600e-03> : tensor<f32>
  %11 = stablehlo.add %10, %cst_6 : tensor<f32>
  %12 = stablehlo.multiply %11, %1 : tensor<f32>
  %cst_7 = stablehlo.constant dense<-0.0160960332> : tensor<f32>
  %13 = stablehlo.add %12, %cst_7 : tensor<f32>
  %14 = stablehlo.multiply %0, %13 : tensor<f32>
  %cst_8 = stablehlo.constant dense<-1.45660715E-5> : tensor<f32>
  %15 = stablehlo.multiply %1, %cst_8 : tensor<f32>
  %cst_9 = stablehlo.constant dense<-2.13374049E-4> : tensor<f32>
  %16 = stablehlo.add %15, %cst_9 : tensor<f32>
  %17 = stablehlo.multiply %16, %1 : tensor<f32>
  %cst_10 = stablehlo.constant dense<-0.00168282702> : tensor<f32>
  %18 = stablehlo.add %17, %cst_10 : tensor<f32>
  %19 = stablehlo.multiply %18, %1 : tensor<f32>
  %cst_11 = stablehlo.constant dense<-0.00737332925> : tensor<f32>
  %20 = stablehlo.add %19, %cst_11 : tensor<f32>
  %21 = stablehlo.multiply %20, %1 : tensor<f32>
  %cst_12 = stablehlo.constant dense<-0.0142647391> : tensor<f32>
  %22 = stablehlo.add %21, %cst_12 : tensor<f32>
  %23 = stablehlo.divide %14, %22 : tensor<f32>
  %cst_13 = stablehlo.constant dense<-1.000000e+00> : tensor<f32>
  %cst_14 = stablehlo.constant dense<1.000000e+00> : tensor<f32>
  %24 = stablehlo.clamp %cst_13, %23, %cst_14 : tensor<f32>
  return %24 : tensor<f32>
}

// CHECK-LABEL: func.func @negative_another_function(
// CHECK-NOT:     chlo.erf
func.func @negative_another_function(%arg0: tensor<f32>) -> tensor<f32> {
  %cst = stablehlo.constant dense<-4.000000e+00> : tensor<f32>
  %cst_0 = stablehlo.constant dense<4.000000e+00> : tensor<f32>
  %0 = stablehlo.clamp %cst, %arg0, %cst_0 : tensor<f32>
  %1 = stablehlo.multiply %0, %0 : tensor<f32>
  %cst_1 = stablehlo.constant dense<1.000000e-01> : tensor<f32>
  %2 = stablehlo.multiply %1, %cst_1 : tensor<f32>
  %cst_2 = stablehlo.constant dense<1.100000e+00> : tensor<f32>
  %3 = stablehlo.add %2, %cst_2 : tensor<f32>
  %4 = stablehlo.multiply %0, %3 : tensor<f32>
  %cst_3 = stablehlo.constant dense<4.000000e-01> : tensor<f32>
  %5 = stablehlo.multiply %1, %cst_3 : tensor<f32>
  %cst_4 = stablehlo.constant dense<1.000000e+00> : tensor<f32>
  %6 = stablehlo.add %5, %cst_4 : tensor<f32>
  %7 = stablehlo.divide %4, %6 : tensor<f32>
  %cst_5 = stablehlo.constant dense<-1.000000e+00> : tensor<f32>
  %8 = stablehlo.clamp %cst_5, %7, %cst_4 : tensor<f32>
  return %8 : tensor<f32>
}

// CHECK-LABEL: func.func @negative_clamped_early(
// CHECK-NOT:     chlo.erf
func.func @negative_clamped_early(%arg0: tensor<f32>) -> tensor<f32> {
  %cst = stablehlo.constant dense<-2.000000e+00> : tensor<f32>
  %cst_0 = stablehlo.constant dense<2.000000e+00> : tensor<f32>
  %0 = stablehlo.clamp %cst, %arg0, %cst_0 : tensor<f32>
  %1 = stablehlo.multiply %0, %0 : tensor<f32>
  %cst_1 = stablehlo.constant dense<1.000000e-01> : tensor<f32>
  %2 = stablehlo.multiply %1, %cst_1 : tensor<f32>
  %cst_2 = stablehlo.constant dense<1.100000e+00> : tensor<f32>
  %3 = stablehlo.add %2, %cst_2 : tensor<f32>
  %4 = stablehlo.multiply %0, %3 : tensor<f32>
  %cst_3 = stablehlo.constant dense<4.000000e-01> : tensor<f32>
  %5 = stablehlo.multiply %1, %cst_3 : tensor<f32>
  %cst_4 = stablehlo.constant dense<1.000000e+00> : tensor<f32>
  %6 = stablehlo.add %5, %cst_4 : tensor<f32>
  %7 = stablehlo.divide %4, %6 : tensor<f32>
  %cst_5 = stablehlo.constant dense<-1.000000e+00> : tensor<f32>
  %8 = stablehlo.clamp %cst_5, %7, %cst_4 : tensor<f32>
  return %8 : tensor<f32>
}

// CHECK-LABEL: func.func @erf_in_own_type(
// CHECK-NEXT:    chlo.erf %arg0 : tensor<4xf16>
func.func @erf_in_own_type(%x: tensor<4xf16>) -> tensor<4xf16> {
  %wide = stablehlo.convert %x : (tensor<4xf16>) -> tensor<4xf32>
  %erf = chlo.erf %wide : tensor<4xf32> -> tensor<4xf32>
  %r = stablehlo.convert %erf : (tensor<4xf32>) -> tensor<4xf16>
  return %r : tensor<4xf16>
}

// CHECK-LABEL: func.func @negative_widened_from_another_type(
// CHECK:         chlo.erf %{{.+}} : tensor<4xf32>
func.func @negative_widened_from_another_type(%x: tensor<4xbf16>) -> tensor<4xf16> {
  %wide = stablehlo.convert %x : (tensor<4xbf16>) -> tensor<4xf32>
  %erf = chlo.erf %wide : tensor<4xf32> -> tensor<4xf32>
  %r = stablehlo.convert %erf : (tensor<4xf32>) -> tensor<4xf16>
  return %r : tensor<4xf16>
}
