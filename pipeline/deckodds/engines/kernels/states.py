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
            for tile in range(tile_count):
                for state in range(count):
                    here, at = np.uint64(tile * count + state), np.uint64(total)
                    for word in range(len(packed)):
                        keys[at, word] = packed[word, here]
                    sources[at], options[at] = first + state, first_option + tile
                    total += rows[np.uint64(possible * BLOCK) + here]
    return total


@inlined
def hash_of(keys: Ints, row: int, words: int) -> int:
    mixed = np.uint64(0)
    for word in range(words):
        mixed = (mixed ^ np.uint64(keys[row, word])) * np.uint64(0x9E3779B97F4A7C15)
        mixed ^= mixed >> np.uint64(32)
    return int(np.int64(mixed * np.uint64(0xD6E8FEB86659FD93) >> np.uint64(32)))


@inlined
def find_or_add(table: Ints, index: Ints, used: int, keys: Ints, row: int, words: int, hashed: int) -> int:
    """The row of `table` that has this key, which is `used` if it had none.

    `index` is an open-addressed table of row numbers plus one, whose length is a power of two.
    """
    while True:
        slot = np.uint64(hashed & (len(index) - 1))
        found = index[slot] - 1
        if found < 0:
            index[slot] = used + 1
            for word in range(words):
                table[np.uint64(used), word] = keys[row, word]
            return used
        differs = 0
        for word in range(words):
            differs |= table[np.uint64(found), word] ^ keys[row, word]
        if not differs:
            return int(found)
        hashed += 1


@kernel
def reindex(table: Ints, used: int, words: int, index: Ints) -> None:
    for row in range(used):
        prefetch(index, hash_of(table, min(row + AHEAD, used - 1), words) & (len(index) - 1))
        slot = hash_of(table, row, words) & (len(index) - 1)
        while index[slot]:
            slot = (slot + 1) & (len(index) - 1)
        index[slot] = row + 1


@kernel
def carry(
    found: tuple[Ints, Ints, Ints],
    residues: tuple[Ints, int],
    weights: tuple[Ints, Ints, Ints],
    shares: tuple[Ints, Ints, Ints],
) -> None:
    """Append each key, with its source's residues times its option's, to the share that its hash picks.

    Multiplying is by Shoup's method, which needs no division.
    """
    keys, sources, options = found
    source_halves, source_start = residues
    factors, quotients, primes = weights
    rows, halves, used = shares
    words = keys.shape[1]
    for at in range(len(sources)):
        # Tables are indexed by the hash's low bits, so the share goes by its high ones.
        share = hash_of(keys, at, words) * len(used) >> 32 if len(used) > 1 else 0
        row = (share * rows.shape[1] + used[np.uint64(share)]) * rows.shape[2]
        used[np.uint64(share)] += 1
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


@kernel
def merge(
    into: tuple[Ints, Ints, Ints, int, int], states: tuple[Ints, Ints], primes: Ints, targets: Ints
) -> int:
    """Add states into a table, and give how many it then holds. `targets` receives the row of each."""
    table, table_halves, index, used, words = into
    rows, halves = states
    count, width, mask = len(rows), rows.shape[1], len(index) - 1
    for at in range(count):
        targets[at] = hash_of(rows, at, words) & mask
    for at in range(count):
        if at + 2 * AHEAD < count:
            prefetch(index, targets[np.uint64(at + 2 * AHEAD)])
            prefetch(table, (index[np.uint64(targets[np.uint64(at + AHEAD)])] - 1) * width)
        row = find_or_add(table, index, used, rows, at, words, targets[at])
        targets[at] = row
        old_bits = -1 if row < used else 0
        used += row == used
        for number in range(0, len(primes), PRIME_GROUP):
            here = 2 * (row * width + words) + number
            total = load(halves, 2 * (at * width + words) + number, PRIME_GROUP)
            total = total + (load(table_halves, here, PRIME_GROUP) & old_bits)
            store(table_halves, here, lesser(total, total - load(primes, number, PRIME_GROUP)))
    return used
