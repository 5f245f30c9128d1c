"""Programs that are extreme in one direction. Each is a function of `n`, and has a size proportional to it."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from tools.benchmark.writing import Function, Tensor


class Extreme(NamedTuple):
    write: Callable[[int], str]
    full_size: int


EXTREMES: dict[str, Extreme] = {}

Step = Callable[[Function, Tensor, int], Tensor]


def extreme(full_size: int) -> Callable[[Callable[[int], str]], None]:
    return lambda write: EXTREMES.update({write.__name__.replace("_", " "): Extreme(write, full_size)})


def _chain(n: int, step: Step, *shape: int, element: str = "f32") -> str:
    f = Function()
    x = f.argument(*shape, element=element)
    for i in range(n):
        x = step(f, x, i)
    return f.returning(x)


def _users(n: int, use: Step, *shape: int) -> str:
    f = Function()
    shared = f.op("tanh", f.argument(*shape))
    return f.returning(*(use(f, shared, i) for i in range(n)))


def _concatenate(n: int, part: Step) -> str:
    f = Function()
    x = f.argument(2 * n)
    return f.returning(f.concatenate([part(f, x, i) for i in range(n)]))


@extreme(100_000)
def chain_of_elementwise_ops(n: int) -> str:
    names = ("add", "multiply", "maximum", "subtract")
    return _chain(n // 2, lambda f, x, i: f.op(names[i % 4], f.op("sine", x), f.arguments[0]), 8)


@extreme(100_000)
def chain_of_added_constants(n: int) -> str:
    return _chain(n // 2, lambda f, x, i: f.op("add", x, f.constant(i, 8, element="i32")), 8, element="i32")


@extreme(100_000)
def chain_of_reshapes_and_transposes(n: int) -> str:
    return _chain(n // 2, lambda f, x, _: f.op("reshape", f.transpose(x, 1, 0), shape=(4, 6)), 4, 6)


@extreme(100_000)
def chain_of_transposed_elementwise_ops(n: int) -> str:
    return _chain(n // 2, lambda f, x, _: f.op("sine", f.transpose(x, 1, 2, 0)), 2, 3, 4)


@extreme(100_000)
def chain_that_ends_in_a_slice(n: int) -> str:
    return _chain(n, lambda f, x, i: f.op("sine", x) if i + 1 < n else f.slice(x, 0, 3), 8)


@extreme(100_000)
def chain_of_shrinking_slices(n: int) -> str:
    return _chain(n // 2, lambda f, x, _: f.slice(f.op("sine", x), 1, x.shape[0]), n)


@extreme(100_000)
def chain_of_updates(n: int) -> str:
    return _chain(n // 2, lambda f, x, i: f.update(x, f.argument(1), f.index(i)), n // 2)


@extreme(100_000)
def chain_of_pads(n: int) -> str:
    return _chain(n // 2, lambda f, x, i: f.pad(x, f.constant(0.0), i % 2, 1), 8)


@extreme(100_000)
def sum_of_pads(n: int) -> str:
    size = n // 3

    def add_pad(f: Function, x: Tensor, i: int) -> Tensor:
        return f.op("add", x, f.pad(f.argument(1), f.constant(0.0), i, size - i - 1))

    return _chain(size, add_pad, size)


@extreme(100_000)
def nested_concatenates(n: int) -> str:
    return _chain(n // 2, lambda f, x, _: f.concatenate([x, f.op("sine", f.argument(2))]), 2)


@extreme(10_000)
def sliding_window(n: int) -> str:
    return _chain(n // 2, lambda f, x, _: f.concatenate([f.slice(x, 1, n), f.argument(1)]), n)


@extreme(100_000)
def value_with_elementwise_users(n: int) -> str:
    return _users(n, lambda f, x, _: f.op("multiply", x, f.argument(8)), 8)


@extreme(100_000)
def value_with_slice_users(n: int) -> str:
    return _users(n, lambda f, x, i: f.slice(x, i, i + 1), n)


@extreme(100_000)
def value_with_reshape_users(n: int) -> str:
    return _users(n // 2, lambda f, x, _: f.op("add", f.op("reshape", x, shape=(2, 4)), f.argument(2, 4)), 8)


@extreme(10_000)
def concatenate_of_slices(n: int) -> str:
    return _concatenate(n, lambda f, x, i: f.slice(x, i + i // 3, i + i // 3 + 1))


@extreme(10_000)
def concatenate_of_constants(n: int) -> str:
    return _concatenate(n, lambda f, _, i: f.constant(float(i * i), 1))


@extreme(10_000)
def concatenate_that_is_sliced_again(n: int) -> str:
    f = Function()
    whole = f.concatenate([f.op("sine", f.argument(2)) for _ in range(n)])
    return f.returning(whole, *(f.slice(whole, 2 * i, 2 * i + 2) for i in range(n)))


@extreme(10_000)
def small_functions(n: int) -> str:
    main, texts = Function(), []
    x = main.argument(8)
    for i in range(n):
        f = Function(f"f{i}")
        texts.append(f.returning(f.op("sine", f.op("multiply", f.argument(8), f.constant(float(i + 1), 8)))))
        x = main.call(f.name, x)
    return "".join([main.returning(x), *texts])


@extreme(10_000)
def functions_that_each_call_the_next_twice(n: int) -> str:
    texts = []
    for i in range(n):
        f = Function(f"f{i}" if i else "main")
        x = f.op("sine", f.argument(8))
        texts.append(f.returning(f.call(f"f{i + 1}", f.call(f"f{i + 1}", x)) if i + 1 < n else x))
    return "".join(texts)


@extreme(8_000)
def loop_with_many_state_values(n: int) -> str:
    """A quarter of the values never change, a quarter are unused, and the rest each feed the next."""
    f = Function()

    def step(state: Sequence[Tensor]) -> list[Tensor]:
        return [x if i % 4 == 0 else f.op("add", x, state[i - 1]) for i, x in enumerate(state)]

    results = f.loop(f.argument(element="i32"), [f.argument(8) for _ in range(n)], step)
    return f.returning(*results[2::4])


@extreme(8_000)
def loop_that_passes_a_value_along(n: int) -> str:
    f = Function()
    return f.returning(*f.loop(f.argument(element="i32"), [f.argument(8)] * n, lambda state: state[:1] + state[:-1]))


@extreme(100_000)
def loop_with_a_long_body(n: int) -> str:
    f = Function()

    def step(state: Sequence[Tensor]) -> list[Tensor]:
        x = state[0]
        for _ in range(n // 3):
            x = f.op("sine", f.op("multiply", x, f.constant(1.0, 8)))
        return [x]

    return f.returning(*f.loop(f.index(100), [f.argument(8)], step))


@extreme(4_000)
def small_loops(n: int) -> str:
    def loop(f: Function, x: Tensor, _: int) -> Tensor:
        return f.loop(f.index(100), [x, f.arguments[0]], lambda state: [f.op("atan2", *state), state[1]])[0]

    return _chain(n, loop, 8)


def _product(f: Function, x: Tensor, y: Tensor) -> Tensor:
    axes = "dot_dimension_numbers = #stablehlo.dot<lhs_contracting_dimensions = [1], rhs_contracting_dimensions = [0]>"
    return f.op("dot_general", x, y, shape=(x.shape[0], y.shape[1]), fields=axes)


@extreme(4_000)
def chain_of_products(n: int) -> str:
    """It ends in a vector, so the best order is the opposite one."""
    f = Function()
    x = f.argument(64, 64)
    for _ in range(n):
        x = _product(f, x, f.argument(64, 64))
    return f.returning(_product(f, x, f.argument(64, 1)))


@extreme(4_000)
def sum_of_products_that_share_a_factor(n: int) -> str:
    return _chain(n, lambda f, x, _: f.op("add", x, _product(f, f.arguments[0], f.argument(64, 64))), 64, 64)


@extreme(4_000)
def layers_of_which_one_row_is_read(n: int) -> str:
    f = Function()
    x, weights = f.argument(64, 64), f.argument(64, 64)
    for _ in range(n):
        x = f.op("tanh", _product(f, x, weights))
    return f.returning(f.slice(x, 63, 64))


@extreme(4_000)
def products_row_by_row(n: int) -> str:
    f = Function()
    x, weights = f.argument(n, 64), f.argument(64, 64)
    return f.returning(f.concatenate([f.op("tanh", _product(f, f.slice(x, i, i + 1), weights)) for i in range(n)]))


@extreme(100)
def nested_loops(n: int) -> str:
    f = Function()

    def nest(depth: int, state: Sequence[Tensor]) -> list[Tensor]:
        x, scale = state
        for _ in range(20):
            x = f.op("atan2", x, scale)
        return [f.loop(f.index(100), [x, scale], lambda inner: nest(depth - 1, inner))[0] if depth else x, scale]

    return f.returning(nest(n, [f.argument(8), f.argument(8)])[0])


@extreme(20_000)
def custom_calls_beside_a_call(n: int) -> str:
    main, callee = Function(), Function("callee")
    x = main.call(callee.name, main.argument(8))
    for _ in range(n):
        x = main.op("custom_call", x, fields='call_target_name = "kernel"')
    return main.returning(x) + callee.returning(callee.op("sine", callee.argument(8)))


@extreme(2_000)
def writes_into_a_large_constant(n: int) -> str:
    """The constant holds 4 MB."""
    f = Function()
    x = f.constant(f'"0x{"0000803F00000040" * 2**19}"', 2**20)
    for i in range(n):
        x = f.update(x, f.constant(float(i + 3), 4), f.index(8 * i))
    return f.returning(x)
