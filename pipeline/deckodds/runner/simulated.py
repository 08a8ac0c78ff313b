"""The simulated answers of a job: shards go out as tasks, and their counts are added up in order."""

import logging
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from deckodds.circuit.problem import count_deals
from deckodds.engines.simulate.simulation import Pace
from deckodds.engines.simulate.stream import Shard, shards
from deckodds.language.program import Kind
from deckodds.results.answers import Answer, Simulated
from deckodds.results.pays import pay_table, return_of, unused_keys
from deckodds.results.statistics import is_precise
from deckodds.runner import records
from deckodds.runner.batches import in_batches
from deckodds.runner.context import Run
from deckodds.runner.points import describe, lowering_at
from deckodds.runner.pool import Task
from deckodds.runner.progress import Bar, progress
from deckodds.runner.sampling import Sampled, Target, open_point, sample_shards
from deckodds.spec.job import Job, Point, Question


class _Sum:
    """One point's counts, over the shards that have come in with none missing before them."""

    def __init__(self, job: Job, target: Target, pace: Pace) -> None:
        self.job, self.target, self.pace = job, target, pace
        self.trials = self._dealt = 0
        self.is_precise = False
        self._questions = [Simulated(0.0, 0)] * len(target.questions)
        self._early: dict[int, Sampled] = {}

    @property
    def is_done(self) -> bool:
        return self.is_precise or self.trials == self.job.trials or self.pace.given == 0

    def add(self, sampled: Sampled) -> None:
        self._early[sampled.shard.start] = sampled
        while not self.is_done and self.trials in self._early:
            shard, questions, dealt = self._early.pop(self.trials)
            self._questions = list(map(_added, self._questions, questions))
            self.trials, self._dealt = self.trials + shard.taken, self._dealt + dealt
            self.is_precise = self._meets_precision()

    def _meets_precision(self) -> bool:
        share = self.job.precision
        if share is None:
            return False
        judged: list[tuple[Kind, Simulated]] = []
        for number, simulated in zip(self.target.questions, self._questions, strict=True):
            question = self.job.questions[number]
            if question.pays:
                seen = [outcome.text for outcome in simulated.counts]
                if unused_keys(question.pays, seen):
                    # A rare prize that has not come up yet is missing from the interval too.
                    return False
                amounts = pay_table(question.pays, seen)
                judged.append(("mean", return_of(Answer(None, simulated), amounts).simulated or simulated))
            elif question.kind != "distribution":
                judged.append((question.kind, simulated))
        return bool(judged) and all(is_precise(kind, simulated, share) for kind, simulated in judged)

    def answers(self) -> list[Simulated]:
        if not self.trials:
            return self._questions
        if self.pace.given is None:
            return [replace(q, given=q.trials / self._dealt) for q in self._questions]
        return [replace(q, given=float(self.pace.given * q.trials / self.trials)) for q in self._questions]


def _added(a: Simulated, b: Simulated) -> Simulated:
    counts = Counter(a.counts) + Counter(b.counts) if b.counts else a.counts
    total, squares = (a.total + b.total, a.squares + b.squares) if b.squares else (a.total, a.squares)
    return Simulated(0.0, a.trials + b.trials, a.hits + b.hits, counts, total, squares)


def simulated_answers(run: Run, wanted: Mapping[int, Sequence[int]]) -> dict[tuple[int, int], Simulated]:
    """By the numbers of a point and a question, for the questions `wanted` at each point."""
    job, points = run.job, run.job.points()
    targets = {}
    for number, questions in wanted.items():
        key = run.identities.simulation(points[number], [job.questions[question] for question in questions])
        targets[number] = Target(
            points[number], tuple(questions), key, run.identities.entropy(points[number])
        )
    # A union of sweeps may hold a point twice.
    distinct = list({target.key: target for target in targets.values()}.values())
    with progress(f"{job.name}: simulating", len(distinct) * job.trials, "deals") as bar:
        sums = _open_points(run, distinct, bar)
        _sample_the_rest(run, [total for total in sums.values() if not total.is_done], bar)
    _warn_of_imprecision(job, list(sums.values()))
    return {
        (number, question): _with_deals(job, target.point, job.questions[question], answer)
        for number, target in targets.items()
        for question, answer in zip(target.questions, sums[target.key].answers(), strict=True)
    }


def _with_deals(job: Job, point: Point, question: Question, simulated: Simulated) -> Simulated:
    """A claim may be in ways, which can be judged only against the number of deals."""
    if not question.claims:
        return simulated
    cuts = lowering_at(job, point).question(question.kind, question.expr, question.given).cuts
    return replace(simulated, deals=count_deals(job.deal(point), cuts))


def _open_points(run: Run, targets: Sequence[Target], bar: Bar) -> dict[str, _Sum]:
    sums = {}
    for target in targets:
        if record := run.kept.get(target.key):
            sums[target.key] = _Sum(
                run.job, target, Pace(record[0], record[1], records.read_optional(record[2]))
            )
    for batch in in_batches(
        run.pool, open_point, run.job, [target for target in targets if target.key not in sums]
    ):
        for target, (pace, sampled) in batch:
            run.kept.put(target.key, [pace.work, pace.largest_shard, records.write_number(pace.given)])
            sums[target.key] = _Sum(run.job, target, pace)
            for each in sampled:
                _take(run, sums[target.key], each, bar)
        run.kept.save()
    return sums


def _shard_key(target: Target, shard: Shard) -> str:
    return f"{target.key}/{shard.start}+{shard.taken}"


def _take(run: Run, total: _Sum, sampled: Sampled, bar: Bar) -> None:
    if run.kept.folder:
        record = [sampled.dealt, *map(records.write_simulated, sampled.questions)]
        run.kept.put(_shard_key(total.target, sampled.shard), record)
    total.add(sampled)
    bar.advance(sampled.shard.taken)


def _missing_shards(run: Run, sums: Sequence[_Sum], bar: Bar) -> Iterator[tuple[_Sum, Shard]]:
    for total in sums:
        for shard in shards(run.job.trials, total.pace.largest_shard):
            if total.is_done:
                bar.advance(run.job.trials - shard.start, computed=False)
                break
            if record := run.kept.get(_shard_key(total.target, shard)):
                total.add(Sampled(shard, list(map(records.read_simulated, record[1:])), record[0]))
                bar.advance(shard.taken, computed=False)
            else:
                yield total, shard


def _sample_the_rest(run: Run, sums: Sequence[_Sum], bar: Bar) -> None:
    def task(pieces: list[tuple[_Sum, Shard]]) -> Task[list[_Sum]]:
        named = [(total.target, shard) for total, shard in pieces]
        return Task([total for total, _ in pieces], sample_shards, (run.job, named))

    def tasks() -> Iterator[Task[list[_Sum]]]:
        pieces, work = [], 0.0
        for total, shard in _missing_shards(run, sums, bar):
            pieces.append((total, shard))
            work += shard.taken * total.pace.work
            if work >= run.pool.task_seconds * 1e9:
                yield task(pieces)
                pieces, work = [], 0.0
        if pieces:
            yield task(pieces)

    if run.job.precision is None:
        run.pool.expect(sum(run.job.trials * total.pace.work for total in sums) / 1e9)
    for totals, results in run.pool.completed(tasks()):
        for total, sampled in zip(totals, results, strict=True):
            _take(run, total, sampled, bar)
        run.kept.save()


def _warn_of_imprecision(job: Job, sums: Sequence[_Sum]) -> None:
    if job.precision is not None and all(q.kind == "distribution" and not q.pays for q in job.questions):
        logging.getLogger("deckodds").warning(
            f"{job.name}: `precision` goes by events and means, and there are none"
        )
        return
    short = [total for total in sums if total.trials and not total.is_precise]
    if job.precision is not None and short:
        where = describe(job, short[0].target.point)
        others = f" and {len(short) - 1:,} other points" if len(short) > 1 else ""
        logging.getLogger("deckodds").warning(
            f"{job.name}: reached the cap of {job.trials:,} trials before a precision of "
            f"{float(job.precision * 100):g}%{f' at {where}' if where else ''}{others}; raise `trials`"
        )
