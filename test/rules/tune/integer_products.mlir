// RUN: opt-tool --simplify --fast-math --only=dot-of-bytes %s | FileCheck %s

// CHECK-LABEL: func.func @dot_of_bytes(
// CHECK:         (tensor<64x64xi8>, tensor<64x64xi8>) -> tensor<64x64xi32>
// CHECK:         -384
func.func @dot_of_bytes(%x: tensor<64x64xi8>, %given: tensor<64x64xi8>) -> tensor<64x64xf32> {
  %w = stablehlo.constant dense<2> : tensor<64x64xi8>
  %shift = stablehlo.constant dense<-3.0> : tensor<64x64xf32>
  %scales = stablehlo.constant dense<[0.25, 0.5, 0.75, 1.0, 0.25, 0.5, 0.75, 1.0, 0.25, 0.5, 0.75, 1.0, 0.25, 0.5, 0.75, 1.0, 0.25, 0.5, 0.75, 1.0, 0.25, 0.5, 0.75, 1.0, 0.25, 0.5, 0.75, 1.0, 0.25, 0.5, 0.75, 1.0, 0.25, 0.5, 0.75, 1.0, 0.25, 0.5, 0.75, 1.0, 0.25, 0.5, 0.75, 1.0, 0.25, 0.5, 0.75, 1.0, 0.25, 0.5, 0.75, 1.0, 0.25, 0.5, 0.75, 1.0, 0.25, 0.5, 0.75, 1.0, 0.25, 0.5, 0.75, 1.0]> : tensor<64xf32>
  %scale = stablehlo.broadcast_in_dim %scales, dims = [1] : (tensor<64xf32>) -> tensor<64x64xf32>
  %wide = stablehlo.convert %x : (tensor<64x64xi8>) -> tensor<64x64xf32>
  %rows = stablehlo.add %wide, %shift : tensor<64x64xf32>
  %floats = stablehlo.convert %w : (tensor<64x64xi8>) -> tensor<64x64xf32>
  %weights = stablehlo.multiply %floats, %scale : tensor<64x64xf32>
  %r = stablehlo.dot_general %rows, %weights, contracting_dims = [1] x [0] : (tensor<64x64xf32>, tensor<64x64xf32>) -> tensor<64x64xf32>
  return %r : tensor<64x64xf32>
}

// CHECK-LABEL: func.func @negative_scales_the_terms(
// CHECK-NOT:     xi32>
func.func @negative_scales_the_terms(%x: tensor<64x64xi8>, %given: tensor<64x64xi8>) -> tensor<64x64xf32> {
  %w = stablehlo.constant dense<2> : tensor<64x64xi8>
  %shift = stablehlo.constant dense<-3.0> : tensor<64x64xf32>
  %scales = stablehlo.constant dense<[0.25, 0.5, 0.75, 1.0, 0.25, 0.5, 0.75, 1.0, 0.25, 0.5, 0.75, 1.0, 0.25, 0.5, 0.75, 1.0, 0.25, 0.5, 0.75, 1.0, 0.25, 0.5, 0.75, 1.0, 0.25, 0.5, 0.75, 1.0, 0.25, 0.5, 0.75, 1.0, 0.25, 0.5, 0.75, 1.0, 0.25, 0.5, 0.75, 1.0, 0.25, 0.5, 0.75, 1.0, 0.25, 0.5, 0.75, 1.0, 0.25, 0.5, 0.75, 1.0, 0.25, 0.5, 0.75, 1.0, 0.25, 0.5, 0.75, 1.0, 0.25, 0.5, 0.75, 1.0]> : tensor<64xf32>
  %scale = stablehlo.broadcast_in_dim %scales, dims = [0] : (tensor<64xf32>) -> tensor<64x64xf32>
  %wide = stablehlo.convert %x : (tensor<64x64xi8>) -> tensor<64x64xf32>
  %rows = stablehlo.add %wide, %shift : tensor<64x64xf32>
  %floats = stablehlo.convert %w : (tensor<64x64xi8>) -> tensor<64x64xf32>
  %weights = stablehlo.multiply %floats, %scale : tensor<64x64xf32>
  %r = stablehlo.dot_general %rows, %weights, contracting_dims = [1] x [0] : (tensor<64x64xf32>, tensor<64x64xf32>) -> tensor<64x64xf32>
  return %r : tensor<64x64xf32>
}

// CHECK-LABEL: func.func @negative_fractional_zero_point(
// CHECK-NOT:     xi32>
func.func @negative_fractional_zero_point(%x: tensor<64x64xi8>, %given: tensor<64x64xi8>) -> tensor<64x64xf32> {
  %w = stablehlo.constant dense<2> : tensor<64x64xi8>
  %shift = stablehlo.constant dense<0.5> : tensor<64x64xf32>
  %scales = stablehlo.constant dense<[0.25, 0.5, 0.75, 1.0, 0.25, 0.5, 0.75, 1.0, 0.25, 0.5, 0.75, 1.0, 0.25, 0.5, 0.75, 1.0, 0.25, 0.5, 0.75, 1.0, 0.25, 0.5, 0.75, 1.0, 0.25, 0.5, 0.75, 1.0, 0.25, 0.5, 0.75, 1.0, 0.25, 0.5, 0.75, 1.0, 0.25, 0.5, 0.75, 1.0, 0.25, 0.5, 0.75, 1.0, 0.25, 0.5, 0.75, 1.0, 0.25, 0.5, 0.75, 1.0, 0.25, 0.5, 0.75, 1.0, 0.25, 0.5, 0.75, 1.0, 0.25, 0.5, 0.75, 1.0]> : tensor<64xf32>
  %scale = stablehlo.broadcast_in_dim %scales, dims = [1] : (tensor<64xf32>) -> tensor<64x64xf32>
  %wide = stablehlo.convert %x : (tensor<64x64xi8>) -> tensor<64x64xf32>
  %rows = stablehlo.add %wide, %shift : tensor<64x64xf32>
  %floats = stablehlo.convert %w : (tensor<64x64xi8>) -> tensor<64x64xf32>
  %weights = stablehlo.multiply %floats, %scale : tensor<64x64xf32>
  %r = stablehlo.dot_general %rows, %weights, contracting_dims = [1] x [0] : (tensor<64x64xf32>, tensor<64x64xf32>) -> tensor<64x64xf32>
  return %r : tensor<64x64xf32>
}

// CHECK-LABEL: func.func @negative_little_work(
// CHECK-NOT:     xi32>
func.func @negative_little_work(%x: tensor<2x64xi8>, %given: tensor<64x64xi8>) -> tensor<2x64xf32> {
  %w = stablehlo.constant dense<2> : tensor<64x64xi8>
  %shift = stablehlo.constant dense<-3.0> : tensor<2x64xf32>
  %scales = stablehlo.constant dense<[0.25, 0.5, 0.75, 1.0, 0.25, 0.5, 0.75, 1.0, 0.25, 0.5, 0.75, 1.0, 0.25, 0.5, 0.75, 1.0, 0.25, 0.5, 0.75, 1.0, 0.25, 0.5, 0.75, 1.0, 0.25, 0.5, 0.75, 1.0, 0.25, 0.5, 0.75, 1.0, 0.25, 0.5, 0.75, 1.0, 0.25, 0.5, 0.75, 1.0, 0.25, 0.5, 0.75, 1.0, 0.25, 0.5, 0.75, 1.0, 0.25, 0.5, 0.75, 1.0, 0.25, 0.5, 0.75, 1.0, 0.25, 0.5, 0.75, 1.0, 0.25, 0.5, 0.75, 1.0]> : tensor<64xf32>
  %scale = stablehlo.broadcast_in_dim %scales, dims = [1] : (tensor<64xf32>) -> tensor<64x64xf32>
  %wide = stablehlo.convert %x : (tensor<2x64xi8>) -> tensor<2x64xf32>
  %rows = stablehlo.add %wide, %shift : tensor<2x64xf32>
  %floats = stablehlo.convert %w : (tensor<64x64xi8>) -> tensor<64x64xf32>
  %weights = stablehlo.multiply %floats, %scale : tensor<64x64xf32>
  %r = stablehlo.dot_general %rows, %weights, contracting_dims = [1] x [0] : (tensor<2x64xf32>, tensor<64x64xf32>) -> tensor<2x64xf32>
  return %r : tensor<2x64xf32>
}

// CHECK-LABEL: func.func @negative_zero_point_and_given_weights(
// CHECK-NOT:     xi32>
func.func @negative_zero_point_and_given_weights(%x: tensor<64x64xi8>, %given: tensor<64x64xi8>) -> tensor<64x64xf32> {
  %w = stablehlo.abs %given : tensor<64x64xi8>
  %shift = stablehlo.constant dense<-3.0> : tensor<64x64xf32>
  %scales = stablehlo.constant dense<[0.25, 0.5, 0.75, 1.0, 0.25, 0.5, 0.75, 1.0, 0.25, 0.5, 0.75, 1.0, 0.25, 0.5, 0.75, 1.0, 0.25, 0.5, 0.75, 1.0, 0.25, 0.5, 0.75, 1.0, 0.25, 0.5, 0.75, 1.0, 0.25, 0.5, 0.75, 1.0, 0.25, 0.5, 0.75, 1.0, 0.25, 0.5, 0.75, 1.0, 0.25, 0.5, 0.75, 1.0, 0.25, 0.5, 0.75, 1.0, 0.25, 0.5, 0.75, 1.0, 0.25, 0.5, 0.75, 1.0, 0.25, 0.5, 0.75, 1.0, 0.25, 0.5, 0.75, 1.0]> : tensor<64xf32>
  %scale = stablehlo.broadcast_in_dim %scales, dims = [1] : (tensor<64xf32>) -> tensor<64x64xf32>
  %wide = stablehlo.convert %x : (tensor<64x64xi8>) -> tensor<64x64xf32>
  %rows = stablehlo.add %wide, %shift : tensor<64x64xf32>
  %floats = stablehlo.convert %w : (tensor<64x64xi8>) -> tensor<64x64xf32>
  %weights = stablehlo.multiply %floats, %scale : tensor<64x64xf32>
  %r = stablehlo.dot_general %rows, %weights, contracting_dims = [1] x [0] : (tensor<64x64xf32>, tensor<64x64xf32>) -> tensor<64x64xf32>
  return %r : tensor<64x64xf32>
}

// CHECK-LABEL: func.func @negative_columns(
// CHECK-NOT:     xi32>
func.func @negative_columns(%x: tensor<64x64xi8>, %given: tensor<64x64xi8>) -> tensor<64x64xf32> {
  %w = stablehlo.constant dense<2> : tensor<64x64xi8>
  %shift = stablehlo.constant dense<-3.0> : tensor<64x64xf32>
  %scales = stablehlo.constant dense<[0.25, 0.5, 0.75, 1.0, 0.25, 0.5, 0.75, 1.0, 0.25, 0.5, 0.75, 1.0, 0.25, 0.5, 0.75, 1.0, 0.25, 0.5, 0.75, 1.0, 0.25, 0.5, 0.75, 1.0, 0.25, 0.5, 0.75, 1.0, 0.25, 0.5, 0.75, 1.0, 0.25, 0.5, 0.75, 1.0, 0.25, 0.5, 0.75, 1.0, 0.25, 0.5, 0.75, 1.0, 0.25, 0.5, 0.75, 1.0, 0.25, 0.5, 0.75, 1.0, 0.25, 0.5, 0.75, 1.0, 0.25, 0.5, 0.75, 1.0, 0.25, 0.5, 0.75, 1.0]> : tensor<64xf32>
  %scale = stablehlo.broadcast_in_dim %scales, dims = [1] : (tensor<64xf32>) -> tensor<64x64xf32>
  %wide = stablehlo.convert %x : (tensor<64x64xi8>) -> tensor<64x64xf32>
  %rows = stablehlo.add %wide, %shift : tensor<64x64xf32>
  %floats = stablehlo.convert %w : (tensor<64x64xi8>) -> tensor<64x64xf32>
  %weights = stablehlo.multiply %floats, %scale : tensor<64x64xf32>
  %r = stablehlo.dot_general %rows, %weights, contracting_dims = [0] x [0] : (tensor<64x64xf32>, tensor<64x64xf32>) -> tensor<64x64xf32>
  return %r : tensor<64x64xf32>
}

// CHECK-LABEL: func.func @negative_wider_integers(
// CHECK-NOT:     xi32>
func.func @negative_wider_integers(%x: tensor<64x64xi16>, %given: tensor<64x64xi8>) -> tensor<64x64xf32> {
  %w = stablehlo.constant dense<2> : tensor<64x64xi8>
  %shift = stablehlo.constant dense<-3.0> : tensor<64x64xf32>
  %scales = stablehlo.constant dense<[0.25, 0.5, 0.75, 1.0, 0.25, 0.5, 0.75, 1.0, 0.25, 0.5, 0.75, 1.0, 0.25, 0.5, 0.75, 1.0, 0.25, 0.5, 0.75, 1.0, 0.25, 0.5, 0.75, 1.0, 0.25, 0.5, 0.75, 1.0, 0.25, 0.5, 0.75, 1.0, 0.25, 0.5, 0.75, 1.0, 0.25, 0.5, 0.75, 1.0, 0.25, 0.5, 0.75, 1.0, 0.25, 0.5, 0.75, 1.0, 0.25, 0.5, 0.75, 1.0, 0.25, 0.5, 0.75, 1.0, 0.25, 0.5, 0.75, 1.0, 0.25, 0.5, 0.75, 1.0]> : tensor<64xf32>
  %scale = stablehlo.broadcast_in_dim %scales, dims = [1] : (tensor<64xf32>) -> tensor<64x64xf32>
  %wide = stablehlo.convert %x : (tensor<64x64xi16>) -> tensor<64x64xf32>
  %rows = stablehlo.add %wide, %shift : tensor<64x64xf32>
  %floats = stablehlo.convert %w : (tensor<64x64xi8>) -> tensor<64x64xf32>
  %weights = stablehlo.multiply %floats, %scale : tensor<64x64xf32>
  %r = stablehlo.dot_general %rows, %weights, contracting_dims = [1] x [0] : (tensor<64x64xf32>, tensor<64x64xf32>) -> tensor<64x64xf32>
  return %r : tensor<64x64xf32>
}

// CHECK-LABEL: func.func @negative_one_column(
// CHECK-NOT:     xi32>
func.func @negative_one_column(%x: tensor<512x512xi8>, %w: tensor<512x1xi8>) -> tensor<512x1xf32> {
  %rows = stablehlo.convert %x : (tensor<512x512xi8>) -> tensor<512x512xf32>
  %weights = stablehlo.convert %w : (tensor<512x1xi8>) -> tensor<512x1xf32>
  %r = stablehlo.dot_general %rows, %weights, contracting_dims = [1] x [0] : (tensor<512x512xf32>, tensor<512x1xf32>) -> tensor<512x1xf32>
  return %r : tensor<512x1xf32>
}
