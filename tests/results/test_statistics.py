import math
from decimal import Decimal, localcontext
from fractions import Fraction
from statistics import NormalDist

import numpy as np
import pytest

from deckodds.results.answers import Simulated
from deckodds.results.statistics import binomial_test, clopper_pearson, is_precise


def column(*values):
    return np.array(values, np.float64)


def at_most(hits, trials, chance):
    """The binomial tail, summed term by term in 60 digits."""
    with localcontext(prec=60):
        p = Decimal(chance)
        term = total = (1 - p) ** trials
        for k in range(hits):
            term *= (trials - k) * p / ((k + 1) * (1 - p))
            total += term
        return float(total)


@pytest.mark.parametrize("trials", [2000, 10**6, 10**9, 10**12, 10**15])
@pytest.mark.parametrize("hits", [1, 7, 999, 1000, 1001])
def test_each_end_of_the_interval_leaves_a_tail_of_two_and_a_half_percent(hits, trials):
    (low,), (high,) = clopper_pearson(column(hits), column(trials))
    assert 1 - at_most(hits - 1, trials, low) == pytest.approx(0.025, rel=1e-5)
    assert at_most(hits, trials, high) == pytest.approx(0.025, rel=1e-5)


@pytest.mark.parametrize("trials", [1, 10, 10**6, 10**15])
def test_no_hits_and_no_misses_have_the_closed_form_bounds(trials):
    low, high = clopper_pearson(column(0, trials), column(trials, trials))
    bound = -math.expm1(math.log(0.025) / trials)
    assert (low[0], high[1]) == (0, 1)
    assert high[0] == pytest.approx(bound, rel=1e-9, abs=0)
    assert low[1] == pytest.approx(1 - bound, rel=1e-9)


@pytest.mark.parametrize("share", [1 / 3, 1 / 2, 0.9])
def test_the_interval_is_the_normal_one_at_the_most_trials(share):
    trials, hits = 10**15, int(share * 10**15)
    (low,), (high,) = clopper_pearson(column(hits), column(trials))
    reach = NormalDist().inv_cdf(0.975) * math.sqrt(share * (1 - share) / trials)
    assert (share - low, high - share) == pytest.approx((reach, reach), rel=1e-5, abs=0)


@pytest.mark.parametrize("chance", [0.3, 0.8])
@pytest.mark.parametrize("hits", [0, 5, 12, 31, 40])
def test_the_p_value_is_twice_the_smaller_tail(hits, chance):
    (z,), (p_value,) = binomial_test(column(hits), column(40), column(chance), column(1 - chance))
    terms = [math.comb(40, k) * chance**k * (1 - chance) ** (40 - k) for k in range(41)]
    assert p_value == pytest.approx(
        min(1, 2 * sum(terms[: hits + 1]), 2 * sum(terms[hits:])), rel=1e-9, abs=0
    )
    assert z == pytest.approx((hits - 40 * chance) / math.sqrt(40 * chance * (1 - chance)))


def test_an_event_is_precise_to_one_percent_at_about_38416_hits():
    def precise(hits):
        return is_precise("event", Simulated(1.0, 10**12, hits), Fraction(1, 100))

    assert [precise(hits) for hits in (0, 38_000, 39_000)] == [False, False, True]


def test_a_mean_is_precise_once_its_interval_is_narrow_enough():
    def precise(trials, mean=-1):
        values = Simulated(
            1.0, trials, total=Fraction(mean * trials), squares=Fraction((mean**2 + 1) * trials)
        )
        return is_precise("mean", values, Fraction(1, 100))

    assert [precise(1), precise(38_000), precise(39_000), precise(10**9, mean=0)] == [
        False,
        False,
        True,
        False,
    ]
