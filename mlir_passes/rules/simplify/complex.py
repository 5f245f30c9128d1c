"""Complex numbers and their parts."""

from mlir_passes.datatypes.elements import FLOAT
from mlir_passes.rewrite.patterns import ZERO, Var, complex_, imag, real
from mlir_passes.rewrite.rule import group, rule

group("complex")

x, y, z = Var("x"), Var("y"), Var("z")

rule("complex-of-parts", complex_(real(z), imag(z)), z)
rule("real-of-complex", real(complex_(x, y)), x)
rule("imag-of-complex", imag(complex_(x, y)), y)
rule("real-of-float", real(x), x, on=FLOAT)
rule("imag-of-float", imag(x), ZERO, on=FLOAT)
