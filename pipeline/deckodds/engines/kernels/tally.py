"""Counting the lanes of a block by the values that they hold. `lanes.views` lays out the arrays."""

import numpy as np

from deckodds.engines.kernels.compiler import helper, inlined, kernel
from deckodds.engines.kernels.states import find_or_add, hash_of
from deckodds.engines.kernels.vector import add_lanes, convert, count_bits, load, select, set_lanes, store
from deckodds.engines.lanes.codes import BLOCK, CELL_COPIES
from deckodds.engines.lanes.program import Ints
from deckodds.engines.lanes.views import Counters

# The columns of a view. From FIRST_VALUE on, each value has its row, its least, and its step between cells.
WHEN, VALUES, START, CELLS, FIRST_VALUE = range(5)
# Up to this many cells, a pass over the lanes for each is quicker than one pass that adds lane by lane.
FEW_CELLS = 12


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
        row = views[view, FIRST_VALUE + 3 * value]
        table[spare, 1 + value] = rows[row * BLOCK + lane] if value < views[view, VALUES] else 0
    if used[0] < spare:
        row = find_or_add(table, index, used[0], table, spare, words, hash_of(table, spare, words))
        used[0] += row == used[0]
        table[row, words] += weight


@helper
def _find_cells(view: Ints, rows: Ints, lanes: int, cells: Ints) -> None:
    """Number each lane's tuple of values, or put -1 where the lane does not count."""
    for lane in range(0, lanes, 32):
        cell = load(cells, 0, 32) * 0
        for value in range(FIRST_VALUE, FIRST_VALUE + 3 * view[VALUES], 3):
            number = convert(load(rows, view[value] * BLOCK + lane, 32), np.int32)
            cell = cell + (number - view[value + 1]) * view[value + 2]
        when = convert(load(rows, view[WHEN] * BLOCK + lane, 32), np.int32)
        store(cells, lane, select(when, cell, -1))
    store(cells, lanes, load(cells, 0, 32) | -1)


@helper
def _total_in(cell: int, cells: Ints, lanes: int, weights: Ints | None) -> int:
    total = convert(load(cells, 0, 16), np.int64) * 0
    for lane in range(0, lanes, 16):
        is_in = convert(load(cells, lane, 16) == cell, np.int64)
        total = total - is_in if weights is None else total + (load(weights, lane, 16) & is_in)
    return int(add_lanes(total))


@kernel
def tally(counters: Counters, rows: Ints, lanes: int, weights: Ints | None) -> None:
    """Lanes of weight 0 hold no deal, and their values may be out of range."""
    views, dense, cells = counters[0], counters[1], counters[2]
    for number in range(len(views)):
        view = views[number]
        start = view[START]
        if weights is None and not view[VALUES]:
            for lane in range(0, lanes, 32):
                dense[np.uint64(start)] += count_bits(lanes_where(rows, view[WHEN], lane, lanes))
            continue
        _find_cells(view, rows, lanes, cells)
        if start >= 0 and view[CELLS] <= FEW_CELLS:
            for cell in range(view[CELLS]):
                dense[start + cell * CELL_COPIES] += _total_in(cell, cells, lanes, weights)
            continue
        for lane in range(lanes):
            weight = 1 if weights is None else weights[np.uint64(lane)]
            cell = cells[np.uint64(lane)]
            if weight and cell >= 0:
                if start >= 0:
                    dense[np.uint64(start + cell * CELL_COPIES + (lane & CELL_COPIES - 1))] += weight
                else:
                    _add_sparse(counters, number, rows, lane, weight)
