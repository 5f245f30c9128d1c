"""A JAX primitive that calls a jaxpr, and marks it as one to simplify when it is lowered."""

import warnings
from collections.abc import Callable, Sequence
from typing import Any

import jax
from jax.core import Tracer, eval_jaxpr
from jax.extend.core import ClosedJaxpr, Primitive, Var, subjaxprs
from jax.interpreters import mlir, partial_eval
from jax.ref import AbstractRef

from mlir_passes.jax.lowering import Simplifier, lower_simplified


def simplified_call(function: Callable[[], Any], simplifier: Simplifier) -> Any:
    """`function()` as one primitive, whose operands are the traced values that the function closes over."""
    trees = []

    def flat() -> list[Any]:
        leaves, tree = jax.tree.flatten(function())
        trees.append(tree)
        return leaves

    # JAX's errors then name the user's function.
    flat.__wrapped__ = function  # type: ignore[attr-defined]
    results = bind(jax.make_jaxpr(flat)(), [], simplifier)
    return jax.tree.unflatten(trees[0], results)


def bind(traced: Any, arguments: Sequence[Any], simplifier: Simplifier) -> list[Any]:
    """The results of a `ClosedJaxpr` on `arguments`. Its constants stay inside, where they can be folded."""
    jaxpr = traced.jaxpr
    if jaxpr.is_high or _uses_references(jaxpr):
        warnings.warn("a function that uses jax.Ref or hijax types is compiled without simplifying it", stacklevel=2)
        return evaluate(*arguments, call_jaxpr=traced)
    values = dict(zip([*jaxpr.constvars, *jaxpr.invars], [*traced.consts, *arguments]))
    constants = {var: value for var, value in zip(jaxpr.constvars, traced.consts) if not isinstance(value, Tracer)}
    operands = [var for var in values if var not in constants]
    # A value that only passes through stays outside, or each derivative would copy the weights that it keeps.
    passes = [isinstance(var, Var) and var in values for var in jaxpr.outvars]
    body = jaxpr.replace(
        constvars=list(constants),
        invars=operands,
        outvars=[var for var, passing in zip(jaxpr.outvars, passes) if not passing],
        debug_info=jaxpr.debug_info.with_unknown_names(),
    )
    closed = ClosedJaxpr(body, list(constants.values()))
    computed = iter(simplified_p.bind(*map(values.get, operands), call_jaxpr=closed, simplifier=simplifier))
    return [values[var] if passing else next(computed) for var, passing in zip(jaxpr.outvars, passes)]


def evaluate(*arguments: Any, call_jaxpr: Any, **_: Any) -> list[Any]:
    return eval_jaxpr(call_jaxpr.jaxpr, call_jaxpr.consts, *arguments)


def _uses_references(jaxpr: Any) -> bool:
    """JAX turns references into values before it lowers, by rules that only its own primitives can have."""
    return bool(jaxpr.effects) and (_any_reference([*jaxpr.constvars, *jaxpr.invars]) or _makes_references(jaxpr))


def _makes_references(jaxpr: Any) -> bool:
    return any(_any_reference(eqn.outvars) for eqn in jaxpr.eqns) or any(map(_makes_references, subjaxprs(jaxpr)))


def _any_reference(variables: Sequence[Any]) -> bool:
    return any(isinstance(var.aval, AbstractRef) for var in variables)


simplified_p = Primitive("simplified_call")
simplified_p.multiple_results = True
simplified_p.def_impl(evaluate)
simplified_p.def_effectful_abstract_eval(lambda *_, call_jaxpr, simplifier: (call_jaxpr.out_avals, call_jaxpr.effects))
partial_eval.dce_rules[simplified_p] = partial_eval.dce_jaxpr_closed_call_rule
mlir.register_lowering(simplified_p, lower_simplified)
