"""Which programs are not worth simplifying. Outside `jit`, JAX compiles one for nearly every call of `jax.numpy`."""

from typing import Any

from mlir_passes.bindings.host import host_of

_FEW = 3
_NO_WORK = frozenset(
    {"builtin.module", "func.func", "func.call", "func.return", "sdy.mesh", "sdy.sharding_constraint"}
    | {f"stablehlo.{name}" for name in ("return", "constant", "broadcast_in_dim", "reshape", "convert")}
)
# One other op beside such an op may spare most of its work, as a slice of a product does.
_COSTLY = frozenset(f"stablehlo.{name}" for name in ("dot_general", "convolution", "sort", "while", "custom_call"))


def is_trivial(module: Any, has_arrays: bool) -> bool:
    """`has_arrays` says whether it closes over arrays, on which even one op can be folded."""
    results = host_of(module).ir.WalkResult
    work: list[str] = []

    def visit(operation: Any) -> Any:
        if (name := operation.operation.name) not in _NO_WORK:
            work.append(name)
        return results.INTERRUPT if len(work) > _FEW else results.ADVANCE

    module.operation.walk(visit)
    if has_arrays:
        return not work
    return len(work) <= (_FEW if _COSTLY.isdisjoint(work) else 1)
