"""Dealing blocks until enough deals have met the condition."""

import numpy as np

from deckodds.engines.kernels.compiler import helper, kernel
from deckodds.engines.kernels.machine import run
from deckodds.engines.kernels.tally import lanes_where, tally
from deckodds.engines.kernels.vector import count_bits, lowest_bit
from deckodds.engines.lanes.codes import BLOCK
from deckodds.engines.lanes.program import Ints
from deckodds.engines.lanes.views import Counters

# A program's code, tables, rows, output rows and generator.
Machine = tuple[Ints, Ints, Ints, Ints, Ints]


@helper
def _accept(rows: Ints, row: int, lanes: int, wanted: int) -> tuple[int, int]:
    """How many lanes it takes to accept `wanted`, or all of them, and how many of those are accepted."""
    accepted = 0
    for lane in range(0, lanes, 32):
        chosen = lanes_where(rows, row, lane, lanes)
        if accepted + count_bits(chosen) >= wanted:
            for _ in range(wanted - accepted - 1):
                chosen &= chosen - 1
            return lane + lowest_bit(chosen) + 1, wanted
        accepted += count_bits(chosen)
    return lanes, accepted


@helper
def _list_lanes(rows: Ints, row: int, lanes: int, listed: Ints) -> int:
    count = 0
    for lane in range(0, lanes, 64):
        chosen = (
            lanes_where(rows, row, lane, lanes)
            | lanes_where(rows, row, lane + 32, max(lanes, lane + 32)) << 32
        )
        # Four at a time, wanted or not: a branch on each lane would be mispredicted half the time.
        at, count = count, count + count_bits(chosen)
        while True:
            for _ in range(4):
                listed[np.uint64(at)] = lane + lowest_bit(chosen | -(1 << 63))
                chosen &= chosen - 1
                at += 1
            if not chosen:
                break
    return count


@kernel
def deal_shard(
    screen: Machine,
    main: Machine,
    counters: Counters,
    limits: tuple[int, int],
    lists: tuple[Ints, Ints],
    scratch: Ints | None,
) -> tuple[int, int]:
    """Deal until `wanted` deals are accepted or `most` are dealt; give both numbers.

    Which deals come, and in what order, does not depend on either limit. A screen with no outputs
    passes everything. Lanes that a screen drops are not accepted.
    """
    wanted, most = limits
    listed, origins = lists
    verdicts, carried, rows = screen[2], screen[3], main[2]
    accepted = dealt = passed = moved = first = 0
    while dealt < most or moved < passed:
        filled = 0
        if not len(carried):
            first, filled = dealt, min(BLOCK, most - dealt)
            dealt += filled
        while len(carried) and filled < BLOCK and (dealt < most or moved < passed):
            if moved == passed:
                first, dealt = dealt, min(dealt + BLOCK, most)
                run(screen[0], screen[1], verdicts, BLOCK, screen[4], scratch)
                moved, passed = 0, _list_lanes(verdicts, carried[0], dealt - first, listed)
            count = min(passed - moved, BLOCK - filled)
            for row in range(1, len(carried)):
                source, target = carried[row] * BLOCK, (row - 1) * BLOCK + filled
                for lane in range(count):
                    rows[np.uint64(target + lane)] = verdicts[
                        np.uint64(source + listed[np.uint64(moved + lane)])
                    ]
            for lane in range(count):
                origins[np.uint64(filled + lane)] = first + listed[np.uint64(moved + lane)]
            filled, moved = filled + count, moved + count
        run(main[0], main[1], rows, BLOCK, main[4], scratch)
        lanes, more = _accept(rows, main[3][-1], filled, wanted - accepted)
        tally(counters, rows, lanes, None)
        accepted += more
        if accepted == wanted:
            return accepted, 1 + (origins[lanes - 1] if len(carried) else first + lanes - 1)
    return accepted, dealt
