"""How large a fold will grow, judged without running it.

Many walkers go through the steps independently. Where few of them meet there must be many states, as
with birthdays. The forecast errs low, so what it calls too large surely is.
"""

from typing import NamedTuple

import numpy as np

from deckodds.engines.fold.frontier import Frontier, next_keys
from deckodds.engines.fold.keys import distinct
from deckodds.engines.fold.route import Route
from deckodds.engines.fold.solve import Fold
from deckodds.engines.fold.step import Step
from deckodds.engines.lanes.program import Ints

WALKERS = 30_000
TRIES = 3
# A forecast looks no further than this much work of its own, and takes the states to stay level after.
OWN_WORK = 1.5e8
# A step holds its old states, its new ones and their index at once, and a spread one holds copies.
COPIES_HELD = 4


class Forecast(NamedTuple):
    work: float
    states: float  # at the peak
    bytes: float
    route: Route


def forecast(route: Route) -> Forecast:
    fold, first = Fold.start(route)
    random = np.random.PCG64(0)
    walkers = np.zeros((WALKERS, 1), np.int64)
    peak = most_bytes = own_work = 0.0
    # Past this, the walkers no longer meet often enough to tell.
    ceiling = WALKERS**2 / 8
    while len(walkers) and peak < ceiling and own_work < OWN_WORK:
        step = fold.next_step()
        fold.work += fold.work_of(step)
        own_work += TRIES * len(walkers) * (10 + step.program.cost) + 5000 * len(fold.stage.pending)
        walkers = _stepped(step, walkers, random)
        fold.states = int(min(_likely_states(walkers), fold.states * len(step.options)))
        fold.stage = step.after
        peak = max(peak, fold.states)
        row_bytes = first.rows.nbytes + 8 * (step.after.words - 1)
        most_bytes = max(most_bytes, COPIES_HELD * fold.states * row_bytes)
    unseen = fold.work_ahead if len(walkers) else 0
    return Forecast(fold.work + unseen, peak, float("inf") if peak >= ceiling else most_bytes, route)


def _stepped(step: Step, walkers: Ints, random: np.random.PCG64) -> Ints:
    """The walkers that find a possible option and are not decided by it."""
    if not len(step.options):
        return walkers[:0]
    options = (random.random_raw((len(walkers), TRIES)) % np.uint64(len(step.options))).astype(np.intp)
    lanes, keys = next_keys(step, Frontier(walkers, walkers.shape[1]), options)
    undecided = step.decided.read(keys) == 0
    _, firsts = np.unique(lanes[undecided] // TRIES, return_index=True)
    return keys[undecided].take(firsts, axis=0)


def _likely_states(walkers: Ints) -> float:
    """Chao's lower bound, from the states that were seen once and twice."""
    _, starts = distinct(walkers)
    visits = np.diff(starts, append=len(walkers))
    once, twice = int((visits == 1).sum()), int((visits == 2).sum())
    return len(starts) + once * (once - 1) / (2 * (twice + 1))
