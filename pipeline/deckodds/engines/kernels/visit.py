"""Visiting every way to fill the slots after a prefix. The last slot's classes go into lanes side by side."""

import numpy as np

from deckodds.engines.kernels.compiler import helper, kernel
from deckodds.engines.kernels.machine import run
from deckodds.engines.kernels.tally import tally
from deckodds.engines.kernels.vector import load, store
from deckodds.engines.lanes.codes import BLOCK
from deckodds.engines.lanes.program import Ints
from deckodds.engines.lanes.views import Counters

# The columns of the trail, which has a row for each slot.
CLASS, COPIES, WEIGHT, BEYOND = range(4)


@helper
def _score_pairs(
    pairs: tuple[Ints, Ints, Ints, Ints, Ints, Ints, int],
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


@kernel
def visit(
    prefixes: tuple[Ints, Ints],
    slots: tuple[Ints, Ints, bool],
    main: tuple[Ints, Ints, Ints, Ints],
    pairs: tuple[Ints, Ints, Ints, Ints, Ints, Ints, int],
    counters: Counters,
    work: tuple[Ints, Ints, Ints, Ints],
    scratch: Ints | None,
) -> None:
    """`left` holds the cards of each shuffle and class; `layout` is `Slots.layout`.

    The trail gives each slot's class, the copies of that class so far in its pile, the weight before
    the slot, and the cards left from its class upwards.
    """
    layout, left, replace = slots
    code, tables, rows, features = main
    trail, totals, weights, generator = work
    classes, inputs, width = features.shape[2] - 16, features.shape[1], features.shape[2]
    fixed, last, filled = prefixes[0].shape[1], len(layout) - 1, 0
    for number in range(len(prefixes[0])):
        prefix = prefixes[0][number]
        if pairs[6]:
            _score_pairs(pairs, prefix, tables, generator, scratch)
        depth, entering = 0, True
        while depth >= 0:
            shuffle, place, size = layout[depth, 0], layout[depth, 1], layout[depth, 2]
            previous = trail[depth - 1, CLASS] if place else -1
            if depth == fixed and entering:
                trail[depth, WEIGHT] = prefixes[1][number]
            factor = trail[depth, WEIGHT] * (place + 1 if replace else 1)
            if depth == last:
                start = max(previous, 0)
                start += not left[shuffle, start]
                while start < classes:
                    for feature in range(inputs):
                        added = load(features, (last * inputs + feature) * width + start, 16)
                        store(rows, feature * BLOCK + filled, added + totals[last, feature])
                    store(weights, filled, load(left, shuffle * width + start, 16) * factor)
                    if start == previous:
                        weights[filled] //= trail[depth - 1, COPIES] + 1
                    filled, start = filled + min(16, classes - start), start + 16
                    if filled > BLOCK - 16:
                        run(code, tables, rows, filled, generator, scratch)
                        tally(counters, rows, filled, weights)
                        filled = 0
                depth, entering = depth - 1, False
                continue
            if entering:
                chosen = max(previous, 0)
                beyond = trail[depth - 1, BEYOND] - 1 if place else left[shuffle, :classes].sum()
            else:
                chosen = trail[depth, CLASS]
                left[shuffle, chosen] += not replace
                chosen, beyond = chosen + 1, trail[depth, BEYOND] - left[shuffle, chosen]
            while chosen < classes and (
                not left[shuffle, chosen] or (depth < fixed and chosen != prefix[depth])
            ):
                chosen, beyond = chosen + 1, beyond - left[shuffle, chosen]
            if chosen == classes or (beyond < size - place and not replace):
                depth, entering = depth - 1, False
                continue
            copies = trail[depth - 1, COPIES] + 1 if chosen == previous else 1
            weight = factor * left[shuffle, chosen]
            trail[depth, CLASS], trail[depth, COPIES], trail[depth, BEYOND] = chosen, copies, beyond
            trail[depth + 1, WEIGHT] = weight // copies if copies > 1 else weight
            left[shuffle, chosen] -= not replace
            for feature in range(inputs):
                totals[depth + 1, feature] = totals[depth, feature] + features[depth, feature, chosen]
            depth, entering = depth + 1, True
        if pairs[6] or number == len(prefixes[0]) - 1:
            run(code, tables, rows, filled, generator, scratch)
            tally(counters, rows, filled, weights)
            filled = 0
