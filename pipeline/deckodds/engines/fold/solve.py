"""A fold under way, and the race that finds its route."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from deckodds.engines.fold.chances import Residues
from deckodds.engines.fold.frontier import Found, Frontier, Summary, advance, settle
from deckodds.engines.fold.moves import work_left
from deckodds.engines.fold.route import Route
from deckodds.engines.fold.step import Stage, Step, write_step

# Work is counted in nominal nanoseconds. It follows from the problem alone, never from a clock.
TRANSITION_WORK = 35
WRITING_WORK = 6_000  # for each gate or instruction of a step
# A route with few states is charged as if it had this many, for the cost of writing its steps.
FEWEST_STATES = 5_000


@dataclass
class Fold:
    """Everything about a fold but its states, which may lie on many workers."""

    route: Route
    residues: Residues
    stage: Stage
    states: int = 1
    work: float = 0
    found: Found = field(default_factory=dict)

    @staticmethod
    def start(route: Route) -> tuple["Fold", Frontier]:
        residues = Residues(route.problem.deals)
        certain = Frontier.of(np.zeros((1, 1), np.int64), np.ones((1, len(residues.primes)), np.uint32))
        return Fold(route, residues, Stage.first(route)), certain

    def next_step(self) -> Step:
        return write_step(self.route, self.stage, self.states)

    def work_of(self, step: Step, states: int) -> float:
        each = TRANSITION_WORK + step.program.cost + len(self.residues.primes)
        return states * len(step.options) * each + (len(self.stage.pending) + step.written) * WRITING_WORK

    @property
    def work_ahead(self) -> float:
        """What finishing would take if the states grew no more."""
        return (self.states + FEWEST_STATES) * work_left(self.route, self.stage.position) * TRANSITION_WORK

    def record(self, step: Step, summary: Summary, found: list[Found]) -> None:
        self.work += self.work_of(step, self.states)
        self.states = summary.states
        self.stage = step.after.narrowed(summary.always, summary.ever)
        for part in found:
            for outcome, chance in part.items():
                self.found[outcome] = (self.found.get(outcome, 0) + chance) % self.residues.primes

    def counts(self) -> dict[tuple[int, ...], int]:
        """The deals that give each outcome, once no states are left."""
        return dict(zip(self.found, self.residues.counts(list(self.found.values())), strict=True))


def race(entrants: Sequence[Route], budget: float, most_bytes: float) -> Fold | None:
    """Always advance the route that looks nearest to its end. None if none ends within the limits."""
    starts = [Fold.start(route) for route in entrants]
    runners = [(fold.work_ahead, number, fold, frontier) for number, (fold, frontier) in enumerate(starts)]
    while runners:
        runners.sort(key=lambda runner: runner[:2])
        _, number, fold, frontier = runners.pop(0)
        step = fold.next_step()
        budget -= fold.work_of(step, fold.states)
        if budget < 0:
            return None
        try:
            frontier = advance(step, frontier, fold.residues, most_bytes=most_bytes)
        except MemoryError:
            continue
        frontier, found = settle(step, frontier, fold.residues)
        fold.record(step, frontier.summary(), [found])
        if not fold.states:
            return fold
        runners.append((fold.work_ahead, number, fold, frontier))
    return None
