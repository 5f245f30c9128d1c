"""Writing a program. The module must be valid: nothing here verifies it again."""

from typing import IO, Any

from mlir_passes.formats.booleans import with_booleans_listed


def to_text(module: Any, *, generic: bool = False, debug_info: bool = False) -> str:
    return to_utf8(module, generic=generic, debug_info=debug_info).decode(errors="replace")


def to_excerpt(module: Any) -> str:
    """For reading only: large constants are left out."""
    text = module.operation.get_asm(binary=True, large_elements_limit=16, large_resource_limit=64, assume_verified=True)
    return text.decode(errors="replace")


def to_utf8(module: Any, *, generic: bool = False, debug_info: bool = False, most_elements: int | None = None) -> bytes:
    """Constants of more than `most_elements` are elided, and so are resources."""
    limits = {} if most_elements is None else {"large_elements_limit": most_elements, "large_resource_limit": 0}
    # The printer hands over a token at a time, and bytes are cheaper to make than strings.
    text = module.operation.get_asm(
        binary=True, print_generic_op_form=generic, enable_debug_info=debug_info, assume_verified=True, **limits
    )
    return with_booleans_listed(text)


def write_bytecode(module: Any, file: IO[bytes]) -> None:
    """Stream bytecode to `file`, so that the weights are never all held a second time."""
    sink = _Sink(file)
    module.operation.write_bytecode(sink)
    if sink.error:
        raise sink.error


class _Sink:
    """Holds back a failed write until MLIR has returned, because its C++ cannot be unwound."""

    def __init__(self, file: IO[bytes]) -> None:
        self._file = file
        self.error: OSError | None = None

    def write(self, chunk: bytes) -> None:
        if self.error is None:
            try:
                self._file.write(chunk)
            except OSError as error:
                self.error = error
