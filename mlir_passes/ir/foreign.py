"""Reading and building custom calls and composites, which have no views."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from itertools import count
from typing import Any

from mlir_passes.bindings.python_values import from_python, to_python
from mlir_passes.datatypes.types import Type
from mlir_passes.ir.builder import OpBuilder
from mlir_passes.ir.values import FACTORS, Block, Op, Opaque, Unsupported, Value

CUSTOM_CALL, COMPOSITE = "stablehlo.custom_call", "stablehlo.composite"

_TARGETS = {CUSTOM_CALL: "call_target_name", COMPOSITE: "name"}
_SETTINGS = {CUSTOM_CALL: "backend_config", COMPOSITE: "composite_attributes"}
# The version of the custom call API whose configuration is a dictionary.
_TYPED_FFI = "4 : i32"

Decompose = Callable[..., Value | Sequence[Value]]


def target_of(value: Value) -> str | None:
    """The target of a custom call or the name of a composite, and None for any other value."""
    if isinstance(value, Opaque) and value.name in _TARGETS:
        return str(value.operation.attributes[_TARGETS[value.name]].value)
    return None


def attributes_of(op: Op) -> dict[str, Any]:
    """As Python values: a composite's own attributes, a custom call's configuration, or any other op's attributes."""
    ir, attributes = op.block.graph.host.ir, op.operation.attributes
    if op.name not in _SETTINGS:
        return {name: to_python(ir, attributes[name]) for name in attributes.keys()}  # noqa: SIM118
    # JAX keeps the configuration of a call to its foreign function interface under another name.
    settings = [attributes.get(name) for name in (_SETTINGS[op.name], "mhlo.backend_config")]
    return next((to_python(ir, each) for each in settings if isinstance(each, ir.DictAttr)), {})


def decomposition_of(composite: Op) -> Block | None:
    return composite.block.graph.function_bodies.get(str(composite.operation.attributes["decomposition"]))


def function_of(op: Op) -> Op | None:
    """The function that holds an op, if the graph is that of a whole module."""
    owner = op.block.owner
    while owner is not None and owner.name != "func.func":
        owner = owner.block.owner
    return owner


class _Decompositions(dict[tuple, Op]):
    """The functions that rules have added, by what they compute."""


class ForeignBuilder(OpBuilder):
    def custom_call(
        self,
        target: str,
        operands: Sequence[Value],
        types: Type | Sequence[Type],
        attributes: Mapping[str, Any] | None = None,
        factors: str | None = None,
    ) -> Op:
        """A custom call without side effects, whose `backend_config` holds `attributes`."""
        fields = {"call_target_name": self._text(target)} | ({FACTORS: self._text(factors)} if factors else {})
        if attributes:
            fields |= {"backend_config": self._text(attributes), "api_version": _TYPED_FFI}
        return self.foreign(CUSTOM_CALL, operands, types, fields)

    def composite(
        self, name: str, operands: Sequence[Value], decompose: Decompose, attributes: Mapping[str, Any] | None = None
    ) -> Op:
        """A composite and its decomposition, which `decompose` builds from one argument for each operand."""
        function = self._function(name, [x.type for x in operands], decompose)
        symbol = self._ir.FlatSymbolRefAttr.get(function.operation.attributes["sym_name"].value, self._context)
        fields = {"name": self._text(name), "decomposition": str(symbol)}
        if attributes:
            fields["composite_attributes"] = self._text(attributes)
        return self.foreign(COMPOSITE, operands, [x.type for x in function.regions[0].returned], fields)

    @property
    def _context(self) -> Any:
        return self.graph.root.context

    def _text(self, value: Any) -> str:
        return str(from_python(self._ir, value, self._context))

    def _function(self, name: str, types: list[Type], decompose: Decompose) -> Op:
        """A private function before the one at hand, or an equal one that was added earlier."""
        graph, caller = self.graph, function_of(self.anchor)
        if caller is None:
            raise Unsupported("a decomposition needs a module to stand in")

        def build(arguments: list[Value]) -> Sequence[Value]:
            results = decompose(*arguments)
            return results.results if isinstance(results, Op) else [results] if isinstance(results, Value) else results

        operation = self._ir.Operation.create(
            "func.func", regions=1, loc=self.source.operation.location, ip=self._ir.InsertionPoint(caller.operation)
        ).operation
        function = graph.adopt(Opaque, operation, [], (), [], [], caller.block, graph.position_before(caller))
        function.name = "func.func"
        # The function is no value that a rewrite could leave unused, so the journal takes it back.
        start, erase = len(self.built), partial(graph.erase, function)
        self.journal.undoing.append(erase)
        try:
            self._fill(function, "func.return", operation.regions[0], (types, build))
        finally:
            inner = self.built[start:]
            del self.built[start:]
        graph.drop_unused(inner)
        known, key = graph.analysis(_Decompositions), (name, *types, *_outline(function.regions[0], {}))
        if key in known and known[key].is_alive and known[key].block is caller.block:
            self.journal.undoing.remove(erase)
            erase()
            return known[key]
        known[key] = function
        self._declare(function, name)
        return function

    def _declare(self, function: Op, name: str) -> None:
        ir, body, raw_types = self._ir, function.regions[0], self._codecs.raw_types
        taken = {op.operation.attributes.get("sym_name") for op in function.block.operations}
        symbols = (ir.StringAttr.get(f"{name}.{number}" if number else name, self._context) for number in count())
        signature = ([raw_types[x.type] for x in values] for values in (body.arguments, body.returned))
        attributes = function.operation.attributes
        attributes["sym_name"] = symbol = next(symbol for symbol in symbols if symbol not in taken)
        attributes["sym_visibility"] = ir.StringAttr.get("private", self._context)
        attributes["function_type"] = ir.TypeAttr.get(ir.FunctionType.get(*signature, self._context), self._context)
        self.graph.function_bodies[str(ir.FlatSymbolRefAttr.get(symbol.value, self._context))] = body


def _outline(block: Block, numbers: dict[Value, int]) -> list[tuple]:
    """Equal for blocks that hold the same ops, whatever their locations."""
    lines: list[tuple] = []
    for argument in block.arguments:
        numbers[argument] = len(numbers)
    for op in block.operations:
        attributes = op.operation.attributes
        lines.append((op.name, *map(numbers.get, op.operands), *[(key, attributes[key]) for key in attributes.keys()]))  # noqa: SIM118
        for region in op.regions:
            lines += _outline(region, numbers)
        for result in op.results:
            numbers[result] = len(numbers)
            lines.append((result.type,))
    return lines
