"""Makers of regions, calls and tuples."""

from mlir_passes.datatypes.elements import I1, I32, Element
from tools.fuzzing.draft import Draft, Shape, Value, array, maker, types
from tools.fuzzing.makers.elementwise import compared
from tools.fuzzing.makers.movement import indices


def _with_others(d: Draft, shape: Shape, element: Element) -> list[tuple[Shape, Element]]:
    return [
        (shape, element),
        *(d.rng.choice([(shape, element), ((), d.element())]) for _ in range(d.rng.randint(0, 2))),
    ]


@maker(weight=2)
def branch(d: Draft, shape: Shape, element: Element) -> Value:
    results, is_if = _with_others(d, shape, element), d.chance(0.5)
    chooser = d.value((), I1) if is_if else indices(d, (), I32)
    count = 2 if is_if else d.rng.randint(1, 3)
    regions = [d.region([], lambda: [d.value(*result) for result in results]) for _ in range(count)]
    return d.op_with_results("if" if is_if else "case", [chooser], results, f"({', '.join(regions)})")[0]


@maker(weight=3)
def loop(d: Draft, shape: Shape, element: Element) -> Value:
    """A counted loop of at most four trips."""
    counter = d.rng.choice([I32, d.element(I32.kind)])
    carried = [((), counter), *_with_others(d, shape, element)]
    start, step = d.rng.randint(-1, 2), d.rng.choice([1, 1, 1, 2])
    limit = d.splat(start + d.rng.randint(-1, 3), (), counter)
    if d.chance(0.25):
        limit = d.op("minimum", [d.argument((), counter), limit], (), counter)
    operands = [d.splat(start, (), counter), *(d.value(*each) for each in carried[1:])]
    tested, state = ([d.fresh(*each) for each in carried] for _ in range(2))

    def body() -> list[Value]:
        others = [value if d.chance(0.25) else d.value(value.shape, value.element) for value in state[2:]]
        first = d.value(shape, element)
        if d.chance(0.6):
            first = d.op(d.rng.choice(["add", "multiply"]), [state[1], first], shape, element)
        return [d.op("add", [state[0], d.splat(step, (), counter)], (), counter), first, *others]

    condition = d.region(tested, lambda: [compared(d, d.rng.choice(["LT", "LT", "LE"]), tested[0], limit)])
    return d.op_with_results("while", operands, carried, f"({condition}, {d.region(state, body)})")[1]


@maker()
def map_(d: Draft, shape: Shape, element: Element) -> Value | None:
    if d.symbols or not shape:
        return None
    operands = [d.value(shape, element) for _ in range(2)]
    scalars = [d.fresh((), element) for _ in operands]

    def body() -> list[Value]:
        other = d.rng.choice([*scalars, d.leaf((), element)])
        return [d.op(d.rng.choice(["add", "multiply"]), [d.rng.choice(scalars), other], (), element)]

    rest = f"({d.region(scalars, body)}) {{dimensions = {array(range(len(shape)))}}}"
    return d.op("map", operands, shape, element, rest)


@maker()
def tuple_(d: Draft, shape: Shape, element: Element) -> Value:
    members = [d.value(*each) for each in _with_others(d, shape, element)][::-1]
    packed, type_ = d.fresh((), element).name, f"tuple<{types(members)}>"
    d.lines.append(f"{packed} = stablehlo.tuple {', '.join(member.name for member in members)} : {type_}")
    return d.write(f"stablehlo.get_tuple_element {packed}[{len(members) - 1}] : ({type_}) -> $", shape, element)


@maker()
def barrier(d: Draft, shape: Shape, element: Element) -> Value:
    return d.op("optimization_barrier", [d.value(shape, element)], shape, element)


@maker(dynamic=None, weight=2)
def call(d: Draft, shape: Shape, element: Element) -> Value:
    results = _with_others(d, shape, element)
    caller = d.lines, d.visible, d.arguments
    d.lines, d.visible, d.arguments = [], [], []
    name = f"@f{d.fresh((), element).name[2:]}"
    d.functions.append(d.function(f"private {name}", [d.value(*result) for result in results]))
    wanted = d.arguments
    d.lines, d.visible, d.arguments = caller
    for _ in range(d.rng.randint(1, 2)):
        operands = [d.value(value.shape, value.element) for value in wanted]
        made = d.op_with_results("func.call", operands, results, f"{{callee = {name}}}")
    return made[0]
