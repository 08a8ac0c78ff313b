"""From a job to its result."""

import logging
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from deckodds.language.lower import check_program
from deckodds.results.answers import Answer, Exact, Simulated
from deckodds.results.store import Result, write_result
from deckodds.results.table import build_table
from deckodds.results.warnings import warnings
from deckodds.runner.context import Run
from deckodds.runner.exact import ExactAnswers, exact_answers
from deckodds.runner.identity import Identities
from deckodds.runner.kept import check_writable, kept_work
from deckodds.runner.points import check_questions
from deckodds.runner.pool import Pool
from deckodds.spec.job import Job, Point
from deckodds.version import FORMAT_VERSION, STREAM_VERSION, VERSION


def check_job(job: Job, out: Path | None) -> None:
    """Find, before any work, the faults that show at a sweep's first and last points."""
    points = job.points()
    check_program(job.program, job.deal(points[0]), points[0].parameters)
    for number in sorted({0, len(points) - 1}):
        check_questions(job, points[number])
    if out:
        check_writable(out / job.name)
        check_writable(out / ".work")


def result_of(job: Job, pool: Pool, out: Path | None, *, force: bool = False) -> Result:
    """Compute a job's table, tell the user what they should know of it, and write it under `out`."""
    log = logging.getLogger("deckodds")
    for notice in job.notices:
        log.info(f"{job.name}: {notice}")
    table = build_table(job, compute(job, pool, out, force=force))
    result = Result(job, table, FORMAT_VERSION, STREAM_VERSION, VERSION)
    for warning in warnings(result):
        log.warning(warning)
    if out:
        log.info(f"Wrote {write_result(table, out / job.name)}")
    return result


def compute(
    job: Job, pool: Pool, out: Path | None, *, force: bool = False
) -> Iterator[tuple[Point, list[Answer]]]:
    """Each point with its questions' answers. Finished work is kept under `out`, and used unless `force`."""
    with kept_work(job, out, fresh=force) as kept:
        run = Run(job, pool, kept, Identities(job))
        exact = {} if job.method == "simulate" else exact_answers(run)
        _report_fallbacks(job, exact)
        simulated = _simulate(run, exact)
    return _by_point(job, exact, simulated)


def _simulate(run: Run, exact: ExactAnswers) -> dict[tuple[int, int], Simulated]:
    job = run.job
    wanted: dict[int, list[int]] = defaultdict(list)
    if job.method in ("simulate", "both"):
        wanted = dict.fromkeys(range(len(job.points())), list(range(len(job.questions))))  # noqa: RUF024
    for point, question in sorted(key for key, answer in exact.items() if isinstance(answer, str)):
        wanted[point].append(question)
    # Where the exact count shows that no deal meets any question's condition, there is nothing to sample.
    empty = [point for point, asked in wanted.items() if all(_never(exact.get((point, q))) for q in asked)]
    nothing = {(point, question): Simulated(0.0, 0) for point in empty for question in wanted.pop(point)}
    if not wanted:
        return nothing
    from deckodds.runner.simulated import simulated_answers

    return nothing | simulated_answers(run, wanted)


def _never(answer: Exact | str | None) -> bool:
    return isinstance(answer, Exact) and not answer.given


def _report_fallbacks(job: Job, exact: ExactAnswers) -> None:
    reasons = defaultdict(list)
    for (_, question), reason in sorted(pair for pair in exact.items() if isinstance(pair[1], str)):
        reasons[question].append(reason)
    for question, found in sorted(reasons.items()):
        where = f" at {len(found):,} of {len(job.points()):,} points" if len(job.points()) > 1 else ""
        logging.getLogger("deckodds").warning(
            f"{job.name}: `{job.questions[question].name}` is simulated{where}, as too large for `auto` to "
            f"count ({found[0]})"
        )


def _by_point(
    job: Job, exact: ExactAnswers, simulated: dict[tuple[int, int], Simulated]
) -> Iterator[tuple[Point, list[Answer]]]:
    for number, point in enumerate(job.points()):
        found = [(exact.get((number, q)), simulated.get((number, q))) for q in range(len(job.questions))]
        yield (
            point,
            [Answer(counted if isinstance(counted, Exact) else None, sampled) for counted, sampled in found],
        )
