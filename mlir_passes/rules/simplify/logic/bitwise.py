"""Boolean algebra, which holds bit by bit for integers too."""

from mlir_passes.datatypes.elements import BOOL
from mlir_passes.rewrite.patterns import ALL_ONES, ZERO, Var, add, and_, maximum, minimum, mul, not_, once, or_, xor
from mlir_passes.rewrite.rule import group, rule

group("logic")

x, y, z = Var("x"), Var("y"), Var("z")

rule("and-all-ones", and_(x, ALL_ONES), x)
rule("and-zero", and_(x, ZERO), ZERO)
rule("or-all-ones", or_(x, ALL_ONES), ALL_ONES)
rule("or-zero", or_(x, ZERO), x)
rule("xor-all-ones", xor(x, ALL_ONES), not_(x))
rule("xor-zero", xor(x, ZERO), x)

rule("not-not", not_(not_(x)), x)
rule("and-self", and_(x, x), x)
rule("or-self", or_(x, x), x)
rule("xor-self", xor(x, x), ZERO)
rule("and-complement", and_(x, not_(x)), ZERO)
rule("or-complement", or_(x, not_(x)), ALL_ONES)

rule("and-repeated", and_(x, and_(x, y)), and_(x, y))
rule("or-repeated", or_(x, or_(x, y)), or_(x, y))
rule("xor-repeated", xor(x, xor(x, y)), y)
rule("and-absorbs-or", and_(x, or_(x, y)), x)
rule("or-absorbs-and", or_(x, and_(x, y)), x)
rule("and-drops-complement", and_(x, or_(not_(x), y)), and_(x, y))
rule("or-drops-complement", or_(x, and_(not_(x), y)), or_(x, y))

rule("and-of-nots", and_(once(not_(x)), once(not_(y))), not_(or_(x, y)))
rule("or-of-nots", or_(once(not_(x)), once(not_(y))), not_(and_(x, y)))
rule("factor-and", or_(once(and_(x, z)), once(and_(y, z))), and_(or_(x, y), z))
rule("factor-or", and_(once(or_(x, z)), once(or_(y, z))), or_(and_(x, y), z))

rule("bool-add-to-or", add(x, y), or_(x, y), on=BOOL)
rule("bool-max-to-or", maximum(x, y), or_(x, y), on=BOOL)
rule("bool-mul-to-and", mul(x, y), and_(x, y), on=BOOL)
rule("bool-min-to-and", minimum(x, y), and_(x, y), on=BOOL)
