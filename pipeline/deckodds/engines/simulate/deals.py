"""Whole deals that meet a condition: by a walk where it can be counted, otherwise by rejection."""

from collections.abc import Iterator

import numpy as np

from deckodds.circuit.node import Op
from deckodds.circuit.problem import Forms
from deckodds.engines.lanes.codes import BLOCK
from deckodds.engines.lanes.program import Ints
from deckodds.engines.simulate.simulation import CardReader, TooRareError
from deckodds.engines.simulate.stream import generators
from deckodds.engines.simulate.walk import Walk, count_condition, free_walk, walk_along

# A condition that passes this often among the first deals is not worth counting.
PILOT_DEALS, COMMON_HITS = 16 * BLOCK, 64
# Rejection stops when this many cards have been dealt since the last deal that passed.
MOST_CARDS_BETWEEN_HITS = 500_000_000


class NeverError(Exception):
    """No deal meets the condition."""


def random_deals(forms: Forms, entropy: int, count: int) -> Iterator[Ints]:
    """Batches of deals, as the kind of card at each position."""
    counted, with_hands = forms
    anything, generator = free_walk(counted.origin.deal), generators(entropy, 0)[0]
    condition = counted.gates[counted.condition]
    if condition.op is Op.CONST:
        if not condition.lo:
            raise NeverError
        return anything.deals(generator, count, BLOCK)
    reader = CardReader(with_hands, [])
    pilot = _passing(reader, anything.deals(generators(0, 0)[0], PILOT_DEALS, BLOCK))
    if sum(map(len, pilot)) < COMMON_HITS and (fold := count_condition(counted)):
        if not fold.counts().get(()):
            raise NeverError
        if walk := walk_along(fold.route):
            return walk.deals(generator, count, BLOCK)
    return _by_rejection(reader, anything, generator, count)


def _passing(reader: CardReader, batches: Iterator[Ints]) -> Iterator[Ints]:
    for deals, (verdicts,) in reader.outputs(batches, 1):
        yield deals[np.flatnonzero(verdicts)]


def _by_rejection(reader: CardReader, anything: Walk, generator: Ints, count: int) -> Iterator[Ints]:
    found = dealt = since_hit = 0
    for deals in _passing(reader, anything.deals(generator, 1 << 62, BLOCK)):
        yield deals[: count - found]
        found, dealt = found + len(deals), dealt + BLOCK
        since_hit = 0 if len(deals) else since_hit + BLOCK * deals.shape[1]
        if found >= count:
            return
        if since_hit > MOST_CARDS_BETWEEN_HITS:
            raise TooRareError(found, dealt)
