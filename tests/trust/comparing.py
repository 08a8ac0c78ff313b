"""The package's answers to a job, held against the slow evaluator's."""

from fractions import Fraction
from functools import cache
from random import Random
from typing import NamedTuple

import pytest
from scipy.stats import binom

import deckodds
from deckodds.engines.simulate.dealers import CardDealer
from deckodds.engines.simulate.scheme import plain_scheme, rival_schemes, unscreened
from deckodds.engines.simulate.stream import Shard
from deckodds.engines.simulate.walk import count_condition, walk_along
from deckodds.errors import InputError
from deckodds.runner.formula import formula_of
from deckodds.runner.points import lowering_at
from deckodds.runner.sampling import Sampler, Target
from deckodds.spec.load import load_job
from trust.random_jobs.jobs import random_job
from trust.slow.evaluator import KINDS, Evaluator, Truth

TRIALS = 20_000
# Long runs make millions of comparisons, and none should fail by chance.
SURPRISE = 1e-10
FAULTS = "zero|nothing|next"


class Case(NamedTuple):
    job: dict
    truths: dict[str, Truth]

    def only(self, names, **keys):
        """The job with only these questions."""
        kept = {key: {name: q for name, q in self.job.get(key, {}).items() if name in names} for key in KINDS}
        others = {key: value for key, value in self.job.items() if key not in KINDS}
        return others | {key: questions for key, questions in kept.items() if questions} | keys

    @property
    def sound(self):
        return [name for name, truth in self.truths.items() if not truth.is_fault]


def case_of(job):
    return Case(job, Evaluator(job).truths())


@cache
def random_case(seed):
    return case_of(random_job(seed))


def check_run(case):
    for name in case.truths.keys() - case.sound:
        with pytest.raises(InputError, match=FAULTS):
            deckodds.run(case.only([name], method="exact"))
    rows = deckodds.run(case.only(case.sound, method="both", trials=TRIALS)).to_pylist() if case.sound else []
    for name in case.sound:
        for method, check in (("exact", _check_exact_rows), ("simulate", _check_simulated_rows)):
            own = [row for row in rows if (row["name"], row["method"]) == (name, method)]
            if case.truths[name].given:
                check(own, case.truths[name], name)
            else:
                assert all(row["value"] is None for row in own), name


def _check_exact_rows(rows, truth, name):
    found = {row["outcome"]: Fraction(int(row["numerator"]), int(row["denominator"])) for row in rows}
    assert len(found) == len(rows), name
    assert found == (truth.shares if truth.kind == "distribution" else {None: truth.value}), name
    for row in rows:
        assert row["given_probability"] == float(truth.given), name
        assert row["value"] == float(found[row["outcome"]]), name
        if truth.kind != "mean":
            assert Fraction(int(row["ways"]), int(row["total"])) == found[row["outcome"]], name
            assert (int(row["total"]) / truth.given).denominator == 1, name


def _check_simulated_rows(rows, truth, name):
    trials = rows[0]["trials"]
    if not trials:
        assert_likely(0, TRIALS, truth.given, name)
    elif truth.kind == "distribution":
        _check_counts({row["outcome"]: row["hits"] for row in rows}, trials, truth, name)
    elif truth.kind == "event":
        assert_likely(rows[0]["hits"], trials, truth.value, name)
    else:
        _check_mean(rows[0]["value"], trials, truth, name)


def assert_likely(hits, trials, chance, name):
    """This also fails on a single hit of what is impossible, or a single miss of what is certain."""
    tails = binom.cdf(hits, trials, float(chance)), binom.sf(hits - 1, trials, float(chance))
    assert min(tails) > SURPRISE, f"{name}: {hits} of {trials}, with a chance of {chance}"


def _check_counts(counts, trials, truth, name):
    assert sum(counts.values()) == trials, name
    for outcome in counts.keys() | truth.shares.keys():
        assert_likely(counts.get(outcome, 0), trials, truth.shares.get(outcome, 0), f"{name} = {outcome}")


def _check_mean(mean, trials, truth, name):
    # Bernstein's inequality, at the level SURPRISE.
    exact = truth.value
    gaps = {Fraction(value) - exact: share for value, share in truth.shares.items()}
    variance, widest = sum(gap**2 * share for gap, share in gaps.items()), max(map(abs, gaps))
    margin = (48 * variance / trials) ** 0.5 + 16 * widest / trials
    assert abs(mean - exact) <= margin + 1e-12 * abs(exact), f"{name}: {mean} against {float(exact)}"


def check_exact_engine(case, engine):
    """`engine` gives each of its ways to count a problem, by name. Returns how many counts were checked."""
    job, rng, checked = load_job(case.job), Random(0), 0
    for question in job.questions:
        truth = case.truths[question.name]
        if truth.is_fault:
            continue
        formula = formula_of(lowering_at(job, job.points()[0]), question)
        ways = [
            {way: counts for way, counts in engine(forms, rng) if counts is not None}
            for forms in formula.parts
        ]
        for found in ways:
            counts = list(found.values())
            assert all(other == counts[0] for other in counts), (question.name, found)
            checked += len(found)
        if all(ways):
            _check_exact(formula.answer([next(iter(found.values())) for found in ways]), truth, question.name)
    return checked


def _check_exact(exact, truth, name):
    assert exact.given == truth.given, name
    if truth.kind == "distribution":
        assert {text: share for (_, text, _), share in exact.shares.items()} == truth.shares, name
    elif truth.given:
        assert exact.value == truth.value, name


def sampler_of(written):
    job = load_job(written)
    return Sampler(job, Target(job.points()[0], tuple(range(len(job.questions))), "", 0))


def check_simulators(case):
    """Every scheme that tuning might choose, and the walk. Returns the kinds of simulator that ran."""
    job_given = Evaluator(case.job).truth("event", "True").given
    if not case.sound or job_given < 0.002:
        return set()
    sampler = sampler_of(case.only(case.sound))
    kinds = set()
    for number, kind in enumerate(_each_simulator(sampler.simulation)):
        kinds.add(kind)
        trials = TRIALS // 5 if kind == "walk" else TRIALS
        sampled = sampler.sample(number, Shard(0, trials, trials))
        if kind != "walk":
            assert abs(trials / sampled.dealt / job_given - 1) < 0.05, kind
        for question, found in zip(case.sound, sampled.questions, strict=True):
            truth, name = case.truths[question], f"{question}, {kind} {number}"
            assert_likely(found.trials, trials, truth.given / job_given, name)
            _check_simulated(found, truth, name)
    return kinds


def _each_simulator(forced):
    problem, counts = forced._problem, forced._counts
    forced.walk = None
    schemes = [plain_scheme(problem, counts), unscreened(CardDealer(problem), counts)]
    if not problem.has_hands:
        schemes += rival_schemes(problem, counts)
    for scheme in schemes:
        forced._plain = forced._tuned = scheme
        yield "screened" if scheme.screen else "unscreened"
    if forced._is_conditional and (fold := count_condition(forced._condition)):
        forced.walk = walk_along(fold.route)
        yield "walk"


def _check_simulated(found, truth, name):
    if not found.trials:
        return
    if truth.kind == "distribution":
        _check_counts({text: n for (_, text, _), n in found.counts.items()}, found.trials, truth, name)
    elif truth.kind == "event":
        assert_likely(found.hits, found.trials, truth.value, name)
    else:
        _check_mean(found.total / found.trials, found.trials, truth, name)
