"""Worked jobs. JOB.csv holds the right rows of JOB.yaml, and a bad job's first line what its refusal says."""

import csv
import math
from fractions import Fraction
from pathlib import Path

import pyarrow.parquet as pq
import pytest

from deckodds.cli.main import exit_status

CASES = Path(__file__).parent / "cases"
GOOD = sorted([*CASES.glob("core/*.yaml"), *CASES.glob("games/*.yaml")])
BAD = sorted(CASES.glob("bad/*.yaml"))
TRIALS = 50_000


def rows_and_answers(job, out, *settings):
    """Each right row beside the row that the job gives for it, or None."""
    assert exit_status(["run", str(job), "--out", str(out), *(f"--set={each}" for each in settings)]) == 0
    expected = list(csv.DictReader(job.with_suffix(".csv").read_text(encoding="utf-8").splitlines()))
    keys = [key for key in expected[0] if key != "exact"]
    table = pq.read_table(out / job.stem / "results.parquet").to_pylist()
    rows = {tuple("" if row[key] is None else str(row[key]) for key in keys): row for row in table}
    assert len(rows) == len(table)
    pairs = [(right, rows.pop(tuple(right[key] for key in keys), None)) for right in expected]
    assert not rows
    return pairs


@pytest.mark.parametrize("job", GOOD, ids=lambda job: job.stem)
def test_exact_answers_are_the_right_fractions(job, tmp_path):
    for right, row in rows_and_answers(job, tmp_path, "method=exact"):
        exact = Fraction(right["exact"])
        assert row, right
        assert (int(row["numerator"]), int(row["denominator"])) == exact.as_integer_ratio(), right
        assert math.isclose(row["value"], exact, rel_tol=1e-14), right
        assert row["kind"] == "mean" or Fraction(int(row["ways"]), int(row["total"])) == exact, right


@pytest.mark.parametrize("job", GOOD, ids=lambda job: job.stem)
def test_estimates_lie_within_five_standard_errors(job, tmp_path):
    for right, row in rows_and_answers(job, tmp_path, "method=simulate", f"trials={TRIALS}"):
        exact = float(Fraction(right["exact"]))
        if row is None:
            assert right["outcome"] and exact * TRIALS < 15, right
            continue
        error = row["stderr"] if row["kind"] == "mean" else math.sqrt(exact * (1 - exact) / row["trials"])
        assert row["method"] == "simulate"
        assert abs(row["value"] - exact) <= 5 * error + 3 / row["trials"], right
        assert row["low"] <= row["value"] <= row["high"], right


@pytest.mark.parametrize("job", BAD, ids=lambda job: job.stem)
def test_a_bad_job_is_refused_with_its_cause(job, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    assert exit_status(["run", str(job), "--out", "out"]) == 2
    message = capsys.readouterr().err
    assert job.name in message
    said = message.replace(str(job), "").lower()
    for wanted in job.read_text(encoding="utf-8").splitlines()[0].removeprefix("# refused:").split(";"):
        assert any(word.strip() in said for word in wanted.split("|")), wanted
    assert not [path for path in tmp_path.rglob("*") if path.is_file()]
