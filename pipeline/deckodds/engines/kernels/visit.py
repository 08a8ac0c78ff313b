"""Visiting every way to fill the slots after a prefix. The last slot's classes go into lanes side by side."""

import numpy as np

from deckodds.engines.kernels.compiler import helper, inlined, kernel
from deckodds.engines.kernels.machine import run
from deckodds.engines.kernels.tally import tally
from deckodds.engines.kernels.vector import load, store
from deckodds.engines.lanes.codes import BLOCK, RUN
from deckodds.engines.lanes.program import Ints
from deckodds.engines.lanes.views import Counters

# `Slots.layout`; the cards left, by shuffle and class; and whether cards go back.
Slots = tuple[Ints, Ints, bool]
# A program's code, tables and rows, and its features by slot, input and class.
Main = tuple[Ints, Ints, Ints, Ints]
# A program's code, tables, rows, outputs and features; where each output's table starts; and its lanes.
Pairs = tuple[Ints, Ints, Ints, Ints, Ints, Ints, int]
# The trail; the features' totals before each slot; each lane's weight; and a generator, which is unused.
Work = tuple[Ints, Ints, Ints, Ints]

# The trail has a row for each slot: its class, the copies of that class so far in its pile, the real
# deals that the slots before it stand for, and the cards left from its class upwards.
CLASS, COPIES, WEIGHT, BEYOND = range(4)


@helper
def _score_pairs(
    pairs: Pairs,
    prefix: Ints,
    tables: Ints,
    generator: Ints,
    scratch: Ints | None,
) -> None:
    code, own_tables, rows, outputs, features, starts, lanes = pairs
    inputs = features.shape[1]
    for feature in range(inputs):
        total = 0
        for slot in range(len(prefix)):
            total += features[slot, feature, prefix[slot]]
        for lane in range(BLOCK):
            rows[np.uint64(feature * BLOCK + lane)] = total
    for first in range(0, lanes, BLOCK):
        count = min(BLOCK, lanes - first)
        for lane in range(count):
            rows[np.uint64(inputs * BLOCK + lane)] = first + lane
        run(code, own_tables, rows, count, generator, scratch)
        for table in range(len(starts)):
            for lane in range(count):
                tables[np.uint64(starts[table] + first + lane)] = rows[
                    np.uint64(outputs[table] * BLOCK + lane)
                ]


@inlined
def _next_class(slots: Slots, trail: Ints, depth: int, entering: bool, only: int) -> bool:
    """Put the slot's first class in it, or swap its class for the next. False if there is none left.

    A slot of the prefix takes `only` that class; for the others it is -1.
    """
    layout, left, replace = slots
    shuffle, place, size, classes = layout[depth, 0], layout[depth, 1], layout[depth, 2], left.shape[1] - RUN
    previous = trail[depth - 1, CLASS] if place else -1
    if entering:
        chosen = max(previous, 0)
        beyond = trail[depth - 1, BEYOND] - 1 if place else left[shuffle].sum()
    else:
        chosen = trail[depth, CLASS]
        left[shuffle, chosen] += not replace
        chosen, beyond = chosen + 1, trail[depth, BEYOND] - left[shuffle, chosen]
    while chosen < classes and (not left[shuffle, chosen] or 0 <= only != chosen):
        chosen, beyond = chosen + 1, beyond - left[shuffle, chosen]
    if chosen == classes or (beyond < size - place and not replace):
        return False
    copies = trail[depth - 1, COPIES] + 1 if chosen == previous else 1
    weight = trail[depth, WEIGHT] * (place + 1 if replace else 1) * left[shuffle, chosen]
    trail[depth, CLASS], trail[depth, COPIES], trail[depth, BEYOND] = chosen, copies, beyond
    trail[depth + 1, WEIGHT] = weight // copies if copies > 1 else weight
    left[shuffle, chosen] -= not replace
    return True


@inlined
def _fill_lanes(
    slots: Slots, main: Main, work: Work, counters: Counters, filled: int, scratch: Ints | None
) -> int:
    """Give a lane to each class that the last slot may take, counting the block whenever it is full.

    A class with no cards left gets a lane of weight 0. Gives the lanes then filled.
    """
    layout, left, replace = slots
    code, tables, rows, features = main
    trail, totals, weights, generator = work
    last, inputs, width = len(layout) - 1, features.shape[1], features.shape[2]
    shuffle, place = layout[last, 0], layout[last, 1]
    previous = trail[last - 1, CLASS] if place else -1
    factor = trail[last, WEIGHT] * (place + 1 if replace else 1)
    start = max(previous, 0)
    start += not left[shuffle, start]
    while start < width - RUN:
        for feature in range(inputs):
            added = load(features, (last * inputs + feature) * width + start, RUN)
            store(rows, feature * BLOCK + filled, added + totals[last, feature])
        store(weights, filled, load(left, shuffle * width + start, RUN) * factor)
        if start == previous:
            weights[filled] //= trail[last - 1, COPIES] + 1
        filled, start = filled + min(RUN, width - RUN - start), start + RUN
        if filled > BLOCK - RUN:
            run(code, tables, rows, filled, generator, scratch)
            tally(counters, rows, filled, weights)
            filled = 0
    return filled


@kernel
def visit(
    prefixes: tuple[Ints, Ints],
    slots: Slots,
    main: Main,
    pairs: Pairs,
    counters: Counters,
    work: Work,
    scratch: Ints | None,
) -> None:
    """Count every deal that begins with one of these prefixes, by a depth-first walk of the slots."""
    prefix_classes, prefix_weights = prefixes
    code, tables, rows, features = main
    trail, totals, weights, generator = work
    fixed, last, has_pairs, filled = prefix_classes.shape[1], len(slots[0]) - 1, pairs[-1] > 0, 0
    for number, prefix in enumerate(prefix_classes):
        if has_pairs:
            _score_pairs(pairs, prefix, tables, generator, scratch)
        depth, entering = 0, True
        while depth >= 0:
            if depth == fixed and entering:
                trail[depth, WEIGHT] = prefix_weights[number]
            if depth == last:
                filled, entering = _fill_lanes(slots, main, work, counters, filled, scratch), False
            else:
                entering = _next_class(slots, trail, depth, entering, prefix[depth] if depth < fixed else -1)
            for feature in range(features.shape[1] if entering else 0):
                totals[depth + 1, feature] = (
                    totals[depth, feature] + features[depth, feature, trail[depth, CLASS]]
                )
            depth += 1 if entering else -1
        # The next prefix brings other pair scores, so no lane may wait for it.
        if has_pairs or number == len(prefix_classes) - 1:
            run(code, tables, rows, filled, generator, scratch)
            tally(counters, rows, filled, weights)
            filled = 0
