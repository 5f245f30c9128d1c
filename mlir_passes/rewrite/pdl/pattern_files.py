"""Reading a user's PDL patterns, and making each ask Python before it matches and tell Python when it rewrites."""

from dataclasses import dataclass
from typing import Any

from mlir_passes.bindings.diagnostics import position_of
from mlir_passes.bindings.host import host_of
from mlir_passes.errors import InputError
from mlir_passes.formats.reading import read_module
from mlir_passes.ir.attribute_policies import LABELS, LAYOUT_HINTS
from mlir_passes.rewrite.pdl.interpreter import new_pdl_context


@dataclass(frozen=True)
class HookedPattern:
    """It calls a constraint with the ops that it has matched and a rewrite with its root, both named `name`."""

    name: str
    text: str
    # As the user wrote it, without the two calls.
    plain_text: str
    root_name: str
    # For each matched op, the attributes that the pattern spells out.
    attribute_names: tuple[frozenset[str], ...]
    # Which of the matched ops it erases.
    erased: tuple[int, ...]

    def loses_nothing(self, operations: list[Any]) -> bool:
        """Whether it would drop no value in use, and no sharding, quantization or the like that it does not name."""
        uses = (use for index in self.erased for result in operations[index].results for use in result.uses)
        if any(use.owner.operation not in operations for use in uses):
            return False
        for operation, named in zip(operations, self.attribute_names, strict=True):
            unnamed = set(operation.attributes.keys()) - named - LAYOUT_HINTS - LABELS
            if any("." in name or name == "result_accuracy" for name in unnamed):
                return False
            values = (*operation.operands, *operation.results)
            if any("!quant." in (text := str(value.type)) and text not in self.text for value in values):
                return False
        return True


def read_patterns(data: bytes, path: str, default_name: str) -> list[HookedPattern]:
    """A pattern with no name gets `default_name` and its number."""
    module = read_module(data, path, context=new_pdl_context())
    operations = [view.operation for view in module.body.operations]
    if not operations:
        raise InputError(f"{path}: error: the file holds no patterns")
    with module.context:
        return [_hook(pattern, path, f"{default_name}-{i}") for i, pattern in enumerate(operations, 1)]


def _hook(pattern: Any, path: str, default_name: str) -> HookedPattern:
    ir = host_of(pattern).ir
    if pattern.name != "pdl.pattern":
        raise InputError(f"{position_of(pattern.location, path)}: error: expected a pdl.pattern, not {pattern.name}")
    *matchers, rewrite = _body(pattern)
    for operation in (*matchers, rewrite, *_body(rewrite)):
        if operation.name.startswith(("pdl.apply_native", "pdl.rewrite")) and "name" in operation.attributes:
            raise InputError(
                f"{position_of(operation.location, path)}: error: the native function {operation.attributes['name']} "
                "does not exist here; write a rule that needs one in Python, for --load"
            )
    if "sym_name" not in pattern.attributes:
        pattern.attributes["sym_name"] = ir.StringAttr.get(default_name)
    name = pattern.attributes["sym_name"]
    matched = [operation for operation in matchers if operation.name == "pdl.operation"]
    root = rewrite.operands[0].owner.operation if len(rewrite.operands) else matched[-1]
    erased = [operation.operands[0] for operation in _body(rewrite) if operation.name == "pdl.erase"]

    def call(kind: str, operations: list[Any], point: Any) -> None:
        operands = [operation.result for operation in operations]
        ir.Operation.create(f"pdl.apply_native_{kind}", [], operands, {"name": name}, loc=pattern.location, ip=point)

    plain_text = pattern.get_asm(use_local_scope=True)
    call("constraint", matched, ir.InsertionPoint(rewrite))
    call("rewrite", [root], ir.InsertionPoint.at_block_begin(rewrite.regions[0].blocks[0]))
    return HookedPattern(
        name.value,
        pattern.get_asm(use_local_scope=True),
        plain_text,
        root.attributes["opName"].value if "opName" in root.attributes else "any op",
        tuple(frozenset(item.value for item in operation.attributes["attributeValueNames"]) for operation in matched),
        tuple(index for index, operation in enumerate(matched) if operation.result in erased),
    )


def _body(operation: Any) -> list[Any]:
    return [view.operation for block in operation.regions[0].blocks for view in block.operations]
