"""Moving many states through a step with the compiled kernels."""

from collections.abc import Sequence

import numpy as np

from deckodds.engines.fold.frontier import Edges, Frontier, check_size
from deckodds.engines.fold.step import Step
from deckodds.engines.kernels import states as kernels
from deckodds.engines.lanes.codes import BLOCK, GENERATOR_WORDS
from deckodds.engines.lanes.program import Ints

# Transitions made before they are merged: few enough to stay in the cache.
CHUNK = 1 << 16


class _Table:
    """States by key, growing as needed."""

    def __init__(self, words: int, primes: Ints, expected: int, most_bytes: float) -> None:
        self.words, self.primes, self.most_bytes = words, primes, most_bytes
        self.rows = np.empty((0, words + (len(primes) + 1) // 2), np.int64)
        self.index = np.zeros(0, np.int32)
        self.used = 0
        self._reserve(expected)

    def _reserve(self, states: int) -> None:
        if states > len(self.rows):
            # Memory that is asked for but never touched costs nothing, so ask for plenty.
            rows, self.rows = self.rows, np.empty((3 * states, self.rows.shape[1]), np.int64)
            self.rows[: self.used] = rows[: self.used]
        if 1.6 * states > len(self.index):
            self.index = np.zeros(4 << states.bit_length() - 1, np.int32)
            kernels.reindex(self.rows, self.used, self.words, self.index)

    def add(
        self, found: tuple[Ints, Ints, Ints], source: Ints, source_words: int, weights: tuple[Ints, Ints]
    ) -> Ints:
        self._reserve(self.used + len(found[1]))
        into = self.rows, self.rows.view(np.uint32), self.index, self.used, self.words
        targets = np.empty(len(found[1]), np.int32)
        residues = source.view(np.uint32), 2 * source_words
        self.used = kernels.merge(into, found, residues, (*weights, self.primes), targets)
        check_size(self.used, self.rows.shape[1], self.most_bytes)
        return targets

    def frontier(self) -> Frontier:
        self.rows.resize((self.used, self.rows.shape[1]), refcheck=False)
        return Frontier(self.rows, self.words)


def advance_compiled(
    step: Step, frontier: Frontier, weights: Ints, primes: Ints, most_bytes: float, edges: list[Edges] | None
) -> Frontier:
    program, words = step.program, step.after.words
    machine = program.code, program.tables, program.memory(), int(program.outputs[0])
    inputs = np.array([field[:4] for field in step.inputs], np.int64).reshape(-1, 4)
    fields = [(row, f.word, f.shift, f.base) for row, f in zip(program.outputs[1:], step.fields, strict=True)]
    packing = np.array(sorted(fields, key=lambda field: field[1]), np.int64).reshape(-1, 4)
    unpacked = np.zeros((len(inputs) + 1) * BLOCK, program.dtype)
    scratch = unpacked, np.zeros((words, BLOCK), np.int64), np.zeros(GENERATOR_WORDS, np.uint64)
    batch = max(1, CHUNK // len(weights))
    batch = batch // BLOCK * BLOCK or batch
    room = batch * len(weights) + 1
    found = np.empty((room, words), np.int64), np.empty(room, np.int32), np.empty(room, np.int32)
    table, factors = _Table(words, primes, len(frontier) + 1, most_bytes), _with_quotients(weights, primes)
    for first in range(0, len(frontier), batch):
        states = _writable(frontier.rows[first : first + batch])
        count = kernels.successors(states, inputs, step.deltas, machine, packing, scratch, found)
        keys, sources, options = (array[:count] for array in found)
        targets = table.add((keys, sources, options), states, frontier.words, factors)
        if edges is not None:
            edges.append(Edges(sources + first, options.copy(), targets))
    return table.frontier()


def merged(parts: Sequence[Frontier], primes: Ints, most_bytes: float) -> Frontier:
    """One frontier from several that may share states."""
    words = parts[0].words
    table = _Table(words, primes, sum(map(len, parts)) + 1, most_bytes)
    one = _with_quotients(np.ones((1, len(primes)), np.uint64), primes)
    sources, options = np.arange(CHUNK, dtype=np.int32), np.zeros(CHUNK, np.int32)
    for part in parts:
        for first in range(0, len(part), CHUNK):
            states = _writable(part.rows[first : first + CHUNK])
            table.add((states, sources[: len(states)], options[: len(states)]), states, words, one)
    return table.frontier()


def _with_quotients(weights: Ints, primes: Ints) -> tuple[Ints, Ints]:
    return weights, (weights << 32) // primes


def _writable(array: Ints) -> Ints:
    # An array that came over the network may be read-only, and Numba would compile again for that.
    return np.require(array, requirements=["C", "W", "A"])
