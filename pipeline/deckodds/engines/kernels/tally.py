"""Counting the lanes of a block by the values that they hold. `lanes.views` lays out the arrays."""

import numpy as np

from deckodds.engines.kernels.compiler import helper, inlined, kernel
from deckodds.engines.kernels.states import find_or_add, hash_of
from deckodds.engines.kernels.vector import convert, count_bits, load, lowest_bit, set_lanes, store
from deckodds.engines.lanes.codes import BLOCK, CELL_COPIES
from deckodds.engines.lanes.program import Ints
from deckodds.engines.lanes.views import Counters


@inlined
def lanes_where(rows: Ints, row: int, lane: int, lanes: int) -> int:
    """A bit for each of the 32 lanes from `lane` that is below `lanes` and is not 0 in `row`."""
    return int(set_lanes(load(rows, row * BLOCK + lane, 32)) & (1 << min(lanes - lane, 32)) - 1)


@helper
def _add_sparse(counters: Counters, view: int, rows: Ints, lane: int, weight: int) -> None:
    views, _, _, table, index, used = counters
    words, spare = table.shape[1] - 1, len(table) - 1
    table[spare, 0] = view
    for value in range(words - 1):
        table[spare, 1 + value] = (
            rows[views[view, 3 + 3 * value] * BLOCK + lane] if value < views[view, 1] else 0
        )
    if used[0] < spare:
        row = find_or_add(table, index, used[0], table, spare, words, hash_of(table, spare, words))
        used[0] += row == used[0]
        table[row, words] += weight


@kernel
def tally(counters: Counters, rows: Ints, lanes: int, weights: Ints | None) -> None:
    views, dense, cells = counters[0], counters[1], counters[2]
    for view in range(len(views)):
        when, values, start = views[view, 0], views[view, 1], views[view, 2]
        if weights is None and not values:
            hits = 0
            for lane in range(0, lanes, 32):
                hits += count_bits(lanes_where(rows, when, lane, lanes))
            dense[start] += hits
            continue
        for lane in range(0, lanes, 32):
            chosen = lanes_where(rows, when, lane, lanes)
            if weights is not None:
                chosen &= set_lanes(load(weights, lane, 32))
            cell = load(cells, 32, 32) + start
            for value in range(3, 3 + 3 * values if start >= 0 else 0, 3):
                number = convert(load(rows, views[view, value] * BLOCK + lane, 32), np.int32)
                cell = cell + (number - views[view, value + 1]) * views[view, value + 2] * CELL_COPIES
            store(cells, 0, cell)
            while chosen:
                at = np.uint64(lowest_bit(chosen))
                chosen &= chosen - 1
                weight = 1 if weights is None else weights[np.uint64(lane) + at]
                if start >= 0:
                    dense[np.uint64(cells[at])] += weight
                else:
                    _add_sparse(counters, view, rows, lane + int(np.int64(at)), weight)
