"""Random jobs, answered by every engine and by the slow evaluator.

`TRUST_EXAMPLES=2000 pytest tests/trust/test_random_jobs.py` tries more of them. A failure prints its job.
"""

import os

import pytest
from hypothesis import Phase, given, note, seed, settings
from hypothesis import strategies as st

from trust import engines
from trust.comparing import check_exact_engine, check_run, check_simulators, random_case

EXAMPLES = int(os.environ.get("TRUST_EXAMPLES", "60"))


def on_random_cases(check):
    """What `check` gives for each case. Every test gets the same cases, so each is evaluated once."""
    results = []

    @seed(2026)
    @settings(max_examples=EXAMPLES, deadline=None, database=None, phases=[Phase.generate])
    @given(st.integers(0, 2**32))
    def check_one(number):
        case = random_case(number)
        note(repr(case.job))
        results.append(check(case))

    check_one()
    return results


def test_a_run_gives_the_true_table():
    on_random_cases(check_run)


@pytest.mark.parametrize("engine", engines.EXACT)
def test_each_exact_engine_counts_truly(engine):
    assert sum(on_random_cases(lambda case: check_exact_engine(case, engine))) > 2 * EXAMPLES


def test_each_simulator_agrees():
    assert set().union(*on_random_cases(check_simulators)) == {"screened", "unscreened", "walk"}
