"""Dealing real cards along a random path through a fold's states. `simulate.walk` lays out the arrays."""

import numpy as np

from deckodds.engines.kernels.compiler import helper, kernel
from deckodds.engines.kernels.machine import sfc64
from deckodds.engines.lanes.codes import STREAMS
from deckodds.engines.lanes.program import Ints


@helper
def _next(generator: Ints) -> int:
    a, b, c, counter = 0, STREAMS, 2 * STREAMS, 3 * STREAMS
    output, generator[a], generator[b], generator[c], generator[counter] = sfc64(
        generator[a], generator[b], generator[c], generator[counter]
    )
    return output  # type: ignore[no-any-return]


@helper
def _below(generator: Ints, size: int) -> int:
    while True:
        product = np.int64(_next(generator) >> np.uint64(32)) * size
        if product & 0xFFFFFFFF >= size or product & 0xFFFFFFFF >= (1 << 32) % size:
            return int(product >> 32)


@helper
def _pick(generator: Ints, items: Ints, start: int, stop: int) -> int:
    """Swap a random one of these items to the start, and give it."""
    chosen = start + _below(generator, stop - start) if stop - start > 1 else start
    items[start], items[chosen] = items[chosen], items[start]
    return int(items[start])


@helper
def _choose_edge(generator: Ints, thresholds: Ints, first: int, stop: int) -> int:
    draw = np.float64(_next(generator) >> np.uint64(11)) / 2.0**53
    last = stop - 1
    while first < last:
        middle = (first + last) // 2
        first, last = (middle + 1, last) if thresholds[middle] <= draw else (first, middle)
    return first


@kernel
def walk(
    graph: tuple[Ints, Ints, Ints, Ints, Ints, Ints],
    groups: tuple[Ints, Ints, Ints, Ints, Ints],
    replace: bool,
    scratch: tuple[Ints, Ints, Ints],
    generator: Ints,
    deals: Ints,
) -> None:
    """Fill each row of `deals` with the kind of card at each position."""
    first_edge, thresholds, targets, options, first_cell, cells = graph
    cards, class_bounds, positions, pile_bounds, shuffles = groups
    next_card, next_position, pool = scratch
    for deal in range(len(deals)):
        for group in range(len(next_card)):
            next_card[group] = class_bounds[group]
        for group in range(len(next_position)):
            next_position[group] = pile_bounds[group]
        state = 0
        while state >= 0:
            edge = _choose_edge(generator, thresholds, first_edge[state], first_edge[state + 1])
            state = targets[edge]
            for cell in range(first_cell[options[edge]], first_cell[options[edge] + 1]):
                group, pile = cells[cell, 0], cells[cell, 1]
                for _ in range(cells[cell, 2]):
                    card = _pick(generator, cards, next_card[group], class_bounds[group + 1])
                    deals[deal, _pick(generator, positions, next_position[pile], pile_bounds[pile + 1])] = (
                        card
                    )
                    next_card[group] += not replace
                    next_position[pile] += 1
        # The path ends where the rest is free. Its last target, negated, counts the classes that are
        # shut in the first shuffle.
        for shuffle in range(len(shuffles) - 1):
            size = used = 0
            for group in range(shuffles[shuffle, 0] if shuffle else -1 - state, shuffles[shuffle + 1, 0]):
                for card in range(next_card[group], class_bounds[group + 1]):
                    pool[size] = cards[card]
                    size += 1
            for pile in range(shuffles[shuffle, 1], shuffles[shuffle + 1, 1]):
                for position in range(next_position[pile], pile_bounds[pile + 1]):
                    deals[deal, positions[position]] = _pick(generator, pool, used, size)
                    used += not replace
