"""Random jobs, answered by every engine and by the slow evaluator.

`TRUST_EXAMPLES=2000 pytest tests/trust/test_random_jobs.py` tries more of them. A failure prints its job.
"""

import os

import pytest
from hypothesis import Phase, given, note, seed, settings
from hypothesis import strategies as st

from trust import engines
from trust.comparing import check_exact_engine, check_large_job, check_run, check_simulators, random_case
from trust.random_jobs.jobs import random_job

EXAMPLES = int(os.environ.get("TRUST_EXAMPLES", "50"))


def on_random_seeds(check, examples):
    """What `check` gives for each seed. A seed cannot be made simpler, so nothing is shrunk."""
    results = []

    @seed(2026)
    @settings(max_examples=examples, deadline=None, database=None, phases=[Phase.generate])
    @given(st.integers(0, 2**32))
    def check_one(number):
        results.append(check(number))

    check_one()
    return results


def on_random_cases(check):
    """Every test gets the same cases, so the slow evaluator works each out once."""

    def check_case(number):
        note(repr(random_case(number).job))
        return check(random_case(number))

    return on_random_seeds(check_case, EXAMPLES)


def test_a_run_gives_the_true_table():
    on_random_cases(check_run)


@pytest.mark.parametrize("engine", engines.EXACT)
def test_each_exact_engine_counts_truly(engine):
    assert sum(on_random_cases(lambda case: check_exact_engine(case, engine))) > 2 * EXAMPLES


def test_each_simulator_agrees():
    assert set().union(*on_random_cases(check_simulators)) == {"screened", "unscreened", "walk"}


def test_the_engines_agree_on_jobs_too_large_to_list():
    def check(number):
        job = random_job(number, most_deals=10 ** [5, 6, 7, 30][number % 4])
        note(repr(job))
        return check_large_job(job)

    assert sum(on_random_seeds(check, EXAMPLES // 5)) > EXAMPLES
