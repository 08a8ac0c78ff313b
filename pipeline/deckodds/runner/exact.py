"""The exact answers of a job: small ones in batches, then large ones over all the workers."""

import uuid
from collections.abc import Iterator

from deckodds.engines.choice import Choice
from deckodds.engines.enumerate.chunks import Chunk, Enumeration
from deckodds.engines.lanes.views import Counts, add_counts
from deckodds.errors import InputError
from deckodds.results.answers import Exact
from deckodds.runner import records
from deckodds.runner.batches import in_batches
from deckodds.runner.context import Run
from deckodds.runner.durations import in_words
from deckodds.runner.identity import work_key
from deckodds.runner.points import at_point
from deckodds.runner.pool import Task
from deckodds.runner.progress import progress
from deckodds.runner.study import Item, Unfinished, study

# By the numbers of a point and a question: the answer, or why `auto` found the question too large.
ExactAnswers = dict[tuple[int, int], Exact | str]

_INSTEAD = "write `method: simulate` or `method: auto`, or ask a smaller question"


def exact_answers(run: Run) -> ExactAnswers:
    job, answers = run.job, ExactAnswers()
    items = [
        Item(point, q, number) for number, point in enumerate(job.points()) for q in range(len(job.questions))
    ]
    missing = [item for item in items if not _recall(run, item, answers)]
    large: list[tuple[Item, Unfinished]] = []
    with progress(f"{job.name}: counting", len(missing), "questions") as bar:
        for batch in in_batches(run.pool, study, (job, uuid.uuid4().hex), missing):
            for item, found in batch:
                if isinstance(found, Exact):
                    _record(run, item, answers, found, suits_auto=True)
                elif job.method == "auto" and not found.suits_auto:
                    _record(run, item, answers, _size(found.choices[-1]), suits_auto=False)
                else:
                    _refuse_if_endless(run, item, found)
                    large.append((item, found))
            run.kept.save()
            bar.advance(len(batch))
    _finish_large(run, sorted(large, key=lambda pair: pair[0][:0:-1]), answers)
    return answers


def _key(run: Run, item: Item) -> str:
    return run.identities.exact(item.point, run.job.questions[item.question])


def _recall(run: Run, item: Item, answers: ExactAnswers) -> bool:
    if not run.kept.has_any:
        return False
    # `auto` decides by the size of the work, whether or not another method has already done it.
    key = _key(run, item)
    record = run.kept.get(key)
    if record is None:
        record = run.kept.get(f"{key}/{run.job.method == 'auto'}")
    if record is not None:
        answers[item.number, item.question] = (
            record if isinstance(record, str) else records.read_exact(record)
        )
    return record is not None


def _record(run: Run, item: Item, answers: ExactAnswers, answer: Exact | str, *, suits_auto: bool) -> None:
    answers[item.number, item.question] = answer
    if run.kept.folder:
        key = _key(run, item) if suits_auto else f"{_key(run, item)}/{run.job.method == 'auto'}"
        run.kept.put(key, answer if isinstance(answer, str) else records.write_exact(answer))


def _size(choice: Choice) -> str:
    return f"{choice.reason}; {in_words(choice.work)} on one core"


def _refuse_if_endless(run: Run, item: Item, found: Unfinished) -> None:
    question, hours = run.job.questions[item.question], run.pool.settings.exact_hours
    for choice in found.choices:
        if choice.counts is None and (
            choice.work > hours * 3600e9 or not (choice.fold or choice.enumeration)
        ):
            limit = f"the limit is {hours:g} core-hours (DECKODDS_EXACT_HOURS)"
            with at_point(run.job, item.point):
                message = f"`{question.name}` is too large to count exactly: {_size(choice)}, and {limit}"
                raise InputError(question.expr.place, f"{message}; {_INSTEAD}")


def _finish_large(run: Run, large: list[tuple[Item, Unfinished]], answers: ExactAnswers) -> None:
    solved: dict[str, Counts] = {}
    for item, found in large:
        with at_point(run.job, item.point):
            counts = []
            for forms, choice in zip(found.formula.parts, found.choices, strict=True):
                key = work_key("counts", forms.with_hands.digest)
                if choice.counts is None and key not in solved:
                    solved[key] = _kept_or_solved(run, item, key, choice)
                counts.append(solved[key] if choice.counts is None else choice.counts)
                found.formula.check(counts[0])
            _record(run, item, answers, found.formula.answer(counts), suits_auto=found.suits_auto)
        run.kept.save()


def _kept_or_solved(run: Run, item: Item, key: str, choice: Choice) -> Counts:
    if (record := run.kept.get(key)) is not None:
        return records.read_counts(record)
    counts = _solve(run, item, choice)
    run.kept.put(key, records.write_counts(counts))
    return counts


def _solve(run: Run, item: Item, choice: Choice) -> Counts:
    question = run.job.questions[item.question]
    title = f"{run.job.name}: {question.name}"
    if choice.fold:
        from deckodds.runner.spread import FoldTooLargeError, spread_fold

        try:
            return spread_fold(run, choice.fold, title)
        except FoldTooLargeError as error:
            if not choice.enumeration or choice.enumeration.work > run.pool.settings.exact_hours * 3600e9:
                message = (
                    f"`{question.name}` is too large to count exactly: {error}; add workers, or {_INSTEAD}"
                )
                raise InputError(question.expr.place, message) from None
    assert choice.enumeration
    return _enumerate(run, choice.enumeration, title)


def _enumerate(run: Run, enumeration: Enumeration, title: str) -> Counts:
    total: Counts = {}
    problem = enumeration.problem
    run.pool.expect(enumeration.work / 1e9)
    with progress(title, enumeration.visits, "deals") as bar:

        def tasks() -> Iterator[Task[tuple[str, float]]]:
            for chunk in enumeration.chunks():
                key = work_key(
                    "chunk", problem.digest, chunk.layout.tolist(), *[p.tobytes() for p in chunk.prefixes]
                )
                visits = chunk.work / enumeration.work * enumeration.visits
                if (record := run.kept.get(key)) is None:
                    yield Task((key, visits), Chunk.count, (chunk,))
                else:
                    add_counts(total, records.read_counts(record))
                    bar.advance(visits, computed=False)

        for (key, visits), counts in run.pool.completed(tasks()):
            add_counts(total, counts)
            run.kept.put(key, records.write_counts(counts))
            run.kept.save()
            bar.advance(visits)
    return total
