"""Derivatives and batching of a simplified call. Each transforms the original jaxpr, and makes new simplified calls."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import compress
from typing import Any

import jax
from jax.extend.core import Primitive, Var
from jax.interpreters import ad, batching

from mlir_passes.jax.lowering import Simplifier
from mlir_passes.jax.primitive import bind, evaluate, simplified_call, simplified_p

# Inside a `vmap`, it gives its operands as the whole arrays that they are, and notes the axis of the batch in each.
_unbatch_p = Primitive("unbatch")
_unbatch_p.multiple_results = True


def register_transformations() -> None:
    ad.primitive_jvps[simplified_p] = _jvp
    ad.primitive_transposes[simplified_p] = _transpose
    batching.fancy_primitive_batchers[simplified_p] = _batch
    batching.fancy_primitive_batchers[_unbatch_p] = _unbatch


def _jvp(primals: Sequence[Any], tangents: Sequence[Any], *, call_jaxpr: Any, simplifier: Simplifier) -> Any:
    """Two calls, of which the second is linear: reverse mode must take them apart, and cannot look inside one."""
    varies = list(map(_is_nonzero, tangents))
    function = _function_of(varies, call_jaxpr, primals)
    results, linear = simplified_call(lambda: jax.linearize(function, *compress(primals, varies)), simplifier)
    found = _linear_call(linear, list(compress(tangents, varies)), simplifier)
    zeros = [ad.Zero(aval.to_tangent_aval()) for aval in call_jaxpr.out_avals]
    return results, [zero if tangent is None else tangent for tangent, zero in zip(found, zeros)]


def _transpose(cotangents: Sequence[Any], *operands: Any, call_jaxpr: Any, simplifier: Simplifier) -> list[Any]:
    is_linear, is_given = list(map(ad.is_undefined_primal, operands)), list(map(_is_nonzero, cotangents))
    function = _function_of(is_linear, call_jaxpr, operands)

    def transposed(*given: Any) -> Any:
        examples = [ad.zeros_like_aval(operand.aval) for operand in compress(operands, is_linear)]
        return jax.linear_transpose(lambda *xs: tuple(compress(function(*xs), is_given)), *examples)(given)

    found = iter(_linear_call(transposed, list(compress(cotangents, is_given)), simplifier))
    return [next(found) if linear else None for linear in is_linear]


def _batch(axis: Any, operands: Sequence[Any], dims: Sequence[Any], *, call_jaxpr: Any, simplifier: Simplifier) -> Any:
    result_dims: list[int | None] = []
    batched = jax.vmap(
        lambda *xs: _unbatch_p.bind(*evaluate(*xs, call_jaxpr=call_jaxpr), found=result_dims),
        in_axes=tuple(dims),
        out_axes=None,
        axis_name=axis.name,
        axis_size=axis.size,
        spmd_axis_name=axis.spmd_name,
    )
    return bind(jax.make_jaxpr(batched)(*operands), operands, simplifier), result_dims


def _unbatch(_axis: Any, operands: Sequence[Any], dims: Sequence[Any], *, found: list[int | None]) -> Any:
    found.extend(dims)
    return operands, [None] * len(operands)


def _is_nonzero(tangent: Any) -> bool:
    return not isinstance(tangent, ad.Zero) and jax.typeof(tangent).dtype != jax.dtypes.float0


def _function_of(is_free: Sequence[bool], call_jaxpr: Any, operands: Sequence[Any]) -> Callable[..., list[Any]]:
    """The jaxpr as a function of some of its operands, with the others fixed."""

    def function(*free: Any) -> list[Any]:
        take = partial(next, iter(free))
        return evaluate(*[take() if chosen else x for chosen, x in zip(is_free, operands)], call_jaxpr=call_jaxpr)

    return function


def _linear_call(function: Callable[..., Any], arguments: Sequence[Any], simplifier: Simplifier) -> list[Any]:
    """None stands for a result that no argument reaches. As an array of zeros, it would turn an infinity into NaN."""
    traced = jax.make_jaxpr(lambda *xs: function(*xs))(*arguments)
    reached = set(traced.jaxpr.invars)
    for eqn in traced.jaxpr.eqns:
        if any(isinstance(var, Var) and var in reached for var in eqn.invars):
            reached.update(eqn.outvars)
    results = bind(traced, arguments, simplifier)
    return [x if isinstance(var, Var) and var in reached else None for x, var in zip(results, traced.jaxpr.outvars)]
