// RUN: opt-tool --simplify --only=exp-log --numerics=exact %s | FileCheck %s --check-prefixes=CHECK,EXACT
// RUN: opt-tool --simplify --only=exp-log --numerics=rounding %s | FileCheck %s --check-prefixes=CHECK,ROUNDING
// RUN: opt-tool --simplify --only=exp-log --numerics=fast %s | FileCheck %s --check-prefixes=CHECK,FAST

// CHECK-LABEL: func.func @pow_zero(
// CHECK-NEXT: %[[C0:.+]] = stablehlo.constant dense<1.000000e+00>
// CHECK-NEXT: return %[[C0]]
func.func @pow_zero(%x: tensor<4xf32>) -> tensor<4xf32> {
  %c0 = stablehlo.constant dense<0.0> : tensor<4xf32>
  %0 = stablehlo.power %x, %c0 : tensor<4xf32>
  return %0 : tensor<4xf32>
}

// CHECK-LABEL: func.func @pow_one(
// CHECK-NEXT: return %arg0
func.func @pow_one(%x: tensor<4xf32>) -> tensor<4xf32> {
  %c0 = stablehlo.constant dense<1.0> : tensor<4xf32>
  %0 = stablehlo.power %x, %c0 : tensor<4xf32>
  return %0 : tensor<4xf32>
}

// CHECK-LABEL: func.func @pow_of_one(
// CHECK-NEXT: %[[ONE:.+]] = stablehlo.constant dense<1.0
// CHECK-NEXT: return %[[ONE]]
func.func @pow_of_one(%x: tensor<4xf32>) -> tensor<4xf32> {
  %one = stablehlo.constant dense<1.0> : tensor<4xf32>
  %0 = stablehlo.power %one, %x : tensor<4xf32>
  return %0 : tensor<4xf32>
}

// CHECK-LABEL: func.func @negative_pow_of_complex_one(
// CHECK: stablehlo.power
func.func @negative_pow_of_complex_one(%x: tensor<4xcomplex<f32>>) -> tensor<4xcomplex<f32>> {
  %one = stablehlo.constant dense<(1.0, 0.0)> : tensor<4xcomplex<f32>>
  %0 = stablehlo.power %one, %x : tensor<4xcomplex<f32>>
  return %0 : tensor<4xcomplex<f32>>
}

// CHECK-LABEL: func.func @pow_two_integer(
// CHECK-NEXT: %[[V0:.+]] = stablehlo.multiply %arg0, %arg0
// CHECK-NEXT: return %[[V0]]
func.func @pow_two_integer(%x: tensor<4xi8>) -> tensor<4xi8> {
  %c0 = stablehlo.constant dense<2> : tensor<4xi8>
  %0 = stablehlo.power %x, %c0 : tensor<4xi8>
  return %0 : tensor<4xi8>
}

// CHECK-LABEL: func.func @pow_two(
// EXACT-NEXT: %[[C0:.+]] = stablehlo.constant dense<2.000000e+00>
// EXACT-NEXT: %[[V0:.+]] = stablehlo.power %arg0, %[[C0]]
// EXACT-NEXT: return %[[V0]]
// ROUNDING-NEXT: %[[V0:.+]] = stablehlo.multiply %arg0, %arg0
// ROUNDING-NEXT: return %[[V0]]
func.func @pow_two(%x: tensor<4xf32>) -> tensor<4xf32> {
  %c0 = stablehlo.constant dense<2.0> : tensor<4xf32>
  %0 = stablehlo.power %x, %c0 : tensor<4xf32>
  return %0 : tensor<4xf32>
}

// CHECK-LABEL: func.func @pow_minus_one(
// EXACT-NEXT: %[[C0:.+]] = stablehlo.constant dense<-1.000000e+00>
// EXACT-NEXT: %[[V0:.+]] = stablehlo.power %arg0, %[[C0]]
// EXACT-NEXT: return %[[V0]]
// ROUNDING-NEXT: %[[C0:.+]] = stablehlo.constant dense<1.000000e+00>
// ROUNDING-NEXT: %[[V0:.+]] = stablehlo.divide %[[C0]], %arg0
// ROUNDING-NEXT: return %[[V0]]
func.func @pow_minus_one(%x: tensor<4xf32>) -> tensor<4xf32> {
  %c0 = stablehlo.constant dense<-1.0> : tensor<4xf32>
  %0 = stablehlo.power %x, %c0 : tensor<4xf32>
  return %0 : tensor<4xf32>
}

// CHECK-LABEL: func.func @negative_pow_minus_one_integer(
// CHECK-NEXT: %[[C0:.+]] = stablehlo.constant dense<-1>
// CHECK-NEXT: %[[V0:.+]] = stablehlo.power %arg0, %[[C0]]
// CHECK-NEXT: return %[[V0]]
func.func @negative_pow_minus_one_integer(%x: tensor<4xi8>) -> tensor<4xi8> {
  %c0 = stablehlo.constant dense<-1> : tensor<4xi8>
  %0 = stablehlo.power %x, %c0 : tensor<4xi8>
  return %0 : tensor<4xi8>
}

// CHECK-LABEL: func.func @pow_half(
// EXACT-NEXT: %[[V0:.+]] = stablehlo.abs %arg0
// EXACT-NEXT: %[[C0:.+]] = stablehlo.constant dense<5.000000e-01>
// EXACT-NEXT: %[[V1:.+]] = stablehlo.power %[[V0]], %[[C0]]
// EXACT-NEXT: return %[[V1]]
// ROUNDING-NEXT: %[[V0:.+]] = stablehlo.abs %arg0
// ROUNDING-NEXT: %[[V1:.+]] = stablehlo.sqrt %[[V0]]
// ROUNDING-NEXT: return %[[V1]]
func.func @pow_half(%x: tensor<4xf32>) -> tensor<4xf32> {
  %0 = stablehlo.abs %x : tensor<4xf32>
  %c0 = stablehlo.constant dense<0.5> : tensor<4xf32>
  %1 = stablehlo.power %0, %c0 : tensor<4xf32>
  return %1 : tensor<4xf32>
}

// CHECK-LABEL: func.func @negative_pow_half_negative(
// CHECK-NEXT: %[[C0:.+]] = stablehlo.constant dense<5.000000e-01>
// CHECK-NEXT: %[[V0:.+]] = stablehlo.power %arg0, %[[C0]]
// CHECK-NEXT: return %[[V0]]
func.func @negative_pow_half_negative(%x: tensor<4xf32>) -> tensor<4xf32> {
  %c0 = stablehlo.constant dense<0.5> : tensor<4xf32>
  %0 = stablehlo.power %x, %c0 : tensor<4xf32>
  return %0 : tensor<4xf32>
}

// CHECK-LABEL: func.func @pow_minus_half(
// EXACT-NEXT: %[[V0:.+]] = stablehlo.abs %arg0
// EXACT-NEXT: %[[C0:.+]] = stablehlo.constant dense<-5.000000e-01>
// EXACT-NEXT: %[[V1:.+]] = stablehlo.power %[[V0]], %[[C0]]
// EXACT-NEXT: return %[[V1]]
// ROUNDING-NEXT: %[[V0:.+]] = stablehlo.abs %arg0
// ROUNDING-NEXT: %[[V1:.+]] = stablehlo.rsqrt %[[V0]]
// ROUNDING-NEXT: return %[[V1]]
func.func @pow_minus_half(%x: tensor<4xf32>) -> tensor<4xf32> {
  %0 = stablehlo.abs %x : tensor<4xf32>
  %c0 = stablehlo.constant dense<-0.5> : tensor<4xf32>
  %1 = stablehlo.power %0, %c0 : tensor<4xf32>
  return %1 : tensor<4xf32>
}

// CHECK-LABEL: func.func @pow_of_pow(
// ROUNDING-NEXT: %[[V0:.+]] = stablehlo.abs %arg0
// ROUNDING-NEXT: %[[V1:.+]] = stablehlo.power %[[V0]], %arg1
// ROUNDING-NEXT: %[[V2:.+]] = stablehlo.power %[[V1]], %arg2
// ROUNDING-NEXT: return %[[V2]]
// FAST-NEXT: %[[V0:.+]] = stablehlo.abs %arg0
// FAST-NEXT: %[[V1:.+]] = stablehlo.multiply %arg1, %arg2
// FAST-NEXT: %[[V2:.+]] = stablehlo.power %[[V0]], %[[V1]]
// FAST-NEXT: return %[[V2]]
func.func @pow_of_pow(%x: tensor<4xf32>, %y: tensor<4xf32>, %z: tensor<4xf32>) -> tensor<4xf32> {
  %0 = stablehlo.abs %x : tensor<4xf32>
  %1 = stablehlo.power %0, %y : tensor<4xf32>
  %2 = stablehlo.power %1, %z : tensor<4xf32>
  return %2 : tensor<4xf32>
}

// CHECK-LABEL: func.func @negative_pow_of_pow_negative(
// CHECK-NEXT: %[[V0:.+]] = stablehlo.power %arg0, %arg1
// CHECK-NEXT: %[[V1:.+]] = stablehlo.power %[[V0]], %arg2
// CHECK-NEXT: return %[[V1]]
func.func @negative_pow_of_pow_negative(%x: tensor<4xf32>, %y: tensor<4xf32>, %z: tensor<4xf32>) -> tensor<4xf32> {
  %0 = stablehlo.power %x, %y : tensor<4xf32>
  %1 = stablehlo.power %0, %z : tensor<4xf32>
  return %1 : tensor<4xf32>
}

// CHECK-LABEL: func.func @pow_of_exp(
// ROUNDING-NEXT: %[[V0:.+]] = stablehlo.exponential %arg0
// ROUNDING-NEXT: %[[V1:.+]] = stablehlo.power %[[V0]], %arg1
// ROUNDING-NEXT: return %[[V1]]
// FAST-NEXT: %[[V0:.+]] = stablehlo.multiply %arg0, %arg1
// FAST-NEXT: %[[V1:.+]] = stablehlo.exponential %[[V0]]
// FAST-NEXT: return %[[V1]]
func.func @pow_of_exp(%x: tensor<4xf32>, %y: tensor<4xf32>) -> tensor<4xf32> {
  %0 = stablehlo.exponential %x : tensor<4xf32>
  %1 = stablehlo.power %0, %y : tensor<4xf32>
  return %1 : tensor<4xf32>
}

// CHECK-LABEL: func.func @exp_mul_exp(
// ROUNDING-NEXT: %[[V0:.+]] = stablehlo.exponential %arg0
// ROUNDING-NEXT: %[[V1:.+]] = stablehlo.exponential %arg1
// ROUNDING-NEXT: %[[V2:.+]] = stablehlo.multiply %[[V0]], %[[V1]]
// ROUNDING-NEXT: return %[[V2]]
// FAST-NEXT: %[[V0:.+]] = stablehlo.add %arg0, %arg1
// FAST-NEXT: %[[V1:.+]] = stablehlo.exponential %[[V0]]
// FAST-NEXT: return %[[V1]]
func.func @exp_mul_exp(%x: tensor<4xf32>, %y: tensor<4xf32>) -> tensor<4xf32> {
  %0 = stablehlo.exponential %x : tensor<4xf32>
  %1 = stablehlo.exponential %y : tensor<4xf32>
  %2 = stablehlo.multiply %0, %1 : tensor<4xf32>
  return %2 : tensor<4xf32>
}

// CHECK-LABEL: func.func @negative_exp_mul_exp_shared(
// CHECK-NEXT: %[[V0:.+]] = stablehlo.exponential %arg0
// CHECK-NEXT: %[[V1:.+]] = stablehlo.exponential %arg1
// CHECK-NEXT: %[[V2:.+]] = stablehlo.multiply %[[V0]], %[[V1]]
// CHECK-NEXT: return %[[V2]], %[[V0]]
func.func @negative_exp_mul_exp_shared(%x: tensor<4xf32>, %y: tensor<4xf32>) -> (tensor<4xf32>, tensor<4xf32>) {
  %0 = stablehlo.exponential %x : tensor<4xf32>
  %1 = stablehlo.exponential %y : tensor<4xf32>
  %2 = stablehlo.multiply %0, %1 : tensor<4xf32>
  return %2, %0 : tensor<4xf32>, tensor<4xf32>
}

// CHECK-LABEL: func.func @exp_div_exp(
// ROUNDING-NEXT: %[[V0:.+]] = stablehlo.exponential %arg0
// ROUNDING-NEXT: %[[V1:.+]] = stablehlo.exponential %arg1
// ROUNDING-NEXT: %[[V2:.+]] = stablehlo.divide %[[V0]], %[[V1]]
// ROUNDING-NEXT: return %[[V2]]
// FAST-NEXT: %[[V0:.+]] = stablehlo.subtract %arg0, %arg1
// FAST-NEXT: %[[V1:.+]] = stablehlo.exponential %[[V0]]
// FAST-NEXT: return %[[V1]]
func.func @exp_div_exp(%x: tensor<4xf32>, %y: tensor<4xf32>) -> tensor<4xf32> {
  %0 = stablehlo.exponential %x : tensor<4xf32>
  %1 = stablehlo.exponential %y : tensor<4xf32>
  %2 = stablehlo.divide %0, %1 : tensor<4xf32>
  return %2 : tensor<4xf32>
}

// CHECK-LABEL: func.func @div_by_exp(
// ROUNDING-NEXT: %[[V0:.+]] = stablehlo.exponential %arg1
// ROUNDING-NEXT: %[[V1:.+]] = stablehlo.divide %arg0, %[[V0]]
// ROUNDING-NEXT: return %[[V1]]
// FAST-NEXT: %[[V0:.+]] = stablehlo.negate %arg1
// FAST-NEXT: %[[V1:.+]] = stablehlo.exponential %[[V0]]
// FAST-NEXT: %[[V2:.+]] = stablehlo.multiply %arg0, %[[V1]]
// FAST-NEXT: return %[[V2]]
func.func @div_by_exp(%x: tensor<4xf32>, %y: tensor<4xf32>) -> tensor<4xf32> {
  %0 = stablehlo.exponential %y : tensor<4xf32>
  %1 = stablehlo.divide %x, %0 : tensor<4xf32>
  return %1 : tensor<4xf32>
}

// CHECK-LABEL: func.func @negative_div_by_exp_shared(
// CHECK-NEXT: %[[V0:.+]] = stablehlo.exponential %arg1
// CHECK-NEXT: %[[V1:.+]] = stablehlo.divide %arg0, %[[V0]]
// CHECK-NEXT: return %[[V1]], %[[V0]]
func.func @negative_div_by_exp_shared(%x: tensor<4xf32>, %y: tensor<4xf32>) -> (tensor<4xf32>, tensor<4xf32>) {
  %0 = stablehlo.exponential %y : tensor<4xf32>
  %1 = stablehlo.divide %x, %0 : tensor<4xf32>
  return %1, %0 : tensor<4xf32>, tensor<4xf32>
}

// CHECK-LABEL: func.func @div_by_pow(
// ROUNDING-NEXT: %[[V0:.+]] = stablehlo.power %arg1, %arg2
// ROUNDING-NEXT: %[[V1:.+]] = stablehlo.divide %arg0, %[[V0]]
// ROUNDING-NEXT: return %[[V1]]
// FAST-NEXT: %[[V0:.+]] = stablehlo.negate %arg2
// FAST-NEXT: %[[V1:.+]] = stablehlo.power %arg1, %[[V0]]
// FAST-NEXT: %[[V2:.+]] = stablehlo.multiply %arg0, %[[V1]]
// FAST-NEXT: return %[[V2]]
func.func @div_by_pow(%x: tensor<4xf32>, %y: tensor<4xf32>, %z: tensor<4xf32>) -> tensor<4xf32> {
  %0 = stablehlo.power %y, %z : tensor<4xf32>
  %1 = stablehlo.divide %x, %0 : tensor<4xf32>
  return %1 : tensor<4xf32>
}

// CHECK-LABEL: func.func @negative_div_by_pow_integer(
// CHECK-NEXT: %[[V0:.+]] = stablehlo.power %arg1, %arg2
// CHECK-NEXT: %[[V1:.+]] = stablehlo.divide %arg0, %[[V0]]
// CHECK-NEXT: return %[[V1]]
func.func @negative_div_by_pow_integer(%x: tensor<4xi8>, %y: tensor<4xi8>, %z: tensor<4xi8>) -> tensor<4xi8> {
  %0 = stablehlo.power %y, %z : tensor<4xi8>
  %1 = stablehlo.divide %x, %0 : tensor<4xi8>
  return %1 : tensor<4xi8>
}

// CHECK-LABEL: func.func @to_logistic(
// EXACT-NEXT: %[[V0:.+]] = stablehlo.negate %arg0
// EXACT-NEXT: %[[V1:.+]] = stablehlo.exponential %[[V0]]
// EXACT-NEXT: %[[C0:.+]] = stablehlo.constant dense<1.000000e+00>
// EXACT-NEXT: %[[V2:.+]] = stablehlo.add %[[C0]], %[[V1]]
// EXACT-NEXT: %[[V3:.+]] = stablehlo.divide %[[C0]], %[[V2]]
// EXACT-NEXT: return %[[V3]]
// ROUNDING-NEXT: %[[V0:.+]] = stablehlo.logistic %arg0
// ROUNDING-NEXT: return %[[V0]]
func.func @to_logistic(%x: tensor<4xf32>) -> tensor<4xf32> {
  %0 = stablehlo.negate %x : tensor<4xf32>
  %1 = stablehlo.exponential %0 : tensor<4xf32>
  %c0 = stablehlo.constant dense<1.0> : tensor<4xf32>
  %2 = stablehlo.add %c0, %1 : tensor<4xf32>
  %3 = stablehlo.divide %c0, %2 : tensor<4xf32>
  return %3 : tensor<4xf32>
}

// CHECK-LABEL: func.func @div_to_logistic(
// ROUNDING-NEXT: %[[V0:.+]] = stablehlo.negate %arg0
// ROUNDING-NEXT: %[[V1:.+]] = stablehlo.exponential %[[V0]]
// ROUNDING-NEXT: %[[C0:.+]] = stablehlo.constant dense<1.000000e+00>
// ROUNDING-NEXT: %[[V2:.+]] = stablehlo.add %[[V1]], %[[C0]]
// ROUNDING-NEXT: %[[V3:.+]] = stablehlo.divide %arg0, %[[V2]]
// ROUNDING-NEXT: return %[[V3]]
// FAST-NEXT: %[[V0:.+]] = stablehlo.logistic %arg0
// FAST-NEXT: %[[V1:.+]] = stablehlo.multiply %arg0, %[[V0]]
// FAST-NEXT: return %[[V1]]
func.func @div_to_logistic(%x: tensor<4xf32>) -> tensor<4xf32> {
  %0 = stablehlo.negate %x : tensor<4xf32>
  %1 = stablehlo.exponential %0 : tensor<4xf32>
  %c0 = stablehlo.constant dense<1.0> : tensor<4xf32>
  %2 = stablehlo.add %1, %c0 : tensor<4xf32>
  %3 = stablehlo.divide %x, %2 : tensor<4xf32>
  return %3 : tensor<4xf32>
}

// CHECK-LABEL: func.func @log_of_exp(
// ROUNDING-NEXT: %[[V0:.+]] = stablehlo.exponential %arg0
// ROUNDING-NEXT: %[[V1:.+]] = stablehlo.log %[[V0]]
// ROUNDING-NEXT: return %[[V1]]
// FAST-NEXT: return %arg0
func.func @log_of_exp(%x: tensor<4xf32>) -> tensor<4xf32> {
  %0 = stablehlo.exponential %x : tensor<4xf32>
  %1 = stablehlo.log %0 : tensor<4xf32>
  return %1 : tensor<4xf32>
}

// CHECK-LABEL: func.func @negative_log_of_exp_complex(
// CHECK-NEXT: %[[V0:.+]] = stablehlo.exponential %arg0
// CHECK-NEXT: %[[V1:.+]] = stablehlo.log %[[V0]]
// CHECK-NEXT: return %[[V1]]
func.func @negative_log_of_exp_complex(%x: tensor<4xcomplex<f32>>) -> tensor<4xcomplex<f32>> {
  %0 = stablehlo.exponential %x : tensor<4xcomplex<f32>>
  %1 = stablehlo.log %0 : tensor<4xcomplex<f32>>
  return %1 : tensor<4xcomplex<f32>>
}

// CHECK-LABEL: func.func @exp_of_log(
// ROUNDING-NEXT: %[[V0:.+]] = stablehlo.log %arg0
// ROUNDING-NEXT: %[[V1:.+]] = stablehlo.exponential %[[V0]]
// ROUNDING-NEXT: return %[[V1]]
// FAST-NEXT: return %arg0
func.func @exp_of_log(%x: tensor<4xf32>) -> tensor<4xf32> {
  %0 = stablehlo.log %x : tensor<4xf32>
  %1 = stablehlo.exponential %0 : tensor<4xf32>
  return %1 : tensor<4xf32>
}

// CHECK-LABEL: func.func @log_of_sqrt(
// EXACT-NEXT: %[[V0:.+]] = stablehlo.sqrt %arg0
// EXACT-NEXT: %[[V1:.+]] = stablehlo.log %[[V0]]
// EXACT-NEXT: return %[[V1]]
// ROUNDING-NEXT: %[[V0:.+]] = stablehlo.log %arg0
// ROUNDING-NEXT: %[[C0:.+]] = stablehlo.constant dense<5.000000e-01>
// ROUNDING-NEXT: %[[V1:.+]] = stablehlo.multiply %[[V0]], %[[C0]]
// ROUNDING-NEXT: return %[[V1]]
func.func @log_of_sqrt(%x: tensor<4xf32>) -> tensor<4xf32> {
  %0 = stablehlo.sqrt %x : tensor<4xf32>
  %1 = stablehlo.log %0 : tensor<4xf32>
  return %1 : tensor<4xf32>
}

// CHECK-LABEL: func.func @log_of_rsqrt(
// EXACT-NEXT: %[[V0:.+]] = stablehlo.abs %arg0
// EXACT-NEXT: %[[V1:.+]] = stablehlo.rsqrt %[[V0]]
// EXACT-NEXT: %[[V2:.+]] = stablehlo.log %[[V1]]
// EXACT-NEXT: return %[[V2]]
// ROUNDING-NEXT: %[[V0:.+]] = stablehlo.abs %arg0
// ROUNDING-NEXT: %[[V1:.+]] = stablehlo.log %[[V0]]
// ROUNDING-NEXT: %[[C0:.+]] = stablehlo.constant dense<-5.000000e-01>
// ROUNDING-NEXT: %[[V2:.+]] = stablehlo.multiply %[[V1]], %[[C0]]
// ROUNDING-NEXT: return %[[V2]]
func.func @log_of_rsqrt(%x: tensor<4xf32>) -> tensor<4xf32> {
  %0 = stablehlo.abs %x : tensor<4xf32>
  %1 = stablehlo.rsqrt %0 : tensor<4xf32>
  %2 = stablehlo.log %1 : tensor<4xf32>
  return %2 : tensor<4xf32>
}

// CHECK-LABEL: func.func @log_of_pow(
// ROUNDING-NEXT: %[[V0:.+]] = stablehlo.power %arg0, %arg1
// ROUNDING-NEXT: %[[V1:.+]] = stablehlo.log %[[V0]]
// ROUNDING-NEXT: return %[[V1]]
// FAST-NEXT: %[[C0:.+]] = stablehlo.constant dense<0.000000e+00>
// FAST-NEXT: %[[V0:.+]] = stablehlo.compare EQ, %arg1, %[[C0]]
// FAST-NEXT: %[[V1:.+]] = stablehlo.abs %arg0
// FAST-NEXT: %[[V2:.+]] = stablehlo.log %[[V1]]
// FAST-NEXT: %[[V3:.+]] = stablehlo.multiply %[[V2]], %arg1
// FAST-NEXT: %[[V4:.+]] = stablehlo.select %[[V0]], %[[C0]], %[[V3]]
// FAST-NEXT: return %[[V4]]
func.func @log_of_pow(%x: tensor<4xf32>, %y: tensor<4xf32>) -> tensor<4xf32> {
  %0 = stablehlo.power %x, %y : tensor<4xf32>
  %1 = stablehlo.log %0 : tensor<4xf32>
  return %1 : tensor<4xf32>
}

// CHECK-LABEL: func.func @div_by_sqrt(
// EXACT-NEXT: %[[V0:.+]] = stablehlo.sqrt %arg1
// EXACT-NEXT: %[[V1:.+]] = stablehlo.divide %arg0, %[[V0]]
// EXACT-NEXT: return %[[V1]]
// ROUNDING-NEXT: %[[V0:.+]] = stablehlo.rsqrt %arg1
// ROUNDING-NEXT: %[[V1:.+]] = stablehlo.multiply %arg0, %[[V0]]
// ROUNDING-NEXT: return %[[V1]]
func.func @div_by_sqrt(%x: tensor<4xf32>, %y: tensor<4xf32>) -> tensor<4xf32> {
  %0 = stablehlo.sqrt %y : tensor<4xf32>
  %1 = stablehlo.divide %x, %0 : tensor<4xf32>
  return %1 : tensor<4xf32>
}

// CHECK-LABEL: func.func @negative_div_by_sqrt_shared(
// CHECK-NEXT: %[[V0:.+]] = stablehlo.sqrt %arg1
// CHECK-NEXT: %[[V1:.+]] = stablehlo.divide %arg0, %[[V0]]
// CHECK-NEXT: return %[[V1]], %[[V0]]
func.func @negative_div_by_sqrt_shared(%x: tensor<4xf32>, %y: tensor<4xf32>) -> (tensor<4xf32>, tensor<4xf32>) {
  %0 = stablehlo.sqrt %y : tensor<4xf32>
  %1 = stablehlo.divide %x, %0 : tensor<4xf32>
  return %1, %0 : tensor<4xf32>, tensor<4xf32>
}

// CHECK-LABEL: func.func @div_by_rsqrt(
// EXACT-NEXT: %[[V0:.+]] = stablehlo.rsqrt %arg1
// EXACT-NEXT: %[[V1:.+]] = stablehlo.divide %arg0, %[[V0]]
// EXACT-NEXT: return %[[V1]]
// ROUNDING-NEXT: %[[V0:.+]] = stablehlo.sqrt %arg1
// ROUNDING-NEXT: %[[V1:.+]] = stablehlo.multiply %arg0, %[[V0]]
// ROUNDING-NEXT: return %[[V1]]
func.func @div_by_rsqrt(%x: tensor<4xf32>, %y: tensor<4xf32>) -> tensor<4xf32> {
  %0 = stablehlo.rsqrt %y : tensor<4xf32>
  %1 = stablehlo.divide %x, %0 : tensor<4xf32>
  return %1 : tensor<4xf32>
}

// CHECK-LABEL: func.func @sqrt_of_square(
// ROUNDING-NEXT: %[[V0:.+]] = stablehlo.multiply %arg0, %arg0
// ROUNDING-NEXT: %[[V1:.+]] = stablehlo.sqrt %[[V0]]
// ROUNDING-NEXT: return %[[V1]]
// FAST-NEXT: %[[V0:.+]] = stablehlo.abs %arg0
// FAST-NEXT: return %[[V0]]
func.func @sqrt_of_square(%x: tensor<4xf32>) -> tensor<4xf32> {
  %0 = stablehlo.multiply %x, %x : tensor<4xf32>
  %1 = stablehlo.sqrt %0 : tensor<4xf32>
  return %1 : tensor<4xf32>
}

// CHECK-LABEL: func.func @rsqrt_of_inverse_square(
// ROUNDING-NEXT: %[[C0:.+]] = stablehlo.constant dense<-2.000000e+00>
// ROUNDING-NEXT: %[[V0:.+]] = stablehlo.power %arg0, %[[C0]]
// ROUNDING-NEXT: %[[V1:.+]] = stablehlo.rsqrt %[[V0]]
// ROUNDING-NEXT: return %[[V1]]
// FAST-NEXT: %[[V0:.+]] = stablehlo.abs %arg0
// FAST-NEXT: return %[[V0]]
func.func @rsqrt_of_inverse_square(%x: tensor<4xf32>) -> tensor<4xf32> {
  %c0 = stablehlo.constant dense<-2.0> : tensor<4xf32>
  %0 = stablehlo.power %x, %c0 : tensor<4xf32>
  %1 = stablehlo.rsqrt %0 : tensor<4xf32>
  return %1 : tensor<4xf32>
}

// CHECK-LABEL: func.func @rsqrt_of_reciprocal(
// ROUNDING-NEXT: %[[V0:.+]] = stablehlo.abs %arg0
// ROUNDING-NEXT: %[[C0:.+]] = stablehlo.constant dense<1.000000e+00>
// ROUNDING-NEXT: %[[V1:.+]] = stablehlo.divide %[[C0]], %[[V0]]
// ROUNDING-NEXT: %[[V2:.+]] = stablehlo.rsqrt %[[V1]]
// ROUNDING-NEXT: return %[[V2]]
// FAST-NEXT: %[[V0:.+]] = stablehlo.abs %arg0
// FAST-NEXT: %[[V1:.+]] = stablehlo.sqrt %[[V0]]
// FAST-NEXT: return %[[V1]]
func.func @rsqrt_of_reciprocal(%x: tensor<4xf32>) -> tensor<4xf32> {
  %0 = stablehlo.abs %x : tensor<4xf32>
  %c0 = stablehlo.constant dense<1.0> : tensor<4xf32>
  %1 = stablehlo.divide %c0, %0 : tensor<4xf32>
  %2 = stablehlo.rsqrt %1 : tensor<4xf32>
  return %2 : tensor<4xf32>
}

// CHECK-LABEL: func.func @negative_rsqrt_of_reciprocal_negative(
// CHECK-NEXT: %[[C0:.+]] = stablehlo.constant dense<1.000000e+00>
// CHECK-NEXT: %[[V0:.+]] = stablehlo.divide %[[C0]], %arg0
// CHECK-NEXT: %[[V1:.+]] = stablehlo.rsqrt %[[V0]]
// CHECK-NEXT: return %[[V1]]
func.func @negative_rsqrt_of_reciprocal_negative(%x: tensor<4xf32>) -> tensor<4xf32> {
  %c0 = stablehlo.constant dense<1.0> : tensor<4xf32>
  %0 = stablehlo.divide %c0, %x : tensor<4xf32>
  %1 = stablehlo.rsqrt %0 : tensor<4xf32>
  return %1 : tensor<4xf32>
}

// CHECK-LABEL: func.func @rsqrt_squared(
// EXACT-NEXT: %[[V0:.+]] = stablehlo.abs %arg0
// EXACT-NEXT: %[[V1:.+]] = stablehlo.rsqrt %[[V0]]
// EXACT-NEXT: %[[V2:.+]] = stablehlo.multiply %[[V1]], %[[V1]]
// EXACT-NEXT: return %[[V2]]
// ROUNDING-NEXT: %[[V0:.+]] = stablehlo.abs %arg0
// ROUNDING-NEXT: %[[C0:.+]] = stablehlo.constant dense<1.000000e+00>
// ROUNDING-NEXT: %[[V1:.+]] = stablehlo.divide %[[C0]], %[[V0]]
// ROUNDING-NEXT: return %[[V1]]
func.func @rsqrt_squared(%x: tensor<4xf32>) -> tensor<4xf32> {
  %0 = stablehlo.abs %x : tensor<4xf32>
  %1 = stablehlo.rsqrt %0 : tensor<4xf32>
  %2 = stablehlo.multiply %1, %1 : tensor<4xf32>
  return %2 : tensor<4xf32>
}

// CHECK-LABEL: func.func @negative_rsqrt_squared_negative(
// CHECK-NEXT: %[[V0:.+]] = stablehlo.rsqrt %arg0
// CHECK-NEXT: %[[V1:.+]] = stablehlo.multiply %[[V0]], %[[V0]]
// CHECK-NEXT: return %[[V1]]
func.func @negative_rsqrt_squared_negative(%x: tensor<4xf32>) -> tensor<4xf32> {
  %0 = stablehlo.rsqrt %x : tensor<4xf32>
  %1 = stablehlo.multiply %0, %0 : tensor<4xf32>
  return %1 : tensor<4xf32>
}

// CHECK-LABEL: func.func @sqrt_squared(
// EXACT-NEXT: %[[V0:.+]] = stablehlo.abs %arg0
// EXACT-NEXT: %[[V1:.+]] = stablehlo.sqrt %[[V0]]
// EXACT-NEXT: %[[V2:.+]] = stablehlo.multiply %[[V1]], %[[V1]]
// EXACT-NEXT: return %[[V2]]
// ROUNDING-NEXT: %[[V0:.+]] = stablehlo.abs %arg0
// ROUNDING-NEXT: return %[[V0]]
func.func @sqrt_squared(%x: tensor<4xf32>) -> tensor<4xf32> {
  %0 = stablehlo.abs %x : tensor<4xf32>
  %1 = stablehlo.sqrt %0 : tensor<4xf32>
  %2 = stablehlo.multiply %1, %1 : tensor<4xf32>
  return %2 : tensor<4xf32>
}

// CHECK-LABEL: func.func @negative_sqrt_squared_negative(
// CHECK-NEXT: %[[V0:.+]] = stablehlo.sqrt %arg0
// CHECK-NEXT: %[[V1:.+]] = stablehlo.multiply %[[V0]], %[[V0]]
// CHECK-NEXT: return %[[V1]]
func.func @negative_sqrt_squared_negative(%x: tensor<4xf32>) -> tensor<4xf32> {
  %0 = stablehlo.sqrt %x : tensor<4xf32>
  %1 = stablehlo.multiply %0, %0 : tensor<4xf32>
  return %1 : tensor<4xf32>
}

// CHECK-LABEL: func.func @tanh_to_logistic(
// ROUNDING-NEXT: %[[V0:.+]] = stablehlo.tanh %arg0
// ROUNDING-NEXT: %[[C0:.+]] = stablehlo.constant dense<1.000000e+00>
// ROUNDING-NEXT: %[[V1:.+]] = stablehlo.add %[[V0]], %[[C0]]
// ROUNDING-NEXT: %[[C1:.+]] = stablehlo.constant dense<5.000000e-01>
// ROUNDING-NEXT: %[[V2:.+]] = stablehlo.multiply %[[V1]], %[[C1]]
// ROUNDING-NEXT: return %[[V2]]
// FAST-NEXT: %[[C0:.+]] = stablehlo.constant dense<2.000000e+00>
// FAST-NEXT: %[[V0:.+]] = stablehlo.multiply %arg0, %[[C0]]
// FAST-NEXT: %[[V1:.+]] = stablehlo.logistic %[[V0]]
// FAST-NEXT: return %[[V1]]
func.func @tanh_to_logistic(%x: tensor<4xf32>) -> tensor<4xf32> {
  %0 = stablehlo.tanh %x : tensor<4xf32>
  %c0 = stablehlo.constant dense<1.0> : tensor<4xf32>
  %1 = stablehlo.add %0, %c0 : tensor<4xf32>
  %c1 = stablehlo.constant dense<0.5> : tensor<4xf32>
  %2 = stablehlo.multiply %1, %c1 : tensor<4xf32>
  return %2 : tensor<4xf32>
}

// CHECK-LABEL: func.func @scaled_tanh_to_logistic(
// ROUNDING-NEXT: %[[C0:.+]] = stablehlo.constant dense<5.000000e-01>
// ROUNDING-NEXT: %[[V0:.+]] = stablehlo.multiply %arg0, %[[C0]]
// ROUNDING-NEXT: %[[V1:.+]] = stablehlo.tanh %arg1
// ROUNDING-NEXT: %[[C1:.+]] = stablehlo.constant dense<1.000000e+00>
// ROUNDING-NEXT: %[[V2:.+]] = stablehlo.add %[[V1]], %[[C1]]
// ROUNDING-NEXT: %[[V3:.+]] = stablehlo.multiply %[[V0]], %[[V2]]
// ROUNDING-NEXT: return %[[V3]]
// FAST-NEXT: %[[C0:.+]] = stablehlo.constant dense<2.000000e+00>
// FAST-NEXT: %[[V0:.+]] = stablehlo.multiply %arg1, %[[C0]]
// FAST-NEXT: %[[V1:.+]] = stablehlo.logistic %[[V0]]
// FAST-NEXT: %[[V2:.+]] = stablehlo.multiply %arg0, %[[V1]]
// FAST-NEXT: return %[[V2]]
func.func @scaled_tanh_to_logistic(%y: tensor<4xf32>, %x: tensor<4xf32>) -> tensor<4xf32> {
  %c0 = stablehlo.constant dense<0.5> : tensor<4xf32>
  %0 = stablehlo.multiply %y, %c0 : tensor<4xf32>
  %1 = stablehlo.tanh %x : tensor<4xf32>
  %c1 = stablehlo.constant dense<1.0> : tensor<4xf32>
  %2 = stablehlo.add %1, %c1 : tensor<4xf32>
  %3 = stablehlo.multiply %0, %2 : tensor<4xf32>
  return %3 : tensor<4xf32>
}

// CHECK-LABEL: func.func @negative_div_by_rsqrt_no_infinity(
// EXACT:         stablehlo.divide
// ROUNDING:      stablehlo.divide
// FAST:          stablehlo.multiply
func.func @negative_div_by_rsqrt_no_infinity(%x: tensor<4xf8E4M3FN>, %y: tensor<4xf8E4M3FN>) -> tensor<4xf8E4M3FN> {
  %0 = stablehlo.rsqrt %y : tensor<4xf8E4M3FN>
  %1 = stablehlo.divide %x, %0 : tensor<4xf8E4M3FN>
  return %1 : tensor<4xf8E4M3FN>
}
