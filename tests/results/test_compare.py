from dataclasses import replace

import pyarrow as pa
import pytest

from deckodds.results.compare import compared_statistically, differences
from results.formulas import ace_counts, event, exactly, poker, poker_result, result_of, sampled


def aces():
    job = {"sweep": {"n": [1, 2]}, "distributions": {"aces": "count(hand & aces)"}}
    return result_of(job, lambda n: [ace_counts(n)])


def edited(result, edit):
    rows = result.table.to_pylist()
    edit(rows)
    return replace(result, table=pa.Table.from_pylist(rows, result.table.schema))


def older(result):
    return replace(result, stream_version=0)


def test_a_result_equals_itself():
    assert differences(aces(), aces()) == []


def test_each_changed_cell_is_named():
    stored = edited(aces(), lambda rows: rows[4].update(denominator="220", ways="7"))
    assert differences(stored, aces()) == [
        "aces = 2 (n = 2), exact: denominator is stored as 220, but recomputes as 221",
        "aces = 2 (n = 2), exact: ways is stored as 7, but recomputes as 6",
    ]


@pytest.mark.parametrize(
    ("edit", "said"),
    [
        (lambda rows: rows.pop(1), "aces = 1 (n = 1), exact: the row is missing"),
        (
            lambda rows: rows.append(rows[0] | {"outcome": "9"}),
            "aces = 9 (n = 1), exact: the row is stored, but",
        ),
        (
            lambda rows: rows.insert(0, rows[0] | {"value": 0.5}),
            "aces = 0 (n = 1), exact: the row is stored 2 times",
        ),
        (lambda rows: rows[0].update(job="other"), "job is stored as other"),
        (lambda rows: rows[0].update(value=12 / 13 + 1e-15), "aces = 0 (n = 1), exact: value"),
    ],
)
def test_missing_extra_and_repeated_rows_are_named(edit, said):
    (found,) = differences(edited(aces(), edit), aces())
    assert found.startswith(said)


@pytest.mark.parametrize(("factor", "count"), [(1 + 1e-13, 0), (1 + 1e-6, 1)])
def test_only_last_digit_noise_in_a_statistic_passes(factor, count):
    fresh = event(sampled(60, 100))
    stored = edited(fresh, lambda rows: rows[0].update(low=rows[0]["low"] * factor))
    assert len(differences(stored, fresh)) == count


def test_an_older_stream_is_tested_statistically():
    fresh, near, far = (event(sampled(hits, 10**6, exactly(1, 2))) for hits in (500_000, 501_000, 510_000))
    assert not compared_statistically(near, fresh)
    assert any("hits is stored as 501000" in found for found in differences(near, fresh))
    assert compared_statistically(older(near), fresh)
    assert differences(older(near), fresh) == []
    assert "too far from a new estimate" in differences(older(far), fresh)[0]


def test_exact_rows_of_an_older_stream_must_still_be_equal():
    fresh, stored = (event(sampled(50, 100, exactly(ways, 10**9))) for ways in (500_000_000, 500_000_001))
    assert any("exact: numerator" in found for found in differences(older(stored), fresh))


@pytest.mark.parametrize(("royals", "agrees"), [(2, True), (200, False)])
def test_only_a_rare_outcome_may_be_seen_by_one_stream_alone(royals, agrees):
    stored = poker_result(poker({"pair": 10**6 - royals, "royal flush": royals}, exact=False))
    fresh = poker_result(poker({"pair": 10**6}, exact=False))
    assert (differences(older(stored), fresh) == []) is agrees
    assert (differences(older(fresh), stored) == []) is agrees
