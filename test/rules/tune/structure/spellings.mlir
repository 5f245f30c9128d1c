// RUN: opt-tool --simplify --backend=%S/spelled.toml --fast-math --only=respell-pattern %s | FileCheck %s

// CHECK-LABEL: func.func @respell_pattern(
// CHECK:         -> tensor<4x1xf32>
// CHECK:         stablehlo.exponential
// CHECK:         -> tensor<4x1xf32>
// CHECK:         stablehlo.divide
func.func @respell_pattern(%x: tensor<4x4xf32>) -> tensor<4x4xf32> {
  %zero = stablehlo.constant dense<0.0> : tensor<f32>
  %lowest = stablehlo.constant dense<0xFF800000> : tensor<f32>
  %max = stablehlo.reduce(%x init: %lowest) applies stablehlo.maximum across dimensions = [1] : (tensor<4x4xf32>, tensor<f32>) -> tensor<4xf32>
  %maxes = stablehlo.broadcast_in_dim %max, dims = [0] : (tensor<4xf32>) -> tensor<4x4xf32>
  %shifted = stablehlo.subtract %x, %maxes : tensor<4x4xf32>
  %e = stablehlo.exponential %shifted : tensor<4x4xf32>
  %sum = stablehlo.reduce(%e init: %zero) applies stablehlo.add across dimensions = [1] : (tensor<4x4xf32>, tensor<f32>) -> tensor<4xf32>
  %sums = stablehlo.broadcast_in_dim %sum, dims = [0] : (tensor<4xf32>) -> tensor<4x4xf32>
  %r = stablehlo.divide %e, %sums : tensor<4x4xf32>
  return %r : tensor<4x4xf32>
}

// CHECK-LABEL: func.func @log_softmax(
// CHECK:         %[[SHIFTED:.+]] = stablehlo.subtract %arg0
// CHECK:         stablehlo.subtract %[[SHIFTED]]
func.func @log_softmax(%x: tensor<4x4xf32>) -> tensor<4x4xf32> {
  %zero = stablehlo.constant dense<0.0> : tensor<f32>
  %lowest = stablehlo.constant dense<0xFF800000> : tensor<f32>
  %max = stablehlo.reduce(%x init: %lowest) applies stablehlo.maximum across dimensions = [1] : (tensor<4x4xf32>, tensor<f32>) -> tensor<4xf32>
  %maxes = stablehlo.broadcast_in_dim %max, dims = [0] : (tensor<4xf32>) -> tensor<4x4xf32>
  %shifted = stablehlo.subtract %x, %maxes : tensor<4x4xf32>
  %e = stablehlo.exponential %shifted : tensor<4x4xf32>
  %sum = stablehlo.reduce(%e init: %zero) applies stablehlo.add across dimensions = [1] : (tensor<4x4xf32>, tensor<f32>) -> tensor<4xf32>
  %log = stablehlo.log %sum : tensor<4xf32>
  %both = stablehlo.add %log, %max : tensor<4xf32>
  %logs = stablehlo.broadcast_in_dim %both, dims = [0] : (tensor<4xf32>) -> tensor<4x4xf32>
  %r = stablehlo.subtract %x, %logs : tensor<4x4xf32>
  return %r : tensor<4x4xf32>
}

// CHECK-LABEL: func.func @layer_norm_multiplied_out(
// CHECK:         stablehlo.rsqrt {{.*}} : tensor<4x1xf32>
// CHECK:         stablehlo.multiply
// CHECK:         stablehlo.multiply
// CHECK-NOT:     stablehlo.subtract
// CHECK:         stablehlo.add
func.func @layer_norm_multiplied_out(%x: tensor<4x4xf32>, %g: tensor<4xf32>, %o: tensor<4xf32>) -> tensor<4x4xf32> {
  %zero = stablehlo.constant dense<0.0> : tensor<f32>
  %share = stablehlo.constant dense<0.25> : tensor<4xf32>
  %eps = stablehlo.constant dense<0.125> : tensor<4xf32>
  %mean_sum = stablehlo.reduce(%x init: %zero) applies stablehlo.add across dimensions = [1] : (tensor<4x4xf32>, tensor<f32>) -> tensor<4xf32>
  %mean = stablehlo.multiply %mean_sum, %share : tensor<4xf32>
  %means = stablehlo.broadcast_in_dim %mean, dims = [0] : (tensor<4xf32>) -> tensor<4x4xf32>
  %c = stablehlo.subtract %x, %means : tensor<4x4xf32>
  %cc = stablehlo.multiply %c, %c : tensor<4x4xf32>
  %var_sum = stablehlo.reduce(%cc init: %zero) applies stablehlo.add across dimensions = [1] : (tensor<4x4xf32>, tensor<f32>) -> tensor<4xf32>
  %var = stablehlo.multiply %var_sum, %share : tensor<4xf32>
  %spread = stablehlo.add %var, %eps : tensor<4xf32>
  %inv = stablehlo.rsqrt %spread : tensor<4xf32>
  %invs = stablehlo.broadcast_in_dim %inv, dims = [0] : (tensor<4xf32>) -> tensor<4x4xf32>
  %gs = stablehlo.broadcast_in_dim %g, dims = [1] : (tensor<4xf32>) -> tensor<4x4xf32>
  %os = stablehlo.broadcast_in_dim %o, dims = [1] : (tensor<4xf32>) -> tensor<4x4xf32>
  %f = stablehlo.multiply %invs, %gs : tensor<4x4xf32>
  %m = stablehlo.multiply %means, %f : tensor<4x4xf32>
  %shift = stablehlo.subtract %os, %m : tensor<4x4xf32>
  %y = stablehlo.multiply %x, %f : tensor<4x4xf32>
  %r = stablehlo.add %y, %shift : tensor<4x4xf32>
  return %r : tensor<4x4xf32>
}

// CHECK-LABEL: func.func @rms_norm(
// CHECK:         stablehlo.rsqrt
// CHECK-NOT:     divide
func.func @rms_norm(%x: tensor<4x4xf32>) -> tensor<4x4xf32> {
  %zero = stablehlo.constant dense<0.0> : tensor<f32>
  %share = stablehlo.constant dense<0.25> : tensor<4xf32>
  %eps = stablehlo.constant dense<0.125> : tensor<4xf32>
  %xx = stablehlo.multiply %x, %x : tensor<4x4xf32>
  %var_sum = stablehlo.reduce(%xx init: %zero) applies stablehlo.add across dimensions = [1] : (tensor<4x4xf32>, tensor<f32>) -> tensor<4xf32>
  %var = stablehlo.multiply %var_sum, %share : tensor<4xf32>
  %spread = stablehlo.add %var, %eps : tensor<4xf32>
  %root = stablehlo.sqrt %spread : tensor<4xf32>
  %roots = stablehlo.broadcast_in_dim %root, dims = [0] : (tensor<4xf32>) -> tensor<4x4xf32>
  %r = stablehlo.divide %x, %roots : tensor<4x4xf32>
  return %r : tensor<4x4xf32>
}

// Far below zero `1 + tanh` has few digits left, so results are compared above it.
// CHECK-LABEL: func.func @gelu_tanh(
// CHECK:         dense<4.471500e-02>
// CHECK:         stablehlo.tanh
func.func @gelu_tanh(%signed: tensor<4x4xf32>) -> tensor<4x4xf32> {
  %x = stablehlo.abs %signed : tensor<4x4xf32>
  %a = stablehlo.constant dense<0.0713548139> : tensor<4x4xf32>
  %b = stablehlo.constant dense<1.59576917> : tensor<4x4xf32>
  %xx = stablehlo.multiply %x, %x : tensor<4x4xf32>
  %p = stablehlo.multiply %xx, %a : tensor<4x4xf32>
  %q = stablehlo.add %p, %b : tensor<4x4xf32>
  %u = stablehlo.multiply %x, %q : tensor<4x4xf32>
  %gate = stablehlo.logistic %u : tensor<4x4xf32>
  %r = stablehlo.multiply %x, %gate : tensor<4x4xf32>
  return %r : tensor<4x4xf32>
}

// CHECK-LABEL: func.func @gelu_erf(
// CHECK:         dense<0.707106769>
// CHECK:         chlo.erf
// CHECK:         stablehlo.multiply %arg0
func.func @gelu_erf(%x: tensor<4x4xf32>) -> tensor<4x4xf32> {
  %root = stablehlo.constant dense<1.41421354> : tensor<4x4xf32>
  %one = stablehlo.constant dense<1.0> : tensor<4x4xf32>
  %half = stablehlo.constant dense<0.5> : tensor<4x4xf32>
  %u = stablehlo.divide %x, %root : tensor<4x4xf32>
  %erf = chlo.erf %u : tensor<4x4xf32> -> tensor<4x4xf32>
  %gate = stablehlo.add %erf, %one : tensor<4x4xf32>
  %y = stablehlo.multiply %x, %gate : tensor<4x4xf32>
  %r = stablehlo.multiply %y, %half : tensor<4x4xf32>
  return %r : tensor<4x4xf32>
}

// CHECK-LABEL: func.func @silu(
// CHECK:         stablehlo.logistic %arg0
func.func @silu(%x: tensor<4x4xf32>) -> tensor<4x4xf32> {
  %one = stablehlo.constant dense<1.0> : tensor<4x4xf32>
  %n = stablehlo.negate %x : tensor<4x4xf32>
  %e = stablehlo.exponential %n : tensor<4x4xf32>
  %d = stablehlo.add %e, %one : tensor<4x4xf32>
  %r = stablehlo.divide %x, %d : tensor<4x4xf32>
  return %r : tensor<4x4xf32>
}

// CHECK-LABEL: func.func @attention(
// CHECK:         %[[SCORES:.+]] = stablehlo.dot_general %arg0, %arg1
// CHECK:         stablehlo.multiply %[[SCORES]]
// CHECK:         batching_dims = [0] x [0], contracting_dims = [2] x [1]
func.func @attention(%q: tensor<1x4x4xf32>, %k: tensor<1x4x4xf32>, %v: tensor<4x4xf32>) -> tensor<4x4xf32> {
  %scale = stablehlo.constant dense<0.5> : tensor<1x4x4xf32>
  %scaled = stablehlo.multiply %q, %scale : tensor<1x4x4xf32>
  %scores = stablehlo.dot_general %scaled, %k, batching_dims = [0] x [0], contracting_dims = [2] x [2] : (tensor<1x4x4xf32>, tensor<1x4x4xf32>) -> tensor<1x4x4xf32>
  %s = stablehlo.reshape %scores : (tensor<1x4x4xf32>) -> tensor<4x4xf32>
  %zero = stablehlo.constant dense<0.0> : tensor<f32>
  %lowest = stablehlo.constant dense<0xFF800000> : tensor<f32>
  %max = stablehlo.reduce(%s init: %lowest) applies stablehlo.maximum across dimensions = [1] : (tensor<4x4xf32>, tensor<f32>) -> tensor<4xf32>
  %maxes = stablehlo.broadcast_in_dim %max, dims = [0] : (tensor<4xf32>) -> tensor<4x4xf32>
  %shifted = stablehlo.subtract %s, %maxes : tensor<4x4xf32>
  %e = stablehlo.exponential %shifted : tensor<4x4xf32>
  %sum = stablehlo.reduce(%e init: %zero) applies stablehlo.add across dimensions = [1] : (tensor<4x4xf32>, tensor<f32>) -> tensor<4xf32>
  %sums = stablehlo.broadcast_in_dim %sum, dims = [0] : (tensor<4xf32>) -> tensor<4x4xf32>
  %p = stablehlo.divide %e, %sums : tensor<4x4xf32>
  %r = stablehlo.dot_general %p, %v, contracting_dims = [1] x [0] : (tensor<4x4xf32>, tensor<4x4xf32>) -> tensor<4x4xf32>
  return %r : tensor<4x4xf32>
}

// CHECK-LABEL: func.func @negative_powers_are_shared(
// CHECK-NOT:     reshape
func.func @negative_powers_are_shared(%x: tensor<4x4xf32>) -> (tensor<4x4xf32>, tensor<4x4xf32>) {
  %zero = stablehlo.constant dense<0.0> : tensor<f32>
  %lowest = stablehlo.constant dense<0xFF800000> : tensor<f32>
  %max = stablehlo.reduce(%x init: %lowest) applies stablehlo.maximum across dimensions = [1] : (tensor<4x4xf32>, tensor<f32>) -> tensor<4xf32>
  %maxes = stablehlo.broadcast_in_dim %max, dims = [0] : (tensor<4xf32>) -> tensor<4x4xf32>
  %shifted = stablehlo.subtract %x, %maxes : tensor<4x4xf32>
  %e = stablehlo.exponential %shifted : tensor<4x4xf32>
  %sum = stablehlo.reduce(%e init: %zero) applies stablehlo.add across dimensions = [1] : (tensor<4x4xf32>, tensor<f32>) -> tensor<4xf32>
  %sums = stablehlo.broadcast_in_dim %sum, dims = [0] : (tensor<4xf32>) -> tensor<4x4xf32>
  %r = stablehlo.divide %e, %sums : tensor<4x4xf32>
  return %r, %e : tensor<4x4xf32>, tensor<4x4xf32>
}
