"""Which places of a sort's axis are read, so that another form need compute no others."""

from collections.abc import Callable, Mapping, Sequence
from itertools import groupby

import numpy as np

from mlir_passes.datatypes.elements import I32
from mlir_passes.ir.ops.combining import Sort
from mlir_passes.ir.ops.movement import Gather, Slice
from mlir_passes.ir.values import Op, Unsupported, Value
from mlir_passes.rewrite.builder import Builder

# More scattered places than this are not worth a slice each.
_MOST_PLACES = 128
# So few are mostly used one by one, as the two in the middle are for a median.
FEW_PLACES = 2


class Reading:
    """`places` are those that some user reads, in rising order."""

    def __init__(self, op: Sort, b: Builder) -> None:
        x = op.operands[0]
        self._op, self._b, self.axis = op, b, op.dimension % x.rank
        self.length: int = x.shape[self.axis]
        if not x.size or not 1 < self.length <= I32.highest:
            raise Unsupported("there is nothing to sort, or too much to count")
        users = [user for result in op.results for user in result.users]
        self._readers = {user: self._read_by(user) for user in users}
        is_few = all(0 < len(read) <= _MOST_PLACES for read in self._readers.values())
        few = sorted({int(place) for read in self._readers.values() for place in read}) if is_few else []
        self.places: Sequence[int] = few if 0 < len(few) <= _MOST_PLACES else range(self.length)

    def part_of(self, x: Value, finish: Callable[[Value], Value]) -> Value:
        """`finish` of the places that are read, of a value that has them all. A few are each finished apart."""
        if len(self.places) == self.length:
            return finish(x)
        b, axis = self._b, self.axis
        if len(self.places) <= FEW_PLACES:
            return b.concatenate([finish(b.slice_axis(x, axis, place, place + 1)) for place in self.places], axis)
        runs = [[place for _, place in run] for _, run in groupby(enumerate(self.places), lambda at: at[1] - at[0])]
        return finish(b.concatenate([b.slice_axis(x, axis, run[0], run[-1] + 1) for run in runs], axis))

    def served_by(self, parts: Mapping[Value, Value]) -> dict[Value, Value]:
        """The replacements, given the places that are read of each result."""
        if len(self.places) == self.length:
            return dict(parts)
        return {reader: self._redirected(reader, parts[reader.operands[0]]) for reader in self._readers}

    def _read_by(self, user: Op) -> Sequence[int]:
        """Nothing stands for all."""
        if user.block is not self._op.block or not user.size:
            return ()
        if isinstance(user, Slice) and user.strides[self.axis] == 1:
            return user.ranges[self.axis]
        if isinstance(user, Gather) and user.indices.is_constant and user.indices.size <= _MOST_PLACES:
            takes_places = user.axes.start_index_map == (self.axis,) and user.sizes[self.axis] == 1
            return [min(max(int(at), 0), self.length - 1) for at in user.indices.array.flat] if takes_places else ()
        return ()

    def _redirected(self, reader: Op, part: Value) -> Value:
        b, places = self._b, [self.places.index(place) for place in self._readers[reader]]
        if isinstance(reader, Slice):
            starts, limits = list(reader.starts), list(reader.limits)
            starts[self.axis], limits[self.axis] = places[0], places[-1] + 1
            return b.slice(part, starts, limits, reader.strides)
        return b.like(reader, [part, b.constant(np.reshape(places, reader.operands[1].shape), I32)])
