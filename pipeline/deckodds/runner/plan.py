"""What a run would do, found by studying a few of its points."""

from collections.abc import Iterator, Sequence
from math import ceil

from deckodds.cards.wording import counted
from deckodds.engines.choice import HOPELESS, Choice, choose
from deckodds.errors import InputError
from deckodds.runner.compute import check_job
from deckodds.runner.durations import in_words
from deckodds.runner.formula import formula_of
from deckodds.runner.identity import Identities
from deckodds.runner.points import at_point, check_questions, describe, lowering_at
from deckodds.runner.pool import SHORTEST_TASK
from deckodds.spec.job import Job, Point

MOST_CHECKED, MOST_STUDIED = 2000, 4


def plan(job: Job) -> Iterator[str]:
    """Lines for the user."""
    check_job(job, None)
    points = job.points()
    for point in _spread_over(points, MOST_CHECKED):
        check_questions(job, point)
    studied = _spread_over(points, MOST_STUDIED)
    size = f"{counted(len(points), 'point')}, {counted(len(job.questions), 'question')}"
    yield f"{job.name}: {size}, method {job.method}"
    work = 0.0
    for point in studied:
        yield from [f"  at {describe(job, point)}"] if describe(job, point) else []
        with at_point(job, point):
            steps = list(_steps(job, point))
        yield from (f"    {text}" for text, _ in steps)
        work += sum(cost for _, cost in steps) * len(points) / len(studied)
    basis = f", judged from {len(studied)} of the points" if len(studied) < len(points) else ""
    if work >= HOPELESS:
        raise InputError(
            job.place, "this is too large to count exactly; write `method: auto` or `method: simulate`"
        )
    tasks = counted(max(1, ceil(work / 1e9 / SHORTEST_TASK)), "task")
    yield f"  in all: about {tasks}, {in_words(work)} on one core{basis}"


def _steps(job: Job, point: Point) -> Iterator[tuple[str, float]]:
    simulated = list(range(len(job.questions))) if job.method in ("simulate", "both") else []
    for number, question in enumerate(job.questions if job.method != "simulate" else ()):
        choices = [choose(forms) for forms in formula_of(lowering_at(job, point), question).parts]
        choices = choices or [Choice("formula", "the mean of a count needs no counting", 0, {})]
        main, work = max(choices, key=lambda choice: choice.work), sum(choice.work for choice in choices)
        if job.method == "auto" and not all(choice.suits_auto for choice in choices):
            simulated.append(number)
            yield f"{question.name}: simulate (too large for auto: {main.reason}; {in_words(work)})", 0
        else:
            yield f"{question.name}: {main.engine} ({main.reason}), {in_words(work)}", work
    if simulated:
        yield _simulation(job, point, simulated)


def _simulation(job: Job, point: Point, questions: list[int]) -> tuple[str, float]:
    from deckodds.runner.sampling import Target, pace_of

    key = Identities(job).simulation(point, [job.questions[number] for number in questions])
    pace = pace_of(job, Target(point, tuple(questions), key, 0))
    if pace.given == 0:
        return "simulate: nothing, since `given` never holds", 0
    trials = f"{'up to ' if job.precision else ''}{job.trials:,} trials"
    drawn = "" if pace.given is None else ", drawn directly from the deals that meet `given`"
    return f"simulate: {trials}{drawn}, {in_words(job.trials * pace.work)}", job.trials * pace.work


def _spread_over(points: Sequence[Point], most: int) -> list[Point]:
    numbers = {round(step * (len(points) - 1) / (most - 1)) for step in range(most)}
    return [points[number] for number in sorted(numbers)]
