"""A back end that fuses a softmax with the ops around it may fail to also write what passes between them."""

from mlir_passes.backends.forms.softmax import softmax_of_shared_scores, softmax_stored_and_reduced
from mlir_passes.ir.ops.combining import Reduce
from mlir_passes.ir.ops.elementwise import Divide, Elementwise
from mlir_passes.rewrite.base import DONE, Outcome
from mlir_passes.rewrite.builder import Builder
from mlir_passes.rewrite.phases import LEGALIZE
from mlir_passes.rewrite.rule import group, rule
from mlir_passes.rules.common.lacking import lacks_form
from mlir_passes.rules.common.movement import behind_barrier

group("legal-softmax", LEGALIZE)


@rule("store-shared-scores")
def store_shared_scores(op: Reduce, scores: Elementwise, b: Builder) -> Outcome:
    """softmax(f(x)) -> softmax(barrier(f(x))), when something else reads f(x) too"""
    if not lacks_form(b, op, softmax_of_shared_scores):
        return None
    uses, following = scores.uses[:], (each for each in scores.block.operations if each.position > scores.position)
    with b.before(next(following)):
        stored = behind_barrier(b, scores)
    for user, index in uses:
        b.set_operand(user, index, stored)
    return DONE


@rule("store-reduced-softmax")
def store_reduced_softmax(op: Divide, b: Builder) -> Outcome:
    """softmax(x) -> barrier(softmax(x)), when it is both reduced and needed whole"""
    return behind_barrier(b, b.copy(op, {})) if lacks_form(b, op, softmax_stored_and_reduced) else None
