"""The tasks that simulate one point's questions."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple

from deckodds.circuit.node import Node
from deckodds.circuit.problem import compress
from deckodds.engines.lanes.views import Counts
from deckodds.engines.simulate.scheme import Count
from deckodds.engines.simulate.simulation import Pace, Simulation, TooRareError
from deckodds.engines.simulate.stream import Shard, shards
from deckodds.errors import InputError
from deckodds.language.program import Lowered
from deckodds.results.answers import Simulated
from deckodds.runner.formula import by_outcome, power_sum
from deckodds.runner.points import at_point, lowering_at
from deckodds.runner.recent import Recent
from deckodds.spec.job import Job, Point

# A point that takes no more work than this is simulated whole by the task that first looks at it.
AT_ONCE_WORK = 2e8


class Target(NamedTuple):
    """Some questions at a point. `key` names them, and `entropy` their random deals."""

    point: Point
    questions: tuple[int, ...]
    key: str
    entropy: int


class Sampled(NamedTuple):
    """One shard: its counts for each question, whose `given` is not yet set, and the deals that it took."""

    shard: Shard
    questions: list[Simulated]
    dealt: int


class Sampler:
    def __init__(self, job: Job, target: Target) -> None:
        lowering = lowering_at(job, target.point)
        circuit = lowering.circuit
        questions = [job.questions[number] for number in target.questions]
        self._lowered = [lowering.question(q.kind, q.expr, q.given) for q in questions]
        views: dict[tuple[Node, ...], int] = {}

        def counted(when: Node, *values: Node) -> int | None:
            is_known = when is circuit.false or (when is circuit.true and not values)
            return None if is_known else views.setdefault((when, *values), len(views))

        self._views = []
        for lowered in self._lowered:
            fault = counted(circuit.at_least(lowered.fault, 1), lowered.fault)
            if lowered.kind == "event":
                self._views.append(
                    (fault, counted(lowered.given), counted(circuit.all([lowered.given, *lowered.values])))
                )
            else:
                self._views.append((fault, None, counted(lowered.given, *lowered.values)))
        problem = compress(
            circuit, lowering.given, [node for view in views for node in view], prefer_counts=False
        )
        gates = iter(problem.outputs)
        counts = [Count(next(gates), tuple(next(gates) for _ in view[1:])) for view in views]
        self.simulation = Simulation(
            problem, counts, compress(circuit, lowering.given, [], prefer_counts=True)
        )

    def sample(self, entropy: int, shard: Shard) -> Sampled:
        counts, dealt = self.simulation.sample(entropy, shard)
        questions = []
        for lowered, views in zip(self._lowered, self._views, strict=True):
            faults, given, found = (None if view is None else counts[view] for view in views)
            if faults:
                raise lowered.faults[min(faults)[0] - 1]
            questions.append(_simulated(lowered, given, found, shard.taken))
        return Sampled(shard, questions, dealt)


def _simulated(lowered: Lowered, given: Counts | None, found: Counts | None, trials: int) -> Simulated:
    """None stands for counts that need no simulation, because their condition is a constant."""
    if lowered.kind == "event":
        trials = trials * lowered.given.lo if given is None else given.get((), 0)
        return Simulated(0.0, trials, trials * lowered.values[0].lo if found is None else found.get((), 0))
    if found is None:
        found = {(): trials} if lowered.given.lo else {}
    if lowered.kind == "mean":
        return Simulated(0.0, sum(found.values()), total=power_sum(found, 1), squares=power_sum(found, 2))
    return Simulated(0.0, sum(found.values()), counts=by_outcome(found, lowered.decode))


# Few, because a sampler with a walk may be large.
_samplers: Recent[Sampler] = Recent(4)


@contextmanager
def _sampler(job: Job, target: Target) -> Iterator[Sampler]:
    with at_point(job, target.point), refusing_rare(job):
        yield _samplers.get(target.key, lambda: Sampler(job, target))


@contextmanager
def refusing_rare(job: Job) -> Iterator[None]:
    try:
        yield
    except TooRareError as error:
        message = (
            f"`given` is too rare to sample: it held in {error.hits} of {error.dealt:,} random deals, "
            "and is too large to count; make it looser, or write the cards that it fixes in `deal`"
        )
        raise InputError(job.program.given.place if job.program.given else job.place, message) from None


def pace_of(job: Job, target: Target) -> Pace:
    with _sampler(job, target) as sampler:
        return sampler.simulation.pace


def open_point(job: Job, target: Target) -> tuple[Pace, list[Sampled]]:
    """How costly the point is, and all its shards if they are cheap."""
    with _sampler(job, target) as sampler:
        pace = sampler.simulation.pace
        if pace.given == 0 or job.trials * pace.work > AT_ONCE_WORK:
            return pace, []
        return pace, [
            sampler.sample(target.entropy, shard) for shard in shards(job.trials, pace.largest_shard)
        ]


def sample_shards(job: Job, pieces: Sequence[tuple[Target, Shard]]) -> list[Sampled]:
    sampled = []
    for target, shard in pieces:
        with _sampler(job, target) as sampler:
            sampled.append(sampler.sample(target.entropy, shard))
    return sampled
