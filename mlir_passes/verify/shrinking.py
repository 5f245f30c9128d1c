"""Programs that are smaller than a given one, to look among for one that shows the same fault."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from mlir_passes.bindings.native import remove_dead_code
from mlir_passes.formats.reading import read_module
from mlir_passes.formats.writing import to_text
from mlir_passes.verify.emitting import children, ir, ops_in, run_passes

Edit = Callable[[Any], None]

# Shorter runs of ops are left to the edits of single ops.
_SHORTEST_RUN = 8


def smaller_programs(text: str, name: str = "main") -> Iterator[str]:
    """Each has an edit to function `name`, the boldest first. Its arguments stay, and more may follow them."""
    original = _read(text)
    size = _size(original)
    for edit in _edits(_function(original, name).regions[0].blocks[0]):
        module = _edited(text, name, edit, original.context)
        if _function(module, name).attributes["function_type"].value.results and _size(module) < size:
            yield to_text(module)


def without_unused_arguments(text: str, name: str) -> str:
    def drop(block: Any) -> None:
        for index in reversed(range(len(block.arguments))):
            if not list(block.arguments[index].uses):
                block.erase_argument(index)

    return to_text(_edited(text, name, drop))


def _edits(block: Any) -> Iterator[Edit]:
    count = len(block.operations) - 1
    length = count // 2
    while length >= _SHORTEST_RUN:
        yield from (partial(_cut, range(start, min(start + length, count))) for start in range(0, count, length))
        length //= 2
    yield from (partial(_return_only, position) for position in range(count))
    yield from (partial(_make_argument, position) for position in reversed(range(count)))


def _read(text: str, context: Any = None) -> Any:
    return read_module(text, allow_unregistered_dialects=True, context=context)


def _function(module: Any, name: str) -> Any:
    return ir.SymbolTable(module.operation)[name].operation


def _edited(text: str, name: str, edit: Edit, context: Any = None) -> Any:
    module = _read(text, context)
    with module.context, ir.Location.unknown():
        function = _function(module, name)
        block = function.regions[0].blocks[0]
        edit(block)
        *_, last = children(function)
        signature = ir.FunctionType.get([a.type for a in block.arguments], [v.type for v in last.operands])
        function.attributes["function_type"] = ir.TypeAttr.get(signature)
        for key in ("arg_attrs", "res_attrs"):
            if key in function.attributes:
                del function.attributes[key]
        remove_dead_code(module.operation)
        run_passes(module.operation, "cse,symbol-dce")
    return module


def _size(module: Any) -> int:
    return sum(1 + len(op.operands) for op in ops_in(module))


def _can_be_passed(value: Any) -> bool:
    return isinstance(value.type, ir.RankedTensorType) and "index" not in str(value.type)


def _return(block: Any, values: list[Any]) -> None:
    *_, last = block
    ir.Operation.create("func.return", operands=values, ip=ir.InsertionPoint(last))
    last.erase()


def _cut(positions: range, block: Any) -> None:
    """What these ops made becomes arguments, and what only they read becomes results."""
    *ops, last = (op.operation for op in block)
    had = len(block.arguments)
    read = {value for position in positions for value in ops[position].operands}
    for position in reversed(positions):
        _replace_with_arguments(ops[position], block)
        if ops[position].results and not any(list(result.uses) for result in ops[position].results):
            ops[position].erase()
    earlier = [value for op in ops[: positions.start] for value in op.results]
    loose = [value for value in earlier if value in read and _can_be_passed(value) and not list(value.uses)]
    made = list(block.arguments)[had:]
    _return(block, [value for value in last.operands if value not in made] + loose)


def _return_only(position: int, block: Any) -> None:
    results = list(block.operations[position].results)
    if results and _can_be_passed(results[0]):
        _return(block, results)


def _make_argument(position: int, block: Any) -> None:
    _replace_with_arguments(block.operations[position], block)


def _replace_with_arguments(op: Any, block: Any) -> None:
    for result in op.results:
        if op.operands and _can_be_passed(result) and list(result.uses):
            result.replace_all_uses_with(block.add_argument(result.type, ir.Location.unknown()))
