"""Moving many states through a step with the compiled kernels."""

from collections.abc import Iterator, Sequence

import numpy as np

from deckodds.engines.fold.frontier import Edges, Frontier, check_size
from deckodds.engines.fold.step import Step
from deckodds.engines.kernels import states as kernels
from deckodds.engines.lanes.codes import BLOCK, GENERATOR_WORDS
from deckodds.engines.lanes.program import Ints

# Transitions made before they are merged: few enough to stay in the cache.
CHUNK = 1 << 16
# The size of the pieces in which unmerged states are sent to other workers.
PIECE_BYTES = 1 << 25


class _Table:
    """States by key, growing as needed."""

    def __init__(self, words: int, primes: Ints, expected: int, most_bytes: float) -> None:
        self.words, self.primes, self.most_bytes = words, primes.astype(np.uint32), most_bytes
        self.rows = np.empty((0, words + len(primes) // 2), np.int64)
        self.index = np.zeros(0, np.int32)
        self.used = 0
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
        """Give the row that each went to."""
        self._reserve(self.used + len(states))
        into = self.rows, self.rows.view(np.uint32), self.index, self.used, self.words
        targets = np.empty(len(states), np.int32)
        self.used = kernels.merge(into, (states, states.view(np.uint32)), self.primes, targets)
        check_size(self.used, self.rows.shape[1], self.most_bytes)
        return targets

    def frontier(self) -> Frontier:
        return Frontier(self.rows[: self.used], self.words)


class _Transitions:
    """A step's possible transitions from some states, a chunk at a time."""

    def __init__(self, step: Step, frontier: Frontier, weights: Ints, primes: Ints) -> None:
        self._step, self._frontier = step, frontier
        self._weights = (
            weights.astype(np.uint32),
            ((weights << 32) // primes).astype(np.uint32),
            primes.astype(np.uint32),
        )
        self._batch = max(1, CHUNK // len(weights))
        self._batch = self._batch // BLOCK * BLOCK or self._batch
        self.most = self._batch * len(weights) + 1
        self.width = step.after.words + len(primes) // 2

    def __iter__(self) -> Iterator[tuple[int, Ints, tuple[Ints, Ints, Ints]]]:
        """The number of the chunk's first state, its states, and the keys, sources and options found."""
        step, program, words = self._step, self._step.program, self._step.after.words
        machine = (
            _writable(program.code),
            _writable(program.tables),
            program.memory(),
            int(program.outputs[0]),
        )
        inputs = np.array([field[:4] for field in step.inputs], np.int64).reshape(-1, 4)
        fields = [
            (row, f.word, f.shift, f.base) for row, f in zip(program.outputs[1:], step.fields, strict=True)
        ]
        packing = np.array(sorted(fields, key=lambda field: field[1]), np.int64).reshape(-1, 4)
        unpacked, deltas = np.zeros((len(inputs) + 1) * BLOCK, program.dtype), _writable(step.deltas)
        scratch = unpacked, np.zeros((words, BLOCK), np.int64), np.zeros(GENERATOR_WORDS, np.uint64)
        found = (
            np.empty((self.most, words), np.int64),
            np.empty(self.most, np.int32),
            np.empty(self.most, np.int32),
        )
        for first in range(0, len(self._frontier), self._batch):
            states = _writable(self._frontier.rows[first : first + self._batch])
            count = kernels.successors(states, inputs, deltas, machine, packing, scratch, found)
            yield first, states, (found[0][:count], found[1][:count], found[2][:count])

    def carry(self, states: Ints, found: tuple[Ints, Ints, Ints], shares: Ints, used: Ints) -> None:
        residues = states.view(np.uint32), 2 * self._frontier.words
        kernels.carry(found, residues, self._weights, (shares, shares.view(np.uint32), used))


def advance_compiled(
    step: Step, frontier: Frontier, weights: Ints, primes: Ints, most_bytes: float, edges: list[Edges] | None
) -> Frontier:
    transitions = _Transitions(step, frontier, weights, primes)
    table = _Table(step.after.words, primes, len(frontier), most_bytes)
    rows = np.empty((1, transitions.most, transitions.width), np.int64)
    for first, states, found in transitions:
        transitions.carry(states, found, rows, np.zeros(1, np.int64))
        targets = table.add(rows[0, : len(found[1])])
        if edges is not None:
            edges.append(Edges(found[1] + first, found[2].copy(), targets))
    return table.frontier()


def advance_unmerged(
    step: Step, frontier: Frontier, weights: Ints, primes: Ints, shares: int, most_bytes: float
) -> list[list[Ints]]:
    """For each share of the keys, pieces that hold a row for each transition to one of them.

    Merging here would find few equal keys, since the other parts hold most of the ways to each.
    """
    transitions = _Transitions(step, frontier, weights, primes)
    room = max(PIECE_BYTES // (8 * transitions.width * shares), 2 * transitions.most)
    blocks: list[tuple[Ints, Ints]] = []
    total = 0
    for _, states, found in transitions:
        total += len(found[1])
        check_size(total, transitions.width, most_bytes)
        if not blocks or blocks[-1][1].max() + len(found[1]) > room:
            blocks.append((np.empty((shares, room, transitions.width), np.int64), np.zeros(shares, np.int64)))
        transitions.carry(states, found, *blocks[-1])
    return [[rows[share, : used[share]] for rows, used in blocks] for share in range(shares)]


def merged(pieces: Sequence[Ints], words: int, primes: Ints, most_bytes: float) -> Frontier:
    """One frontier from rows among which keys repeat."""
    table = _Table(words, primes, sum(map(len, pieces)) // 3, most_bytes)
    for piece in pieces:
        for first in range(0, len(piece), CHUNK):
            table.add(_writable(piece[first : first + CHUNK]))
    return table.frontier()


def _writable(array: Ints) -> Ints:
    # An array that came over the network may be read-only, and Numba would compile again for that.
    return np.require(array, requirements=["C", "W", "A"])
