"""Runs of small ops, with their loops and branches, as functions that XLA's CPU compiler makes one kernel of.

The mark on such a call is internal to XLA, which refuses a function that it cannot compile so. It is therefore made
last, only for the releases of jaxlib that a profile names, and taken off before anything is rewritten again.
"""

from itertools import count
from typing import Any

from mlir_passes.analysis.cost.one_kernel import OneKernel
from mlir_passes.analysis.cost.ops import size_in_bytes
from mlir_passes.analysis.cost.subgraph import Estimate, trips_of
from mlir_passes.analysis.shardings.values import shardings_of
from mlir_passes.bindings.native import operations_named, remove_dead_code
from mlir_passes.ir.graph import Graph
from mlir_passes.ir.ops.constant import Constant, Iota
from mlir_passes.ir.ops.control import Call, ControlFlow, While
from mlir_passes.ir.ops.elementwise import Cosine, Sine, Tan
from mlir_passes.ir.ops.movement import BroadcastInDim, DynamicUpdateSlice, Reshape, Transpose
from mlir_passes.ir.values import Block, Op, Value, producer_of, values_read
from mlir_passes.rewrite.options import Options

ONE_KERNEL = "tune-one-kernel"

_MARK, _NAME = "mhlo.frontend_attributes", "one_kernel"
_BARRIER = "stablehlo.optimization_barrier"
_MARKED = '{inlineable = "false", xla_cpu_small_call = "true"}'
# XLA fuses these into each reader, so each run gets a copy, and the other readers keep theirs.
_VIEWS = (Constant, Iota, BroadcastInDim, Reshape, Transpose)
_LARGEST_COPIED_CONSTANT, _MANY_ANGLES = 64, 256
# XLA starts fewer than this one after the other, at next to no cost.
_FEWEST_KERNELS = 8
# In the time to start a kernel. Ops of more work than this run faster apart.
_MOST_WORK = 4


def unmark_kernels(root: Any) -> None:
    if root.name != "builtin.module":
        return
    names = (op.attributes.get("sym_name") for op in root.regions[0].blocks[0].operations)
    if any(name is not None and name.value.startswith(_NAME) for name in names):
        for call in operations_named(root, "func.call"):
            if call.attributes["callee"].value.startswith(_NAME) and str(call.attributes.get(_MARK)) == _MARKED:
                del call.attributes[_MARK]
                _remove_barrier_before(call)


def _remove_barrier_before(call: Any) -> None:
    barrier: Any = call.operands[0].owner if len(call.operands) else None
    if getattr(barrier, "name", None) == _BARRIER and list(barrier.results) == list(call.operands):
        for result, operand in zip(barrier.results, barrier.operands):
            result.replace_all_uses_with(operand)
        barrier.erase()


def mark_kernels(root: Any, options: Options) -> None:
    if root.name != "builtin.module" or options.target_version or not options.backend:
        return
    graph = Graph(root)
    try:
        if graph.has_dynamic_shapes or ((shardings := shardings_of(graph)) and shardings.is_split):
            return
        outliner = _Outliner(graph, options)
        made = outliner.outline_all()
    finally:
        graph.close()
    if made:
        options.tally.fired[ONE_KERNEL] += made
        remove_dead_code(root)


class _Outliner:
    """The views keep telling what the program was, while MLIR's ops are moved."""

    def __init__(self, graph: Graph, options: Options) -> None:
        assert options.backend
        self._graph, self._ir, self._largest = graph, graph.host.ir, options.backend.figures.one_kernel_bytes
        self._kernel = OneKernel(options.backend.figures, graph.function_bodies)
        self._estimate = Estimate(options.backend.figures)
        self._symbols = self._ir.SymbolTable(graph.root)
        self._names = (name for number in count() if (name := f"{_NAME}_{number}") not in self._symbols)
        # What is read in place of a value that a run makes.
        self._results: dict[Value, Any] = {}

    def outline_all(self) -> int:
        called = {op.callee for op in self._graph.live_ops() if isinstance(op, Call)}
        made = 0
        for name, body in self._graph.function_bodies.items():
            assert body.owner
            # A private function that fits goes whole into the kernels of its callers.
            is_wanted = _is_public(body.owner) or (name in called and not self._kernel.takes_all(body))
            if is_wanted and len(body.owner.regions) == 1:
                made += self._outline_in(body, body.owner)
        return made

    def _outline_in(self, block: Block, function: Op) -> int:
        made = 0
        for run, others in self._stages(block):
            if self._is_worth_a_kernel(run):
                self._outline(run, block, function)
                made += 1
            else:
                others = sorted(run + others, key=lambda op: op.position)
            for op in others:
                op.operation.move_before(block.terminator.operation)
                if isinstance(op, ControlFlow) and op not in run:
                    made += sum(self._outline_in(region, function) for region in op.regions)
        return made

    def _stages(self, block: Block) -> list[tuple[list[Op], list[Op]]]:
        """Runs that are as long as can be, each with the other ops that can follow it."""
        stages: list[tuple[list[Op], list[Op]]] = []
        # The first run that can read each op's results, and the stage after which the other ops can.
        ready: dict[Op | None, tuple[int, int]] = {}
        last_effect = 0
        members = self._members(block)
        for op in block.operations[:-1]:
            sources = [ready.get(producer_of(x), (0, 0)) for x in values_read(op)] or [(0, 0)]
            run, stage = map(max, zip(*sources))
            is_member = op in members
            if is_member:
                stage = run
                # XLA would compute these again for each of their readers in the same function.
                run += isinstance(op, Sine | Cosine | Tan) and op.use_count > 1 and op.size >= _MANY_ANGLES
            elif not self._is_copied(op):
                if op.has_effects:
                    stage = last_effect = max(stage, last_effect)
                run = stage + 1
            ready[op] = run, stage
            stages += [([], []) for _ in range(stage + 1 - len(stages))]
            stages[stage][not is_member].append(op)
        return stages

    def _members(self, block: Block) -> set[Op]:
        """An op that only fuses into others stays with them."""
        members, staying = set[Op](), set[Op]()
        for op in reversed(block.operations[:-1]):
            is_fused = isinstance(op, _VIEWS) or not (op.results and self._estimate.is_in_memory(op))
            if op.results and is_fused and all(user in staying for user in op.users):
                staying.add(op)
            elif self._is_member(op):
                members.add(op)
            elif not isinstance(op, _VIEWS):
                staying.add(op)
        return members

    def _is_worth_a_kernel(self, run: list[Op]) -> bool:
        if any(map(self._repeats, run)):
            return True
        kernels, figures = sum(map(self._estimate.is_in_memory, run)), self._estimate.figures
        is_light = sum(map(self._estimate.of_op, run)) <= kernels * _MOST_WORK * figures.kernel * figures.light_kernel
        return kernels >= _FEWEST_KERNELS and is_light

    def _repeats(self, op: Op) -> bool:
        if isinstance(op, While):
            return trips_of(op) > 0
        return isinstance(op, Call)

    def _is_member(self, op: Op) -> bool:
        # Across a call, XLA may not see that an update can be made in place.
        is_large_update = isinstance(op, DynamicUpdateSlice) and size_in_bytes(op) > self._largest
        return not (isinstance(op, _VIEWS) or is_large_update) and self._kernel.takes(op)

    def _is_copied(self, x: Value) -> bool:
        if isinstance(x, Constant):
            return x.stored_size <= _LARGEST_COPIED_CONSTANT and self._kernel.takes(x)
        return isinstance(x, _VIEWS) and self._kernel.takes(x)

    def _outline(self, run: list[Op], block: Block, function: Op) -> None:
        """XLA aborts on a parameter that it finds unused.

        So each is also returned, as it is or updated, and a barrier keeps XLA from putting a constant in its place.
        """
        ir, members, after = self._ir, set(run), block.terminator.operation
        inputs, views = self._read_by(run, members)
        outputs = [x for op in run for x in op.results if any(not _is_within(user, members) for user in x.users)]
        updated = {_before_updates(x, members) for x in outputs}
        returned = outputs + [x for x in inputs if x not in updated]
        with run[-1].operation.location:
            passed = [self._results.get(x, x.raw) for x in inputs]
            if passed:
                passed = list(self._before(after, _BARRIER, [x.type for x in passed], passed).results)
            name, end, parts = self._function_on([x.type for x in passed], [x.raw for x in returned], function)
            result_types = [x.raw.type for x in returned]
            call = self._before(after, Call.name, result_types, passed, callee=ir.FlatSymbolRefAttr.get(name))
        call.attributes[_MARK] = ir.Attribute.parse(_MARKED)
        inner = dict(zip(inputs, parts))
        for index, x in list(enumerate(returned))[len(outputs) :]:
            end.operands[index] = inner[x]
        for op in sorted([*views, *run], key=lambda op: (op.block.depth, op.position)):
            if op in members:
                op.operation.move_before(end)
                _redirect(op, op.operation, inner)
            else:
                copy = op.operation.clone(ir.InsertionPoint(end)).operation
                _redirect(op, copy, inner)
                inner[op] = copy.result
        for x, result in zip(outputs, call.results):
            self._results[x] = result
            for user, index in x.uses:
                if not _is_within(user, members):
                    user.operation.operands[index] = result

    def _function_on(self, types: list[Any], results: list[Any], caller: Op) -> tuple[str, Any, Any]:
        """A function that so far only returns. Gives its name, its last op and what stands for its arguments."""
        ir, name = self._ir, next(self._names)
        callee = ir.Operation.create("func.func", regions=1, ip=ir.InsertionPoint(caller.operation))
        callee.attributes["sym_name"] = ir.StringAttr.get(name)
        callee.attributes["sym_visibility"] = ir.StringAttr.get("private")
        callee.attributes["function_type"] = ir.TypeAttr.get(ir.FunctionType.get(types, [x.type for x in results]))
        body = ir.Block.create_at_start(callee.regions[0], types)
        return name, self._before(body, "func.return", [], results), list(body.arguments)

    def _before(self, place: Any, name: str, types: list[Any], operands: Any, **attributes: Any) -> Any:
        return self._ir.Operation.create(name, types, list(operands), attributes, ip=self._ir.InsertionPoint(place))

    def _read_by(self, run: list[Op], members: set[Op]) -> tuple[list[Value], list[Op]]:
        """What a run is passed, and the views that it gets copies of."""
        inputs: list[Value] = []
        views: list[Any] = []
        waiting = list(dict.fromkeys(x for op in run for x in values_read(op)))
        seen = set(waiting)
        for x in waiting:
            if self._is_copied(x):
                views.append(x)
                waiting += [source for source in views[-1].operands if source not in seen]
                seen.update(views[-1].operands)
            elif producer_of(x) not in members:
                inputs.append(x)
        return inputs, views


def _before_updates(x: Value, members: set[Op]) -> Value:
    """The buffer that these ops write parts of to make `x`."""
    while (op := producer_of(x)) and _is_within(op, members):
        if isinstance(op, DynamicUpdateSlice) and op.update.size < op.size:
            x = op.operand
        elif isinstance(op, While):
            index = op.results.index(x)
            if _before_updates(op.body.returned[index], {op}) is not op.body.arguments[index]:
                break
            x = op.operands[index]
        else:
            break
    return x


def _is_public(function: Op) -> bool:
    return str(function.operation.attributes.get("sym_visibility")) != '"private"'


def _is_within(op: Op | None, members: set[Op]) -> bool:
    while op is not None and op not in members:
        op = op.block.owner
    return op is not None


def _redirect(op: Op, operation: Any, inner: dict[Value, Any]) -> None:
    for index, x in enumerate(op.operands):
        if x in inner:
            operation.operands[index] = inner[x]
    for block in op.regions:
        for each in block.operations:
            _redirect(each, each.operation, inner)
