"""Jobs that random ones reach too seldom, or that once went wrong, put through the same comparison."""

import pytest

from trust import engines
from trust.comparing import case_of, check_exact_engine, check_run, check_simulators

JOBS = {
    "draws that a rare condition ignores, with replacement": {
        "deck": {"size": 3, "cards": {"Wizard": {"count": 2}}},
        "replace": True,
        "deal": {"hand": 5, "later": 2},
        "given": "not has(hand & cards('Wizard'))",
        "distributions": {"later": {"expr": "count(later & cards('Wizard'))"}},
    },
    "a wild card cannot make a straight of four ranks": {
        "deck": {"ranks": ["J", "Q", "K", "A"], "suits": 2, "jokers": 1},
        "deal": {"hand": 5},
        "distributions": {"category": {"expr": "poker(hand, wild=jokers)"}},
    },
}


@pytest.mark.parametrize("name", JOBS)
def test_every_engine_agrees_with_the_slow_evaluator(name):
    case = case_of(JOBS[name])
    check_run(case)
    assert check_simulators(case)
    assert sum(check_exact_engine(case, engine) for engine in engines.EXACT)
