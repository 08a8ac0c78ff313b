"""Moving many states through a step with the compiled kernels."""

from collections.abc import Iterable, Iterator, Sequence

import numpy as np

from deckodds.engines.fold.frontier import Edges, Frontier, check_size
from deckodds.engines.fold.step import Step
from deckodds.engines.kernels import states as kernels
from deckodds.engines.lanes.codes import BLOCK, GENERATOR_WORDS
from deckodds.engines.lanes.program import Ints, writable

# Transitions made before they are merged: few enough to stay in the cache.
CHUNK = 1 << 16


class Table:
    """States by key, growing as needed."""

    def __init__(self, words: int, primes: Ints, expected: int, most_bytes: float) -> None:
        self.words, self.primes, self.most_bytes = words, primes.astype(np.uint32), most_bytes
        self.rows = np.empty((0, words + len(primes) // 2), np.int64)
        self.index = np.zeros(0, np.int32)
        self.used = 0
        self._targets = np.empty(0, np.int32)
        self._reserve(expected + 1)

    def _reserve(self, states: int) -> None:
        if states > len(self.rows):
            # Memory that is asked for but never touched costs nothing, so ask for plenty.
            rows, self.rows = self.rows, np.empty((3 * states, self.rows.shape[1]), np.int64)
            self.rows[: self.used] = rows[: self.used]
        if 1.6 * states > len(self.index):
            self.index = np.zeros(2 << states.bit_length(), np.int32)
            kernels.reindex(self.rows, self.used, self.words, self.index)

    def add(self, states: Ints) -> Ints:
        """Give the row that each went to. The next call writes over that."""
        self._reserve(self.used + len(states))
        into = self.rows, self.rows.view(np.uint32), self.index, self.used, self.words
        if len(self._targets) < len(states):
            self._targets = np.empty(2 * len(states), np.int32)
        targets = self._targets[: len(states)]
        self.used = kernels.merge(into, (states, states.view(np.uint32)), self.primes, targets)
        check_size(self.used, self.rows.shape[1], self.most_bytes)
        return targets

    def clear(self, expected: int) -> None:
        self.used, self.index[:] = 0, 0
        self._reserve(expected + 1)

    def frontier(self) -> Frontier:
        return Frontier(self.rows[: self.used], self.words)


class _Transitions:
    """A step's possible transitions from some states, a batch at a time."""

    def __init__(self, step: Step, weights: Ints, primes: Ints) -> None:
        program, words = step.program, step.after.words
        self._weights = (
            weights.astype(np.uint32),
            ((weights << 32) // primes).astype(np.uint32),
            primes.astype(np.uint32),
        )
        self.batch = max(1, CHUNK // len(weights))
        self.batch = self.batch // BLOCK * BLOCK or self.batch
        most = self.batch * len(weights) + 1
        inputs = np.array([field[:4] for field in step.inputs], np.int64).reshape(-1, 4)
        fields = [
            (row, f.word, f.shift, f.base) for row, f in zip(program.outputs[1:], step.fields, strict=True)
        ]
        unpacked = np.zeros((len(inputs) + 1) * BLOCK, program.dtype)
        self._setting = (
            inputs,
            writable(step.deltas),
            (writable(program.code), writable(program.tables), program.memory(), int(program.outputs[0])),
            np.array(sorted(fields, key=lambda field: field[1]), np.int64).reshape(-1, 4),
            (unpacked, np.zeros((words, BLOCK), np.int64), np.zeros(GENERATOR_WORDS, np.uint64)),
        )
        self._found = np.empty((most, words), np.int64), np.empty(most, np.int32), np.empty(most, np.int32)
        self._rows = np.empty((most, words + len(primes) // 2), np.int64)

    def of(self, states: Ints, words: int) -> tuple[Ints, Ints, Ints]:
        """For each transition, its new state, its source and its option. The next call writes over them."""
        count = kernels.successors(states, *self._setting, self._found)
        keys, sources, options = (column[:count] for column in self._found)
        rows = self._rows[:count]
        residues = states.view(np.uint32), 2 * words
        kernels.carry((keys, sources, options), residues, self._weights, (rows, rows.view(np.uint32)))
        return rows, sources, options


def advance_compiled(
    step: Step,
    frontiers: Iterable[Frontier],
    weights: Ints,
    table: Table,
    edges: list[Edges] | None = None,
) -> Frontier:
    """Add the successors of all the frontiers to the table. An edge's source is a row of its own frontier."""
    transitions = _Transitions(step, weights, table.primes)
    for frontier in frontiers:
        for first in range(0, len(frontier), transitions.batch):
            states = writable(frontier.rows[first : first + transitions.batch])
            rows, sources, options = transitions.of(states, frontier.words)
            targets = table.add(rows)
            if edges is not None:
                edges.append(Edges(sources + first, options.copy(), targets.copy()))
    return table.frontier()


def each_merged(groups: Iterable[Sequence[Ints]], words: int, primes: Ints) -> Iterator[Frontier]:
    """A frontier for each group of arrays, in which keys may repeat. Each is written over by the next.

    Memory is used again because Dask's workers hand what is freed back to the system, and it is slow to get.
    """
    table = Table(words, primes, 0, float("inf"))
    for group in groups:
        table.clear(sum(map(len, group)))
        for rows in group:
            table.add(writable(rows))
        yield table.frontier()
