"""A fold's step: working out the successors of states, weighting them, and merging equal ones.

A state is a row of 64-bit words: its key, then its residues, two to a word.
"""

import numpy as np

from deckodds.engines.kernels.compiler import helper, inlined, kernel
from deckodds.engines.kernels.machine import run
from deckodds.engines.kernels.vector import convert, lesser, load, load_stride, prefetch, store, stride
from deckodds.engines.lanes.codes import BLOCK, PRIME_GROUP
from deckodds.engines.lanes.program import Ints

# How many keys ahead the merge asks for memory: far enough to hide a cache miss.
AHEAD = 12


@helper
def _unpack(states: Ints, first: int, count: int, inputs: Ints, unpacked: Ints) -> None:
    for row in range(len(inputs)):
        word, shift, mask, base = inputs[row, 0], inputs[row, 1], inputs[row, 2], inputs[row, 3]
        for lane in range(count):
            unpacked[np.uint64(row * BLOCK + lane)] = (
                states[np.uint64(first + lane), word] >> shift & mask
            ) + base


@helper
def _pack(rows: Ints, lanes: int, fields: Ints, packed: Ints) -> None:
    """`fields` holds the row, word, shift and base of each field, in order of word."""
    for lane in range(0, lanes, 32):
        field = 0
        for word in range(len(packed)):
            key = load(packed, 0, 32) * 0
            while field < len(fields) and fields[field, 1] == word:
                value = convert(load(rows, fields[field, 0] * BLOCK + lane, 32), np.int64)
                key = key | ((value - fields[field, 3]) << fields[field, 2])
                field += 1
            store(packed, word * BLOCK + lane, key)


@kernel
def successors(
    states: Ints,
    inputs: Ints,
    deltas: Ints,
    program: tuple[Ints, Ints, Ints, int],
    fields: Ints,
    scratch: tuple[Ints, Ints, Ints],
    found: tuple[Ints, Ints, Ints],
) -> int:
    """Try every option on every state. Put the keys, sources and options that are possible in `found`."""
    code, tables, rows, possible = program
    unpacked, packed, generator = scratch
    keys, sources, options = found
    total = 0
    for first in range(0, len(states), BLOCK):
        count = min(BLOCK, len(states) - first)
        _unpack(states, first, count, inputs, unpacked)
        # Where states are few, a block holds them several times over, with another option each time.
        tiles = max(1, (BLOCK - stride(rows)) // count)
        for first_option in range(0, deltas.shape[1], tiles):
            tile_count = min(tiles, deltas.shape[1] - first_option)
            for row in range(len(inputs)):
                for tile in range(tile_count):
                    delta = deltas[row, first_option + tile]
                    for lane in range(row * BLOCK, row * BLOCK + count, stride(rows)):
                        store(rows, tile * count + lane, load_stride(unpacked, lane) + delta)
            run(code, tables, rows, tile_count * count, generator, None)
            _pack(rows, tile_count * count, fields, packed)
            # Each lane is written, and kept only if possible: a branch here would be guessed wrong too often.
            for word in range(len(packed)):
                at = total
                for lane in range(tile_count * count):
                    keys[np.uint64(at), word] = packed[word, np.uint64(lane)]
                    at += rows[np.uint64(possible * BLOCK + lane)]
            for tile in range(tile_count):
                for state in range(count):
                    sources[np.uint64(total)], options[np.uint64(total)] = first + state, first_option + tile
                    total += rows[np.uint64(possible * BLOCK + tile * count + state)]
    return total


@inlined
def hash_of(keys: Ints, row: int, words: int) -> int:
    """A signed number of 32 bits."""
    mixed = np.uint64(0)
    for word in range(words):
        mixed = (mixed ^ np.uint64(keys[np.uint64(row), word])) * np.uint64(0x9E3779B97F4A7C15)
        mixed ^= mixed >> np.uint64(32)
    return int(np.int64(mixed * np.uint64(0xD6E8FEB86659FD93)) >> 32)


@inlined
def find_or_add(table: Ints, index: Ints, used: int, keys: Ints, row: int, words: int, hashed: int) -> int:
    """The row of `table` that has this key, which is `used` if it had none.

    `index` is open-addressed, and its length is a power of two. An entry is a row number plus one, under the
    bits of the hash that did not pick the slot: they spare a look at most rows that have another key.
    """
    mask = len(index) - 1
    mark, slot = hashed & ~mask, hashed & mask
    while True:
        entry = index[np.uint64(slot)]
        if not entry:
            index[np.uint64(slot)] = mark | used + 1
            for word in range(words):
                table[np.uint64(used), word] = keys[np.uint64(row), word]
            return used
        found = (entry & mask) - 1
        if entry & ~mask == mark:
            differs = 0
            for word in range(words):
                differs |= table[np.uint64(found), word] ^ keys[np.uint64(row), word]
            if not differs:
                return int(found)
        slot = (slot + 1) & mask


@kernel
def reindex(table: Ints, used: int, words: int, index: Ints) -> None:
    mask = len(index) - 1
    for row in range(used):
        prefetch(index, hash_of(table, min(row + AHEAD, used - 1), words) & mask)
        hashed = hash_of(table, row, words)
        slot = hashed & mask
        while index[slot]:
            slot = (slot + 1) & mask
        index[slot] = hashed & ~mask | row + 1


@kernel
def carry(
    found: tuple[Ints, Ints, Ints],
    residues: tuple[Ints, int],
    weights: tuple[Ints, Ints, Ints],
    states: tuple[Ints, Ints],
) -> None:
    """Make a state of each key, with its source's residues times its option's.

    Multiplying is by Shoup's method, which needs no division.
    """
    keys, sources, options = found
    source_halves, source_start = residues
    factors, quotients, primes = weights
    rows, halves = states
    words = keys.shape[1]
    for at in range(len(sources)):
        row = at * rows.shape[1]
        for word in range(words):
            store(rows, row + word, load(keys, at * words + word, 1))
        source, option = sources[at] * source_halves.shape[1] + source_start, options[at] * len(primes)
        for number in range(0, len(primes), PRIME_GROUP):
            prime, residue = (
                load(primes, number, PRIME_GROUP),
                load(source_halves, source + number, PRIME_GROUP),
            )
            wide = convert(residue, np.uint64) * convert(
                load(quotients, option + number, PRIME_GROUP), np.uint64
            )
            product = (
                residue * load(factors, option + number, PRIME_GROUP) - convert(wide >> 32, np.uint32) * prime
            )
            store(halves, 2 * (row + words) + number, lesser(product, product - prime))


@inlined
def _merge(
    into: tuple[Ints, Ints, Ints, int, int],
    states: tuple[Ints, Ints],
    primes: Ints,
    targets: Ints,
    words: int,
    residues: int,
) -> int:
    table, table_halves, index, used, _ = into
    rows, halves = states
    count, width, mask = len(rows), words + residues // 2, len(index) - 1
    for at in range(count):
        targets[at] = hash_of(rows, at, words)
    for at in range(count):
        if at + 2 * AHEAD < count:
            prefetch(index, targets[np.uint64(at + 2 * AHEAD)] & mask)
            prefetch(table, ((index[np.uint64(targets[np.uint64(at + AHEAD)] & mask)] & mask) - 1) * width)
        row = find_or_add(table, index, used, rows, at, words, targets[at])
        targets[at] = row
        old_bits = -1 if row < used else 0
        used += row == used
        for number in range(0, residues, PRIME_GROUP):
            here = 2 * (row * width + words) + number
            total = load(halves, 2 * (at * width + words) + number, PRIME_GROUP)
            total = total + (load(table_halves, here, PRIME_GROUP) & old_bits)
            store(table_halves, here, lesser(total, total - load(primes, number, PRIME_GROUP)))
    return used


@kernel
def merge(
    into: tuple[Ints, Ints, Ints, int, int], states: tuple[Ints, Ints], primes: Ints, targets: Ints
) -> int:
    """Add states into a table, and give how many it then holds. `targets` receives the row of each."""
    words = into[4]
    # Constants let the compiler unroll the commonest shapes of state.
    if words == 1 and len(primes) == PRIME_GROUP:
        return _merge(into, states, primes, targets, 1, PRIME_GROUP)
    if words == 2 and len(primes) == PRIME_GROUP:
        return _merge(into, states, primes, targets, 2, PRIME_GROUP)
    return _merge(into, states, primes, targets, words, len(primes))
